//! Repairs as a diff, and as a hint beside a fault.

use std::fmt::Write;

use super::words::{BAD, FAINT, GOOD, STRONG, WARNING};
use crate::analysis::repair::{IMPLAUSIBLE, RepairReport, RepairStatus, explanation};
use crate::archive::Summary;
use crate::record::Status;
use crate::replay::{Change, Reading, Repair, Typo};
use crate::text::{counted, grouped, printable, versus};

const SHOWN_READINGS: usize = 6;

pub(crate) fn text(case: &RepairReport) -> String {
    let players = versus(case.players.each_ref().map(Option::as_deref));
    let players = players.map_or(String::new(), |players| format!(", {players}"));
    let mut text = format!("{STRONG}{}{players}{STRONG:#}: ", printable(&case.origin.to_string()));
    match &case.repair {
        Repair::Found(reading, _) => {
            let _ = writeln!(text, "{GOOD}repaired{GOOD:#}");
            for change in reading.0.iter() {
                text += &diff(change);
            }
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
            let _ = writeln!(text, "  {}", explanation(*obstacle));
        }
    }
    text + "\n"
}

fn diff(change: &Change) -> String {
    let mut text = format!(
        "  {FAINT}line {}, ply {}: {}{FAINT:#}\n",
        change.line,
        change.ply,
        what(change.typo)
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
    if readings.len() == 1 {
        return format!("{text}  {IMPLAUSIBLE}\n");
    }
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

fn brief(Change { ply, line, typo, written, repair }: &Change) -> String {
    let [written, repair] = [written, repair].map(|text| printable(text));
    match typo {
        Typo::LeftOut => format!("{repair} comes before ply {ply} (line {line})"),
        Typo::Doubled => format!("ply {ply} (line {line}), a second {written}, is dropped"),
        _ => format!("ply {ply} (line {line}) is {repair}, not {written}"),
    }
}

const fn what(typo: Typo) -> &'static str {
    match typo {
        Typo::Mark => "the mark",
        Typo::Color => "a colour",
        Typo::Number => "a number",
        Typo::Kind => "the kind of a piece",
        Typo::Piece => "another piece",
        Typo::Swapped => "the two pieces are swapped",
        Typo::Space => "a space",
        Typo::Several => "several typos",
        Typo::LeftOut => "a move is left out before it",
        Typo::Doubled => "written twice",
        Typo::OutOfOrder => "out of order",
    }
}

/// For `validate`.
pub(super) fn hint(repair: &Repair) -> Option<String> {
    let all = |reading: &Reading| reading.0.iter().map(brief).collect::<Vec<_>>().join(", and ");
    match repair {
        Repair::Found(reading, _) => {
            Some(format!("the game replays if {}; `hivetool fix` does that", all(reading)))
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

/// `10 games: 8 valid, 2 repaired`, from the number of games with each [`RepairStatus`].
pub(crate) fn tally(counts: [u64; RepairStatus::ALL.len()], summary: &Summary) -> String {
    let valid = grouped(summary.count(Status::Valid));
    let mut text = format!("{}: {valid} valid", counted(summary.found(), "game"));
    for (status, count) in RepairStatus::ALL.into_iter().zip(counts).filter(|&(_, count)| count > 0)
    {
        let _ = write!(text, ", {} {}", grouped(count), status.name());
    }
    text + "\n"
}
