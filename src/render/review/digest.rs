//! The reviews of many games, for a terminal and for a page.

use crate::analysis::review::words::{phrase, topic_phrase};
use crate::analysis::review::{Digest, Form, GameDigest, Moment, Phase};
use crate::render::report::{self, Block, ReportCell, Section};
use crate::render::{Page, Setting, page};
use crate::rules::{Color, Outcome};
use crate::select::Origin;
use crate::text::counted;

const SHOWN_TOPICS: usize = 8;

type Address<'a> = &'a dyn Fn(&Origin) -> String;

/// The games are listed if that is asked for, or if they have no `my` side.
pub(crate) fn digest_text(digest: &Digest, player: Option<&str>, lists_games: bool) -> String {
    let hint = "`hivetool review GAME` tells the story of one game, and `hivetool show GAME --ply N` draws a moment.";
    let mut sections = sections(digest, player, lists_games, &Origin::to_string);
    if let Some(last) = sections.last_mut() {
        last.blocks.push(Block::Prose(hint.into()));
    }
    report::text(&sections)
}

pub(crate) fn digest_page(digest: &Digest, player: Option<&str>, setting: &Setting) -> Page {
    Page {
        title: format!("Review of {}", counted(digest.games.len() as u64, "game")),
        subtitle: format!(
            "A move is marked ?!, ? or ?? if it costs 5, 10 or 15 points of the chance to win.{}",
            setting.filters()
        ),
        body: page::sections(
            &sections(digest, player, true, &|origin| setting.address(origin)),
            setting,
        ),
        script: None,
    }
}

fn sections(
    digest: &Digest,
    player: Option<&str>,
    lists_games: bool,
    address: Address,
) -> Vec<Section> {
    let has_my = digest.games.iter().any(|sheet| sheet.my.is_some());
    let mut sections = Vec::new();
    if lists_games || !has_my {
        let headings = ["Game", "White", "Black", "Result", "White's accuracy", "Black's", "??"];
        let rows = digest.games.iter().map(|sheet| game_row(sheet, address));
        sections.push(Section::new("Games", [Block::table(&headings, rows)]));
    }
    let mut all = digest.by_color[0];
    all.add(digest.by_color[1]);
    let colors =
        Color::ALL.map(|color| (format!("as {}", color.title()), digest.by_color[color as usize]));
    let phases = Phase::ALL.map(|phase| (phase.name().to_owned(), digest.by_phase[phase as usize]));
    let mut tables = vec![
        forms("Side", colors.into_iter().chain(has_my.then(|| ("all".into(), all)))),
        forms("Phase", phases),
    ];
    tables.extend(has_my.then(|| forms("When", digest.over_time())));
    let title = player.map_or("Accuracy".into(), |player| format!("Accuracy of {player}"));
    sections.push(Section::new(&title, tables));
    if !digest.worst.is_empty() {
        let headings = ["Game", "After ply", "Played", "Better", "Cost", ""];
        let rows = digest.worst.iter().map(|moment| moment_row(moment, address));
        sections.extend([
            topics(digest),
            Section::new("The worst moments", [Block::table(&headings, rows)]),
        ]);
    }
    sections
}

fn accuracy(form: Form) -> ReportCell {
    ReportCell::percent(form.accuracy().map(|accuracy| accuracy / 100.0))
}

fn points(loss: f64) -> ReportCell {
    ReportCell::count((100.0 * loss).round() as u64)
}

fn forms(heading: &str, forms: impl IntoIterator<Item = (String, Form)>) -> Block {
    let row = |(label, form): (String, Form)| {
        let cells = [
            ReportCell::Text(label),
            ReportCell::count(form.games),
            ReportCell::count(form.moves),
            accuracy(form),
        ];
        cells.into_iter().chain(form.grades.map(ReportCell::count)).collect()
    };
    let rows = forms.into_iter().filter(|(_, form)| form.games > 0).map(row);
    Block::table(&[heading, "Games", "Moves", "Accuracy", "?!", "?", "??"], rows)
}

fn game_row(sheet: &GameDigest, address: Address) -> Vec<ReportCell> {
    let mut row = vec![ReportCell::Text(address(&sheet.origin))];
    row.extend(
        sheet.players.each_ref().map(|name| ReportCell::text(name.as_deref().unwrap_or("?"))),
    );
    row.push(ReportCell::text(sheet.result.map_or("*", Outcome::score)));
    row.extend(sheet.forms.map(accuracy));
    let [white, black] = sheet.forms.map(|form| form.grades[2]);
    row.push(ReportCell::Figure(format!("{white}-{black}")));
    row
}

fn topics(digest: &Digest) -> Section {
    let mut topics: Vec<_> =
        digest.topics.iter().filter_map(|(topic, &tally)| Some(((*topic)?, tally))).collect();
    topics.sort_by(|a, b| b.1.1.total_cmp(&a.1.1));
    let rare = topics.split_off(topics.len().min(SHOWN_TOPICS));
    let rare = rare.iter().fold((0, 0.0), |sum, (_, (count, cost))| (sum.0 + count, sum.1 + cost));
    let plain = digest.topics.get(&None).copied().unwrap_or_default();
    let named = topics.into_iter().map(|(topic, tally)| (topic_phrase(topic), tally));
    let all = named.chain([("has another reason", rare), ("has none that stands out", plain)]);
    let rows = all.filter(|(_, (count, _))| *count > 0).map(|(words, (count, cost))| {
        vec![ReportCell::text(words), ReportCell::count(count), points(cost)]
    });
    Section::new("What recurs", [Block::table(&["A marked move", "Times", "Points lost"], rows)])
}

fn moment_row(moment: &Moment, address: Address) -> Vec<ReportCell> {
    vec![
        ReportCell::Text(address(&moment.origin)),
        ReportCell::count(moment.ply as u64),
        ReportCell::text(&moment.played),
        ReportCell::text(&moment.better),
        points(moment.loss),
        ReportCell::Text(moment.reason.map(phrase).unwrap_or_default()),
    ]
}
