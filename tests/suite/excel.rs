//! `--excel`: CSV that a double click opens rightly.

use crate::support::{Folder, SHORT, pipe, run};

fn game_of(white: &str) -> String {
    let game = serde_json::json!({
        "format": "hivetool-game", "version": 1, "variant": "Base",
        "white": white, "black": "bo", "result": "white", "moves": ["wS1"],
    });
    format!("{game}\n")
}

#[test]
fn every_table_gets_a_mark_and_crlf() {
    for name in ["validate", "stats", "export --rows games", "openings", "players", "tactics"] {
        let plain = run(&format!("{name} data/site.json --format csv")).ok().out;
        let excel = run(&format!("{name} data/site.json --excel")).ok().out;
        assert_eq!(excel, format!("\u{feff}{}", plain.replace('\n', "\r\n")), "{name}");
    }
}

#[test]
fn it_goes_only_with_csv() {
    let folder = Folder::new();
    folder.write("game.txt", SHORT);
    for line in ["stats --format json", "export -o a.parquet", "convert", "show"] {
        folder.run(&format!("{line} game.txt --excel")).refused("--excel: it is for CSV");
    }
    for name in ["a.csv", "a.txt"] {
        folder.run(&format!("stats game.txt --excel -o {name}")).ok();
        assert!(folder.read(name).starts_with("\u{feff}games,"), "{name}");
    }
    assert!(run("stats --help").out.contains("--excel"));
    assert!(!run("show --help").out.contains("--excel"));
}

#[test]
fn every_position_id_stays_text() {
    let ids = |flag| pipe(&format!("export - {flag}"), SHORT).ok().columns("position_id");
    let wrapped: Vec<_> = ids("").iter().map(|id| format!("=\"{id}\"")).collect();
    assert_eq!(ids("--excel"), wrapped);
}

#[test]
fn text_stays_text_and_is_never_run() {
    let cell =
        |name| pipe("export - --rows games --excel", game_of(name)).columns("white").concat();
    for name in ["007", "1-2", "3/4", "1e5", "2024-03", "50%", "(1)", "1:30 pm", "Mar1", "TRUE"] {
        assert_eq!(cell(name), format!("=\"{name}\""));
    }
    let long = "1".repeat(300);
    for name in ["ann", "zoe77", "May", "mark1", "2024-03-09", "1\"&2&\"", &long] {
        assert_eq!(cell(name), name);
    }
    for name in ["=1+1", "+1", "-1", "@a", "=\"007\""] {
        assert_eq!(cell(name), format!("'{name}"));
    }
}

#[test]
fn lists_of_players_read_back() {
    let names = ["007", "=bo", "=\"1\"", "1,5", "Zoë", "\u{2068}ann\u{2069}"];
    let folder = Folder::new();
    folder.write("games.jsonl", names.map(game_of).concat());
    let export = |flags| folder.run(&format!("export games.jsonl --rows games {flags}")).ok();
    folder.run("players games.jsonl -o plain.csv").ok();
    folder.run("players games.jsonl --excel -o excel.csv").ok();
    let ratings = export("--ratings excel.csv").columns("white_rating");
    assert!(!ratings.contains(&String::new()), "{ratings:?}");
    assert_eq!(ratings, export("--ratings plain.csv").columns("white_rating"));

    folder.write("names.csv", "\u{feff}name,alias\r\n\"=\"\"1-2\"\"\",\"=\"\"007\"\"\",'=bo\r\n");
    assert_eq!(export("--aliases names.csv").columns("white")[..2], ["1-2", "1-2"]);
}
