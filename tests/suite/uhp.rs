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
fn newgame_loads_what_only_the_standard_rules_allow() {
    let found =
        answers("", &["newgame Base;InProgress;Black[1];wQ", "play bQ wQ-", "bestmove depth 2"]);
    assert_eq!(found[0], "Base;InProgress;Black[1];wQ");
    assert!(found[1].ends_with("[queen-first]") && found[2].starts_with('b'), "{found:?}");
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
        "bestmove nodes 0",
        "options set Level 11",
        "options set Threads 0",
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
    let mut commands = Vec::new();
    let mut positions = Vec::new();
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
    let answers = answers("", &commands.iter().map(String::as_str).collect::<Vec<_>>());
    let mut saves = 0;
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

#[test]
fn analysis_gives_a_move_a_chance_and_a_line_that_plays() {
    let start = format!("newgame {}", SHORT.trim_end());
    let found = answers(
        "",
        &[&start, "analyze nodes 2000", "bestmove nodes 2000", "bestmove seconds 0.01", "help"],
    );
    let [best, chance, line] = found[1].split(" | ").collect::<Vec<_>>()[..] else {
        panic!("{found:?}")
    };
    assert_eq!(best, format!("cand {}", found[2]));
    assert!(
        (0.0..=100.0).contains(&chance.strip_prefix("winprob ").unwrap().parse::<f64>().unwrap())
    );
    for moves in [line.strip_prefix("pv ").unwrap(), &found[3]] {
        assert!(
            format!("Base;{};{moves}\n", SHORT.trim_end().splitn(4, ';').last().unwrap())
                .parse::<hivetool::Game>()
                .is_ok()
        );
    }
    assert!(found[4].contains("analyze"));
}

#[test]
fn analysis_gives_several_lines_and_reports_each_depth_if_asked() {
    let start = format!("newgame {}", SHORT.trim_end());
    let found = answers(
        "--threads 2",
        &[
            &start,
            "options set Lines 3",
            "analyze depth 3",
            "options set Progress True",
            "analyze depth 3",
            "bestmove depth 0",
            "bestmove seconds 0.02",
        ],
    );
    assert_eq!([&found[1], &found[3]], ["Lines;int;3;1;1;1000", "Progress;bool;True;False"]);
    let (progress, result) = found[4].split_at(found[4].find("cand").unwrap());
    assert!(result == found[2] && result.lines().count() == 3 && progress.lines().count() == 9);
    let last = progress.lines().last().unwrap();
    assert!(
        last.starts_with("info depth 3 | nodes ") && last.contains(" | line 3 | winprob "),
        "{last}"
    );
    assert!(found[5..].iter().all(|answer| answer.lines().last().unwrap().starts_with('w')));
}

#[test]
fn a_level_plays_the_same_for_a_seed_whatever_its_time() {
    let start = format!("newgame {}", SHORT.trim_end());
    let play =
        |flags: &str| answers(flags, &[&start, "bestmove time 00:00:00", "bestmove time 01:00:00"]);
    let moves: std::collections::BTreeSet<_> = (0..12)
        .map(|seed| {
            let found = play(&format!("--level 2 --seed {seed}"));
            assert_eq!(found[1], found[2]);
            found[1].clone()
        })
        .collect();
    assert!(moves.len() > 3, "{moves:?}");
    let by_options =
        answers("", &[&start, "options set Level 2", "options set Seed 5", "bestmove depth 9"]);
    assert_eq!(by_options[3], play("--level 2 --seed 5")[1]);
}

#[test]
fn weights_that_do_not_fit_are_refused() {
    let folder = crate::support::Folder::new();
    // Those of release 1.1 were bare numbers.
    folder
        .write("old.bin", [7; 200_000])
        .run("uhp --weights old.bin")
        .refused("old.bin: this is no file of weights, or one for release 1.1");
    crate::support::run("uhp --weights tests/stored/weights-header.bin")
        .refused("for another net, of version 2 with 3294 × 96 and 15396 × 16 weights");
    crate::support::run("uhp --weights src/search/net/weights.bin").ok();
}

#[test]
fn without_repetition_play_goes_on() {
    let drawn = format!("newgame {}", case("rules/cycle-of-six-plies.txt").trim_end());
    let found = answers(
        "--repetition off",
        &[&drawn, "bestmove depth 1", "options set Repetition fixed", "validmoves"],
    );
    assert!(
        found[0].contains(";InProgress;")
            && !found[1].starts_with("err")
            && found[3].starts_with("err"),
        "{found:?}"
    );
}

#[test]
fn stop_ends_a_search_with_a_move() {
    let out = pipe("uhp", "newgame\nbestmove time 99:00:00\nstop\nundo 0\n").ok().out;
    let lines: Vec<_> = out.lines().collect();
    assert!(lines.len() == 9 && lines[5].starts_with('w'), "{out}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_search_and_not_the_engine() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let mut command = crate::support::command(crate::support::ROOT.as_ref(), "uhp");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"newgame\nbestmove depth 60\nundo 0\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.nth(4).unwrap(), "ok");
    std::thread::sleep(std::time::Duration::from_millis(200));
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    assert!(lines.next().unwrap().starts_with('w'));
    assert_eq!(lines.nth(1).unwrap(), "Base;NotStarted;White[1]");
    drop(input);
    assert!(child.wait().unwrap().success());
}
