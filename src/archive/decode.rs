//! From bytes to text: UTF-8, UTF-16 or an older encoding, with any line end.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_2022_JP, UTF_16BE, UTF_16LE};

/// How much of a text that is not UTF-8 is gathered for the guess.
const SAMPLE_BYTES: usize = 64 << 10;

/// Decodes a text that arrives in parts. Every line of the result ends in `\n`.
pub(super) struct Decoder {
    /// None for as long as the text is UTF-8.
    other: Option<encoding_rs::Decoder>,
    told: Option<&'static Encoding>,
    guessed: Option<&'static Encoding>,
    /// The start of a character whose end is in the next part, or the sample for the guess.
    held: Vec<u8>,
    /// Whether the last part ended in a `\r`, which is held back until what follows is known.
    holds_return: bool,
}

impl Decoder {
    /// The decoder for a text that begins with these bytes, and is in `told` unless it is Unicode.
    pub fn new(head: &[u8], told: Option<&'static Encoding>) -> Self {
        Self {
            other: unlike_ascii(head, told).map(Encoding::new_decoder),
            told: told.filter(|told| told.is_ascii_compatible()),
            guessed: None,
            held: Vec::new(),
            holds_return: false,
        }
    }

    /// The encoding that was guessed for the text so far, if one had to be.
    pub fn guessed(&self) -> Option<&'static Encoding> {
        self.guessed
    }

    /// Appends the next part to `text`, but for some that may be held back. An empty part is the end.
    pub fn push(&mut self, bytes: &[u8], text: &mut String) {
        let start = text.len();
        let is_last = bytes.is_empty();
        text.extend(std::mem::take(&mut self.holds_return).then_some('\r'));
        if self.held.is_empty() {
            self.decode(bytes, is_last, text);
        } else {
            let mut held = std::mem::take(&mut self.held);
            held.extend_from_slice(bytes);
            self.decode(&held, is_last, text);
        }
        if !is_last && text[start..].ends_with('\r') {
            self.holds_return = text.pop().is_some();
        }
        if has_lone_return(&text.as_bytes()[start..]) {
            let lines = text.split_off(start).replace("\r\n", "\n").replace('\r', "\n");
            text.push_str(&lines);
        }
    }

    fn decode(&mut self, bytes: &[u8], is_last: bool, text: &mut String) {
        if self.other.is_none() {
            match str::from_utf8(bytes) {
                Ok(valid) => return text.push_str(valid),
                Err(error) if error.error_len().is_none() && !is_last => {
                    let (valid, unfinished) = bytes.split_at(error.valid_up_to());
                    text.push_str(&String::from_utf8_lossy(valid));
                    return self.held.extend_from_slice(unfinished);
                }
                Err(error) if bytes.len() < error.valid_up_to() + SAMPLE_BYTES && !is_last => {
                    return self.held.extend_from_slice(bytes);
                }
                Err(_) => self.guessed = self.told.is_none().then(|| guess(bytes)),
            }
            self.other = self.told.or(self.guessed).map(Encoding::new_decoder);
        }
        if let Some(decoder) = &mut self.other {
            text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
            let _ = decoder.decode_to_string(bytes, text, is_last);
        }
    }
}

fn guess(sample: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    Encoding::for_bom(sample)
        .map_or(detector.guess(None, Utf8Detection::Deny), |(marked, _)| marked)
}

/// The encoding of a text that could pass for UTF-8, or whose ASCII is not written as such.
fn unlike_ascii(head: &[u8], told: Option<&'static Encoding>) -> Option<&'static Encoding> {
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

fn has_lone_return(bytes: &[u8]) -> bool {
    let Some(first) = memchr::memchr(b'\r', bytes) else { return false };
    // No early exit, so that the compiler can compare many bytes at once.
    let pairs = bytes[first..].iter().zip(&bytes[first + 1..]);
    bytes.ends_with(b"\r")
        | pairs.fold(false, |found, (&a, &b)| found | (a == b'\r') & (b != b'\n'))
}

/// Decodes a whole text, which is in `told` unless it is Unicode. Also gives the guess, if it took one.
pub(crate) fn decode(
    bytes: &[u8],
    told: Option<&'static Encoding>,
) -> (String, Option<&'static Encoding>) {
    let mut decoder = Decoder::new(bytes, told);
    let mut text = String::new();
    if !bytes.is_empty() {
        decoder.push(bytes, &mut text);
    }
    decoder.push(&[], &mut text);
    (text, decoder.guessed)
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
