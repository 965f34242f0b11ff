//! Numbers and styles as a reader sees them.

use anstyle::{AnsiColor, Style};

use crate::analysis::Score;

pub(super) const STRONG: Style = Style::new().bold();
pub(super) const FAINT: Style = Style::new().dimmed();
pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const NOTE: Style = AnsiColor::Cyan.on_default().bold();

pub(super) fn percent(fraction: f64) -> String {
    format!("{:.1}%", 100.0 * fraction)
}

pub(super) fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// `51.2-53.4%`
pub(super) fn interval(score: Score) -> String {
    format!("{:.1}-{}", 100.0 * score.low, percent(score.high))
}

/// An ending for the readers of a page, who do not know the names that queries and tables use.
pub(super) fn plain_ending(name: &'static str) -> &'static str {
    match name {
        "surround" => "queen surrounded",
        "double-surround" => "both queens surrounded",
        "agreement" => "agreed draw",
        "timeout" => "out of time",
        "declared" => "not recorded",
        name => name,
    }
}
