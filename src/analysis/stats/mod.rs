//! What a collection of games shows: results, lengths, endings, queens and pieces.

mod conduct;
mod facts;
mod group;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::AddAssign;

use thread_local::ThreadLocal;

pub(crate) use conduct::{Conduct, PieceUse};
use facts::Facts;
pub(crate) use group::{Group, Key, Opponents};

use crate::archive::{Archive, Entry, Error, Summary};
use crate::record::Ending;
use crate::replay::{Game, Played};
use crate::rules::{Bug, Color, MoveKind, Variant};

/// The games as seen from `my` side.
#[derive(Default)]
pub(crate) struct Perspective {
    /// The player who is asked for. Without one, `my` side is that for which the query holds.
    pub player: Option<String>,
    pub my: Conduct,
    pub their: Conduct,
}

#[derive(Default)]
pub(crate) struct Stats {
    pub summary: Summary,
    pub all: Group,
    pub endings: [u64; Ending::ALL.len()],
    /// How many of each ending are forfeits after some moves.
    pub forfeits: [u64; Ending::ALL.len()],
    pub variants: [Group; Variant::ALL.len()],
    /// Results whose records have no moves and state no variant.
    pub unknown_variant: Group,
    pub opponents: [Group; Opponents::ALL.len()],
    /// How many games have each length.
    lengths: Vec<u64>,
    /// White's and Black's.
    pub sides: [Conduct; 2],
    pub perspective: Option<Perspective>,
    pub passes: u64,
    pub games_with_passes: u64,
    pub games_with_throws: u64,
    /// Games lost by surrounding one's own queen.
    pub self_surrounds: u64,
    /// How many games have each height as their highest stack.
    pub highest_stacks: [u64; 8],
    pub keys: Vec<Key>,
    pub groups: BTreeMap<Vec<group::Label>, Group>,
}

impl Stats {
    /// Counts the selected games, and groups them by the keys.
    pub fn gather(archive: &Archive, keys: &[Key]) -> Result<Self, Error> {
        let empty = || {
            let player = archive.filter.subject_name();
            let perspective =
                archive.filter.has_my().then(|| Perspective { player, ..Perspective::default() });
            Self { keys: keys.to_vec(), perspective, ..Self::default() }
        };
        let facts = |entry: &Entry, game: &Game| {
            Facts::of(game, archive.my_side(entry), entry.first_match().is_some(), keys)
        };
        let mut stats = empty();
        if archive.dedupes {
            // Which games are copies is known only in order.
            stats.summary = archive.fold_games(facts, |facts| stats.add(facts))?;
        } else {
            let shares = ThreadLocal::new();
            let add = |entry: &Entry, game: &Game| {
                shares.get_or(|| RefCell::new(empty())).borrow_mut().add(facts(entry, game));
            };
            stats.summary = archive.fold_games(add, drop)?;
            shares.into_iter().for_each(|share| stats.merge(share.into_inner()));
        }
        Ok(stats)
    }

    /// Adds the games of another, but not its summary.
    fn merge(&mut self, other: Self) {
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

    fn add(&mut self, mut facts: Facts) {
        if facts.played == Played::No {
            return;
        }
        self.all.count(&facts);
        self.endings[facts.ending as usize] += 1;
        self.forfeits[facts.ending as usize] += u64::from(facts.is_forfeit);
        match facts.variant {
            Some(variant) => self.variants[variant.index()].count(&facts),
            None => self.unknown_variant.count(&facts),
        }
        self.opponents[facts.opponents as usize].count(&facts);
        if !facts.labels.is_empty() {
            self.groups.entry(std::mem::take(&mut facts.labels)).or_default().count(&facts);
        }
        if facts.played == Played::Yes {
            self.add_moves(&facts);
        }
    }

    fn add_moves(&mut self, facts: &Facts) {
        if self.lengths.len() <= facts.plies {
            self.lengths.resize(facts.plies + 1, 0);
        }
        self.lengths[facts.plies] += 1;
        Color::ALL.into_iter().for_each(|color| self.sides[color as usize].add(facts, color));
        if let (Some(perspective), Some(my)) = (&mut self.perspective, facts.my) {
            perspective.my.add(facts, my);
            perspective.their.add(facts, my.opponent());
        }
        let passes = facts.moves[0][MoveKind::Pass as usize][0];
        let has_throws =
            |moves: &[[u32; 8]; 4]| moves[MoveKind::Throw as usize] != [0; Bug::ALL.len()];
        self.passes += u64::from(passes);
        self.games_with_passes += u64::from(passes > 0);
        self.games_with_throws += u64::from(facts.moves.iter().any(has_throws));
        self.self_surrounds +=
            u64::from(facts.ending == Ending::Surround && facts.winning_piece.is_none());
        self.highest_stacks[usize::from(facts.highest_stack)] += 1;
    }

    pub fn games(&self) -> u64 {
        self.all.results.games()
    }

    /// Those of both sides.
    pub fn pieces(&self) -> [PieceUse; Bug::ALL.len()] {
        let [mut both, black] = self.sides;
        both += black;
        both.pieces
    }

    pub fn throws(&self) -> u64 {
        self.pieces().iter().map(|usage| usage.thrown).sum()
    }

    /// The least length that so many percent of the games do not exceed.
    pub fn length_quantile(&self, percent: u64) -> Option<usize> {
        let (rank, mut games) = ((self.all.games_with_moves * percent).div_ceil(100).max(1), 0);
        self.lengths.iter().position(|count| {
            games += count;
            games >= rank
        })
    }

    /// The first and last length of each bin, and its games. The last bin takes the long tail.
    pub fn length_histogram(&self) -> Vec<(usize, usize, u64)> {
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
            let (first, last) = (index * width, (index + 1) * width - 1);
            let last = if index + 1 == bins { last.max(longest) } else { last };
            (first, last, self.lengths[first..=last.min(longest)].iter().sum())
        };
        (0..bins).map(bin).collect()
    }
}

fn add_each<T: AddAssign>(sums: &mut [T], others: impl IntoIterator<Item = T>) {
    sums.iter_mut().zip(others).for_each(|(sum, other)| *sum += other);
}
