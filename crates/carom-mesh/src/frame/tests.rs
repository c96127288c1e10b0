use crate::{
    Mesh,
    traverse::{self, Probe},
};
use carom_math::{
    Aabb,
    glam::{DVec3, Quat, Vec3, vec3},
};
use fastrand::Rng;
use std::{collections::BTreeSet, f32::consts::TAU, ops::ControlFlow::Continue};

const SIDES: u32 = 200;

fn tilt() -> Quat {
    Quat::from_scaled_axis(vec3(0.7, 0.3, -0.6))
}

/// A long cylinder with fans for caps.
fn rod(place: impl Fn(Vec3) -> Vec3) -> Mesh {
    let rim = |step: u32| Quat::from_rotation_y(step as f32 / SIDES as f32 * TAU) * Vec3::X;
    let ends = (0..SIDES).map(rim).chain([Vec3::ZERO]).flat_map(|at| [at, at.with_y(9.0)]);
    let triangles = (0..SIDES).flat_map(|step| {
        let [p, q, hub] = [step, (step + 1) % SIDES, SIDES].map(|index| 2 * index);
        [[p, q, q + 1], [p, q + 1, p + 1], [hub, q, p], [hub + 1, p + 1, q + 1]]
    });
    Mesh::new(ends.map(place).collect(), triangles.collect()).unwrap()
}

fn has_frame(mesh: &Mesh) -> bool {
    mesh.instance().model.frame().is_some()
}

/// Tilted rods: near the origin and far from it, as built, placed and refitted.
fn rods() -> Vec<Mesh> {
    let mut refitted = rod(|at| at);
    refitted.edit_vertices(|_, at| tilt() * at).unwrap();
    let built =
        [rod(|at| tilt() * at), rod(|at| tilt() * at + vec3(900.0, -300.0, 70.0)), refitted];
    assert!(built.iter().all(has_frame));
    let placed = |mesh: Mesh| {
        let mirrored = mesh.placed(vec3(-3.0, 0.2, 1.0), Quat::from_rotation_z(1.0), Vec3::ONE);
        let far = mesh.placed(Vec3::ONE, tilt().inverse(), Vec3::splat(5000.0));
        [mirrored, far, mesh]
    };
    built.into_iter().flat_map(placed).collect()
}

#[test]
fn slivers_get_a_frame_only_if_tilted() {
    assert!(!has_frame(&rod(|at| at)) && has_frame(&rod(|at| tilt() * at)));
    // Each would be beyond the range in which the error bounds hold.
    assert!(![1e-30, 3e37].iter().any(|&scale| has_frame(&rod(|at| tilt() * at * scale))));
    let mut random = Rng::with_seed(1);
    let vertices = (0..900).map(|_| Vec3::from([(); 3].map(|()| random.f32()))).collect();
    let triangles = (0..300).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    assert!(!has_frame(&Mesh::new(vertices, triangles).unwrap()));
}

#[test]
fn plain_triangles_get_a_frame_only_if_tilted_and_stacked() {
    let sheets = |turn: Quat, step: Vec3| {
        let sheet = |n: u32| [Vec3::ZERO, Vec3::X, Vec3::Z].map(|at| turn * (at + step * n as f32));
        let triangles = (0..300).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
        has_frame(&Mesh::new((0..300).flat_map(sheet).collect(), triangles).unwrap())
    };
    let stacked = Vec3::Y * 1e-6;
    assert!(
        sheets(tilt(), stacked) && !sheets(Quat::IDENTITY, stacked) && !sheets(tilt(), Vec3::X)
    );
}

#[test]
fn the_boxes_round_tilted_slivers_are_about_as_small_as_round_upright_ones() {
    let area = |mesh: Mesh| -> f32 {
        let sizes = mesh.bvh().boxes(usize::MAX).into_iter().map(|it| it.max - it.min);
        sizes.map(|size| size.dot(vec3(size.y, size.z, size.x))).sum()
    };
    assert!(area(rod(|at| tilt() * at)) < 1.5 * area(rod(|at| at)));
}

#[test]
fn a_frame_does_not_show_in_the_mesh() {
    let mesh = rod(|at| if at == Vec3::ZERO { -at } else { tilt() * at });
    let bits = |at: Vec3| at.to_array().map(f32::to_bits);
    assert!(has_frame(&mesh) && mesh.placement().is_none());
    assert!(mesh.vertices().map(bits).eq(mesh.stored_vertices().iter().copied().map(bits)));
    assert_eq!(mesh.tree_boxes(0), [mesh.loose_bounds()]);
    for mesh in rods() {
        assert_eq!(Some(mesh.bounds()), Aabb::from_points(mesh.vertices()));
    }
}

#[test]
fn every_traversal_finds_all_the_triangles_at_a_vertex() {
    let mut random = Rng::with_seed(2);
    for mesh in rods() {
        for (vertex, at) in (0..).zip(mesh.vertices()) {
            let direction = DVec3::from([(); 3].map(|()| random.f64() - 0.5));
            let (point, instance) = (at.as_dvec3(), mesh.instance());
            let mut found: [BTreeSet<usize>; 4] = Default::default();
            let mut note = |traversal: usize, index, limit| {
                found[traversal].insert(index);
                limit
            };
            traverse::along_ray(instance, at, direction, 0.0, |index, _| note(0, index, 0.0));
            traverse::near(instance, &Probe::sphere(point, 0.0), 0.0, |i, _| note(1, i, 0.0));
            let stick = Probe::capsule(point - direction, point - direction * 2.0, 0.0);
            traverse::swept(instance, &stick, direction, 1.0, |index, _| note(2, index, 1.0));
            let ends = [point, point + direction];
            assert!(traverse::any_in_capsule(instance, ends, 0.0, |it| it.corners().contains(&at)));
            let holds = |it: &Aabb| (it.min.cmple(at) & at.cmple(it.max)).all();
            let _ = mesh.visit::<()>(holds, |index, _| {
                note(3, index, 0.0);
                Continue(())
            });
            for (index, corners) in mesh.indices().iter().enumerate() {
                let is_found = found.each_ref().map(|found| found.contains(&index));
                assert!(!corners.contains(&vertex) || is_found == [true; 4], "{is_found:?}");
            }
        }
    }
}

#[test]
fn each_triangle_is_paired_with_its_copy_in_another_tree() {
    for mesh in rods() {
        let copy = Mesh::new(mesh.vertices().collect(), mesh.indices().to_vec()).unwrap();
        let mut copies = 0;
        traverse::all_pairs_near(mesh.instance(), copy.instance(), 0.0, |[i, j], _| {
            copies += usize::from(i == j);
            0.0
        });
        assert_eq!(copies, mesh.triangle_count());
    }
}
