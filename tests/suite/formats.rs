//! Each format in the spellings that sites, editors and people give it.

use hivetool::{Date, Ending, Game, Outcome};

use crate::support::{SHORT, case, pipe, position_strings, verdicts, warnings};

const MOVES: &str = "1. wS1\n2. bS1 wS1-\n3. wQ -wS1\n4. bQ bS1-\n5. wA1 -wQ\n6. bA1 bQ-\n";

fn game(text: &str) -> Game {
    text.parse().unwrap_or_else(|fault| panic!("{text}: {fault}"))
}

fn everything(input: impl AsRef<[u8]>) -> (String, Vec<String>) {
    (
        pipe("export - --rows games", &input).out,
        pipe("validate - --format csv", &input).columns("status warnings"),
    )
}

#[test]
fn a_file_saved_in_another_way_gives_the_same_result() {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    let samples = [
        "formats/clean.pgn",
        "formats/result-in-another-language.sgf",
        "formats/spaces-and-blank-lines.txt",
    ];
    let json = std::fs::read_to_string("data/site.json").unwrap();
    for clean in samples.map(case).into_iter().chain([json]) {
        let clean = clean.replace("ann", "Zoë").replace("\r\n", "\n");
        let marked = format!("\u{feff}{clean}");
        let spellings = [
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            clean.replace('\n', "\r\n").into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            clean.replace('\n', " \n\n").into_bytes(),
            clean.trim_end().into(),
            format!("Club night\n\n{clean}\n\n\u{1a}").into_bytes(),
            format!("```\n{clean}\n```\n").into_bytes(),
        ];
        let expected = everything(&clean);
        for (index, spelling) in spellings.iter().enumerate() {
            assert_eq!(everything(spelling), expected, "spelling {index} of {}", &clean[..30]);
        }
    }
}

#[test]
fn a_word_processor_changes_nothing() {
    for clean in
        ["formats/clean.pgn", "formats/spaces-and-blank-lines.txt", "formats/draw-agreed.sgf"]
            .map(case)
    {
        let curly = clean.replace(" \"", " “").replace('"', "”");
        let dashed = if clean.contains("GM[") { clean.clone() } else { clean.replace('-', "–") };
        for spelling in [
            clean.replace(' ', "\u{a0}"),
            clean.replace(' ', "\t"),
            clean.replace(' ', "  "),
            curly,
            dashed,
        ] {
            assert_eq!(everything(&spelling), everything(&clean), "{spelling}");
        }
        for cased in [clean.to_uppercase(), clean.to_lowercase()] {
            assert_eq!(
                everything(&cased).0.to_lowercase(),
                everything(&clean).0.to_lowercase(),
                "{cased}"
            );
        }
    }
}

#[test]
fn lists_of_moves_are_read_however_they_are_laid_out() {
    let lists = [
        MOVES,
        "wS1\nbS1 wS1-\nwQ -wS1\nbQ bS1-\nwA1 -wQ\nbA1 bQ-",
        "wS1 bS1 wS1- wQ -wS1 bQ bS1- wA1 -wQ bA1 bQ-",
        "wS1, bS1 wS1-, wQ -wS1, bQ bS1-, wA1 -wQ, bA1 bQ-",
        "wS1;\nbS1 wS1-;\nwQ -wS1;\nbQ bS1-;\nwA1 -wQ;\nbA1 bQ-;\n",
        "wS1;bS1 wS1-;wQ -wS1;bQ bS1-;wA1 -wQ;bA1 bQ-",
        "1.wS1 . 1...bS1 wS1- 2.wQ1 -wS1! bQ\nbS1- $1 3.WA1 -wq?! bA1 bQ- *",
        "1) wS1 bS1 wS1-\n2) wQ -wS1 (2. wQ /wS1 {or (so)} (2. wA1 -wS1)) bQ bS1-\n3) wA1 -wQ bA1 bQ- ; a remark\n",
        "1\twS1\tbS1 wS1-\n2\twQ -wS1\tbQ bS1-\n3\twA1 -wQ\tbA1 bQ-\n",
        "1.\nwS1\n2.\nbS1 wS1-\n3.\nwQ -wS1\n4.\nbQ bS1-\n5.\nwA1 -wQ\n6.\nbA1 bQ-\n",
        "Base; wS1 .; bS1  wS1-; wQ -wS1; bQ bS1-; wA1 -wQ; bA1 bQ-; # a remark",
        "\"Base;InProgress;White[4];wS1;bS1 wS1-;wQ -wS1;bQ bS1-;wA1 -wQ;bA1 bQ-\"",
    ];
    for list in lists {
        assert_eq!(position_strings(&game(list)), position_strings(&game(SHORT)), "{list}");
    }
}

