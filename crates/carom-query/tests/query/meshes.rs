//! Every query on a mesh, against the same query on each of its triangles.

use crate::{models::*, shapes::*};
use carom_query::{glam::*, *};

fn least(values: impl Iterator<Item = f32>) -> Option<f32> {
    values.min_by(f32::total_cmp)
}

fn are_close(a: Option<f32>, b: Option<f32>) -> bool {
    a.is_some() == b.is_some()
        && (a.unwrap_or(0.0) - b.unwrap_or(0.0)).abs() <= 1e-6 * (1.0 + a.unwrap_or(0.0))
}

/// Calls `check` on bumpy, blocky and degenerate meshes, with shapes of every kind.
fn each_case(rounds: usize, mut check: impl FnMut(&Mesh, &Shape, &mut Random)) {
    let ell = cells(&[[-1, -1, -1], [0, -1, -1], [-1, 0, -1], [-1, -1, 0]]);
    for mut random in [Random::smooth(seed()), Random::on_grid(seed())] {
        let litter = soup((0..60).map(|_| [(); 3].map(|()| random.vector() / 2.0 + 0.5)));
        for model in [lump(4, seed()), ell.clone(), litter] {
            for index in 0..rounds * KINDS {
                let mesh = somehow_placed(&model, &mut random);
                let shape = moved(&random.scaled_shape(index % KINDS, 0.5), random.vector());
                check(&mesh, &shape, &mut random);
            }
        }
    }
}

#[test]
fn overlap_and_distance_agree_with_brute_force() {
    each_case(10, |mesh, shape, random| {
        let (tolerance, case) = (random.number().abs() / 2.0, (mesh, shape));
        for tolerance in [0.0, tolerance] {
            let near = mesh
                .triangles()
                .enumerate()
                .filter(|(_, triangle)| within(triangle, shape, tolerance));
            let near: Vec<_> = near.map(|(index, _)| index).collect();
            assert_eq!(triangles_within(mesh, shape, tolerance), near, "{case:?} {tolerance}");
            assert_eq!(within(shape, mesh, tolerance), !near.is_empty(), "{case:?} {tolerance}");
        }
        let gap = distance(shape, mesh);
        assert!(
            are_close(
                Some(gap.distance),
                least(mesh.triangles().map(|t| distance(&t, shape).distance))
            ),
            "{case:?}"
        );
        assert!(
            is_on(shape, gap.point_a)
                && is_on(&mesh.triangle(gap.triangle_b.unwrap()), gap.point_b),
            "{case:?}"
        );
        assert_eq!(gap.distance == 0.0, overlaps(mesh, shape), "{case:?}");
        assert_eq!(Some(bounds(mesh)), Aabb::from_points(mesh.vertices()));
    });
}

#[test]
fn a_capsule_touches_a_mesh_from_just_the_radius_that_it_touches_a_triangle() {
    let random = &mut Random::smooth(seed());
    let slivers = soup((0..40).map(|_| {
        let start = random.vector();
        [start, random.vector(), start + random.vector() * 1e-3]
    }));
    for model in [lump(4, seed()), slivers] {
        for round in 0..200 {
            let mesh = somehow_placed(&model, random);
            let (start, length) = (random.vector() * 1.5, [0.0, 0.05, 0.5, 3.0][round % 4]);
            let core = Segment::new(start, start + random.vector() * length);
            let gap = least(mesh.triangles().map(|t| distance(&t, &core).distance)).unwrap();
            assert!(are_close(Some(distance(&mesh, &core).distance), Some(gap)), "{core:?}");
            for radius in [gap * 0.99, gap.next_down().max(0.0), gap, gap.next_up(), gap * 1.01] {
                let capsule = Capsule::new(core.a, core.b, radius);
                let expected = mesh.triangles().any(|triangle| overlaps(&triangle, &capsule));
                assert_eq!(overlaps(&mesh, &capsule), expected, "{mesh:?} {capsule:?}");
            }
        }
    }
}

