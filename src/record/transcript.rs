//! A replayed game, as the writers need it.

use super::{Annotations, Ending, GameHeader, Timing};
use crate::rules::{Bug, Move, Outcome, PlayedMove, Position, RuleSet, Variant};

/// Who will read what is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    Anyone,
    /// Mzinga and hivegame.com, which know neither side lines nor marks.
    Viewers,
    /// hivetool itself, which must get back every character of a comment.
    Hivetool,
}

/// A replayed game, as a writer needs it.
pub(crate) struct Transcript<'a> {
    pub header: &'a GameHeader,
    pub variant: Variant,
    /// Whether the record states the variant, or has moves that show it.
    pub has_variant: bool,
    /// The position before the first ply, unless that is the empty board.
    pub origin: Option<&'a Position>,
    pub steps: &'a [PlayedMove],
    pub annotations: &'a Annotations,
    pub timing: &'a Timing,
    pub result: Option<Outcome>,
    pub ending: Ending,
}

impl Transcript<'_> {
    pub(super) fn start(&self) -> Position {
        self.origin.cloned().unwrap_or_else(|| Position::new(self.variant, RuleSet::Standard))
    }

    pub(super) fn moves(&self) -> Vec<Move> {
        self.steps.iter().map(|step| step.played).collect()
    }

    /// The result as in a PGN tag.
    pub fn score(&self) -> Option<&'static str> {
        self.result.map(Outcome::score).or(self.header.is_double_forfeit.then_some("0-0"))
    }

    pub fn spelled_moves(&self) -> Vec<String> {
        self.start().spell_line(self.steps.iter().map(|step| step.played))
    }

    /// Whether a side opens with its queen, which engines refuse.
    pub fn opens_with_queen(&self) -> bool {
        let mut first_pieces = self.steps.iter().take(2).filter_map(|step| step.played.piece());
        self.origin.is_none() && first_pieces.any(|piece| piece.bug() == Bug::Queen)
    }
}
