//! A rating list, or one player's record.

use super::report::{self, Block, ReportCell, Section};
use super::words::percent;
use crate::analysis::ratings::{Estimate, RatedPlayer, Ratings};
use crate::analysis::{ENOUGH_GAMES, WinDrawLoss};
use crate::text::counted;

/// Text lists at most so many players unless a least number of games is given.
const SHOWN: usize = 40;
const ESTABLISHED_GAMES: u64 = 5;
/// While few players are established, a site ranks those with so many games.
const LEAST_RANKED_GAMES: u64 = 3;
/// An estimate of White's advantage with a larger error owes more to the prior than to the games.
const LARGEST_ERROR: f64 = 150.0;

pub(crate) fn text(ratings: &Ratings) -> String {
    let least_games = ratings.least_games;
    report::text(&match ratings.subject() {
        Some(subject) => career(ratings, subject, least_games),
        None => {
            [advantage(ratings)].into_iter().chain(rating_lists(ratings, least_games)).collect()
        }
    })
}

/// The ratings of all players, for the front of a site. Those with few games come last, unranked.
pub(super) fn front(ratings: &Ratings) -> Vec<Section> {
    let established = ratings.players.iter().filter(|own| own.rated_games >= ESTABLISHED_GAMES);
    let is_early = 2 * established.count() < ratings.players.len().min(SHOWN);
    let least = if is_early { LEAST_RANKED_GAMES } else { ESTABLISHED_GAMES };
    let (ranked, mut others): (Vec<_>, Vec<_>) =
        ratings.players.iter().partition(|player| player.rated_games >= least);
    others.sort_by_cached_key(|player| player.name.to_lowercase());
    let mut sections = Vec::new();
    for group in ranked.chunk_by(|a, b| a.group == b.group) {
        let (title, remark) = if sections.is_empty() {
            (
                "Ratings",
                "The true rating very likely lies in the 95% interval, which narrows with more games.",
            )
        } else {
            (
                "Ratings of a separate group",
                "No chain of games links these players to those above, so their ratings cannot be compared.",
            )
        };
        sections
            .push(Section::new(title, [rating_table(group, true), Block::Prose(remark.into())]));
    }
    if !others.is_empty() {
        let remark = "They are listed by name, as so few games say little. A game is rated if it has a result and two named players.";
        let title = format!("Players with fewer than {least} rated games");
        sections.push(Section::new(
            &title,
            [Block::Prose(remark.into()), rating_table(&others, false)],
        ));
    }
    sections.push(advantage(ratings));
    sections
}

pub(super) fn rating(player: &RatedPlayer) -> String {
    rating_sentence(player, "")
}

fn rating_sentence(player: &RatedPlayer, basis: &str) -> String {
    match (player.rating, range(player)) {
        (None, _) => "Unrated: no result against another person.".to_owned(),
        (Some(rating), None) => format!("Rated {:.0} after one game{basis}.", rating.value),
        (Some(rating), Some(range)) => {
            format!("Rated {:.0} (95% interval {range}){basis}.", rating.value)
        }
    }
}

/// The interval of a rating, unless it rests on a single game.
fn range(player: &RatedPlayer) -> Option<String> {
    let [low, high] = player.rating.filter(|_| player.rated_games > 1)?.interval();
    Some(format!("{low:.0}-{high:.0}"))
}

fn advantage(ratings: &Ratings) -> Section {
    let worth = |advantage: Estimate| {
        let [low, high] = advantage.interval();
        format!(
            "Corrected for who played whom, moving first is worth {:+.0} rating points \
             (95% interval {low:+.0} to {high:+.0}), or a score of {} between equals. \
             This rests on {}.",
            advantage.value,
            percent(advantage.score()),
            counted(ratings.rated_games, "game"),
        )
    };
    let all = ratings.players.iter().fold(WinDrawLoss::default(), |all, own| all + own.record());
    let untold = |reason: &str| format!("The worth of moving first cannot be told: {reason}.");
    let prose = match ratings.white_advantage {
        None => {
            "No game with a result is between two named players, so nobody can be rated.".into()
        }
        Some(_) if ratings.rated_games < ENOUGH_GAMES => {
            untold(&format!("it takes {ENOUGH_GAMES} rated games"))
        }
        Some(_) if all.is_all_drawn() => untold("every game is a draw"),
        Some(advantage) if advantage.error > LARGEST_ERROR => {
            untold("too few players had both colours")
        }
        Some(advantage) => worth(advantage),
    };
    Section::new("White's advantage", [Block::Prose(prose)])
}

fn figure(text: Option<String>) -> ReportCell {
    ReportCell::Figure(text.unwrap_or("-".into()))
}

