//! Pairs that move a little each frame. Every time includes posing the shapes.

use crate::{
    answer::Answer,
    body::HALF_EXTENTS,
    catalog::{COLD, PLACED},
    convert::{pose, vector},
    model::Model,
    options::Options,
    race::{CAROM, Outcome, PARRY, Race, whole},
    random::{Placed, Random},
    referee,
    rows::bench::Bench,
};
#[cfg(feature = "box3d")]
use crate::{box3d, catalog::BOX3D};
use carom_query::{
    Aabb, AsShape, Capsule, Hull, Manifold, Motion, Obb, PairCache, Placement, Shape, distance,
    glam::{Quat, Vec3},
    signed_distance, sweep, sweep_turning,
};
use parry3d::{
    math::{Pose, Vector},
    query::{
        self, ContactManifold, ContactManifoldsWorkspace, DefaultQueryDispatcher,
        NonlinearRigidMotion, PersistentQueryDispatcher,
    },
    shape::{Shape as ParryShape, SharedShape},
};
use std::f32::consts::TAU;

pub const MARGIN: f32 = 0.02;
/// Query `i` is frame `i / PAIRS` of pair `i % PAIRS`. The frames go round in a loop.
pub const PAIRS: usize = 256;
const FRAMES: usize = 64;
/// In a frame a shape moves about 3 mm and turns about 0.1°.
const SWAY: f32 = 0.03;
const ROCKING: f32 = 0.02;
/// The rivals stop short or cut corners by design, so the referee checks this many answers alone.
const CHECKED: usize = 64;

/// One shape about its own origin, as each library holds it.
struct Body<S> {
    ours: S,
    parry: SharedShape,
    #[cfg(feature = "box3d")]
    box3d: box3d::Hull,
}

impl<S: AsShape + Clone + Into<Shape>> Body<S> {
    #[cfg_attr(not(feature = "box3d"), expect(unused_variables))]
    fn new(ours: S, parry: SharedShape, corners: &[Vec3]) -> Self {
        Self {
            ours,
            parry,
            #[cfg(feature = "box3d")]
            box3d: box3d::Hull::new(corners),
        }
    }

    /// For the referee.
    fn at(&self, (position, rotation): Placed) -> Shape {
        let shape: Shape = self.ours.clone().into();
        shape.transformed(Placement::new(Vec3::ONE, rotation, position)).expect("finite")
    }
}

pub fn run(bench: &mut Bench) {
    let corners = Aabb::new(-HALF_EXTENTS, HALF_EXTENTS).corners();
    let cuboid = SharedShape::cuboid(HALF_EXTENTS.x, HALF_EXTENTS.y, HALF_EXTENTS.z);
    let brick = &Body::new(Obb::new(Vec3::ZERO, HALF_EXTENTS, Quat::IDENTITY), cuboid, &corners);
    let points = Random::new(4).list(32, Random::direction);
    let for_parry =
        SharedShape::convex_hull(&points.iter().map(|&p| vector(p)).collect::<Vec<_>>());
    let hull = Hull::new(&points).expect("the points are finite");
    let rock = &Body::new(hull, for_parry.expect("the points span space"), &points);
    let (end, girth) = (Vec3::X * 0.6, 0.4);
    let log = Capsule::new(-end, end, girth);
    let log = &Body::new(log, SharedShape::capsule(vector(-end), vector(end), girth), &corners);

    bench.case("pose", "hull", |options| posing(options, rock));
    bench.case("warm-manifolds", "stacked boxes", |options| manifolds(options, brick, true));
    bench.case("warm-manifolds", "boxes", |options| manifolds(options, brick, false));
    bench.case("warm-manifolds", "hulls", |options| manifolds(options, rock, false));
    bench.case("warm-distance", "boxes", |options| distances(options, brick));
    bench.case("warm-distance", "hulls", |options| distances(options, rock));
    bench.case("mesh-manifolds", "box", |options| on_mesh(options, brick));
    bench.case("mesh-manifolds", "capsule", |options| on_mesh(options, log));
    bench.case("mesh-manifolds", "hull", |options| on_mesh(options, rock));
    bench.case("turning-sweep", "hulls", |options| turning(options, rock));
}

/// Every frame of every pair, in which the second shape sways across its normal, and rocks.
pub fn frames(mut start: impl FnMut(&mut Random) -> ([Placed; 2], Vec3)) -> Vec<[Placed; 2]> {
    let pairs = Random::new(14).list(PAIRS, |random| {
        let (poses, normal) = start(random);
        let sway = normal.cross(random.direction()).normalize_or_zero() * SWAY;
        (poses, sway, random.direction() * ROCKING, random.between(0.0, TAU))
    });
    let frame = |index: usize| {
        let ([a, b], sway, rocking, phase) = pairs[index % PAIRS];
        let (sin, cos) = (phase + TAU * (index / PAIRS) as f32 / FRAMES as f32).sin_cos();
        [a, (b.0 + sway * sin, Quat::from_scaled_axis(rocking * cos) * b.1)]
    };
    (0..PAIRS * FRAMES).map(frame).collect()
}

