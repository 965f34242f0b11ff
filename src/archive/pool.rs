//! The threads of a run, and queues that deliver the results of their jobs in order.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread::Scope;
use std::time::{Duration, Instant};

use crate::text::lock;

/// How the jobs of a queue compare in cost.
#[derive(Clone, Copy)]
pub(super) enum TaskCosts {
    Even,
    /// One job may take as long as dozens of others, and their results are small.
    Uneven,
}

impl TaskCosts {
    /// Enough jobs in flight to keep a thread busy during a long one. More would only hold memory.
    const fn jobs_per_thread(self) -> usize {
        match self {
            Self::Even => 4,
            Self::Uneven => 64,
        }
    }
}

/// Which jobs are started first. Short jobs come first, because others wait for their results.
#[derive(Clone, Copy)]
pub(super) enum Priority {
    /// Reading a batch of games.
    Reading,
    /// A part of a task that is under way.
    Subtask,
    Task,
}

type Job<'a> = Box<dyn FnOnce(&WorkerPool<'a>) + Send + 'a>;

/// The calling thread is one of the workers. It submits jobs and collects their results, and runs a
/// job itself whenever it would otherwise wait. So a pool of two threads starts only one.
///
/// Rayon's pool cannot do this: its caller only waits, and the caller's closures need not be `Send`.
pub(super) struct WorkerPool<'a> {
    threads: usize,
    state: Mutex<PoolState<'a>>,
    has_changed: Condvar,
}

#[derive(Default)]
struct PoolState<'a> {
    /// By priority.
    jobs: [VecDeque<Job<'a>>; 3],
    is_shut_down: bool,
    time_in_jobs: Duration,
}

/// Ends the other threads, also after a panic.
struct ShutdownGuard<'p, 'a>(&'p WorkerPool<'a>);

impl Drop for ShutdownGuard<'_, '_> {
    fn drop(&mut self) {
        self.0.state().is_shut_down = true;
        self.0.has_changed.notify_all();
    }
}

impl<'a> WorkerPool<'a> {
    /// Calls `lead` with a new pool. Jobs that have not been started when it returns are dropped.
    pub fn scope<T>(threads: usize, lead: impl FnOnce(&Self) -> T) -> T {
        let pool = Self { threads, state: Mutex::default(), has_changed: Condvar::new() };
        std::thread::scope(|scope| {
            let _guard = ShutdownGuard(&pool);
            pool.start_workers(scope);
            lead(&pool)
        })
    }

    fn start_workers<'s>(&'s self, scope: &'s Scope<'s, '_>) {
        for _ in 1..self.threads {
            // If the system refuses a thread, the others do its work.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || self.work());
        }
    }

    pub fn queue<R>(&self, priority: Priority, costs: TaskCosts) -> OrderedQueue<'_, 'a, R> {
        let most_in_flight =
            if self.threads == 1 { 0 } else { costs.jobs_per_thread() * self.threads };
        OrderedQueue { pool: self, priority, most_in_flight, results: VecDeque::new() }
    }

    /// Shares the parts of one task among the threads, and waits for their results.
    pub fn map<T: Send + 'a, R: Send + 'a>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Clone + Send + 'a,
    ) -> Vec<R> {
        let mut results = Vec::with_capacity(items.len());
        let mut collect = |result| {
            results.push(result);
            Continue(())
        };
        let mut queue = self.queue(Priority::Subtask, TaskCosts::Uneven);
        for item in items {
            let work = work.clone();
            let _ = queue.submit(move |_| work(item), &mut collect);
        }
        let _ = queue.finish(&mut collect);
        results
    }

    pub fn time_in_jobs(&self) -> Duration {
        self.state().time_in_jobs
    }

    fn state(&self) -> MutexGuard<'_, PoolState<'a>> {
        lock(&self.state)
    }

    fn work(&self) {
        let is_idle = |state: &mut PoolState| {
            state.jobs.iter().all(VecDeque::is_empty) && !state.is_shut_down
        };
        while self
            .has_changed
            .wait_while(self.state(), is_idle)
            .is_ok_and(|state| !state.is_shut_down)
        {
            self.run_one(Priority::Task);
        }
    }

    /// Nothing is sent to the receiver. It is cut off when the job ends, also by a panic.
    fn submit(&self, priority: Priority, job: Job<'a>) -> Receiver<()> {
        let (sender, ended) = sync_channel(0);
        let job: Job = Box::new(move |pool| {
            job(pool);
            drop(sender);
        });
        self.state().jobs[priority as usize].push_back(job);
        self.has_changed.notify_one();
        ended
    }

    /// Runs other jobs until this one has ended.
    fn wait_for(&self, ended: &Receiver<()>, priority: Priority) {
        while !has_ended(ended) {
            if !self.run_one(priority) {
                let _ = ended.recv();
            }
        }
    }

    /// Runs a job of this priority or a higher one, and says whether there was one.
    fn run_one(&self, lowest: Priority) -> bool {
        let job = self.state().jobs[..=lowest as usize].iter_mut().find_map(VecDeque::pop_front);
        let Some(job) = job else { return false };
        let start = Instant::now();
        job(self);
        self.state().time_in_jobs += start.elapsed();
        true
    }
}

/// Jobs whose results are wanted in the order in which they were submitted.
pub(super) struct OrderedQueue<'p, 'a, R> {
    pool: &'p WorkerPool<'a>,
    priority: Priority,
    most_in_flight: usize,
    results: VecDeque<PendingResult<R>>,
}

/// The result does not go through the channel, which would then be compiled anew for each type.
struct PendingResult<R> {
    ended: Receiver<()>,
    result: Arc<Mutex<Option<R>>>,
}

impl<'a, R: Send + 'a> OrderedQueue<'_, 'a, R> {
    /// Submits a job and delivers the results that are ready. Waits if too many jobs are in flight.
    pub fn submit(
        &mut self,
        job: impl FnOnce(&WorkerPool<'a>) -> R + Send + 'a,
        deliver: impl FnMut(R) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let result = Arc::new(Mutex::new(None));
        let slot = result.clone();
        let job: Job = Box::new(move |pool| *lock(&slot) = Some(job(pool)));
        let ended = self.pool.submit(self.priority, job);
        self.results.push_back(PendingResult { ended, result });
        self.deliver_until(self.most_in_flight, deliver)
    }

    /// Waits for all jobs, and delivers their results.
    pub fn finish(&mut self, deliver: impl FnMut(R) -> ControlFlow<()>) -> ControlFlow<()> {
        self.deliver_until(0, deliver)
    }

    fn deliver_until(
        &mut self,
        most_in_flight: usize,
        mut deliver: impl FnMut(R) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        while let Some(oldest) = self.results.front() {
            if self.results.len() <= most_in_flight && !has_ended(&oldest.ended) {
                break;
            }
            self.pool.wait_for(&oldest.ended, self.priority);
            let result = lock(&oldest.result).take();
            self.results.pop_front();
            // A result is missing only after a panic, which the scope passes on.
            result.map_or(Break(()), &mut deliver)?;
        }
        Continue(())
    }
}

fn has_ended(job: &Receiver<()>) -> bool {
    job.try_recv() == Err(TryRecvError::Disconnected)
}
