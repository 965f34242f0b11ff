//! Standings against a plain computation, and what an arbiter is told.

use fastrand::Rng;

use crate::support::{Folder, pipe};

/// A record with a result and, unless it is a bye or a forfeit, a move.
pub fn record(round: usize, white: &str, black: &str, result: &str, tags: &str) -> String {
    let moves = if black.eq_ignore_ascii_case("bye") || black.is_empty() || tags.contains("forfeit")
    {
        ""
    } else {
        "1. wS1\n"
    };
    format!(
        "[GameType \"Base\"]\n[Round \"{round}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n{tags}\n{moves}\n"
    )
}

const FORFEIT: &str = "[Termination \"forfeit\"]\n";

/// One side of a game: the player, the opponent, whether as Black, the score, and whether it was played.
type Half = (usize, Option<usize>, bool, f64, bool);

fn rating(player: usize) -> f64 {
    1400.0 + 37.0 * player as f64
}

fn random_tournament(random: &mut Rng) -> (String, Vec<Half>) {
    let mut text = String::new();
    let mut halves = Vec::new();
    let mut players: Vec<_> = (0..random.usize(3..12)).collect();
    for round in 1..=random.usize(2..7) {
        random.shuffle(&mut players);
        for pair in players.chunks(2) {
            let name = |side: usize| {
                [format!("Player {}", pair[side]), format!("player  {} ", pair[side])][round % 2]
                    .clone()
            };
            let &[white, black] = pair else {
                text += &record(round, &name(0), ["BYE", ""][round % 2], "1-0", "");
                halves.push((pair[0], None, false, 1.0, false));
                continue;
            };
            let results =
                [("1-0", 1.0, 0.0), ("0-1", 0.0, 1.0), ("1/2-1/2", 0.5, 0.5), ("0-0", 0.0, 0.0)];
            let kind = random.usize(..10);
            let (result, own, other) = results[[0, 0, 0, 1, 1, 2, 2, 3, 0, 1][kind]];
            let ratings =
                format!("[WhiteElo \"{}\"]\n[BlackElo \"{}\"]\n", rating(white), rating(black));
            text += &record(
                round,
                &name(0),
                &name(1),
                result,
                &(ratings + if kind > 7 { FORFEIT } else { "" }),
            );
            halves.extend([
                (white, Some(black), false, own, kind < 7),
                (black, Some(white), true, other, kind < 7),
            ]);
        }
    }
    (text, halves)
}

