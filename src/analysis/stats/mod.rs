//! What a collection of games shows: results, lengths, endings, queens and pieces.

mod data;
mod game;
mod group;
mod key;
mod label;
mod side;

use std::collections::BTreeMap;
use std::ops::AddAssign;

pub(crate) use game::GameStats;
pub(crate) use group::{GroupStats, Opponents};
pub use key::{FactName, GroupKey};
use label::{GroupLabel, Grouping};
pub(crate) use side::{PieceUse, SideStats};

use super::Results;
use crate::record::Ending;
use crate::replay::{Game, Played};
use crate::rules::{Bug, Color, MoveKind, Variant};
use crate::select::{LazyFacts, Scene};

/// The games as seen from `my` side.
#[derive(Clone, Debug, Default)]
pub(crate) struct Perspective {
    /// The player who is asked for. Without one, `my` side is that for which the query holds.
    pub(crate) player: Option<String>,
    pub(crate) my: SideStats,
    pub(crate) their: SideStats,
}

/// The results, lengths, endings, queens and pieces of some games. It serialises as `hivetool stats` does.
///
/// ```
/// use hivetool::analysis::{GroupKey, Stats};
///
/// let mut first = Stats::grouped_by(&[GroupKey::Variant]);
/// let mut second = first.clone();
/// first.add(&"Base;WhiteWins;White[2];wS1;bG1 wS1-".parse()?);
/// second.add(&"Base+M;Draw;Black[1];wM".parse()?);
/// first.merge(second);
/// assert_eq!(first.results().score().unwrap().estimate, 0.75);
/// assert_eq!(serde_json::to_value(&first)?["groups"][1]["variant"], "Base+M");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stats {
    pub(crate) all: GroupStats,
    pub(crate) endings: [u64; Ending::ALL.len()],
    /// How many of each ending are forfeits after some moves.
    pub(crate) forfeits: [u64; Ending::ALL.len()],
    pub(crate) variants: [GroupStats; Variant::ALL.len()],
    /// Results whose records have no moves and state no variant.
    pub(crate) unknown_variant: GroupStats,
    pub(crate) opponents: [GroupStats; Opponents::ALL.len()],
    /// How many games with moves have each length.
    lengths: Vec<u64>,
    /// White's and Black's.
    pub(crate) sides: [SideStats; 2],
    pub(crate) perspective: Option<Perspective>,
    pub(crate) passes: u64,
    pub(crate) games_with_passes: u64,
    pub(crate) games_with_throws: u64,
    /// Games lost by surrounding one's own queen.
    pub(crate) self_surrounds: u64,
    /// How many games have each height as their highest stack.
    pub(crate) highest_stacks: [u64; 8],
    pub(crate) keys: Grouping,
    pub(crate) groups: BTreeMap<Vec<GroupLabel>, GroupStats>,
}

impl Stats {
    /// The statistics of no game.
    pub fn new() -> Self {
        Self::default()
    }

    /// As [`Stats::new`], with a group for each combination of these keys' values.
    pub fn grouped_by(keys: &[GroupKey]) -> Self {
        Self { keys: Grouping::new(keys), ..Self::default() }
    }

    /// Also scores the games from `my` side.
    pub(crate) fn take_perspective(&mut self, player: Option<String>) {
        self.perspective = Some(Perspective { player, ..Perspective::default() });
    }

    /// Whether its groups are scored from some side other than White's.
    pub(crate) fn has_sided_groups(&self) -> bool {
        self.perspective.is_some() || self.keys.has(GroupKey::Player)
    }

    /// Counts a game, unless it was [not played](Played::No).
    pub fn add(&mut self, game: &Game) {
        let origin = game.address();
        let lazy = LazyFacts::default();
        let scene = Scene::of_game(&origin.source, origin.index, game, &lazy);
        self.add_measured(GameStats::of(&scene, None, false, &self.keys));
    }

