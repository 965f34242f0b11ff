//! A game against the engine.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::edit::Edit;
use super::{BoardId, BoardView};
use crate::render::tree::Side;
use crate::replay::{Decision, Game, GameInProgress, GameTree, NodeId};
use crate::rules::Color;
use crate::search::{Level, Limit};
use crate::study::Study;
use crate::study::engine::engine_for;
use crate::study::reply::{Answer, Call};

/// How long level 10 thinks about a move.
const THINKING_TIME: Duration = Duration::from_secs(1);
/// The level follows it.
pub(super) const ENGINE_NAME: &str = "hivetool level";
const NOT_SPARRING: &str = "this is no game against the engine";

#[derive(Clone, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::study) struct Sparring {
    /// The user's.
    side: Side,
    level: u8,
    seed: u32,
}

impl Sparring {
    fn level(self) -> Answer<Level> {
        Ok(Level::new(self.level).ok_or("levels run from 1 to 10")?)
    }
}

impl Study {
    /// The moves that led to the start are not the user's, so they stay out of the game.
    pub(super) fn start_sparring(
        &self,
        start: &Game,
        date: &str,
        terms: Sparring,
    ) -> Answer<BoardView> {
        terms.level()?;
        let side = Color::from(terms.side);
        let mut game = GameInProgress::from_position(start.start(), self.rules());
        game.set_player(side, &self.my_name().unwrap_or("Me".into()));
        game.set_player(side.opponent(), &format!("{ENGINE_NAME} {}", terms.level));
        game.set_tag("Date", date)?;
        Ok(self.add_board(self.tree_of(&game.to_game()), None, Some(terms)))
    }

    /// Plays the engine's move, if it is the engine's turn.
    pub fn engine_move(&self, id: BoardId, call: &Call<()>) -> Answer<BoardView> {
        let (tree, terms) = self.with_board(id, |board| {
            Ok((board.tree.clone(), board.sparring.ok_or(NOT_SPARRING)?))
        })?;
        let last = tree.last_of_game();
        let game = tree.game_to(last)?;
        let end = Instant::now() + THINKING_TIME;
        let stop = || !call.is_wanted() || Instant::now() > end;
        let mut engine = engine_for(self.rules());
        let chosen =
            engine.play(&game.trail(), terms.level()?, terms.seed.into(), Limit::None, stop);
        let is_its_turn = game.position().side_to_move() != terms.side.into();
        self.with_board(id, |board| {
            let is_open =
                board.tree.last_of_game() == last && board.tree.to_game().result().is_none();
            match chosen.filter(|_| is_its_turn && is_open && call.is_wanted()) {
                Some(own) => {
                    self.apply(board, last, &Edit::Follow(vec![game.position().spell(own)]))
                }
                None => Ok(board.view(None)),
            }
        })
    }
}

/// Gives the position before the user's last move, which is removed.
pub(super) fn take_back(tree: &mut GameTree, terms: Option<Sparring>) -> Answer<NodeId> {
    let side = terms.ok_or(NOT_SPARRING)?.side.into();
    let (game, line) = (tree.to_game(), tree.main_line());
    let ply = (0..game.plies()).rfind(|&ply| game.side_to_move(ply) == side);
    let ply = ply.ok_or("you have made no move")?;
    tree.remove(line[ply + 1])?;
    Ok(line[ply])
}

pub(super) fn resign(tree: &mut GameTree, terms: Option<Sparring>) -> Answer<()> {
    let side = terms.ok_or(NOT_SPARRING)?.side.into();
    Ok(tree.edit(|tree| {
        tree.close();
        tree.decide(Some(Decision::Resignation(side)))
    })?)
}
