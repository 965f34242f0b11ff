//! Guesses what a mistyped word meant.

/// Only this many bytes of a word are compared, because the work is quadratic in the length.
const MAX_LENGTH: usize = 64;

/// How similar a word is to a candidate, up to 1. `None` if they are not similar.
pub(crate) fn similarity(word: &str, candidate: &str) -> Option<f64> {
    let [word, candidate] =
        [word, candidate].map(|text| text[..text.floor_char_boundary(MAX_LENGTH)].to_lowercase());
    // Jaro-Winkler misses two cases: swapped letters in a word of three, and a part of a long name.
    let is_close = word.len() > 2
        && (strsim::osa_distance(&word, &candidate) == 1 || candidate.contains(&word));
    let similarity = strsim::jaro_winkler(&word, &candidate).max(if is_close { 0.8 } else { 0.0 });
    (similarity > 0.75).then_some(similarity)
}

/// The candidate that a mistyped word most likely meant, as ` (did you mean …?)`.
pub(crate) fn suggestion<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> String {
    let near = candidates.filter_map(|candidate| Some((similarity(word, candidate)?, candidate)));
    let best = near.min_by(|a, b| b.0.total_cmp(&a.0));
    best.map_or(String::new(), |(_, candidate)| format!(" (did you mean `{candidate}`?)"))
}
