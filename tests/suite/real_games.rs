//! Real games and other engines' suites, which are not part of the project.
//!
//! `HIVETOOL_SHARED=FOLDER cargo test --release -- --ignored` runs these on a folder that holds
//! `corpus/`, `cases/` and `suites/`.

use std::collections::HashSet;
use std::path::PathBuf;

use hivetool::{Game, Position, Record, Repetition, RuleSet, Rules};

use crate::fix::trial::{Layout, Tally};
use crate::fix::typos::{COMMON, KINDS};
use crate::support::{games_at, pipe, rows, run_in};
use crate::validate::check_verdicts;

fn shared(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("HIVETOOL_SHARED").expect("HIVETOOL_SHARED names the folder"))
        .join(path)
}

fn suite_lines(path: &str) -> Vec<String> {
    let text = std::fs::read_to_string(shared(path)).unwrap();
    let lines = text
        .trim_start_matches('\u{feff}')
        .lines()
        .filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    lines.map(String::from).collect()
}

fn mzinga_lines(kind: &str) -> Vec<Vec<String>> {
    let names = shared("suites/mzinga")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let lines = names
        .filter(|name| name.contains(kind))
        .flat_map(|name| suite_lines(&format!("suites/mzinga/{name}")));
    lines.map(|line| line.split('\t').map(String::from).collect()).collect()
}

fn position_of(game_string: &str) -> Position {
    let rules = Rules::new(RuleSet::Tournament, Repetition::Symmetric);
    format!("{game_string}\n")
        .parse::<Record>()
        .unwrap()
        .replay(rules)
        .unwrap()
        .positions()
        .last()
        .unwrap()
}

#[test]
#[ignore = "needs HIVETOOL_SHARED"]
fn every_game_gets_its_verdict() {
    let parts =
        "boardspace-2020 boardspace-2024 boardspace-app boardspace-early hivegame mzinga-pairs uhp";
    assert!(check_verdicts(&shared("corpus"), parts) >= 8_319);
    assert!(check_verdicts(&shared("cases"), "formats rules") >= 44);
}

#[test]
#[ignore = "needs HIVETOOL_SHARED"]
fn each_log_gives_the_positions_of_its_pgn_and_dedupes_with_it() {
    let games = games_at(shared("corpus/mzinga-pairs"));
    assert_eq!(games.len(), 38);
    for pair in games.chunks(2) {
        let ids = |game: &Game| game.positions().map(|position| position.id()).collect::<Vec<_>>();
        assert_eq!(ids(&pair[0]), ids(&pair[1]), "{:?}", pair[0].date());
    }
    assert_eq!(
        run_in(&shared("corpus"), "export mzinga-pairs --dedupe --rows games", b"").rows().len(),
        19
    );
}

#[test]
#[ignore = "needs HIVETOOL_SHARED"]
fn perft_matches_mzinga_to_depth_5_in_every_variant() {
    let quick: Vec<_> = mzinga_lines("Perft")
        .into_iter()
        .filter(|line| line[1].parse::<u32>().unwrap() <= 5)
        .collect();
    assert_eq!(quick.len(), 8 * 6);
    for line in quick {
        assert_eq!(
            position_of(&line[0]).perft(line[1].parse().unwrap()).to_string(),
            line[2],
            "{line:?}"
        );
    }
}

#[test]
#[ignore = "needs HIVETOOL_SHARED"]
fn moves_are_offered_and_refused_as_mzinga_does() {
    let offers = mzinga_lines("_ValidMoves");
    let mut tolerated = Vec::new();
    assert!(offers.len() >= 8);
    for line in offers {
        let position = position_of(&line[0]);
        assert!(
            line[1]
                .split(';')
                .all(|text| position.legal_moves().contains(&position.parse_move(text).unwrap())),
            "{line:?}"
        );
    }
    for line in mzinga_lines("InvalidMoves") {
        let mut position = position_of(&line[0]);
        if position.parse_move(&line[1]).and_then(|candidate| position.play(candidate)).is_ok() {
            tolerated.push(line[1].clone());
        }
    }
    // Real records place like pieces out of order, and write a climb with a mark.
    assert_eq!(tolerated, ["wG2 /wS1", "bG2 bS1\\", "bB1 -bQ"]);
}

