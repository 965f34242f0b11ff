//! The net as one search uses it: with a cache, and on the processor's widest vector instructions.

use std::sync::Arc;

use multiversion::multiversion;

use super::accumulator::Accumulator;
use super::{LOGIT_ONE, Net};
use crate::rules::{Move, Position};
use crate::search::score::SURE;

const CACHE_SLOTS: usize = 1 << 15;
const SCORE_BITS: u64 = 0xffff;

#[derive(Clone)]
pub(in crate::search) struct Evaluator {
    net: Arc<Net>,
    /// An empty accumulator, and then for each ply the last that was computed there, with its key.
    /// Each is computed from the one before it, which is nearly always that of its parent.
    stack: Vec<(Option<u64>, Accumulator)>,
    /// The upper bits of a key, and the position's evaluation. It changes no result.
    cache: Vec<u64>,
    /// Use only the instructions that every processor of this platform has.
    pub is_portable: bool,
}

/// What is asked of the net.
enum Request<'a> {
    Evaluation,
    Priors(&'a mut [(i32, Move)]),
}

impl Evaluator {
    pub fn new(net: Arc<Net>) -> Self {
        Self { net, stack: Vec::new(), cache: Vec::new(), is_portable: false }
    }

    /// The logit of the mover's chance, in a game that is not over.
    pub fn evaluate(&mut self, position: &Position, key: u64, ply: usize) -> i32 {
        if self.cache.is_empty() {
            self.cache = vec![0; CACHE_SLOTS];
        }
        let slot = key as usize % CACHE_SLOTS;
        if self.cache[slot] & !SCORE_BITS == key & !SCORE_BITS {
            return (self.cache[slot] as i16).into();
        }
        let score = self.ask(position, key, ply, Request::Evaluation).clamp(-SURE / 2, SURE / 2);
        self.cache[slot] = key & !SCORE_BITS | u64::from(score as u16);
        score
    }

    /// Gives each move its prior, as a logit.
    pub fn rank(&mut self, position: &Position, key: u64, ply: usize, moves: &mut [(i32, Move)]) {
        self.ask(position, key, ply, Request::Priors(moves));
    }

    #[inline(always)]
    fn ask(&mut self, position: &Position, key: u64, ply: usize, request: Request) -> i32 {
        if self.stack.len() < ply + 2 {
            self.stack.resize(ply + 2, (None, Accumulator::EMPTY));
        }
        let (before, from_here) = self.stack.split_at_mut(ply + 1);
        let (known, accumulator) = &mut from_here[0];
        let parent = (known.replace(key) != Some(key)).then_some(&before[ply].1);
        let compute = if self.is_portable { compute } else { compute_on_widest };
        compute(&self.net, position, accumulator, parent, request)
    }
}

/// Without a `parent`, the accumulator is already that of the position.
#[inline(always)]
fn compute(
    net: &Net,
    position: &Position,
    accumulator: &mut Accumulator,
    parent: Option<&Accumulator>,
    request: Request,
) -> i32 {
    if let Some(parent) = parent {
        accumulator.update(parent, net, position);
    }
    match request {
        Request::Evaluation => accumulator.evaluate(net, position.side_to_move()),
        Request::Priors(moves) => {
            accumulator.rank(net, position, moves);
            0
        }
    }
}

#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
fn compute_on_widest(
    net: &Net,
    position: &Position,
    accumulator: &mut Accumulator,
    parent: Option<&Accumulator>,
    request: Request<'_>,
) -> i32 {
    compute(net, position, accumulator, parent, request)
}

/// How surprising a legal move is to the prior: minus the natural logarithm of its probability.
pub(crate) fn surprise(position: &Position, played: Move) -> f64 {
    let mut moves: Vec<_> = position.legal_moves().into_iter().map(|legal| (0, legal)).collect();
    Evaluator::new(Net::built_in()).rank(position, 0, 0, &mut moves);
    let logit = |&(rank, _): &(i32, Move)| f64::from(rank) / f64::from(LOGIT_ONE);
    // A piece that is placed out of its turn is not listed, but the first of its kind is.
    let kind = |own: Move| own.0.map(|(piece, to)| (piece.bug(), to));
    let own = moves.iter().find(|own| own.1 == played);
    let own = own.or_else(|| moves.iter().find(|own| kind(own.1) == kind(played)));
    own.map_or(0.0, |own| {
        moves.iter().map(|other| (logit(other) - logit(own)).exp()).sum::<f64>().ln()
    })
}
