//! The report on a player names a weakness that was planted, and seldom one that was not.

use fastrand::Rng;
use hivetool::{Bug, Color, Engine, Limit, Move, Position, RuleSet, Trail, Variant};
use serde_json::Value;

use crate::support::{Folder, after, run};

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    None,
    NeverPlacesThePillbug,
    CarelessWhenWinning,
}

/// The engine's move at a small effort, and now and then any move.
fn choose(engine: &mut Engine, trail: &Trail, flaw: Flaw, random: &mut Rng) -> Move {
    let position = trail.position();
    let mut allowed = position.legal_moves();
    let is_pillbug = |legal: &Move| legal.piece().is_some_and(|piece| piece.bug() == Bug::Pillbug);
    if flaw == Flaw::NeverPlacesThePillbug && !allowed.iter().all(is_pillbug) {
        allowed.retain(|legal| !is_pillbug(legal));
    }
    let analysis = engine.analyze(trail, Limit::Nodes(100)).unwrap();
    let is_careless = flaw == Flaw::CarelessWhenWinning && analysis.evaluation().chance() > 0.8;
    if trail.moves().len() < 2 || random.f64() < if is_careless { 0.7 } else { 0.08 } {
        random.choice(allowed).unwrap()
    } else if allowed.contains(&analysis.best()) {
        analysis.best()
    } else {
        let mut worth_to_opponent = |legal: Move| {
            let next = engine.analyze(&Trail::new(after(position, legal)), Limit::Depth(1));
            next.map_or(1_000, |next| (1_000.0 * next.evaluation().chance()) as u32)
        };
        allowed.into_iter().min_by_key(|&legal| worth_to_opponent(legal)).unwrap()
    }
}

/// The moves of a game, in which White and Black have these flaws.
fn play(flaws: [Flaw; 2], random: &mut Rng) -> String {
    let mut engine = Engine::new();
    let mut trail = Trail::new(Position::new(Variant::FULL, RuleSet::Tournament));
    let mut text = String::new();
    while trail.position().outcome().is_none() && trail.moves().len() < 70 {
        let flaw = flaws[usize::from(trail.position().side_to_move() == Color::Black)];
        let chosen = choose(&mut engine, &trail, flaw, random);
        text += &format!("{}. {}\n", trail.moves().len() + 1, trail.position().spell(chosen));
        trail.play(chosen).unwrap();
    }
    text
}

/// Games between the made-up players ann and bo, each with whether ann has White.
fn pgn<'a>(games: impl Iterator<Item = (&'a String, bool)>) -> String {
    let text = |(moves, has_white): (&String, bool)| {
        let [white, black] = if has_white { ["ann", "bo"] } else { ["bo", "ann"] };
        format!("[GameType \"Base+MLP\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n\n{moves}\n")
    };
    games.map(text).collect()
}

fn report(folder: &Folder, games: String) -> Value {
    folder.write("games.pgn", games);
    folder.run_with_cache("review games.pgn --player ann --nodes 100 --format json").ok().json()
}

fn with_flaw(flaw: Flaw, games: usize) -> (Folder, Value) {
    let random = &mut Rng::with_seed(1);
    let has_white = (0..games).map(|game| game % 2 == 0);
    let flaws = |has_white| if has_white { [flaw, Flaw::None] } else { [Flaw::None, flaw] };
    let moves: Vec<_> = has_white.clone().map(|own| play(flaws(own), random)).collect();
    let folder = Folder::new();
    let report = report(&folder, pgn(moves.iter().zip(has_white)));
    (folder, report)
}

#[test]
fn a_player_who_never_places_the_pillbug_is_told_so_with_examples() {
    let (folder, report) = with_flaw(Flaw::NeverPlacesThePillbug, 60);
    assert_eq!(report["weaknesses"][0], "pillbug", "{}", report["areas"]);
    let text = folder.run_with_cache("review games.pgn --player ann --nodes 100").ok().out;
    assert!(text.contains("Examples: overlooks the pillbug"), "{text}");

    let areas = report["areas"].as_array().unwrap();
    let examples = &areas.iter().find(|area| area["area"] == "pillbug").unwrap()["examples"];
    assert_eq!(examples.as_array().unwrap().len(), 3);
    for example in examples.as_array().unwrap() {
        let place = format!("games.pgn#{} --ply {}", example["index"], example["ply"]);
        assert!(text.contains(&place), "{place}: {text}");
        let row =
            folder.run_with_cache(&format!("review {place} --nodes 100 --format jsonl")).json();
        assert_eq!(
            ["move", "best", "loss"].map(|key| &row[key]),
            ["move", "best", "loss"].map(|key| &example[key])
        );
    }
}

