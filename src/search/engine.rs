//! The engine as a caller sees it: it deepens a search until a limit, and gives its best line.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::alpha_beta::{AlphaBeta, MAX_PLY, ThreadState};
use super::analysis::{Analysis, Line};
use super::net::{Evaluator, Net};
use super::parallel::SharedSearch;
use super::repetition::EarlierPositions;
use super::root::Root;
use super::score::{Evaluation, WIN};
use super::table::Table;
use crate::rules::{Move, Position, Repetition, Trail};

/// The most buckets that the table has in a search by nodes or by depth. It does not follow
/// [`Engine::set_hash`], so that such a search gives the same result everywhere.
const MAX_BUCKETS: u64 = 1 << 20;

/// More buckets than a thread fills in a millisecond, and than a level below the highest takes.
const BUCKETS_IN_A_MILLISECOND: usize = 4_096;

/// When a search ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// After about so many positions. The result is the same every time, on every platform.
    Nodes(u64),
    /// After so many plies, within which it finds every forced win of up to five. The result is
    /// the same every time too.
    Depth(usize),
    /// Only when it is stopped. Such a search uses all the engine's threads, and what it learns
    /// serves the next one.
    None,
}

/// A player of all eight variants.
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
    /// That of searches without a limit. It is made when it is first needed.
    kept_table: Option<Table>,
    /// That of the other searches, each of which starts with an empty one.
    table: Table,
    /// One for each thread. The first is for the caller's.
    states: Vec<ThreadState>,
    repetition: Option<Repetition>,
    mebibytes: usize,
    /// The buckets that the kept table was last given.
    kept_buckets: usize,
    /// The most buckets that the time of a search could fill.
    useful_buckets: usize,
    lines: usize,
}

impl Default for Engine {
    fn default() -> Self {
        Self::with_net(Net::built_in())
    }
}

impl Engine {
    /// The most threads that a search uses.
    pub const MAX_THREADS: usize = 256;
    /// The size of the table in MiB, unless [`Engine::set_hash`] says otherwise.
    pub const USUAL_HASH: usize = 32;
    /// The largest table, in MiB.
    pub const MAX_HASH: usize = 16_384;

    /// With the built-in evaluation, on one thread.
    pub fn new() -> Self {
        Self::default()
    }

    /// For training. It is not part of the library's interface.
    #[doc(hidden)]
    pub fn with_net(net: Arc<Net>) -> Self {
        Self {
            table: Table::default(),
            kept_table: None,
            states: vec![ThreadState::new(Evaluator::new(net))],
            repetition: Some(Repetition::default()),
            mebibytes: Self::USUAL_HASH,
            kept_buckets: 0,
            useful_buckets: usize::MAX,
            lines: 1,
        }
    }

    /// Uses only the vector instructions that every processor of this platform has. It is for tests
    /// and benchmarks, and not part of the library's interface.
    #[doc(hidden)]
    pub fn use_portable_instructions(&mut self) {
        for state in &mut self.states {
            state.evaluator.is_portable = true;
        }
    }

    /// The legal moves with their priors, the likeliest first. It is for training, and not part of
    /// the library's interface.
    #[doc(hidden)]
    pub fn ranked_moves(&mut self, position: &Position) -> Vec<(i32, Move)> {
        AlphaBeta::new(&self.table, &mut self.states[0], position, None, &mut || false)
            .ranked_moves()
    }

    /// The sense in which a third occurrence is a draw, or `None` if it is not. The default is symmetric.
    pub fn set_repetition(&mut self, repetition: Option<Repetition>) {
        self.repetition = repetition;
    }

    /// How many threads a search [without a limit](Limit::None) uses, the caller's included. Other
    /// searches use one, so that they repeat exactly.
    pub fn set_threads(&mut self, threads: usize) {
        self.states.resize(threads.clamp(1, Self::MAX_THREADS), self.states[0].clone());
    }

    /// The size in MiB of the table of searches [without a limit](Limit::None).
    pub fn set_hash(&mut self, mebibytes: usize) {
        let mebibytes = mebibytes.clamp(1, Self::MAX_HASH);
        if mebibytes != self.mebibytes {
            self.mebibytes = mebibytes;
            self.kept_table = None;
        }
    }

    /// Says that searches will be stopped after this time, so that none spends it on making a larger
    /// table than it could fill. The default is `None`.
    pub fn expect_time(&mut self, time: Option<Duration>) {
        let milliseconds = time.and_then(|time| usize::try_from(time.as_millis() + 1).ok());
        let rate = BUCKETS_IN_A_MILLISECOND * self.states.len();
        self.useful_buckets = milliseconds.unwrap_or(usize::MAX).saturating_mul(rate);
    }

    /// How many of the best moves get a [line](Analysis::lines). Each takes some of the effort. The
    /// default is one.
    pub fn set_lines(&mut self, lines: usize) {
        self.lines = lines.max(1);
    }

    /// Forgets what searches without a limit have learnt, and makes room for the next, so that
    /// this takes none of its time.
    pub fn reset(&mut self) {
        self.kept_buckets = self.wanted_buckets();
        self.kept_table.get_or_insert_default().reset(self.kept_buckets);
        self.clear_histories();
    }

    fn wanted_buckets(&self) -> usize {
        self.useful_buckets.min(self.mebibytes * Table::BUCKETS_IN_A_MEBIBYTE)
    }

