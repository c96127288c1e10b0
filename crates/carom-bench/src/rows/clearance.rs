//! Parts that nearly or exactly fit, and long thin triangles that are tilted off the axes.

use crate::{
    answer::Answer,
    catalog::UPRIGHT,
    model::Model,
    options::Options,
    race::{CAROM, Outcome, Race, whole},
    random::Random,
    referee,
    rows::bench::{Bench, Subject},
};
use carom_query::{
    Mesh, Ray, Verdict, clearance,
    glam::{Quat, Vec3, vec3},
    raycast,
};
use std::f32::consts::{PI, TAU};

/// Between parts that are clear of each other.
const GAP: f32 = 0.01;
const TUBE_LENGTH: f32 = 8.0;

pub fn on_model(bench: &mut Bench, name: &str, subject: &Subject) {
    // A million triangles of open ground, with no inside to find, take many seconds.
    if name == "terrain" {
        return;
    }
    bench.case("clearance", &format!("{name} against itself"), |options| {
        // A model that encloses nothing only touches itself.
        race(options, [&*subject.carom; 2]).judge(|_, answer| {
            [Verdict::Inside, Verdict::Touching].map(|it| expected(it, 0.0)).contains(&answer)
        })
    });
}

pub fn run(bench: &mut Bench) {
    for (fit, gap, verdict) in [("flush", 0.0, Verdict::Touching), ("apart", GAP, Verdict::Clear)] {
        let judged = |options: &Options, [a, b]: [Model; 2]| {
            race(options, [&a.for_carom(), &b.for_carom()])
                .judge(|_, answer| answer.agrees_with(expected(verdict, gap)))
        };
        for (fans, hub, angle) in [("centre fans", 0.0, 0.0), ("turned rim fans", 1.0, 1.5)] {
            bench.case("clearance", &format!("{fans}, {fit}"), |options| {
                let can = |heights| can(options.count(4096), 1.0, heights, hub);
                let upper = turned(can([1.0 + gap, 2.0]), Quat::from_rotation_y(angle));
                judged(options, [can([0.0, 1.0]), upper])
            });
        }
        bench.case("clearance", &format!("stacks, {fit}"), |options| {
            let mut random = Random::new(15);
            judged(options, [0.0, gap].map(|y| stack(options.count(4096), y, &mut random)))
        });
    }
    bench.case("clearance", "peg in tube", |options| {
        let [tube, peg] = tube_and_peg(options).map(|model| model.for_carom());
        race(options, [&tube, &peg]).judge(|_, answer| answer.agrees_with(peg_gap(options)))
    });
    bench.case("tilted", "peg clearance", |options| {
        tilted_peg(options, |model| turned(model, tilt()).for_carom())
    });
    bench.case("tilted", "placed peg clearance", |options| {
        tilted_peg(options, |model| model.for_carom().placed(Vec3::ONE, tilt(), Vec3::ZERO))
    });
    bench.case("tilted", "rays", tilted_rays);
}

fn tilt() -> Quat {
    Quat::from_scaled_axis(vec3(0.7, 0.3, -0.6))
}

/// A verdict and a gap as one answer. The verdicts are further apart than any gap here.
fn expected(verdict: Verdict, gap: f32) -> Answer {
    Answer { hit: verdict != Verdict::Clear, value: f64::from(verdict as u8) + f64::from(gap) }
}

fn answer([a, b]: [&Mesh; 2]) -> Answer {
    let found = whole(clearance(a, b));
    expected(found.verdict, found.distance)
}

fn race<'a>(options: &Options, parts: [&'a Mesh; 2]) -> Race<'a> {
    Race::new(options, 1).enter(CAROM, move |_| answer(parts))
}

fn tilted_peg(options: &Options, tilted: impl Fn(Model) -> Mesh) -> Outcome {
    let models = tube_and_peg(options);
    let (upright, [tube, peg]) = (models.each_ref().map(Model::for_carom), models.map(tilted));
    race(options, [&tube, &peg])
        .enter(UPRIGHT, |_| answer(upright.each_ref()))
        .judge(|_, answer| answer.agrees_with(peg_gap(options)))
}

