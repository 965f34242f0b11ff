//! An exact search for forced wins. Repetition is ignored.
//!
//! The last ply is pruned by geometry, to the moves that can close the queen's ring. Higher up no
//! count of her free cells is safe by itself, since a forced move can fill one or walk her into a
//! tighter place: it takes a proof that the defender keeps a harmless reply (`harmless`). Elsewhere one
//! such reply refutes a try, and those that worked last are tried first.

mod harmless;
mod surround;

use std::collections::HashSet;

use harmless::HarmlessReplies;
pub(super) use surround::surrounding_move;

use super::key::Key;
use crate::rules::{Cell, Move, Outcome, Piece, Position};

/// The deepest search that the commands offer.
pub(crate) const MAX_DEPTH: usize = 7;
/// Only searches this deep are worth remembering.
const REMEMBERED_DEPTH: usize = 4;

impl Position {
    /// The shortest forced win of the side to move within `plies`, as a line against the longest
    /// defence. Its length is even if the defender must close the ring. A double surround is no
    /// win, and repetition is ignored. Each further two plies cost some tens of times as much.
    ///
    /// ```
    /// let position: hivetool::Position = "Base:w:.bG1bS1/bA1bQ/wS1wG1/wQ/wA1".parse()?;
    /// let line = position.forced_win(3).expect("the ant closes the ring");
    /// assert_eq!(position.spell(line[0]), "wA1 bQ-");
    /// # Ok::<(), hivetool::ParseError>(())
    /// ```
    pub fn forced_win(&self, plies: usize) -> Option<Vec<Move>> {
        Search::default().line(&mut self.clone(), plies)
    }
}

#[derive(Default)]
pub(crate) struct Search {
    /// The two replies that last refuted a try, by the plies that were left.
    refutations: [[Option<Move>; 2]; 8],
    /// The move that last won against a reply, by the plies that were left.
    answers: [Option<Move>; 8],
    /// The keys of positions that have no win within so many plies.
    without_win: HashSet<(u64, usize)>,
}

impl Search {
    /// The shortest forced win of the side to move, against the longest defence.
    pub fn line(&mut self, position: &mut Position, plies: usize) -> Option<Vec<Move>> {
        let (length, first) = self.shortest(position, plies)?;
        Some([vec![first], self.defence(position, first, length)].concat())
    }

    /// What follows a move against the longest defence, if it wins within so many plies.
    pub fn line_after(
        &mut self,
        position: &mut Position,
        first: Move,
        plies: usize,
    ) -> Option<Vec<Move>> {
        let wins = self.wins(position, first, plies);
        let length =
            (1..=plies).filter(|_| wins).find(|&length| self.wins(position, first, length))?;
        Some(self.defence(position, first, length))
    }

    /// What follows a move that wins in just so many plies.
    fn defence(&mut self, position: &mut Position, first: Move, length: usize) -> Vec<Move> {
        position.after(first, |position| {
            let replies = position.legal_moves();
            // The longest defence is one that refutes the move at one ply less.
            let holds_out =
                |&reply: &Move| length == 2 || self.refutes(position, reply, length - 2);
            let Some(reply) = replies.into_iter().find(holds_out) else { return Vec::new() };
            let rest = position.after(reply, |next| self.line(next, length - 2));
            [vec![reply], rest.unwrap_or_default()].concat()
        })
    }

    /// The plies to the surround, and a move that wins so soon.
    pub fn shortest(&mut self, position: &mut Position, plies: usize) -> Option<(usize, Move)> {
        // Most positions have no win at all, and that takes just the deepest search to show.
        let deepest = self.winning_move(position, plies)?;
        let sooner =
            (1..plies).find_map(|depth| Some((depth, self.winning_move(position, depth)?)));
        Some(sooner.unwrap_or((plies, deepest)))
    }

    /// A move that wins by force within so many plies.
    pub fn winning_move(&mut self, position: &mut Position, plies: usize) -> Option<Move> {
        if plies == 0 || position.outcome().is_some() {
            return None;
        }
        let at_once = surrounding_move(position);
        // A ring takes seven pieces, and a ply places at most one.
        if at_once.is_some() || plies == 1 || position.placed().size() + plies < 7 {
            return at_once;
        } else if plies < REMEMBERED_DEPTH {
            return self.short_win(position, plies);
        }
        let key = (Key::of(position).whole(position), plies);
        if self.without_win.contains(&key) {
            return None;
        }
        let win =
            position.legal_moves().into_iter().find(|&first| self.wins(position, first, plies));
        if win.is_none() {
            self.without_win.insert(key);
        }
        win
    }

