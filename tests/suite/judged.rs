//! Judged facts: they are the review's, wherever they are used.

use std::collections::BTreeMap;

use crate::support::{Folder, pipe, run};

/// A few short games.
const GAMES: &str = "data/club.pgn --max-plies 40 --until 2022-01";

fn number(text: &str) -> f64 {
    text.parse().unwrap()
}

fn files_in(folder: &Folder) -> usize {
    let entries = walkdir::WalkDir::new(folder.path("cache")).into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).count()
}

#[test]
fn they_are_those_of_the_review_at_the_same_effort() {
    let names = "index ply white_chance loss mark reason best";
    for (effort, same) in [("", 300), ("--nodes 50", 50)] {
        let review = run(&format!("review {GAMES} --format csv --nodes {same}")).ok();
        let export = run(&format!("export {GAMES} --columns default,judged {effort}")).ok();
        let is_last = export.columns("plies_left").into_iter().map(|left| left == "0");
        let (last, others): (Vec<_>, Vec<_>) =
            is_last.zip(export.columns(names)).partition(|(is_last, _)| *is_last);
        assert!(last.len() >= 3);
        assert_eq!(Vec::from_iter(others.into_iter().map(|row| row.1)), review.columns(names));

        // The last position has only a chance.
        let after = review.rows().into_iter().map(|row| {
            let ply = number(&row["ply"]) + 1.0;
            (
                number(&row["index"]) as u64,
                format!("{} {ply} {}", row["index"], row["white_chance_after"]),
            )
        });
        let ends = after.collect::<BTreeMap<_, _>>().into_values();
        assert_eq!(Vec::from_iter(last.into_iter().map(|row| row.1)), Vec::from_iter(ends));

        let names = "index white_accuracy black_accuracy";
        let review = run(&format!("review {GAMES} --format csv --rows games --nodes {same}"));
        let export = run(&format!("export {GAMES} --rows games --columns index,judged {effort}"));
        assert_eq!(export.ok().columns(names), review.ok().columns(names));
    }
    let all = run("export data/club.pgn#1 --columns all").ok();
    assert!(!all.rows()[0].contains_key("loss") && !all.rows()[0].contains_key("white_accuracy"));
}

#[test]
fn queries_select_by_the_values_that_are_exported() {
    let columns = "--columns index,ply,side_to_move,result,move,judged";
    let all = run(&format!("export {GAMES} {columns}")).ok().rows();
    type Test = fn(&crate::support::Row) -> bool;
    let cases: [(&str, Test); 5] = [
        ("mark = ??", |row| row["mark"] == "??"),
        ("reason = allows-win or mark = '?!'", |row| {
            row["reason"] == "allows-win" || row["mark"] == "?!"
        }),
        ("move = best", |row| !row["move"].is_empty() && row["move"] == row["best"]),
        ("white_accuracy > black_accuracy and ply = 3", |row| {
            row["ply"] == "3" && number(&row["white_accuracy"]) > number(&row["black_accuracy"])
        }),
        ("won and my_chance < 0.45", |row| {
            row.get(&format!("{}_chance", row["result"])).is_some_and(|own| number(own) < 0.45)
        }),
    ];
    for (query, holds) in cases {
        let wanted: Vec<_> = all.iter().filter(|row| holds(row)).cloned().collect();
        assert!(!wanted.is_empty(), "{query}");
        let found = run(&format!("export {GAMES} {columns} --rows matches --where \"{query}\""));
        assert_eq!(found.ok().rows(), wanted, "{query}");
    }
}

#[test]
fn the_best_move_is_turned_with_its_position() {
    let after_best = |flag: &str| {
        let rows =
            run(&format!("export data/club.pgn#1 --columns ply,position,best {flag}")).ok().rows();
        let ids = rows.iter().filter(|row| !row["best"].is_empty()).map(|row| {
            let mut position: hivetool::Position = row["position"].parse().unwrap();
            position.play(position.parse_move(&row["best"]).unwrap()).unwrap();
            (row["ply"].clone(), position.id())
        });
        let mut ids: Vec<_> = ids.collect();
        ids.dedup();
        ids
    };
    assert!(after_best("").len() > 10);
    assert_eq!(after_best("--canonical"), after_best(""));
    assert_eq!(after_best("--augment"), after_best(""));
}

