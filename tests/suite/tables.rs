//! Tables of games, and the tables that hivetool writes.

use crate::support::{Folder, SHORT, exported, pipe, run, verdicts, warnings};

#[test]
fn a_column_of_games_is_read_with_the_columns_beside_it() {
    let game = SHORT.trim_end();
    let moves = "wS1;bS1 wS1-;wQ -wS1;bQ bS1-;wA1 -wQ;bA1 bQ-";
    let tables = [
        format!("white,black,date,result,game\n\"Smith, Ann\",bo,2024-03-09,0-1,{game}\n"),
        format!("Moves\tWhite player\tBlack\tDate\tWinner\r\n{moves}\tSmith, Ann\tbo\t9 March 2024\tbo\r\n"),
        format!("Our games\n\nWhite;Black;Game;Result;Date\nSmith, Ann;bo;\"{game}\";0:1;2024.03.09\n;;;;\n"),
        format!("sep=;\nWhite;Black;Game;Result;Date\nSmith, Ann;bo;{game};black;2024.03.09"),
        format!("\tWhite\tDate\tResult\tuhp\n0\tSmith, Ann\t2024-03-09\tBlackWins\t{game}\n"),
        format!("| White | Date | Result | Game |\n|---|---|---|---|\n| Smith, Ann | 2024-03-09 | 0-1 | `{game}` |\n"),
        "white,date,result,pgn\n\"Smith, Ann\",2024-03-09,0-1,\"1. wS1 {\"\"so\"\"}\n2. bS1 wS1-\n3. wQ -wS1 4. bQ bS1- 5. wA1 -wQ 6. bA1 bQ-\"\n".into(),
    ];
    for table in tables {
        assert_eq!(verdicts(&table), ["valid 6"], "{table}");
        assert_eq!(
            exported(&table, "white date result"),
            ["Smith, Ann 2024-03-09 black"],
            "{table}"
        );
        let folder = Folder::new();
        folder.write("in/games.csv", &table);
        assert_eq!(folder.run("export in --rows games").columns("plies"), ["6"], "{table}");
    }
}

#[test]
fn a_bad_row_is_reported_with_its_line_and_spares_the_others() {
    let row = format!("ann,bo,1-0,{SHORT}");
    let heading = "white,black,result,game\n";
    let table =
        format!("{heading}{row}ann,bo,1-0,lost\n\"cleo,bo,0-1,{SHORT}{heading}dev,BYE,1-0,\n{row}");
    let rows = pipe("validate - --format csv", table).columns("status plies error_line");
    assert_eq!(rows, ["valid 6", "invalid 0 3", "valid 6", "valid 0", "valid 6"]);
}

#[test]
fn cells_without_a_heading_are_not_dropped_silently() {
    assert_eq!(warnings(format!("ann,bo,{SHORT}").repeat(2)), ["valid ignored-text"; 2]);
    assert_eq!(warnings(SHORT.replace('\n', ",ann,bo\n")), ["valid ignored-text"]);
    assert_eq!(warnings(SHORT.replace('\n', ",,\n")), ["valid"]);
    assert_eq!(exported(SHORT.replace('\n', "\t0-1\n"), "result"), ["black"]);
}

#[test]
fn an_export_of_games_reads_back_whole_when_it_is_named() {
    let columns = "variant white black white_rating black_rating date site event plies result ending moves recorded_result";
    let inputs = "data tests/cases/formats tests/stored/games.pgn";
    let expected = run(&format!("export {inputs} --rows games")).columns(columns);
    for flags in ["", "--excel"] {
        let table = run(&format!("export {inputs} --rows games {flags}")).out;
        assert_eq!(exported(table, columns), expected, "{flags}");
    }
    let lines = run(&format!("export {inputs} --rows games --format jsonl")).out;
    assert_eq!(exported(lines, columns), expected);
}

#[test]
fn what_hivetool_wrote_into_a_folder_adds_no_game() {
    let folder = Folder::with_copies(&["data"]);
    let outputs = [
        "export --rows games -o data/a.csv",
        "export --rows games --excel -o data/b.csv",
        "export --rows games -o data/e.jsonl",
        "export --columns ply,move -o data/f.csv",
        "export --columns move -o data/g.csv",
        "export --columns legal_move_list,pinned -o data/h.csv",
        "tactics --puzzles -o data/i.csv",
        "tactics --puzzles -o data/j.txt",
        "openings -o data/k.csv",
        "openings -o data/l.txt",
        "validate -o data/m.csv",
        "players -o data/n.csv",
        "stats --by first-move -o data/o.csv",
        "show -o data/p.txt",
    ];
    for line in outputs {
        folder.run(&format!("{line} data/logs.zip")).ok();
    }
    let report = folder.run("stats data --format json").json();
    assert_eq!(
        (report["games"]["found"].as_u64(), report["files"]["skipped"].as_u64()),
        (Some(300), Some(15))
    );
    assert_eq!(
        folder.run("validate data/k.csv --format csv").columns("error_code"),
        ["not-a-record"]
    );
}

#[test]
fn a_table_that_would_lose_games_is_refused_whole() {
    let tables = [
        ("White,Black,Result,White,Black,Result\nann,bo,1-0,cy,dev,0-1\n".to_owned(), "White"),
        (
            "White,Black,Result,Return game\nann,bo,1-0,0-1\ncy,dev,1-0,1-0\n".to_owned(),
            "Return game",
        ),
        (format!("Game 1,Game 2\n{0},{0}\n", SHORT.trim_end()), "Game 2"),
        (format!("White,Black,Points,Moves\nann,bo,1-0,{SHORT}"), "Points"),
    ];
    for (table, column) in tables {
        let run = pipe("validate - --format csv", &table);
        assert_eq!(run.columns("error_code"), ["bad-table"], "{table}");
        assert!(run.out.contains(column), "{}", run.out);
    }
}

#[test]
fn a_cell_that_can_be_read_in_two_ways_is_a_fault_of_its_row() {
    for row in ["ann,White,,White", "ann,bo,01-Feb,", "ann,bo,1-0,bo", "\",bo,1-0,"] {
        let table = format!("White,Black,Result,Winner\ncy,dev,1-0,cy\n{row}\ncy,dev,,dev\n");
        let codes = pipe("validate - --format csv", table).columns("status error_code");
        assert_eq!(codes, ["valid", "unreadable ambiguous-cell", "valid"], "{row}");
    }
}

#[test]
fn players_may_be_called_white_and_black() {
    assert_eq!(
        exported("White,Black,Result\nann,bo,1-0\nBlack,White,0-1\n", "white result"),
        ["ann white", "Black black"]
    );
}

#[test]
fn a_command_that_needs_valid_games_and_finds_none_says_why() {
    let bad = SHORT.replace("bQ bS1-", "bQ -wQ");
    for command in
        ["stats", "export", "convert", "games", "openings", "players", "standings", "tactics"]
    {
        pipe(&format!("{command} -"), &bad).refused("no valid game found: -");
        pipe(&format!("{command} - --min-plies 99"), SHORT).ok();
    }
    assert_eq!(
        ["validate", "fix", "show", "review"]
            .map(|command| pipe(&format!("{command} -"), &bad).status == 2),
        [false; 4]
    );
}