    /// Adds the games of another value that has the same keys.
    pub fn merge(&mut self, other: Self) {
        self.all += other.all;
        add_each(&mut self.endings, other.endings);
        add_each(&mut self.forfeits, other.forfeits);
        add_each(&mut self.variants, other.variants);
        self.unknown_variant += other.unknown_variant;
        add_each(&mut self.opponents, other.opponents);
        self.lengths.resize(self.lengths.len().max(other.lengths.len()), 0);
        add_each(&mut self.lengths, other.lengths);
        add_each(&mut self.sides, other.sides);
        if let (Some(own), Some(other)) = (&mut self.perspective, other.perspective) {
            own.my += other.my;
            own.their += other.their;
        }
        self.passes += other.passes;
        self.games_with_passes += other.games_with_passes;
        self.games_with_throws += other.games_with_throws;
        self.self_surrounds += other.self_surrounds;
        add_each(&mut self.highest_stacks, other.highest_stacks);
        for (labels, group) in other.groups {
            *self.groups.entry(labels).or_default() += group;
        }
    }

    pub(crate) fn add_measured(&mut self, mut game: GameStats) {
        if game.played == Played::No {
            return;
        }
        self.all.count(&game, game.my);
        self.endings[game.ending as usize] += 1;
        self.forfeits[game.ending as usize] += u64::from(game.is_forfeit);
        match game.variant {
            Some(variant) => self.variants[variant.index()].count(&game, game.my),
            None => self.unknown_variant.count(&game, game.my),
        }
        self.opponents[game.opponents as usize].count(&game, game.my);
        for (labels, my) in std::mem::take(&mut game.groups) {
            self.groups.entry(labels).or_default().count(&game, my);
        }
        if game.played == Played::Yes {
            self.add_moves(&game);
        }
    }

    fn add_moves(&mut self, game: &GameStats) {
        if self.lengths.len() <= game.plies {
            self.lengths.resize(game.plies + 1, 0);
        }
        self.lengths[game.plies] += 1;
        for color in Color::ALL {
            self.sides[color as usize].add(game, color);
        }
        if let (Some(perspective), Some(my)) = (&mut self.perspective, game.my) {
            perspective.my.add(game, my);
            perspective.their.add(game, my.opponent());
        }
        let passes = game.passes;
        let has_throws =
            |moves: &[[u32; 8]; 3]| moves[MoveKind::Throw as usize] != [0; Bug::ALL.len()];
        self.passes += u64::from(passes);
        self.games_with_passes += u64::from(passes > 0);
        self.games_with_throws += u64::from(game.moves.iter().any(has_throws));
        self.self_surrounds +=
            u64::from(game.ending == Ending::Surround && game.winning_piece.is_none());
        self.highest_stacks[usize::from(game.highest_stack)] += 1;
    }

    /// How many games were counted.
    pub fn games(&self) -> u64 {
        self.all.results.games()
    }

    /// Those games by their result.
    pub fn results(&self) -> Results {
        self.all.results
    }

    /// The mean length of the games that have moves.
    pub fn mean_plies(&self) -> Option<f64> {
        self.all.mean_plies()
    }

    /// What both sides did with each kind of piece.
    pub(crate) fn pieces(&self) -> [PieceUse; Bug::ALL.len()] {
        let [mut both, black] = self.sides;
        both += black;
        both.pieces
    }

    pub(crate) fn throws(&self) -> u64 {
        self.pieces().iter().map(|usage| usage.thrown).sum()
    }

    /// The least length that so many percent of the games do not exceed.
    pub(crate) fn length_quantile(&self, percent: u64) -> Option<usize> {
        let rank = (self.all.games_with_moves * percent).div_ceil(100).max(1);
        let mut games = 0;
        self.lengths.iter().position(|count| {
            games += count;
            games >= rank
        })
    }

    /// The first and last length of each bin, and its games. The last bin takes the long tail.
    pub(crate) fn length_histogram(&self) -> Vec<(usize, usize, u64)> {
        const MOST_BINS: usize = 16;
        let (Some(bulk), Some(longest)) = (self.length_quantile(99), self.length_quantile(100))
        else {
            return Vec::new();
        };
        let mut widths =
            (0..6).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
        let width = widths.find(|width| bulk / width < MOST_BINS).unwrap_or(longest + 1);
        let bins = (bulk / width + 2).min(longest / width + 1);
        let bin = |index: usize| {
            let first = index * width;
            let last = (index + 1) * width - 1;
            let last = if index + 1 == bins { last.max(longest) } else { last };
            (first, last, self.lengths[first..=last.min(longest)].iter().sum())
        };
        (0..bins).map(bin).collect()
    }
}

fn add_each<T: AddAssign>(sums: &mut [T], others: impl IntoIterator<Item = T>) {
    for (sum, other) in sums.iter_mut().zip(others) {
        *sum += other;
    }
}