#[test]
fn standings_equal_a_plain_computation() {
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let (text, halves) = random_tournament(&mut random);
        let mut tiebreaks = ["h2h", "black_wins", "sb", "buchholz", "buchholz_cut"];
        random.shuffle(&mut tiebreaks);
        let tiebreaks = &tiebreaks[..random.usize(1..=5)];
        let own = |player: usize| halves.iter().filter(move |half| half.0 == player);
        let points = |player| own(player).map(|half| half.3).sum::<f64>();
        let count = halves.iter().map(|half| half.0).max().unwrap() + 1;
        let mut keys: Vec<_> = (0..count).map(|player| vec![points(player)]).collect();
        for &tiebreak in tiebreaks {
            let value = |player: usize| {
                let share = |&(_, opponent, is_black, score, _): &Half| match (opponent, tiebreak) {
                    (Some(other), "h2h") if keys[other] == keys[player] => score,
                    (Some(_), "black_wins") if is_black && score == 1.0 => 1.0,
                    (Some(other), "sb") => score * points(other),
                    (Some(other), "buchholz" | "buchholz_cut") => points(other),
                    _ => 0.0,
                };
                let mut shares: Vec<_> =
                    own(player).filter(|half| half.1.is_some()).map(share).collect();
                shares.sort_by(f64::total_cmp);
                let counted = shares.iter().skip(usize::from(tiebreak == "buchholz_cut"));
                [&keys[player][..], &[counted.sum()]].concat()
            };
            keys = (0..count).map(value).collect();
        }
        let rows =
            pipe(&format!("standings - --format csv --tiebreak {}", tiebreaks.join(",")), text)
                .ok()
                .rows();
        assert!(
            rows.len() == count
                && rows.is_sorted_by_key(|row| row["rank"].parse::<usize>().unwrap())
        );
        for row in rows {
            let player: usize = row["player"].split(' ').nth(1).unwrap().parse().unwrap();
            let figures = |names: &[&str]| {
                names.iter().map(|&name| row[name].parse().unwrap()).collect::<Vec<f64>>()
            };
            assert_eq!(figures(&[&["points"], tiebreaks].concat()), keys[player], "{seed}");
            let with = |score| own(player).filter(|half| half.3 == score).count();
            let rank = 1 + keys.iter().filter(|other| **other > keys[player]).count();
            let counts = [rank, own(player).count(), with(1.0), with(0.5), with(0.0)];
            assert_eq!(
                figures(&["rank", "games", "wins", "draws", "losses"]),
                counts.map(|count| count as f64)
            );
            let played: Vec<_> = own(player).filter(|half| half.4).collect();
            let mean = |of: fn(&Half) -> f64| {
                played.iter().map(|half| of(half)).sum::<f64>() / played.len() as f64
            };
            let lead = (-400.0 * (1.0 / mean(|half| half.3) - 1.0).log10()).clamp(-800.0, 800.0);
            let performance = (mean(|half| rating(half.1.unwrap())) + lead).round();
            assert_eq!(
                row["performance"].parse().ok(),
                (!played.is_empty()).then_some(performance),
                "{seed}"
            );
            assert_eq!(row["performance_games"], played.len().to_string());
        }
    }
}

#[test]
fn a_performance_is_shown_with_its_games_from_three_on() {
    let rated = "[BlackElo \"1400\"]\n";
    let two_rated = record(1, "ann", "bo", "1-0", rated)
        + &record(2, "ann", "cy", "0-1", rated)
        + &record(3, "ann", "di", "0-1", "");
    let three_rated = two_rated.clone() + &record(4, "ann", "ed", "1/2-1/2", rated);
    for format in ["text", "html"] {
        let shown = |games: &str| pipe(&format!("standings - --format {format}"), games).ok().out;
        assert!(!shown(&two_rated).contains("Performance"));
        assert!(shown(&three_rated).contains("1400 (3)"));
    }
    let table = pipe("standings - --format csv --score matches", &two_rated).ok();
    assert!(table.out.lines().next().unwrap().ends_with(",game_points,performance_games"));
    assert!(table.columns("player performance performance_games").contains(&"ann 1400 2".into()));
}

fn checks(text: &str, flags: &str) -> Vec<String> {
    let report = pipe(&format!("standings - --format json {flags}"), text).ok().json();
    report["checks"]
        .as_array()
        .unwrap()
        .iter()
        .map(|check| check["code"].as_str().unwrap().into())
        .collect()
}

#[test]
fn an_arbiter_is_told_what_is_odd() {
    let pairs =
        [(1, "a", "b"), (1, "c", "d"), (2, "a", "c"), (2, "d", "b"), (3, "d", "a"), (3, "b", "c")];
    let games = pairs.map(|(round, white, black)| record(round, white, black, "1-0", ""));
    let whole = games.concat();
    let all_but_last = games[..5].concat();
    assert!(checks(&whole, "").is_empty());
    assert!(
        pipe("standings -", &whole).out.contains("Crosstable")
            && pipe("standings -", games[..4].concat()).out.contains("Rounds")
    );
    assert_eq!(checks(&all_but_last, ""), ["missing-pairing"]);
    assert_eq!(checks(&all_but_last, "--system swiss"), ["missing-game"; 2]);
    assert!(checks(&(whole.clone() + &games[0]), "").is_empty());
    assert_eq!(
        checks(&(whole.clone() + &games[0].replace("wS1", "wG1")), ""),
        ["doubled-pairing", "twice-in-a-round", "twice-in-a-round"]
    );
    assert_eq!(checks(&(all_but_last.clone() + &record(3, "b", "c", "*", "")), ""), ["unfinished"]);
    assert_eq!(checks(&(all_but_last + &games[5].replace("wS1", "bS1")), ""), ["invalid"]);
    let mixed = whole
        .replace("[Round \"1", "[Event \"Spring\"]\n[Round \"1")
        .replace("[Round \"2", "[Event \"Fall\"]\n[Round \"2");
    assert_eq!(checks(&mixed, ""), ["several-events"]);
}

