//! Inputs and a selection: one ordered parallel map over their games, in bounded memory.
//!
//! 1. The calling thread walks the inputs, and cuts their texts into blocks of games (`run`, `split`).
//! 2. Any thread reads, replays, filters and maps a batch of them (`batch`, `workers`).
//! 3. The calling thread folds the results in order (`collector`).
//!
//! Expensive work is then split into tasks and sent to the workers a second time (`tasks`). `analyses`
//! runs each analysis in one of these two ways.

mod analyses;
mod batch;
mod collector;
mod entry;
mod iter;
mod run;
mod split;
mod summary;
mod tasks;
mod workers;

use std::io::{self, Read};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub(crate) use analyses::{BatchFormat, GameList, ListEnd, ListedGame, ReviewPlan, SortKey};
pub use analyses::{CellValue, ColumnType, Dataset, RowBatch};
pub use entry::Entry;
pub use iter::{BadGame, Games};
use run::Run;
pub(crate) use summary::Remark;
pub use summary::Summary;
use workers::Workers;

use crate::input::{Content, Encoding, Input, Inputs, Skipped};
use crate::record::Fault;
use crate::replay::{Game, Origin};
use crate::roster::Roster;
use crate::rules::Rules;
use crate::select::{Criteria, OptionError, Query, Selection};
use crate::store::ReviewCache;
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
    /// No game is valid, and the run needs one. It has the first fault.
    #[error("no valid game found: {}", printable(.0))]
    NoValidGames(String),
    /// The selection, or an option of an export, cannot be used.
    #[error(transparent)]
    Options(#[from] OptionError),
    /// Standings would be wrong: a sheet is refused, a name cannot be decoded, or the aliases make a
    /// player their own opponent.
    #[error("{}", printable(.0))]
    Event(String),
    /// The caller's own function failed.
    #[error(transparent)]
    Output(#[from] io::Error),
    /// The function of [`Archive::until`] has ended the run.
    #[error("the run was stopped")]
    Stopped,
}

/// Files, folders, archives and bytes of games, and how to read them.
///
/// Formats and containers (zip, tar, gzip, zstd, xz, bzip2 and workbooks) are told by content.
/// The path `-` is standard input. One that names no file may name a member of an archive, as
/// `a.zip/x.sgf`, or one game, as `club.pgn#12`.
///
/// Games come in input order. But rows of results, and other games between the same players, come
/// last, once each row is joined to its scoresheet.
#[derive(Clone, Default)]
pub struct Archive {
    pub(crate) inputs: Inputs,
    pub(crate) criteria: Criteria,
    pub(crate) roster: Roster,
    pub(crate) rules: Rules,
    pub(crate) purpose: Purpose,
    pub(crate) observer: Option<Arc<dyn Observer>>,
    /// Whether a run that finds only bad games fails.
    pub(crate) needs_valid_games: bool,
    /// Whether deduplication also warns of copies that are cut short, and of notes that are dropped.
    pub(crate) finds_cut_copies: bool,
    pub(crate) compares_notes: bool,
    /// Whether a position on a line counts as a game of no plies.
    takes_positions: bool,
    /// Whether the games are mapped by their judged facts.
    maps_reviews: bool,
    /// The effort of judged facts, if it is not the usual one.
    pub(crate) nodes: Option<u64>,
    cache: Option<ReviewCache>,
    threads: usize,
    stop: StopTest,
}

/// What a run makes of the records of an event.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A scoresheet that may repeat a row's game is left out.
    #[default]
    Counting,
    /// Every scoresheet is wanted.
    Checking,
    /// All games are compared, and copies count once. It fails where standings would be wrong.
    Ranking,
}

/// Hears of a run as it goes, in order.
pub(crate) trait Observer: Send + Sync {
    /// The bytes of the inputs, and the games, that are done.
    fn progress(&self, bytes: u64, games: u64);
    /// So many positions of so many are judged, once the games are read.
    fn judged(&self, done: usize, all: usize);
    fn skipped(&self, file: &Skipped);
    fn faulty(&self, game: &Origin, fault: &Fault);
    fn dropped(&self, copy: &Origin, kept: &Origin);
    /// The inputs are read, and one was a pipe, which also ends when its writer is killed.
    fn pipe_ended(&self);
}

/// The function of [`Archive::until`], if there is one.
#[derive(Clone, Default)]
struct StopTest(Option<Arc<dyn Fn() -> bool + Send + Sync>>);

impl StopTest {
    fn is_met(&self) -> bool {
        self.0.as_ref().is_some_and(|stop| stop())
    }

    fn check(&self) -> Result<(), Error> {
        if self.is_met() { Err(Error::Stopped) } else { Ok(()) }
    }
}

impl Archive {
    /// The most threads that a user may ask for.
    pub const MAX_THREADS: usize = 1024;
    /// The most [nodes](Archive::nodes) that a user may ask for.
    pub const MAX_NODES: u64 = 1 << 40;

