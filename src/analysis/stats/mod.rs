//! What a collection of games shows: results, lengths, endings, queens and pieces.

mod facts;
mod group;

use std::collections::BTreeMap;

use facts::Facts;
pub(crate) use group::{Group, Key, Opponents};

use super::{Balance, Results};
use crate::archive::{Archive, Error, Summary};
use crate::record::Ending;
use crate::rules::{Bug, Color, MoveKind, Variant};

/// How often one kind of piece does each thing.
#[derive(Clone, Copy, Default, serde::Serialize)]
pub(crate) struct PieceUse {
    pub placed: u64,
    pub moved: u64,
    pub thrown: u64,
    /// It was the piece that changed cell in the move that won.
    pub winning_moves: u64,
}

/// What one side did, over the games in which there is such a side.
#[derive(Clone, Copy, Default)]
pub(crate) struct Conduct {
    /// By the turn on which its queen came down; at 0, she never did.
    pub queen_turns: [Balance; 5],
    pub pieces: [PieceUse; Bug::ALL.len()],
}

impl Conduct {
    fn add(&mut self, game: &Facts, color: Color) {
        let mut results = Results::default();
        results.count(game.result);
        self.queen_turns[game.queen_turns[color as usize]] += results.seen_by(color);
        let [placed, moved, thrown, _] = game.moves[color as usize];
        for (kind, usage) in self.pieces.iter_mut().enumerate() {
            usage.placed += u64::from(placed[kind]);
            usage.moved += u64::from(moved[kind]);
            usage.thrown += u64::from(thrown[kind]);
        }
        if let Some(piece) = game.winning_piece.filter(|piece| piece.color() == color) {
            self.pieces[piece.bug() as usize].winning_moves += 1;
        }
    }
}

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
    pub variants: [Group; Variant::ALL.len()],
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
        let mut stats = Self { keys: keys.to_vec(), ..Self::default() };
        let player = archive.filter.subject_name();
        stats.perspective =
            archive.filter.has_my().then(|| Perspective { player, ..Perspective::default() });
        stats.summary = archive.fold_games(
            |entry, game| {
                Facts::of(game, archive.my_side(entry), entry.first_match().is_some(), keys)
            },
            |facts| stats.add(facts),
        )?;
        Ok(stats)
    }

    fn add(&mut self, mut facts: Facts) {
        self.all.count(&facts);
        self.endings[facts.ending as usize] += 1;
        self.variants[facts.variant.index()].count(&facts);
        self.opponents[facts.opponents as usize].count(&facts);
        if self.lengths.len() <= facts.plies {
            self.lengths.resize(facts.plies + 1, 0);
        }
        self.lengths[facts.plies] += 1;
        Color::ALL.into_iter().for_each(|color| self.sides[color as usize].add(&facts, color));
        if let (Some(perspective), Some(my)) = (&mut self.perspective, facts.my) {
            perspective.my.add(&facts, my);
            perspective.their.add(&facts, my.opponent());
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
        if !facts.labels.is_empty() {
            self.groups.entry(std::mem::take(&mut facts.labels)).or_default().count(&facts);
        }
    }

    pub fn games(&self) -> u64 {
        self.all.results.games()
    }

    /// Those of both sides.
    pub fn pieces(&self) -> [PieceUse; Bug::ALL.len()] {
        std::array::from_fn(|kind| {
            let [white, black] = self.sides.map(|side| side.pieces[kind]);
            PieceUse {
                placed: white.placed + black.placed,
                moved: white.moved + black.moved,
                thrown: white.thrown + black.thrown,
                winning_moves: white.winning_moves + black.winning_moves,
            }
        })
    }

    pub fn throws(&self) -> u64 {
        self.pieces().iter().map(|usage| usage.thrown).sum()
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
