//! The folders of `fix` and `publish`: no run, finished or killed, costs the user a file.

use std::process::Stdio;
use std::time::Duration;

use crate::publish::files;
use crate::standings::record;
use crate::support::{Folder, command, games_at};

const ONE: &str = "Base;wS1;bS1 wS1-\n";
const TWO: &str = "Base;wG1;bG1 wG1-\n";
const EDITED: &str = "Base;wA1;bA1 wA1-\n";

fn two_rounds() -> Folder {
    let folder = Folder::new();
    folder.write("round-1/a.txt", ONE).write("round-2/a.txt", TWO);
    folder
}

/// The first move of each game among the copies.
fn copied(folder: &Folder) -> Vec<String> {
    let mut moves = folder.run("export out --rows games").columns("moves");
    for moves in moves.iter_mut() {
        moves.truncate(3);
    }
    moves.sort();
    moves
}

#[test]
fn a_copy_follows_its_original_until_it_is_edited() {
    let folder = two_rounds();
    let line = "fix round-1 --out-dir out";
    for text in [ONE, ONE, TWO] {
        folder.write("round-1/a.txt", text);
        assert_eq!(folder.run(line).ok().err, "note: wrote 1 file to out\n");
        assert_eq!(folder.read("out/a.txt"), text);
    }
    folder.write("out/a.txt", EDITED).write("round-1/a.txt", ONE);
    assert!(folder.run(line).ok().err.contains("a.txt is kept"));
    assert_eq!(folder.read("out/a.txt"), EDITED);
    std::fs::remove_file(folder.path("out/a.txt")).unwrap();
    folder.run(line).ok();
    assert_eq!(folder.read("out/a.txt"), ONE);
}

#[test]
fn a_file_of_the_users_is_kept_and_named() {
    let folder = two_rounds();
    folder.write("out/a.txt", EDITED).write("round-1/a.txt", ONE);
    assert!(folder.run("fix round-1 --out-dir out").ok().err.contains("a.txt is kept"));
    assert_eq!(folder.read("out/a.txt"), EDITED);
}

#[test]
fn with_a_further_round_each_game_counts_once() {
    for second in ["round-2", "round-1 round-2"] {
        for (edit, first_game) in [(ONE, "wS1"), (EDITED, "wA1")] {
            let folder = two_rounds();
            folder.run("fix round-1 --out-dir out").ok();
            folder.write("out/a.txt", edit);
            for inputs in [second, "round-1 round-2", "round-2", "round-1"] {
                folder.run(&format!("fix {inputs} --out-dir out")).ok();
                let mut expected = [first_game, "wG1"];
                expected.sort_unstable();
                assert_eq!(copied(&folder), expected, "{second}, then {inputs}");
            }
        }
    }
}

#[test]
fn the_copy_of_a_renamed_file_goes_and_that_of_a_deleted_one_stays() {
    let folder = two_rounds();
    folder.write("round-1/b.txt", TWO).run("fix round-1 --out-dir out").ok();
    std::fs::rename(folder.path("round-1/a.txt"), folder.path("round-1/c.txt")).unwrap();
    std::fs::remove_file(folder.path("round-1/b.txt")).unwrap();
    let notes = folder.run("fix round-1 --out-dir out").ok().err;
    assert!(notes.contains("b.txt is kept") && !notes.contains("a.txt"), "{notes}");
    assert_eq!(folder.names("out"), [".hivetool-copies.txt", "b.txt", "c.txt"]);
}

#[test]
fn copies_without_a_manifest_are_adopted() {
    let folder = two_rounds();
    folder.write("out/a.txt", ONE);
    assert_eq!(
        folder.run("fix round-1 round-2 --out-dir out").ok().err,
        "note: wrote 2 files to out\n"
    );
    assert_eq!(copied(&folder), ["wG1", "wS1"]);

    folder.write("other/a.txt", ONE).run("fix round-1 --out-dir other").ok();
    folder.write("round-1/a.txt", TWO).run("fix round-1 --out-dir other").ok();
    assert_eq!(folder.read("other/a.txt"), TWO);
}

#[test]
fn a_folder_of_copies_may_lie_among_the_inputs() {
    let folder = two_rounds();
    for _ in 0..2 {
        folder.run("fix . --out-dir out").ok();
        assert_eq!(copied(&folder), ["wG1", "wS1"]);
    }
}

#[test]
fn a_site_without_its_manifest_is_adopted() {
    let folder = Folder::new();
    folder
        .write("a.pgn", record(1, "ann", "bo", "1-0", ""))
        .run("publish a.pgn --out-dir site")
        .ok();
    let before = files(&folder, "site");
    std::fs::remove_file(folder.path("site/hivetool-manifest.txt")).unwrap();
    folder.run("publish a.pgn --out-dir site").ok();
    assert!(files(&folder, "site") == before);
}

/// Kills a run so long after its manifest has first changed, or at once. Says whether it cut the
/// last step short.
fn kill(folder: &Folder, line: &str, manifest: &str, delay: Option<Duration>) -> bool {
    let before = folder.read(manifest);
    let mut run = command(&folder.path(""), line);
    let mut child = run.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let staging = folder.path("out/.hivetool-staging");
    let is_due =
        || if delay.is_some() { folder.read(manifest) != before } else { staging.exists() };
    while !is_due() && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    std::thread::sleep(delay.unwrap_or_default());
    child.kill().unwrap();
    child.wait().unwrap();
    staging.exists() && folder.read(manifest) != before
}

#[test]
fn a_killed_run_moves_no_file_of_the_users_and_the_next_completes_it() {
    let commands = [("publish", "out/hivetool-manifest.txt"), ("fix", "out/.hivetool-copies.txt")];
    for (command, manifest) in commands {
        let folder = Folder::new();
        let own = ["CNAME", "games/notes.txt", "players/photos/ann.png"];
        for name in own {
            folder.write(format!("out/{name}"), "mine");
        }
        let run = |version: usize| {
            for round in 1..=150 {
                let game = record(round, &format!("ann {version} {}", round % 9), "bo", "1-0", "");
                folder.write(format!("in/{round}.pgn"), game);
            }
            format!("{command} in --out-dir out")
        };
        let whole = [0, 1].map(|version| {
            folder.run(&run(version)).ok();
            files(&folder, "out")
        });
        let delays = (0..23).map(|step| Some(Duration::from_micros(step * step * 25)));
        let mut cut_short = 0;
        for (attempt, delay) in delays.chain([None]).enumerate() {
            cut_short += usize::from(kill(&folder, &run(attempt % 2), manifest, delay));
            for name in own {
                assert_eq!(folder.read(&format!("out/{name}")), "mine");
            }
            for (path, bytes) in
                files(&folder, "out").iter().filter(|(path, _)| !path.contains("hivetool"))
            {
                assert!(whole.iter().any(|files| files.get(path) == Some(bytes)), "{path}");
            }
            assert!(command == "fix" || folder.path("out/index.html").is_file());
            assert!(command == "publish" || games_at(folder.path("out")).len() == 150);
            folder.run(&run(attempt % 2)).ok();
            assert!(files(&folder, "out") == whole[attempt % 2], "{command}, after {delay:?}");
        }
        println!("{command}: {cut_short} of 24 kills struck in the last step");
    }
}
