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

        if values.len() >= crate::tuning::FEWEST_FOR_AVX2 && avx2::get() {
            // SAFETY: the processor has AVX2.
            return unsafe { with_avx2(values, needle) };
        }
    }
    values.contains(needle)
}

/// The offset of the first of 32 ascending positions that is not below `wanted`, or else 31. All are below 2^15.
#[inline]
pub(crate) fn first_not_below(positions: &[u16; 32], wanted: u16) -> usize {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: the target has SSE2, and the four loads cover the array's 64 bytes, at any alignment.
    unsafe {
        use core::arch::x86_64::{
            _mm_cmplt_epi16, _mm_loadu_si128, _mm_movemask_epi8, _mm_packs_epi16, _mm_set1_epi16,
        };
        let [a, b, c, d] = [0, 8, 16, 24].map(|at| {
            _mm_cmplt_epi16(_mm_loadu_si128(positions.as_ptr().add(at).cast()), _mm_set1_epi16(wanted as i16))
        });
        let below = _mm_movemask_epi8(_mm_packs_epi16(a, b)) | _mm_movemask_epi8(_mm_packs_epi16(c, d)) << 16;
        (below & i32::MAX).trailing_ones() as usize
    }
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    positions[..31].partition_point(|&position| position < wanted)
}

/// Asks for eight evenly spaced cache lines of a slice, where the processor takes such a hint.
#[inline]
pub(crate) fn prefetch<T>(_items: &[T]) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    for eighth in 0..8 {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let line = _items.as_ptr().cast::<i8>().wrapping_add(size_of_val(_items) / 8 * eighth + 32);
        // SAFETY: the target has SSE, and the hint reads nothing, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(line) };
    }
}
