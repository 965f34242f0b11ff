//! Many games that are stepped in one call.

use hivetool::{Color, Outcome};
use numpy::{PyArray1, PyArray2, PyArray4, PyArrayMethods};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::board::{Board, MAX_PLIES};
use crate::errors::{Refusal, value_error};
use crate::moves::Choice;
use crate::outcome::outcome_of;
use crate::tensors::{self, PLANES_SHAPE, PLANES_SIZE};

const ACTIONS: usize = hivetool::Move::ACTIONS;
/// Their planes take 2 GiB.
const MAX_BOARDS: usize = 1 << 16;

/// `size` games from one `start`, which are stepped together. A game that ends starts again at once.
///
/// A game is cut off after `max_plies`. The other arguments are those of `Board`.
#[pyclass(sequence, module = "hivetool")]
pub struct BoardBatch {
    start: Board,
    boards: Vec<Board>,
    max_plies: usize,
}

type Column<'py, T> = Bound<'py, PyArray1<T>>;

#[pymethods]
impl BoardBatch {
    #[new]
    #[pyo3(signature = (size, start = "Base+MLP", *, max_plies = 300, rules = "standard", repetition = "symmetric"))]
    fn new(
        size: usize,
        start: &str,
        max_plies: usize,
        rules: &str,
        repetition: &str,
    ) -> PyResult<Self> {
        let start = Board::new(start, rules, repetition)?;
        if !(1..=MAX_BOARDS).contains(&size) {
            Err(value_error("a batch has from 1 to 65,536 boards"))
        } else if !(start.0.plies() + 1..=MAX_PLIES).contains(&max_plies) {
            Err(value_error("max_plies must be beyond the start, and at most 100,000"))
        } else if outcome_of(&start.0).is_some() {
            Err(value_error("the game is over at the start"))
        } else {
            Ok(Self { boards: vec![start.clone(); size], start, max_plies })
        }
    }

    /// Plays one action in each game, or raises IllegalMoveError and plays none.
    ///
    /// It gives three arrays: the reward of the side that has moved (1 for a win, -1 for a loss, else 0),
    /// whether the game has ended, and whether it was cut off.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: &Bound<'py, PyAny>,
    ) -> PyResult<(Column<'py, f32>, Column<'py, bool>, Column<'py, bool>)> {
        let choices = actions.try_iter()?.take(MAX_BOARDS + 1).map(|action| action?.extract());
        let moves = self.resolve(&choices.collect::<PyResult<Vec<_>>>()?)?;
        let (rewards, (ended, cut_off)) = py.detach(|| {
            let steps = moves.into_iter().enumerate().map(|(index, legal)| self.play(index, legal));
            steps.unzip()
        });
        let flags = |flags| PyArray1::from_vec(py, flags);
        Ok((PyArray1::from_vec(py, rewards), flags(ended), flags(cut_off)))
    }

    /// Starts every game again.
    fn reset(&mut self) {
        self.boards.fill(self.start.clone());
    }

    /// The `Board.planes` of each game, with shape (size, 36, 30, 30).
    fn planes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray4<u8>>> {
        let (planes, rows, columns) = PLANES_SHAPE;
        let array = tensors::zeros(py, (self.boards.len(), planes, rows, columns))?;
        let mut borrowed = array.readwrite();
        let parts = self.boards.iter().zip(borrowed.as_slice_mut()?.chunks_mut(PLANES_SIZE));
        py.detach(|| parts.for_each(|(board, part)| tensors::write_planes(board.position(), part)));
        Ok(array)
    }

    /// The `Board.action_mask` of each game, with shape (size, 5489).
    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let array = tensors::zeros(py, (self.boards.len(), ACTIONS))?;
        let mut borrowed = array.readwrite();
        let parts = self.boards.iter().zip(borrowed.as_slice_mut()?.chunks_mut(ACTIONS));
        py.detach(|| parts.for_each(|(board, part)| tensors::write_mask(&board.0, part)));
        Ok(array)
    }

    /// For each game, whether it is White's turn.
    fn white_to_move<'py>(&self, py: Python<'py>) -> Column<'py, bool> {
        let sides = self.boards.iter().map(|board| board.position().side_to_move());
        PyArray1::from_iter(py, sides.map(|side| side == Color::White))
    }

    fn __len__(&self) -> usize {
        self.boards.len()
    }

    /// A copy of one board.
    fn __getitem__(&self, index: isize) -> PyResult<Board> {
        let base = if index < 0 { self.boards.len() } else { 0 };
        let board = base.checked_add_signed(index).and_then(|index| self.boards.get(index));
        board.cloned().ok_or_else(|| PyIndexError::new_err("the batch has no such board"))
    }
}

impl BoardBatch {
    fn resolve(&self, choices: &[Choice]) -> PyResult<Vec<hivetool::Move>> {
        if choices.len() != self.boards.len() {
            return Err(value_error(format!(
                "give one action for each of the {} boards",
                self.boards.len()
            )));
        }
        let resolve = |(index, (board, choice)): (usize, (&Board, _))| {
            board.resolve(choice).map_err(|refusal| {
                let reason = format!("board {index}: {}", refusal.reason);
                board.refuse(Refusal { reason, ..refusal })
            })
        };
        self.boards.iter().zip(choices).enumerate().map(resolve).collect()
    }

    /// Gives the reward, and whether the game has ended or is cut off.
    fn play(&mut self, index: usize, legal: hivetool::Move) -> (f32, (bool, bool)) {
        let game = &mut self.boards[index].0;
        let mover = game.position().side_to_move();
        // `resolve` has checked the move.
        let _ = game.play(legal);
        let outcome = outcome_of(game);
        let is_cut_off = outcome.is_none() && game.plies() >= self.max_plies;
        if outcome.is_some() || is_cut_off {
            game.clone_from(&self.start.0);
        }
        let reward = match outcome {
            Some(Outcome::Win(winner)) if winner == mover => 1.0,
            Some(Outcome::Win(_)) => -1.0,
            _ => 0.0,
        };
        (reward, (outcome.is_some(), is_cut_off))
    }
}