fn rating_cell(rating: Option<Estimate>) -> ReportCell {
    figure(rating.map(|rating| format!("{:.0}", rating.value)))
}

fn rating_table(players: &[&RatedPlayer], has_ranks: bool) -> Block {
    let row = |(rank, player): (u64, &&RatedPlayer)| {
        let record = |own: WinDrawLoss| {
            ReportCell::Figure(format!("{}-{}-{}", own.wins, own.draws, own.losses))
        };
        let is_ranked = has_ranks && player.rating.is_some();
        let mut row = vec![
            ReportCell::Figure(if is_ranked { rank.to_string() } else { "-".into() }),
            ReportCell::Player(player.name.to_string()),
        ];
        row.extend([rating_cell(player.rating), figure(range(player))]);
        row.extend([ReportCell::count(player.record().decided()), record(player.record())]);
        row.extend(player.by_side.map(record));
        row
    };
    let headings = [
        "#",
        "Player",
        "Rating",
        "95% interval",
        "Games",
        "Won-drawn-lost",
        "As White",
        "As Black",
    ];
    Block::grid(&headings, (1..).zip(players).map(row))
}

fn rating_lists(ratings: &Ratings, least_games: Option<u64>) -> Vec<Section> {
    let is_long = least_games.is_none() && ratings.players.len() > SHOWN;
    let established = Some(ESTABLISHED_GAMES)
        .filter(|&games| is_long && ratings.listed(Some(games)).count() >= SHOWN / 4);
    let shown: Vec<_> = ratings
        .listed(least_games.or(established))
        .take(if is_long { SHOWN } else { usize::MAX })
        .collect();
    let list = |group: &[&RatedPlayer]| {
        let title = match group[0].group {
            Some(_) if ratings.groups == 1 => "Ratings".to_owned(),
            Some(number) => format!("Ratings in group {number} of {}", ratings.groups),
            None => "Unrated: no result against another person".to_owned(),
        };
        Section::new(&title, [rating_table(group, true)])
    };
    let mut sections: Vec<_> = shown.chunk_by(|a, b| a.group == b.group).map(list).collect();
    let floor =
        established.map_or(String::new(), |games| format!(", the best with {games} games or more"));
    let remarks = [
        (ratings.groups > 1).then(|| {
            "Groups never met, so their ratings cannot be compared. Each averages 1500.".to_owned()
        }),
        is_long.then(|| {
            let all = counted(ratings.players.len() as u64, "player");
            format!(
                "Shown are {} of {all}{floor}. --min-games 1 or --format csv lists all.",
                shown.len()
            )
        }),
    ];
    if let Some(last) = sections.last_mut() {
        last.blocks.extend(remarks.into_iter().flatten().map(Block::Prose));
    }
    sections
}

fn career(ratings: &Ratings, subject: &RatedPlayer, least_games: Option<u64>) -> Vec<Section> {
    let row = |labels: Vec<ReportCell>, own: WinDrawLoss| {
        let counts = [own.decided(), own.wins, own.draws, own.losses].map(ReportCell::count);
        labels.into_iter().chain(counts).chain(ReportCell::score_of(own)).collect::<Vec<_>>()
    };
    let table = |labels: &[&str], rows: Vec<_>| {
        Block::table(
            &[labels, &["Games", "Won", "Drawn", "Lost", "Score", "95% interval"]].concat(),
            rows,
        )
    };
    let games = counted(ratings.rated_games, "game");
    let rating = rating_sentence(subject, &format!(", in a fit over everybody's {games}"));
    let sides = [
        ("as White", subject.by_side[0]),
        ("as Black", subject.by_side[1]),
        ("all", subject.record()),
    ];
    let sides = sides.map(|(label, own)| row(vec![ReportCell::text(label)], own));
    let opponents = ratings
        .opponents()
        .into_iter()
        .filter(|row| row.2.decided() >= least_games.unwrap_or(0))
        .map(|(name, rating, own)| {
            let rating = rating_cell(rating);
            row(vec![ReportCell::text(name.unwrap_or("(guests and unnamed)")), rating], own)
        });
    let years = ratings.years.iter().map(|(year, &own)| {
        row(vec![ReportCell::Text(year.map_or("unknown".into(), |y| y.to_string()))], own)
    });
    vec![
        Section::new(&subject.name, [Block::Prose(rating), table(&["Side"], sides.into())]),
        Section::new(
            "Against each opponent",
            [table(&["Opponent", "Rating"], opponents.collect())],
        ),
        Section::new("By year", [table(&["Year"], years.collect())]),
    ]
}
