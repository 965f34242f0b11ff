//! The forced wins in a game, found or missed.

mod drill;
mod theme;

use std::io;
use std::ops::Range;
use std::sync::Arc;

pub(crate) use drill::Drill;
pub(crate) use theme::Theme;

use super::Rows;
use crate::archive::{Archive, Costs, Error, Located, Summary};
use crate::record::game_string;
use crate::replay::Start;
use crate::rules::{Color, Move, Position};
use crate::search::{MAX_DEPTH, Search};
use crate::select::Value;

pub(crate) const COLUMNS: [&str; 14] = [
    "source",
    "index",
    "ply",
    "side",
    "win_in",
    "solution",
    "played",
    "missed",
    "white",
    "black",
    "position",
    "game_string",
    "slower",
    "themes",
];

/// Which forced wins are wanted.
pub(crate) struct Tactics {
    pub depth: usize,
    pub only_missed: bool,
    /// Only those with exactly one winning first move.
    pub only_puzzles: bool,
    /// Only those of the player whom the archive's filter names.
    pub only_own: bool,
    /// The one position to search, in place of the archive.
    pub start: Option<Start>,
}

/// A position in which the side to move can force a win.
pub(crate) struct Win<'a> {
    pub located: &'a Located,
    pub ply: usize,
    pub position: &'a Position,
    pub line: Vec<Move>,
    pub played: Option<Move>,
    /// A move was played, and it does not win within the depth.
    pub is_missed: bool,
    /// Whether such a move still wins within [`Tactics::horizon`], if that was searched.
    pub is_slower: Option<bool>,
    /// Only a puzzle has one, as it makes a row long.
    pub game_string: Option<String>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    /// All wins, those that the move played let slip, and those that it only put off.
    pub wins: u64,
    pub slipped: u64,
    pub slower: u64,
    pub listed: u64,
    /// Puzzles whose games other engines refuse.
    pub unloadable: u64,
}

impl Counts {
    fn add(&mut self, other: Self) {
        self.wins += other.wins;
        self.slipped += other.slipped;
        self.slower += other.slower;
        self.listed += other.listed;
        self.unloadable += other.unloadable;
    }
}

impl Tactics {
    /// Lets `add` gather some wins in a `T`, on any thread, and passes those to `write` in order.
    pub fn run<T: Default + Send>(
        &self,
        archive: &Archive,
        add: impl Fn(&Win, &mut T) + Sync,
        mut write: impl FnMut(T) -> io::Result<()>,
    ) -> Result<(Summary, Counts), Error> {
        let work = |stretches: Vec<Stretch>| {
            let (mut gathered, mut counts) = (T::default(), Counts::default());
            for (located, plies) in stretches {
                let side = archive.filter.side_of_subject(&located.game).filter(|_| self.only_own);
                self.each_win(&located, plies, side, |win, is_wanted| {
                    counts.wins += 1;
                    counts.slower += u64::from(win.is_slower == Some(true));
                    counts.slipped += u64::from(win.is_missed && win.is_slower != Some(true));
                    if is_wanted && self.only_puzzles && win.game_string.is_none() {
                        counts.unloadable += 1;
                    } else if is_wanted {
                        add(&win, &mut gathered);
                        counts.listed += 1;
                    }
                });
            }
            (gathered, counts)
        };
        if let Some(start) = &self.start {
            let located = Arc::new(Located::of_start(start, archive.rules));
            let (gathered, counts) =
                work(vec![(located, start.moves.len()..start.moves.len() + 1)]);
            write(gathered)?;
            return Ok((Summary::default(), counts));
        }
        let mut total = Counts::default();
        let summary = archive.deal(
            if self.depth < 5 { Costs::Even } else { Costs::Uneven },
            |entry, game| Arc::new(Located::new(entry, game)),
            |located| stretches(located, self.positions_in_a_job()),
            work,
            |(gathered, counts)| {
                total.add(counts);
                write(gathered)
            },
        )?;
        Ok((summary, total))
    }

