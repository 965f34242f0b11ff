//! Patches some games in the bytes of a file, and leaves every other byte as it is.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::Encoding;
use super::container::Container;
use super::text::end_lines_in_feeds;
use crate::record::{Cut, Splitter};
use crate::replay::Patch;

/// Why a file cannot be patched.
#[derive(Clone, Copy, Debug)]
pub(crate) enum RewriteError {
    Packed,
    /// Its text would not give the same bytes again.
    Encoding,
}

/// The games are given by their numbers, in rising order, and their patches count from each one's start.
pub(crate) fn rewrite(
    bytes: &[u8],
    given: Option<Encoding>,
    games: &[(u64, Vec<Patch>)],
) -> Result<Vec<u8>, RewriteError> {
    if Container::of_whole(bytes).is_some() {
        return Err(RewriteError::Packed);
    }
    let unmarked = (given.map_or(UTF_8, |given| given.0), 0);
    let (encoding, mark) = encoding_rs::Encoding::for_bom(bytes).unwrap_or(unmarked);
    let encode = |text: &str| match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0.into_owned(),
    };
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let patched = patched(&text, games).filter(|_| encode(&text) == bytes[mark..]);
    Ok([&bytes[..mark], &encode(&patched.ok_or(RewriteError::Encoding)?)].concat())
}

fn patched(text: &str, games: &[(u64, Vec<Patch>)]) -> Option<String> {
    let mut as_read = text.as_bytes().to_vec();
    end_lines_in_feeds(&mut as_read, None);
    let cuts = Splitter::default().cuts(str::from_utf8(&as_read).ok()?);
    let starts: Vec<_> =
        cuts.filter(|(cut, _)| !matches!(cut, Cut::Filler)).map(|(_, span)| span.start).collect();
    let line_end = if text.contains('\r') && !text.contains('\n') { "\r" } else { "\n" };
    let mut patches = Vec::new();
    for (index, own) in games {
        let start = *starts.get(*index as usize - 1)?;
        patches.extend(own.iter().map(|patch| {
            let mut patch = patch.clone();
            patch.span = start + patch.span.start..start + patch.span.end;
            patch.new = patch.new.replace('\n', line_end);
            patch
        }));
    }
    Patch::apply(text, &patches)
}
