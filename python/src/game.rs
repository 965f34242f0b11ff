//! `Game`

use hivetool::{Color, Format, Record, Rules};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::board::Board;
use crate::errors::{game_error, value_error};
use crate::moves::Move;
use crate::values::{from_json, names_of, rules_of, score};

/// A game in which every move is legal. What its record does not say is None.
///
/// `text` holds one game in any format. `rules` and `repetition` are those of `Board`.
#[pyclass(frozen, module = "hivetool")]
pub struct Game {
    pub game: hivetool::Game,
    rules: Rules,
    /// The path as it was given or found, if it comes from `read`.
    #[pyo3(get)]
    source: Option<String>,
    /// Its number within the source, from 1.
    #[pyo3(get)]
    index: Option<u64>,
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
    pub fn of(game: hivetool::Game, rules: Rules) -> Self {
        Self { game, rules, source: None, index: None, match_ply: None, warnings: Vec::new() }
    }

    pub fn of_entry(entry: &hivetool::Entry, game: &hivetool::Game, rules: Rules) -> Self {
        let warnings = entry.warnings().iter();
        Self {
            source: Some(entry.source().to_owned()),
            index: Some(entry.index()),
            match_ply: entry.first_match().map(hivetool::Match::ply),
            warnings: warnings
                .map(|warning| (warning.code().into(), warning.to_string()))
                .collect(),
            ..Self::of(game.clone(), rules)
        }
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (text, *, rules = "standard", repetition = "symmetric"))]
    fn new(text: &str, rules: &str, repetition: &str) -> PyResult<Self> {
        let rules = rules_of(rules, repetition)?;
        // A string is whole, but without a line end it would look like a file that is cut off.
        let game = format!("{text}\n").parse::<Record>().and_then(|record| record.replay(rules));
        Ok(Self::of(game.map_err(|fault| game_error(&fault, None))?, rules))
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

    /// "SOURCE#INDEX", which is an input too.
    #[getter]
    fn address(&self) -> Option<String> {
        Some(format!("{}#{}", self.source.as_ref()?, self.index?))
    }

    /// The board after so many plies. A negative number counts from the end, so -1 is the final position.
    #[pyo3(signature = (ply = 0))]
    fn board(&self, ply: isize) -> PyResult<Board> {
        let base = if ply < 0 { self.plies() + 1 } else { 0 };
        let plies = base.checked_add_signed(ply).filter(|&plies| plies <= self.plies());
        let plies = plies
            .ok_or_else(|| PyIndexError::new_err(format!("the game has {} plies", self.plies())))?;
        let mut board = Board::at(self.game.position_after(0), self.rules);
        for played in self.game.moves().take(plies) {
            board.0.play(played).map_err(value_error)?;
        }
        Ok(board)
    }

    /// The game as "pgn", "uhp", "sgf" or "jsonl". What the format has no place for is left out.
    #[pyo3(signature = (format = "pgn"))]
    fn to_text(&self, format: &str) -> PyResult<String> {
        Ok(self.game.to_text(match format {
            "pgn" => Format::Pgn,
            "uhp" => Format::Uhp,
            "sgf" => Format::Sgf,
            "jsonl" => Format::JsonLines,
            _ => return Err(value_error("the formats are pgn, uhp, sgf and jsonl")),
        }))
    }

    /// The whole game, with its comments, marks and side lines, as in `to_text("jsonl")`.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        from_json(py, &self.game.to_text(Format::JsonLines))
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
        let (rules, repetition) = names_of(self.rules);
        let provenance = (self.source.clone(), self.index, self.match_ply, self.warnings.clone());
        let state = (self.game.to_text(Format::JsonLines), rules, repetition, provenance);
        Ok((py.get_type::<Self>().getattr("_restore")?, (state,)))
    }

    #[staticmethod]
    fn _restore(state: GameState) -> PyResult<Self> {
        let (text, rules, repetition, (source, index, match_ply, warnings)) = state;
        Ok(Self { source, index, match_ply, warnings, ..Self::new(&text, &rules, &repetition)? })
    }
}
