//! `GameTree`

use hivetool::{Decision, Ending, NodeId, Outcome, Repetition};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::board::Board;
use crate::errors::{edit_error, value_error};
use crate::game::Game;
use crate::node::GameNode;
use crate::values::{Named, tag_text};

/// A game to edit: its side lines, comments, marks, arrows, clocks, tags and result.
///
/// `game` is a Game, a Board, or the text of either, such as a variant. `rules` and `repetition` are
/// those of `Board`, for a text. `str(tree)` is PGN. An edit that is refused changes nothing.
#[pyclass(module = "hivetool")]
pub struct GameTree {
    pub tree: hivetool::GameTree,
    repetition: Repetition,
    /// The source and the index of its game.
    source: Option<String>,
    index: Option<u64>,
}

#[pymethods]
impl GameTree {
    #[new]
    #[pyo3(
        signature = (game = None, *, rules = "standard", repetition = "symmetric"),
        text_signature = "(game='Base+MLP', *, rules='standard', repetition='symmetric')"
    )]
    fn new(game: Option<&Bound<'_, PyAny>>, rules: &str, repetition: &str) -> PyResult<Self> {
        let of_text = |text: &str| match Game::new(text, rules, repetition) {
            // A position is no record of a game.
            Err(error) => Board::new(text, rules, repetition).map_err(|_| error)?.to_game(None),
            game => game,
        };
        let Some(given) = game else { return Ok(Self::of(&of_text("Base+MLP")?)) };
        if let Ok(game) = given.cast::<Game>() {
            Ok(Self::of(game.get()))
        } else if let Ok(board) = given.cast::<Board>() {
            Ok(Self::of(&board.try_borrow()?.to_game(None)?))
        } else if let Ok(text) = given.extract() {
            Ok(Self::of(&of_text(text)?))
        } else {
            Err(PyTypeError::new_err("give a Game, a Board or a text"))
        }
    }

    /// The node before the first move.
    #[getter]
    fn root(tree: Py<Self>) -> GameNode {
        GameNode::new(tree, NodeId::ROOT)
    }

    /// Sets a PGN tag, such as "White" or "Date". None removes it.
    fn set_tag(tree: &Bound<'_, Self>, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let value = tag_text(value)?;
        tree.try_borrow_mut()?.tree.set_tag(name, &value).map_err(edit_error)
    }

    /// States a `result` that the board does not show: "white", "black" or "draw". None withdraws it.
    ///
    /// The `ending` is "resignation", "timeout", "agreement" or "declared".
    #[pyo3(
        signature = (result, ending = Named(Ending::Declared)),
        text_signature = "($self, result, ending='declared')"
    )]
    fn decide(&mut self, result: Option<Named<Outcome>>, ending: Named<Ending>) -> PyResult<()> {
        let decision = result.map(|result| Decision::new(result.0, ending.0)).transpose();
        self.tree.decide(decision.map_err(value_error)?).map_err(edit_error)
    }

    /// Takes back the latest of up to 200 edits, and says whether there was one.
    fn undo(&mut self) -> bool {
        self.tree.undo()
    }

    /// Makes the edit again that was last undone, and says whether there was one.
    fn redo(&mut self) -> bool {
        self.tree.redo()
    }

    /// The main line as a Game, with all else as its annotations.
    fn to_game(&self) -> Game {
        Game::of(self.tree.to_game(), self.repetition).found_at(self.source.as_deref(), self.index)
    }

    fn __str__(&self) -> String {
        self.tree.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<GameTree of {} plies>", self.tree.main_line().len() - 1)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyAny>, (Game,)) {
        (py.get_type::<Self>().into_any(), (self.to_game(),))
    }
}

impl GameTree {
    pub fn of(Game { game, repetition, .. }: &Game) -> Self {
        Self {
            tree: hivetool::GameTree::from_game(game, *repetition),
            repetition: *repetition,
            source: game.source().map(String::from),
            index: game.index(),
        }
    }
}
