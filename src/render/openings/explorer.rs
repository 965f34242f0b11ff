//! A page to click through the moves, with the board drawn.

use std::collections::HashMap;
use std::io;

use maud::html;
use serde::Serialize;

use super::{advice, judged_cells, scope, scorer};
use crate::analysis::openings::{OpeningGraph, OpeningTree};
use crate::analysis::{Results, WinDrawLoss};
use crate::render::drawing::{self, DrawnStep};
use crate::render::page::{Script, sections, shell_word};
use crate::render::words::{interval, percent, with_interval};
use crate::render::{Page, Setting, viewer};
use crate::rules::Plane;
use crate::text::{counted, printable, versus};

pub(crate) const MOVES_IN_A_PAGE: usize = 4_000;

/// What the page's script draws.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Book {
    setup: Vec<DrawnStep>,
    /// The position and the moves that lead to the start.
    after: [String; 2],
    /// It reads the same games. A site has none.
    command: Option<String>,
    needs_folder: bool,
    scorer: String,
    /// A player has one for each colour.
    sides: Vec<BookSide>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BookSide {
    tally: Tally,
    moves: Vec<Branch>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Branch {
    /// The position before the move. The start is 0.
    from: usize,
    to: usize,
    /// Whether `to` is drawn and spelled as this move leaves it.
    is_main: bool,
    text: String,
    step: Option<DrawnStep>,
    share: f64,
    tally: Tally,
    /// Of the position after it, if other moves lead there too.
    reached: Option<Tally>,
    rating: Option<i64>,
    /// The second player's games with it.
    against: Option<Tally>,
    /// The chance after it, its cost, and a better move.
    judged: Option<[String; 3]>,
    example: String,
    /// That of the example, on a site.
    page: Option<String>,
}

fn moves(tree: &OpeningTree, graph: &OpeningGraph, setting: &Setting) -> io::Result<BookSide> {
    let mut moves = Vec::new();
    let mut planes = vec![Plane::new(&tree.start.position)];
    let mut numbers = HashMap::from([(0, 0)]);
    graph.for_each_move(tree.extent(), |branch| -> io::Result<()> {
        planes.truncate(branch.depth);
        let mut plane = planes[branch.depth - 1];
        let step = drawing::step(&mut plane, branch.before, branch.played);
        planes.push(plane);
        let [from, to] = [branch.nodes.0, branch.nodes.1].map(|node| {
            let next = numbers.len();
            *numbers.entry(node).or_insert(next)
        });
        let players = versus(branch.example.players.each_ref().map(Option::as_deref));
        let address = printable(&setting.address(&branch.example.origin)).into_owned();
        moves.push(Branch {
            from,
            to,
            is_main: !branch.is_transposition,
            text: branch.spelled.to_string(),
            step,
            page: setting
                .game_page(branch.example.origin.index)
                .map(|page| format!("{page}#ply={}", branch.example_plies)),
            share: branch.share,
            tally: record(graph, branch.tally.results()),
            reached: (branch.reached.games() != branch.tally.games())
                .then(|| record(graph, branch.reached)),
            rating: branch.tally.typical_rating().map(|rating| rating.round() as i64),
            against: branch.against.map(|against| against.played.into()),
            judged: judged_cells(graph, branch).filter(|_| tree.is_judged),
            example: players.map_or(address.clone(), |players| format!("{players}, {address}")),
        });
        Ok(())
    })?;
    Ok(BookSide { tally: record(graph, graph.reached.results()), moves })
}

/// Games and their results, for the explorer of any page.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Tally {
    games: u64,
    /// Won, drawn and lost.
    results: [u64; 3],
    /// In words: the score, and its 95% interval, which is empty for one game.
    score: Option<[String; 2]>,
}

impl From<WinDrawLoss> for Tally {
    fn from(own: WinDrawLoss) -> Self {
        let range = with_interval(own).map(interval);
        Self {
            games: own.games(),
            results: [own.wins, own.draws, own.losses],
            score: own.score().map(|score| [percent(score.estimate), range.unwrap_or_default()]),
        }
    }
}

fn record(graph: &OpeningGraph, results: Results) -> Tally {
    graph.own(results).into()
}

pub(crate) fn page(tree: &OpeningTree, setting: &Setting) -> io::Result<Page> {
    let graphs = tree.graphs().iter().map(|graph| moves(tree, graph, setting));
    let origin = Some(&tree.start.origin).filter(|origin| !origin.placed().is_empty());
    let (mut command, needs_folder) = setting.command("openings");
    command.extend(tree.opponent.as_ref().map(|name| format!(" --against={}", shell_word(name))));
    command.extend(tree.is_judged.then_some(" --judge"));
    let book = Book {
        setup: drawing::setup(&tree.start.position),
        after: [origin.map(ToString::to_string).unwrap_or_default(), tree.start_line()],
        command: (!setting.is_on_site()).then(|| printable(&command).into()),
        needs_folder,
        scorer: printable(scorer(tree)).into(),
        sides: graphs.collect::<io::Result<Vec<_>>>()?,
    };
    let has_more_columns = tree.is_judged || tree.opponent.is_some();
    let is_rated = tree.graphs().iter().any(|graph| graph.reached.typical_rating().is_some())
        && !has_more_columns;
    let advice = |section: Option<_>| html! { @if let Some(section) = section { (sections(&[section], setting)) } };
    let title = tree
        .subject
        .as_ref()
        .map_or("Opening explorer".to_owned(), |name| format!("Openings of {name}"))
        + &tree.opponent.as_ref().map(|name| format!(" against {name}")).unwrap_or_default();
    let outcomes = if tree.subject.is_some() { "Won, drawn, lost" } else { "White, draw, Black" };
    let body = html! {
        (advice(advice::costliest(tree)))
        div #explorer.split data-graph=(serde_json::to_string(&book).unwrap_or_default()) {
            div.stage {
                (viewer::board())
                div.controls {
                    button #start type="button" data-key="Home" { "Start" }
                    button #back type="button" data-key="ArrowLeft" data-repeats { "Back" }
                }
            }
            div.panel {
                div #sides.controls {
                    @for graph in tree.graphs() {
                        @if let Some(side) = graph.side {
                            button type="button" { "As " (side.title()) ", " (counted(graph.reached.games(), "game")) }
                        }
                    }
                }
                nav #line aria-label="Moves so far" {}
                p #standing {}
                div.scroll {
                    table.barless[has_more_columns].unrated[!is_rated].personal[tree.subject.is_some()] {
                        thead { tr {
                            th { "Move" } th.figure { "Games" } th { (outcomes) }
                            th.figure { "Score" } th.figure.rating { "Rating" }
                            @if let Some(name) = &tree.opponent { th.figure { (printable(name)) } }
                            @if tree.is_judged { th.figure { "Chance" } }
                        } }
                        tbody #moves {}
                    }
                }
                p #remark.faint {}
                p #example.faint {}
                p #more.faint {}
                (viewer::view_tools())
            }
        }
        (advice(advice::aims(tree)))
    };
    let subtitle = format!(
        "{}. Scores are {}'s, with 95% intervals.{}",
        scope(tree, tree.results().games()),
        scorer(tree),
        setting.filters()
    );
    Ok(Page { title, subtitle, body, script: Some(Script::Explorer) })
}
