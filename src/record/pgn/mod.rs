//! PGN as hivegame.com and Mzinga write it and as people type it, and bare lists of moves.

mod read;
mod split;
mod tag;
mod word;
mod write;

pub(super) use read::read;
pub(super) use split::{game_length, starts_with_moves};
pub(super) use tag::{starts_with_broken_tag, starts_with_tag};
pub(super) use write::write;
