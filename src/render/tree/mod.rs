//! A game tree as the scripts of all pages draw it.

mod verdict;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use verdict::{ReviewView, Verdict};

use super::drawing::{self, DrawnStep};
use crate::record::Arrow;
use crate::replay::{GameTree, NodeId, Notes};
use crate::rules::{Color, Hex, Move, MoveKind, Piece, Plane, Position};
use crate::text::{inert_cell, rounded};

/// A cell of a page's board, as `q` and `r`.
pub(crate) type DrawnCell = [i32; 2];

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Side {
    White,
    Black,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TreeView {
    /// The string of the first position.
    start: String,
    setup: Vec<DrawnStep>,
    /// All pieces of the variant.
    pieces: Vec<&'static str>,
    first_side: Side,
    /// The root comes first, and each line before its side lines.
    nodes: Vec<NodeView>,
    /// The last move of the game.
    end: NodeId,
}

/// Most moves have no notes, so what is empty is left out.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct NodeView {
    id: NodeId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    parent: Option<NodeId>,
    text: String,
    /// The root and a pass have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    step: Option<DrawnStep>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_throw: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_engine_line: bool,
    /// People's marks, as signs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    marks: Vec<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    comment: String,
    /// The comment before the first move of a side line.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    introduction: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    arrows: Vec<[DrawnCell; 2]>,
    /// The seconds spent on the move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    spent: Option<f64>,
    /// The seconds that the mover has left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clock: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    verdict: Option<Verdict>,
    /// The string of its position, where a page offers that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    position: Option<String>,
}

/// A legal move, as a page offers it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Choice {
    text: String,
    /// A pass has none.
    pub step: Option<DrawnStep>,
    /// The pieces that can make this move as a throw.
    pub throwers: Vec<&'static str>,
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        [Self::White, Self::Black][color as usize]
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        Self::ALL[side as usize]
    }
}

impl Choice {
    pub fn new(position: &Position, mut plane: Plane, legal: Move) -> Self {
        Self {
            text: position.spell(legal),
            step: drawing::step(&mut plane, position, legal),
            throwers: position.throwers_of(legal).map(Piece::name).collect(),
        }
    }
}

impl TreeView {
    /// Without a verdict from `judge`, a move has that of the review that is stored in the tree.
    pub fn new(tree: &GameTree, judge: impl Fn(NodeId, &Position) -> Option<Verdict>) -> Self {
        let start = tree.start();
        let mut nodes = Vec::new();
        let root = NodeView::new(tree, NodeId::ROOT);
        tree.walk((root, Plane::new(start)), |id, position, (mut view, plane)| {
            let notes = tree.at(id).notes();
            view.arrows = notes.arrows.iter().map(|&own| drawn(own, &plane, position)).collect();
            nodes.push(view);
            let describe = |&child: &NodeId| {
                let played = tree.at(child).played()?;
                let verdict = judge(child, position).or_else(|| Verdict::stored(tree, child));
                let mut after = plane;
                let view = NodeView {
                    text: position.spell(played),
                    step: drawing::step(&mut after, position, played),
                    is_throw: position.judge(played) == Ok(MoveKind::Throw),
                    verdict: verdict.map(|verdict| verdict.drawn(plane, position)),
                    ..NodeView::new(tree, child)
                };
                Some((child, (view, after)))
            };
            tree.at(id).children().iter().filter_map(describe).collect()
        });
        if nodes.iter().any(|node| node.clock.is_some()) {
            add_times_spent(tree, &mut nodes);
        }
        Self {
            start: start.to_string(),
            setup: drawing::setup(start),
            pieces: start.variant().pieces().map(Piece::name).collect(),
            first_side: start.side_to_move().into(),
            nodes,
            end: tree.last_of_game(),
        }
    }

    /// Gives each node the string of its position.
    pub fn add_positions(&mut self, tree: &GameTree) {
        let mut nodes = self.nodes.iter_mut();
        tree.walk((), |id, position, ()| {
            if let Some(node) = nodes.next() {
                node.position = Some(position.to_string());
            }
            tree.at(id).children().iter().map(|&child| (child, ())).collect()
        });
    }
}

impl NodeView {
    /// With all that needs no position.
    fn new(tree: &GameTree, id: NodeId) -> Self {
        let node = tree.at(id);
        let comment = |notes: &Notes| inert_cell(&notes.comment()).into_owned();
        Self {
            id,
            parent: node.parent(),
            text: String::new(),
            step: None,
            is_throw: false,
            is_engine_line: tree.is_engine_line(id),
            marks: node.notes().marks.iter().map(|mark| mark.sign().to_owned()).collect(),
            comment: comment(node.notes()),
            introduction: comment(node.introduction()),
            arrows: Vec::new(),
            spent: node.notes().elapsed.map(seconds),
            clock: node.notes().clock.map(seconds),
            verdict: None,
            position: None,
        }
    }
}

/// On the main line, the time spent also follows from the clocks.
fn add_times_spent(tree: &GameTree, nodes: &mut [NodeView]) {
    let (main_line, clocks) = (tree.main_line(), tree.to_game().clocks());
    for node in nodes.iter_mut().skip(1) {
        let ply = tree.at(node.id).ply();
        if main_line.get(ply) == Some(&node.id) {
            node.spent = node.spent.or(clocks.spent(ply - 1).map(seconds));
        }
    }
}

fn seconds(time: Duration) -> f64 {
    rounded(time.as_secs_f64(), 1)
}

fn drawn(Arrow { from, to }: Arrow, plane: &Plane, position: &Position) -> [DrawnCell; 2] {
    let [q, r] = plane.corner(position);
    [from, to].map(|hex| [q + i32::from(hex.q), r + i32::from(hex.r)])
}

/// The position after some moves, and where a page draws its pieces.
pub(super) fn plane_at(
    start: &Position,
    moves: impl IntoIterator<Item = Move>,
) -> (Position, Plane) {
    let (mut position, mut plane) = (start.clone(), Plane::new(start));
    for played in moves {
        plane.play(&position, played);
        position.play_unchecked(played);
    }
    (position, plane)
}

/// An arrow that was drawn on a node's board, unless it lies far outside that.
pub(crate) fn arrow_at(tree: &GameTree, id: NodeId, cells: [DrawnCell; 2]) -> Option<Arrow> {
    let (position, plane) = plane_at(tree.start(), tree.moves_to(id).ok()?);
    let corner = plane.corner(&position);
    let [from, to] = cells.map(|cell| {
        let along = |axis: usize| i16::try_from(cell[axis].checked_sub(corner[axis])?).ok();
        Some(Hex::new(along(0)?, along(1)?))
    });
    Some(Arrow { from: from?, to: to? })
}
