//! `openings --judge` and `--against`.

use std::collections::{BTreeMap, BTreeSet};

use hivetool::{Color, Game, Position, PositionId, RuleSet, Variant};

use crate::support::{ROOT, Row, games_at, pipe, run};

/// A sheet of games between made-up players: White, Black, the result, the moves, and how often.
fn sheet(games: &[(&str, &str, &str, &str, usize)]) -> String {
    let row = |&(white, black, result, moves, times): &(_, _, _, _, usize)| {
        format!("[GameType \"Base\"] [White \"{white}\"] [Black \"{black}\"] [Result \"{result}\"]\n{}\n\n", numbered(moves)).repeat(times)
    };
    games.iter().map(row).collect()
}

fn numbered(moves: &str) -> String {
    (1..).zip(moves.split(';')).map(|(ply, text)| format!("{ply}. {text}\n")).collect()
}

fn id_after(line: &str) -> PositionId {
    let mut position = Position::new(Variant::FULL, RuleSet::Standard);
    for text in line.split_terminator(';') {
        position.play(position.parse_move(text).unwrap()).unwrap();
    }
    position.id()
}

/// The positions before and after a row's move.
fn step_of(row: &Row) -> [PositionId; 2] {
    [row["line"].rsplit_once(';').map_or("", |(before, _)| before), &row["line"]].map(id_after)
}

#[test]
fn a_judged_row_is_what_review_says_of_that_move() {
    let games = "data/club.pgn --player ann --variant Base+MLP --depth 3 --min-games 2 --nodes 200";
    let judged = run(&format!("openings {games} --judge --format csv --threads 3")).ok();
    assert_eq!(judged.out, run(&format!("openings {games} --judge --format csv --threads 1")).out);
    assert!(judged.rows().len() > 8);
    for row in judged.rows() {
        let before = row["line"].rsplit_once(';').map_or("", |(before, _)| before);
        let line = format!(
            "review --from 'Base+MLP:w:;{before}' --try '{}' --nodes 200 --format csv",
            row["move"]
        );
        let review = run(&line.replace(":;'", ":'")).ok().rows().remove(0);
        let values =
            |row: &Row| ["white_chance_after", "loss", "best"].map(|name| row[name].clone());
        assert_eq!(values(&row), values(&review), "{row:?}");
    }
}

#[test]
fn a_move_is_judged_in_a_variant_in_which_it_was_played() {
    let games = "Base;InProgress;Black[1];wS1\nBase;InProgress;Black[1];wS1\nBase+L;InProgress;Black[1];wL\n";
    let judged = pipe("openings - --judge --nodes 50 --format csv", games).ok();
    assert_eq!(judged.columns("move judged_variant"), ["wS1 Base", "wL Base+L"]);
    assert!(judged.err.contains("several variants"), "{}", judged.err);
}

#[test]
fn the_rows_against_a_player_are_those_of_a_plain_count() {
    const DEPTH: usize = 6;
    let games = games_at(format!("{ROOT}/data/club.pgn"));
    let ids = |game: &Game| {
        let mut line = Vec::new();
        game.for_each_position(|_, position, next| {
            line.extend(next.map(|own| position.spell(own)))
        });
        Vec::from_iter((0..=DEPTH.min(line.len())).map(|plies| id_after(&line[..plies].join(";"))))
    };
    let rows = run(&format!(
        "openings data/club.pgn --player ann --against bo --depth {DEPTH} --nodes 1 --format csv"
    ))
    .ok()
    .rows();
    for (side, other) in [(Color::White, Color::Black), (Color::Black, Color::White)] {
        let lines = [("ann", side), ("bo", other)].map(|(name, side)| {
            Vec::from_iter(games.iter().filter(|game| game.player(side) == Some(name)).map(ids))
        });
        let [own, theirs] = lines.each_ref().map(|lines| BTreeSet::from_iter(lines.concat()));
        let mut counts = BTreeMap::<_, [u64; 2]>::new();
        for (player, lines) in lines.iter().enumerate() {
            for step in lines.iter().flat_map(|line| line.windows(2)) {
                if own.contains(&step[0]) && theirs.contains(&step[0]) {
                    counts.entry([step[0], step[1]]).or_default()[player] += 1;
                }
            }
        }
        let found = rows.iter().filter(|row| row["side"] == side.to_string());
        let found: Vec<_> = found
            .map(|row| {
                (step_of(row), ["games", "against_games"].map(|name| row[name].parse().unwrap()))
            })
            .collect();
        assert!(counts.len() > 15 && found.len() == counts.len());
        assert_eq!(BTreeMap::from_iter(found), counts);
    }
}

