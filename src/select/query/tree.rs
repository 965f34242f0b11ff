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
    /// The last holds, and each held at an earlier position than the next.
    Then {
        memo: usize,
        earlier: Vec<Node>,
        last: Box<Node>,
    },
    /// It is the same throughout a game, so it is asked once.
    Constant {
        memo: usize,
        node: Box<Node>,
    },
}

/// What it takes to answer, from the cheapest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    Header,
    /// One walk through the game, after which the answer stands.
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

    /// From this ply on it cannot hold.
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

/// Joins nodes so that the cheapest is asked first, and a constant one only once.
#[derive(Default)]
pub(super) struct Builder {
    memos: usize,
}

impl Builder {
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
        // If all are constant, the whole is remembered.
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
