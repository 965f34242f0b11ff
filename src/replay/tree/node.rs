//! One move of a tree, with all that is noted on it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::record::{Annotation, Arrow, Command, Mark, ReviewNote};
use crate::rules::Move;

/// Names a node of one [`GameTree`](super::GameTree), through all edits and undos.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NodeId(pub(super) u64);

impl NodeId {
    /// The position before the first move.
    pub const ROOT: Self = Self(0);
}

/// A move and the position after it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    pub(super) parent: Option<NodeId>,
    pub(super) played: Option<Move>,
    pub(super) ply: usize,
    pub(super) children: Vec<NodeId>,
    pub(super) notes: Notes,
    /// What stands before the first move of a side line.
    pub(super) introduction: Notes,
    pub(super) ends_engine_line: bool,
}

/// What is noted on a move and on the position after it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Notes {
    /// What people wrote. A record may have several comments on one move.
    pub comments: Vec<String>,
    /// People's marks. The root can have none.
    pub marks: Vec<Mark>,
    /// What is drawn on the position.
    pub arrows: Vec<Arrow>,
    /// The time that the mover has left.
    pub clock: Option<Duration>,
    /// The time spent on the move.
    pub elapsed: Option<Duration>,
    /// The engine's judgement.
    pub review: Option<ReviewNote>,
    /// Commands of other programs.
    others: Vec<String>,
}

impl Node {
    /// The node before it. The root has none.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// Its move, which belongs to the position of its parent. The root has none.
    pub fn played(&self) -> Option<Move> {
        self.played
    }

    /// The plies from the root to it.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The moves after it. The first continues its line, and the others begin side lines.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    /// Its comments, marks, arrows and times, and the engine's judgement.
    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// The notes before its move, if it begins a side line.
    pub fn introduction(&self) -> &Notes {
        &self.introduction
    }

    pub(super) fn is_bare(&self) -> bool {
        self.notes == Notes::default() && self.introduction == Notes::default()
    }
}

impl Notes {
    /// All comments, one below the other.
    pub fn comment(&self) -> String {
        self.comments.join("\n")
    }

    /// Takes an annotation of a game. The review's mark must come before its note.
    pub(super) fn add(&mut self, annotation: Annotation) {
        match annotation {
            Annotation::Mark(mark) => self.marks.push(mark),
            Annotation::Comment(text) => {
                let text = text.replace("\r\n", "\n").replace('\r', "\n");
                if let Some(Annotation::Comment(text)) = Annotation::comment(&text) {
                    self.comments.push(text);
                }
            }
            Annotation::Command(Command::Arrow(arrow)) => self.arrows.push(arrow),
            Annotation::Command(Command::Clock(time)) => self.clock = Some(time),
            Annotation::Command(Command::Elapsed(time)) => self.elapsed = Some(time),
            Annotation::Command(Command::Review(note)) => {
                let own = self.marks.iter().rposition(|mark| Some(mark) == note.mark.as_ref());
                if let Some(place) = own.filter(|_| note.has_marked_move) {
                    self.marks.remove(place);
                }
                self.review = Some(ReviewNote { has_marked_move: false, ..note });
            }
            Annotation::Command(Command::Other(text)) => self.others.push(text),
            // These are about the shape of the tree.
            Annotation::Command(Command::EngineLine | Command::End | Command::Prose)
            | Annotation::SideLine(_) => {}
        }
    }

    /// As a game holds them. The review's mark stands on the move too, unless a person's does.
    pub(super) fn annotations(&self) -> impl Iterator<Item = Annotation> + use<> {
        let Self { comments, mut marks, arrows, clock, elapsed, mut review, others } = self.clone();
        if let Some(note) = &mut review {
            note.has_marked_move = !marks.iter().any(Mark::judges_the_move);
            marks.extend(note.mark.clone().filter(|_| note.has_marked_move));
        }
        let commands = (clock.map(Command::Clock).into_iter())
            .chain(elapsed.map(Command::Elapsed))
            .chain(arrows.into_iter().map(Command::Arrow))
            .chain(others.into_iter().map(Command::Other))
            .chain(review.map(Command::Review));
        (marks.into_iter().map(Annotation::Mark))
            .chain(commands.map(Annotation::Command))
            .chain(comments.into_iter().map(Annotation::Comment))
    }
}

impl FromIterator<Annotation> for Notes {
    fn from_iter<I: IntoIterator<Item = Annotation>>(annotations: I) -> Self {
        let mut notes = Self::default();
        annotations.into_iter().for_each(|annotation| notes.add(annotation));
        notes
    }
}
