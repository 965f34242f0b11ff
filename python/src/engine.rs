//! `Engine`

use std::time::{Duration, Instant};

use hivetool::{Level, Limit, Line, Position, Trail, Violation};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::board::Board;
use crate::errors::value_error;
use crate::moves::Move;
use crate::signals::Watch;
use crate::values::within;

const USUAL_NODES: u64 = 100_000;

/// hivetool's engine, at a `level` from 1 to 10. The `seed` varies the play of levels 1 to 9.
///
/// A search takes `nodes` or a `depth` in plies, a `time` in seconds, or both, and ends at the first
/// that it reaches; without any, 100,000 nodes. It also ends once the function `stop` gives True.
/// Only a search by time alone uses the `threads`. One that reaches its nodes or depth repeats exactly.
#[pyclass(module = "hivetool")]
pub struct Engine {
    engine: Box<hivetool::Engine>,
    level: Level,
    seed: u64,
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (level = 10, *, seed = 0, threads = 1))]
    fn new(level: i64, seed: u64, threads: usize) -> PyResult<Self> {
        let level = level.to_string().parse().map_err(value_error)?;
        let mut engine = Box::new(hivetool::Engine::new());
        engine.set_threads(threads);
        Ok(Self { engine, level, seed })
    }

    /// The move that it would play. Levels 1 to 9 have a small effort of their own.
    #[pyo3(signature = (board, *, nodes = None, depth = None, time = None, stop = None))]
    fn play(
        &mut self,
        board: &Bound<'_, Board>,
        nodes: Option<u64>,
        depth: Option<usize>,
        time: Option<f64>,
        stop: Option<Py<PyAny>>,
    ) -> PyResult<Move> {
        let mut search = Search::new(nodes, depth, time, stop)?;
        let trail = self.prepare(board)?;
        self.engine.set_lines(1);
        self.engine.expect_time(search.time);
        let limit = search.limit;
        let play = || self.engine.play(&trail, self.level, self.seed, limit, || search.is_over());
        let chosen = board.py().detach(play);
        Ok(Move::of(trail.position(), search.finish(chosen)?))
    }

    /// The best `lines` at full strength: a dictionary of "depth", "nodes" and "lines".
    ///
    /// A line has "moves" as text, and the "chance" of the side to move, which is a judgement.
    /// "wins_in" and "loses_in" are the plies of a proven end, or None. No two lines begin with the
    /// same move, turned or mirrored.
    #[pyo3(signature = (board, *, lines = 1, nodes = None, depth = None, time = None, stop = None))]
    fn analyze<'py>(
        &mut self,
        board: &Bound<'py, Board>,
        lines: usize,
        nodes: Option<u64>,
        depth: Option<usize>,
        time: Option<f64>,
        stop: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let mut search = Search::new(nodes, depth, time, stop)?;
        let trail = self.prepare(board)?;
        self.engine.set_lines(lines);
        self.engine.expect_time(search.time);
        let limit = search.limit;
        let found = board.py().detach(|| {
            self.engine.analyze_with_progress(&trail, limit, || search.is_over(), |_| ())
        });
        let found = search.finish(found)?;
        let lines = found.lines().iter().map(|line| describe(board.py(), trail.position(), line));
        let analysis = PyDict::new(board.py());
        analysis.set_item("depth", found.depth())?;
        analysis.set_item("nodes", found.nodes())?;
        analysis.set_item("lines", lines.collect::<PyResult<Vec<_>>>()?)?;
        Ok(analysis)
    }

    /// The chance of the side to move by the net alone, which tries no move. A game that is over has
    /// 0, 0.5 or 1.
    fn evaluate(&mut self, board: &Board) -> f64 {
        match board.conclusion().0 {
            Some(hivetool::Outcome::Draw) => 0.5,
            _ => self.engine.evaluate(board.position()).chance(),
        }
    }

    /// Each legal move with the net's probability that a search plays it, the likeliest first.
    fn prior<'py>(&mut self, py: Python<'py>, board: &Board) -> PyResult<Bound<'py, PyDict>> {
        let position = board.position();
        let prior = if board.allows_moves() { self.engine.prior(position) } else { Vec::new() };
        let moves = Move::each_of(position, prior.iter().map(|&(legal, _)| legal));
        moves.zip(prior.iter().map(|&(_, probability)| probability)).into_py_dict(py)
    }

    /// The shortest forced win of the side to move within `plies`, as a list of moves against the
    /// longest defence; None if there is none. It is exact, and looks 7 plies ahead at most.
    #[pyo3(signature = (board, *, plies = 5))]
    fn forced_win(&mut self, board: &Bound<'_, Board>, plies: i64) -> PyResult<Option<Vec<Move>>> {
        let plies = within("plies", plies.into(), 1..=hivetool::Engine::MAX_WIN_PLIES)?;
        if !board.try_borrow()?.allows_moves() {
            return Ok(None);
        }
        let trail = self.prepare(board)?;
        let win = board.py().detach(|| self.engine.forced_win(&trail, plies));
        Ok(win.map(|moves| Move::line(trail.position().clone(), moves.into_iter())))
    }
}

impl Engine {
    fn prepare(&mut self, board: &Bound<'_, Board>) -> PyResult<Trail> {
        let board = board.try_borrow()?;
        let game = board.game();
        self.engine.set_repetition(game.repetition());
        if board.allows_moves() { Ok(game.trail()) } else { Err(value_error(Violation::GameOver)) }
    }
}

fn describe<'py>(
    py: Python<'py>,
    position: &Position,
    line: &Line,
) -> PyResult<Bound<'py, PyDict>> {
    let moves = Move::line(position.clone(), line.moves().iter().copied());
    let evaluation = line.evaluation();
    let described = PyDict::new(py);
    described.set_item("moves", moves.iter().map(Move::__str__).collect::<Vec<_>>())?;
    described.set_item("chance", evaluation.chance())?;
    described.set_item("wins_in", evaluation.wins_in())?;
    described.set_item("loses_in", evaluation.loses_in())?;
    Ok(described)
}

/// What ends a search: its limit, its time, the caller's function, or Ctrl-C.
struct Search {
    limit: Limit,
    start: Instant,
    time: Option<Duration>,
    watch: Watch,
}

impl Search {
    fn new(
        nodes: Option<u64>,
        depth: Option<usize>,
        time: Option<f64>,
        stop: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let time = time.map(Duration::try_from_secs_f64).transpose();
        let time = time.map_err(|_| value_error("give time as a number of seconds"))?;
        let limit = match (nodes, depth) {
            (None, None) => time.map_or(Limit::Nodes(USUAL_NODES), |_| Limit::None),
            (Some(nodes @ 1..), None) => Limit::Nodes(nodes),
            (None, Some(depth @ 1..)) => Limit::Depth(depth),
            _ => return Err(value_error("give one of nodes and depth, as a positive number")),
        };
        Ok(Self { limit, start: Instant::now(), time, watch: Watch::new(stop) })
    }

    fn is_over(&mut self) -> bool {
        self.time.is_some_and(|time| self.start.elapsed() >= time) || self.watch.is_stopped()
    }

    fn finish<T>(mut self, found: Option<T>) -> PyResult<T> {
        self.watch.finish()?;
        found.ok_or_else(|| value_error(Violation::GameOver))
    }
}