#[test]
fn repertoires_meet_in_any_orientation_and_order_of_moves() {
    let games = sheet(&[
        ("cy", "bo", "0-1", r"wS1;bS1 /wS1;wA1 \wS1;bQ /bS1;wQ wS1-;bA1 /bQ", 2),
        ("ann", "dev", "1-0", r"wS1;bS1 wS1-;wQ \wS1;bQ bS1-;wA1 /wS1;bG1 bQ-", 1),
    ]);
    let rows = pipe("openings - --white ann --against bo --nodes 1 --format csv", &games).ok();
    let stem = r"wS1;bS1 wS1-;wQ \wS1;bQ bS1-;wA1 /wS1";
    let last: Vec<_> = rows
        .columns("line games score against_games against_score")
        .into_iter()
        .filter(|row| row.starts_with(stem))
        .collect();
    assert_eq!(last, [format!("{stem};bA1 bQ- 0  2 1"), format!("{stem};bG1 bQ- 1 1 0")]);

    pipe("openings - --against bo", &games).refused("--player");
    let unknown = pipe("openings - --player ann --against bob", &games).ok();
    assert!(unknown.err.contains("bob") && unknown.out.contains("These games show none"));
}

#[test]
fn the_aims_are_a_repeated_mistake_a_bad_score_and_the_end_of_the_games() {
    let stem = "wG1;bG1 wG1-";
    let novelty = format!(r"{stem};wQ \wG1");
    let careless = format!(r"{stem};wA1 \wG1;bS1 bG1-;wQ /wG1;bS2 bS1-");
    let games = sheet(&[
        ("cy", "bo", "1-0", &careless, 4),
        ("cy", "bo", "0-1", "wB1;bG1 wB1-", 6),
        ("ann", "dev", "1-0", &careless, 3),
        ("ann", "dev", "1-0", &novelty, 3),
        // A first move that costs much is nothing to aim for.
        ("ann", "dev", "1-0", "wS1;bG1 wS1-", 3),
    ]);
    let json =
        pipe("openings - --player ann --against bo --judge --format json", &games).ok().json();
    let aims = json["aims"].as_array().unwrap();
    let of_kind = |kind: &str| {
        aims.iter().find(|aim| aim["kind"] == kind).unwrap_or_else(|| panic!("{kind}: {json}"))
    };
    assert!(careless.starts_with(of_kind("mistake")["line"].as_str().unwrap()));
    assert!(
        of_kind("mistake")["loss"].as_f64() >= Some(0.05)
            && of_kind("mistake")["against_games"] == 4
    );
    assert_eq!([&of_kind("score")["line"], &of_kind("novelty")["line"]], ["wG1", &novelty]);
    assert!(aims.iter().all(|aim| aim["line"] != "wS1"));

    let text = pipe("openings - --player ann --against bo", &games).ok().out;
    assert!(
        text.split("Lines to aim for against bo").nth(1).unwrap().contains("only 4 games"),
        "{text}"
    );

    // Without --nodes, what is advised has the effort of a review.
    let json = pipe("openings - --black bo --depth 6 --judge --format json", &games).ok().json();
    let costliest = json["costliest"].as_array().unwrap();
    let weight =
        |own: &serde_json::Value| own["games"].as_f64().unwrap() * own["loss"].as_f64().unwrap();
    assert!(costliest.len() >= 2 && costliest.is_sorted_by(|a, b| weight(a) >= weight(b)));
    let (before, last) = costliest[0]["line"].as_str().unwrap().rsplit_once(';').unwrap();
    let review =
        run(&format!("review --from 'Base:w:;{before}' --try '{last}' --format jsonl")).ok().json();
    assert!(last.starts_with('b') && review["loss"] == costliest[0]["loss"]);
}