/// Two poses that leave `gap` between two copies of a shape, and their normal.
fn apart(
    shape: &impl AsShape,
    gap: f32,
    stacked: bool,
    random: &mut Random,
) -> ([Placed; 2], Vec3) {
    let a = (random.in_cube(), random.rotation());
    let (way, rotation) = match stacked {
        true => (Vec3::Y * 3.0 + random.offset(0.0, 0.6), Quat::from_rotation_y(a.0.x * TAU)),
        false => (random.direction() * 3.0, random.rotation()),
    };
    let b = (a.0 + a.1 * way, a.1 * rotation);
    let far = signed_distance(&shape.posed(a.0, a.1), &shape.posed(b.0, b.1));
    ([a, (b.0 - far.normal * (far.distance - gap), b.1)], far.normal)
}

fn least_distance(manifolds: &[Manifold]) -> Option<f32> {
    whole(manifolds).iter().flat_map(Manifold::points).map(|point| point.distance).reduce(f32::min)
}

/// parry's persistent manifolds, for each frame of each pair.
pub fn parry_manifolds<'a>(
    shapes: [&'a dyn ParryShape; 2],
    frames: &[[Placed; 2]],
) -> impl FnMut(usize) -> bool + use<'a> {
    type Kept = (Vec<ContactManifold<(), ()>>, Option<ContactManifoldsWorkspace>);
    let poses: Vec<[Pose; 2]> = frames.iter().map(|it| it.map(|(p, q)| pose(p, q))).collect();
    let mut kept: Vec<Kept> = (0..PAIRS).map(|_| Kept::default()).collect();
    move |i| {
        let ((manifolds, workspace), [a, b]) = (&mut kept[i % PAIRS], &poses[i]);
        DefaultQueryDispatcher
            .contact_manifolds(&a.inv_mul(b), shapes[0], shapes[1], MARGIN, manifolds, workspace)
            .expect("parry answers this pair");
        manifolds.iter().any(|manifold| !manifold.points.is_empty())
    }
}

fn posing(options: &Options, body: &Body<Hull>) -> Outcome {
    let poses = &Random::new(14).list(options.count(16_384), |it| (it.in_cube(), it.rotation()));
    Race::new(options, poses.len())
        .pace(CAROM, |i| body.ours.posed(poses[i].0, poses[i].1))
        .pace(PLACED, |i| body.ours.placed(Vec3::ONE, poses[i].1, poses[i].0))
        .per(1)
        .judge(|_, _| true)
}

fn manifolds<S>(options: &Options, body: &Body<S>, stacked: bool) -> Outcome
where
    S: AsShape + Clone + Into<Shape>,
{
    let shape = &body.ours;
    let frames = &frames(|random| apart(shape, random.between(-0.01, 0.01), stacked, random));
    let mut caches = vec![PairCache::default(); PAIRS];
    let race = Race::new(options, options.count(frames.len()))
        .enter(CAROM, |i| {
            let [a, b] = frames[i];
            let (a, b) = (shape.posed(a.0, a.1), shape.posed(b.0, b.1));
            least_distance(caches[i % PAIRS].manifolds(&a, &b, MARGIN))
        })
        .pace(PARRY, parry_manifolds([&*body.parry; 2], frames));
    #[cfg(feature = "box3d")]
    let race = {
        let mut caches = [box3d::Cache::EMPTY; PAIRS];
        race.pace(BOX3D, move |i| body.box3d.collide(frames[i], &mut caches[i % PAIRS]))
    };
    race.check_first(CHECKED).judge(|i, answer| {
        referee::manifold(&body.at(frames[i][0]), &body.at(frames[i][1]), MARGIN, answer)
    })
}

