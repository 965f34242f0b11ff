//! Repairs as a diff, as rows, and as a hint beside a fault.

use std::fmt::Write;

use super::pairing_of;
use super::words::{BAD, FAINT, GOOD, STRONG, WARNING, counted};
use crate::analysis::Rows;
use crate::analysis::fix::{Case, doubts};
use crate::replay::{Change, Obstacle, Reading, Repair, Slip};
use crate::text::printable;

pub(crate) const COLUMNS: [&str; 10] = [
    "source",
    "index",
    "status",
    "ply",
    "line",
    "written",
    "repair",
    "alternatives",
    "slip",
    "message",
];

const SHOWN_READINGS: usize = 6;

pub(crate) fn text(case: &Case) -> String {
    let players = pairing_of(case.players.each_ref().map(Option::as_deref));
    let players = players.map_or(String::new(), |players| format!(", {players}"));
    let mut text = format!("{STRONG}{}{players}{STRONG:#}: ", printable(&case.origin.to_string()));
    match &case.repair {
        Repair::Found(reading, _) => {
            let _ = writeln!(text, "{GOOD}repaired{GOOD:#}");
            reading.0.iter().for_each(|change| text += &diff(change));
        }
        Repair::Doubtful(readings) => {
            let _ = writeln!(text, "{WARNING}ambiguous{WARNING:#}, so nothing is changed");
            text += &alternatives(readings);
        }
        Repair::None(obstacle) => {
            let place =
                [("line", case.fault.line()), ("ply", case.fault.ply().map(|ply| ply as u64))];
            let place: String = place
                .into_iter()
                .filter_map(|(unit, number)| Some(format!("{unit} {}, ", number?)))
                .collect();
            let written = case
                .refused
                .as_ref()
                .map_or(String::new(), |written| format!("{}: ", printable(written)));
            let _ = writeln!(
                text,
                "{BAD}unrepaired{BAD:#}\n  {place}{written}{}",
                printable(&case.fault.to_string())
            );
            let _ = writeln!(text, "  {}", excuse(*obstacle));
        }
    }
    text + "\n"
}

fn diff(change: &Change) -> String {
    let mut text = format!(
        "  {FAINT}line {}, ply {}: {}{FAINT:#}\n",
        change.line,
        change.ply,
        what(change.slip)
    );
    for (sign, style, side) in [('-', BAD, &change.written), ('+', GOOD, &change.repair)] {
        if !side.is_empty() {
            let _ = writeln!(text, "  {style}{sign} {}{style:#}", printable(side));
        }
    }
    text
}

/// What all readings agree on, and then where they differ.
fn alternatives(readings: &[Reading]) -> String {
    let is_sure = |change: &&Change| readings.iter().all(|reading| reading.0.contains(change));
    let mut text: String = readings[0].0.iter().filter(is_sure).map(diff).collect();
    let _ = writeln!(
        text,
        "  {}one of {}:",
        if text.is_empty() { "" } else { "and " },
        counted(readings.len() as u64, "reading")
    );
    for reading in readings.iter().take(SHOWN_READINGS) {
        let own: Vec<_> = reading.0.iter().filter(|change| !is_sure(change)).map(brief).collect();
        let _ = writeln!(text, "    {}", own.join(", and "));
    }
    if readings.len() > SHOWN_READINGS {
        text += "    ...; --format csv lists all\n";
    }
    text
}

fn brief(Change { ply, line, slip, written, repair }: &Change) -> String {
    let [written, repair] = [written, repair].map(|text| printable(text));
    match slip {
        Slip::LeftOut => format!("{repair} comes before ply {ply} (line {line})"),
        Slip::Doubled => format!("ply {ply} (line {line}), a second {written}, is dropped"),
        _ => format!("ply {ply} (line {line}) is {repair}, not {written}"),
    }
}

const fn what(slip: Slip) -> &'static str {
    match slip {
        Slip::Mark => "the mark",
        Slip::Color => "a colour",
        Slip::Number => "a number",
        Slip::Kind => "the kind of a piece",
        Slip::Several => "several slips",
        Slip::LeftOut => "a move is left out before it",
        Slip::Doubled => "written twice",
        Slip::OutOfOrder => "out of order",
    }
}

fn excuse(obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::NoSlip => "this is no slip in a typed move, so it takes a person".into(),
        Obstacle::OtherVariant(variant) => {
            format!("the moves are sound in {variant}; is the record's variant wrong?")
        }
        Obstacle::TooFar(edits) => format!("no reading was found with up to {edits} small edits"),
        Obstacle::GaveUp => "gave up: the search reached its limit of effort".into(),
        Obstacle::Numbers { ply } => {
            format!(
                "the move numbers jump before ply {ply}; type in what is missing, or correct them"
            )
        }
        Obstacle::Unwritable => {
            "a reading of the moves fits, but the record with it is still not valid".into()
        }
    }
}

/// For `validate`.
pub(super) fn hint(repair: &Repair) -> Option<String> {
    let all = |reading: &Reading| reading.0.iter().map(brief).collect::<Vec<_>>().join(", and ");
    match repair {
        Repair::Found(reading, _) => {
            Some(format!("the game replays if {}; `hivetool fix` mends that", all(reading)))
        }
        // Among more or longer readings, any one is too likely to mislead.
        Repair::Doubtful(readings)
            if readings.len() <= 3 && readings.iter().all(|reading| reading.0.len() == 1) =>
        {
            let each: Vec<_> = readings.iter().map(all).collect();
            Some(format!("the game replays if {}", each.join(", or if ")))
        }
        _ => None,
    }
}

pub(crate) fn rows(case: &Case) -> Rows {
    let mut rows = Rows::default();
    let mut add = |ply: Option<usize>, line: Option<u64>, texts: [Option<&str>; 5]| {
        rows.path(&case.origin.source);
        rows.count(case.origin.index);
        rows.text(case.status());
        rows.integer(ply);
        rows.integer(line);
        texts.into_iter().for_each(|text| rows.text(text.filter(|text| !text.is_empty())));
    };
    match &case.repair {
        Repair::Found(reading, _) => {
            for Change { ply, line, slip, written, repair } in &reading.0 {
                add(
                    Some(*ply),
                    Some(*line),
                    [Some(written), Some(repair), None, Some(slip.name()), None],
                );
            }
        }
        Repair::Doubtful(readings) => {
            let message =
                format!("{} fit about equally", counted(readings.len() as u64, "reading"));
            for doubt in doubts(readings) {
                let Change { ply, line, slip, written, .. } = doubt.first;
                add(
                    Some(*ply),
                    Some(*line),
                    [
                        Some(written),
                        None,
                        Some(&doubt.repairs.join(";")),
                        Some(slip.name()),
                        Some(&message),
                    ],
                );
            }
        }
        Repair::None(obstacle) => {
            let message = format!("{}; {}", case.fault, excuse(*obstacle));
            add(
                case.fault.ply(),
                case.fault.line(),
                [case.refused.as_deref(), None, None, None, Some(&message)],
            );
        }
    }
    rows
}
