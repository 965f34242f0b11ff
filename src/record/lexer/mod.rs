//! The words, tags and lines of a text. The readers and `find` build on these, and nothing here
//! depends on them.

mod line;
pub(super) mod signature;
mod stray;
mod tag;
mod word;
mod wrapping;

pub(super) use line::{Line, LineKind, next_contents};
pub(super) use signature::Signature;
pub(super) use stray::{IN_A_TABLE, IN_JSON, Stray};
pub(super) use tag::{Tag, USUAL_NAMES, UsualTag, starts_with_tag, typed_tags, usual_name};
pub(super) use word::{
    Word, before_remarks, bracketed_number, is_chess_move, is_separator, is_tidy_piece,
    starts_comment,
};
pub(super) use wrapping::{blanked, markup_length, undoubled, unquoted, unwrapped};

/// Two lines that are more than this many bytes apart are treated as unrelated.
pub(super) const NEAR: usize = 2 << 10;
