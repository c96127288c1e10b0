//! Every row of the table.

use crate::race::{EMBREE, PARRY, RAPIER};

pub struct Row {
    pub name: &'static str,
    pub about: &'static str,
    /// Whom Carom is compared with, if anyone.
    pub rivals: &'static [&'static str],
    pub unit: Unit,
    pub detail: Detail,
}

#[derive(Clone, Copy)]
pub enum Unit {
    Time,
    Bytes,
}

/// How a row's cases add up.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// They are too many to list: the table has their geometric mean, and the slowest.
    Summary,
    /// They have a line each.
    Series,
}

pub const BOX3D: &str = "Box3D";
pub const COLD: &str = "no cache";
pub const PLACED: &str = "placed";
pub const STORED: &str = "stored";
pub const OUR_MESH: &str = "our mesh";
pub const TEXTBOOK: &str = "textbook";
pub const UPRIGHT: &str = "upright";
pub const ONE_BY_ONE: &str = "one by one";
pub const READING: &str = "reading";
pub const TOBJ: &str = "tobj";
pub const ONE_THREAD: &str = "one thread";

const FIELD_RIVALS: &[&str] = &[OUR_MESH, PARRY];

const fn row(name: &'static str, about: &'static str, rivals: &'static [&'static str]) -> Row {
    Row { name, about, rivals, unit: Unit::Time, detail: Detail::Series }
}

impl Row {
    const fn with(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }
}

pub const ALL: &[Row] = &[
    row("ray-closest", "Closest hit, incoherent rays", &[PARRY, EMBREE]),
    row("ray-any", "Any hit, incoherent rays", &[PARRY, EMBREE]),
    row("ray-camera", "Closest hit, camera rays", &[PARRY, EMBREE]),
    row("ray-batch", "Closest hit, camera rays in one batch", &[ONE_BY_ONE]),
    row(
        "leaks",
        "Rays from inside a closed mesh at its vertices and edges; a miss is wrong",
        &[PARRY, EMBREE],
    ),
    row("build", "Building a mesh's tree, for each triangle", &[PARRY, EMBREE]),
    Row {
        unit: Unit::Bytes,
        ..row("memory", "A mesh and its tree, for each triangle", &[PARRY, EMBREE])
    },
    row("point-near", "Closest point on a mesh, from near its surface", &[PARRY]),
    row("point-far", "Closest point on a mesh, from anywhere in its box", &[PARRY]),
    row("mesh-sphere", "A sphere overlaps a mesh", &[PARRY]),
    row("mesh-capsule", "A capsule overlaps a mesh", &[PARRY]),
    row("mesh-box", "An oriented box overlaps a mesh", &[PARRY]),
    row("mesh-sweep", "A capsule swept against a mesh", &[PARRY]),
    row("mesh-small-capsule", "A capsule a sixteenth of a mesh's size overlaps it", &[PARRY]),
    row("mesh-small-sweep", "That capsule swept a long way against the mesh", &[PARRY]),
    row("mesh-mesh-overlap", "A mesh overlaps a placed copy", &[PARRY]),
    row("mesh-mesh-distance", "The distance from a mesh to a placed copy", &[PARRY]),
    row("clearance", "The clearance of two parts that nearly or exactly fit", &[]),
    row("tilted", "Long thin triangles that are tilted off the axes", &[UPRIGHT]),
    row("box-box-overlap", "Two oriented boxes overlap", &[PARRY]),
    row("box-triangle-overlap", "An oriented box overlaps a triangle", &[PARRY]),
    row("box-box-contact", "The contact of two oriented boxes", &[PARRY]),
    row("box-capsule-distance", "The distance from an oriented box to a capsule", &[PARRY]),
    row("hull-overlap", "Two posed 32-point hulls overlap", &[PARRY]),
    row("hull-distance", "The distance between two posed hulls, from cold", &[PARRY, BOX3D]),
    row("hull-contact", "The contact of two posed 32-point hulls", &[PARRY]),
    row("round", "Distance and contact among spheres and capsules", &[TEXTBOOK]),
    row("pose", "Posing a hull", &[PLACED]),
    row("warm-manifolds", "The manifold of a pair that moves a little each frame", &[BOX3D, PARRY]),
    row("warm-distance", "The distance of a pair that moves a little each frame", &[BOX3D, COLD]),
    row("mesh-manifolds", "The manifolds of a shape on rolling ground", &[PARRY]),
    row("turning-sweep", "Two 32-point hulls that turn as they move", &[BOX3D, PARRY]),
    row("field-ray", "A ray of 200 m on a height field", FIELD_RIVALS),
    row("field-sweep", "A capsule swept against a height field", FIELD_RIVALS),
    row("field-manifolds", "The manifolds of a shape on a height field", FIELD_RIVALS),
    row("field-edit", "Digging 16 × 16 heights out of a shared field", &[PARRY]),
    Row {
        unit: Unit::Bytes,
        ..row("field-memory", "A height field and its tree, for each height", &[PARRY])
    },
    row("compound", "Queries on a posed compound of twelve parts", &[PARRY]),
    row("broad-all", "All overlapping pairs when every box moves, for each box", &[PARRY]),
    row("broad-few", "All overlapping pairs when 5% of the boxes move, for each box", &[PARRY]),
    row(
        "bodies-all",
        "Events and manifolds among 10,000 bodies that all move, for each body",
        &[PARRY],
    ),
    row(
        "bodies-few",
        "Events and manifolds among 10,000 bodies of which 5% move, for each body",
        &[PARRY],
    ),
    row("scene-ray", "A ray into 10,000 placed meshes", &[PARRY]),
    row("mover-stand", "A tick of a character who stands on a floor", &[RAPIER]),
    row("mover-wall", "A tick of a character who slides along a wall", &[RAPIER]),
    row("mover-stairs", "A tick of a character who climbs stairs", &[RAPIER]),
    row(
        "other",
        "Every pair and query that parry answers, with shapes chosen at run time",
        &[PARRY],
    )
    .with(Detail::Summary),
    row("ties-pairs", "Shapes that touch exactly", &[PARRY]).with(Detail::Summary),
    row("ties-rays", "Rays straight down onto a grid's vertices", &[PARRY]),
    row("aabb", "The box round a million points, for each point", &[READING, PARRY]),
    row("obj", "OBJ bytes to triangles without a tree, for each byte", &[TOBJ]),
    row("threads-rays", "A batch of rays on two threads, by the wall clock", &[ONE_THREAD]),
    row("threads-build", "Building a tree on two threads, by the wall clock", &[ONE_THREAD]),
    row("placed-ray", "Closest hit on a turned and moved mesh", &[STORED]),
    row("placed-point", "Closest point on a turned and moved mesh", &[STORED]),
    row("placed-capsule", "A capsule overlaps a turned and moved mesh", &[STORED]),
    row("scale-build", "The build, for each of 1k to 10M triangles", &[PARRY]),
    row("scale-ray", "Closest hit on 1k to 10M triangles", &[PARRY]),
    row("scale-point", "Closest point on 1k to 10M triangles", &[PARRY]),
    row("scale-broad", "All overlapping pairs, for each of 1k to 1M moving boxes", &[PARRY]),
    row("scale-scene", "A ray into 1k to 1M placed meshes", &[PARRY]),
];
