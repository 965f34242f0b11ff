//! Records and ratings.

use fastrand::Rng;
use hivetool::{Color, Outcome};
use serde_json::{Value, json};

use crate::support::{Folder, pipe, run, sample_games};

fn games(list: &[(&str, &str, &str)]) -> String {
    list.iter()
        .map(|(white, black, result)| {
            format!("[White \"{white}\"][Black \"{black}\"][Result \"{result}\"]\n")
        })
        .collect()
}

#[test]
fn records_equal_a_plain_count() {
    let games = sample_games();
    let rows = run("players data --format csv").ok().rows();
    assert_eq!(rows.len(), 8);
    for row in rows {
        for (side, prefix) in [(Color::White, "white"), (Color::Black, "black")] {
            let own = || {
                games.iter().filter(|game| {
                    [game.white(), game.black()][side as usize] == Some(&row["player"])
                })
            };
            for (name, outcome) in [
                ("wins", Outcome::Win(side)),
                ("losses", Outcome::Win(side.opponent())),
                ("draws", Outcome::Draw),
            ] {
                assert_eq!(
                    row[&format!("{prefix}_{name}")],
                    own().filter(|game| game.result() == Some(outcome)).count().to_string()
                );
            }
        }
        let number = |name: &str| row[name].parse::<u32>().unwrap();
        assert_eq!(number("games"), number("wins") + number("losses") + number("draws"));
        assert_eq!(number("wins"), number("white_wins") + number("black_wins"));
    }
}

/// How many of the ratings, and whether White's advantage, lie in their 95% intervals.
fn simulate(players: usize, games: usize, draw_rate: f64, random: &mut Rng) -> (usize, bool) {
    const ADVANTAGE: f64 = 35.0;
    let mut strengths: Vec<_> = (0..players).map(|_| 700.0 * random.f64()).collect();
    let mean = strengths.iter().sum::<f64>() / players as f64;
    for strength in strengths.iter_mut() {
        *strength += 1500.0 - mean;
    }
    let game = |_| {
        let white = random.usize(..players);
        let black = (white + random.usize(1..players)) % players;
        let score =
            1.0 / (1.0 + 10_f64.powf((strengths[black] - strengths[white] - ADVANTAGE) / 400.0));
        let draw = draw_rate * 4.0 * score * (1.0 - score);
        let roll = random.f64();
        let result = if roll < draw {
            "Draw"
        } else if roll < score + draw / 2.0 {
            "1-0"
        } else {
            "0-1"
        };
        format!("[White \"{white}\"][Black \"{black}\"][Result \"{result}\"]\n")
    };
    let league =
        pipe("players - --format json", (0..games).map(game).collect::<String>()).ok().json();
    let covers = |low: &Value, high: &Value, truth| {
        (low.as_f64().unwrap()..=high.as_f64().unwrap()).contains(&truth)
    };
    let truth = |row: &Value| strengths[row["player"].as_str().unwrap().parse::<usize>().unwrap()];
    let covered = league["players"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|row| covers(&row["rating_low"], &row["rating_high"], truth(row)));
    (
        covered.count(),
        covers(&league["white_advantage"]["low"], &league["white_advantage"]["high"], ADVANTAGE),
    )
}

#[test]
fn simulated_strengths_come_back_within_their_errors() {
    let mut random = Rng::with_seed(6);
    let leagues: Vec<_> =
        (0..120).map(|index| simulate(12, 600, [0.0, 0.3][index % 2], &mut random)).collect();
    let ratings = leagues.iter().map(|league| league.0).sum::<usize>() as f64 / (120.0 * 12.0);
    let advantages = leagues.iter().filter(|league| league.1).count();
    assert!(
        (0.93..0.975).contains(&ratings) && (108..120).contains(&advantages),
        "{ratings}, {advantages}"
    );
    // This one is large enough for its errors to be sampled.
    let (covered, _) = simulate(1_000, 30_000, 0.1, &mut random);
    assert!((925..975).contains(&covered), "{covered}");
}

#[test]
fn perfect_scores_are_finite_groups_are_apart_and_guests_are_nobody() {
    let mut list = vec![
        ("ann", "bo", "1-0"),
        ("BO", "Ann", "0-1"),
        ("Dumbot1", "bo", "Draw"),
        ("cleo", "dev", "1-0"),
    ];
    list.extend([
        ("guest", "ann", "1-0"),
        ("guest1494", "cleo", "1-0"),
        ("guest.x", "emil", "0-1"),
        ("", "guest", "1-0"),
        ("ann", "cleo", "*"),
    ]);
    let run = pipe("players - --format csv", games(&list)).ok();
    assert_eq!(
        run.columns("player games wins rated_games group"),
        [
            "ann 3 2 2 1",
            "Dumbot 1 0 1 1",
            "bo 3 0 3 1",
            "cleo 2 1 1 2",
            "dev 1 0 1 2",
            "emil 1 1 0"
        ]
    );
    let ratings = run.columns("rating");
    assert!(
        (1550.0..2000.0).contains(&ratings[0].parse::<f64>().unwrap()) && ratings[5].is_empty()
    );
    assert!(pipe("players -", games(&list)).out.contains("Groups never met"));
}

#[test]
fn one_player_is_set_against_each_opponent_with_the_same_rating() {
    let list = [
        ("ann", "bo", "1-0"),
        ("bo", "ann", "Draw"),
        ("guest", "ann", "1-0"),
        ("bo", "cleo", "1-0"),
    ];
    let [own, all] = ["--player ANN", ""]
        .map(|flags| pipe(&format!("players - --format json {flags}"), games(&list)).ok().json());
    let brief = |row: &Value| json!([row["opponent"], row["wins"], row["losses"], row["draws"]]);
    assert_eq!(
        own["opponents"].as_array().unwrap().iter().map(brief).collect::<Value>(),
        json!([["bo", 1, 0, 1], [null, 0, 1, 0]])
    );
    assert_eq!((&own["years"][0]["games"], &own["players"][0]), (&json!(3), &all["players"][0]));
}

#[test]
fn a_rating_list_can_be_given_back() {
    let folder = Folder::with_copies(&["data"]);
    folder.run("players data -o ratings.csv").ok();
    let best = &crate::support::rows(&folder.read("ratings.csv"))[0];
    let rated = folder
        .run(&format!("export data --rows games --ratings ratings.csv --white {}", best["player"]))
        .columns("white_rating");
    assert!(!rated.is_empty() && rated.iter().all(|rating| *rating == best["rating"]));
}
