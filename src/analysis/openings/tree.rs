//! The graph as a tree of lines from the start, each position under one line.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::convert::Infallible;

use petgraph::graph::{EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;

use super::graph::{MoveTally, OpeningGraph};
use super::judge::MoveJudgement;
use super::meeting::Against;
use super::path::Example;
use crate::analysis::Results;
use crate::rules::{Move, Position};

/// How much of the graph to list.
#[derive(Clone, Copy)]
pub(crate) enum TreeExtent {
    /// Every move that was played in so many games or more.
    AtLeast(u64),
    /// So many of the most played moves.
    Leading(usize),
}

/// So many first moves are among the leading ones, however rare.
const FIRST_MOVES: usize = 8;

/// One move of the tree.
pub(crate) struct TreeMove<'a> {
    pub(super) edge: EdgeIndex,
    pub depth: usize,
    /// The moves from the start, this one included, joined by `;`.
    pub line: &'a str,
    pub spelled: &'a str,
    pub before: &'a Position,
    pub played: Move,
    pub tally: MoveTally,
    /// Its part of the games that went on from its position.
    pub share: f64,
    /// The games that reach the position after it, by any moves.
    pub reached: Results,
    pub example: &'a Example,
    pub example_plies: u32,
    /// Numbers for the positions before and after it. The start is 0.
    pub nodes: (usize, usize),
    /// Whether the position after it stands under another line.
    pub is_transposition: bool,
    pub is_last: bool,
    /// Whether the list has no move from the position after it.
    pub is_leaf: bool,
    /// Only where two players' games meet.
    pub against: Option<Against>,
    pub judgement: Option<&'a MoveJudgement>,
}

