//! Cleans up after Ctrl-C, SIGTERM and SIGHUP, which would otherwise end the process with no
//! destructor run. Below, Ctrl-C stands for all three.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, Once, OnceLock};
use std::time::Duration;

use crate::text::lock;

type Cleanups = BTreeMap<u64, Box<dyn FnOnce() + Send>>;

static HANDLER: Once = Once::new();
static INTERCEPTOR: OnceLock<Box<dyn Fn() -> bool + Send + Sync>> = OnceLock::new();
static CLEANUPS: Mutex<Cleanups> = Mutex::new(BTreeMap::new());

/// While this lives, Ctrl-C does its cleanup. Drop it after the thing that it guards.
#[must_use]
pub(crate) struct Guard(u64);

/// Has Ctrl-C do a cleanup before the process ends. The latest is done first.
pub(crate) fn guard(cleanup: impl FnOnce() + Send + 'static) -> Guard {
    add(&mut cleanups(), cleanup)
}

/// Has Ctrl-C, but no other signal, first ask this, and end the process only if it says `false`.
pub(crate) fn intercept(interceptor: impl Fn() -> bool + Send + Sync + 'static) {
    INTERCEPTOR.get_or_init(|| Box::new(interceptor));
    drop(cleanups());
}

/// Makes a thing and guards it, with no moment between in which Ctrl-C would miss it.
/// Neither the functions nor a cleanup may make or drop a guard.
pub(crate) fn make_guarded<T, E, Cleanup: FnOnce() + Send + 'static>(
    make: impl FnOnce() -> Result<T, E>,
    cleanup_for: impl FnOnce(&T) -> Cleanup,
) -> Result<(Guard, T), E> {
    let mut cleanups = cleanups();
    let thing = make()?;
    Ok((add(&mut cleanups, cleanup_for(&thing)), thing))
}

/// Does something whole, or not at all once Ctrl-C has come.
pub(crate) fn undisturbed<T>(work: impl FnOnce() -> T) -> T {
    let _cleanups = cleanups();
    work()
}

/// Lets the handler's thread act on a Ctrl-C that has just come. That key also kills whatever
/// feeds a pipe, and a run that won the race would pass off half of its input as the whole.
pub(crate) fn give_way() {
    if HANDLER.is_completed() {
        std::thread::sleep(Duration::from_millis(50));
        drop(cleanups());
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        cleanups().remove(&self.0);
    }
}

fn add(cleanups: &mut Cleanups, cleanup: impl FnOnce() + Send + 'static) -> Guard {
    let number = cleanups.last_key_value().map_or(0, |(last, _)| last + 1);
    cleanups.insert(number, Box::new(cleanup));
    Guard(number)
}

fn cleanups() -> MutexGuard<'static, Cleanups> {
    // A run is worth doing even if it cannot clean up.
    HANDLER.call_once(|| _ = listen());
    lock(&CLEANUPS)
}

#[cfg(unix)]
fn listen() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let hangup = (!ignores_hangups()).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))?;
    std::thread::Builder::new().spawn(move || {
        for signal in signals.forever().filter(|&signal| signal != SIGINT || !is_intercepted()) {
            let _cleanups = clean_up();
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
        if !is_intercepted() {
            let _cleanups = clean_up();
            std::process::exit(STATUS);
        }
    })
}

fn is_intercepted() -> bool {
    INTERCEPTOR.get().is_some_and(|intercepts| intercepts())
}

/// Hold the lock to the end, so that the run makes nothing new and reports no failure.
fn clean_up() -> MutexGuard<'static, Cleanups> {
    let mut cleanups = cleanups();
    while let Some((_, cleanup)) = cleanups.pop_last() {
        cleanup();
    }
    cleanups
}
