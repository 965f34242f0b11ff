//! From bytes to text: UTF-8, UTF-16 or Windows-1252, with any line end.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes a text that arrives in parts. Every line of the result ends in `\n`.
pub(super) struct Decoder {
    utf16: Option<encoding_rs::Decoder>,
    /// The start of a character whose end is in the next part.
    unfinished: Vec<u8>,
    /// Whether the last part ended in a `\r`, which is held back until what follows is known.
    holds_return: bool,
    guessed: Option<&'static Encoding>,
}

impl Decoder {
    /// The decoder for a text that begins with these bytes.
    pub fn new(head: &[u8]) -> Self {
        let head = &head[..head.len().min(64)];
        let zeros = |from| head.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
        let encoding = match head {
            [0xff, 0xfe, ..] => Some(UTF_16LE),
            [0xfe, 0xff, ..] => Some(UTF_16BE),
            // Without a mark, ASCII in UTF-16 shows by its zeros.
            _ if zeros(1) > head.len() / 4 && zeros(0) == 0 => Some(UTF_16LE),
            _ if zeros(0) > head.len() / 4 && zeros(1) == 0 => Some(UTF_16BE),
            _ => None,
        };
        let utf16 = encoding.map(encoding_rs::Encoding::new_decoder_with_bom_removal);
        Self { utf16, unfinished: Vec::new(), holds_return: false, guessed: None }
    }

    /// The encoding that was guessed for the text so far, if one had to be.
    pub fn guessed(&self) -> Option<&'static Encoding> {
        self.guessed
    }

    /// Appends the next part to `text`. An empty part is the end.
    pub fn push(&mut self, bytes: &[u8], text: &mut String) {
        let (start, is_last) = (text.len(), bytes.is_empty());
        text.extend(std::mem::take(&mut self.holds_return).then_some('\r'));
        if let Some(decoder) = &mut self.utf16 {
            text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
            let _ = decoder.decode_to_string(bytes, text, is_last);
        } else if self.unfinished.is_empty() {
            self.push_utf8(bytes, is_last, text);
        } else {
            let joined = [&std::mem::take(&mut self.unfinished), bytes].concat();
            self.push_utf8(&joined, is_last, text);
        }
        if !is_last && text[start..].ends_with('\r') {
            self.holds_return = text.pop().is_some();
        }
        if has_lone_return(&text.as_bytes()[start..]) {
            let mended = text.split_off(start).replace("\r\n", "\n").replace('\r', "\n");
            text.push_str(&mended);
        }
    }

    /// Bytes that are not UTF-8 are read as Windows-1252, even in a file that mixes the two.
    fn push_utf8(&mut self, bytes: &[u8], is_last: bool, text: &mut String) {
        if let Ok(valid) = std::str::from_utf8(bytes) {
            return text.push_str(valid);
        }
        let mut chunks = bytes.utf8_chunks().peekable();
        while let Some(chunk) = chunks.next() {
            text.push_str(chunk.valid());
            if chunks.peek().is_none() && !is_last {
                self.unfinished = chunk.invalid().to_vec();
            } else {
                text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
            }
        }
    }
}

fn has_lone_return(bytes: &[u8]) -> bool {
    let Some(first) = memchr::memchr(b'\r', bytes) else { return false };
    // No early exit, so that the compiler can compare many bytes at once.
    let pairs = bytes[first..].iter().zip(&bytes[first + 1..]);
    bytes.ends_with(b"\r")
        | pairs.fold(false, |found, (&a, &b)| found | (a == b'\r') & (b != b'\n'))
}

/// Decodes a whole text.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let (mut decoder, mut text) = (Decoder::new(bytes), String::new());
    if !bytes.is_empty() {
        decoder.push(bytes, &mut text);
    }
    decoder.push(&[], &mut text);
    text
}
