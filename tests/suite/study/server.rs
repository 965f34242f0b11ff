//! Starts `hivetool study`, and asks it as its page does.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Folder, command};

/// A running `hivetool study`, which is killed when it is dropped.
pub struct Server {
    pub child: Child,
    pub host: String,
    pub secret: String,
}

impl Server {
    pub fn start(folder: &Folder, flags: &str) -> Self {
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
    pub fn send(&self, request: &str, headers: &str, body: impl AsRef<[u8]>) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = format!("{request} HTTP/1.0\r\n{headers}\r\n\r\n");
        stream.write_all(&[head.as_bytes(), body.as_ref()].concat()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    pub fn get(&self, path: &str) -> (u16, String) {
        self.send(&format!("GET {path}"), &format!("Host: {}", self.host), "")
    }

    pub fn post(&self, name: &str, body: impl AsRef<[u8]>) -> (u16, String) {
        let headers = format!("Host: {}\r\nContent-Length: {}", self.host, body.as_ref().len());
        self.send(&format!("POST /{}/api/{name}", self.secret), &headers, body)
    }

    /// The last line of the reply.
    pub fn answer(&self, name: &str, body: impl AsRef<[u8]>) -> Value {
        serde_json::from_str(self.post(name, body).1.lines().last().unwrap()).unwrap()
    }

    #[track_caller]
    pub fn ask(&self, name: &str, request: Value) -> Value {
        let answer = self.answer(name, request.to_string());
        answer.get("result").unwrap_or_else(|| panic!("{name}: {answer}")).clone()
    }

    #[track_caller]
    pub fn refuses(&self, name: &str, request: Value, words: &str) {
        let answer = self.answer(name, request.to_string());
        assert!(answer["error"].as_str().is_some_and(|text| text.contains(words)), "{answer}");
    }

    pub fn games(&self, selection: Value) -> Value {
        let request = json!({"selection": selection, "sort": "", "offset": 0});
        self.answer("games", request.to_string())
    }

    /// Drops a file.
    pub fn import(&self, name: &str, text: impl AsRef<[u8]>) -> Value {
        let line = format!("{}\n", json!({"name": name}));
        self.answer("import", [line.as_bytes(), text.as_ref()].concat())["result"].clone()
    }

    /// Edits a board at the node that it has gone to.
    #[track_caller]
    pub fn edit(&self, board: &Value, edit: Value) -> Value {
        self.ask("edit", json!({"board": board["id"], "node": board["focus"], "edit": edit}))
    }

    /// Makes moves that are joined by `;`.
    #[track_caller]
    pub fn play(&self, board: &Value, moves: &str) -> Value {
        moves.split(';').fold(board.clone(), |board, text| self.edit(&board, json!({"play": text})))
    }

    pub fn new_study(&self, moves: &str) -> Value {
        self.play(&self.ask("open", json!({"start": "Base"})), moves)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
