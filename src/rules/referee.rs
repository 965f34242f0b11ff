//! Follows a whole game under a choice of rules.

use super::position::Undo;
use super::repetition::{Forgotten, RepetitionHistory};
use super::{Color, Move, MoveKind, Outcome, Position, Trail, Variant, Violation};

/// What a player may open with, and whether a repetition ends the game at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleSet {
    /// The printed rules: a queen may open, and play may go on after a third occurrence.
    #[default]
    Standard,
    /// No queen on a player's first turn, and a third occurrence ends the game.
    Tournament,
}

/// When two positions count as the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repetition {
    /// Up to shifts, rotations and mirrors, because the table has no grid.
    #[default]
    Symmetric,
    /// Cell by cell.
    Fixed,
}

/// The rules under which games are replayed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub(crate) set: RuleSet,
    pub(crate) repetition: Repetition,
}

impl Rules {
    /// A rule set and a sense of repetition. The default is standard and symmetric.
    pub const fn new(set: RuleSet, repetition: Repetition) -> Self {
        Self { set, repetition }
    }

    /// Its rule set.
    pub const fn rule_set(self) -> RuleSet {
        self.set
    }

    /// Its sense of repetition.
    pub const fn repetition(self) -> Repetition {
        self.repetition
    }
}

/// A position with the history that repetition needs.
#[derive(Clone)]
pub(crate) struct Referee {
    position: Position,
    history: RepetitionHistory,
    is_repeated: bool,
}

/// What a referee needs to take a move back.
#[derive(Clone)]
pub(crate) struct Takeback {
    undo: Undo,
    was_repeated: bool,
    forgotten: Option<Box<Forgotten>>,
}

impl Referee {
    pub fn new(variant: Variant, rules: Rules) -> Self {
        Self::at(Position::new(variant, rules.set), rules.repetition)
    }

    pub fn at(position: Position, repetition: Repetition) -> Self {
        Self {
            history: RepetitionHistory::new(&position, repetition),
            position,
            is_repeated: false,
        }
    }

    /// Becomes a new referee, on the same board.
    pub fn restart(&mut self, new_variant: Variant, rules: Rules) {
        let Position { board, variant, in_play, rule_set, side, resting } = &mut self.position;
        board.clear();
        *variant = new_variant;
        *in_play = new_variant.pieces();
        *rule_set = rules.set;
        *side = Color::White;
        *resting = None;
        self.history = RepetitionHistory::new(&self.position, rules.repetition);
        self.is_repeated = false;
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Whether the position has stood three times or more.
    pub fn is_repeated(&self) -> bool {
        self.is_repeated
    }

    /// Lets play go on as if the position had not been repeated.
    pub fn overlook_repetition(&mut self) {
        self.is_repeated = false;
    }

    /// The result, if the rules allow no further move.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.outcome().or(self.is_drawn().then_some(Outcome::Draw))
    }

    fn is_drawn(&self) -> bool {
        self.is_repeated && self.position.rule_set == RuleSet::Tournament
    }

    #[inline(always)]
    pub fn play(&mut self, played: Move) -> Result<MoveKind, Violation> {
        if self.is_drawn() {
            return Err(Violation::GameOver);
        }
        // A placement has a path of its own, which is compiled with no thought of a move.
        if let Some((piece, to)) = played.0
            && !self.position.placed().contains(piece)
        {
            self.position.judge(played)?;
            self.position.play_unchecked(played);
            self.history.record_placement(&self.position, piece, to);
            self.is_repeated = false;
            return Ok(MoveKind::Place);
        }
        let kind = self.position.judge(played)?;
        let undo = self.position.play_unchecked(played);
        self.is_repeated = self.history.record_move(&self.position, played, undo);
        Ok(kind)
    }

    /// As [`Referee::play`], for a move that may be taken back.
    pub fn play_undoably(&mut self, played: Move) -> Result<(MoveKind, Takeback), Violation> {
        let undo = self.position.undo_of(played);
        let was_repeated = self.is_repeated;
        let forgotten = if is_placement(undo) { self.history.forget() } else { None };
        match self.play(played) {
            Ok(kind) => Ok((kind, Takeback { undo, was_repeated, forgotten })),
            Err(rule) => {
                if forgotten.is_some() {
                    self.history.recall(&self.position, forgotten);
                }
                Err(rule)
            }
        }
    }

    /// Takes the last move back, in the same time at any ply.
    pub fn take_back(&mut self, Takeback { undo, was_repeated, forgotten }: Takeback) {
        if is_placement(undo) {
            self.position.undo(undo);
            self.history.recall(&self.position, forgotten);
        } else {
            self.history.take_back_move(&self.position, undo);
            self.position.undo(undo);
        }
        self.is_repeated = was_repeated;
    }

    /// The position before the last move, under the standard rules.
    pub fn position_before(&self, takeback: &Takeback) -> Position {
        let mut position = self.position.clone();
        position.undo(takeback.undo);
        position.rule_set = RuleSet::Standard;
        position
    }

    /// The position, with these moves that led to it.
    pub fn trail<'a>(&self, moves: impl Iterator<Item = (Move, &'a Takeback)>) -> Trail {
        let played = moves.map(|(played, takeback)| (played, takeback.undo)).collect();
        Trail { position: self.position.clone(), played }
    }

    /// Judges further moves by another rule set.
    pub fn set_rule_set(&mut self, rule_set: RuleSet) {
        self.position.rule_set = rule_set;
    }
}

fn is_placement(undo: Undo) -> bool {
    undo.piece.is_some() && undo.from.is_none()
}
