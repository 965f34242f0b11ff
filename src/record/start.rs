//! The position from which a game starts, if that is not the empty board.
//!
//! It is kept as a tag, so that every format with tags holds it.

use compact_str::CompactString;

use super::{Cause, Fault, GameHeader, Ply, Record};
use crate::notation::{ParseError, Written, looks_like_position};
use crate::rules::{Color, Position};
use crate::text::quoted;

pub(super) const START_TAG: &str = "StartPosition";

impl GameHeader {
    /// Makes the tag say this position, and nothing if that is the empty board.
    pub(crate) fn set_start(&mut self, start: &Position) {
        self.remove_start();
        if !start.placed().is_empty() {
            self.tags.push((START_TAG.into(), start.to_string().into()));
        }
    }

    pub(super) fn remove_start(&mut self) {
        self.tags.retain(|(name, _)| !name.eq_ignore_ascii_case(START_TAG));
    }
}

impl Record {
    /// Reads a position string or HOP. If it is faulty, [`Record::settle_start`] says so.
    pub(super) fn read_start(&mut self, text: &str) {
        self.header.remove_start();
        self.header.tags.push((START_TAG.into(), text.into()));
        // Read back from its own string, a position lies on the same cells for a writer and a reader.
        let start = text.parse::<Position>().and_then(|start| start.to_string().parse());
        self.start = start.ok().map(Box::new);
    }

    /// Gives the start the variant that the record states, since HOP often leaves that out.
    pub(super) fn settle_start(&mut self, text: &str) -> Result<(), Fault> {
        let Some(written) = self.header.tag(START_TAG) else {
            return self.check_for_other_start(text);
        };
        let refuse = |reason: String| {
            let span = text.find(written).map_or(0..0, |at| at..at + written.len());
            Fault::new(Cause::Syntax, format!("the game's start cannot be used: {reason}")).at(span)
        };
        let start = match self.start.take() {
            Some(start) => *start,
            None => written.parse().map_err(|error: ParseError| refuse(error.0))?,
        };
        let variant = self.variant.unwrap_or(start.variant());
        let start = start
            .in_variant(variant)
            .map_err(|piece| refuse(format!("{variant} has no {}", piece.bug())))?;
        self.variant = Some(variant);
        self.header.set_start(&start);
        self.start = (!start.placed().is_empty()).then(|| Box::new(start));
        Ok(())
    }

    /// Refuses a game that goes on from a position in another program's tag. Its first move is not at fault.
    fn check_for_other_start(&self, text: &str) -> Result<(), Fault> {
        let needs_pieces = |first: &Ply| {
            matches!(first.written, Written::Relative { .. })
                || first.written.piece().is_some_and(|piece| piece.color() == Color::Black)
        };
        if self.start.is_some() || !self.plies.first().is_some_and(needs_pieces) {
            return Ok(());
        }
        let sets_up = |(name, value): &&(CompactString, CompactString)| {
            let is_named = |end: &&str| name.to_ascii_lowercase().ends_with(end);
            let names_a_queen = value.contains("wQ") && !name.to_ascii_lowercase().contains("open");
            ["root", "position", "setup", "start", "fen", "hop"].iter().any(is_named)
                && value.contains(char::is_alphabetic)
                || names_a_queen && value.contains("bQ")
                || looks_like_position(value)
        };
        let Some((name, _)) = self.header.tags.iter().find(sets_up) else { return Ok(()) };
        let reason = format!(
            "the tag {} seems to set up a position, but is not read; a game from a position needs \
             the tag {START_TAG}, with a position string or HOP",
            quoted(name)
        );
        let span = text.find(name.as_str()).map_or(0..0, |at| at..at + name.len());
        Err(Fault::new(Cause::Edited, reason).at(span))
    }

    /// Whether the first move has no other piece to refer to.
    pub(super) fn starts_on_empty_board(&self) -> bool {
        self.start.as_ref().is_none_or(|start| start.placed().is_empty())
    }

    /// Whose turn it is after the plies that have been read.
    pub(super) fn side_to_move(&self) -> Color {
        let first = self.start.as_ref().map_or(Color::White, |start| start.side_to_move());
        Color::after(self.plies.len() + first as usize)
    }
}
