//! Searches and counts in stretches too short for a call to `memchr` to pay.

/// Where the first of some bytes is. It may miss one among the last seven.
#[inline(always)]
pub(super) fn find_near<const N: usize>(bytes: &[u8], wanted: [u8; N]) -> Option<usize> {
    const ONES: u64 = u64::MAX / 0xff;
    for (index, chunk) in bytes.as_chunks().0.iter().enumerate() {
        let mut hits = 0;
        for byte in wanted {
            let unlike = u64::from_le_bytes(*chunk) ^ (ONES * u64::from(byte));
            // The lowest byte that this marks is the first that was zero.
            hits |= unlike.wrapping_sub(ONES) & !unlike & ONES << 7;
        }
        if hits != 0 {
            return Some(8 * index + hits.trailing_zeros() as usize / 8);
        }
    }
    None
}

/// How many bytes pass a test. A count that fits a byte lets many be compared at once.
#[inline]
pub(crate) fn count_bytes(bytes: &[u8], test: impl Fn(u8) -> bool) -> usize {
    let count = |chunk: &[u8]| {
        usize::from(chunk.iter().fold(0_u8, |count, &byte| count.wrapping_add(test(byte).into())))
    };
    let (chunks, rest) = bytes.as_chunks::<128>();
    chunks.iter().map(|chunk| count(chunk)).sum::<usize>() + count(rest)
}
