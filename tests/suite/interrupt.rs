//! Ctrl-C, while the real binary reads a pipe that stays open.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{Folder, SHORT, command};

fn is_temporary(name: &str) -> bool {
    name.starts_with(".hivetool-")
}

/// Interrupts a run once a file with such a name is there, and gives its exit status.
fn interrupt(folder: &Folder, line: &str, is_awaited: fn(&str) -> bool) -> Option<i32> {
    let mut child = command(&folder.path(""), line).stdin(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // This fails if the run ends first.
        scope.spawn(|| stdin.write_all(SHORT.repeat(20_000).as_bytes()));
        let start = Instant::now();
        while !folder.names("").iter().any(|name| is_awaited(name)) {
            if start.elapsed() > Duration::from_secs(60) {
                child.kill().unwrap();
                break;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        let kill = format!("kill -INT {}", child.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
    });
    child.wait().unwrap().code()
}

#[test]
fn ctrl_c_leaves_the_old_output_and_nothing_else() {
    let folder = Folder::new();
    folder.write("out.csv", "old");
    assert_eq!(interrupt(&folder, "export - -o out.csv", is_temporary), Some(130));
    assert_eq!(folder.names(""), ["out.csv"]);
    assert_eq!(folder.read("out.csv"), "old");
}

#[test]
fn ctrl_c_leaves_only_whole_games_in_a_folder() {
    let folder = Folder::new();
    let status = interrupt(&folder, "convert - --out-dir .", |name| name.ends_with(".pgn"));
    assert_eq!(status, Some(130));
    let whole = folder.read("00001-game.pgn");
    for name in folder.names("") {
        assert!(!is_temporary(&name) && folder.read(&name) == whole, "{name}");
    }
}
