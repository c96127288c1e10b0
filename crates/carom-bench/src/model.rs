//! The meshes that the races run on: files, and generated ones.

use crate::{convert::vector, failure::Failure, random::Random};
use carom_query::{
    Aabb, Mesh, Ray,
    glam::{Quat, Vec3, vec3},
};
use parry3d::shape::TriMesh;
use std::{
    f32::consts::{FRAC_PI_4, PI, TAU},
    fmt::Write,
    path::Path,
};

/// The length of a model's bounding diagonal. The sizes of all queries are chosen for it.
pub const SIZE: f32 = 10.0;

/// Bare triangles, from which each library builds its own mesh.
#[derive(Clone, Default)]
pub struct Model {
    pub vertices: Vec<Vec3>,
    pub indices: Vec<[u32; 3]>,
    /// The file that it came from.
    file: Option<Vec<u8>>,
}

impl Model {
    pub fn load(path: &Path) -> Result<Self, Failure> {
        let loaded = carom_obj::Loader::new().load(path)?;
        let (vertices, indices) = (loaded.vertices().to_vec(), loaded.indices().to_vec());
        let model = Self { vertices, indices, file: Some(std::fs::read(path)?) }.normalised();
        match model.vertices.iter().all(|vertex| vertex.is_finite()) {
            true => Ok(model),
            false => Err(format!(
                "{}: the model cannot be scaled to the benchmark's size",
                path.display()
            )
            .into()),
        }
    }

    /// Rolling hills of about this many triangles.
    pub fn terrain(triangles: usize) -> Self {
        let side = (triangles / 2).isqrt() as u32;
        let mut model = Self::default();
        model.add_grid([side; 2], |x, z| vec3(x, hills(x, z), z));
        model.normalised()
    }

    /// A tiled floor and walls under a thicket of girders, whose triangles are 1000:1 and lie
    /// diagonally.
    pub fn level(girders: usize) -> Self {
        let (mut model, mut random) = (Self::default(), Random::new(7));
        model.add_grid([24; 2], |x, z| vec3(x, 0.0, z));
        for _ in 0..24 {
            let (start, along) =
                (random.in_cube() * vec3(0.8, 0.0, 0.8), [Vec3::X, Vec3::Z][random.below(2)]);
            model.add_grid([4, 2], |u, v| start + along * 0.2 * u + Vec3::Y * 0.1 * v);
        }
        for _ in 0..girders {
            let heading = Quat::from_rotation_y(FRAC_PI_4 * (2 * random.below(4) + 1) as f32);
            let turn = heading * Quat::from_rotation_z(random.between(0.0, 0.7));
            let (center, length) = (
                vec3(0.1, 0.12, 0.1) + random.in_cube() * vec3(0.8, 0.2, 0.8),
                random.between(0.15, 0.35),
            );
            // Twelve strips round a tube, each a thousandth as wide as it is long.
            let radius = 12.0 * length / 1000.0 / TAU;
            model.add_grid([1, 12], |u, v| {
                center
                    + turn
                        * vec3(
                            (u - 0.5) * length,
                            radius * (v * TAU).cos(),
                            radius * (v * TAU).sin(),
                        )
            });
        }
        model.normalised()
    }

    /// A closed, slightly bumpy ball of `2 × side²` triangles round the origin.
    pub fn rock(side: u32, radius: f32) -> Self {
        let (mut model, mut random, poles) = (Self::default(), Random::new(5), side * side);
        for index in 0..poles {
            let (ring, step) = (index / side, index % side);
            let (down, round) =
                ((ring + 1) as f32 / (side + 1) as f32 * PI, step as f32 / side as f32 * TAU);
            let direction = vec3(down.sin() * round.cos(), down.cos(), down.sin() * round.sin());
            model.vertices.push(direction * radius * random.between(1.0, 1.007));
            let next = ring * side + (step + 1) % side;
            if ring == 0 {
                model.indices.push([poles, next, index]);
            }
            match ring + 1 < side {
                true => model
                    .indices
                    .extend([[index, next, index + side], [next, next + side, index + side]]),
                false => model.indices.push([poles + 1, index, next]),
            }
        }
        model.vertices.extend([Vec3::Y * radius, Vec3::NEG_Y * radius]);
        model
    }

