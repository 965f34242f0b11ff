//! Guesses what a mistyped word meant.

/// The candidate that a mistyped word most likely meant, as ` (did you mean …?)`.
pub(crate) fn suggestion<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> String {
    let likeness = |candidate: &'a str| {
        (strsim::jaro(&word.to_lowercase(), &candidate.to_lowercase()), candidate)
    };
    let best =
        candidates.map(likeness).filter(|best| best.0 > 0.7).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(String::new(), |(_, candidate)| format!(" (did you mean `{candidate}`?)"))
}
