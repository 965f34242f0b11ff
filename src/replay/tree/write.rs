//! From a tree to its game.

use std::fmt;

use super::{EditError, GameTree, NodeId};
use crate::record::{Annotation, Annotations, Command, SideLine};
use crate::replay::{Game, GameInProgress};

impl GameTree {
    /// The main line as a game, with all else as its annotations.
    pub fn to_game(&self) -> Game {
        let unplayed = || GameInProgress::from_position(self.start().clone(), self.rules).to_game();
        // Every edit has checked that the main line can be played.
        let game = self.bare_game().unwrap_or_else(|_| unplayed());
        self.annotated(Game { header: self.state.header.clone(), ..game })
    }

    /// The main line and its result.
    pub(super) fn bare_game(&self) -> Result<Game, EditError> {
        let mut game = self.game_to(self.last_of_game())?;
        if let Some(decision) = self.decision().filter(|_| game.outcome().is_none()) {
            game.decide(decision)?;
        }
        Ok(game.to_game())
    }

    /// Gives a game with the moves of the main line the annotations of this tree.
    pub(crate) fn annotated(&self, game: Game) -> Game {
        let mut annotations = self.write_line(NodeId::ROOT).annotations;
        if let Some(end) = self.state.end.filter(|&end| end == self.last_of_game()) {
            annotations.insert(self.at(end).ply, self.write_end(end));
        }
        let mut game = Game { annotations, ..game };
        if game.migrated_annotations().is_some() {
            game.annotations.insert(0, Annotation::Command(Command::Prose));
        }
        game
    }

    fn write_line(&self, first: NodeId) -> SideLine {
        let mut line = SideLine { moves: Vec::new(), annotations: Annotations::default() };
        for id in self.line_from(first) {
            let node = self.at(id);
            line.moves.extend(node.played);
            line.annotations.extend(node.ply.saturating_sub(1), node.introduction.annotations());
            line.annotations.extend(node.ply, node.notes.annotations());
            if node.ends_engine_line {
                line.annotations.push(node.ply, Annotation::Command(Command::EngineLine));
            }
            let siblings = node.parent.map_or(&[][..], |parent| &self.at(parent).children);
            for &other in siblings.strip_prefix(&[id]).unwrap_or_default() {
                line.annotations.push(node.ply, Annotation::SideLine(self.write_line(other)));
            }
        }
        line.annotations.sort();
        line
    }

    /// A side line must replace a move, so one that follows the end repeats the last move.
    fn write_end(&self, end: NodeId) -> Annotation {
        let Some(&next) = self.at(end).children.first() else {
            return Annotation::Command(Command::End);
        };
        let mut line = self.write_line(next);
        line.moves.splice(..0, self.at(end).played);
        Annotation::SideLine(line)
    }
}

impl fmt::Display for GameTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_game().to_exact_pgn())
    }
}
