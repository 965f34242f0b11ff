//! One thread's search: principal-variation alpha-beta with a table, reductions and repetition.
//!
//! No reply is pruned while all those tried lose by force, so a forced win that it reports is proven.

use super::correction::{Corrections, Likeness};
use super::history::History;
use super::key::Key;
use super::net::Evaluator;
use super::repetition::EarlierPositions;
use super::score::{SURE, WIN};
use super::selectivity::{self, LateMove};
use super::solver::surrounding_move;
use super::table::{Bound, Table, TableEntry};
use crate::rules::{Move, Outcome, Position};

pub(super) const MAX_PLY: usize = 64;
/// The caller's closure is asked once in so many nodes, which take well under a millisecond.
pub(super) const NODES_BETWEEN_CHECKS: u64 = 64;
const KILLER_BONUS: i32 = 200;

/// What a thread keeps from one search to the next.
#[derive(Clone)]
pub(super) struct ThreadState {
    pub evaluator: Evaluator,
    history: History,
    corrections: Corrections,
}

impl ThreadState {
    pub fn new(evaluator: Evaluator) -> Self {
        Self { evaluator, history: History::default(), corrections: Corrections::default() }
    }

    /// Forgets what earlier searches have taught it.
    pub fn forget(&mut self) {
        self.history.clear();
        self.corrections.clear();
    }
}

/// The search was told to stop.
pub(super) struct Stopped;

pub(super) struct AlphaBeta<'a> {
    pub table: &'a Table,
    pub state: &'a mut ThreadState,
    pub position: Position,
    pub nodes: u64,
    pub max_nodes: u64,
    /// It runs on, whatever its limits, until this is set.
    pub may_stop: bool,
    stop: &'a mut dyn FnMut() -> bool,
    /// The keys of the positions that would be drawn if they stood again.
    drawn: Vec<u64>,
    knows_repetition: bool,
    /// The moves of all open nodes, each with its rank.
    moves: Vec<(i32, Move)>,
    killers: [Move; MAX_PLY],
}

/// Where a node stands in the search.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub key: Key,
    /// The move that led to it, or a pass at the root.
    pub last: Move,
    pub ply: usize,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
}

impl Node {
    pub fn root(position: &Position, depth: i32) -> Self {
        Self { key: Key::of(position), last: Move::PASS, ply: 0, depth, alpha: -WIN, beta: WIN }
    }

    /// Whether its exact score is wanted, and not only whether that reaches beta.
    pub fn is_principal(self) -> bool {
        self.beta > self.alpha + 1
    }
}

impl<'a> AlphaBeta<'a> {
    /// Without `earlier` positions, it knows no draw by repetition.
    pub fn new(
        table: &'a Table,
        state: &'a mut ThreadState,
        position: &Position,
        earlier: Option<&EarlierPositions>,
        stop: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        Self {
            table,
            state,
            position: position.clone(),
            nodes: 0,
            max_nodes: u64::MAX,
            may_stop: false,
            stop,
            drawn: earlier.map(EarlierPositions::drawn_keys).unwrap_or_default(),
            knows_repetition: earlier.is_some(),
            moves: Vec::with_capacity(1024),
            killers: [Move::PASS; MAX_PLY],
        }
    }

    /// What a move is worth. The first of a node gets the whole window. A later one must first show
    /// that it may be better, in a search that is shallower by the `reduction`.
    pub fn try_move(
        &mut self,
        node: Node,
        played: Move,
        reduction: Option<i32>,
    ) -> Result<i32, Stopped> {
        let key = node.key.after(&self.position, played);
        let child = Node {
            key,
            last: played,
            ply: node.ply + 1,
            depth: node.depth - 1,
            alpha: -node.beta,
            beta: -node.alpha,
        };
        let undo = self.position.play_unchecked(played);
        let score = self.search_child(child, reduction);
        self.position.undo(undo);
        Ok(-score?)
    }

    #[inline(always)]
    fn search_child(&mut self, child: Node, reduction: Option<i32>) -> Result<i32, Stopped> {
        if let Some(reduction) = reduction.filter(|_| child.depth > 0) {
            let scout = Node { alpha: child.beta - 1, ..child };
            let mut score = self.search(Node { depth: child.depth - reduction, ..scout })?;
            if score < child.beta && reduction > 0 {
                score = self.search(scout)?;
            }
            if score >= child.beta || score <= child.alpha {
                return Ok(score);
            }
        }
        self.search(child)
    }

