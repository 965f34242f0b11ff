//! A site's files. `.ci/check_pages.py` clicks through one in a browser.

use std::collections::BTreeMap;

use crate::standings::record;
use crate::support::Folder;

pub fn files(folder: &Folder, name: &str) -> BTreeMap<String, Vec<u8>> {
    let entries =
        walkdir::WalkDir::new(folder.path(name)).min_depth(1).into_iter().map(Result::unwrap);
    let file = |entry: walkdir::DirEntry| {
        let path = entry
            .path()
            .strip_prefix(folder.path(name))
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/");
        (path, std::fs::read(entry.path()).unwrap_or_default())
    };
    entries.map(file).collect()
}

fn with_players(names: &[&str]) -> Folder {
    let folder = Folder::new();
    folder.write(
        "a.pgn",
        (1..)
            .zip(names)
            .map(|(round, name)| record(round, name, "bo", "1-0", ""))
            .collect::<String>(),
    );
    folder
}

#[test]
fn any_name_makes_a_safe_and_unique_file_name() {
    let long = "x".repeat(300);
    let names = [
        "CON", "com1", "../../up", "a/b", "a:b", "a-b-2", "Zoë", "zoe", "李", "王", "index",
        "nul.txt", &long,
    ];
    let folder = with_players(&names);
    folder.run("publish a.pgn --out-dir site").ok();
    let expected = format!(
        "a-b-2-2 a-b-2 a-b bo nul-txt player-2 player-com1 player-con player-index player up {} zoe-2 zoe",
        &long[..40]
    );
    assert_eq!(folder.names("site/players").join(" ").replace(".html", ""), expected);
}

#[test]
fn a_site_is_the_same_on_any_number_of_threads_and_shares_its_scripts() {
    let folder = Folder::with_copies(&["data"]);
    let [one, three] = [1, 3].map(|threads| {
        folder.run(&format!("publish data --out-dir site{threads} --threads {threads}")).ok();
        files(&folder, &format!("site{threads}"))
    });
    assert!(one == three);
    let page = String::from_utf8(one["games/300.html"].clone()).unwrap();
    assert!(page.contains("../assets/replay.js") && !page.contains("addEventListener"));
    assert!(!one.values().any(|file| String::from_utf8_lossy(file).contains(".hivetool-")));
    let moves = |input: &str| {
        folder.run(&format!("export {input} --rows games")).ok().columns("white black result moves")
    };
    assert_eq!(moves("site1/games.pgn"), moves("data"));
}

#[test]
fn publishing_again_replaces_only_what_hivetool_wrote() {
    let folder = with_players(&["ann", "cy", "di"]);
    folder.run("publish . --out-dir site").ok();
    folder
        .write("site/CNAME", "mine")
        .write("site/games/notes.txt", "mine")
        .write("site/players/photos/ann.png", "mine");
    folder.write("site/games/3.html", "edited");
    let before = files(&folder, "site");
    folder.run("publish a.pgn --out-dir site").refused("3.html: hivetool did not write this");
    folder.run("publish a.pgn --player nobody --out-dir site").refused("nothing to publish");
    folder.run("publish site/games.pgn --out-dir site").refused("would replace the input");
    assert!(files(&folder, "site") == before);
    folder.run("publish . --player ann --out-dir site").ok();
    assert_eq!(folder.names("site/games"), ["1.html", "1.pgn", "3.html", "notes.txt"]);
    assert_eq!(folder.names("site/players"), ["ann.html", "bo.html", "photos"]);
    let kept = ["CNAME", "games/notes.txt", "players/photos/ann.png", "games/3.html"];
    assert_eq!(
        kept.map(|name| folder.read(&format!("site/{name}"))),
        ["mine", "mine", "mine", "edited"]
    );
    assert!(!folder.names("site").iter().any(|name| name.starts_with('.')));
    folder
        .write("other/index.html", "mine")
        .run("publish a.pgn --out-dir other")
        .refused("index.html");
    assert_eq!(folder.names("other"), ["index.html"]);
}
