//! A slow model of Hive, written straight from the rules on hash maps and a graph.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use hivetool::{Bug, Color, Piece, Variant};
use petgraph::algo::articulation_points::articulation_points;
use petgraph::graph::UnGraph;

pub type Hex = (i32, i32);
pub type Moves = BTreeSet<(Piece, Hex)>;
/// The side to move, and each stack's colours and kinds with whether that piece's rest matters.
pub type Key = (Color, BTreeMap<Hex, Vec<(Color, Bug, bool)>>);

/// Round the compass, each with the marks before and after a reference.
const SIDES: [(Hex, &str, &str); 6] = [
    ((1, 0), "", "-"),
    ((1, -1), "", "/"),
    ((0, -1), "\\", ""),
    ((-1, 0), "-", ""),
    ((-1, 1), "/", ""),
    ((0, 1), "", "\\"),
];

pub fn neighbours(hex: Hex) -> [Hex; 6] {
    SIDES.map(|((q, r), ..)| (hex.0 + q, hex.1 + r))
}

pub fn all_pieces() -> Vec<Piece> {
    let names = "Q S1 S2 B1 B2 G1 G2 G3 A1 A2 A3 M L P".split(' ');
    names
        .flat_map(|name| ["w", "b"].map(|color| format!("{color}{name}").parse().unwrap()))
        .collect()
}

#[derive(Clone)]
pub struct Model {
    pub stacks: BTreeMap<Hex, Vec<Piece>>,
    variant: Variant,
    is_tournament: bool,
    ply: usize,
    resting: Option<Piece>,
    has_gates: bool,
}

impl Model {
    pub fn new(variant: Variant, is_tournament: bool) -> Self {
        Self {
            stacks: BTreeMap::new(),
            variant,
            is_tournament,
            ply: 0,
            resting: None,
            has_gates: true,
        }
    }

    /// The position on this side's turn, with no piece resting.
    pub fn rested_turn(&self, color: Color) -> Self {
        let ply = self.ply + usize::from(color != self.side());
        Self { ply, resting: None, ..self.clone() }
    }

    pub fn side(&self) -> Color {
        [Color::White, Color::Black][self.ply % 2]
    }

    pub fn height(&self, hex: Hex) -> usize {
        self.stacks.get(&hex).map_or(0, Vec::len)
    }

    pub fn top(&self, hex: Hex) -> Option<Piece> {
        self.stacks.get(&hex)?.last().copied()
    }

    pub fn place_of(&self, piece: Piece) -> Option<Hex> {
        self.stacks.iter().find(|(_, stack)| stack.contains(&piece)).map(|(&hex, _)| hex)
    }

    pub fn queen(&self, color: Color) -> Option<Hex> {
        self.place_of(Piece::new(color, Bug::Queen, 1).unwrap())
    }

    pub fn is_surrounded(&self, color: Color) -> bool {
        self.queen(color)
            .is_some_and(|hex| neighbours(hex).iter().all(|&next| self.height(next) > 0))
    }

    pub fn is_over(&self) -> bool {
        self.is_surrounded(Color::White) || self.is_surrounded(Color::Black)
    }

    /// The hive and its rim.
    pub fn cells(&self) -> BTreeSet<Hex> {
        let rim = self.stacks.keys().flat_map(|&hex| neighbours(hex));
        rim.chain(self.stacks.keys().copied())
            .chain(self.stacks.is_empty().then_some((0, 0)))
            .collect()
    }

    pub fn lifted(&self, hex: Hex) -> Self {
        let mut model = self.clone();
        model.stacks.get_mut(&hex).unwrap().pop();
        model.stacks.retain(|_, stack| !stack.is_empty());
        model
    }

    pub fn play(&mut self, played: Option<(Piece, Hex)>) {
        if let Some((piece, to)) = played {
            if let Some(from) = self.place_of(piece) {
                *self = self.lifted(from);
            }
            self.stacks.entry(to).or_default().push(piece);
        }
        self.resting = played.map(|(piece, _)| piece);
        self.ply += 1;
    }

    pub fn pinned(&self) -> BTreeSet<Hex> {
        let mut graph = UnGraph::<Hex, ()>::default();
        let nodes: HashMap<_, _> =
            self.stacks.keys().map(|&hex| (hex, graph.add_node(hex))).collect();
        for (&hex, &node) in &nodes {
            for next in neighbours(hex)
                .iter()
                .filter(|&&next| next < hex)
                .filter_map(|next| nodes.get(next))
            {
                graph.add_edge(node, *next, ());
            }
        }
        articulation_points(&graph)
            .into_iter()
            .map(|node| graph[node])
            .filter(|&hex| self.height(hex) == 1)
            .collect()
    }