    fn search(&mut self, node: Node) -> Result<i32, Stopped> {
        self.count_node()?;
        let key = node.key.whole(&self.position);
        if let Some(score) = self.final_score(key, node.ply) {
            return Ok(score);
        }
        let is_leaf = node.depth <= 0 || node.ply + 1 >= MAX_PLY;
        let known = self.table.get(key, node.ply);
        // The best line is searched again, so that the table keeps all of it.
        if (is_leaf || !node.is_principal())
            && let Some(score) = known.and_then(|known| known.settles(node))
        {
            return Ok(score);
        }
        let like = Likeness::of(&self.position, node.last);
        let evaluation = self.state.evaluator.evaluate(&self.position, key, node.ply)
            + self.state.corrections.get(like);
        if is_leaf {
            return Ok(evaluation);
        }
        let estimate = known.and_then(|known| known.improves(evaluation)).unwrap_or(evaluation);
        if selectivity::is_reverse_futile(node, estimate) && !self.is_in_danger() {
            return Ok(estimate.midpoint(node.beta));
        }
        let drawn = self.drawn.len();
        let listed = self.moves.len();
        self.drawn.extend(self.knows_repetition.then_some(key));
        let found = self.expand(node, key, evaluation, known);
        self.drawn.truncate(drawn);
        self.moves.truncate(listed);
        let found = found?;
        if let Some(score) = found.improves(evaluation) {
            self.state.corrections.learn(like, node.depth, score - evaluation);
        }
        self.table.put(key, node.ply, found);
        Ok(found.score)
    }

    /// The score of a game that is over, or that the side to move wins at once.
    #[inline(always)]
    fn final_score(&mut self, key: u64, ply: usize) -> Option<i32> {
        let win = WIN - ply as i32;
        match self.position.outcome() {
            Some(Outcome::Win(winner)) if winner == self.position.side_to_move() => Some(win),
            Some(Outcome::Win(_)) => Some(-win),
            Some(Outcome::Draw) => Some(0),
            None if self.drawn.contains(&key) => Some(0),
            None => surrounding_move(&mut self.position).map(|_| win - 1),
        }
    }

