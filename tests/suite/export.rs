//! Rows of positions and games.

use std::collections::{HashMap, HashSet};

use hivetool::Position;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;

use crate::support::{Folder, Row, SHORT, after, case, pipe, rows, run};

/// Checks that each row's position reads back with its id, its moves and its successor.
pub fn check_positions(rows: &[Row]) {
    for (row, next) in rows.iter().zip(rows.iter().skip(1).map(Some).chain([None])) {
        let position: Position = row["position"].parse().unwrap();
        assert_eq!(position.id().to_string(), row["position_id"], "{position}");
        let moves: HashSet<_> =
            position.legal_moves().into_iter().map(|legal| position.spell(legal)).collect();
        assert_eq!(
            moves,
            row["legal_move_list"].split_terminator(';').map(String::from).collect(),
            "{position}"
        );
        assert_eq!(
            (moves.len() - usize::from(moves.contains("pass"))).to_string(),
            row["legal_moves"]
        );
        if let Some(next) = next.filter(|_| !row["move"].is_empty()) {
            assert!(moves.contains(&row["move"]), "{position}");
            assert_eq!(
                after(&position, position.parse_move(&row["move"]).unwrap()).id().to_string(),
                next["position_id"]
            );
        }
    }
}

#[test]
fn every_position_reads_back_as_played_and_turned() {
    let inputs =
        "data/logs.zip data/engines.txt tests/cases/rules --columns default,legal_move_list";
    let [played, turned] =
        ["", "--canonical"].map(|flag| run(&format!("export {inputs} {flag}")).ok().rows());
    check_positions(&played);
    check_positions(&turned);
    assert!(played.iter().zip(&turned).all(|(a, b)| a["position_id"] == b["position_id"]));
    let count =
        |rows: &[Row], column| rows.iter().map(|row| &row[column]).collect::<HashSet<_>>().len();
    assert_eq!(count(&turned, "position"), count(&turned, "position_id"));
    assert!(count(&played, "position") > count(&played, "position_id"));
}

#[test]
fn rows_have_the_promised_columns_and_values() {
    let out = pipe("export -", "Base;BlackWins;Black[2];wA3;bG1 wA3-;wQ -wA3\n").ok();
    let heading = "game,source,index,variant,ply,side_to_move,position,position_id,move,result,plies_left,legal_moves,white_queen_neighbours,black_queen_neighbours";
    assert_eq!(out.out.lines().next(), Some(heading));
    let expected = [
        "1 - 0 white Base:w: wA1 black 3 5",
        "1 - 1 black Base:b:wA1 bG1 wA1- black 2 30",
        "1 - 2 white Base:w:wA1bG1 wQ -wA1 black 1 15",
        "1 - 3 black Base:b:wQwA1bG1  black 0 15 1",
    ];
    assert_eq!(out.columns("game source ply side_to_move position move result plies_left legal_moves white_queen_neighbours"), expected);
    let games = run("export tests/cases/formats/bad-game-in-the-middle.pgn --rows games").ok();
    assert!(games.out.starts_with("game,source,index,variant,white,black,white_rating,black_rating,date,site,event,plies,result,ending,moves"));
    assert_eq!(
        games.columns("game index white date ending"),
        ["1 1 ann 2024-03-09 surround", "2 3 ann 2024-03-09 unfinished"]
    );
}

#[test]
fn columns_on_request_describe_the_position_string() {
    let out = pipe("export - --columns all", case("rules/forced-pass.txt")).ok();
    let columns = "position move move_piece move_from_q move_from_r move_to_q move_to_r wB1_q wB1_r wB1_height wA1_q pinned";
    let expected = [
        "Base:w:.wB1wQ/bG1bQwG1 wB1 bG1 wB1 1 0 0 1 1 0 1",
        "Base:b:..wQ/bG1+wB1bQwG1 pass      0 1 2  bQ",
    ];
    assert_eq!(out.columns(columns)[6..8], expected);
    assert_eq!(out.columns("white_hand")[6], "wS1;wS2;wB2;wG2;wG3;wA1;wA2;wA3");
    assert!(pipe("export - --columns ply,game", SHORT).out.starts_with("ply,game\n0,1\n"));
    pipe("export - --columns positon", SHORT).refused("did you mean `position`");
    pipe("export - --columns split", SHORT).refused("without --split");
    pipe("export - --rows games --columns ply", SHORT).refused("no column `ply`");
}

