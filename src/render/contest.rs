//! The score of a match or a tournament of engines.

use std::time::Duration;

use serde_json::{Value, json};

use super::data::pretty_json;
use super::report::{self, Block, ReportCell, Section};
use super::words::percent;
use crate::analysis::elo::{Elo, Pairs, Sprt};
use crate::analysis::{WinDrawLoss, merged};
use crate::protocol::contest::{Contest, PairingTally, Tally};
use crate::text::{counted, grouped, printable, rounded};

fn signed(elo: f64) -> String {
    if elo.is_finite() {
        format!("{:+.0}", elo.round() + 0.0)
    } else {
        if elo > 0.0 { "+∞" } else { "-∞" }.to_owned()
    }
}

fn name<'a>(contest: &'a Contest, engine: usize) -> &'a str {
    &contest.entrants[engine].command.name
}

/// The first engine's opponents.
fn opponents<'a>(contest: &'a Contest) -> &'a str {
    if contest.entrants.len() == 2 { name(contest, 1) } else { "the others" }
}

/// `ours vs theirs: +12 =3 -5, 67.5%, +127 Elo`
pub(crate) fn running(contest: &Contest, tally: &Tally) -> String {
    let [first, second] = [name(contest, 0), opponents(contest)].map(printable);
    let own = tally.engines[0].results;
    let parts = [
        Some(format!("{first} vs {second}: +{} ={} -{}", own.wins, own.draws, own.losses)),
        own.score().map(|score| percent(score.estimate)),
        tally.first_pairs().elo().map(|elo| format!("{} Elo", signed(elo.estimate))),
        tally.sprt.map(|sprt| format!("LLR {:.2}", sprt.llr(tally.first_pairs()))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub(crate) fn text(contest: &Contest, ids: &[String], tally: &Tally) -> String {
    let games = counted(tally.games, "game");
    let mut blocks = vec![engine_table(contest, ids, tally)];
    let title = if contest.entrants.len() == 2 {
        blocks.extend(difference(contest, tally.first_pairs()));
        format!("{} vs {}, {games}", name(contest, 0), name(contest, 1))
    } else {
        blocks.extend(rating_tables(contest, tally));
        format!("{} engines, {games}", contest.entrants.len())
    };
    blocks.extend(copies(tally));
    blocks.extend(tally.sprt.map(|sprt| sequential_test(sprt, tally)));
    report::text(&[Section::new(&title, blocks)])
}

fn result_cells(results: WinDrawLoss) -> [ReportCell; 4] {
    let [won, drawn, lost] = [results.wins, results.draws, results.losses].map(ReportCell::count);
    [won, drawn, lost, ReportCell::percent(results.score().map(|score| score.estimate))]
}

fn elo_cells(elo: Option<&Elo>) -> [ReportCell; 2] {
    let texts = elo
        .map(|elo| [signed(elo.estimate), format!("{} to {}", signed(elo.low), signed(elo.high))]);
    texts.unwrap_or(["-", "-"].map(String::from)).map(ReportCell::Figure)
}

fn engine_table(contest: &Contest, ids: &[String], tally: &Tally) -> Block {
    let seconds = |time: Duration| ReportCell::Figure(format!("{:.4}", time.as_secs_f64()));
    let rows = tally.engines.iter().enumerate().map(|(number, engine)| {
        let mut row = vec![ReportCell::text(name(contest, number))];
        row.extend(result_cells(engine.results));
        row.push(ReportCell::count(engine.forfeits));
        row.extend([engine.mean_time(), engine.longest_time].map(seconds));
        row.push(ReportCell::text(&ids[number]));
        row
    });
    let headings =
        ["Engine", "Won", "Drawn", "Lost", "Score", "Forfeits", "Seconds a move", "Longest", "Id"];
    Block::table(&headings, rows)
}

fn difference(contest: &Contest, pairs: Pairs) -> Option<Block> {
    let elo = pairs.elo()?;
    let [estimate, low, high] = [elo.estimate, elo.low, elo.high].map(signed);
    Some(Block::Prose(format!(
        "{} is {estimate} Elo against {} (95% interval {low} to {high}). \
         Its pairs of games with 0, ½, 1, 1½ and 2 points: {}.",
        name(contest, 0),
        name(contest, 1),
        pairs.0.map(grouped).join(", ")
    )))
}

fn rating_tables(contest: &Contest, tally: &Tally) -> [Block; 3] {
    let mut ranked: Vec<_> = tally.ratings().into_iter().enumerate().collect();
    let rating = |elo: &Option<Elo>| elo.as_ref().map_or(f64::NEG_INFINITY, |elo| elo.estimate);
    ranked.sort_by(|a, b| rating(&b.1).total_cmp(&rating(&a.1)));
    let ratings = ranked.iter().map(|(engine, elo)| {
        let mut row = vec![ReportCell::text(name(contest, *engine))];
        row.extend(elo_cells(elo.as_ref()));
        row
    });
    let pairings =
        contest.schedule.pairings.iter().zip(&tally.pairings).map(|(engines, pairing)| {
            let mut row = Vec::from(engines.map(|engine| ReportCell::text(name(contest, engine))));
            row.extend(result_cells(pairing.results));
            row.extend(elo_cells(pairing.pairs.elo().as_ref()));
            row
        });
    let headings = ["Engine", "Against", "Won", "Drawn", "Lost", "Score", "Elo", "95% interval"];
    [
        Block::table(&headings, pairings),
        Block::table(&["Engine", "Rating", "95% interval"], ratings),
        Block::Prose("The ratings come from one fit to all the games. Their mean is 0.".into()),
    ]
}

fn copies(tally: &Tally) -> Option<Block> {
    let stop = if tally.is_exhausted() {
        " Play has stopped, because nothing new can be played. More openings would give more games."
    } else {
        ""
    };
    (tally.copies() > 0).then(|| {
        Block::Prose(format!(
            "The engines repeated themselves in {}. Elo rests on the {}, each counted once.{stop}",
            counted(tally.copies(), "game"),
            counted(tally.distinct_games, "distinct game"),
        ))
    })
}

fn sequential_test(sprt: Sprt, tally: &Tally) -> Block {
    let Sprt([lesser, greater]) = sprt;
    let verdict = match tally.verdict() {
        Some(true) => format!("accepts {greater:+} Elo over {lesser:+}"),
        Some(false) => format!("accepts {lesser:+} Elo over {greater:+}"),
        None => format!("has not decided between {lesser:+} and {greater:+} Elo"),
    };
    Block::Prose(format!(
        "The sequential test {verdict}: its LLR is {:.2}, and it stops at ±{:.2}.",
        sprt.llr(tally.first_pairs()),
        Sprt::BOUND
    ))
}

/// An infinite difference is null.
fn elo_json(elo: Option<Elo>) -> Value {
    let [estimate, low, high] = elo.map_or([None; 3], |elo| {
        [elo.estimate, elo.low, elo.high].map(|elo| Some(rounded(elo, 2)))
    });
    json!({"estimate": estimate, "low": low, "high": high})
}

fn results_json(results: WinDrawLoss) -> Value {
    json!({
        "wins": results.wins,
        "draws": results.draws,
        "losses": results.losses,
        "score": results.score().map(|score| rounded(score.estimate, 6)),
    })
}

pub(crate) fn json(contest: &Contest, ids: &[String], tally: &Tally) -> String {
    let engines =
        tally.engines.iter().zip(tally.ratings()).enumerate().map(|(number, (engine, elo))| {
            let own = json!({
                "name": name(contest, number),
                "id": ids[number],
                "forfeits": engine.forfeits,
                "mean_seconds": rounded(engine.mean_time().as_secs_f64(), 6),
                "longest_seconds": rounded(engine.longest_time.as_secs_f64(), 6),
                "elo": elo_json(elo),
            });
            merged(own, results_json(engine.results))
        });
    let pairing = |(engines, pairing): (&[usize; 2], &PairingTally)| {
        joined([
            json!({"engines": engines.map(|engine| name(contest, engine))}),
            results_json(pairing.results),
            json!({"pairs": pairing.pairs.0, "elo": elo_json(pairing.pairs.elo())}),
        ])
    };
    let sprt = |Sprt([elo0, elo1])| {
        let accepted = tally.verdict().map(|is_greater| if is_greater { "elo1" } else { "elo0" });
        json!({"elo0": elo0, "elo1": elo1, "bound": rounded(Sprt::BOUND, 4), "accepted": accepted})
    };
    let pairs = tally.first_pairs();
    pretty_json(&joined([
        json!({"engines": engines.collect::<Vec<_>>(), "games": tally.games}),
        results_json(tally.engines[0].results),
        json!({
            "pairs": pairs.0,
            "elo": elo_json(pairs.elo()),
            "llr": tally.sprt.map(|sprt| rounded(sprt.llr(pairs), 4)),
            "sprt": tally.sprt.map_or(Value::Null, sprt),
            "distinct_games": tally.distinct_games,
            "exhausted": tally.is_exhausted(),
            "pairings": contest.schedule.pairings.iter().zip(&tally.pairings).map(pairing).collect::<Vec<_>>(),
        }),
    ]))
}

fn joined(objects: [Value; 3]) -> Value {
    objects.into_iter().reduce(merged).unwrap_or_default()
}
