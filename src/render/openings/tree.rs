//! The leading moves as a tree in the terminal.

use std::io;

use super::{extent, scorer, title};
use crate::analysis::openings::{OpeningGraph, OpeningTree};
use crate::render::report::{self, Block, ReportCell, Section};
use crate::render::words::{interval, percent};

const LEADING_MOVES: usize = 30;

/// A player's repertoire is two trees, one for each side.
pub(crate) fn text(tree: &OpeningTree) -> io::Result<String> {
    let trees = tree.graphs().iter().map(|graph| section(tree, graph));
    let mut sections = trees.collect::<io::Result<Vec<_>>>()?;
    if let Some(last) = sections.last_mut().filter(|_| tree.results().games() > 0) {
        let more = if tree.least_games.is_none() {
            " These are the leading moves; --min-games N lists all."
        } else {
            ""
        };
        last.blocks.push(Block::Prose(format!(
            "The score is {}'s. A move marked = leads to a position that stands under another line.{more} \
             To go deeper, give a line to --after, its moves joined by `;`.",
scorer(tree)
        )));
    }
    Ok(report::text(&sections))
}

fn section(tree: &OpeningTree, graph: &OpeningGraph) -> io::Result<Section> {
    let mut rows = Vec::new();
    let mut trunks = Vec::new();
    let mut examples = Vec::new();
    let has_ratings = graph.reached.typical_rating().is_some();
    graph.for_each_move(extent(tree, LEADING_MOVES), |branch| -> io::Result<()> {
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
        let own = graph.own(branch.tally.results());
        let mut row = vec![
            ReportCell::Text(label),
            ReportCell::count(own.games()),
            ReportCell::percent(Some(branch.share)),
        ];
        row.extend([own.wins, own.draws, own.losses].map(ReportCell::count));
        row.extend(ReportCell::score(own.score()));
        let rating =
            branch.tally.typical_rating().map_or("-".into(), |rating| format!("{rating:.0}"));
        row.extend(has_ratings.then_some(ReportCell::Figure(rating)));
        let example = || {
            vec![
                ReportCell::text(branch.spelled),
                ReportCell::Text(branch.example.origin.to_string()),
            ]
        };
        examples.extend((branch.depth == 1).then(example));
        rows.push(row);
        Ok(())
    })?;
    let outcomes =
        if graph.side.is_some() { ["Won", "Drawn", "Lost"] } else { ["White", "Draw", "Black"] };
    let mut headings =
        [&["Move", "Games", "Share"][..], &outcomes, &["Score", "95% interval"]].concat();
    headings.extend(has_ratings.then_some("Rating"));
    let score = graph.own(graph.reached.results()).score().map_or(String::new(), |score| {
        format!(", scoring {} ({})", percent(score.estimate), interval(score))
    });
    let title = title(tree, graph) + &score;
    let body = if rows.is_empty() {
        Block::Prose("No move to list from here.".into())
    } else {
        Block::table(&headings, rows)
    };
    Ok(Section::new(&title, [body, Block::table(&["Move", "Example game"], examples)]))
}
