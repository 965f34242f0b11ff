//! From a game to its tree.

use std::str::FromStr;

use super::{GameTree, NodeId};
use crate::record::{Annotation, Annotations, Command, Fault, Transcript};
use crate::replay::{Decision, Game};
use crate::rules::{Move, Repetition, Rules};

impl GameTree {
    /// The tree of a game, with a sense of repetition for the moves to come. Lines that begin with
    /// the same move become one. The comments of a review by release 1.1 or 1.2 become its notes.
    pub fn from_game(game: &Game, repetition: Repetition) -> Self {
        let mut tree = Self::from_position(game.start(), Rules::new(game.rule_set, repetition));
        let migrated = game.migrated_annotations();
        let annotations = migrated.as_ref().unwrap_or(&game.annotations);
        let transcript = Transcript { annotations, ..game.transcript() };
        let annotations = &transcript.timed_annotations();
        let moves: Vec<_> = game.moves().collect();
        let last = tree.read_line(NodeId::ROOT, &moves, annotations, false);
        let is_closed = annotations.commands_after(game.plies()).any(|own| *own == Command::End);
        let goes_on = !tree.at(last).children.is_empty();
        let state = tree.state_mut();
        state.header = transcript.timed_header();
        state.decision = Decision::of(game);
        state.end = Some(last).filter(|_| last != NodeId::ROOT && (is_closed || goes_on));
        for id in tree.nodes.keys().copied().collect::<Vec<_>>() {
            tree.settle_introduction(id);
        }
        tree
    }

    /// Adds a line after a node, and gives its last node.
    fn read_line(
        &mut self,
        parent: NodeId,
        moves: &[Move],
        annotations: &Annotations,
        is_side_line: bool,
    ) -> NodeId {
        let before = self.at(parent).ply;
        let mut line = vec![parent];
        for &played in moves {
            line.push(self.grow(line[line.len() - 1], played));
        }
        let last = line.len() - 1;
        for (ply, annotation) in annotations.iter() {
            let place = ply.saturating_sub(before).min(last);
            match annotation {
                Annotation::SideLine(side) => {
                    let parent = line[place.saturating_sub(1)];
                    self.read_line(parent, &side.moves, &side.annotations, true);
                }
                Annotation::Command(Command::EngineLine) => {
                    self.at_mut(line[place]).ends_engine_line = true;
                }
                _ if is_side_line && place == 0 => {
                    self.at_mut(line[last.min(1)]).introduction.add(annotation.clone());
                }
                _ => self.at_mut(line[place]).notes.add(annotation.clone()),
            }
        }
        line[last]
    }
}

impl From<&Game> for GameTree {
    /// With the usual sense of repetition.
    fn from(game: &Game) -> Self {
        Self::from_game(game, Repetition::default())
    }
}

impl FromStr for GameTree {
    type Err = Fault;

    /// Reads a text that holds exactly one game, under the default rules.
    fn from_str(text: &str) -> Result<Self, Fault> {
        Ok(Self::from(&text.parse::<Game>()?))
    }
}
