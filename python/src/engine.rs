//! `Engine`

use std::time::{Duration, Instant};

use hivetool::{Level, Limit, Line, Position, Trail};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::background::SIGNAL_INTERVAL;
use crate::board::Board;
use crate::errors::value_error;
use crate::moves::Move;
use crate::values::from_json;

const USUAL_NODES: u64 = 100_000;
const GAME_OVER: &str = "the game is over";

/// hivetool's engine, at a `level` from 1 to 10. The `seed` varies the play of levels 1 to 9.
///
/// A search takes one of `nodes`, `depth` in plies, and `time` in seconds; without any, 100,000 nodes.
/// Only a search by time uses the `threads`, and only the others repeat exactly.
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
        let level = u8::try_from(level).ok().and_then(Level::new);
        let level = level.ok_or_else(|| value_error("levels run from 1 to 10"))?;
        let mut engine = Box::new(hivetool::Engine::new());
        engine.set_threads(threads);
        Ok(Self { engine, level, seed })
    }

    /// The move that it would play. Levels 1 to 9 have a small effort of their own.
    #[pyo3(signature = (board, *, nodes = None, depth = None, time = None))]
    fn play(
        &mut self,
        board: &Bound<'_, Board>,
        nodes: Option<u64>,
        depth: Option<usize>,
        time: Option<f64>,
    ) -> PyResult<Move> {
        let mut search = Search::new(nodes, depth, time)?;
        let trail = self.prepare(board, 1)?;
        let limit = search.limit;
        let play = || self.engine.play(&trail, self.level, self.seed, limit, || search.is_over());
        let chosen = board.py().detach(play);
        Ok(Move::of(trail.position(), search.finish(chosen)?))
    }

    /// The best `lines` at full strength: a dictionary of "depth", "nodes" and "lines".
    ///
    /// A line has "moves" as text, and the "chance" of the side to move, which is a judgement.
    /// "wins_in" and "loses_in" are the plies of a proven end, or None.
    #[pyo3(signature = (board, *, lines = 1, nodes = None, depth = None, time = None))]
    fn analyze<'py>(
        &mut self,
        board: &Bound<'py, Board>,
        lines: usize,
        nodes: Option<u64>,
        depth: Option<usize>,
        time: Option<f64>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut search = Search::new(nodes, depth, time)?;
        let trail = self.prepare(board, lines)?;
        let limit = search.limit;
        let found = board.py().detach(|| {
            self.engine.analyze_with_progress(&trail, limit, || search.is_over(), |_| ())
        });
        let found = search.finish(found)?;
        let lines: Value =
            found.lines().iter().map(|line| describe(trail.position(), line)).collect();
        let found = json!({"depth": found.depth(), "nodes": found.nodes(), "lines": lines});
        from_json(board.py(), &found.to_string())
    }
}

impl Engine {
    fn prepare(&mut self, board: &Bound<'_, Board>, lines: usize) -> PyResult<Trail> {
        let game = &board.try_borrow()?.0;
        self.engine.set_repetition(Some(game.rules().repetition()));
        self.engine.set_lines(lines);
        if game.outcome().is_some() { Err(value_error(GAME_OVER)) } else { Ok(game.trail()) }
    }
}

fn describe(position: &Position, line: &Line) -> Value {
    let moves = Move::line(position.clone(), line.moves().iter().copied());
    let evaluation = line.evaluation();
    json!({
        "moves": moves.iter().map(Move::__str__).collect::<Value>(),
        "chance": evaluation.chance(),
        "wins_in": evaluation.wins_in(),
        "loses_in": evaluation.loses_in(),
    })
}

/// What ends a search: its limit, its time, or Ctrl-C.
struct Search {
    limit: Limit,
    deadline: Option<Instant>,
    next_check: Instant,
    interruption: PyResult<()>,
}

impl Search {
    fn new(nodes: Option<u64>, depth: Option<usize>, time: Option<f64>) -> PyResult<Self> {
        let now = Instant::now();
        let after = |seconds| now.checked_add(Duration::try_from_secs_f64(seconds).ok()?);
        let (limit, deadline) = match (nodes, depth, time.map(after)) {
            (None, None, None) => (Limit::Nodes(USUAL_NODES), None),
            (Some(nodes @ 1..), None, None) => (Limit::Nodes(nodes), None),
            (None, Some(depth @ 1..), None) => (Limit::Depth(depth), None),
            (None, None, Some(Some(deadline))) => (Limit::None, Some(deadline)),
            _ => {
                return Err(value_error("give one of nodes, depth and time, as a positive number"));
            }
        };
        Ok(Self { limit, deadline, next_check: now + SIGNAL_INTERVAL, interruption: Ok(()) })
    }

    fn is_over(&mut self) -> bool {
        let now = Instant::now();
        if now >= self.next_check && self.interruption.is_ok() {
            self.next_check = now + SIGNAL_INTERVAL;
            self.interruption = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
        }
        self.interruption.is_err() || self.deadline.is_some_and(|deadline| now >= deadline)
    }

    fn finish<T>(self, found: Option<T>) -> PyResult<T> {
        self.interruption?;
        found.ok_or_else(|| value_error(GAME_OVER))
    }
}
