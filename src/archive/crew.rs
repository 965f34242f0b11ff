//! Threads that share one queue of jobs, and lanes that deliver the results in order.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How the jobs of a lane compare in cost.
#[derive(Clone, Copy)]
pub(crate) enum Costs {
    Even,
    /// One may take as long as dozens of others, and their results are small.
    Uneven,
}

impl Costs {
    /// Jobs under way for each thread: enough to outlast a long one. More would only hold memory.
    const fn jobs_per_thread(self) -> usize {
        match self {
            Self::Even => 4,
            Self::Uneven => 64,
        }
    }
}

type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// The calling thread is one of the crew: it hands out jobs and takes their results, and does a
/// job itself whenever it would otherwise wait. So its serial share overlaps the work of the others.
pub(super) struct Crew<'a> {
    threads: usize,
    state: Mutex<State<'a>>,
    has_news: Condvar,
}

/// Jobs of the first stage are short, and lead to those of the second. They are done first, so
/// that nobody runs out of work while the calling thread is busy with a long one.
#[derive(Clone, Copy)]
pub(super) enum Stage {
    Reading,
    Dealt,
}

#[derive(Default)]
struct State<'a> {
    /// By stage.
    jobs: [VecDeque<Job<'a>>; 2],
    is_dismissed: bool,
    time_in_jobs: Duration,
}

/// Sends the helpers home, after a panic too.
struct Dismissal<'c, 'a>(&'c Crew<'a>);

impl Drop for Dismissal<'_, '_> {
    fn drop(&mut self) {
        self.0.state().is_dismissed = true;
        self.0.has_news.notify_all();
    }
}

impl<'a> Crew<'a> {
    /// Jobs that have not been started when `lead` returns are never done.
    pub fn gather<T>(threads: usize, lead: impl FnOnce(&Self) -> T) -> T {
        let crew = Self { threads, state: Mutex::default(), has_news: Condvar::new() };
        std::thread::scope(|scope| {
            let _dismissal = Dismissal(&crew);
            for _ in 1..threads {
                // The others do the work of a thread that the system refuses.
                let _ = std::thread::Builder::new().spawn_scoped(scope, || crew.help());
            }
            lead(&crew)
        })
    }

    pub fn lane<R>(&self, stage: Stage, costs: Costs) -> Lane<'_, 'a, R> {
        let most_under_way =
            if self.threads == 1 { 0 } else { costs.jobs_per_thread() * self.threads };
        Lane { crew: self, stage, most_under_way, results: VecDeque::new() }
    }

    pub fn time_in_jobs(&self) -> Duration {
        self.state().time_in_jobs
    }

    fn state(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn help(&self) {
        let is_idle =
            |state: &mut State| state.jobs.iter().all(VecDeque::is_empty) && !state.is_dismissed;
        while self.has_news.wait_while(self.state(), is_idle).is_ok_and(|state| !state.is_dismissed)
        {
            self.do_a_job(Stage::Dealt);
        }
    }

    /// Of this stage or an earlier one. Says whether there was one.
    fn do_a_job(&self, latest: Stage) -> bool {
        let Some(job) =
            self.state().jobs[..=latest as usize].iter_mut().find_map(VecDeque::pop_front)
        else {
            return false;
        };
        let start = Instant::now();
        job();
        self.state().time_in_jobs += start.elapsed();
        true
    }
}

/// Jobs whose results are wanted in the order in which they were handed out.
pub(super) struct Lane<'c, 'a, R> {
    crew: &'c Crew<'a>,
    stage: Stage,
    most_under_way: usize,
    results: VecDeque<Receiver<R>>,
}

impl<'a, R: Send + 'a> Lane<'_, 'a, R> {
    /// Hands out a job, and delivers the results that are due.
    pub fn submit(
        &mut self,
        job: impl FnOnce() -> R + Send + 'a,
        deliver: impl FnMut(R) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (sender, receiver) = sync_channel(1);
        self.crew.state().jobs[self.stage as usize]
            .push_back(Box::new(move || _ = sender.send(job())));
        self.crew.has_news.notify_one();
        self.results.push_back(receiver);
        self.deliver_until(self.most_under_way, deliver)
    }

    pub fn finish(&mut self, deliver: impl FnMut(R) -> ControlFlow<()>) -> ControlFlow<()> {
        self.deliver_until(0, deliver)
    }

    fn deliver_until(
        &mut self,
        most_under_way: usize,
        mut deliver: impl FnMut(R) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        while let Some(oldest) = self.results.front() {
            let result = match oldest.try_recv() {
                Err(TryRecvError::Empty) if self.results.len() <= most_under_way => break,
                Err(TryRecvError::Empty) if self.crew.do_a_job(self.stage) => continue,
                ready => ready.or_else(|_| oldest.recv()),
            };
            self.results.pop_front();
            // A result is missing only after a panic, which the scope passes on.
            result.map_or(Break(()), &mut deliver)?;
        }
        Continue(())
    }
}
