//! A height field answers as the mesh of its triangles does.

use crate::{models, shapes::*};
use carom_query::{glam::*, *};
use std::ops::ControlFlow::Continue;

/// A field as plain lists, from which its mesh is made without the library's help.
#[derive(Clone)]
struct Plan {
    columns: usize,
    heights: Vec<f32>,
    cell: Vec2,
    holes: Vec<bool>,
}

impl Plan {
    fn random(random: &mut Random, [columns, rows]: [usize; 2], hole_share: f32) -> Self {
        let heights = (0..columns * rows).map(|_| random.number() / 2.0).collect();
        let cells = (columns - 1) * (rows - 1);
        let mut holes: Vec<_> = (0..cells).map(|_| random.rng.f32() < hole_share).collect();
        holes[random.rng.usize(..cells)] = false;
        let cell = 2.0 / vec2(columns as f32 - 1.0, rows as f32 - 1.0);
        Self { columns, heights, cell, holes }
    }

    fn field(&self) -> HeightField {
        let rows = self.heights.len() / self.columns;
        let mut field =
            HeightField::new(self.columns, rows, self.heights.clone(), self.cell).unwrap();
        for cell in (0..self.holes.len()).filter(|&cell| self.holes[cell]) {
            let (row, column) = (cell / (self.columns - 1), cell % (self.columns - 1));
            field.set_holes(row..row + 1, column..column + 1, true).unwrap();
        }
        field
    }

    /// The mesh, and the field's index for each of its triangles.
    fn mesh(&self) -> (Mesh, Vec<usize>) {
        let width = self.columns;
        let vertex = |(at, &height): (usize, &f32)| {
            vec3((at % width) as f32 * self.cell.x, height, (at / width) as f32 * self.cell.y)
        };
        let (mut triangles, mut indices) = (Vec::new(), Vec::new());
        for cell in (0..self.holes.len()).filter(|&cell| !self.holes[cell]) {
            let (first, width) = ((cell + cell / (width - 1)) as u32, width as u32);
            triangles.extend([
                [first, first + width, first + width + 1],
                [first, first + width + 1, first + 1],
            ]);
            indices.extend([2 * cell, 2 * cell + 1]);
        }
        (
            Mesh::new(self.heights.iter().enumerate().map(vertex).collect(), triangles).unwrap(),
            indices,
        )
    }
}

/// Sizes on both sides of a block, a strip, a tile and a branch.
const SIZES: [[usize; 2]; 8] =
    [[2, 2], [3, 5], [9, 4], [17, 17], [18, 33], [2, 150], [66, 35], [130, 3]];

fn each_field(mut check: impl FnMut(&HeightField, &Mesh, &[usize], &mut Random)) {
    for mut random in [Random::smooth(seed()), Random::on_grid(seed())] {
        for (size, hole_share) in SIZES.into_iter().flat_map(|size| [(size, 0.0), (size, 0.4)]) {
            let plan = Plan::random(&mut random, size, hole_share);
            let ((mesh, indices), field) = (plan.mesh(), plan.field());
            check(&field, &mesh, &indices, &mut random);
            let scale = (random.vector().abs() + 0.5).copysign(random.vector());
            let by = Placement::new(scale, random.rotation(), random.vector());
            check(&field.transformed(by), &mesh.transformed(by), &indices, &mut random);
        }
    }
}

#[test]
fn it_has_the_triangles_and_the_bounds_of_its_mesh() {
    each_field(|field, mesh, indices, _| {
        let expected: Vec<_> = indices.iter().copied().zip(mesh.triangles()).collect();
        assert_eq!(Vec::from_iter(field.instance().triangles()), expected);
        let mut visited = Vec::new();
        _ = field.instance().visit::<()>(
            |_| true,
            |index, triangle| {
                visited.push((index, *triangle));
                Continue(())
            },
        );
        visited.sort_by_key(|it| it.0);
        assert_eq!(visited, expected);
        assert_eq!(bounds(field), bounds(mesh));
        let drawn = to_mesh(field, 3).unwrap();
        assert!((0..indices.len()).all(|it| {
            drawn.face_normal(it).unwrap().abs_diff_eq(mesh.face_normal(it).unwrap(), 1e-6)
        }));
    });
}

#[test]
fn a_ray_hits_it_exactly_where_it_hits_the_mesh() {
    let mut hits = 0;
    each_field(|field, mesh, indices, random| {
        for round in 0..100 {
            // Half of them are aimed at a vertex, where a crack would be.
            let (origin, corner) =
                (random.vector() * 3.0, mesh.triangle(random.rng.usize(..indices.len())).b);
            let path = Segment::new(
                origin,
                if round % 2 == 0 { corner } else { random.vector() + vec3(1.0, 0.0, 1.0) },
            );
            let renumbered = |hit: RayHit| {
                (hit.triangle.map(|it| indices[it]), hit.distance, hit.normal, hit.side)
            };
            let found =
                raycast(field, path).map(|it| (it.triangle, it.distance, it.normal, it.side));
            assert_eq!(found, raycast(mesh, path).map(renumbered), "{field:?} {path:?}");
            assert_eq!(overlaps(field, &path), found.is_some());
            assert_eq!(raycast_all(field, path).len(), raycast_all(mesh, path).len());
            assert!(round % 2 == 1 || found.is_some());
            hits += usize::from(found.is_some());
        }
    });
    assert!(hits > 3500, "{hits}");
}

