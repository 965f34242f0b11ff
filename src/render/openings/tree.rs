//! The leading moves as a tree in the terminal.

use std::io;

use super::{extent, scope, scorer};
use crate::analysis::openings::Book;
use crate::render::report::{self, Block, Cell, Section};
use crate::render::words::{interval, percent};
use crate::rules::Color;

const LEADING_MOVES: usize = 30;

/// A player's repertoire is two trees, one for each side.
pub(crate) fn text(book: &Book, least_games: Option<u64>) -> io::Result<String> {
    let sides = if book.subject.is_some() { Color::ALL.map(Some).to_vec() } else { vec![None] };
    let played =
        sides.into_iter().filter(|&side| side.is_none() || book.reached.of_side(side).games() > 0);
    let mut sections =
        played.map(|side| tree(book, least_games, side)).collect::<io::Result<Vec<_>>>()?;
    if let Some(last) = sections.last_mut().filter(|_| book.reached.games() > 0) {
        let more = if least_games.is_none() {
            " These are the leading moves; --min-games N lists all."
        } else {
            ""
        };
        last.blocks.push(Block::Prose(format!(
            "The score is {}'s. A move marked = leads to a position that stands under another line.{more} \
             To go deeper, give a line to --after, its moves joined by `;`.",
            scorer(book)
        )));
    }
    Ok(report::text(&sections))
}

fn tree(book: &Book, least_games: Option<u64>, side: Option<Color>) -> io::Result<Section> {
    let (mut rows, mut trunks, mut examples) = (Vec::new(), Vec::new(), Vec::new());
    let has_ratings = side.is_none() && book.reached.typical_rating().is_some();
    book.each_branch(extent(least_games, LEADING_MOVES), side, |branch| {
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
        let own = branch.tally.own_results();
        let mut row =
            vec![Cell::Text(label), Cell::count(own.games()), Cell::percent(Some(branch.share))];
        row.extend([own.white, own.draw, own.black].map(Cell::count));
        row.extend(Cell::score(own.score()));
        let rating =
            branch.tally.typical_rating().map_or("-".into(), |rating| format!("{rating:.0}"));
        row.extend(has_ratings.then_some(Cell::Figure(rating)));
        let (source, index) = branch.example;
        let example = || vec![Cell::text(branch.spelled), Cell::Text(format!("{source} #{index}"))];
        examples.extend((branch.depth == 1 && side.is_none()).then(example));
        rows.push(row);
        Ok(())
    })?;
    let outcomes =
        if side.is_some() { ["Won", "Drawn", "Lost"] } else { ["White", "Draw", "Black"] };
    let mut headings =
        [&["Move", "Games", "Share"][..], &outcomes, &["Score", "95% interval"]].concat();
    headings.extend(has_ratings.then_some("Rating"));
    let reached = book.reached.of_side(side);
    let who = side.map_or(String::new(), |side| format!("{} as {}: ", scorer(book), side.title()));
    let score = reached.score().map_or(String::new(), |score| {
        format!(", scoring {} ({})", percent(score.estimate), interval(score))
    });
    let title = format!("{who}{}{score}", scope(book, reached.games()));
    let body = if rows.is_empty() {
        Block::Prose("No move to list from here.".into())
    } else {
        Block::table(&headings, rows)
    };
    Ok(Section::new(&title, [body, Block::table(&["Move", "Example game"], examples)]))
}
