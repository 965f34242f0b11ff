//! Cuts one text into blocks of whole games as it streams by.

use std::io::{self, BufRead};
use std::ops::ControlFlow::{self, Continue};

use super::decode::Decoder;
use super::source::{BATCH_BYTES, Block, Sink, Source, Unit, fault_of};
use crate::record::{
    Cause, Cut, Fault, Layout, Splitter, holds_games, is_table_without_games, line_ends,
    lists_positions, quotes_a_game,
};
use crate::text::is_blank;

/// Reads a text that begins as `decoder` expects. Says whether it reported a failure to read.
pub(super) fn read(
    source: &Source,
    mut decoder: Decoder,
    input: &mut dyn BufRead,
    sink: &mut Sink,
) -> ControlFlow<(), bool> {
    let mut cutter =
        Cutter { source, splitter: Splitter::new(source.takes_positions), line: 1, index: 1 };
    let (mut text, mut is_first, mut is_empty) = (String::new(), true, true);
    loop {
        let ending = fill(&mut text, &mut decoder, input);
        let error = ending.as_ref().err();
        let is_whole = !matches!(ending, Ok(false));
        is_empty = is_empty && text.chars().all(is_blank);
        if is_first && !is_worth_reading(source, &text) {
            sink(match error {
                Some(error) => Unit::io_fault(source, error),
                None => without_games(source, false),
            })?;
            return Continue(error.is_some());
        }
        // Comments alone are no text that could have been meant as a game.
        is_empty = is_empty || is_first && is_whole && text.lines().all(is_blank_or_comment);
        is_first = false;
        let block = Block { guessed: decoder.guessed(), ..cutter.cut(&mut text, is_whole, error) };
        if !block.games.is_empty() {
            sink(Unit::Games(block))?;
        }
        if is_whole {
            if cutter.index == 1 {
                sink(without_games(source, is_empty || cutter.splitter.knows_the_format()))?;
            }
            return Continue(error.is_some());
        }
    }
}

/// Appends about a batch to the text, or more if it is a long game, and says whether that was all.
fn fill(text: &mut String, decoder: &mut Decoder, input: &mut dyn BufRead) -> io::Result<bool> {
    // Long strides keep the searches for the end of a long game few. The longest bounds how
    // many other games come into the same batch.
    const LONGEST_STRIDE: usize = 2 << 20;
    let wanted = (BATCH_BYTES * 3 / 4).max(text.len() + text.len().min(LONGEST_STRIDE));
    while text.len() < wanted {
        // What the decoder holds back came before the failure.
        let bytes = input.fill_buf().inspect_err(|_| decoder.push(&[], text))?;
        let count = bytes.len();
        decoder.push(bytes, text);
        input.consume(count);
        if count == 0 {
            return Ok(true);
        }
    }
    Ok(false)
}

fn is_blank_or_comment(line: &str) -> bool {
    line.trim_start_matches(is_blank).chars().next().is_none_or(|first| first == '#')
}

fn is_worth_reading(source: &Source, head: &str) -> bool {
    let is_binary = || {
        let is_odd = |byte: &u8| matches!(byte, 1..=8 | 14..=25 | 28..=31);
        head.bytes().filter(is_odd).count() * 50 > head.len()
    };
    // A reply from a site is worth a closer look even if it has no game.
    let is_other_json = || {
        let is_json =
            head.trim_start_matches(is_blank).starts_with(['{', '[']) && head.contains("\":");
        is_json
            && ![r#""success""#, r#""games""#, r#""status""#, r#""moves""#]
                .iter()
                .any(|key| head.contains(key))
    };
    if source.promises_games() && !is_binary() && !is_other_json() {
        return !is_table_without_games(head);
    }
    source.takes_positions && lists_positions(head)
        || holds_games(head)
        || may_be_a_letter(source) && quotes_a_game(head)
}

/// Manuals and programs quote games too, but not as records.
fn may_be_a_letter(source: &Source) -> bool {
    let name = source.name.rsplit(['/', '\\']).next().unwrap_or("").to_ascii_lowercase();
    let is_plain = source.has_extension(&["txt", "text", "eml", "mbox", "log", "csv", "tsv"]);
    (is_plain || !name.contains('.')) && !name.starts_with("readme")
}

fn without_games(source: &Source, is_empty: bool) -> Unit {
    if !source.promises_games() || is_empty && source.is_alone {
        Unit::Skipped(source.name.clone())
    } else if is_empty {
        Unit::fault(source, Fault::new(Cause::NotARecord, "this file holds no game"))
    } else {
        Unit::fault(source, Fault::not_a_record())
    }
}

struct Cutter<'a> {
    source: &'a Source,
    splitter: Splitter,
    line: u64,
    index: u64,
}

impl Cutter<'_> {
    /// Takes the whole games off the front of the text.
    fn cut(&mut self, text: &mut String, is_whole: bool, error: Option<&io::Error>) -> Block {
        let (mut games, mut at) = (Vec::new(), 0);
        while let Some((cut, length)) = self.splitter.next(&text[at..], is_whole) {
            match cut {
                Cut::Game(layout) => games.push((at..at + length, Ok(layout))),
                Cut::Fault(fault) => games.push((at..at + length, Err(fault))),
                Cut::Filler => {}
            }
            at += length;
        }
        if let Some(error) = error {
            // The failure takes the place of the game in which it struck.
            while games.last().is_some_and(|(range, layout)| {
                let is_complete = |layout: &Layout| layout.is_complete(&text[range.clone()]);
                range.end == text.len() && !layout.as_ref().is_ok_and(is_complete)
            }) {
                games.pop();
            }
            games.push((at..at, Err(fault_of(error).at(0..0))));
        }
        let mut rest =
            String::with_capacity(if is_whole { 0 } else { text.len() - at + BATCH_BYTES });
        rest.push_str(&text[at..]);
        let (source, text) = (self.source.name.clone(), std::mem::replace(text, rest));
        let block =
            Block { source, text, line: self.line, index: self.index, guessed: None, games };
        self.index += block.games.len() as u64;
        if !is_whole {
            self.line += line_ends(&block.text.as_bytes()[..at]);
        }
        block
    }
}