#[test]
fn games_are_told_apart_with_or_without_tags_and_across_formats() {
    let tagged = format!("[GameType \"Base\"]\n[White \"ann\"]\n\n{MOVES}");
    let sgf = case("formats/pass.sgf");
    let closed = format!("{tagged}1-0");
    let joined = [
        (format!("{MOVES}\n{MOVES}1-0\n{MOVES}"), 3),
        (format!("{closed}{closed}\u{feff}{closed}"), 3),
        (format!("[GameType \"Base\"]\n{tagged}"), 2),
        (format!("{tagged}\nRound 2\n\n{tagged}"), 2),
        (format!("{tagged}{SHORT}{tagged}{sgf}{SHORT}"), 5),
        (format!("{tagged}{{ she played\n[White \"bo\"] before }}\n"), 1),
    ];
    for (text, games) in joined {
        assert_eq!(
            pipe("validate - --format csv", &text).columns("status"),
            vec!["valid"; games],
            "{text}"
        );
    }
}

#[test]
fn tags_are_read_with_escapes_and_without() {
    let white = |tag: &str| game(&format!("{tag}\n\n{MOVES}")).white().map(String::from);
    assert_eq!(white(r#"[White "a \"b\" \\ [c] {d}"]"#).unwrap(), r#"a "b" \ [c] {d}"#);
    assert_eq!(white(r#"[White "the "Ant" man"]"#).unwrap(), r#"the "Ant" man"#);
    assert_eq!(white(r#"[White "C:\ann\"]"#).unwrap(), r"C:\ann\");
    for tag in [
        "[ white  \"ann\" ]",
        "[White ann]",
        "[White \"ann\"",
        "[White \"ann]",
        "[White 'ann']",
        "[White \" ann \"]",
    ] {
        assert_eq!(white(tag).unwrap(), "ann", "{tag}");
    }
    assert_eq!(white("[White \"?\"]"), None);
    for rating in ["1512.5", "1,512.5", "1512,5", "1 512.5", "1.512,5", "1.5125e3"] {
        let game = game(&format!("[WhiteElo \"{rating}\"]\n{MOVES}"));
        assert_eq!(game.rating(hivetool::Color::White), Some(1512.5), "{rating}");
    }
}

#[test]
fn dates_are_read_in_many_spellings_but_never_guessed() {
    let spellings = [
        "2024.03.19",
        "2024-03-19",
        "2024/3/19",
        "20240319",
        "19-Mar-2024_18:05:00",
        "19.03.2024",
        "3/19/2024",
        "19. März 2024",
        "March 19th, 2024",
        "Tue Mar 19 23:52:40 GMT+02:00 2024",
        "19-Mar-24",
        "2024-03-19 18:05:00.5 UTC",
        "2024-03-20T01:00:00+05:00",
    ];
    for text in spellings {
        assert_eq!(
            text.parse::<Date>().map(|date| date.to_string()),
            Ok("2024-03-19".into()),
            "{text}"
        );
    }
    let dated = |date: &str| {
        let text = format!("[GameType \"Base\"]\n[Date \"{date}\"]\n{MOVES}");
        (
            game(&text).date().map(|date| date.to_string()).unwrap_or_default(),
            warnings(&text).concat(),
        )
    };
    let expected = [
        ("2024.03.??", "2024-03", "valid"),
        ("????.??.??", "", "valid"),
        ("03/03/2024", "2024-03-03", "valid"),
        ("09/03/2024", "2024", "valid ambiguous-date"),
        ("2023.02.29", "", "valid bad-date"),
        ("last week", "", "valid bad-date"),
    ];
    for (text, date, warning) in expected {
        assert_eq!(dated(text), (date.into(), warning.into()), "{text}");
    }
}

#[test]
fn oddities_draw_a_warning() {
    let pgn = |tags: &str, close: &str| format!("[GameType \"Base\"]\n{tags}\n\n{MOVES}{close}\n");
    let expected = [
        (pgn("[Result \"1-0\"]", "BlackWins"), "conflicting-result"),
        (pgn("[Termination \"resignation\"]", ""), "conflicting-result"),
        (pgn("[Result \"perhaps\"]", ""), "unknown-result"),
        (pgn("[BlackElo \"strong\"]", ""), "bad-rating"),
        (pgn("", "1-0\nWell played!"), "ignored-text"),
        (MOVES.to_owned(), "variant-inferred"),
        (SHORT.replace("White[4]", "Black[9]").trim_end().to_owned(), "wrong-turn-field"),
        (case("rules/cycle-of-six-plies.txt"), "played-past-repetition"),
        (case("formats/stored-twice.sgf"), "stored-twice"),
        (case("formats/pass.sgf").replace("; P0[17 Done ]", ""), "unconfirmed-move"),
    ];
    for (text, code) in expected {
        assert_eq!(warnings(&text), [format!("valid {code}")], "{text}");
    }
    assert_eq!(
        game(&pgn("[Result \"1-0\"]", "BlackWins")).result(),
        Some(Outcome::Win(hivetool::Color::White))
    );
}

#[test]
fn other_games_are_named_as_such() {
    let others = [
        ("[Event \"x\"]\n[Result \"1-0\"]\n\n1. e4 e5 2. Nf3 Nc6 1-0\n", "chess"),
        ("1.Nf3 d5 2.b4\n", "chess"),
        ("(;FF[4]GM[1]SZ[19];B[pd];W[dp])", "Go"),
        ("(;SZ[19];B[pd];W[dp])", "Go"),
        ("(;GM[27]SU[Hive-Ultimate 2 0 101])", "ultimate"),
    ];
    for (text, name) in others {
        let row =
            pipe("validate - --format csv", text).columns("status error_code message").concat();
        assert!(row.starts_with("unsupported other-game") && row.contains(name), "{row}");
    }
}

/// A log in which `|` parts the actions, each of which starts with its player's digit.
fn log(header: &str, actions: &str) -> String {
    let action = |(number, action): (usize, &str)| {
        format!("; P{}[{number} {}]\n", &action[..1], &action[2..])
    };
    let actions: String = actions.split('|').enumerate().map(action).collect();
    format!("(;GM[27]SU[hive]{header}\n{actions})\n")
}

const OPENING: &str = "0 Start P0|0 movedone W wS1 N 13 .|1 movedone B bS1 O 13 .|0 movedone W wQ M 13 .|1 movedone B bQ P 13 .";

#[test]
fn logs_of_every_age_give_the_same_game() {
    let logs = [
        log("", OPENING),
        log(
            "",
            "0 pick w 4 S1|0 dropb s1 N 13 .|0 done|1 move B S1 O 13 wS1-|1 done|0 dropb Q M 13 .|0 done|1 dropb q P 13 .|1 done",
        ),
        log(
            "",
            "0 movedone W wS1 Z 1 .|1 movedone B bS1 A 1 .|0 movedone W wQ Y 1 .|1 movedone B bQ B 1 .",
        ),
        log(
            "",
            "0 movedone W wS1 Z -3 .|1 movedone B bS1 1Z -3 .|0 movedone W wQ Y -3 .|1 movedone B bQ 2Z -3 .",
        ),
        log(
            "",
            "0 movedone W wS1 1A 30 .|1 movedone B bS1 A 30 .|0 movedone W wQ 2A 30 .|1 movedone B bQ B 30 .",
        ),
        log(
            "CM[1,0]",
            "0 Start P0|0 movedone B bS1 N 13 .|1 movedone W wS1 O 13 .|0 movedone B bQ M 13 .|1 movedone W wQ P 13 .",
        ),
        log(
            "",
            "0 Start P1|1 movedone B bS1 N 13 .|0 movedone W wS1 O 13 .|1 movedone B bQ M 13 .|0 movedone W wQ P 13 .",
        ),
        log(
            "",
            &format!(
                "{OPENING}|1 Done|0 Dropb wA1 L 13 .|0 Pickb L 13 wA1|0 Drop W 1 wA1|0 Reset|0 Pickb M 13 wQ|0 Dropb wQ M 13 ."
            ),
        ),
        log("", &format!("{OPENING}|0 Resign|0 Resign|0 OfferDraw|0 Done|1 DeclineDraw|1 Done")),
    ];
    for text in logs {
        let game = game(&text);
        assert_eq!(
            (position_strings(&game).pop().unwrap().as_str(), game.ending()),
            ("Base:w:wQwS1bS1bQ", Ending::Unfinished),
            "{text}"
        );
    }
    let swapped = game(&log(
        "P0[id \"ann\"]P1[id \"bo\"]P1[ranking 1247]RE[Game won by ann]",
        "0 Start P1|1 movedone B bS1 N 13 .",
    ));
    let black_wins = Some(Outcome::Win(hivetool::Color::Black));
    assert_eq!(
        (swapped.white(), swapped.rating(hivetool::Color::White), swapped.result()),
        (Some("bo"), Some(1247.0), black_wins)
    );
}

#[test]
fn faults_in_a_log_are_named() {
    let expected = [
        ("0 movedone W wA1 L 13 .|0 movedone W wA2 K 13 .", "invalid 5 wrong-turn"),
        ("0 Done", "invalid 4 pass-with-moves"),
        ("0 movedone W wA1 L 77 .", "invalid 4 one-hive"),
        ("0 movedone W wX1 L 13 .", "invalid 4 bad-move"),
        ("0 Resign|0 Done|0 movedone W wA1 L 13 .", "invalid 4 game-over"),
        ("0 Dropb wA1", "unreadable  syntax"),
        ("0 Edit", "unsupported  edited"),
    ];
    for (actions, verdict) in expected {
        assert_eq!(verdicts(log("", &format!("{OPENING}|{actions}"))), [verdict], "{actions}");
    }
    assert_eq!(verdicts(case("formats/pass.sgf").replace("; P1[15 Done ]", "")), ["valid 9"]);
    assert_eq!(
        verdicts(
            case("formats/one-step-actions.sgf").replace("\n)", "\n; P0[51 Pass]; P0[52 Done])")
        ),
        ["valid 50"]
    );
}

#[test]
fn the_winner_is_found_by_the_whole_display_name() {
    let expected = [
        ("ann", "anna", "Game won by anna", "black"),
        ("ann", "Dumbot1", "Dumbot hat gewonnen", "black"),
        ("bo1", "bo2", "Game won by bo2", "black"),
        ("guest", "bo", "客人1490获胜", "white"),
        ("ann", "guest", "Игру выиграл(а) guest.name.", "black"),
        ("guest", "guest1494", "Game won by guest", "unknown"),
        ("ann", "bo", "Game won by cleo", "unknown"),
        ("ann", "bo", "De partij is remise", "draw"),
    ];
    for (white, black, sentence, result) in expected {
        let text = log(&format!("RE[{sentence}]P0[id \"{white}\"]P1[ id \"{black}\"]"), OPENING);
        assert_eq!(pipe("validate - --format csv", text).columns("result"), [result], "{sentence}");
    }
}

#[test]
fn only_a_direct_copy_of_a_log_is_merged() {
    let [first, other_day] =
        ["DT[June 5, 2025]", "DT[June 6, 2025]"].map(|date| log(date, OPENING));
    assert_eq!(verdicts(first.repeat(3)).len(), 1);
    assert_eq!(verdicts(format!("{first}{other_day}{first}")).len(), 3);
    assert_eq!(verdicts(game(&first).to_text(hivetool::Format::Sgf).repeat(2)).len(), 2);
    let named = log("DT[June 5, 2025]GN[T!HV-ann-bo-2025-06-06-0308]", OPENING);
    assert_eq!(game(&named).date().unwrap().to_string(), "2025-06-06");
}

#[test]
fn all_three_shapes_of_hivegame_json_are_read() {
    let api = r#"{"success": true, "data": {"games": [
        {"game_type": "MLP", "history": "wG1 ;bS1 wG1\\;", "game_status": "Finished(0-1)", "conclusion": "Resigned",
         "white_id": "w", "white_rating": 1512.4, "black_rating": null, "created_at": "2025-03-09T18:05:00.123456Z"},
        {"game_type": "Base", "history": "", "game_status": "Adjudicated", "tournament_game_result": "½-½", "conclusion": "Committee"},
        {"game_type": "Base", "history": "wG1 ;", "game_status": "Adjudicated", "tournament_game_result": "0-0", "conclusion": "Forfeit"}]}}"#;
    let rows =
        pipe("export - --rows games", api).columns("variant result ending white_rating date moves");
    assert_eq!(
        rows,
        [
            "Base+MLP black resignation 1512.4 2025-03-09 wG1;bS1 wG1\\",
            "Base draw declared",
            "Base unknown unfinished   wG1"
        ]
    );

    let newer = r#"{"format": "hive-analysis", "version": 1, "game_type": "L", "root_id": 0, "nodes": [
        {"id": 0, "parent": null, "children": [2, 1], "move_delta": null, "hash": 18446744073709551615},
        {"id": 1, "parent": 0, "children": [], "move_delta": {"turn": 1, "piece": "wA1", "position": ""}},
        {"id": 2, "parent": 0, "children": [], "move_delta": {"turn": 1, "piece": "wL", "position": ""}}]}"#;
    let earliest = r#"{"tree": {"nodes": [
        {"node_id": 0, "parent": null, "value": {"turn": 1, "piece": "wL", "position": ""}},
        {"node_id": 1, "parent": 0, "value": {"turn": 2, "piece": "bP", "position": "wL-"}},
        {"node_id": 2, "parent": 0, "value": {"turn": 2, "piece": "bM", "position": "wL-"}}]}}"#;
    assert_eq!(
        pipe("export - --rows games", format!("{newer}\n{earliest}")).columns("variant moves"),
        ["Base+L wL", "Base+MLP wL;bP wL-"]
    );
    assert_eq!(
        verdicts(newer.replace(
            r#""children": [], "move_delta": {"turn": 1, "piece": "wL""#,
            r#""children": [0], "move_delta": {"piece": "wL""#
        )),
        ["unreadable  syntax"]
    );
    assert_eq!(verdicts(newer.replace("[2, 1]", "[null]")), ["unreadable  syntax"]);
    assert_eq!(
        verdicts(r#"{"success": false, "data": {"error": "no"}}"#),
        ["unreadable  not-a-record"]
    );
    assert_eq!(verdicts(r#"[{"name": "a"}, {"name": "b"}]"#), ["unreadable  not-a-record"]);
    pipe("validate -", r#"{"success": true, "data": {"games": []}}"#).refused("no game found");
}

#[test]
fn a_resignation_before_any_move_keeps_its_winner_in_sgf() {
    let game: hivetool::Game = "White: ann\nBlack: bo\nBlack resigns\n".parse().unwrap();
    let again: hivetool::Game = game.to_text(hivetool::Format::Sgf).parse().unwrap();
    assert_eq!((again.white(), again.result()), (Some("ann"), game.result()));
}
