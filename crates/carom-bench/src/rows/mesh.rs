//! Points, shapes and other meshes against one mesh.

use crate::{
    answer::Answer,
    catalog::STORED,
    convert::{pose, vector},
    model::SIZE,
    options::Options,
    race::{CAROM, Outcome, PARRY, Race, whole},
    random::{Placed, Random},
    referee,
    rows::bench::{Bench, Subject},
};
use carom_query::{
    AsShape, Capsule, Mesh, Obb, Shape, Sphere, closest_point, distance,
    glam::{Quat, Vec3, vec3},
    overlaps, sweep,
};
use parry3d::{
    math::{Pose, Vector},
    query::{self, PointQuery, ShapeCastOptions},
    shape::{self as parry_shape, TriMesh},
};

const POINTS: usize = 8192;
const SHAPES: usize = 2048;
/// The small capsule is six radii from tip to tip, as a person is, and that is a sixteenth of a
/// model's diagonal.
const SMALL_RADIUS: f32 = SIZE / 16.0 / 6.0;
const SUPPORTED: &str = "parry answers this pair";

pub fn on_model(bench: &mut Bench, name: &str, subject: &Subject) {
    bench.case("point-near", name, |options| near_points(options, subject));
    bench.case("point-far", name, |options| {
        let bounds = subject.model.bounds();
        let points = Random::new(2)
            .list(options.count(POINTS), |random| bounds.min + bounds.size() * random.in_cube());
        closest_points(options, subject, &points)
    });
    bench.case("mesh-sphere", name, |options| spheres(options, subject));
    bench.case("mesh-capsule", name, |options| shapes(options, subject, &parry_capsule(), capsule));
    bench.case("mesh-box", name, |options| {
        let half_extents = vec3(0.1, 0.25, 0.15);
        shapes(options, subject, &parry_shape::Cuboid::new(vector(half_extents)), |at, turn| {
            Obb::new(at, half_extents, turn)
        })
    });
    bench.case("mesh-sweep", name, |options| {
        sweeps(options, subject, &parry_capsule(), capsule, |it| (Quat::IDENTITY, it.direction()))
    });
    let small = parry_shape::Capsule::new_y(2.0 * SMALL_RADIUS, SMALL_RADIUS);
    bench.case("mesh-small-capsule", name, |options| {
        shapes(options, subject, &small, small_capsule)
    });
    bench.case("mesh-small-sweep", name, |options| {
        sweeps(options, subject, &small, small_capsule, |random| {
            (random.rotation(), random.direction() * SIZE / 2.0)
        })
    });
    bench.case("mesh-mesh-overlap", name, |options| mesh_overlaps(options, subject));
    bench.case("mesh-mesh-distance", name, |options| mesh_distances(options, subject));
    bench.case("placed-point", name, |options| placed_points(options, subject));
    bench.case("placed-capsule", name, |options| placed_capsules(options, subject));
}

fn capsule(at: Vec3, turn: Quat) -> Capsule {
    Capsule::new(at - turn * Vec3::Y * 0.2, at + turn * Vec3::Y * 0.2, 0.1)
}

fn small_capsule(at: Vec3, turn: Quat) -> Capsule {
    let half = turn * Vec3::Y * 2.0 * SMALL_RADIUS;
    Capsule::new(at - half, at + half, SMALL_RADIUS)
}

fn parry_capsule() -> parry_shape::Capsule {
    parry_shape::Capsule::new_y(0.2, 0.1)
}

fn parry_overlaps(mesh: &TriMesh, pose: &Pose, shape: &dyn parry_shape::Shape) -> bool {
    query::intersection_test(&Pose::IDENTITY, mesh, pose, shape).expect(SUPPORTED).intersecting
}

fn points_near(options: &Options, subject: &Subject, reach: f32) -> Vec<Vec3> {
    Random::new(2).list(options.count(POINTS), |random| subject.model.near_surface(random, reach))
}

fn places_near(options: &Options, subject: &Subject) -> Vec<(Vec3, Quat)> {
    Random::new(3).list(options.count(SHAPES), |random| {
        (subject.model.near_surface(random, 1.0), random.rotation())
    })
}

