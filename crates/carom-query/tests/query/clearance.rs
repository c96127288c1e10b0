use crate::allocation::{allocations, largest_allocation};
use carom_query::{
    Aabb, Hull, Mesh, Part, Verdict, clearance, clearance_within,
    glam::{Quat, Vec3, vec3},
};
use fastrand::Rng;
use std::collections::BTreeSet;

type Quad = [Vec3; 4];
type Voxels = BTreeSet<[i32; 3]>;

/// An unwelded mesh.
fn mesh_of(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Mesh {
    let vertices: Vec<Vec3> = triangles.into_iter().flatten().collect();
    let indices =
        (0..vertices.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
    Mesh::new(vertices, indices).unwrap()
}

fn split([a, b, c, d]: Quad) -> [[Vec3; 3]; 2] {
    [[a, b, c], [a, c, d]]
}

fn join(pieces: &[&Mesh]) -> Mesh {
    mesh_of(pieces.iter().flat_map(|piece| piece.triangles()).map(|triangle| triangle.corners()))
}

fn inside_out(mesh: &Mesh) -> Mesh {
    mesh_of(mesh.triangles().map(|triangle| [triangle.c, triangle.b, triangle.a]))
}

fn convex(points: impl IntoIterator<Item = Vec3>) -> Mesh {
    let hull = Hull::new(points).unwrap();
    Mesh::new(hull.vertices().collect(), hull.faces().to_vec()).unwrap()
}

fn block(min: [f32; 3], max: [f32; 3]) -> Mesh {
    convex(Aabb::new(min.into(), max.into()).corners())
}

fn cube(min: f32, max: f32) -> Mesh {
    block([min; 3], [max; 3])
}

fn moved(mesh: &Mesh, by: Vec3) -> Mesh {
    mesh.placed(Vec3::ONE, Quat::IDENTITY, by)
}

/// The verdict and the inner part, which must survive swapping the parts and turning, mirroring and
/// scaling both.
#[track_caller]
fn verdict(a: &Mesh, b: &Mesh) -> (Verdict, Option<Part>) {
    let answer = clearance(a, b);
    assert_eq!(clearance(b, a).verdict, answer.verdict);
    for scale in [vec3(-1.0, 1.0, 1.0), Vec3::splat(1e6), Vec3::splat(1e-6)] {
        let place =
            |mesh: &Mesh| mesh.placed(scale, Quat::from_xyzw(0.3, -0.5, 0.2, 0.7), scale * 0.37);
        let placed = clearance(&place(a), &place(b));
        assert_eq!(
            (placed.verdict, placed.inner),
            (answer.verdict, answer.inner),
            "scaled by {scale}"
        );
    }
    (answer.verdict, answer.inner)
}

const CLEAR: (Verdict, Option<Part>) = (Verdict::Clear, None);
const TOUCHING: (Verdict, Option<Part>) = (Verdict::Touching, None);
const CROSSING: (Verdict, Option<Part>) = (Verdict::Crossing, None);
const A_INSIDE: (Verdict, Option<Part>) = (Verdict::Inside, Some(Part::A));
const B_INSIDE: (Verdict, Option<Part>) = (Verdict::Inside, Some(Part::B));

#[test]
fn equal_cubes_slid_along_an_axis_go_through_every_verdict() {
    let slid = |by: Vec3| verdict(&cube(0.0, 2.0), &moved(&cube(0.0, 2.0), by));
    for axis in Vec3::AXES {
        let verdicts = [0.0, 0.01, 0.5, 1.0, 1.99, 2.0, 2.01].map(|by| slid(axis * by));
        assert_eq!(verdicts, [A_INSIDE, CROSSING, CROSSING, CROSSING, CROSSING, TOUCHING, CLEAR]);
    }
    assert_eq!(
        [vec3(2.0, 0.7, 0.3), vec3(2.0, 2.0, 0.0), Vec3::splat(2.0)].map(slid),
        [TOUCHING; 3]
    );
}

#[test]
fn the_answer_carries_the_gap_the_points_and_the_pairs() {
    let (big, small) = (cube(-10.0, 10.0), cube(-1.0, 1.0));
    let clear = clearance(&big, &moved(&small, Vec3::X * 14.0));
    assert_eq!(
        (clear.distance, clear.nearest.point_a.x, clear.nearest.point_b.x),
        (3.0, 10.0, 13.0)
    );
    assert_eq!((clear.tolerance, clear.open), (15.0 * 1e-5, vec![]));

    let buried = clearance(&big.solid(true), &small);
    assert_eq!(
        ((buried.verdict, buried.inner), buried.distance, buried.nearest.distance),
        (B_INSIDE, 0.0, 9.0)
    );

    let poking = moved(&small, Vec3::X * 10.0);
    let crossings = clearance(&big, &poking).crossings;
    assert!(crossings.len() >= 8);
    assert!(
        crossings
            .iter()
            .all(|pair| carom_query::overlaps(&big.triangle(pair.a), &poking.triangle(pair.b)))
    );
}

#[test]
fn a_gap_an_overlap_or_a_protrusion_within_the_tolerance_is_contact() {
    let at = |x: f32, tolerance| {
        clearance_within(&cube(0.0, 1.0), &moved(&cube(0.0, 1.0), Vec3::X * x), tolerance).verdict
    };
    use Verdict::*;
    assert_eq!(
        [1.012, 1.008, 0.992, 0.988].map(|x| at(x, 0.01)),
        [Clear, Touching, Touching, Crossing]
    );
    assert_eq!([0.012, 0.008].map(|x| at(x, 0.01)), [Crossing, Inside]);
    for none in [0.0, -1.0, f32::NAN] {
        assert_eq!(
            [1.000001, 1.0, 0.999998, 0.0].map(|x| at(x, none)),
            [Clear, Touching, Crossing, Inside]
        );
    }
    assert_eq!(at(5.0, f32::INFINITY), Touching);
}

#[test]
fn a_corner_an_edge_or_a_blade_that_just_bites_is_crossing() {
    let floor = block([-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]);
    let spike =
        convex([Vec3::ZERO, vec3(0.1, 1.0, 0.0), vec3(-0.1, 1.0, 0.1), vec3(-0.1, 1.0, -0.1)]);
    let ridge = convex([Vec3::X, Vec3::NEG_X, vec3(0.0, -1.0, 1.0), vec3(0.0, -1.0, -1.0)]);
    let wedge = convex([Vec3::Z, Vec3::NEG_Z, vec3(1.0, 1.0, 0.0), vec3(-1.0, 1.0, 0.0)]);
    for (lower, upper) in [(&floor, &spike), (&ridge, &wedge)] {
        let verdicts = [2e-4, 0.0, -2e-4].map(|y| verdict(lower, &moved(upper, vec3(0.3, y, 0.2))));
        assert_eq!(verdicts, [CLEAR, TOUCHING, CROSSING]);
    }
    assert_eq!(verdict(&floor, &block([0.0, -30.0, 0.0], [1e-6, 9.0, 1.0])), CROSSING);
}

fn ring(sides: u32, radius: f32, y: f32) -> impl Fn(u32) -> Vec3 {
    move |step| {
        Quat::from_rotation_y((step % sides) as f32 / sides as f32 * std::f32::consts::TAU)
            * vec3(radius, y, 0.0)
    }
}

fn peg(sides: u32, radius: f32, [bottom, top]: [f32; 2]) -> Mesh {
    convex((0..sides).flat_map(|step| [bottom, top].map(|y| ring(sides, radius, y)(step))))
}

/// A washer from y = 0 to 1, with a hole of radius 1.
fn washer(sides: u32) -> Mesh {
    let rings =
        [(1.0, 0.0), (2.0, 0.0), (2.0, 1.0), (1.0, 1.0)].map(|(radius, y)| ring(sides, radius, y));
    let quad = |step: u32, wall: usize| {
        let (near, far) = (&rings[wall], &rings[(wall + 1) % 4]);
        split([near(step), near(step + 1), far(step + 1), far(step)])
    };
    mesh_of((0..sides).flat_map(|step| (0..4).flat_map(move |wall| quad(step, wall))))
}

#[test]
fn a_peg_touches_its_exact_hole() {
    for heights in [[0.0, 1.0], [-1.0, 3.0], [0.25, 0.5]] {
        let verdicts =
            [0.999, 1.0, 1.001].map(|radius| verdict(&washer(24), &peg(24, radius, heights)));
        assert_eq!(verdicts, [CLEAR, TOUCHING, CROSSING]);
    }
    // A coarser peg meets the hole only along its edges; a finer one bulges into the flats.
    assert_eq!(
        [12, 48].map(|sides| verdict(&washer(24), &peg(sides, 1.0, [-1.0, 2.0]))),
        [TOUCHING, CROSSING]
    );
    assert_eq!(verdict(&washer(24), &peg(24, 2.0, [0.0, 1.0])), A_INSIDE);
}

#[test]
fn a_fine_peg_on_a_coarse_plate_is_judged_by_its_depth() {
    let plate = block([-5.0, -1.0, -5.0], [5.0, 0.0, 5.0]);
    let verdicts = [[0.0, 1.0], [-0.001, 1.0], [-1.0, 0.0]]
        .map(|heights| verdict(&plate, &peg(400, 1.0, heights)));
    assert_eq!(verdicts, [TOUCHING, CROSSING, B_INSIDE]);
}

/// A cylinder whose caps are fans, from their centres or from a vertex of their rims.
fn can(sides: u32, [bottom, top]: [f32; 2], from_rim: bool) -> Mesh {
    let (low, high) = (ring(sides, 1.0, bottom), ring(sides, 1.0, top));
    let hubs = if from_rim { [low(0), high(0)] } else { [Vec3::Y * bottom, Vec3::Y * top] };
    mesh_of((0..sides).flat_map(|step| {
        let [near, far] = split([low(step), low(step + 1), high(step + 1), high(step)]);
        [near, far, [hubs[0], low(step + 1), low(step)], [hubs[1], high(step), high(step + 1)]]
    }))
}

/// A post beside a can, which keeps any plane from parting the can from one that stands on it.
fn with_post(can: &Mesh) -> Mesh {
    join(&[can, &block([1.5, 0.0, 0.0], [2.0, 2.0, 0.5])])
}

#[test]
fn fan_caps_are_judged_by_their_gap_however_they_are_turned() {
    for (from_rim, angle) in [(false, 0.0), (false, 0.3), (true, 0.0), (true, 1.5)] {
        let lower = can(24, [0.0, 1.0], from_rim);
        for lower in [with_post(&lower), lower] {
            let verdicts = [1.001, 1.0, 0.999].map(|y| {
                let turn = Quat::from_rotation_y(angle);
                verdict(&lower, &can(24, [y, 2.0], from_rim).placed(Vec3::ONE, turn, Vec3::ZERO))
            });
            assert_eq!(verdicts, [CLEAR, TOUCHING, CROSSING]);
        }
    }
}

#[test]
fn flush_fans_take_no_memory_for_each_pair_that_touches() {
    let (lower, upper) = (with_post(&can(300, [0.0, 1.0], false)), can(300, [1.0, 2.0], false));
    let largest = largest_allocation(|| assert_eq!(clearance(&lower, &upper).verdict, TOUCHING.0));
    assert!(largest < 100 * lower.triangle_count(), "{largest} bytes");
}

#[test]
fn parts_that_meet_across_a_plane_are_not_cut_into_cells() {
    let (lower, upper) = (can(300, [0.0, 1.0], true), can(300, [1.0, 2.0], false));
    let count = allocations(|| assert_eq!(clearance(&lower, &upper).verdict, TOUCHING.0));
    assert!(count < 100, "{count} allocations");
}

#[test]
fn flush_stacks_of_nearly_equal_triangles_are_not_cut_into_cells() {
    let mut random = Rng::with_seed(3);
    let [a, b] = [(); 2].map(|()| {
        let mut jitter = || Vec3::from([(); 3].map(|()| random.f32() * 4e-6));
        mesh_of((0..500).map(|_| [Vec3::ZERO, Vec3::X, Vec3::Z].map(|corner| corner + jitter())))
    });
    // Each triangle that is looked at allocates its cells.
    let count = allocations(|| assert_eq!(clearance(&a, &b).verdict, TOUCHING.0));
    assert!(count < 100, "{count} allocations");
}

/// Level triangles, each `step` above the last.
fn sheets(count: u32, step: f32) -> Mesh {
    let corners = [Vec3::ZERO, Vec3::Z, Vec3::X];
    mesh_of((0..count).map(|sheet| corners.map(|corner| corner.with_y(sheet as f32 * step))))
}

#[test]
fn the_sheets_of_a_thick_stack_are_not_cut_into_cells() {
    let stack = sheets(1000, 2e-8);
    let count = allocations(|| assert_eq!(clearance(&stack, &stack).verdict, TOUCHING.0));
    assert!(count < 200, "{count} allocations");
}

#[test]
fn a_crowd_hides_no_witness() {
    // Only the top sheets of the stack are deep in the lid. They are looked at last, after many
    // that are flush with the other part's sheets.
    let stack = moved(&sheets(500, -1e-7), Vec3::Y * 5e-5);
    let other = join(&[&block([-1.0, 3.5e-5, -1.0], [1.0; 3]), &sheets(200, 1e-7)]);
    let answer = clearance(&stack, &other);
    assert_eq!((answer.verdict, answer.inner), A_INSIDE);
}

#[test]
fn a_lid_that_dips_into_an_open_tube_crosses_it() {
    let is_wall = |[a, b, c]: &[Vec3; 3]| a.y != b.y || b.y != c.y;
    let tube = mesh_of(cube(0.0, 1.0).triangles().map(|it| it.corners()).filter(is_wall));
    let lid = block([-1.0, 0.999, -1.0], [2.0, 2.0, 2.0]);
    assert_eq!(clearance_within(&tube, &lid, 0.01).verdict, Verdict::Crossing);
}

#[test]
fn a_part_is_compared_with_its_revision_only_where_they_differ() {
    let part = washer(200);
    // One vertex of the top face, raised or lowered.
    let revised = |lift: f32| {
        let (vertex, by) = (ring(200, 2.0, 1.0)(70), Vec3::Y * lift);
        let edit = |corner: Vec3| if corner == vertex { corner + by } else { corner };
        mesh_of(part.triangles().map(|it| [it.b, it.c, it.a].map(edit)))
    };
    for (lift, expected) in [(0.0, A_INSIDE), (0.1, A_INSIDE), (-0.1, B_INSIDE)] {
        let revised = revised(lift);
        assert_eq!(verdict(&part, &revised), expected);
        let count = allocations(|| drop(clearance(&part, &revised)));
        // Each triangle that is looked at allocates at least four times.
        assert!(count < 4 * part.triangle_count(), "{count} allocations");
    }
}

#[test]
fn triangles_that_face_opposite_ways_do_not_cancel() {
    // The two parts have the same triangles, but the small cube is a cavity in only one.
    let (big, small) = (cube(-3.0, 3.0), cube(-1.0, 1.0));
    assert_eq!(verdict(&join(&[&big, &small]), &join(&[&big, &inside_out(&small)])), B_INSIDE);
}

#[test]
fn a_cavity_is_not_part_of_the_solid() {
    let hollow = join(&[&cube(-3.0, 3.0), &inside_out(&cube(-1.0, 1.0))]);
    let verdicts = [0.5, 1.0, 2.0, 3.0, 4.0].map(|half| verdict(&hollow, &cube(-half, half)));
    assert_eq!(verdicts, [CLEAR, TOUCHING, CROSSING, A_INSIDE, A_INSIDE]);
    assert_eq!(verdict(&hollow, &cube(1.5, 2.5)), B_INSIDE);
}

#[test]
fn a_part_is_all_of_its_pieces() {
    let (big, buried, free) = (cube(0.0, 9.0), cube(1.0, 2.0), cube(11.0, 12.0));
    assert_eq!(verdict(&big, &join(&[&buried, &cube(3.0, 4.0)])), B_INSIDE);
    assert_eq!(verdict(&big, &join(&[&free, &buried])), CROSSING);
    // Faces between pieces that abut or overlap are not walls.
    for seam in [1.5, 1.7] {
        let halves = join(&[&block([0.0; 3], [seam, 3.0, 3.0]), &block([1.5, 0.0, 0.0], [3.0; 3])]);
        assert_eq!(verdict(&halves, &buried), B_INSIDE);
    }
}

#[test]
fn an_open_part_is_named_and_still_judged() {
    let holed = mesh_of(cube(0.0, 9.0).triangles().skip(1).map(|triangle| triangle.corners()));
    assert_eq!(
        (verdict(&cube(1.0, 2.0), &holed), clearance(&cube(1.0, 2.0), &holed).open),
        (A_INSIDE, vec![Part::B])
    );
    let sheet = mesh_of([[vec3(-9.0, 0.0, -9.0), vec3(9.0, 0.0, -9.0), vec3(0.0, 0.0, 30.0)]]);
    assert_eq!(
        [-0.5, 0.0, 0.5].map(|low| verdict(&sheet, &cube(low, 1.0))),
        [CROSSING, TOUCHING, CLEAR]
    );
    let speck = mesh_of([[Vec3::ONE; 3]]);
    assert_eq!(
        [0.5, 1.0, 2.0].map(|high| verdict(&speck, &cube(0.0, high))),
        [CLEAR, TOUCHING, A_INSIDE]
    );
}

#[test]
fn extreme_and_invalid_placements_get_a_verdict_without_a_panic() {
    let (mut random, part) = (Rng::with_seed(2), washer(5));
    let numbers =
        [0.0, 1.0, 1.0, -1.0, 0.5, 1e-45, 1e-38, 1e20, 1.7e38, f32::MAX, f32::INFINITY, f32::NAN];
    for _ in 0..1000 {
        let [a, b] = [(); 2].map(|()| {
            let [scale, axis, at] =
                [(); 3].map(|()| Vec3::from([(); 3].map(|()| random.choice(numbers).unwrap())));
            part.placed(scale, Quat::from_vec4(axis.extend(1.0)), at)
        });
        let answer = clearance(&a, &b);
        assert!(
            a.validate().is_err() || b.validate().is_err() || answer.distance >= 0.0,
            "{a:?} {b:?}"
        );
    }
}

fn center(voxel: [i32; 3]) -> Vec3 {
    voxel.map(|index| index as f32).into()
}

fn voxel_at(center: Vec3) -> [i32; 3] {
    center.to_array().map(|coordinate| coordinate as i32)
}

fn voxels_between(min: Vec3, max: Vec3) -> impl Iterator<Item = [i32; 3]> {
    let (min, max) = (voxel_at(min), voxel_at(max));
    (min[0]..=max[0]).flat_map(move |x| {
        (min[1]..=max[1]).flat_map(move |y| (min[2]..=max[2]).map(move |z| [x, y, z]))
    })
}

/// The faces between full and empty voxels, each split along a random diagonal.
fn skin(voxels: &Voxels, random: &mut Rng) -> Mesh {
    let mut triangles = Vec::new();
    for (voxel, axis, sign) in voxels
        .iter()
        .flat_map(|&voxel| (0..6).map(move |face| (voxel, face % 3, [1.0, -1.0][face / 3])))
    {
        let out = Vec3::AXES[axis] * sign;
        if !voxels.contains(&voxel_at(center(voxel) + out)) {
            let (u, v) = (Vec3::AXES[(axis + 1) % 3] * sign, Vec3::AXES[(axis + 2) % 3]);
            let mut quad =
                [u + v, v - u, -u - v, u - v].map(|side| center(voxel) * 2.0 + out + side);
            quad.rotate_left(random.usize(..2));
            triangles.extend(split(quad));
        }
    }
    mesh_of(triangles)
}

#[test]
fn voxel_solids_get_the_verdict_that_their_voxel_sets_do() {
    let (mut random, mut seen) = (Rng::with_seed(1), Vec::new());
    for case in 0..300 {
        // The first solid has voxels twice the size, so that edges of the second run across its
        // faces.
        let density = [0.3, 0.6, 0.95][case % 3];
        let coarse: Voxels = voxels_between(Vec3::ZERO, Vec3::splat(2.0))
            .filter(|_| random.f32() < density)
            .collect();
        let a: Voxels = coarse
            .iter()
            .flat_map(|&at| voxels_between(center(at) * 2.0, center(at) * 2.0 + 1.0))
            .collect();
        let corner = center([(); 3].map(|()| random.i32(-2..6)));
        let patch: Voxels = voxels_between(corner, corner + f32::from(random.u8(..3)))
            .filter(|_| random.f32() < 0.8)
            .collect();
        let b = match case / 3 % 5 {
            0 => &patch - &a,
            1 => &patch & &a,
            2 => &patch | &a,
            3 => &patch ^ &a,
            _ => patch,
        };
        if a.is_empty() || b.is_empty() {
            continue;
        }
        let is_beside_a = |&at: &[i32; 3]| {
            voxels_between(center(at) - 1.0, center(at) + 1.0).any(|v| a.contains(&v))
        };
        let expected = match () {
            () if a.is_subset(&b) => A_INSIDE,
            () if b.is_subset(&a) => B_INSIDE,
            () if !a.is_disjoint(&b) => CROSSING,
            () if b.iter().any(is_beside_a) => TOUCHING,
            () => CLEAR,
        };
        let (turn, mirror) = (
            Quat::from_scaled_axis(vec3(1.0, 0.4, -0.8) * (case % 4) as f32),
            [1.0, -1.0][case % 2],
        );
        let mesh_a = skin(&coarse, &mut random).placed(
            Vec3::splat(2.0 * mirror),
            turn,
            turn * Vec3::splat(mirror),
        );
        let answer = clearance(
            &mesh_a,
            &skin(&b, &mut random).placed(Vec3::splat(mirror), turn, Vec3::ZERO),
        );
        assert_eq!(
            ((answer.verdict, answer.inner), answer.open),
            (expected, vec![]),
            "{coarse:?} {b:?}"
        );
        seen.push(expected);
    }
    for verdict in [CLEAR, TOUCHING, CROSSING, A_INSIDE, B_INSIDE] {
        assert!(seen.iter().filter(|&&other| other == verdict).count() >= 10, "{verdict:?}");
    }
}
