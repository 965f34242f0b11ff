//! A graph of positions up to shift, rotation and mirror, with the moves played between them.

mod tree;

use petgraph::Direction::Incoming;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

pub(crate) use tree::Extent;

use super::{Results, Score};
use crate::archive::{Archive, Entry, Error, Summary};
use crate::replay::{Game, Start};
use crate::rules::{Color, Frame, Hex, Move, Outcome, Piece, PieceSet, Position};

pub(crate) struct Book {
    graph: DiGraph<(), Edge>,
    nodes: FxHashMap<u64, NodeIndex>,
    root: NodeIndex,
    sources: Vec<String>,
    pub start: Start,
    pub depth: usize,
    /// The games that reach the start.
    pub reached: Tally,
    /// The player from whose side the games are scored, as the first game spells them.
    pub subject: Option<String>,
    pub summary: Summary,
}

/// A move, and the games in which it was played.
struct Edge {
    played: Option<OrientedMove>,
    tally: Tally,
    /// The first of them: its source, and its number there.
    example: (u32, u32),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    /// By the side from which the game is scored: White, unless a player is asked for.
    by_side: [Results<u32>; 2],
    rated: u32,
    rating_sum: f64,
}

/// A move in the frame in which all images of its position look alike.
#[derive(Clone, Copy)]
struct OrientedMove {
    piece: Piece,
    from: Option<Hex>,
    to: Hex,
}

/// One game's way through the graph.
struct Path {
    /// The digests of the positions before and after each move.
    steps: Vec<(u64, Option<OrientedMove>, u64)>,
    source: String,
    index: u32,
    subject: Option<(Color, String)>,
    result: Option<Outcome>,
    rating: Option<f64>,
}

impl Book {
    /// Follows each selected game for `depth` plies from the first time that it reaches `start`.
    pub fn gather(archive: &Archive, start: Start, depth: usize) -> Result<Self, Error> {
        let mut graph = DiGraph::new();
        let root = graph.add_node(());
        let nodes = FxHashMap::from_iter([(start.position.digest(), root)]);
        let (sources, reached, subject, summary) = Default::default();
        let mut book = Self {
            graph,
            nodes,
            root,
            sources,
            start: start.clone(),
            depth,
            reached,
            subject,
            summary,
        };
        book.summary = archive.fold_games(
            |entry, game| {
                Path::of(entry, game, &start, depth, archive.filter.side_of_subject(game))
            },
            |path| path.into_iter().for_each(|path| book.add(path)),
        )?;
        Ok(book)
    }

    fn add(&mut self, path: Path) {
        self.reached.count(&path);
        if self.sources.last() != Some(&path.source) {
            self.sources.push(path.source.clone());
        }
        let example = (self.sources.len() as u32 - 1, path.index);
        for &(before, played, after) in &path.steps {
            let [from, to] = [before, after]
                .map(|key| *self.nodes.entry(key).or_insert_with(|| self.graph.add_node(())));
            // A position has few ways in, but may have hundreds of ways on.
            let known = self
                .graph
                .edges_directed(to, Incoming)
                .find(|edge| edge.source() == from)
                .map(|edge| edge.id());
            let edge = known.unwrap_or_else(|| {
                self.graph.add_edge(from, to, Edge { played, tally: Tally::default(), example })
            });
            self.graph[edge].tally.count(&path);
        }
        self.subject = self.subject.take().or(path.subject.map(|(_, name)| name));
    }
}

impl Path {
    fn of(
        entry: &Entry,
        game: &Game,
        start: &Start,
        depth: usize,
        side: Option<Color>,
    ) -> Option<Self> {
        let (ply, mut position) = game.reaches(start)?;
        let (mut steps, mut here) = (Vec::with_capacity(depth), position.orient());
        for played in game.moves().skip(ply).take(depth) {
            let oriented = OrientedMove::new(&position, &here.0, played);
            position.play_unchecked(played);
            let (_, before) = std::mem::replace(&mut here, position.orient());
            // A game that returns to a position counts there once, with its first move.
            if steps.iter().all(|&(earlier, _, _)| earlier != before) {
                steps.push((before, oriented, here.1));
            }
        }
        let ratings: Vec<_> =
            Color::ALL.into_iter().filter_map(|color| game.rating(color)).collect();
        Some(Self {
            steps,
            source: entry.source().to_owned(),
            index: entry.index() as u32,
            subject: side.map(|side| (side, game.player(side).unwrap_or("").to_owned())),
            result: game.result(),
            rating: (!ratings.is_empty())
                .then(|| ratings.iter().sum::<f64>() / ratings.len() as f64),
        })
    }
}

impl OrientedMove {
    fn new(position: &Position, frame: &Frame, played: Move) -> Option<Self> {
        let (piece, to) = played.0?;
        Some(Self {
            piece,
            from: position.board().cell_of(piece).map(|cell| frame.hex(cell)),
            to: frame.hex(to),
        })
    }

    /// The same move in another image of its position, with that image's piece numbers.
    fn in_image(self, position: &Position, frame: &Frame) -> Move {
        let piece = match self.from {
            Some(from) => position.board().top(frame.cell(from)),
            None => {
                let alike =
                    PieceSet::of_bug(self.piece.bug()).and(PieceSet::of_color(self.piece.color()));
                alike.without(position.board().placed()).first()
            }
        };
        Move::new(piece.unwrap_or(self.piece), frame.cell(self.to))
    }
}

impl Tally {
    fn count(&mut self, path: &Path) {
        let side = path.subject.as_ref().map_or(Color::White, |subject| subject.0);
        self.by_side[side as usize].count(path.result);
        self.rated += u32::from(path.rating.is_some());
        self.rating_sum += path.rating.unwrap_or(0.0);
    }

    /// Only the games that are scored from this side, if one is given.
    pub fn of_side(mut self, side: Option<Color>) -> Self {
        side.inspect(|side| self.by_side[side.opponent() as usize] = Results::default());
        self
    }

    pub fn results(self) -> Results {
        self.by_side[0].widened() + self.by_side[1].widened()
    }

    /// The results with the wins of the side that is scored in `white`.
    pub fn own_results(self) -> Results {
        self.by_side[0].widened() + self.by_side[1].widened().seen_by(Color::Black)
    }

    pub fn games(self) -> u64 {
        self.results().games()
    }

    pub fn score(self) -> Option<Score> {
        self.own_results().score()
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
