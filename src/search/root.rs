//! The first ply of a search, and its iterative deepening.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::alpha_beta::{AlphaBeta, Node, Stopped};
use super::analysis::{Analysis, Line};
use super::key::Key;
use super::repetition::EarlierPositions;
use super::score::{Evaluation, SURE, WIN};
use super::selectivity::LateMove;
use crate::rules::Move;

/// From this depth on, a search starts with a narrow window round the last score.
const ASPIRATION_DEPTH: i32 = 4;
const ASPIRATION_MARGIN: i32 = 26;

#[derive(Clone, Copy)]
struct RootMove {
    played: Move,
    /// Its score, if that is known without a search.
    known: Option<i32>,
    /// The score of its last search, if it is among the best lines.
    score: i32,
    /// How far its prior is below the best one.
    gap: i32,
}

/// The moves of the position that is searched, the best first.
pub(super) struct Root {
    moves: Vec<RootMove>,
    /// How many of the best moves get an exact score.
    lines: usize,
    /// The deepest search that has finished.
    pub depth: usize,
}

impl Root {
    pub fn new(search: &mut AlphaBeta, earlier: Option<&EarlierPositions>, lines: usize) -> Self {
        let ranked = search.ranked_moves();
        let position = &search.position;
        let draws = |legal: Move| {
            let is_placement =
                legal.piece().is_some_and(|piece| !position.placed().contains(piece));
            !is_placement && earlier.is_some_and(|earlier| earlier.draws(position, legal))
        };
        let best_prior = ranked.first().map_or(0, |&(prior, _)| prior);
        let root_move = |(prior, played)| RootMove {
            played,
            known: draws(played).then_some(0),
            score: 0,
            gap: best_prior - prior,
        };
        let mut moves: Vec<_> = ranked.into_iter().map(root_move).collect();
        if lines > 1 {
            // Moves that give the same position, turned or mirrored, would fill the lines with one move.
            let mut seen = HashSet::new();
            moves.retain(|own| seen.insert((search.position.id_after(own.played), own.known)));
        }
        Self { lines: lines.clamp(1, moves.len()), moves, depth: 0 }
    }

    /// Searches deeper and deeper until it is stopped, or until no depth could change the result.
    pub fn iterate(
        &mut self,
        search: &mut AlphaBeta,
        depths: impl Iterator<Item = usize>,
        mut report: impl FnMut(&Self, &AlphaBeta),
    ) {
        for depth in depths {
            if self.deepen(search, depth).is_err() {
                return;
            }
            search.may_stop = true;
            report(self, search);
            let is_settled = |line: &RootMove| WIN - line.score.abs() <= depth as i32;
            if self.moves[..self.lines].iter().all(is_settled) {
                return;
            }
        }
    }

    /// One depth. If it is stopped, a better move that it has found stands, because the best move so
    /// far is searched first. Several lines stay as the last depth left them.
    pub fn deepen(&mut self, search: &mut AlphaBeta, depth: usize) -> Result<(), Stopped> {
        let before = (self.lines > 1).then(|| self.moves.clone());
        for line in 0..self.lines {
            if self.find_line(search, line, depth as i32).is_err() {
                if let Some(before) = before {
                    self.moves = before;
                }
                return Err(Stopped);
            }
        }
        self.moves[..self.lines].sort_by_key(|line| Reverse(line.score));
        self.depth = depth;
        Ok(())
    }

    /// Brings the best of the moves from this place on to it.
    fn find_line(
        &mut self,
        search: &mut AlphaBeta,
        first: usize,
        depth: i32,
    ) -> Result<(), Stopped> {
        let mut node = Node::root(&search.position, depth);
        let expected = self.moves[first].score;
        let mut margin = ASPIRATION_MARGIN;
        if depth >= ASPIRATION_DEPTH && expected.abs() < SURE {
            node.alpha = expected - margin;
            node.beta = expected + margin;
        }
        loop {
            let score = self.try_moves(search, first, node)?;
            margin *= 3;
            if score <= node.alpha && node.alpha > -WIN {
                node.alpha = (score - margin).max(-WIN);
            } else if score >= node.beta && node.beta < WIN {
                node.beta = (score + margin).min(WIN);
            } else {
                return Ok(());
            }
        }
    }

