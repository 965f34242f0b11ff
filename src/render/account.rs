//! What became of every game of a run.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::words::{BAD, GOOD};
use crate::archive::Summary;
use crate::record::Status;
use crate::replay::Played;
use crate::text::{counted, grouped};

/// So many warnings about single records are among the cautions of a summary.
const MOST_REMARKS: usize = 20;

/// `8,319 games in 802 files: 8,307 valid, 9 invalid, 3 unsupported`
pub(crate) fn headline(summary: &Summary) -> String {
    let shown = Status::ALL.into_iter().filter(|&s| s == Status::Valid || summary.count(s) > 0);
    let counts: Vec<_> =
        shown.map(|status| format!("{} {status}", grouped(summary.count(status)))).collect();
    let games = counted(summary.found(), "game");
    let files = counted(summary.files_read, "file");
    format!("{games} in {files}: {}", counts.join(", "))
}

/// The close of `validate`'s text: the headline, and a count for each code.
pub(crate) fn tally(summary: &Summary) -> String {
    let style = if summary.faults.is_empty() { GOOD } else { BAD };
    let mut text = format!("{style}{}{style:#}\n", headline(summary));
    let faults =
        summary.faults.iter().map(|(&(status, code), &count)| (status.name(), code, count));
    let warnings = summary.warnings.iter().map(|(&code, &count)| ("warning", code, count));
    let width = grouped(summary.found()).len();
    for (kind, code, count) in faults.chain(warnings) {
        let _ = writeln!(text, "  {:>width$}  {kind:11}  {code}", grouped(count));
    }
    text
}

/// Why bad games were left out, if any were.
pub(crate) fn left_out(summary: &Summary) -> Option<String> {
    bad_games(summary).map(|games| format!("left out {games}"))
}

/// `2 of 9 games: 2 invalid (1 gate, 1 one-hive)`
pub(crate) fn bad_games(summary: &Summary) -> Option<String> {
    let mut codes = BTreeMap::<Status, Vec<String>>::new();
    for (&(status, code), &count) in &summary.faults {
        codes.entry(status).or_default().push(format!("{} {code}", grouped(count)));
    }
    let reason = |(&status, codes): (&Status, &Vec<String>)| {
        format!("{} {status} ({})", grouped(summary.count(status)), codes.join(", "))
    };
    let reasons: Vec<_> = codes.iter().map(reason).collect();
    let bad = summary.found() - summary.count(Status::Valid);
    let found = counted(summary.found(), "game");
    (bad > 0).then(|| format!("{} of {found}: {}", grouped(bad), reasons.join("; ")))
}

/// What the filters did, if they did anything.
pub(crate) fn selection(summary: &Summary) -> Option<String> {
    let reasons = [
        (summary.filtered(), "not matching"),
        (summary.unjudged, "lacking what a filter asks about"),
        (summary.duplicates, if summary.duplicates == 1 { "duplicate" } else { "duplicates" }),
        (summary.unmatched, "that may repeat a row of results"),
    ];
    let reasons = reasons.iter().filter(|reason| reason.0 > 0);
    let reasons: Vec<_> =
        reasons.map(|&(count, why)| format!("{} {why}", grouped(count))).collect();
    let valid = counted(summary.count(Status::Valid), "valid game");
    let outcome = match summary.selected() {
        0 => format!("no game matches the filters, of {valid}"),
        selected => format!("selected {} of {valid}", grouped(selected)),
    };
    (!reasons.is_empty()).then(|| format!("{outcome}: {}", reasons.join(", ")))
}

/// The selected games that an analysis leaves out, if it needs them to be played at least so far.
pub(crate) fn unplayed(summary: &Summary, least: Played) -> Option<String> {
    let mut parts = Vec::new();
    if summary.unplayed > 0 {
        let games = counted(summary.unplayed, "unplayed game");
        parts.push(format!("{games} (byes, forfeits, rulings or open pairings)"));
    }
    if summary.unrecorded > 0 && least == Played::Yes {
        parts.push(format!("{} with a result but no moves", counted(summary.unrecorded, "game")));
    }
    (!parts.is_empty()).then(|| parts.join(" and "))
}

/// The files that were passed over, and the records that count as one.
pub(crate) fn reading(summary: &Summary) -> Vec<String> {
    let counts = [
        (
            summary.files_skipped - summary.files_listed,
            "skipped",
            "file",
            "with no game record; --verbose lists them",
        ),
        (
            summary.files_listed,
            "skipped",
            "file",
            "that `fix` or `publish` wrote; name their folder to read it",
        ),
        (summary.joined_rows, "joined", "scoresheet", "to the same game's row of results"),
    ];
    let counts = counts.into_iter().filter(|&(count, ..)| count > 0);
    let sentences =
        counts.map(|(count, verb, noun, rest)| format!("{verb} {} {rest}", counted(count, noun)));
    let repeated = summary.repeated_rows.iter().map(|([copy, kept], &count)| {
        format!("{copy} repeats {} of {kept}, and each counts once", counted(count, "row"))
    });
    sentences.chain(repeated).collect()
}

/// What may have gone wrong in reading and selecting the valid games.
pub(crate) fn cautions(summary: &Summary) -> Vec<String> {
    let mut cautions = summary.unknown_names.clone();
    if summary.lost_results > 0 {
        cautions.push(format!(
            "kept {} with no result, though a dropped copy has one; the first copy is kept, \
             so name the better input first",
            counted(summary.lost_results, "game")
        ));
    }
    if summary.lacks_ratings {
        let advice = "`hivetool players -o FILE` makes a list for --ratings FILE";
        cautions.push(format!("some records have no ratings; {advice}"));
    }
    cautions
}

/// How many valid games have each code of warning, if any has one.
pub(crate) fn warnings(summary: &Summary) -> Option<String> {
    let counts = summary.warnings.iter().map(|(code, &count)| format!("{} {code}", grouped(count)));
    let counts = counts.collect::<Vec<_>>().join(", ");
    (!counts.is_empty()).then(|| format!("warnings on valid games: {counts}"))
}

impl Summary {
    /// What its user should be told, in the words of the command line: bad games that were left
    /// out, warnings on valid games, sheets that disagree, a name that no game has, and the like.
    pub fn cautions(&self) -> Vec<String> {
        let remarks = self
            .remarks
            .iter()
            .take(MOST_REMARKS)
            .map(|remark| format!("{} [{}]", remark.message, remark.code));
        left_out(self)
            .into_iter()
            .chain(warnings(self))
            .chain(remarks)
            .chain(cautions(self))
            .collect()
    }
}