    /// The steps from a cell, once the mover is lifted.
    fn steps(&self, from: Hex) -> Vec<Hex> {
        let ring = neighbours(from);
        let is_open = |&side: &usize| {
            let level = self.height(from).max(self.height(ring[side]));
            let left = self.height(ring[(side + 1) % 6]);
            let right = self.height(ring[(side + 5) % 6]);
            !(self.has_gates && left.min(right) > level) && level + left + right > 0
        };
        (0..6).filter(is_open).map(|side| ring[side]).collect()
    }

    /// The ends of the walks that visit no cell twice, and whose steps go on top or not as given.
    fn walks(&self, path: &[Hex], on_top: &[bool]) -> Vec<Hex> {
        let (here, Some((&is_on_top, rest))) = (path[path.len() - 1], on_top.split_first()) else {
            return vec![path[path.len() - 1]];
        };
        let fits = |next: &Hex| (self.height(*next) > 0) == is_on_top && !path.contains(next);
        self.steps(here)
            .into_iter()
            .filter(fits)
            .flat_map(|next| self.walks(&[path, &[next]].concat(), rest))
            .collect()
    }

    fn powers(&self, hex: Hex) -> Vec<Bug> {
        match self.top(hex).unwrap().bug() {
            Bug::Mosquito if self.height(hex) > 1 => vec![Bug::Beetle],
            Bug::Mosquito => {
                neighbours(hex).iter().filter_map(|&next| self.top(next)).map(Piece::bug).collect()
            }
            bug => vec![bug],
        }
    }

    pub fn own_targets(&self, from: Hex) -> Vec<Hex> {
        let rest = self.lifted(from);
        let targets = |bug| match bug {
            Bug::Queen | Bug::Pillbug => rest.walks(&[from], &[false]),
            Bug::Spider => rest.walks(&[from], &[false; 3]),
            Bug::Ladybug => rest.walks(&[from], &[true, true, false]),
            Bug::Beetle => rest.steps(from),
            Bug::Grasshopper => {
                let landing = |(q, r): Hex| {
                    (1..)
                        .map(|n| (from.0 + n * q, from.1 + n * r))
                        .find(|&hex| rest.height(hex) == 0)
                };
                SIDES
                    .iter()
                    .filter_map(|side| landing(side.0))
                    .filter(|hex| !neighbours(from).contains(hex))
                    .collect()
            }
            Bug::Ant => {
                let mut seen = vec![from];
                let mut done = 0;
                while let Some(&hex) = seen.get(done) {
                    let new: Vec<_> = rest
                        .walks(&[hex], &[false])
                        .into_iter()
                        .filter(|next| !seen.contains(next))
                        .collect();
                    seen.extend(new);
                    done += 1;
                }
                seen.split_off(1)
            }
            _ => Vec::new(),
        };
        self.powers(from).into_iter().flat_map(targets).collect()
    }

    /// Each thrower that could carry the piece on this cell, with a cell to carry it to.
    pub fn throws(&self, from: Hex) -> Vec<(Piece, Hex)> {
        let rest = self.lifted(from);
        let can_throw = |&hex: &Hex| {
            self.height(from) == 1
                && self.height(hex) == 1
                && self.top(hex).unwrap().color() == self.side()
                && self.powers(hex).contains(&Bug::Pillbug)
        };
        let landings = |hex| {
            rest.walks(&[from, hex], &[false])
                .into_iter()
                .map(move |to| (self.top(hex).unwrap(), to))
        };
        rest.steps(from).into_iter().filter(can_throw).flat_map(landings).collect()
    }

