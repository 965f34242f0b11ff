//! How a game was opened.

use std::sync::LazyLock;

use crate::features::OpeningShape;
use crate::replay::Game;
use crate::rules::{Bug, Move};

/// The kinds of the first two pieces.
#[derive(Clone, Copy)]
pub(crate) struct Opening([Bug; 2]);

impl Opening {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        Bug::ALL.into_iter().flat_map(|white| Bug::ALL.map(|black| Self([white, black])))
    }

    /// `L-P`
    pub fn name(self) -> &'static str {
        static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
            let name = |Opening([white, black])| format!("{}-{}", white.letter(), black.letter());
            Opening::all().map(name).collect()
        });
        &NAMES[self.0[0] as usize * Bug::ALL.len() + self.0[1] as usize]
    }
}

impl Game {
    /// Its moves, unless it starts from a position and so has no opening.
    pub(crate) fn opening_moves(&self) -> impl Iterator<Item = Move> {
        self.moves().take(if self.origin.is_some() { 0 } else { usize::MAX })
    }

    pub(crate) fn opening(&self) -> Option<Opening> {
        let mut bugs = self.opening_moves().filter_map(Move::piece).map(|piece| piece.bug());
        Some(Opening([bugs.next()?, bugs.next()?]))
    }

    /// The shape of the opening, at the moment when the second queen is placed.
    pub(crate) fn opening_shape(&self) -> Option<OpeningShape> {
        let mut targets = self.opening_moves().filter_map(|played| Some(played.0?.1));
        let firsts = [targets.next()?, targets.next()?];
        let mut queens = [None; 2];
        self.moves().find_map(|played| {
            if let Some((queen, cell)) = played.0.filter(|(piece, _)| piece.bug() == Bug::Queen) {
                queens[queen.color() as usize] = Some(cell);
            }
            OpeningShape::of([queens[0]?, queens[1]?], firsts)
        })
    }
}
