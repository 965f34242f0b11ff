//! Works on a stream of jobs in parallel, and delivers the results in order.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::sync::{Mutex, PoisonError};

/// Jobs under way for each thread. More would only hold memory.
const JOBS_PER_THREAD: usize = 4;

/// Runs `produce`, `work`s on each job that it submits, and passes each result to `deliver`.
///
/// The calling thread is one of the `threads`: it produces and delivers, and takes a job whenever
/// it would otherwise wait. So its serial share overlaps the work of the others.
pub(super) fn run<J: Send, R: Send>(
    threads: usize,
    produce: impl FnOnce(&mut dyn FnMut(J) -> ControlFlow<()>) -> ControlFlow<()>,
    work: impl Fn(J) -> R + Sync,
    mut deliver: impl FnMut(R) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let helpers =
        (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads - 1).build());
    let Some(Ok(helpers)) = helpers else { return produce(&mut |job| deliver(work(job))) };
    let queue = Mutex::new(VecDeque::<(J, SyncSender<R>)>::new());
    let queued = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let work_on_one = || {
        let next = queued().pop_front();
        next.map(|(job, result)| drop(result.send(work(job)))).is_some()
    };
    let mut deliver_until = |results: &mut VecDeque<Receiver<R>>, most_under_way: usize| {
        while let Some(oldest) = results.front() {
            let result = match oldest.try_recv() {
                Err(TryRecvError::Empty) if results.len() <= most_under_way => break,
                Err(TryRecvError::Empty) if work_on_one() => continue,
                ready => ready.or_else(|_| oldest.recv()),
            };
            results.pop_front();
            // A result is missing only after a panic, which the scope passes on.
            result.map_or(Break(()), &mut deliver)?;
        }
        Continue(())
    };
    helpers.in_place_scope(|scope| {
        let mut results = VecDeque::new();
        let produced = produce(&mut |job| {
            let (sender, receiver) = sync_channel(1);
            queued().push_back((job, sender));
            results.push_back(receiver);
            scope.spawn(|_| _ = work_on_one());
            deliver_until(&mut results, JOBS_PER_THREAD * threads)
        });
        let flow = if produced.is_break() { produced } else { deliver_until(&mut results, 0) };
        // After a stop, what has not been started need not be.
        queued().clear();
        flow
    })
}
