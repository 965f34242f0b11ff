//! The search against a plain one of full width.

use fastrand::Rng;
use hivetool::{Color, Ending, Format, Game, Move, Outcome, Position, Trail, Variant};

use crate::support::{Row, after, pipe, random_game, sample_games};

/// Whether the attacker wins by force within so many plies, whoever is to move.
fn is_won(position: &Position, attacker: Color, plies: usize) -> bool {
    fn search(trail: &mut Trail, attacker: Color, plies: usize) -> bool {
        let position = trail.position();
        if position.outcome().is_some() || plies == 0 {
            return position.outcome() == Some(Outcome::Win(attacker));
        }
        let is_attacking = position.side_to_move() == attacker;
        let mut lines = position.legal_moves().into_iter().map(|legal| {
            trail.play(legal).unwrap();
            let wins = search(trail, attacker, plies - 1);
            trail.undo();
            wins
        });
        if is_attacking { lines.any(|wins| wins) } else { lines.all(|wins| wins) }
    }
    search(&mut Trail::new(position.clone()), attacker, plies)
}

/// Compares the search to five plies with the plain one, and counts the wins that take more than three.
pub fn check_deep_wins(positions: &[Position]) -> usize {
    let is_deep = |position: &&Position| {
        let length = (1..=5).find(|&plies| is_won(position, position.side_to_move(), plies));
        assert_eq!(position.forced_win(5).map(|line| line.len()), length, "{position}");
        length > Some(3)
    };
    positions.iter().filter(is_deep).count()
}

fn winning_moves(position: &Position, plies: usize) -> Vec<Move> {
    let wins = |&legal: &Move| is_won(&after(position, legal), position.side_to_move(), plies - 1);
    position.legal_moves().into_iter().filter(wins).collect()
}

/// Compares the rows for these games with the plain search, and gives the lengths of the wins.
pub fn check_rows(games: &[Game], depth: usize) -> Vec<usize> {
    let input: String = games.iter().map(|game| game.to_text(Format::Uhp)).collect();
    let rows =
        |flags: &str| pipe(&format!("tactics - --format csv --depth {depth} {flags}"), &input).ok();
    let mut expected = Vec::new();
    let mut missed = Vec::new();
    let mut puzzles = Vec::new();
    let mut lengths = Vec::new();
    for (index, game) in (1..).zip(games) {
        let loads =
            game.moves().take(2).all(|first| first.piece().unwrap().bug() != hivetool::Bug::Queen);
        for (ply, position) in
            game.positions().enumerate().filter(|(_, position)| position.outcome().is_none())
        {
            let Some(length) =
                (1..=depth).find(|&plies| is_won(&position, position.side_to_move(), plies))
            else {
                continue;
            };
            let winning = winning_moves(&position, depth);
            let is_missed = game.moves().nth(ply).is_some_and(|played| !winning.contains(&played));
            let row = format!("{index} {ply} {} {length} {is_missed}", position.side_to_move());
            missed.extend(is_missed.then(|| row.clone()));
            puzzles.extend(
                (winning.len() == 1 && loads && game.repetition_ply().is_none_or(|end| ply < end))
                    .then(|| row.clone()),
            );
            expected.push(row);
            lengths.push(length);
        }
    }
    let all = rows("");
    let only_puzzles = rows("--puzzles");
    let columns = "index ply side win_in missed";
    assert_eq!(
        (all.columns(columns), rows("--missed").columns(columns), only_puzzles.columns(columns)),
        (expected, missed, puzzles)
    );
    all.rows().iter().for_each(check_solution);
    for row in only_puzzles.rows() {
        assert_eq!(
            row["game_string"].parse::<Game>().unwrap().positions().last().unwrap().to_string(),
            row["position"]
        );
    }
    lengths
}

fn check_solution(row: &Row) {
    let mut position: Position = row["position"].parse().unwrap();
    let attacker = position.side_to_move();
    let line = row["solution"].split(';');
    assert_eq!(line.clone().count().to_string(), row["win_in"]);
    for text in line {
        position.play(position.parse_move(text).unwrap()).unwrap();
    }
    assert_eq!(position.outcome(), Some(Outcome::Win(attacker)));
}

/// Checks that each game won by the winner's own move has a win in one just before it.
pub fn check_final_wins(games: &[Game]) -> usize {
    let mut count = 0;
    for game in games.iter().filter(|game| game.ending() == Ending::Surround) {
        let before = game.positions().nth(game.plies() - 1).unwrap();
        if game.result() == Some(Outcome::Win(before.side_to_move())) {
            assert_eq!(before.forced_win(3).map(|line| line.len()), Some(1), "{before}");
            count += 1;
        }
    }
    count
}

#[test]
fn a_full_width_search_finds_the_same_wins() {
    let mut random = Rng::with_seed(9);
    let mut games: Vec<_> =
        Variant::ALL.iter().map(|&variant| random_game(variant, 50, &mut random)).collect();
    games.extend(sample_games().into_iter().take(12));
    let lengths = check_rows(&games, 3);
    assert!(lengths.contains(&1) && lengths.contains(&3), "{lengths:?}");
    assert!(check_final_wins(&sample_games()) > 200);
}

