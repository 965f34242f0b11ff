//! The command line. Each subcommand turns its flags into settings, makes one call, and writes
//! the result.

mod commands;
mod console;
mod conversion;
mod copies;
mod failure;
mod game_files;
mod game_log;
mod help;
mod options;
mod output;
mod overlap;
mod site;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser};

use commands::Command;
use failure::Failure;

/// Check, count, search, review and publish records of the board game Hive.
///
/// Reads games from BoardSpace, hivegame.com and Board Game Arena, PGN, game strings and tables
/// of them, from files, folders and archives.
#[derive(Parser)]
#[command(
    name = "hivetool",
    bin_name = "hivetool",
    version,
    max_term_width = 100,
    after_help = "\
Exit status: 0 done, 1 a check has found a bad game or a faulty engine, 2 the run could not be done.

Examples:
  hivetool validate games.pgn
  hivetool stats archive/
  hivetool export archive/ -o positions.csv"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Use colour: auto, always or never
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        help_heading = "General"
    )]
    #[arg(hide_possible_values = true)]
    color: ColorChoice,
}

/// The whole of the `hivetool` binary. It is not part of the library's interface.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    // Windows shells leave `*.pgn` to the program.
    run_command_line_with(wild::args_os().collect()).into()
}

/// The command of the Python package, which gives the exit status. It may end the process, and is not
/// part of the library's interface.
#[doc(hidden)]
pub fn run_command_line_with(arguments: Vec<OsString>) -> u8 {
    // Once glibc has freed a block this large, it keeps smaller ones for the next batch instead of
    // giving each back to the system.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(2 << 20)));
    let matches = help::with_groups(Cli::command()).get_matches_from(arguments);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    match cli.color {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
    match cli.command.run() {
        Ok(()) | Err(Failure::ClosedPipe) => 0,
        Err(Failure::BadGames) => 1,
        Err(Failure::Rendered(text)) => {
            console::show(&text);
            2
        }
        Err(Failure::Message(message)) => {
            console::error(&message);
            2
        }
    }
}
