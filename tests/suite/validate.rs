//! `validate`, and what all commands share: exit status, output files and order.

use std::path::Path;
use std::process::Stdio;

use crate::support::{Folder, ROOT, Row, SHORT, case, command, pipe, rows, run, run_in};

/// Compares `validate` on a folder with its `expected.csv`, and gives the number of games.
pub fn check_verdicts(folder: &Path, parts: &str) -> usize {
    let key = |row: &Row| (row["source"].clone(), row["index"].parse::<u32>().unwrap());
    let mut found = run_in(folder, &format!("validate --format csv {parts}"), b"").rows();
    let mut expected = rows(&std::fs::read_to_string(folder.join("expected.csv")).unwrap());
    found.sort_by_key(key);
    expected.sort_by_key(key);
    assert_eq!(found.len(), expected.len());
    for (found, mut expected) in found.iter().zip(expected) {
        let codes = expected.remove("error_codes").unwrap();
        assert!(
            codes.is_empty() || codes.split(' ').any(|code| code == found["error_code"]),
            "{found:?}"
        );
        for (column, value) in
            expected.iter().filter(|(_, value)| !value.is_empty() || found["status"] == "valid")
        {
            assert_eq!(&found[column], value, "{column} of {found:?}");
        }
    }
    found.len()
}

#[test]
fn every_case_gets_its_verdict() {
    assert_eq!(check_verdicts(&Path::new(ROOT).join("tests/cases"), "formats rules"), 44);
}

#[test]
fn exit_status_tells_valid_from_faulty_from_impossible() {
    let folder = Folder::new();
    folder
        .write("good.txt", SHORT)
        .write("bad.txt", case("rules/pass-by-choice.txt"))
        .write("empty.pgn", "");
    folder.write("odd.txt", "wS1;bS1 wS1-\n").write("notes/README.md", "Nothing here.\n");
    let statuses = [
        "good.txt",
        "bad.txt good.txt",
        "odd.txt",
        "odd.txt --strict",
        "good.txt --strict",
        "notes/README.md",
        "good.txt empty.pgn",
    ];
    assert_eq!(
        statuses.map(|inputs| folder.run(&format!("validate {inputs}")).status),
        [0, 1, 0, 1, 0, 1, 1]
    );
    for name in ["validate", "stats", "export", "convert", "openings", "players", "tactics", "show"]
    {
        folder.run(&format!("{name} good.txt missing.pgn")).refused("cannot read missing.pgn");
        folder.run(&format!("{name} notes")).refused("no game found");
        folder.run(&format!("{name} empty.pgn")).refused("no game found");
        folder.run(&format!("{name} good.txt -o nowhere/out")).refused("cannot write nowhere/out");
        folder.run(&format!("{name} good.txt --nonsense")).refused("--nonsense");
        assert_eq!(
            folder.run(&format!("{name} good.txt bad.txt")).status,
            i32::from(name == "validate")
        );
    }
}

#[test]
fn a_fault_is_located_and_later_games_are_read() {
    let run = run("validate tests/cases/formats/bad-game-in-the-middle.pgn --format jsonl");
    let lines: Vec<serde_json::Value> =
        run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.len(), 3);
    let expected = serde_json::json!({
        "source": "tests/cases/formats/bad-game-in-the-middle.pgn", "index": 2, "status": "invalid",
        "variant": "Base+MLP", "plies": 9, "board_result": "none", "recorded_result": "unknown",
        "result": null, "ending": null, "repetition_ply": null, "error_code": "bad-move", "error_ply": 10,
        "error_line": 75, "message": "there is no bS3: each side has 2 spiders", "warnings": [],
    });
    assert_eq!(lines[1], expected);
}

#[test]
fn many_faults_of_one_kind_are_counted_but_not_all_shown() {
    let input = case("rules/hive-split-in-transit.txt").repeat(1_200);
    let out = pipe("validate -", &input).out;
    assert_eq!(
        out.matches("error[one-hive]: wQ cannot move: lifting it would split the hive").count(),
        5
    );
    assert!(out.contains("1,200  invalid      one-hive") && out.contains("1,195 more"), "{out}");
    assert_eq!(pipe("validate - --verbose", &input).out.matches("error[").count(), 1_200);
}

#[test]
fn lines_and_numbers_stay_right_across_batches_and_threads() {
    let input = format!("{}{}", SHORT.repeat(5_000), case("rules/pass-by-choice.txt")).repeat(2);
    let outputs = [1, 2, 7]
        .map(|threads| pipe(&format!("validate - --format csv --threads {threads}"), &input));
    assert!(outputs.iter().all(|run| run.out == outputs[0].out));
    let faults = outputs[0].columns("index error_line").into_iter().filter(|row| row.contains(' '));
    assert_eq!(faults.collect::<Vec<_>>(), ["5001 5001", "10002 10002"]);
}

