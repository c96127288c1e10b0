//! Whether a search misses anything is tested against brute force in `carom-query`, which has the
//! triangle tests.

use super::*;
use crate::{instance::Instance, mesh::Mesh};
use carom_math::{
    Aabb, Placement, Triangle,
    glam::{DMat3, DVec3, Quat, Vec3, vec3},
};
use fastrand::Rng;
use fearless_simd::Level;
use std::ops::ControlFlow::{Break, Continue};

fn vector(random: &mut Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| random.f32() * 2.0 - 1.0))
}

fn soup(corners: impl Iterator<Item = [Vec3; 3]>) -> Mesh {
    let vertices: Vec<_> = corners.flatten().collect();
    let triangles = (0..vertices.len() as u32 / 3).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    Mesh::new(vertices, triangles).unwrap()
}

fn cloud(count: usize) -> Mesh {
    let mut random = Rng::with_seed(1);
    soup((0..count).map(|_| {
        let center = vector(&mut random);
        [(); 3].map(|()| center + vector(&mut random) * 0.1)
    }))
}

/// Everything that many searches of every kind visit, in order.
fn visits(mesh: Instance<'_>) -> Vec<(usize, Triangle)> {
    let (mut random, mut seen) = (Rng::with_seed(2), Vec::new());
    for _ in 0..50 {
        let [p, q, r, motion] = [(); 4].map(|()| vector(&mut random).as_dvec3());
        let mut record = |index, triangle: &Triangle| {
            seen.push((index, *triangle));
            0.05
        };
        along_ray(mesh, p.as_vec3(), motion.normalize(), 9.0, |index, triangle| {
            record(index, triangle) + 9.0
        });
        let cuboid = Probe::cuboid(p, DMat3::from_rotation_x(q.x), r.abs() * 0.2, 0.0);
        for probe in
            [Probe::sphere(p, 0.1), Probe::capsule(p, q, 0.1), Probe::triangle([p, q, r]), cuboid]
        {
            near(mesh, &probe, 0.05, &mut record);
            swept(mesh, &probe, motion, 1.0, &mut record);
        }
        pairs_near(mesh, mesh, p.normalize() * 2.0, 0.05, |[i, _], [_, triangle]| {
            record(i, triangle)
        });
        mesh.with_transform(
            &Placement::new(Vec3::ONE, Quat::IDENTITY, p.normalize().as_vec3() * 2.0),
            |moved| {
                pairs_swept(mesh, moved, motion, 1.0, |[i, _], [_, triangle]| record(i, triangle));
            },
        );
    }
    seen
}

