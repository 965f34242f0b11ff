//! A file for each subcommand, with its help, its flags and its `run`.

mod contest;
mod convert;
mod export;
mod fix;
mod games;
mod openings;
mod packaging;
mod perft;
mod players;
mod publish;
mod review;
mod show;
mod standings;
mod stats;
#[cfg(feature = "study")]
mod study;
mod tactics;
mod uhp;
mod validate;

use super::Failure;

/// What people want to do, and the commands for it.
pub(super) const GROUPS: [(&str, &[&str]); 5] = [
    ("Check, count and export", &["validate", "stats", "export", "convert"]),
    ("Study games", &["study", "games", "review", "show", "openings", "tactics", "players"]),
    ("Run a tournament", &["fix", "standings", "publish"]),
    ("Play and test engines", &["uhp", "match", "perft"]),
    ("Set up", &["completions", "man", "help"]),
];

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Validate(validate::Args),
    Stats(stats::Args),
    Export(export::Args),
    Convert(convert::Args),
    #[cfg(feature = "study")]
    Study(study::Args),
    Games(games::Args),
    Review(review::Args),
    Show(show::Args),
    Openings(openings::Args),
    Tactics(tactics::Args),
    Players(players::Args),
    Fix(fix::Args),
    Standings(standings::Args),
    Publish(publish::Args),
    Uhp(uhp::Args),
    Match(contest::Args),
    Perft(perft::Args),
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
            #[cfg(feature = "study")]
            Self::Study(args) => args.run(),
            Self::Games(args) => args.run(),
            Self::Review(args) => args.run(),
            Self::Show(args) => args.run(),
            Self::Openings(args) => args.run(),
            Self::Tactics(args) => args.run(),
            Self::Players(args) => args.run(),
            Self::Fix(args) => args.run(),
            Self::Standings(args) => args.run(),
            Self::Publish(args) => args.run(),
            Self::Uhp(args) => args.run(),
            Self::Match(args) => args.run(),
            Self::Perft(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Man(args) => args.run(),
        }
    }
}
