//! The formats that can be written, and what each cannot hold.

use std::str::FromStr;

use super::{
    Annotation, Audience, Command, GameHeader, Loss, Losses, Transcript, json, pgn, sgf, uhp,
};
use crate::notation::ParseError;

/// A format in which games can be written. All of them can be read back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// PGN. Mzinga and hivegame.com load it, unless it has side lines or marks.
    Pgn,
    /// A game string of the Universal Hive Protocol, on one line.
    Uhp,
    /// A BoardSpace log.
    Sgf,
    /// One line of JSON.
    JsonLines,
}

impl FromStr for Format {
    type Err = ParseError;

    /// Reads its extension, such as `pgn`.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let all = [Self::Pgn, Self::Uhp, Self::Sgf, Self::JsonLines];
        ParseError::choose(text, "format", all, Self::extension)
    }
}

impl Format {
    pub(crate) const fn extension(self) -> &'static str {
        match self {
            Self::Pgn => "pgn",
            Self::Uhp => "uhp",
            Self::Sgf => "sgf",
            Self::JsonLines => "jsonl",
        }
    }

    /// What stands before the game with this number, counted from 1, in a file.
    pub(crate) fn preamble(self, number: u64) -> String {
        match self {
            Self::Sgf => sgf::tree_start(number),
            Self::Pgn if number > 1 => "\n".to_owned(),
            _ => String::new(),
        }
    }

    /// The text of a game after its preamble.
    pub(crate) fn write(self, game: &Transcript, audience: Audience) -> (String, Losses) {
        let mut losses = Losses::default();
        let (header, annotations) = (&game.timed_header(), &game.timed_annotations());
        let timed = &Transcript { header, annotations, ..*game };
        let text = match self {
            Self::Pgn => pgn::write(timed, audience, &mut losses),
            Self::Uhp => uhp::write(game),
            // SGF has a place for BoardSpace's own times.
            Self::Sgf if game.timing.fits_sgf() => sgf::write(game, &mut losses),
            Self::Sgf => sgf::write(timed, &mut losses),
            Self::JsonLines => json::write(timed),
        };
        for (_, annotation) in annotations.iter() {
            match (annotation, self) {
                (Annotation::Command(Command::Clock(_) | Command::Elapsed(_)), Self::Uhp) => {
                    losses.add(Loss::Clocks)
                }
                (Annotation::Comment(_) | Annotation::Command(_), Self::Uhp) => {
                    losses.add(Loss::Comments)
                }
                (Annotation::Mark(_), Self::Uhp | Self::Sgf) => losses.add(Loss::Marks),
                (Annotation::SideLine(_), Self::Uhp | Self::Sgf) => losses.add(Loss::SideLines),
                _ => {}
            }
        }
        if self == Self::Uhp {
            let mut details =
                GameHeader { is_double_forfeit: false, has_unread_notes: false, ..header.clone() };
            details.remove_start();
            losses.add_if(details != GameHeader::default(), Loss::Details);
            losses.add_if(game.ending.is_event(), Loss::Ending);
            losses.add_if(header.is_double_forfeit, Loss::DoubleForfeit);
        }
        if matches!(self, Self::Pgn | Self::Uhp) {
            losses.add_if(game.opens_with_queen(), Loss::QueenOpening);
        }
        losses.add_if(game.origin.is_some() && self != Self::JsonLines, Loss::StartPosition);
        losses.add_if(header.has_unread_notes, Loss::Unread);
        (text, losses)
    }
}
