//! Reviews: their numbers, their marks, their annotations, questions and the cache.

use std::collections::BTreeSet;

use hivetool::analysis::{ReviewOptions, review};
use hivetool::{Annotation, Color, Format, Game, Position};

use crate::support::{Folder, ROOT, Row, after, command, games_at, pipe, rows, run, sample_games};

fn number(row: &Row, name: &str) -> f64 {
    row[name].parse().unwrap()
}

/// Checks what holds of every review, and gives the kinds of reason that it met.
pub fn check_rows(rows: &[Row], solved: usize) -> BTreeSet<&str> {
    for (row, next) in rows.iter().zip(&rows[1..]) {
        let loss = number(row, "loss");
        let white = number(row, "white_chance");
        let marks = [(0.15, "??"), (0.10, "?"), (0.05, "?!"), (0.0, "")];
        let mark = marks.into_iter().find(|mark| loss >= mark.0).unwrap().1;
        assert_eq!(row["mark"], if number(row, "ply") < 2.0 { "" } else { mark }, "{row:?}");
        assert!(row["best"] != row["move"] || loss == 0.0, "{row:?}");
        assert_eq!(row["proven"].is_empty(), 0.0 < white && white < 1.0, "{row:?}");
        let fall = (white - number(row, "white_chance_after"))
            * if row["side"] == "white" { 1.0 } else { -1.0 };
        assert!(fall >= 0.0 && (loss == 0.0 || (fall - loss).abs() < 1e-9), "{row:?}");
        if next["ply"] != "0" {
            assert_eq!(row["white_chance_after"], next["white_chance"], "{row:?}");
            let is_punished = (number(next, "loss") < (loss / 2.0).min(0.05)).to_string();
            assert_eq!(
                row["punished"],
                if row["mark"].is_empty() { "" } else { &is_punished },
                "{row:?}"
            );
        }
        assert!(
            row["reason"].is_empty()
                || !row["mark"].is_empty() && crate::reasons::is_true(row, solved),
            "{row:?}"
        );
    }
    rows.iter().map(|row| row["reason"].as_str()).filter(|code| !code.is_empty()).collect()
}

#[test]
fn marks_are_the_falls_of_the_graph_and_each_kind_of_reason_is_true_of_the_board() {
    // In the sample games, only a side that is lost closes its own ring.
    let careless = r"wS1;bS1 wS1-;wQ -wS1;bQ bS1-;wG1 \wQ;bG1 bQ-;wG2 -wQ;bG2 bG1-;wG3 /wQ;bG3 bG2-;wA1 wQ/;bB1 bG3-;wA2 wG3-";
    let input = format!("Base;BlackWins;Black[7];{careless}");
    let rows =
        pipe("review data/club.pgn - --max-plies 44 --nodes 60 --format csv", input).ok().rows();
    let codes = check_rows(&rows, 3);
    assert!(codes.len() >= 28 && codes.contains("closes-own-ring"), "{codes:?}");
    assert!(codes.iter().all(|&code| listed_codes().contains(code)), "{codes:?}");
}

/// The codes of reasons in the manual.
pub fn listed_codes() -> BTreeSet<String> {
    let manual = std::fs::read_to_string(format!("{ROOT}/docs/review.md")).unwrap();
    let rows = manual.lines().filter_map(|line| line.strip_prefix("| `"));
    rows.filter_map(|row| row.split('`').next().map(String::from)).collect()
}

#[test]
fn a_review_is_the_same_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        run(&format!(
            "review data/club.pgn#2 data/club.pgn#5 --nodes 1500 --format jsonl --threads {threads}"
        ))
        .ok()
        .out
    });
    assert!(one == three && one.lines().count() > 40);
}

#[test]
fn a_slower_win_and_a_move_in_a_lost_position_cost_nothing() {
    let wins = run("tactics data/club.pgn --format csv").ok().rows();
    let slower = wins.iter().find(|win| win["slower"] == "true").unwrap();
    let rows = run(&format!("review data/club.pgn#{} --nodes 100 --format csv", slower["index"]))
        .ok()
        .rows();
    let ply: usize = slower["ply"].parse().unwrap();
    for row in &rows[ply..ply + 2] {
        assert_eq!((&row["proven"], row["loss"].as_str()), (&slower["side"], "0"));
    }
}

