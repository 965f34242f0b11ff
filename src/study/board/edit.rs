//! The edits that a page sends.

use serde::Deserialize;

use super::view::Stated;
use super::{Board, BoardId, BoardView, sparring};
use crate::record::{Mark, Record};
use crate::render::tree::{DrawnCell, arrow_at};
use crate::replay::{EditError, GameTree, NodeId};
use crate::study::Study;
use crate::study::place::legal_move;
use crate::study::reply::{Answer, Refusal};
use crate::study::studies::title_of;
use crate::text::{inert_cell, quoted, trimmed};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::study) struct EditRequest {
    board: BoardId,
    node: NodeId,
    edit: Edit,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum Edit {
    /// A move that the user has made.
    Play(String),
    /// Moves that the page has offered, as in the explorer. These alone make no new file.
    Follow(Vec<String>),
    /// `before` is the comment as the page knew it. If it has changed since, both are kept.
    /// One that `continues` the last edit is the same step of the history.
    Comment {
        text: String,
        before: String,
        continues: bool,
    },
    /// Sets a mark such as `!?`, or removes it if the move has it.
    Mark(String),
    /// Draws an arrow, or removes it if it is there.
    Arrow([DrawnCell; 2]),
    ClearArrows,
    Promote,
    MakeMain,
    Delete,
    Details {
        tags: Vec<(String, String)>,
        stated: Option<Stated>,
    },
    AddReview,
    Undo,
    Redo,
    Save,
    TakeBack,
    Resign,
    StopSparring,
}

impl Study {
    pub fn edit(&self, request: EditRequest) -> Answer<BoardView> {
        self.with_board(request.board, |board| self.apply(board, request.node, &request.edit))
    }

    /// The board gets the edited tree only once that is in its file.
    pub(super) fn apply(&self, board: &mut Board, node: NodeId, edit: &Edit) -> Answer<BoardView> {
        let mut tree = board.tree.clone();
        let focus = change(&mut tree, board, node, edit)?;
        let [before, after] = [&board.tree, &tree].map(GameTree::to_game);
        let text = after.to_exact_pgn();
        let is_changed = text != before.to_exact_pgn();
        let is_work = !matches!(edit, Edit::Follow(_) | Edit::Undo | Edit::Redo);
        let must_save = match board.file {
            Some(_) => is_changed,
            None => is_changed && is_work || matches!(edit, Edit::Save),
        };
        let mut remarks = Vec::new();
        if must_save {
            let read = text.parse::<Record>().and_then(|record| record.replay(self.rules()));
            read.map_err(|fault| format!("this cannot be saved: {fault}"))?;
            let titles = [&before, &after].map(|game| title_of(game, None));
            let saved =
                self.write_study(&text, titles.each_ref().map(String::as_str), board.file.as_ref());
            let (file, is_copy) = saved.map_err(Refusal::unsaved)?;
            board.file = Some(file);
            remarks.extend(is_copy.then_some(
                "This study was changed elsewhere, so your version is saved as a new one.",
            ));
        }
        let is_rearranged = matches!(edit, Edit::Promote | Edit::MakeMain | Edit::Delete);
        if is_rearranged && board.tree.decision().is_some() && after.result().is_none() {
            remarks.push(
                "The game now ends elsewhere, so its result is removed. Undo brings it back.",
            );
        }
        // An edit that changes nothing in the file is no step to undo.
        if is_changed {
            let is_comment = matches!(edit, Edit::Comment { .. });
            // A comment that is back where it began has left no step to go on with.
            board.commented = Some(node).filter(|_| is_comment && !tree.can_redo());
            board.tree = tree;
        }
        board.sparring.take_if(|_| matches!(edit, Edit::StopSparring));
        let mut view = board.view(focus);
        view.remarks.extend(remarks.into_iter().map(String::from));
        Ok(view)
    }
}

/// Gives the node to go to, if that is another.
fn change(tree: &mut GameTree, board: &Board, node: NodeId, edit: &Edit) -> Answer<Option<NodeId>> {
    match edit {
        Edit::Play(text) => return play(tree, node, std::slice::from_ref(text)).map(Some),
        Edit::Follow(moves) => return play(tree, node, moves).map(Some),
        Edit::Comment { text, before, continues } => {
            let current = inert_cell(&tree.get(node)?.notes().comment()).into_owned();
            let is_known = [before.as_str(), trimmed(text), ""].contains(&current.as_str());
            let text = if is_known { text.clone() } else { format!("{current}\n{text}") };
            if *continues && board.commented == Some(node) {
                tree.undo();
            }
            tree.annotate(node, |notes| notes.comments = vec![text])?;
        }
        Edit::Mark(text) => {
            let mark: Mark = text.parse()?;
            tree.annotate(node, |notes| {
                let is_new = notes.marks.iter().all(|own| own.sign() != mark.sign());
                notes.marks.retain(|own| !own.judges_the_move());
                notes.marks.splice(..0, is_new.then_some(mark));
            })?;
        }
        Edit::Arrow(cells) => {
            let arrow = arrow_at(tree, node, *cells).ok_or("that arrow is not on the board")?;
            tree.annotate(node, |notes| match notes.arrows.contains(&arrow) {
                true => notes.arrows.retain(|&own| own != arrow),
                false => notes.arrows.push(arrow),
            })?;
        }
        Edit::ClearArrows => tree.annotate(node, |notes| notes.arrows.clear())?,
        Edit::Promote => drop(tree.promote(node)?),
        Edit::MakeMain => tree.promote_to_main(node)?,
        Edit::Delete => {
            let parent = tree.get(node)?.parent();
            return Ok(tree.remove(node).map(|()| parent)?);
        }
        Edit::Details { tags, stated } => tree.edit(|tree| -> Answer<()> {
            tags.iter().try_for_each(|(name, value)| set_tag(tree, name, value))?;
            Ok(tree.decide(stated.map(Into::into))?)
        })?,
        Edit::AddReview => board.review.as_ref().ok_or("review the game first")?.annotate(tree)?,
        Edit::Undo | Edit::Redo => {
            let _ = if matches!(edit, Edit::Undo) { tree.undo() } else { tree.redo() };
            return Ok(tree.first_change(&board.tree));
        }
        Edit::TakeBack => return sparring::take_back(tree, board.sparring).map(Some),
        Edit::Resign => sparring::resign(tree, board.sparring)?,
        Edit::Save | Edit::StopSparring => {}
    }
    Ok(None)
}

fn play(tree: &mut GameTree, from: NodeId, moves: &[String]) -> Answer<NodeId> {
    tree.edit(|tree| {
        moves.iter().try_fold(from, |id, text| {
            Ok(tree.add_variation(id, legal_move(&tree.position(id)?, text)?)?)
        })
    })
}

fn set_tag(tree: &mut GameTree, name: &str, value: &str) -> Answer<()> {
    tree.set_tag(name, value).map_err(|error| match error {
        EditError::Tag(_) if name == "Date" => {
            format!("there is no date {}; write one as 2024-03-09", quoted(value)).into()
        }
        other => other.into(),
    })
}
