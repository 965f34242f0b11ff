//! Games as rows: one for each position, or one for each game.

mod columns;
mod scribe;

use std::io;
use std::sync::Arc;

use rustc_hash::FxHashSet;

pub(crate) use columns::{Addition, choose_columns, is_of_a_piece, usual_columns};
use scribe::Scribe;

use super::Cells;
use crate::archive::{Archive, Costs, Entry, Error, Located, Summary};
use crate::replay::Game;
use crate::rules::{Color, PositionId};
use crate::select::{Fact, Lot, Scope, Split};

/// A very long game is written in parts of so many positions, to keep memory flat.
const LONGEST_PART: usize = 1024;

pub(crate) struct Export {
    pub scope: Scope,
    pub columns: Vec<Fact>,
    pub view: View,
    /// Whether coordinates stay put through a game.
    pub keeps_frame: bool,
    /// Whether only the positions at which the queries hold are wanted.
    pub only_matches: bool,
    pub is_unique: bool,
    pub split: Option<Split>,
    /// The share of the rows to keep.
    pub sample: Option<f64>,
    pub seed: u64,
}

/// The images of a position that get a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum View {
    AsPlayed,
    Canonical,
    /// All twelve orientations.
    Augmented,
}

/// A position that is to be written.
#[derive(Clone, Copy)]
struct Pick {
    ply: usize,
    my: Color,
}

/// Some picks of the game with this running number.
struct Part {
    located: Arc<Located>,
    number: u64,
    picks: Vec<Pick>,
}

impl Export {
    /// On any thread, fills what `start` gives with about so many cells and lets `seal` encode them.
    /// Then it passes the results to `write` in order.
    pub fn run<C: Cells, R: Send>(
        &self,
        archive: &Archive,
        cells_at_once: usize,
        start: impl Fn() -> C + Sync,
        seal: impl Fn(C) -> R + Sync,
        write: impl FnMut(R) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        let (mut number, mut seen) = (0, FxHashSet::default());
        let width = self.columns.len() * if self.view == View::Augmented { 12 } else { 1 };
        let prepare = |entry: &Entry, game: &Game| {
            let picks = self.picks(archive, entry, game);
            let ids = if self.is_unique { ids(game, &picks) } else { Vec::new() };
            (Arc::new(Located::new(entry, game)), picks, ids)
        };
        let cut = |(located, mut picks, ids): (Arc<Located>, Vec<Pick>, Vec<PositionId>)| {
            number += 1;
            if self.is_unique {
                let mut ids = ids.into_iter();
                picks.retain(|_| ids.next().is_some_and(|id| seen.insert(id)));
            }
            let number = number;
            std::iter::from_fn(move || {
                let later = picks.split_off(picks.len().min(LONGEST_PART));
                let picks = std::mem::replace(&mut picks, later);
                // The game waits with its job, so its length counts too.
                let share =
                    (picks.len() * width + located.game.plies()) as f64 / cells_at_once as f64;
                (!picks.is_empty())
                    .then(|| (Part { located: located.clone(), number, picks }, share))
            })
        };
        let work = |parts: Vec<Part>| {
            let mut scribe = Scribe::new(self, start());
            parts.iter().for_each(|part| scribe.write(part));
            seal(scribe.cells)
        };
        archive.deal(Costs::Even, prepare, cut, work, write)
    }

    fn picks(&self, archive: &Archive, entry: &Entry, game: &Game) -> Vec<Pick> {
        let pick = |ply, my: Option<Color>| Pick { ply, my: my.unwrap_or(game.side_to_move(ply)) };
        let mut picks: Vec<_> = if self.only_matches {
            let matches = archive.filter.matches(entry.source(), entry.index(), game);
            matches.into_iter().map(|found| pick(found.ply(), found.side())).collect()
        } else {
            let last = if self.scope == Scope::Position { game.plies() } else { 0 };
            let my = archive.my_side(entry);
            (0..last + 1).map(|ply| pick(ply, my)).collect()
        };
        if let Some(rate) = self.sample {
            let lot = Lot::of(game, self.seed);
            picks.retain(|pick| lot.of_ply(pick.ply).fraction() < rate);
        }
        picks
    }
}

fn ids(game: &Game, picks: &[Pick]) -> Vec<PositionId> {
    let mut ids = Vec::with_capacity(picks.len());
    game.walk(|ply, position, _| {
        if picks.get(ids.len()).is_some_and(|pick| pick.ply == ply) {
            ids.push(position.id());
        }
    });
    ids
}
