//! Thousands of random edits, undos, reviews, reloads and restarts lose nothing.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use hivetool::{GameTree, NodeId};
use serde_json::{Value, json};

use super::{Server, nodes};
use crate::support::Folder;
use crate::tree::random_comment;

const STUDIES: usize = 10;
const STEPS: usize = 300;

/// The moves that lead to each node of a board, each followed by `;`.
fn paths(board: &Value) -> HashMap<u64, String> {
    let mut paths = HashMap::<u64, String>::new();
    for node in nodes(board) {
        let before = node["parent"].as_u64().map(|parent| &paths[&parent]);
        let path = before.map(|path| format!("{path}{};", node["text"].as_str().unwrap()));
        paths.insert(node["id"].as_u64().unwrap(), path.unwrap_or_default());
    }
    paths
}

/// What a page shows of a board, without the ids and the verdicts that are not stored.
fn shown(board: &Value) -> Value {
    let paths = paths(board);
    let path = |id: &Value| &paths[&id.as_u64().unwrap()];
    let describe = |node: &Value| {
        let notes = ["comment", "marks", "arrows", "is_engine_line"].map(|key| &node[key]);
        json!([path(&node["id"]), notes])
    };
    let nodes: Vec<_> = nodes(board).iter().map(describe).collect();
    json!([nodes, path(&board["tree"]["end"]), board["tags"], board["stated"], board["result"]])
}

/// The user's own moves and notes, each as its path, its kind and its value.
fn work(board: &Value) -> BTreeSet<(String, &'static str, String)> {
    let paths = paths(board);
    let mut engines = BTreeSet::new();
    let mut work = BTreeSet::new();
    for node in nodes(board) {
        let id = node["id"].as_u64().unwrap();
        if node["is_engine_line"] == true
            || node["parent"].as_u64().is_some_and(|id| engines.contains(&id))
        {
            engines.insert(id);
            continue;
        }
        for kind in ["text", "comment", "marks", "arrows"] {
            work.extend(node.get(kind).map(|value| (paths[&id].clone(), kind, value.to_string())));
        }
    }
    work
}

/// Compares the board with its file, as the library reads that.
fn check_file(board: &Value, text: &str) {
    let tree: GameTree = text.parse().unwrap();
    let mut waiting = vec![NodeId::ROOT];
    for shown in nodes(board) {
        let node = tree.node(waiting.pop().unwrap()).unwrap();
        waiting.extend(node.children().iter().rev());
        let spelled =
            node.parent().map(|id| tree.position(id).unwrap().spell(node.played().unwrap()));
        let notes = node.notes();
        let count = |key: &str| shown[key].as_array().map_or(0, Vec::len);
        assert_eq!(shown["text"], spelled.unwrap_or_default(), "{text}");
        let comment = notes.comment().replace(['\0', '\u{202e}'], "\u{fffd}");
        assert_eq!(shown["comment"].as_str().unwrap_or(""), comment, "{text}");
        assert_eq!(
            [count("marks"), count("arrows")],
            [notes.marks.len(), notes.arrows.len()],
            "{text}"
        );
    }
    assert!(waiting.is_empty(), "{text}");
}

