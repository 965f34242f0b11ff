//! The transposition table: what searches of a position have found. Threads share it without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::score::SURE;
use crate::rules::Move;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Upper,
    Exact,
    Lower,
}

#[derive(Clone, Copy)]
pub(super) struct TableEntry {
    pub best: Move,
    pub score: i32,
    pub depth: i32,
    pub bound: Bound,
}

/// An entry as bits, and those bits XOR its key. If two threads write a slot at once and leave half
/// of each entry in it, it matches no key.
#[derive(Default)]
struct Slot {
    data: AtomicU64,
    check: AtomicU64,
}

/// The first slot keeps the deepest entry of the present search, and the second the latest.
#[derive(Default)]
#[repr(align(32))]
struct Bucket([Slot; 2]);

#[derive(Default)]
pub(super) struct Table {
    buckets: Vec<Bucket>,
    /// Counts the searches, so that an entry of an earlier one can be replaced.
    age: u8,
}

impl Table {
    pub const BUCKETS_IN_A_MEBIBYTE: usize = (1 << 20) / size_of::<Bucket>();

    /// Forgets everything, and has so many buckets from now on, or as many as memory allows.
    pub fn reset(&mut self, mut buckets: usize) {
        self.buckets.clear();
        while self.buckets.try_reserve_exact(buckets).is_err() && buckets > 1 {
            buckets /= 2;
        }
        self.buckets.resize_with(buckets, Bucket::default);
        self.age = 0;
    }

    pub fn start_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    fn bucket(&self, key: u64) -> &[Slot; 2] {
        let index = (u128::from(key) * self.buckets.len() as u128) >> 64;
        &self.buckets[index as usize].0
    }

    /// A forced win counts from the root, `ply` plies above.
    pub fn get(&self, key: u64, ply: usize) -> Option<TableEntry> {
        let (entry, _) = unpack(self.bucket(key).iter().find_map(|slot| slot.data_of(key))?);
        Some(TableEntry { score: shifted(entry.score, -(ply as i32)), ..entry })
    }

    pub fn put(&self, key: u64, ply: usize, entry: TableEntry) {
        let [deepest, latest] = self.bucket(key);
        let (kept, age) = unpack(deepest.data.load(Relaxed));
        let replaces =
            age != self.age || entry.depth >= kept.depth || deepest.data_of(key).is_some();
        let slot = if replaces { deepest } else { latest };
        let data = pack(TableEntry { score: shifted(entry.score, ply as i32), ..entry }, self.age);
        slot.data.store(data, Relaxed);
        slot.check.store(data ^ key, Relaxed);
    }
}

impl Slot {
    fn data_of(&self, key: u64) -> Option<u64> {
        let data = self.data.load(Relaxed);
        (data ^ self.check.load(Relaxed) == key).then_some(data)
    }
}

impl Clone for Table {
    fn clone(&self) -> Self {
        let word = |word: &AtomicU64| AtomicU64::new(word.load(Relaxed));
        let slot = |slot: &Slot| Slot { data: word(&slot.data), check: word(&slot.check) };
        let buckets = self.buckets.iter().map(|bucket| Bucket(bucket.0.each_ref().map(slot)));
        Self { buckets: buckets.collect(), age: self.age }
    }
}

fn pack(TableEntry { best, score, depth, bound }: TableEntry, age: u8) -> u64 {
    let [move_0, move_1, move_2, _] = best.to_bits().to_le_bytes();
    let [score_0, score_1] = (score as i16).to_le_bytes();
    u64::from_le_bytes([move_0, move_1, move_2, bound as u8, score_0, score_1, depth as u8, age])
}

fn unpack(data: u64) -> (TableEntry, u8) {
    let [move_0, move_1, move_2, bound, score_0, score_1, depth, age] = data.to_le_bytes();
    let entry = TableEntry {
        best: Move::from_bits(u32::from_le_bytes([move_0, move_1, move_2, 0])),
        score: i16::from_le_bytes([score_0, score_1]).into(),
        depth: depth.into(),
        bound: [Bound::Upper, Bound::Exact, Bound::Lower][usize::from(bound) % 3],
    };
    (entry, age)
}

/// The score of a forced win that is so many plies nearer.
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() > SURE { score + score.signum() * plies } else { score }
}