impl TreeMove<'_> {
    /// Whether it only leads on to a position where the two players meet again.
    pub fn is_detour(&self) -> bool {
        self.against.is_some_and(|against| against.before.games() == 0)
    }

    /// The engine's best move in its position.
    pub fn best(&self) -> Option<String> {
        Some(self.before.spell(self.judgement?.best_in(self.before)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum EdgeRole {
    Hidden,
    Transposition,
    Main,
}

impl OpeningGraph {
    /// Visits the moves depth first, the most played first.
    pub fn for_each_move<E>(
        &self,
        extent: TreeExtent,
        mut visit: impl FnMut(&TreeMove) -> Result<(), E>,
    ) -> Result<(), E> {
        let roles = self.choose(extent);
        let mut walk = TreeWalk { source: self, roles, line: String::new(), visit: &mut visit };
        walk.descend(self.root, &mut self.start.clone(), 1)
    }

    /// As [`OpeningGraph::for_each_move`], with a `visit` that cannot fail.
    pub fn walk(&self, extent: TreeExtent, mut visit: impl FnMut(&TreeMove)) {
        let Ok(()) = self.for_each_move(extent, |found| -> Result<(), Infallible> {
            visit(found);
            Ok(())
        });
    }

    /// The moves that are listed.
    pub(super) fn listed(&self, extent: TreeExtent) -> impl Iterator<Item = EdgeIndex> + use<> {
        let roles = self.choose(extent).into_iter().enumerate();
        roles.filter(|&(_, role)| role != EdgeRole::Hidden).map(|(index, _)| EdgeIndex::new(index))
    }

    pub(super) fn source_of(&self, edge: EdgeIndex) -> NodeIndex {
        self.graph.raw_edges()[edge.index()].source()
    }

    pub(super) fn target_of(&self, edge: EdgeIndex) -> NodeIndex {
        self.graph.raw_edges()[edge.index()].target()
    }

    fn choose(&self, extent: TreeExtent) -> Vec<EdgeRole> {
        let (least, most) = match extent {
            TreeExtent::AtLeast(games) => (games.max(1), usize::MAX),
            TreeExtent::Leading(moves) => (1, moves),
        };
        let mut roles = vec![EdgeRole::Hidden; self.graph.edge_count()];
        let mut is_listed = vec![false; self.graph.node_count()];
        let mut waiting = BinaryHeap::new();
        let offer = |node: NodeIndex, depth: usize, waiting: &mut BinaryHeap<_>| {
            let moves = self.moves_from(node).into_iter().filter(|&(_, games)| games >= least);
            waiting.extend(moves.enumerate().map(|(rank, (edge, games))| {
                // A whole list goes level by level, which puts each position under a shortest line.
                let urgency = match extent {
                    TreeExtent::AtLeast(_) => 0,
                    TreeExtent::Leading(_) if depth == 1 && rank < FIRST_MOVES => u32::MAX,
                    TreeExtent::Leading(_) => games as u32,
                };
                (urgency, Reverse(depth as u32), games as u32, Reverse(edge))
            }));
        };
        is_listed[self.root.index()] = true;
        offer(self.root, 1, &mut waiting);
        for _ in 0..most {
            let Some((_, Reverse(depth), _, Reverse(edge))) = waiting.pop() else { break };
            let target = self.target_of(edge);
            // Where two players meet, a position stands under a line of the first player's.
            let is_foreign =
                self.graph[edge].tally.games() == 0 && self.graph.edges(target).next().is_some();
            let is_new = !is_foreign && !std::mem::replace(&mut is_listed[target.index()], true);
            roles[edge.index()] = if is_new { EdgeRole::Main } else { EdgeRole::Transposition };
            if is_new && (depth as usize) < self.depth {
                offer(target, depth as usize + 1, &mut waiting);
            }
        }
        roles
    }

    /// The moves from a position with their games, the most played first. Where two players meet,
    /// they are the games of the one who has more.
    pub(super) fn moves_from(&self, node: NodeIndex) -> Vec<(EdgeIndex, u64)> {
        let edges = self.graph.edges(node);
        let games = |edge: EdgeIndex| {
            let against = self.against(edge).map_or(0, |against| against.played.games());
            self.graph[edge].tally.games().max(against)
        };
        let mut moves: Vec<_> = edges.map(|edge| (edge.id(), games(edge.id()))).collect();
        moves.sort_unstable_by_key(|&(edge, games)| (Reverse(games), edge));
        moves
    }
}

struct TreeWalk<'a, E> {
    source: &'a OpeningGraph,
    roles: Vec<EdgeRole>,
    line: String,
    visit: &'a mut dyn FnMut(&TreeMove) -> Result<(), E>,
}

impl<E> TreeWalk<'_, E> {
    fn descend(&mut self, node: NodeIndex, position: &mut Position, depth: usize) -> Result<(), E> {
        let mut moves = self.source.moves_from(node);
        let total: u64 = moves.iter().map(|&(id, _)| self.source.graph[id].tally.games()).sum();
        moves.retain(|(edge, _)| self.roles[edge.index()] != EdgeRole::Hidden);
        let Some(&(last, _)) = moves.last() else { return Ok(()) };
        let frame = position.orient().0;
        let stem = self.line.len();
        for (id, _) in moves {
            let edge = &self.source.graph[id];
            let target = self.source.target_of(id);
            let played = edge.played.map_or(Move::PASS, |played| played.in_image(position, &frame));
            self.line.extend((stem > 0).then_some(';'));
            let start = self.line.len();
            position.push_move(played, &mut self.line);
            let is_transposition = self.roles[id.index()] == EdgeRole::Transposition;
            (self.visit)(&TreeMove {
                edge: id,
                against: self.source.against(id),
                judgement: self.source.judgements.get(&id),
                depth,
                line: &self.line,
                spelled: &self.line[start..],
                before: position,
                played,
                tally: edge.tally,
                share: edge.tally.games() as f64 / total.max(1) as f64,
                example: &self.source.examples[edge.example as usize],
                example_plies: edge.example_plies,
                reached: self.source.graph[target].results(),
                nodes: (node.index(), target.index()),
                is_transposition,
                is_last: id == last,
                is_leaf: self
                    .source
                    .graph
                    .edges(target)
                    .all(|onward| self.roles[onward.id().index()] == EdgeRole::Hidden),
            })?;
            if !is_transposition {
                position.after(played, |next| self.descend(target, next, depth + 1))?;
            }
            self.line.truncate(stem);
        }
        Ok(())
    }
}
