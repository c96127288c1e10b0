//! Jobs on a whole model: building its tree, holding it, reading its file, and sharing work between
//! two threads.

use crate::{
    answer::Answer,
    catalog::{ONE_THREAD, READING, TOBJ},
    convert::vector,
    embree::Embree,
    heap,
    model::Model,
    options::Options,
    race::{CAROM, EMBREE, Outcome, PARRY, Race, whole},
    random::Random,
    rows::{
        bench::{Bench, Lazy},
        rays::RAYS,
    },
};
use carom_query::{Aabb, batch, glam::Vec3, raycast};
use rayon::ThreadPool;
use std::hint::black_box;

pub fn on_model(bench: &mut Bench, name: &str, model: &Lazy<Model>) {
    let embree = bench.embree;
    bench.case("build", name, |options| build(options, model, embree));
    if heap::held_by(|| ()).is_some() {
        bench.case("memory", name, |_| memory(model, embree));
    }
    bench.case("obj", name, |options| obj(options, model));
    bench.case("threads-rays", name, |options| shared_rays(options, model));
}

pub fn run(bench: &mut Bench) {
    bench.case("aabb", "1M", aabb);
    // A small mesh is built before a second thread could wake.
    bench.case("threads-build", "terrain", |options| {
        let model = Model::terrain(options.count(1_000_000));
        let build = |pool: &ThreadPool| {
            Answer::total(pool.install(|| model.for_carom()).triangle_count() as f64)
        };
        two_threads(options, model.indices.len(), model.indices.len() as f64, build)
    });
}

/// Each library copies the triangles, builds, and frees. The ray rows are what show that the trees
/// are right.
pub fn build(options: &Options, model: &Model, embree: Option<&Embree>) -> Outcome {
    let triangles = model.indices.len();
    let race = Race::new(options, (50_000 / triangles).max(1))
        .per(triangles)
        .enter(CAROM, |_| Answer::total(whole(model.for_carom()).triangle_count() as f64))
        .pace(PARRY, |_| model.for_parry());
    let race = embree.into_iter().fold(race, |race, embree| {
        race.pace(EMBREE, |_| embree.scene(&model.vertices, &model.indices))
    });
    race.judge(|_, answer| answer.value == triangles as f64)
}

fn memory(model: &Model, embree: Option<&Embree>) -> Outcome {
    let in_embree = embree.map(|embree| {
        let (before, _scene) = (embree.bytes(), embree.scene(&model.vertices, &model.indices));
        embree.bytes() - before
    });
    let totals = [
        (CAROM, heap::held_by(|| model.for_carom())),
        (PARRY, heap::held_by(|| model.for_parry())),
        (EMBREE, in_embree),
    ];
    let each = totals
        .into_iter()
        .filter_map(|(name, bytes)| Some((name, bytes? / model.indices.len() as f64)));
    Outcome::of_costs(each)
}

fn obj(options: &Options, model: &Model) -> Outcome {
    let bytes = &model.obj()[..];
    let settings = tobj::LoadOptions { triangulate: true, ..Default::default() };
    Race::new(options, (1_000_000 / bytes.len()).max(1))
        .per(bytes.len())
        .enter(CAROM, |_| {
            let read = carom_obj::Loader::new().read(bytes);
            Answer::total(read.map_or(0, |read| read.indices().len()) as f64)
        })
        .enter(TOBJ, |_| {
            let parts = tobj::load_obj_buf(&mut { bytes }, &settings, |_| Ok(Default::default()))
                .map_or(Vec::new(), |file| file.0);
            let triangles = parts.iter().map(|part| part.mesh.indices.len() / 3);
            Answer::total(triangles.sum::<usize>() as f64)
        })
        .judge(|_, answer| answer.value == model.indices.len() as f64)
}

fn aabb(options: &Options) -> Outcome {
    let points =
        Random::new(2).list(options.count(1_000_000), |random| random.in_cube().to_array());
    let points = || black_box(&points[..]);
    let span = |axis: usize| {
        let values = || points().iter().map(|point| point[axis]);
        values().fold(f32::MIN, f32::max) - values().fold(f32::MAX, f32::min)
    };
    Race::new(options, 4)
        .per(points().len())
        .enter(CAROM, |_| Aabb::from_slice(points()).map(|aabb| aabb.size().element_sum()))
        .enter(PARRY, |_| {
            let aabb = parry3d::bounding_volume::Aabb::from_points(
                points().iter().map(|&point| vector(Vec3::from(point))),
            );
            Some(aabb.extents().element_sum())
        })
        .pace(READING, |_| {
            points().as_flattened().iter().fold(0, |bits, value| bits ^ value.to_bits())
        })
        .judge(|_, answer| answer.agrees_with(Some(span(0) + span(1) + span(2)).into()))
}

fn shared_rays(options: &Options, model: &Model) -> Outcome {
    let (mesh, rays) = (model.for_carom(), model.incoherent_rays(options.count(4 * RAYS)));
    let one_by_one =
        rays.iter().filter_map(|&ray| raycast(&mesh, ray)).map(|hit| f64::from(hit.distance)).sum();
    two_threads(options, rays.len(), one_by_one, |pool| {
        let hits = pool.install(|| batch::raycast(&mesh, &rays));
        Answer::total(hits.iter().flatten().map(|hit| f64::from(hit.distance)).sum())
    })
}

/// Races `work` in a pool of two threads against the same in a pool of one.
fn two_threads(
    options: &Options,
    items: usize,
    expected: f64,
    work: impl Fn(&ThreadPool) -> Answer,
) -> Outcome {
    let [one, two] = [1, 2].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start")
    });
    Race::new(options, 1)
        .per(items)
        .by_wall_clock()
        .enter(CAROM, |_| work(&two))
        .enter(ONE_THREAD, |_| work(&one))
        .judge(|_, answer| answer.value == expected)
}
