//! Accuracy by game, by side, by phase and over time.

use crate::analysis::reviews::{Digest, Form, GameDigest};
use crate::render::report::{Block, ReportCell, Section};
use crate::replay::Origin;
use crate::review::Phase;
use crate::rules::Outcome;

pub(super) fn games(games: &[GameDigest], address: &dyn Fn(&Origin) -> String) -> Section {
    let row = |brief: &GameDigest| {
        let mut row = vec![ReportCell::Text(address(&brief.origin))];
        row.extend(
            brief.players.each_ref().map(|name| ReportCell::text(name.as_deref().unwrap_or("?"))),
        );
        row.push(ReportCell::text(brief.result.map_or("*", Outcome::score)));
        row.extend(brief.forms.map(accuracy));
        let [white, black] = brief.forms.map(|form| form.grades[2]);
        row.push(ReportCell::Figure(format!("{white}-{black}")));
        row
    };
    let headings = ["Game", "White", "Black", "Result", "White's accuracy", "Black's", "??"];
    Section::new("Games", [Block::table(&headings, games.iter().map(row))])
}

pub(super) fn of_my_side(digest: &Digest) -> Section {
    let [as_white, as_black] = digest.by_color;
    let sides = [("as White", as_white), ("as Black", as_black), ("all", digest.forms[0])];
    let sides = sides.into_iter().chain([("the opponents", digest.forms[1])]);
    let phases = Phase::ALL.map(|phase| (phase.name().to_owned(), digest.by_phase[phase as usize]));
    let periods = digest.trend.periods().into_iter().map(|own| {
        let label = if own.first == own.last {
            own.first.to_string()
        } else {
            format!("{} to {}", own.first, own.last)
        };
        (label, own.forms)
    });
    let tables = [
        forms("Side", sides),
        beside_opponents("Phase", phases),
        beside_opponents("When", periods),
    ];
    Section::new(
        &digest.player.as_ref().map_or("Accuracy".into(), |name| format!("Accuracy of {name}")),
        tables,
    )
}

pub(super) fn of_both_sides(digest: &Digest) -> Section {
    let phases = Phase::ALL.map(|phase| {
        let [mut both, black] = digest.by_phase[phase as usize];
        let games = both.games.max(black.games);
        both.add(black);
        both.games = games;
        (phase.name(), both)
    });
    Section::new(
        "Accuracy",
        [forms("Side", ["White", "Black"].into_iter().zip(digest.forms)), forms("Phase", phases)],
    )
}

const HEADINGS: [&str; 6] = ["Games", "Moves", "?!", "?", "??", "Accuracy"];

fn accuracy(form: Form) -> ReportCell {
    ReportCell::percent(form.accuracy().map(|accuracy| accuracy / 100.0))
}

fn row(label: &str, form: Form) -> Option<Vec<ReportCell>> {
    let counts = [form.games, form.moves].into_iter().chain(form.grades).map(ReportCell::count);
    let cells = [ReportCell::text(label)].into_iter().chain(counts).chain([accuracy(form)]);
    (form.games > 0).then(|| cells.collect())
}

fn forms<'a>(heading: &str, forms: impl IntoIterator<Item = (&'a str, Form)>) -> Block {
    let rows = forms.into_iter().filter_map(|(label, form)| row(label, form));
    Block::table(&[&[heading][..], &HEADINGS].concat(), rows)
}

fn beside_opponents(heading: &str, forms: impl IntoIterator<Item = (String, [Form; 2])>) -> Block {
    let rows = forms.into_iter().filter_map(|(label, [my, their])| {
        Some(row(&label, my)?.into_iter().chain([accuracy(their)]).collect())
    });
    Block::table(&[&[heading][..], &HEADINGS, &["Opponents"]].concat(), rows)
}