    /// Searches the position at the end of a trail, whose moves count for repetition. There is no
    /// analysis once a queen is surrounded.
    pub fn analyze(&mut self, trail: &Trail, limit: Limit) -> Option<Analysis> {
        self.analyze_with_progress(trail, limit, || false, |_| ())
    }

    /// As [`Engine::analyze`], but it shows `report` the result of each depth, and ends once `stop` says
    /// so, which is asked several times in a millisecond. The first ply is always searched. Both
    /// closures are called on the caller's thread.
    ///
    /// ```
    /// use hivetool::{Engine, Limit, Position, Trail};
    ///
    /// let position: Position = "Base:w:wQwS1bG1bQ".parse()?;
    /// let mut engine = Engine::new();
    /// engine.set_lines(3);
    /// let mut depths = Vec::new();
    /// let report = |so_far: &hivetool::Analysis| depths.push(so_far.depth());
    /// let found = engine.analyze_with_progress(&Trail::new(position), Limit::Depth(4), || false, report);
    /// assert_eq!(depths, [1, 2, 3, 4]);
    /// assert_eq!(found.expect("the game is not over").lines().len(), 3);
    /// # Ok::<(), hivetool::ParseError>(())
    /// ```
    pub fn analyze_with_progress(
        &mut self,
        trail: &Trail,
        limit: Limit,
        mut stop: impl FnMut() -> bool,
        mut report: impl FnMut(&Analysis),
    ) -> Option<Analysis> {
        self.search(trail, limit, &mut stop, &mut report)
    }

    fn search(
        &mut self,
        trail: &Trail,
        limit: Limit,
        stop: &mut dyn FnMut() -> bool,
        report: &mut dyn FnMut(&Analysis),
    ) -> Option<Analysis> {
        let position = trail.position();
        if position.outcome().is_some() {
            return None;
        }
        let solved_plies = if let Limit::Depth(plies) = limit { plies.clamp(1, 5) } else { 3 };
        let win = self.forced_win(trail, solved_plies);
        let win = win.map(|moves| Line { evaluation: Evaluation(WIN - moves.len() as i32), moves });
        if let Some(win) = win.as_ref().filter(|_| self.lines == 1) {
            let analysis = Analysis { depth: win.moves.len(), lines: vec![win.clone()], nodes: 0 };
            report(&analysis);
            return Some(analysis);
        }

        let earlier = self.earlier_positions(trail);
        let earlier = earlier.as_ref();
        self.prepare(limit);
        let threads = if limit == Limit::None { self.states.len() } else { 1 };
        let (own, helpers) = self.states[..threads].split_first_mut()?;
        let table =
            self.kept_table.as_ref().filter(|_| limit == Limit::None).unwrap_or(&self.table);
        let shared = SharedSearch {
            table,
            position,
            earlier,
            lines: self.lines,
            is_over: false.into(),
            nodes: 0.into(),
        };
        let mut search = AlphaBeta::new(table, own, position, earlier, stop);
        let mut root = Root::new(&mut search, earlier, self.lines);
        if let Some(win) = win {
            let won = search.position.id_after(win.moves[0]);
            for legal in root.open_moves() {
                if search.position.id_after(legal) == won {
                    root.assume(legal, win.evaluation.0);
                }
            }
        }
        let mut deepest = MAX_PLY - 2;
        match limit {
            Limit::Nodes(nodes) => search.max_nodes = nodes,
            Limit::Depth(plies) => deepest = plies.clamp(1, deepest),
            Limit::None => {}
        }
        Some(shared.run(helpers, || {
            root.iterate(&mut search, 1..=deepest, |root, search| {
                let nodes = search.nodes + shared.nodes.load(Relaxed);
                report(&Analysis { nodes, ..root.analysis(search) });
            });
            root.analysis(&search)
        }))
    }

    pub(super) fn evaluator(&mut self) -> &mut Evaluator {
        &mut self.states[0].evaluator
    }

    pub(super) fn earlier_positions(&self, trail: &Trail) -> Option<EarlierPositions> {
        self.repetition.map(|sense| EarlierPositions::of(trail, sense))
    }

    /// A search on the caller's thread, with a table that suits so many nodes.
    pub(super) fn start<'a>(
        &'a mut self,
        position: &Position,
        earlier: Option<&EarlierPositions>,
        nodes: u64,
        stop: &'a mut dyn FnMut() -> bool,
    ) -> AlphaBeta<'a> {
        self.prepare(Limit::Nodes(nodes));
        AlphaBeta::new(&self.table, &mut self.states[0], position, earlier, stop)
    }

    /// A search with a limit starts from nothing, so that its result does not depend on earlier ones.
    fn prepare(&mut self, limit: Limit) {
        let is_large_enough = self.kept_buckets >= self.wanted_buckets();
        let buckets = match (limit, self.kept_table.as_mut().filter(|_| is_large_enough)) {
            (Limit::Nodes(nodes), _) => nodes,
            (Limit::Depth(plies), _) => 256 << plies.min(12),
            (Limit::None, Some(table)) => return table.start_search(),
            (Limit::None, None) => return self.reset(),
        };
        self.table.reset(self.useful_buckets.min(buckets.clamp(1, MAX_BUCKETS) as usize));
        self.clear_histories();
    }

    fn clear_histories(&mut self) {
        self.states.iter_mut().for_each(ThreadState::forget);
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("repetition", &self.repetition)
            .field("threads", &self.states.len())
            .field("lines", &self.lines)
            .finish_non_exhaustive()
    }
}
