//! A rating list, or one player's record.

mod data;

pub(crate) use data::{write_csv, write_json};

use super::report::{self, Block, Cell, Section};
use super::words::{counted, percent};
use crate::analysis::Balance;
use crate::analysis::players::{Estimate, League, Player};

/// Text lists at most so many players unless a least number of games is given.
const SHOWN: usize = 40;
const ESTABLISHED_GAMES: u64 = 5;

fn listed(league: &League, least_games: Option<u64>) -> impl Iterator<Item = &Player> + Clone {
    let has_enough = move |player: &Player| player.record().decided() >= least_games.unwrap_or(0);
    league.players.iter().filter(move |player| player.is_subject || has_enough(player))
}

/// Each opponent's name and rating, and the subject's results against them, the most met first.
fn opponents(league: &League) -> impl Iterator<Item = (Option<&str>, Option<Estimate>, Balance)> {
    let others = league.players.iter().skip(1);
    let mut rows: Vec<_> =
        others.map(|p| (Some(p.name.as_str()), p.rating, p.record().reversed())).collect();
    rows.sort_by_key(|&(name, _, own)| (std::cmp::Reverse(own.decided()), name));
    rows.into_iter().chain([(None, None, league.against_nobody)]).filter(|row| row.2.games() > 0)
}

pub(crate) fn text(league: &League, least_games: Option<u64>) -> String {
    report::text(&match league.subject() {
        Some(subject) => career(league, subject, least_games),
        None => [advantage(league)].into_iter().chain(rating_lists(league, least_games)).collect(),
    })
}

/// The ratings of all players, for the front of a site.
pub(super) fn front(league: &League) -> Vec<Section> {
    [advantage(league)].into_iter().chain(rating_lists(league, Some(0))).collect()
}

pub(super) fn rating(player: &Player) -> String {
    player.rating.map_or("Unrated: no result against another person.".to_owned(), |rating| {
        let [low, high] = rating.interval();
        format!("Rated {:.0} (95% interval {low:.0}-{high:.0}).", rating.value)
    })
}

fn advantage(league: &League) -> Section {
    let worth = |advantage: Estimate| {
        let [low, high] = advantage.interval();
        format!(
            "Corrected for who played whom, moving first is worth {:+.0} rating points \
             (95% interval {low:+.0} to {high:+.0}), or a score of {} between equals. \
             This rests on {}.",
            advantage.value,
            percent(advantage.score()),
            counted(league.rated_games, "game"),
        )
    };
    let nobody = "No game with a result is between two named players, so nobody can be rated.";
    let prose = league.white_advantage.map_or(nobody.to_owned(), worth);
    Section::new("White's advantage", [Block::Prose(prose)])
}

fn rating_cells(rating: Option<Estimate>) -> [Cell; 2] {
    let range = rating.map(Estimate::interval).map(|[low, high]| format!("{low:.0}-{high:.0}"));
    [rating.map(|rating| format!("{:.0}", rating.value)), range]
        .map(|text| Cell::Figure(text.unwrap_or("-".into())))
}

fn rating_lists(league: &League, least_games: Option<u64>) -> Vec<Section> {
    let is_long = least_games.is_none() && league.players.len() > SHOWN;
    let established = Some(ESTABLISHED_GAMES)
        .filter(|&games| is_long && listed(league, Some(games)).count() >= SHOWN / 4);
    let shown: Vec<_> = listed(league, least_games.or(established))
        .take(if is_long { SHOWN } else { usize::MAX })
        .collect();
    let row = |(rank, player): (u64, &&Player)| {
        let record =
            |own: Balance| Cell::Figure(format!("{}-{}-{}", own.wins, own.draws, own.losses));
        let mut row = vec![
            Cell::Figure(player.rating.map_or("-".into(), |_| rank.to_string())),
            Cell::Player(player.name.to_string()),
        ];
        row.extend(rating_cells(player.rating));
        row.extend([Cell::count(player.record().decided()), record(player.record())]);
        row.extend(player.by_side.map(record));
        row
    };
    let list = |group: &[&Player]| {
        let title = match group[0].group {
            Some(_) if league.groups == 1 => "Ratings".to_owned(),
            Some(number) => format!("Ratings in group {number} of {}", league.groups),
            None => "Unrated: no result against another person".to_owned(),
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
        Section::new(&title, [Block::grid(&headings, (1..).zip(group).map(row))])
    };
    let mut sections: Vec<_> = shown.chunk_by(|a, b| a.group == b.group).map(list).collect();
    let floor =
        established.map_or(String::new(), |games| format!(", the best with {games} games or more"));
    let remarks = [
        (league.groups > 1).then(|| {
            "Groups never met, so their ratings cannot be compared. Each averages 1500.".to_owned()
        }),
        is_long.then(|| {
            let all = counted(league.players.len() as u64, "player");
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

fn career(league: &League, subject: &Player, least_games: Option<u64>) -> Vec<Section> {
    let row = |labels: Vec<Cell>, own: Balance| {
        let counts = [own.decided(), own.wins, own.draws, own.losses].map(Cell::count);
        labels.into_iter().chain(counts).chain(Cell::score(own.score())).collect::<Vec<_>>()
    };
    let table = |labels: &[&str], rows: Vec<_>| {
        Block::table(
            &[labels, &["Games", "Won", "Drawn", "Lost", "Score", "95% interval"]].concat(),
            rows,
        )
    };
    let rating =
        subject.rating.map_or("Unrated: no result against another person.".to_owned(), |rating| {
            let ([low, high], games) = (rating.interval(), counted(league.rated_games, "game"));
            format!(
                "Rated {:.0} (95% interval {low:.0}-{high:.0}), in a fit over everybody's {games}.",
                rating.value
            )
        });
    let sides = [
        ("as White", subject.by_side[0]),
        ("as Black", subject.by_side[1]),
        ("all", subject.record()),
    ];
    let sides = sides.map(|(label, own)| row(vec![Cell::text(label)], own));
    let opponents = opponents(league)
        .filter(|row| row.2.decided() >= least_games.unwrap_or(0))
        .map(|(name, rating, own)| {
            let [rating, _] = rating_cells(rating);
            row(vec![Cell::text(name.unwrap_or("(guests and unnamed)")), rating], own)
        });
    let years = league.years.iter().map(|(year, &own)| {
        row(vec![Cell::Text(year.map_or("unknown".into(), |y| y.to_string()))], own)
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
