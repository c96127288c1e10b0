//! Handing a leaf's twelve vertices out to its eight lanes.

use crate::simd::Lanes;
use fearless_simd::{prelude::*, u32x8};

/// For each lane, the number that the last four bits of its index name: one of the eight in
/// `first`, or of the four that `last` holds twice over.
#[inline(always)]
pub fn shuffle<S: Simd>(simd: S, [first, last]: [Lanes<S>; 2], indices: u32x8<S>) -> Lanes<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(lanes) = x86::shuffle(simd.level(), [first.into(), last.into()], indices.into()) {
        return lanes.simd_into(simd);
    }
    // The portable shuffle moves bytes, so name the four of each number.
    let bytes = (indices & u32x8::splat(simd, 15)) * 0x0404_0404 + 0x0302_0100;
    first.to_bytes().concat_swizzle_dyn(last.to_bytes(), bytes.to_bytes()).bitcast()
}

/// These move whole numbers, in a third of the instructions that bytes take or fewer.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use fearless_simd::{Level, f32x8, kernel, prelude::*, u32x8};
    use std::arch::x86_64::*;

    #[inline(always)]
    pub fn shuffle(
        level: Level,
        [first, last]: [[f32; 8]; 2],
        indices: [u32; 8],
    ) -> Option<[f32; 8]> {
        let avx2 = level.as_avx2()?;
        let first = f32x8::load_array(avx2, first).into();
        let last = f32x8::load_array(avx2, last).into();
        let indices = u32x8::load_array(avx2, indices).into();
        let lanes = match level.as_avx512() {
            Some(avx512) => on_avx512(avx512, first, last, indices),
            None => on_avx2(avx2, first, last, indices),
        };
        Some(f32x8::simd_from(avx2, lanes).into())
    }

    kernel!(
        #[inline(always)]
        fn on_avx512(avx512: Avx512, first: __m256, last: __m256, indices: __m256i) -> __m256 {
            _mm256_permutex2var_ps(first, indices, last)
        }
    );

    kernel!(
        #[inline(always)]
        fn on_avx2(avx2: Avx2, first: __m256, last: __m256, indices: __m256i) -> __m256 {
            let is_last = _mm256_castsi256_ps(_mm256_slli_epi32::<28>(indices));
            let first = _mm256_permutevar8x32_ps(first, indices);
            _mm256_blendv_ps(first, _mm256_permutevar_ps(last, indices), is_last)
        }
    );
}
