//! Standard error: notes, errors and the progress bar.

use std::collections::BTreeMap;
use std::io::{IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::Style;
use indicatif::{ProgressBar, ProgressStyle};

use crate::archive::{Archive, Observer, Summary};
use crate::input::{SkipReason, Skipped};
use crate::record::Fault;
use crate::render::account;
use crate::render::verdicts::SHOWN_WARNINGS;
use crate::render::words::{BAD, NOTE, WARNING};
use crate::replay::{Origin, Played};
use crate::store::interrupt::{self, Guard};
use crate::text::{counted, grouped, printable};

/// There is one standard error, so there is at most one bar.
static BAR: OnceLock<ProgressBar> = OnceLock::new();
static BAR_GUARD: OnceLock<Guard> = OnceLock::new();
static IS_VERBOSE: AtomicBool = AtomicBool::new(false);

pub(super) fn set_verbose(is_verbose: bool) {
    IS_VERBOSE.store(is_verbose, Ordering::Relaxed);
}

fn is_verbose() -> bool {
    IS_VERBOSE.load(Ordering::Relaxed)
}

/// Lets `write` use the terminal without running into the bar.
pub(super) fn clear_of_bar<T>(write: impl FnOnce() -> T) -> T {
    match BAR.get().filter(|bar| !bar.is_finished()) {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

pub(super) fn end_progress() {
    if let Some(bar) = BAR.get() {
        bar.finish_and_clear();
    }
}

fn tell(style: Style, label: &str, message: &str) {
    let message = printable(message);
    // A failure to write here has nowhere to be told.
    let _ = clear_of_bar(|| writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}"));
}

pub(super) fn note(message: &str) {
    tell(NOTE, "note", message);
}

pub(super) fn warning(message: &str) {
    tell(WARNING, "warning", message);
}

/// Gives the first few warnings, or all.
pub(super) fn warn_of_some(messages: &[String]) {
    let (shown, hidden) =
        messages.split_at(if is_verbose() { messages.len() } else { messages.len().min(20) });
    for message in shown.iter() {
        warning(message);
    }
    if !hidden.is_empty() {
        note(&format!("{}; --verbose shows all", counted(hidden.len() as u64, "more warning")));
    }
}

pub(super) fn error(message: &str) {
    end_progress();
    tell(BAD, "error", message);
}

pub(super) fn show(styled: &str) {
    let _ = clear_of_bar(|| write!(anstream::stderr(), "{styled}"));
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

/// There is none unless someone is there to see it.
fn new_bar(template: &str) -> Option<&'static ProgressBar> {
    std::io::stderr().is_terminal().then(|| {
        BAR_GUARD.get_or_init(|| interrupt::guard(end_progress));
        let bar = BAR.get_or_init(ProgressBar::no_length);
        bar.set_style(style(template));
        bar
    })
}

/// Shows the progress of so many games, if their number is known.
pub(super) fn start_count(games: Option<u64>) {
    let template = if games.is_some() {
        "{bar:20} {pos}/{len}  {msg}, {eta} left"
    } else {
        "{spinner} {pos}  {msg}"
    };
    if let Some((bar, games)) = new_bar(template).zip(games) {
        bar.set_length(games);
    }
}

/// Without a bar, as in a log, it tells of every tenth game.
pub(super) fn count(games: u64, standing: String) {
    match BAR.get() {
        Some(bar) => {
            bar.set_position(games);
            bar.set_message(standing);
        }
        None if games.is_multiple_of(10) => {
            note(&format!("after {}, {standing}", counted(games, "game")))
        }
        None => {}
    }
}

/// Shows the progress of a run over this archive.
pub(super) fn start_progress(archive: &Archive) {
    let Some(bar) = new_bar("{spinner} {msg}, {bytes} read") else { return };
    // Sizing a large folder takes a while, which the run should not wait for.
    let archive = archive.clone();
    let _ = std::thread::Builder::new().spawn(move || {
        if let Some(bytes) = archive.inputs.total_bytes() {
            bar.set_length(bytes);
            bar.set_style(style("{bar:30} {percent:>3}%  {msg}, {eta} left"));
        }
    });
}

/// Shows how many of its selected games are done, as [`count_one`] says.
pub(super) fn start_count_of(archive: &Archive) {
    let Some(bar) = new_bar("{spinner} {human_pos} done") else { return };
    // To count them would search them all once more.
    if archive.has_judged_query() {
        return;
    }
    let mut archive = archive.clone().threads(1);
    archive.observer = None;
    let _ = std::thread::Builder::new().spawn(move || {
        // A pipe cannot be read twice.
        if let Some(Ok(summary)) = archive.inputs.total_bytes().map(|_| archive.for_each(|_| ())) {
            bar.set_length(summary.selected() - summary.unplayed - summary.unrecorded);
            bar.set_style(style("{bar:30} {human_pos} of {human_len} games, {eta} left"));
        }
    });
}

pub(super) fn count_one() {
    if let Some(bar) = BAR.get() {
        bar.inc(1);
    }
}

/// Tells of a run as it goes.
pub(super) struct Reporter {
    pub lists_faulty: bool,
    /// Whether the bar shows how much has been read.
    pub counts_bytes: bool,
}

impl Observer for Reporter {
    fn progress(&self, bytes: u64, games: u64) {
        if let Some(bar) = BAR.get().filter(|_| self.counts_bytes) {
            let rate = games as f64 / bar.elapsed().as_secs_f64().max(1e-3);
            bar.set_position(bytes);
            bar.set_message(format!("{}, {}/s", counted(games, "game"), grouped(rate as u64)));
        }
    }

    fn judged(&self, done: usize, all: usize) {
        if let Some(bar) = BAR.get() {
            bar.set_style(style("{bar:30} {human_pos} of {human_len} positions judged"));
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        }
    }

    fn skipped(&self, file: &Skipped) {
        if is_verbose() {
            let reason = if file.reason == SkipReason::NoGames {
                "no game record"
            } else {
                "hivetool wrote it"
            };
            note(&format!("skipped {}: {reason}", file.name));
        }
    }

    fn faulty(&self, game: &Origin, fault: &Fault) {
        if self.lists_faulty {
            let line =
                fault.line().map_or(String::new(), |line| format!(" at {}:{line}", game.source));
            note(&format!("left out {game}{line}: {fault} [{}]", fault.code()));
        }
    }

    fn pipe_ended(&self) {
        interrupt::give_way();
    }

    fn dropped(&self, copy: &Origin, kept: &Origin) {
        if is_verbose() {
            note(&format!("dropped {copy}: a copy of {kept}"));
        }
    }
}

/// Says which games a command did not use, and why.
pub(super) fn account_for(summary: &Summary) {
    account_for_faults(summary);
    account_for_selection(summary);
}

/// As [`account_for`], for a command that needs games to be played at least so far.
pub(super) fn account_for_played(summary: &Summary, least: Played) {
    account_for(summary);
    account_for_unplayed(summary, least);
}

pub(super) fn account_for_unplayed(summary: &Summary, least: Played) {
    if let Some(games) = account::unplayed(summary, least) {
        note(&format!("left out {games}"));
    }
}

pub(super) fn account_for_faults(summary: &Summary) {
    end_progress();
    if let Some(left_out) = account::left_out(summary) {
        note(&format!("{left_out}; `hivetool validate` shows where"));
    }
    account_for_warnings(summary);
}

pub(super) fn account_for_warnings(summary: &Summary) {
    if let Some(warnings) = account::warnings(summary) {
        note(&warnings);
    }
}

pub(super) fn account_for_selection(summary: &Summary) {
    end_progress();
    warn_of_remarks(summary);
    let notes = account::reading(summary).into_iter().chain(account::selection(summary));
    notes.chain(account::cautions(summary)).for_each(|text| note(&text));
}

/// Gives the first few of each code, or all.
fn warn_of_remarks(summary: &Summary) {
    let most = if is_verbose() { u64::MAX } else { SHOWN_WARNINGS };
    let mut counts = BTreeMap::new();
    for remark in &summary.remarks {
        let count = counts.entry(remark.code).or_insert(0);
        *count += 1;
        if *count <= most {
            tell(WARNING, &format!("warning[{}]", remark.code), &remark.message);
        }
    }
    for (code, count) in counts.into_iter().filter(|&(_, count)| count > most) {
        let more = counted(count - most, &format!("more {code} warning"));
        note(&format!("{more}; --verbose shows all"));
    }
}
