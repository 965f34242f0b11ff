//! JSON of no known shape: a game is any object with a game string or a list of moves.

use crate::support::{Folder, exported, pipe, verdicts, warnings};

const STRING: &str = r#""Base;InProgress;Black[2];wS1;bS1 wS1\\;wQ \\wS1""#;
const LIST: &str = r#"["wS1", "bS1 wS1\\", "wQ \\wS1"]"#;

#[test]
fn a_game_is_found_at_any_depth_with_the_fields_beside_it() {
    let names = r#""white": "ann", "black": "bo", "result": "0-1""#;
    let games = [
        format!(r#"{{{names}, "final": {STRING}}}"#),
        format!(r#"{{"plies": {LIST}, "gt": "Base", {names}}}"#),
        format!(
            r#"{{{names}, "moves": {LIST}, "state": {STRING}, "start": "Base;NotStarted;White[1]"}}"#
        ),
        format!(
            r#"{{"players": {{"white": {{"name": "ann"}}, "black": "bo"}}, "winner": "bo", "uhp": {STRING}}}"#
        ),
        format!(r#"{{{names}, "pgn": "[GameType \"Base\"]\n1. wS1\n2. bS1 wS1\\\n3. wQ \\wS1"}}"#),
        format!(
            r#"{{{names}, "variant": "Base", "moves": [{{"move": "wS1"}}, {{"move": "bS1 wS1\\"}}, {{"move": "wQ \\wS1"}}]}}"#
        ),
        format!(r#"{{"notes": [{{"text": "wA1 -wS1 was better"}}], {names}, "game": {STRING}}}"#),
    ];
    for game in games {
        let wrapped = [
            format!("{game}\n{game}\n"),
            format!("[{game},\n{game}]"),
            format!(
                r#"{{"data": {{"first": {game}, "count": 2, "second": {game}}}, "result": "ok"}}"#
            ),
            format!(
                r#"{{"rounds": [{{"round": 1, "boards": [{game}]}}, {{"boards": [{game}]}}]}}"#
            ),
            format!(r#"{{"user": "ann", "history": [{game}, {game}]}}"#),
        ];
        for text in wrapped {
            let value = serde_json::from_str::<serde_json::Value>(&text);
            let pretty = value.map_or(text.clone(), |value| format!("{value:#}"));
            for text in [text, pretty] {
                let folder = Folder::new();
                let found = folder.write("in/a.json", &text).run("export in --rows games");
                assert_eq!(
                    found.columns("white black result plies"),
                    ["ann bo black 3"; 2],
                    "{text}"
                );
                assert_eq!(found.err, "", "{text}");
            }
        }
    }
}

#[test]
fn in_a_list_a_game_needs_no_object() {
    for game in [STRING, LIST] {
        assert_eq!(exported(format!("[{game}, {game}]"), "plies"), ["3"; 2], "{game}");
        assert_eq!(
            exported(format!(r#"{{"games": [{game}, {game}]}}"#), "plies"),
            ["3"; 2],
            "{game}"
        );
    }
}

#[test]
fn names_and_moves_that_no_game_takes_are_reported() {
    let other = STRING.replace("wQ", "wA1");
    let warned = [
        format!(r#"{{"white": "ann", "record": {{"uhp": {STRING}}}}}"#),
        format!(r#"{{"first": {STRING}, "second": {other}}}"#),
        format!(r#"{{"player1": "ann", "uhp": {STRING}}}"#),
    ];
    for text in warned {
        assert_eq!(warnings(&text), ["valid ignored-text"], "{text}");
    }
    let game = format!(r#"{{"uhp": {STRING}}}"#);
    let faulty = [
        (r#"{"white": "olga", "black": "per"}"#, "unreadable  not-a-record"),
        (r#"{"n": 1, "uhp: Base;wS1"}"#, "unreadable  syntax"),
    ];
    for (item, verdict) in faulty {
        assert_eq!(
            verdicts(format!("[\n {item},\n {game},\n {item}\n]")),
            [verdict, "valid 3", verdict]
        );
    }
}

#[test]
fn an_analysis_from_a_position_is_never_read_from_the_empty_board() {
    let analysis = |hop: &str| {
        format!(
            r#"{{"format": "hive-analysis", "version": 1, "root_id": 0, "nodes": [{{"id": 0}}], "start_hop": {hop}}}"#
        )
    };
    assert_eq!(verdicts(analysis(r#""QAaq,w""#)), ["valid 0"]);
    assert_eq!(
        pipe("export -", analysis(r#""QAaq,w""#)).columns("position"),
        ["Base+MLP:w:wQwA1bA1bQ"]
    );
    for empty in ["null", r#""""#, r#"",w""#] {
        assert_eq!(verdicts(analysis(empty)), ["valid 0"], "{empty}");
    }
}
