//! What the statistics say, in words and tables.

use super::scores;
use crate::analysis::ENOUGH_GAMES;
use crate::analysis::stats::{Opponents, PieceUse, SideStats, Stats};
use crate::archive::Summary;
use crate::record::Ending;
use crate::render::account;
use crate::render::report::{Block, ReportCell, Section};
use crate::render::words::{percent, share};
use crate::replay::Played;
use crate::rules::{Bug, Color};
use crate::text::{counted, grouped};

/// Gives the words for the name of an ending.
type Wording = fn(&'static str) -> &'static str;

/// The section on the `games` comes first.
pub(super) fn all(
    stats: &Stats,
    games: Section,
    has_details: bool,
    wording: Wording,
) -> Vec<Section> {
    let mut sections = vec![games];
    if stats.games() > 0 {
        sections.push(scores::overall(stats, has_details));
        sections.extend((!stats.keys.is_empty()).then(|| scores::groups(stats)));
        if has_details {
            sections.push(endings(stats, wording));
        }
        if has_details && stats.all.games_with_moves > 0 {
            sections.extend([length(stats), queens(stats), pieces(stats)]);
        }
    }
    sections
}

pub(super) fn games(stats: &Stats, summary: &Summary) -> Section {
    let mut prose = format!("{}.", account::headline(summary));
    if account::selection(summary).is_some() {
        prose += &format!(" The filters select {}.", grouped(summary.selected()));
    }
    if let Some(games) = account::unplayed(summary, Played::Unrecorded) {
        prose += &format!(" Left out: {games}.");
    }
    games_as_told(prose, stats, summary)
}

/// `prose` says which games are counted.
pub(super) fn games_as_told(mut prose: String, stats: &Stats, summary: &Summary) -> Section {
    if summary.unrecorded > 0 {
        let games = counted(summary.unrecorded, "game");
        prose +=
            &format!(" Lengths, queens and pieces leave out {games} with a result but no moves.");
    }
    let mut blocks = vec![Block::Prose(prose)];
    let robots = stats.opponents[Opponents::Robot as usize].results.games();
    if robots > 0 {
        let part = percent(share(robots, stats.games()));
        blocks.push(Block::Prose(format!(
            "A robot plays in {} ({part}), which skews every figure.",
            counted(robots, "game")
        )));
        blocks.push(Block::Hint("--no-bots keeps only the games between two named people.".into()));
    }
    Section::new("Games", blocks)
}

fn share_row(label: String, count: u64, whole: u64) -> Vec<ReportCell> {
    let part = share(count, whole);
    vec![
        ReportCell::Text(label),
        ReportCell::count(count),
        ReportCell::percent(Some(part)),
        ReportCell::Bar(part),
    ]
}

fn endings(stats: &Stats, wording: Wording) -> Section {
    let mut counts = Vec::new();
    for ending in Ending::ALL {
        let forfeits = stats.forfeits[ending as usize];
        counts.push((wording(ending.name()), stats.endings[ending as usize] - forfeits));
        counts.push((
            if ending == Ending::Unfinished { "double forfeit" } else { "forfeit" },
            forfeits,
        ));
    }
    counts.retain(|&(_, count)| count > 0);
    let rows =
        counts.into_iter().map(|(ending, count)| share_row(ending.into(), count, stats.games()));
    Section::new("How games end", [Block::table(&["Ending", "Games", "Share", ""], rows)])
}

fn length(stats: &Stats) -> Section {
    let quantile = |percent| ReportCell::count(stats.length_quantile(percent).unwrap_or(0) as u64);
    let mean = ReportCell::Figure(format!("{:.1}", stats.all.mean_plies().unwrap_or(0.0)));
    let row = [0, 10, 25, 50, 75, 90, 100].map(quantile).into_iter().chain([mean]).collect();
    let headings = ["Shortest", "10%", "25%", "Median", "75%", "90%", "Longest", "Mean"];
    let label =
        |first, last| if first == last { format!("{first}") } else { format!("{first}-{last}") };
    let bins = stats
        .length_histogram()
        .into_iter()
        .map(|(first, last, games)| (label(first, last), games));
    Section::new(
        "Length in plies",
        [Block::table(&headings, [row]), Block::Histogram(bins.collect())],
    )
}

/// The two sides that are told apart, with their titles.
fn sides(stats: &Stats) -> [(&str, &SideStats); 2] {
    match &stats.perspective {
        Some(seen) => [(scores::my_title(seen), &seen.my), ("Opponent", &seen.their)],
        None => Color::ALL.map(|color| (color.title(), &stats.sides[color as usize])),
    }
}

fn queens(stats: &Stats) -> Section {
    let turns = sides(stats).into_iter().flat_map(|side| [1, 2, 3, 4, 0].map(|turn| (side, turn)));
    let rows = turns.filter_map(|((title, conduct), turn)| {
        let own = conduct.queen_turns[turn];
        let when = if turn == 0 { "never".to_owned() } else { format!("turn {turn}") };
        let part = ReportCell::percent(Some(share(own.games(), stats.all.games_with_moves)));
        let mut row = vec![
            ReportCell::text(title),
            ReportCell::Text(when),
            ReportCell::count(own.games()),
            part,
        ];
        row.extend(ReportCell::score_of(own));
        let caution = scores::verdict(own, ["", ""]).filter(|_| own.decided() < ENOUGH_GAMES);
        row.push(ReportCell::text(caution.unwrap_or("")));
        (own.games() > 0).then_some(row)
    });
    let headings = ["Side", "Queen down", "Games", "Share", "Own score", "95% interval", ""];
    Section::new("When the queen comes down", [Block::table(&headings, rows)])
}

fn piece_table(title: &str, uses: [PieceUse; Bug::ALL.len()]) -> Block {
    let wins = uses.iter().map(|usage| usage.winning_moves).sum();
    let used = Bug::ALL.into_iter().zip(uses).filter(|(_, usage)| usage.placed > 0);
    let rows = used.map(|(bug, usage)| {
        let mut row = share_row(bug.to_string(), usage.winning_moves, wins);
        row.splice(1..1, [usage.placed, usage.moved, usage.thrown].map(ReportCell::count));
        row
    });
    Block::table(&[title, "Placed", "Moved", "Thrown", "Winning move", "Share", ""], rows)
}

fn pieces(stats: &Stats) -> Section {
    let mut blocks = match stats.perspective {
        Some(_) => sides(stats).map(|(title, side)| piece_table(title, side.pieces)).into(),
        None => vec![piece_table("Piece", stats.pieces())],
    };
    let prose = format!(
        "{} in {}, and {} in {}. In {} the loser closed the ring.",
        counted(stats.throws(), "throw"),
        counted(stats.games_with_throws, "game"),
        counted(stats.passes, "pass"),
        counted(stats.games_with_passes, "game"),
        counted(stats.self_surrounds, "game"),
    );
    let heights = stats.highest_stacks.into_iter().enumerate().filter(|&(_, games)| games > 0);
    let stacks = heights.map(|(height, games)| {
        share_row(counted(height as u64, "piece"), games, stats.all.games_with_moves)
    });
    blocks.extend([
        Block::Prose(prose),
        Block::table(&["Highest stack", "Games", "Share", ""], stacks),
    ]);
    Section::new("Pieces", blocks)
}
