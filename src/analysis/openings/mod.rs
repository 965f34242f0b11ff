//! Which moves were played from each position of the opening, and how they scored.

mod advice;
mod data;
mod graph;
mod judge;
mod meeting;
mod path;
mod tree;

pub(crate) use advice::{Advice, AdviceKind, LEAST_COST};
pub(crate) use graph::OpeningGraph;
pub(crate) use judge::PositionJob;
use path::{GamePath, PathTracer};
pub(crate) use tree::{TreeExtent, TreeMove};

use super::{Results, Score, WinDrawLoss};
use crate::replay::{Game, Start};
use crate::rules::{Color, Position, Variant};

pub(crate) const MAX_DEPTH: usize = 500;
/// A tree without a depth is followed as far as about so many moves allow, but for 16 plies at least.
const MOVES_IN_ALL: usize = 300_000;
const LEAST_FITTED_DEPTH: usize = 16;
/// Two players' games seldom meet for longer.
pub(crate) const MEETING_DEPTH: usize = 20;

/// The moves played from a position on. Rotations, mirror images and transpositions count as one.
/// It serialises as `hivetool openings` does.
///
/// ```
/// use hivetool::analysis::OpeningTree;
///
/// let mut tree = OpeningTree::new(2);
/// tree.add(&"Base;WhiteWins;White[2];wS1;bG1 wS1-".parse()?);
/// tree.add(&"Base;Draw;White[2];wS1;bG1 /wS1".parse()?);
/// let reply = &tree.moves()[1];
/// assert_eq!((reply.depth(), reply.results().games()), (2, 2));
/// # Ok::<(), hivetool::Fault>(())
/// ```
#[derive(Clone)]
pub struct OpeningTree {
    /// One or, for a player, one for each colour.
    graphs: Vec<OpeningGraph>,
    pub(crate) start: Start,
    /// Without one, the depth falls as the games grow in number.
    wanted_depth: Option<usize>,
    /// The player from whose side the games are scored.
    pub(crate) subject: Option<String>,
    /// A move with fewer games is not listed. Without it, each format lists as many as suit it.
    pub(crate) least_games: Option<u64>,
    /// Without `least_games`, so many of the most played moves are listed, or else all.
    pub(crate) leading_moves: Option<usize>,
    /// The second player, whose games are set beside the subject's.
    pub(crate) opponent: Option<String>,
    /// That player's graphs, by the subject's colour, until they meet the subject's.
    opponent_graphs: Vec<OpeningGraph>,
    pub(crate) is_judged: bool,
    /// How many games have each variant.
    variants: [u64; Variant::ALL.len()],
    games_added: u64,
}

/// A move of an [`OpeningTree`].
#[derive(Clone, Debug)]
pub struct OpeningMove {
    depth: usize,
    line: String,
    results: Results,
    is_transposition: bool,
}

impl OpeningTree {
    /// The most plies for which a tree follows a game.
    pub const MAX_DEPTH: usize = MAX_DEPTH;

    /// The depth of `hivetool openings`, which is greater [against](OpeningTree::against) a player.
    pub const fn usual_depth(is_against: bool) -> usize {
        if is_against { MEETING_DEPTH } else { 4 }
    }

    /// An empty tree that follows each game for so many plies, 500 at most, from the empty board.
    pub fn new(depth: usize) -> Self {
        Self::after(&Start::empty_board().position, depth)
    }

    /// As [`OpeningTree::new`], from the first time that a game reaches this position in any orientation.
    pub fn after(position: &Position, depth: usize) -> Self {
        Self::from_start(Start::at(position.clone()), Some(depth.clamp(1, MAX_DEPTH)))
    }

    pub(crate) fn from_start(start: Start, wanted_depth: Option<usize>) -> Self {
        let graphs = vec![OpeningGraph::new(&start.position, None)];
        Self {
            graphs,
            start,
            wanted_depth,
            subject: None,
            least_games: None,
            leading_moves: None,
            opponent: None,
            opponent_graphs: Vec::new(),
            is_judged: false,
            variants: Default::default(),
            games_added: 0,
        }
    }

    /// Lists only the moves that were played in so many games or more.
    #[must_use]
    pub fn min_games(self, games: u64) -> Self {
        Self { least_games: Some(games), ..self }
    }

    /// Lets `Archive::openings` add the engine's view of each move, as `--judge` does.
    #[must_use]
    pub fn judged(self) -> Self {
        Self { is_judged: true, ..self }
    }

    /// Lets `Archive::openings` keep the positions that its selected player reaches with one colour and
    /// this player with the other, as `--against` does.
    #[must_use]
    pub fn against(self, opponent: &str) -> Self {
        Self { opponent: Some(opponent.to_owned()), ..self }
    }

    /// Makes an empty tree that of a player, with a graph for each colour.
    pub(crate) fn split_by_side_of(&mut self, player: String) {
        self.graphs =
            Color::ALL.map(|side| OpeningGraph::new(&self.start.position, Some(side))).into();
        self.opponent_graphs = self.opponent.iter().flat_map(|_| self.graphs.clone()).collect();
        self.subject = Some(player);
    }

