//! Remembers what searches of a position have found.

use super::score::SURE;
use crate::rules::Move;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    AtMost,
    Exact,
    AtLeast,
}

#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub best: Move,
    pub score: i32,
    pub depth: i32,
    pub bound: Bound,
}

#[derive(Clone, Copy)]
struct Slot {
    check: u32,
    /// A slot of an earlier age is empty.
    age: u16,
    best: Move,
    score: i16,
    depth: u8,
    bound: Bound,
}

const EMPTY: Slot =
    Slot { check: 0, age: 0, best: Move::PASS, score: 0, depth: 0, bound: Bound::AtMost };

#[derive(Clone, Default)]
pub(super) struct Table {
    slots: Vec<Slot>,
    age: u16,
}

impl Table {
    /// Forgets everything, and has so many slots from now on: a power of two.
    pub fn reset(&mut self, slots: usize) {
        if slots != self.slots.len() || self.age == u16::MAX {
            *self = Self { slots: vec![EMPTY; slots], age: 0 };
        }
        self.age += 1;
    }

    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    fn place(&self, key: u64) -> (usize, u32) {
        (key as usize & (self.slots.len() - 1), (key >> 32) as u32)
    }

    /// A forced win counts from the root, `ply` plies above.
    pub fn get(&self, key: u64, ply: usize) -> Option<Finding> {
        let (index, check) = self.place(key);
        let Slot { best, score, depth, bound, .. } =
            *self.slots.get(index).filter(|slot| (slot.check, slot.age) == (check, self.age))?;
        Some(Finding {
            best,
            score: shifted(score.into(), -(ply as i32)),
            depth: depth.into(),
            bound,
        })
    }

    pub fn put(&mut self, key: u64, ply: usize, Finding { best, score, depth, bound }: Finding) {
        let (index, check) = self.place(key);
        let score = shifted(score, ply as i32) as i16;
        self.slots[index] = Slot { check, age: self.age, best, score, depth: depth as u8, bound };
    }
}

/// The score of a forced win that is so many plies nearer.
fn shifted(score: i32, plies: i32) -> i32 {
    if score.abs() > SURE { score + score.signum() * plies } else { score }
}
