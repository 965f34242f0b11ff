//! Board Game Arena, hivegame.com's archive, BoardSpace's names and engines' logs.

use crate::support::{SHORT, case, exported, input, pipe, verdicts, warnings};

#[test]
fn a_log_from_board_game_arena_is_read_in_either_direction() {
    let lines = [
        "Ann Marie [wG1 ] places a new Grasshopper",
        "007 [bL -wG1] places a new Ladybug",
        "Ann Marie [wQ wG1-] places a new Queen Bee",
        "007 has proposed a draw",
        "Ann Marie has accepted",
    ];
    let columns = "white black site plies result ending";
    let expected = "Ann Marie 007 boardgamearena.com 3 draw agreement";
    let backwards: Vec<_> = lines.into_iter().rev().collect();
    for text in [
        lines.join("\n"),
        backwards.join("\n"),
        lines.map(|l| format!("10:02 PM {l}")).join("\n\n"),
    ] {
        assert_eq!(exported(format!("{text}\n\n{text}\n"), columns), [expected; 2], "{text}");
    }
    let conceded = format!("{}\n007 concedes the game\n", lines[..3].join("\n"));
    assert_eq!(exported(conceded, "result ending"), ["white resignation"]);
    let typo = format!("{}\n007 [xx] places\n", lines[..3].join("\n"));
    assert_eq!(verdicts(typo), ["invalid 3 bad-move"]);
}

#[test]
fn a_pass_is_added_only_where_it_is_forced_and_cannot_be_written() {
    let log = input("arena-review-translated.txt");
    assert!(exported(&log, "moves")[0].contains(";pass;"));
    assert_eq!(
        verdicts(log.replace("bo [bQ bG1-] moves a Queen Bee", "")),
        ["invalid 5 wrong-turn"]
    );
    assert_eq!(verdicts(exported(&log, "moves")[0].replace(";pass", "")), ["invalid 7 wrong-turn"]);
    assert_eq!(exported(input("arena-converted-with-a-pass.sgf"), "plies site"), ["9"]);
}

#[test]
fn a_replay_from_board_game_arena_is_one_game() {
    let packet =
        |event: &str| format!(r#"{{"table_id": "9", "time": "1710000002", "data": [{event}]}}"#);
    let played = |name: &str, notation: &str| {
        packet(&format!(
            r#"{{"type": "tokenPlayed", "args": {{"player_name": "{name}", "notation": "{notation}"}}}}"#
        ))
    };
    let moves = format!("{},\n{}", played("ann", "[wG1 ]"), played("bo", r"[bL \\wG1]"));
    let concedes = packet(r#"{"type": "playerConcedeGame", "args": {"player_name": "bo"}}"#);
    let agrees = packet(r#"{"type": "acceptDraw", "args": []}"#);
    let text = format!("[{moves}, {concedes}]\n{{\"data\": {{\"logs\": [{moves}, {agrees}]}}}}\n");
    assert_eq!(
        exported(text, "white black date moves result ending"),
        [
            r"ann bo 2024-03-09 wG1;bL \wG1 white resignation",
            r"ann bo 2024-03-09 wG1;bL \wG1 draw agreement"
        ]
    );
    let refusal = pipe("validate -", r#"{"status": "0", "error": "You have reached a limit"}"#);
    assert!(
        refusal.status == 1 && refusal.out.contains("Board Game Arena, with no game: `You have")
    );
}

#[test]
fn the_archive_of_hivegame_gives_names_ratings_and_the_tournament() {
    let archive = r#"{"games": [
        {"game_type": "MLP", "history": [["wG1", ""], ["bS1", "wG1\\"]], "conclusion": "Timeout",
         "game_status": {"Finished": {"Winner": "Black"}}, "tournament": {"name": "Made-up Cup"},
         "white_player": {"username": "ann"}, "black_player": {"username": "bo"}, "white_rating": 1620.5},
        {"game_type": "Base", "history": [], "game_status": {"Finished": "Draw"}, "tournament": null},
        {"game_type": "Base", "history": [], "game_status": "Adjudicated", "conclusion": "Forfeit",
         "tournament_game_result": {"Winner": "White"}},
        {"game_type": "Base", "history": [["wG1", ""]], "game_status": "InProgress"}]}"#;
    assert_eq!(
        exported(archive, "result ending plies white black white_rating event"),
        [
            "black timeout 2 ann bo 1620.5 Made-up Cup",
            "draw declared 0",
            "white declared 0",
            "unknown unfinished 1"
        ]
    );
    assert_eq!(pipe("convert -", archive).out.matches("[Termination \"forfeit\"]").count(), 1);
}

#[test]
fn a_player_whom_the_site_calls_a_bot_stays_one_in_every_format() {
    let game = |is_bot: bool| {
        format!(
            r#"{{"game_type": "Base", "history": [["wG1", ""]], "white_player": {{"username": "ann"}},
                "black_player": {{"username": "{is_bot}", "bot": {is_bot}}}}}"#
        )
    };
    let games = format!("[{}, {}]", game(true), game(false));
    let converted =
        ["pgn", "sgf", "jsonl"].map(|to| pipe(&format!("convert - --format {to}"), &games).out);
    for text in converted.iter().chain([&games]) {
        assert_eq!(pipe("export - --rows games --no-bots", text).columns("black"), ["false"]);
    }
}

