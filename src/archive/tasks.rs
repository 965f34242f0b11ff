//! Expensive work, which is split into tasks and sent to the workers a second time.
//!
//! Reading shares out the games by the bytes of their text. That balances badly when one game can
//! take seconds, and it cannot number games or drop duplicates, which need the input order.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};

use super::run::Run;
use super::workers::{JOBS_PER_THREAD, Workers};
use super::{Archive, Entry, Error, Summary};

/// Work on games, in three steps. The jobs do not depend on the number of threads.
pub(super) trait Workload: Sync {
    /// What is kept of a game.
    type Prepared: Send;
    /// What must be carried from game to game, such as a running number.
    type Memory: Default;
    type Task: Send;
    type Output: Send;

    /// More are needed where one job may take as long as dozens of others.
    fn jobs_per_thread(&self) -> usize {
        JOBS_PER_THREAD
    }

    /// Runs on any thread, for every game. `None` leaves the game out.
    fn prepare(&self, entry: &Entry) -> Option<Self::Prepared>;

    /// Runs on the calling thread in input order, for every game that is no duplicate. Each task comes
    /// with its cost, where 1 fills a job.
    fn split(&self, game: Self::Prepared, memory: &mut Self::Memory) -> Vec<(Self::Task, f64)>;

    /// Runs one job on any thread.
    fn execute(&self, tasks: Vec<Self::Task>, workers: &Workers) -> Self::Output;
}

impl Archive {
    /// Passes the output of each job to `fold`, in order.
    pub(super) fn run_tasks<W: Workload>(
        &self,
        workload: &W,
        mut fold: impl FnMut(W::Output) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        let run = Run::new(self)?;
        let workers = &Workers::new(self.thread_count());
        let mut failure = None;
        let mut deliver = |output| {
            failure = if self.stop.is_met() {
                Some(Error::Stopped)
            } else {
                fold(output).err().map(Error::Output)
            };
            if failure.is_some() { Break(()) } else { Continue(()) }
        };
        let summary = workers.with_queue(workload.jobs_per_thread(), |queue| {
            let mut submit =
                |tasks| queue.submit(move || workload.execute(tasks, workers), &mut deliver);
            let mut memory = W::Memory::default();
            let mut job = JobBuilder { tasks: Vec::new(), cost: 0.0 };
            let mut flow = Continue(());
            let summary = run.scan(workers, &|entry| workload.prepare(entry), &mut |game| {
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
        failure.map_or(summary, Err)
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
