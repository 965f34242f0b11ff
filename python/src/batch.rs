//! Many games that are stepped in one call.

use std::collections::BTreeMap;

use hivetool::{Color, GameInProgress, Outcome};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::board::Board;
use crate::errors::{Refusal, value_error};
use crate::moves::Choice;
use crate::planes::View;
use crate::tensors;
use crate::values::within;

const ACTIONS: usize = hivetool::Move::ACTIONS;
/// Their planes take 2 GiB.
const MAX_BOARDS: usize = 1 << 16;

/// `size` games that are stepped together. When one ends, a new one takes its place at once.
///
/// `start` is a Board or its text, or a list of those: each new game takes the next of them, in turn.
/// A game is cut off after `max_plies`. `rules` and `repetition` are those of `Board`, for a text.
#[pyclass(sequence, module = "hivetool")]
pub struct BoardBatch {
    starts: Vec<Board>,
    /// The place of the start that the next game takes.
    next: usize,
    boards: Vec<Board>,
    finished: BTreeMap<usize, Board>,
    max_plies: usize,
}

type BatchState = (Vec<Board>, usize, Vec<Board>, BTreeMap<usize, Board>, usize);
type Column<'py, T> = Bound<'py, PyArray1<T>>;

#[pymethods]
impl BoardBatch {
    #[new]
    #[pyo3(
        signature = (size, start = None, *, max_plies = 300, rules = "standard", repetition = "symmetric"),
        text_signature = "(size, start='Base+MLP', *, max_plies=300, rules='standard', repetition='symmetric')"
    )]
    fn new(
        size: i64,
        start: Option<Bound<'_, PyAny>>,
        max_plies: usize,
        rules: &str,
        repetition: &str,
    ) -> PyResult<Self> {
        let board = |start: Bound<PyAny>| match start.extract::<&str>() {
            Ok(text) => Board::new(text, rules, repetition),
            Err(_) => Ok(start.extract::<Board>()?),
        };
        let starts = match start {
            None => vec![Board::new("Base+MLP", rules, repetition)?],
            Some(one) if one.is_instance_of::<Board>() || one.is_instance_of::<PyString>() => {
                vec![board(one)?]
            }
            Some(several) => {
                several.extract::<Vec<_>>()?.into_iter().map(board).collect::<PyResult<_>>()?
            }
        };
        let size = within("size", size.into(), 1..=MAX_BOARDS)?;
        let boards = starts.iter().cycle().take(size).cloned().collect();
        Self::_restore((starts, size, boards, BTreeMap::new(), max_plies))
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
        let choices: Vec<_> = match actions.extract::<PyReadonlyArray1<i64>>() {
            Ok(array) => {
                array.as_array().iter().take(MAX_BOARDS + 1).copied().map(Choice::Action).collect()
            }
            Err(_) => {
                let given = actions.try_iter()?.take(MAX_BOARDS + 1);
                given.map(|action| action?.extract()).collect::<PyResult<_>>()?
            }
        };
        let moves = self.resolve(&choices)?;
        self.finished.clear();
        let (rewards, (ended, cut_off)) = py.detach(|| {
            let steps = moves.into_iter().enumerate().map(|(index, legal)| self.play(index, legal));
            steps.unzip()
        });
        let flags = |flags| PyArray1::from_vec(py, flags);
        Ok((PyArray1::from_vec(py, rewards), flags(ended), flags(cut_off)))
    }

    /// The games that the last step has ended or cut off: the final Board of each, by its place.
    fn finished(&self) -> BTreeMap<usize, Board> {
        self.finished.clone()
    }

    /// Starts every game again, as in a new batch.
    fn reset(&mut self) {
        self.next = 0;
        self.finished.clear();
        self.boards = (0..self.boards.len()).map(|_| self.next_start()).collect();
    }

    /// The `Board.planes` of each game, with shape (size, 36, 30, 30), and with its keywords.
    #[pyo3(signature = (*, crop = None, from_mover = false, out = None))]
    fn planes<'py>(
        &self,
        py: Python<'py>,
        crop: Option<i64>,
        from_mover: bool,
        out: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let view = View::new(crop, from_mover)?;
        let positions: Vec<_> = self.boards.iter().map(Board::position).collect();
        view.array(py, &[&[positions.len()], &view.shape()[..]].concat(), &positions, out)
    }

    /// The `Board.action_mask` of each game, with shape (size, 5489). `out` is an array to fill.
    #[pyo3(signature = (*, out = None))]
    fn action_mask<'py>(
        &self,
        py: Python<'py>,
        out: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        tensors::fill(py, &[self.boards.len(), ACTIONS], out, |masks| {
            for (board, mask) in self.boards.iter().zip(masks.chunks_mut(ACTIONS)) {
                board.for_each_action(|action| mask[action] = true);
            }
        })
    }

    /// The `Board.legal_actions` of all games, as two arrays `actions, offsets`.
    ///
    /// Those of game i are `actions[offsets[i]:offsets[i + 1]]`.
    fn legal_actions<'py>(&self, py: Python<'py>) -> (Column<'py, i64>, Column<'py, i64>) {
        let (mut actions, mut offsets) = (Vec::new(), vec![0]);
        py.detach(|| {
            for board in &self.boards {
                actions.extend(board.sorted_actions().into_iter().map(|action| action as i64));
                offsets.push(actions.len() as i64);
            }
        });
        (PyArray1::from_vec(py, actions), PyArray1::from_vec(py, offsets))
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
        Ok(self.boards[self.place(index)?].clone())
    }

    /// Puts a copy of a board in the place of one game.
    fn __setitem__(&mut self, index: isize, board: Board) -> PyResult<()> {
        let place = self.place(index)?;
        check_start(&board, self.max_plies)?;
        self.boards[place] = board;
        Ok(())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (BatchState,))> {
        let state =
            (self.starts.clone(), self.next, self.boards.clone(), self.finished(), self.max_plies);
        Ok((py.get_type::<Self>().getattr("_restore")?, (state,)))
    }

    #[staticmethod]
    fn _restore(state: BatchState) -> PyResult<Self> {
        let (starts, next, boards, finished, max_plies) = state;
        let next =
            next.checked_rem(starts.len()).ok_or_else(|| value_error("give at least one start"))?;
        within("max_plies", max_plies as i128, 1..=GameInProgress::MAX_PLIES)?;
        starts.iter().try_for_each(|start| check_start(start, max_plies))?;
        Ok(Self { starts, next, boards, finished, max_plies })
    }
}

