//! Runs each analysis over the games of an archive.

mod dataset;
mod export;
mod list;
mod openings;
mod reviews;
mod searches;

pub(crate) use reviews::ReviewPlan;
use std::cell::RefCell;

use thread_local::ThreadLocal;

pub use dataset::{CellValue, ColumnType, Dataset, RowBatch};
pub(crate) use export::BatchFormat;
pub(crate) use list::{GameList, ListEnd, ListedGame, SortKey};

use super::{Archive, Entry, Error, Purpose, Summary};
use crate::analysis::ratings::RatedGame;
use crate::analysis::standings::{Pairing, SheetNotes};
use crate::analysis::stats::GameStats;
use crate::analysis::{GroupKey, Ratings, RatingsBuilder, Regulations, Standings, Stats};
use crate::event::Role;
use crate::replay::Game;
use crate::select::OptionError;

impl Archive {
    /// The statistics of the selected games, grouped by these keys. If a player is selected, or a query
    /// has `my`, they are also scored from that side.
    ///
    /// ```
    /// use hivetool::analysis::GroupKey;
    ///
    /// let (stats, summary) = hivetool::Archive::new(["data/club.pgn"]).stats(&[GroupKey::Variant])?;
    /// assert_eq!(stats.games(), summary.selected());
    /// # Ok::<(), hivetool::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// An input is missing, or there is no game.
    pub fn stats(&self, keys: &[GroupKey]) -> Result<(Stats, Summary), Error> {
        let mut archive = self.clone();
        archive.criteria.keeps_misses = keys.contains(&GroupKey::Where);
        archive.maps_reviews = keys.iter().any(GroupKey::is_judged);
        let mut stats = Stats::grouped_by(keys);
        let grouping = stats.keys.clone();
        if self.has_my_side()? {
            stats.take_perspective(self.subject_name());
        }
        let measure = |entry: &Entry, game: &Game| {
            GameStats::of(
                &entry.scene(game),
                entry.my_side(),
                entry.first_match().is_some(),
                &grouping,
            )
        };
        if self.criteria.dedupes() || keys.contains(&GroupKey::Player) {
            // Which games are copies, and how a player is spelled first, is known only in input order.
            let summary = archive.scan_games(measure, |game| stats.add_measured(game))?;
            return Ok((stats, summary));
        }
        // Sums need no order, so each thread keeps its own.
        let by_thread = ThreadLocal::new();
        let add = |entry: &Entry, game: &Game| {
            let own = by_thread.get_or(|| RefCell::new(stats.clone()));
            own.borrow_mut().add_measured(measure(entry, game));
        };
        let summary = archive.scan_games(add, drop)?;
        for own in by_thread {
            stats.merge(own.into_inner());
        }
        Ok((stats, summary))
    }

    /// Checks keys that a user has given for [`Archive::stats`].
    ///
    /// # Errors
    ///
    /// There are more than two, one is given twice, or `where` has no query.
    pub fn check_keys(&self, keys: &[GroupKey]) -> Result<(), OptionError> {
        if keys.len() > 2 || keys.len() == 2 && keys[0] == keys[1] {
            Err(OptionError::of("by", "give one key, or two different ones, as in variant,year"))
        } else if keys.contains(&GroupKey::Where) && !self.criteria.has_query() {
            Err(OptionError::of("by where", "give the pattern with --where QUERY"))
        } else {
            Ok(())
        }
    }

    /// Rates the players of the selected games. If one player is selected, the records are those of that
    /// player's games, but the ratings rest on everybody's.
    ///
    /// # Errors
    ///
    /// An input is missing, or there is no game.
    pub fn ratings(&self) -> Result<(Ratings, Summary), Error> {
        let mut archive = self.clone();
        let mut builder = RatingsBuilder::new();
        if let Some(player) = self.criteria.only_player().map(|name| self.roster.key(name))
            && player.is_person()
        {
            builder.subject = Some(player);
            // `my` means nothing in other people's games.
            if !self.has_my_query()? {
                archive.criteria.forget_players();
            }
        }
        let mut summary =
            archive.scan_games(|_, game| RatedGame::of(game), |game| builder.add_rated(game))?;
        if builder.subject.is_some() {
            summary.selected = builder.games_counted;
        }
        Ok((builder.fit(), summary))
    }

    /// The standings of the event that the games make. Invalid games are among its checks.
    ///
    /// ```
    /// use hivetool::analysis::Regulations;
    ///
    /// let (standings, _) = hivetool::Archive::new(["examples/swiss"]).standings(&Regulations::new())?;
    /// assert_eq!(standings.players()[0].name(), "ann");
    /// # Ok::<(), hivetool::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// An input is missing, there is no game, or the standings [would be wrong](Error::Event).
    pub fn standings(&self, regulations: &Regulations) -> Result<(Standings, Summary), Error> {
        let mut pairings = Vec::new();
        let summary = self.clone().with_purpose(Purpose::Ranking).scan(
            |entry| entry.pairing(),
            |pairing| {
                pairings.push(pairing);
                Ok(())
            },
        )?;
        Ok((self.standings_of(pairings, regulations), summary))
    }

    /// Whether a player or a query makes one side of each game `my` side.
    pub(crate) fn has_my_side(&self) -> Result<bool, Error> {
        Ok(self.criteria.players().next().is_some() || self.has_my_query()?)
    }

    pub(crate) fn has_judged_query(&self) -> bool {
        self.criteria.compile(&self.roster, self.rules).is_ok_and(|filter| filter.is_judged())
    }

    fn has_my_query(&self) -> Result<bool, Error> {
        Ok(self.criteria.compile(&self.roster, self.rules)?.has_my())
    }

    /// The regulations may name players by their aliases.
    pub(crate) fn standings_of(
        &self,
        pairings: Vec<Pairing>,
        regulations: &Regulations,
    ) -> Standings {
        let mut regulations = regulations.clone();
        for name in &mut regulations.withdrawn {
            *name = self.roster.name(name).to_owned();
        }
        Standings::new(pairings, &regulations)
    }
}

impl Entry<'_> {
    pub(crate) fn pairing(&self) -> Pairing {
        let notes = SheetNotes {
            is_replaced: self.standing.role == Role::Replaced,
            conflict: self.standing.conflict.clone(),
        };
        Pairing::new(self.origin(), self.replayed, self.game().err(), notes)
    }
}
