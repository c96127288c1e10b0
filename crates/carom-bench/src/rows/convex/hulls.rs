//! Two copies of a hull, with nothing kept from an earlier query. Carom's time includes posing
//! them, as its rivals' includes working out their relative pose.

use super::SUPPORTED;
use crate::{
    answer::Answer,
    convert::{pose, vector},
    failure::Failure,
    model::Model,
    options::Options,
    race::{CAROM, Outcome, PARRY, Race, whole},
    random::{Placed, Random},
    referee,
    rows::{bench::Bench, matrix::spread_for_half},
};
#[cfg(feature = "box3d")]
use crate::{box3d, catalog::BOX3D};
use carom_query::{
    AsShape, Hull, Posed, Shape, contact, distance,
    glam::{Vec3, vec3},
    overlaps,
};
use carom_text::Escaped;
use parry3d::{math::Pose, query, shape::SharedShape};

const FLAT: Vec3 = vec3(1.0, 0.1, 0.8);
const LONG: Vec3 = vec3(0.15, 1.5, 0.2);
/// The models take these counts of vertices in turn, if their hulls have so many.
const MODEL_VERTICES: [usize; 3] = [16, 64, 256];

pub fn run(bench: &mut Bench) -> Result<(), Failure> {
    let egg = |count: usize, radii: Vec3| Random::new(4).list(count, |it| it.direction() * radii);
    let round = &egg(32, Vec3::ONE);
    bench.case("hull-overlap", "round, 32", |options| Copies::new(options, round).overlaps());
    bench.case("hull-contact", "round, 32", |options| Copies::new(options, round).contacts());

    let options = bench.options;
    let mut race = |name: &str, points: &[Vec3]| {
        let case = format!("{name}, {}", points.len());
        bench.case("hull-distance", &case, |options| Copies::new(options, points).distances());
    };
    race("round", round);
    [8, 32, 128].into_iter().for_each(|count| race("flat", &egg(count, FLAT)));
    [8, 24, 96].into_iter().for_each(|count| race("long", &egg(count, LONG)));
    if options.wants("hull-distance") {
        for (path, count) in options.paths.iter().zip(MODEL_VERTICES.into_iter().cycle()) {
            let name = Escaped(path.file_stem().unwrap_or_default().display()).to_string();
            let hull = Hull::new(&Model::load(path)?.vertices)?;
            // parry has no flat hulls.
            if hull.volume() > 0.0 {
                race(&name, &simplified(&hull, count));
            }
        }
    }
    Ok(())
}

/// At most `count` of a hull's vertices, each the furthest from those before it. They are centred,
/// and scaled to reach one unit.
fn simplified(hull: &Hull, count: usize) -> Vec<Vec3> {
    let center = hull.loose_bounds().center();
    let mut left: Vec<(Vec3, f32)> = hull.vertices().map(|it| (it - center, f32::MAX)).collect();
    let reach = left.iter().map(|it| it.0.length()).fold(0.0, f32::max);
    let take_furthest = || {
        let furthest = (0..left.len()).max_by(|&i, &j| left[i].1.total_cmp(&left[j].1))?;
        let (taken, _) = left.swap_remove(furthest);
        left.iter_mut().for_each(|(point, gap)| *gap = gap.min(point.distance(taken)));
        Some(taken / reach)
    };
    std::iter::from_fn(take_furthest).take(count).collect()
}

/// One hull as each library holds it, and pairs of poses in about half of which it overlaps itself.
struct Copies<'a> {
    options: &'a Options,
    ours: Hull,
    parry: SharedShape,
    places: Vec<[Placed; 2]>,
    poses: Vec<[Pose; 2]>,
}

impl<'a> Copies<'a> {
    fn new(options: &'a Options, points: &[Vec3]) -> Self {
        let ours = Hull::new(points).expect("the points are finite");
        let parry = SharedShape::convex_hull(&Vec::from_iter(points.iter().copied().map(vector)));
        let scatter = |count: usize, spread: f32| {
            Random::new(4).list(count, |random| {
                let (at, offset) = (random.in_cube(), random.offset(spread / 2.0, spread * 1.5));
                [(at, random.rotation()), (at + offset, random.rotation())]
            })
        };
        let touch = |[a, b]: [Placed; 2]| overlaps(&ours.posed(a.0, a.1), &ours.posed(b.0, b.1));
        let spread = spread_for_half(|it| scatter(128, it).into_iter().map(touch).collect());
        let places = scatter(options.count(16_384), spread);
        let poses = places.iter().map(|pair| pair.map(|(at, turn)| pose(at, turn))).collect();
        Self { options, ours, parry: parry.expect("the points span space"), places, poses }
    }

    /// A race of Carom's query and parry's.
    fn race<A: Into<Answer>>(
        &'a self,
        ours: impl Fn(&Posed<'_>, &Posed<'_>) -> A + 'a,
        theirs: impl Fn(&[Pose; 2], &dyn parry3d::shape::Shape) -> A + 'a,
    ) -> Race<'a> {
        Race::new(self.options, self.places.len())
            .enter(CAROM, move |i| {
                let [a, b] = self.places[i];
                ours(&self.ours.posed(a.0, a.1), &self.ours.posed(b.0, b.1))
            })
            .enter(PARRY, move |i| theirs(&self.poses[i], &*self.parry))
    }

    fn judge(&self, race: Race, rule: impl Fn(&Shape, &Shape, Answer) -> bool) -> Outcome {
        race.judge(|i, answer| {
            let [a, b] = self.places[i].map(|(at, turn)| self.ours.placed(Vec3::ONE, turn, at));
            rule(&a.into(), &b.into(), answer)
        })
    }

    fn overlaps(&self) -> Outcome {
        let race = self.race(
            |a, b| overlaps(a, b),
            |[p, q], it| query::intersection_test(p, it, q, it).expect(SUPPORTED).intersecting,
        );
        self.judge(race, referee::overlap)
    }

    fn contacts(&self) -> Outcome {
        let race = self.race(
            |a, b| whole(contact(a, b)).map(|contact| contact.depth),
            |[p, q], it| {
                whole(query::contact(p, it, q, it, 0.0)).expect(SUPPORTED).map(|it| -it.dist)
            },
        );
        self.judge(race, referee::contact)
    }

    /// Carom and Box3D give the closest points too; parry is asked only for the distance.
    fn distances(&self) -> Outcome {
        let race = self.race(
            |a, b| Answer::gap(whole(distance(a, b)).distance),
            |[p, q], it| Answer::gap(query::distance(p, it, q, it).expect(SUPPORTED).distance),
        );
        #[cfg(feature = "box3d")]
        let race = {
            let hull = box3d::Proxy::new(self.ours.stored_vertices());
            race.enter(BOX3D, move |i| {
                Answer::gap(hull.distance(self.places[i], &mut { box3d::Cache::EMPTY }))
            })
        };
        self.judge(race, referee::distance)
    }
}
