//! A file for each subcommand, with its help, its flags and its `run`.

mod convert;
mod export;
mod packaging;
mod perft;
mod stats;
mod tactics;
mod uhp;
mod validate;

use super::Failure;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Validate(validate::Args),
    Stats(stats::Args),
    Export(export::Args),
    Convert(convert::Args),
    Tactics(tactics::Args),
    Perft(perft::Args),
    Uhp(uhp::Args),
    Completions(packaging::Completions),
    Man(packaging::Man),
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::Validate(args) => args.run(),
            Self::Stats(args) => args.run(),
            Self::Export(args) => args.run(),
            Self::Convert(args) => args.run(),
            Self::Tactics(args) => args.run(),
            Self::Perft(args) => args.run(),
            Self::Uhp(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Man(args) => args.run(),
        }
    }
}
