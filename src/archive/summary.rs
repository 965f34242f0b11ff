//! The account of a run.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::json;

use crate::record::Status;
use crate::replay::Played;

/// What became of every game and file. The games found are the sum of those of each status.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub(crate) files_read: u64,
    pub(crate) files_skipped: u64,
    pub(super) by_status: [u64; Status::ALL.len()],
    pub(super) selected: u64,
    /// How many games have each code of fault.
    pub(crate) faults: BTreeMap<(Status, &'static str), u64>,
    /// How many valid games have each code of warning.
    pub(crate) warnings: BTreeMap<&'static str, u64>,
    /// Valid games that lack what a filter asks about.
    pub(crate) unjudged: u64,
    /// Whether some of them lack a rating that is asked for, and no list of ratings was given.
    pub(crate) lacks_ratings: bool,
    pub(crate) duplicates: u64,
    /// How many of the warnings are about copies of a game, and so belong to no entry.
    pub(crate) doubts: u64,
    /// Games that were kept without a result, though a duplicate has one.
    pub(crate) lost_results: u64,
    /// A remark for each name that a filter asks for and no game has.
    pub(crate) unknown_names: Vec<String>,
    /// Bad games that a filter refused.
    pub(crate) filtered_faults: u64,
    /// The first file whose encoding was guessed to be Windows-1252.
    pub(crate) western_file: Option<Arc<str>>,
    /// Selected games that were not played, and those of which only the result is known.
    pub(crate) unplayed: u64,
    pub(crate) unrecorded: u64,
    /// Rows of results that count as one game with their scoresheets, and so are not among those found.
    pub(crate) joined_rows: u64,
    /// The first sheet of results that was met too late to be joined.
    pub(crate) unjoined_sheet: Option<Arc<str>>,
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
        self.count(Status::Valid) - self.selected - self.unjudged - self.duplicates
    }

    pub(super) fn select(&mut self, played: Played) {
        self.selected += 1;
        self.unplayed += u64::from(played == Played::No);
        self.unrecorded += u64::from(played == Played::Unrecorded);
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.unplayed += other.unplayed;
        self.unrecorded += other.unrecorded;
        self.joined_rows += other.joined_rows;
        self.unjoined_sheet = self.unjoined_sheet.take().or_else(|| other.unjoined_sheet.clone());
        self.files_read += other.files_read;
        self.files_skipped += other.files_skipped;
        for (sum, count) in self.by_status.iter_mut().zip(other.by_status) {
            *sum += count;
        }
        self.selected += other.selected;
        for (&key, count) in other.faults.iter() {
            *self.faults.entry(key).or_default() += count;
        }
        for (key, count) in other.warnings.iter() {
            *self.warnings.entry(key).or_default() += count;
        }
        self.unjudged += other.unjudged;
        self.lacks_ratings |= other.lacks_ratings;
        self.filtered_faults += other.filtered_faults;
        self.duplicates += other.duplicates;
        self.western_file = self.western_file.take().or_else(|| other.western_file.clone());
        self.doubts += other.doubts;
        self.lost_results += other.lost_results;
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
        let files = json!({"read": self.files_read, "skipped": self.files_skipped});
        json!({"files": files, "games": games}).serialize(serializer)
    }
}
