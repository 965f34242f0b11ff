//! The account of a run.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::Error;
use crate::input::{SkipReason, Skipped};
use crate::record::{Fault, Status, Warning, WarningKind};
use crate::replay::{Game, Origin, Played};
use crate::select::CopyWarning;
use crate::text::counted;

/// What became of every game and file. The games found are the sum of those of each status.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub(crate) files_read: u64,
    /// Files with no game record, and those that a manifest lists as hivetool's own.
    pub(crate) files_skipped: u64,
    pub(crate) files_listed: u64,
    by_status: [u64; Status::ALL.len()],
    pub(super) selected: u64,
    /// How many games have each code of fault.
    pub(crate) faults: BTreeMap<(Status, &'static str), u64>,
    /// The first fault, with its place.
    first_fault: Option<String>,
    /// How many valid games have each code of warning.
    pub(crate) warnings: BTreeMap<&'static str, u64>,
    pub(crate) remarks: Vec<Remark>,
    /// Valid games that lack what a filter asks about.
    pub(crate) unjudged: u64,
    /// Whether some of them lack a rating that is asked for, and no list of ratings was given.
    pub(crate) lacks_ratings: bool,
    pub(crate) duplicates: u64,
    /// Scoresheets that are left out, because they may belong to a row of results.
    pub(crate) unmatched: u64,
    /// Games that were kept without a result, though a duplicate has one.
    pub(crate) lost_results: u64,
    /// A remark for each name that a filter asks for and no game has.
    pub(crate) unknown_names: Vec<String>,
    /// Bad games that a filter refused.
    pub(crate) filtered_faults: u64,
    /// Selected games that were not played, and those of which only the result is known.
    pub(crate) unplayed: u64,
    pub(crate) unrecorded: u64,
    /// Rows of results that count as one game with their scoresheets, and so are not among those found.
    pub(crate) joined_rows: u64,
    /// How many rows of one sheet stand in another too. They are not among the games found either.
    pub(crate) repeated_rows: BTreeMap<[Arc<str>; 2], u64>,
    /// The first reason why there can be no standings.
    pub(super) obstacle: Option<String>,
}

/// A warning that every command gives, with the names of the records or files that it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    pub code: &'static str,
    pub message: String,
}

impl Remark {
    pub(super) fn of_copy_warning(warning: &CopyWarning) -> Self {
        Self { code: warning.code(), message: warning.to_string() }
    }

    /// Only a warning that costs its game its result or its rating is worth one.
    pub(super) fn of_warning(origin: &Origin, warning: &Warning) -> Option<Self> {
        use WarningKind::{ConflictingSheets, OwnOpponent, UnmatchedScoresheet};
        matches!(warning.kind, ConflictingSheets | OwnOpponent | UnmatchedScoresheet)
            .then(|| Self { code: warning.code(), message: format!("{origin}: {warning}") })
    }
}

impl Summary {
    /// How many games were found, good or bad.
    pub fn found(&self) -> u64 {
        self.by_status.iter().sum()
    }

    /// How many of them have this status.
    pub fn count(&self, status: Status) -> u64 {
        self.by_status[status as usize]
    }

    /// How many are valid and were not left out by a filter or as duplicates.
    pub fn selected(&self) -> u64 {
        self.selected
    }

    /// How many valid games a filter refused.
    pub(crate) fn filtered(&self) -> u64 {
        self.count(Status::Valid) - self.selected - self.unjudged - self.duplicates - self.unmatched
    }

    pub(super) fn count_game(
        &mut self,
        origin: &Origin,
        game: Result<&Game, &Fault>,
        warnings: &[Warning],
    ) {
        self.by_status[game.err().map_or(Status::Valid, Fault::status) as usize] += 1;
        let Err(fault) = game else {
            return Warning::codes(warnings)
                .for_each(|code| *self.warnings.entry(code).or_default() += 1);
        };
        *self.faults.entry((fault.status(), fault.code())).or_default() += 1;
        self.first_fault.get_or_insert_with(|| fault.in_place(origin));
    }

    pub(super) fn select(&mut self, played: Played) {
        self.selected += 1;
        self.unplayed += u64::from(played == Played::No);
        self.unrecorded += u64::from(played == Played::Unrecorded);
    }

    pub(super) fn skip(&mut self, file: &Skipped) {
        self.files_skipped += 1;
        self.files_listed += u64::from(file.reason != SkipReason::NoGames);
        if file.reason == SkipReason::Edited {
            let message = format!(
                "{} was changed after hivetool wrote it, and is not read; make the change in its original",
                file.name
            );
            self.remarks.push(Remark { code: "edited-output", message });
        }
    }

    /// Adds the account of the next batch.
    pub(super) fn add(&mut self, other: Self) {
        fn add_counts<K: Ord>(sums: &mut BTreeMap<K, u64>, counts: BTreeMap<K, u64>) {
            counts.into_iter().for_each(|(key, count)| *sums.entry(key).or_default() += count);
        }
        self.files_read += other.files_read;
        self.files_skipped += other.files_skipped;
        self.files_listed += other.files_listed;
        for (sum, count) in self.by_status.iter_mut().zip(other.by_status) {
            *sum += count;
        }
        self.selected += other.selected;
        add_counts(&mut self.faults, other.faults);
        add_counts(&mut self.warnings, other.warnings);
        add_counts(&mut self.repeated_rows, other.repeated_rows);
        self.first_fault = self.first_fault.take().or(other.first_fault);
        self.obstacle = self.obstacle.take().or(other.obstacle);
        self.remarks.extend(other.remarks);
        self.unjudged += other.unjudged;
        self.lacks_ratings |= other.lacks_ratings;
        self.duplicates += other.duplicates;
        self.unmatched += other.unmatched;
        self.filtered_faults += other.filtered_faults;
        self.unplayed += other.unplayed;
        self.unrecorded += other.unrecorded;
        self.joined_rows += other.joined_rows;
    }

    pub(super) fn into_outcome(mut self, needs_valid_games: bool) -> Result<Self, Error> {
        let has_none = needs_valid_games && self.count(Status::Valid) == 0;
        match (self.obstacle.take(), self.first_fault.clone().filter(|_| has_none)) {
            (Some(reason), _) => Err(Error::Event(reason)),
            (_, Some(fault)) if self.found() == 1 => Err(Error::NoValidGames(fault)),
            (_, Some(fault)) => {
                let others = counted(self.found() - 1, "more fault");
                Err(Error::NoValidGames(format!("{fault}; `hivetool validate` shows {others}")))
            }
            _ if self.found() == 0 => Err(Error::NoGames),
            _ => Ok(self),
        }
    }
}

/// It has the keys `files` and `games` of the command line's reports.
impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut games = json!({"found": self.found()});
        for status in Status::ALL {
            games[status.name()] = self.count(status).into();
        }
        games["selected"] = self.selected.into();
        games["duplicates"] = self.duplicates.into();
        games["unplayed"] = self.unplayed.into();
        games["unrecorded"] = self.unrecorded.into();
        games["joined_rows"] = self.joined_rows.into();
        games["repeated_rows"] = self.repeated_rows.values().sum::<u64>().into();
        games["unmatched"] = self.unmatched.into();
        let files = json!({"read": self.files_read, "skipped": self.files_skipped});
        json!({"files": files, "games": games}).serialize(serializer)
    }
}
