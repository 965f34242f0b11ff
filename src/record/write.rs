//! What the writers share: the formats, the game to write, and what a format cannot hold.

use super::{Ending, Header, json, pgn, sgf, uhp};
use crate::rules::{Bug, Outcome, Position, RuleSet, Step, Variant};

/// A format in which games can be written. All of them can be read back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// PGN as Mzinga and hivegame.com load it.
    Pgn,
    /// A game string of the Universal Hive Protocol, on one line.
    Uhp,
    /// A BoardSpace log.
    Sgf,
    /// One line of JSON.
    JsonLines,
}

/// A replayed game, as a writer needs it.
pub(crate) struct Transcript<'a> {
    pub header: &'a Header,
    pub variant: Variant,
    pub steps: &'a [Step],
    pub result: Option<Outcome>,
    pub ending: Ending,
}

impl Transcript<'_> {
    pub(super) fn start(&self) -> Position {
        Position::new(self.variant, RuleSet::Standard)
    }

    pub fn spelled_moves(&self) -> Vec<String> {
        self.start().spell_line(self.steps.iter().map(|step| step.played))
    }

    /// Whether a side opens with its queen, which engines refuse.
    pub fn opens_with_queen(&self) -> bool {
        let mut first_pieces = self.steps.iter().take(2).filter_map(|step| step.played.piece());
        first_pieces.any(|piece| piece.bug() == Bug::Queen)
    }
}

/// Something that did not survive writing, or that another program will not load.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loss {
    Details,
    Comments,
    Ending,
    SideLines,
    Characters,
    NotAscii,
    QueenOpening,
}

impl Loss {
    pub const ALL: [Self; 7] = [
        Self::Details,
        Self::Comments,
        Self::Ending,
        Self::SideLines,
        Self::Characters,
        Self::NotAscii,
        Self::QueenOpening,
    ];

    pub const fn explain(self) -> &'static str {
        match self {
            Self::Details => {
                "players, dates, ratings and tags are lost: a game string has no place for them"
            }
            Self::Comments => "comments are lost: a game string has no place for them",
            Self::Ending => {
                "an ending by resignation, agreement or timeout is lost; the result is kept"
            }
            Self::SideLines => "side lines are lost: only the main line is written",
            Self::Characters => {
                "characters that this format cannot hold in a tag or a comment were replaced"
            }
            Self::NotAscii => "text outside ASCII is written as UTF-8, which Mzinga cannot read",
            Self::QueenOpening => "a queen opens, which Mzinga and nokamute refuse to load",
        }
    }
}

/// The losses in writing one game.
#[derive(Clone, Copy, Default)]
pub(crate) struct Losses(u8);

impl Losses {
    pub(super) fn add_if(&mut self, is_lost: bool, loss: Loss) {
        self.0 |= u8::from(is_lost) << loss as u8;
    }

    pub fn contains(self, loss: Loss) -> bool {
        self.0 >> loss as u8 & 1 != 0
    }
}

impl Format {
    pub(crate) const fn extension(self) -> &'static str {
        ["pgn", "uhp", "sgf", "jsonl"][self as usize]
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
    pub(crate) fn write(self, game: &Transcript) -> (String, Losses) {
        let (header, mut losses) = (game.header, Losses::default());
        let text = match self {
            Self::Pgn => pgn::write(game, &mut losses),
            Self::Uhp => uhp::write(game),
            Self::Sgf => sgf::write(game, &mut losses),
            Self::JsonLines => json::write(game),
        };
        if self == Self::Uhp {
            let details = Header { comments: Vec::new(), had_side_lines: false, ..header.clone() };
            losses.add_if(details != Header::default(), Loss::Details);
            losses.add_if(!header.comments.is_empty(), Loss::Comments);
            losses.add_if(game.ending.is_event(), Loss::Ending);
        }
        let is_for_engines = matches!(self, Self::Pgn | Self::Uhp);
        losses.add_if(is_for_engines && game.opens_with_queen(), Loss::QueenOpening);
        losses.add_if(header.had_side_lines, Loss::SideLines);
        (text, losses)
    }
}
