//! A page to click through the moves, with the board drawn.

use std::collections::HashMap;
use std::io;

use maud::html;
use serde_json::json;

use super::{extent, scope, scorer, start_line};
use crate::analysis::openings::Book;
use crate::render::drawing;
use crate::render::page::{self, Script};
use crate::render::words::{grouped, interval, percent, rounded};
use crate::rules::Plane;
use crate::text::printable;

const LEADING_MOVES: usize = 4_000;

pub(crate) fn html(book: &Book, least_games: Option<u64>) -> io::Result<String> {
    let (mut moves, mut planes) = (Vec::new(), vec![Plane::new(&book.start.position)]);
    let mut numbers = HashMap::from([(0, 0)]);
    book.each_branch(extent(least_games, LEADING_MOVES), None, |branch| {
        planes.truncate(branch.depth);
        let mut plane = planes[branch.depth - 1];
        let step = drawing::step(&mut plane, branch.before, branch.played);
        planes.push(plane);
        let [from, to] = [branch.nodes.0, branch.nodes.1].map(|node| {
            let next = numbers.len();
            *numbers.entry(node).or_insert(next)
        });
        let (own, score) = (branch.tally.own_results(), branch.tally.score());
        moves.push(json!({
            "from": from,
            "to": to,
            "main": !branch.is_transposition,
            "text": branch.spelled,
            "step": step,
            "games": grouped(own.games()),
            "share": rounded(branch.share, 4),
            "results": [own.white, own.draw, own.black],
            "score": score.map(|score| [percent(score.estimate), interval(score)]),
            "rating": branch.tally.typical_rating().map(|rating| rating.round() as i64),
            "example": format!("{} #{}", printable(branch.example.0), branch.example.1),
        }));
        Ok(())
    })?;
    let data = json!({"setup": drawing::setup(&book.start.position), "after": start_line(book), "moves": moves});
    let title = book
        .subject
        .as_ref()
        .map_or("Opening explorer".to_owned(), |name| format!("Openings of {name}"));
    let outcomes = if book.subject.is_some() { "Won, drawn, lost" } else { "White, draw, Black" };
    let body = html! {
        div #explorer.split data-book=(data.to_string()) {
            div.stage {
                (drawing::live_board())
                div.controls {
                    button #start type="button" { "Start" }
                    button #back type="button" { "Back" }
                }
                nav #line aria-label="Moves so far" {}
            }
            div.panel {
                div.scroll {
                    table.unrated[book.reached.typical_rating().is_none()] {
                        thead { tr {
                            th { "Move" } th.figure { "Games" } th { (outcomes) }
                            th.figure { "Score" } th.figure.wide.rating { "Rating" }
                        } }
                        tbody #moves {}
                    }
                }
                p #remark.faint {}
                p #example.faint {}
            }
        }
    };
    let subtitle = format!(
        "{}. Scores are {}'s, with 95% intervals.",
        scope(book, book.reached.games()),
        scorer(book)
    );
    Ok(page::document(&title, &subtitle, &body, Some(Script::Explorer)))
}