#[test]
fn a_shuffle_into_an_agreed_draw_is_not_marked() {
    let mut shuffles = 0;
    for game in sample_games().iter().filter(|game| game.plies() > 30).take(30) {
        // Each side finds a move that it can take back, and they do so twice.
        let start = game.position_after(20);
        let mut position = start.clone();
        let mut texts = Vec::new();
        let mut homes = Vec::new();
        for ply in 0..7 {
            let is_due = |&legal: &hivetool::Move| match homes
                .get(ply.max(2) - 2)
                .filter(|_| ply >= 2)
            {
                Some(&(piece, home)) => legal.piece() == piece && position.target_of(legal) == home,
                None => {
                    position.origin_of(legal).is_some()
                        && legal.piece().unwrap().bug() == hivetool::Bug::Ant
                }
            };
            let Some(chosen) = position.legal_moves().into_iter().find(is_due) else { break };
            homes.push((chosen.piece(), position.origin_of(chosen)));
            texts.push(position.spell(chosen));
            position = after(&position, chosen);
        }
        let opening = game.to_text(Format::Uhp);
        let opening: Vec<_> = opening.trim_end().split(';').skip(3).take(20).collect();
        let text = format!(
            "{};Draw;Black[14];{};{}\n",
            game.variant(),
            opening.join(";"),
            texts.join(";")
        );
        if texts.len() == 7 {
            let rows = pipe("review - --nodes 100 --format csv", text).ok().rows();
            assert!(rows[20..].iter().all(|row| row["mark"].is_empty()), "{rows:?}");
            shuffles += 1;
        }
    }
    assert!(shuffles >= 3);
}

#[test]
fn a_second_review_replaces_the_first_and_keeps_the_users_notes() {
    let text =
        run("convert data/club.pgn#2 --format pgn").ok().out.replace("\n2. ", "\n{ mine }\n2. ");
    let folder = Folder::new();
    let rows =
        folder.write("game.pgn", &text).run("review game.pgn --nodes 300 --format csv").ok().rows();
    let blunder = rows.iter().find(|row| row["mark"] == "??").unwrap();
    let line = format!("{}. {}", number(blunder, "ply") + 1.0, blunder["move"]);
    folder.write(
        "game.pgn",
        text.replace(&format!("\n{line}"), &format!("\n{line}? {{ too hasty }}")),
    );

    folder.run("review game.pgn --nodes 300 -o once.pgn").ok();
    folder.run("review game.pgn --nodes 20 -o rough.pgn").ok();
    folder.run("review rough.pgn --nodes 300 -o twice.pgn").ok();
    assert!(
        folder.read("once.pgn") == folder.read("twice.pgn")
            && folder.read("once.pgn") != folder.read("rough.pgn")
    );
    assert!(folder.read("twice.pgn").contains(&format!("{line}?\n{{ [%review")));
    assert!(folder.read("twice.pgn").contains("] too hasty }"));
    let edited = folder.read("once.pgn").replacen("??\n{ [", "?!\n{ Really? [", 1);
    let again = folder
        .write("edited.pgn", &edited)
        .run("review edited.pgn --nodes 300 --format pgn")
        .ok()
        .out;
    let (before, _) = again.split_once("] Really? }").unwrap();
    let (marked, note) = before.rsplit_once('\n').unwrap();
    assert!(marked.ends_with("?!") && note.contains("grade=??"), "{again}");
    assert_eq!(again.matches("Better was").count(), edited.matches("Better was").count());
    folder.run("validate once.pgn --strict").ok();
    let game: Game = games_at(folder.path("once.pgn")).remove(0);
    assert!(game.annotations().any(|note| note == (1, &Annotation::Comment("mine".into()))));
    let marked = rows.iter().filter(|row| !row["mark"].is_empty());
    let expected: Vec<_> = marked.map(|row| format!("{} {}", row["ply"], row["best"])).collect();
    let lines = game.annotations().filter_map(|(ply, annotation)| match annotation {
        Annotation::SideLine(line) => Some(format!(
            "{} {}",
            ply - 1,
            game.position_after(ply - 1).spell(line.moves().next()?)
        )),
        _ => None,
    });
    assert!(expected.len() > 2 && lines.eq(expected));
}

#[test]
fn the_notes_of_every_release_are_replaced() {
    for stored in ["reviewed.pgn", "reviewed-with-replies.pgn"] {
        let bare = run(&format!("convert tests/stored/{stored} --format uhp")).ok().out;
        let moves =
            |text: String| text.lines().filter(|line| !line.starts_with('[')).collect::<String>();
        let again = run(&format!("review tests/stored/{stored} --nodes 50 --format pgn")).ok().out;
        assert_eq!(moves(again), moves(pipe("review - --nodes 50 --format pgn", bare).ok().out));
    }
}

