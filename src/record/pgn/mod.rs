//! PGN as hivegame.com and Mzinga write it and as people type it, and bare lists of moves.

mod comment;
mod read;
mod write;

pub(super) use comment::{Comment, usual_time};
pub(super) use read::{is_partial_result, read, usual_closing};
pub(super) use write::write;