    /// Adds a game as the first player's, and as the second's.
    pub(crate) fn add_paths(&mut self, [own, other]: [Option<GamePath>; 2]) {
        self.add_path(own);
        let Some(mut path) = other else { return };
        let Some((side, name)) = path.subject.take() else { return };
        if self.opponent_graphs.iter().all(|graph| graph.reached.games() == 0) {
            self.opponent = Some(name);
        }
        path.steps.truncate(self.wanted_depth.unwrap_or(MEETING_DEPTH));
        self.variants[path.example.variant.index()] += 1;
        self.opponent_graphs[side.opponent() as usize].add(path);
    }

    /// Once all games are added, keeps only what the two players have in common.
    pub(crate) fn meet(&mut self) {
        for (graph, other) in self.graphs.iter_mut().zip(std::mem::take(&mut self.opponent_graphs))
        {
            *graph = graph.meet(&other);
        }
    }

    /// Whether its games are of more than one variant.
    pub(crate) fn mixes_variants(&self) -> bool {
        self.variants.iter().filter(|&&games| games > 0).count() > 1
    }

    /// The repeated moves that cost most, if it is judged.
    pub(crate) fn costliest(&self) -> Vec<Advice> {
        if self.is_judged { advice::costliest_of(&self.graphs) } else { Vec::new() }
    }

    /// The lines to aim for against the second player.
    pub(crate) fn aims(&self) -> Vec<Advice> {
        self.graphs.iter().flat_map(|graph| graph.aims(true)).collect()
    }

    /// Adds a game, if it has moves and reaches the start.
    pub fn add(&mut self, game: &Game) {
        self.games_added += 1;
        self.add_path(self.tracer().trace(game, game.origin_or(self.games_added), None));
    }

    pub(crate) fn tracer(&self) -> PathTracer {
        PathTracer { start: self.start.clone(), depth: self.wanted_depth.unwrap_or(MAX_DEPTH) }
    }

    fn add_path(&mut self, path: Option<GamePath>) {
        let Some(mut path) = path else { return };
        let games = self.results().games() + 1;
        let depth = self.depth_for(games);
        path.steps.truncate(depth);
        let (side, name) = path.subject.take().unzip();
        // The player is called as in the first game.
        if games == 1 && name.is_some() {
            self.subject = name;
        }
        self.variants[path.example.variant.index()] += 1;
        self.graphs[side.map_or(0, |side| side as usize)].add(path);
        for graph in &mut self.graphs {
            graph.depth = depth;
        }
    }

    fn depth_for(&self, games: u64) -> usize {
        let fitted = (MOVES_IN_ALL / games.max(1) as usize).clamp(LEAST_FITTED_DEPTH, MAX_DEPTH);
        self.wanted_depth.unwrap_or(fitted)
    }

    pub(crate) fn depth(&self) -> usize {
        self.depth_for(self.results().games())
    }

    /// Those that have games or, if none has, the first.
    pub(crate) fn graphs(&self) -> &[OpeningGraph] {
        match &self.graphs[..] {
            [_, black] if black.reached.games() == 0 => &self.graphs[..1],
            [white, _] if white.reached.games() == 0 => &self.graphs[1..],
            all => all,
        }
    }

    /// The results of all games that reach the start.
    pub fn results(&self) -> Results {
        self.graphs.iter().fold(Results::default(), |sum, graph| sum + graph.reached.results())
    }

    /// White's or, in a player's tree, that player's.
    pub(crate) fn score(&self) -> Option<Score> {
        let own = self.graphs.iter().map(|graph| graph.own(graph.reached.results()));
        own.fold(WinDrawLoss::default(), |sum, own| sum + own).score()
    }

    /// The moves, depth first and the most played first.
    pub fn moves(&self) -> Vec<OpeningMove> {
        let mut moves = Vec::new();
        for graph in self.graphs() {
            graph.walk(self.extent(), |found| {
                moves.extend((!found.is_detour()).then(|| OpeningMove {
                    depth: found.depth,
                    line: found.line.to_owned(),
                    results: found.tally.results(),
                    is_transposition: found.is_transposition,
                }));
            });
        }
        moves
    }

    /// How much of it is listed.
    pub(crate) fn extent(&self) -> TreeExtent {
        match (self.least_games, self.leading_moves) {
            (None, Some(moves)) => TreeExtent::Leading(moves),
            (least, _) => TreeExtent::AtLeast(least.unwrap_or(1)),
        }
    }

    /// The moves to the start, as the user gave them.
    pub(crate) fn start_line(&self) -> String {
        self.start.origin.spell_line(self.start.moves.iter().copied()).join(";")
    }
}

impl std::fmt::Debug for OpeningTree {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("OpeningTree").field("results", &self.results()).finish_non_exhaustive()
    }
}

impl OpeningMove {
    /// The plies from the start, this one included.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The moves from the start, this one included, joined by `;`.
    pub fn line(&self) -> &str {
        &self.line
    }

    /// The results of the games in which it was played.
    pub fn results(&self) -> Results {
        self.results
    }

    /// Whether the moves after it are listed under another line.
    pub fn is_transposition(&self) -> bool {
        self.is_transposition
    }
}
