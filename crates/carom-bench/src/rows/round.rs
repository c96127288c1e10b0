//! Spheres and capsules, against the bare formulas of Ericson's "Real-Time Collision Detection",
//! sections 5.1.2 and 5.1.9.
//!
//! Those work in `f64` and give the same points and normals as Carom. They bound no error, so
//! their yes or no may be wrong at a touch, and they have no normal where the cores meet.

use crate::{
    answer::Answer,
    body::Kind,
    catalog::TEXTBOOK,
    race::{CAROM, Race, whole},
    referee,
    rows::{
        bench::Bench,
        convex::{Typed, pairs},
    },
};
use carom_query::{
    AsShape, Capsule, Shape, Sphere, contact, distance,
    glam::{DVec3, Vec3},
};

pub fn run(bench: &mut Bench) {
    race(bench, |a: &Sphere, b: &Sphere| Cores {
        points: [a.center.as_dvec3(), b.center.as_dvec3()],
        radii: [a.radius.into(), b.radius.into()],
    });
    race(bench, |a: &Sphere, b: &Capsule| Cores {
        points: [a.center.as_dvec3(), on_segment(axis(b), a.center.as_dvec3())],
        radii: [a.radius.into(), b.radius.into()],
    });
    race(bench, |a: &Capsule, b: &Capsule| Cores {
        points: between_segments(axis(a), axis(b)),
        radii: [a.radius.into(), b.radius.into()],
    });
}

fn race<A, B>(bench: &mut Bench, cores: impl Fn(&A, &B) -> Cores)
where
    A: Typed + AsShape + Clone + Into<Shape>,
    B: Typed + AsShape + Clone + Into<Shape>,
{
    let (kinds, name) = (&Kind::all(), |query: &str| format!("{query} {}-{}", A::KIND, B::KIND));
    bench.case("round", &name("distance"), |options| {
        let pairs = pairs::<A, B>(options, kinds);
        let ours = &pairs.ours;
        let race = Race::new(options, ours.len())
            .enter(CAROM, |i| Answer::gap(whole(distance(&ours[i].0, &ours[i].1)).distance))
            .enter(TEXTBOOK, |i| Answer::gap(whole(cores(&ours[i].0, &ours[i].1).distance()).0));
        pairs.judge(race, referee::distance)
    });
    bench.case("round", &name("contact"), |options| {
        let pairs = pairs::<A, B>(options, kinds);
        let ours = &pairs.ours;
        let race = Race::new(options, ours.len())
            .enter(CAROM, |i| whole(contact(&ours[i].0, &ours[i].1)).map(|it| it.depth))
            .enter(TEXTBOOK, |i| whole(cores(&ours[i].0, &ours[i].1).contact()).map(|it| it.0));
        pairs.judge(race, referee::contact)
    });
}

/// The closest points of two centres or axes, and the radius round each.
struct Cores {
    points: [DVec3; 2],
    radii: [f64; 2],
}

impl Cores {
    /// The distance and the closest points, which are one shared point if the shapes overlap.
    #[inline(always)]
    fn distance(&self) -> (f32, [Vec3; 2]) {
        let Self { points: [a, b], radii: [r, s] } = *self;
        let length = a.distance(b);
        let outwards = (b - a) * length.max(r + s).recip();
        let points = [(a + outwards * r).as_vec3(), (b - outwards * s).as_vec3()];
        ((length - r - s).max(0.0) as f32, points)
    }

    /// The depth, the normal and the deepest points.
    #[inline(always)]
    fn contact(&self) -> Option<(f32, Vec3, [Vec3; 2])> {
        let Self { points: [a, b], radii: [r, s] } = *self;
        (a.distance_squared(b) <= (r + s) * (r + s)).then(|| {
            let length = a.distance(b);
            let normal = (b - a) * length.recip();
            let points = [(a + normal * r).as_vec3(), (b - normal * s).as_vec3()];
            ((r + s - length) as f32, normal.as_vec3(), points)
        })
    }
}

#[inline(always)]
fn axis(capsule: &Capsule) -> [DVec3; 2] {
    [capsule.a.as_dvec3(), capsule.b.as_dvec3()]
}

#[inline(always)]
fn on_segment([a, b]: [DVec3; 2], point: DVec3) -> DVec3 {
    a + (b - a) * ((point - a).dot(b - a) / (b - a).length_squared()).clamp(0.0, 1.0)
}

#[inline(always)]
fn between_segments([p, p_end]: [DVec3; 2], [q, q_end]: [DVec3; 2]) -> [DVec3; 2] {
    let (u, v, w) = (p_end - p, q_end - q, p - q);
    let (a, b, c, e, f) = (u.dot(u), u.dot(v), u.dot(w), v.dot(v), v.dot(w));
    let divisor = a * e - b * b;
    let s = if divisor != 0.0 { ((b * f - c * e) / divisor).clamp(0.0, 1.0) } else { 0.0 };
    let (s, t) = match (b * s + f) / e {
        ..0.0 => ((-c / a).clamp(0.0, 1.0), 0.0),
        1.0.. => (((b - c) / a).clamp(0.0, 1.0), 1.0),
        t => (s, t),
    };
    [p + u * s, q + v * t]
}