fn check_start(start: &Board, max_plies: usize) -> PyResult<()> {
    if start.is_game_over() {
        Err(value_error("the game is over at the start"))
    } else if start.ply() >= max_plies {
        Err(value_error("max_plies must be beyond the start"))
    } else {
        Ok(())
    }
}

impl BoardBatch {
    fn place(&self, index: isize) -> PyResult<usize> {
        let base = if index < 0 { self.boards.len() } else { 0 };
        let place = base.checked_add_signed(index).filter(|&place| place < self.boards.len());
        place.ok_or_else(|| PyIndexError::new_err("the batch has no such board"))
    }

    fn next_start(&mut self) -> Board {
        let start = self.starts[self.next].clone();
        self.next = (self.next + 1) % self.starts.len();
        start
    }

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
        let board = &mut self.boards[index];
        let mover = board.position().side_to_move();
        // `resolve` has checked the move.
        let _ = board.game_mut().play(legal);
        let (outcome, _) = board.conclusion();
        let is_cut_off = outcome.is_none() && board.ply() >= self.max_plies;
        if outcome.is_some() || is_cut_off {
            let start = self.next_start();
            self.finished.insert(index, std::mem::replace(&mut self.boards[index], start));
        }
        let reward = match outcome {
            Some(Outcome::Win(winner)) if winner == mover => 1.0,
            Some(Outcome::Win(_)) => -1.0,
            _ => 0.0,
        };
        (reward, (outcome.is_some(), is_cut_off))
    }
}
