//! Searches and counts bytes in slices that are so short that a call to `memchr` would be slower.

/// Searches the eight bytes of `word` for `wanted`. The lowest set bit of the result lies in the
/// first byte that matches. The result is zero if none matches.
#[inline(always)]
pub(crate) fn hits_in_word(word: u64, wanted: u8) -> u64 {
    const ONES: u64 = u64::MAX / 0xff;
    let difference = word ^ (ONES * u64::from(wanted));
    difference.wrapping_sub(ONES) & !difference & ONES << 7
}

/// The index of the first byte that is one of `wanted`. Only whole chunks of eight bytes are
/// searched, so it may miss a match among the last seven.
#[inline(always)]
pub(crate) fn find_near<const N: usize>(bytes: &[u8], wanted: [u8; N]) -> Option<usize> {
    for (index, chunk) in bytes.as_chunks().0.iter().enumerate() {
        let mut hits = 0;
        for byte in wanted {
            hits |= hits_in_word(u64::from_le_bytes(*chunk), byte);
        }
        if hits != 0 {
            return Some(8 * index + hits.trailing_zeros() as usize / 8);
        }
    }
    None
}

/// Counts the bytes that pass a test. Each chunk is counted in a `u8`, so that the compiler can
/// compare many bytes at once.
#[inline]
pub(crate) fn count_bytes(bytes: &[u8], test: impl Fn(u8) -> bool) -> usize {
    let count = |chunk: &[u8]| {
        usize::from(chunk.iter().fold(0_u8, |count, &byte| count.wrapping_add(test(byte).into())))
    };
    let (chunks, rest) = bytes.as_chunks::<128>();
    chunks.iter().map(|chunk| count(chunk)).sum::<usize>() + count(rest)
}
