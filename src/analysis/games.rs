//! A list of the selected games, in input order or sorted.

use std::io;
use std::ops::ControlFlow::{Break, Continue};

use super::Rows;
use crate::archive::{Archive, Entry, Error, Summary};
use crate::replay::Game;
use crate::rules::Color;
use crate::select::{Fact, Scene, Scope};

pub(crate) const COLUMNS: [&str; 19] = [
    "source",
    "index",
    "date",
    "white",
    "black",
    "result",
    "ending",
    "plies",
    "variant",
    "event",
    "round",
    "opening",
    "shape",
    "ply",
    "side",
    "white_rating",
    "black_rating",
    "position",
    "played",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Date,
    Length,
    Rating,
}

impl Order {
    pub const ALL: [Self; 3] = [Self::Date, Self::Length, Self::Rating];

    pub const fn name(self) -> &'static str {
        ["date", "length", "rating"][self as usize]
    }

    fn measure(self, game: &Game) -> Option<f64> {
        match self {
            Self::Date => Some(f64::from(*game.date()?.days().start())),
            Self::Length => Some(game.plies() as f64),
            Self::Rating => game.mean_rating(),
        }
    }
}

pub(crate) struct List {
    /// The latest, longest or best rated comes first, and a game without the measure last.
    pub order: Option<Order>,
    pub is_reversed: bool,
    pub limit: usize,
}

/// A selected game, and where the queries hold in it.
pub(crate) struct Listed<'a> {
    pub entry: &'a Entry<'a>,
    pub game: &'a Game,
    pub ply: Option<usize>,
    pub my: Option<Color>,
}

/// How a list ended.
pub(crate) enum Listing {
    Whole(Summary),
    /// At its limit, before all the input was read.
    Stopped(Summary),
}

impl List {
    /// Lets `describe` make a `T` of each game on any thread, and passes those to `write` in order.
    pub fn run<T: Send>(
        &self,
        archive: &Archive,
        describe: impl Fn(&Listed) -> T + Sync,
        mut write: impl FnMut(T) -> io::Result<()>,
    ) -> Result<Listing, Error> {
        let describe = |entry: &Entry, game: &Game| {
            let ply = entry.first_match().map(|found| found.ply());
            describe(&Listed { entry, game, ply, my: archive.my_side(entry) })
        };
        let Some(order) = self.order else {
            let mut count = 0;
            let summary = archive.scan_some(
                |entry| entry.game().ok().map(|game| describe(entry, game)),
                |described| -> Result<_, Error> {
                    write(described)?;
                    count += 1;
                    Ok(if count < self.limit { Continue(()) } else { Break(()) })
                },
            )?;
            return Ok(if count < self.limit {
                Listing::Whole(summary)
            } else {
                Listing::Stopped(summary)
            });
        };
        let sign = if self.is_reversed { 1.0 } else { -1.0 };
        let rank =
            |game: &Game| order.measure(game).map_or(f64::INFINITY, |measure| sign * measure);
        let mut kept = Vec::new();
        let summary = archive.fold_games(
            |entry, game| (rank(game), describe(entry, game)),
            |ranked| {
                kept.push(ranked);
                if kept.len() / 2 > self.limit {
                    self.trim(&mut kept);
                }
            },
        )?;
        self.trim(&mut kept);
        kept.into_iter().try_for_each(|(_, described)| write(described))?;
        Ok(Listing::Whole(summary))
    }

    fn trim<T>(&self, kept: &mut Vec<(f64, T)>) {
        kept.sort_by(|a, b| a.0.total_cmp(&b.0));
        kept.truncate(self.limit);
    }
}

/// Makes the rows of a list. Most of their cells are facts.
pub(crate) struct RowMaker {
    facts: Vec<Option<Fact>>,
    has_boards: bool,
}

impl RowMaker {
    pub fn new(has_boards: bool) -> Self {
        Self { facts: COLUMNS.map(|name| Fact::named(name, Scope::Game)).into(), has_boards }
    }

    pub fn row(&self, &Listed { entry, game, ply, my }: &Listed) -> Rows {
        let scene = Scene::of_game(entry.source(), entry.index(), game);
        let (mut row, mut buffer) = (Rows::with_capacity(COLUMNS.len()), String::new());
        for (name, fact) in COLUMNS.into_iter().zip(&self.facts) {
            match (name, fact) {
                (_, Some(fact)) => row.value(fact.value(&scene, &mut buffer)),
                ("ply", _) => row.integer(ply),
                ("side", _) => row.text(my.map(Color::name)),
                _ => row.display(
                    self.has_boards.then(|| game.position_after(ply.unwrap_or(game.plies()))),
                ),
            }
        }
        row
    }
}
