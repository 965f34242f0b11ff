//! The score of a match between two engines.

use std::time::Duration;

use serde_json::{Value, json};

use super::data::pretty_json;
use super::report::{self, Block, ReportCell, Section};
use super::words::percent;
use crate::analysis::elo::Sprt;
use crate::protocol::contest::{Contest, Tally};
use crate::text::{counted, grouped, printable, rounded};

fn signed(elo: f64) -> String {
    if elo.is_finite() {
        format!("{:+.0}", elo.round() + 0.0)
    } else {
        if elo > 0.0 { "+∞" } else { "-∞" }.to_owned()
    }
}

/// `ours vs theirs: +12 =3 -5, 67.5%, +127 Elo`
pub(crate) fn running(contest: &Contest, tally: &Tally) -> String {
    let [first, second] = contest.entrants.each_ref().map(|entrant| printable(&entrant.name));
    let own = tally.balance;
    let parts = [
        Some(format!("{first} vs {second}: +{} ={} -{}", own.wins, own.draws, own.losses)),
        own.score().map(|score| percent(score.estimate)),
        tally.pairs.elo().map(|elo| format!("{} Elo", signed(elo.estimate))),
        tally.sprt.map(|sprt| format!("LLR {:.2}", sprt.llr(tally.pairs))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub(crate) fn text(contest: &Contest, ids: &[String; 2], tally: &Tally) -> String {
    let [first, second] = contest.entrants.each_ref().map(|entrant| &entrant.name);
    let seconds = |time: Duration| ReportCell::Figure(format!("{:.4}", time.as_secs_f64()));
    let row = |engine: usize| {
        let own = [tally.balance, tally.balance.reversed()][engine];
        let mut row = vec![ReportCell::text(&contest.entrants[engine].name)];
        row.extend([own.wins, own.draws, own.losses].map(ReportCell::count));
        row.extend([
            ReportCell::percent(own.score().map(|score| score.estimate)),
            ReportCell::count(tally.forfeits[engine]),
        ]);
        row.extend([tally.clocks[engine].mean(), tally.clocks[engine].longest].map(seconds));
        row.push(ReportCell::text(&ids[engine]));
        row
    };
    let headings =
        ["Engine", "Won", "Drawn", "Lost", "Score", "Forfeits", "Seconds a move", "Longest", "Id"];
    let mut blocks = vec![Block::table(&headings, [0, 1].map(row))];
    if let Some(elo) = tally.pairs.elo() {
        let [estimate, low, high] = [elo.estimate, elo.low, elo.high].map(signed);
        let pairs = tally.pairs.0.map(grouped).join(", ");
        blocks.push(Block::Prose(format!(
            "{first} is {estimate} Elo against {second} (95% interval {low} to {high}). \
             Its pairs of games with 0, ½, 1, 1½ and 2 points: {pairs}."
        )));
    }
    if let Some(sprt @ Sprt([lesser, greater])) = tally.sprt {
        let verdict = match tally.verdict() {
            Some(true) => format!("accepts {greater:+} Elo over {lesser:+}"),
            Some(false) => format!("accepts {lesser:+} Elo over {greater:+}"),
            None => format!("has not decided between {lesser:+} and {greater:+} Elo"),
        };
        let llr = sprt.llr(tally.pairs);
        blocks.push(Block::Prose(format!(
            "The sequential test {verdict}: its LLR is {llr:.2}, and it stops at ±{:.2}.",
            Sprt::BOUND
        )));
    }
    let title = format!("{first} vs {second}, {}", counted(tally.balance.games(), "game"));
    report::text(&[Section::new(&title, blocks)])
}

/// An infinite difference is null.
pub(crate) fn json(contest: &Contest, ids: &[String; 2], tally: &Tally) -> String {
    let engine = |engine: usize| {
        json!({
            "name": contest.entrants[engine].name,
            "id": ids[engine],
            "forfeits": tally.forfeits[engine],
            "mean_seconds": rounded(tally.clocks[engine].mean().as_secs_f64(), 6),
            "longest_seconds": rounded(tally.clocks[engine].longest.as_secs_f64(), 6),
        })
    };
    let [estimate, low, high] = tally.pairs.elo().map_or([None; 3], |elo| {
        [elo.estimate, elo.low, elo.high].map(|elo| Some(rounded(elo, 2)))
    });
    let sprt = |Sprt([elo0, elo1])| {
        let accepted = tally.verdict().map(|is_greater| if is_greater { "elo1" } else { "elo0" });
        json!({"elo0": elo0, "elo1": elo1, "bound": rounded(Sprt::BOUND, 4), "accepted": accepted})
    };
    pretty_json(&json!({
        "engines": [engine(0), engine(1)],
        "games": tally.balance.games(),
        "wins": tally.balance.wins,
        "draws": tally.balance.draws,
        "losses": tally.balance.losses,
        "score": tally.balance.score().map(|score| rounded(score.estimate, 6)),
        "pairs": tally.pairs.0,
        "elo": {"estimate": estimate, "low": low, "high": high},
        "llr": tally.sprt.map(|sprt| rounded(sprt.llr(tally.pairs), 4)),
        "sprt": tally.sprt.map_or(Value::Null, sprt),
    }))
}
