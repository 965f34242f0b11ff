//! Each game of an event counts once, however its folder is kept.

use fastrand::Rng;
use hivetool::Variant;

use crate::containers::zip;
use crate::publish;
use crate::support::{Folder, pipe, random_game};
use crate::workbooks::{ods, xlsx};

const HEADING: &str = "Round,White,Black,Result\n";
const MOVES: &str = "1. wS1\n2. bS1 wS1-\n";
const RANKING: &str = "player rank points games buchholz sb";

struct Pairing {
    round: usize,
    white: String,
    black: String,
    result: &'static str,
    moves: String,
}

fn random_pairings(random: &mut Rng) -> Vec<Pairing> {
    let mut names = ["ann", "bo", "Zoë", "dev", "eli", "fay"];
    let mut pairings = Vec::new();
    for round in 1..=random.usize(2..6) {
        random.shuffle(&mut names);
        for pair in names.chunks(2) {
            let game = random_game(Variant::BASE, random.usize(2..7), random);
            let moves = (1..).zip(game.positions().zip(game.moves()));
            pairings.push(Pairing {
                round,
                white: pair[0].into(),
                black: pair[1].into(),
                result: ["1-0", "0-1", "1/2-1/2"][random.usize(..3)],
                moves: moves
                    .map(|(ply, (at, played))| format!("{ply}. {}\n", at.spell(played)))
                    .collect(),
            });
        }
    }
    pairings
}

fn sheet(pairings: &[Pairing]) -> String {
    let row = |Pairing { round, white, black, result, .. }: &Pairing| {
        format!("{round},{white},{black},{result}\n")
    };
    HEADING.to_owned() + &pairings.iter().map(row).collect::<String>()
}

/// Only a scoresheet that has a row may leave the result to it.
fn scoresheet(pairing: &Pairing, has_row: bool, random: &mut Rng) -> String {
    let Pairing { round, white, black, result, moves } = pairing;
    let result = if has_row && random.bool() { "*" } else { result };
    match random.u8(..3) {
        0 => format!(
            "[Round \"{round}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n\n{moves}"
        ),
        1 => format!("Round {round}, board 2\n{white} vs {black}\n{moves}{result}\n"),
        _ => {
            format!("Runde: {round}\nWeiß: {white}\nSchwarz: {black}\nErgebnis: {result}\n{moves}")
        }
    }
}

/// The files of an event, each with a name that puts it anywhere in the order.
fn random_files(pairings: &[Pairing], random: &mut Rng) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    let rows = [0, pairings.len(), random.usize(..pairings.len())][random.usize(..3)];
    // The first is the whole sheet, and the others are copies of it from earlier weeks.
    for version in 0..if rows > 0 { random.usize(1..4) } else { 0 } {
        let table = sheet(&pairings[..if version == 0 { rows } else { random.usize(1..=rows) }]);
        files.push(match random.u8(..3) {
            0 => ("csv", table.into_bytes()),
            1 => ("xlsx", xlsx(&table)),
            _ => ("ods", ods(&table)),
        });
    }
    for (number, pairing) in pairings.iter().enumerate() {
        let has_row = number < rows;
        for _ in 0..random.usize(usize::from(!has_row)..3) {
            files.push(("txt", scoresheet(pairing, has_row, random).into_bytes()));
        }
    }
    files.push(("jpg", [&b"\xff\xd8\xff\xe0"[..], &vec![0; 3 << 20]].concat()));
    random.shuffle(&mut files);
    (10..)
        .zip(files)
        .map(|(number, (extension, bytes))| (format!("{number}.{extension}"), bytes))
        .collect()
}

