//! The forced wins in a game, found or missed.

use super::Rows;
use crate::archive::Entry;
use crate::record::game_string;
use crate::replay::Game;
use crate::rules::{Color, Move, Position};
use crate::search::Search;

pub(crate) const COLUMNS: [&str; 12] = [
    "source",
    "index",
    "ply",
    "side",
    "win_in",
    "solution",
    "played",
    "missed",
    "white",
    "black",
    "position",
    "game_string",
];

/// Which forced wins are wanted.
pub(crate) struct Tactics {
    pub depth: usize,
    pub only_missed: bool,
    /// Only those with exactly one winning first move.
    pub only_puzzles: bool,
}

/// A position in which the side to move can force a win.
pub(crate) struct Win<'a> {
    pub ply: usize,
    pub position: &'a Position,
    pub line: Vec<Move>,
    pub played: Option<Move>,
    /// A move was played, and it does not win within the depth.
    pub is_missed: bool,
}

impl Tactics {
    /// Visits the wins of one side, or of both.
    pub fn each_win(&self, game: &Game, side: Option<Color>, mut visit: impl FnMut(Win)) {
        game.walk(|ply, position, played| {
            if side.is_some_and(|side| side != position.side_to_move()) {
                return;
            }
            let mut search = Search::default();
            let Some(line) = search.line(position, self.depth) else { return };
            let is_missed = played.is_some_and(|played| !search.wins(position, played, self.depth));
            if self.only_missed && !is_missed {
                return;
            }
            let moves = if self.only_puzzles { position.legal_moves() } else { Vec::new() };
            if moves
                .into_iter()
                .filter(|&first| search.wins(position, first, self.depth))
                .nth(1)
                .is_none()
            {
                visit(Win { ply, position, line, played, is_missed });
            }
        });
    }
}

impl Win<'_> {
    pub fn solution(&self) -> Vec<String> {
        self.position.spell_line(self.line.iter().copied())
    }

    /// The game up to here, unless other engines would refuse it: a queen opens it, or a
    /// repetition has ended it.
    pub fn game_string(&self, game: &Game) -> Option<String> {
        let is_drawn = game.repetition_ply().is_some_and(|ply| ply <= self.ply);
        let moves = || game.start().spell_line(game.moves().take(self.ply));
        (!is_drawn && !game.transcript().opens_with_queen())
            .then(|| game_string(game.variant(), None, &moves()))
    }

    /// Adds the row. Only a puzzle has its game string, which makes a row long.
    pub fn add_row(&self, entry: &Entry, game: &Game, game_string: Option<&str>, rows: &mut Rows) {
        rows.path(entry.source());
        rows.count(entry.index());
        rows.count(self.ply);
        rows.text(self.position.side_to_move().name());
        rows.count(self.line.len());
        rows.text(self.solution().join(";").as_str());
        rows.display(self.played.map(|played| self.position.spell(played)));
        rows.flag(self.is_missed);
        rows.text(game.white());
        rows.text(game.black());
        rows.compose(|text| self.position.push_string(text));
        rows.text(game_string);
    }
}