    fn count_node(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        let is_due = self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS);
        let is_over = self.may_stop && (self.nodes > self.max_nodes || is_due && (self.stop)());
        if is_over { Err(Stopped) } else { Ok(()) }
    }

    /// Whether the queen of the side to move has only one free cell.
    fn is_in_danger(&self) -> bool {
        self.position.queen_neighbours(self.position.side_to_move()) >= Some(5)
    }

    /// Searches the moves of a node. The table's move gets a ply more if it is singular, which
    /// means that no other comes near it.
    fn expand(
        &mut self,
        node: Node,
        key: u64,
        evaluation: i32,
        known: Option<TableEntry>,
    ) -> Result<TableEntry, Stopped> {
        let known = known.filter(|known| self.is_listed(known.best));
        let mut extension = 0;
        if let Some(known) = known
            && let Some(test) = selectivity::singular_test(node, known)
        {
            if !self.has_rival(test, key, evaluation, known.best)? {
                extension = 1;
            } else if test.beta >= node.beta && !node.is_principal() {
                // Two moves reach beta, so one of them will do so at the full depth too.
                let (score, depth) = (test.beta, node.depth - 1);
                return Ok(TableEntry { score, depth, bound: Bound::Lower, ..known });
            }
        }
        self.try_moves(node, key, evaluation, known.map(|known| known.best), extension)
    }

    /// Whether a move other than the `best` reaches the beta of the `test`.
    fn has_rival(
        &mut self,
        test: Node,
        key: u64,
        evaluation: i32,
        best: Move,
    ) -> Result<bool, Stopped> {
        let is_in_danger = self.is_in_danger();
        let start = self.moves.len();
        let best_rank = self.list_moves(test, key, Some(best));
        let mut score = -WIN;
        for tried in 1.. {
            let Some((rank, played)) = self.take_best(start + tried - 1) else { break };
            let late = LateMove { tried, gap: best_rank - rank };
            if score >= test.beta || score > -SURE && late.is_pruned(test, evaluation) {
                break;
            }
            let reduction = late.reduction(test, is_in_danger);
            score = score.max(self.try_move(test, played, Some(reduction))?);
        }
        self.moves.truncate(start);
        Ok(score >= test.beta)
    }

    /// Tries the table's move before it lists the others, since that one is often enough.
    fn try_moves(
        &mut self,
        mut node: Node,
        key: u64,
        evaluation: i32,
        known: Option<Move>,
        extension: i32,
    ) -> Result<TableEntry, Stopped> {
        let is_in_danger = self.is_in_danger();
        let start = self.moves.len();
        self.moves.extend(known.map(|known| (0, known)));
        let mut found =
            TableEntry { best: Move::PASS, score: -WIN, depth: node.depth, bound: Bound::Upper };
        let mut best_rank = 0;
        for tried in 0.. {
            if tried == usize::from(known.is_some()) {
                best_rank = self.list_moves(node, key, known);
            }
            let Some((rank, played)) = self.take_best(start + tried) else { break };
            let late = (tried > 0).then_some(LateMove { tried, gap: best_rank - rank });
            if found.score > -SURE && late.is_some_and(|late| late.is_pruned(node, evaluation)) {
                break;
            }
            let reduction = late.map(|late| late.reduction(node, is_in_danger));
            let depth = node.depth + if tried == 0 { extension } else { 0 };
            let score = self.try_move(Node { depth, ..node }, played, reduction)?;
            if score > found.score {
                found = TableEntry { best: played, score, ..found };
            }
            if score >= node.beta {
                self.killers[node.ply] = played;
                let failures = self.moves[start..start + tried].iter().map(|&(_, failure)| failure);
                self.state.history.learn(node.depth, played, failures);
                return Ok(TableEntry { bound: Bound::Lower, ..found });
            } else if score > node.alpha {
                node.alpha = score;
                found.bound = Bound::Exact;
            }
        }
        Ok(found)
    }

    /// Whether a move is among the legal moves as they are listed. A key ignores the numbers of
    /// pieces, so the table's move may not be.
    fn is_listed(&self, candidate: Move) -> bool {
        let position = &self.position;
        let next_in_hand = position.hand(position.side_to_move()).lowest_of_each_kind();
        let is_in_turn = |piece| position.placed().or(next_in_hand).contains(piece);
        candidate.piece().is_some_and(is_in_turn) && position.judge(candidate).is_ok()
    }

    /// Adds the legal moves to the list, except one that was tried. Gives the best rank of all.
    fn list_moves(&mut self, node: Node, key: u64, tried: Option<Move>) -> i32 {
        let start = self.moves.len();
        self.position.for_each_legal_move(|legal| self.moves.push((0, legal)));
        self.state.evaluator.rank(&self.position, key, node.ply, &mut self.moves[start..]);
        let mut best_rank = i32::MIN;
        for (rank, legal) in &mut self.moves[start..] {
            let is_killer = *legal == self.killers[node.ply];
            *rank += self.state.history.get(*legal) * 9 / 16 + KILLER_BONUS * i32::from(is_killer);
            best_rank = best_rank.max(*rank);
        }
        if let Some(place) = self.moves[start..].iter().position(|listed| Some(listed.1) == tried) {
            self.moves.swap_remove(start + place);
        }
        best_rank
    }

    /// Brings the best ranked of the moves from this place on to it. Most nodes need only a few, so
    /// this is faster than sorting.
    fn take_best(&mut self, place: usize) -> Option<(i32, Move)> {
        let rest = &mut self.moves[place..];
        // With the rank and the index in one number, finding the best takes no branch.
        let keys = (0..).zip(&*rest).map(|(index, &(rank, _))| i64::from(rank) << 32 | index);
        let best = keys.reduce(i64::max)? as u32;
        rest.swap(0, best as usize);
        Some(rest[0])
    }

    /// The legal moves of the root with their priors, the likeliest first.
    pub fn ranked_moves(&mut self) -> Vec<(i32, Move)> {
        let position = &self.position;
        let mut moves: Vec<_> =
            position.legal_moves().into_iter().map(|legal| (0, legal)).collect();
        self.state.evaluator.rank(position, Key::of(position).whole(position), 0, &mut moves);
        moves.sort_by_key(|&(rank, _)| std::cmp::Reverse(rank));
        moves
    }
}

impl TableEntry {
    /// Its score, if that makes a search of the node needless.
    fn settles(self, node: Node) -> Option<i32> {
        let is_enough = match self.bound {
            Bound::Upper => self.score <= node.alpha,
            Bound::Exact => true,
            Bound::Lower => self.score >= node.beta,
        };
        (is_enough && self.depth >= node.depth).then_some(self.score)
    }

    /// Its score, if that is no forced win and is nearer the truth than the `evaluation`.
    fn improves(self, evaluation: i32) -> Option<i32> {
        let is_nearer = match self.bound {
            Bound::Upper => self.score <= evaluation,
            Bound::Exact => true,
            Bound::Lower => self.score > evaluation,
        };
        (is_nearer && self.score.abs() <= SURE).then_some(self.score)
    }
}