/// Rare kinds of win, each with its length.
const RARE: [(&str, Option<usize>); 4] = [
    // The only move that closes the ring closes both.
    ("Base:b:...bB2/.wG1.bS1/wS1wQbQbS2/wA1wB1bB1", None),
    // The queen is thrown into a closed cell.
    ("Base+P:b:....bS2/....bB1/....bG1wS1/..wB2bPwQwB1/bS1wA2.bQ/.wG1wA1", Some(1)),
    // The defender must close the ring.
    ("Base:w:.....wG3/....bG1/.wS2wG1bB1/wG2wQbQbS1/.bB2/wS1", Some(2)),
    ("Base:b:...wA3/...bA1/...wA2/bS2wG1wS1wQ/wB1.bB1wA1+bB2+wB2/.bQ/bG1bS1/.wS2", Some(5)),
];

#[test]
fn rare_kinds_of_win_are_found_and_near_wins_are_not() {
    for (text, length) in RARE {
        let position: Position = text.parse().unwrap();
        let depth = length.unwrap_or(1);
        assert_eq!(position.forced_win(depth | 1).map(|line| line.len()), length, "{text}");
        assert_eq!(
            (1..=depth).find(|&plies| is_won(&position, position.side_to_move(), plies)),
            length,
            "{text}"
        );
    }
}

#[test]
fn own_keeps_the_wins_of_one_player() {
    let rows =
        crate::support::run("tactics data --player ann --own --depth 1 --format csv").ok().rows();
    assert!(rows.len() > 20 && rows.iter().all(|row| row[&row["side"]] == "ann"));
    crate::support::run("tactics data --depth 2").refused("1, 3, 5 or 7");
}

#[test]
fn one_position_is_searched_to_seven_plies() {
    let (text, _) = RARE[3];
    let row = &pipe(&format!("tactics --from '{text}' --depth 7 --format csv"), "").ok().rows()[0];
    assert_eq!(row["win_in"], "5");
    check_solution(row);
    assert_eq!(
        pipe("tactics --from 'wL;bL wL-' --depth 7", "").ok().out,
        "0 forced wins within 7 plies\n"
    );
}

#[test]
fn a_slower_win_is_told_from_a_lost_one() {
    let rows =
        crate::support::run("tactics data/club.pgn --depth 1 --missed --format csv").ok().rows();
    for row in &rows {
        let position: Position = row["position"].parse().unwrap();
        let next = after(&position, position.parse_move(&row["played"]).unwrap());
        let is_lost = |reply| {
            let defended = after(&next, reply);
            defended.outcome() == Some(Outcome::Win(position.side_to_move()))
                || defended.forced_win(3).is_some()
        };
        let still_wins = next.outcome().is_none() && next.legal_moves().into_iter().all(is_lost);
        assert_eq!(row["slower"], still_wins.to_string(), "{position}");
    }
    let slower = rows.iter().filter(|row| row["slower"] == "true").count();
    let text = crate::support::run("tactics data/club.pgn --depth 1 --missed").ok().out;
    assert!(0 < slower && slower < rows.len());
    assert_eq!(text.matches("(wins, but more slowly)").count(), slower);
    assert!(
        text.contains(&format!("; {} missed, and {slower} put off", rows.len() - slower)),
        "{text}"
    );
    let none = pipe("tactics data/club.pgn#3 --depth 1 --missed", "").ok().out;
    assert_eq!(none, "1 forced win within 1 ply in 1 game; 0 missed; 0 wins listed\n");
}

#[test]
fn a_win_names_its_themes() {
    let themes = |index: usize| {
        let line = format!("tactics --from '{}' --depth 5 --format csv", RARE[index].0);
        pipe(&line, "").ok().rows()[0]["themes"].clone()
    };
    assert_eq!(themes(1), "throw");
    let rows = crate::support::run("tactics data --format csv").ok().rows();
    for row in &rows {
        let position: Position = row["position"].parse().unwrap();
        let first = position.parse_move(row["solution"].split(';').next().unwrap()).unwrap();
        let queen = position.hex_of(hivetool::Piece::queen(position.side_to_move().opponent()));
        let is_near =
            queen.zip(position.target_of(first)).is_some_and(|(queen, to)| queen.distance(to) <= 1);
        let is_drop = position.kind_of(first) == Ok(hivetool::MoveKind::Place) && is_near;
        assert!(!(is_near && row["themes"].contains("quiet-move")), "{position}");
        assert!(!is_drop || row["themes"].contains("direct-drop"), "{position}");
    }
    let drop = pipe("tactics --from Base:w:.wG1wG2/wA1bQ+wB1/wS1wQ --format csv", "").ok();
    assert_eq!(drop.columns("themes"), ["direct-drop"]);
    for theme in ["throw", "climb", "quiet-move"] {
        assert!(rows.iter().any(|row| row["themes"].contains(theme)), "{theme}");
    }
}

#[test]
fn a_miss_that_was_not_searched_further_is_not_called_a_lost_win() {
    let line = "tactics data/club.pgn#2 --depth 5";
    let text = crate::support::run(line).ok().out;
    assert!(text.contains("(missed, or put off)") && !text.contains("(missed)"), "{text}");
    let text = crate::support::run(&format!("{line} --missed")).ok().out;
    assert!(text.contains("(wins, but more slowly)") && !text.contains("or put off"), "{text}");
}
