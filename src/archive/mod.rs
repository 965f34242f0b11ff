//! From paths, containers and encodings to replayed games: in parallel, in order, in bounded memory.
//!
//! The calling thread opens the inputs (`walk`, `container`) and decodes them in parts (`text`).
//! Any thread cuts a part into games (`cut`), and reads, replays, filters and maps them (`batch`).
//! The calling thread folds the results in input order (`pipeline`, `crew`). Dear work goes back to all threads (`deal`).

mod address;
mod batch;
mod container;
mod counted;
mod crew;
mod cut;
mod deal;
mod decode;
mod entry;
mod lookahead;
mod packed;
mod pipeline;
mod rewrite;
mod sheets;
mod source;
mod stream;
mod summary;
mod text;
mod walk;

use std::collections::HashMap;
use std::io;
use std::ops::ControlFlow::{self, Continue};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use crew::Costs;
pub(crate) use decode::decode;
pub use entry::Entry;
pub(crate) use entry::Located;
use pipeline::Brake;
pub(crate) use pipeline::{Finding, Watcher};
pub(crate) use rewrite::{Unpatchable, rewrite};
use stream::Stream;
pub use summary::Summary;
pub(crate) use walk::{SITE_MANIFEST, TEMPORARY_PREFIX, is_record, is_stdin, is_temporary};

use crate::replay::Game;
use crate::rules::Rules;
use crate::select::{Filter, Join, Query, Roster};
use crate::text::printable;

