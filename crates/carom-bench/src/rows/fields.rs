//! Height fields, in metres, with a height for each metre.

use crate::{
    answer::Answer,
    body::HALF_EXTENTS,
    catalog::OUR_MESH,
    convert::{parry_ray, pose, vector},
    heap,
    model::{Model, hills},
    options::Options,
    race::{CAROM, Outcome, PARRY, Race, whole},
    random::{Placed, Random},
    referee,
    rows::{
        bench::{Bench, lazy},
        frames::{MARGIN, PAIRS, frames, parry_manifolds},
    },
};
use carom_query::{
    Aabb, AsShape, Capsule, HeightField, Mesh, Obb, PairCache, Placement, Ray, Shape, bounds,
    glam::{Quat, Vec2, Vec3, vec3},
    raycast, sweep,
};
use parry3d::{
    math::{Pose, Vector},
    query::{self, RayCast, ShapeCastOptions},
    shape::{self as parry_shape, HeightFieldCellStatus, SharedShape},
    utils::Array2,
};
use std::f32::consts::TAU;

/// The hills repeat about this often, whatever the field's size.
const HILLS_WIDTH: f32 = 1024.0;
/// No query reaches further than this.
const RANGE: f32 = 200.0;
/// The referee's tolerance suits a world of ten units, so it is shown a model at this scale.
const REFEREE_SCALE: f32 = 1.0 / 64.0;

/// One landscape as each library holds it.
struct Land {
    ours: HeightField,
    /// Of the larger field, it would take gigabytes.
    mesh: Option<Mesh>,
    parry: parry_shape::HeightField,
    /// parry's field is centred on the origin.
    center: Vec3,
}

fn height(row: usize, column: usize) -> f32 {
    HILLS_WIDTH * hills(column as f32 / HILLS_WIDTH, row as f32 / HILLS_WIDTH)
}

fn our_field(side: usize) -> HeightField {
    let heights = (0..side * side).map(|index| height(index / side, index % side)).collect();
    HeightField::new(side, side, heights, Vec2::ONE).expect("the heights are finite")
}

fn parry_field(side: usize) -> parry_shape::HeightField {
    let size = Vec3::splat((side - 1) as f32).with_y(1.0);
    let mut field =
        parry_shape::HeightField::new(Array2::from_fn(side, side, height), vector(size));
    // The same diagonals as ours.
    field.cells_statuses_mut().data_mut().fill(HeightFieldCellStatus::ZIGZAG_SUBDIVISION);
    field
}

impl Land {
    fn new(side: usize, with_mesh: bool) -> Self {
        let (ours, center) = (our_field(side), Vec3::splat((side - 1) as f32 / 2.0).with_y(0.0));
        let mesh = with_mesh.then(|| triangles_under(&ours, &ours.bounds()));
        Self { ours, mesh, parry: parry_field(side), center }
    }

    /// A point anywhere over the field, `above` the ground.
    fn point(&self, random: &mut Random, above: f32) -> Vec3 {
        let at = self.center * (0.02 + 1.96 * random.in_cube());
        at.with_y(height(at.z as usize, at.x as usize) + above)
    }

    /// For the referee: the ground within `reach` of a shape, and the shape.
    fn near(&self, shape: impl Into<Shape>, reach: f32) -> [Shape; 2] {
        let shape = shape.into();
        let region = bounds(&shape);
        let ground =
            triangles_under(&self.ours, &Aabb::new(region.min - reach, region.max + reach));
        let shrink = Placement::new(Vec3::splat(REFEREE_SCALE), Quat::IDENTITY, Vec3::ZERO);
        [ground.into(), shape].map(|it| it.transformed(shrink).expect("finite"))
    }
}

/// A mesh of the cells that lie under a box.
fn triangles_under(field: &HeightField, region: &Aabb) -> Mesh {
    let last = field.bounds().max;
    let first = region.min.floor().clamp(Vec3::ZERO, (last - 1.0).max(Vec3::ZERO));
    let cells = (region.max.ceil().min(last) - first).max(Vec3::ONE);
    let mut model = Model::default();
    // Mirrored, the sheet's diagonals are the field's.
    model.add_grid([cells.x as u32, cells.z as u32], |u, v| {
        let at = first + (cells * vec3(1.0 - u, 0.0, v)).round();
        at.with_y(height(at.z as usize, at.x as usize))
    });
    model.indices.iter_mut().for_each(|corners| corners.reverse());
    model.for_carom()
}

