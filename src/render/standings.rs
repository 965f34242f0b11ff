//! Standings with a crosstable or the results of each round: for a terminal, a page and programs.

use std::io::{self, Write};

use super::report::{self, Block, ReportCell, ReportTable, Section};
use super::table::{Dialect, TableFormat, TableWriter};
use super::{Page, Setting, page};
use crate::analysis::Rows;
use crate::analysis::standings::{
    Check, Competitor, PairingResult, Performance, PlayerGame, Scoring, Standings, System,
    messages, notes,
};
use crate::text::counted;

/// A wider grid cannot be read.
const MOST_COLUMNS: usize = 40;
const SHOWN_CHECKS: usize = 30;
/// A performance over fewer games says too little to be shown.
const LEAST_PERFORMANCE_GAMES: usize = 3;

/// With `is_whole`, no check is left unsaid.
pub(crate) fn text(standings: &Standings, is_whole: bool) -> String {
    let checks = standings.warnings();
    let shown = if is_whole { checks.len() } else { SHOWN_CHECKS };
    report::text(&sections(standings, checks, shown))
}

pub(crate) fn page(standings: &Standings, setting: &Setting) -> Page {
    let checks = standings.checks.iter().map(|check| sentence_on_a_page(check, standings, setting));
    Page {
        title: standings.event().unwrap_or("Standings").into(),
        subtitle: format!("{}.{}", scope(standings), setting.filters()),
        body: page::sections(&sections(standings, checks.collect(), SHOWN_CHECKS), setting),
        script: None,
    }
}

fn sentence_on_a_page(check: &Check, standings: &Standings, setting: &Setting) -> String {
    messages::sentence(check, standings, &|origin| setting.address(origin))
}

/// For the front of a site. `pages` has the link to each record's page, if it has one.
pub(super) fn front(standings: &Standings, pages: &[Option<String>]) -> Vec<Section> {
    let ranking = Section { title: "Standings".into(), ..ranking(standings) };
    [ranking].into_iter().chain(grid(standings, pages)).collect()
}

fn shown_performance(player: &Competitor) -> Option<Performance> {
    player.performance.filter(|performance| performance.games >= LEAST_PERFORMANCE_GAMES)
}

pub(super) fn place(player: &Competitor) -> String {
    let performance =
        shown_performance(player).map_or(String::new(), |Performance { rating, games }| {
            format!(" Performance {rating:.0}, over {games} games against rated opponents.")
        });
    format!(
        "Place {}, with {} of {}.{performance}",
        player.rank,
        points(player.points()),
        player.scored_record().games()
    )
}

fn scope(standings: &Standings) -> String {
    let records = standings.pairings.iter().filter(|pairing| !pairing.sheet.is_replaced);
    let byes =
        records.clone().filter(|pairing| matches!(pairing.result, PairingResult::Bye(_))).count();
    let counts = [
        (standings.players.len(), "player"),
        (records.count() - byes, "game"),
        (byes, "bye"),
        (standings.rounds.len(), "round"),
    ];
    let counts = counts.into_iter().filter(|&(count, _)| count > 0);
    counts.map(|(count, noun)| counted(count as u64, noun)).collect::<Vec<_>>().join(", ")
}

fn sections(standings: &Standings, mut checks: Vec<String>, most_checks: usize) -> Vec<Section> {
    let mut hint = None;
    if checks.len() > most_checks {
        let more = checks.split_off(most_checks).len();
        checks.push(format!("And {more} more."));
        hint = Some(Block::Hint("--verbose lists them all.".into()));
    }
    let checks = (!checks.is_empty())
        .then(|| Section::new("To check", [Block::List(checks)].into_iter().chain(hint)));
    let conflicts = standings.errors().len() as u64;
    let alarm = (conflicts > 0).then(|| {
        let reason =
            format!("The records have {}. See \"To check\" below.", counted(conflicts, "conflict"));
        Section::new("These standings cannot be right", [Block::Prose(reason)])
    });
    alarm
        .into_iter()
        .chain([ranking(standings)])
        .chain(grid(standings, &[]))
        .chain(checks)
        .collect()
}

/// `3½`, or `8.25`
fn points(number: f64) -> String {
    match (number.trunc(), number.fract()) {
        (0.0, 0.5) => "½".into(),
        (whole, 0.5) => format!("{whole}½"),
        _ => number.to_string(),
    }
}

fn ranking(standings: &Standings) -> Section {
    let is_rated = standings.players.iter().any(|player| player.rating.is_some());
    let is_of_matches = standings.scoring == Scoring::Matches;
    let has_performance =
        standings.players.iter().any(|player| shown_performance(player).is_some());
    let figure = |text: Option<String>| ReportCell::Figure(text.unwrap_or("-".into()));
    let row = |player: &Competitor| {
        let record = player.scored_record();
        let mut row = vec![
            ReportCell::count(player.rank as u64),
            ReportCell::Player(player.name.to_string()),
            ReportCell::Figure(points(player.points())),
        ];
        row.extend(
            [record.games(), record.wins, record.draws, record.losses].map(ReportCell::count),
        );
        row.extend(is_of_matches.then(|| ReportCell::Figure(points(player.game_points()))));
        row.extend(player.tiebreaks.iter().map(|value| ReportCell::Figure(value.to_string())));
        let rating = player.rating.map(|rating| format!("{rating:.0}"));
        let performance = shown_performance(player)
            .map(|Performance { rating, games }| format!("{rating:.0} ({games})"));
        row.extend(is_rated.then(|| figure(rating)));
        row.extend(has_performance.then(|| figure(performance)));
        row
    };
    let mut headings = vec!["#", "Player", "Points", "Games", "Won", "Drawn", "Lost"];
    if is_of_matches {
        headings[3] = "Matches";
        headings.push("Game points");
    }
    headings.extend(standings.tiebreaks.iter().map(|&tiebreak| notes::title(tiebreak)));
    headings.extend(is_rated.then_some("Rating"));
    headings.extend(has_performance.then_some("Performance"));
    let table = ReportTable {
        headings: headings.into_iter().map(String::from).collect(),
        rows: standings.players.iter().map(row).collect(),
    };
    let title =
        standings.event().map_or("Standings".into(), |event| format!("Standings of {event}"));
    if table.rows.is_empty() {
        return Section::new(&title, [Block::Prose("No game names a player.".into())]);
    }
    let mut sentences = [notes::legend(standings), notes::notes(standings)].concat();
    if has_performance {
        sentences.push(format!(
            "Performance is the rating that fits the results against rated opponents. The number \
             of those games is in brackets, and must be {LEAST_PERFORMANCE_GAMES} or more."
        ));
    }
    Section::new(&title, [Block::Grid(table), Block::Prose(sentences.join(" "))])
}

