use crate::shapes::*;
use carom_query::{glam::*, *};

#[test]
fn a_hit_is_the_first_point_of_the_shape_on_the_ray() {
    each_pair(8, |shape, _, random| {
        let ray = Ray::new(random.vector() * 2.0, random.direction());
        let Some(hit) = raycast(shape, ray) else {
            let is_a_graze = |push: Contact| !is_exact(shape) && push.depth < 1e-5;
            return assert!(contact(shape, &ray).is_none_or(is_a_graze), "{shape:?} {ray:?}");
        };
        let case = (shape, ray, hit);
        assert!(
            is_on(shape, hit.point) && is_on(&ray.at_distance(hit.distance), hit.point),
            "{case:?}"
        );
        assert!(hit.normal.is_normalized(), "{case:?}");
        assert_eq!(
            raycast(shape, Cast::from(ray).max_distance(hit.distance)),
            Some(hit),
            "{case:?}"
        );
        if hit.distance > 0.0 {
            assert!(hit.normal.dot(ray.direction) < 1e-3, "{case:?}");
            assert_eq!(
                raycast(shape, Cast::from(ray).max_distance(hit.distance.next_down())),
                None,
                "{case:?}"
            );
        }
        if hit.distance > 0.01 && hit.normal.dot(ray.direction) < -0.01 {
            assert!(
                !overlaps(shape, &Segment::new(ray.origin, ray.at_distance(hit.distance * 0.999))),
                "{case:?}"
            );
            // The whole shape lies behind the plane of the hit.
            let beyond = furthest_point(shape, hit.normal)
                .map_or(0.0, |point| (point - hit.point).dot(hit.normal));
            assert!(beyond < 1e-5 * (1.0 + hit.distance), "{case:?}");
        }
    });
}

#[test]
fn a_hollow_cast_from_inside_hits_where_the_solid_ends() {
    let mut inside = 0;
    each_pair(20, |shape, _, random| {
        let ray = Ray::new(random.vector(), random.direction());
        let is_surface = matches!(
            shape,
            Shape::Point(_)
                | Shape::Segment(_)
                | Shape::Ray(_)
                | Shape::Triangle(_)
                | Shape::Plane(_)
        );
        let hollow = raycast(shape, Cast::from(ray).solid(false));
        if is_surface || !contains(shape, ray.origin) {
            return assert_eq!(hollow, raycast(shape, ray), "{shape:?} {ray:?}");
        }
        inside += 1;
        let case = (shape, ray, hollow);
        assert!(raycast(shape, ray).expect("a start inside hits").distance < 1e-5, "{case:?}");
        let hit = hollow.unwrap_or_else(|| panic!("{case:?}"));
        assert!(
            is_on(shape, hit.point)
                && hit.normal.dot(ray.direction) > -1e-3
                && hit.side == Side::Back,
            "{case:?}"
        );
        assert!(!contains(shape, ray.at_distance(hit.distance + 0.01)), "{case:?}");
    });
    assert!(inside > 100);
}

#[test]
fn a_hollow_segment_hits_exactly_when_it_reaches_the_way_out() {
    let block = Aabb::new(vec3(-2.0, -1.0, -1.0), vec3(0.0, 1.0, 1.0));
    let solids: [Shape; 4] = [
        block.into(),
        Hull::new(block.corners()).unwrap().into(),
        Sphere::new(Vec3::NEG_X, 1.0).into(),
        Capsule::new(Vec3::NEG_X, Vec3::NEG_ONE, 1.0).into(),
    ];
    for solid in solids {
        let hits = |end: f32| {
            raycast(&solid, Cast::from(Segment::new(Vec3::NEG_X, Vec3::X * end)).solid(false))
                .is_some()
        };
        assert_eq!(
            [hits(-1.0), hits(-1e-45), hits(0.0), hits(1e-45)],
            [false, false, true, true],
            "{solid:?}"
        );
    }
}