#[test]
fn every_command_gives_the_same_bytes_on_any_number_of_threads() {
    for line in [
        "stats --format json",
        "export --dedupe --unique",
        "convert --format sgf",
        "openings --format csv",
        "players --format csv",
        "tactics --depth 1",
    ] {
        let [one, many] =
            [1, 5].map(|threads| run(&format!("{line} data data --threads {threads}")).ok().out);
        assert!(one == many && one.len() > 300, "{line}");
    }
}

#[test]
fn an_output_is_whole_or_absent_and_never_replaces_an_input() {
    let folder = Folder::new();
    folder.write("games/a.txt", SHORT).write("out.csv", "old").write("names.csv", "ann,anna\n");
    folder.run("export games/a.txt -o games/../games/a.txt").refused("never replaced");
    folder.run("convert games -o games/a.txt").refused("never replaced");
    folder.run("players games --aliases names.csv -o names.csv").refused("never replaced");
    folder.run("export names.csv/x -o out.csv").refused("cannot read");
    folder.run("export - -o out.csv").refused("no game found");
    folder.run("export games -o out.svg").refused("does not write .svg");
    assert_eq!([folder.read("games/a.txt"), folder.read("out.csv")], [SHORT, "old"]);
    assert_eq!(folder.names(""), ["games", "names.csv", "out.csv"]);
    // An earlier result inside the input folder is no input.
    for _ in 0..2 {
        folder.run("export games -o games/positions.csv").ok();
        assert_eq!(rows(&folder.read("games/positions.csv")).len(), 7);
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for line in [
        "export data",
        "export data --format parquet",
        "validate data --format jsonl",
        "stats data",
        "perft 3",
        "man",
        "completions bash",
        "uhp",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            command(Path::new(ROOT), line).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(0), "{line}");
        assert!(!String::from_utf8_lossy(&output.stderr).contains("error"), "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for name in ["validate", "stats", "export", "export --format parquet", "convert"] {
        run(&format!("{name} data -o /dev/full")).refused("cannot write /dev/full");
    }
}

#[test]
fn text_from_a_record_cannot_command_the_terminal() {
    let name = "\u{1b}[2J\u{9b}31m\u{7}x";
    let good = format!(
        "[GameType \"Base\"]\n[White \"{name}\"]\n[Black \"bo\"]\n[Site \"{name}\"]\n[Result \"1-0\"]\n\n1. wS1 {{ {name} }}\n"
    );
    let input = format!("{good}\n{good}2. {name}\n");
    let lines = [
        "validate",
        "validate --format csv",
        "validate --format jsonl",
        "stats --by site",
        "stats --by site --format json",
        "players",
        "show",
        "show --format svg",
        "show --format html",
        "export --rows games",
        "convert",
        "convert --format sgf",
        "convert --format jsonl",
    ];
    for line in lines {
        let run = pipe(&format!("{line} - --verbose --color always"), &input);
        let text = run.out + &run.err;
        assert!(
            !text.contains(['\u{9b}', '\u{7}']) && !text.contains("\u{1b}[2J"),
            "{line}: {text}"
        );
    }
}

#[test]
fn text_from_a_record_cannot_break_a_picture_or_reorder_a_row() {
    let check = |characters: &[char], lines: &[&str]| {
        let name = format!("a{}z", String::from_iter(characters));
        let game = format!(
            "[White \"{name}\"][Black \"bo\"][Site \"{name}\"][Result \"1-0\"]\n\n1. wS1 {{ {name} }}\n"
        );
        let folder = Folder::new();
        folder.write(format!("{name}.pgn"), game);
        let replaced = format!("a{}z", "\u{fffd}".repeat(characters.len()));
        for line in lines {
            let out = folder.run(&format!("{line} .")).ok().out;
            assert!(!out.contains(characters) && out.contains(&replaced), "{line}: {out}");
        }
    };
    let drawings = [
        "show --format svg",
        "show --format html",
        "stats --by site --format html",
        "openings --min-games 1 --format html",
    ];
    check(&['\u{fffe}', '\u{ffff}'], &drawings);
    let tables = ["export --rows games", "players --excel", "validate --format csv"];
    check(&['\u{202a}', '\u{202d}', '\u{202e}', '\u{2066}', '\u{2069}'], &tables);
}

#[test]
fn help_ends_with_examples_and_packaging_works() {
    for name in [
        "",
        "validate",
        "stats",
        "export",
        "convert",
        "show",
        "openings",
        "players",
        "tactics",
        "perft",
        "uhp",
        "completions",
        "man",
    ] {
        let help = run(&format!("{name} --help")).ok().out;
        assert!(help.lines().count() <= 80, "{name}: {} lines", help.lines().count());
        assert!(help.split("\n\n").last().unwrap().starts_with("Examples:"), "{name}");
    }
    assert!(run("completions zsh").ok().out.contains("--min-rating"));
    assert!(run("man").ok().out.contains(".TH hivetool 1"));
    let folder = Folder::new();
    folder.run("man --out-dir pages").ok();
    assert!(folder.read("pages/hivetool-export.1").contains("canonical"));
}
