//! What a collection of games shows: results, lengths, endings, queens and pieces.

mod facts;
mod group;

use std::collections::BTreeMap;

use facts::Facts;
pub(crate) use group::{Group, Key, Opponents};

use super::Results;
use crate::archive::{Archive, Error, Summary};
use crate::record::Ending;
use crate::rules::{Bug, Color, Variant};

/// How often one kind of piece does each thing.
#[derive(Clone, Copy, Default, serde::Serialize)]
pub(crate) struct PieceUse {
    pub placed: u64,
    pub moved: u64,
    pub thrown: u64,
    /// It was the piece that changed cell in the move that won.
    pub winning_moves: u64,
}

#[derive(Default)]
pub(crate) struct Stats {
    pub summary: Summary,
    pub all: Group,
    pub endings: [u64; Ending::ALL.len()],
    pub variants: [Results; Variant::ALL.len()],
    pub opponents: [Results; Opponents::ALL.len()],
    /// How many games have each length.
    lengths: Vec<u64>,
    /// By side and by the turn on which its queen came down; at 0, she never did.
    pub queen_turns: [[Results; 5]; 2],
    pub pieces: [PieceUse; Bug::ALL.len()],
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
        let mut stats = Self { keys: keys.to_vec(), ..Self::default() };
        stats.summary =
            archive.fold_games(|_, game| Facts::of(game, keys), |facts| stats.add(facts))?;
        Ok(stats)
    }

    fn add(&mut self, facts: Facts) {
        self.all.count(facts.result, facts.plies);
        self.endings[facts.ending as usize] += 1;
        self.variants[facts.variant.index()].count(facts.result);
        self.opponents[facts.opponents as usize].count(facts.result);
        if self.lengths.len() <= facts.plies {
            self.lengths.resize(facts.plies + 1, 0);
        }
        self.lengths[facts.plies] += 1;
        for color in Color::ALL {
            self.queen_turns[color as usize][facts.queen_turns[color as usize]].count(facts.result);
        }
        let [placed, moved, thrown, passes] = facts.actions;
        for (kind, usage) in self.pieces.iter_mut().enumerate() {
            usage.placed += u64::from(placed[kind]);
            usage.moved += u64::from(moved[kind]);
            usage.thrown += u64::from(thrown[kind]);
        }
        self.passes += u64::from(passes[0]);
        self.games_with_passes += u64::from(passes[0] > 0);
        self.games_with_throws += u64::from(thrown != [0; Bug::ALL.len()]);
        match facts.winning_bug {
            Some(bug) => self.pieces[bug as usize].winning_moves += 1,
            None => self.self_surrounds += u64::from(facts.ending == Ending::Surround),
        }
        self.highest_stacks[usize::from(facts.highest_stack)] += 1;
        if !facts.labels.is_empty() {
            self.groups.entry(facts.labels).or_default().count(facts.result, facts.plies);
        }
    }

    pub fn games(&self) -> u64 {
        self.all.results.games()
    }

    pub fn throws(&self) -> u64 {
        self.pieces.iter().map(|usage| usage.thrown).sum()
    }

    /// The least length that so many percent of the games do not exceed.
    pub fn length_quantile(&self, percent: u64) -> Option<usize> {
        let (rank, mut games) = ((self.games() * percent).div_ceil(100).max(1), 0);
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
