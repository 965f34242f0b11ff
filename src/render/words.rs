//! Numbers and styles as a reader sees them.

use anstyle::{AnsiColor, Style};

use crate::analysis::{Score, WinDrawLoss};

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

/// The score, if its interval is worth showing. That of a single game says nothing.
pub(super) fn with_interval(own: WinDrawLoss) -> Option<Score> {
    own.score().filter(|_| own.decided() > 1)
}

/// `52.3% (95% interval 51.2-53.4%)`
pub(super) fn score_in_words(own: WinDrawLoss) -> Option<String> {
    let range = with_interval(own).map(|score| format!(" (95% interval {})", interval(score)));
    Some(percent(own.score()?.estimate) + &range.unwrap_or_default())
}

/// Whether a text is a game's address or a link so long that it would push a table off the screen.
/// People copy these, so they are never cut: a terminal shows them last, and a page wraps them.
pub(super) fn is_long_address(text: &str) -> bool {
    const LONGEST: usize = 40;
    let is_long = |word: &str| word.chars().count() > LONGEST;
    let has_index = text.rsplit_once('#').is_some_and(|(_, index)| index.parse::<u64>().is_ok());
    if has_index { is_long(text) } else { text.split(' ').any(is_long) }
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
