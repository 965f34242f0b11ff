//! Which tasks a round has.

use serde_json::{Value, json};

use super::Server;
use crate::support::Folder;

fn tasks(server: &Server, study: &str, side: &str) -> Vec<Value> {
    server.ask("repertoire", json!({"study": study, "side": side}))["tasks"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn a_repertoire_takes_a_move_in_any_orientation_and_remembers_progress() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    server.new_study("wS1;bG1 wS1-;wQ -wS1;bQ bG1-");
    let round = tasks(&server, "Study-1.pgn", "black");
    assert_eq!(round[0]["answers"].as_array().unwrap().len(), 6);
    assert_eq!(round[1]["answers"], json!(["bQ bG1-"]));
    server.ask("attempt", json!({"task": round[0]["id"], "solved": true}));
    assert_eq!(tasks(&Server::start(&folder, ""), "Study-1.pgn", "black"), round[1..]);
}

#[test]
fn a_move_marked_as_a_blunder_is_wrong_and_its_line_is_not_drilled() {
    let folder = Folder::new();
    let lines = "[GameType \"Base\"]\n1. wS1 ( 1. wA1?? 2. bS1 wA1- 3. wQ -wA1 ) ( 1. wB1 $4 )\n2. bS1 wS1-??\n3. wQ -wS1\n";
    let server = Server::start(folder.write("own/studies/a.pgn", lines), "");
    let round = tasks(&server, "a.pgn", "white");
    let answers: Vec<_> = round.iter().map(|task| &task["answers"]).collect();
    assert_eq!(answers, [&json!(["wS1"]), &json!(["wQ -wS1"])]);
    assert_eq!(server.ask("answer", json!({"task": round[0], "tried": "wA1"}))["is_right"], false);
}

#[test]
fn a_second_repertoire_from_the_same_start_asks_for_its_first_move() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    server.new_study("wS1");
    server.new_study("wG1");
    server.ask(
        "attempt",
        json!({"task": tasks(&server, "Study-1.pgn", "white")[0]["id"], "solved": true}),
    );
    assert_eq!(tasks(&server, "Study-2.pgn", "white")[0]["answers"], json!(["wG1"]));
}

#[test]
fn the_tasks_that_were_failed_come_first_on_the_next_day() {
    let folder = Folder::with_copies(&["data"]);
    let game = folder.run("convert data/club.pgn --min-plies 60 --format uhp").ok().out;
    folder.write("own/studies/long.pgn", game.lines().next().unwrap());
    let server = Server::start(&folder, "data/club.pgn");
    for (call, request) in
        [("repertoire", json!({"study": "long.pgn", "side": "white"})), ("mistakes", json!("ann"))]
    {
        let round = || server.ask(call, request.clone())["tasks"].as_array().unwrap().clone();
        let mut tried = Vec::new();
        for _ in 0..2 {
            for task in round() {
                let solved = ![12, 15, 19].contains(&tried.len());
                server.ask(
                    "attempt",
                    json!({"task": task["id"], "game": task["game"], "solved": solved}),
                );
                tried.push(task["id"].clone());
            }
        }
        let a_day_earlier = |line: &str| {
            let mut attempt: Value = serde_json::from_str(line).unwrap();
            attempt["time"] = json!(attempt["time"].as_u64().unwrap() - 24 * 3600);
            format!("{attempt}\n")
        };
        folder.write(
            "own/progress.jsonl",
            folder.read("own/progress.jsonl").lines().map(a_day_earlier).collect::<String>(),
        );
        let first: Vec<_> = round().into_iter().take(3).map(|task| task["id"].clone()).collect();
        assert!([12, 15, 19].iter().all(|&failed| first.contains(&tried[failed])), "{call}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_repertoire_takes_little_memory() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut position =
        hivetool::Position::new(hivetool::Variant::BASE, hivetool::RuleSet::Standard);
    let mut text = String::from("Base");
    for _ in 0..5_000 {
        let mut moves = position.legal_moves();
        random.shuffle(&mut moves);
        let goes_on = |&legal: &_| crate::support::after(&position, legal).outcome().is_none();
        let legal = moves.into_iter().find(goes_on).unwrap();
        text += &format!(";{}", position.spell(legal));
        position.play(legal).unwrap();
    }
    let folder = Folder::new();
    let server = Server::start(folder.write("own/studies/long.pgn", text + "\n"), "");
    let peak = || {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap();
        status
            .split("VmHWM:")
            .nth(1)
            .unwrap()
            .split_whitespace()
            .next()
            .unwrap()
            .parse::<u64>()
            .unwrap()
    };
    let before = peak();
    assert_eq!(tasks(&server, "long.pgn", "white").len(), 10);
    assert!(peak() - before < 30 << 10, "{before} KiB, and then {}", peak());
}
