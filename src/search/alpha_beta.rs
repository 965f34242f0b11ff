//! One search: principal-variation alpha-beta with a table, reductions and repetition.
//!
//! No reply is pruned while all those tried lose by force, so a forced win that it reports is proven.

use super::key::Key;
use super::net::Net;
use super::prior::MoveContext;
use super::score::{SURE, WIN};
use super::surround::surrounding_move;
use super::table::{Bound, Finding, Table};
use crate::rules::{Move, Outcome, Position};

pub(super) const MAX_PLY: usize = 64;
/// The caller's closure is asked once in so many nodes, which take well under a millisecond.
const NODES_BETWEEN_CHECKS: u64 = 64;
/// By the depth left, how many moves are tried before the rest are passed over.
const WIDTHS: [usize; 5] = [0, 5, 9, 16, 28];
/// By how much the evaluation must exceed beta, for each ply of depth, to stand without a search.
const MARGIN_PER_PLY: i32 = 110;
const HISTORY_LIMIT: i32 = 1024;
const KILLER_BONUS: i32 = 400;

/// How well each move has done of late, by its piece and the low bits of its cell.
#[derive(Clone)]
pub(super) struct History(Vec<i16>);

impl Default for History {
    fn default() -> Self {
        Self(vec![0; 32 << 8])
    }
}

impl History {
    fn slot(played: Move) -> usize {
        played.0.map_or(0xf << 8, |(piece, to)| {
            piece.index() << 8 | to.number() >> 2 & 0xf0 | to.number() & 0xf
        })
    }

    fn get(&self, played: Move) -> i32 {
        self.0[Self::slot(played)].into()
    }

    fn reward(&mut self, played: Move, bonus: i32) {
        let old = self.get(played);
        self.0[Self::slot(played)] = (old + bonus - old * bonus.abs() / HISTORY_LIMIT) as i16;
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }
}

/// The search was told to stop.
pub(super) struct Stopped;

pub(super) struct AlphaBeta<'a> {
    pub net: &'a Net,
    pub table: &'a mut Table,
    pub history: &'a mut History,
    pub position: Position,
    /// The keys of the positions that would be drawn if they stood again.
    pub drawn: Vec<u64>,
    pub knows_repetition: bool,
    pub nodes: u64,
    /// It runs on, whatever its limits, until this is set.
    pub may_stop: bool,
    pub most_nodes: u64,
    pub stop: &'a mut dyn FnMut() -> bool,
    /// The moves of all open nodes, each with its rank.
    pub moves: Vec<(i32, Move)>,
    pub killers: [Move; MAX_PLY],
}

/// Where a node stands in the search.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub key: Key,
    pub ply: usize,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
}

