//! The first ply of a search, at which no move is passed over.

use std::cmp::Reverse;

use super::alpha_beta::{AlphaBeta, Node, Stopped, reduction};
use super::key::Key;
use super::past::Past;
use super::score::{SURE, WIN};
use crate::rules::Move;

/// The moves of the position that is searched, the best first.
pub(super) struct Root {
    /// Each with its score, if that is known without a search.
    moves: Vec<(Move, Option<i32>)>,
    pub score: i32,
}

impl Node {
    pub fn root(search: &AlphaBeta, depth: i32) -> Self {
        Self { key: Key::of(&search.position), ply: 0, depth, alpha: -WIN, beta: WIN }
    }
}

impl Root {
    pub fn new(search: &mut AlphaBeta, past: Option<&Past>) -> Self {
        search.list_moves(None, Move::PASS);
        search.moves.sort_by_key(|&(rank, _)| Reverse(rank));
        let position = &search.position;
        let draws = |legal: Move| {
            let is_travel = legal.piece().is_none_or(|piece| position.placed().contains(piece));
            is_travel && past.is_some_and(|past| past.draws(position, legal))
        };
        Self {
            moves: search
                .moves
                .drain(..)
                .map(|(_, legal)| (legal, draws(legal).then_some(0)))
                .collect(),
            score: 0,
        }
    }

    /// What an unfinished search has found stands, as the best move so far is searched first.
    pub fn deepen(&mut self, search: &mut AlphaBeta, depth: i32) -> Result<(), Stopped> {
        let mut node = Node::root(search, depth);
        let mut scores = Vec::with_capacity(self.moves.len());
        let earlier = self.score;
        for tried in 0..self.moves.len() {
            let (played, known) = self.moves[tried];
            let reduction = (tried > 0).then(|| reduction(depth, tried, true));
            let searched = known.map_or_else(|| search.try_move(node, played, reduction), Ok);
            let Ok(score) = searched else {
                // A loss is proven only once every move is seen to lose, and this one may not.
                if self.score < -SURE && tried > 0 {
                    self.score = earlier;
                    self.moves[..=tried].rotate_right(1);
                }
                return Err(Stopped);
            };
            scores.push((played, score));
            if score > node.alpha {
                node.alpha = score;
                self.score = score;
                self.moves[..=tried].rotate_right(1);
            }
        }
        // Only the first search gives every move a score of its own.
        if depth == 1 {
            let score = |played| scores.iter().find(|other| other.0 == played).map(|other| other.1);
            self.moves[1..].sort_by_cached_key(|&(played, _)| Reverse(score(played)));
        }
        Ok(())
    }

    pub fn best(&self) -> Move {
        self.moves[0].0
    }

    /// The score of a move, if it takes no search.
    pub fn known(&self, played: Move) -> Option<i32> {
        self.moves.iter().find(|other| other.0 == played)?.1
    }

    /// Takes a move's score as given, unless it draws at once.
    pub fn assume(&mut self, played: Move, score: i32) {
        if let Some((_, known)) = self.moves.iter_mut().find(|other| other.0 == played) {
            known.get_or_insert(score);
        }
    }

    /// Follows the table from a move.
    pub fn line(&self, search: &AlphaBeta, first: Move, depth: usize) -> Vec<Move> {
        let (mut line, mut position) = (vec![first], search.position.clone());
        let draws = self.known(first) == Some(0);
        position.play_unchecked(first);
        while line.len() <= depth && !draws {
            let known = || Some(search.table.get(Key::of(&position).whole(&position), 0)?.best);
            let next = position.forced_win(1).map(|win| win[0]).or_else(known);
            let Some(next) = next.filter(|&next| position.play(next).is_ok()) else { break };
            line.push(next);
        }
        line
    }
}
