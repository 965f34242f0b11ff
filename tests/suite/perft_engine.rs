//! `perft --engine`, against an engine with a planted fault.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};

use hivetool::{
    Bug, Game, GameInProgress, Move, MoveKind, Piece, Position, Repetition, RuleSet, Rules,
    Violation,
};
use serde_json::{Value, json};

use crate::support::{BINARY, Folder, Run, run};

#[derive(Clone, Copy)]
enum Fault {
    /// It does not list the legal moves for which this holds.
    Omits(fn(&Position, Move) -> bool),
    /// It lists the moves of this bug that break only such a rule.
    Allows(Bug, fn(&Position, Violation) -> bool),
}

fn valid_moves(position: &Position, fault: Fault) -> String {
    let is_omitted = |legal| matches!(fault, Fault::Omits(holds) if holds(position, legal));
    let legal = position.legal_moves().into_iter().filter(|&legal| !is_omitted(legal));
    let mut texts: Vec<_> = legal.map(|legal| position.spell(legal)).collect();
    if let Fault::Allows(bug, holds) = fault {
        let is_mover =
            |piece: &Piece| piece.bug() == bug && piece.color() == position.side_to_move();
        for piece in position.placed().filter(is_mover) {
            for other in position.placed().filter(|&other| other != piece) {
                let places = [
                    format!("{other}"),
                    format!("{other}-"),
                    format!("/{other}"),
                    format!("\\{other}"),
                ];
                let breaks = |text: &String| {
                    let rule =
                        position.parse_move(text).and_then(|played| position.kind_of(played)).err();
                    rule.is_some_and(|rule| holds(position, rule))
                };
                texts.extend(
                    places.map(|place| format!("{piece} {place}")).into_iter().filter(breaks),
                );
            }
        }
    }
    // An empty list would be another fault, so the only move of a position is not hidden.
    match position.legal_moves()[..] {
        [only, ..] if texts.is_empty() && only != Move::PASS => position.spell(only),
        _ if texts.is_empty() => "none".into(),
        _ => texts.join(";"),
    }
}

fn tournament() -> Rules {
    Rules::new(RuleSet::Tournament, Repetition::Symmetric)
}

fn serve(requests: File, mut answers: File, fault: Fault) {
    let mut game = GameInProgress::new(hivetool::Variant::BASE, tournament());
    let _ = writeln!(answers, "id planted\nMosquito;Ladybug;Pillbug\nok");
    for request in BufReader::new(requests).lines().map_while(Result::ok) {
        let mut answer = "fine".to_owned();
        match request.split_once(' ') {
            Some(("newgame", text)) => {
                let mut parts = text.split(';');
                game = GameInProgress::new(parts.next().unwrap().parse().unwrap(), tournament());
                for text in parts.skip(2) {
                    game.play(game.position().parse_move(text).unwrap()).unwrap();
                }
            }
            Some(("play", text)) => game.play(game.position().parse_move(text).unwrap()).unwrap(),
            _ => answer = valid_moves(game.position(), fault),
        }
        let _ = answers.write_all(format!("{answer}\nok\n").as_bytes());
    }
}

/// The engine is a thread of this test, which hivetool reaches through two named pipes.
fn check(fault: Fault, flags: &str) -> Run {
    let folder = Folder::new();
    let [requests, answers] = ["requests", "answers"].map(|name| folder.path(name));
    assert!(
        std::process::Command::new("mkfifo")
            .args([&requests, &answers])
            .status()
            .unwrap()
            .success()
    );
    std::thread::spawn(move || {
        serve(File::open(requests).unwrap(), File::create(answers).unwrap(), fault)
    });
    folder.run(&format!(
        "perft --engine \"bot=sh -c 'cat answers & cat > requests'\" --timeout 60 {flags}"
    ))
}

fn moves(position: &Position, legal: Move, bug: Bug) -> bool {
    position.kind_of(legal) == Ok(MoveKind::Move) && legal.piece().unwrap().bug() == bug
}

fn length(position: &Position, legal: Move) -> u32 {
    position.origin_of(legal).unwrap().distance(position.target_of(legal).unwrap())
}

fn crowd(position: &Position, legal: Move) -> usize {
    let around = position.target_of(legal).unwrap().neighbours();
    around.into_iter().filter_map(|hex| position.top_at(hex)).count()
}

fn is_aloft(position: &Position, piece: Option<Piece>) -> bool {
    piece.is_some_and(|piece| position.aloft().contains(piece))
}

