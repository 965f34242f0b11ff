//! The engine's choices and claims.

use std::cell::Cell;
use std::collections::HashSet;

use hivetool::{
    Analysis, Ending, Engine, Evaluation, Game, Level, Limit, Outcome, Position, Repetition, Trail,
};

use crate::support::{case, sample_games};

fn trail(game: &Game, plies: usize) -> Trail {
    let mut trail = Trail::new(game.position_after(0));
    for played in game.moves().take(plies) {
        trail.play(played).unwrap();
    }
    trail
}

#[test]
fn a_search_by_nodes_repeats_exactly_and_its_line_is_legal() {
    let mut used = Engine::new();
    for game in sample_games().iter().step_by(15) {
        let mut trail = trail(game, 15);
        let analysis = used.analyze(&trail, Limit::Nodes(3_000)).unwrap();
        assert_eq!(Engine::new().analyze(&trail, Limit::Nodes(3_000)).unwrap(), analysis);
        assert!(analysis.nodes() <= 3_001 && (0.0..=1.0).contains(&analysis.evaluation().chance()));
        for &next in analysis.line().iter() {
            trail.play(next).unwrap();
        }
        let mut checks = 0..20;
        used.analyze_with_progress(&trail, Limit::None, || checks.next().is_none(), |_| ());
    }
}

#[test]
fn what_it_calls_forced_is_forced() {
    let mut wins = 0;
    let mut losses = 0;
    for game in sample_games().iter().take(60) {
        for plies in game.plies() - 5..game.plies() {
            let trail = trail(game, plies);
            let position = trail.position();
            let analysis = Engine::new().analyze(&trail, Limit::Nodes(2_000)).unwrap();
            if let Some(plies) = analysis.evaluation().wins_in().filter(|&plies| plies <= 5) {
                assert!(position.forced_win(plies).is_some(), "{position}");
                wins += 1;
            }
            if let Some(plies) = analysis.evaluation().loses_in().filter(|&plies| plies <= 4) {
                let lost = Some(Outcome::Win(position.side_to_move().opponent()));
                let is_lost =
                    |next: Position| next.outcome() == lost || next.forced_win(plies - 1).is_some();
                assert!(
                    position
                        .legal_moves()
                        .into_iter()
                        .all(|legal| is_lost(crate::support::after(position, legal)))
                );
                losses += 1;
            }
        }
    }
    assert!(wins > 30 && losses > 10, "{wins} and {losses}");
}

#[test]
fn the_side_that_is_behind_takes_a_draw_by_repetition() {
    let mut draws = 0;
    let cycle: Game = case("rules/cycle-of-six-plies.txt").parse().unwrap();
    for game in sample_games().iter().chain([&cycle]) {
        let Some(end) = game.repetition_ply() else { continue };
        let chance = |repetition| {
            let mut engine = Engine::new();
            engine.set_repetition(repetition);
            engine
                .analyze(&trail(game, end - 1), Limit::Nodes(1_000))
                .unwrap()
                .evaluation()
                .chance()
        };
        assert!(chance(Some(Repetition::Symmetric)) >= 0.5);
        draws += u32::from(chance(None) < 0.5);
    }
    assert!(draws > 0);
}

#[test]
fn the_evaluation_is_the_same_in_every_orientation() {
    for game in sample_games().iter().filter(|game| game.plies() > 30) {
        let position = game.position_after(game.plies() - 8);
        assert_eq!(at_a_glance(position.canonical()), at_a_glance(position.clone()), "{position}");
    }
}

fn at_a_glance(position: Position) -> Evaluation {
    Engine::new().analyze(&Trail::new(position), Limit::Nodes(1)).unwrap().evaluation()
}

/// The sample games' players blunder too often for this, so the engine plays on from their openings.
#[test]
fn the_evaluation_names_the_winner_six_plies_before_the_end() {
    let mut engine = Engine::new();
    let mut right = 0;
    let mut all = 0;
    for game in sample_games().iter().filter(|game| game.plies() > 30).take(40) {
        let mut trail = trail(game, 8);
        while trail.moves().len() < 120
            && let Some(analysis) = engine.analyze(&trail, Limit::Nodes(2_000))
        {
            trail.play(analysis.best()).unwrap();
        }
        let Some(Outcome::Win(winner)) = trail.position().outcome() else { continue };
        for _ in 0..6 {
            trail.undo();
        }
        let favours_the_mover = at_a_glance(trail.position().clone()).chance() > 0.5;
        right += u32::from(favours_the_mover == (winner == trail.position().side_to_move()));
        all += 1;
    }
    assert!(all >= 20 && right * 100 >= all * 85, "{right} of {all}");
}