#[test]
fn all_hits_on_a_convex_solid_are_its_way_in_and_out() {
    let (block, ray) =
        (Aabb::new(Vec3::ONE, Vec3::splat(3.0)), Ray::new(vec3(0.0, 2.0, 2.0), Vec3::X));
    let summary = |cast: Cast| {
        raycast_all(&block, cast)
            .iter()
            .map(|hit| (hit.distance, hit.normal.x, hit.side))
            .collect::<Vec<_>>()
    };
    assert_eq!(summary(ray.into()), [(1.0, -1.0, Side::Front), (3.0, 1.0, Side::Back)]);
    assert_eq!(summary(Cast::from(ray).max_distance(2.0)), [(1.0, -1.0, Side::Front)]);
    assert_eq!(summary(Ray::new(Vec3::splat(2.0), Vec3::X).into()), [(1.0, 1.0, Side::Back)]);
}

#[test]
fn a_batch_gives_what_single_calls_do() {
    let (mesh, mut random) = (crate::models::lump(8, 1), Random::smooth(seed()));
    let rays: Vec<_> =
        (0..1000).map(|_| Ray::new(random.vector() * 2.0, random.direction())).collect();
    let points: Vec<_> = rays.iter().map(|ray| ray.origin).collect();
    assert!(
        batch::raycast(&mesh, &rays).into_iter().eq(rays.iter().map(|ray| raycast(&mesh, ray)))
    );
    assert!(
        batch::overlaps(&mesh, &rays).into_iter().eq(rays.iter().map(|ray| overlaps(&mesh, ray)))
    );
    assert!(
        batch::contains(&mesh, &points)
            .into_iter()
            .eq(points.iter().map(|&point| contains(&mesh, point)))
    );
    assert!(
        batch::closest_point(&mesh, &points)
            .into_iter()
            .eq(points.iter().map(|&point| closest_point(&mesh, point)))
    );
}

/// Hides a shape's type, so that a cast at it has only its support points to go by.
#[derive(Debug)]
struct Disguised<T>(T);

impl<T: Convex> Convex for Disguised<T> {
    fn support(&self, direction: DVec3) -> DVec3 {
        self.0.support(direction)
    }

    fn core_support(&self, direction: DVec3) -> DVec3 {
        self.0.core_support(direction)
    }

    fn margin(&self) -> f64 {
        self.0.margin()
    }
}

