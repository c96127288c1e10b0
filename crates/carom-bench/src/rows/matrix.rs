//! Every pair and query that parry answers. Both libraries learn the shapes' types at run time.

use crate::{
    answer::Answer,
    body::Kind,
    convert::{parry_ray, vector},
    options::Options,
    race::{CAROM, Outcome, PARRY, Race, whole},
    random::Random,
    referee,
    rows::{bench::Bench, convex::Pairs},
};
use carom_query::{
    Ray, Shape, bounds, closest_point, contains,
    glam::{Quat, Vec3},
    raycast, sweep,
};
use parry3d::{
    math::{Pose, Vector},
    query::{self, ShapeCastOptions},
};

const QUERIES: usize = 2048;
/// Further than any ray has to go.
const REACH: f32 = 20.0;

pub fn run(bench: &mut Bench) {
    let kinds = Kind::all();
    for (index, a) in kinds.iter().enumerate() {
        // A half-space is not a plane: they agree only on shapes that reach its front, which a
        // second one always does.
        for b in kinds[index..].iter().filter(|b| b.name != "plane") {
            let name = |query: &str| format!("{query} {}-{}", a.name, b.name);
            let same_depth = !matches!(a.name, "plane" | "mesh");
            bench.case("other", &name("overlaps"), |options| {
                half_overlapping(options, a, b).overlaps(options)
            });
            bench.case("other", &name("distance"), |options| {
                half_overlapping(options, a, b).distances(options)
            });
            bench.case("other", &name("contact"), |options| {
                half_overlapping(options, a, b).contacts(options, same_depth)
            });
            bench.case("other", &name("sweep"), |options| sweeps(options, a, b));
        }
        let name = |query: &str| format!("{query} {}", a.name);
        bench.case("other", &name("closest_point"), |options| closest_points(options, a));
        bench.case("other", &name("raycast"), |options| raycasts(options, a));
        // parry's half-space has an inside and a finite box, and its plain mesh has no inside.
        if !matches!(a.name, "plane" | "mesh") {
            bench.case("other", &name("contains"), |options| containment(options, a));
            bench.case("other", &name("bounds"), |options| boxes(options, a));
        }
    }
}

fn count(options: &Options, a: &Kind, b: &Kind) -> usize {
    let meshes = [a, b].iter().filter(|kind| kind.name == "mesh").count();
    options.count(QUERIES >> (3 * meshes))
}

/// A place for a shape, and an offset from it that is in front if the shape is a plane.
fn place(random: &mut Random, kind: &Kind, low: f32, high: f32) -> (Vec3, Quat, Vec3) {
    let (at, turn, offset) = (random.in_cube(), random.rotation(), random.offset(low, high));
    let is_behind = kind.name == "plane" && offset.dot(turn * Vec3::Y) < 0.0;
    (at, turn, if is_behind { -offset } else { offset })
}

/// Pairs whose centres are between `low` and `high` apart, and those offsets.
fn scatter<'a>(
    a: &'a Kind,
    b: &'a Kind,
    count: usize,
    low: f32,
    high: f32,
) -> (Pairs<'a, Shape, Shape>, Vec<Vec3>) {
    let pairs = Random::new(9).list(count, |random| {
        let (at, turn, offset) = place(random, a, low, high);
        let (a, b) = (a.place(at, turn), b.place(at + offset, random.rotation()));
        ((a.0, b.0), ((a.1, b.1), offset))
    });
    let (ours, (poses, offsets)) = pairs.into_iter().unzip();
    (Pairs { ours, poses, theirs: [&*a.parry, &*b.parry] }, offsets)
}

/// The widest of a falling series of spreads at which about half of the queries hit, or else the
/// narrowest.
pub fn spread_for_half(hits: impl Fn(f32) -> Vec<bool>) -> f32 {
    let is_enough =
        |hits: Vec<bool>| hits.iter().filter(|&&hit| hit).count() * 20 >= hits.len() * 9;
    let spread = |step: i32| 4.0 * 0.9_f32.powi(step);
    (0..30).map(spread).find(|&spread| is_enough(hits(spread))).unwrap_or(spread(30))
}

fn half_overlapping<'a>(options: &Options, a: &'a Kind, b: &'a Kind) -> Pairs<'a, Shape, Shape> {
    let (count, overlap) = (count(options, a, b), |(p, q): &(Pose, Pose)| {
        query::intersection_test(p, &*a.parry, q, &*b.parry).is_ok_and(|test| test.intersecting)
    });
    let spread = spread_for_half(|spread| {
        scatter(a, b, count.min(128), spread / 2.0, spread * 1.5)
            .0
            .poses
            .iter()
            .map(overlap)
            .collect()
    });
    scatter(a, b, count, spread / 2.0, spread * 1.5).0
}

