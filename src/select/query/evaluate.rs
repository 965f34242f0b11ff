//! Evaluates a query on one game, for one side. No position is built if the header decides the
//! answer.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use super::Query;
use super::tree::QueryNode;
use crate::rules::Color;
use crate::select::Scene;

pub(super) struct QueryEvaluator<'a> {
    root: &'a QueryNode,
    game: Scene<'a>,
    /// For each node with a memo, the first ply at which it can hold, once that is known. A query
    /// that needs only the header uses none.
    memos: Vec<Option<usize>>,
    buffers: [String; 2],
}

const NEVER: usize = usize::MAX;

impl<'a> QueryEvaluator<'a> {
    pub fn new(query: &'a Query, game: &Scene<'a>, my: Option<Color>) -> Self {
        let game = Scene { my: my.unwrap_or(Color::White), ..game.clone() };
        Self { root: &query.root, game, memos: Vec::new(), buffers: Default::default() }
    }

    /// The first ply before `end` at which the query holds.
    pub fn first(mut self, end: usize) -> Option<usize> {
        self.first_in(self.root, 0..end)
    }

    pub fn all(mut self) -> Vec<usize> {
        let mut plies = Vec::new();
        let _ = self.each_in(self.root, 0..NEVER, |ply| {
            plies.push(ply);
            Continue::<()>(())
        });
        plies
    }

    fn first_in(&mut self, node: &QueryNode, plies: Range<usize>) -> Option<usize> {
        self.each_in(node, plies, Break).break_value()
    }

    /// Visits those of these plies at which a node holds.
    fn each_in<B>(
        &mut self,
        node: &QueryNode,
        plies: Range<usize>,
        mut visit: impl FnMut(usize) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let game = self.game.game;
        let mut plies = plies.start..plies.end.min(node.ply_limit()).min(game.plies() + 1);
        if plies.is_empty() {
            return Continue(());
        }
        let constant_answer = match node {
            // This node is evaluated only once, so its answer need not be cached.
            QueryNode::Constant { node, .. } => Some(self.holds(node, &self.game.clone())),
            _ => self.constant_answer(node),
        };
        match constant_answer {
            Some(false) => return Continue(()),
            Some(true) => return plies.try_for_each(visit),
            None => {}
        }
        let whole = self.game.clone();
        let mut position = game.position_after(plies.start);
        for ply in plies {
            let played = game.steps.get(ply).map(|step| step.played);
            if self.holds(node, &whole.at(ply, &position, played)) {
                visit(ply)?;
            }
            if let Some(played) = played {
                position.play_unchecked(played);
            }
        }
        Continue(())
    }

    /// The answer, if it is known to be the same at every position.
    fn constant_answer(&mut self, node: &QueryNode) -> Option<bool> {
        match node {
            QueryNode::Constant { .. } if !node.is_judged() => {
                Some(self.holds(node, &self.game.clone()))
            }
            QueryNode::Not(node) => self.constant_answer(node).map(|holds| !holds),
            QueryNode::All(nodes) => self.has_constant_answer(nodes, false).then_some(false),
            QueryNode::Any(nodes) => self.has_constant_answer(nodes, true).then_some(true),
            QueryNode::Then { last, .. } => self.constant_answer(last).filter(|&holds| !holds),
            _ => None,
        }
    }

    fn has_constant_answer(&mut self, nodes: &[QueryNode], answer: bool) -> bool {
        nodes.iter().any(|node| self.constant_answer(node) == Some(answer))
    }

    fn holds(&mut self, node: &QueryNode, scene: &Scene) -> bool {
        match node {
            QueryNode::Pieces(pieces) => !pieces.select(scene).is_empty(),
            QueryNode::Comparison(comparison) => comparison.holds(scene, &mut self.buffers),
            QueryNode::Not(node) => !self.holds(node, scene),
            QueryNode::All(nodes) => nodes.iter().all(|node| self.holds(node, scene)),
            QueryNode::Any(nodes) => nodes.iter().any(|node| self.holds(node, scene)),
            QueryNode::Ever(node) => self.first_in(node, 0..NEVER).is_some(),
            QueryNode::Constant { memo, node } => {
                let from =
                    self.memoized(*memo, |evaluator| evaluator.holds(node, scene).then_some(0));
                from != NEVER
            }
            QueryNode::Then { memo, earlier, last } => {
                let from = self.memoized(*memo, |evaluator| {
                    let after = |from, node| Some(evaluator.first_in(node, from..NEVER)? + 1);
                    earlier.iter().try_fold(0, after)
                });
                scene.ply >= from && self.holds(last, scene)
            }
        }
    }

    fn memoized(&mut self, memo: usize, find: impl FnOnce(&mut Self) -> Option<usize>) -> usize {
        if self.memos.len() <= memo {
            self.memos.resize(memo + 1, None);
        }
        let from = self.memos[memo].unwrap_or_else(|| find(self).unwrap_or(NEVER));
        self.memos[memo] = Some(from);
        from
    }
}
