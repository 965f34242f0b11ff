//! Cuts each text into blocks of whole games, as it streams by.

use std::io;
use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;
use std::sync::Arc;

use super::batch::ReadGame;
use crate::input::{Found, SkipReason, Skipped, SmallFile, Source, TextPart, TextReader, fault_of};
use crate::record::{Cut, Extent, Fault, Format, Splitter, line_ends};
use crate::replay::Game;
use crate::text::is_blank;

/// Long steps keep the searches for the end of a long game few. The longest bounds how many
/// other games come into the same block.
const LONGEST_STEP: usize = 2 << 20;

/// A piece of work for any thread.
pub(super) enum Chunk {
    Games(GameBlock),
    Small(SmallFile),
    Skipped(Skipped),
    /// A game of an event that has waited for the others.
    Joined(Box<ReadGame<'static>>),
}

/// Consecutive games of one source.
pub(super) struct GameBlock {
    pub source: Source,
    pub text: String,
    /// The line on which the text starts, and the number of its first game.
    pub line: u64,
    pub index: u64,
    /// Whether no block of its source is read before it.
    pub is_first: bool,
    pub has_bad_bytes: bool,
    pub games: Vec<(Range<usize>, Result<Extent, Fault>)>,
}

impl GameBlock {
    /// A block for each game.
    pub fn singles(self) -> impl Iterator<Item = Self> {
        let Self { source, text, mut line, index, is_first, has_bad_bytes, games } = self;
        let mut counted = 0;
        games.into_iter().enumerate().map(move |(place, (range, extent))| {
            line += line_ends(&text.as_bytes()[counted..range.start]);
            counted = range.start;
            Self {
                source: source.clone(),
                games: vec![(0..range.len(), extent)],
                text: text[range].to_owned(),
                line,
                index: index + place as u64,
                is_first: is_first && place == 0,
                has_bad_bytes,
            }
        })
    }
}

pub(super) type ChunkSink<'a> = dyn FnMut(Chunk) -> ControlFlow<()> + 'a;

impl Chunk {
    /// A source that counts as one unreadable game.
    fn fault(source: &Source, fault: Fault) -> Self {
        let games = vec![(0..0, Err(fault))];
        let source = source.clone();
        Self::Games(GameBlock {
            source,
            text: String::new(),
            line: 1,
            index: 1,
            is_first: true,
            has_bad_bytes: false,
            games,
        })
    }

    /// Roughly the bytes of text that it stands for.
    pub fn weight(&self) -> usize {
        const OVERHEAD: usize = 256;
        OVERHEAD
            + match self {
                Self::Games(block) => block.text.len(),
                // Many small files are needed to be worth a thread's while.
                Self::Small(file) => file.size / 2,
                Self::Skipped(_) | Self::Joined(_) => 0,
            }
    }
}

/// With `takes_positions`, a position on a line counts as a game.
pub(super) fn split(found: Found, takes_positions: bool, sink: &mut ChunkSink) -> ControlFlow<()> {
    match found {
        Found::Text(source, reader) => {
            TextSplitter { source, splitter: Splitter::new(takes_positions), line: 1, index: 1 }
                .run(reader, sink)
        }
        Found::Small(file) => sink(Chunk::Small(file)),
        Found::Fault(source, fault) => sink(Chunk::fault(source, fault)),
        Found::Skipped(skipped) => sink(Chunk::Skipped(skipped)),
    }
}

/// Passes on games as their text, so that they are judged under the rules of this run.
pub(super) fn pass_on(name: &str, games: &[Game], sink: &mut ChunkSink) -> ControlFlow<()> {
    (1..).zip(games).try_for_each(|(place, game)| {
        let source = &Source::found(game.source().unwrap_or(name));
        let index = game.index().unwrap_or(place);
        let mut splitter = TextSplitter { source, splitter: Splitter::new(false), line: 1, index };
        let block = splitter.cut(&mut game.to_text(Format::JsonLines), Some(&Ok(())), false);
        sink(Chunk::Games(GameBlock { is_first: place == 1, ..block }))
    })
}

struct TextSplitter<'a> {
    source: &'a Source,
    splitter: Splitter,
    /// The line on which the uncut text starts, and the number of its first game.
    line: u64,
    index: u64,
}

impl TextSplitter<'_> {
    fn run(mut self, mut reader: TextReader, sink: &mut ChunkSink) -> ControlFlow<()> {
        let mut rest = String::new();
        let mut wanted = 0;
        let mut is_empty = true;
        loop {
            let TextPart { mut text, has_bad_bytes, end } = reader.part();
            is_empty = is_empty && text.lines().all(is_blank_or_comment);
            if rest.len() < text.len() {
                text.insert_str(0, &rest);
                rest = text;
            } else {
                rest.push_str(&text);
            }
            if end.is_none() && rest.len() < wanted {
                continue;
            }
            let block = self.cut(&mut rest, end.as_ref(), has_bad_bytes);
            wanted = rest.len() + rest.len().min(LONGEST_STEP);
            if !block.games.is_empty() {
                sink(Chunk::Games(block))?;
            }
            match end {
                None => {}
                Some(_) if self.index > 1 => return Continue(()),
                Some(_) => return sink(self.without_games(is_empty)),
            }
        }
    }

    /// Takes the whole games off the front of the rest.
    fn cut(
        &mut self,
        rest: &mut String,
        end: Option<&io::Result<()>>,
        has_bad_bytes: bool,
    ) -> GameBlock {
        let text = std::mem::take(rest);
        let mut games = Vec::new();
        let mut at = 0;
        while let Some((cut, length)) = self.splitter.next(&text[at..], end.is_some()) {
            match cut {
                Cut::Game(extent) => games.push((at..at + length, Ok(extent))),
                Cut::Fault(fault) => games.push((at..at + length, Err(fault))),
                Cut::Filler => {}
            }
            at += length;
        }
        if let Some(Err(error)) = end {
            // The failure takes the place of the game in which it struck.
            while games.last().is_some_and(|(range, extent)| {
                let is_complete = |extent: &Extent| extent.is_complete(&text[range.clone()]);
                range.end == text.len() && !extent.as_ref().is_ok_and(is_complete)
            }) {
                games.pop();
            }
            games.push((at..at, Err(fault_of(error).at(0..0))));
        }
        let Self { line, index, .. } = *self;
        self.index += games.len() as u64;
        if end.is_none() {
            self.line += line_ends(&text.as_bytes()[..at]);
            rest.push_str(&text[at..]);
        }
        GameBlock {
            source: self.source.clone(),
            text,
            line,
            index,
            is_first: index == 1,
            has_bad_bytes,
            games,
        }
    }

    fn without_games(&self, is_empty: bool) -> Chunk {
        let skipped = Skipped { name: Arc::clone(&self.source.name), reason: SkipReason::NoGames };
        let fault = self.source.fault_of_no_games(is_empty || self.splitter.knows_the_format());
        fault.map_or(Chunk::Skipped(skipped), |fault| Chunk::fault(self.source, fault))
    }
}

fn is_blank_or_comment(line: &str) -> bool {
    line.trim_start_matches(is_blank).chars().next().is_none_or(|first| first == '#')
}
