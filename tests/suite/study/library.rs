//! The list, the explorer and the verdicts agree with the commands, and dropped games are kept.

use serde_json::{Value, json};

use super::{Server, focus, nodes};
use crate::support::{Folder, SHORT, run};

#[test]
fn the_list_and_the_explorer_agree_with_the_commands() {
    let folder = Folder::with_copies(&["data"]);
    let server = Server::start(&folder, "data --player ann");
    let query = "their beetle on my queen";
    let listed =
        run(&format!("games data --player bo --min-plies 30 --where '{query}' --format csv"));
    let found = server.games(json!({"player": ["bo"], "min_plies": 30, "where": [query]}));
    assert!(!listed.rows().is_empty());
    assert_eq!(found["result"]["selected"], listed.rows().len());
    let refusal = server.games(json!({"where": ["my quen pinned"]}));
    assert_eq!(refusal["excerpt"], json!(["my ", "quen", " pinned"]));

    for (flags, player) in [("", Value::Null), ("--white ann", json!("ann"))] {
        let first =
            run(&format!("openings data --variant Base+MLP --depth 1 --format csv {flags}"));
        let first = &first.rows()[0]["move"];
        let line =
            format!("openings data --variant Base+MLP --after {first} --depth 1 --min-games 1");
        let mut expected = run(&format!("{line} --format csv {flags}")).ok().columns("games");
        let place = json!({"start": "Base+MLP:w:", "moves": [first]});
        let found =
            server.ask("explore", json!({"place": place, "player": player, "side": "white"}));
        let moves = found["moves"].as_array().unwrap();
        let mut counts: Vec<_> = moves.iter().map(|row| row[1]["games"].to_string()).collect();
        expected.sort();
        counts.sort();
        assert!(counts.len() > 1);
        assert_eq!(counts, expected);
    }
}

#[test]
fn a_faulty_filter_is_named_as_the_form_names_it() {
    let server = Server::start(&Folder::new(), "");
    for selection in [
        json!({"since": "soon"}),
        json!({"since": "2025", "until": "2024"}),
        json!({"min_plies": 9, "max_plies": 3}),
    ] {
        let error = server.games(selection)["error"].as_str().unwrap().to_owned();
        assert!(error.starts_with("Since") || error.starts_with("Least plies"), "{error}");
        assert!(!error.contains("--"), "{error}");
    }
}

#[test]
fn a_verdict_is_that_of_review_however_the_move_was_entered() {
    let folder = Folder::with_copies(&["data"]);
    let server = Server::start(&folder, "data/club.pgn");
    let game = &crate::support::games_at(folder.path("data/club.pgn"))[0];
    let position = game.position_after(12);
    for (legal, kind) in
        position.legal_moves().into_iter().step_by(7).zip(["play", "follow", "play"])
    {
        let tried = position.spell(legal);
        let board = server.ask("open", json!({"game": 0}));
        let edit = if kind == "play" { json!({"play": tried}) } else { json!({"follow": [tried]}) };
        let request = json!({"board": board["id"], "node": nodes(&board)[12]["id"], "edit": edit});
        let node = server.ask("edit", request)["focus"].clone();
        let mut judged = server.ask("judge", json!({"board": board["id"], "node": node}));
        judged["focus"] = node;
        let verdict = &focus(&judged)["verdict"];
        let told =
            run(&format!("review data/club.pgn#1 --nodes 500 --ply 12 --try '{tried}'")).ok().out;
        let told =
            told.split("Tried: ").nth(1).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
        let [mark, text] = ["mark", "text"].map(|key| verdict[key].as_str().unwrap());
        assert!(told.starts_with(&format!("13. {tried}{mark} {text}")), "{told}\n{verdict}");
    }
}