#[test]
#[ignore = "needs HIVETOOL_SHARED"]
fn moves_and_states_are_those_of_nokamute() {
    let lines = suite_lines("suites/nokamute/uhp_tests.txt");
    let mut cases = 0;
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.starts_with("Base")) {
        let state = |text: &str| text.split(';').nth(1).map(String::from);
        let answer = pipe("uhp", format!("newgame {line}\n")).out;
        assert_eq!(state(answer.lines().nth(3).unwrap()), state(line));
        if let Some(moves) = lines.get(index + 1).filter(|next| !next.starts_with("Base")) {
            let position = position_of(line);
            let expected: HashSet<_> =
                moves.split(';').map(|text| position.parse_move(text).unwrap()).collect();
            assert_eq!(
                position.legal_moves().into_iter().collect::<HashSet<_>>(),
                expected,
                "{line}"
            );
        }
        cases += 1;
    }
    assert!(cases >= 20);
}

#[test]
#[ignore = "needs HIVETOOL_SHARED"]
fn every_game_survives_every_format() {
    games_at(shared("corpus")).iter().for_each(crate::convert::check_round_trips);
}

#[test]
#[ignore = "needs HIVETOOL_SHARED"]
fn every_position_reads_back() {
    let columns = "position,position_id,move,legal_moves,legal_move_list";
    crate::export::check_positions(
        &run_in(&shared(""), &format!("export corpus --columns {columns}"), b"").ok().rows(),
    );
}

#[test]
#[ignore = "needs HIVETOOL_SHARED"]
fn statistics_equal_a_plain_count() {
    crate::stats::check_counts(
        &run_in(&shared(""), "stats corpus --format json", b"").json(),
        &games_at(shared("corpus")),
    );
}

#[test]
#[ignore = "needs HIVETOOL_SHARED"]
fn every_final_win_is_found_and_a_full_width_search_agrees() {
    let games = games_at(shared("corpus"));
    assert!(crate::tactics::check_final_wins(&games) > 6_000);
    let some: Vec<_> = games.into_iter().step_by(40).collect();
    assert!(crate::tactics::check_rows(&some, 3).len() > 300);
}

#[test]
#[ignore = "needs the real games"]
fn the_queries_select_the_stated_games_and_plies() {
    let queries = rows(&std::fs::read_to_string(shared("queries.csv")).unwrap());
    assert!(!queries.is_empty());
    for row in queries {
        let query = shlex::try_quote(&row["query"]).unwrap();
        let line = format!("games corpus/uhp/boardgamearena.txt --format csv --where {query}");
        let games = run_in(&shared(""), &line, b"").ok().rows();
        let plies: usize = games.iter().map(|game| game["ply"].parse::<usize>().unwrap()).sum();
        let found =
            [&games.len().to_string(), &plies.to_string(), &games[0]["index"], &games[0]["ply"]];
        assert_eq!(
            found,
            ["games", "sum_of_plies", "first_index", "first_ply"].map(|name| &row[name]),
            "{query}"
        );
    }
}

#[test]
#[ignore = "needs the real games"]
fn no_win_is_lost_where_the_queen_has_room() {
    let wins = run_in(&shared(""), "tactics corpus --format csv", b"").ok().rows();
    let has_room = |row: &&crate::support::Row| {
        let position: Position = row["position"].parse().unwrap();
        position.queen_neighbours(position.side_to_move().opponent()) <= Some(3)
    };
    assert_eq!((wins.len(), wins.iter().filter(has_room).count()), (15_170, 40));
}