    /// A move that wins in two plies or three.
    fn short_win(&mut self, position: &mut Position, plies: usize) -> Option<Move> {
        let replies = HarmlessReplies::of(position);
        if replies.as_ref().is_some_and(HarmlessReplies::refute_all) {
            return None;
        }
        let mut tries = Vec::with_capacity(128);
        position.for_each_legal_move(|first| {
            if !replies.as_ref().is_some_and(|replies| replies.refute(first)) {
                tries.push(first);
            }
        });
        tries.into_iter().find(|&first| self.wins(position, first, plies))
    }

    /// Whether this legal move wins by force within so many plies, itself included.
    pub fn wins(&mut self, position: &mut Position, first: Move, plies: usize) -> bool {
        let attacker = position.side_to_move();
        position.after(first, |next| match next.outcome() {
            Some(outcome) => outcome == Outcome::Win(attacker),
            None => plies > 1 && self.is_lost(next, plies - 1),
        })
    }

    /// Most replies change nothing, so what won against the last is tried first.
    fn has_win(&mut self, position: &mut Position, plies: usize) -> bool {
        let slot = plies % self.answers.len();
        let last = self.answers[slot].filter(|&last| plies > 1 && position.judge(last).is_ok());
        if last.is_some_and(|last| self.wins(position, last, plies)) {
            return true;
        }
        let win = self.winning_move(position, plies);
        self.answers[slot] = win.or(self.answers[slot]);
        win.is_some()
    }

    /// Whether every move of the defender loses within so many plies.
    fn is_lost(&mut self, position: &mut Position, plies: usize) -> bool {
        let slot = plies % self.refutations.len();
        let last = self.refutations[slot];
        let mut recent = last.into_iter().flatten();
        let found = recent
            .find(|&reply| position.judge(reply).is_ok() && self.refutes(position, reply, plies))
            .or_else(|| {
                let threat = self.answers[(plies - 1) % self.answers.len()];
                let replies = likeliest_defences(position, threat);
                replies.into_iter().find(|&reply| self.refutes(position, reply, plies))
            });
        if found.is_some() && found != last[0] {
            self.refutations[slot] = [found, last[0]];
        }
        found.is_none()
    }

    /// Whether the attacker has no win after this reply, which is the first of so many plies.
    #[inline]
    fn refutes(&mut self, position: &mut Position, reply: Move, plies: usize) -> bool {
        let attacker = position.side_to_move().opponent();
        position.after(reply, |next| match next.outcome() {
            Some(outcome) => outcome != Outcome::Win(attacker),
            None => !self.has_win(next, plies - 1),
        })
    }
}

/// The defender's moves. Those that leave the queen's side come first, and then those that touch the
/// piece that last won.
fn likeliest_defences(position: &Position, threat: Option<Move>) -> Vec<Move> {
    let board = position.board();
    let queen = Piece::queen(position.side_to_move());
    let mut replies = position.legal_moves();
    let Some(home) = board.cell_of(queen) else { return replies };
    let leaves = |(piece, to): (Piece, Cell)| {
        let is_near = board.cell_of(piece).is_some_and(|from| from.distance(home) <= 1);
        is_near && (to.distance(home) != 1 || piece == queen)
    };
    let threat = threat.and_then(Move::piece).and_then(|piece| board.cell_of(piece));
    let touches = |(_, to): (Piece, Cell)| threat.is_some_and(|cell| cell.distance(to) <= 1);
    let leaving = bring_forward(&mut replies, leaves);
    bring_forward(&mut replies[leaving..], touches);
    replies
}

/// Gives how many moves pass the test, which are then the first.
fn bring_forward(moves: &mut [Move], test: impl Fn((Piece, Cell)) -> bool) -> usize {
    let mut count = 0;
    for place in 0..moves.len() {
        if moves[place].0.is_some_and(&test) {
            moves.swap(count, place);
            count += 1;
        }
    }
    count
}
