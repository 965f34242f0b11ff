//! What users have stored must open in every later release. Add to these; never change them.

use hivetool::{GameTree, Position};

use crate::support::{Folder, ROOT, Row, pipe, rows, run};

fn stored(name: &str) -> String {
    std::fs::read_to_string(format!("{ROOT}/tests/stored/{name}")).unwrap()
}

#[test]
fn stored_games_open_whole() {
    for name in ["games.pgn", "games.sgf", "games.jsonl"] {
        assert_eq!(
            run(&format!("convert tests/stored/{name} --format jsonl")).ok().out,
            stored("games.jsonl"),
            "{name}"
        );
    }
    let moves = |name| {
        run(&format!("export tests/stored/{name} --rows games")).columns("variant result moves")
    };
    assert_eq!(moves("games.uhp"), moves("games.jsonl"));
}

#[test]
fn games_are_still_written_as_they_were() {
    // The stored SGF has empty names and dates that other programs misread, so it is only read.
    for format in ["pgn", "uhp"] {
        assert_eq!(
            run(&format!("convert tests/stored/games.jsonl --format {format}")).ok().out,
            stored(&format!("games.{format}"))
        );
    }
}

#[test]
fn position_strings_ids_and_splits_keep_their_values() {
    for row in rows(&stored("positions.csv")) {
        assert_eq!(
            row["position"].parse::<Position>().unwrap().id().to_string(),
            row["position_id"]
        );
    }
    let flags = "--columns game,ply,position,position_id,move --split 34/33/33";
    assert_eq!(
        run(&format!("export tests/stored/games.jsonl {flags}")).ok().out,
        stored("positions.csv")
    );
    let canonical =
        run(&format!("export tests/stored/games.jsonl {flags} --canonical --sample 0.2 --seed 7"));
    // Of the moves that a symmetry makes equal, the sample has the one that was played.
    let relabelled = |mut row: Row| {
        let position: Position = row["position"].parse().unwrap();
        if let Ok(played) = position.parse_move(&row["move"]) {
            row.insert("move".into(), position.canonical().spell(position.canonical_move(played)));
        }
        row
    };
    let expected: Vec<_> = rows(&stored("canonical.csv")).into_iter().map(relabelled).collect();
    assert_eq!(canonical.ok().rows(), expected);
}

#[test]
fn stored_aliases_and_ratings_still_apply() {
    let flags =
        "--aliases tests/stored/aliases.csv --ratings tests/stored/ratings.csv --white anna77";
    let games = run(&format!("export tests/stored/games.pgn --rows games {flags}"))
        .ok()
        .columns("white white_rating");
    assert_eq!(games[0], "Ann Example 1700.5");
}

#[test]
fn a_stored_review_keeps_its_marks_chances_and_lines() {
    for name in ["reviewed.pgn", "reviewed-with-replies.pgn"] {
        assert_eq!(
            run(&format!("convert tests/stored/{name} --format pgn")).ok().out,
            stored(name)
        );
    }
}

#[test]
fn aliases_that_standings_wrote_still_apply() {
    let game = crate::standings::record(1, "Smith, Bob", "ann", "1-0", "");
    let listed = pipe("games - --aliases tests/stored/twins.csv --format csv", game).ok();
    assert_eq!(listed.columns("white"), ["Bob Smith"]);
}

#[test]
fn a_stored_site_is_known_as_our_own_and_replaced() {
    let folder = Folder::with_copies(&["tests/stored"]);
    folder.write("a.pgn", crate::standings::record(1, "ann", "bo", "1-0", ""));
    folder.run("publish a.pgn --out-dir tests/stored/site").ok();
    assert_eq!(folder.names("tests/stored/site/players"), ["ann.html", "bo.html"]);
    assert_ne!(folder.read("tests/stored/site/index.html"), stored("site/index.html"));
}

#[test]
fn stored_copies_are_known_as_our_own_and_replaced() {
    let folder = Folder::with_copies(&["tests/stored"]);
    let changed = "Base;wG1;bG1 wG1-\n";
    folder.write("tests/stored/round/a.txt", changed);
    folder.run("fix tests/stored/round --out-dir tests/stored/copies").ok();
    assert_eq!(folder.read("tests/stored/copies/a.txt"), changed);
}

#[test]
fn stored_clocks_open_whole() {
    for name in ["clocks.pgn", "clocks.sgf", "clocks.jsonl"] {
        let converted = run(&format!("convert tests/stored/{name} --format jsonl")).ok().out;
        assert_eq!(converted, stored("clocks.jsonl"), "{name}");
    }
    let games = crate::support::games_at(format!("{ROOT}/tests/stored/clocks.jsonl"));
    let spent = games.iter().map(|game| game.clocks().spent(3).map(|time| time.as_secs()));
    assert_eq!(spent.collect::<Vec<_>>(), [Some(62), Some(12)]);
}

#[test]
fn stored_comments_that_read_like_an_old_review_stay_comments() {
    let tree: GameTree = stored("prose.pgn").parse().unwrap();
    let notes = tree.node(tree.main_line()[2]).unwrap().notes();
    assert_eq!(notes.comments, ["White 63%"]);
    assert!(notes.review.is_none());
}