/// The same rays at the same tube, turned together.
fn tilted_rays(options: &Options) -> Outcome {
    let [tube, _] = tube_and_peg(options);
    let (upright, tilted) = (tube.for_carom(), turned(tube, tilt()).for_carom());
    let rays = Random::new(16).list(options.count(16_384), |random| {
        // Each is aimed into the wall, since one that grazes it may miss once it is turned.
        let round = Quat::from_rotation_y(random.between(0.0, TAU));
        let target = round * vec3(1.25, random.between(1.0, TUBE_LENGTH - 1.0), 0.0);
        let origin = target + (round * Vec3::X * 2.0 + random.direction());
        let direction = (target - origin).normalize();
        [Quat::IDENTITY, tilt()].map(|turn| Ray::new(turn * origin, turn * direction))
    });
    let hit = |mesh: &Mesh, ray: Ray| whole(raycast(mesh, ray)).map(|hit| hit.distance);
    Race::new(options, rays.len())
        .enter(CAROM, |i| hit(&tilted, rays[i][1]))
        .enter(UPRIGHT, |i| hit(&upright, rays[i][0]))
        .judge(|i, answer| answer.agrees_with(referee::first_hit(&tilted, &rays[i][1]).into()))
}

fn peg_sides(options: &Options) -> usize {
    options.count(5000)
}

/// The flats of two regular polygons are a little nearer than their corners.
fn peg_gap(options: &Options) -> Answer {
    expected(Verdict::Clear, GAP * (PI / peg_sides(options) as f32).cos())
}

fn tube_and_peg(options: &Options) -> [Model; 2] {
    let section = [(1.0, 0.0), (1.5, 0.0), (1.5, TUBE_LENGTH), (1.0, TUBE_LENGTH), (1.0, 0.0)];
    let sides = peg_sides(options);
    [lathe(sides, &section), can(sides, 1.0 - GAP, [-1.0, TUBE_LENGTH + 1.0], 0.0)]
}

/// A cylinder whose caps are fans from a point `hub` along the x axis: its centre, or its rim.
fn can(sides: usize, radius: f32, [bottom, top]: [f32; 2], hub: f32) -> Model {
    let mut model = lathe(sides, &[(radius, bottom), (radius, top)]);
    let sides = sides as u32;
    model.vertices.extend([bottom, top].map(|y| vec3(hub, y, 0.0)));
    for (step, next) in (0..sides).map(|step| (step, (step + 1) % sides)) {
        model
            .indices
            .extend([[2 * sides, next, step], [2 * sides + 1, sides + step, sides + next]]);
    }
    model
}

/// The surface that a line through some radii and heights sweeps round the y axis.
fn lathe(sides: usize, section: &[(f32, f32)]) -> Model {
    let (mut model, sides) = (Model::default(), sides as u32);
    for &(radius, y) in section {
        let angles = (0..sides).map(|step| (step as f32 / sides as f32 * TAU).sin_cos());
        model.vertices.extend(angles.map(|(sin, cos)| vec3(radius * cos, y, -radius * sin)));
    }
    for here in 0..sides * (section.len() as u32 - 1) {
        let next = here - here % sides + (here + 1) % sides;
        model.indices.extend([[here, next, next + sides], [here, next + sides, here + sides]]);
    }
    model
}

/// Copies of a level triangle, each corner moved by a few ULPs.
fn stack(count: usize, y: f32, random: &mut Random) -> Model {
    let mut model = Model::default();
    for first in (0..count as u32).map(|copy| 3 * copy) {
        let corners = [Vec3::ZERO, Vec3::Z, Vec3::X];
        model.vertices.extend(corners.map(|corner| corner.with_y(y) + random.in_cube() * 1e-6));
        model.indices.push([first, first + 1, first + 2]);
    }
    model
}

fn turned(mut model: Model, turn: Quat) -> Model {
    model.vertices.iter_mut().for_each(|vertex| *vertex = turn * *vertex);
    model
}
