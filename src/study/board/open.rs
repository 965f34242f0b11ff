//! Puts a game on a board.

use serde::{Deserialize, Serialize};

use super::sparring::ENGINE_NAME;
use super::{BoardId, BoardView, Sparring};
use crate::replay::{Game, GameTree, Start};
use crate::rules::{Color, Variant};
use crate::study::Study;
use crate::study::reply::Answer;
use crate::study::studies::SavedFile;
use crate::text::lock;

#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(in crate::study) enum Source {
    /// One that is open already.
    Board(BoardId),
    /// A variant or a position string.
    Start(String),
    /// By its number in the list.
    Game(usize),
    /// By the name of its file.
    Study(String),
    /// A new game against the engine.
    Sparring { start: String, date: String, terms: Sparring },
}

impl Study {
    pub fn open(&self, source: Source) -> Answer<BoardView> {
        match source {
            Source::Board(id) => self.with_board(id, |board| Ok(board.view(None))),
            Source::Start(text) => self.open_game(&self.read_start(&text)?),
            Source::Game(number) => {
                let game = self.library.read().game(number)?.clone();
                self.open_game(&game)
            }
            Source::Study(name) => self.open_study(&name),
            Source::Sparring { start, date, terms } => {
                self.start_sparring(&self.read_start(&start)?, &date, terms)
            }
        }
    }

    pub fn read_start(&self, text: &str) -> Answer<Game> {
        Ok(Start::parse(text, Variant::FULL, self.rules())?.to_game(self.rules()))
    }

    /// A game that is over stays as it was played: moves after its end are a side line.
    pub fn open_game(&self, game: &Game) -> Answer<BoardView> {
        let mut tree = self.tree_of(game);
        if game.result().is_some() {
            tree.close();
        }
        Ok(self.add_board(tree, None, None))
    }

    /// All pages that open a study share its board.
    fn open_study(&self, name: &str) -> Answer<BoardView> {
        let is_current = |file: &SavedFile| file.name == name && self.is_unchanged(file);
        let mut boards = lock(&self.boards);
        let mut open = boards.open.iter_mut();
        if let Some(board) = open.find(|board| board.file.as_ref().is_some_and(is_current)) {
            return Ok(board.view(Some(board.tree.last_of_game())));
        }
        drop(boards);
        match self.read_study(name)? {
            (game, None) => self.open_game(&game),
            (game, file) => Ok(self.add_board(self.tree_of(&game), file, None)),
        }
    }

    pub fn tree_of(&self, game: &Game) -> GameTree {
        GameTree::from_game(game, self.rules().repetition)
    }

    /// The side with the user's name, or the one that has played against the engine.
    pub(super) fn my_side_in(&self, game: &Game) -> Option<Color> {
        let named = self.my_name().and_then(|name| self.key_of(&name).side_in(game, None));
        let has_sparred = |side: &Color| {
            game.player(side.opponent()).is_some_and(|name| name.starts_with(ENGINE_NAME))
        };
        named.or(Color::ALL.into_iter().find(has_sparred))
    }
}