#[test]
fn a_player_who_fails_in_won_positions_is_told_so() {
    let (_, report) = with_flaw(Flaw::CarelessWhenWinning, 50);
    assert_eq!(report["weaknesses"][0], "ahead", "{}", report["areas"]);
    let won = ["my", "their"].map(|side| {
        let [won, games] =
            ["won", "games"].map(|key| report["winning_positions"][side][key].as_f64());
        won.unwrap() / games.unwrap()
    });
    assert!(won[0] < won[1], "{won:?}");
}

#[test]
fn among_equal_players_at_most_one_report_of_ten_names_a_weakness() {
    let random = &mut Rng::with_seed(2);
    let mut moves: Vec<_> = (0..80).map(|_| play([Flaw::None; 2], random)).collect();
    let folder = Folder::new();
    let names_one = |_: &usize| {
        random.shuffle(&mut moves);
        let games = pgn(moves.iter().take(40).map(|own| (own, random.bool())));
        report(&folder, games)["weaknesses"] != serde_json::json!([])
    };
    assert!((0..30).filter(names_one).count() <= 3);
}

#[test]
fn the_trend_follows_dates_and_no_period_has_few_games() {
    let games = crate::support::games_at(format!("{}/data/club.pgn", crate::support::ROOT));
    let own = games.iter().filter(|game| [game.white(), game.black()].contains(&Some("ann")));
    let texts: Vec<_> =
        own.take(17).map(|game| game.to_text(hivetool::Format::Pgn) + "\n").collect();
    let folder = Folder::new();
    let trend = |games: String| report(&folder, games)["trend"].as_array().unwrap().clone();
    let periods = trend(texts.concat());
    assert_eq!(periods, trend(texts.iter().rev().cloned().collect()));
    let sizes: Vec<_> = periods.iter().map(|own| own["my"]["games"].as_u64().unwrap()).collect();
    assert!(sizes.len() >= 2 && sizes.iter().all(|&size| size >= 5), "{sizes:?}");
    assert_eq!(sizes.iter().sum::<u64>(), 17);
    assert!(periods.windows(2).all(|pair| pair[0]["to"].as_str() < pair[1]["from"].as_str()));

    let undated = texts
        .concat()
        .lines()
        .filter(|line| !line.starts_with("[Date"))
        .collect::<Vec<_>>()
        .join("\n");
    assert!(trend(undated + "\n").is_empty());
}

#[test]
fn the_use_of_time_and_losses_on_time_are_counted() {
    let game = |tags: &str| {
        format!(
            "[GameType \"Base\"]\n[White \"ann\"]\n[Black \"bo\"]\n[TimeControl \"60+0\"]\n{tags}\n\n\
             1. wS1 {{[%clk 0:00:20]}} 2. bS1 wS1- {{[%clk 0:00:58]}}\n\
             3. wQ -wS1 {{[%clk 0:00:11]}} 4. bQ bS1- {{[%clk 0:00:55]}}\n\
             5. wA1 -wQ {{[%clk 0:00:06]}} 6. bA1 bQ- {{[%clk 0:00:51]}}\n\n"
        )
    };
    let folder = Folder::new();
    let report = report(&folder, game("[Result \"0-1\"]\n[Termination \"timeout\"]") + &game(""));
    let medians =
        ["my", "their"].map(|side| report["time"]["opening"][side]["median_seconds"].as_f64());
    assert_eq!(medians, [Some(9.0), Some(3.0)]);
    assert_eq!(report["lost_on_time"], serde_json::json!({"my": 1, "their": 0}));
    let areas = report["areas"].as_array().unwrap();
    let short = areas.iter().find(|area| area["area"] == "short-of-time").unwrap();
    assert_eq!([&short["my"]["out_of"], &short["their"]["out_of"]], [4, 0]);
    run("review data/club.pgn#1 --ply 3 --format json").refused("jsonl");
}
