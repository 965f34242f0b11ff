//! Reads a move in the spelling that programs write, such as `wA1 -bQ`, by two lookups.
//!
//! Nearly every ply of an archive is read here. The processor cannot predict which digits and marks
//! a move has, so the reader does not branch on them. It takes the move's eight bytes as one
//! number. Every bit is flipped, so that the zeros that pad a short move differ from every byte of
//! UTF-8, even NUL.

use super::written::{MARKS, Written};
use crate::rules::{Cell, Piece};
use crate::text::hits_in_word;

impl Written {
    /// Reads a move in the usual spelling from the start of `bytes`, and returns it with its
    /// length. The byte `end` must follow the move, and `bytes` must have at least nine bytes.
    #[inline(always)]
    pub fn read_usual(bytes: &[u8], end: u8) -> Option<(Self, usize)> {
        let window = bytes.first_chunk::<9>()?;
        let word = u64::from_le_bytes(*window.first_chunk()?);
        // The length is found apart from the rest, so that the processor can start on the next move.
        let length = hits_in_word(word, end).trailing_zeros() as usize / 8;
        let text = !word & FIRST_BYTES[length];

        let mover = &MOVERS[mover_slot(text as u32)];
        // Bits that differ from the mover's text are rotated to the top. No target has a bit there,
        // so the comparison below fails.
        let rest = (text ^ u64::from(mover.text)).rotate_right(mover.bits.into());
        let target = &TARGETS[target_slot(rest as u32)];
        if rest != u64::from(target.text) || window[length] != end {
            return None;
        }
        let piece = mover.piece?;
        let reference = target.reference?;
        Some((Self::Relative { piece, reference, offset: target.offset }, length))
    }
}

const FIRST_BYTES: [u64; 9] = {
    let mut masks = [0; 9];
    let mut count = 1;
    while count < masks.len() {
        masks[count] = masks[count - 1] << 8 | 0xff;
        count += 1;
    }
    masks
};

/// A piece's name and a space.
#[derive(Clone, Copy)]
struct MoverEntry {
    text: u32,
    bits: u8,
    piece: Option<Piece>,
}

/// A piece's name, with or without a mark.
#[derive(Clone, Copy)]
struct TargetEntry {
    text: u32,
    reference: Option<Piece>,
    offset: Cell,
}

// The two hash multipliers were found by trial. Any others work if the tables compile, which checks
// for collisions.

/// Hashes only the first three bytes.
const fn mover_slot(text: u32) -> usize {
    ((text << 8).wrapping_mul(0x5fb3_acd1) >> 26) as usize
}

const fn target_slot(text: u32) -> usize {
    (text.wrapping_mul(0x5a06_6c81) >> 22) as usize
}

static MOVERS: [MoverEntry; 64] = {
    let mut movers = [MoverEntry { text: 0, bits: 0, piece: None }; _];
    let mut ordinal = 0;
    while ordinal < Piece::ALL.len() {
        let piece = Piece::ALL[ordinal];
        let name = piece.name().as_bytes();
        let text = joined(name, b" ");
        let bits = 8 * (name.len() as u8 + 1);
        assert!(movers[mover_slot(text)].piece.is_none());
        movers[mover_slot(text)] = MoverEntry { text, bits, piece: Some(piece) };
        ordinal += 1;
    }
    movers
};

static TARGETS: [TargetEntry; 1024] = {
    const PLACES: usize = MARKS.len() + 1;
    let mut targets = [TargetEntry { text: 0, reference: None, offset: Cell::ORIGIN }; _];
    let mut entry = 0;
    while entry < Piece::ALL.len() * PLACES {
        let piece = Piece::ALL[entry / PLACES];
        let place = entry % PLACES;
        let name = piece.name().as_bytes();
        let (text, offset) = if place == MARKS.len() {
            (joined(name, b""), Cell::ORIGIN)
        } else {
            match MARKS[place] {
                (mark, true, side) => (joined(&[mark as u8], name), side.offset()),
                (mark, false, side) => (joined(name, &[mark as u8]), side.offset()),
            }
        };
        assert!(targets[target_slot(text)].reference.is_none());
        targets[target_slot(text)] = TargetEntry { text, reference: Some(piece), offset };
        entry += 1;
    }
    targets
};

/// Joins up to four bytes into one number, with every bit flipped, as the tables hold them.
const fn joined(first: &[u8], second: &[u8]) -> u32 {
    let mut text = 0;
    let mut at = 0;
    while at < first.len() + second.len() {
        let byte = if at < first.len() { first[at] } else { second[at - first.len()] };
        text |= (!byte as u32) << (8 * at);
        at += 1;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usual_moves() -> impl Iterator<Item = Written> {
        let offsets = MARKS.map(|(_, _, side)| side.offset()).into_iter().chain([Cell::ORIGIN]);
        let pairs = Piece::ALL.into_iter().flat_map(|piece| Piece::ALL.map(|other| (piece, other)));
        pairs.flat_map(move |(piece, reference)| {
            offsets.clone().map(move |offset| Written::Relative { piece, reference, offset })
        })
    }

    #[test]
    fn every_usual_move_is_read() {
        for written in usual_moves() {
            let text = written.spelled().unwrap();
            let read = Written::read_usual(format!("{text};wA1 bQ").as_bytes(), b';');
            assert_eq!(read, Some((written, text.len())), "{text}");
        }
    }

    #[test]
    fn a_move_with_a_typo_is_left_to_the_general_reader_or_read_alike() {
        const BYTES: &[u8] = b"wbWQSAMq0123 -/\\;\0\x7f";
        let mut random = fastrand::Rng::with_seed(1);
        let mut read = 0;
        for written in usual_moves().flat_map(|written| [written; 20]) {
            let mut bytes = written.spelled().unwrap().into_bytes();
            let at = random.usize(..=bytes.len());
            let byte = BYTES[random.usize(..BYTES.len())];
            let removed = at..bytes.len().min(at + random.usize(..2));
            bytes.splice(removed, random.bool().then_some(byte));
            bytes.extend(b";wA1 bQ");
            if let Some(usual) = Written::read_usual(&bytes, b';') {
                assert_eq!(Written::read_relative(&bytes), Some(usual), "{bytes:?}");
                assert_eq!(bytes[usual.1], b';');
                read += 1;
            }
        }
        assert!(read > 10_000);
    }
}