/// An edit at a node, and the kind of note there that it may replace.
fn random_edit(
    server: &Server,
    board: &Value,
    node: &Value,
    random: &mut Rng,
) -> (Value, &'static str) {
    let cell = |random: &mut Rng| [random.i32(-3..4), random.i32(-3..4)];
    let edit = match random.u8(..20) {
        0 => json!("delete"),
        1 => json!("promote"),
        2 => json!("make_main"),
        3..=5 => {
            let before = node["comment"].as_str().unwrap_or("");
            let text = random_comment(random);
            return (
                json!({"comment": {"text": text, "before": before, "continues": false}}),
                "comment",
            );
        }
        6 => return (json!({"mark": random.choice(["!", "?", "??"])}), "marks"),
        7 => return (json!({"arrow": [cell(random), cell(random)]}), "arrows"),
        8 => {
            let tag = random.choice(["Title", "White", "Round"]);
            let stated = random.choice([None, Some("white_resigns"), Some("draw")]).unwrap();
            json!({"details": {"tags": [[tag, random_comment(random)]], "stated": stated}})
        }
        9 if random.u8(..3) == 0 && nodes(board).len() > 1 => {
            server.ask("review", board["id"].clone());
            json!("add_review")
        }
        kind => {
            let path = &paths(board)[&node["id"].as_u64().unwrap()];
            let place = json!({"start": board["tree"]["start"], "moves": path.split_terminator(';').collect::<Vec<_>>()});
            let position = server.ask("position", place);
            let text = random
                .choice(position["legal"].as_array().unwrap())
                .map_or(&json!("pass"), |own| &own["text"])
                .clone();
            if kind == 10 { json!({"follow": [text]}) } else { json!({"play": text}) }
        }
    };
    (edit, "")
}

#[test]
fn after_each_step_the_file_is_the_board_and_nothing_of_the_users_is_lost() {
    let mut random = Rng::with_seed(32);
    let folder = Folder::with_copies(&["data"]);
    let start = || Server::start(&folder, "data/club.pgn --max-plies 30");
    let mut server = start();
    let mut changes = 0;
    for study in 0..STUDIES {
        let sources = [
            json!({"start": "Base+MLP"}),
            json!({"game": study / 3}),
            json!({"start": "Base+P:b:bA1wPwQbQ"}),
        ];
        let opened = server.ask("open", sources[study % 3].clone());
        let mut board = server.edit(&opened, json!("save"));
        let file = |board: &Value| {
            folder.read(&format!("own/studies/{}", board["file"].as_str().unwrap()))
        };
        // The files and the boards that undo and redo must bring back.
        let mut history = [Vec::new(), Vec::new()];
        for _ in 0..STEPS {
            let before = (file(&board), shown(&board));
            let last = nodes(&board).iter().find(|node| node["id"] == board["tree"]["end"]);
            let node = if random.u8(..3) == 0 { last } else { random.choice(nodes(&board)) }
                .unwrap()
                .clone();
            let request =
                |edit: &Value| json!({"board": board["id"], "node": node["id"], "edit": edit});
            match random.u8(..100) {
                0 => {
                    drop(server);
                    server = start();
                    board = server.ask("open", json!({"study": board["file"]}));
                    history = [Vec::new(), Vec::new()];
                    assert_eq!((file(&board), shown(&board)), before);
                }
                1..5 => {
                    board = server.ask("open", json!({"board": board["id"]}));
                    assert_eq!((file(&board), shown(&board)), before);
                }
                roll @ 5..20 => {
                    let way = usize::from(roll >= 15);
                    board = server.ask("edit", request(&json!((["undo", "redo"][way]))));
                    let expected =
                        history[way].pop().inspect(|_| history[1 - way].push(before.clone()));
                    assert_eq!((file(&board), shown(&board)), expected.unwrap_or(before));
                }
                _ => {
                    let (edit, replaced) = random_edit(&server, &board, &node, &mut random);
                    let answer = server.answer("edit", request(&edit).to_string());
                    let after = answer.get("result").unwrap_or(&board).clone();
                    let here = &paths(&board)[&node["id"].as_u64().unwrap()];
                    for (path, kind, value) in work(&board).difference(&work(&after)) {
                        let is_meant = edit == "delete" && path.starts_with(here)
                            || path == here && *kind == replaced;
                        assert!(
                            is_meant,
                            "{edit} at {here} lost {kind} {value} at {path}\n{}",
                            before.0
                        );
                    }
                    board = after;
                    if file(&board) != before.0 {
                        history[0].push(before);
                        history[1].clear();
                        changes += 1;
                    }
                }
            }
            check_file(&board, &file(&board));
        }
        assert_eq!(folder.names("own/studies").len(), study + 1);
    }
    assert!(changes > 1_500, "{changes}");
}