pub fn run(bench: &mut Bench) {
    for (name, side) in [("1024", 1024), ("4096", 4096)] {
        let (with_mesh, side) = (side == 1024, bench.options.count(side));
        let land = lazy(|| Land::new(side, with_mesh));
        bench.case("field-ray", &format!("{name}, shots"), |options| {
            rays(options, &land, |random| {
                let level = random.direction().with_y(0.0).normalize();
                Ray::new(land.point(random, 2.0), level.with_y(random.between(-0.2, 0.2)) * RANGE)
            })
        });
        bench.case("field-ray", &format!("{name}, straight down"), |options| {
            rays(options, &land, |random| Ray::new(land.point(random, 2.0), Vec3::NEG_Y * RANGE))
        });
        bench.case("field-sweep", name, |options| sweeps(options, &land));
        bench.case("field-manifolds", &format!("{name}, box"), |options| {
            let theirs = SharedShape::cuboid(HALF_EXTENTS.x, HALF_EXTENTS.y, HALF_EXTENTS.z);
            manifolds(options, &land, &Obb::new(Vec3::ZERO, HALF_EXTENTS, Quat::IDENTITY), &theirs)
        });
        bench.case("field-manifolds", &format!("{name}, capsule"), |options| {
            let log = Capsule::new(Vec3::X * -0.6, Vec3::X * 0.6, 0.4);
            let theirs = SharedShape::capsule(vector(log.a), vector(log.b), log.radius);
            manifolds(options, &land, &log, &theirs)
        });
        bench.case("field-edit", name, |options| edits(options, &land));
        if heap::held_by(|| ()).is_some() {
            bench.case("field-memory", name, |_| memory(side));
        }
    }
}

/// Each ray ends at the tip of its direction. The answer is how much of it comes before the hit.
fn rays(options: &Options, land: &Land, make: impl FnMut(&mut Random) -> Ray) -> Outcome {
    let rays = &Random::new(16).list(options.count(65_536), make);
    let segment =
        |i: usize| carom_query::Segment::new(rays[i].origin, rays[i].origin + rays[i].direction);
    let share = |i: usize, distance: f32| distance / rays[i].direction.length();
    let on = |mesh| move |i| whole(raycast(mesh, segment(i))).map(|hit| share(i, hit.distance));
    Race::new(options, rays.len())
        .enter(CAROM, |i| whole(raycast(&land.ours, segment(i))).map(|hit| share(i, hit.distance)))
        .enter_some(OUR_MESH, land.mesh.as_ref().map(on))
        .enter(PARRY, |i| {
            let ray = Ray::new(rays[i].origin - land.center, rays[i].direction);
            land.parry.cast_local_ray(&parry_ray(&ray), 1.0, false)
        })
        .judge(|i, answer| {
            let ground = triangles_under(&land.ours, &bounds(&segment(i)));
            let ray = Ray::new(rays[i].origin, rays[i].direction.normalize());
            let hit = referee::first_hit(&ground, &ray).map(|distance| share(i, distance));
            answer.agrees_with(hit.filter(|&share| share <= 1.0).into())
        })
}