#[test]
#[ignore = "needs the real games"]
fn a_full_width_search_finds_the_same_wins_in_five() {
    let games = games_at(shared("corpus/uhp/boardgamearena.txt"));
    let late = games.iter().flat_map(|game| {
        [5, 6, 7].map(|left| game.position_after(game.plies().saturating_sub(left)))
    });
    // Only narrow positions can be searched in full.
    let breadth = |position: &Position| {
        hivetool::Color::ALL.map(|color| position.mobility(color)).iter().sum::<usize>()
    };
    let mut late: Vec<_> = late.collect();
    late.sort_by_cached_key(breadth);
    let deep_wins = crate::tactics::check_deep_wins(&late[..200]);
    assert!(deep_wins >= 20, "{deep_wins}");
}

#[test]
#[ignore = "needs the real games"]
fn reviews_hold_and_the_winner_is_mostly_the_more_accurate() {
    let games = games_at(shared("corpus/uhp/boardgamearena.txt"));
    let review_of = |games: &[hivetool::Game], flags: &str| {
        let input: String = games.iter().map(|game| game.to_text(hivetool::Format::Uhp)).collect();
        pipe(&format!("review - --format csv {flags}"), &input).ok().rows()
    };
    let review = |flags| review_of(&games[..100], &format!("--nodes 2000 {flags}"));
    let rows = review("");
    let mut codes = crate::review::check_rows(&rows, 5);
    // The rarest reasons need more games.
    let quick_rows = review_of(&games[100..400], "--nodes 100");
    codes.extend(crate::review::check_rows(&quick_rows, 3));
    let mut unseen = crate::review::listed_codes();
    unseen.retain(|code| !codes.contains(code.as_str()));
    assert!(unseen.len() <= 3, "{unseen:?}");
    let mistakes: Vec<_> =
        rows.iter().filter(|row| ["?", "??"].contains(&row["mark"].as_str())).collect();
    let explained = mistakes.iter().filter(|row| !row["reason"].is_empty()).count();
    assert!(2 * explained >= mistakes.len(), "{explained} of {}", mistakes.len());
    let mut games = review("--rows games");
    games.retain(|game| ["white", "black"].contains(&game["result"].as_str()));
    let accuracy = |game: &crate::support::Row, side| {
        game[&format!("{side}_accuracy")].parse::<f64>().unwrap()
    };
    let fitting = games.iter().filter(|game| {
        (accuracy(game, "white") > accuracy(game, "black")) == (game["result"] == "white")
    });
    assert!(fitting.count() * 5 >= games.len() * 4);
}

#[test]
#[ignore = "needs the real games"]
fn typos_in_real_games_are_seldom_repaired_wrongly() {
    // The costs of the typos were tuned on the games with an even index, so those are left out.
    let step = if cfg!(debug_assertions) { 16 } else { 8 };
    let games = games_at(shared("corpus")).into_iter();
    let games: Vec<_> =
        games.filter(|game| (20..=90).contains(&game.plies())).skip(1).step_by(step).collect();
    let measure = |name: &str, typo, count| {
        let tally = Tally::of(&games, &Layout::ALL, typo, count);
        let [restored, wrong] = [tally.restored, tally.wrong].map(|count| tally.percent(count));
        println!("| {name} | {} | {restored:.1}% | {wrong:.1}% |", tally.invalid);
        tally
    };
    let mut tallies = KINDS.map(|(name, typo)| (name, measure(name, typo, 1))).to_vec();
    let one = measure("One common typo", COMMON, 1);
    let three = measure("Three common typos", COMMON, 3);
    // That kind is two typos in one move.
    let bound = |name| if name == "Another reference and another mark" { 3.5 } else { 2.0 };
    tallies.retain(|&(name, tally)| tally.percent(tally.wrong) > bound(name));
    assert!(tallies.is_empty(), "{tallies:?}");
    assert!(100 * one.restored >= 80 * one.games, "{one:?}");
    assert!(
        three.percent(three.restored) >= 40.0 && three.percent(three.wrong) <= 10.0,
        "{three:?}"
    );
}