    /// Adds a sheet of quads. `point` takes two coordinates from 0 to 1.
    pub fn add_grid(&mut self, [columns, rows]: [u32; 2], point: impl Fn(f32, f32) -> Vec3) {
        let stride = columns + 1;
        for (row, column) in
            (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column)))
        {
            let here = self.vertices.len() as u32;
            self.vertices.push(point(column as f32 / columns as f32, row as f32 / rows as f32));
            if column < columns && row < rows {
                self.indices.extend([
                    [here, here + stride, here + 1],
                    [here + 1, here + stride, here + stride + 1],
                ]);
            }
        }
    }

    fn normalised(mut self) -> Self {
        let bounds = self.bounds();
        let scale = SIZE / bounds.size().length();
        self.vertices.iter_mut().for_each(|vertex| *vertex = (*vertex - bounds.center()) * scale);
        self
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::from_points(&self.vertices).expect("a model has finite vertices")
    }

    pub fn for_carom(&self) -> Mesh {
        Mesh::new(self.vertices.clone(), self.indices.clone()).expect("a model is a valid mesh")
    }

    pub fn for_parry(&self) -> TriMesh {
        TriMesh::new(self.vertices.iter().copied().map(vector).collect(), self.indices.clone())
            .expect("it has triangles")
    }

    /// The model as an OBJ file: the original, if there is one.
    pub fn obj(&self) -> Vec<u8> {
        self.file.clone().unwrap_or_else(|| {
            let mut text = String::new();
            let vertices = self
                .vertices
                .iter()
                .try_for_each(|v| writeln!(text, "v {:.6} {:.6} {:.6}", v.x, v.y, v.z));
            let faces = self
                .indices
                .iter()
                .try_for_each(|[a, b, c]| writeln!(text, "f {} {} {}", a + 1, b + 1, c + 1));
            vertices.and(faces).expect("a string takes any text");
            text.into_bytes()
        })
    }

    pub fn corners(&self, triangle: usize) -> [Vec3; 3] {
        self.indices[triangle].map(|index| self.vertices[index as usize])
    }

    /// The centre of a random triangle, moved by up to `reach`.
    pub fn near_surface(&self, random: &mut Random, reach: f32) -> Vec3 {
        self.corners(random.below(self.indices.len())).iter().sum::<Vec3>() / 3.0
            + random.offset(0.0, reach)
    }

    /// Rays from all round the model to points in its box.
    pub fn incoherent_rays(&self, count: usize) -> Vec<Ray> {
        let bounds = self.bounds();
        Random::new(1).list(count, |random| {
            let origin = random.direction() * SIZE;
            Ray::new(origin, (bounds.min + bounds.size() * random.in_cube() - origin).normalize())
        })
    }
}

/// The height of a landscape that has a few large hills in each unit, and smaller ones on those.
pub fn hills(x: f32, z: f32) -> f32 {
    let octave = |octave: i32| {
        let (frequency, phase) = (7.0 * 2.03_f32.powi(octave), octave as f32);
        (x * frequency + z * phase + phase).sin()
            * (z * frequency - x * phase * 2.0).cos()
            * 0.5_f32.powi(octave)
    };
    0.06 * (0..7).map(octave).sum::<f32>()
}

/// The rays of a square picture of a model, row by row.
pub fn camera_rays(count: usize) -> Vec<Ray> {
    let (side, eye) = (count.isqrt(), vec3(0.4, 0.5, 0.77).normalize() * SIZE);
    let (forward, right) = (-eye.normalize(), Vec3::Y.cross(eye).normalize());
    let slope = |pixel: usize| (pixel as f32 / (side - 1) as f32 - 0.5) * 0.6;
    let direction =
        |pixel| forward + right * slope(pixel % side) + right.cross(forward) * slope(pixel / side);
    (0..side * side).map(|pixel| Ray::new(eye, direction(pixel).normalize())).collect()
}