impl AlphaBeta<'_> {
    /// What a move is worth. The first of a node gets the whole window; a later one must first show,
    /// in a search that is so much shallower, that it may be better.
    pub fn try_move(
        &mut self,
        node: Node,
        played: Move,
        reduction: Option<i32>,
    ) -> Result<i32, Stopped> {
        let key = node.key.after(&self.position, played);
        let child = |depth, alpha: i32, beta: i32| Node {
            key,
            ply: node.ply + 1,
            depth,
            alpha: -beta,
            beta: -alpha,
        };
        let Node { depth, alpha, beta, .. } = node;
        let undo = self.position.play_unchecked(played);
        let mut search = || {
            if let Some(reduction) = reduction.filter(|_| depth > 1) {
                let mut score = -self.search(child(depth - 1 - reduction, alpha, alpha + 1))?;
                if score > alpha && reduction > 0 {
                    score = -self.search(child(depth - 1, alpha, alpha + 1))?;
                }
                if score <= alpha || score >= beta {
                    return Ok(score);
                }
            }
            Ok(-self.search(child(depth - 1, alpha, beta))?)
        };
        let score = search();
        self.position.undo(undo);
        score
    }

    fn search(&mut self, node: Node) -> Result<i32, Stopped> {
        self.count_node()?;
        let (side, win) = (self.position.side_to_move(), WIN - node.ply as i32);
        match self.position.outcome() {
            Some(Outcome::Win(winner)) => return Ok(if winner == side { win } else { -win }),
            Some(Outcome::Draw) => return Ok(0),
            None => {}
        }
        let key = node.key.whole(&self.position);
        if self.drawn.contains(&key) {
            return Ok(0);
        } else if surrounding_move(&mut self.position).is_some() {
            return Ok(win - 1);
        } else if node.depth <= 0 || node.ply + 1 >= MAX_PLY {
            return Ok(self.net.evaluate(&self.position));
        }
        let known = self.table.get(key, node.ply);
        let is_principal = node.beta > node.alpha + 1;
        if !is_principal && let Some(score) = known.and_then(|known| known.settles(node)) {
            return Ok(score);
        }
        if !is_principal && let Some(score) = self.stands_without_moving(node)? {
            return Ok(score);
        }
        let (drawn, start) = (self.drawn.len(), self.moves.len());
        self.drawn.extend(self.knows_repetition.then_some(key));
        let found = self.try_moves(node, known.map(|known| known.best));
        self.drawn.truncate(drawn);
        self.moves.truncate(start);
        let found = found?;
        self.table.put(key, node.ply, found);
        Ok(found.score)
    }

    fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        let is_due = self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS);
        if self.may_stop && (self.nodes > self.most_nodes || is_due && (self.stop)()) {
            Err(Stopped)
        } else {
            Ok(())
        }
    }

    /// A score of at least beta, if the position is so good that even a pass would keep that.
    fn stands_without_moving(&mut self, node: Node) -> Result<Option<i32>, Stopped> {
        let is_in_danger = self.position.queen_neighbours(self.position.side_to_move()) >= Some(5);
        if is_in_danger || node.beta.abs() > SURE {
            return Ok(None);
        }
        let evaluation = self.net.evaluate(&self.position);
        if node.depth <= 4 && evaluation - MARGIN_PER_PLY * node.depth >= node.beta {
            return Ok(Some(evaluation));
        }
        // Until both queens are down, a pass would upset the count of turns.
        let may_pass = self.position.last_piece().is_some() && self.position.placed().size() >= 8;
        if node.depth < 3 || evaluation < node.beta || !may_pass {
            return Ok(None);
        }
        let shallower = Node { depth: node.depth - 2 - node.depth / 4, ..node };
        let score = self.try_move(shallower, Move::PASS, None)?;
        Ok((score >= node.beta).then_some(score.min(SURE)))
    }

    fn try_moves(&mut self, mut node: Node, known: Option<Move>) -> Result<Finding, Stopped> {
        let start = self.moves.len();
        self.list_moves(known, self.killers[node.ply]);
        let mut found =
            Finding { best: Move::PASS, score: -WIN, depth: node.depth, bound: Bound::AtMost };
        let is_principal = node.beta > node.alpha + 1;
        let width = WIDTHS
            .get(node.depth as usize)
            .map_or(usize::MAX, |width| width << usize::from(is_principal));
        for tried in 0..self.moves.len() - start {
            if tried >= width && found.score > -SURE {
                break;
            }
            let played = self.take_best(start + tried);
            let reduction = (tried > 0).then(|| reduction(node.depth, tried, is_principal));
            let score = self.try_move(node, played, reduction)?;
            if score > found.score {
                found = Finding { best: played, score, ..found };
            }
            if score >= node.beta {
                self.learn(node, played, start..start + tried);
                return Ok(Finding { bound: Bound::AtLeast, ..found });
            } else if score > node.alpha {
                node.alpha = score;
                found.bound = Bound::Exact;
            }
        }
        Ok(found)
    }

    /// Adds the legal moves to the list, with their ranks.
    pub fn list_moves(&mut self, known: Option<Move>, killer: Move) {
        let start = self.moves.len();
        self.position.for_each_legal_move(|legal| self.moves.push((0, legal)));
        MoveContext::new(&self.position).rank(self.net, &mut self.moves[start..]);
        for (rank, legal) in &mut self.moves[start..] {
            *rank += self.history.get(*legal)
                + KILLER_BONUS * i32::from(*legal == killer)
                + WIN * i32::from(Some(*legal) == known);
        }
    }

    /// Brings the best ranked of the moves from this place on to it. Most nodes need only a few.
    fn take_best(&mut self, place: usize) -> Move {
        let rest = self.moves[place..].iter().enumerate();
        let best = rest.max_by_key(|(_, (rank, _))| *rank).map_or(0, |(offset, _)| offset);
        self.moves.swap(place, place + best);
        self.moves[place].1
    }

    fn learn(&mut self, node: Node, refutation: Move, failures: std::ops::Range<usize>) {
        let bonus = (48 * node.depth * node.depth).min(HISTORY_LIMIT / 2);
        self.killers[node.ply] = refutation;
        self.history.reward(refutation, bonus);
        self.moves[failures]
            .iter()
            .for_each(|&(_, failure)| self.history.reward(failure, -bonus / 2));
    }
}

/// How much less deep a move is searched after so many others.
pub(super) fn reduction(depth: i32, tried: usize, is_principal: bool) -> i32 {
    let plies =
        ((depth.ilog2() + 1) * tried.ilog2()) as i32 / 3 - i32::from(is_principal && tried < 8);
    plies.clamp(0, (depth - 2).max(0))
}

impl Finding {
    /// Its score, if that makes a search of the node needless.
    fn settles(self, node: Node) -> Option<i32> {
        let is_enough = match self.bound {
            Bound::AtMost => self.score <= node.alpha,
            Bound::Exact => true,
            Bound::AtLeast => self.score >= node.beta,
        };
        (is_enough && self.depth >= node.depth).then_some(self.score)
    }
}