#[test]
fn only_games_that_pass_the_other_conditions_are_searched() {
    let passing =
        |query: &str| run(&format!("games {GAMES} --format csv --where '{query}'")).rows();
    let plain = "result = white and ever(black beetle)";
    let games = passing(plain).len();
    assert!(0 < games && games < passing("ply = 0").len());
    for conditions in [
        format!("--where 'white_chance < 2 and {plain}'"),
        format!("--where 'white_accuracy >= 0 and ever(loss >= 0) and {plain}'"),
        format!("--where 'loss >= 0 then {plain}'"),
        format!("--where 'white_accuracy >= 0' --where '{plain}'"),
    ] {
        let folder = Folder::with_copies(&["data"]);
        let found = folder
            .run_with_cache(&format!("games {GAMES} --format csv --nodes 9 {conditions}"))
            .ok();
        assert_eq!((found.rows().len(), files_in(&folder)), (games, games), "{conditions}");
    }
}

#[test]
fn neither_threads_nor_the_cache_change_them() {
    let folder = Folder::with_copies(&["data"]);
    let line = format!("export {GAMES} --columns default,judged --where 'loss > 0.1'");
    let plain = folder.run_with_cache(&format!("{line} --threads 1 --no-cache")).ok();
    assert_eq!(files_in(&folder), 0);
    for threads in [3, 1] {
        let again = folder.run_with_cache(&format!("{line} --threads {threads}")).ok();
        assert_eq!((&again.out, &again.err), (&plain.out, &plain.err));
        assert!(files_in(&folder) > 0);
    }
}

#[test]
fn a_judged_run_gives_the_same_places_of_faults() {
    let line = "validate tests/cases/formats/bad-game-in-the-middle.pgn --format csv";
    let judged = run(&format!("{line} --nodes 1 --where 'white_chance < 2'"));
    assert_eq!((judged.status, judged.out), (1, run(line).out));
}

#[test]
fn statistics_are_grouped_by_any_fact_of_a_game() {
    for key in ["plies", "tournament", "tag(Round)", "result", "my_rating"] {
        let games = "data --player ann";
        let mut counts = BTreeMap::<_, u64>::new();
        for value in
            run(&format!("export {games} --rows games --columns index,'{key}'")).columns(key)
        {
            *counts.entry(if value.is_empty() { "unknown".into() } else { value }).or_default() +=
                1;
        }
        let rows = run(&format!("stats {games} --format csv --by '{key}'")).ok().rows();
        let groups = rows.iter().map(|row| (row[key].clone(), number(&row["games"]) as u64));
        assert_eq!(groups.collect::<BTreeMap<_, _>>(), counts, "{key}");
    }
    let lengths = run("stats data --format csv --by plies").columns("plies");
    assert!(lengths.is_sorted_by_key(|plies| number(plies)));

    let accuracies = run(&format!("export {GAMES} --rows games --columns white_accuracy"));
    let accuracies = accuracies.columns("white_accuracy");
    for row in run(&format!("stats {GAMES} --format csv --by white_accuracy")).ok().rows() {
        let (low, high) = row["white_accuracy"].split_once('-').unwrap();
        let inside =
            accuracies.iter().filter(|own| (number(low)..number(high)).contains(&number(own)));
        assert_eq!(inside.count().to_string(), row["games"]);
    }
    run("stats data --by loss").refused("a fact of a position");
    run("stats data --by sped").refused("did you mean `speed`");
}

#[test]
fn by_player_a_game_counts_for_both_from_their_own_side() {
    let sheet = "White,Black,Result,Moves\nAnn,bo,1-0,wS1\nbo,ann,1/2-1/2,wS1\ncy,ANN,0-1,wS1\n";
    let rows = pipe("stats - --format csv --by player", sheet).ok();
    assert_eq!(
        rows.columns("player games my_wins my_draws my_losses"),
        ["Ann 3 2 1 0", "bo 2 0 1 1", "cy 1 0 0 1"]
    );
    let by_white = pipe("stats - --format csv --by white", sheet).ok();
    assert_eq!(by_white.columns("white_player white"), ["Ann 1", "bo 0", "cy 0"]);
}

#[test]
fn a_comment_is_what_people_wrote() {
    let folder = Folder::new();
    let broken = "[GameType \"Base\"]\n1. wS1 { Mine. } 2. bG1 wS1- 3. wQ -wS1 4. bQ wS1/\n";
    folder.write("game.pgn", broken).run("review game.pgn --nodes 50 -o reviewed.pgn").ok();
    assert!(folder.read("reviewed.pgn").contains("Ply 4 is refused"));
    let comments = folder.run("export reviewed.pgn --rows games --columns comment").ok();
    assert_eq!(comments.columns("comment"), ["Mine."]);

    let old = "[GameType \"Base\"]\n1. wS1 { Mine. } { White 50% } 2. bG1 wS1- { White 55% }\n";
    let comments = pipe("export - --columns ply,comment", old).ok();
    assert_eq!(comments.columns("ply comment"), ["0", "1 Mine.", "2"]);
}
