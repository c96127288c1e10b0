//! Pairs of convex shapes whose types are known at compile time, and the races that any pair can
//! run.

pub mod hulls;

use crate::{
    answer::Answer,
    body::{CORNERS, HALF_EXTENTS, Kind, RADIUS},
    convert::vector,
    options::Options,
    race::{CAROM, Outcome, PARRY, Race, whole},
    random::Random,
    referee,
    rows::bench::Bench,
};
use carom_query::{
    Aabb, AsShape, Capsule, Obb, Shape, Sphere, Triangle, contact, distance, overlaps,
};
use parry3d::{
    bounding_volume::BoundingVolume,
    math::Pose,
    query::{self, details},
    shape::{self as parry_shape, Ball, Cuboid},
};
use std::hint::black_box;

const SUPPORTED: &str = "parry answers this pair";

/// The same pairs for both libraries. Neither's time includes making a shape or a pose.
pub struct Pairs<'a, A, B> {
    pub ours: Vec<(A, B)>,
    pub poses: Vec<(Pose, Pose)>,
    pub theirs: [&'a dyn parry_shape::Shape; 2],
}

impl<A: AsShape + Clone + Into<Shape>, B: AsShape + Clone + Into<Shape>> Pairs<'_, A, B> {
    /// Runs `race`, with one of the referee's rules.
    pub fn judge(&self, race: Race, rule: impl Fn(&Shape, &Shape, Answer) -> bool) -> Outcome {
        race.judge(|i, answer| {
            rule(&self.ours[i].0.clone().into(), &self.ours[i].1.clone().into(), answer)
        })
    }

    pub fn overlap_race(&self, options: &Options) -> Race<'_> {
        let (Self { ours, poses, .. }, [a, b]) = (self, self.theirs);
        Race::new(options, ours.len()).enter(CAROM, |i| overlaps(&ours[i].0, &ours[i].1)).enter(
            PARRY,
            move |i| {
                query::intersection_test(&poses[i].0, a, &poses[i].1, b)
                    .expect(SUPPORTED)
                    .intersecting
            },
        )
    }

    pub fn overlaps(&self, options: &Options) -> Outcome {
        self.judge(self.overlap_race(options), referee::overlap)
    }

    /// Also enters a call of parry's that skips its dispatch on the shapes' types.
    fn overlaps_or(&self, options: &Options, direct: impl Fn(&Pose) -> bool) -> Outcome {
        let race = self
            .overlap_race(options)
            .enter(PARRY, |i| direct(&self.poses[i].0.inv_mul(&self.poses[i].1)));
        self.judge(race, referee::overlap)
    }

    /// Carom gives the closest points too; parry is asked only for the distance.
    pub fn distances(&self, options: &Options) -> Outcome {
        let (Self { ours, poses, .. }, [a, b]) = (self, self.theirs);
        let race = Race::new(options, ours.len())
            .enter(CAROM, |i| Answer::gap(whole(distance(&ours[i].0, &ours[i].1)).distance))
            .enter(PARRY, |i| {
                Answer::gap(
                    query::distance(&poses[i].0, a, &poses[i].1, b).expect(SUPPORTED).distance,
                )
            });
        self.judge(race, referee::distance)
    }

    /// Without `same_depth`, the libraries mean different things by a depth, so only yes and no are
    /// compared.
    pub fn contacts(&self, options: &Options, same_depth: bool) -> Outcome {
        let (Self { ours, poses, .. }, [a, b]) = (self, self.theirs);
        let compared = |depth: f32| if same_depth { depth } else { 0.0 };
        let race = Race::new(options, ours.len())
            .enter(CAROM, |i| {
                whole(contact(&ours[i].0, &ours[i].1)).map(|contact| compared(contact.depth))
            })
            .enter(PARRY, |i| {
                let contact =
                    whole(query::contact(&poses[i].0, a, &poses[i].1, b, 0.0)).expect(SUPPORTED);
                contact.map(|contact| compared(-contact.dist))
            });
        self.judge(race, if same_depth { referee::contact } else { referee::overlap })
    }
}

/// A type that is one of the kinds.
pub trait Typed {
    const KIND: &str;
    fn from_shape(shape: Shape) -> Self;
}

macro_rules! typed {
    ($($type:ident: $kind:literal),+) => {$(
        impl Typed for $type {
            const KIND: &str = $kind;
            fn from_shape(shape: Shape) -> Self {
                let Shape::$type(typed) = shape else { unreachable!("a kind makes its own type") };
                typed
            }
        }
    )+};
}
typed!(Sphere: "sphere", Aabb: "aabb", Obb: "obb");
typed!(Triangle: "triangle", Capsule: "capsule");

pub fn pairs<'a, A: Typed, B: Typed>(options: &Options, kinds: &'a [Kind]) -> Pairs<'a, A, B> {
    let [a, b] = [A::KIND, B::KIND]
        .map(|name| kinds.iter().find(|kind| kind.name == name).expect("it is a kind"));
    let pairs = Random::new(4).list(options.count(16_384), |random| {
        let at = random.in_cube();
        let (a, b) = (
            a.place(at, random.rotation()),
            b.place(at + random.offset(0.8, 2.6), random.rotation()),
        );
        ((A::from_shape(a.0), B::from_shape(b.0)), (a.1, b.1))
    });
    let (ours, poses) = pairs.into_iter().unzip();
    Pairs { ours, poses, theirs: [&*a.parry, &*b.parry] }
}

pub fn run(bench: &mut Bench) {
    let kinds = &Kind::all();
    // Hidden from the optimiser, as Carom's shapes are by being in a list.
    let [a, b, c] = CORNERS.map(vector);
    let (ball, cuboid, triangle) = &black_box((
        Ball::new(RADIUS),
        Cuboid::new(vector(HALF_EXTENTS)),
        parry_shape::Triangle::new(a, b, c),
    ));
    bench.case("box-box-overlap", "box-box", |options| {
        pairs::<Obb, Obb>(options, kinds).overlaps_or(options, |pose| {
            details::intersection_test_cuboid_cuboid(pose, cuboid, cuboid)
        })
    });
    bench.case("box-triangle-overlap", "box-triangle", |options| {
        let direct =
            |pose: &Pose| details::intersection_test_cuboid_triangle(pose, cuboid, triangle);
        pairs::<Obb, Triangle>(options, kinds).overlaps_or(options, direct)
    });
    bench.case("box-box-contact", "box-box", |options| {
        pairs::<Obb, Obb>(options, kinds).contacts(options, true)
    });
    bench.case("box-capsule-distance", "box-capsule", |options| {
        pairs::<Obb, Capsule>(options, kinds).distances(options)
    });

    // For these two, parry's dispatch costs far more than its test.
    bench.case("other", "overlaps sphere-sphere, typed", |options| {
        let pairs = pairs::<Sphere, Sphere>(options, kinds);
        let offset = |i: usize| pairs.poses[i].1.translation - pairs.poses[i].0.translation;
        let race = pairs
            .overlap_race(options)
            .enter(PARRY, |i| details::intersection_test_ball_ball(offset(i), ball, ball));
        pairs.judge(race, referee::overlap)
    });
    bench.case("other", "overlaps aabb-aabb, typed", |options| {
        let pairs = pairs::<Aabb, Aabb>(options, kinds);
        let boxes: Vec<_> =
            pairs.poses.iter().map(|(a, b)| (cuboid.aabb(a), cuboid.aabb(b))).collect();
        pairs.judge(
            pairs.overlap_race(options).enter(PARRY, |i| boxes[i].0.intersects(&boxes[i].1)),
            referee::overlap,
        )
    });
}
