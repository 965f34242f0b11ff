//! Where two repertoires meet: the positions that one player reaches with a colour, and another with
//! the other.

use std::collections::VecDeque;

use petgraph::Direction::Incoming;
use petgraph::graph::{EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;

use super::graph::{Edge, MoveTally, OpeningGraph};
use crate::analysis::{Results, WinDrawLoss};

/// The second player's games, by the nodes and the edges of the graph in which the two meet.
#[derive(Clone, Default)]
pub(super) struct Meeting {
    nodes: Vec<Results>,
    edges: Vec<Results>,
}

/// The second player's games at one move, from that player's side.
#[derive(Clone, Copy)]
pub(crate) struct Against {
    /// Those with this move.
    pub played: WinDrawLoss,
    /// Those that reach the position before it, and the one after it.
    pub before: WinDrawLoss,
    pub after: WinDrawLoss,
}

impl OpeningGraph {
    /// The moves of both graphs from each position that both reach. Where only my own moves lead from
    /// one such position to the next, those are kept too.
    pub(super) fn meet(&self, other: &Self) -> Self {
        let mut builder = MeetingBuilder::new([self, other]);
        let parents = self.shortest_ways();
        let mut depths = vec![0; self.graph.node_count()];
        for &(node, way) in &parents {
            depths[node.index()] = way.map_or(0, |way| depths[self.source_of(way).index()] + 1);
        }
        let mut ways = vec![None; depths.len()];
        for (node, way) in parents {
            ways[node.index()] = way;
            let Some(twin) = builder.twin_of(node) else { continue };
            let is_earlier_meeting = |from: NodeIndex| {
                depths[from.index()] < depths[node.index()] && builder.twin_of(from).is_some()
            };
            if !self.graph.neighbors_directed(node, Incoming).any(is_earlier_meeting) {
                let way_back = std::iter::successors(way, |&way| ways[self.source_of(way).index()]);
                way_back.for_each(|way| builder.add_move(0, way));
            }
            for (player, node) in [node, twin].into_iter().enumerate() {
                let mut moves: Vec<_> =
                    builder.sources[player].graph.edges(node).map(|own| own.id()).collect();
                moves.sort();
                moves.into_iter().for_each(|edge| builder.add_move(player, edge));
            }
        }
        builder.finish()
    }

    /// The nodes from the start on, each with the last move of a shortest line to it.
    fn shortest_ways(&self) -> Vec<(NodeIndex, Option<EdgeIndex>)> {
        let mut is_seen = vec![false; self.graph.node_count()];
        let mut waiting = VecDeque::from([(self.root, None)]);
        let mut ways = Vec::new();
        while let Some((node, way)) = waiting.pop_front() {
            if !std::mem::replace(&mut is_seen[node.index()], true) {
                ways.push((node, way));
                waiting.extend(
                    self.moves_from(node)
                        .into_iter()
                        .map(|(edge, _)| (self.target_of(edge), Some(edge))),
                );
            }
        }
        ways
    }

    /// The second player's games that reach the start, in a graph where two meet.
    pub fn reached_against(&self) -> Option<WinDrawLoss> {
        Some(self.own(self.meeting.as_ref()?.nodes[self.root.index()]).reversed())
    }

    pub(super) fn against(&self, edge: EdgeIndex) -> Option<Against> {
        let Meeting { nodes, edges } = self.meeting.as_ref()?;
        let results = [
            edges[edge.index()],
            nodes[self.source_of(edge).index()],
            nodes[self.target_of(edge).index()],
        ];
        let [played, before, after] = results.map(|results| self.own(results).reversed());
        Some(Against { played, before, after })
    }
}

/// In each pair, the first is the first player's.
struct MeetingBuilder<'a> {
    sources: [&'a OpeningGraph; 2],
    /// The digest of each of their nodes.
    digests: [Vec<u64>; 2],
    joint: OpeningGraph,
    meeting: Meeting,
}

impl<'a> MeetingBuilder<'a> {
    fn new(sources: [&'a OpeningGraph; 2]) -> Self {
        let digests = sources.map(|source| {
            let mut digests = vec![0; source.graph.node_count()];
            source.nodes.iter().for_each(|(&digest, node)| digests[node.index()] = digest);
            digests
        });
        let [own, other] = sources;
        let mut joint = OpeningGraph {
            depth: own.depth,
            reached: own.reached,
            ..OpeningGraph::new(&own.start, own.side)
        };
        joint.graph[joint.root] = own.graph[own.root];
        let meeting = Meeting { nodes: vec![other.reached.results()], edges: Vec::new() };
        Self { sources, digests, joint, meeting }
    }

    /// The second player's node for one of the first's, if both players have games there.
    fn twin_of(&self, node: NodeIndex) -> Option<NodeIndex> {
        let has_games = self.sources.iter().all(|source| source.reached.games() > 0);
        self.sources[1].nodes.get(&self.digests[0][node.index()]).copied().filter(|_| has_games)
    }

    fn node(&mut self, digest: u64) -> NodeIndex {
        *self.joint.nodes.entry(digest).or_insert_with(|| {
            let [own, other] = self.sources.map(|source| {
                source.nodes.get(&digest).map(|&node| source.graph[node]).unwrap_or_default()
            });
            self.meeting.nodes.push(other.results());
            self.joint.graph.add_node(own)
        })
    }

    /// The first player's moves come first, so a move of both is spelled as in that player's games.
    fn add_move(&mut self, player: usize, id: EdgeIndex) {
        let source = self.sources[player];
        let edge = &source.graph[id];
        let ends = [source.source_of(id), source.target_of(id)];
        let [from, to] = ends.map(|node| self.node(self.digests[player][node.index()]));
        let joint = self.joint.graph.find_edge(from, to).unwrap_or_else(|| {
            let example = self.joint.examples.len() as u32;
            self.joint.examples.push(source.examples[edge.example as usize].clone());
            self.meeting.edges.push(Results::default());
            self.joint.graph.add_edge(
                from,
                to,
                Edge { tally: MoveTally::default(), example, ..*edge },
            )
        });
        self.joint.graph[joint].variants |= edge.variants;
        match player {
            0 => self.joint.graph[joint].tally = edge.tally,
            _ => self.meeting.edges[joint.index()] = edge.tally.results(),
        }
    }

    fn finish(self) -> OpeningGraph {
        OpeningGraph { meeting: Some(self.meeting), ..self.joint }
    }
}