fn middle_games() -> impl Iterator<Item = Trail> {
    sample_games()
        .into_iter()
        .filter(|game| game.plies() > 40)
        .step_by(12)
        .map(|game| trail(&game, 21))
}

/// Any change to the search or to the weights changes this. It must then win a match, and the
/// review cache needs a new `METHOD`.
#[test]
fn the_search_visits_a_known_number_of_nodes() {
    let nodes = |trail: Trail| Engine::new().analyze(&trail, Limit::Depth(7)).unwrap().nodes();
    assert_eq!(middle_games().map(nodes).sum::<u64>(), 49_547);
}

#[test]
fn a_search_by_nodes_is_the_same_on_any_instructions_threads_and_table() {
    let mut portable = Engine::new();
    portable.use_portable_instructions();
    portable.set_threads(3);
    portable.set_hash(1);
    for trail in middle_games() {
        let limit = Limit::Nodes(3_000);
        assert_eq!(portable.analyze(&trail, limit), Engine::new().analyze(&trail, limit));
    }
}

#[test]
fn a_move_that_is_only_turned_gets_no_line_of_its_own() {
    let position: Position = "Base+MLP:b:wL".parse().unwrap();
    let mut engine = Engine::new();
    engine.set_lines(100);
    let analysis = engine.analyze(&Trail::new(position.clone()), Limit::Depth(2)).unwrap();
    let pieces: HashSet<_> = analysis.lines().iter().map(|line| line.moves()[0].piece()).collect();
    assert_eq!((analysis.lines().len(), pieces.len()), (8, 8));
}

#[test]
fn several_lines_have_different_moves_and_the_best_comes_first() {
    let mut engine = Engine::new();
    engine.set_lines(4);
    for trail in middle_games() {
        let analysis = engine.analyze(&trail, Limit::Nodes(4_000)).unwrap();
        let firsts: HashSet<_> = analysis.lines().iter().map(|line| line.moves()[0]).collect();
        assert_eq!(firsts.len(), trail.position().legal_moves().len().min(4));
        assert!(analysis.lines().is_sorted_by_key(|line| std::cmp::Reverse(line.evaluation())));
    }
}

#[test]
fn helpers_search_too_and_all_stop_when_asked() {
    let mut engine = Engine::new();
    engine.set_threads(3);
    engine.set_hash(1);
    let trail = trail(&sample_games()[1], 10);
    // The caller's thread asks once in 64 nodes, so any more are the helpers'.
    let checks = Cell::new(0);
    let has_help = Cell::new(false);
    let stop = || {
        checks.set(checks.get() + 1);
        has_help.get()
    };
    let report = |so_far: &Analysis| has_help.set(so_far.nodes() > 64 * checks.get() + 5_000);
    let analysis = engine.analyze_with_progress(&trail, Limit::None, stop, report).unwrap();
    assert!(has_help.get() && trail.position().legal_moves().contains(&analysis.best()));
}

#[test]
fn the_weakest_levels_overlook_a_threat_and_the_stronger_ones_do_not() {
    let mut engine = Engine::new();
    let is_safe = |trail: &Trail, legal| {
        let next = crate::support::after(trail.position(), legal);
        next.outcome().is_none() && next.forced_win(1).is_none()
    };
    let games = sample_games().into_iter().filter(|game| game.ending() == Ending::Surround);
    let mut threatened: Vec<_> = games.map(|game| trail(&game, game.plies() - 2)).collect();
    threatened.retain(|trail| {
        let moves = trail.position().legal_moves();
        let safe = moves.iter().filter(|&&legal| is_safe(trail, legal)).count();
        safe > 0 && 4 * safe < moves.len() && trail.position().forced_win(1).is_none()
    });
    let [weak, strong] = [1, 9].map(|number| {
        let level = Level::new(number).unwrap();
        let saves = |trail: &&Trail| {
            is_safe(trail, engine.play(trail, level, 0, Limit::None, || false).unwrap())
        };
        100 * threatened.iter().filter(saves).count() / threatened.len()
    });
    assert!(
        threatened.len() >= 15 && weak < 60 && strong > 90,
        "{weak}% and {strong}% of {}",
        threatened.len()
    );
}
