//! The threads of a run, and a queue that delivers the results of their jobs in order.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};
use std::sync::{Arc, Mutex};

use rayon::prelude::*;
use rayon::{ScopeFifo, ThreadPool, ThreadPoolBuilder};

use crate::text::lock;

/// Enough jobs in flight to keep a thread busy while the oldest runs. More would only hold memory.
pub(super) const JOBS_PER_THREAD: usize = 4;

/// With one thread, or if the system refuses more, the caller does every job itself.
pub(super) struct Workers(Option<ThreadPool>);

impl Workers {
    pub fn new(threads: usize) -> Self {
        Self(
            (threads > 1)
                .then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok())
                .flatten(),
        )
    }

    /// Shares out the parts of one job, and waits for their results.
    pub fn map<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        match &self.0 {
            Some(pool) => {
                pool.install(|| items.into_par_iter().with_max_len(1).map(work).collect())
            }
            None => items.into_iter().map(work).collect(),
        }
    }

    /// Calls `lead` on this thread with a queue. Jobs that have not started when it returns are dropped.
    pub fn with_queue<'a, R: Send + 'a, T>(
        &self,
        jobs_per_thread: usize,
        lead: impl FnOnce(&mut OrderedQueue<'_, 'a, R>) -> T,
    ) -> T {
        let most_in_flight =
            self.0.as_ref().map_or(0, |pool| jobs_per_thread * pool.current_num_threads());
        let run = |scope: Option<&ScopeFifo<'a>>| {
            lead(&mut OrderedQueue {
                scope,
                most_in_flight,
                pending: VecDeque::new(),
                is_dropped: Arc::default(),
            })
        };
        match &self.0 {
            Some(pool) => pool.in_place_scope_fifo(|scope| run(Some(scope))),
            None => run(None),
        }
    }
}

type ResultSlot<R> = Arc<Mutex<Option<R>>>;

pub(super) struct OrderedQueue<'s, 'a, R> {
    scope: Option<&'s ScopeFifo<'a>>,
    most_in_flight: usize,
    /// A receiver is cut off when its job ends. The result does not go through it, as the channel would
    /// then be compiled anew for each type.
    pending: VecDeque<(Receiver<()>, ResultSlot<R>)>,
    is_dropped: Arc<AtomicBool>,
}

impl<'a, R: Send + 'a> OrderedQueue<'_, 'a, R> {
    /// Submits a job and delivers the results that are ready. Waits if too many jobs are in flight.
    pub fn submit(
        &mut self,
        job: impl FnOnce() -> R + Send + 'a,
        deliver: &mut dyn FnMut(R) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(scope) = self.scope else { return deliver(job()) };
        let result = Arc::new(Mutex::new(None));
        let slot = result.clone();
        let ended =
            spawn(scope, self.is_dropped.clone(), Box::new(move || *lock(&slot) = Some(job())));
        self.pending.push_back((ended, result));
        self.deliver_until(self.most_in_flight, deliver)
    }

    /// Waits for all jobs, and delivers their results.
    pub fn finish(&mut self, deliver: &mut dyn FnMut(R) -> ControlFlow<()>) -> ControlFlow<()> {
        self.deliver_until(0, deliver)
    }

    fn deliver_until(
        &mut self,
        in_flight: usize,
        deliver: &mut dyn FnMut(R) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        while let Some((ended, result)) = self.pending.front() {
            if self.pending.len() <= in_flight
                && ended.try_recv() != Err(TryRecvError::Disconnected)
            {
                break;
            }
            let _ = ended.recv();
            let result = lock(result).take();
            self.pending.pop_front();
            // A result is missing only after a panic, which the scope passes on.
            result.map_or(Break(()), &mut *deliver)?;
        }
        Continue(())
    }
}

impl<R> Drop for OrderedQueue<'_, '_, R> {
    fn drop(&mut self) {
        self.is_dropped.store(true, Ordering::Relaxed);
    }
}

fn spawn<'a>(
    scope: &ScopeFifo<'a>,
    is_dropped: Arc<AtomicBool>,
    job: Box<dyn FnOnce() + Send + 'a>,
) -> Receiver<()> {
    let (sender, ended) = sync_channel(0);
    scope.spawn_fifo(move |_| {
        if !is_dropped.load(Ordering::Relaxed) {
            job();
        }
        drop(sender);
    });
    ended
}
