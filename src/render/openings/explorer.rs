//! A page to click through the moves, with the board drawn.

use std::collections::HashMap;
use std::io;

use maud::html;
use serde_json::{Value, json};

use super::{extent, scope, scorer, start_line};
use crate::analysis::openings::{Book, Repertoire, Tally};
use crate::render::page::Script;
use crate::render::words::{counted, grouped, interval, percent};
use crate::render::{Page, Setting, drawing, pairing_of};
use crate::rules::Plane;
use crate::text::printable;

const LEADING_MOVES: usize = 4_000;

fn moves(
    repertoire: &Repertoire,
    book: &Book,
    least_games: Option<u64>,
    setting: &Setting,
) -> io::Result<Value> {
    let (mut moves, mut planes) = (Vec::new(), vec![Plane::new(&repertoire.start.position)]);
    let mut numbers = HashMap::from([(0, 0)]);
    book.each_branch(extent(least_games, LEADING_MOVES), |branch| {
        planes.truncate(branch.depth);
        let mut plane = planes[branch.depth - 1];
        let step = drawing::step(&mut plane, branch.before, branch.played);
        planes.push(plane);
        let [from, to] = [branch.nodes.0, branch.nodes.1].map(|node| {
            let next = numbers.len();
            *numbers.entry(node).or_insert(next)
        });
        let players = pairing_of(branch.example.players.each_ref().map(Option::as_deref));
        let address = printable(&setting.address(&branch.example.origin)).into_owned();
        moves.push(json!({
            "from": from,
            "to": to,
            "main": !branch.is_transposition,
            "text": branch.spelled,
            "step": step,
            "page": setting.game_page(branch.example.origin.index).map(|page| format!("{page}#ply={}", branch.example_plies)),
            "share": branch.share,
            "percent": percent(branch.share),
            "record": record(book, branch.tally),
            "reached": (branch.reached.games() != branch.tally.games()).then(|| record(book, branch.reached)),
            "rating": branch.tally.typical_rating().map(|rating| rating.round() as i64),
            "example": players.map_or(address.clone(), |players| format!("{players}, {address}")),
        }));
        Ok(())
    })?;
    Ok(json!({"record": record(book, book.reached), "moves": moves}))
}

fn record(book: &Book, tally: Tally) -> Value {
    let own = book.own(tally);
    json!({
        "games": grouped(own.games()),
        "results": [own.wins, own.draws, own.losses],
        "score": own.score().map(|score| [percent(score.estimate), interval(score)]),
    })
}

pub(crate) fn page(
    repertoire: &Repertoire,
    least_games: Option<u64>,
    setting: &Setting,
) -> io::Result<Page> {
    let books = repertoire.books.iter().map(|book| moves(repertoire, book, least_games, setting));
    let origin = Some(&repertoire.start.origin).filter(|origin| !origin.placed().is_empty());
    let (command, needs_folder) = setting.command("openings");
    let data = json!({
        "setup": drawing::setup(&repertoire.start.position),
        "after": [origin.map(ToString::to_string).unwrap_or_default(), start_line(repertoire)],
        "command": (!setting.is_on_site()).then(|| printable(&command)),
        "needsFolder": needs_folder,
        "scorer": printable(scorer(repertoire)),
        "sides": books.collect::<io::Result<Vec<_>>>()?,
    });
    let is_rated = repertoire.books.iter().any(|book| book.reached.typical_rating().is_some());
    let title = repertoire
        .subject
        .as_ref()
        .map_or("Opening explorer".to_owned(), |name| format!("Openings of {name}"));
    let outcomes =
        if repertoire.subject.is_some() { "Won, drawn, lost" } else { "White, draw, Black" };
    let body = html! {
        div #explorer.split data-book=(data.to_string()) {
            div.stage {
                (drawing::live_board())
                div.controls {
                    button #start type="button" { "Start" }
                    button #back type="button" { "Back" }
                }
            }
            div.panel {
                div #sides.controls {
                    @for book in &repertoire.books {
                        @if let Some(side) = book.side {
                            button type="button" { "As " (side.title()) ", " (counted(book.reached.games(), "game")) }
                        }
                    }
                }
                nav #line aria-label="Moves so far" {}
                p #standing {}
                div.scroll {
                    table.unrated[!is_rated].personal[repertoire.subject.is_some()] {
                        thead { tr {
                            th { "Move" } th.figure { "Games" } th { (outcomes) }
                            th.figure { "Score" } th.figure.rating { "Rating" }
                        } }
                        tbody #moves {}
                    }
                }
                p #remark.faint {}
                p #example.faint {}
                p #more.faint {}
            }
        }
    };
    let subtitle = format!(
        "{}. Scores are {}'s, with 95% intervals.{}",
        scope(repertoire, repertoire.results().games()),
        scorer(repertoire),
        setting.filters()
    );
    Ok(Page { title, subtitle, body, script: Some(Script::Explorer) })
}
