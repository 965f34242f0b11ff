//! The Universal Hive Protocol.

use hivetool::{Format, Outcome};

use crate::support::{SHORT, after, case, pipe, sample_games};

/// The answer to each command, after the greeting.
fn answers(flags: &str, commands: &[&str]) -> Vec<String> {
    let out = pipe(&format!("uhp {flags}"), commands.join("\r\n")).ok().out;
    let mut answers: Vec<_> = out.split_terminator("\nok\n").map(String::from).collect();
    assert_eq!(
        answers.remove(0),
        concat!("id hivetool ", env!("CARGO_PKG_VERSION"), "\nMosquito;Ladybug;Pillbug")
    );
    assert_eq!(answers.len(), commands.len());
    answers
}

#[test]
fn a_session_follows_the_protocol_and_keeps_the_users_numbers() {
    let session = [
        ("newgame", "Base;NotStarted;White[1]"),
        ("validmoves", "wS1;wB1;wG1;wA1"),
        (
            "play wQ",
            "invalidmove White cannot open with the queen under tournament rules [queen-first]",
        ),
        ("play wA3", "Base;InProgress;Black[1];wA3"),
        ("play bG1 wA3\\", "Base;InProgress;White[2];wA3;bG1 wA3\\"),
        (
            "pass",
            "invalidmove a player may pass only when there is no legal move [pass-with-moves]",
        ),
        ("undo 2", "Base;NotStarted;White[1]"),
        ("options get Rules", "Rules;enum;tournament;tournament;standard;tournament"),
        ("options set Rules standard", "Rules;enum;standard;tournament;standard;tournament"),
        ("play wQ", "Base;InProgress;Black[1];wQ"),
        ("newgame Base+PLM", "Base+MLP;NotStarted;White[1]"),
    ];
    assert_eq!(answers("", &session.map(|step| step.0)), session.map(|step| step.1));
}

#[test]
fn a_bad_line_gets_err_and_changes_nothing() {
    let bad = [
        "",
        "dance",
        "play",
        "undo 7",
        "undo x",
        "newgame Base+X",
        "newgame Base;InProgress;Black[1];bQ",
        "bestmove",
        "bestmove depth 0",
        "bestmove time 5",
        "options set Rules x",
        "options get x",
        "validmoves now",
    ];
    let start = format!("newgame {}", SHORT.trim_end());
    let answers = answers("", &[&["play wS1", &start], &bad[..], &["undo 0"]].concat());
    assert!(
        answers[2..=bad.len() + 1]
            .iter()
            .chain(&answers[..1])
            .all(|answer| answer.starts_with("err ")),
        "{answers:?}"
    );
    assert_eq!(answers.last().unwrap(), SHORT.trim_end());
}

#[test]
fn passes_and_ends_are_refereed() {
    let [stuck, drawn] = ["rules/forced-pass.txt", "rules/repetition-in-a-mirror.txt"]
        .map(|name| format!("newgame {}", case(name).trim_end()));
    let found = answers(
        "",
        &[&stuck, "undo", "validmoves", "bestmove depth 3", &drawn, "play wA1 -wQ", "validmoves"],
    );
    assert_eq!(found[2..4], ["pass", "pass"]);
    assert!(
        found[4].starts_with("Base;Draw;")
            && found[5].ends_with("[game-over]")
            && found[6].starts_with("err "),
        "{found:?}"
    );
    assert!(answers("--repetition fixed", &[&drawn])[0].starts_with("Base;InProgress;"));
}

#[test]
fn bestmove_wins_if_it_can_and_does_not_lose_at_once() {
    let (mut commands, mut positions) = (Vec::new(), Vec::new());
    for game in
        sample_games().iter().filter(|game| game.ending() == hivetool::Ending::Surround).take(40)
    {
        commands.push(format!("newgame {}", game.to_text(Format::Uhp).trim_end()));
        for (back, limit) in [(1, "depth 1"), (2, "time 00:00:00"), (3, "depth 3")] {
            commands.extend(["undo".to_owned(), format!("bestmove {limit}")]);
            positions.push((
                commands.len() - 1,
                game.positions().nth(game.plies() - back).unwrap(),
                if back == 3 { 3 } else { 1 },
            ));
        }
    }
    let (answers, mut saves) =
        (answers("", &commands.iter().map(String::as_str).collect::<Vec<_>>()), 0);
    for (index, position, depth) in positions {
        let next = after(&position, position.parse_move(&answers[index]).unwrap());
        let won = Some(Outcome::Win(position.side_to_move()));
        let is_safe =
            |next: &hivetool::Position| next.outcome().is_none() && next.forced_win(1).is_none();
        match position.forced_win(depth).map(|line| line.len()) {
            Some(1) => assert_eq!(next.outcome(), won),
            Some(_) => assert!(
                next.legal_moves()
                    .into_iter()
                    .map(|reply| after(&next, reply))
                    .all(|p| p.outcome() == won || p.forced_win(1).is_some())
            ),
            None if position
                .legal_moves()
                .into_iter()
                .any(|legal| is_safe(&after(&position, legal))) =>
            {
                assert!(is_safe(&next), "{position}");
                saves += 1;
            }
            None => {}
        }
    }
    assert!(saves > 10);
}
