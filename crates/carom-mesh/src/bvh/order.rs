//! The order in which a ray opens a node's children, worked out when the tree is built.
//!
//! A plane parts each child from the others, and the signs of a ray's direction say which side of
//! it comes first. So one order for each octant of directions spares a ray any sorting. Fuetterling
//! and others do this in "Accelerated Single Ray Tracing for Wide Vector Units" (2017).

use crate::simd::LANES;

/// Some lanes, one after another: a byte for each, in which that lane's bit is set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order(u64);

impl Order {
    /// All the lanes, from the first.
    pub const RISING: Self = Self(0x8040_2010_0804_0201);

    /// Without the lanes whose bits are not set.
    #[inline]
    pub const fn only(self, lanes: u32) -> Self {
        // The product has a copy of the bits in every byte.
        Self(self.0 & (lanes as u64 * (u64::MAX / 255)))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Removes the first lane. An empty order gives any.
    #[inline]
    pub fn take(&mut self) -> usize {
        let lane = self.0.trailing_zeros() as usize % LANES;
        self.0 &= self.0.wrapping_sub(1);
        lane
    }

    /// A bit for each lane.
    #[inline]
    pub fn lanes(self) -> u32 {
        // No two bytes share a bit, so they add up in the product's last byte without a carry.
        (self.0.wrapping_mul(u64::MAX / 255) >> 56) as u32
    }

    /// Neither may have had a lane removed.
    fn then(self, other: Self) -> Self {
        Self(self.0 | other.0 << (8 * self.0.count_ones()))
    }
}

/// An order for each octant that heads up z. The other four take them backwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orders([Order; 4]);

impl Orders {
    pub const EMPTY: Self = Self([Order(0); 4]);

    pub fn of_lane(lane: usize) -> Self {
        Self([Order(1 << lane); 4])
    }

    /// For the lanes of both, where those of `low` lie lower along `axis`.
    pub fn split(axis: usize, low: Self, high: Self) -> Self {
        Self(std::array::from_fn(|octant| {
            let (low, high) = (low.0[octant], high.0[octant]);
            if octant >> axis & 1 == 0 { low.then(high) } else { high.then(low) }
        }))
    }

    /// For lanes that lie row by row, `across` of them along x and the rows along z.
    pub const fn of_rows(across: u32) -> Self {
        let (mut backwards, mut lane) = (0, 0);
        while lane < LANES as u32 {
            backwards |= 1 << (8 * lane + (lane ^ (across - 1)));
            lane += 1;
        }
        Self([Order::RISING, Order(backwards), Order::RISING, Order(backwards)])
    }

    #[inline]
    pub fn only(self, lanes: u32) -> Self {
        let [a, b, c, d] = self.0;
        Self([a.only(lanes), b.only(lanes), c.only(lanes), d.only(lanes)])
    }

    /// `octant` has a bit for each axis along which the ray heads down.
    #[inline]
    pub fn towards(&self, octant: u32) -> Order {
        let is_reversed = octant & 4 != 0;
        let Order(lanes) = self.0[(octant ^ 0_u32.wrapping_sub(octant >> 2)) as usize % 4];
        Order(std::hint::select_unpredictable(is_reversed, lanes.swap_bytes(), lanes))
    }
}
