//! Cuts a part of a text into whole games, on any thread.
//!
//! Where a part's games start is known only once the part before it is cut. So the parts are cut in
//! order, and each thread passes the state on before it reads its games.

use std::io;

use super::source::{Chunk, GameBlock, PartEnd, Source, SplitState, TextPart, fault_of};
use crate::record::{Cut, Extent, Splitter, line_ends};

/// Long strides keep the searches for the end of a long game few. The longest bounds how many
/// other games come into the same batch.
const LONGEST_STRIDE: usize = 2 << 20;

impl TextPart {
    /// The games that end in it or, at the end of a text that has none, what that counts as.
    pub fn cut(self) -> Option<Chunk> {
        let Self { source, mut text, guessed, before, end } = self;
        let mut state = match before {
            None => SplitState::start_of(&source),
            // Parts are taken in order, so the one before is under way.
            Some(before) => before.recv().ok()?,
        };
        if state.rest.len() < text.len() {
            text.insert_str(0, &state.rest);
            state.rest = text;
        } else {
            state.rest.push_str(&text);
        }
        let block = match end {
            PartEnd::TextPart(next) => {
                let is_due = state.rest.len() >= state.wanted;
                let block = is_due.then(|| state.cut(&source, false, None));
                let _ = next.send(state);
                block?
            }
            PartEnd::End { error, is_empty } => {
                let block = state.cut(&source, true, error.as_ref());
                if state.index == 1 {
                    let is_empty = is_empty || state.splitter.knows_the_format();
                    return Some(Chunk::without_games(&source, is_empty));
                }
                block
            }
        };
        (!block.games.is_empty()).then_some(Chunk::Games(GameBlock { guessed, ..block }))
    }
}

impl SplitState {
    fn start_of(source: &Source) -> Self {
        let splitter = Splitter::new(source.takes_positions);
        Self { splitter, rest: String::new(), wanted: 0, line: 1, index: 1 }
    }

    /// Takes the whole games off the front of the rest.
    fn cut(&mut self, source: &Source, is_whole: bool, error: Option<&io::Error>) -> GameBlock {
        let text = std::mem::take(&mut self.rest);
        let mut games = Vec::new();
        let mut at = 0;
        while let Some((cut, length)) = self.splitter.next(&text[at..], is_whole) {
            match cut {
                Cut::Game(extent) => games.push((at..at + length, Ok(extent))),
                Cut::Fault(fault) => games.push((at..at + length, Err(fault))),
                Cut::Filler => {}
            }
            at += length;
        }
        if let Some(error) = error {
            // The failure takes the place of the game in which it struck.
            while games.last().is_some_and(|(range, extent)| {
                let is_complete = |extent: &Extent| extent.is_complete(&text[range.clone()]);
                range.end == text.len() && !extent.as_ref().is_ok_and(is_complete)
            }) {
                games.pop();
            }
            games.push((at..at, Err(fault_of(error).at(0..0))));
        }
        let line = self.line;
        let index = self.index;
        self.index += games.len() as u64;
        if !is_whole {
            let left = text.len() - at;
            self.line += line_ends(&text.as_bytes()[..at]);
            self.wanted = left + left.min(LONGEST_STRIDE);
            self.rest.push_str(&text[at..]);
        }
        GameBlock {
            source: source.name.clone(),
            text,
            line,
            index,
            is_first: index == 1,
            guessed: None,
            games,
        }
    }
}
