//! Bytes become text: by their byte-order mark, else in the given encoding, else as UTF-8. Nothing is guessed.

use std::io::{self, Read, Seek};
use std::ops::ControlFlow::{self, Continue};
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::container::Opener;
use super::own_output::{is_own, is_own_without_games};
use super::{Found, Source};
use crate::notation::ParseError;
use crate::record::{
    Cause, Fault, holds_games, is_table, line_ends, lists_positions, quotes_a_game,
};
use crate::text::count_bytes;

const PART_BYTES: usize = 64 << 10;
/// A table is checked to its end before its first row is read. Beyond this size it waits in a temporary file.
const LONGEST_HELD_TABLE: usize = 1 << 20;

/// An encoding of text. It parses from a label such as `windows-1250`, `cp932` or `gbk`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = ParseError;

    fn from_str(label: &str) -> Result<Self, ParseError> {
        let number = label.trim_start_matches(|letter: char| !letter.is_ascii_digit());
        let prefix = label[..label.len() - number.len()].to_ascii_lowercase();
        let is_code_page =
            matches!(prefix.trim_end_matches(['-', '_', ' ']), "" | "cp" | "ms" | "windows");
        let of_windows =
            || codepage::to_encoding_no_replacement(number.parse().ok().filter(|_| is_code_page)?);
        let found =
            encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).or_else(of_windows);
        let advice =
            "write a label such as windows-1250, cp1251, cp932, gbk, big5, shift_jis or euc-kr";
        found.map(Self).ok_or_else(|| ParseError(advice.into()))
    }
}

impl std::fmt::Display for Encoding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.0.name())
    }
}

/// A stretch of a text, which may start and end inside a game. A lone `\r` in it has become `\n`.
pub(crate) struct TextPart {
    pub text: String,
    /// Whether bytes that could not be decoded have become U+FFFD, in it or before it.
    pub has_bad_bytes: bool,
    /// How the text ends, if this is its last part.
    pub end: Option<io::Result<()>>,
}

pub(crate) struct TextReader<'a> {
    decoded: Box<dyn Read + 'a>,
    /// Whether the decoder replaces bad bytes itself, as it does in any encoding that is given.
    replaces: bool,
    has_bad_bytes: bool,
    /// What the last part held back: the start of a character, or a `\r`.
    rest: Vec<u8>,
    /// A part that was read ahead.
    next: Option<TextPart>,
}

impl<'a> TextReader<'a> {
    pub(super) fn new(bytes: impl Read + 'a, encoding: Option<Encoding>) -> Self {
        let mut builder = DecodeReaderBytesBuilder::new();
        builder
            .encoding(encoding.map(|encoding| encoding.0))
            .bom_override(true)
            .strip_bom(true)
            .utf8_passthru(encoding.is_none());
        Self::of_decoded(builder.build(bytes), encoding.is_some())
    }

    fn of_decoded(decoded: impl Read + 'a, replaces: bool) -> Self {
        Self {
            decoded: Box::new(decoded),
            replaces,
            has_bad_bytes: false,
            rest: Vec::new(),
            next: None,
        }
    }

    /// The next part. None follows one that has an end.
    pub fn part(&mut self) -> TextPart {
        if let Some(part) = self.next.take() {
            return part;
        }
        // There is room for what the part before leaves of its last game.
        let mut bytes = Vec::with_capacity(PART_BYTES * 5 / 4);
        bytes.append(&mut self.rest);
        let end = match self.decoded.by_ref().take(PART_BYTES as u64).read_to_end(&mut bytes) {
            Ok(PART_BYTES) => None,
            ended => Some(ended.map(drop)),
        };
        if end.is_none() {
            let is_inner = |&&byte: &&u8| byte & 0xc0 == 0x80;
            let last_character = 1 + bytes.iter().rev().take(3).take_while(is_inner).count();
            self.rest = bytes.split_off(bytes.len() - last_character);
        }
        end_lines_in_feeds(&mut bytes, self.rest.first());
        let text = String::from_utf8(bytes).unwrap_or_else(|error| {
            self.has_bad_bytes = true;
            String::from_utf8_lossy(error.as_bytes()).into_owned()
        });
        self.has_bad_bytes |= self.replaces && text.contains(char::REPLACEMENT_CHARACTER);
        TextPart { text, has_bad_bytes: self.has_bad_bytes, end }
    }

