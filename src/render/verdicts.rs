//! What `validate` says of each game: as a row, or as messages for a terminal.

use std::collections::HashMap;

use super::Diagnostic;
use crate::analysis::Rows;
use crate::archive::Entry;
use crate::notation::result_name;
use crate::record::{Fault, Warning};
use crate::replay::Game;
use crate::rules::{Outcome, Rules, Variant};
use crate::text::counted;

/// How many warnings of one code are shown unless all are wanted, and how many faults.
pub(crate) const SHOWN_WARNINGS: u64 = 2;
const SHOWN_FAULTS: u64 = 5;

pub(crate) const COLUMNS: [&str; 15] = [
    "source",
    "index",
    "status",
    "variant",
    "plies",
    "board_result",
    "recorded_result",
    "result",
    "ending",
    "repetition_ply",
    "error_code",
    "error_ply",
    "error_line",
    "message",
    "warnings",
];

pub(crate) fn row(entry: &Entry) -> Rows {
    let replayed = entry.replayed;
    let valid = entry.game().ok();
    let fault = entry.game().err();
    let mut row = Rows::with_capacity(COLUMNS.len());
    row.path(entry.source());
    row.count(entry.index());
    row.text(entry.status().name());
    row.text(replayed.and_then(Game::known_variant).map(Variant::name));
    row.integer(replayed.map(Game::plies));
    row.text(replayed.map(|game| game.board_result.map_or("none", Outcome::name)));
    row.text(replayed.map(|game| result_name(game.recorded_result)));
    row.text(valid.map(|game| result_name(game.result())));
    row.text(valid.map(|game| game.ending().name()));
    row.integer(replayed.and_then(Game::repetition_ply));
    row.text(fault.map(Fault::code));
    row.integer(fault.and_then(Fault::ply));
    row.integer(fault.and_then(Fault::line));
    row.text(fault.map(Fault::message));
    row.words(Warning::codes(entry.warnings()));
    row
}

/// A game's fault or, if it has none, its warnings.
pub(crate) fn diagnostics(entry: &Entry, rules: Rules) -> Vec<Diagnostic> {
    match entry.game() {
        Err(fault) => vec![Diagnostic::of_fault(entry, fault, rules)],
        Ok(_) => {
            entry.warnings().iter().map(|warning| Diagnostic::of_warning(entry, warning)).collect()
        }
    }
}

/// Shows the first few messages of each code, and counts the others.
#[derive(Default)]
pub(crate) struct MessageLimit {
    shows_all: bool,
    seen: HashMap<&'static str, u64>,
    hidden: u64,
}

impl MessageLimit {
    pub fn new(shows_all: bool) -> Self {
        Self { shows_all, ..Self::default() }
    }

    /// The text of those that are shown.
    pub fn render(&mut self, diagnostics: &[Diagnostic]) -> String {
        let mut text = String::new();
        for diagnostic in diagnostics {
            let count = self.seen.entry(diagnostic.code).or_default();
            *count += 1;
            let most = if diagnostic.is_error { SHOWN_FAULTS } else { SHOWN_WARNINGS };
            if *count <= most || self.shows_all {
                text += &diagnostic.render();
            } else {
                self.hidden += 1;
            }
        }
        text
    }

    /// A line about those that were not shown, if there were any.
    pub fn remainder(&self) -> String {
        match self.hidden {
            0 => String::new(),
            hidden => format!(
                "{} of these kinds: --verbose shows all, --format csv lists every game\n",
                counted(hidden, "more message")
            ),
        }
    }
}
