//! Lists of games, their addresses, and what the other commands make of a query.

use std::collections::HashSet;

use hivetool::Game;

use crate::support::{Folder, Row, SHORT, pipe, run};

const THROWN: &str = "--where 'my queen thrown'";

fn listed(flags: &str) -> Vec<Row> {
    run(&format!("games data --format csv {flags}")).ok().rows()
}

fn address(row: &Row) -> String {
    format!("{}#{}", row["source"], row["index"])
}

fn points(rows: &[Row]) -> [usize; 3] {
    let count = |test: fn(&Row) -> bool| rows.iter().filter(|row| test(row)).count();
    let lost =
        |row: &Row| ["white", "black"].contains(&&*row["result"]) && row["result"] != row["side"];
    [count(|row| row["result"] == row["side"]), count(lost), count(|row| row["result"] == "draw")]
}

#[test]
fn a_list_has_the_promised_columns_and_says_where_the_query_holds() {
    let out = pipe("games - --format csv --board --where 'my spider pinned'", SHORT).ok();
    let heading = "source,index,date,white,black,result,ending,plies,variant,event,round,opening,shape,ply,side,";
    assert!(out.out.starts_with(heading));
    assert_eq!(
        out.columns("plies opening shape ply side position"),
        ["6 S-S I 3 white Base:b:wQwS1bS1"]
    );
    let two = "--where 'my ant placed' --where 'their queen pinned' --format csv";
    assert_eq!(pipe(&format!("games - {two}"), SHORT).columns("ply side"), ["6 white"]);
    assert!(pipe("games - --board --where 'ply = 2'", SHORT).out.contains("wS1  [bS1]"));
    let all = listed("");
    let of_event: Vec<_> =
        all.iter().filter(|row| row["event"] == all[0]["event"]).cloned().collect();
    assert_eq!(listed(&format!("--event '{}'", all[0]["event"].to_uppercase())), of_event);
}

#[test]
fn a_list_is_sorted_and_stops() {
    let all = listed("");
    assert_eq!(listed("--limit 7"), all[..7]);
    let mut by_length = all.clone();
    by_length.sort_by_key(|row| std::cmp::Reverse(row["plies"].parse::<u32>().unwrap()));
    assert_eq!(listed("--sort length"), by_length);
    assert_eq!(listed("--sort length --limit 20 --threads 3"), by_length[..20]);
    let mut by_date = all;
    by_date.sort_by_key(|row| (row["date"].is_empty(), row["date"].clone()));
    assert_eq!(listed("--sort date --reverse"), by_date);
    let sum = |row: &Row| {
        row["white_rating"].parse::<f64>().unwrap() + row["black_rating"].parse::<f64>().unwrap()
    };
    assert!(listed("--sort rating --min-rating 1").is_sorted_by(|a, b| sum(a) >= sum(b)));
}

#[test]
fn every_address_opens_its_game() {
    let rows = run("export data --rows games --columns source,index,moves").rows();
    let some: Vec<_> = rows.iter().rev().step_by(7).cloned().collect();
    let inputs: Vec<_> = some.iter().map(address).collect();
    assert_eq!(
        run(&format!("export {} --rows games --columns source,index,moves", inputs.join(" ")))
            .ok()
            .rows(),
        some
    );
    for command in
        ["validate", "stats", "games", "convert", "show", "openings", "players", "tactics"]
    {
        for input in
            ["data/logs.zip/game-02.sgf", "data/logs.zip/game-02.sgf#1", "data/club.pgn#200"]
        {
            run(&format!("{command} {input}")).ok();
        }
    }
    assert!(run("validate examples/mistakes.pgn#2").out.contains("mistakes.pgn:18:4"));
    assert!(run("validate data/club.pgn#150").out.starts_with("1 game in 1 file"));
    assert_eq!(pipe("games --format csv -- -#2", SHORT.repeat(3)).columns("source index"), ["- 2"]);
    run("show data/club.pgn#201").refused("has games 1 to 200");
    run("stats data/logs.zip/none.sgf").refused("no game found there");
    run("stats data#1").refused("cannot read data#1");
    let folder = Folder::new();
    folder.write("a.txt", SHORT.repeat(3)).write("a.txt#1", SHORT.repeat(2));
    assert_eq!(
        folder.run("games a.txt#1 a.txt#3 --format csv").columns("source index"),
        ["a.txt#1 1", "a.txt#1 2", "a.txt 3"]
    );
    folder.run("convert a.txt#2 -o a.txt").refused("among the inputs");
}

#[test]
fn show_counts_the_games_that_are_listed() {
    let games = [
        "[GameType \"Chess\"]\n1. e4\n",
        "[White \"ann\"]\n1. wQ 2. wQ\n",
        "[White \"Ann\"]\n1. wG1 2. bQ wG1-\n",
    ]
    .join("\n");
    assert!(pipe("show - --player ann --game 1", &games).ok().out.contains("-#3"));
    assert!(pipe("show - --game 2", &games).ok().out.contains("-#2"));
    assert!(pipe("show - --where 'grasshopper placed'", &games).ok().out.contains("Ply 1 of 2"));
}

