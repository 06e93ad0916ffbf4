//! All that depends on the processor, and all of the library's `unsafe`.

#![allow(unsafe_code)]

#[cfg(test)]
thread_local! {
    /// Lets a test run the code that other processors get.
    pub static PORTABLE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

#[inline(always)]
fn may_use_vectors() -> bool {
    #[cfg(test)]
    if PORTABLE.with(std::cell::Cell::get) {
        return false;
    }
    cfg!(target_arch = "x86_64")
}

// Bit i tells whether byte i is from `low` to `high`.
#[inline(always)]
pub fn bytes_within(block: &[u8; 64], (low, high): (u8, u8)) -> u64 {
    if may_use_vectors() {
        #[cfg(target_arch = "x86_64")]
        return block.chunks_exact(16).rev().fold(0, |bits, part| {
            use std::arch::x86_64::*;
            // SAFETY: every x86-64 processor has SSE2, and `part` holds the 16 bytes loaded.
            unsafe {
                let bytes = _mm_loadu_si128(part.as_ptr().cast());
                let above = _mm_sub_epi8(bytes, _mm_set1_epi8(low as i8));
                let clamped = _mm_min_epu8(above, _mm_set1_epi8((high - low) as i8));
                bits << 16 | _mm_movemask_epi8(_mm_cmpeq_epi8(above, clamped)) as u64
            }
        });
    }
    block.iter().rev().fold(0, |bits, byte| bits << 1 | u64::from((low..=high).contains(byte)))
}

// Runs `work`, compiled for AVX2 if the processor has it. Only code inlined into it gains.
#[inline(always)]
pub fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if may_use_vectors()
        && is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        unsafe fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the four features were detected just now.
        return unsafe { with_avx2(work) };
    }
    work()
}