#[test]
fn csv_json_and_parquet_hold_the_same_rows() {
    let folder = Folder::with_copies(&["data"]);
    for flags in [
        "data/logs.zip --columns all --split 80/10/10",
        "data --rows games",
        "data --player nobody",
    ] {
        for name in ["a.csv", "a.jsonl", "a.parquet"].iter() {
            drop(folder.run(&format!("export {flags} -o {name}")).ok());
        }
        let json_text = |value: serde_json::Value| {
            value.as_str().map_or(value.to_string().replace("null", ""), String::from)
        };
        let json_row = |line: &str| {
            serde_json::from_str::<HashMap<_, _>>(line)
                .unwrap()
                .into_iter()
                .map(|(k, v)| (k, json_text(v)))
                .collect()
        };
        let field_text = |field: &Field| match field {
            Field::Null => String::new(),
            Field::Str(text) => text.clone(),
            Field::Double(number) => number.to_string(),
            other => other.to_string(),
        };
        let file =
            SerializedFileReader::new(std::fs::File::open(folder.path("a.parquet")).unwrap())
                .unwrap();
        let parquet = file.get_row_iter(None).unwrap().map(|row| {
            row.unwrap().get_column_iter().map(|(k, v)| (k.clone(), field_text(v))).collect()
        });
        let csv = rows(&folder.read("a.csv"));
        assert!(
            csv == folder.read("a.jsonl").lines().map(json_row).collect::<Vec<Row>>(),
            "{flags}"
        );
        assert!(csv == parquet.collect::<Vec<Row>>(), "{flags}");
    }
}

#[test]
fn a_formula_is_guarded_in_csv_and_unchanged_in_json() {
    for name in ["=1+1", "+x", "-x", "@x", "\tx"] {
        let input = format!("[White \"{name}\"]\n[Black \"bo\"]\n[Result \"1-0\"]\n1. wS1\n");
        assert_eq!(pipe("export - --rows games", &input).rows()[0]["white"], format!("'{name}"));
        assert_eq!(pipe("export - --rows games --format jsonl", &input).json()["white"], name);
        assert!(
            !pipe("players - --format csv", &input).rows()[0]["player"]
                .starts_with(['=', '+', '-', '@', '\t'])
        );
    }
}

#[test]
fn a_game_keeps_its_split_whatever_else_is_in_the_archive() {
    let splits = |flags: &str| {
        run(&format!("export {flags} --split 60/20/20 --rows games")).ok().columns("moves split")
    };
    let all = splits("data");
    let part = splits("data/logs.zip");
    assert!(part.iter().all(|game| all.contains(game)));
    assert_ne!(all, splits("data --seed 1"));
    let count = |name| all.iter().filter(|row| row.ends_with(name)).count();
    assert!(
        (150..210).contains(&count("train"))
            && (40..80).contains(&count("validation"))
            && (40..80).contains(&count("test"))
    );
    for seed in 0..8 {
        let images = format!("{SHORT}wS2;bS1 /wS2;wQ wS2/;bQ /bS1;wA3 wQ/;bA2 /bQ\n");
        let sides =
            pipe(&format!("export - --split 34/33/33 --seed {seed}"), images).columns("split");
        assert!(sides.len() == 14 && sides.iter().all(|side| *side == sides[0]));
    }
    run("export data --split 80/10").refused("80/10/10");
}

#[test]
fn sample_and_unique_thin_the_rows() {
    let keys = |flags: &str| {
        run(&format!("export data --columns game,ply,position_id {flags}"))
            .ok()
            .columns("game ply position_id")
    };
    let all = keys("");
    let tenth = keys("--sample 0.1");
    assert!((0.09..0.11).contains(&(tenth.len() as f64 / all.len() as f64)));
    assert!(tenth.iter().collect::<HashSet<_>>().is_subset(&all.iter().collect()));
    assert!(
        tenth == keys("--sample 10%")
            && tenth != keys("--sample 0.1 --seed 5")
            && keys("--sample 1") == all
    );
    let mut seen = HashSet::new();
    let firsts: Vec<_> =
        all.iter().filter(|key| seen.insert(key.rsplit(' ').next())).cloned().collect();
    assert_eq!(keys("--unique"), firsts);
}
