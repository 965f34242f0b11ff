//! From bytes to text: UTF-8, UTF-16 or an older encoding, with any line end.

mod legacy;
mod plausible;

use encoding_rs::{Encoding, ISO_2022_JP, UTF_16BE, UTF_16LE};

use self::legacy::Legacy;

const UTF_8_MARK: &[u8] = b"\xef\xbb\xbf";
/// How much of a text that is not UTF-8 is judged at once, and the longest line that is kept whole.
const HELD_BYTES: usize = 64 << 10;

/// Decodes a text that arrives in parts. Every line of the result ends in `\n`.
pub(super) struct Decoder {
    /// For an encoding in which a line cannot be read on its own.
    stateful: Option<encoding_rs::Decoder>,
    legacy: Legacy,
    /// Whether every line so far was UTF-8.
    is_utf8: bool,
    /// The start of a line whose end is in the next part, or lines that wait to be judged.
    held: Vec<u8>,
    /// Whether `held` has lines that may not be UTF-8.
    holds_odd_lines: bool,
    /// Whether the last part ended in a `\r`, which is held back until what follows is known.
    holds_return: bool,
}

impl Decoder {
    /// The decoder for a text that begins with these bytes, and is in `told` unless it is Unicode.
    pub fn new(head: &[u8], told: Option<&'static Encoding>) -> Self {
        let told = told.filter(|_| !head.starts_with(UTF_8_MARK));
        let legacy = told.filter(|told| told.is_ascii_compatible());
        Self {
            stateful: stateful_encoding(head, told).map(Encoding::new_decoder_with_bom_removal),
            legacy: legacy.map_or(Legacy::Assumed, Legacy::Told),
            is_utf8: true,
            held: Vec::new(),
            holds_odd_lines: false,
            holds_return: false,
        }
    }

    /// The encoding that was guessed for the text so far, if one had to be.
    pub fn guessed(&self) -> Option<&'static Encoding> {
        match self.legacy {
            Legacy::Guessed(encoding) => Some(encoding),
            Legacy::Assumed | Legacy::Told(_) => None,
        }
    }

    /// Appends the next part to `text`, but for some that may be held back. An empty part is the end.
    pub fn push(&mut self, bytes: &[u8], text: &mut String) {
        let start = text.len();
        let is_last = bytes.is_empty();
        text.extend(std::mem::take(&mut self.holds_return).then_some('\r'));
        if let Some(decoder) = &mut self.stateful {
            text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
            let _ = decoder.decode_to_string(bytes, text, is_last);
        } else if is_last {
            self.release(self.held.len(), text);
        } else if !self.push_utf8(bytes, text) {
            self.held.extend_from_slice(bytes);
            if self.held.len() >= HELD_BYTES {
                self.release(whole_length(&self.held), text);
            }
        }
        if !is_last && text[start..].ends_with('\r') {
            self.holds_return = text.pop().is_some();
        }
        if has_lone_return(&text.as_bytes()[start..]) {
            let mended = text.split_off(start).replace("\r\n", "\n").replace('\r', "\n");
            text.push_str(&mended);
        }
    }

    /// Appends the lines that end in this part without a further copy, if they are UTF-8.
    fn push_utf8(&mut self, bytes: &[u8], text: &mut String) -> bool {
        if self.holds_odd_lines || !self.trusts_utf8() {
            return false;
        }
        let Some(last) = memchr::memrchr2(b'\n', b'\r', bytes) else { return false };
        let (lines, unfinished) = bytes.split_at(last + 1);
        let (first, rest) = lines.split_at(memchr::memchr2(b'\n', b'\r', lines).unwrap_or(0));
        let held = if self.held.is_empty() { first } else { &[&self.held, first].concat() };
        let (Ok(first), Ok(rest)) = (str::from_utf8(held), str::from_utf8(rest)) else {
            self.holds_odd_lines = true;
            return false;
        };
        text.reserve(first.len() + rest.len() + unfinished.len());
        text.extend([first, rest]);
        self.held.clear();
        self.held.extend_from_slice(unfinished);
        true
    }

    fn trusts_utf8(&self) -> bool {
        self.is_utf8 || !self.legacy.is_multi_byte()
    }

    /// Appends the first `length` of the bytes that are held.
    fn release(&mut self, length: usize, text: &mut String) {
        let bytes = &self.held[..length];
        match str::from_utf8(bytes) {
            Ok(valid) if self.trusts_utf8() => text.push_str(valid),
            _ => {
                self.is_utf8 = false;
                self.legacy.push(bytes, text);
            }
        }
        self.held.drain(..length);
        self.holds_odd_lines = false;
    }
}

fn stateful_encoding(head: &[u8], told: Option<&'static Encoding>) -> Option<&'static Encoding> {
    const ESCAPE: u8 = 0x1b;
    let start = &head[..head.len().min(64)];
    let zeros = |from| start.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
    match (start, told) {
        ([0xff, 0xfe, ..], _) => Some(UTF_16LE),
        ([0xfe, 0xff, ..], _) => Some(UTF_16BE),
        // Without a mark, ASCII in UTF-16 shows by its zeros.
        _ if zeros(1) > start.len() / 4 && zeros(0) == 0 => Some(UTF_16LE),
        _ if zeros(0) > start.len() / 4 && zeros(1) == 0 => Some(UTF_16BE),
        // These can be valid UTF-8, and show by a byte that no text in UTF-8 has.
        (_, Some(told)) if told == ISO_2022_JP => head.contains(&ESCAPE).then_some(told),
        (_, Some(told)) if !told.is_ascii_compatible() => head.contains(&0).then_some(told),
        _ => None,
    }
}

/// How many of these bytes are whole lines or, in a very long line, whole characters.
fn whole_length(bytes: &[u8]) -> usize {
    let begins_utf8 = |byte: &u8| !matches!(byte, 0x80..=0xbf);
    memchr::memrchr2(b'\n', b'\r', bytes)
        // No encoding has a byte below the digits inside a character.
        .or_else(|| bytes.iter().rposition(|&byte| byte < b'0'))
        .map(|at| at + 1)
        .or_else(|| bytes.iter().rposition(begins_utf8).filter(|&at| at > 0))
        .unwrap_or(bytes.len())
}

fn has_lone_return(bytes: &[u8]) -> bool {
    let Some(first) = memchr::memchr(b'\r', bytes) else { return false };
    // No early exit, so that the compiler can compare many bytes at once.
    let pairs = bytes[first..].iter().zip(&bytes[first + 1..]);
    bytes.ends_with(b"\r")
        | pairs.fold(false, |found, (&a, &b)| found | (a == b'\r') & (b != b'\n'))
}

/// Decodes a whole text, which is in `told` unless it is Unicode.
pub(crate) fn decode(bytes: &[u8], told: Option<&'static Encoding>) -> String {
    let mut decoder = Decoder::new(bytes, told);
    let mut text = String::new();
    if !bytes.is_empty() {
        decoder.push(bytes, &mut text);
    }
    decoder.push(&[], &mut text);
    text
}

/// Decodes the name of a member: as UTF-8, in `told`, or as is `usual` for its container.
/// A name is too short for a guess.
pub(super) fn decode_name(
    name: &[u8],
    told: Option<&'static Encoding>,
    usual: fn(&[u8]) -> String,
) -> String {
    match (str::from_utf8(name), told.filter(|told| told.is_ascii_compatible())) {
        (Ok(name), _) => name.to_owned(),
        (_, Some(told)) => told.decode_without_bom_handling(name).0.into_owned(),
        (_, None) => usual(name),
    }
}
