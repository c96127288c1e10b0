//! Asking for a part of a large tree before it is needed, so that the wait for memory overlaps
//! other work.

use super::{Bvh, Node};
use crate::simd::each_lane;
use fearless_simd::Simd;

/// A tree with no more leaves than this, about 3 MB in all, stays in the cache, where asking only
/// costs time.
const MAX_CACHED_LEAVES: usize = 8192;

impl Bvh {
    /// Asks for the children whose bits are set in `lanes`.
    #[inline(always)]
    pub fn prefetch(&self, simd: impl Simd, parent: &Node, lanes: u32) {
        if self.leaves.len() <= MAX_CACHED_LEAVES {
            return;
        }
        for lane in each_lane(lanes & parent.used()) {
            let child = parent.children[lane];
            let leaf = self.leaves.as_ptr().wrapping_add(child.index()).cast();
            let node = self.nodes.as_ptr().wrapping_add(child.index()).cast();
            prefetch(simd, std::hint::select_unpredictable(child.is_leaf(), leaf, node));
        }
    }
}

/// A hint, which reads nothing and so is harmless at any address.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn prefetch(simd: impl Simd, start: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    const CACHE_LINE: usize = 64;
    fearless_simd::kernel!(
        #[inline]
        fn lines(sse2: Sse2, start: *const i8) {
            for line in 0..size_of::<Node>() / CACHE_LINE {
                _mm_prefetch::<_MM_HINT_T0>(start.wrapping_add(line * CACHE_LINE));
            }
        }
    );
    if let Some(sse2) = simd.level().as_sse2() {
        lines(sse2, start);
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch(_: impl Simd, _: *const i8) {}
