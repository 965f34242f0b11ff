//! BoardSpace's times, in milliseconds: `TC` for the game, and `TM` in the node of each action.

use crate::record::timing::{TimeUsed, read_milliseconds};
use crate::record::{Span, TimeControl};

pub(super) fn read_control(text: &str) -> TimeControl {
    let clock = || {
        let (base, increment) = match text.strip_prefix("Fixed ") {
            Some(base) => (base, "0"),
            None => text.strip_prefix("PlusTime ")?.split_once(' ')?,
        };
        Some(TimeControl::Clock {
            base: read_milliseconds(base)?,
            increment: read_milliseconds(increment)?,
        })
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

impl TimeUsed {
    /// That of the action at this place. `earlier` is the value of the last `TM` before it.
    #[inline(always)]
    pub(super) fn of(action: &Span, earlier: Option<&Span>, text: &str) -> Option<Self> {
        let rest = text.as_bytes().get(action.end..)?;
        match rest.strip_prefix(b" ]TM[").and_then(<[u8]>::first_chunk) {
            Some(&bytes) => Some(Self(bytes)),
            None => Self::in_node(action, earlier, text),
        }
    }

    /// The site writes `TM` after the action, and its app before.
    fn in_node(action: &Span, earlier: Option<&Span>, text: &str) -> Option<Self> {
        let after = text.get(action.end..)?.trim_ascii_start().strip_prefix(']')?;
        let value = after.trim_ascii_start().strip_prefix("TM[").or_else(|| {
            text.get(earlier?.start..action.start).filter(|between| !between.contains(';'))
        })?;
        Some(Self(std::array::from_fn(|place| value.as_bytes().get(place).map_or(0, |&own| own))))
    }
}