    /// The games at these paths, in this order. Nothing is opened yet.
    pub fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        inputs.into_iter().fold(Self::default(), Self::path)
    }

    /// Adds the games at a path.
    #[must_use]
    pub fn path(self, path: impl AsRef<Path>) -> Self {
        self.with_input(path.as_ref(), Content::AtPath)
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
        self.with_input(name.as_ref(), Content::Bytes(bytes.into().into()))
    }

    /// As [`Archive::bytes`], for bytes that are read as the run goes. Only the first run gets them.
    #[must_use]
    pub fn reader(self, name: &str, reader: impl Read + Send + 'static) -> Self {
        self.with_input(name.as_ref(), Content::Reader(Arc::new(Mutex::new(reader))))
    }

    /// Adds games that were read or played before. Each keeps its [source](Game::source) and index.
    /// One that has none gets the source `<games>`, and its place among these.
    #[must_use]
    pub fn with_games(self, games: impl IntoIterator<Item = Game>) -> Self {
        self.with_input("<games>".as_ref(), Content::Games(games.into_iter().collect()))
    }

    fn with_input(mut self, given: &Path, content: Content) -> Self {
        self.inputs.list.push(Input { given: given.into(), content });
        self
    }

    /// Other inputs, with the same rules, effort, cache and threads.
    pub(crate) fn with_same_settings<P: AsRef<Path>>(
        &self,
        inputs: impl IntoIterator<Item = P>,
    ) -> Self {
        let archive = Self { nodes: self.nodes, cache: self.cache.clone(), ..Self::new(inputs) };
        archive.rules(self.rules).threads(self.threads)
    }

    /// The bytes of another file, all of whose games are read as this archive reads its own.
    pub(crate) fn with_only(&self, name: &str, bytes: Vec<u8>) -> Self {
        let mut archive =
            self.with_same_settings::<&Path>([]).bytes(name, bytes).roster(self.roster.clone());
        archive.inputs.encoding = self.inputs.encoding;
        archive.with_purpose(Purpose::Checking)
    }

    pub(crate) fn with_purpose(self, purpose: Purpose) -> Self {
        Self { purpose, ..self }
    }

    /// The first player who is selected, as the user or an alias spells them.
    pub(crate) fn subject_name(&self) -> Option<String> {
        self.criteria.players().next().map(|(name, _)| self.roster.name(name).to_owned())
    }

    pub(crate) fn thread_count(&self) -> usize {
        match self.threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            threads => threads,
        }
    }

    /// Reads every text that has no byte-order mark in this encoding, and not as UTF-8.
    #[must_use]
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.inputs.encoding = Some(encoding);
        self
    }

    /// Gives the players these names and ratings, before any filter is applied.
    #[must_use]
    pub fn roster(self, roster: Roster) -> Self {
        Self { roster, ..self }
    }

    /// Replays under these rules.
    #[must_use]
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The mean effort for a position, where a query, a column or a key names a judged fact. The
    /// default is 300.
    ///
    /// ```
    /// let lucky = hivetool::Archive::new(["data/club.pgn#2"]).query("won and my_chance < 0.2".parse()?);
    /// assert_eq!(lucky.nodes(100).for_each(|_| ())?.selected(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Keeps the searches of reviews and judged facts in this cache, and takes them from it. By
    /// default there is none.
    #[must_use]
    pub fn cache(self, cache: Option<ReviewCache>) -> Self {
        Self { cache, ..self }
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

    /// Keeps only the games of a selection. It adds to the filters that the archive has already.
    ///
    /// ```
    /// let mut selection = hivetool::Selection::default();
    /// selection.player.push("ann".into());
    /// let archive = hivetool::Archive::new(["data"]).select(selection);
    /// archive.for_each(|game| assert!([game.white(), game.black()].contains(&Some("ann"))))?;
    /// # Ok::<(), hivetool::Error>(())
    /// ```
    #[must_use]
    pub fn select(mut self, selection: Selection) -> Self {
        self.criteria.selections.push(selection);
        self
    }

    /// Leaves out a game that is the same as an earlier one, as `--dedupe` does.
    #[must_use]
    pub fn dedupe(self) -> Self {
        self.select(Selection { dedupe: true, ..Selection::default() })
    }

    /// Keeps only games between two named players who are no robots, as `--no-bots` does.
    #[must_use]
    pub fn no_bots(self) -> Self {
        self.select(Selection { no_bots: true, ..Selection::default() })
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
        self.criteria.tests.push(Arc::new(test));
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
        self.criteria.queries.push(query);
        self
    }

    /// Checks that the inputs exist and that the selection can be used, which a run does too.
    ///
    /// # Errors
    ///
    /// The first input that is missing, or the first filter that is wrong.
    pub fn check(&self) -> Result<(), Error> {
        Run::new(self).map(drop)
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
        self.scan_games(|entry, game| entry.keep(game), |game| visit(&game))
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
        mut fold: impl FnMut(T) -> Result<ControlFlow<()>, E>,
    ) -> Result<Summary, E> {
        let run = Run::new(self)?;
        let mut failure = None;
        let mut fold = |mapped| {
            fold(mapped).unwrap_or_else(|error| {
                failure = Some(error);
                Break(())
            })
        };
        let summary =
            run.scan(&Workers::new(self.thread_count()), &|entry| Some(map(entry)), &mut fold);
        failure.map_or_else(|| Ok(summary?), Err)
    }

    /// As [`Archive::scan`], over the valid games only, with a fold that cannot fail.
    pub(crate) fn scan_games<T: Send>(
        &self,
        map: impl Fn(&Entry, &Game) -> T + Sync,
        mut fold: impl FnMut(T),
    ) -> Result<Summary, Error> {
        let fold = |mapped: Option<T>| {
            mapped.into_iter().for_each(&mut fold);
            Ok(())
        };
        self.scan(|entry| Some(map(entry, entry.game().ok()?)), fold)
    }
}

impl std::fmt::Debug for Archive {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Archive")
            .field("inputs", &self.inputs.list.iter().map(|input| &input.given).collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}
