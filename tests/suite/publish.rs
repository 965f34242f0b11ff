//! A site's files. `.ci/check_pages.py` clicks through one in a browser.

use std::collections::BTreeMap;

use serde_json::Value;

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

/// The rows of the list of games on a page of `site`.
fn listed(folder: &Folder, page: &str) -> Vec<Value> {
    let text = folder.read(&format!("site/{page}"));
    let data = text.split("data-games=\"").nth(1).unwrap().split('"').next().unwrap();
    let mut list: Value = serde_json::from_str(&data.replace("&quot;", "\"")).unwrap();
    serde_json::from_value(list["games"].take()).unwrap()
}

/// The links to the games of `site`, in the order of its list.
pub fn game_pages(folder: &Folder) -> Vec<String> {
    let games = listed(folder, "games.html");
    games.iter().filter_map(|game| Some(game["page"].as_str()?.to_owned())).collect()
}

/// Publishes these files, and no others, and gives the links to their games.
fn publish(folder: &Folder, inputs: &[(&str, &str)]) -> Vec<String> {
    let _ = std::fs::remove_dir_all(folder.path("in"));
    for (name, text) in inputs {
        folder.write(format!("in/{name}"), text);
    }
    folder.run("publish in --out-dir site").ok();
    game_pages(folder)
}

/// Ten plies, of which the first can be told from those of other games.
fn game(tags: &str, first: &str) -> String {
    let moves = "wX;bG1 wX-;wQ -wX;bQ bG1-;wA1 -wQ;bA1 bQ-;wA2 -wA1;bA2 bA1-;wA3 -wA2;bA3 bA2-";
    let moves = moves.replace("wX", first);
    let moves = (1..).zip(moves.split(';')).map(|(ply, text)| format!("{ply}. {text}\n"));
    format!("[GameType \"Base\"]\n{tags}\n[Result \"1-0\"]\n\n{}\n", moves.collect::<String>())
}

fn with_typo(game: &str) -> String {
    game.replace("9. wA3 -wA2", "9. wQ wA1/")
}

const PAIRING: &str = "[Round \"2\"]\n[White \"ann\"]\n[Black \"bo\"]";

#[test]
fn any_name_makes_a_safe_file_name_that_no_other_player_ever_gets() {
    let long = "x".repeat(300);
    let longer = long.clone() + "y";
    let names = [
        "CON", "com1", "../../up", "a/b", "a:b", "a-b", "a b", "Zoë", "zoe", "李", "王", "index",
        "nul.txt", &long, &longer,
    ];
    let pages = |names: &[&str]| {
        let folder = with_players(names);
        folder.run("publish a.pgn --out-dir site").ok();
        assert_eq!(folder.names("site/players").len(), names.len() + 1);
        let games = listed(&folder, "games.html");
        games
            .iter()
            .map(|game| game["players"][0].as_str().unwrap().into())
            .collect::<Vec<String>>()
    };
    let together = pages(&names);
    for (name, page) in names.iter().zip(&together) {
        assert_eq!(pages(&[name]), [page.as_str()]);
        let stem = page.strip_prefix("players/").unwrap().strip_suffix(".html").unwrap();
        let is_safe = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
        assert!(stem.len() < 60 && stem.bytes().all(is_safe), "{page}");
        assert!(!["con", "com1", "index"].contains(&stem));
    }
    assert_eq!(
        together[6..9],
        ["players/a-b.html", "players/zoe_e5854984d905.html", "players/zoe.html"]
    );
}

#[test]
fn a_link_survives_a_new_round_a_repair_a_comment_a_result_and_a_renamed_file() {
    let dated = PAIRING.replace("Round \"2", "Date \"2026.03.09");
    // People have shared such links, so they must be the same in every release.
    let links = ["games/2-ann-bo-1c910b2eb594.html", "games/2026-03-09-ann-bo-575310e5df0a.html"];
    for (tags, link) in [PAIRING, &dated].into_iter().zip(links) {
        let folder = Folder::new();
        let own = game(tags, "wS1");
        let other = game(&tags.replace("\"2\"", "\"3\"").replace(".09", ".16"), "wB1");
        let first = game(&tags.replace("ann", "cy"), "wB1");
        let versions = [
            with_typo(&own),
            own.clone(),
            own.replace("\n2. ", "\n{ Bold. }\n2. "),
            own.replace("1-0", "0-1"),
            own.replace("\"ann\"", "\"ANN\""),
            own.repeat(2),
        ];
        for (number, version) in versions.iter().enumerate() {
            let name = format!("{number}.pgn");
            let earlier = if number == 0 { &first } else { &other };
            let pages = publish(&folder, &[(&name, &format!("{earlier}{version}"))]);
            assert!(pages.contains(&link.into()), "{pages:?}");
            assert!(folder.read(&format!("site/{link}")).contains("&quot;wS1&quot;,0,0"));
        }
    }
}

