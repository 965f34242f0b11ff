//! The opening graph against a plain count.

use std::collections::{HashMap, HashSet};

use hivetool::Game;

use crate::stats::result_name;
use crate::support::{case, pipe, run, sample_games};

fn last_ids(line: &str) -> (u64, u64) {
    let game: Game =
        format!("Base+MLP;{line}\n").parse().unwrap_or_else(|fault| panic!("{line}: {fault}"));
    let ids: Vec<u64> = game.positions().map(|position| position.id().into()).collect();
    (ids[ids.len() - 2], ids[ids.len() - 1])
}

#[test]
fn every_move_has_the_games_of_a_plain_count_and_a_line_that_plays() {
    let mut expected = HashMap::<_, Vec<String>>::new();
    for game in sample_games().iter().filter(|game| game.variant() == hivetool::Variant::FULL) {
        let (ids, mut seen): (Vec<u64>, _) =
            (game.positions().take(9).map(|p| p.id().into()).collect(), HashSet::new());
        for pair in ids.windows(2).filter(|pair| seen.insert(pair[0])) {
            expected.entry((pair[0], pair[1])).or_default().push(result_name(game));
        }
    }
    let rows = run("openings data --variant Base+MLP --depth 8 --format csv").ok().rows();
    assert_eq!(rows.len(), expected.len());
    for row in &rows {
        let results = &expected[&last_ids(&row["line"])];
        assert_eq!(
            (results.len().to_string(), row["line"].split(';').count().to_string()),
            (row["games"].clone(), row["depth"].clone())
        );
        for name in ["white", "black", "draw", "unknown"] {
            assert_eq!(
                results.iter().filter(|result| *result == name).count().to_string(),
                row[name]
            );
        }
    }
    assert!(rows.iter().any(|row| row["transposition"] == "true"));
    let frequent = rows.iter().filter(|row| row["games"].parse::<u32>().unwrap() >= 10).count();
    assert_eq!(run("openings data --variant Base+MLP --depth 8 --min-games 10 --format json").json()["moves"].as_array().unwrap().len(), frequent);
}

#[test]
fn moves_are_spelled_for_the_position_as_given() {
    let input = "Base;WhiteWins;wA1;bS1 wA1-;wQ -wA1;bQ bS1-;wA2 -wQ\nBase;Draw;wA1;bS1 /wA1;wQ wA1/;bQ /bS1;wA2 wQ/\n";
    let rows = pipe("openings - --format csv --after 'wA3;bS2 \\wA3'", input)
        .ok()
        .columns("depth line games white draw score");
    assert_eq!(rows[0], "1 wQ wA3\\ 2 1 1 0.75");
    assert_eq!(rows[2], "3 wQ wA3\\;bQ \\bS2;wA1 wQ\\ 2 1 1 0.75");
    assert_eq!(
        pipe("openings - --format csv --after 'Base:w:bS1wA1;wQ wA1-' --depth 1", input)
            .columns("move"),
        ["bQ -bS1"]
    );
    assert!(pipe("openings - --after wG1", input).ok().err.contains("no game reaches"));
}

#[test]
fn a_game_that_returns_to_a_position_counts_there_once() {
    let games = pipe("openings - --format csv --depth 18", case("rules/cycle-of-six-plies.txt"))
        .columns("games");
    assert!(games.len() < 18 && games.iter().all(|games| games == "1"), "{games:?}");
}

#[test]
fn a_repertoire_is_scored_from_its_players_side() {
    let input = "[White \"ann\"][Black \"bo\"][BlackElo \"1500\"] 1. wS1 0-1\n[White \"bo\"][Black \"ann\"][WhiteElo \"1600\"] 1. wS1 1-0\n";
    let scored = |flags: &str| {
        pipe(&format!("openings - --format csv {flags}"), input)
            .columns("white black score average_rating")
            .join(", ")
    };
    assert_eq!(
        ["", "--player bo", "--player ann", "--black bo"].map(scored),
        ["1 1 0.5 1550", "1 0 1 1600, 0 1 1 1500", "0 1 0 1500, 1 0 0 1600", "0 1 1 1500"]
    );
    let text = pipe("openings - --player BO", input).out;
    assert!(text.contains("bo as White: 1 game") && text.contains("bo as Black: 1 game"), "{text}");
}

#[test]
fn dot_escapes_moves_and_names() {
    let dot = pipe(
        "openings - --format dot --white 'a\"&\\'",
        "[White \"a\\\"&\\\\\"] 1. wS1 2. bS1 wS1- 3. wQ \\wS1\n",
    )
    .ok()
    .out;
    assert!(
        dot.contains(r#"scores are a\"&amp;\\'s""#) && dot.matches(" -> ").count() == 3,
        "{dot}"
    );
    assert!(
        dot.lines()
            .all(|line| line.replace(r"\\", "").replace(r#"\""#, "").matches('"').count() % 2 == 0)
    );
}
