//! The row that `validate` gives for a game.

use super::Rows;
use crate::archive::Entry;
use crate::notation::result_name;
use crate::record::{Fault, Warning};
use crate::replay::Game;
use crate::rules::{Outcome, Variant};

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
    let (replayed, valid, fault) = (entry.replayed, entry.game().ok(), entry.game().err());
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