    fn try_moves(
        &mut self,
        search: &mut AlphaBeta,
        first: usize,
        mut node: Node,
    ) -> Result<i32, Stopped> {
        let moves = &mut self.moves[first..];
        let earlier_score = moves[0].score;
        let mut best = -WIN;
        let mut tried = 0;
        for place in 0..moves.len() {
            let RootMove { played, known, gap, .. } = moves[place];
            let late = (tried > 0).then_some(LateMove { tried, gap });
            let is_pruned = late.is_some_and(|late| late.is_pruned_at_root(node));
            if is_pruned && known.is_none() && best > -SURE {
                continue;
            }
            tried += usize::from(known.is_none());
            let reduction = late.map(|late| late.reduction_at_root(node));
            let searched = known.map_or_else(|| search.try_move(node, played, reduction), Ok);
            let Ok(score) = searched else {
                // A loss is proven only once every move is seen to lose, and this one may not.
                if best < -SURE && place > 0 {
                    moves[place].score = earlier_score;
                    moves[..=place].rotate_right(1);
                }
                return Err(Stopped);
            };
            best = best.max(score);
            if score > node.alpha || node.depth == 1 {
                moves[place].score = score;
            }
            if score > node.alpha {
                node.alpha = score;
                moves[..=place].rotate_right(1);
            }
            if score >= node.beta {
                break;
            }
        }
        // Only the first depth gives every move a score of its own. The best is first already.
        if node.depth == 1 {
            moves[1..].sort_by_key(|root_move| Reverse(root_move.score - root_move.gap * 3 / 5));
        }
        Ok(best)
    }

    /// With only some of its moves, unless none is left.
    pub fn keeping(mut self, mut is_kept: impl FnMut(Move) -> bool) -> Option<Self> {
        self.moves.retain(|root_move| is_kept(root_move.played));
        self.lines = self.lines.min(self.moves.len());
        (self.lines > 0).then_some(self)
    }

    /// The moves whose scores are not known without a search.
    pub fn open_moves(&self) -> Vec<Move> {
        let open = self.moves.iter().filter(|root_move| root_move.known.is_none());
        open.map(|root_move| root_move.played).collect()
    }

    /// Takes a move's score as given, unless it draws at once.
    pub fn assume(&mut self, played: Move, score: i32) {
        if let Some(found) = self.moves.iter_mut().find(|other| other.played == played) {
            found.known.get_or_insert(score);
        }
    }

    pub fn analysis(&self, search: &AlphaBeta) -> Analysis {
        let line = |best: &RootMove| self.line(search, *best);
        let lines = self.moves[..self.lines].iter().map(line).collect();
        Analysis { lines, depth: self.depth, nodes: search.nodes }
    }

    pub fn best_line(&self, search: &AlphaBeta) -> Line {
        self.line(search, self.moves[0])
    }

    /// Follows the table from a move.
    fn line(
        &self,
        search: &AlphaBeta,
        RootMove { played: first, known, score, .. }: RootMove,
    ) -> Line {
        let mut moves = vec![first];
        let mut position = search.position.clone();
        let draws = known == Some(0);
        position.play_unchecked(first);
        while moves.len() <= self.depth.max(5) && !draws {
            let stored = || Some(search.table.get(Key::of(&position).whole(&position), 0)?.best);
            let next = position.forced_win(1).map(|win| win[0]).or_else(stored);
            let Some(next) = next.filter(|&next| position.play(next).is_ok()) else { break };
            moves.push(next);
        }
        Line { moves, evaluation: Evaluation(score) }
    }
}
