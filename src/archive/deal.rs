//! Dear work, which is dealt out by its cost and not by the bytes of its text.

use std::io;
use std::ops::ControlFlow::{self, Continue};

use super::crew::{Costs, Stage};
use super::pipeline::{self, Brake};
use super::{Archive, Entry, Error, Summary};
use crate::replay::Game;

/// A piece of work, and the share of one job that it is worth.
pub(crate) type Task<T> = (T, f64);

impl Archive {
    /// Works on the valid games in four steps.
    ///
    /// Any thread `prepare`s a game. This thread, which knows by then whether the game is a
    /// duplicate and what came before it, `cut`s it into tasks. Any thread `work`s on a job's
    /// worth of tasks, and this thread `fold`s the results in order. The jobs do not depend on
    /// the number of threads.
    pub(crate) fn deal<P: Send, T: Send, R: Send, Tasks: IntoIterator<Item = Task<T>>>(
        &self,
        costs: Costs,
        prepare: impl Fn(&Entry, &Game) -> P + Sync,
        cut: impl FnMut(P) -> Tasks,
        work: impl Fn(Vec<T>) -> R + Sync,
        fold: impl FnMut(R) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        self.deal_entries(
            costs,
            |entry| entry.game().ok().map(|game| prepare(entry, game)),
            cut,
            work,
            fold,
        )
    }

    /// As [`Archive::deal`], on whichever games `map` takes, valid or not.
    pub(crate) fn deal_entries<P: Send, T: Send, R: Send, Tasks: IntoIterator<Item = Task<T>>>(
        &self,
        costs: Costs,
        map: impl Fn(&Entry) -> Option<P> + Sync,
        mut cut: impl FnMut(P) -> Tasks,
        work: impl Fn(Vec<T>) -> R + Sync,
        mut fold: impl FnMut(R) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        let work = &work;
        let mut brake = Brake::default();
        let archive = self.with_sheets_joined()?;
        let summary = archive.with_crew(|crew| {
            let mut deliver = |result| brake.heed(fold(result).map(Continue));
            let mut lane = crew.lane(Stage::Dealt, costs);
            let (mut job, mut worth) = (Vec::new(), 0.0);
            let mut flow = Continue(());
            let summary = pipeline::run(&archive, crew, &map, &mut |prepared| {
                flow = cut(prepared).into_iter().try_for_each(|(task, share)| -> ControlFlow<()> {
                    job.push(task);
                    worth += share;
                    if worth < 1.0 {
                        return Continue(());
                    }
                    worth = 0.0;
                    let tasks = std::mem::take(&mut job);
                    lane.submit(move || work(tasks), &mut deliver)
                });
                flow
            });
            if flow.is_continue() && !job.is_empty() {
                flow = lane.submit(move || work(job), &mut deliver);
            }
            if flow.is_continue() {
                let _ = lane.finish(&mut deliver);
            }
            summary
        });
        brake.or(summary)
    }
}
