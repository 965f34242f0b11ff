//! The parts of a file name that is the same, and safe, on every system.
//!
//! People share links to these files, so what is computed here must never change.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::rules::mix;

/// The words of a text in small ASCII letters and digits, joined by dashes, in at most so many
/// bytes.
pub(super) fn slug(text: &str, longest: usize) -> String {
    let bare: String = text.nfkd().filter(|&sign| !is_combining_mark(sign)).collect();
    let words =
        bare.split(|sign: char| !sign.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    slug.truncate(longest);
    slug
}

/// A hash of some texts, in 48 bits. It is displayed as twelve hex digits.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct NameHash(pub u64);

impl NameHash {
    /// The hash of the same texts and one more.
    pub fn with(self, text: &str) -> Self {
        let start = mix(self.0 ^ text.len() as u64);
        Self(text.bytes().fold(start, |hash, byte| mix(hash ^ u64::from(byte))) >> 16)
    }
}

impl std::fmt::Display for NameHash {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:012x}", self.0)
    }
}