#[test]
fn an_invalid_game_is_reviewed_up_to_its_fault() {
    let review =
        |flags: &str| run(&format!("review examples/mistakes.pgn#1 --nodes 100 {flags}")).ok();
    let fault = run("validate examples/mistakes.pgn#1 --format csv").rows().remove(0);
    let sentence = format!("Ply {} is refused", fault["error_ply"]);
    for flags in ["", "--format pgn", "--rows games --format csv"] {
        assert!(review(flags).out.contains(&sentence), "{flags}");
    }
    assert!(
        review("--format html").out.contains(&format!("invalid at ply {}", fault["error_ply"]))
    );
    let moves = review("--format csv");
    assert_eq!(moves.rows().len() as f64, number(&fault, "error_ply") - 1.0);
    assert!(moves.err.contains("reviewed only the legal moves"));
}

#[test]
fn a_question_gets_the_numbers_of_the_games_review() {
    let review =
        |flags: &str| run(&format!("review data/club.pgn#2 --nodes 400 --format csv {flags}"));
    let all = review("").ok().rows();
    let mut blunders = all.iter().filter(|row| row["mark"] == "??" && row["proven"].is_empty());
    let row = blunders.find(|row| !row["reason"].is_empty()).unwrap();
    let ask = |flags: &str| review(&format!("--ply {} {flags}", row["ply"])).ok().rows();
    assert_eq!(ask(""), std::slice::from_ref(row));
    assert_eq!(ask(&format!("--try '{}'", row["move"])), std::slice::from_ref(row));

    let best = &ask(&format!("--try '{}'", row["best"]))[0];
    assert_eq!(
        [&best["move"], &best["loss"], &best["white_chance_after"]],
        [&row["best"], "0", &row["white_chance"]]
    );
    let position: Position = row["position"].parse().unwrap();
    let others = position.legal_moves().into_iter().step_by(4);
    let tried: Vec<_> =
        others.map(|legal| ask(&format!("--try '{}'", position.spell(legal))).remove(0)).collect();
    assert!(tried.iter().all(|other| other["white_chance"] == row["white_chance"]));
    assert!(
        tried.iter().any(|other| !other["reason"].is_empty() && crate::reasons::is_true(other, 3))
    );

    let lines = ask("--lines 4");
    assert_eq!(
        [&lines[0]["best"], &lines[0]["white_chance"]],
        [&row["best"], &row["white_chance"]]
    );
    assert_eq!(lines.iter().map(|line| &line["move"]).collect::<BTreeSet<_>>().len(), 4);
    assert!(lines.is_sorted_by_key(|line| number(line, "loss")));
    let last = &lines[3];
    assert_eq!(
        ask(&format!("--try '{}'", last["move"]))[0]["white_chance_after"],
        last["white_chance"]
    );
    review("--ply 999").refused("the game has only 58 plies");
    review("--ply 3 --try 'wQ wQ-'").refused("--try: after ply 3");
    run("review data/club.pgn --nodes 10 --ply 3").refused("one game");
}

#[test]
fn the_cache_changes_no_review_and_is_used() {
    let folder = Folder::new();
    let review = |flags: &str| {
        let line = format!("review data/club.pgn#2 data/club.pgn#5 --format csv {flags}");
        let output = command(ROOT.as_ref(), &line)
            .env("HIVETOOL_CACHE", folder.path("cache"))
            .output()
            .unwrap();
        assert!(output.status.success() && output.stderr.is_empty());
        rows(&String::from_utf8(output.stdout).unwrap())
    };
    let files = || {
        let entries =
            walkdir::WalkDir::new(folder.path("cache")).sort_by_file_name().into_iter().flatten();
        entries
            .filter(|entry| entry.file_type().is_file())
            .map(|entry| entry.into_path())
            .collect::<Vec<_>>()
    };
    let plain = review("--nodes 200 --no-cache");
    assert!(files().is_empty());
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_eq!(review("--nodes 200"), plain));
        }
    });
    assert_eq!(files().len(), 2);

    // A file that is read is not written again, so a blank line at its end stays.
    let [kept, damaged] = &files()[..] else { panic!() };
    let text = std::fs::read_to_string(damaged).unwrap();
    std::fs::write(damaged, text.replace("]],[", "]],[1").replace("[1-", "[-1")).unwrap();
    std::fs::write(kept, std::fs::read_to_string(kept).unwrap() + "\n").unwrap();
    assert_eq!(review("--nodes 200"), plain);
    assert!(std::fs::read_to_string(kept).unwrap().ends_with("\n\n"));
    assert_eq!(std::fs::read_to_string(damaged).unwrap(), text);
    assert!(review("--nodes 30") != plain && files().len() == 4);
}

