//! Searches with vector instructions.

/// `values.contains(needle)`, with AVX2 where the processor has it. Baseline x86-64 cannot compare 64-bit lanes.
///
/// A target without SSE2 uses soft floats, and the compiler does not support turning vectors on there.
#[inline]
pub(crate) fn contains<T: PartialEq>(values: &[T], needle: &T) -> bool {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    {
        cpufeatures::new!(avx2, "avx2");

        #[target_feature(enable = "avx2")]
        fn with_avx2<T: PartialEq>(values: &[T], needle: &T) -> bool {
            values.contains(needle)
        }

        // A short slice would not repay the call.
        if values.len() >= 64 && avx2::get() {
            // SAFETY: the processor has AVX2.
            return unsafe { with_avx2(values, needle) };
        }
    }
    values.contains(needle)
}

/// The offset of the first of 16 ascending positions that is not below `wanted`, or else 15. All are below 2^15.
#[inline(always)]
pub(crate) fn first_not_below(positions: &[u16; 16], wanted: u16) -> usize {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: the target has SSE2, and the two loads cover the array's 32 bytes, at any alignment.
    unsafe {
        use core::arch::x86_64::{
            _mm_cmplt_epi16, _mm_loadu_si128, _mm_movemask_epi8, _mm_packs_epi16, _mm_set1_epi16,
        };
        let [low, high] = [0, 8].map(|at| {
            _mm_cmplt_epi16(_mm_loadu_si128(positions.as_ptr().add(at).cast()), _mm_set1_epi16(wanted as i16))
        });
        (_mm_movemask_epi8(_mm_packs_epi16(low, high)) & 0x7fff).trailing_ones() as usize
    }
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    positions[..15].partition_point(|&position| position < wanted)
}
