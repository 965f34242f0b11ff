//! Numbers as people read them.

/// `8,319`
pub(crate) fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 game`, `8,319 games`
pub(crate) fn counted(number: u64, noun: &str) -> String {
    match (number, noun) {
        (1, _) => format!("1 {noun}"),
        _ if let Some(start) = noun.strip_suffix("ply") => {
            format!("{} {start}plies", grouped(number))
        }
        (_, "pass" | "match") => format!("{} {noun}es", grouped(number)),
        _ => format!("{} {noun}s", grouped(number)),
    }
}

/// A number rounded to so many decimals, so that data does not show digits that mean nothing.
pub(crate) fn rounded(number: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    // Adding zero turns -0 into 0.
    (number * scale).round() / scale + 0.0
}
