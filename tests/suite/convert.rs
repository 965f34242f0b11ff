//! What is written reads back.

use fastrand::Rng;
use hivetool::{Format, Game, Variant};

use crate::support::{Folder, case, pipe, position_strings, random_game, run};

/// Checks that a game keeps its positions, its result and what else the format can hold.
pub fn check_round_trips(game: &Game) {
    for format in [Format::Pgn, Format::Uhp, Format::Sgf, Format::JsonLines] {
        let text = game.to_text(format);
        let again: Game = text.parse().unwrap_or_else(|fault| panic!("{fault}: {text}"));
        assert_eq!(
            (position_strings(&again), again.result()),
            (position_strings(game), game.result()),
            "{text}"
        );
        if format != Format::Uhp {
            assert_eq!(again.ending(), game.ending(), "{text}");
            assert_eq!(again.to_text(Format::Pgn), game.to_text(Format::Pgn));
        }
    }
}

#[test]
fn random_games_and_the_samples_survive_every_format() {
    let mut random = Rng::with_seed(3);
    let random_games = Variant::ALL
        .iter()
        .cycle()
        .take(80)
        .map(|&variant| random_game(variant, random.usize(..150), &mut random));
    let wandering = format!("Base;wQ;bQ wQ-{}\n", ";wQ \\bQ;bQ wQ-".repeat(200)).parse().unwrap();
    for game in random_games.chain(crate::support::sample_games()).chain([wandering]) {
        check_round_trips(&game);
    }
}

#[test]
fn any_text_stays_inside_its_value() {
    let mut random = Rng::with_seed(4);
    let parts = [
        "\"",
        "\\",
        "]",
        "[",
        "{",
        "}",
        "(;",
        ")",
        "GM[27]",
        "GM[27",
        "[White \"x\"]",
        "é",
        " 1. wQ ",
        ";",
        ":",
        "1-0",
        "#",
        "”",
    ];
    for _ in 0..400 {
        let mut text = || {
            format!("a{}", (0..4).map(|_| *random.choice(&parts).unwrap()).collect::<String>())
                .trim()
                .to_owned()
        };
        let line = serde_json::json!({
            "format": "hivetool-game", "version": 1, "variant": "Base", "white": text(), "black": text(), "site": text(),
            "event": text(), "result": "black", "ending": "timeout", "moves": ["wS1"], "white_rating": 1512.4,
            "tags": {"Round": text(), "GameName": text()}, "comments": [{"ply": 0, "text": text()}, {"ply": 1, "text": text()}],
        });
        let game: Game = line.to_string().parse().unwrap();
        assert_eq!(game.white(), line["white"].as_str());
        check_round_trips(&game);
        let through_sgf: Game = game.to_text(Format::Sgf).parse().unwrap();
        assert_eq!(through_sgf.to_text(Format::JsonLines), game.to_text(Format::JsonLines));
    }
}

#[test]
fn pgn_comes_out_in_the_form_that_other_programs_load() {
    let input = "[ResultNote \"x\"][GameType \"Base+PLM\"][White \"ann\"][Result \"BlackWins\"][Termination \"Time forfeit\"]\n\
                 1. WA3 {a [b]\nc} bq wa3- (1... bA2 wA3-) 2. wB2 -wA3";
    let run = pipe("convert - --format pgn", input).ok();
    let expected = "[GameType \"Base+MLP\"]\n[White \"ann\"]\n[Result \"0-1\"]\n[Termination \"timeout\"]\n[OriginalResultNote \"x\"]\n\n\
                    1. wA1\n{ a (b) c }\n2. bQ wA1-\n( 2. bA1 wA1- )\n3. wB1 -wA1\n\nBlackWins\n";
    assert_eq!(run.out, expected);
    assert!(
        ["side lines or marks", "were replaced", "a queen opens"].iter().all(|loss| run
            .err
            .matches(loss)
            .count()
            == 1),
        "{}",
        run.err
    );
}

#[test]
fn a_move_has_one_spelling() {
    let moves =
        pipe("export - --rows games", case("rules/stack-of-seven.txt")).columns("moves").concat();
    assert!(
        moves.starts_with(
            "wB1;bB1 wB1-;wQ -wB1;bQ bB1-;wB2 -wQ;bB2 bB1\\;wB2 wQ;bB2 bB1;wM wB2\\;bB2 wB1"
        ),
        "{moves}"
    );
    let game: Game =
        "Base;wB1;bG1 wB1-;wQ \\wB1;bQ bG1-;wB2 -wQ;bA1 bQ-;wB2 wB2-;bA1 bQ/;wB2 \\wB2\n"
            .parse()
            .unwrap();
    assert!(game.to_text(Format::Uhp).ends_with(";wB2 wQ;bA1 bQ/;wB2 \\wQ\n"));
}

#[test]
fn a_loss_is_said_once() {
    let notes = run("convert data --format uhp").ok().err;
    assert_eq!(
        (notes.matches("players, dates").count(), notes.matches("resignation").count()),
        (1, 1),
        "{notes}"
    );
    assert_eq!(run("convert data/engines.txt --format uhp").ok().err, "");
}

#[test]
fn out_dir_gives_each_game_a_safe_new_file() {
    let folder = Folder::new();
    let game = "[GameType \"Base\"]\n[White \"../../CON\"]\n[Black \"a:b\\\\c\"]\n\n1. wS1\n\n";
    folder.write("in/games.pgn", game.repeat(2));
    for _ in 0..2 {
        folder.run("convert in --format sgf --out-dir out").ok();
    }
    assert_eq!(folder.names("out"), ["00001-______CON-a_b_c.sgf", "00002-______CON-a_b_c.sgf"]);
    folder.write(
        "out/00002-______CON-a_b_c.sgf",
        folder.read("out/00002-______CON-a_b_c.sgf") + "\n",
    );
    assert!(
        folder.run("convert in --format sgf --out-dir out").ok().err.contains("1 game already")
    );
    assert!(folder.read("out/00002-______CON-a_b_c.sgf").ends_with("\n\n"));
    assert_eq!(folder.names("out").len(), 3);
    folder.run("validate out").ok();
    folder.run("convert in --out-dir in/z").ok();
    assert_eq!(folder.names("in/z").len(), 2);
    // As after a kill.
    std::fs::remove_file(folder.path("in/z").join(&folder.names("in/z")[1])).unwrap();
    folder.run("convert in --out-dir in/z").ok();
    assert_eq!(folder.names("in/z").len(), 2);
    folder.write("in/z/own.pgn", game).run("convert in --out-dir in/z").refused("among the inputs");
}

#[test]
fn a_game_string_inside_a_value_is_no_game() {
    check_round_trips(
        &"[White \"Base;Draw;White[10];wS1\"]\n[GameType \"Base\"]\n".parse().unwrap(),
    );
}