/// Upright capsules of a person's size, which start clear of the ground and move two metres.
fn sweeps(options: &Options, land: &Land) -> Outcome {
    let (mut random, theirs) = (Random::new(16), parry_shape::Capsule::new_y(0.6, 0.3));
    let capsule = |at: Vec3| Capsule::new(at - Vec3::Y * 0.6, at + Vec3::Y * 0.6, 0.3);
    let moves: &Vec<(Vec3, Vec3)> =
        &std::iter::repeat_with(|| (land.point(&mut random, 1.4), random.direction() * 2.0))
            .filter(|&(at, _)| !carom_query::overlaps(&land.ours, &capsule(at)))
            .take(options.count(8192))
            .collect();
    fn time(ground: &impl AsShape, capsule: &Capsule, motion: Vec3) -> Option<f32> {
        whole(sweep(ground, Vec3::ZERO, capsule, motion)).map(|hit| hit.time)
    }
    let on = |mesh| move |i: usize| time(mesh, &capsule(moves[i].0), moves[i].1);
    let (ground, one_step) =
        (pose(land.center, Quat::IDENTITY), ShapeCastOptions::with_max_time_of_impact(1.0));
    Race::new(options, moves.len())
        .enter(CAROM, |i| time(&land.ours, &capsule(moves[i].0), moves[i].1))
        .enter_some(OUR_MESH, land.mesh.as_ref().map(on))
        .enter(PARRY, |i| {
            let (start, motion) = (Pose::from_translation(vector(moves[i].0)), vector(moves[i].1));
            query::cast_shapes(
                &ground,
                Vector::ZERO,
                &land.parry,
                &start,
                motion,
                &theirs,
                one_step,
            )
            .expect("parry answers this pair")
            .map(|hit| hit.time_of_impact)
        })
        .judge(|i, answer| {
            let [ground, capsule] = land.near(capsule(moves[i].0), 2.0);
            referee::sweep(&ground, &capsule, moves[i].1 * REFEREE_SCALE, answer)
        })
}

/// Shapes that have been dropped on the field, and sway there.
fn manifolds<S>(options: &Options, land: &Land, shape: &S, theirs: &SharedShape) -> Outcome
where
    S: AsShape + Copy + Into<Shape>,
{
    let frames = &frames(|random| {
        let (at, fall) = (land.point(random, 5.0), Vec3::Y * -10.0);
        let rotation = Quat::from_rotation_y(random.between(0.0, TAU));
        let hit =
            sweep(&land.ours, Vec3::ZERO, &shape.posed(at, rotation), fall).expect("it lands");
        let landed = (at + fall * hit.time - Vec3::Y * 0.005, rotation);
        ([(land.center, Quat::IDENTITY), landed], hit.normal)
    });
    fn on<'a>(
        ground: &'a impl AsShape,
        shape: &'a impl AsShape,
        frames: &'a [[Placed; 2]],
    ) -> impl FnMut(usize) -> bool {
        let mut caches = vec![PairCache::default(); PAIRS];
        move |i| {
            let shape = shape.posed(frames[i][1].0, frames[i][1].1);
            !whole(caches[i % PAIRS].manifolds(ground, &shape, MARGIN)).is_empty()
        }
    }
    Race::new(options, options.count(frames.len()))
        .enter(CAROM, on(&land.ours, shape, frames))
        .enter_some(OUR_MESH, land.mesh.as_ref().map(|mesh| on(mesh, shape, frames)))
        .pace(PARRY, parry_manifolds([&land.parry, &**theirs], frames))
        .check_first(8)
        .judge(|i, answer| {
            let place = Placement::new(Vec3::ONE, frames[i][1].1, frames[i][1].0);
            let placed = Into::<Shape>::into(*shape).transformed(place).expect("finite");
            let [ground, placed] = land.near(placed, 1.0);
            referee::within(&ground, &placed, MARGIN * REFEREE_SCALE, answer)
        })
}

/// A crater of 16 × 16 heights, in a field that has a clone. parry's must be made again.
fn edits(options: &Options, land: &Land) -> Outcome {
    const WIDTH: usize = 16;
    let mut random = Random::new(16);
    let mut start = || random.below(land.ours.rows() - WIDTH);
    let places: Vec<[usize; 2]> = (0..options.count(64)).map(|_| [start(), start()]).collect();
    Race::new(options, places.len())
        .per(1)
        .enter(CAROM, |i| {
            let ([row, column], mut field) = (places[i], land.ours.clone());
            let dug = field.edit_heights(row..row + WIDTH, column..column + WIDTH, |_, _, _| -1.0);
            dug.ok().and(field.height(row, column))
        })
        .pace(PARRY, |_| {
            parry_shape::HeightField::new(land.parry.heights().clone(), land.parry.scale())
        })
        .judge(|_, answer: Answer| answer.value == -1.0)
}

fn memory(side: usize) -> Outcome {
    let totals =
        [(CAROM, heap::held_by(|| our_field(side))), (PARRY, heap::held_by(|| parry_field(side)))];
    let each =
        totals.into_iter().filter_map(|(name, bytes)| Some((name, bytes? / (side * side) as f64)));
    Outcome::of_costs(each)
}
