//! Patches some games in the bytes of a file, and leaves every other byte as it is.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::container::Container;
use super::decode::decode;
use crate::record::{Cut, Splitter};
use crate::replay::Patch;

/// Why a file cannot be patched.
#[derive(Clone, Copy, Debug)]
pub(crate) enum RewriteError {
    Packed,
    /// The patched bytes would not read as the patched text.
    Encoding,
}

impl super::Archive {
    /// Patches the bytes of one of its files. The games are given by their numbers, in rising order, and
    /// their patches count from each one's start.
    pub(crate) fn rewrite(
        &self,
        bytes: &[u8],
        games: &[(u64, Vec<Patch>)],
    ) -> Result<Vec<u8>, RewriteError> {
        rewrite(bytes, self.encoding, games)
    }
}

fn rewrite(
    bytes: &[u8],
    told: Option<&'static Encoding>,
    games: &[(u64, Vec<Patch>)],
) -> Result<Vec<u8>, RewriteError> {
    if Container::may_be(bytes) {
        return Err(RewriteError::Packed);
    }
    let (text, guessed) = decode(bytes, told);
    let starts = game_starts(&text);
    let mut patches = Vec::new();
    for (index, own) in games {
        let start = *starts.get(*index as usize - 1).ok_or(RewriteError::Encoding)?;
        let shifted = |patch: &Patch| Patch {
            span: start + patch.span.start..start + patch.span.end,
            ..patch.clone()
        };
        patches.extend(own.iter().map(shifted));
    }
    let wanted = Patch::apply(&text, &patches).ok_or(RewriteError::Encoding)?;
    let encodings = [Some(UTF_8), told, guessed, Some(UTF_16LE), Some(UTF_16BE)];
    let mut patched = encodings
        .into_iter()
        .flatten()
        .filter_map(|encoding| splice(bytes, &text, &patches, encoding));
    patched
        .find(|patched| decode(patched, told.or(guessed)).0 == wanted)
        .ok_or(RewriteError::Encoding)
}

fn game_starts(text: &str) -> Vec<usize> {
    let games = Splitter::default().cuts(text).filter(|(cut, _)| !matches!(cut, Cut::Filler));
    games.map(|(_, span)| span.start).collect()
}

/// Finds each patch by its line and by what stands before it there, so that lines may have any ends.
fn splice(
    bytes: &[u8],
    text: &str,
    patches: &[Patch],
    encoding: &'static Encoding,
) -> Option<Vec<u8>> {
    let encode = |text: &str| match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0.into_owned(),
    };
    let lines = line_starts(bytes, [encode("\n"), encode("\r")]);
    let text_lines: Vec<_> =
        [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let mark = if encoding == UTF_8 || !encoding.is_ascii_compatible() {
        encode("\u{feff}")
    } else {
        Vec::new()
    };
    let locate = |at: usize| {
        let line = text_lines.partition_point(|&start| start <= at) - 1;
        let start = *lines.get(line)?;
        let before = &text[text_lines[line]..at];
        let is_unseen = !before.starts_with('\u{feff}') && bytes[start..].starts_with(&mark);
        let start = start + if is_unseen { mark.len() } else { 0 };
        let before = encode(before);
        bytes[start..].starts_with(&before).then_some(start + before.len())
    };
    let has_only_returns = !bytes.contains(&b'\n');
    let mut patched = Vec::new();
    let mut done = 0;
    for patch in patches {
        patched.extend(bytes.get(done..locate(patch.span.start)?)?);
        patched.extend(encode(&if has_only_returns {
            patch.new.replace('\n', "\r")
        } else {
            patch.new.clone()
        }));
        done = locate(patch.span.end)?;
    }
    patched.extend(&bytes[done..]);
    Some(patched)
}

fn line_starts(bytes: &[u8], [feed, carriage]: [Vec<u8>; 2]) -> Vec<usize> {
    let width = feed.len();
    let ends_line = |at: usize| {
        let rest = &bytes[at..];
        rest.starts_with(&feed) || rest.starts_with(&carriage) && !rest[width..].starts_with(&feed)
    };
    let ends = (0..bytes.len()).step_by(width).filter(|&at| ends_line(at));
    [0].into_iter().chain(ends.map(|at| at + width)).collect()
}
