//! BoardSpace's times, in milliseconds: `TC` for the game, and `TM` in the node of each action.

use std::time::Duration;

use crate::record::{Span, TimeControl};

pub(super) fn read_control(text: &str) -> TimeControl {
    let time = |text: &str| Some(Duration::from_millis(text.parse::<u32>().ok()?.into()));
    let clock = || {
        let (base, increment) = match text.strip_prefix("Fixed ") {
            Some(base) => (base, "0"),
            None => text.strip_prefix("PlusTime ")?.split_once(' ')?,
        };
        Some(TimeControl::Clock { base: time(base)?, increment: time(increment)? })
    };
    let known = if text == "None" { Some(TimeControl::Untimed) } else { clock() };
    known.unwrap_or_else(|| TimeControl::Other(text.to_owned()))
}

/// `None` for a kind that BoardSpace does not have.
pub(super) fn write_control(control: &TimeControl) -> Option<String> {
    let text = match control {
        TimeControl::Untimed => "None".to_owned(),
        TimeControl::Clock { base, increment } => match increment.as_millis() {
            0 => format!("Fixed {}", base.as_millis()),
            increment => format!("PlusTime {} {increment}", base.as_millis()),
        },
        TimeControl::PerMove(_) => return None,
        TimeControl::Other(text) => text.clone(),
    };
    (read_control(&text) == *control).then_some(text)
}

/// The time of the action that stands at this place. The site writes `TM` after the action. Its app
/// writes it before, and `earlier` is the value of the last such `TM`.
#[inline]
pub(super) fn time_of(action: &Span, earlier: Option<&Span>, text: &str) -> Option<u32> {
    let after = text.as_bytes().get(action.end..)?.trim_ascii_start().strip_prefix(b"]")?;
    let digits = match after.trim_ascii_start().strip_prefix(b"TM[") {
        Some(digits) => digits,
        None => {
            let earlier = earlier?;
            let is_in_node = !text.get(earlier.end..action.start)?.contains(';');
            text.as_bytes().get(earlier.start..).filter(|_| is_in_node)?
        }
    };
    let mut time = 0;
    // Nine digits are eleven days.
    for (place, &byte) in digits.iter().take(10).enumerate() {
        match byte {
            b'0'..=b'9' if place < 9 => time = 10 * time + u32::from(byte - b'0'),
            b']' if place > 0 => return Some(time),
            _ => break,
        }
    }
    None
}
