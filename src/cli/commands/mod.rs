//! A file for each subcommand, with its help, its flags and its `run`.

mod contest;
mod convert;
mod export;
mod games;
mod openings;
mod packaging;
mod perft;
mod players;
mod review;
mod show;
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
    Games(games::Args),
    Review(review::Args),
    Convert(convert::Args),
    Show(show::Args),
    Openings(openings::Args),
    Players(players::Args),
    Tactics(tactics::Args),
    Perft(perft::Args),
    Uhp(uhp::Args),
    Match(contest::Args),
    Completions(packaging::Completions),
    Man(packaging::Man),
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::Validate(args) => args.run(),
            Self::Stats(args) => args.run(),
            Self::Export(args) => args.run(),
            Self::Games(args) => args.run(),
            Self::Review(args) => args.run(),
            Self::Convert(args) => args.run(),
            Self::Show(args) => args.run(),
            Self::Openings(args) => args.run(),
            Self::Players(args) => args.run(),
            Self::Tactics(args) => args.run(),
            Self::Perft(args) => args.run(),
            Self::Uhp(args) => args.run(),
            Self::Match(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Man(args) => args.run(),
        }
    }
}
