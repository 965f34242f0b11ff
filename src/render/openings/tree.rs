//! The leading moves as a tree in the terminal.

use std::io;

use super::{extent, scorer, title};
use crate::analysis::openings::{Book, Repertoire};
use crate::render::report::{self, Block, Cell, Section};
use crate::render::words::{interval, percent};

const LEADING_MOVES: usize = 30;

/// A player's repertoire is two trees, one for each side.
pub(crate) fn text(repertoire: &Repertoire, least_games: Option<u64>) -> io::Result<String> {
    let trees = repertoire.books.iter().map(|book| tree(repertoire, book, least_games));
    let mut sections = trees.collect::<io::Result<Vec<_>>>()?;
    if let Some(last) = sections.last_mut().filter(|_| repertoire.results().games() > 0) {
        let more = if least_games.is_none() {
            " These are the leading moves; --min-games N lists all."
        } else {
            ""
        };
        last.blocks.push(Block::Prose(format!(
            "The score is {}'s. A move marked = leads to a position that stands under another line.{more} \
             To go deeper, give a line to --after, its moves joined by `;`.",
scorer(repertoire)
        )));
    }
    Ok(report::text(&sections))
}

fn tree(repertoire: &Repertoire, book: &Book, least_games: Option<u64>) -> io::Result<Section> {
    let (mut rows, mut trunks, mut examples) = (Vec::new(), Vec::new(), Vec::new());
    let has_ratings = book.reached.typical_rating().is_some();
    book.each_branch(extent(least_games, LEADING_MOVES), |branch| {
        trunks.truncate(branch.depth - 1);
        let twig = if branch.depth == 1 {
            ""
        } else if branch.is_last {
            "└ "
        } else {
            "├ "
        };
        let mark = if branch.is_transposition { " =" } else { "" };
        let label = format!("{}{twig}{}{mark}", trunks.concat(), branch.spelled);
        trunks.push(if branch.depth == 1 {
            ""
        } else if branch.is_last {
            "  "
        } else {
            "│ "
        });
        let own = book.own(branch.tally);
        let mut row =
            vec![Cell::Text(label), Cell::count(own.games()), Cell::percent(Some(branch.share))];
        row.extend([own.wins, own.draws, own.losses].map(Cell::count));
        row.extend(Cell::score(own.score()));
        let rating =
            branch.tally.typical_rating().map_or("-".into(), |rating| format!("{rating:.0}"));
        row.extend(has_ratings.then_some(Cell::Figure(rating)));
        let example =
            || vec![Cell::text(branch.spelled), Cell::Text(branch.example.origin.to_string())];
        examples.extend((branch.depth == 1).then(example));
        rows.push(row);
        Ok(())
    })?;
    let outcomes =
        if book.side.is_some() { ["Won", "Drawn", "Lost"] } else { ["White", "Draw", "Black"] };
    let mut headings =
        [&["Move", "Games", "Share"][..], &outcomes, &["Score", "95% interval"]].concat();
    headings.extend(has_ratings.then_some("Rating"));
    let score = book.own(book.reached).score().map_or(String::new(), |score| {
        format!(", scoring {} ({})", percent(score.estimate), interval(score))
    });
    let title = title(repertoire, book) + &score;
    let body = if rows.is_empty() {
        Block::Prose("No move to list from here.".into())
    } else {
        Block::table(&headings, rows)
    };
    Ok(Section::new(&title, [body, Block::table(&["Move", "Example game"], examples)]))
}
