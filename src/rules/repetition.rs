//! Finds the third occurrence of a position, mostly without comparing positions.

use std::collections::HashMap;

use arrayvec::ArrayVec;

use super::position::Undo;
use super::shape::Shape;
use super::symmetry::Moment;
use super::{Color, Hex, Move, Piece, Position, Repetition};

/// Past so many plies without a placement, a table of whole positions beats a scan.
const SCAN_LIMIT: usize = 128;

/// The fewest plies from the first occurrence of a position to its third: a mirror image can
/// come every second ply.
const SHORTEST_DRAW: usize = 4;

/// The positions since the last placement. No earlier one can return.
#[derive(Clone)]
pub(super) struct History {
    sense: Repetition,
    recent: ArrayVec<(Move, Undo), SCAN_LIMIT>,
    /// A signature for each position from the one before `recent` on, once a draw is possible.
    signatures: ArrayVec<u32, { SCAN_LIMIT + 1 }>,
    moment: Moment,
    /// Takes over when a signature comes up a third time: a hash alone never declares a draw.
    census: Option<Box<Census>>,
}

impl History {
    pub fn new(sense: Repetition) -> Self {
        let (recent, signatures) = (ArrayVec::new(), ArrayVec::new());
        Self { sense, recent, signatures, moment: Moment::default(), census: None }
    }

    #[inline]
    pub fn forget(&mut self) {
        self.recent.clear();
        self.signatures.clear();
        self.census = None;
    }

    /// Notes a move that placed nothing, and says whether the position that it led to has now
    /// stood three times.
    #[inline]
    pub fn is_third(&mut self, position: &Position, played: Move, undo: Undo) -> bool {
        if let Some(census) = &mut self.census {
            return census.count(position, travelled(played, undo)) >= 3;
        }
        self.recent.push((played, undo));
        self.recent.len() >= SHORTEST_DRAW && self.is_suspect(position) && self.recount(position)
    }

    fn is_suspect(&mut self, position: &Position) -> bool {
        if self.signatures.is_empty() {
            self.sign_the_past(position);
        } else if let Some(&(played, undo)) = self.recent.last() {
            if let Some((piece, way)) = travelled(played, undo) {
                self.moment.shift(piece, way);
            }
            self.signatures.push(self.moment.signature());
        }
        let latest = self.moment.signature();
        let same_side = self.signatures.iter().rev().step_by(2);
        self.recent.is_full() || same_side.filter(|&&signature| signature == latest).count() >= 3
    }

    fn sign_the_past(&mut self, position: &Position) {
        self.moment = Moment::of(position.board());
        let mut earlier = self.moment;
        self.signatures.push(earlier.signature());
        for &(played, undo) in self.recent.iter().rev() {
            if let Some((piece, way)) = travelled(played, undo) {
                earlier.shift(piece, Hex::default() - way);
            }
            self.signatures.push(earlier.signature());
        }
        self.signatures.reverse();
    }

    #[cold]
    fn recount(&mut self, position: &Position) -> bool {
        let mut earlier = position.clone();
        self.recent.iter().rev().for_each(|&(_, undo)| earlier.undo(undo));
        let mut census = Census { sense: self.sense, counts: HashMap::new(), drift: [0, 0] };
        let mut occurrences = census.count(&earlier, None);
        for &(played, undo) in &self.recent {
            earlier.play_unchecked(played);
            occurrences = census.count(&earlier, travelled(played, undo));
        }
        self.census = Some(Box::new(census));
        occurrences >= 3
    }
}

fn travelled(played: Move, undo: Undo) -> Option<(Piece, Hex)> {
    let (piece, to) = played.0?;
    Some((piece, to.seen_from(undo.from?)))
}

/// How often each whole position has stood.
#[derive(Clone)]
struct Census {
    sense: Repetition,
    counts: HashMap<(Shape, [i32; 2]), u32>,
    /// How far the white queen has travelled. Cells would not tell, as the board wraps round.
    drift: [i32; 2],
}

impl Census {
    fn count(&mut self, position: &Position, travelled: Option<(Piece, Hex)>) -> u32 {
        let landmark = Piece::queen(Color::White);
        let key = match self.sense {
            Repetition::Symmetric => (position.shape(&position.orient().0), [0, 0]),
            Repetition::Fixed => {
                if let Some((_, way)) = travelled.filter(|&(piece, _)| piece == landmark) {
                    self.drift[0] += i32::from(way.q);
                    self.drift[1] += i32::from(way.r);
                }
                (position.shape(&position.frame()), self.drift)
            }
        };
        let count = self.counts.entry(key).or_default();
        *count += 1;
        *count
    }
}
