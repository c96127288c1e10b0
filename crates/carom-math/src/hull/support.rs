//! Which vertex of a hull is furthest along a direction.
//!
//! A small hull is scanned with SIMD. A large one looks the direction up in its Gauss map, and
//! compares only the few vertices that it finds there.
//!
//! Both name the furthest vertex, to the rounding of an `f64` dot product, so a caller can use the
//! answer as a proof.

use super::gauss_map::GaussMap;
use crate::{
    portable::Float,
    tolerance::{DIRECTION_LENGTHS, SCAN_ROUNDING},
};
use glam::{DVec3, Vec3, Vec4};

/// Finds a hull's furthest vertex without allocating.
#[derive(Debug)]
pub(super) enum SupportMap {
    UpTo8(Scan<2>),
    UpTo16(Box<Scan<4>>),
    UpTo32(Box<Scan<8>>),
    Large(Box<GaussMap>),
}

impl SupportMap {
    /// `center` and `half_extents` are those of the box around `vertices`.
    pub fn new(vertices: &[Vec3], center: DVec3, half_extents: DVec3) -> Self {
        let size = half_extents.max_element().at_least(f64::MIN_POSITIVE);
        let unit = || vertices.iter().map(|vertex| ((vertex.as_dvec3() - center) / size).as_vec3());
        match vertices.len() {
            ..=8 => Self::UpTo8(Scan::new(unit())),
            9..=16 => Self::UpTo16(Box::new(Scan::new(unit()))),
            17..=32 => Self::UpTo32(Box::new(Scan::new(unit()))),
            _ => Self::Large(Box::new(GaussMap::new(vertices))),
        }
    }

    /// The index of the furthest of `vertices`, which are those that this was made from.
    ///
    /// The direction comes as three numbers, since a vector would be handed over through memory.
    pub fn furthest(&self, vertices: &[Vec3], x: f64, y: f64, z: f64) -> usize {
        let direction = DVec3::new(x, y, z);
        let found = match self {
            Self::UpTo8(scan) => scan.furthest(vertices, direction),
            Self::UpTo16(scan) => scan.furthest(vertices, direction),
            Self::UpTo32(scan) => scan.furthest(vertices, direction),
            Self::Large(map) => map.furthest(vertices, direction),
        };
        found.unwrap_or_else(|| brute_force(vertices, x, y, z))
    }
}

/// The plain way, for directions of extreme length.
#[cold]
fn brute_force(vertices: &[Vec3], x: f64, y: f64, z: f64) -> usize {
    let direction = DVec3::new(x, y, z) / DVec3::new(x, y, z).abs().max_element();
    let height = |index: &usize| vertices[*index].as_dvec3().dot(direction);
    (0..vertices.len()).max_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or(0)
}

/// `GROUPS` groups of four vertices, stored by axis, moved and scaled into the cube from -1 to 1.
#[derive(Debug)]
pub(super) struct Scan<const GROUPS: usize> {
    groups: [[Vec4; 3]; GROUPS],
    /// One bit for each lane that holds a vertex. The rest hold copies of the first.
    used: u32,
}

impl<const GROUPS: usize> Scan<GROUPS> {
    fn new(vertices: impl Iterator<Item = Vec3>) -> Self {
        let vertices: Vec<Vec3> = vertices.collect();
        let at = |index: usize| *vertices.get(index).unwrap_or(&vertices[0]);
        let group = |first: usize| {
            [0, 1, 2].map(|axis| Vec4::from([0, 1, 2, 3].map(|lane| at(first + lane)[axis])))
        };
        Self {
            groups: std::array::from_fn(|index| group(4 * index)),
            used: u32::MAX >> (32 - vertices.len()),
        }
    }

    #[inline(always)]
    fn furthest(&self, vertices: &[Vec3], direction: DVec3) -> Option<usize> {
        let rounded = direction.as_vec3();
        let length = rounded.abs().element_sum();
        if !DIRECTION_LENGTHS.contains(&length) {
            return None;
        }
        let mut heights = [Vec4::ZERO; GROUPS];
        for (height, [x, y, z]) in heights.iter_mut().zip(&self.groups) {
            *height = *x * rounded.x + *y * rounded.y + *z * rounded.z;
        }
        // Halving keeps the chain of dependent steps short.
        let (mut tops, mut count) = (heights, GROUPS);
        while count > 1 {
            count /= 2;
            for index in 0..count {
                tops[index] = tops[index].max(tops[index + count]);
            }
        }
        // Any vertex within rounding of the highest may be the true highest.
        let threshold = Vec4::splat(tops[0].max_element() - SCAN_ROUNDING * length);
        let mut candidates = 0;
        for (index, height) in heights.iter().enumerate() {
            candidates |= height.cmpge(threshold).bitmask() << (4 * index);
        }
        candidates &= self.used;

        // Usually there is one. An edge or a face square to the direction is settled in f64.
        let height = |index: usize| vertices[index].as_dvec3().dot(direction);
        let mut best = candidates.trailing_zeros() as usize;
        candidates &= candidates - 1;
        while candidates != 0 {
            let other = candidates.trailing_zeros() as usize;
            best = std::hint::select_unpredictable(height(other) > height(best), other, best);
            candidates &= candidates - 1;
        }
        Some(best)
    }
}
