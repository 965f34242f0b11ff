//! An edit is saved or refused, and what was stored opens whole.

use std::io::Write;
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};

use super::{Server, focus, nodes};
use crate::support::{Folder, ROOT};

fn saved_moves(folder: &Folder) -> Vec<String> {
    folder.run("export own/studies --rows games").ok().columns("moves")
}

fn comment(text: &str, before: &str) -> Value {
    json!({"comment": {"text": text, "before": before, "continues": false}})
}

/// A data folder with the files of a sample.
pub fn stored(sample: &str) -> Folder {
    let folder = Folder::with_copies(&[&format!("tests/stored/{sample}")]);
    std::fs::rename(folder.path("tests/stored").join(sample), folder.path("own")).unwrap();
    folder
}

#[test]
fn two_servers_never_overwrite_each_other() {
    let folder = Folder::new();
    let [first, second] = [(); 2].map(|()| Server::start(&folder, ""));
    let original = first.new_study("wS1");
    let other = second.ask("open", json!({"study": original["file"]}));
    assert_eq!(first.play(&original, "bS1 wS1-")["file"], original["file"]);
    let copy = second.play(&other, "bG1 wS1-");
    assert!(copy["file"] == "Study-2.pgn" && copy["remarks"][0].is_string());
    assert_eq!(saved_moves(&folder), ["wS1;bS1 wS1-", "wS1;bG1 wS1-"]);
}

#[test]
fn two_pages_share_a_study_and_keep_both_comments() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let first = server.new_study("wS1");
    let second = server.ask("open", json!({"study": first["file"]}));
    server.edit(&first, comment("one", ""));
    assert_eq!(nodes(&server.edit(&second, comment("two", "")))[1]["comment"], "one\ntwo");
    assert_eq!(folder.names("own/studies"), ["Study-1.pgn"]);
}

#[test]
fn a_file_that_someone_else_wrote_opens_as_a_copy() {
    let folder = Folder::new();
    let text = "1. wS1\nSee my notebook.\n";
    folder.write("own/studies/typed.pgn", text);
    let server = Server::start(&folder, "");
    let board = server.ask("open", json!({"study": "typed.pgn"}));
    assert_eq!(server.play(&board, "bS1 wS1-")["file"], "Study-1.pgn");
    assert_eq!(folder.read("own/studies/typed.pgn"), text);
}

#[test]
fn a_comment_that_ends_with_a_space_makes_no_copy() {
    let folder = Folder::new();
    folder.write("own/studies/Old-1.pgn", "[GameType \"Base\"]\n\n1. wS1\n{ by 1.2  }\n");
    let server = Server::start(&folder, "");
    server.edit(&server.new_study("wS1"), comment("new ", ""));
    let server = Server::start(&folder, "");
    for name in folder.names("own/studies") {
        assert_eq!(
            server.play(&server.ask("open", json!({"study": name})), "bS1 wS1-")["file"],
            name
        );
    }
}

#[test]
fn only_looking_makes_no_file_and_a_title_names_one() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let board = server.ask("open", json!({"start": "Base"}));
    let board = server.edit(&board, json!({"follow": ["wS1", "bS1 wS1-"]}));
    assert!(board["file"].is_null() && !folder.path("own/studies").exists());
    assert_eq!(server.edit(&board, json!({"mark": "!"}))["title"], "Study 1");
    server.edit(&board, json!({"details": {"tags": [["Title", "My spiders"]]}}));
    assert_eq!(folder.names("own/studies"), ["My-spiders-1.pgn"]);
    assert_eq!(saved_moves(&folder), ["wS1;bS1 wS1-"]);
}

