//! Cuts a part of a text into whole games, on any thread.
//!
//! Where a part's games start is certain only once the part before it is cut. A thread that would
//! wait for that cuts ahead as if the text began with its part. Within a game or two this falls in
//! step with the true cuts, which then need not be made again.

use std::io;
use std::iter::Peekable;

use super::source::{Chunk, GameBlock, PartEnd, Source, SplitState, TextPart, fault_of};
use crate::record::{Cut, Extent, Splitter, line_ends};

/// Long strides keep the searches for the end of a long game few. The longest bounds how many
/// other games come into the same batch.
const LONGEST_STRIDE: usize = 2 << 20;

/// A cut that holds if a splitter comes to its place in the same state.
struct SpeculativeCut {
    /// The bytes from its start to the end of the part.
    left: usize,
    before: Splitter,
    after: Splitter,
    cut: (Cut, usize),
}

type Guesses = Peekable<std::vec::IntoIter<SpeculativeCut>>;

impl TextPart {
    /// The games that end in it or, at the end of a text that has none, what that counts as.
    pub fn cut(self) -> Option<Chunk> {
        let Self { source, mut text, guessed, before, end } = self;
        let is_whole = matches!(end, PartEnd::End { .. });
        let mut guesses = Vec::new();
        let mut place = match before {
            None => SplitState::start_of(&source),
            Some(before) => match before.try_recv() {
                Ok(place) => place,
                Err(_) => {
                    guesses = guess(&source, &text, is_whole);
                    // Parts are taken in order, so the one before is under way.
                    before.recv().ok()?
                }
            },
        };
        if place.rest.len() < text.len() {
            text.insert_str(0, &place.rest);
            place.rest = text;
        } else {
            place.rest.push_str(&text);
        }
        let guesses = guesses.into_iter().peekable();
        let block = match end {
            PartEnd::TextPart(next) => {
                let is_due = place.rest.len() >= place.wanted;
                let block = is_due.then(|| place.cut(&source, guesses, false, None));
                let _ = next.send(place);
                block?
            }
            PartEnd::End { error, is_empty } => {
                let block = place.cut(&source, guesses, true, error.as_ref());
                if place.index == 1 {
                    let is_empty = is_empty || place.splitter.knows_the_format();
                    return Some(Chunk::without_games(&source, is_empty));
                }
                block
            }
        };
        (!block.games.is_empty()).then_some(Chunk::Games(GameBlock { guessed, ..block }))
    }
}

fn guess(source: &Source, text: &str, is_whole: bool) -> Vec<SpeculativeCut> {
    let mut splitter = Splitter::new(source.takes_positions);
    let mut rest = text;
    let next = || {
        let left = rest.len();
        let before = splitter.clone();
        let cut = splitter.next(rest, is_whole)?;
        rest = &rest[cut.1..];
        Some(SpeculativeCut { left, before, after: splitter.clone(), cut })
    };
    std::iter::from_fn(next).collect()
}

impl SplitState {
    fn start_of(source: &Source) -> Self {
        let splitter = Splitter::new(source.takes_positions);
        Self { splitter, rest: String::new(), wanted: 0, line: 1, index: 1 }
    }

    /// Takes the whole games off the front of the rest.
    fn cut(
        &mut self,
        source: &Source,
        mut guesses: Guesses,
        is_whole: bool,
        error: Option<&io::Error>,
    ) -> GameBlock {
        let text = std::mem::take(&mut self.rest);
        let mut games = Vec::new();
        let mut at = 0;
        while let Some((cut, length)) = self.next(&text[at..], &mut guesses, is_whole) {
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

    fn next(&mut self, text: &str, guesses: &mut Guesses, is_whole: bool) -> Option<(Cut, usize)> {
        while let Some(guess) = guesses.next_if(|guess| guess.left >= text.len()) {
            if guess.left == text.len() && guess.before.is_in_step_with(&self.splitter) {
                self.splitter = guess.after;
                return Some(guess.cut);
            }
        }
        self.splitter.next(text, is_whole)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guesses_change_no_cut() {
        let kinds = [
            "Base;InProgress;White[2];wS1;bG1 wS1-\n",
            "[White \"ann\"]\n[Black \"bo\"]\n\n1. wS1\n2. bG1 wS1-\n\n1-0\n\n",
            "1. wS1 {a comment\nBase;InProgress;Black[1];wS1\n}\n2. bG1 wS1-\n",
            "(;GM[27]\n; P0[0 Dropb wS1 N 13 .]\n; P0[1 Done ]\n)\n",
            "white,game\nann,Base;InProgress;Black[1];wS1\n",
            "[{\"moves\": [\"wS1\"]},\n{\"moves\": [\"wL\"]}]\n",
            "See you on Monday.\n",
            "\n",
        ];
        let source = Source::found("games", None);
        for seed in 0..500 {
            let mut random = fastrand::Rng::with_seed(seed);
            let text: String = (0..30).map(|_| kinds[random.usize(..kinds.len())]).collect();
            let cut = |guesses: Vec<SpeculativeCut>| {
                let mut place = SplitState { rest: text.clone(), ..SplitState::start_of(&source) };
                let block = place.cut(&source, guesses.into_iter().peekable(), true, None);
                format!("{:?}", block.games)
            };
            let guesses = guess(&source, &text[random.usize(..text.len())..], true);
            assert_eq!(cut(guesses), cut(Vec::new()), "{text}");
        }
    }
}