    /// Within how many plies a move that misses a win is searched for a slower one. Seven double the
    /// time of a run, so only those who ask for the misses pay for them.
    pub fn horizon(&self) -> usize {
        (self.depth + 2 * usize::from(self.only_missed)).clamp(5, MAX_DEPTH)
    }

    /// So many take at most some milliseconds.
    fn positions_in_a_job(&self) -> usize {
        match self.depth {
            ..3 => 16_384,
            3..5 => 1_024,
            5..7 => 4,
            _ => 1,
        }
    }

    /// Visits the wins of one side, or of both, each with whether it is to be listed.
    fn each_win(
        &self,
        located: &Located,
        plies: Range<usize>,
        side: Option<Color>,
        mut visit: impl FnMut(Win, bool),
    ) {
        // What refuted a side's tries mostly does so at its next turn too.
        let mut searches = [Search::default(), Search::default()];
        located.game.walk_over(plies, |ply, position, played| {
            if side.is_some_and(|side| side != position.side_to_move()) {
                return;
            }
            let search = &mut searches[position.side_to_move() as usize];
            let Some(line) = search.line(position, self.depth) else { return };
            let is_missed = played.is_some_and(|played| !search.wins(position, played, self.depth));
            let is_slower = match played.filter(|_| is_missed) {
                Some(_) if self.horizon() == self.depth => None,
                Some(missed) => Some(search.wins(position, missed, self.horizon())),
                None => Some(false),
            };
            let mut is_wanted = is_missed || !self.only_missed;
            if is_wanted && self.only_puzzles {
                let rivals = position.legal_moves().into_iter();
                is_wanted = rivals
                    .filter(|&rival| search.wins(position, rival, self.depth))
                    .nth(1)
                    .is_none();
            }
            let game_string =
                (is_wanted && self.only_puzzles).then(|| loadable(located, ply)).flatten();
            visit(
                Win { located, ply, position, line, played, is_missed, is_slower, game_string },
                is_wanted,
            );
        });
    }
}

/// Some positions of a game, by the plies before them.
type Stretch = (Arc<Located>, Range<usize>);

fn stretches(located: Arc<Located>, in_a_job: usize) -> impl Iterator<Item = (Stretch, f64)> {
    let positions = located.game.plies() + 1;
    // Each stretch replays the plies before it, so a very long game gets long ones.
    let length = in_a_job.max(positions / 256);
    (0..positions).step_by(length).map(move |start| {
        let plies = start..positions.min(start + length);
        let share = plies.len() as f64 / in_a_job as f64;
        ((located.clone(), plies), share)
    })
}

/// The game string up to a ply, unless other engines would refuse it: a queen opens it, or a
/// repetition has ended it.
fn loadable(Located { game, .. }: &Located, plies: usize) -> Option<String> {
    let is_drawn = game.repetition_ply().is_some_and(|ply| ply <= plies);
    let moves = || game.start().spell_line(game.moves().take(plies));
    (!is_drawn && game.origin.is_none() && !game.transcript().opens_with_queen())
        .then(|| game_string(game.variant(), None, &moves()))
}

impl Win<'_> {
    pub fn solution(&self) -> Vec<String> {
        self.position.spell_line(self.line.iter().copied())
    }

    pub fn add_row(&self, rows: &mut Rows) {
        let Located { origin, game } = self.located;
        rows.path(&origin.source);
        rows.count(origin.index);
        rows.count(self.ply);
        rows.text(self.position.side_to_move().name());
        rows.count(self.line.len());
        rows.text(self.solution().join(";").as_str());
        rows.display(self.played.map(|played| self.position.spell(played)));
        rows.flag(self.is_missed);
        rows.text(game.white());
        rows.text(game.black());
        rows.compose(|text| self.position.push_string(text));
        rows.text(self.game_string.as_deref());
        rows.value(self.is_slower.map_or(Value::Null, Value::Flag));
        rows.words(self.themes().into_iter().map(Theme::name));
    }
}
