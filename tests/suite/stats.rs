//! The statistics against a plain count.

use std::collections::BTreeMap;

use fastrand::Rng;
use hivetool::{Bug, Color, Ending, Game, Outcome};
use serde_json::{Value, json};

use crate::support::{case, pipe, run, sample_games};

fn count(keys: impl Iterator<Item = impl ToString>) -> Value {
    let mut counts = BTreeMap::<String, u64>::new();
    for key in keys {
        *counts.entry(key.to_string()).or_default() += 1;
    }
    json!(counts)
}

pub fn result_name(game: &Game) -> String {
    game.result().map_or("unknown".into(), |result| result.to_string())
}

/// Compares the JSON of `stats` with counts taken from the games' position strings.
pub fn check_counts(stats: &Value, games: &[Game]) {
    assert_eq!(stats["games"]["selected"], games.len());
    let played: Vec<_> =
        games.iter().filter(|game| game.played() != hivetool::Played::No).cloned().collect();
    let games = &played[..];
    let present = |key: &str| {
        let mut counts = stats[key].as_object().unwrap().clone();
        counts.retain(|_, games| *games != 0);
        Value::Object(counts)
    };
    assert_eq!(present("results"), count(games.iter().map(result_name)));
    assert_eq!(present("endings"), count(games.iter().map(Game::ending)));
    assert_eq!(present("variants"), count(games.iter().map(Game::variant)));
    assert_eq!(stats["variants"].as_object().unwrap().len(), 8);

    let with_moves: Vec<_> = games.iter().filter(|game| game.plies() > 0).cloned().collect();
    let games = &with_moves[..];
    let mut lengths: Vec<_> = games.iter().map(Game::plies).collect();
    lengths.sort_unstable();
    let expected = [
        lengths.iter().sum(),
        lengths[0],
        lengths[(lengths.len() - 1) / 2],
        lengths[lengths.len() - 1],
    ];
    assert_eq!(
        ["total", "min", "median", "max"].map(|key| stats["plies"][key].clone()),
        expected.map(Value::from)
    );
    let mut binned = 0;
    for bin in stats["plies"]["histogram"].as_array().unwrap() {
        let range = bin["from"].as_u64().unwrap()..=bin["to"].as_u64().unwrap();
        assert_eq!(
            bin["games"],
            lengths.iter().filter(|&&length| range.contains(&(length as u64))).count()
        );
        binned += bin["games"].as_u64().unwrap();
    }
    assert_eq!(binned, games.len() as u64);

    let mut placed = vec![];
    let mut travelled = vec![];
    let mut enemies_thrown = 0;
    let mut passes = 0;
    let mut heights = vec![];
    for game in games {
        for (position, played) in game.positions().zip(game.moves()) {
            match played.piece() {
                None => passes += 1,
                Some(piece) if !position.to_string().contains(&piece.to_string()) => {
                    placed.push(piece.bug())
                }
                Some(piece) => {
                    travelled.push(piece.bug());
                    enemies_thrown += u64::from(piece.color() != position.side_to_move());
                }
            }
        }
        let tallest = |text: String| {
            let rows = text.split(':').nth(2).unwrap().replace("+w", "+").replace("+b", "+");
            rows.split(['w', 'b'])
                .skip(1)
                .map(|stack| stack.matches('+').count() + 1)
                .max()
                .unwrap_or(0)
        };
        heights.extend(game.positions().map(|position| tallest(position.to_string())).max());
    }
    assert_eq!(
        (&stats["passes"]["total"], &stats["highest_stack"]),
        (&json!(passes), &count(heights.iter()))
    );
    assert!(stats["throws"]["total"].as_u64().unwrap() >= enemies_thrown);
    let is_won_by_move = |game: &&Game| {
        game.ending() == Ending::Surround
            && game.result() == Some(Outcome::Win([Color::Black, Color::White][game.plies() % 2]))
    };
    let winners: Vec<Bug> = games
        .iter()
        .filter(is_won_by_move)
        .map(|game| game.moves().last().unwrap().piece().unwrap().bug())
        .collect();
    for (name, usage) in stats["pieces"].as_object().unwrap() {
        let of_kind =
            |bugs: &[Bug]| bugs.iter().filter(|bug| bug.to_string() == *name).count() as u64;
        let [placements, moves, throws, wins] =
            ["placed", "moved", "thrown", "winning_moves"].map(|key| usage[key].as_u64().unwrap());
        assert_eq!(
            [placements, moves + throws, wins],
            [of_kind(&placed), of_kind(&travelled), of_kind(&winners)],
            "{name}"
        );
    }

    for color in [Color::White, Color::Black] {
        let turn = |game: &Game| {
            game.positions()
                .position(|p| p.queen_neighbours(color).is_some())
                .map_or("never".into(), |ply| ply.div_ceil(2).to_string())
        };
        for (name, games) in count(games.iter().map(turn)).as_object().unwrap() {
            assert_eq!(&stats["queen_turn"][color.to_string()][name]["games"], games);
        }
    }
}