#[test]
fn a_steep_or_short_cast_at_a_cell_border_meets_every_triangle_that_the_mesh_has_there() {
    let mut hits = 0;
    each_field(|field, mesh, indices, random| {
        let up = field.placement().map_or(DVec3::Y, |it| it.to_world().matrix3.y_axis).as_vec3();
        for round in 0..60 {
            let Triangle { a, b, .. } = mesh.triangle(random.rng.usize(..indices.len()));
            let target = [a, a.midpoint(b), a + random.vector() * 0.05][round % 3];
            let slant = [Vec3::ZERO, random.vector() * 0.02][round / 3 % 2];
            let path = Segment::new(target + up + slant, target - up - slant);
            let expected = raycast_all(mesh, path).len();
            assert_eq!(raycast_all(field, path).len(), expected, "{field:?} {path:?}");
            assert_eq!(overlaps(field, &path), expected > 0, "{field:?} {path:?}");
            hits += expected;
        }
    });
    assert!(hits > 3500, "{hits}");
}

#[test]
fn every_shape_meets_it_as_it_meets_the_mesh() {
    let (lump, mut touches) = (models::lump(2, 1), 0);
    let other = Plan::random(&mut Random::smooth(9), [5, 4], 0.2).field();
    each_field(|field, mesh, _, random| {
        let mut shapes: Vec<Shape> =
            (0..KINDS).map(|kind| random.scaled_shape(kind, 0.4)).collect();
        shapes.extend([lump.solid(true).into(), other.clone().into()]);
        for shape in shapes {
            let middle = mesh.bounds().center() + random.vector();
            let (b, motion) = (&shape.posed(middle, random.rotation()), random.vector());
            let close = |p: f32, q: f32| assert!((p - q).abs() < 1e-5, "{p} {q} {field:?} {b:?}");
            assert_eq!(overlaps(field, b), overlaps(mesh, b), "{field:?} {b:?}");
            assert_eq!(within(b, field, 0.1), within(b, mesh, 0.1));
            close(distance(b, field).distance, distance(b, mesh).distance);
            let time = |hit: Option<SweepHit>| hit.map_or(2.0, |hit| hit.time);
            close(
                time(sweep(field, Vec3::ZERO, b, motion)),
                time(sweep(mesh, Vec3::ZERO, b, motion)),
            );
            assert_eq!(contacts(field, b).len(), contacts(mesh, b).len());
            assert_eq!(manifolds(field, b, 0.05).is_empty(), manifolds(mesh, b, 0.05).is_empty());
            if let Some(push) = contact(field, b) {
                let freed = b.posed(push.normal * (push.depth + 1e-4), Quat::IDENTITY);
                assert!(contact(mesh, &freed).is_none_or(|it| it.depth < 1e-3), "{push:?} {b:?}");
                touches += 1;
            }
        }
    });
    assert!(touches > 200, "{touches}");
}

#[test]
fn a_turning_sweep_and_a_pose_agree_with_the_mesh() {
    each_field(|field, mesh, _, random| {
        let (at, turn) = (random.vector(), random.rotation());
        let (field, mesh) = (field.posed(at, turn), mesh.posed(at, turn));
        let rod = Capsule::new(Vec3::Y * 5.0, Vec3::Y * 6.0, 0.1);
        let fall = Motion::new(bounds(&mesh).center() - rod.a).turning(rod.a, random.vector());
        let [p, q] = [field.as_shape(), mesh.as_shape()].map(|it| {
            sweep_turning(&it, Motion::default(), &rod, fall).map_or(2.0, |hit| hit.time)
        });
        assert!((p - q).abs() < 1e-4, "{p} {q}");
    });
}