#[test]
fn moves_after_the_end_of_a_game_that_was_played_are_a_side_line() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let board = &server.import("a.pgn", "[GameType \"Base\"]\n1. wS1\n2. bS1 wS1-\n1-0\n")["board"];
    let file = server.edit(board, comment("Resigned early.", ""))["file"].clone();
    let server = Server::start(&folder, "");
    let board = server.play(&server.ask("open", json!({"study": file})), "wQ -wS1");
    assert_eq!(saved_moves(&folder), ["wS1;bS1 wS1-"]);
    assert_eq!(server.edit(&board, json!("make_main"))["stated"], "white_wins");
    assert_eq!(saved_moves(&folder), ["wS1;bS1 wS1-;wQ -wS1"]);
}

#[test]
fn a_kill_while_saving_leaves_the_old_study_or_the_new() {
    let folder = Folder::new();
    let file = Server::start(&folder, "").new_study("wS1")["file"].clone();
    for round in 0..12 {
        let server = Server::start(&folder, "");
        let board = server.ask("open", json!({"study": file}));
        let body = json!({"board": board["id"], "node": 1, "edit": {"mark": "!"}}).to_string();
        let mut stream = TcpStream::connect(&server.host).unwrap();
        let Server { host, secret, .. } = &server;
        let head = format!("Host: {host}\r\nContent-Length: {}", body.len());
        write!(stream, "POST /{secret}/api/edit HTTP/1.0\r\n{head}\r\n\r\n{body}").unwrap();
        std::thread::sleep(Duration::from_micros(150 * round));
        drop(server);
        assert_eq!(saved_moves(&folder), ["wS1"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_refuses_the_edit_and_costs_nothing() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let board = server.new_study("wS1");
    let staged = folder.path("own/studies/.hivetool-study");
    std::os::unix::fs::symlink("/dev/full", &staged).unwrap();
    server.refuses(
        "edit",
        json!({"board": board["id"], "node": 1, "edit": "delete"}),
        "No space left",
    );
    std::fs::remove_file(staged).unwrap();
    assert_eq!(server.play(&board, "bS1 wS1-")["file"], board["file"]);
    assert_eq!(saved_moves(&folder), ["wS1;bS1 wS1-"]);
}

#[test]
fn a_study_of_1_2_and_its_progress_open_whole() {
    let folder = stored("study");
    let server = Server::start(&folder, "");
    let board = server.ask("open", json!({"study": "Lines-1.pgn"}));
    assert_eq!(
        (&board["file"], &nodes(&board)[4]["comment"]),
        (&json!("Lines-1.pgn"), &json!("Sharper"))
    );
    // The first task was solved in a far future, the third failed long ago, and the second is new.
    let round = server.ask("repertoire", json!({"study": "Lines-1.pgn", "side": "white"}));
    let last_moves =
        round["tasks"].as_array().unwrap().iter().map(|task| &task["place"]["moves"][1]);
    assert_eq!(last_moves.collect::<Vec<_>>(), ["bA1 wS1-", "bG1 wS1-"]);
    assert_eq!(round["next_due"], 9_000_000_000_u64 + 20 * 3600);
}

#[test]
fn a_stored_folder_with_arrows_dropped_games_and_a_name_opens_whole() {
    let folder = stored("study-with-tree");
    let server = Server::start(&folder, "");
    assert_eq!(server.ask("hello", Value::Null)["player"], "ann");
    assert_eq!(server.games(json!({}))["result"]["drops"], json!([["club-pgn", 1]]));
    let board = server.ask("open", json!({"study": "Arrows-1.pgn"}));
    assert_eq!(focus(&board)["comment"], "Two lines,\nand [brackets].");
    assert_eq!(focus(&board)["arrows"], json!([[[0, 0], [1, 0]]]));
    let text = std::fs::read_to_string(format!(
        "{ROOT}/tests/stored/study-with-tree/studies/Arrows-1.pgn"
    ));
    assert_eq!(server.ask("pgn", board["id"].clone())[1], text.unwrap());
    let round = server.ask("repertoire", json!({"study": "Arrows-1.pgn", "side": "white"}));
    assert_eq!(round["next_due"], 9_000_000_000_u64 + 20 * 3600);
}
