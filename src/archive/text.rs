//! Decodes one text as it streams by, and hands it on in parts.

use std::io::{self, BufRead};
use std::ops::ControlFlow::{self, Continue};
use std::sync::mpsc::sync_channel;

use super::decode::Decoder;
use super::peek::STAGGER;
use super::source::{BATCH_BYTES, Chunk, ChunkSink, PartEnd, Source, TextPart};
use crate::record::{
    holds_games, holds_results, is_table_without_games, lists_positions, quotes_a_game,
};
use crate::text::{count_bytes, is_blank};

/// Reads a text that begins as `decoder` expects. Says whether it reported a failure to read.
pub(super) fn read(
    source: &Source,
    mut decoder: Decoder,
    input: &mut dyn BufRead,
    sink: &mut ChunkSink,
) -> ControlFlow<(), bool> {
    let mut before = None;
    let mut is_empty = true;
    loop {
        let is_first = before.is_none();
        // A later part has room for what the one before it leaves uncut.
        let mut text =
            String::with_capacity(if is_first { 0 } else { BATCH_BYTES * 5 / 4 + STAGGER });
        let ending = fill(&mut text, &mut decoder, input);
        let is_last = !matches!(ending, Ok(false));
        let error = ending.err();
        let has_failed = error.is_some();
        if is_first && !is_worth_reading(source, &text) {
            sink(match error {
                Some(error) => Chunk::io_fault(source, &error),
                None => Chunk::without_games(source, false),
            })?;
            return Continue(has_failed);
        }
        is_empty = is_empty && text.chars().all(is_blank)
            // Comments alone are no text that could have been meant as a game.
            || is_first && is_last && text.lines().all(is_blank_or_comment);
        let (end, after) = if is_last {
            (PartEnd::End { error, is_empty }, None)
        } else {
            let (sender, receiver) = sync_channel(1);
            (PartEnd::TextPart(sender), Some(receiver))
        };
        let part =
            TextPart { source: source.clone(), text, guessed: decoder.guessed(), before, end };
        sink(Chunk::Text(Box::new(part)))?;
        if is_last {
            return Continue(has_failed);
        }
        before = after;
    }
}

/// Appends about a batch to the text, and says whether that was all.
fn fill(text: &mut String, decoder: &mut Decoder, input: &mut dyn BufRead) -> io::Result<bool> {
    while text.len() < BATCH_BYTES * 3 / 4 {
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
        // Control characters, but for blanks, Ctrl-Z and escape.
        let is_odd = |byte: u8| {
            (byte.wrapping_sub(1) < 8) | (byte.wrapping_sub(14) < 12) | (byte.wrapping_sub(28) < 4)
        };
        count_bytes(head.as_bytes(), is_odd) * 50 > head.len()
    };
    if source.seeks_rows && !holds_results(head) {
        return false;
    } else if source.promises_games() && !is_binary() {
        return !is_table_without_games(head);
    }
    source.takes_positions && lists_positions(head)
        || holds_games(head)
        || may_be_a_letter(source) && quotes_a_game(head)
}

/// Manuals and programs quote games too, but not as records.
fn may_be_a_letter(source: &Source) -> bool {
    let name = source.file_name().to_ascii_lowercase();
    let is_plain = source.has_extension(&["txt", "text", "eml", "mbox", "log", "csv", "tsv"]);
    (is_plain || !name.contains('.')) && !name.starts_with("readme")
}