fn distances<S: AsShape + Clone + Into<Shape>>(options: &Options, body: &Body<S>) -> Outcome {
    let shape = &body.ours;
    let frames = &frames(|random| apart(shape, random.between(0.1, 1.0), false, random));
    let mut caches = vec![PairCache::default(); PAIRS];
    let race = Race::new(options, options.count(frames.len()))
        .enter(CAROM, |i| {
            let [a, b] = frames[i];
            let (a, b) = (shape.posed(a.0, a.1), shape.posed(b.0, b.1));
            Answer::gap(whole(caches[i % PAIRS].distance(&a, &b)).distance)
        })
        .enter(COLD, |i| {
            let [a, b] = frames[i];
            Answer::gap(whole(distance(&shape.posed(a.0, a.1), &shape.posed(b.0, b.1))).distance)
        });
    #[cfg(feature = "box3d")]
    let race = {
        let mut caches = [box3d::Cache::EMPTY; PAIRS];
        race.enter(BOX3D, move |i| {
            Answer::gap(body.box3d.proxy.distance(frames[i], &mut caches[i % PAIRS]))
        })
    };
    race.judge(|i, answer| {
        referee::distance(&body.at(frames[i][0]), &body.at(frames[i][1]), answer)
    })
}

/// Shapes that have been dropped on rolling ground, whose triangles are half a unit across.
fn on_mesh<S: AsShape + Clone + Into<Shape>>(options: &Options, body: &Body<S>) -> Outcome {
    let mut model = Model::default();
    model.add_grid([64; 2], |u, v| {
        let (x, z) = (32.0 * u - 16.0, 32.0 * v - 16.0);
        Vec3::new(x, 0.5 * (0.4 * x).sin() * (0.3 * z).cos(), z)
    });
    let (ground, theirs, shape) = (&model.for_carom(), &model.for_parry(), &body.ours);
    let frames = &frames(|random| {
        let at = Vec3::new(random.between(-14.0, 14.0), 3.0, random.between(-14.0, 14.0));
        let (rotation, fall) = (Quat::from_rotation_y(random.between(0.0, TAU)), Vec3::Y * -6.0);
        let hit = sweep(ground, Vec3::ZERO, &shape.posed(at, rotation), fall).expect("it lands");
        let landed = (at + fall * hit.time - Vec3::Y * 0.005, rotation);
        ([(Vec3::ZERO, Quat::IDENTITY), landed], hit.normal)
    });
    let mut caches = vec![PairCache::default(); PAIRS];
    let whole_mesh = ground.clone().into();
    Race::new(options, options.count(frames.len()))
        .enter(CAROM, |i| {
            let shape = shape.posed(frames[i][1].0, frames[i][1].1);
            !whole(caches[i % PAIRS].manifolds(ground, &shape, MARGIN)).is_empty()
        })
        .pace(PARRY, parry_manifolds([theirs, &*body.parry], frames))
        .check_first(CHECKED / 8)
        .judge(|i, answer| referee::within(&whole_mesh, &body.at(frames[i][1]), MARGIN, answer))
}

/// Two hulls that each move up to a unit and turn up to a radian. About half of them meet.
fn turning(options: &Options, body: &Body<Hull>) -> Outcome {
    let shape = &body.ours;
    let sweeps = &Random::new(14).list(options.count(4096), |random| {
        let (poses, normal) = apart(shape, random.between(0.05, 0.8), false, random);
        let mut motion = |(pivot, _): Placed, towards: Vec3| {
            Motion::new(towards * 0.25 + random.offset(0.0, 0.75))
                .turning(pivot, random.offset(0.0, 1.0))
        };
        (poses, [motion(poses[0], normal), motion(poses[1], -normal)])
    });
    let at = |i: usize, time: f32| {
        let (poses, motions) = sweeps[i];
        [0, 1].map(|it| {
            let turn = Quat::from_scaled_axis(motions[it].turn() * time);
            (poses[it].0 + motions[it].translation() * time, turn * poses[it].1)
        })
    };
    let race = Race::new(options, sweeps.len())
        .enter(CAROM, |i| {
            let ([a, b], motions) = sweeps[i];
            let (a, b) = (shape.posed(a.0, a.1), shape.posed(b.0, b.1));
            whole(sweep_turning(&a, motions[0], &b, motions[1])).map(|hit| hit.time)
        })
        .pace(PARRY, |i| {
            let [a, b] = [0, 1].map(|it| {
                let ((position, rotation), motion) = (sweeps[i].0[it], sweeps[i].1[it]);
                let (velocity, spin) = (vector(motion.translation()), vector(motion.turn()));
                NonlinearRigidMotion::new(pose(position, rotation), Vector::ZERO, velocity, spin)
            });
            query::cast_shapes_nonlinear(&a, &*body.parry, &b, &*body.parry, 0.0, 1.0, true)
        });
    #[cfg(feature = "box3d")]
    let race = {
        let ends: Vec<_> = (0..sweeps.len()).map(|i| at(i, 1.0)).collect();
        race.pace(BOX3D, move |i| body.box3d.time_of_impact(sweeps[i].0, ends[i]))
    };
    race.check_first(CHECKED / 4).judge(|i, answer| {
        referee::turning_sweep(|time| at(i, time).map(|pose| body.at(pose)), answer)
    })
}