#[test]
fn standings_are_the_same_however_an_event_is_kept() {
    for seed in 0..20 {
        let random = &mut Rng::with_seed(seed);
        let pairings = random_pairings(random);
        let flags = "--tiebreak buchholz,sb --system swiss --format csv";
        let ranking = |run: crate::support::Run| {
            let mut rows = run.ok().columns(RANKING);
            rows.sort();
            rows
        };
        let expected = ranking(pipe(&format!("standings - {flags}"), sheet(&pairings)));
        let folder = Folder::new();
        let check = |inputs: &str| {
            assert_eq!(
                ranking(folder.run(&format!("standings {inputs} {flags}"))),
                expected,
                "seed {seed}: {inputs}"
            );
        };
        let mut files = random_files(&pairings, random);
        for (name, bytes) in &files {
            folder.write(format!("club/{name}"), bytes);
        }
        check("club");
        random.shuffle(&mut files);
        check(&files.iter().map(|(name, _)| format!("club/{name} ")).collect::<String>());

        let outputs = [
            "publish --out-dir club/site",
            "fix --out-dir club/fixed",
            "publish --out-dir club/site",
            "standings -o club/table.csv",
            "export --rows games -o club/games.csv",
        ];
        for line in outputs {
            folder.run(&format!("{line} club")).ok();
        }
        assert!(!folder.path("club/fixed/site").exists());
        for input in ["club", "club/fixed", "club/site"] {
            check(input);
        }
        let all = publish::files(&folder, "club").into_iter();
        let all = all.map(|(name, bytes)| (format!("club/{name}"), bytes));
        let mut all: Vec<_> = all.filter(|(name, _)| folder.path(name).is_file()).collect();
        random.shuffle(&mut all);
        folder.write(
            "club.zip",
            zip(&all.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).collect::<Vec<_>>()),
        );
        check("club.zip");
        let rated = |input: &str| {
            folder.run(&format!("players {input} --format csv")).ok().columns("player games")
        };
        assert_eq!(rated("club.zip"), rated("club"), "seed {seed}");
    }
}

fn typed(values: &str) -> String {
    format!("{}\n{MOVES}\n", values.replace(", ", "\n"))
}

#[test]
fn a_scoresheet_joins_the_row_of_its_date_and_not_of_another() {
    let folder = Folder::new();
    folder
        .write("a.csv", "Date,White,Black,Result\n2025-02-04,ann,bo,1-0\n2025-03-04,ann,bo,0-1\n");
    folder.write(
        "b.txt",
        typed("White: ann, Black: bo, Date: 2025-03-05")
            + &typed("White: ann, Black: bo, Date: 2025-06-10"),
    );
    let mut rows = folder.run("export . --rows games").columns("date result plies");
    rows.sort();
    assert_eq!(rows, ["2025-02-04 white 0", "2025-03-05 black 2", "2025-06-10 unknown 2"]);
}

#[test]
fn a_scoresheet_never_becomes_a_further_game_by_accident() {
    let cases = [
        ("White: ann, Black: bo", "several rows"),
        ("Round: 1, White: bo, Black: ann, Result: 0-1", "the other way round"),
    ];
    for (values, words) in cases {
        let folder = Folder::new();
        folder
            .write("a.csv", format!("{HEADING}1,ann,bo,1-0\n2,ann,bo,0-1\n"))
            .write("b.txt", typed(values));
        let run = folder.run("standings . --format csv").ok();
        assert_eq!(run.columns("points games"), ["1 2"; 2], "{values}");
        assert!(run.err.contains("b.txt#1") && run.err.contains(words), "{}", run.err);
        assert_eq!(folder.run("convert . --format jsonl").ok().out.lines().count(), 3);
    }
}

#[test]
fn a_pairing_that_repeats_many_times_is_joined_row_by_row() {
    let folder = Folder::new();
    let rounds = 1..=5_000;
    folder.write(
        "a.csv",
        HEADING.to_owned()
            + &rounds.clone().map(|round| format!("{round},ann,bo,1-0\n")).collect::<String>(),
    );
    let game = |round| format!("[Round \"{round}\"]\n[White \"ann\"]\n[Black \"bo\"]\n\n{MOVES}\n");
    folder.write("b.pgn", rounds.rev().map(game).collect::<String>());
    let report = folder.run("stats . --format json").ok().json();
    assert_eq!(
        [&report["games"]["found"], &report["games"]["joined_rows"], &report["results"]["white"]],
        [5_000; 3]
    );
}

