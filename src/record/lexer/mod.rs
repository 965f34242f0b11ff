//! The words, tags and lines of a text. The readers and `find` build on these, and nothing here
//! depends on them.

mod ignored;
mod line;
pub(super) mod signature;
mod tag;
mod typed_tag;
mod word;
mod wrapping;

pub(super) use ignored::{IgnoredText, JSON_ADVICE, TABLE_ADVICE};
pub(super) use line::{LineKind, TextLine, next_contents};
pub(super) use signature::FormatSignature;
pub(super) use tag::{STANDARD_TAGS, SimpleTag, Tag, starts_with_tag};
pub(super) use typed_tag::{names_the_winner, standard_tag_name, typed_tags};
pub(super) use word::{
    Word, before_remarks, bracketed_number, is_chess_move, is_exact_piece_name, is_separator,
    starts_comment,
};
pub(super) use wrapping::{blank_out_wrapping, markup_length, unescape_cell, unquoted, unwrapped};

/// Two lines that are more than this many bytes apart are treated as unrelated.
pub(super) const NEAR: usize = 2 << 10;
