//! `hivetool._core`: bindings over the public library. The files of `hivetool/` give them their
//! keywords and types.

mod analyses;
mod background;
mod batch;
mod board;
mod engine;
mod errors;
mod exit;
mod file_object;
mod game;
mod inputs;
mod moves;
mod node;
mod outcome;
mod planes;
mod planes_column;
mod reader;
mod rows;
mod signals;
mod tensors;
mod tree;
mod uhp;
mod values;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let mut arguments = arguments;
    if cfg!(windows) {
        // Only the process's own line shows which `*.pgn` is in quotes, and so is no pattern.
        let interpreter = std::env::args_os().count().saturating_sub(arguments.len());
        arguments = wild::args_os().skip(interpreter).collect();
    }
    let status = py.detach(|| hivetool::run_command_line_with(arguments));
    // Rust does this itself only at the end of its own `main`.
    let _ = std::io::stdout().flush();
    status
}

#[pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        analyses::{openings, ratings, reviewed_trees, reviews, standings, stats},
        batch::BoardBatch,
        board::Board,
        engine::Engine,
        game::Game,
        inputs::Inputs,
        moves::Move,
        node::GameNode,
        outcome::Outcome,
        reader::Reader,
        rows::Rows,
        run_command,
        tree::GameTree,
        uhp::serve,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const ACTIONS: usize = hivetool::Move::ACTIONS;
    #[pymodule_export]
    const PLANES_SHAPE: (usize, usize, usize) = crate::planes::PLANES_SHAPE;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::exit::register(module.py())
    }
}
