//! What a search has found.

use super::score::Evaluation;
use crate::rules::Move;

/// A move, the play that is expected after it, and what it is worth to its player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub(crate) moves: Vec<Move>,
    pub(crate) evaluation: Evaluation,
}

impl Line {
    /// The move, and then the play that is expected.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// What the first move is worth to its player.
    pub fn evaluation(&self) -> Evaluation {
        self.evaluation
    }
}

/// What a search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub(super) lines: Vec<Line>,
    pub(super) depth: usize,
    pub(super) nodes: u64,
}

impl Analysis {
    /// The move to play.
    pub fn best(&self) -> Move {
        self.line()[0]
    }

    /// That move, and the play that is expected after it.
    pub fn line(&self) -> &[Move] {
        self.lines[0].moves()
    }

    /// The best moves with their lines, the best first. There are as many as
    /// [`Engine::set_lines`](super::Engine::set_lines) asks for, if so many moves give different
    /// positions. Those that are only turned or mirrored count as one.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// What the position is worth to the side to move.
    pub fn evaluation(&self) -> Evaluation {
        self.lines[0].evaluation
    }

    /// The plies of the deepest search that it finished.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// How many positions it visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
