//! The reviews of many games, for a terminal and for a page.

use maud::html;

use super::story::marked_move;
use crate::analysis::reviews::{Digest, Form, GameDigest, Moment, TopicTally};
use crate::render::board::LEGEND;
use crate::render::report::{self, Block, ReportCell, Section};
use crate::render::{Page, Setting, drawing, page};
use crate::replay::Origin;
use crate::review::Phase;
use crate::review::words::{explanation, phrase};
use crate::rules::{Color, Outcome};
use crate::text::counted;

const SHOWN_TOPICS: usize = 8;
/// So many of the costliest reasons get a board.
const EXAMPLES: usize = 4;

type Address<'a> = &'a dyn Fn(&Origin) -> String;

/// The games are listed if that is asked for, or if they have no `my` side.
pub(crate) fn digest_text(digest: &Digest, player: Option<&str>, lists_games: bool) -> String {
    let hint =
        "`hivetool review GAME` tells the story of one game, and with `--ply N` of one moment.";
    let mut sections = sections(digest, player, lists_games, &Origin::to_string);
    if let Some(last) = sections.last_mut() {
        last.blocks.extend((!digest.worst.is_empty()).then(|| Block::Prose(LEGEND.into())));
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
        body: html! {
            (page::sections(&sections(digest, player, true, &|origin| setting.address(origin)), setting))
            (drawing::all_tiles())
        },
        script: None,
    }
}

fn sections(
    digest: &Digest,
    player: Option<&str>,
    lists_games: bool,
    address: Address,
) -> Vec<Section> {
    let has_my = digest.games.iter().any(|brief| brief.my.is_some());
    let mut sections = Vec::new();
    if lists_games || !has_my {
        let headings = ["Game", "White", "Black", "Result", "White's accuracy", "Black's", "??"];
        let rows = digest.games.iter().map(|brief| game_row(brief, address));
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
        let headings = ["Game", "Ply", "Played", "Better", "Cost", ""];
        let rows = digest.worst.iter().map(|moment| moment_row(moment, address));
        sections.push(topics(digest));
        let examples = digest.ranked_topics().into_iter().take(EXAMPLES);
        sections.extend(
            examples
                .map(|(topic, tally)| example(topic.general_phrase(), &tally.costliest, address)),
        );
        sections.push(Section::new(
            "The worst moments, one for a game",
            [Block::table(&headings, rows)],
        ));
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

fn game_row(brief: &GameDigest, address: Address) -> Vec<ReportCell> {
    let mut row = vec![ReportCell::Text(address(&brief.origin))];
    row.extend(
        brief.players.each_ref().map(|name| ReportCell::text(name.as_deref().unwrap_or("?"))),
    );
    row.push(ReportCell::text(brief.result.map_or("*", Outcome::score)));
    row.extend(brief.forms.map(accuracy));
    let [white, black] = brief.forms.map(|form| form.grades[2]);
    row.push(ReportCell::Figure(format!("{white}-{black}")));
    row
}

fn topics(digest: &Digest) -> Section {
    let row = |words: &str, tallies: &[&TopicTally]| {
        let sum = |count: fn(&TopicTally) -> u64| {
            ReportCell::count(tallies.iter().copied().map(count).sum())
        };
        let loss = points(tallies.iter().map(|tally| tally.loss).sum());
        (!tallies.is_empty()).then(|| {
            vec![
                ReportCell::text(words),
                sum(|tally| tally.mistakes),
                sum(|tally| tally.blunders),
                loss,
            ]
        })
    };
    let ranked = digest.ranked_topics();
    let (common, rare) = ranked.split_at(ranked.len().min(SHOWN_TOPICS));
    let mut rows: Vec<_> =
        common.iter().filter_map(|&(topic, tally)| row(topic.general_phrase(), &[tally])).collect();
    rows.extend(row(
        "has another reason",
        &rare.iter().map(|&(_, tally)| tally).collect::<Vec<_>>(),
    ));
    rows.extend(row("has none that stands out", digest.topics.get(&None).as_slice()));
    Section::new(
        "What costs most",
        [Block::table(&["A move that", "?", "??", "Points lost"], rows)],
    )
}

fn example(topic: &str, moment: &Moment, address: Address) -> Section {
    let Moment { origin, position, judged } = moment;
    let better = judged.best.moves[0];
    let words = format!(
        "{}, ply {} {} Better was {}.",
        address(origin),
        marked_move(judged, position).replacen(". ", ": ", 1),
        explanation(judged, position).unwrap_or_default(),
        position.spell(better),
    );
    let board = Block::Choice {
        position: Box::new(position.clone()),
        played: judged.played_move(),
        better,
    };
    Section::new(&format!("A move that {topic}"), [Block::Prose(words), board])
}

fn moment_row(Moment { origin, position, judged }: &Moment, address: Address) -> Vec<ReportCell> {
    vec![
        ReportCell::Text(address(origin)),
        ReportCell::count(judged.ply as u64 + 1),
        ReportCell::Text(
            judged.played_move().map(|played| position.spell(played)).unwrap_or_default(),
        ),
        ReportCell::Text(position.spell(judged.best.moves[0])),
        points(judged.loss),
        ReportCell::Text(judged.reason.map(phrase).unwrap_or_default()),
    ]
}
