use carom_math::{
    Aabb, Convex, Hull,
    exact::orientation,
    glam::{DVec3, Quat, Vec3, vec3},
};
use fastrand::Rng;
use std::collections::HashSet;

fn in_cube(random: &mut Rng) -> Vec3 {
    vec3(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0
}

fn on_grid(random: &mut Rng, size: i8) -> Vec3 {
    Vec3::from([(); 3].map(|()| f32::from(random.i8(-size..=size))))
}

/// Point sets of every awkward kind, at ordinary, huge, subnormal and far-off coordinates.
fn clouds(count: usize) -> impl Iterator<Item = Vec<Vec3>> {
    let mut random = Rng::with_seed(1);
    (0..count).map(move |case| {
        let (u, v, size) = (
            on_grid(&mut random, 3),
            on_grid(&mut random, 3),
            random.usize(1..[12, 70, 300][case % 3]),
        );
        let turn = Quat::from_scaled_axis(in_cube(&mut random));
        let (scale, offset) =
            [(1.0, 0.0), (1e36, 0.0), (1e-43, 0.0), (1.0, 1e5), (1.0, 0.0)][case % 5];
        let mut point = |index: usize| {
            let (any, grid) = (in_cube(&mut random), on_grid(&mut random, 2));
            let (sin, cos) = (index as f32 / size as f32 * std::f32::consts::TAU).sin_cos();
            match case % 11 {
                0 => any,
                1 => any.normalize(),
                2 => grid,
                3 => turn * grid,
                4 => u * grid.x + v * grid.y,
                5 => u * grid.x,
                6 => turn * any.with_z(0.0),
                7 => turn * Vec3::X * any.x,
                8 => vec3(sin, 1.0, cos),
                9 => vec3(sin, any.y.signum(), cos),
                _ => {
                    turn * vec3(sin, 0.0, cos) * f32::from(index > 0)
                        + Vec3::Y * f32::from(index == 0)
                }
            }
        };
        (0..size).map(|index| point(index) * scale + offset).collect()
    })
}

#[test]
fn the_surface_is_closed_and_no_point_is_in_front_of_a_face() {
    for points in clouds(330) {
        let hull = Hull::new(&points).unwrap();
        let vertices = hull.stored_vertices();
        assert!(vertices.iter().all(|vertex| points.contains(vertex)));
        let edges: Vec<_> =
            hull.faces().iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        let distinct: HashSet<_> = edges.iter().collect();
        assert!(edges.iter().all(|&(a, b)| distinct.contains(&(b, a))));
        assert!(hull.volume() == 0.0 || distinct.len() == edges.len());
        assert_eq!(hull.faces().len(), (2 * vertices.len()).saturating_sub(4), "{points:?}");
        for face in hull.faces() {
            let [a, b, c] = face.map(|corner| vertices[corner as usize]);
            assert!(!carom_math::exact::are_collinear(a, b, c));
            assert!(points.iter().all(|&point| orientation(a, b, c, point).is_le()), "{points:?}");
        }
    }
}

#[test]
fn support_is_the_furthest_input_point_even_square_on_to_a_face() {
    let mut random = Rng::with_seed(2);
    for points in clouds(330) {
        let hull = Hull::new(&points).unwrap();
        let largest =
            f64::from(points.iter().fold(0.0, |most, point| point.abs().max_element().max(most)));
        let normals = hull.faces().iter().take(20).flat_map(|face| {
            let [a, b, c] = face.map(|corner| hull.stored_vertices()[corner as usize].as_dvec3());
            [(b - a).cross(c - a), (c - a).cross(b - a), (b - a).any_orthogonal_vector()]
        });
        let others: Vec<_> =
            (0..40).map(|_| in_cube(&mut random).as_dvec3()).chain(DVec3::AXES).collect();
        for direction in normals.chain(others).filter_map(DVec3::try_normalize) {
            let direction =
                direction + in_cube(&mut random).as_dvec3() * [0.0, 1e-13, 1e-8][random.usize(..3)];
            let best =
                points.iter().map(|point| point.as_dvec3().dot(direction)).fold(f64::MIN, f64::max);
            for length in
                [1.0, 2.0_f64.powi(-900), 2.0_f64.powi(-90), 2.0_f64.powi(90), 2.0_f64.powi(900)]
            {
                let found = hull.support(direction * length).dot(direction);
                assert!(
                    (best - found).abs() <= largest * 2.0_f64.powi(-49),
                    "{direction} {points:?}"
                );
            }
        }
        assert!(hull.support(DVec3::NAN).is_finite() && hull.support(DVec3::ZERO).is_finite());
    }
}

#[test]
fn a_large_hull_of_any_proportions_finds_its_furthest_vertex_in_every_direction() {
    let mut random = Rng::with_seed(4);
    let proportions = [Vec3::ONE, vec3(1.0, 0.01, 0.7), vec3(1e-5, 1.0, 1e-3), vec3(1.0, 0.0, 1.0)];
    for (count, radii) in [40, 150, 900].into_iter().flat_map(|it| proportions.map(|r| (it, r))) {
        let turn = Quat::from_scaled_axis(in_cube(&mut random) * f32::from(count != 150));
        let mut point = || turn * ((in_cube(&mut random) * radii.ceil()).normalize() * radii);
        let hull = Hull::new((0..count).map(|_| point())).unwrap();
        for step in 0..1500 {
            // Some lie on the sides of cells, and some face a thin hull's broad side.
            let (any, grid) = (in_cube(&mut random), on_grid(&mut random, 2));
            let direction = [any, grid, turn * (any / (radii + 1e-6))][step % 3].as_dvec3();
            let heights = hull.vertices().map(|vertex| vertex.as_dvec3().dot(direction));
            let short_by =
                heights.fold(f64::MIN, f64::max) - hull.support(direction).dot(direction);
            assert!(short_by <= direction.length() * 1e-15, "{count} {radii} {direction}");
        }
    }
}

#[test]
fn only_true_corners_are_kept() {
    let mut random = Rng::with_seed(3);
    for _ in 0..50 {
        let cube = Aabb::new(Vec3::splat(-2.0), Vec3::splat(2.0));
        let mut points: Vec<_> =
            (0..300).map(|_| on_grid(&mut random, 2)).chain(cube.corners()).collect();
        random.shuffle(&mut points);
        let hull = Hull::new(&points).unwrap();
        assert_eq!((&hull, hull.volume()), (&Hull::new(cube.corners()).unwrap(), 64.0));
        let count = |squash: Vec3| {
            Hull::new(points.iter().map(|point| *point * squash)).unwrap().vertices().len()
        };
        assert_eq!([Vec3::ONE, vec3(1.0, 0.0, 1.0), Vec3::Y, Vec3::ZERO].map(count), [8, 4, 2, 1]);
    }
}

#[test]
fn a_placed_hull_matches_the_hull_of_its_placed_points() {
    let mut random = Rng::with_seed(4);
    for _ in 0..100 {
        let hull = Hull::new((0..30).map(|_| in_cube(&mut random))).unwrap();
        let [scale, axis, translation, direction] = [(); 4].map(|()| in_cube(&mut random) * 3.0);
        let placed = hull.placed(scale + scale.signum(), Quat::from_scaled_axis(axis), translation);
        let (rebuilt, direction) = (Hull::new(placed.vertices()).unwrap(), direction.as_dvec3());
        assert!((placed.volume() / rebuilt.volume() - 1.0).abs() < 1e-5);
        assert!(
            (placed.support(direction) - rebuilt.support(direction)).dot(direction).abs() < 1e-5
        );
        assert_eq!(placed.loose_bounds().union(&rebuilt.loose_bounds()), placed.loose_bounds());
        let vertices: Vec<_> = placed.vertices().collect();
        for [a, b, c] in
            placed.faces().iter().map(|face| face.map(|corner| vertices[corner as usize]))
        {
            assert!(orientation(a, b, c, placed.center()).is_lt());
        }
    }
}

#[test]
fn bad_points_and_placements_are_named() {
    assert_eq!(Hull::new([Vec3::X; 0]).unwrap_err().to_string(), "hull.points: must not be empty");
    assert_eq!(
        Hull::new([Vec3::X, Vec3::NAN]).unwrap_err().to_string(),
        "hull.points[1]: must be finite"
    );
    let scaled = |scale| {
        Hull::new([Vec3::splat(9.0)]).unwrap().placed(Vec3::splat(scale), Quat::IDENTITY, Vec3::X)
    };
    assert_eq!(scaled(-1.0).validate(), Ok(()));
    assert_eq!(scaled(0.0).validate().unwrap_err().field(), "scale");
    assert_eq!(scaled(1e38).validate().unwrap_err().field(), "scale");
}

#[cfg(feature = "approx")]
#[test]
fn hulls_compare_approximately_in_any_order() {
    let hull = Hull::new([Vec3::X, Vec3::Y, Vec3::Z]).unwrap();
    approx::assert_abs_diff_eq!(
        hull,
        Hull::new([Vec3::Z, Vec3::Y, Vec3::X * 1.001]).unwrap(),
        epsilon = 0.01
    );
    approx::assert_relative_ne!(hull, Hull::new([Vec3::X, Vec3::Y]).unwrap());
}

#[cfg(feature = "serde")]
#[test]
fn a_hull_is_saved_as_its_world_vertices_and_checked_on_the_way_back() {
    let hull = Hull::new([Vec3::X, Vec3::Y]).unwrap().placed(Vec3::ONE, Quat::IDENTITY, Vec3::Z);
    assert_eq!(serde_json::from_str::<Hull>(&serde_json::to_string(&hull).unwrap()).unwrap(), hull);
    assert!(
        serde_json::from_str::<Hull>("[]").unwrap_err().to_string().contains("must not be empty")
    );
}
