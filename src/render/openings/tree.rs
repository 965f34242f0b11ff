//! The leading moves as a tree in the terminal.

use super::{advice, judged_cells, scorer, title};
use crate::analysis::WinDrawLoss;
use crate::analysis::openings::{OpeningGraph, OpeningTree, TreeMove};
use crate::render::report::{self, Block, ReportCell, Section};
use crate::render::words::score_in_words;
use crate::text::counted;

/// A player's repertoire is two trees, one for each side.
pub(crate) fn text(tree: &OpeningTree) -> String {
    let mut sections = Vec::from_iter(advice::costliest(tree));
    sections.extend(tree.graphs().iter().map(|graph| section(tree, graph)));
    if let Some(last) = sections.last_mut().filter(|_| tree.results().games() > 0) {
        last.blocks.push(Block::Prose(legend(tree)));
    }
    sections.extend(advice::aims(tree));
    report::text(&sections)
}

fn legend(tree: &OpeningTree) -> String {
    let sentences = [
        Some(if tree.opponent.is_some() {
            "Each player has their own games, against anybody, and their own score. A line goes on without the second player only if it meets them again by another order of moves.".into()
        } else {
            format!("The score is {}'s.", scorer(tree))
        }),
        tree.is_judged.then(|| {
            format!("The chance is {}'s after the move, and the cost is the mover's.", scorer(tree))
        }),
        Some("A move marked = leads to a position that stands under another line.".into()),
        tree.least_games
            .is_none()
            .then(|| "These are the leading moves; --min-games N lists all.".into()),
        Some("To go deeper, give a line to --after, its moves joined by `;`.".into()),
    ];
    sentences.into_iter().flatten().collect::<Vec<String>>().join(" ")
}

fn section(tree: &OpeningTree, graph: &OpeningGraph) -> Section {
    let mut headings = Vec::new();
    let mut rows = Vec::new();
    let mut trunks = Vec::new();
    let mut examples = Vec::new();
    graph.walk(tree.extent(), |branch| {
        let label = ("Move", ReportCell::Text(label(branch, &mut trunks)));
        let (names, row) = [label].into_iter().chain(cells(tree, graph, branch)).unzip();
        headings = names;
        rows.push(row);
        if branch.depth == 1 && tree.opponent.is_none() {
            examples.push(vec![
                ReportCell::text(branch.spelled),
                ReportCell::Text(branch.example.origin.to_string()),
            ]);
        }
    });
    let mut title = title(tree, graph) + &scoring(graph.own(graph.reached.results()));
    if let Some((name, results)) = tree.opponent.as_ref().zip(graph.reached_against()) {
        title += &format!("; {name}: {}", counted(results.games(), "game"));
    }
    let body = if rows.is_empty() {
        Block::Prose("No move to list from here.".into())
    } else {
        Block::table(&headings, rows)
    };
    Section::new(&title, [body, Block::table(&["Move", "Example game"], examples)])
}

fn scoring(results: WinDrawLoss) -> String {
    score_in_words(results).map_or(String::new(), |score| format!(", scoring {score}"))
}

/// The move with the lines of the tree before it. `trunks` has those of the moves above.
fn label(branch: &TreeMove, trunks: &mut Vec<&str>) -> String {
    let (twig, trunk) = match (branch.depth, branch.is_last) {
        (1, _) => ("", ""),
        (_, true) => ("└ ", "  "),
        (_, false) => ("├ ", "│ "),
    };
    trunks.truncate(branch.depth - 1);
    let mark = if branch.is_transposition { " =" } else { "" };
    let label = format!("{}{twig}{}{mark}", trunks.concat(), branch.spelled);
    trunks.push(trunk);
    label
}

/// Each with its heading. The engine's columns and a second player's take the room of the details.
fn cells<'a>(
    tree: &'a OpeningTree,
    graph: &OpeningGraph,
    branch: &TreeMove,
) -> Vec<(&'a str, ReportCell)> {
    let own = graph.own(branch.tally.results());
    let mut cells = Vec::new();
    if let Some((opponent, against)) = tree.opponent.as_deref().zip(branch.against) {
        for (name, results) in [(scorer(tree), own), (opponent, against.played)] {
            let score = ReportCell::percent(results.score().map(|score| score.estimate));
            cells.extend([(name, ReportCell::count(results.games())), ("Score", score)]);
        }
    } else {
        cells.extend([
            ("Games", ReportCell::count(own.games())),
            ("Share", ReportCell::percent(Some(branch.share))),
        ]);
        let outcomes = if graph.side.is_some() {
            ["Won", "Drawn", "Lost"]
        } else {
            ["White", "Draw", "Black"]
        };
        let counts = [own.wins, own.draws, own.losses].map(ReportCell::count);
        cells.extend(outcomes.into_iter().zip(counts).filter(|_| !tree.is_judged));
        cells.extend(["Score", "95% interval"].into_iter().zip(ReportCell::score_of(own)));
        if graph.reached.typical_rating().is_some() && !tree.is_judged {
            let rating =
                branch.tally.typical_rating().map_or("-".into(), |rating| format!("{rating:.0}"));
            cells.push(("Rating", ReportCell::Figure(rating)));
        }
    }
    if tree.is_judged {
        let [chance, cost, better] = judged_cells(graph, branch).unwrap_or_default();
        cells.extend([
            ("Chance", ReportCell::Figure(chance)),
            ("Cost", ReportCell::Figure(cost)),
            ("Better", ReportCell::Text(better)),
        ]);
    }
    cells
}
