//! A badly built tree still gives right answers, so these tests count its work.

use carom_math::{Aabb, glam::Vec3};
use carom_query::Mesh;
use carom_scene::DynamicBvh;
use fastrand::Rng;

/// Evenly spread through a unit cube that is well off the origin.
fn scattered(count: usize) -> Vec<Vec3> {
    let mut rng = Rng::with_seed(1);
    (0..count).map(|_| Vec3::from([(); 3].map(|()| rng.f32())) + 5.0).collect()
}

fn area(aabb: &Aabb) -> f32 {
    let size = aabb.size();
    size.x * size.y + size.y * size.z + size.z * size.x
}

#[test]
fn a_ray_through_scattered_triangles_meets_few_boxes_of_the_mesh_tree() {
    let corners = |at: Vec3| Vec3::AXES.map(|axis| at + axis * 0.001);
    let vertices = scattered(4096).into_iter().flat_map(corners).collect();
    let mesh = Mesh::new(vertices, (0..4096).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect());
    let mesh = mesh.unwrap();
    // A random ray meets a box as often as its area says.
    let met = |depth| mesh.tree_boxes(depth).iter().map(area).sum::<f32>() / area(&mesh.bounds());
    let (top, leaves, count) = (met(1), met(64), mesh.tree_boxes(64).len());
    // Eight equal cubes would give 2 at the top. A leaf holds four loose triangles: 1,024 in all.
    assert!(top < 2.4 && leaves < 5.4 && count < 1200, "{top} {leaves} {count}");
}

#[test]
fn a_ray_through_scattered_objects_tests_few_boxes_of_a_fresh_tree() {
    let points = scattered(4096);
    let cubes = points.iter().map(|&at| Aabb::new(at, at + 0.001));
    let tree: DynamicBvh = cubes.enumerate().collect();
    let rays = points.chunks(2).map(|ends| carom_math::Ray::new(ends[0], ends[1] - ends[0]));
    let tests = rays.map(|ray| tree.raycast(&ray, 9.0, |_| None)).sum::<usize>() / 2048;
    assert!(tests < 130, "{tests}");
}
