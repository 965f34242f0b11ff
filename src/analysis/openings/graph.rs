//! A graph of positions up to shift, rotation and mirror, with the moves played between them.

use petgraph::Direction::Incoming;
use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use super::judge::MoveJudgement;
use super::meeting::Meeting;
use super::path::{Example, GamePath, OrientedMove, PathStep};
use crate::analysis::{CompactResults, Results, WinDrawLoss};
use crate::rules::{Color, Position};

#[derive(Clone)]
pub(crate) struct OpeningGraph {
    /// Each position has the games that reach it, in any order of moves.
    pub(super) graph: DiGraph<CompactResults, Edge>,
    pub(super) nodes: FxHashMap<u64, NodeIndex>,
    pub(super) root: NodeIndex,
    pub(super) examples: Vec<Example>,
    pub(super) start: Position,
    pub(super) depth: usize,
    /// In a player's tree, that player's colour in these games.
    pub side: Option<Color>,
    /// The games that reach the start.
    pub reached: MoveTally,
    /// If it is where two players' games meet, the second player's part.
    pub(super) meeting: Option<Meeting>,
    pub(super) judgements: FxHashMap<EdgeIndex, MoveJudgement>,
}

/// A move, and the games in which it was played.
#[derive(Clone)]
pub(super) struct Edge {
    pub played: Option<OrientedMove>,
    pub tally: MoveTally,
    /// A bit for each variant in which it was played.
    pub variants: u8,
    pub example: u32,
    /// How many plies the example has up to here.
    pub example_plies: u32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct MoveTally {
    results: CompactResults,
    rated: u32,
    rating_sum: f64,
}

impl OpeningGraph {
    pub(super) fn new(start: &Position, side: Option<Color>) -> Self {
        let mut graph = DiGraph::new();
        let root = graph.add_node(CompactResults::default());
        let nodes = FxHashMap::from_iter([(start.digest(), root)]);
        Self {
            graph,
            nodes,
            root,
            examples: Vec::new(),
            start: start.clone(),
            depth: 0,
            side,
            reached: MoveTally::default(),
            meeting: None,
            judgements: FxHashMap::default(),
        }
    }

    /// The results of the side that is scored: the subject's, or else White's.
    pub fn own(&self, results: Results) -> WinDrawLoss {
        results.seen_by(self.side.unwrap_or(Color::White))
    }

    pub(super) fn add(&mut self, path: GamePath) {
        self.reached.count(&path);
        let example = self.examples.len() as u32;
        let known_edges = self.graph.edge_count();
        for &PathStep { before, played, after, plies } in &path.steps {
            let [from, to] = [before, after].map(|key| {
                *self
                    .nodes
                    .entry(key)
                    .or_insert_with(|| self.graph.add_node(CompactResults::default()))
            });
            // A position has few ways in, but may have hundreds of ways on.
            let known = self
                .graph
                .edges_directed(to, Incoming)
                .find(|edge| edge.source() == from)
                .map(|edge| edge.id());
            let edge = known.unwrap_or_else(|| {
                self.graph.add_edge(
                    from,
                    to,
                    Edge {
                        played,
                        tally: MoveTally::default(),
                        variants: 0,
                        example,
                        example_plies: plies,
                    },
                )
            });
            self.graph[edge].tally.count(&path);
            self.graph[edge].variants |= 1 << path.example.variant.index();
            self.graph[from].count(path.result);
        }
        if let Some(last) = path.steps.last()
            && path.steps.iter().all(|step| step.before != last.after)
        {
            self.graph[self.nodes[&last.after]].count(path.result);
        }
        if self.graph.edge_count() > known_edges {
            self.examples.push(path.example);
        }
    }
}

impl MoveTally {
    fn count(&mut self, path: &GamePath) {
        self.results.count(path.result);
        self.rated += u32::from(path.rating.is_some());
        self.rating_sum += path.rating.unwrap_or(0.0);
    }

    pub fn results(self) -> Results {
        self.results.results()
    }

    pub fn games(self) -> u64 {
        self.results().games()
    }

    /// The average rating, if it rests on half of the games or more.
    pub fn typical_rating(self) -> Option<f64> {
        self.average_rating().filter(|_| 2 * u64::from(self.rated) >= self.games())
    }

    /// The mean over the games that have a rating, each counting with the mean of its players.
    pub fn average_rating(self) -> Option<f64> {
        (self.rated > 0).then(|| self.rating_sum / f64::from(self.rated))
    }
}
