//! A compiled query.

use super::comparison::QueryComparison;
use super::pieces::PiecePhrase;

#[derive(Clone)]
pub(super) enum QueryNode {
    Pieces(PiecePhrase),
    Comparison(Box<QueryComparison>),
    Not(Box<QueryNode>),
    All(Vec<QueryNode>),
    Any(Vec<QueryNode>),
    Ever(Box<QueryNode>),
    /// `last` holds here, and each of `earlier` held at an earlier position than the next.
    Then {
        memo: usize,
        earlier: Vec<QueryNode>,
        last: Box<QueryNode>,
    },
    /// The node has the same answer throughout a game, so it is evaluated once.
    Constant {
        memo: usize,
        node: Box<QueryNode>,
    },
}

/// The data that a node needs for its answer, cheapest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum RequiredData {
    Header,
    /// One pass through the game, after which the answer is fixed.
    Game,
    Ply,
    Board,
}

impl QueryNode {
    pub fn required_data(&self) -> RequiredData {
        match self {
            Self::Pieces(_) | Self::Then { .. } => RequiredData::Board,
            Self::Comparison(comparison) => comparison.required_data(),
            Self::Not(node) | Self::Constant { node, .. } => node.required_data(),
            Self::All(nodes) | Self::Any(nodes) => {
                nodes.iter().map(Self::required_data).max().unwrap_or(RequiredData::Header)
            }
            Self::Ever(_) => RequiredData::Game,
        }
    }

    /// Whether it names a judged fact. Such a node is asked last, since it costs a search.
    pub fn is_judged(&self) -> bool {
        match self {
            Self::Pieces(_) => false,
            Self::Comparison(comparison) => comparison.is_judged(),
            Self::Not(node) | Self::Ever(node) | Self::Constant { node, .. } => node.is_judged(),
            Self::All(nodes) | Self::Any(nodes) => nodes.iter().any(Self::is_judged),
            Self::Then { earlier, last, .. } => {
                last.is_judged() || earlier.iter().any(Self::is_judged)
            }
        }
    }

    /// The ply from which on the node cannot hold.
    pub fn ply_limit(&self) -> usize {
        match self {
            Self::Comparison(comparison) => comparison.ply_limit(),
            Self::All(nodes) => nodes.iter().map(Self::ply_limit).min().unwrap_or(usize::MAX),
            Self::Any(nodes) => nodes.iter().map(Self::ply_limit).max().unwrap_or(0),
            Self::Then { last, .. } => last.ply_limit(),
            _ => usize::MAX,
        }
    }
}

/// Joins nodes so that the cheapest is evaluated first, and a constant one only once.
#[derive(Default)]
pub(super) struct NodeBuilder {
    memos: usize,
}

impl NodeBuilder {
    /// Wraps a node that has the same answer throughout a game, so that the answer is cached.
    pub fn cached(&mut self, node: QueryNode) -> QueryNode {
        if node.required_data() > RequiredData::Game {
            return node;
        }
        QueryNode::Constant { memo: self.memo(), node: Box::new(node) }
    }

    /// `join` is [`QueryNode::All`] or [`QueryNode::Any`].
    pub fn joined(
        &mut self,
        mut nodes: Vec<QueryNode>,
        join: fn(Vec<QueryNode>) -> QueryNode,
    ) -> QueryNode {
        if nodes.len() == 1 {
            return nodes.remove(0);
        }
        nodes.sort_by_cached_key(|node| (node.is_judged(), node.required_data()));
        // If all are constant, the caller caches the joined node as a whole.
        if nodes.iter().all(|node| node.required_data() <= RequiredData::Game) {
            return join(nodes);
        }
        join(nodes.into_iter().map(|node| self.cached(node)).collect())
    }

    pub fn sequence(&mut self, earlier: Vec<QueryNode>, last: QueryNode) -> QueryNode {
        if earlier.is_empty() {
            return last;
        }
        let earlier: Vec<_> = earlier.into_iter().map(|node| self.cached(node)).collect();
        let is_judged = earlier.iter().any(QueryNode::is_judged) && !last.is_judged();
        let last = self.cached(last);
        let plain = is_judged.then(|| last.clone());
        let sequence = QueryNode::Then { memo: self.memo(), earlier, last: Box::new(last) };
        // No game is searched in which the last condition never holds.
        match plain {
            Some(plain) => QueryNode::All(vec![plain, sequence]),
            None => sequence,
        }
    }

    fn memo(&mut self) -> usize {
        self.memos += 1;
        self.memos - 1
    }
}
