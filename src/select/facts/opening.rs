//! How a game was opened.

use crate::features::OpeningShape;
use crate::replay::Game;
use crate::rules::{Bug, Move};

impl Game {
    /// The kinds of the first two pieces.
    pub(crate) fn opening(&self) -> Option<[Bug; 2]> {
        let mut bugs = self.moves().filter_map(Move::piece).map(|piece| piece.bug());
        Some([bugs.next()?, bugs.next()?])
    }

    /// It is judged when the second queen comes down.
    pub(crate) fn opening_shape(&self) -> Option<OpeningShape> {
        let mut targets = self.moves().filter_map(|played| Some(played.0?.1));
        let firsts = [targets.next()?, targets.next()?];
        let mut position = self.start();
        self.moves().find_map(|played| {
            position.play_unchecked(played);
            OpeningShape::of(&position, firsts)
        })
    }
}