#[test]
fn every_simd_level_visits_what_the_portable_one_does() {
    #[allow(unused_mut, reason = "only x86-64 has several levels")]
    let mut levels = vec![Level::new()];
    #[cfg(carom_scalar)]
    levels.push(Level::fallback());
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [Level::new().as_sse4_2().map(Level::Sse4_2), Level::new().as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    let stored = cloud(500);
    for mesh in
        [stored.placed(vec3(1.0, -0.7, 1.2), Quat::from_rotation_y(1.0), Vec3::X * 0.1), stored]
    {
        let portable = visits(Instance { level: Level::baseline(), ..mesh.instance() });
        assert!(portable.len() > 1000);
        assert!(portable.iter().all(|(index, _)| *index < 500));
        for &level in &levels {
            assert!(visits(Instance { level, ..mesh.instance() }) == portable, "{level:?}");
        }
    }
}

#[test]
fn a_search_hands_over_the_same_corners_as_the_mesh_does() {
    let mesh =
        cloud(300).placed(vec3(1.3, -0.7, 1.2), Quat::from_rotation_y(1.0), Vec3::splat(0.3));
    let mut seen = vec![0; 300];
    near(mesh.instance(), &Probe::sphere(DVec3::ZERO, 9.0), 0.0, |index, triangle| {
        assert_eq!(*triangle, mesh.triangle(index));
        seen[index] += 1;
        0.0
    });
    assert_eq!(seen, [1; 300]);
    assert_eq!(Some(mesh.bounds()), Aabb::from_points(mesh.vertices()));
}

/// The boxes tested on the way to all that may touch `target`, and the triangles reached.
fn visit_box(mesh: &Mesh, target: Aabb) -> (usize, Vec<usize>) {
    let (mut box_tests, mut reached) = (0, Vec::new());
    let enter = |bounds: &Aabb| {
        box_tests += 1;
        overlap(bounds, &target)
    };
    let flow = mesh.visit::<()>(enter, |index, triangle| {
        assert_eq!(*triangle, mesh.triangle(index));
        reached.push(index);
        Continue(())
    });
    assert_eq!(flow, Continue(()));
    (box_tests, reached)
}

fn overlap(a: &Aabb, b: &Aabb) -> bool {
    (a.min.cmple(b.max) & b.min.cmple(a.max)).all()
}

/// A square of `2 × side²` triangles in the plane y = 0.
fn floor(side: usize) -> Mesh {
    soup((0..side * side).flat_map(|cell| {
        let at = vec3((cell % side) as f32, 0.0, (cell / side) as f32);
        [at, at + Vec3::X + Vec3::Z].map(|corner| [corner, at + Vec3::X, at + Vec3::Z])
    }))
}

#[test]
fn a_visit_reaches_each_triangle_in_the_callers_box_once() {
    let (mut random, stored) = (Rng::with_seed(3), cloud(500));
    for mesh in [stored.placed(vec3(1.0, -0.7, 1.2), Quat::from_rotation_y(1.0), Vec3::X), stored] {
        for _ in 0..50 {
            let corner = vector(&mut random);
            let target = Aabb::new(corner, corner + 0.4);
            let (_, reached) = visit_box(&mesh, target);
            for (index, triangle) in mesh.triangles().enumerate() {
                let is_wanted = overlap(&Aabb::from_points(triangle.corners()).unwrap(), &target);
                let times = reached.iter().filter(|&&other| other == index).count();
                assert!(times == 1 || times == 0 && !is_wanted);
            }
        }
        assert_eq!(visit_box(&mesh, Aabb::new(Vec3::splat(9.0), Vec3::MAX)), (1, vec![]));
        let mut calls = 0;
        let flow = mesh.visit(
            |_| true,
            |_, _| {
                calls += 1;
                if calls == 20 { Break("enough") } else { Continue(()) }
            },
        );
        assert_eq!((flow, calls), (Break("enough"), 20));
    }
}

#[test]
fn a_view_with_a_transform_is_the_transformed_mesh_and_allocates_nothing() {
    let turn = Placement::new(vec3(1.0, -0.7, 1.2), Quat::from_rotation_y(1.0), Vec3::X * 0.1);
    for mesh in [cloud(200), cloud(200).transformed(turn).solid(true)] {
        let owned = mesh.transformed(turn);
        assert!(mesh.with_transform(&turn, visits) == visits(owned.instance()));
        let expected = (owned.bounds(), owned.is_mirrored(), mesh.is_solid());
        let allocations = allocation_counter::measure(|| {
            mesh.with_transform(&turn, |view| {
                assert_eq!((view.bounds(), view.is_mirrored(), view.is_solid()), expected);
            });
        });
        assert_eq!(allocations.count_total, 0);
    }
}

#[test]
fn the_work_at_a_point_grows_with_the_logarithm_of_the_triangles() {
    // Each step has 16 times the triangles, which is under two more levels of eight boxes.
    for (side, max_box_tests) in [(8, 24), (32, 40), (128, 56)] {
        let (mesh, point) = (floor(side), vec3(5.3, 0.0, 2.4));
        let (box_tests, reached) = visit_box(&mesh, Aabb::new(point, point));
        assert!(box_tests <= max_box_tests && reached.len() <= 16, "{box_tests} {reached:?}");

        // A limit that shrinks to the first triangle's distance leaves no other to look at.
        let (above, mut candidates) = (point + Vec3::Y * 0.1, 0);
        let mut count = |_, _: &Triangle| {
            candidates += 1;
            0.1
        };
        near(mesh.instance(), &Probe::sphere(above.as_dvec3(), 0.0), f64::INFINITY, &mut count);
        along_ray(mesh.instance(), above, DVec3::NEG_Y, f64::INFINITY, &mut count);
        assert_eq!(candidates, 2);
    }
}

#[test]
fn a_ray_meets_stacked_floors_from_the_nearest_whichever_way_it_runs() {
    for (axis, sign) in [0, 1, 2].into_iter().flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let [up, u, v] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3]);
        let floors = soup((0..500).map(|i| [-u - v, u, v].map(|corner| corner + up * i as f32)));
        for slant in [u + v, u - v, v - u, -u - v] {
            let (origin, direction) = (up * (249.5 - 250.0 * sign), up * sign + slant * 1e-4);
            let mut candidates = 0;
            along_ray(floors.instance(), origin, direction.as_dvec3(), 1e3, |_, triangle| {
                candidates += 1;
                (triangle.a - origin)[axis].abs().into()
            });
            assert!((1..=8).contains(&candidates), "{candidates} along {direction}");
        }
    }
}

#[test]
fn a_surface_given_as_loose_triangles_fills_its_leaves_and_nodes() {
    let mesh = floor(100);
    let (bvh, triangles) = (mesh.bvh(), mesh.triangle_count());
    let bytes = size_of_val(&bvh.nodes[..]) + size_of_val(&bvh.leaves[..]);
    assert!(bytes <= 38 * triangles, "{}", bytes / triangles);
}