#[test]
fn the_formulas_for_round_shapes_agree_with_the_convex_cast() {
    let mut hits = 0;
    for mut random in [Random::smooth(seed()), Random::on_grid(seed())] {
        for round in 0..3000 {
            let (a, along) = (random.vector(), random.direction() * [1.0, 1e-3, 30.0][round % 3]);
            let radius = (0.25 + random.number().abs()) * [1.0, 1.0, 0.01, 20.0][round % 4];
            let target = a + along * random.number() + random.vector() * radius;
            let from = target
                + random.direction()
                    * (along.length() + radius)
                    * [0.5, 3.0, 3.0, 3.0, 100.0][round % 5];
            let (ball, pill, cone) = (
                Sphere::new(a, radius),
                Capsule::new(a, a + along, radius),
                Cone::new(a, a + along, radius),
            );
            let pairs: [(ShapeRef<'_>, &dyn Convex); 3] = [
                (ball.as_shape(), &Disguised(ball)),
                (pill.as_shape(), &Disguised(pill)),
                (cone.as_shape(), &Disguised(cone)),
            ];
            let error = 1e-5 * (from.abs() + a.abs() + along.abs() + radius).max_element();
            for (shape, plain) in pairs {
                for cast in
                    [Cast::from(Segment::new(from, target)), Ray::new(from, target - from).into()]
                {
                    let (hit, expected) =
                        (raycast(&shape, cast), raycast(&ShapeRef::Custom(plain), cast));
                    let case = (shape, cast, hit, expected);
                    let (Some(hit), Some(expected)) = (hit, expected) else {
                        let depth =
                            contact(&shape, &cast.path()).map_or(0.0, |contact| contact.depth);
                        let is_a_graze = depth.max(distance(&shape, &cast.path()).distance) < error;
                        assert!(hit == expected || is_a_graze, "{case:?}");
                        continue;
                    };
                    hits += 1;
                    let slant = hit.normal.as_dvec3().dot(cast.direction()).abs() as f32;
                    assert!((hit.distance - expected.distance).abs() * slant <= error, "{case:?}");
                    assert!(distance(&shape, &hit.point).distance <= error, "{case:?}");
                    let beyond =
                        (furthest_point(&shape, hit.normal).unwrap() - hit.point).dot(hit.normal);
                    assert!(hit.distance == 0.0 || beyond <= error, "{case:?}");
                }
            }
        }
    }
    assert!(hits > 10_000, "{hits}");
}

#[test]
fn a_batch_of_neighbouring_casts_gives_what_single_calls_do() {
    let (lump, mut random) = (crate::models::lump(8, 1), Random::smooth(seed()));
    let heights = (0..40 * 40).map(|_| random.number() / 4.0).collect();
    let mut field = HeightField::new(40, 40, heights, [0.05, 0.05]).unwrap();
    field.set_holes(5..9, 3..20, true).unwrap();
    let mut shapes: Vec<Shape> = vec![lump.solid(true).into(), field.into()];
    shapes.extend((0..6).map(|_| crate::models::somehow_placed(&lump, &mut random).into()));
    for shape in shapes {
        let (eye, target) = (random.direction() * 4.0, bounds(&shape).center());
        let cast = |pixel: u32| {
            // A fan whose rays change octant, with a few that are short, or have no `f32` kernel.
            let toward =
                target + vec3((pixel % 150) as f32, (pixel / 150 * 15) as f32, 75.0) / 75.0 - 1.0;
            match pixel % 29 {
                5 => Cast::from(Segment::new(eye, toward)),
                6 => Cast::from(Ray::new(eye, toward - eye)).max_distance(3.5),
                7 => Cast::from(Ray::new(eye * 1e30, -eye)),
                8 => Cast::from(Ray::new(eye, Vec3::NAN)),
                _ => Cast::from(Ray::new(eye, toward - eye)),
            }
        };
        let casts: Vec<_> = (0..1500).map(cast).collect();
        let expected: Vec<_> = casts.iter().map(|cast| raycast(&shape, cast)).collect();
        assert!(expected.iter().flatten().count() > 50, "{shape:?}");
        assert!(batch::raycast(&shape, &casts) == expected, "{shape:?}");
    }
}

#[test]
fn a_cast_along_an_axis_onto_a_corner_hits_where_a_segment_to_that_corner_ends() {
    let mut random = Random::on_grid(seed());
    for round in 0..3000 {
        let corners = [(); 3].map(|()| random.vector());
        let triangle = Triangle::new(corners[0], corners[1], corners[2]);
        let along = Vec3::AXES[round / 3 % 3] * if round % 2 == 0 { 8.0 } else { -8.0 };
        let (corner, origin) = (corners[round % 3], corners[round % 3] - along);
        let hit = raycast(&triangle, Ray::new(origin, along * 0.3)).unwrap();
        // In the triangle's plane it may meet an edge first, which the exact overlap test shows.
        let short = Segment::new(origin, corner - along / 4096.0);
        let slope = (corners[1] - corners[0]).cross(corners[2] - corners[0]).dot(along);
        assert_eq!(hit.distance < 7.999, overlaps(&triangle, &short), "{triangle:?} {along}");
        if slope != 0.0 {
            let side = if slope < 0.0 { Side::Front } else { Side::Back };
            assert_eq!((hit.distance, hit.point, hit.side), (8.0, corner, side));
            assert_eq!(hit.barycentrics, Some(Vec3::AXES[round % 3]));
            assert_eq!(raycast(&triangle, short), None);
            assert_eq!(raycast(&triangle, Ray::new(origin, -along)), None);
        }
    }
}