#[test]
fn a_fault_in_each_kind_of_piece_is_named_with_a_game_that_shows_it() {
    use Bug::{Ant, Beetle, Grasshopper, Ladybug, Mosquito, Pillbug, Queen, Spider};
    use Fault::{Allows, Omits};
    let missing = |bug: &str| json!({"kind": "missing-move", "bugs": [bug]});
    let illegal =
        |bug: &str, rule: &str| json!({"kind": "illegal-move", "bugs": [bug], "rule": rule});
    let faults = [
        (Omits(|p, m| moves(p, m, Queen) && crowd(p, m) >= 4), missing("queen")),
        (Omits(|p, m| moves(p, m, Spider) && length(p, m) == 1), missing("spider")),
        (Omits(|p, m| moves(p, m, Grasshopper) && length(p, m) >= 5), missing("grasshopper")),
        (Omits(|p, m| moves(p, m, Mosquito) && is_aloft(p, m.piece())), missing("mosquito")),
        (Omits(|p, m| moves(p, m, Ladybug) && crowd(p, m) == 6), missing("ladybug")),
        (Omits(|p, m| moves(p, m, Pillbug) && crowd(p, m) >= 4), missing("pillbug")),
        (Omits(|p, m| p.kind_of(m) == Ok(MoveKind::Throw)), json!({"kind": "missing-throw"})),
        (
            Omits(|p, m| p.kind_of(m) == Ok(MoveKind::Place) && crowd(p, m) >= 4),
            json!({"kind": "missing-placement"}),
        ),
        (Allows(Ant, |_, rule| matches!(rule, Violation::Gate(_))), illegal("ant", "gate")),
        (
            Allows(
                Beetle,
                |p, rule| matches!(rule, Violation::Gate(piece) if is_aloft(p, Some(piece))),
            ),
            illegal("beetle", "gate"),
        ),
        (
            Allows(Queen, |_, rule| matches!(rule, Violation::Resting(_))),
            illegal("queen", "resting"),
        ),
    ];
    for (fault, expected) in faults {
        let run = check(fault, "--games 40 --format json");
        assert_eq!(run.status, 1, "{expected}: {}{}", run.out, run.err);
        let report = run.json();
        let [found] = &report["faults"].as_array().unwrap()[..] else { panic!("{report}") };
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(&found[key], value, "{found}");
        }
        let text = |key: &str| found[key].as_str().unwrap();
        let game: Game = format!("{}\n", text("game")).parse().unwrap();
        let position = game.position_after(game.plies());
        let played = position.parse_move(text("move")).unwrap();
        assert_eq!(position.kind_of(played).is_ok(), found["rule"].is_null(), "{found}");
        assert!(game.plies() <= 36, "{found}");
    }
}

#[test]
fn the_text_shows_the_board_the_move_and_the_rule() {
    let fault = Fault::Omits(|position, legal| moves(position, legal, Bug::Grasshopper));
    let out = check(fault, "--games 3").out;
    for part in [
        "fault: it misses a move (grasshopper)",
        "  game: Base+MLP;",
        "  *",
        "G1]",
        "  rule: a grasshopper jumps",
    ] {
        assert!(out.contains(part), "{part} in {out}");
    }
    let no_pass = check(Fault::Omits(|_, legal| legal == Move::PASS), "--games 40").out;
    assert!(no_pass.contains("it misses the pass") && no_pass.contains("move: none"), "{no_pass}");
}

#[test]
fn a_right_engine_passes_in_games_that_reach_every_rare_rule() {
    let check = |flags: &str| {
        run(&format!("perft --engine \"'{BINARY}' uhp\" --timeout 60 --format json {flags}"))
            .ok()
            .json()
    };
    let report = check("--games 40");
    assert_eq!(report["faults"], json!([]));
    let counts = report["coverage"].as_object().unwrap();
    assert!(counts.values().all(|count| count.as_u64().unwrap() >= 10), "{counts:?}");
    assert_eq!(check("--input data/club.pgn")["games"], 200);
    // The empty board, five first pieces less the queen, and four replies to each.
    assert_eq!(check("3 --games 0 --variant Base")["coverage"]["positions"], 1 + 4 + 16);
}

#[test]
fn an_engine_that_dies_is_a_fault_and_one_that_cannot_start_is_an_error() {
    let folder = Folder::new();
    folder.write(
        "engine.sh",
        "echo ok; while read -r line; do [ \"$line\" = validmoves ] && exit; echo ok; done",
    );
    let run = folder.run("perft --engine 'sh engine.sh' --format json");
    assert_eq!((run.status, &run.json()["faults"][0]["kind"]), (1, &Value::from("failure")));
    assert!(run.err.contains("ended early"));
    folder.run("perft --engine 'sh engine.sh' --games 0").refused("no position to compare");
    folder.run("perft --engine ./absent").refused("the engine absent cannot start");
    folder.run("perft --engine 'sh engine.sh' --from Base:w:wQbQ").refused("needs the moves");
}
