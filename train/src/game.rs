//! A game of self-play, and the line of text that keeps it.
//!
//! A line has the variant, White's score in half points or `*`, and then a word for each ply:
//! `PLAYED`, or `PLAYED:BEST:SCORE` if the position was searched. Moves are action numbers. Nothing
//! in it depends on the net's inputs, so the same games serve any net.

use std::fmt::Write;

use hivetool::{Move, Position, RuleSet, Variant};

pub struct Game {
    pub variant: Variant,
    /// White's score in half points, if the game has ended.
    pub result: Option<u8>,
    pub plies: Vec<Ply>,
}

#[derive(Clone, Copy)]
pub struct Ply {
    pub played: Move,
    /// The move that the search chose, and its score for the mover.
    pub searched: Option<(Move, i16)>,
}

impl Game {
    /// Shows `visit` each ply with the position before it.
    pub fn replay(&self, mut visit: impl FnMut(&Position, Ply)) {
        let mut position = Position::new(self.variant, RuleSet::Standard);
        for &ply in &self.plies {
            visit(&position, ply);
            let _ = position.play(ply.played);
        }
    }

    pub fn to_line(&self) -> String {
        let result = self.result.map_or("*".into(), |result| result.to_string());
        let mut line = format!("{} {result}", self.variant);
        self.replay(|position, ply| {
            let _ = write!(line, " {}", position.action(ply.played));
            if let Some((best, score)) = ply.searched {
                let _ = write!(line, ":{}:{score}", position.action(best));
            }
        });
        line + "\n"
    }

    /// `None` if the line is damaged.
    pub fn from_line(line: &str) -> Option<Self> {
        let mut words = line.split(' ');
        let variant = words.next()?.parse().ok()?;
        let result = words.next()?.parse().ok();
        let mut position = Position::new(variant, RuleSet::Standard);
        let mut plies = Vec::new();
        for word in words {
            let mut parts = word.split(':');
            let read_move = |text: &str| position.move_of_action(text.parse().ok()?);
            let played = read_move(parts.next()?)?;
            let searched = match parts.next() {
                Some(best) => Some((read_move(best)?, parts.next()?.parse().ok()?)),
                None => None,
            };
            position.play(played).ok()?;
            plies.push(Ply { played, searched });
        }
        Some(Self { variant, result, plies })
    }
}