#[test]
fn a_review_has_the_numbers_of_the_command_and_opens_before_my_worst_move() {
    let folder = Folder::with_copies(&["data"]);
    let rows = run("review data/club.pgn#1 --nodes 500 --format csv").ok().rows();
    let game = run("games data/club.pgn#1 --format csv").ok().rows().remove(0);
    for side in ["white", "black"] {
        let server = Server::start(&folder, &format!("data/club.pgn --player '{}'", game[side]));
        let board = server.ask("review", server.ask("open", json!({"game": 0}))["id"].clone());
        for (ply, row) in rows.iter().enumerate() {
            assert_eq!(
                board["review"]["chances"][ply],
                row["white_chance"].parse::<f64>().unwrap()
            );
            assert_eq!(nodes(&board)[ply + 1]["verdict"]["mark"], row["mark"]);
        }
        let mine = rows.iter().filter(|row| row["side"] == side);
        let worst =
            mine.max_by_key(|row| (1000.0 * row["loss"].parse::<f64>().unwrap()) as u32).unwrap();
        assert_eq!(board["focus"], nodes(&board)[worst["ply"].parse::<usize>().unwrap()]["id"]);
    }
}

#[test]
fn dropped_games_outlast_a_restart_and_can_be_removed_and_restored() {
    let folder = Folder::new();
    let count = |server: &Server| server.games(json!({}))["result"]["all"].clone();
    let server = Server::start(&folder, "");
    assert_eq!(server.import("two.txt", format!("{SHORT}{SHORT}Base;wG1\n"))["duplicates"], 1);
    let noted = server.import("noted.pgn", "[GameType \"Base\"]\n1. wG1 { mine }\n");
    assert!(noted["added"] == 1 && focus(&noted["board"])["comment"] == "mine");
    server.ask("remember_name", json!("ann"));

    let server = Server::start(&folder, "");
    assert_eq!(
        (count(&server), &server.ask("hello", Value::Null)["player"]),
        (json!(3), &json!("ann"))
    );
    let rows = server.games(json!({"min_plies": 2}))["result"]["rows"].clone();
    let deleted =
        server.ask("remove_games", json!({"drop": rows[0]["drop"], "number": rows[0]["number"]}));
    server.ask("remove_games", json!({"drop": "noted-pgn"}));
    assert_eq!([count(&server), count(&Server::start(&folder, ""))], [1, 1]);
    server.ask("restore_games", deleted);
    assert_eq!([count(&server), count(&Server::start(&folder, ""))], [2, 2]);
}

#[test]
fn a_copy_counts_in_the_explorer_once_its_original_is_removed() {
    let server = Server::start(&Folder::new(), "");
    let place = json!({"start": "Base:w:", "moves": []});
    let count = || server.ask("explore", json!({"place": place}))["tally"]["games"].clone();
    server.import("plain", "Base;wG1\n");
    server.import("noted", "[GameType \"Base\"]\n1. wG1 { mine }\n");
    server.import("other", "[GameType \"Base\"]\n1. wG1 { yours }\n");
    assert_eq!(count(), 1);
    server.ask("remove_games", json!({"drop": "plain"}));
    assert_eq!(count(), 1);
}

#[test]
fn every_invalid_game_of_a_dropped_file_is_reported() {
    let server = Server::start(&Folder::new(), "");
    let imported =
        server.import("a.txt", &("wS1;bS1 wS1-\n".repeat(20) + &"Base;wS1;wQ wS1-\n".repeat(30)));
    let counts = ["faults", "warnings"].map(|key| imported[key].as_array().unwrap().len());
    assert_eq!(counts, [30, 20]);
}

#[test]
fn no_message_about_a_file_or_a_query_names_a_flag() {
    let server = Server::start(&Folder::new(), "");
    let files: [(&str, &[u8]); 3] = [
        ("a.pgn", b"[White \"S\xf8ren\"]\n1. wS1\n"),
        ("b.pgn", b"1\0.\0 \0w\0S\x001\0\n\x002\0.\0 \0b\0Q\0 \0w\0S\x001\0-\0\n\0"),
        ("c.csv", b"white,black,result\nS\xf8ren,bo,1-0\n"),
    ];
    for (name, bytes) in files {
        let imported = server.import(name, bytes);
        let told = format!("{} {}", imported["faults"], imported["warnings"]);
        assert!(told.contains("as UTF-8") && !told.contains("--"), "{told}");
    }
    let error = server.games(json!({"where": ["split = 1"]}))["error"].to_string();
    assert!(error.contains("`split`") && !error.contains("--"), "{error}");
}
