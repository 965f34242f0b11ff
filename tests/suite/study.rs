//! The server of `study`, asked as its page asks it. `.ci/check_study.py` drives the page itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Folder, ROOT, command, run};

/// A running `hivetool study`, which is killed when it is dropped.
struct Server {
    child: Child,
    host: String,
    secret: String,
}

impl Server {
    fn start(folder: &Folder, flags: &str) -> Self {
        let line = format!("study --no-open --data-dir own --nodes 500 {flags}");
        let mut command = command(&folder.path(""), &line);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let parts: Vec<_> = address.split('/').collect();
        let server = Self { child, host: parts[2].into(), secret: parts[3].into() };
        while server.games(json!({}))["result"]["is_loading"] == true {
            std::thread::sleep(Duration::from_millis(10));
        }
        server
    }

    /// The status and the whole response. HTTP/1.0 keeps the body in one piece.
    fn send(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(stream, "{request} HTTP/1.0\r\n{headers}\r\n\r\n{body}").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.send(&format!("GET {path}"), &format!("Host: {}", self.host), "")
    }

    fn post(&self, name: &str, body: &str) -> (u16, String) {
        let headers = format!("Host: {}\r\nContent-Length: {}", self.host, body.len());
        self.send(&format!("POST /{}/api/{name}", self.secret), &headers, body)
    }

    /// The last line of the reply.
    fn answer(&self, name: &str, body: &str) -> Value {
        serde_json::from_str(self.post(name, body).1.lines().last().unwrap()).unwrap()
    }

    #[track_caller]
    fn ask(&self, name: &str, request: Value) -> Value {
        let answer = self.answer(name, &request.to_string());
        answer.get("result").unwrap_or_else(|| panic!("{name}: {answer}")).clone()
    }

    #[track_caller]
    fn refuses(&self, name: &str, request: Value, words: &str) {
        let answer = self.answer(name, &request.to_string());
        assert!(answer["error"].as_str().is_some_and(|text| text.contains(words)), "{answer}");
    }

    fn games(&self, selection: Value) -> Value {
        let request = json!({"selection": selection, "sort": "", "offset": 0});
        self.answer("games", &request.to_string())
    }