pub fn near_points(options: &Options, subject: &Subject) -> Outcome {
    closest_points(options, subject, &points_near(options, subject, 0.1))
}

fn closest_points(options: &Options, subject: &Subject, points: &[Vec3]) -> Outcome {
    let (mesh, parry) = (&*subject.carom, &*subject.parry);
    Race::new(options, points.len())
        .per(1)
        .enter(CAROM, |i| Some(whole(closest_point(mesh, points[i])).distance))
        .enter(PARRY, |i| {
            Some(
                parry
                    .project_local_point(vector(points[i]), false)
                    .point
                    .distance(vector(points[i])),
            )
        })
        .judge(|i, answer| referee::distance(&mesh.clone().into(), &points[i].into(), answer))
}

fn spheres(options: &Options, subject: &Subject) -> Outcome {
    let (mesh, parry, ball) = (&*subject.carom, &*subject.parry, parry_shape::Ball::new(0.2));
    let centers = points_near(options, subject, 0.8);
    let sphere = |i: usize| Sphere::new(centers[i], ball.radius);
    Race::new(options, centers.len())
        .enter(CAROM, |i| overlaps(mesh, &sphere(i)))
        .enter(PARRY, |i| parry_overlaps(parry, &Pose::from_translation(vector(centers[i])), &ball))
        .enter(PARRY, |i| {
            parry
                .project_local_point_with_max_dist(vector(centers[i]), false, ball.radius)
                .is_some()
        })
        .judge(|i, answer| referee::overlap(&mesh.clone().into(), &sphere(i).into(), answer))
}

fn shapes<S: AsShape + Copy + Into<Shape>>(
    options: &Options,
    subject: &Subject,
    theirs: &dyn parry_shape::Shape,
    ours: impl Fn(Vec3, Quat) -> S,
) -> Outcome {
    let (mesh, parry) = (&*subject.carom, &*subject.parry);
    let places = places_near(options, subject);
    let poses: Vec<Pose> = places.iter().map(|&(at, turn)| pose(at, turn)).collect();
    let shape = |i: usize| ours(places[i].0, places[i].1);
    Race::new(options, places.len())
        .enter(CAROM, |i| overlaps(mesh, &shape(i)))
        .enter(PARRY, |i| parry_overlaps(parry, &poses[i], theirs))
        .judge(|i, answer| referee::overlap(&mesh.clone().into(), &shape(i).into(), answer))
}

/// Capsules that start near the mesh but clear of it. `turn_and_motion` picks the rest.
fn sweeps(
    options: &Options,
    subject: &Subject,
    theirs: &parry_shape::Capsule,
    ours: impl Fn(Vec3, Quat) -> Capsule,
    turn_and_motion: impl Fn(&mut Random) -> (Quat, Vec3),
) -> Outcome {
    let (mesh, parry, mut random) = (&*subject.carom, &*subject.parry, Random::new(3));
    let (places, moves): (Vec<Placed>, Vec<(Pose, Vec3)>) = std::iter::repeat_with(|| {
        let at = subject.model.near_surface(&mut random, 1.0);
        let (turn, motion) = turn_and_motion(&mut random);
        ((at, turn), (pose(at, turn), motion))
    })
    .filter(|(_, (start, _))| !parry_overlaps(parry, start, theirs))
    .take(options.count(512))
    .unzip();
    let shape = |i: usize| ours(places[i].0, places[i].1);
    let one_step = ShapeCastOptions::with_max_time_of_impact(1.0);
    Race::new(options, moves.len())
        .enter(CAROM, |i| whole(sweep(mesh, Vec3::ZERO, &shape(i), moves[i].1)).map(|hit| hit.time))
        .enter(PARRY, |i| {
            let (start, motion) = (moves[i].0, vector(moves[i].1));
            let hit = query::cast_shapes(
                &Pose::IDENTITY,
                Vector::ZERO,
                parry,
                &start,
                motion,
                theirs,
                one_step,
            );
            hit.expect(SUPPORTED).map(|hit| hit.time_of_impact)
        })
        .judge(|i, answer| {
            referee::sweep(&mesh.clone().into(), &shape(i).into(), moves[i].1, answer)
        })
}

