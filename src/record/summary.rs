//! The end of a game as a row of a table gives it: in several columns, not all of them claims.

use super::claim::{Claim, Closing};
use super::{Ending, Event, Fault, Record, Span};

/// Each value has its place.
pub(super) struct Summary<'a> {
    pub result: Option<(&'a str, Span)>,
    /// Where this is given, `result` is the verdict on the game, and may be the board's.
    pub recorded_result: Option<(&'a str, Span)>,
    pub ending: Option<(&'a str, Span)>,
    pub is_forfeit: bool,
}

impl Record {
    /// Call it once the players and the moves are read.
    pub(super) fn read_summary(&mut self, summary: Summary) -> Result<(), Fault> {
        let Summary { result, recorded_result, ending, is_forfeit } = summary;
        let ending_name = ending.as_ref().map_or(Ending::Declared.name(), |(name, _)| name);
        let verdict = result.clone().filter(|_| recorded_result.is_some());
        let claimed = recorded_result.filter(|_| ending_name != Ending::Declared.name()).or(result);
        if let Some((claim, span)) = claimed {
            self.read_tag("Result", claim, span)?;
        }
        let verdict =
            verdict.and_then(|(text, _)| Closing::read_field(text)).map(|read| read.claim);
        let event = Ending::read_event(ending_name);
        let is_from_board = event.is_none() && Ending::ALL.iter().any(|e| e.name() == ending_name);
        if let (Some(ending), Some(Claim::Result(outcome))) = (event, verdict) {
            self.event = Some(Event { ending, outcome, plies: self.plies.len() });
        } else if let Some((name, span)) = ending.filter(|_| !is_from_board) {
            self.read_tag("Termination", name, span)?;
        }
        match self.claim {
            Some(_) if is_forfeit => self.header.note_forfeit(),
            _ => self.header.is_double_forfeit |= is_forfeit,
        }
        Ok(())
    }
}