/// Why a run over an [`Archive`] could not be done. A bad game or file is not among the reasons.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input does not exist.
    #[error("cannot read {}: {cause}", printable(&path.to_string_lossy()))]
    #[non_exhaustive]
    Input {
        /// The path as it was given.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The inputs hold no game at all, not even a bad one.
    #[error("no game found")]
    NoGames,
    /// The caller's own function failed.
    #[error(transparent)]
    Output(#[from] io::Error),
}

/// Files, folders and archives of games, and how to read them.
///
/// Formats, encodings and containers (zip, tar, gzip, zstd, xz, bzip2) are told by content.
/// The path `-` is standard input. One that names no file may name a member of an archive, as
/// `a.zip/x.sgf`, or one game, as `club.pgn#12`.
#[derive(Clone, Default)]
pub struct Archive {
    inputs: Vec<PathBuf>,
    pub(crate) rules: Rules,
    threads: usize,
    pub(crate) filter: Filter,
    pub(crate) roster: Roster,
    pub(crate) dedupes: bool,
    /// Whether deduplication also looks for copies that are cut short.
    pub(crate) finds_cut_copies: bool,
    /// The encoding of text that is not Unicode, if the user has named it.
    pub(crate) encoding: Option<&'static encoding_rs::Encoding>,
    /// Whether a position on a line counts as a game of no plies.
    pub(crate) takes_positions: bool,
    /// A folder inside the inputs to which the run writes.
    pub(crate) excluded: Option<PathBuf>,
    pub(crate) watcher: Option<Arc<dyn Watcher>>,
    /// The inputs that are pipes, once a run has opened them.
    streams: HashMap<PathBuf, Arc<Stream>>,
    /// Whether the run only searches for rows of results.
    seeks_rows: bool,
    /// The rows of results and their scoresheets, once a run has found some.
    join: Option<Arc<Join>>,
}

impl Archive {
    /// The games at these paths, in this order. Nothing is opened yet.
    pub fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self {
            inputs: inputs.into_iter().map(|path| path.as_ref().into()).collect(),
            ..Self::default()
        }
    }

    /// Replays under these rules.
    #[must_use]
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Uses so many threads; 0, the default, is one for each core. Results do not depend on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Leaves out a game that is the same as an earlier one, as `--dedupe` does.
    #[must_use]
    pub fn dedupe(self) -> Self {
        Self { dedupes: true, ..self }
    }

    /// Keeps only games between two named players who are no robots, as `--no-bots` does.
    #[must_use]
    pub fn no_bots(mut self) -> Self {
        self.filter.no_bots = true;
        self
    }

    /// Keeps only the valid games that pass a test, which runs on any thread. All tests must hold.
    ///
    /// ```
    /// let long = hivetool::Archive::new(["data"]).filter(|game| game.plies() > 60);
    /// let summary = long.for_each(|game| assert!(game.plies() > 60))?;
    /// assert!(summary.selected() < summary.found());
    /// # Ok::<(), hivetool::Error>(())
    /// ```
    #[must_use]
    pub fn filter(mut self, test: impl Fn(&Game) -> bool + Send + Sync + 'static) -> Self {
        self.filter.tests.push(Arc::new(test));
        self
    }

    /// Keeps only the games in which a query holds, as `--where` does. Of several, each must hold
    /// at a position of its own, and `my` is one side in all.
    ///
    /// ```
    /// let thrown = hivetool::Archive::new(["data"]).query("my queen thrown and lost".parse()?);
    /// thrown.scan(
    ///     |entry| entry.first_match().map(|found| format!("{}#{} at ply {}", entry.source(), entry.index(), found.ply())),
    ///     |line| Ok(println!("{}", line.unwrap_or_default())),
    /// )?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn query(mut self, query: Query) -> Self {
        self.filter.add_query(query);
        self
    }

    /// Calls `visit` with each valid game, in input order.
    ///
    /// ```
    /// let mut plies = 0;
    /// let summary = hivetool::Archive::new(["data"]).for_each(|game| plies += game.plies())?;
    /// assert!(plies > summary.selected() as usize);
    /// # Ok::<(), hivetool::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// An input is missing, or there is no game.
    pub fn for_each(&self, mut visit: impl FnMut(&Game)) -> Result<Summary, Error> {
        self.fold_games(|_, game| game.clone(), |game| visit(&game))
    }

    /// Calls `map` on any thread with each game, valid or not, and then `fold` on this thread
    /// with the results in input order. Put the heavy work in `map`.
    ///
    /// ```
    /// use hivetool::Archive;
    ///
    /// let mut report = Vec::new();
    /// Archive::new(["data"]).scan(
    ///     |entry| entry.game().err().map(|fault| format!("{}: {fault}", entry.source())),
    ///     |line| Ok(report.extend(line)),
    /// )?;
    /// assert!(report.is_empty());
    /// # Ok::<(), hivetool::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// An input is missing, there is no game, or `fold` fails, which ends the run.
    pub fn scan<T: Send>(
        &self,
        map: impl Fn(&Entry) -> T + Sync,
        mut fold: impl FnMut(T) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        self.try_scan(map, |mapped| Ok(Continue(fold(mapped)?)))
    }

    /// As [`Archive::scan`], but `fold` may stop the run early, or fail with an error of its own.
    /// After a stop, the summary covers what was read, which can be a few games more.
    ///
    /// ```
    /// use std::ops::ControlFlow::{Break, Continue};
    ///
    /// let mut first_draw = None;
    /// hivetool::Archive::new(["data"]).try_scan(
    ///     |entry| entry.game().ok().filter(|game| game.result() == Some(hivetool::Outcome::Draw)).cloned(),
    ///     |draw| -> Result<_, Box<dyn std::error::Error>> {
    ///         first_draw = draw;
    ///         Ok(if first_draw.is_some() { Break(()) } else { Continue(()) })
    ///     },
    /// )?;
    /// assert!(first_draw.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// An input is missing, there is no game, or `fold` fails.
    pub fn try_scan<T: Send, E: From<Error>>(
        &self,
        map: impl Fn(&Entry) -> T + Sync,
        fold: impl FnMut(T) -> Result<ControlFlow<()>, E>,
    ) -> Result<Summary, E> {
        self.scan_some(|entry| Some(map(entry)), fold)
    }

    /// As [`Archive::try_scan`], but `fold` hears only of what `map` gives.
    pub(crate) fn scan_some<T: Send, E: From<Error>>(
        &self,
        map: impl Fn(&Entry) -> Option<T> + Sync,
        mut fold: impl FnMut(T) -> Result<ControlFlow<()>, E>,
    ) -> Result<Summary, E> {
        let mut brake = Brake::default();
        let mut fold = |mapped| brake.heed(fold(mapped));
        let archive = self.with_sheets_joined()?;
        let summary = archive.with_crew(|crew| pipeline::run(&archive, crew, &map, &mut fold));
        brake.or(summary)
    }

    /// As [`Archive::scan`], over the valid games only.
    pub(crate) fn scan_games<T: Send>(
        &self,
        map: impl Fn(&Entry, &Game) -> T + Sync,
        mut fold: impl FnMut(T) -> io::Result<()>,
    ) -> Result<Summary, Error> {
        self.scan_some(
            |entry| entry.game().ok().map(|game| map(entry, game)),
            |mapped| Ok(Continue(fold(mapped)?)),
        )
    }

    /// As [`Archive::scan_games`], with a fold that cannot fail.
    pub(crate) fn fold_games<T: Send>(
        &self,
        map: impl Fn(&Entry, &Game) -> T + Sync,
        mut fold: impl FnMut(T),
    ) -> Result<Summary, Error> {
        self.scan_games(map, |mapped| {
            fold(mapped);
            Ok(())
        })
    }
}

impl std::fmt::Debug for Archive {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Archive").field("inputs", &self.inputs).finish_non_exhaustive()
    }
}
