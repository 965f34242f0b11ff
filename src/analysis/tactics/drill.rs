//! A win as a tree to play through, so that a page can answer any move without an engine.

use crate::rules::{Move, Position};
use crate::search::Search;

/// So many quickest wins of a position are played on. Others end the drill with their line.
const MOST_BRANCHES: usize = 6;
/// A move that wins within so many plies counts, though another is quicker.
const LONGEST_ACCEPTED_WIN: usize = 5;

/// A position in which the attacker is to move and wins.
pub(crate) struct Drill {
    /// Every legal move, with what follows if it wins.
    pub tries: Vec<(Move, Option<WinningLine>)>,
}

pub(crate) struct WinningLine {
    /// The longest defence and the rest of the win. It is empty if the move itself ends the game.
    pub line: Vec<Move>,
    /// The position after that defence, if the drill goes on there.
    pub next: Option<Drill>,
}

impl Drill {
    /// For a position whose shortest win has so many plies.
    pub fn new(position: &Position, plies: usize) -> Self {
        Self::grow(&mut Search::default(), &mut position.clone(), plies)
    }

    fn grow(search: &mut Search, position: &mut Position, plies: usize) -> Self {
        let mut tries = Vec::new();
        let mut branches = 0;
        for first in position.legal_moves() {
            let winning =
                search.line_after(position, first, plies.max(LONGEST_ACCEPTED_WIN)).map(|line| {
                    let goes_on = (2..plies).contains(&line.len()) && branches < MOST_BRANCHES;
                    branches += usize::from(goes_on);
                    let rest =
                        |defended: &mut Position| Self::grow(search, defended, line.len() - 1);
                    let next =
                        goes_on.then(|| position.after(first, |next| next.after(line[0], rest)));
                    WinningLine { line, next }
                });
            tries.push((first, winning));
        }
        Self { tries }
    }
}
