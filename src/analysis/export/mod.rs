//! Games as rows: one for each position, or one for each game.

mod columns;
mod split;

use std::io;

use rustc_hash::FxHashSet;

use columns::Context;
pub(crate) use columns::{Column, Scope};
pub(crate) use split::Split;

use super::{Rows, Value};
use crate::archive::{Archive, Entry, Error, Summary};
use crate::replay::Game;
use crate::rules::{Move, Position, PositionId, mix};

pub(crate) struct Export {
    pub scope: Scope,
    pub columns: Vec<Column>,
    pub is_canonical: bool,
    pub is_unique: bool,
    pub split: Option<Split>,
    /// The share of the rows to keep.
    pub sample: Option<f64>,
    pub seed: u64,
}

impl Export {
    /// Passes each row to `write`, with the number of its game.
    pub fn run(
        &self,
        archive: &Archive,
        mut write: impl FnMut(u64, &mut dyn Iterator<Item = Value<&str>>) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        let (mut number, mut seen) = (0, FxHashSet::default());
        archive.scan_games(
            |entry, game| self.rows_of(entry, game),
            |(rows, ids)| {
                number += 1;
                for (index, mut row) in rows.iter(self.columns.len()).enumerate() {
                    if ids.get(index).is_none_or(|&id| seen.insert(id)) {
                        write(number, &mut row)?;
                    }
                }
                Ok(())
            },
        )
    }

    /// The rows of a game and, if only unique positions are wanted, their ids.
    fn rows_of(&self, entry: &Entry, game: &Game) -> (Rows, Vec<PositionId>) {
        let needs_lot = self.split.is_some() || self.sample.is_some();
        let lot = if needs_lot { mix(game.digest() ^ mix(self.seed)) } else { 0 };
        let is_sampled = |ply: usize| {
            self.sample.is_none_or(|rate| fraction(mix(lot.wrapping_add(ply as u64 + 1))) < rate)
        };
        let part = self.split.map(|split| split.part(fraction(lot)));
        let count = if self.scope == Scope::Position { game.plies() + 1 } else { 1 };
        let (mut rows, mut ids) = (Rows::with_capacity(count * self.columns.len()), Vec::new());
        let mut add = |ply, position: &Position, played: Option<Move>| {
            let context = Context::new(entry, game, part, ply, position, played);
            self.columns.iter().for_each(|column| column.fill(&context, &mut rows));
            ids.extend(self.is_unique.then(|| position.id()));
        };
        match self.scope {
            Scope::Position => game.walk(|ply, position, played| match is_sampled(ply) {
                true if self.is_canonical => {
                    let (image, played) = position.canonical(played);
                    add(ply, &image, played);
                }
                true => add(ply, position, played),
                false => {}
            }),
            _ if is_sampled(0) => add(0, &game.start(), None),
            _ => {}
        }
        (rows, ids)
    }
}

/// A hash as a number from 0 up to 1.
fn fraction(hash: u64) -> f64 {
    (hash >> 11) as f64 / (1_u64 << 53) as f64
}
