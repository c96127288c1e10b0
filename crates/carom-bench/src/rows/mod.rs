//! The order in which the rows are run.

mod bench;
mod bodies;
mod bulk;
mod clearance;
mod compounds;
mod convex;
mod fields;
mod frames;
mod matrix;
mod mesh;
mod mover;
mod rays;
mod round;
mod scene;
mod ties;

use crate::{embree::Embree, failure::Failure, model::Model, options::Options, table::Table};
use bench::{Bench, Lazy, Subject, lazy, sizes};
use carom_text::Escaped;

pub fn run(options: &Options) -> Result<Table, Failure> {
    let embree = Embree::load()?;
    let mut bench = Bench { options, embree: embree.as_ref(), table: Table::default() };
    for (name, model) in models(options)? {
        let subject = Subject::new(&model, bench.embree);
        rays::on_model(&mut bench, &name, &subject);
        mesh::on_model(&mut bench, &name, &subject);
        clearance::on_model(&mut bench, &name, &subject);
        bulk::on_model(&mut bench, &name, &model);
    }
    rays::leaks(&mut bench);
    clearance::run(&mut bench);
    convex::run(&mut bench);
    convex::hulls::run(&mut bench)?;
    round::run(&mut bench);
    frames::run(&mut bench);
    fields::run(&mut bench);
    compounds::run(&mut bench);
    matrix::run(&mut bench);
    ties::run(&mut bench);
    scene::run(&mut bench);
    bodies::run(&mut bench);
    mover::run(&mut bench);
    bulk::run(&mut bench);
    for (name, triangles) in sizes(options, 10_000_000) {
        let model = lazy(move || Model::terrain(triangles));
        let subject = Subject::new(&model, None);
        bench.case("scale-build", name, |options| bulk::build(options, &model, None));
        bench.case("scale-ray", name, |options| rays::incoherent(options, &subject));
        bench.case("scale-point", name, |options| mesh::near_points(options, &subject));
    }
    Ok(bench.table)
}

fn models(options: &Options) -> Result<Vec<(String, Lazy<'static, Model>)>, Failure> {
    let mut models = Vec::new();
    for path in &options.paths {
        let model = Model::load(path)?;
        models.push((
            Escaped(path.file_stem().unwrap_or_default().display()).to_string(),
            lazy(|| model),
        ));
    }
    if models.is_empty() {
        models.push(("rock".into(), lazy(|| Model::rock(100, 2.9))));
    }
    let (triangles, girders) = (options.count(1_000_000), options.count(400));
    models.push(("terrain".into(), lazy(move || Model::terrain(triangles))));
    models.push(("level".into(), lazy(move || Model::level(girders))));
    Ok(models)
}
