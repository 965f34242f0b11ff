//! Reviews: their numbers, their marks, and each kind of reason against the board.

use std::collections::BTreeSet;

use hivetool::analysis::{ReviewOptions, review};
use hivetool::{Annotation, Bug, Color, Engine, Game, Limit, Outcome, Piece, Position, Trail};

use crate::support::{Folder, Row, games_at, pipe, run, sample_games};

const CODES: usize = 20;

/// The positions after the first move of a line, and after the reply.
fn along(before: &Position, line: &str) -> [Position; 2] {
    [1, 2].map(|plies| {
        let mut position = before.clone();
        for text in line.split(';').take(plies) {
            position.play(position.parse_move(text).unwrap()).unwrap();
        }
        position
    })
}

/// Whether the side to move wins within so many plies. The solver checks up to five plies. A longer
/// win is played out against the engine's best defence until the solver can take over.
fn wins_within(position: &Position, plies: usize) -> bool {
    let won = Some(Outcome::Win(position.side_to_move()));
    let mut engine = Engine::new();
    engine.set_repetition(None);
    let mut trail = Trail::new(position.clone());
    let mut left = plies;
    while left > 5 && trail.position().outcome().is_none() {
        for _ in 0..2 {
            if let Some(analysis) = engine.analyze(&trail, Limit::Nodes(200_000)) {
                trail.play(analysis.best()).unwrap();
            }
        }
        left -= 2;
    }
    trail.position().outcome() == won || trail.position().forced_win(left).is_some()
}

/// Whether what the row's explanation says can be seen on the board.
fn is_true(row: &Row) -> bool {
    let before: Position = row["position"].parse().unwrap();
    let my = before.side_to_move();
    let their = before.side_to_move().opponent();
    let [played, replied] = along(&before, &row["played_line"]);
    let [better, answered] = along(&before, &row["best_line"]);
    let mut words = row["explanation"].split([' ', ',', '.']);
    let piece = words.find_map(|word| word.parse().ok()).unwrap_or(Piece::queen(my));
    let ring = |position: &Position, color| position.queen_neighbours(color).unwrap_or(0);
    let is_free = |position: &Position| position.movable(piece.color()).contains(piece);
    let is_beside_queen = |position: &Position| {
        position.hex_of(piece).zip(position.hex_of(Piece::queen(my))).map(|(a, b)| a.distance(b))
    };
    let is_own = piece.color() == my;
    match row["reason"].as_str() {
        "closes-own-ring" => played.outcome() == Some(Outcome::Win(their)),
        "draws" => played.outcome() == Some(Outcome::Draw) || !row["played_line"].contains(';'),
        "allows-win" => {
            let plies = row["explanation"].split(' ').find_map(|word| word.parse().ok()).unwrap();
            wins_within(&played, plies)
        }
        "misses-win" => {
            let plies = row["proven_plies"].parse().unwrap();
            row["proven"] == row["side"] && wins_within(&before, plies)
        }
        "beetle-on-queen" => {
            !is_own && is_beside_queen(&replied) == Some(0) && is_beside_queen(&played) != Some(0)
        }
        "gives-up-defence" => before.has_pillbug_defence(my) && !played.has_pillbug_defence(my),
        "loses-defence" => played.has_pillbug_defence(my) && !replied.has_pillbug_defence(my),
        "queen-escapes" => !is_own && ring(&replied, their) + 2 <= ring(&played, their),
        "misses-escape" => is_own && ring(&better, my) + 2 <= ring(&played, my),
        code @ ("frees-ant" | "frees-piece") => {
            let is_ant = piece.bug() == Bug::Ant;
            !is_own
                && is_ant == (code == "frees-ant")
                && !is_free(&before)
                && is_free(&played)
                && !is_free(&better)
        }
        "allows-pin" => is_own && is_free(&played) && replied.pinned().contains(piece),
        "pins-own" => {
            is_own && is_free(&before) && played.pinned().contains(piece) && is_free(&better)
        }
        "misses-pin" => !is_own && is_free(&played) && better.pinned().contains(piece),
        "misses-climb" => {
            !is_own && better.covered().contains(piece) && !played.covered().contains(piece)
        }
        "eases-attack" => !is_own && ring(&played, their) < ring(&before, their),
        "misses-attack" => !is_own && ring(&better, their) > ring(&played, their),
        "crowds-queen" => is_own && ring(&played, my) > ring(&before, my),
        "allows-attack" => {
            is_beside_queen(&replied) == Some(1) && ring(&replied, my) > ring(&answered, my)
        }
        "choked" => replied.is_choked(my) && !played.is_choked(my),
        code => panic!("{code}"),
    }
}