#[test]
fn a_link_never_opens_another_game() {
    let folder = Folder::new();
    let headers = [
        PAIRING.to_owned(),
        PAIRING.replace("ann", "änn"),
        PAIRING.replace("ann", "李"),
        PAIRING.replace("ann", "王"),
        PAIRING.replace("\"2\"", "\"2.1\""),
        format!("{PAIRING}\n[Event \"Spring\"]"),
        format!("{PAIRING}\n[Date \"2026.03.09\"]"),
        "[Round \"2\"]\n[White \"bo\"]\n[Black \"ann\"]".into(),
    ];
    let unknown =
        ["", "[Round \"2\"]", "[White \"ann\"]\n[Black \"bo\"]", &PAIRING.replace("ann", "guest")];
    let unknown =
        unknown.into_iter().flat_map(|tags| ["wS1", "wB1"].map(|first| game(tags, first)));
    let games: Vec<_> = headers.iter().map(|tags| game(tags, "wS1")).chain(unknown).collect();
    let mut alone: Vec<_> =
        games.iter().flat_map(|own| publish(&folder, &[("a.pgn", own)])).collect();
    // They make no tournament.
    folder.write("in/a.pgn", games.concat()).run("publish in --out-dir site --front ratings").ok();
    let mut together = game_pages(&folder);
    alone.sort();
    together.sort();
    together.dedup();
    assert_eq!(alone, together);
}

#[test]
fn a_link_that_comes_to_fit_two_games_lists_both() {
    let folder = Folder::new();
    let [one, two] = ["wS1", "wB1"].map(|first| game(PAIRING, first));
    let shared = publish(&folder, &[("a.pgn", &one)]).remove(0);
    let links = publish(&folder, &[("a.pgn", &two), ("b.pgn", &with_typo(&one))]);
    let choices = |link: &str| -> Vec<_> {
        listed(&folder, link).iter().map(|game| game["page"].as_str().unwrap().to_owned()).collect()
    };
    assert_eq!(choices(&shared), links);
    let corrected = publish(&folder, &[("a.pgn", &one), ("b.pgn", &two.replace("1-0", "0-1"))]);
    assert_eq!(corrected, [links[1].as_str(), &links[0]]);
    assert!(folder.read(&format!("site/{}", links[1])).contains("&quot;wS1&quot;,0,0"));

    let like_one = one.replace("bA3 bA2-", "bA3 bA2/");
    let three = publish(&folder, &[("a.pgn", &[like_one, one, two].concat())]);
    assert_eq!((choices(&shared), choices(&links[1])), (three.clone(), three[..2].to_vec()));
    assert_eq!(three[2], links[0]);
}

/// Three rounds, out of order, with every kind of game.
fn event() -> Folder {
    let folder = Folder::new();
    let sheet = "Round,White,Black,Result\n3,ann,cy,0-1\n3,di,bo,+/-\n3,ed,BYE,1-0\n\
                 1,di,ann,1-0\n1,bo,ed,1-0\n1,cy,BYE,1-0\n2,ann,bo,1-0\n2,di,BYE,1-0\n";
    let tags = |round, white, black| {
        format!("[Round \"{round}\"]\n[White \"{white}\"]\n[Black \"{black}\"]")
    };
    let scoresheets = [
        game(PAIRING, "wS1"),
        with_typo(&game(&tags(1, "di", "ann"), "wS1")),
        with_typo(&game(&tags(2, "ed", "cy"), "wS1")),
        game(&tags(4, "ann", "ed"), "wS1").replace("1-0", "*"),
    ];
    publish(&folder, &[("results.csv", sheet), ("sheets.pgn", &scoresheets.concat())]);
    folder
}

