//! Cleans up after Ctrl-C, SIGTERM and SIGHUP, which would otherwise end the process with no
//! destructor run. Below, Ctrl-C stands for all three.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, Once, OnceLock};
use std::time::Duration;

use crate::text::lock;

type Chores = BTreeMap<u64, Box<dyn FnOnce() + Send>>;

static HANDLER: Once = Once::new();
static ABSORBER: OnceLock<Box<dyn Fn() -> bool + Send + Sync>> = OnceLock::new();
static CHORES: Mutex<Chores> = Mutex::new(BTreeMap::new());

/// While this lives, Ctrl-C does its chore. Drop it after the thing that it guards.
#[must_use]
pub(crate) struct Guard(u64);

/// Has Ctrl-C do a chore before the process ends. The latest is done first.
pub(crate) fn guard(chore: impl FnOnce() + Send + 'static) -> Guard {
    add(&mut chores(), chore)
}

/// Has Ctrl-C, but no other signal, first ask this, and end the process only if it says `false`.
pub(crate) fn absorb(absorber: impl Fn() -> bool + Send + Sync + 'static) {
    ABSORBER.get_or_init(|| Box::new(absorber));
    drop(chores());
}

/// Makes a thing and guards it, with no moment between in which Ctrl-C would miss it.
/// Neither the functions nor a chore may make or drop a guard.
pub(crate) fn make_guarded<T, E, Chore: FnOnce() + Send + 'static>(
    make: impl FnOnce() -> Result<T, E>,
    chore_for: impl FnOnce(&T) -> Chore,
) -> Result<(Guard, T), E> {
    let mut chores = chores();
    let thing = make()?;
    Ok((add(&mut chores, chore_for(&thing)), thing))
}

/// Does something whole, or not at all once Ctrl-C has come.
pub(crate) fn undisturbed<T>(work: impl FnOnce() -> T) -> T {
    let _chores = chores();
    work()
}

/// Lets the handler's thread act on a Ctrl-C that has just come. That key also kills whatever
/// feeds a pipe, and a run that won the race would pass off half of its input as the whole.
pub(crate) fn give_way() {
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
    HANDLER.call_once(|| _ = listen());
    lock(&CHORES)
}

#[cfg(unix)]
fn listen() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let hangup = (!ignores_hangups()).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))?;
    std::thread::Builder::new().spawn(move || {
        for signal in signals.forever().filter(|&signal| signal != SIGINT || !is_absorbed()) {
            let _chores = clean_up();
            // A shell stops its loop only if the signal itself has ended the process.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// Whether the process runs under `nohup`, which a handler would undo.
#[cfg(unix)]
fn ignores_hangups() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    match status.lines().find_map(|line| line.strip_prefix("SigIgn:")) {
        Some(mask) => u64::from_str_radix(mask.trim(), 16).is_ok_and(|mask| mask & 1 != 0),
        // `nohup` also takes the terminal from standard error.
        None => !std::io::IsTerminal::is_terminal(&std::io::stderr()),
    }
}

#[cfg(not(unix))]
fn listen() -> Result<(), ctrlc::Error> {
    /// What a shell reports for a process that Ctrl-C ended.
    const STATUS: i32 = 130;
    ctrlc::set_handler(|| {
        if !is_absorbed() {
            let _chores = clean_up();
            std::process::exit(STATUS);
        }
    })
}

fn is_absorbed() -> bool {
    ABSORBER.get().is_some_and(|absorbs| absorbs())
}

/// Hold the lock to the end, so that the run makes nothing new and reports no failure.
fn clean_up() -> MutexGuard<'static, Chores> {
    let mut chores = chores();
    while let Some((_, chore)) = chores.pop_last() {
        chore();
    }
    chores
}
