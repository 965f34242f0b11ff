//! Plays written plies and takes them back.

use super::candidate::CandidatePly;
use crate::notation::Written;
use crate::rules::{Move, Position, Undo};

pub(super) struct Replayer {
    pub position: Position,
    undos: Vec<Undo>,
    /// Whether a pass that is forced is not written.
    omits_passes: bool,
    pub plies_tried: u64,
}

impl Replayer {
    pub fn new(start: Position, omits_passes: bool) -> Self {
        Self { position: start, undos: Vec::new(), omits_passes, plies_tried: 0 }
    }

    /// How many moves are on the board.
    pub fn played(&self) -> usize {
        self.undos.len()
    }

    /// Plays a ply, and returns whether it is legal. A forced pass that the record omits is played
    /// first.
    #[inline]
    pub fn play(&mut self, written: Written) -> bool {
        self.plies_tried += 1;
        if let Some(played) = legal(&self.position, written) {
            self.play_unchecked(played);
            return true;
        }
        let may_pass = self.omits_passes
            && self.position.last_piece().is_some()
            && self.position.judge(Move::PASS).is_ok();
        if !may_pass || self.position.after(Move::PASS, |passed| legal(passed, written)).is_none() {
            return false;
        }
        self.play(Written::Pass) && self.play(written)
    }

    #[inline]
    pub fn play_unchecked(&mut self, legal: Move) {
        self.undos.push(self.position.play_unchecked(legal));
    }

    /// Plays plies until one is illegal, and returns how many it played.
    pub fn play_all(&mut self, items: &[CandidatePly]) -> usize {
        items.iter().take_while(|item| self.play(item.written)).count()
    }

    pub fn take_back(&mut self, kept: usize) {
        for undo in self.undos.drain(kept..).rev() {
            self.position.undo(undo);
        }
    }
}

pub(super) fn legal(position: &Position, written: Written) -> Option<Move> {
    written.resolve(position).ok().filter(|&played| position.judge(played).is_ok())
}

/// The move of a ply that is known to replay. If the record omits a pass before it, that pass is
/// played first.
pub(super) fn resolve(position: &mut Position, written: Written) -> Option<Move> {
    let played = written.resolve(position).ok()?;
    if position.judge(played).is_err() {
        position.play(Move::PASS).ok()?;
    }
    Some(played)
}
