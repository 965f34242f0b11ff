//! What tables and JSON share: values in named fields beside the moves.

use super::claim::{Claim, StatedResult, is_score};
use super::lexer::{Word, is_exact_piece_name};
use super::{Absence, Ending, EndingEvent, Fault, Record, Span, WarningKind};
use crate::text::quoted;

/// The fields that say how a game ended, each with its span. Not all of them are claims of the
/// record.
pub(super) struct ResultFields {
    pub result: Option<(String, Span)>,
    /// The result that the record claimed. If this is given, `result` is hivetool's verdict, which
    /// may come from the board.
    pub recorded_result: Option<(String, Span)>,
    pub ending: Option<(String, Span)>,
    pub is_forfeit: bool,
}

impl Record {
    /// Reads the result and the ending. Call it once the players and the moves are read.
    pub(super) fn read_result_fields(&mut self, fields: ResultFields) -> Result<(), Fault> {
        let ResultFields { result, recorded_result, ending, is_forfeit } = fields;
        let ending_name = ending.as_ref().map_or(Ending::Declared.name(), |(name, _)| name);
        let verdict = if recorded_result.is_some() { result.clone() } else { None };
        let is_declared = ending_name == Ending::Declared.name();
        let claimed = if is_declared { result } else { recorded_result.or(result) };
        if let Some((claim, span)) = claimed {
            self.read_tag("Result", &claim, span)?;
        }
        let verdict =
            verdict.and_then(|(text, _)| StatedResult::read_field(&text)).map(|read| read.claim);
        let event = Ending::read_event(ending_name);
        let is_from_board = event.is_none() && Ending::ALL.iter().any(|e| e.name() == ending_name);
        if let (Some(ending), Some(Claim::Result(outcome))) = (event, verdict) {
            self.event = Some(EndingEvent { ending, outcome, plies: self.plies.len() });
        } else if let Some((name, span)) = ending
            && !is_from_board
        {
            self.read_tag("Termination", &name, span)?;
        }
        match self.claim {
            Some(_) if is_forfeit => self.header.note_absence(Absence::Forfeit),
            _ => self.header.is_double_forfeit |= is_forfeit,
        }
        Ok(())
    }

    /// Reads a field named `played`, which says whether or, in some sheets, when.
    pub(super) fn read_played(&mut self, value: &str, span: Span) {
        match value.to_ascii_lowercase().as_str() {
            "no" | "n" | "false" if self.claim.is_some() && self.header.lone_player().is_none() => {
                self.header.note_absence(Absence::Ruling);
            }
            "no" | "n" | "false" | "yes" | "unrecorded" => {}
            _ => self.set_tag("Played", value, span),
        }
    }

    /// Warns of a field with an unknown name, if it holds a game, or a result or player that this
    /// game lacks. Call it once all else is read.
    pub(super) fn warn_of_unread_value(&mut self, name: &str, value: &str, span: Span) {
        let words = || Word::all(value).take(12);
        let pieces = words().filter(|(_, word)| is_exact_piece_name(word)).count();
        let has_reply = words().any(Word::is_surely_a_move);
        let has_moves = if self.plies.is_empty() { pieces > 0 } else { has_reply && pieces > 1 };
        let lacks_players = self.header.players.iter().any(|player| player.is_empty());
        let label = name.to_lowercase();
        let has = |words: &str| words.split(' ').any(|word| label.contains(word));
        let names_player = has("player name opponent spieler joueur jugador");
        let has_result = self.claim.is_some() || self.header.is_double_forfeit;
        let (kind, advice) = if has_moves {
            (
                WarningKind::IgnoredText,
                "looks like moves, but is not read; give each game a row of its own, with all its moves under Moves",
            )
        } else if (is_score(value) || has("score point pts result won winner")) && !has_result {
            (
                WarningKind::UnknownResult,
                "looks like a result, but is not read; give one field the name Result, and write 1-0 in it",
            )
        } else if names_player && lacks_players && value.contains(char::is_alphabetic) {
            (
                WarningKind::IgnoredText,
                "may name a player, but is not read; name the fields White and Black",
            )
        } else {
            return;
        };
        self.warn_each(kind, span, format!("{} under {} {advice}", quoted(value), quoted(name)));
    }
}