#[test]
fn likely_twins_become_an_alias_file() {
    let names = [
        "Bob Smith",
        "Smith, Bob",
        "B. Smith",
        "BOB  smith",
        "Zoë Lee",
        "Zoe Lee",
        "Al Smith",
        "A. Wu",
        "Ann Wu",
        "Amy Wu",
    ];
    let folder = Folder::new();
    folder.write(
        "a.pgn",
        (1..)
            .zip(names)
            .map(|(round, name)| record(round, name, "cy", "1-0", ""))
            .collect::<String>(),
    );
    let text = folder.run("standings a.pgn --write-aliases names.csv").ok().out;
    assert!(text.contains("`Amy Wu` and `A. Wu` may be one person"), "{text}");
    assert_eq!(
        folder.read("names.csv"),
        "name,alias\nBob Smith,B. Smith\nBob Smith,\"Smith, Bob\"\nZoe Lee,Zoë Lee\n"
    );
    let rows = folder
        .run("standings a.pgn --aliases names.csv --format csv")
        .ok()
        .columns("player points");
    assert_eq!(rows[..2], ["Bob Smith 4", "Zoe Lee 2"]);
    folder.run("standings a.pgn --write-aliases names.csv").refused("never replaced");
}

#[test]
fn names_that_differ_by_a_rating_are_likely_twins() {
    let are_twins = |one, other| {
        let games = record(1, one, "cy", "1-0", "") + &record(2, other, "cy", "1-0", "");
        checks(&games, "").contains(&"likely-twins".into())
    };
    assert!(are_twins("ann (1800)", "ann (1810)") && are_twins("ann [950]", "Ann"));
    assert!(!are_twins("ann (1800)", "bo (1800)") && !are_twins("ann (1)", "ann (2)"));
    assert!(!are_twins("(1800)", "(1810)") && !are_twins("ann 1800", "ann 1810"));
}

#[test]
fn forfeits_and_byes_enter_no_rating() {
    let played = record(1, "ann", "bo", "1/2-1/2", "");
    let more = played.clone()
        + &record(2, "ann", "bo", "1-0", FORFEIT)
        + &record(3, "ann", "BYE", "1-0", "");
    let ratings = |text: &str| pipe("players - --format csv", text).ok().columns("player rating");
    assert_eq!(ratings(&more), ratings(&played));
    assert_eq!(
        pipe("standings - --format csv", &more).ok().columns("player points games"),
        ["ann 2.5 3", "bo 0.5 2"]
    );
}

#[test]
fn a_stored_list_may_still_tell_names_apart_by_their_spaces() {
    let folder = Folder::new();
    folder.write(
        "a.pgn",
        record(1, "Jo Ann", "JoAnn", "1-0", "") + &record(2, "jo  ann", "b o", "1-0", ""),
    );
    folder.write("ratings.csv", "player,rating\nJo Ann,1700\nJoAnn,1600\nbo,1500\n");
    let rows = folder.run("export a.pgn --rows games --ratings ratings.csv").ok();
    assert_eq!(rows.columns("white_rating black_rating"), ["1700 1600", "1600 1500"]);
}
