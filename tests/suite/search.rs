//! The engine's choices and claims.

use hivetool::{Engine, Evaluation, Game, Limit, Outcome, Position, Repetition, Trail};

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
        used.analyze_until(&trail, Limit::None, || checks.next().is_none());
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
            && let Some(analysis) = engine.analyze(&trail, Limit::Nodes(500))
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
    assert!(all >= 25 && right * 10 >= all * 9, "{right} of {all}");
}
