//! A player beside the opponents: the areas, winning and saving, and time.

use std::cmp::Reverse;

use super::my_name;
use crate::analysis::reviews::{Area, Digest, Finding, Rate, SHORT_OF_TIME, Verdict, WINNING};
use crate::render::report::{Block, ReportCell, Section};
use crate::render::words::{percent, share};
use crate::review::Phase;
use crate::text::{counted, grouped, rounded};

/// So many weaknesses are named in a sentence, and get examples.
pub(super) const NAMED: usize = 3;

pub(super) fn comparison(digest: &Digest) -> Section {
    let row = |Finding { area, comparison, .. }: &Finding| {
        let difference = comparison.difference()?;
        let points = |share: f64| format!("{:+.1}", rounded(100.0 * share, 1));
        let figure = |own: Rate| {
            ReportCell::Figure(format!(
                "{} ({})",
                own.share().map_or("-".into(), percent),
                grouped(own.failures)
            ))
        };
        Some(vec![
            ReportCell::text(area.phrase()),
            figure(comparison.my),
            figure(comparison.their),
            ReportCell::Figure(points(difference.estimate)),
            ReportCell::Figure(format!(
                "{} to {}",
                points(difference.low),
                points(difference.high)
            )),
            ReportCell::text(comparison.verdict().map_or("", Verdict::name)),
        ])
    };
    let table = |heading, is_of_games| {
        let findings = digest.findings.iter().filter(|own| own.area.is_of_games() == is_of_games);
        let headings = [heading, my_name(digest), "Opponents", "Difference", "Interval", ""];
        Block::table(&headings, findings.filter_map(row))
    };
    let method = "A move counts if it is marked ? or ??. It overlooks a piece if the better move is with that piece. \
                  The intervals allow for the many rows, so equal players get a weakness in at most one report of 20.";
    let blocks = [
        Block::Prose(diagnosis(digest)),
        table("Share of moves", false),
        table("Share of games", true),
        Block::Prose(method.into()),
    ];
    Section::new("What to work on", blocks)
}

fn diagnosis(digest: &Digest) -> String {
    let (name, games) = (my_name(digest), counted(digest.games, "game"));
    let weaknesses = digest.weaknesses();
    let phrases: Vec<_> = weaknesses.iter().take(NAMED).map(|own| own.area.phrase()).collect();
    let others = match weaknesses.len().saturating_sub(NAMED) {
        0 => String::new(),
        more => format!(" Those are the clearest, and the tables have {more} more."),
    };
    match phrases.split_last() {
        None => format!("In {games}, {name} does nothing worse than the opponents beyond chance."),
        Some((only, [])) => format!("In {games}, {name} {only} more often than the opponents."),
        Some((last, first)) => {
            format!(
                "In {games}, more often than the opponents, {name} {} and {last}.{others}",
                first.join(", ")
            )
        }
    }
}

fn part(count: u64, whole: u64) -> ReportCell {
    let figure =
        || format!("{} of {} ({})", grouped(count), grouped(whole), percent(share(count, whole)));
    ReportCell::Figure(if whole == 0 { "-".into() } else { figure() })
}

pub(super) fn winning_and_saving(digest: &Digest) -> Option<Section> {
    let converting = digest.comparison(Area::Converting);
    let won = [converting.my, converting.their].map(|own| part(own.successes(), own.out_of));
    let saved = [converting.their, converting.my].map(|other| part(other.failures, other.out_of));
    let rows = [row("a winning position, won", won), row("a lost position, saved", saved)];
    let meaning = format!(
        "A position is winning for a side with a chance of {:.0}% or more, and lost for the other. A draw saves it.",
        100.0 * WINNING
    );
    let table = Block::table(&["Games with", my_name(digest), "Opponents"], rows);
    (converting.both().out_of > 0)
        .then(|| Section::new("Winning and saving", [table, Block::Prose(meaning)]))
}

pub(super) fn time(digest: &Digest) -> Option<Section> {
    let median = |phase: Phase| {
        let seconds = digest.time.each_ref().map(|own| own.median_seconds(phase));
        let cell = |own: Option<f64>| {
            ReportCell::Figure(own.map_or("-".into(), |own| format!("{own:.1} s")))
        };
        (seconds != [None; 2])
            .then(|| row(&format!("median move, {}", phase.name()), seconds.map(cell)))
    };
    let mut rows: Vec<_> = Phase::ALL.into_iter().filter_map(median).collect();
    let [short, clock] = [Area::ShortOfTime, Area::Clock].map(|area| digest.comparison(area));
    if short.both().out_of > 0 {
        let label = format!("moves with under {} s left", SHORT_OF_TIME.as_secs());
        rows.push(row(&label, [short.my, short.their].map(|own| ReportCell::count(own.out_of))));
    }
    if clock.both().failures > 0 || !rows.is_empty() {
        rows.push(row(
            "games lost on time",
            [clock.my, clock.their].map(|own| ReportCell::count(own.failures)),
        ));
    }
    (!rows.is_empty()).then(|| {
        Section::new("Time", [Block::table(&["Use of time", my_name(digest), "Opponents"], rows)])
    })
}

fn row(label: &str, cells: [ReportCell; 2]) -> Vec<ReportCell> {
    [ReportCell::text(label)].into_iter().chain(cells).collect()
}

/// The themes in which either side made mistakes.
pub(super) fn commonest_themes(digest: &Digest) -> Vec<&Finding> {
    let is_theme = |own: &&Finding| matches!(own.area, Area::Theme(_)) && !own.examples.is_empty();
    let mut themes: Vec<_> = digest.findings.iter().filter(is_theme).collect();
    themes.sort_by_key(|own| Reverse(own.comparison.both().failures));
    themes
}

pub(super) fn themes(themes: &[&Finding]) -> Option<Section> {
    let rows = themes.iter().map(|Finding { area, comparison, .. }| {
        row(
            area.phrase(),
            [comparison.my, comparison.their].map(|own| ReportCell::count(own.failures)),
        )
    });
    let table = Block::table(&["A move that", "White", "Black"], rows);
    let hint =
        Block::Hint("With --player NAME, that player is compared with the opponents.".into());
    (!themes.is_empty()).then(|| Section::new("The moves marked ? or ??", [table, hint]))
}
