//! What the statistics say, in words and tables.

use crate::analysis::stats::{Opponents, Stats};
use crate::analysis::{ENOUGH_GAMES, Results};
use crate::record::Ending;
use crate::render::account;
use crate::render::report::{Block, Cell, Section};
use crate::render::words::{counted, grouped, interval, percent, share};
use crate::rules::{Bug, Color, Variant};

const RESULT_HEADINGS: [&str; 8] =
    ["Games", "White", "Draw", "Black", "Unknown", "Score", "95% interval", ""];

/// With keys, the groups take the place of the details.
pub(super) fn all(stats: &Stats) -> Vec<Section> {
    let mut sections = vec![games(stats)];
    if stats.games() > 0 {
        sections.push(advantage(stats));
        if stats.keys.is_empty() {
            sections.extend([endings(stats), length(stats), queens(stats), pieces(stats)]);
        } else {
            sections.push(groups(stats));
        }
    }
    sections
}

fn games(stats: &Stats) -> Section {
    let mut prose = format!("{}.", account::headline(&stats.summary));
    if account::selection(&stats.summary).is_some() {
        prose += &format!(" The filters select {}.", grouped(stats.games()));
    }
    let robots = stats.opponents[Opponents::Robot as usize].games();
    let caution = (robots > 0).then(|| {
        let (games, part) = (counted(robots, "game"), percent(share(robots, stats.games())));
        format!(
            "A robot plays in {games} ({part}), which skews every figure. \
             --no-bots keeps only the games between two named people."
        )
    });
    Section::new("Games", [prose].into_iter().chain(caution).map(Block::Prose))
}

fn result_table<'a>(names: &[&str], rows: impl Iterator<Item = (Vec<&'a str>, Results)>) -> Block {
    let row = |(labels, results): (Vec<&str>, Results)| {
        let counts = [results.games(), results.white, results.draw, results.black, results.unknown];
        let cells = labels.into_iter().map(Cell::text).chain(counts.map(Cell::count));
        cells.chain(Cell::score(results.score())).chain([Cell::text(results.verdict())]).collect()
    };
    Block::table(&[names, &RESULT_HEADINGS].concat(), rows.filter(|row| row.1.games() > 0).map(row))
}

fn advantage(stats: &Stats) -> Section {
    let results = stats.all.results;
    let prose = results.score().map_or("No game has a result.".to_owned(), |score| {
        let (estimate, range, games) =
            (percent(score.estimate), interval(score), counted(results.decided(), "game"));
        format!(
            "White scores {estimate} (95% interval {range}) in {games} with a result: {}.",
            results.verdict()
        )
    });
    let mut blocks = vec![Block::Prose(prose)];
    if stats.keys.is_empty() {
        let variants =
            Variant::ALL.map(|variant| (vec![variant.name()], stats.variants[variant.index()]));
        blocks
            .push(result_table(&["Variant"], variants.into_iter().chain([(vec!["All"], results)])));
        if stats.opponents[Opponents::Robot as usize].games() > 0 {
            let kinds =
                Opponents::ALL.map(|kind| (vec![kind.name()], stats.opponents[kind as usize]));
            blocks.push(result_table(&["Opponents"], kinds.into_iter()));
        }
    }
    Section::new("First-player advantage", blocks)
}

fn groups(stats: &Stats) -> Section {
    let names: Vec<_> = stats.keys.iter().map(|key| key.name()).collect();
    let titles: Vec<_> = names.iter().map(|name| name[..1].to_uppercase() + &name[1..]).collect();
    let titles: Vec<_> = titles.iter().map(String::as_str).collect();
    let groups = stats.groups.iter();
    let rows = groups
        .map(|(labels, group)| (labels.iter().map(|l| l.text.as_str()).collect(), group.results));
    Section::new(&format!("By {}", names.join(" and ")), [result_table(&titles, rows)])
}

fn share_row(label: String, count: u64, whole: u64) -> Vec<Cell> {
    let part = share(count, whole);
    vec![Cell::Text(label), Cell::count(count), Cell::percent(Some(part)), Cell::Bar(part)]
}

fn endings(stats: &Stats) -> Section {
    let counts = Ending::ALL.into_iter().zip(stats.endings).filter(|&(_, count)| count > 0);
    let rows = counts.map(|(ending, count)| share_row(ending.to_string(), count, stats.games()));
    Section::new("How games end", [Block::table(&["Ending", "Games", "Share", ""], rows)])
}

fn length(stats: &Stats) -> Section {
    let quantile = |percent| Cell::count(stats.length_quantile(percent).unwrap_or(0) as u64);
    let mean = Cell::Figure(format!("{:.1}", stats.all.mean_plies().unwrap_or(0.0)));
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

fn queens(stats: &Stats) -> Section {
    let turns = Color::ALL.into_iter().flat_map(|color| [1, 2, 3, 4, 0].map(|turn| (color, turn)));
    let rows = turns.filter_map(|(color, turn)| {
        let results = stats.queen_turns[color as usize][turn].seen_by(color);
        let when = if turn == 0 { "never".to_owned() } else { format!("turn {turn}") };
        let part = Cell::percent(Some(share(results.games(), stats.games())));
        let mut row =
            vec![Cell::text(color.title()), Cell::Text(when), Cell::count(results.games()), part];
        row.extend(Cell::score(results.score()));
        row.push(Cell::text(if results.decided() < ENOUGH_GAMES { results.verdict() } else { "" }));
        (results.games() > 0).then_some(row)
    });
    let headings = ["Side", "Queen down", "Games", "Share", "Own score", "95% interval", ""];
    Section::new("When the queen comes down", [Block::table(&headings, rows)])
}

fn pieces(stats: &Stats) -> Section {
    let wins = stats.pieces.iter().map(|usage| usage.winning_moves).sum();
    let used = Bug::ALL.into_iter().zip(stats.pieces).filter(|(_, usage)| usage.placed > 0);
    let rows = used.map(|(bug, usage)| {
        let mut row = share_row(bug.to_string(), usage.winning_moves, wins);
        row.splice(1..1, [usage.placed, usage.moved, usage.thrown].map(Cell::count));
        row
    });
    let prose = format!(
        "{} in {}, and {} in {}. In {} the loser closed the ring.",
        counted(stats.throws(), "throw"),
        counted(stats.games_with_throws, "game"),
        counted(stats.passes, "pass"),
        counted(stats.games_with_passes, "game"),
        counted(stats.self_surrounds, "game"),
    );
    let heights = stats.highest_stacks.into_iter().enumerate().filter(|&(_, games)| games > 0);
    let stacks = heights
        .map(|(height, games)| share_row(counted(height as u64, "piece"), games, stats.games()));
    let blocks = [
        Block::table(&["Piece", "Placed", "Moved", "Thrown", "Winning move", "Share", ""], rows),
        Block::Prose(prose),
        Block::table(&["Highest stack", "Games", "Share", ""], stacks),
    ];
    Section::new("Pieces", blocks)
}