/// Where copies of the mesh stand: turned at random, and so near that about half cross it.
fn copies(
    options: &Options,
    mesh: &Mesh,
    [usual, if_huge]: [usize; 2],
) -> (Vec<Placed>, Vec<Pose>) {
    let count = options.count(if mesh.triangle_count() > 500_000 { if_huge } else { usual });
    let places = Random::new(4).list(count, |random| (random.offset(3.5, 6.5), random.rotation()));
    places.into_iter().map(|(at, turn)| ((at, turn), pose(at, turn))).unzip()
}

fn placed(mesh: &Mesh, (at, turn): Placed) -> Shape {
    mesh.placed(Vec3::ONE, turn, at).into()
}

fn mesh_overlaps(options: &Options, subject: &Subject) -> Outcome {
    let (mesh, parry) = (&*subject.carom, &*subject.parry);
    let (copies, poses) = copies(options, mesh, [128, 32]);
    let copy = |i: usize| mesh.posed(copies[i].0, copies[i].1);
    Race::new(options, copies.len())
        .enter(CAROM, |i| overlaps(mesh, &copy(i)))
        .enter(PARRY, |i| parry_overlaps(parry, &poses[i], parry))
        .judge(|i, answer| referee::overlap(&mesh.clone().into(), &placed(mesh, copies[i]), answer))
}

fn mesh_distances(options: &Options, subject: &Subject) -> Outcome {
    let (mesh, parry) = (&*subject.carom, &*subject.parry);
    // On a million triangles, parry takes many seconds for each.
    let (copies, poses) = copies(options, mesh, [32, 2]);
    let copy = |i: usize| mesh.posed(copies[i].0, copies[i].1);
    Race::new(options, copies.len())
        .enter(CAROM, |i| Answer::gap(whole(distance(mesh, &copy(i))).distance))
        .enter(PARRY, |i| {
            Answer::gap(
                query::distance(&Pose::IDENTITY, parry, &poses[i], parry)
                    .expect(SUPPORTED)
                    .distance,
            )
        })
        .judge(|i, answer| {
            referee::distance(&mesh.clone().into(), &placed(mesh, copies[i]), answer)
        })
}

/// A mesh turned and moved. Queries that go with it do the same work as on the stored mesh.
pub struct Elsewhere {
    pub mesh: Mesh,
    pub turn: Quat,
}

impl Elsewhere {
    const SHIFT: Vec3 = vec3(1.0, -2.0, 0.5);

    pub fn new(mesh: &Mesh) -> Self {
        let turn = Random::new(8).rotation();
        Self { mesh: mesh.placed(Vec3::ONE, turn, Self::SHIFT), turn }
    }

    pub fn point(&self, point: Vec3) -> Vec3 {
        self.turn * point + Self::SHIFT
    }
}

fn placed_points(options: &Options, subject: &Subject) -> Outcome {
    let (stored, elsewhere, points) =
        (&*subject.carom, Elsewhere::new(&subject.carom), points_near(options, subject, 0.1));
    let moved: Vec<Vec3> = points.iter().map(|&point| elsewhere.point(point)).collect();
    Race::new(options, points.len())
        .per(1)
        .enter(CAROM, |i| Some(whole(closest_point(&elsewhere.mesh, moved[i])).distance))
        .pace(STORED, |i| closest_point(stored, points[i]))
        .judge(|i, answer| {
            referee::distance(&elsewhere.mesh.clone().into(), &moved[i].into(), answer)
        })
}

fn placed_capsules(options: &Options, subject: &Subject) -> Outcome {
    let (stored, elsewhere) = (&*subject.carom, Elsewhere::new(&subject.carom));
    let both =
        |(at, turn)| (capsule(at, turn), capsule(elsewhere.point(at), elsewhere.turn * turn));
    let (capsules, moved): (Vec<Capsule>, Vec<Capsule>) =
        places_near(options, subject).into_iter().map(both).unzip();
    Race::new(options, capsules.len())
        .enter(CAROM, |i| overlaps(&elsewhere.mesh, &moved[i]))
        .pace(STORED, |i| overlaps(stored, &capsules[i]))
        .judge(|i, answer| {
            referee::overlap(&elsewhere.mesh.clone().into(), &moved[i].into(), answer)
        })
}
