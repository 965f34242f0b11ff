//! The games that pages have open. The server owns each tree, its history and its file, so an edit is
//! either saved or refused.

mod edit;
mod open;
mod review;
mod sparring;
mod view;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(super) use edit::EditRequest;
pub(super) use open::Source;
pub(super) use review::JudgeRequest;
use sparring::Sparring;
pub(super) use view::BoardView;

use super::Study;
use super::reply::Answer;
use super::studies::SavedFile;
use crate::render::tree::Verdict;
use crate::replay::{GameTree, NodeId};
use crate::review::Review;
use crate::rules::Color;
use crate::text::lock;

/// Beyond so many, the one that has been unused for longest is closed.
const MOST_BOARDS: usize = 200;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BoardId(u64);

struct Board {
    id: BoardId,
    tree: GameTree,
    /// A game that has only been looked at has none.
    file: Option<SavedFile>,
    /// Counts the views, so that a page knows the later of two.
    revision: u64,
    /// The node whose comment was the last edit.
    commented: Option<NodeId>,
    /// On the moves that were asked about. They are no part of the history, so no undo takes them.
    verdicts: HashMap<NodeId, Verdict>,
    /// The latest review of the main line, and whether the user has asked to see one.
    review: Option<Arc<Review>>,
    shows_review: bool,
    my_side: Option<Color>,
    sparring: Option<Sparring>,
}

/// The one that was last used comes first.
#[derive(Default)]
pub(super) struct Boards {
    open: VecDeque<Board>,
    last_id: BoardId,
}

impl Boards {
    /// Its board stays open, without a file.
    pub fn forget_file(&mut self, name: &str) {
        for board in &mut self.open {
            board.file.take_if(|file| file.name == name);
        }
    }
}

impl Study {
    /// It is shown at the last move of its game.
    fn add_board(
        &self,
        tree: GameTree,
        file: Option<SavedFile>,
        sparring: Option<Sparring>,
    ) -> BoardView {
        let my_side = self.my_side_in(&tree.to_game());
        let last = tree.last_of_game();
        let Boards { open, last_id } = &mut *lock(&self.boards);
        last_id.0 += 1;
        open.truncate(MOST_BOARDS - 1);
        open.push_front(Board {
            id: *last_id,
            tree,
            file,
            revision: 0,
            commented: None,
            verdicts: HashMap::new(),
            review: None,
            shows_review: false,
            my_side,
            sparring,
        });
        open[0].view(Some(last))
    }

    /// No other request gets at any board meanwhile, so `work` must not search.
    fn with_board<T>(&self, id: BoardId, work: impl FnOnce(&mut Board) -> Answer<T>) -> Answer<T> {
        let open = &mut lock(&self.boards).open;
        let place = open.iter().position(|board| board.id == id);
        let board = place.and_then(|place| open.remove(place));
        open.push_front(board.ok_or("this game is no longer open; open it again")?);
        work(&mut open[0])
    }
}
