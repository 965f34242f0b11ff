//! `Game`

use std::hash::{DefaultHasher, Hash, Hasher};

use hivetool::{Color, Format, GameInProgress, Record, Repetition, Rules};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::board::Board;
use crate::errors::{game_error, value_error};
use crate::moves::Move;
use crate::values::{Named, from_json, rules_of, score};

/// A game in which every move is legal. What its record does not say is None.
///
/// `text` holds one game in any format. `rules` and `repetition` are those of `Board`.
///
/// Games are equal, and hash alike, if their `to_dict()` are, wherever they were found.
#[pyclass(frozen, module = "hivetool")]
pub struct Game {
    pub game: hivetool::Game,
    pub repetition: Repetition,
    /// The plies before the first position at which `where` holds.
    #[pyo3(get)]
    match_ply: Option<usize>,
    /// What `read` found odd about its record: the code and the message of each warning.
    #[pyo3(get)]
    warnings: Vec<(String, String)>,
}

type Provenance = (Option<String>, Option<u64>, Option<usize>, Vec<(String, String)>);
/// A line of JSON, the rules, the sense of repetition, and the rest.
type GameState = (String, String, String, Provenance);

impl Game {
    pub fn of(game: hivetool::Game, repetition: Repetition) -> Self {
        Self { game, repetition, match_ply: None, warnings: Vec::new() }
    }

    /// The same game with the source and the index of another, if that has them.
    pub fn found_at(mut self, source: Option<&str>, index: Option<u64>) -> Self {
        if let Some((source, index)) = source.zip(index) {
            self.game = self.game.with_source(source, index);
        }
        self
    }

    fn rules(&self) -> Rules {
        Rules::new(self.game.position_after(0).rule_set(), self.repetition)
    }

    pub fn of_entry(
        entry: &hivetool::Entry,
        game: &hivetool::Game,
        repetition: Repetition,
    ) -> Self {
        let warnings = entry.warnings().iter();
        Self {
            match_ply: entry.first_match().map(hivetool::Match::ply),
            warnings: warnings
                .map(|warning| (warning.code().into(), warning.to_string()))
                .collect(),
            ..Self::of(game.clone().with_source(entry.source(), entry.index()), repetition)
        }
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (text, *, rules = "standard", repetition = "symmetric"))]
    pub fn new(text: &str, rules: &str, repetition: &str) -> PyResult<Self> {
        let rules = rules_of(rules, repetition)?;
        // A string is whole, but without a line end it would look like a file that is cut off.
        let game = format!("{text}\n").parse::<Record>().and_then(|record| record.replay(rules));
        Ok(Self::of(game.map_err(|fault| game_error(&fault, None))?, rules.repetition()))
    }

    /// The pieces in play, such as "Base+MLP".
    #[getter]
    fn variant(&self) -> String {
        self.game.variant().to_string()
    }

    /// The player of the white pieces.
    #[getter]
    fn white(&self) -> Option<&str> {
        self.game.white()
    }

    /// The player of the black pieces.
    #[getter]
    fn black(&self) -> Option<&str> {
        self.game.black()
    }

    /// White's rating.
    #[getter]
    fn white_rating(&self) -> Option<f64> {
        self.game.rating(Color::White)
    }

    /// Black's rating.
    #[getter]
    fn black_rating(&self) -> Option<f64> {
        self.game.rating(Color::Black)
    }

    /// "2024-03-09", or as much of it as is known.
    #[getter]
    fn date(&self) -> Option<String> {
        self.game.date().map(|date| date.to_string())
    }

    /// Where it was played.
    #[getter]
    fn site(&self) -> Option<&str> {
        self.game.site()
    }

    /// The tournament or other occasion.
    #[getter]
    fn event(&self) -> Option<&str> {
        self.game.event()
    }

    /// The other tags, in a new dictionary.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.game.tags().into_py_dict(py)
    }

    /// "white", "black", "draw" or "unknown".
    #[getter]
    fn result(&self) -> String {
        self.game.result().map_or("unknown".to_owned(), |result| result.to_string())
    }

    /// How it ended, such as "surround", "resignation" or "unfinished".
    #[getter]
    fn ending(&self) -> String {
        self.game.ending().to_string()
    }

    /// How many plies were played, passes included.
    #[getter]
    fn plies(&self) -> usize {
        self.game.plies()
    }

    /// The moves, in a new list. They are legal one after another on `board()`.
    #[getter]
    fn moves(&self) -> Vec<Move> {
        Move::line(self.game.position_after(0), self.game.moves())
    }

    /// The path as it was given or found, if it comes from `read`.
    #[getter]
    fn source(&self) -> Option<&str> {
        self.game.source()
    }

    /// Its number within the source, from 1.
    #[getter]
    fn index(&self) -> Option<u64> {
        self.game.index()
    }

    /// "SOURCE#INDEX", which is an input too.
    #[getter]
    fn address(&self) -> Option<String> {
        Some(format!("{}#{}", self.source()?, self.index()?))
    }

    /// The board after so many plies. A negative number counts from the end, so -1 is the final position.
    #[pyo3(signature = (ply = 0))]
    fn board(&self, ply: isize) -> PyResult<Board> {
        let base = if ply < 0 { self.plies() + 1 } else { 0 };
        let plies = base.checked_add_signed(ply).filter(|&plies| plies <= self.plies());
        let plies = plies
            .ok_or_else(|| PyIndexError::new_err(format!("the game has {} plies", self.plies())))?;
        let mut game = GameInProgress::from_position(self.game.position_after(0), self.rules());
        for played in self.game.moves().take(plies) {
            game.play(played).map_err(value_error)?;
        }
        Ok(Board::of(game))
    }

    /// The game as "pgn", "uhp", "sgf" or "jsonl". What the format has no place for is left out.
    #[pyo3(signature = (format = Named(Format::Pgn)), text_signature = "($self, format='pgn')")]
    fn to_text(&self, format: Named<Format>) -> String {
        self.game.to_text(format.0)
    }

    /// The whole game, with its comments, marks and side lines, as in `to_text("jsonl")`.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        from_json(py, &self.game.to_text(Format::JsonLines))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.game.to_text(Format::JsonLines) == other.game.to_text(Format::JsonLines)
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.game.to_text(Format::JsonLines).hash(&mut hasher);
        hasher.finish()
    }

    fn __str__(&self) -> String {
        self.game.to_text(Format::Pgn)
    }

    fn __repr__(&self) -> String {
        let [white, black] = [self.white(), self.black()].map(|name| name.unwrap_or("?"));
        format!(
            "<Game {white:?} vs {black:?}, {}, {} plies>",
            score(self.game.result()),
            self.plies()
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (GameState,))> {
        let (rules, repetition) =
            (self.rules().rule_set().to_string(), self.repetition.to_string());
        let provenance =
            (self.source().map(String::from), self.index(), self.match_ply, self.warnings.clone());
        let state = (self.game.to_text(Format::JsonLines), rules, repetition, provenance);
        Ok((py.get_type::<Self>().getattr("_restore")?, (state,)))
    }

    #[staticmethod]
    fn _restore(state: GameState) -> PyResult<Self> {
        let (text, rules, repetition, (source, index, match_ply, warnings)) = state;
        let game = Self::new(&text, &rules, &repetition)?.found_at(source.as_deref(), index);
        Ok(Self { match_ply, warnings, ..game })
    }
}
