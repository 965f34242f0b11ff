//! Writes HOP: a depth-first walk over the ground, and then the pieces on top.

use std::fmt::Write;

use crate::rules::{Bug, Color, Hex, Piece, Position};

/// The signs that turn by so many sixths clockwise.
const TURNS: [&str; 6] = ["", "-", "--", "---", "++", "+"];

impl Position {
    /// As HOP, the notation of hivegame.com. It has no numbers for pieces of one kind.
    ///
    /// ```
    /// let position: hivetool::Position = "Base:b:wQwA1/.bA1+wB1".parse()?;
    /// assert_eq!(position.to_hop(), "base,QA-a3=B,b");
    /// assert_eq!(position.to_hop().parse::<hivetool::Position>()?.id(), position.id());
    /// # Ok::<(), hivetool::ParseError>(())
    /// ```
    pub fn to_hop(&self) -> String {
        let mut walk = HopWriter { position: self, text: String::new(), cells: Vec::new() };
        let order = self.reading_order();
        if let Some(first) = order.pieces().first().and_then(|&piece| self.hex_of(piece)) {
            walk.visit(first, 0);
        }
        for (number, hex) in (1..).zip(walk.cells.clone()) {
            for piece in self.stack_at(hex).skip(1) {
                let _ = write!(walk.text, "{number}=");
                walk.push_piece(piece);
            }
        }
        let expansions = [Bug::Mosquito, Bug::Ladybug, Bug::Pillbug].into_iter();
        let added: String =
            expansions.filter(|&bug| self.variant().has(bug)).map(Bug::letter).collect();
        let plus = if added.is_empty() { "" } else { "+" };
        let side = self.side_to_move().letter();
        format!("base{plus}{added}{},{},{side}", added.to_lowercase(), walk.text)
    }
}

struct HopWriter<'a> {
    position: &'a Position,
    text: String,
    /// The cells visited, each of which has its place from 1 as its number.
    cells: Vec<Hex>,
}

impl HopWriter<'_> {
    /// Writes the piece on the ground of a cell, and all that can be reached from it.
    fn visit(&mut self, hex: Hex, heading: usize) {
        let Some(piece) = self.position.stack_at(hex).next() else { return };
        self.push_piece(piece);
        self.cells.push(hex);
        let number = self.cells.len();
        // Straight on comes first, since a branch from a number must turn.
        for turn in [0, 1, 5, 2, 4, 3] {
            let direction = (heading + turn) % 6;
            let next = hex.neighbours()[direction];
            if self.position.top_at(next).is_none() || self.cells.contains(&next) {
                continue;
            }
            if self.cells.len() > number {
                self.text += &number.to_string();
            }
            self.text += TURNS[turn];
            self.visit(next, direction);
        }
    }

    fn push_piece(&mut self, piece: Piece) {
        let letter = piece.bug().letter();
        let is_white = piece.color() == Color::White;
        self.text.push(if is_white { letter } else { letter.to_ascii_lowercase() });
        if self.position.resting_piece() == Some(piece) {
            self.text.push('!');
        }
    }
}