#[test]
fn every_page_gives_the_same_count_of_games_or_says_why_not() {
    let folder = event();
    let page = |name: &str| folder.read(&format!("site/{name}.html"));
    for name in ["index", "games", "openings", "statistics"] {
        assert!(page(name).contains("7 games and 3 byes"), "{name}");
        assert!(!page(name).contains("declared") && !page(name).contains("[one-hive]"), "{name}");
    }
    assert_eq!(listed(&folder, "games.html").len(), 10);
    let always = "Left out: 1 not played (forfeits, rulings or games still to come), 1 invalid";
    assert!(page("statistics").contains(&format!("cover 5 of the games. {always}.")));
    let openings = format!("cover 2 of the games. {always}, 3 with a result but no moves.");
    assert!(page("openings").contains(&openings));
    assert!(
        page("players/ann")
            .contains("4 games. This table covers 3 of the games. Left out: 1 unfinished.")
    );
    folder.run("publish in --out-dir site --front ratings").ok();
    assert!(page("index").contains("7 games and 3 byes. The ratings cover 4 of the games."));
}

#[test]
fn a_players_games_are_in_order_of_rounds() {
    let games = listed(&event(), "players/ann.html");
    assert_eq!(
        games.iter().map(|game| &game["cells"][1]).collect::<Vec<_>>(),
        ["1", "2", "3", "4"]
    );
}

#[test]
fn a_games_page_has_its_facts_above_the_board_and_an_invalid_one_its_reason() {
    let folder = event();
    let pages = game_pages(&folder);
    let above_board = |page: &str| page.split("id=\"replay\"").next().unwrap().to_owned();
    let [replaced, valid, invalid] = ["1-di-ann", "2-ann-bo", "2-ed-cy"].map(|stem| {
        let link = pages.iter().find(|page| page.contains(stem)).unwrap();
        assert!(folder.read("site/index.html").contains(link));
        folder.read(&format!("site/{link}"))
    });
    for words in
        ["Round 2", "<strong>1-0</strong> White wins", "../players/bo.html", "2-ann-bo.pgn"]
    {
        assert!(above_board(&valid).contains(words), "{words}");
    }
    assert!(valid.contains("&quot;ply&quot;:10}"));
    assert!(above_board(&replaced).contains("<strong>1-0</strong> The sheet of results counts"));
    let review = folder.run("review in/sheets.pgn#3 --nodes 1 --format html").ok().out;
    for page in [replaced, invalid, review] {
        let reason = "invalid at ply 9: wQ cannot move: lifting it would split the hive.";
        assert!(above_board(&page).contains(reason) && !page.contains("[one-hive]"));
        assert!(page.contains("&quot;ply&quot;:8}"));
    }
}

#[test]
fn the_ratings_begin_with_players_of_many_games() {
    let pairs = [("ann", "bo"), ("bo", "ann"), ("cy", "di"), ("di", "cy")].repeat(3);
    let pairs = pairs.into_iter().chain([("lucky", "ann"), ("lucky", "bo")]);
    let games: String = pairs.map(|(white, black)| record(1, white, black, "1-0", "")).collect();
    let folder = Folder::new();
    folder.write("a.pgn", games).run("publish a.pgn --front ratings --out-dir site").ok();
    let page = folder.read("site/index.html");
    let order = [">ann<", "of a separate group", ">cy<", "fewer than 5 rated games", ">lucky<"];
    assert!(order.map(|words| page.find(words).unwrap()).is_sorted());
}

#[test]
fn a_site_is_the_same_on_any_number_of_threads_and_shares_its_scripts() {
    let folder = Folder::with_copies(&["data"]);
    let [one, three] = [1, 3].map(|threads| {
        folder.run(&format!("publish data --out-dir site{threads} --threads {threads}")).ok();
        files(&folder, &format!("site{threads}"))
    });
    assert!(one == three);
    let page = String::from_utf8(
        one.iter()
            .find(|(path, _)| path.starts_with("games/") && path.ends_with(".html"))
            .unwrap()
            .1
            .clone(),
    )
    .unwrap();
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
    let pages = game_pages(&folder);
    folder.write(format!("site/{}", pages[2]), "edited");
    let before = files(&folder, "site");
    folder.run("publish a.pgn --out-dir site").refused(".html: hivetool did not write this");
    folder.run("publish a.pgn --player nobody --out-dir site").refused("nothing to publish");
    folder.run("publish site/games.pgn --out-dir site").refused("would replace the input");
    assert!(files(&folder, "site") == before);
    folder.run("publish . --player ann --out-dir site").ok();
    let mut left = folder.names("site/games");
    assert_eq!(left.extract_if(.., |name| name.ends_with(".pgn")).count(), 1);
    assert_eq!(left, [&pages[0], &pages[2], "games/notes.txt"].map(|path| &path["games/".len()..]));
    assert_eq!(folder.names("site/players"), ["ann.html", "bo.html", "photos"]);
    let kept = ["CNAME", "games/notes.txt", "players/photos/ann.png", &pages[2]];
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