/// The second shape starts about three units away and moves towards the first, more or less.
fn sweeps(options: &Options, a: &Kind, b: &Kind) -> Outcome {
    let (pairs, offsets) = scatter(a, b, count(options, a, b), 2.6, 3.4);
    let motions = |spread: f32, count: usize| -> Vec<Vec3> {
        let mut random = Random::new(10);
        offsets
            .iter()
            .take(count)
            .map(|&offset| random.offset(spread / 2.0, spread * 1.5) - offset)
            .collect()
    };
    let one_step = ShapeCastOptions::with_max_time_of_impact(1.0);
    let theirs = |i: usize, motion: Vec3| {
        let (p, q) = &pairs.poses[i];
        let hit = whole(query::cast_shapes(
            p,
            Vector::ZERO,
            &*a.parry,
            q,
            vector(motion),
            &*b.parry,
            one_step,
        ));
        hit.expect("parry sweeps this pair").map(|hit| hit.time_of_impact)
    };
    let spread = spread_for_half(|spread| {
        motions(spread, offsets.len() / 8 + 1)
            .into_iter()
            .enumerate()
            .map(|(i, motion)| theirs(i, motion).is_some())
            .collect()
    });
    let (ours, motions) = (&pairs.ours, motions(spread, offsets.len()));
    Race::new(options, ours.len())
        .enter(CAROM, |i| {
            whole(sweep(&ours[i].0, Vec3::ZERO, &ours[i].1, motions[i])).map(|hit| hit.time)
        })
        .enter(PARRY, |i| theirs(i, motions[i]))
        .judge(|i, answer| referee::sweep(&ours[i].0, &ours[i].1, motions[i], answer))
}

/// Shapes, each with a point between `low` and `high` from its centre.
struct Singles {
    shapes: Vec<Shape>,
    poses: Vec<Pose>,
    points: Vec<Vec3>,
}

impl Singles {
    fn new(count: usize, kind: &Kind, low: f32, high: f32) -> Self {
        let singles = Random::new(11).list(count, |random| {
            let (at, turn, offset) = place(random, kind, low, high);
            (kind.place(at, turn), at + offset)
        });
        let ((shapes, poses), points) = singles.into_iter().unzip();
        Self { shapes, poses, points }
    }

    fn half_inside(options: &Options, kind: &Kind) -> Self {
        let spread = spread_for_half(|spread| {
            let Self { poses, points, .. } = Self::new(128, kind, spread / 2.0, spread * 1.5);
            poses
                .iter()
                .zip(points)
                .map(|(pose, point)| kind.parry.contains_point(pose, vector(point)))
                .collect()
        });
        Self::new(options.count(QUERIES), kind, spread / 2.0, spread * 1.5)
    }
}

fn containment(options: &Options, kind: &Kind) -> Outcome {
    let Singles { shapes, poses, points } = Singles::half_inside(options, kind);
    Race::new(options, shapes.len())
        .enter(CAROM, |i| contains(&shapes[i], points[i]))
        .enter(PARRY, |i| kind.parry.contains_point(&poses[i], vector(points[i])))
        .judge(|i, answer| referee::overlap(&shapes[i], &points[i].into(), answer))
}

fn closest_points(options: &Options, kind: &Kind) -> Outcome {
    let Singles { shapes, poses, points } = Singles::new(options.count(QUERIES), kind, 0.2, 2.0);
    let theirs = |i: usize| {
        kind.parry
            .project_point(&poses[i], vector(points[i]), true)
            .point
            .distance(vector(points[i]))
    };
    Race::new(options, shapes.len())
        .per(1)
        .enter(CAROM, |i| Some(whole(closest_point(&shapes[i], points[i])).distance))
        .enter(PARRY, |i| Some(theirs(i)))
        .judge(|i, answer| referee::distance(&shapes[i], &points[i].into(), answer))
}

fn raycasts(options: &Options, kind: &Kind) -> Outcome {
    let Singles { shapes, poses, points } = Singles::new(options.count(QUERIES), kind, 2.6, 3.4);
    let rays = |spread: f32| -> Vec<Ray> {
        let mut random = Random::new(12);
        let mut aim = |pose: &Pose| {
            Vec3::from(pose.translation.to_array()) + random.offset(spread / 2.0, spread * 1.5)
        };
        poses
            .iter()
            .zip(&points)
            .map(|(pose, &origin)| Ray::new(origin, (aim(pose) - origin).normalize()))
            .collect()
    };
    let theirs = |i: usize, ray: &Ray| {
        whole(kind.parry.cast_ray_and_get_normal(&poses[i], &parry_ray(ray), REACH, true))
            .map(|hit| hit.time_of_impact)
    };
    let rays = rays(spread_for_half(|spread| {
        (0..).zip(rays(spread)).take(128).map(|(i, ray)| theirs(i, &ray).is_some()).collect()
    }));
    Race::new(options, shapes.len())
        .enter(CAROM, |i| {
            whole(raycast(&shapes[i], carom_query::Cast::from(rays[i]).max_distance(REACH)))
                .map(|hit| hit.distance)
        })
        .enter(PARRY, |i| theirs(i, &rays[i]))
        .judge(|i, answer| {
            let as_time = Answer { value: answer.value / f64::from(REACH), ..answer };
            referee::sweep(&shapes[i], &rays[i].origin.into(), rays[i].direction * REACH, as_time)
        })
}

fn boxes(options: &Options, kind: &Kind) -> Outcome {
    let Singles { shapes, poses, .. } = Singles::new(options.count(QUERIES), kind, 0.0, 0.0);
    Race::new(options, shapes.len())
        .per(1)
        .enter(CAROM, |i| Some(whole(bounds(&shapes[i])).size().element_sum()))
        .enter(PARRY, |i| Some(whole(kind.parry.compute_aabb(&poses[i])).extents().element_sum()))
        .judge(|i, answer| referee::box_girth(&shapes[i], answer))
}