#[test]
fn a_refit_may_part_corners_that_were_in_one_place() {
    let mut mesh = floor(8);
    for lift in [|_: usize, it: Vec3| it.x * it.z, |index: usize, _: Vec3| index as f32] {
        mesh.edit_vertices(|index, vertex| vertex.with_y(lift(index, vertex))).unwrap();
        // It checks each triangle that it reaches against the mesh's.
        assert_eq!(visit_box(&mesh, mesh.bounds()).1.len(), 128);
    }
}

#[test]
fn rays_in_a_packet_visit_what_they_do_alone_and_stop_one_by_one() {
    let (mesh, mut random) = (cloud(3000), Rng::with_seed(4));
    let ray = |_| (Vec3::Z * 2.0, (vector(&mut random) * 0.5 - Vec3::Z).as_dvec3(), 9.0);
    let (rays, mut together) = (Vec::from_iter((0..70).map(ray)), vec![Vec::new(); 70]);
    along_rays(mesh.instance(), rays.iter().copied(), |ray, index, _| {
        together[ray].push(index);
        if ray % 2 == 0 { 9.0 } else { STOP }
    });
    assert!(together.iter().filter(|met| met.len() > 1).count() > 10);
    for (ray, (origin, direction, limit)) in rays.into_iter().enumerate() {
        let mut alone = Vec::new();
        along_ray(mesh.instance(), origin, direction, limit, |index, _| {
            alone.push(index);
            limit
        });
        let wanted = if ray % 2 == 0 { alone.len() } else { alone.len().min(1) };
        assert_eq!(together[ray].len(), wanted);
        assert!(together[ray].iter().all(|index| alone.contains(index)));
    }
}

#[test]
fn two_stacks_of_one_triangle_make_only_a_few_pairs() {
    let stack = soup((0..1003).map(|_| [Vec3::X, Vec3::Y, Vec3::Z]));
    let (stack, mut counts) = (stack.instance(), [0; 3]);
    let mut count = |which: usize| {
        counts[which] += 1;
        0.0
    };
    pairs_near(stack, stack, DVec3::ZERO, 0.0, |_, _| count(0));
    pairs_swept(stack, stack, DVec3::X, 0.0, |_, _| count(1));
    all_pairs_near(stack, stack, 0.0, |_, _| count(2));
    // One leaf against one leaf, unless every pair is asked for.
    assert_eq!(counts, [64, 64, 1003 * 1003]);
}

#[test]
fn two_meshes_are_opened_nearest_first() {
    let (a, mut pairs) = (floor(32), 0);
    let b = a.placed(Vec3::ONE, Quat::IDENTITY, vec3(33.0, 0.0, 33.0));
    // The limit is the distance between the nearest corners so far.
    let mut limit = f64::INFINITY;
    pairs_near(a.instance(), b.instance(), DVec3::ZERO, limit, |_, [p, q]| {
        pairs += 1;
        let gaps = p.corners().map(|p| q.corners().map(|q| f64::from(p.distance(q))));
        limit = gaps.into_iter().flatten().fold(limit, f64::min);
        limit
    });
    assert_eq!(limit as f32, 2_f32.sqrt());
    assert!(pairs <= 16, "{pairs}");
}

#[test]
fn degenerate_triangles_make_a_shallow_tree() {
    // Copies, points, a line, and sizes in a geometric series, which the SAH peels off one end.
    // Even a binary tree has 14 levels over this many leaves.
    type Corners = fn(i32) -> [Vec3; 3];
    let kinds: [(Corners, usize); 4] = [
        (|_| [Vec3::ZERO, Vec3::X, Vec3::Y], 14),
        (|_| [Vec3::ONE; 3], 14),
        (|i| [0.0, 1.0, 2.0].map(|step| Vec3::X * (i as f32 + step)), 14),
        (|i| Vec3::AXES.map(|axis| axis * 1.0015_f64.powi(i - 50_000) as f32), 24),
    ];
    for (kind, levels) in kinds {
        let mesh = soup((0..100_000).map(kind));
        // A build passes over the triangles a few times for each level, so this bounds its work.
        assert_eq!(mesh.tree_boxes(levels).len(), mesh.bvh().leaves.len());
    }
}

#[cfg(feature = "rayon")]
#[test]
fn threads_build_the_same_tree() {
    let build = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| cloud(50_000))
    };
    assert!(build(1).bvh() == build(3).bvh());
}

#[test]
fn stacks_of_one_triangle_are_searched_as_one() {
    let stack = soup(std::iter::repeat_n(Vec3::AXES, 1003));
    let (stack, mut tests) = (stack.instance(), [0; 2]);
    pairs_near(stack, stack, DVec3::ZERO, 1.0, |_, _| {
        tests[0] += 1;
        1.0
    });
    pairs_swept(stack, stack, DVec3::ONE, 1.0, |_, _| {
        tests[1] += 1;
        1.0
    });
    // One leaf against one leaf, where every pair would be a million.
    assert!(tests.iter().all(|count| (1..=64).contains(count)), "{tests:?}");
}
