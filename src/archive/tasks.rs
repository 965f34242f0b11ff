//! Expensive work, which is split into tasks and sent to the pool a second time.
//!
//! Reading shares out the games by the bytes of their text. That balances badly when one game can
//! take seconds, and it cannot number games or drop duplicates, which need the input order.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};

use super::pipeline::{self, FirstError};
use super::pool::{Priority, TaskCosts, WorkerPool};
use super::{Archive, Entry, Error, Summary};

/// Work on games, in three steps. The jobs do not depend on the number of threads.
pub(super) trait Workload: Sync {
    /// What is kept of a game.
    type Prepared: Send;
    /// What must be carried from game to game, such as a running number.
    type Memory: Default;
    type Task: Send;
    type Output: Send;

    fn costs(&self) -> TaskCosts {
        TaskCosts::Even
    }

    /// Runs on any thread, for every game. `None` leaves the game out.
    fn prepare(&self, entry: &Entry) -> Option<Self::Prepared>;

    /// Runs on the calling thread in input order, for every game that is no duplicate. Each task comes
    /// with its cost, where 1 fills a job.
    fn split(&self, game: Self::Prepared, memory: &mut Self::Memory) -> Vec<(Self::Task, f64)>;

    /// Runs one job on any thread.
    fn execute(&self, tasks: Vec<Self::Task>, pool: &WorkerPool) -> Self::Output;
}

impl Archive {
    /// Passes the output of each job to `fold`, in order.
    pub(super) fn run_tasks<W: Workload>(
        &self,
        workload: &W,
        mut fold: impl FnMut(W::Output) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        let archive = self.with_sheets_joined()?;
        let prepare = |entry: &Entry| workload.prepare(entry);
        let mut first_error = FirstError::default();
        let summary = archive.with_pool(|pool| {
            let mut deliver = |output| {
                if self.stop.is_met() {
                    return Break(());
                }
                first_error.check(fold(output).map(Continue))
            };
            let mut queue = pool.queue(Priority::Task, workload.costs());
            let mut submit =
                |tasks| queue.submit(move |pool| workload.execute(tasks, pool), &mut deliver);
            let mut memory = W::Memory::default();
            let mut job = JobBuilder { tasks: Vec::new(), cost: 0.0 };
            let mut flow = Continue(());
            let summary = pipeline::run(&archive, pool, &prepare, &mut |game| {
                flow = job.add(workload.split(game, &mut memory), &mut submit);
                flow
            });
            if flow.is_continue() && !job.tasks.is_empty() {
                flow = submit(job.tasks);
            }
            if flow.is_continue() {
                let _ = queue.finish(&mut deliver);
            }
            self.stop.check().and(summary)
        });
        first_error.or(summary)
    }
}

/// The tasks that wait until they fill a job.
struct JobBuilder<T> {
    tasks: Vec<T>,
    cost: f64,
}

impl<T> JobBuilder<T> {
    fn add(
        &mut self,
        tasks: Vec<(T, f64)>,
        mut submit: impl FnMut(Vec<T>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for (task, cost) in tasks {
            self.tasks.push(task);
            self.cost += cost;
            if self.cost >= 1.0 {
                self.cost = 0.0;
                submit(std::mem::take(&mut self.tasks))?;
            }
        }
        Continue(())
    }
}
