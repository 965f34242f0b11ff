//! How the games scored: for White or, if they have one, for `my` side.

use crate::analysis::stats::{GroupKey, GroupStats, Opponents, Perspective, Stats};
use crate::analysis::{Results, WinDrawLoss};
use crate::render::report::{Block, ReportCell, Section};
use crate::render::words::{percent, score_in_words, share};
use crate::rules::{Color, Variant};
use crate::text::counted;

const MY_VERDICTS: [&str; 2] = ["more than half", "less than half"];

pub(super) fn my_title(seen: &Perspective) -> &str {
    seen.player.as_deref().unwrap_or("My side")
}

/// The results of the side that is scored, and the words for them.
fn scored(has_my: bool, group: GroupStats) -> (WinDrawLoss, [&'static str; 2]) {
    if has_my {
        (group.my_balance(), MY_VERDICTS)
    } else {
        (group.results.seen_by(Color::White), Results::VERDICTS)
    }
}

/// Draws alone say nothing of an edge.
pub(super) fn verdict(own: WinDrawLoss, words: [&'static str; 2]) -> Option<&'static str> {
    (own.games() > 0 && !own.is_all_drawn()).then(|| own.verdict(words))
}

fn table<'a>(
    has_my: bool,
    names: &[&str],
    rows: impl IntoIterator<Item = (Vec<&'a str>, GroupStats)>,
) -> Block {
    let row = |(labels, group): (Vec<&str>, GroupStats)| {
        let (own, verdicts) = scored(has_my, group);
        let count = |count| {
            if own.games() > 0 { ReportCell::count(count) } else { ReportCell::percent(None) }
        };
        let mut row: Vec<_> = labels.into_iter().map(ReportCell::text).collect();
        row.push(ReportCell::count(group.results.games()));
        row.extend([own.wins, own.draws, own.losses, own.unknown].map(count));
        row.extend(ReportCell::score_of(own));
        row.push(ReportCell::text(verdict(own, verdicts).unwrap_or("")));
        row
    };
    let outcomes = if has_my { ["Won", "Drawn", "Lost"] } else { ["White", "Draw", "Black"] };
    let headings =
        [names, &["Games"], &outcomes, &["Unknown", "Score", "95% interval", ""]].concat();
    Block::table(
        &headings,
        rows.into_iter().filter(|(_, group)| group.results.games() > 0).map(row),
    )
}

pub(super) fn overall(stats: &Stats, has_details: bool) -> Section {
    let has_my = stats.perspective.is_some();
    let (own, verdicts) = scored(has_my, stats.all);
    let who = match &stats.perspective {
        Some(seen) => {
            seen.player.as_deref().unwrap_or("My side, the one for which the query holds,")
        }
        None => "White",
    };
    let prose = match (score_in_words(own), verdict(own, verdicts)) {
        (None, _) => "No game has a result.".to_owned(),
        (_, None) => "Every game with a result is a draw.".to_owned(),
        (Some(score), Some(verdict)) => {
            let games = counted(own.decided(), "game");
            format!("{who} scores {score} in {games} with a result: {verdict}.")
        }
    };
    let mut blocks = vec![Block::Prose(prose)];
    if stats.perspective.is_some() {
        let as_side = |my: Color| {
            let mut group =
                GroupStats { results: stats.all.by_my_side[my as usize], ..GroupStats::default() };
            group.by_my_side[my as usize] = group.results;
            (vec![["as White", "as Black"][my as usize]], group)
        };
        blocks.push(table(has_my, &["Side"], Color::ALL.map(as_side)));
    }
    if has_details {
        let variants =
            Variant::ALL.map(|variant| (vec![variant.name()], stats.variants[variant.index()]));
        blocks.push(table(
            has_my,
            &["Variant"],
            variants
                .into_iter()
                .chain([(vec!["unknown"], stats.unknown_variant), (vec!["All"], stats.all)]),
        ));
        if stats.opponents[Opponents::Robot as usize].results.games() > 0 {
            let kinds =
                Opponents::ALL.map(|kind| (vec![kind.name()], stats.opponents[kind as usize]));
            blocks.push(table(has_my, &["Opponents"], kinds));
        }
    }
    Section::new(
        if stats.perspective.is_some() { "Score" } else { "First-player advantage" },
        blocks,
    )
}

pub(super) fn groups(stats: &Stats) -> Section {
    let names: Vec<_> = stats.keys.names().collect();
    let titles: Vec<_> = names.iter().map(|name| name[..1].to_uppercase() + &name[1..]).collect();
    let titles: Vec<_> = titles.iter().map(String::as_str).collect();
    let groups = stats.groups.iter();
    let rows = groups
        .map(|(labels, &group)| (labels.iter().map(|label| label.text.as_str()).collect(), group));
    let mut blocks = vec![table(stats.has_sided_groups(), &titles, rows)];
    if stats.keys.has(GroupKey::Where) {
        blocks.extend(baseline(stats).map(Block::Prose));
        let caution = "A difference is no proof of cause: whoever is ahead finds most patterns easier to make.";
        blocks.push(Block::Prose(caution.into()));
    }
    Section::new(&format!("By {}", names.join(" and ")), blocks)
}

/// What to set `my` score beside, where the games without the pattern have no such side.
fn baseline(stats: &Stats) -> Option<String> {
    let [as_white, as_black] = stats.all.by_my_side;
    let white = stats.perspective.as_ref().and(stats.all.without_my_side().score())?.estimate;
    let whites = share(as_white.decided(), (as_white + as_black).decided());
    (stats.all.my_balance().decided() > 0).then(|| {
        format!(
            "Where the query never holds, neither side is my side. White scores {} there, so a side that \
             had White as often as mine would score {}.",
            percent(white),
            percent(whites * white + (1.0 - whites) * (1.0 - white))
        )
    })
}
