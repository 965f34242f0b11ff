//! A bot of `_uhp.py` on the library's session.

use hivetool::uhp::{
    Bot, Candidate, Effort, EngineOption, OptionValue, Options, Request, Server, parse_repetition,
};
use hivetool::{GameInProgress, Move, RuleSet};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyCFunction, PyDict};

use crate::board::Board;
use crate::errors::value_error;
use crate::exit;
use crate::moves::Choice;
use crate::values::Named;

/// An option's name, its default, and what it allows.
#[derive(FromPyObject)]
pub enum Declaration {
    Flag(String, bool),
    Integer(String, i32, i32, i32),
    Real(String, f64, f64, f64),
    Choice(String, String, Vec<String>),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Line {
    moves: Vec<Choice>,
    chance: f64,
}

struct PythonBot {
    bot: Py<PyAny>,
    name: String,
    declared: Vec<EngineOption>,
    options: Option<Options>,
    /// What ends the session, such as KeyboardInterrupt.
    exit: Option<PyErr>,
}

/// Answers the protocol with the methods of `bot`.
#[pyfunction]
pub fn serve(
    py: Python<'_>,
    bot: Py<PyAny>,
    name: String,
    rules: Named<RuleSet>,
    repetition: &str,
    options: Vec<Declaration>,
) -> PyResult<()> {
    let repetition = parse_repetition(repetition).map_err(value_error)?;
    let declared = options.into_iter().map(EngineOption::from).collect();
    let mut own = PythonBot { bot: bot.clone_ref(py), name, declared, options: None, exit: None };
    py.detach(|| -> PyResult<()> {
        let server = Server::new(&mut own, rules.0, repetition).map_err(value_error)?;
        let progress = server.progress();
        Python::attach(|py| {
            bot.call_method1(py, "begin", (function(py, move || progress.cancel())?,))
        })?;
        match server.run(&mut std::io::stdout()) {
            // The viewer has gone.
            Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
            other => Ok(other?),
        }
    })?;
    own.exit.map_or(Ok(()), Err)
}

fn function(
    py: Python<'_>,
    test: impl Fn() -> bool + Send + Sync + 'static,
) -> PyResult<Bound<'_, PyCFunction>> {
    PyCFunction::new_closure(py, None, None, move |_, _| test())
}

impl From<Declaration> for EngineOption {
    fn from(declaration: Declaration) -> Self {
        match declaration {
            Declaration::Flag(name, usual) => Self::flag(&name, usual),
            Declaration::Integer(name, usual, least, most) => {
                Self::integer(&name, usual, least..=most)
            }
            Declaration::Real(name, usual, least, most) => Self::real(&name, usual, least..=most),
            Declaration::Choice(name, usual, choices) => Self::choice(&name, &usual, choices),
        }
    }
}

impl PythonBot {
    /// Calls a method with the board and with all that it may want to know, and reads its answer.
    /// One failure should cost a bot one game, and not the match.
    fn ask<T>(
        &mut self,
        method: &str,
        game: &GameInProgress,
        request: Option<&Request>,
        read: impl FnOnce(Bound<'_, PyAny>, &Board) -> PyResult<T>,
    ) -> Result<T, String> {
        Python::attach(|py| {
            let board = Board::of(game.clone());
            let answer = exit::delay().and_then(|_delay| {
                let known = self.known(py, request)?;
                read(self.bot.bind(py).call_method1(method, (board.clone(), known))?, &board)
            });
            answer.map_err(|error| {
                let reason = error.to_string();
                if error.is_instance_of::<PyException>(py) {
                    error.display(py);
                } else {
                    self.exit = Some(error);
                }
                reason
            })
        })
    }

    fn known<'py>(
        &self,
        py: Python<'py>,
        request: Option<&Request>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let options = PyDict::new(py);
        for name in self.declared.iter().map(EngineOption::name) {
            match self.options.as_ref().and_then(|options| options.get(name)) {
                Some(OptionValue::Flag(value)) => options.set_item(name, value),
                Some(OptionValue::Integer(value)) => options.set_item(name, value),
                Some(OptionValue::Real(value)) => options.set_item(name, value),
                Some(OptionValue::Choice(value)) => options.set_item(name, value),
                None => Ok(()),
            }?;
        }
        let known = PyDict::new(py);
        known.set_item("options", options)?;
        if let Some(request) = request {
            match request.effort {
                Effort::Time(time) => known.set_item("time", time.as_secs_f64()),
                Effort::Depth(plies) => known.set_item("depth", plies),
                Effort::Nodes(nodes) => known.set_item("nodes", nodes),
            }?;
            let stop = request.stop.clone();
            known.set_item("stop", function(py, move || stop.is_due())?)?;
            known.set_item("lines", request.lines)?;
        }
        Ok(known)
    }
}

impl Bot for PythonBot {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn options(&self) -> Vec<EngineOption> {
        self.declared.clone()
    }

    fn configure(&mut self, options: &Options) {
        self.options = Some(options.clone());
    }

    fn new_game(&mut self, game: &GameInProgress) -> Result<(), String> {
        self.ask("new_game", game, None, |_, _| Ok(()))
    }

    fn best_move(&mut self, request: Request) -> Result<Move, String> {
        self.ask("choose", request.game, Some(&request), |answer, board| {
            board.resolve(&answer.extract()?).map_err(|refusal| board.refuse(refusal))
        })
    }

    fn analyze(&mut self, request: Request) -> Result<Vec<Candidate>, String> {
        let lines = self.ask("analyze", request.game, Some(&request), |answer, board| {
            let candidate = |line: Line| {
                // A line may go round in circles.
                let start = GameInProgress::from_position(board.position().clone(), board.rules());
                let mut end = Board::of(start.ignoring_repetition());
                line.moves.iter().try_for_each(|choice| end.play(choice))?;
                Ok(Candidate { moves: end.game().moves().collect(), chance: line.chance })
            };
            let lines: Option<Vec<Line>> = answer.extract()?;
            lines.map(|lines| lines.into_iter().map(candidate).collect()).transpose()
        })?;
        lines.ok_or_else(|| hivetool::uhp::NO_ANALYSIS.into())
    }

    fn goes_on(&mut self) -> bool {
        if self.exit.is_none() {
            self.exit = Python::attach(|py| py.check_signals()).err();
        }
        self.exit.is_none()
    }
}