#[test]
fn of_triangles_that_all_but_tie_the_very_closest_is_named() {
    // Sheets one float apart, which the SIMD tests cannot tell from each other.
    for top in 0..8 {
        let height = |sheet: u32| f32::from_bits(1_f32.to_bits() + (sheet + 7 - top) % 8);
        let corners = [Vec3::ZERO, Vec3::X, Vec3::Z];
        let mesh = soup((0..8).map(|sheet| corners.map(|it| it.with_y(height(sheet)))));
        let above = vec3(0.25, 3.0, 0.25);
        assert_eq!(closest_point(&mesh, above).triangle, Some(top as usize));
        let hit = sweep(&mesh, Vec3::ZERO, &Sphere::new(above, 0.5), Vec3::Y * -4.0);
        assert_eq!(hit.unwrap().triangle_a, Some(top as usize));
    }
}

#[test]
fn sweeps_agree_with_brute_force() {
    each_case(10, |mesh, shape, random| {
        let (motion_a, motion_b) = (random.vector(), random.vector() * 3.0);
        let hit = sweep(shape, motion_a, mesh, motion_b);
        let case = (shape, motion_a, mesh, motion_b, hit);
        let first = least(
            mesh.triangles()
                .filter_map(|t| sweep(&t, motion_b, shape, motion_a))
                .map(|hit| hit.time),
        );
        assert!(are_close(hit.map(|hit| hit.time), first), "{case:?} {first:?}");
        if let Some(hit) = hit {
            assert!(
                is_on(&mesh.triangle(hit.triangle_b.unwrap()), hit.point - motion_b * hit.time),
                "{case:?}"
            );
        }
    });
}

#[test]
fn rays_agree_with_brute_force() {
    each_case(20, |mesh, _, random| {
        let (start, end) = (random.vector() * 2.0, random.vector());
        for cast in
            [Cast::from(Segment::new(start, end)), Ray::new(start, random.direction()).into()]
        {
            let (hit, all) = (raycast(mesh, cast), raycast_all(mesh, cast));
            let touched = mesh
                .triangles()
                .enumerate()
                .filter(|(_, triangle)| overlaps(triangle, &cast.path()));
            let mut expected: Vec<_> =
                touched.map(|(i, t)| (raycast(&t, cast).unwrap().distance, Some(i))).collect();
            expected.sort_by(|a, b| a.partial_cmp(b).unwrap());
            assert!(
                all.iter().map(|hit| (hit.distance, hit.triangle)).eq(expected),
                "{mesh:?} {cast:?}"
            );
            assert_eq!(
                hit.map(|hit| hit.distance),
                all.first().map(|hit| hit.distance),
                "{mesh:?} {cast:?}"
            );
            assert_eq!(overlaps(mesh, &cast.path()), hit.is_some(), "{mesh:?} {cast:?}");
            for hit in all {
                let (index, weights) = (hit.triangle.unwrap(), hit.barycentrics.unwrap());
                let Triangle { a, b, c } = mesh.triangle(index);
                assert!(
                    (a * weights.x + b * weights.y + c * weights.z).abs_diff_eq(hit.point, 1e-5),
                    "{hit:?}"
                );
                let front = if hit.side == Side::Front { hit.normal } else { -hit.normal };
                assert!(
                    mesh.face_normal(index).is_none_or(|normal| normal.abs_diff_eq(front, 1e-6)),
                    "{hit:?}"
                );
                assert!(
                    cast.reach() == 0.0 || hit.normal.as_dvec3().dot(cast.direction()) < 1e-6,
                    "{hit:?}"
                );
            }
        }
    });
}

