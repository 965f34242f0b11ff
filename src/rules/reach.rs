//! Checks whether a piece can reach one given cell, usually without listing its other targets.

use std::ops::ControlFlow::{Break, Continue};

use super::{Bug, Cell, Directions, Mover};

impl<const GATES: bool> Mover<'_, GATES> {
    /// Whether the piece reaches another cell by itself.
    #[inline(always)]
    pub fn reaches(self, to: Cell) -> bool {
        match self.piece.bug() {
            Bug::Mosquito => self.gaits().any(|gait| self.reaches_as(gait, to)),
            bug => self.reaches_as(bug, to),
        }
    }

    #[inline(always)]
    pub fn reaches_as(self, gait: Bug, to: Cell) -> bool {
        let leads_there = |steps: Directions| !steps.and(self.from.toward(to)).is_empty();
        let mut stop_there = |cell| if cell == to { Break(()) } else { Continue(()) };
        match gait {
            Bug::Queen | Bug::Pillbug => leads_there(self.slides(self.from)),
            Bug::Beetle => leads_there(self.beetle_steps()),
            Bug::Grasshopper => {
                let line = self.from.in_line_with(to).and(self.board.around(self.from));
                line.first().is_some_and(|side| self.jump(side) == to)
            }
            Bug::Ladybug => {
                let steps_down =
                    |top_cell: Cell| !self.high_steps(top_cell, top_cell.toward(to)).is_empty();
                self.board.height(to) == 0 && self.ladybug_top_cells().any(steps_down)
            }
            Bug::Spider if GATES && let Some(ends) = self.spider_ends() => ends.contains(&to),
            Bug::Spider => self.each_spider_target(&mut stop_there).is_break(),
            Bug::Ant if GATES && let Some(is_passed) = self.ant_passes(to) => is_passed,
            Bug::Ant => self.each_ant_target(&mut stop_there).is_break(),
            Bug::Mosquito => false,
        }
    }

    /// Whether an ant reaches a cell. `None` if a choice of walls makes the fast walk unreliable.
    #[inline(never)]
    fn ant_passes(self, to: Cell) -> Option<bool> {
        if self.slides(to).is_empty() {
            return Some(false);
        }
        match self.walk_ant(|cell| cell == to) {
            Break(()) => Some(true),
            Continue(count) => count.map(|_| false),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Board, Direction, Hex, Move, Piece, Position, RuleSet, Variant};

    /// Plays the same random games from each of these starting cells.
    fn side_by_side<const N: usize>(firsts: [Cell; N], mut check: impl FnMut(&[Position; N])) {
        for seed in 0..40 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut positions = firsts.map(|first| {
                let mut position = Position::new(Variant::FULL, RuleSet::Standard);
                position.play_unchecked(Move::new(Piece::ALL[seed as usize % 14], first));
                position
            });
            for _ in 0..120 {
                // Choose the piece first. Otherwise ants would make most moves, and beetles would
                // hardly climb.
                let moves = positions[0].legal_moves();
                let mut pieces: Vec<_> = moves.iter().map(|legal| legal.piece()).collect();
                pieces.sort();
                pieces.dedup();
                let Some(piece) = random.choice(pieces) else { break };
                let own: Vec<_> =
                    moves.into_iter().filter(|legal| legal.piece() == piece).collect();
                let chosen = random.choice(own).unwrap();
                let before = positions[0].clone();
                for position in &mut positions {
                    position.play(chosen.transfer(&before, position).unwrap()).unwrap();
                }
                check(&positions);
            }
        }
    }

    fn check_against_the_list<const GATES: bool>(board: &Board, piece: Piece) {
        let mover = Mover::<GATES>::new(board, piece);
        let mut targets = Vec::new();
        let _ = mover.each_target(&mut |cell| {
            targets.push(cell);
            Continue(())
        });
        let homes = board.placed().map(|other| board.cell(other));
        let near = homes.flat_map(|home| Direction::ALL.map(|side| home.neighbour(side)));
        for cell in near.filter(|&cell| cell != mover.from) {
            assert_eq!(mover.reaches(cell), targets.contains(&cell), "{piece:?} to {cell:?}");
        }
    }

    #[test]
    fn a_piece_reaches_just_the_cells_that_are_listed() {
        side_by_side([Cell::ORIGIN], |[position]| {
            for piece in position.board.loose(position.placed()) {
                check_against_the_list::<true>(&position.board, piece);
                check_against_the_list::<false>(&position.board, piece);
            }
        });
    }

    #[test]
    fn a_hive_on_the_seam_of_the_board_is_like_any_other() {
        side_by_side([Cell::ORIGIN, Hex::new(0, 32).cell()], |[middle, seam]| {
            let facts = |position: &Position| {
                let moves = position.spell_all(&position.legal_moves());
                (position.to_string(), position.id(), position.count_moves(), moves)
            };
            assert_eq!(facts(middle), facts(seam));
        });
    }
}