    fn save(&self, moves: &[&str], file: &Value) -> Value {
        self.ask("save", json!({"document": document(moves), "file": file}))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn document(moves: &[&str]) -> Value {
    json!({"format": "hivetool-game", "version": 1, "variant": "Base", "moves": moves})
}

fn saved_moves(folder: &Folder) -> Vec<String> {
    folder.run("export own/studies --rows games").ok().columns("moves")
}

#[test]
fn it_answers_only_with_its_secret_under_its_own_name() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let Server { host, secret, .. } = &server;
    assert!(host.starts_with("127.0.0.1:"));
    assert_ne!(Server::start(&folder, "").secret, *secret);

    let (status, page) = server.get(&format!("/{secret}/"));
    assert_eq!(status, 200);
    assert!(page.contains("default-src 'none'") && page.contains("frame-ancestors 'none'"));
    let wrong = "0".repeat(secret.len());
    for path in ["/", "//", "/study.js", &format!("/{wrong}/"), &format!("/{}/", &secret[..31])] {
        let (status, response) = server.get(path);
        assert_eq!(status, 403, "{path}");
        assert!(!response.contains(secret));
    }

    let port = &host["127.0.0.1:".len()..];
    let status = |headers: &str| server.send(&format!("POST /{secret}/api/hello"), headers, "").0;
    assert_eq!(status(&format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}")), 200);
    assert_eq!(status(&format!("Host: hive.example:{port}")), 403);
    assert_eq!(status("Host: 127.0.0.1:1"), 403);
    assert_eq!(status("Accept: */*"), 403);
    for origin in ["http://hive.example", "null", "http://127.0.0.1:1"] {
        assert_eq!(status(&format!("Host: {host}\r\nOrigin: {origin}")), 403, "{origin}");
    }
}

#[test]
fn it_serves_no_file_but_its_own() {
    let folder = Folder::new();
    folder.write("private.pgn", "1. wS1\n").write("own/other.pgn", "1. wS1\n");
    let server = Server::start(&folder, "");
    server.save(&["wG1"], &Value::Null);
    for path in ["private.pgn", "../private.pgn", "own/studies/Study-1.pgn", "%2e%2e/private.pgn"] {
        assert_eq!(server.get(&format!("/{}/{path}", server.secret)).0, 404, "{path}");
    }
    for name in ["../other.pgn", folder.path("private.pgn").to_str().unwrap()] {
        server.refuses("load", json!(name), "there is no study");
        server.refuses("delete", json!(name), "there is no study");
    }
    let answer = server.games(json!({"position": "@private.pgn"}));
    assert!(answer["error"].as_str().unwrap().contains("`@private.pgn`"), "{answer}");
}

#[test]
fn bad_requests_are_refused_in_words() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let headers = format!("Host: {}\r\nContent-Length: {}", server.host, (64 << 20) + 1);
    let (status, response) =
        server.send(&format!("POST /{}/api/import", server.secret), &headers, "");
    assert!(status == 413 && response.contains("64 MiB"), "{response}");
    assert_eq!(server.get(&format!("/{}/api/hello", server.secret)).0, 405);
    let calls = "place setup analyze appraise play judge review explore games game import load save \
                 delete pgn mistakes repertoire attempt absent";
    for name in calls.split(' ') {
        for body in ["", "{", "[[]]", "-1", "{\"place\": 3}"] {
            let (status, response) = server.post(name, body);
            assert!(status == 400 && response.contains("\"error\""), "{name} {body}: {response}");
        }
    }
    server.refuses(
        "place",
        json!({"start": "Base", "moves": ["wS1", "wS2 wS1-"]}),
        "cannot be played",
    );
    server.refuses("game", json!(0), "no such game");
    let place = json!({"start": "Base", "moves": []});
    server.refuses("play", json!({"place": place, "level": 0, "seed": 0}), "from 1 to 10");
    server.refuses("judge", json!({"place": place, "ply": 9, "tried": "wS1"}), "no such ply");
}

#[test]
fn two_servers_never_overwrite_each_other() {
    let folder = Folder::new();
    let [first, second] = [(); 2].map(|()| Server::start(&folder, ""));
    let original = first.save(&["wS1"], &Value::Null);
    assert_eq!(second.ask("load", original["name"].clone())["file"], original);
    assert_eq!(first.save(&["wS1", "bS1 wS1-"], &original)["name"], original["name"]);
    assert_eq!(second.save(&["wS1", "bG1 wS1-"], &original)["name"], "Study-2.pgn");
    assert_eq!(saved_moves(&folder), ["wS1;bS1 wS1-", "wS1;bG1 wS1-"]);
}

#[test]
fn a_file_that_someone_else_wrote_opens_as_a_copy() {
    let folder = Folder::new();
    folder.write("own/studies/typed.pgn", "1. wS1\nSee my notebook.\n");
    let loaded = Server::start(&folder, "").ask("load", json!("typed.pgn"));
    assert_eq!((&loaded["document"]["moves"], &loaded["file"]), (&json!(["wS1"]), &Value::Null));
}

#[test]
fn a_kill_while_saving_leaves_the_old_study_or_the_new() {
    let folder = Folder::new();
    let mut file = Server::start(&folder, "").save(&["wS1"], &Value::Null);
    for round in 0..12 {
        let server = Server::start(&folder, "");
        file = server.ask("load", file["name"].clone())["file"].clone();
        let moves = [["wG1"], ["wS1"]][round % 2];
        let body = json!({"document": document(&moves), "file": file}).to_string();
        let mut stream = TcpStream::connect(&server.host).unwrap();
        let Server { host, secret, .. } = &server;
        let head = format!("Host: {host}\r\nContent-Length: {}", body.len());
        write!(stream, "POST /{secret}/api/save HTTP/1.0\r\n{head}\r\n\r\n{body}").unwrap();
        std::thread::sleep(Duration::from_micros(150 * round as u64));
        drop(server);
        let saved = saved_moves(&folder);
        assert!(saved == ["wS1"] || saved == ["wG1"], "{saved:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported_and_costs_nothing() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let file = server.save(&["wS1"], &Value::Null);
    let staged = folder.path("own/studies/.hivetool-study");
    std::os::unix::fs::symlink("/dev/full", &staged).unwrap();
    server.refuses("save", json!({"document": document(&["wG1"]), "file": file}), "No space left");
    std::fs::remove_file(staged).unwrap();
    assert_eq!(saved_moves(&folder), ["wS1"]);
    assert_eq!(server.save(&["wG1"], &file)["name"], file["name"]);
}

#[test]
fn the_list_and_the_explorer_agree_with_the_commands() {
    let folder = Folder::with_copies(&["data"]);
    let server = Server::start(&folder, "data --player ann");
    let query = "their beetle on my queen";
    let listed =
        run(&format!("games data --player bo --min-plies 30 --where '{query}' --format csv"));
    let found =
        &server.games(json!({"player": ["bo"], "min_plies": "30", "where": [query]}))["result"];
    assert!(!listed.rows().is_empty());
    assert_eq!(found["selected"], listed.rows().len());
    assert_eq!(
        server.games(json!({"where": ["my quen pinned"]}))["excerpt"],
        json!(["my ", "quen", " pinned"])
    );

    for (flags, player) in [("", Value::Null), ("--white ann", json!("ann"))] {
        let first =
            run(&format!("openings data --variant Base+MLP --depth 1 --format csv {flags}"));
        let first = &first.rows()[0]["move"];
        let line =
            format!("openings data --variant Base+MLP --after {first} --depth 1 --min-games 1");
        let mut expected = run(&format!("{line} --format csv {flags}")).ok().columns("games");
        let place = json!({"start": "Base+MLP", "moves": [first]});
        let found =
            server.ask("explore", json!({"place": place, "player": player, "side": "white"}));
        let moves = found["moves"].as_array().unwrap();
        let mut counts: Vec<_> =
            moves.iter().map(|row| row["record"]["games"].to_string()).collect();
        expected.sort();
        counts.sort();
        assert!(counts.len() > 1);
        assert_eq!(counts, expected);
    }
}

#[test]
fn a_tried_move_gets_the_verdict_of_review() {
    let folder = Folder::with_copies(&["data"]);
    let server = Server::start(&folder, "data/club.pgn");
    let game = server.ask("game", json!(0));
    let rows = run("review data/club.pgn#1 --nodes 500 --format csv").ok().rows();
    let review = server.ask("review", game.clone());
    for (ply, row) in rows.iter().enumerate() {
        let position = &review["positions"][ply];
        assert_eq!(position["chance"], row["white_chance"].parse::<f64>().unwrap());
        assert_eq!(position["verdict"]["mark"], row["mark"]);
    }
    let place = json!({"start": game["variant"], "moves": game["moves"]});
    let marked = rows.iter().position(|row| !row["explanation"].is_empty()).unwrap();
    let judge =
        |tried: &str| server.ask("judge", json!({"place": place, "ply": marked, "tried": tried}));
    assert_eq!(judge(&rows[marked]["best"])["loss"], 0.0);
    let verdict = judge(&rows[marked]["move"]);
    assert!(verdict["text"].as_str().unwrap().contains(&rows[marked]["explanation"]));
}

#[test]
fn a_repertoire_takes_a_move_in_any_orientation_and_remembers_progress() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let file = server.save(&["wS1", "bG1 wS1-", "wQ -wS1", "bQ bG1-"], &Value::Null);
    let request = json!({"name": file["name"], "as_white": false});
    let tasks = server.ask("repertoire", request.clone())["tasks"].clone();
    assert_eq!(tasks[0]["answers"].as_array().unwrap().len(), 6);
    assert_eq!(tasks[1]["answers"], json!(["bQ bG1-"]));
    server.ask("attempt", json!({"task": tasks[0]["id"], "solved": true}));
    drop(server);
    assert_eq!(Server::start(&folder, "").ask("repertoire", request)["tasks"], json!([tasks[1]]));
}

#[test]
fn a_stored_study_and_its_progress_open_whole() {
    let folder = Folder::new();
    for name in ["studies/Lines-1.pgn", "progress.jsonl"] {
        let stored = std::fs::read(format!("{ROOT}/tests/stored/study/{name}")).unwrap();
        folder.write(format!("own/{name}"), stored);
    }
    let server = Server::start(&folder, "");
    let loaded = server.ask("load", json!("Lines-1.pgn"));
    assert_eq!(loaded["file"]["name"], "Lines-1.pgn");
    assert_eq!(loaded["document"]["side_lines"][0]["comments"][0]["text"], "Sharper");
    // The first task was solved in a far future, the third failed long ago, and the second is new.
    let round = server.ask("repertoire", json!({"name": "Lines-1.pgn", "as_white": true}));
    let last_moves =
        round["tasks"].as_array().unwrap().iter().map(|task| &task["place"]["moves"][1]);
    assert_eq!(last_moves.collect::<Vec<_>>(), ["bA1 wS1-", "bG1 wS1-"]);
    assert_eq!(round["next_due"], 9_000_000_000_u64 + 20 * 3600);
}
