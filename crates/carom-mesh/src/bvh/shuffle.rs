//! Handing a leaf's twelve vertices out to its eight lanes.

use crate::simd::Lanes;
use fearless_simd::{prelude::*, u32x8};

/// For each lane, the number that the last four bits of its index name: one of the eight in
/// `first`, or of the four that `last` holds twice over.
#[inline(always)]
pub fn shuffle<S: Simd>(simd: S, [first, last]: [Lanes<S>; 2], indices: u32x8<S>) -> Lanes<S> {
    #[cfg(target_arch = "x86_64")]
    if let fearless_simd::Level::Avx2(avx2) = simd.level() {
        let [first, last] = [first.to_array(), last.to_array()];
        return x86::shuffle(avx2, first, last, indices.to_array()).simd_into(simd);
    }
    // The portable shuffle moves bytes, so name the four of each number.
    let bytes = (indices & u32x8::splat(simd, 15)) * 0x0404_0404 + 0x0302_0100;
    first.to_bytes().concat_swizzle_dyn(last.to_bytes(), bytes.to_bytes()).bitcast()
}

/// AVX2 moves whole numbers in a third of the instructions that bytes take.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use fearless_simd::{f32x8, prelude::*, u32x8};
    use std::arch::x86_64::*;

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn shuffle(avx2: Avx2, first: [f32; 8], last: [f32; 8], indices: [u32; 8]) -> [f32; 8] {
            let indices = u32x8::load_array(avx2, indices).into();
            let first = _mm256_permutevar8x32_ps(f32x8::load_array(avx2, first).into(), indices);
            let last = _mm256_permutevar_ps(f32x8::load_array(avx2, last).into(), indices);
            let is_last = _mm256_castsi256_ps(_mm256_slli_epi32::<28>(indices));
            f32x8::simd_from(avx2, _mm256_blendv_ps(first, last, is_last)).to_array()
        }
    );
}
