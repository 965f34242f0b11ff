//! Some files hold the same game twice, one tree after the other. It counts once.

use super::NUMBER;
use super::read::read;
use super::tree::{Properties, SgfTree, root};
use crate::record::Record;
use crate::record::lexer::signature::opens_sgf;
use crate::text::is_blank;

/// The length of the tree that the text starts with, and of the copies that directly follow it.
pub(in crate::record) fn game_length(text: &str, is_whole: bool) -> usize {
    const MOST_IN_COPIES: usize = 1 << 20;
    let mut tree = SgfTree::measure(text);
    let first = &text[..tree.length];
    let mut length = tree.length;
    while tree.is_closed && length < MOST_IN_COPIES {
        let next = text[length..].trim_start_matches(is_blank);
        if !opens_sgf(next) || identity(first).is_none_or(|first| Some(first) != identity(next)) {
            break;
        }
        tree = SgfTree::measure(next);
        if tree.length == next.len() && !is_whole {
            return text.len();
        } else if !is_copy(first, &next[..tree.length]) {
            break;
        }
        length = text.len() - next.len() + tree.length;
    }
    length
}

/// The name and date of a tree, unless hivetool wrote it.
fn identity(tree: &str) -> Option<[&str; 2]> {
    let mut identity = [""; 2];
    for (name, value) in Properties::new(root(tree)) {
        match name {
            NUMBER => return None,
            "GN" => identity[0] = value,
            "DT" => identity[1] = value,
            "P0" | "P1" if value.starts_with(|first: char| first.is_ascii_digit()) => break,
            _ => {}
        }
    }
    Some(identity)
}

fn is_copy(first: &str, second: &str) -> bool {
    let players_and_moves = |tree: &str| {
        let mut record = Record::default();
        read(tree, "", &mut record).ok()?;
        let moves: Vec<_> = record.plies.iter().map(|ply| ply.written).collect();
        Some((record.header.players, moves))
    };
    players_and_moves(first).is_some_and(|first| Some(first) == players_and_moves(second))
}