#[test]
fn counts_equal_a_plain_computation() {
    check_counts(&run("stats data --format json").ok().json(), &sample_games());
}

#[test]
fn a_throw_is_a_move_that_the_piece_could_not_make_itself() {
    let stats = pipe("stats - --format json", case("rules/own-queen-surrounded.txt")).json();
    assert_eq!(
        (&stats["pieces"]["queen"], &stats["self_surrounds"]),
        (&json!({"placed": 2, "moved": 0, "thrown": 2, "winning_moves": 0}), &json!(1))
    );
    let own =
        pipe("stats - --format json", "Base+P;wP;bP wP-;wQ \\wP;bQ bP-;wQ /wP;bQ bP/;wQ -wP\n")
            .json();
    assert_eq!(
        (&own["pieces"]["queen"]["thrown"], &own["pieces"]["queen"]["moved"]),
        (&json!(1), &json!(2))
    );
}

#[test]
fn groups_equal_a_plain_computation() {
    type Key = fn(&Game) -> Option<String>;
    let keys: [(&str, Key); 8] = [
        ("variant", |game| Some(game.variant().to_string())),
        ("year", |game| Some(game.date()?.year().to_string())),
        ("month", |game| Some(game.date()?.to_string()[..7].into())),
        ("site", |game| game.site().map(String::from)),
        ("opponents", |game| game.white().map(|_| "human".into())),
        ("rating", |game| {
            Some((game.rating(Color::White)? + game.rating(Color::Black)?) as u32 / 400 * 200)
                .map(|low| format!("{low}-{}", low + 199))
        }),
        ("ending", |game| Some(game.ending().to_string())),
        ("first-move", |game| Some(game.moves().next()?.piece()?.to_string())),
    ];
    let games = sample_games();
    for ((first, first_key), (second, second_key)) in keys.iter().zip(keys.iter().cycle().skip(3)) {
        let label = |game: &Game| {
            [first_key, second_key].map(|key| key(game).unwrap_or("unknown".into())).join(" ")
        };
        let expected =
            count(games.iter().map(|game| format!("{} {}", label(game), result_name(game))));
        let rows = run(&format!("stats data --by {first},{second} --format csv")).ok().rows();
        let cells = rows
            .iter()
            .flat_map(|row| ["white", "black", "draw", "unknown"].map(|result| (row, result)));
        let found = cells.flat_map(|(row, result)| {
            vec![format!("{} {} {result}", row[*first], row[*second]); row[result].parse().unwrap()]
        });
        assert_eq!(count(found), expected, "{first},{second}");
    }
}

#[test]
fn intervals_cover_the_truth_about_95_times_in_100() {
    let mut random = Rng::with_seed(5);
    for (games, wins, draws) in [(25, 0.5, 0.05), (60, 0.35, 0.4), (40, 0.85, 0.0)] {
        let game = |site| {
            let roll = random.f64();
            format!(
                "[Site \"{site}\"][White \"a\"][Black \"b\"][Result \"{}\"]\n",
                if roll < wins {
                    "1-0"
                } else if roll < wins + draws {
                    "Draw"
                } else {
                    "0-1"
                }
            )
        };
        let input: String = (0..1_000).flat_map(|site| vec![site; games]).map(game).collect();
        let rows = pipe("stats - --by site --format csv", input).rows();
        let covers = |row: &&crate::support::Row| {
            (row["white_score_low"].parse().unwrap()..=row["white_score_high"].parse().unwrap())
                .contains(&(wins + draws / 2.0))
        };
        let covered = rows.iter().filter(covers).count();
        assert!((930..=985).contains(&covered), "{games} games: {covered}");
        assert_eq!(rows[0]["verdict"] == "too few games to tell", games < 30);
    }
}

#[test]
fn robots_are_pointed_out_only_where_they_play() {
    let input = "[White \"ann\"][Black \"WeakBot1\"] 1. wS1 1-0\n[White \"ann\"][Black \"bo\"] 1. wS1 1-0\n";
    assert!(pipe("stats -", input).out.contains("A robot plays in 1 game (50.0%)"));
    assert!(!pipe("stats - --no-bots", input).out.contains("--no-bots"));
    let nothing = pipe("stats - --player cleo --format json", input).ok().json();
    assert_eq!(
        (&nothing["white_score"]["estimate"], &nothing["games"]["found"]),
        (&Value::Null, &json!(2))
    );
}