#[test]
fn no_ray_escapes_a_closed_mesh_through_a_seam() {
    let mut random = Random::smooth(seed());
    for (scale, center) in
        [(1.0, 0.0), (1.0, 1000.0), (1e-12, 0.0), (1e12, 3e12), (1e-30, 0.0), (1e30, 0.0)]
    {
        let center = Vec3::splat(center);
        let placed = lump(6, 1).placed(vec3(1.0, -1.2, -0.9) * scale, random.rotation(), center);
        for mesh in [soup(placed.triangles().map(|triangle| triangle.corners())), placed] {
            for (index, triangle) in mesh.triangles().cycle().take(2000).enumerate() {
                let target = triangle
                    .a
                    .lerp(triangle.b, if index % 3 == 0 { 0.0 } else { random.rng.f32() });
                let origin = center + random.vector() * (0.1 * scale);
                let hit =
                    raycast(&mesh, Ray::new(origin, target - origin)).expect("the ray escaped");
                assert_eq!(hit.side, Side::Back);
            }
        }
    }
}

#[test]
fn a_contact_clears_every_triangle_and_no_shorter_move_that_way_does() {
    each_case(6, |mesh, shape, _| {
        let (push, all) = (contact(mesh, shape), contacts(mesh, shape));
        let case = (mesh, shape, push);
        let touched = mesh.triangles().filter_map(|triangle| contact(&triangle, shape));
        let mut depths: Vec<_> = touched.map(|push| push.depth).collect();
        depths.sort_by(|a, b| b.total_cmp(a));
        assert!(all.iter().map(|push| push.depth).eq(depths), "{case:?}");
        let Some(push) = push else { return assert!(all.is_empty(), "{case:?}") };
        let at = |depth: f32| moved(shape, push.normal * depth);
        let deepest = |depth: f32| contacts(mesh, &at(depth)).first().map(|push| push.depth);
        assert!(
            deepest(push.depth).is_none_or(|depth| depth < 2e-5),
            "{case:?} {:?}",
            deepest(push.depth)
        );
        assert!(
            push.depth < 1e-5
                || (0..8).all(|i| within(mesh, &at(push.depth * i as f32 / 8.0), 1e-5)),
            "{case:?}"
        );
        assert!(
            is_on(&mesh.triangle(push.triangle_a.unwrap()), push.point_a)
                && is_on(shape, push.point_b),
            "{case:?}"
        );
    });
}

#[test]
fn two_meshes_agree_with_brute_force() {
    let models = [lump(2, seed()), cells(&[[0, 0, 0], [-1, 0, 0], [0, -1, 0]])];
    for mut random in [Random::smooth(seed()), Random::on_grid(seed())] {
        for round in 0..40 {
            let a = somehow_placed(&models[round % 2], &mut random);
            let b = somehow_placed(&models[round / 2 % 2], &mut random).placed(
                Vec3::ONE,
                Quat::IDENTITY,
                random.vector() * 2.0,
            );
            let (motion, tolerance) = (random.vector() * 4.0, random.number().max(0.0) / 4.0);
            let case = (&a, &b, motion);
            let pairs: Vec<_> = (0..a.triangle_count())
                .flat_map(|i| (0..b.triangle_count()).map(move |j| (i, j)))
                .collect();
            let triangles = || pairs.iter().map(|&(i, j)| (a.triangle(i), b.triangle(j)));
            let near = pairs
                .iter()
                .zip(triangles())
                .filter(|(_, (p, q))| within(p, q, tolerance))
                .map(|(pair, _)| *pair);
            assert!(
                triangle_pairs(&a, &b, tolerance).iter().map(|pair| (pair.a, pair.b)).eq(near),
                "{case:?}"
            );
            assert_eq!(overlaps(&a, &b), triangles().any(|(p, q)| overlaps(&p, &q)), "{case:?}");
            let gap = distance(&a, &b);
            assert!(
                are_close(
                    Some(gap.distance),
                    least(triangles().map(|(p, q)| distance(&p, &q).distance))
                ),
                "{case:?}"
            );
            assert!(is_on(&a.triangle(gap.triangle_a.unwrap()), gap.point_a), "{case:?}");
            assert!(is_on(&b.triangle(gap.triangle_b.unwrap()), gap.point_b), "{case:?}");
            let first = least(
                triangles()
                    .filter_map(|(p, q)| sweep(&p, Vec3::ZERO, &q, motion))
                    .map(|hit| hit.time),
            );
            assert!(
                are_close(sweep(&a, Vec3::ZERO, &b, motion).map(|hit| hit.time), first),
                "{case:?}"
            );
            if let Some(push) = contact(&a, &b) {
                let after = |depth: f32| {
                    move |(p, q): (Triangle, Triangle)| (p, moved(&q.into(), push.normal * depth))
                };
                assert!(
                    triangles()
                        .map(after(push.depth))
                        .all(|(p, q)| contact(&p, &q).is_none_or(|left| left.depth < 1e-5)),
                    "{case:?}"
                );
                assert!(
                    triangles().map(after(push.depth * 0.6)).any(|(p, q)| within(&p, &q, 1e-5)),
                    "{case:?}"
                );
            }
        }
    }
}

