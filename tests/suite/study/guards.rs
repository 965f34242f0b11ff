//! Who may use the server, and what it refuses.

use serde_json::json;

use super::Server;
use crate::support::Folder;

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
    for path in
        ["/", "//", "/study/main.js", &format!("/{wrong}/"), &format!("/{}/", &secret[..31])]
    {
        let (status, response) = server.get(path);
        assert_eq!(status, 403, "{path}");
        assert!(!response.contains(secret));
    }

    let port = &host["127.0.0.1:".len()..];
    let status = |headers: &str| {
        let headers = format!("{headers}\r\nContent-Length: 4");
        server.send(&format!("POST /{secret}/api/hello"), &headers, "null").0
    };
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
    server.new_study("wG1");
    for path in ["private.pgn", "../private.pgn", "own/studies/Study-1.pgn", "%2e%2e/private.pgn"] {
        assert_eq!(server.get(&format!("/{}/{path}", server.secret)).0, 404, "{path}");
    }
    for name in ["../other.pgn", folder.path("private.pgn").to_str().unwrap()] {
        server.refuses("open", json!({"study": name}), "there is no file");
        for call in ["delete_study", "restore_study", "restore_games"] {
            server.refuses(call, json!(name), "there is no file");
        }
        server.refuses("remove_games", json!({"drop": name}), "there is no file");
    }
    assert!(server.games(json!({"position": "@private.pgn"}))["error"].is_string());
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
    let types = include_str!("../../../web/types.d.ts").lines();
    let calls: Vec<_> =
        types.filter_map(|line| Some(line.split_once(": { request")?.0.trim())).collect();
    assert!(calls.len() > 20);
    for name in calls.into_iter().chain(["absent"]) {
        for body in ["", "{", "[[]]", "-1", "{\"place\": 3}"] {
            let (status, response) = server.post(name, body);
            assert!(status == 400 && response.contains("\"error\""), "{name} {body}: {response}");
        }
    }
    let board = server.new_study("wS1");
    let at = |node: u64, edit| json!({"board": board["id"], "node": node, "edit": edit});
    server.refuses("edit", at(1, json!({"play": "wS2 wS1-"})), "cannot be played");
    server.refuses("edit", at(1, json!({"arrow": [[i32::MIN, 0], [0, 0]]})), "not on the board");
    server.refuses("edit", at(0, json!({"mark": "!"})), "no such move");
    server.refuses("edit", at(9, json!("delete")), "no such move");
    server.refuses("edit", at(1, json!("resign")), "no game against the engine");
    server.refuses("judge", json!({"board": board["id"], "node": 0}), "no move to judge");
    server.refuses("open", json!({"game": 0}), "no such game");
    server.refuses("open", json!({"board": 9}), "no longer open");
    let terms = json!({"side": "white", "level": 0, "seed": 0});
    let sparring = json!({"sparring": {"start": "Base", "date": "2024", "terms": terms}});
    server.refuses("open", sparring, "from 1 to 10");
}

#[cfg(target_os = "linux")]
#[test]
fn a_browser_in_a_snap_gets_a_private_file_that_it_can_read() {
    use std::io::BufRead;
    use std::os::unix::fs::PermissionsExt;
    use std::process::Stdio;

    let folder = Folder::new();
    folder.write("snap/firefox/marker", "").write("bin/xdg-open", "#!/bin/sh\n");
    std::fs::set_permissions(folder.path("bin/xdg-open"), PermissionsExt::from_mode(0o755))
        .unwrap();
    let mut command = crate::support::command(&folder.path(""), "study --data-dir own");
    command.env("HOME", folder.path("")).env("PATH", folder.path("bin"));
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    // Its note comes once the browser is started.
    std::io::BufReader::new(child.stderr.take().unwrap()).read_line(&mut String::new()).unwrap();
    let names = folder.names("");
    child.kill().unwrap();
    child.wait().unwrap();
    let launcher = names.iter().find(|name| name.starts_with("hivetool-")).unwrap();
    assert!(folder.read(launcher).contains("url=http://127.0.0.1:"));
    assert_eq!(folder.path(launcher).metadata().unwrap().permissions().mode() & 0o077, 0);
}
