//! PGN as hivegame.com and Mzinga write it and as people type it, and bare lists of moves.

mod extent;
mod read;
mod tag;
mod word;
mod write;

pub(super) use extent::{Extent, extent};
pub(super) use read::read;
pub(super) use tag::{UsualTag, starts_with_tag, tag_name, typed_tag, usual_name};
pub(super) use word::{Word, before_remarks, is_chess_move, is_tidy_piece};
pub(super) use write::write;
