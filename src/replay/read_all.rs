//! The games of a text that is in memory.

use super::{Game, Verdict};
use crate::record::{Cut, Extent, Fault, Splitter, line_ends};
use crate::rules::Rules;

/// A stretch of a text, with the line on which it starts.
pub(crate) struct TextPiece<'a> {
    pub text: &'a str,
    pub line: u64,
    /// Where its game lies, or why it is unreadable. Blank lines and comments have neither.
    pub game: Option<Result<Extent, Fault>>,
}

impl<'a> TextPiece<'a> {
    /// Together they make up the whole text.
    pub fn all(text: &'a str) -> impl Iterator<Item = Self> {
        let mut next_line = 1;
        Splitter::default().cuts(text).map(move |(cut, span)| {
            let line = next_line;
            next_line += line_ends(text[span.clone()].as_bytes());
            let game = match cut {
                Cut::Game(extent) => Some(Ok(extent)),
                Cut::Fault(fault) => Some(Err(fault)),
                Cut::Filler => None,
            };
            Self { text: &text[span], line, game }
        })
    }

    /// Reads and replays its game, if it has one.
    pub fn verdict(&self, rules: Rules) -> Option<Verdict> {
        let mut verdict = match self.game.as_ref()? {
            Ok(extent) => Verdict::of_text(extent, self.text, "", rules),
            Err(fault) => Verdict::unread(fault.clone()),
        };
        verdict.fault = verdict.fault.map(|fault| fault.located(self.text, self.line));
        Some(verdict)
    }
}

impl Game {
    /// Reads and replays each game of a text, in any format, under the default rules.
    ///
    /// ```
    /// let games: Vec<_> = hivetool::Game::read_all("wS1;bG1 wS1-\nwS1;bG1 wQ-\n").collect();
    /// assert!(games[0].is_ok());
    /// assert_eq!(games[1].as_ref().unwrap_err().line(), Some(2));
    /// ```
    pub fn read_all(text: &str) -> impl Iterator<Item = Result<Self, Fault>> {
        TextPiece::all(text).filter_map(|piece| {
            let Verdict { game, fault, .. } = piece.verdict(Rules::default())?;
            fault.map(Err).or(game.map(Ok))
        })
    }
}
