//! A graph of positions up to shift, rotation and mirror, with the moves played between them.

mod tree;

use compact_str::CompactString;
use petgraph::Direction::Incoming;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

pub(crate) use tree::Extent;

use super::{Balance, Results, Score};
use crate::archive::{Archive, Entry, Error, Summary};
use crate::replay::{Game, Played, Start};
use crate::rules::{Color, Frame, Hex, Move, Outcome, Piece, PieceSet, Position, Variant};
use crate::select::Origin;

pub(crate) const MAX_DEPTH: usize = 500;

/// What was played from a position: one book or, for a player, one for each colour.
pub(crate) struct Repertoire {
    pub books: Vec<Book>,
    pub start: Start,
    pub depth: usize,
    /// The player from whose side the games are scored, as the first game spells them.
    pub subject: Option<String>,
    pub summary: Summary,
}

pub(crate) struct Book {
    /// Each position has the games that reach it, in any order of moves.
    graph: DiGraph<Tally, Edge>,
    nodes: FxHashMap<u64, NodeIndex>,
    root: NodeIndex,
    examples: Vec<Example>,
    start: Position,
    depth: usize,
    /// The subject's colour in its games.
    pub side: Option<Color>,
    /// The games that reach the start.
    pub reached: Tally,
}

/// The first game in which some move was played.
pub(crate) struct Example {
    pub origin: Origin,
    pub variant: Variant,
    pub players: [Option<CompactString>; 2],
}

/// A move, and the games in which it was played.
struct Edge {
    played: Option<OrientedMove>,
    tally: Tally,
    example: u32,
    /// How many plies the example has up to here.
    example_plies: u32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    results: Results<u32>,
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
    steps: Vec<PathStep>,
    example: Example,
    subject: Option<(Color, String)>,
    result: Option<Outcome>,
    rating: Option<f64>,
}

/// A move, with the digests of the positions before and after it.
#[derive(Clone, Copy)]
struct PathStep {
    before: u64,
    played: Option<OrientedMove>,
    after: u64,
    plies: u32,
}

impl Repertoire {
    /// Follows each selected game for `depth` plies from the first time that it reaches `start`.
    /// Without a depth it goes as deep as memory allows, which is less the more games there are.
    pub fn gather(archive: &Archive, start: Start, wanted: Option<usize>) -> Result<Self, Error> {
        const MOVES_IN_ALL: usize = 300_000;
        let (deepest, shallowest) = (wanted.unwrap_or(MAX_DEPTH), wanted.unwrap_or(16));
        let (mut depth, mut games) = (deepest, 0);
        let sides = if archive.filter.players.is_empty() {
            vec![None]
        } else {
            Color::ALL.map(Some).into()
        };
        let mut books: Vec<_> =
            sides.into_iter().map(|side| Book::new(&start.position, side)).collect();
        let mut subject = None;
        let summary = archive.fold_games(
            |entry, game| {
                Path::of(entry, game, &start, deepest, archive.filter.side_of_subject(game))
            },
            |path| {
                let Some(mut path) = path else { return };
                games += 1;
                depth = (MOVES_IN_ALL / games).clamp(shallowest, deepest);
                path.steps.truncate(depth);
                let (side, name) = path.subject.take().unzip();
                subject = subject.take().or(name);
                books[side.map_or(0, |side| side as usize)].add(path);
            },
        )?;
        books.iter_mut().for_each(|book| book.depth = depth);
        // One is left to say that there is nothing.
        if let Some(empty) =
            books.iter().rposition(|book| book.reached.games() == 0).filter(|_| books.len() > 1)
        {
            books.remove(empty);
        }
        Ok(Self {
            books,
            start,
            depth,
            subject: subject.or(archive.filter.subject_name()),
            summary,
        })
    }

    /// Of all games that reach the start.
    pub fn results(&self) -> Results {
        self.books.iter().fold(Results::default(), |sum, book| sum + book.reached.results())
    }

    pub fn score(&self) -> Option<Score> {
        self.books.iter().fold(Balance::default(), |sum, book| sum + book.own(book.reached)).score()
    }
}

impl Book {
    fn new(start: &Position, side: Option<Color>) -> Self {
        let mut graph = DiGraph::new();
        let root = graph.add_node(Tally::default());
        let nodes = FxHashMap::from_iter([(start.digest(), root)]);
        Self {
            graph,
            nodes,
            root,
            examples: Vec::new(),
            start: start.clone(),
            depth: 0,
            side,
            reached: Tally::default(),
        }
    }

    /// The results of the side that is scored: the subject's, or else White's.
    pub fn own(&self, tally: Tally) -> Balance {
        tally.results().seen_by(self.side.unwrap_or(Color::White))
    }

    fn add(&mut self, path: Path) {
        self.reached.count(&path);
        let (example, known_edges) = (self.examples.len() as u32, self.graph.edge_count());
        for &PathStep { before, played, after, plies } in &path.steps {
            let [from, to] = [before, after].map(|key| {
                *self.nodes.entry(key).or_insert_with(|| self.graph.add_node(Tally::default()))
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
                    Edge { played, tally: Tally::default(), example, example_plies: plies },
                )
            });
            self.graph[edge].tally.count(&path);
            self.graph[from].count(&path);
        }
        if let Some(last) = path.steps.last()
            && path.steps.iter().all(|step| step.before != last.after)
        {
            self.graph[self.nodes[&last.after]].count(&path);
        }
        if self.graph.edge_count() > known_edges {
            self.examples.push(path.example);
        }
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
        let (ply, mut position) = game.reaches(start).filter(|_| game.played() == Played::Yes)?;
        let (mut steps, mut here) =
            (Vec::with_capacity(depth.min(game.plies())), position.orient());
        for (plies, played) in (1..).zip(game.moves()).skip(ply).take(depth) {
            let oriented = OrientedMove::new(&position, &here.0, played);
            position.play_unchecked(played);
            let (_, before) = std::mem::replace(&mut here, position.orient());
            // A game that returns to a position counts there once, with its first move.
            if steps.iter().all(|earlier: &PathStep| earlier.before != before) {
                steps.push(PathStep { before, played: oriented, after: here.1, plies });
            }
        }
        Some(Self {
            steps,
            example: Example {
                origin: entry.origin(),
                variant: game.variant(),
                players: Color::ALL.map(|color| game.player(color).map(Into::into)),
            },
            subject: side.map(|side| (side, game.player(side).unwrap_or("").to_owned())),
            result: game.result(),
            rating: game.mean_rating(),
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
        self.results.count(path.result);
        self.rated += u32::from(path.rating.is_some());
        self.rating_sum += path.rating.unwrap_or(0.0);
    }

    pub fn results(self) -> Results {
        self.results.widened()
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
