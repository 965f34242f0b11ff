//! BoardSpace's SGF: a log of what the players did in the interface, not a list of moves.

mod actions;
mod coordinates;
mod copies;
mod read;
mod sentence;
mod time;
mod tree;
mod write;

pub(super) use copies::game_length;
pub(super) use read::read;
pub(super) use tree::is_fragment;
pub(super) use write::{tree_start, write};

/// hivetool's own properties: the number of a tree, its result, and a tag as `name:value`.
const NUMBER: &str = "HN";
const RESULT: &str = "HR";
const TAG: &str = "HT";

/// The tag that keeps BoardSpace's name for a game.
const GAME_NAME: &str = "GameName";
