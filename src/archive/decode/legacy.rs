//! Chooses the encoding of a text that is not Unicode, and reads its lines in it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::plausible::is_plausible;

#[derive(Clone, Copy)]
pub(super) enum Legacy {
    /// Windows-1252, as long as the text is plausible in it.
    Assumed,
    Guessed(&'static Encoding),
    Told(&'static Encoding),
}

impl Legacy {
    fn encoding(self) -> &'static Encoding {
        match self {
            Self::Assumed => WINDOWS_1252,
            Self::Guessed(encoding) | Self::Told(encoding) => encoding,
        }
    }

    /// Whether its characters can be valid UTF-8 by accident, a whole name long.
    pub fn is_multi_byte(self) -> bool {
        !self.encoding().is_single_byte() && self.encoding() != UTF_8
    }

    /// Appends these lines to `text`. The first that are implausible settle the guess.
    pub fn push(&mut self, bytes: &[u8], text: &mut String) {
        if matches!(self, Self::Assumed)
            && let Some(encoding) = guess(bytes)
        {
            *self = Self::Guessed(encoding);
        }
        if self.encoding() == WINDOWS_1252 {
            // Its letters stand among ASCII, so even one line can mix it with UTF-8.
            for chunk in bytes.utf8_chunks() {
                text.push_str(chunk.valid());
                text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
            }
        } else {
            lines(bytes).for_each(|line| self.push_line(line, text));
        }
    }

    fn push_line(self, line: &[u8], text: &mut String) {
        let line = line.strip_prefix(super::UTF_8_MARK).unwrap_or(line);
        let (decoded, has_errors) = self.encoding().decode_without_bom_handling(line);
        // Two bytes are often a character of UTF-8 by accident, and three hardly ever.
        let is_accident =
            || self.is_multi_byte() && !has_errors && line.iter().all(|&byte| byte < 0xe0);
        match str::from_utf8(line) {
            Ok(valid) if !is_accident() => text.push_str(valid),
            _ => text.push_str(&decoded),
        }
    }
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'))
}

/// An encoding that suits these lines, unless Windows-1252 does.
fn guess(bytes: &[u8]) -> Option<&'static Encoding> {
    // One stray sign among many good names is no reason to doubt them.
    const LINES_FOR_EACH_DOUBT: usize = 16;
    let is_binary = bytes.iter().take(512).any(|&byte| byte == 0);
    if is_binary {
        return None;
    }
    let odd_lines: Vec<_> = lines(bytes).filter(|line| str::from_utf8(line).is_err()).collect();
    let doubts = odd_lines.iter().filter(|line| !is_plausible(line)).count();
    if doubts * LINES_FOR_EACH_DOUBT < odd_lines.len().max(1) {
        return None;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for line in odd_lines {
        detector.feed(line, false);
    }
    Some(detector.guess(None, Utf8Detection::Deny)).filter(|&guess| guess != WINDOWS_1252)
}
