//! A list of the selected games, in input order or sorted.

use std::io;
use std::ops::ControlFlow::{Break, Continue};

use crate::archive::workers::Workers;
use crate::archive::{Archive, Entry, Error, Summary};
use crate::replay::Game;
use crate::rules::Color;
use crate::select::{Filter, Fit, LazyFacts, Match, Scene};

/// For each thread.
const GAMES_BETWEEN_REPORTS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SortKey {
    Date,
    Length,
    Rating,
}

impl SortKey {
    pub const ALL: [Self; 3] = [Self::Date, Self::Length, Self::Rating];

    pub const fn name(self) -> &'static str {
        ["date", "length", "rating"][self as usize]
    }

    pub fn value_of(self, game: &Game) -> Option<f64> {
        match self {
            Self::Date => Some(f64::from(*game.date()?.days().start())),
            Self::Length => Some(game.plies() as f64),
            Self::Rating => game.mean_rating(),
        }
    }
}

pub(crate) struct GameList {
    /// The latest, longest or best rated game comes first. Games without that value come last.
    pub order: Option<SortKey>,
    pub is_reversed: bool,
    pub limit: usize,
}

/// A selected game, and where the queries hold in it.
pub(crate) struct ListedGame<'a> {
    pub entry: &'a Entry<'a>,
    pub game: &'a Game,
    pub ply: Option<usize>,
    pub my: Option<Color>,
}

/// How a list ended.
pub(crate) enum ListEnd {
    Whole(Summary),
    /// At its limit, before all the input was read.
    Stopped(Summary),
}

impl Archive {
    /// Calls `describe` with each game on any thread, and passes its results to `write` in the list's order.
    pub(crate) fn list<T: Send>(
        &self,
        list: &GameList,
        describe: impl Fn(&ListedGame) -> T + Sync,
        mut write: impl FnMut(T) -> io::Result<()>,
    ) -> Result<ListEnd, Error> {
        let describe = |entry: &Entry, game: &Game| {
            let ply = entry.first_match().map(|found| found.ply());
            describe(&ListedGame { entry, game, ply, my: entry.my_side() })
        };
        let Some(order) = list.order else {
            return self.list_unsorted(list.limit, describe, write);
        };
        let sign = if list.is_reversed { 1.0 } else { -1.0 };
        let rank = |game: &Game| order.value_of(game).map_or(f64::INFINITY, |value| sign * value);
        let keep_best = |kept: &mut Vec<(f64, T)>| {
            kept.sort_by(|a, b| a.0.total_cmp(&b.0));
            kept.truncate(list.limit);
        };
        let mut kept = Vec::new();
        let summary = self.scan_games(
            |entry, game| (rank(game), describe(entry, game)),
            |ranked| {
                kept.push(ranked);
                if kept.len() / 2 > list.limit {
                    keep_best(&mut kept);
                }
            },
        )?;
        keep_best(&mut kept);
        for (_, described) in kept {
            write(described)?;
        }
        Ok(ListEnd::Whole(summary))
    }

    /// Tests games that are in memory. If that takes searches, it uses all threads, and `report` hears
    /// how many games are done. The results mean nothing once `stop` has said so.
    pub(crate) fn test_each(
        &self,
        games: &[&Game],
        filter: &Filter,
        stop: &(dyn Fn() -> bool + Sync),
        report: impl Fn(usize),
    ) -> Vec<(Fit, Option<Match>)> {
        let reviewer = |game: &Game| self.review_for_facts(game, stop);
        let test = |game: &Game| {
            let origin = game.address();
            let lazy = LazyFacts::new(&reviewer);
            filter.judge(&Scene::of_game(&origin.source, origin.index, game, &lazy), true)
        };
        if !filter.is_judged() {
            return games.iter().copied().take_while(|_| !stop()).map(test).collect();
        }
        let workers = Workers::new(self.thread_count());
        let mut verdicts = Vec::new();
        for part in
            games.chunks(GAMES_BETWEEN_REPORTS * self.thread_count()).take_while(|_| !stop())
        {
            report(verdicts.len());
            verdicts.extend(workers.map(part.to_vec(), test));
        }
        verdicts
    }

    fn list_unsorted<T: Send>(
        &self,
        limit: usize,
        describe: impl Fn(&Entry, &Game) -> T + Sync,
        mut write: impl FnMut(T) -> io::Result<()>,
    ) -> Result<ListEnd, Error> {
        let mut count = 0;
        let summary = self.try_scan(
            |entry| entry.game().ok().map(|game| describe(entry, game)),
            |described| -> Result<_, Error> {
                let Some(described) = described else { return Ok(Continue(())) };
                write(described)?;
                count += 1;
                Ok(if count < limit { Continue(()) } else { Break(()) })
            },
        )?;
        Ok(if count < limit { ListEnd::Whole(summary) } else { ListEnd::Stopped(summary) })
    }
}