#[test]
fn a_name_that_nobody_has_suggests_the_nearest() {
    for flags in ["--player cloe", "--black CLEOO", "--where 'white = cloe'"] {
        assert!(
            run(&format!("games data {flags}")).ok().err.contains("(did you mean `cleo`?)"),
            "{flags}"
        );
    }
    assert!(run("players data --player nna").err.contains("no player is called `nna`"));
    assert!(!run("games data --player ann --min-plies 999").err.contains("no player"));
}

#[test]
fn stats_score_from_my_side() {
    for flags in [THROWN, "--player ann", &format!("--black bo {THROWN}")] {
        let rows = listed(flags);
        let stats = run(&format!("stats data --format json {flags}")).json();
        assert_eq!(
            ["wins", "losses", "draws"].map(|key| stats["my"][key].as_u64().unwrap() as usize),
            points(&rows)
        );
        let moves =
            run(&format!("export data --columns source,index,move_piece,move_kind {flags}")).rows();
        for (key, is_mine) in [("my", true), ("their", false)] {
            let is_counted = |step: &&Row| {
                let game = || rows.iter().find(|row| address(row) == address(step)).unwrap();
                step["move_kind"] == "throw"
                    && step["move_piece"].ends_with('Q')
                    && (step["move_piece"][..1] == game()["side"][..1]) == is_mine
            };
            assert_eq!(
                stats[key]["pieces"]["queen"]["thrown"],
                moves.iter().filter(is_counted).count()
            );
        }
    }
    let [with, all] =
        [format!("--player ann {THROWN}"), "--player ann".into()].map(|flags| listed(&flags));
    let without: Vec<_> = all
        .iter()
        .filter(|row| with.iter().all(|other| address(other) != address(row)))
        .cloned()
        .collect();
    let line = |label, rows: &[Row]| {
        format!("{label} {} {} {}", rows.len(), points(rows)[0], points(rows)[1])
    };
    let groups = run(&format!("stats data --player ann {THROWN} --by where --format csv"))
        .columns("where games my_wins my_losses");
    assert_eq!(groups, [line("yes", &with), line("no", &without)]);
    for key in ["event", "opening", "shape"] {
        let groups = run(&format!("stats data --by {key} --format csv")).rows();
        let count = |group: &Row| {
            listed("").iter().filter(|row| row[key] == group[key].replace("unknown", "")).count()
        };
        assert!(groups.iter().take(3).all(|group| group["games"] == count(group).to_string()));
    }
    run("stats data --by where").refused("--where QUERY");
}

#[test]
fn export_gives_the_matches() {
    let keys = |flags: &str| {
        run(&format!("export data --columns source,index,ply,rings,split --split 50/25/25 {flags}"))
            .ok()
            .rows()
    };
    let wanted = |row: &Row| row["rings"] != "0" && row["split"] == "test" && row["ply"].len() > 1;
    let expected: Vec<_> = keys("").into_iter().filter(wanted).collect();
    assert!(!expected.is_empty());
    assert_eq!(
        keys("--rows matches --where 'rings > 0 and split = test' --where 'ply >= 10'"),
        expected
    );
    let mine = run("export data --rows matches --where 'my_queen_neighbours = 5' --columns my_queen_neighbours").rows();
    assert!(!mine.is_empty() && mine.iter().all(|row| row["my_queen_neighbours"] == "5"));
    run("export data --rows matches").refused("--where QUERY");
}

#[test]
fn a_repertoire_keeps_its_colours_apart() {
    let rows = |flags: &str| run(&format!("openings data --format csv {flags}")).ok().rows();
    assert_eq!(rows("--player ann"), [rows("--white ann"), rows("--black ann")].concat());
    for row in rows("--player ann --depth 1") {
        let example = format!("{}#{}", row["example_source"], row["example_index"]);
        assert_eq!(run(&format!("games {example} --format csv")).rows()[0][&row["side"]], "ann");
        assert!(run("openings data --player ann").out.contains(&example));
    }
    assert!(!rows("")[0].contains_key("side"));
    assert_eq!(run("openings data --player ann --format dot").out.matches("subgraph").count(), 2);
}

#[test]
fn a_book_has_the_leaves_and_keeps_the_balanced() {
    let flags = "openings data --after wL --depth 3 --min-games 2";
    let rows = run(&format!("{flags} --format csv")).rows();
    let is_leaf = |row: &&Row| {
        row["transposition"] == "false"
            && !rows.iter().any(|other| other["line"].starts_with(&format!("{};", row["line"])))
    };
    for (flag, margin) in [("", 0.5), ("--balanced 10", 0.1001)] {
        let is_balanced = |row: &&Row| (row["score"].parse::<f64>().unwrap() - 0.5).abs() <= margin;
        let expected: HashSet<_> = rows
            .iter()
            .filter(is_leaf)
            .filter(is_balanced)
            .map(|row| format!("wL;{}", row["line"]))
            .collect();
        let book = run(&format!("{flags} --format uhp {flag}")).ok().out;
        assert!(
            book.lines().all(|line| format!("{line}\n").parse::<Game>().is_ok())
                && !expected.is_empty()
        );
        assert_eq!(
            book.lines()
                .map(|line| line.splitn(4, ';').last().unwrap().to_owned())
                .collect::<HashSet<_>>(),
            expected
        );
    }
    run("openings data --balanced 10").refused("--format uhp");
}
