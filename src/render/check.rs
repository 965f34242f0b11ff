//! The faults of another engine's move generator.

use std::fmt::Write;

use serde_json::json;

use super::board::{self, Marks};
use super::data::pretty_json;
use super::words::{BAD, GOOD};
use crate::protocol::check::{CheckReport, Coverage, FaultKind, Finding};
use crate::rules::Move;
use crate::text::{counted, grouped, printable};

fn code(kind: FaultKind) -> &'static str {
    match kind {
        FaultKind::Illegal(..) => "illegal-move",
        FaultKind::MissingPlacement => "missing-placement",
        FaultKind::MissingMove(_) => "missing-move",
        FaultKind::MissingThrow => "missing-throw",
        FaultKind::MissingPass => "missing-pass",
        FaultKind::Refusal => "refusal",
        FaultKind::Failure => "failure",
    }
}

fn title(finding: &Finding) -> String {
    let bugs: Vec<_> = finding.bugs.iter().map(|bug| bug.name()).collect();
    let of_bugs = if bugs.is_empty() { String::new() } else { format!(" ({})", bugs.join(", ")) };
    match finding.example.kind {
        FaultKind::Illegal(rule, _) => format!("it lists an illegal move{of_bugs} [{rule}]"),
        FaultKind::MissingPlacement => format!("it misses a placement{of_bugs}"),
        FaultKind::MissingMove(_) => format!("it misses a move{of_bugs}"),
        FaultKind::MissingThrow => "it misses a throw by the pillbug's ability".into(),
        FaultKind::MissingPass => "it misses the pass".into(),
        FaultKind::Refusal => "it refuses what it should take".into(),
        FaultKind::Failure => "it stops answering".into(),
    }
}

fn describe(finding: &Finding) -> String {
    let Finding { game, example, .. } = finding;
    let mut text = format!(
        "{BAD}fault{BAD:#}: {}, in {}\n",
        title(finding),
        counted(finding.positions, "position")
    );
    let _ = writeln!(text, "  game: {game}");
    let target = example.played.and_then(|played| played.0).map(|(_, to)| to);
    let is_illegal = matches!(example.kind, FaultKind::Illegal(..));
    let marks = Marks {
        piece: example.played.and_then(Move::piece),
        refused: target.filter(|_| is_illegal),
        options: target.filter(|_| !is_illegal).into_iter().collect(),
        vacated: None,
    };
    if game.plies() > 0 {
        let _ = write!(
            text,
            "\n{}\n",
            board::indented(&board::indented(&board::draw(game.position(), &marks)))
        );
    }
    if let Some(written) = &example.text {
        let _ = writeln!(text, "  move: {}", printable(written));
    }
    let label = if matches!(example.kind, FaultKind::Refusal | FaultKind::Failure) {
        "what"
    } else {
        "rule"
    };
    let _ = writeln!(text, "  {label}: {}\n", printable(&example.explanation));
    text
}

pub(crate) fn text(name: &str, report: &CheckReport) -> String {
    let mut text: String = report.findings.values().map(describe).collect();
    let Coverage { positions, stacks, gates, high_gates, throws, rests, passes } = report.coverage;
    let [stacks, gates, high_gates, throws, rests, passes] =
        [stacks, gates, high_gates, throws, rests, passes].map(grouped);
    let verdict = match report.findings.len() as u64 {
        0 => format!("{GOOD}no fault{GOOD:#}"),
        kinds => format!("{BAD}{} of fault{BAD:#}", counted(kinds, "kind")),
    };
    let _ = writeln!(
        text,
        "{}: {verdict} in {} of {}.\n\
         Of these positions, {stacks} have a stack, {gates} a gate, {high_gates} a gate of stacks,\n\
         {throws} a throw, {rests} a piece that must rest, and {passes} only a pass.",
        printable(name),
        counted(positions, "position"),
        counted(report.games, "game"),
    );
    text
}

pub(crate) fn json(name: &str, report: &CheckReport) -> String {
    let fault = |finding: &Finding| {
        let example = &finding.example;
        json!({
            "kind": code(example.kind),
            "rule": if let FaultKind::Illegal(rule, _) = example.kind { Some(rule) } else { None },
            "bugs": finding.bugs.iter().map(|bug| bug.name()).collect::<Vec<_>>(),
            "positions": finding.positions,
            "game": finding.game.to_string(),
            "position": finding.game.position().to_string(),
            "move": example.text,
            "explanation": example.explanation,
        })
    };
    pretty_json(&json!({
        "name": name,
        "id": report.id,
        "games": report.games,
        "coverage": report.coverage,
        "faults": report.findings.values().map(fault).collect::<Vec<_>>(),
    }))
}
