//! A compiled query.

use super::comparison::Comparison;
use super::pieces::Pieces;

#[derive(Clone)]
pub(super) enum Node {
    Pieces(Pieces),
    Comparison(Box<Comparison>),
    Not(Box<Node>),
    All(Vec<Node>),
    Any(Vec<Node>),
    Ever(Box<Node>),
    /// `last` holds here, and each of `earlier` held at an earlier position than the next.
    Then {
        memo: usize,
        earlier: Vec<Node>,
        last: Box<Node>,
    },
    /// The node has the same answer throughout a game, so it is evaluated once.
    Constant {
        memo: usize,
        node: Box<Node>,
    },
}

/// The data that a node needs for its answer, cheapest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    Header,
    /// One pass through the game, after which the answer is fixed.
    Game,
    Ply,
    Board,
}

impl Node {
    pub fn need(&self) -> Need {
        match self {
            Self::Pieces(_) | Self::Then { .. } => Need::Board,
            Self::Comparison(comparison) => comparison.need(),
            Self::Not(node) | Self::Constant { node, .. } => node.need(),
            Self::All(nodes) | Self::Any(nodes) => {
                nodes.iter().map(Self::need).max().unwrap_or(Need::Header)
            }
            Self::Ever(_) => Need::Game,
        }
    }

    /// The ply from which on the node cannot hold.
    pub fn horizon(&self) -> usize {
        match self {
            Self::Comparison(comparison) => comparison.horizon(),
            Self::All(nodes) => nodes.iter().map(Self::horizon).min().unwrap_or(usize::MAX),
            Self::Any(nodes) => nodes.iter().map(Self::horizon).max().unwrap_or(0),
            Self::Then { last, .. } => last.horizon(),
            _ => usize::MAX,
        }
    }
}

/// Joins nodes so that the cheapest is evaluated first, and a constant one only once.
#[derive(Default)]
pub(super) struct Builder {
    memos: usize,
}

impl Builder {
    /// Wraps a node that has the same answer throughout a game, so that the answer is cached.
    pub fn remembered(&mut self, node: Node) -> Node {
        if node.need() > Need::Game {
            return node;
        }
        Node::Constant { memo: self.memo(), node: Box::new(node) }
    }

    /// `join` is [`Node::All`] or [`Node::Any`].
    pub fn joined(&mut self, mut nodes: Vec<Node>, join: fn(Vec<Node>) -> Node) -> Node {
        if nodes.len() == 1 {
            return nodes.remove(0);
        }
        nodes.sort_by_cached_key(Node::need);
        // If all are constant, the caller caches the joined node as a whole.
        if nodes.iter().all(|node| node.need() <= Need::Game) {
            return join(nodes);
        }
        join(nodes.into_iter().map(|node| self.remembered(node)).collect())
    }

    pub fn sequence(&mut self, earlier: Vec<Node>, last: Node) -> Node {
        if earlier.is_empty() {
            return last;
        }
        let earlier = earlier.into_iter().map(|node| self.remembered(node)).collect();
        Node::Then { memo: self.memo(), earlier, last: Box::new(self.remembered(last)) }
    }

    fn memo(&mut self) -> usize {
        self.memos += 1;
        self.memos - 1
    }
}
