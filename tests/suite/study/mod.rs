//! The server of `study`, asked as its page asks it. `.ci/check_study.py` drives the page itself.

mod drills;
mod guards;
mod library;
mod random_edits;
mod saving;
mod server;

use serde_json::Value;
use server::Server;

fn nodes(board: &Value) -> &[Value] {
    board["tree"]["nodes"].as_array().unwrap()
}

/// The node that a board has gone to.
fn focus(board: &Value) -> &Value {
    nodes(board).iter().find(|node| node["id"] == board["focus"]).unwrap()
}
