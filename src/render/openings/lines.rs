//! The leaves as game strings, which is an opening book for a match of engines.

use std::collections::HashSet;
use std::io::{self, Write};

use crate::analysis::openings::OpeningTree;
use crate::record::game_string;
use crate::rules::{Position, RuleSet};

#[derive(Default)]
pub(crate) struct BookSize {
    pub lines: u64,
    /// Those that engines refuse, as a queen opens them.
    pub queen_first: u64,
}

/// With a `margin`, only the lines in which White's score is so near to a half.
pub(crate) fn write_lines(
    tree: &OpeningTree,
    margin: Option<f64>,
    out: &mut dyn Write,
) -> io::Result<BookSize> {
    let stem = tree.start_line();
    let mut written = BookSize::default();
    // A player may reach one position with both colours.
    let mut seen = HashSet::new();
    for book in tree.graphs() {
        book.for_each_move(tree.extent(), |branch| {
            let lean = branch.tally.results().score().map(|score| (score.estimate - 0.5).abs());
            let is_balanced =
                margin.is_none_or(|margin| lean.is_some_and(|lean| lean <= margin + 1e-9));
            if !branch.is_leaf || branch.is_transposition || !is_balanced {
                return Ok(());
            }
            let mut leaf = branch.before.clone();
            leaf.play_unchecked(branch.played);
            if leaf.outcome().is_some() || book.side.is_some() && !seen.insert(leaf.id()) {
                return Ok(());
            }
            let moves = stem.split_terminator(';').chain(branch.line.split(';'));
            let moves: Vec<_> = moves.map(String::from).collect();
            written.lines += 1;
            written.queen_first +=
                u64::from(moves.iter().take(2).any(|text| text[1..].starts_with('Q')));
            let start = Position::new(branch.example.variant, RuleSet::Standard);
            writeln!(out, "{}", game_string(&start, None, &moves))
        })?;
    }
    Ok(written)
}