    /// Writes all of the text to `out`, unless it has bytes that cannot be decoded.
    pub(super) fn copy_to(&mut self, out: &mut impl io::Write) -> Result<(), Fault> {
        let mut line = 1;
        loop {
            let TextPart { text, has_bad_bytes, end } = self.part();
            if let Some(at) = text.find(char::REPLACEMENT_CHARACTER).filter(|_| has_bad_bytes) {
                let reason = format!(
                    "line {} has bytes that are not Unicode, so the table is not read; save it as UTF-8, \
                     or give the workbook itself, or name the encoding with --encoding",
                    line + line_ends(&text.as_bytes()[..at])
                );
                return Err(Fault::new(Cause::NotUnicode, reason));
            }
            line += line_ends(text.as_bytes());
            out.write_all(text.as_bytes()).map_err(|error| super::fault_of(&error))?;
            if let Some(end) = end {
                return end.map_err(|error| super::fault_of(&error));
            }
        }
    }
}

/// Turns each `\r` that no `\n` follows into one, which keeps every offset. `next` is the byte after these.
pub(super) fn end_lines_in_feeds(bytes: &mut [u8], next: Option<&u8>) {
    let Some(first) = memchr::memchr(b'\r', bytes) else { return };
    // No early exit, so that the compiler can compare many bytes at once.
    let pairs = bytes[first..].iter().zip(&bytes[first + 1..]);
    let has_lone = pairs.fold(false, |found, (&a, &b)| found | (a == b'\r') & (b != b'\n'));
    for at in if has_lone { first } else { bytes.len() - 1 }..bytes.len() {
        if bytes[at] == b'\r' && bytes.get(at + 1).or(next) != Some(&b'\n') {
            bytes[at] = b'\n';
        }
    }
}

impl Opener<'_, '_> {
    pub(super) fn open_text(
        &mut self,
        source: &Source,
        bytes: &mut dyn Read,
        encoding: Option<Encoding>,
    ) -> ControlFlow<()> {
        if !self.search.reads(source) {
            return Continue(());
        }
        let mut reader = TextReader::new(bytes, encoding);
        let first = reader.part();
        let is_text_file = source.promises_games() || source.is_sheet() || may_be_a_letter(source);
        if is_text_file && lacks_its_mark(&first.text) {
            let reason = "this looks like UTF-16 without a byte-order mark; save it as UTF-8, \
                          or give --encoding utf-16le or utf-16be";
            return (self.sink)(Found::Fault(source, Fault::new(Cause::NotUnicode, reason)));
        } else if !is_worth_reading(source, &first.text, self.search.takes_positions) {
            return match first.end {
                Some(Err(error)) => self.report(source, &error),
                _ => (self.sink)(source.without_games(Fault::not_a_record())),
            };
        }
        let needs_check = (first.has_bad_bytes || first.end.is_none()) && is_table(&first.text);
        reader.next = Some(first);
        if needs_check {
            let mut copy = tempfile::SpooledTempFile::new(LONGEST_HELD_TABLE);
            let rewind = |copy: &mut tempfile::SpooledTempFile| {
                copy.rewind().map_err(|error| super::fault_of(&error))
            };
            if let Err(fault) = reader.copy_to(&mut copy).and_then(|()| rewind(&mut copy)) {
                return (self.sink)(Found::Fault(source, fault));
            }
            reader = TextReader::of_decoded(copy, false);
        }
        (self.sink)(Found::Text(source, reader))
    }
}

/// Whether a text begins with letters of ASCII that each have a zero beside them.
fn lacks_its_mark(text: &str) -> bool {
    let Some(start) = text.as_bytes().first_chunk::<16>() else { return false };
    let (pairs, _) = start.as_chunks::<2>();
    let is_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    [0, 1]
        .into_iter()
        .any(|zero| pairs.iter().all(|pair| pair[zero] == 0 && is_text(pair[1 - zero])))
}

pub(super) fn is_worth_reading(source: &Source, head: &str, takes_positions: bool) -> bool {
    let is_binary = || {
        // Control characters, but for blanks, Ctrl-Z and escape.
        let is_odd = |byte: u8| {
            (byte.wrapping_sub(1) < 8) | (byte.wrapping_sub(14) < 12) | (byte.wrapping_sub(28) < 4)
        };
        count_bytes(head.as_bytes(), is_odd) * 50 > head.len()
    };
    if source.promises_games() && !is_binary() {
        return !is_own_without_games(head);
    }
    takes_positions && lists_positions(head)
        || !is_own(head) && (holds_games(head) || may_be_a_letter(source) && quotes_a_game(head))
}

/// Manuals and programs quote games too, but not as records.
fn may_be_a_letter(source: &Source) -> bool {
    let name = source.file_name().to_ascii_lowercase();
    let is_plain = source.has_extension(&["txt", "text", "eml", "mbox", "log", "csv", "tsv"]);
    (is_plain || !name.contains('.')) && !name.starts_with("readme")
}