#[test]
fn edits_give_the_field_that_would_be_built_and_leave_clones_alone() {
    let random = &mut Random::smooth(seed());
    let (columns, rows) = (70, 50);
    let mut plan = Plan::random(random, [columns, rows], 0.0);
    let (mut field, first) =
        (plan.field().placed(Vec3::ONE, Quat::IDENTITY, Vec3::Y), plan.clone());
    let clone = field.clone();
    for round in 0..60 {
        let mut range = |count: usize| {
            let start = random.rng.usize(..count);
            start..random.rng.usize(start..=count.min(start + 20))
        };
        let (down, across) = (range(rows - round % 2), range(columns - round % 2));
        let places = down.clone().flat_map(|row| across.clone().map(move |column| (row, column)));
        if round % 2 == 0 {
            let raise = |row, column, height| height + (row as f32 - column as f32) / 16.0;
            places.for_each(|(i, j)| {
                plan.heights[i * columns + j] = raise(i, j, plan.heights[i * columns + j])
            });
            field.edit_heights(down, across, raise).unwrap();
        } else {
            places.for_each(|(i, j)| plan.holes[i * (columns - 1) + j] = round % 3 != 0);
            field.set_holes(down, across, round % 3 != 0).unwrap();
        }
        let mesh = plan.mesh().0.placed(Vec3::ONE, Quat::IDENTITY, Vec3::Y);
        assert!(field.instance().triangles().map(|it| it.1).eq(mesh.triangles()));
        assert_eq!(field.bounds(), mesh.bounds());
        for point in [(); 20].map(|()| random.vector() * 2.0 + 1.0) {
            assert_eq!(closest_point(&field, point).distance, closest_point(&mesh, point).distance);
        }
    }
    assert_ne!(field, clone);
    assert_eq!(clone, first.field().placed(Vec3::ONE, Quat::IDENTITY, Vec3::Y));
}

#[test]
fn a_refused_edit_names_its_cause_and_changes_nothing() {
    let flat = HeightField::new(3, 4, vec![0.0; 12], Vec2::ONE).unwrap();
    let mut field = flat.placed(Vec3::splat(1e10), Quat::IDENTITY, Vec3::ZERO);
    let before = field.clone();
    let errors = [
        field.edit_heights(0..5, 0..1, |_, _, it| it),
        field.edit_heights(1..4, 1..3, |row, _, _| 1.0 / (row as f32 - 2.0)),
        field.edit_heights(0..1, 0..1, |_, _, _| 1e30),
        field.set_holes(0..1, 2..3, true),
        field.set_holes(0..3, 0..2, true),
    ];
    assert_eq!(
        errors.map(|it| it.unwrap_err().to_string()),
        [
            "height_field.heights: rows 0..5 are not within 0..4",
            "height_field.heights[2][1]: must be finite",
            "height_field.scale: puts a vertex beyond the range of f32",
            "height_field.holes: columns 2..3 are not within 0..2",
            "height_field.holes: must leave at least one cell",
        ]
    );
    assert_eq!(field, before);
    let field_of = |columns, rows, count, cell| {
        HeightField::new(columns, rows, vec![0.0; count], [1.0, cell])
            .unwrap_err()
            .field()
            .to_owned()
    };
    assert_eq!(
        [field_of(1, 2, 2, 1.0), field_of(2, 2, 5, 1.0), field_of(usize::MAX, 2, 4, 1.0)],
        ["heights"; 3]
    );
    assert_eq!([0.0, -1.0, f32::NAN, f32::MAX].map(|cell| field_of(2, 3, 6, cell)), ["cell"; 4]);
}

#[test]
fn it_encloses_nothing_but_a_piece_of_it_can_be_buried() {
    let mut islands = HeightField::new(40, 3, vec![0.0; 120], Vec2::ONE).unwrap();
    assert!(!contains(&islands, vec3(1.0, -0.5, 1.0)));
    let vault = models::block(Aabb::new(vec3(19.5, -1.0, -1.0), vec3(25.5, 1.0, 3.0))).solid(true);
    islands.set_holes(0..2, 1..21, true).unwrap();
    islands.set_holes(0..2, 23..39, true).unwrap();
    assert!(overlaps(&islands, &vault) && !overlaps(&islands, &vault.solid(false)));
    islands.set_holes(0..2, 21..23, true).unwrap();
    assert!(!overlaps(&islands, &vault));
}

#[test]
fn the_heights_under_a_hole_may_be_anything() {
    let mut field = HeightField::new(4, 4, vec![0.0; 16], Vec2::ONE).unwrap();
    field.set_holes(0..2, 0..2, true).unwrap();
    field.edit_heights(1..2, 1..2, |_, _, _| f32::MIN).unwrap();
    assert_eq!(field.bounds(), Aabb::new(Vec3::ZERO, vec3(3.0, 0.0, 3.0)));
    assert_eq!(closest_point(&field, vec3(1.0, -2.0, 2.5)).distance, 2.0);
    assert!(!overlaps(&field, &Ray::new(vec3(1.2, 1.0, 1.1), Vec3::NEG_Y)));
}

#[test]
fn a_box_on_a_level_field_gets_one_manifold_and_slides_over_the_seams() {
    let floor = HeightField::new(40, 40, vec![0.0; 1600], [0.3, 0.3]).unwrap();
    let brick = Obb::new(vec3(4.8, 0.4999, 4.8), Vec3::splat(0.5), Quat::from_rotation_y(0.4));
    let found = manifolds(&floor, &brick, 0.02);
    assert_eq!((found.len(), found[0].normal, found[0].points().len()), (1, Vec3::Y, 4));
    assert_eq!(sweep_closing(&floor, Vec3::ZERO, &brick, vec3(4.0, 0.0, 1.0)), None);
}