/// `1`, `½` or `0`; `+` or `-` for a forfeit; `?` for a game that is left out.
fn sign(standings: &Standings, game: &PlayerGame) -> String {
    match (standings.pairings[game.pairing].result, game.score) {
        (_, None) => "?".into(),
        (PairingResult::Forfeit(_), Some(1.0)) => "+".into(),
        (PairingResult::Forfeit(_), Some(0.0)) => "-".into(),
        (PairingResult::Ruling(_), Some(score)) => points(score) + "*",
        (_, Some(score)) => points(score),
    }
}

/// `4w1`, or `bye ½`
fn entry_in_a_round(standings: &Standings, game: &PlayerGame) -> String {
    match (game.opponent, game.score) {
        (None, Some(score)) => format!("bye {}", points(score)),
        (opponent, _) => {
            let opponent = opponent.map_or(String::new(), |opponent| (opponent + 1).to_string());
            format!("{opponent}{}{}", game.color.letter(), sign(standings, game))
        }
    }
}

fn grid(standings: &Standings, pages: &[Option<String>]) -> Option<Section> {
    let is_crosstable = standings.system == System::RoundRobin || standings.rounds.is_empty();
    let (title, legend, headings): (_, _, Vec<_>) = if is_crosstable {
        (
            "Crosstable",
            "Each row has that player's scores.",
            (1..=standings.players.len()).map(|number| number.to_string()).collect(),
        )
    } else {
        (
            "Rounds",
            "Each game is the opponent's number, the player's colour, and the score.",
            standings.rounds.iter().map(ToString::to_string).collect(),
        )
    };
    let cell = |number: usize, player: &Competitor, column: usize| {
        let is_in_column = |game: &&PlayerGame| {
            if is_crosstable {
                game.opponent == Some(column)
            } else {
                standings.round_of(game) == standings.rounds.get(column)
            }
        };
        let entry = |game: &PlayerGame| {
            let text = if is_crosstable {
                sign(standings, game)
            } else {
                entry_in_a_round(standings, game)
            };
            (text, pages.get(game.pairing).cloned().flatten())
        };
        let entries: Vec<_> = player.games.iter().filter(is_in_column).map(entry).collect();
        match entries.is_empty() {
            _ if is_crosstable && column == number => ReportCell::Figure("x".into()),
            true => ReportCell::Figure(".".into()),
            false => ReportCell::Games(entries),
        }
    };
    let row = |(number, player): (usize, &Competitor)| {
        let mut row =
            vec![ReportCell::count(number as u64 + 1), ReportCell::Player(player.name.to_string())];
        row.extend((0..headings.len()).map(|column| cell(number, player, column)));
        row.push(ReportCell::Figure(points(player.points())));
        row
    };
    (standings.players.len() > 1 && headings.len() <= MOST_COLUMNS).then(|| {
        let rows = standings.players.iter().enumerate().map(row).collect();
        let headings = ["No".into(), "Player".into()]
            .into_iter()
            .chain(headings.clone())
            .chain(["Points".into()])
            .collect();
        let has = |test: fn(&PairingResult) -> bool| {
            standings
                .pairings
                .iter()
                .any(|pairing| !pairing.sheet.is_replaced && test(&pairing.result))
        };
        let notes = [
            (true, legend),
            (has(|result| matches!(result, PairingResult::Forfeit(_))), "+ and - are forfeits."),
            (has(|result| matches!(result, PairingResult::Ruling(_))), "* marks a ruling."),
            (
                has(|result| {
                    matches!(
                        result,
                        PairingResult::Invalid | PairingResult::Unfinished | PairingResult::Unclear
                    )
                }),
                "? is a game that is left out.",
            ),
            (
                is_crosstable && has(|result| matches!(result, PairingResult::Bye(_))),
                "Byes count in the points.",
            ),
        ];
        let notes: Vec<_> =
            notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect();
        Section::new(
            title,
            [Block::Grid(ReportTable { headings, rows }), Block::Prose(notes.join(" "))],
        )
    })
}

/// Writes the names that are likely one person's as an alias file.
pub(crate) fn write_aliases(standings: &Standings, out: &mut (dyn Write + Send)) -> io::Result<()> {
    let mut rows = Rows::default();
    for (name, alias) in standings.aliases() {
        rows.text(name);
        rows.text(alias);
    }
    let mut table = TableWriter::new(TableFormat::Csv(Dialect::Plain), &["name", "alias"], out);
    table.write_rows(&rows)?;
    table.finish()
}
