//! The best move other than some that are known already, such as the one that was played.

use super::alpha_beta::{AlphaBeta, MAX_PLY};
use super::analysis::{Analysis, Line};
use super::engine::Engine;
use super::net::LOGIT_ONE;
use super::root::Root;
use super::score::{Evaluation, WIN};
use super::solver::Search;
use crate::rules::{Color, Move, Position, Trail};

/// Scores of odd and even depths lean different ways, so the last two are averaged. If they differ by
/// more than twice this, the deeper has seen something new.
const MAX_PARITY_BIAS: i32 = LOGIT_ONE / 4;
/// By so much, White does better in self-play than between people.
const WHITE_BIAS: i32 = 54;

impl Engine {
    /// The best line, in about so many nodes, that starts with none of the `known` moves and with
    /// none that gives the same position. `None` if there is no such move.
    ///
    /// It finds every win within the `solved_plies`. It gives a move that allows one only if all do.
    pub(crate) fn best_other_line(
        &mut self,
        trail: &Trail,
        known: &[Move],
        nodes: u64,
        solved_plies: usize,
        mut stop: &dyn Fn() -> bool,
    ) -> Option<Line> {
        let mut position = trail.position().clone();
        if position.outcome().is_some() {
            return None;
        }
        let earlier = self.earlier_positions(trail);
        // Lines are read from the table, and a roomy one seldom loses them.
        let mut search =
            self.start(&position, earlier.as_ref(), nodes.saturating_mul(2), &mut stop);
        let mut id_after = |played| position.after(played, |next| next.id());
        let known: Vec<_> = known.iter().copied().map(&mut id_after).collect();
        let root = Root::new(&mut search, earlier.as_ref(), 1);
        let mut root = root.keeping(|legal| !known.contains(&id_after(legal)))?;
        if let Some(win) = shortest_win(&mut position, &root, solved_plies) {
            return Some(win);
        }
        let line = search_for(nodes, &mut search, &mut root);
        let mut score_if_lost = |legal| score_if_lost(&mut position, legal, solved_plies);
        if line.evaluation.is_proven() || score_if_lost(line.moves[0]).is_none() {
            return Some(line);
        }
        // The search has overlooked a short win of the opponent's, so it may have overlooked others.
        for legal in root.open_moves() {
            if let Some(score) = score_if_lost(legal) {
                root.assume(legal, score);
            }
        }
        Some(search_for(nodes, &mut search, &mut root))
    }
}

fn shortest_win(position: &mut Position, root: &Root, most_plies: usize) -> Option<Line> {
    let mut solver = Search::default();
    let (fewest, _) = solver.shortest(position, most_plies)?;
    let moves = (fewest..=most_plies).find_map(|plies| {
        let first =
            root.open_moves().into_iter().find(|&first| solver.wins(position, first, plies))?;
        Some([vec![first], solver.line_after(position, first, plies)?].concat())
    })?;
    Some(Line { evaluation: Evaluation(WIN - moves.len() as i32), moves })
}

/// The score of a move after which the solver finds a win for the opponent.
fn score_if_lost(position: &mut Position, legal: Move, most_plies: usize) -> Option<i32> {
    let (plies, _) = position.after(legal, |next| Search::default().shortest(next, most_plies))?;
    Some(-(WIN - 1 - plies as i32))
}

/// Only whole depths count, so that the last two can be averaged.
fn search_for(nodes: u64, search: &mut AlphaBeta, root: &mut Root) -> Line {
    search.nodes = 0;
    search.max_nodes = nodes.saturating_mul(2);
    search.may_stop = false;
    let _ = root.deepen(search, 1);
    let mut line = root.best_line(search);
    let mut lean = 0;
    search.may_stop = true;
    for depth in 2..MAX_PLY - 1 {
        // The next depth would take nearly as much as all before it.
        let is_spent = search.nodes >= nodes / 8 * 5;
        if is_spent || line.evaluation.is_proven() || root.deepen(search, depth).is_err() {
            break;
        }
        let deeper = root.best_line(search);
        lean = (deeper.evaluation.0 - line.evaluation.0) / 2;
        line = deeper;
    }
    line.calibrate(lean, search.position.side_to_move(), nodes);
    line
}

impl Line {
    /// Makes its chance mean the same at any depth and effort, and for either side.
    fn calibrate(&mut self, lean: i32, side: Color, nodes: u64) {
        if self.evaluation.is_open() {
            let score = self.evaluation.0 - lean.clamp(-MAX_PARITY_BIAS, MAX_PARITY_BIAS);
            let excess = if side == Color::White { WHITE_BIAS } else { -WHITE_BIAS };
            self.evaluation.0 = score * stretch_percent(nodes) / 100 - excess;
        }
    }
}

impl Analysis {
    /// Its lines with the chances that a review would give. `shallower` is the evaluation of the
    /// depth before.
    pub(crate) fn calibrated_lines(&self, shallower: Option<Evaluation>, side: Color) -> Vec<Line> {
        let lean = shallower.map_or(0, |shallower| (self.evaluation().0 - shallower.0) / 2);
        let mut lines = self.lines.clone();
        for line in &mut lines {
            line.calibrate(lean, side, self.nodes);
        }
        lines
    }
}

/// A shallow search stays nearer to an even score than a deep one, by about 2% for each halving of
/// its nodes. This undoes that, so that a chance means the same at any effort.
fn stretch_percent(nodes: u64) -> i32 {
    (130 - 2 * nodes.max(1).ilog2() as i32).clamp(85, 115)
}
