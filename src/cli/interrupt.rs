//! Cleans up after Ctrl-C, which would otherwise end the process with no destructor run.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::time::Duration;

/// What a shell reports for a process that SIGINT ended.
const STATUS: i32 = 130;

type Chores = BTreeMap<u64, Box<dyn FnOnce() + Send>>;

static HANDLER: Once = Once::new();
static ABSORBER: OnceLock<fn() -> bool> = OnceLock::new();
static CHORES: Mutex<Chores> = Mutex::new(BTreeMap::new());

/// While this lives, Ctrl-C does its chore. Drop it after the thing that it guards.
#[must_use]
pub(super) struct Guard(u64);

/// Has Ctrl-C do a chore before the process ends. The latest is done first.
pub(super) fn guard(chore: impl FnOnce() + Send + 'static) -> Guard {
    add(&mut chores(), chore)
}

/// Has Ctrl-C first ask this, and end the process only if it says `false`.
pub(super) fn absorb(absorber: fn() -> bool) {
    ABSORBER.get_or_init(|| absorber);
    drop(chores());
}

/// Makes a thing and guards it, with no moment between in which Ctrl-C would miss it.
/// Neither the functions nor a chore may make or drop a guard.
pub(super) fn make_guarded<T, E, Chore: FnOnce() + Send + 'static>(
    make: impl FnOnce() -> Result<T, E>,
    chore_for: impl FnOnce(&T) -> Chore,
) -> Result<(Guard, T), E> {
    let mut chores = chores();
    let thing = make()?;
    Ok((add(&mut chores, chore_for(&thing)), thing))
}

/// Does something whole, or not at all once Ctrl-C has come.
pub(super) fn undisturbed<T>(work: impl FnOnce() -> T) -> T {
    let _chores = chores();
    work()
}

/// Lets the handler's thread act on a Ctrl-C that has just come. That key also kills whatever
/// feeds a pipe, and a run that won the race would pass off half of its input as the whole.
pub(super) fn give_way() {
    if HANDLER.is_completed() {
        std::thread::sleep(Duration::from_millis(50));
        drop(chores());
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        chores().remove(&self.0);
    }
}

fn add(chores: &mut Chores, chore: impl FnOnce() + Send + 'static) -> Guard {
    let number = chores.last_key_value().map_or(0, |(last, _)| last + 1);
    chores.insert(number, Box::new(chore));
    Guard(number)
}

fn chores() -> MutexGuard<'static, Chores> {
    // A run is worth doing even if it cannot clean up.
    HANDLER.call_once(|| _ = ctrlc::set_handler(clean_up_and_exit));
    CHORES.lock().unwrap_or_else(PoisonError::into_inner)
}

fn clean_up_and_exit() {
    if ABSORBER.get().is_some_and(|absorbs| absorbs()) {
        return;
    }
    // The lock is held to the end, so that the run makes nothing new and reports no failure.
    let mut chores = chores();
    while let Some((_, chore)) = chores.pop_last() {
        chore();
    }
    std::process::exit(STATUS);
}