#[test]
fn a_refitted_mesh_answers_as_a_new_one_does() {
    let (original, mut random) = (lump(5, 1), Random::smooth(seed()));
    let twisted: Vec<_> = original
        .vertices()
        .map(|vertex| Quat::from_rotation_y(vertex.y * 2.0) * vertex * 1.5)
        .collect();
    let place = |mesh: &Mesh| mesh.placed(Vec3::splat(-1.0), Quat::IDENTITY, Vec3::X).solid(true);
    let (mut refitted, fresh) =
        (place(&original), place(&Mesh::new(twisted.clone(), original.indices().into()).unwrap()));
    assert_eq!(refitted.refit(vec![Vec3::ZERO]).unwrap_err().field(), "vertices");
    refitted.refit(twisted).unwrap();
    assert_eq!((&refitted, refitted.bounds()), (&fresh, fresh.bounds()));
    assert_eq!(original, lump(5, 1));
    for _ in 0..300 {
        let ray = Ray::new(random.vector() * 3.0, random.direction());
        assert_eq!(raycast(&refitted, ray), raycast(&fresh, ray));
        assert_eq!(
            closest_point(&refitted, ray.origin).distance,
            closest_point(&fresh, ray.origin).distance
        );
    }
}

#[test]
fn stacks_of_one_triangle_answer_as_that_triangle_does() {
    let slope = Triangle::new(Vec3::X, Vec3::Y, Vec3::Z);
    let stack = Mesh::new(slope.corners().into(), vec![[0, 1, 2]; 203]).unwrap();
    let above = stack.placed(Vec3::ONE, Quat::IDENTITY, Vec3::splat(0.25));
    assert!(!overlaps(&stack, &above) && triangle_pairs(&stack, &above, 0.0).is_empty());
    assert_eq!(distance(&stack, &above).distance, distance(&slope, &above.triangle(0)).distance);
    assert_eq!(sweep(&stack, Vec3::ONE, &above, Vec3::ZERO).unwrap().time, 0.25);
    assert_eq!(contact(&stack, &stack).unwrap().depth, 0.0);
    let few = Mesh::new(slope.corners().into(), vec![[0, 1, 2]; 100]).unwrap();
    assert_eq!(triangle_pairs(&few, &few, 0.0).len(), 100 * 100);
}

#[test]
fn a_sphere_or_a_segment_that_just_falls_short_of_a_mesh_misses_it() {
    each_case(10, |mesh, _, random| {
        let from = random.vector() * 2.0;
        let nearest = closest_point(mesh, from);
        if nearest.distance > 0.01 {
            let touches = |share: f32| overlaps(mesh, &Sphere::new(from, nearest.distance * share));
            assert!(touches(1.000_001) && touches(2.0) && !touches(0.999_999), "{mesh:?} {from}");
            assert!(
                !overlaps(mesh, &Segment::new(from, from.lerp(nearest.point, 0.9999))),
                "{mesh:?} {from}"
            );
        }
    });
}

#[test]
fn a_mesh_and_its_instance_print_a_count_in_place_of_their_triangles() {
    let mesh = Mesh::new(Vec3::AXES.to_vec(), vec![[0, 1, 2]; 500]).unwrap();
    for text in [format!("{mesh:?}"), format!("{:?}", mesh.instance())] {
        assert!(text.contains("triangles: 500") && text.len() < 100, "{text}");
    }
}