#[test]
fn one_position_gets_one_row_without_a_move() {
    let review = |from: &str| run(&format!("review --from '{from}' --nodes 200 --format csv")).ok();
    let columns = "ply move white_chance best loss proven proven_plies";
    assert_eq!(
        review("Base:w:.bG1bS1/bA1bQ/wS1wG1/wQ/wA1").columns(columns),
        ["0  1 wA1 bQ-  white 1"]
    );
    assert_eq!(
        review("Base:w:.bG1bS1/bA1bQ/wS1wG1/wQ/wA1;wA1 bQ-").columns(columns),
        ["1  1   white 0"]
    );
    assert_eq!(review("wL;bL wL-").columns("ply side move"), ["2 white"]);
    let pgn = run("review --from Base:w:wQbQ --format pgn").ok().out;
    assert!(pgn.contains(r#"[StartPosition "Base:w:wQbQ"]"#), "{pgn}");
}

#[test]
fn accuracy_follows_the_published_formula() {
    let review = review(&sample_games()[1], &ReviewOptions::new().nodes(200));
    let judgements = review.judgements();
    let points: Vec<_> = judgements.iter().map(|one| 100.0 * one.chance_of(Color::White)).collect();
    let width = (points.len() / 10).clamp(2, 8);
    let deviation = |ply: usize| {
        let window = &points[(ply + 2).saturating_sub(width)..][..width];
        let mean = window.iter().sum::<f64>() / width as f64;
        (window.iter().map(|point| (point - mean).powi(2)).sum::<f64>() / width as f64).sqrt()
    };
    for color in Color::ALL {
        let plies: Vec<_> = (color as usize..points.len() - 1).step_by(2).collect();
        let accuracy = |ply: usize| 103.17 * (-4.354 * judgements[ply].loss()).exp() - 3.17;
        let weight = |ply: usize| deviation(ply).clamp(0.5, 12.0);
        let sum = |term: &dyn Fn(usize) -> f64| plies.iter().copied().map(term).sum::<f64>();
        let weighted = sum(&|ply| weight(ply) * accuracy(ply).clamp(0.0, 100.0)) / sum(&weight);
        let found = review.accuracy(color).unwrap();
        assert!((found - weighted).abs() < 1e-6, "{found}");
    }
    let first_move =
        pipe("review - --rows games --format csv --nodes 50", "Base;InProgress;Black[1];wS1\n");
    assert_eq!(first_move.ok().rows()[0]["black_accuracy"], "");
}

#[test]
fn a_digest_counts_only_the_player_s_own_moves() {
    let line = "review data/club.pgn --player ann --since 2024-07 --nodes 60";
    let games = run(&format!("{line} --rows games --format csv")).ok().rows();
    let blunders = |row: &Row| {
        row[if row["white"] == "ann" { "white_blunders" } else { "black_blunders" }]
            .parse::<u32>()
            .unwrap()
    };
    let text = run(line).ok().out;
    let all: Vec<_> =
        text.lines().find(|line| line.starts_with("  all ")).unwrap().split_whitespace().collect();
    assert_eq!(
        [all[1], all[5]],
        [games.len().to_string(), games.iter().map(blunders).sum::<u32>().to_string()]
    );
    assert!(text.contains("data/club.pgn#"), "{text}");
}

#[test]
fn no_page_names_a_folder_above_its_input() {
    let folder = Folder::with_copies(&["data"]);
    let file = folder.path("data/club.pgn");
    let whole = folder.path("data");
    let secret = folder.path("").file_name().unwrap().to_str().unwrap().to_owned();
    for command in
        ["show", "openings", "stats", "tactics --depth 1", "review --nodes 1 --since 2024-08"]
    {
        for input in [&file, &whole] {
            let path = input.to_str().unwrap().replace('\\', "/");
            let page = folder.run(&format!("{command} '{path}' --format html")).ok().out;
            assert!(!page.contains(&secret) && !page.contains("data/club"), "{command}");
        }
    }
}
