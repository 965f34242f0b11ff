//! The forced wins in a game, found or missed.

mod drill;
mod theme;

use std::ops::{AddAssign, Range};
use std::sync::Arc;

use serde::{Serialize, Serializer};

pub(crate) use drill::Drill;
pub(crate) use theme::Theme;

use super::Rows;
use crate::record::game_string;
use crate::replay::Game;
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
#[derive(Clone, Debug)]
pub struct TacticsOptions {
    pub(crate) depth: usize,
    pub(crate) only_missed: bool,
    pub(crate) only_puzzles: bool,
}

/// A position in which the side to move can force a win. It serialises as a row of `hivetool tactics`.
#[derive(Clone, Debug)]
pub struct ForcedWin {
    pub(crate) game: Arc<Game>,
    pub(crate) ply: usize,
    pub(crate) position: Position,
    pub(crate) line: Vec<Move>,
    pub(crate) played: Option<Move>,
    pub(crate) is_missed: bool,
    /// Whether a move that missed it still wins within [`TacticsOptions::horizon`], if that was searched.
    pub(crate) is_slower: Option<bool>,
    /// Only a puzzle has one, as it makes a row long.
    pub(crate) game_string: Option<String>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct WinCounts {
    pub wins: u64,
    /// The wins that the move played gave away, and those that it only delayed.
    pub missed: u64,
    pub slower: u64,
    pub listed: u64,
    /// Puzzles whose games other engines refuse.
    pub unloadable: u64,
}

impl AddAssign for WinCounts {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.missed += other.missed;
        self.slower += other.slower;
        self.listed += other.listed;
        self.unloadable += other.unloadable;
    }
}

/// The forced wins in a game, in its order. Each is proven by an exact search.
///
/// ```
/// use hivetool::analysis::{TacticsOptions, forced_wins};
///
/// let text = "wS1;bS1 wS1-;wQ -wS1;bQ bS1-;wG1 -wQ;bG1 \\bQ;wG2 -wG1;bG2 bQ/;wA1 -wG2;bG3 bQ-;wA2 /wS1;bB1 bQ\\";
/// let wins = forced_wins(&text.parse()?, &TacticsOptions::new(1));
/// assert_eq!((wins[0].ply(), wins[0].line().len()), (12, 1));
/// # Ok::<(), hivetool::Fault>(())
/// ```
pub fn forced_wins(game: &Game, options: &TacticsOptions) -> Vec<ForcedWin> {
    let mut wins = Vec::new();
    options.search(&Arc::new(game.clone()), 0..game.plies() + 1, None, |win| wins.push(win));
    wins
}

impl TacticsOptions {
    /// Every win within so many plies, 7 at most. Each two plies more take about a hundred times as long.
    pub fn new(depth: usize) -> Self {
        Self { depth: depth.clamp(1, MAX_DEPTH), only_missed: false, only_puzzles: false }
    }

    /// Only the wins that the move played missed.
    #[must_use]
    pub fn only_missed(self) -> Self {
        Self { only_missed: true, ..self }
    }

    /// Only the wins with exactly one winning first move.
    #[must_use]
    pub fn only_puzzles(self) -> Self {
        Self { only_puzzles: true, ..self }
    }

    /// Within how many plies a move that misses a win is searched for a slower one. Seven plies double
    /// the time of a run, so they are searched only if the missed wins are asked for.
    pub(crate) fn horizon(&self) -> usize {
        (self.depth + 2 * usize::from(self.only_missed)).clamp(5, MAX_DEPTH)
    }

    /// Counts the wins of one side, or of both, in some positions of a game. Visits those that are wanted.
    pub(crate) fn search(
        &self,
        game: &Arc<Game>,
        plies: Range<usize>,
        side: Option<Color>,
        mut visit: impl FnMut(ForcedWin),
    ) -> WinCounts {
        let mut counts = WinCounts::default();
        // The defences against a side's tries mostly work at its next turn too.
        let mut solvers = [Search::default(), Search::default()];
        game.walk_over(plies, |ply, position, played| {
            if side.is_some_and(|side| side != position.side_to_move()) {
                return;
            }
            let solver = &mut solvers[position.side_to_move() as usize];
            let Some(line) = solver.line(position, self.depth) else { return };
            let miss = played
                .filter(|&played| played != line[0] && !solver.wins(position, played, self.depth));
            let is_slower = match miss {
                Some(_) if self.horizon() == self.depth => None,
                Some(miss) => Some(solver.wins(position, miss, self.horizon())),
                None => Some(false),
            };
            let is_missed = miss.is_some();
            counts.wins += 1;
            counts.slower += u64::from(is_slower == Some(true));
            counts.missed += u64::from(is_missed && is_slower != Some(true));
            if self.only_missed && !is_missed
                || self.only_puzzles && self.has_two_solutions(solver, position)
            {
                return;
            }
            let game_string = if self.only_puzzles { loadable_string(game, ply) } else { None };
            if self.only_puzzles && game_string.is_none() {
                counts.unloadable += 1;
                return;
            }
            counts.listed += 1;
            visit(ForcedWin {
                game: game.clone(),
                ply,
                position: position.clone(),
                line,
                played,
                is_missed,
                is_slower,
                game_string,
            });
        });
        counts
    }

    fn has_two_solutions(&self, solver: &mut Search, position: &mut Position) -> bool {
        let moves = position.legal_moves().into_iter();
        moves.filter(|&first| solver.wins(position, first, self.depth)).nth(1).is_some()
    }
}

/// The game string up to a ply, unless other engines would refuse it: a queen opens it, or a
/// repetition has ended it.
fn loadable_string(game: &Game, plies: usize) -> Option<String> {
    let is_drawn = game.repetition_ply().is_some_and(|ply| ply <= plies);
    let moves = || game.start().spell_line(game.moves().take(plies));
    (!is_drawn && game.origin.is_none() && !game.transcript().opens_with_queen())
        .then(|| game_string(&game.start(), None, &moves()))
}

impl ForcedWin {
    /// How many plies were played before the position.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The position, with the winner to move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The quickest win, against the longest defence.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// Whether a move was played there that does not win within the depth.
    pub fn is_missed(&self) -> bool {
        self.is_missed
    }

    pub(crate) fn solution(&self) -> Vec<String> {
        self.position.spell_line(self.line.iter().copied())
    }

    pub(crate) fn add_row(&self, rows: &mut Rows) {
        let game = &self.game;
        let origin = game.address();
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

impl Serialize for ForcedWin {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut row = Rows::default();
        self.add_row(&mut row);
        row.to_json(&COLUMNS).first().serialize(serializer)
    }
}
