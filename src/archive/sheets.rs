//! Finds the sheets of results among the inputs, and the scoresheet of each of their rows.
//!
//! Both happen before the run proper, so that it can stream its games in order. The first pass reads
//! only the files that may be tables. The second reads all games, but only if the first found a row.

use std::fs::File;
use std::io;
use std::ops::ControlFlow::Continue;
use std::sync::Arc;

use super::source::Source;
use super::stream::Stream;
use super::{Archive, Entry, Error, Input, is_stdin, pipeline};
use crate::select::{Filter, Join};

/// A sheet that is not named as a table is sought in so many bytes of the other files and archives.
/// A large archive would otherwise be unpacked twice.
const LONGEST_SEARCH: u64 = 2 << 20;

impl Archive {
    /// The same archive, in which each row of results knows its scoresheet.
    pub(super) fn with_sheets_joined(&self) -> Result<Self, Error> {
        self.check_inputs()?;
        let mut archive = self.clone();
        archive.open_streams();
        let mut join = Join::default();
        let search = Self { seeks_rows: true, ..archive.unfiltered() }.threads(1);
        let row_of = |entry: &Entry| {
            let game = entry.game().ok().filter(|_| entry.is_row_of_results())?;
            Some((entry.origin(), game.clone(), entry.warnings().to_vec()))
        };
        search.pass(row_of, |(origin, game, warnings)| join.add_row(origin, game, warnings))?;
        if join.is_empty() {
            return Ok(archive);
        }

        for Input { given, stream } in &archive.inputs {
            if let Some(stream) = stream {
                stream.store().map_err(|cause| Error::Input { path: given.clone(), cause })?;
            }
        }
        let mut claims = join.claims();
        let candidates_of = |entry: &Entry| {
            let rows = join.candidates(&entry.origin(), entry.replayed?, entry.is_row());
            (!rows.is_empty()).then(|| (entry.origin(), entry.game().is_ok(), rows))
        };
        archive.unfiltered().pass(candidates_of, |(origin, is_valid, rows)| {
            claims.add(origin, is_valid, &rows);
        })?;
        archive.join = Some(Arc::new(join.settled_by(claims)));
        Ok(archive)
    }

    fn open_streams(&mut self) {
        for input in &mut self.inputs {
            let path = input.path();
            if input.stream.is_none() && is_stdin(&path) {
                input.stream = Some(Arc::new(Stream::of_pipe(io::stdin())));
            } else if input.stream.is_none() && !path.is_file() && !path.is_dir() {
                // The walk reports a pipe that cannot be opened.
                input.stream = File::open(&path).ok().map(|pipe| Arc::new(Stream::of_pipe(pipe)));
            }
            if let Some(stream) = &input.stream {
                stream.try_to_hold();
            }
        }
    }

    fn unfiltered(&self) -> Self {
        Self { filter: Filter::default(), dedupes: false, observer: None, ..self.clone() }
    }

    /// A run that may find nothing.
    fn pass<T: Send>(
        &self,
        map: impl Fn(&Entry) -> Option<T> + Sync,
        mut fold: impl FnMut(T),
    ) -> Result<(), Error> {
        let mut fold = |mapped| {
            fold(mapped);
            Continue(())
        };
        match self.with_pool(|pool| pipeline::run(self, pool, &map, &mut fold)) {
            Ok(_) | Err(Error::NoGames) => Ok(()),
            // The run proper says that an address names no game.
            Err(Error::Input { .. }) if self.seeks_rows => Ok(()),
            Err(error) => Err(error),
        }
    }
}

impl Source {
    /// Whether the search for rows passes over it, as its name promises games in another format.
    pub(super) fn is_named_as_no_table(&self) -> bool {
        self.seeks_rows && self.has_extension(&["sgf", "pgn", "uhp", "json", "jsonl"])
    }

    /// Whether the search for rows passes over it, when that would have taken so many bytes in all.
    pub(super) fn is_beyond_the_search(&self, bytes: u64) -> bool {
        self.seeks_rows && bytes > LONGEST_SEARCH && !self.has_extension(&["csv", "tsv"])
    }
}