/// Checks what holds of every review, and gives the kinds of reason that it met.
pub fn check_rows(rows: &[Row]) -> BTreeSet<&str> {
    let number = |row: &Row, name: &str| row[name].parse::<f64>().unwrap();
    for (row, next) in rows.iter().zip(&rows[1..]) {
        let loss = number(row, "loss");
        let white = number(row, "white_chance");
        let mark = [(0.15, "??"), (0.10, "?"), (0.05, "?!"), (0.0, "")]
            .into_iter()
            .find(|mark| loss >= mark.0);
        assert_eq!(row["mark"], mark.unwrap().1, "{row:?}");
        assert!(loss <= if row["side"] == "white" { white } else { 1.0 - white + 1e-9 }, "{row:?}");
        assert!(row["best"] != row["move"] || loss == 0.0, "{row:?}");
        assert_eq!(row["proven"].is_empty(), 0.0 < white && white < 1.0, "{row:?}");
        if next["ply"] != "0" && row["proven"] == row["side"] && next["proven"] == next["side"] {
            assert_eq!((loss, row["mark"].as_str()), (1.0, "??"), "{row:?}");
        }
        assert!(row["reason"].is_empty() || !row["mark"].is_empty() && is_true(row), "{row:?}");
    }
    rows.iter().map(|row| row["reason"].as_str()).filter(|code| !code.is_empty()).collect()
}

#[test]
fn marks_follow_the_losses_and_each_kind_of_reason_is_true_of_the_board() {
    // In the sample games, only a side that is lost closes its own ring.
    let careless = r"wS1;bS1 wS1-;wQ -wS1;bQ bS1-;wG1 \wQ;bG1 bQ-;wG2 -wQ;bG2 bG1-;wG3 /wQ;bG3 bG2-;wA1 wQ/;bB1 bG3-;wA2 wG3-";
    let input = format!("Base;BlackWins;Black[7];{careless}");
    let rows = pipe("review data - --nodes 60 --format csv", input).ok().rows();
    let codes = check_rows(&rows);
    assert_eq!(codes.len(), CODES, "{codes:?}");
    assert!(rows.iter().filter(|row| row["loss"] == "1").count() > 10);
    let manual =
        std::fs::read_to_string(format!("{}/docs/review.md", crate::support::ROOT)).unwrap();
    for code in codes {
        assert!(manual.contains(&format!("`{code}`")), "{code}");
    }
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
fn annotations_join_those_of_the_game_and_read_back() {
    let text =
        run("convert data/club.pgn#2 --format pgn").ok().out.replace("\n2. ", "\n{ mine }\n2. ");
    let folder = Folder::new();
    folder.write("game.pgn", text).run("review game.pgn --nodes 300 -o once.pgn").ok();
    folder.run("review once.pgn --nodes 300 -o twice.pgn").ok();
    assert_eq!(folder.read("once.pgn"), folder.read("twice.pgn"));
    folder.run("validate once.pgn --strict").ok();
    let game: Game = games_at(folder.path("once.pgn")).remove(0);
    assert_eq!(game.annotations().next(), Some((1, &Annotation::Comment("mine".into()))));
    let rows = folder.run("review game.pgn --nodes 300 --format csv").ok().rows();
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
    run("review --from Base:w:wQbQ --format pgn").refused("needs the moves from the start");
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
        let accuracy = |ply: usize| 103.17 * (-4.354 * judgements[ply].loss()).exp() - 2.17;
        let weight = |ply: usize| deviation(ply).clamp(0.5, 12.0);
        let sum = |term: &dyn Fn(usize) -> f64| plies.iter().copied().map(term).sum::<f64>();
        let harmonic = plies.len() as f64 / sum(&|ply| 1.0 / accuracy(ply).clamp(1.0, 100.0));
        let weighted = sum(&|ply| weight(ply) * accuracy(ply).clamp(0.0, 100.0)) / sum(&weight);
        let found = review.accuracy(color).unwrap();
        assert!((found - f64::midpoint(harmonic, weighted)).abs() < 1e-6, "{found}");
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
        text.lines().find(|line| line.starts_with("  all")).unwrap().split_whitespace().collect();
    assert_eq!(
        [all[1], all[6]],
        [games.len().to_string(), games.iter().map(blunders).sum::<u32>().to_string()]
    );
    assert!(text.contains("2024-08") && text.contains("data/club.pgn#"), "{text}");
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
