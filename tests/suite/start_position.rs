//! Games that start from a position.

use fastrand::Rng;
use hivetool::{Format, Game, GameInProgress, Position, Rules, Variant};

use crate::support::{exported, pipe, position_strings, random_game, run, verdicts};

const PUZZLE: &str = "[StartPosition \"Base:w:.bG1bS1/bA1bQ/wS1wG1/wQ/wA1\"]\n\n1. wA1 bQ-\n";

/// The second half of a random game.
fn from_the_middle(random: &mut Rng) -> GameInProgress {
    let variant = Variant::ALL[random.usize(..8)];
    let whole = random_game(variant, random.usize(1..40), random);
    let start: Position = whole.position_after(whole.plies() - 1).to_string().parse().unwrap();
    let mut game = GameInProgress::from_position(start, Rules::default());
    for _ in 0..random.usize(..12) {
        if let Some(legal) = random.choice(game.position().legal_moves()) {
            game.play(legal).unwrap();
        }
    }
    game
}

#[test]
fn every_format_keeps_the_start_and_the_moves() {
    let mut random = Rng::with_seed(1);
    for _ in 0..300 {
        let game = from_the_middle(&mut random).to_game();
        for format in [Format::Pgn, Format::Uhp, Format::Sgf, Format::JsonLines] {
            let text = game.to_text(format);
            let read: Game = text.parse().unwrap_or_else(|fault| panic!("{fault}\n{text}"));
            assert_eq!(position_strings(&read), position_strings(&game), "{text}");
            assert_eq!(read.result(), game.result(), "{text}");
        }
    }
}

#[test]
fn hop_is_read_back_as_the_same_position() {
    let mut random = Rng::with_seed(2);
    for variant in Variant::ALL.repeat(5) {
        for position in random_game(variant, 60, &mut random).positions() {
            let hop = position.to_hop();
            let read: Position = hop.parse().unwrap_or_else(|error| panic!("{error}"));
            assert_eq!((read.id(), read.variant()), (position.id(), variant), "{hop}");
        }
    }
}

#[test]
fn it_is_a_game_for_every_command() {
    assert_eq!(exported(PUZZLE, "plies result ending"), ["1 white surround"]);
    assert_eq!(pipe("export -", PUZZLE).ok().columns("ply move"), ["0 wA1 bQ-", "1"]);
    assert_eq!(pipe("tactics - --format csv", PUZZLE).ok().rows().len(), 1);
    assert_eq!(pipe("review - --format csv", PUZZLE).ok().columns("ply proven"), ["0 white"]);
    assert!(pipe("show -", PUZZLE).ok().out.contains("White wins after 1 ply"));
    assert_eq!(pipe("stats - --format json", PUZZLE).ok().json()["games"]["selected"], 1);
    for format in ["csv", "jsonl"] {
        let rows = pipe(&format!("export - --rows games --format {format}"), PUZZLE).ok().out;
        assert_eq!(exported(rows, "plies result ending"), ["1 white surround"], "{format}");
    }
    // It has no opening.
    assert_eq!(pipe("openings - --format csv", PUZZLE).rows().len(), 0);
}

#[test]
fn black_may_move_first() {
    let text = "[StartPosition \"Base:b:wQwS1bS1bQ\"]\n\n1. bA1 bQ-\n2. wA1 -wQ\n3. resign\n";
    assert_eq!(pipe("export -", text).ok().columns("side_to_move"), ["black", "white", "black"]);
    assert_eq!(exported(text, "result ending"), ["white resignation"]);
    let report = pipe("validate -", text.replace("bA1 bQ-", "bA1 -wQ"));
    assert!(report.out.contains("ply 1 (Black)"), "{}", report.out);
}

#[test]
fn an_impossible_start_says_why() {
    let text = "[StartPosition \"Base:w:wQ.bQ\"]\n\n1. wA1 -wQ\n";
    assert_eq!(verdicts(text), ["unreadable  syntax"]);
    assert!(pipe("validate -", text).out.contains("the game's start cannot be used"));
}

#[test]
fn a_stored_game_from_a_position_opens_whole() {
    for name in ["pgn", "uhp", "sgf", "jsonl"] {
        let rows =
            run(&format!("export tests/stored/from-position.{name} --columns position")).ok();
        assert_eq!(
            rows.columns("position"),
            ["Base:b:wQwS1bS1bQ", "Base:w:wQwS1bS1bQbA1", "Base:b:wA1wQwS1bS1bQbA1"],
            "{name}"
        );
    }
}

#[test]
fn a_start_in_an_unknown_tag_does_not_blame_the_first_move() {
    let text = "[GameType \"Base\"]\n[FoulBroodRoot \"wQ 0 0 0; bQ 1 0 0\"]\n\n1. wA1 -wQ\n";
    let run = crate::support::pipe("validate - --format csv", text);
    assert_eq!(run.columns("status error_ply"), ["unsupported"]);
    assert!(run.out.contains("StartPosition"), "{}", run.out);
}

#[test]
fn black_may_have_opened_in_hop() {
    let text = "[StartPosition \"q,w\"]\n\n1. wS1 bQ-\n2. bA1 -bQ\n";
    assert_eq!(crate::support::verdicts(text), ["valid 2"]);
}