#[test]
fn a_chat_with_a_move_to_a_message_is_a_game() {
    let chat = "04/03/2025, 21:00 - ann: wG1\n04/03/2025, 21:01 - bo: bL -wG1\n\
                04/03/2025, 21:02 - ann: wM wG1-\n04/03/2025, 21:03 - bo: resign\n";
    assert_eq!(exported(chat, "white black plies result"), ["ann bo 3 white"]);
}

#[test]
fn an_engines_log_is_one_game_for_each_newgame() {
    let log = input("engine-console.log");
    assert_eq!(verdicts(log.repeat(3)), ["valid 9"; 3]);
    let only = |keep: fn(&str) -> bool| -> String {
        log.split_inclusive('\n').filter(|line| keep(line)).collect()
    };
    let is_command = |line: &str| line.starts_with("play") || line.starts_with("newgame");
    assert_eq!(verdicts(only(is_command).repeat(2)), ["valid 9"; 2]);
    assert_eq!(verdicts(only(|line| line.starts_with(['B', 'o'])).repeat(2)), ["valid 9"; 2]);
    let commands = "newgame Base\nplay wS1\nplay bS1 wS1-\nplay wQ wQ-\nvalidmoves\nbestmove depth 1\nundo\nplay bG1 -wS1\n";
    let answers = pipe("uhp", commands).out;
    assert_eq!(exported(format!("{answers}{SHORT}"), "plies"), ["2", "6"]);
    assert_eq!(warnings(answers), ["valid"]);
}

#[test]
fn boardspaces_robots_and_guests_are_no_people() {
    let game =
        |name: &str| format!("[White \"{name}\"]\n[Black \"bo\"]\n[Result \"1-0\"]\n1. wS1\n\n");
    let robots = ["PalaBot", "MonteBot1", "AlphaBot0", "RandomBot", "TestBot 2", "Abbot"].map(game);
    assert_eq!(
        pipe("export - --rows games --no-bots", robots.concat()).columns("white"),
        ["Abbot"]
    );
    let guests = ["гость.xy", "Invitado1477", "客人1490", "guest", "Gaston"].map(game);
    assert_eq!(pipe("players - --format csv", guests.concat()).columns("player"), ["Gaston", "bo"]);
}

#[test]
fn an_unknown_sentence_is_the_win_of_the_one_player_whom_it_names() {
    let log = input("result-in-an-unlisted-language.sgf");
    let expected = [
        ("Partita vinta da dev", "black"),
        ("cleoの勝ち", "white"),
        ("Partita vinta da devon", "unknown"),
        ("cleo e dev pareggiano", "unknown"),
    ];
    for (sentence, result) in expected {
        let rows = pipe("validate - --format csv", log.replace("Partita vinta da dev", sentence));
        assert_eq!(rows.columns("result warnings"), [format!("{result} unknown-result")]);
    }
}

#[test]
fn sgf_is_written_as_boardspace_and_mzinga_need_it() {
    let sgf =
        |tags: &str, moves: &str| pipe("convert - --format sgf", format!("{tags}\n{moves}\n")).out;
    let ended = |result: &str, how: &str| {
        sgf(&format!("[Result \"{result}\"][Termination \"{how}\"]"), "1. wS1")
    };
    assert!(
        ended("0-1", "resignation")
            .ends_with("; P0[3 Start P0]\n; P0[4 Resign]\n; P0[5 Done]\n)\n")
    );
    assert!(
        ended("1-0", "resignation").ends_with("; P0[2 Done]\n; P1[3 Resign]\n; P1[4 Done]\n)\n")
    );
    assert!(ended("1-0", "timeout").ends_with("; P0[3 Start P0]\n; P0[4 WinOnTime]\n)\n"));
    assert!(ended("0-1", "timeout").contains("RE[BlackWins]\nHR[0-1]\nP0[id \"?\"]\nP1[id \"?\"]"));
    let named = sgf(
        "[White \"ann\"][Black \"anna\"][Result \"0-1\"][Date \"2024.03.09\"]",
        "1. wS1 {so (or so)\nit is}",
    );
    assert!(named.contains("DT[9 March 2024]") && named.contains("RE[BlackWins]"), "{named}");
    assert_eq!(named.lines().filter(|line| line.trim_end().ends_with(')')).count(), 1);
    assert!(pipe("convert - --format jsonl", named).out.contains(r"so (or so)\nit is"));
    let past = pipe("convert -", case("rules/cycle-of-six-plies.txt")).err;
    assert!(!past.contains("hivegame.com"), "{past}");
}