    pub fn placement_faults(&self, piece: Piece, to: Hex) -> Vec<&'static str> {
        let turn = self.ply / 2 + 1;
        let is_queen = piece.bug() == Bug::Queen;
        let mut beside = neighbours(to).into_iter().filter_map(|hex| self.top(hex));
        let rules = [
            ("piece-not-in-game", !self.variant.has(piece.bug())),
            ("wrong-turn", piece.color() != self.side()),
            ("queen-first", self.is_tournament && turn == 1 && is_queen),
            ("queen-by-fourth", turn >= 4 && !is_queen && self.queen(self.side()).is_none()),
            ("occupied", self.height(to) > 0),
            ("touches-enemy", turn > 1 && beside.any(|other| other.color() != self.side())),
        ];
        rules.iter().filter(|rule| rule.1).map(|rule| rule.0).collect()
    }

    /// Every legal move, with like pieces in hand under all their numbers.
    pub fn moves(&self) -> Moves {
        let mut moves = Moves::new();
        if self.is_over() {
            return moves;
        }
        let empty: Vec<_> = self.cells().into_iter().filter(|&hex| self.height(hex) == 0).collect();
        for piece in all_pieces()
            .into_iter()
            .filter(|&p| p.color() == self.side() && self.place_of(p).is_none())
        {
            moves.extend(
                empty
                    .iter()
                    .filter(|&&to| self.placement_faults(piece, to).is_empty())
                    .map(|&to| (piece, to)),
            );
        }
        let pinned = self.pinned();
        for &from in self
            .stacks
            .keys()
            .filter(|hex| !pinned.contains(hex) && self.queen(self.side()).is_some())
        {
            let Some(piece) = self.top(from).filter(|&piece| Some(piece) != self.resting) else {
                continue;
            };
            let own =
                if piece.color() == self.side() { self.own_targets(from) } else { Vec::new() };
            let thrown =
                self.throws(from).into_iter().filter(|throw| Some(throw.0) != self.resting);
            moves.extend(own.into_iter().chain(thrown.map(|throw| throw.1)).map(|to| (piece, to)));
        }
        moves
    }

    /// The codes that describe an illegal move.
    pub fn faults(&self, piece: Piece, to: Hex) -> Vec<&'static str> {
        let Some(from) = self.place_of(piece).filter(|_| !self.is_over()) else {
            return if self.is_over() {
                vec!["game-over"]
            } else {
                self.placement_faults(piece, to)
            };
        };
        let open = Self { has_gates: false, ..self.clone() };
        let is_own = piece.color() == self.side();
        let throwers: Vec<_> = open
            .throws(from)
            .into_iter()
            .filter(|throw| throw.1 == to)
            .map(|throw| throw.0)
            .collect();
        let is_on_top = self.top(from) == Some(piece);
        let rules = [
            ("wrong-turn", !is_own && throwers.is_empty()),
            ("move-before-queen", self.queen(self.side()).is_none()),
            ("covered", !is_on_top),
            (
                "resting",
                self.resting.is_some_and(|resting| resting == piece || throwers.contains(&resting)),
            ),
            ("one-hive", self.pinned().contains(&from)),
            (
                "occupied",
                to != from && self.height(to) > 0 && !self.powers(from).contains(&Bug::Beetle),
            ),
            ("gate", open.moves().contains(&(piece, to))),
            (
                "unreachable",
                is_on_top && throwers.is_empty() && !open.own_targets(from).contains(&to),
            ),
        ];
        rules.iter().filter(|rule| rule.1).map(|rule| rule.0).collect()
    }

    /// Any one of the spellings of a move.
    pub fn spell(&self, (piece, to): (Piece, Hex), choice: usize) -> String {
        let beside =
            SIDES.iter().map(|&((q, r), before, after)| ((to.0 - q, to.1 - r), before, after));
        let names = |(hex, before, after)| {
            self.stacks
                .get(&hex)
                .into_iter()
                .flatten()
                .map(move |p| format!("{piece} {before}{p}{after}"))
        };
        let spellings: Vec<_> = beside.chain([(to, "", "")]).flat_map(names).collect();
        spellings.get(choice % spellings.len().max(1)).cloned().unwrap_or(piece.to_string())
    }

    /// What repetition compares: cell by cell, or the least of all images.
    pub fn key(&self, is_symmetric: bool) -> Key {
        let rest_matters = self.moves() != Self { resting: None, ..self.clone() }.moves();
        let look = |&piece: &Piece| {
            (piece.color(), piece.bug(), rest_matters && self.resting == Some(piece))
        };
        let image = |turn: usize| {
            let moved = |&(q, r): &Hex| {
                (0..turn / 2)
                    .fold(if turn % 2 == 1 { (r, q) } else { (q, r) }, |(q, r), _| (-r, q + r))
            };
            let least =
                self.stacks.keys().map(moved).min().filter(|_| is_symmetric).unwrap_or((0, 0));
            let stack = |(hex, stack): (_, &Vec<Piece>)| {
                ((moved(hex).0 - least.0, moved(hex).1 - least.1), stack.iter().map(look).collect())
            };
            (self.side(), self.stacks.iter().map(stack).collect())
        };
        (0..if is_symmetric { 12 } else { 1 }).map(image).min().unwrap()
    }
}
