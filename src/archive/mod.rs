//! Paths, bytes and readers become replayed games: in parallel, in order, and in bounded memory.
//!
//! 1. The calling thread opens the inputs (`walk`, `container`) and decodes their text in parts (`text`).
//! 2. Any thread splits a part into games (`split`), and reads, replays, filters and maps them (`batch`).
//! 3. The calling thread folds the results in input order (`pipeline`, `pool`).
//!
//! Expensive work is then split into tasks and sent to the pool a second time (`tasks`). `analyses` runs
//! each analysis in one of these two ways.

mod analyses;
mod batch;
mod compressed;
mod container;
mod decode;
mod entry;
mod input;
mod iter;
mod peek;
mod pipeline;
mod pool;
mod progress;
mod rewrite;
mod sheets;
mod source;
mod split;
mod stream;
mod summary;
mod tasks;
mod text;
mod walk;

use std::io::{self, Read};
use std::ops::ControlFlow::{self, Continue};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use analyses::{BatchFormat, GameList, ListEnd, ListedGame, ReviewPlan, SortKey};
#[cfg(feature = "cli")]
pub use analyses::{CellValue, ColumnType, Dataset, RowBatch};
pub(crate) use decode::decode;
use encoding_rs::Encoding;
pub use entry::Entry;
use input::Input;
pub use iter::{BadGame, Games};
use pipeline::{FirstError, StopTest};
pub(crate) use pipeline::{Observer, ScanEvent};
pub(crate) use rewrite::RewriteError;
use stream::Stream;
pub use summary::Summary;
pub(crate) use walk::is_stdin;

use crate::replay::Game;
use crate::roster::Roster;
use crate::rules::Rules;
use crate::select::{Filter, Join, Query};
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
    /// The function of [`Archive::until`] has ended the run.
    #[error("the run was stopped")]
    Stopped,
}

/// Files, folders, archives and bytes of games, and how to read them.
///
/// Formats, encodings and containers (zip, tar, gzip, zstd, xz, bzip2) are told by content.
/// The path `-` is standard input. One that names no file may name a member of an archive, as
/// `a.zip/x.sgf`, or one game, as `club.pgn#12`.
#[derive(Clone, Default)]
pub struct Archive {
    inputs: Vec<Input>,
    rules: Rules,
    threads: usize,
    filter: Filter,
    roster: Roster,
    dedupes: bool,
    /// Whether deduplication also looks for copies that are cut short.
    finds_cut_copies: bool,
    /// The encoding of text that is not Unicode, if the user has named it.
    encoding: Option<&'static Encoding>,
    /// Whether a position on a line counts as a game of no plies.
    takes_positions: bool,
    /// A folder inside the inputs to which the run writes.
    excluded: Option<PathBuf>,
    observer: Option<Arc<dyn Observer>>,
    stop: StopTest,
    /// Whether the run only searches for rows of results.
    seeks_rows: bool,
    /// The rows of results and their scoresheets, once a run has found some.
    join: Option<Arc<Join>>,
}

impl Archive {
    /// The games at these paths, in this order. Nothing is opened yet.
    pub fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        inputs.into_iter().fold(Self::default(), Self::path)
    }

    /// Adds the games at a path.
    #[must_use]
    pub fn path(mut self, path: impl AsRef<Path>) -> Self {
        self.inputs.push(Input { given: path.as_ref().into(), stream: None });
        self
    }

    /// Adds the games in the bytes of a file, which may be an archive. `name` becomes their source.
    ///
    /// ```
    /// let archive = hivetool::Archive::default().bytes("upload.pgn", "1. wS1 2. bG1 wS1-\n");
    /// assert_eq!(archive.for_each(|game| assert_eq!(game.plies(), 2))?.selected(), 1);
    /// # Ok::<(), hivetool::Error>(())
    /// ```
    #[must_use]
    pub fn bytes(self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.stream(name, Stream::of_bytes(bytes.into()))
    }

    /// As [`Archive::bytes`], for bytes that are read as the run goes. Only the first run is sure to get them.
    #[must_use]
    pub fn reader(self, name: &str, reader: impl Read + Send + 'static) -> Self {
        self.stream(name, Stream::new(reader))
    }

    fn stream(mut self, name: &str, stream: Stream) -> Self {
        self.inputs.push(Input { given: name.into(), stream: Some(Arc::new(stream)) });
        self
    }

    /// Other inputs, read under the same rules and on as many threads.
    pub(crate) fn like_it<P: AsRef<Path>>(&self, inputs: impl IntoIterator<Item = P>) -> Self {
        Self::new(inputs).rules(self.rules).threads(self.threads)
    }

    /// The bytes of another file, all of whose games are read as this archive reads its own.
    pub(crate) fn with_only(&self, name: &str, bytes: Vec<u8>) -> Self {
        let archive = self.like_it::<&Path>([]).bytes(name, bytes).assume_encoding(self.encoding);
        archive.select(Filter::default(), self.roster.clone())
    }

    /// Selects other people's games too, if one player is all that it asks about players.
    pub(crate) fn beyond_subject(mut self) -> Self {
        if matches!(self.filter.players[..], [(_, None)]) && self.filter.queries.is_empty() {
            self.filter.players.clear();
        }
        self
    }

    pub(crate) fn has_inputs(&self) -> bool {
        !self.inputs.is_empty()
    }

    pub(crate) fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Keeps the games that pass a filter, once their players have the names and ratings of a roster.
    pub(crate) fn select(self, filter: Filter, roster: Roster) -> Self {
        Self { filter, roster, ..self }
    }

    pub(crate) fn assume_encoding(self, encoding: Option<&'static Encoding>) -> Self {
        Self { encoding, ..self }
    }

    pub(crate) fn observed_by(self, observer: Option<Arc<dyn Observer>>) -> Self {
        Self { observer, ..self }
    }

    /// With `dedupe`, it also warns of a copy that is cut short.
    pub(crate) fn finding_cut_copies(self) -> Self {
        Self { finds_cut_copies: true, ..self }
    }

    /// Keeps a run from reading a folder that it writes to.
    pub(crate) fn exclude(&mut self, folder: &Path) {
        self.excluded = Some(folder.to_owned());
    }

    /// The first player who is selected.
    pub(crate) fn subject_name(&self) -> Option<String> {
        self.filter.subject_name()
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

    /// Ends any run with [`Error::Stopped`] soon after `stop` says so. It is asked often, on any
    /// thread, and must not change its mind.
    ///
    /// ```
    /// let run = hivetool::Archive::new(["data"]).until(|| true).stats(&[]);
    /// assert!(matches!(run, Err(hivetool::Error::Stopped)));
    /// ```
    #[must_use]
    pub fn until(self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { stop: StopTest(Some(Arc::new(stop))), ..self }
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
        self.fold_games(|entry, game| entry.keep(game), |game| visit(&game))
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
        let mut first_error = FirstError::default();
        let mut fold = |mapped| first_error.check(fold(mapped));
        let archive = self.with_sheets_joined()?;
        let summary = archive.with_pool(|pool| pipeline::run(&archive, pool, &map, &mut fold));
        first_error.or(summary)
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
        f.debug_struct("Archive")
            .field("inputs", &self.inputs.iter().map(|input| &input.given).collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}
