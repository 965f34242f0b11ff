//! Lazy SMP: helper threads search the same position, and share what they find through the table.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::alpha_beta::{AlphaBeta, MAX_PLY, NODES_BETWEEN_CHECKS, ThreadState};
use super::analysis::Analysis;
use super::repetition::EarlierPositions;
use super::root::Root;
use super::table::Table;
use crate::rules::Position;

/// What the threads of one search share.
pub(super) struct SharedSearch<'a> {
    pub table: &'a Table,
    pub position: &'a Position,
    pub earlier: Option<&'a EarlierPositions>,
    pub lines: usize,
    pub is_over: AtomicBool,
    /// The nodes of the helpers.
    pub nodes: AtomicU64,
}

impl SharedSearch<'_> {
    /// Runs the `main` search on this thread, with a helper for each state. The deepest search
    /// gives the result.
    pub fn run(&self, helpers: &mut [ThreadState], main: impl FnOnce() -> Analysis) -> Analysis {
        std::thread::scope(|scope| {
            let start = |(number, state)| {
                // If the system refuses a thread, the search goes on without it.
                std::thread::Builder::new()
                    .spawn_scoped(scope, move || self.help(number, state))
                    .ok()
            };
            let helpers: Vec<_> = helpers.iter_mut().enumerate().filter_map(start).collect();
            let mut best = {
                let _ends_helpers = SetOnDrop(&self.is_over);
                main()
            };
            let main_nodes = best.nodes;
            for found in helpers.into_iter().filter_map(|helper| helper.join().ok()) {
                if found.depth > best.depth && !best.evaluation().is_proven() {
                    best = found;
                }
            }
            Analysis { nodes: main_nodes + self.nodes.load(Relaxed), ..best }
        })
    }

    fn help(&self, number: usize, state: &mut ThreadState) -> Analysis {
        let mut stop = || {
            self.nodes.fetch_add(NODES_BETWEEN_CHECKS, Relaxed);
            self.is_over.load(Relaxed)
        };
        let mut search = AlphaBeta::new(self.table, state, self.position, self.earlier, &mut stop);
        let mut root = Root::new(&mut search, self.earlier, self.lines);
        // Threads gain from each other only if they differ, so the helpers leave out some depths.
        let is_searched = |&depth: &usize| depth == 1 || !(depth + number).is_multiple_of(2);
        root.iterate(&mut search, (1..MAX_PLY - 1).filter(is_searched), |_, _| ());
        root.analysis(&search)
    }
}

/// The helpers must stop even if the caller's closure panics.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
