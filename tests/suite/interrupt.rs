//! Ctrl-C and other signals, while the real binary reads a pipe that stays open.

use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{BINARY, Folder, SHORT, command};

const SIGHUP: i32 = 1;
const SIGINT: i32 = 2;
const SIGTERM: i32 = 15;

/// Under `nohup` the tests, and all that they start, ignore a hangup.
fn signals() -> Vec<i32> {
    let hangup = Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().signal();
    let hangup = hangup.filter(|_| cfg!(target_os = "linux"));
    [SIGINT, SIGTERM].into_iter().chain(hangup).collect()
}

fn is_temporary(name: &str) -> bool {
    name.starts_with(".hivetool-")
}

/// Interrupts a run once a file with such a name is there, and gives the signal that ended it.
fn interrupt(
    folder: &Folder,
    line: &str,
    signal: i32,
    is_awaited: fn(&str) -> bool,
) -> Option<i32> {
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
        let kill = format!("kill -{signal} {}", child.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
    });
    child.wait().unwrap().signal()
}

#[test]
fn a_signal_leaves_the_old_output_and_nothing_else() {
    let folder = Folder::new();
    folder.write("out.csv", "old");
    for signal in signals() {
        assert_eq!(interrupt(&folder, "export - -o out.csv", signal, is_temporary), Some(signal));
        assert_eq!(folder.names(""), ["out.csv"]);
        assert_eq!(folder.read("out.csv"), "old");
    }
}

#[test]
fn ctrl_c_leaves_only_whole_games_in_a_folder() {
    let folder = Folder::new();
    let status = interrupt(&folder, "convert - --out-dir .", SIGINT, |name| name.ends_with(".pgn"));
    assert_eq!(status, Some(SIGINT));
    let whole = folder.read("00001-game.pgn");
    for name in folder.names("") {
        assert!(!is_temporary(&name) && folder.read(&name) == whole, "{name}");
    }
}

#[test]
fn a_signal_ends_the_engines_of_a_match() {
    for signal in signals() {
        let folder = Folder::new();
        folder.write("engine.sh", "echo $$ > started\nmv started pid\nexec sleep 100\n");
        let line = "match --engine 'sh engine.sh' --engine 'sh engine.sh' --timeout 90";
        assert_eq!(interrupt(&folder, line, signal, |name| name == "pid"), Some(signal));
        let probe = format!("kill -0 {} 2>/dev/null", folder.read("pid").trim());
        assert!(!Command::new("sh").args(["-c", &probe]).status().unwrap().success());
    }
}

#[test]
fn a_hangup_that_is_ignored_stays_ignored() {
    let folder = Folder::new();
    let script = format!("trap '' HUP; exec '{BINARY}' export - -o out.csv");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).current_dir(folder.path("")).stdin(Stdio::piped());
    let mut child = shell.stderr(Stdio::null()).spawn().unwrap();
    while folder.names("").is_empty() {
        std::thread::sleep(Duration::from_millis(5));
    }
    let kill = format!("kill -{SIGHUP} {}", child.id());
    Command::new("sh").args(["-c", &kill]).status().unwrap();
    child.stdin.take().unwrap().write_all(SHORT.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(folder.read("out.csv").lines().count(), 8);
}
