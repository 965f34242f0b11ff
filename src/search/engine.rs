//! The engine as a caller sees it: it deepens a search until a limit, and gives its best line.

use std::fmt;
use std::sync::Arc;

use super::alpha_beta::{AlphaBeta, History, MAX_PLY};
use super::net::Net;
use super::past::Past;
use super::root::Root;
use super::score::{Evaluation, SURE, WIN};
use super::table::Table;
use crate::rules::{Move, Position, Repetition, Trail};

/// The most slots that the table has, of 16 bytes each.
const MOST_SLOTS: usize = 1 << 20;

/// When a search ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// After about so many positions. The result is the same every time, on every platform.
    Nodes(u64),
    /// After so many plies, within which it finds every forced win of up to five. The result is
    /// the same every time too.
    Depth(usize),
    /// Only when it is stopped. What it learns then serves the next such search.
    None,
}

/// What a search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    line: Vec<Move>,
    evaluation: Evaluation,
    depth: usize,
    nodes: u64,
}

impl Analysis {
    /// The move to play.
    pub fn best(&self) -> Move {
        self.line[0]
    }

    /// That move, and the play that is expected after it.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// What the position is worth to the side to move.
    pub fn evaluation(&self) -> Evaluation {
        self.evaluation
    }

    /// The plies of the deepest search that it finished.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// How many positions it visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// A player of all eight variants, on one thread.
///
/// ```
/// use hivetool::{Engine, Limit, Position, Trail};
///
/// let position: Position = "Base:w:.bG1bS1/bA1bQ/wS1wG1/wQ/wA1".parse()?;
/// let analysis = Engine::new().analyze(&Trail::new(position.clone()), Limit::Nodes(2_000));
/// let analysis = analysis.expect("the game is not over");
/// assert_eq!(position.spell(analysis.best()), "wA1 bQ-");
/// assert_eq!(analysis.evaluation().wins_in(), Some(1));
/// # Ok::<(), hivetool::ParseError>(())
/// ```
#[derive(Clone)]
pub struct Engine {
    net: Arc<Net>,
    table: Table,
    history: History,
    repetition: Option<Repetition>,
}

impl Default for Engine {
    fn default() -> Self {
        Self::with_net(Net::built_in())
    }
}

impl Engine {
    /// With the built-in evaluation.
    pub fn new() -> Self {
        Self::default()
    }

    /// For training. It is not part of the library's interface.
    #[doc(hidden)]
    pub fn with_net(net: Arc<Net>) -> Self {
        Self {
            net,
            table: Table::default(),
            history: History::default(),
            repetition: Some(Repetition::default()),
        }
    }

    /// The sense in which a third occurrence is a draw, or `None` if it is not. The default is symmetric.
    pub fn set_repetition(&mut self, repetition: Option<Repetition>) {
        self.repetition = repetition;
    }

    /// Forgets what searches without a limit have learnt, and makes room for the next, so that
    /// this takes none of its time.
    pub fn reset(&mut self) {
        self.table.reset(MOST_SLOTS);
        self.history.clear();
    }

    /// Searches the position at the end of a trail, whose moves count for repetition. There is no
    /// analysis once a queen is surrounded.
    pub fn analyze(&mut self, trail: &Trail, limit: Limit) -> Option<Analysis> {
        self.analyze_until(trail, limit, || false)
    }

    /// As [`Engine::analyze`], but it also ends once `stop` says so, which is asked several times
    /// in a millisecond. The first ply is always searched.
    pub fn analyze_until(
        &mut self,
        trail: &Trail,
        limit: Limit,
        mut stop: impl FnMut() -> bool,
    ) -> Option<Analysis> {
        let position = trail.position();
        if position.outcome().is_some() {
            return None;
        }
        let (most_nodes, deepest) = self.prepare(limit);
        let sure_plies = if let Limit::Depth(plies) = limit { plies.clamp(1, 5) } else { 3 };
        let past = self.past(trail);
        if let Some(line) = position.forced_win(sure_plies)
            && !past.as_ref().is_some_and(|past| past.draws(position, line[0]))
        {
            let evaluation = Evaluation(WIN - line.len() as i32);
            return Some(Analysis { depth: line.len(), line, evaluation, nodes: 0 });
        }
        let mut search = self.begin(position, past.as_ref(), most_nodes, &mut stop);
        let mut root = Root::new(&mut search, past.as_ref());
        let mut depth = 0;
        while depth < deepest && root.deepen(&mut search, depth as i32 + 1).is_ok() {
            depth += 1;
            search.may_stop = true;
            if root.score.abs() > SURE && WIN - root.score.abs() <= depth as i32 {
                break;
            }
        }
        let line = root.line(&search, root.best(), depth);
        Some(Analysis { line, evaluation: Evaluation(root.score), depth, nodes: search.nodes })
    }

    pub(super) fn past(&self, trail: &Trail) -> Option<Past> {
        self.repetition.map(|sense| Past::of(trail, sense))
    }

    pub(super) fn begin<'a>(
        &'a mut self,
        position: &Position,
        past: Option<&Past>,
        most_nodes: u64,
        stop: &'a mut dyn FnMut() -> bool,
    ) -> AlphaBeta<'a> {
        AlphaBeta {
            net: &self.net,
            table: &mut self.table,
            history: &mut self.history,
            position: position.clone(),
            drawn: past.map(Past::drawn_keys).unwrap_or_default(),
            knows_repetition: past.is_some(),
            nodes: 0,
            may_stop: false,
            most_nodes,
            stop,
            moves: Vec::with_capacity(1024),
            killers: [Move::PASS; MAX_PLY],
        }
    }

    /// Gives the most nodes and plies.
    pub(super) fn prepare(&mut self, limit: Limit) -> (u64, usize) {
        let deepest = MAX_PLY - 2;
        match limit {
            Limit::Nodes(nodes) => {
                self.table.reset((nodes.clamp(1, MOST_SLOTS as u64) as usize).next_power_of_two());
                self.history.clear();
                (nodes, deepest)
            }
            Limit::Depth(plies) => {
                self.reset();
                (u64::MAX, plies.clamp(1, deepest))
            }
            Limit::None => {
                if self.table.slots() != MOST_SLOTS {
                    self.reset();
                }
                (u64::MAX, deepest)
            }
        }
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("repetition", &self.repetition).finish_non_exhaustive()
    }
}