#[test]
fn standings_that_cannot_be_right_say_so_and_are_not_published() {
    let rows = format!("{HEADING}1,ann,bo,1-0\n1,cy,dev,1-0\n2,ann,cy,1-0\n2,bo,dev,\n");
    for (name, wrong) in [
        ("copy.csv", rows.replace("cy,dev,1-0", "cy,dev,0-1")),
        ("a.csv", rows.replace("2,bo,dev,", "2,ann,dev,1-0")),
    ] {
        let folder = Folder::new();
        folder.write("in/a.csv", &rows).run("publish in --out-dir site").ok();
        let site = publish::files(&folder, "site");
        let run = folder.write(format!("in/{name}"), wrong).run("standings in");
        assert!(
            run.status == 1 && run.out.starts_with("These standings cannot be right"),
            "{}",
            run.out
        );
        assert_eq!(folder.run("publish in --out-dir site").status, 1);
        assert!(publish::files(&folder, "site") == site);
        folder.run("publish in --out-dir site --front ratings").ok();
    }
}

#[test]
fn a_result_in_one_version_of_a_sheet_beats_an_open_pairing_in_another() {
    let folder = Folder::new();
    folder.write("old.csv", format!("{HEADING}1,ann,bo,1-0\n2,bo,ann,\n"));
    let run = folder
        .write("new.xlsx", xlsx(&format!("{HEADING}1,ann,bo,1-0\n2,bo,ann,0-1\n")))
        .run("standings . --format csv")
        .ok();
    assert_eq!(run.columns("player points"), ["ann 2", "bo 0"]);
    assert!(run.err.contains("repeats 2 rows"), "{}", run.err);
}

#[test]
fn aliases_that_make_a_player_their_own_opponent_stop_the_standings() {
    let folder = Folder::new();
    folder
        .write("a.csv", format!("{HEADING}1,ann,bo,1-0\n2,ann,cy,1-0\n"))
        .write("names", "ann,bo\n");
    folder.run("standings a.csv --aliases names").refused("a.csv#1");
    let run = folder.run("players a.csv --aliases names --format csv").ok();
    assert_eq!(run.columns("rated_games"), ["1"; 2]);
    assert!(run.err.contains("own-opponent"), "{}", run.err);
}

#[test]
fn a_copy_of_hivetools_that_was_edited_is_named() {
    let folder = Folder::new();
    folder
        .write("club/a.csv", format!("{HEADING}1,ann,bo,1-0\n"))
        .run("fix club --out-dir club/fixed")
        .ok();
    let run = folder
        .write("club/fixed/a.csv", format!("{HEADING}1,ann,bo,0-1\n"))
        .run("standings club --format csv")
        .ok();
    assert_eq!(run.columns("player points"), ["ann 1", "bo 0"]);
    assert!(run.err.contains("warning[edited-output]: club/fixed/a.csv"), "{}", run.err);
}

#[test]
fn rows_that_come_too_late_to_be_joined_are_faults() {
    let run = pipe(
        "validate - --format csv",
        format!("{}{HEADING}1,ann,bo,1-0\n", typed("White: ann, Black: bo")),
    );
    assert_eq!(run.columns("status error_code"), ["valid", "unreadable late-row"]);
}

#[test]
fn headings_and_the_top_of_a_file_give_values() {
    let text = format!(
        "Event: Spring cup\nDate: 2025-03-01\n\nRound 3, board 1\nann vs bo\n{MOVES}\nRound 4\n\nAnn Lee vs cy 0-1\n{MOVES}\ndev vs bo\n{MOVES}"
    );
    let columns = "event date round white black result";
    let run =
        pipe(&format!("export - --rows games --columns {}", columns.replace(' ', ",")), text).ok();
    let expected = ["3 ann bo unknown", "4 Ann Lee cy black", "4 dev bo unknown"];
    assert_eq!(run.columns(columns), expected.map(|rest| format!("Spring cup 2025-03-01 {rest}")));
}

#[test]
fn a_link_survives_a_repair_and_a_corrected_result_where_only_the_row_names_the_event() {
    let page_with = |scoresheet: String| {
        let folder = Folder::new();
        folder
            .write("in/a.csv", "Event,Round,White,Black,Result\nCup,1,ann,bo,1-0\n")
            .write("in/b.txt", scoresheet);
        folder.run("publish in --out-dir site").ok();
        folder.names("site/games").into_iter().find(|name| name.ends_with(".html")).unwrap()
    };
    let right = typed("Round: 1, White: ann, Black: bo, Result: 1-0");
    for wrong in [right.replace("bS1", "wS2"), right.replace("1-0", "0-1")] {
        assert_eq!(page_with(wrong), page_with(right.clone()));
    }
}
