//! Events from a sheet of results and scoresheets, and what counts as played.

use std::collections::BTreeMap;

use fastrand::Rng;
use hivetool::Variant;

use crate::support::{Folder, Run, pipe, random_game, run, run_in, warnings};

const HEADING: &str = "Round,White,Black,Result\n";
const MOVES: &str = "1. wS1\n2. bS1 wS1-\n";

fn scoresheet(round: &str, white: &str, black: &str, result: &str) -> String {
    format!(
        "[Round \"{round}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n\n{MOVES}\n"
    )
}

fn standings(rows: &str, flags: &str) -> Run {
    pipe(&format!("standings - {flags}"), format!("{HEADING}{rows}")).ok()
}

fn played(input: impl AsRef<[u8]>) -> Vec<String> {
    pipe("export - --rows games --columns played", input).columns("played")
}

fn codes(run: &Run) -> Vec<String> {
    let report = run.json();
    let checks = report["checks"].as_array().unwrap().iter();
    checks.map(|check| check["code"].as_str().unwrap().to_owned()).collect()
}

/// What a plain computation gives for a random event.
#[derive(Default)]
struct Expected {
    points: BTreeMap<String, f64>,
    rated_games: BTreeMap<String, u64>,
    /// White's wins, draws and Black's wins.
    results: [u64; 3],
    lengths: Vec<usize>,
}

/// Writes a sheet of all pairings, and scoresheets of some.
fn random_event(folder: &Folder, random: &mut Rng) -> Expected {
    let mut expected = Expected::default();
    let mut names: Vec<_> =
        (0..random.usize(4..10)).map(|number| format!("player {number}")).collect();
    let mut sheet = HEADING.to_owned();
    let mut scoresheets = Vec::new();
    for round in 1..=random.usize(2..5) {
        random.shuffle(&mut names);
        for pair in names.chunks(2) {
            let [white, black] = pair else {
                let (result, points) = [("1-0", 1.0), ("½", 0.5), ("0-0", 0.0)][random.usize(..3)];
                sheet += &format!("{round},{},BYE,{result}\n", pair[0]);
                *expected.points.entry(pair[0].clone()).or_default() += points;
                continue;
            };
            let outcome = random.usize(..3);
            let is_forfeit = random.usize(..4) == 0;
            let results =
                if is_forfeit { ["+/-", "0-0", "0-1 forfeit"] } else { ["1-0", "½-½", "0-1"] };
            sheet += &format!("{round},{white},{black},{}\n", results[outcome]);
            let half = if is_forfeit { 0.0 } else { 0.5 };
            for (name, points) in pair.iter().zip([[1.0, 0.0], [half, half], [0.0, 1.0]][outcome]) {
                *expected.points.entry(name.clone()).or_default() += points;
                if !is_forfeit {
                    *expected.rated_games.entry(name.clone()).or_default() += 1;
                }
            }
            expected.results[outcome] += u64::from(!is_forfeit);
            if !is_forfeit && random.bool() {
                let game = random_game(Variant::BASE, random.usize(1..7), random);
                let tags = scoresheet(
                    &format!("Round {round}, board 2"),
                    &white.to_uppercase(),
                    black,
                    "*",
                );
                let moves: Vec<_> = game
                    .positions()
                    .zip(game.moves())
                    .map(|(at, played)| at.spell(played))
                    .collect();
                expected.lengths.push(game.plies());
                scoresheets.push(tags.replace(MOVES, &moves.join("\n")));
            }
        }
    }
    random.shuffle(&mut scoresheets);
    folder.write(["event/a.csv", "event/z.csv"][random.usize(..2)], sheet);
    for (number, text) in scoresheets.iter().enumerate() {
        folder.write(format!("event/game {number}.pgn"), text);
    }
    expected
}

#[test]
fn random_events_agree_with_a_plain_computation() {
    for seed in 0..25 {
        let folder = Folder::new();
        let expected = random_event(&folder, &mut Rng::with_seed(seed));
        let by_player = |command: &str, column: &str| -> BTreeMap<String, f64> {
            let rows = folder.run(&format!("{command} event --format csv")).ok().rows();
            rows.iter()
                .map(|row| (row["player"].to_lowercase(), row[column].parse().unwrap()))
                .collect()
        };
        assert_eq!(by_player("standings", "points"), expected.points, "seed {seed}");
        let rated = expected.rated_games.into_iter().map(|(name, games)| (name, games as f64));
        assert_eq!(by_player("players", "rated_games"), rated.collect(), "seed {seed}");
        let stats = folder.run("stats event --format json").ok().json();
        assert_eq!(
            ["white", "draw", "black"].map(|key| stats["results"][key].as_u64().unwrap()),
            expected.results
        );
        assert_eq!(stats["results"]["unknown"], 0);
        assert_eq!(stats["plies"]["games"], expected.lengths.len());
        assert_eq!(stats["plies"]["total"], expected.lengths.iter().sum::<usize>());
        assert_eq!(
            stats["plies"]["min"].as_u64(),
            expected.lengths.iter().min().map(|&plies| plies as u64)
        );
    }
}

#[test]
fn each_spelling_of_a_bye_scores_what_it_says() {
    let byes = [
        ("ann,BYE,1-0", "1"),
        ("ann,(bye),", "1"),
        ("---,ann,0-1", "1"),
        ("ann,,1", "1"),
        ("ann,Bye,1/2-1/2", "0.5"),
        ("ann,bye,½-0", "0.5"),
        ("ann,half-point bye,", "0.5"),
        ("ann,BYE,0", "0"),
        ("ann,BYE,0-0", "0"),
        ("ann,BYE,later", "0"),
    ];
    for (row, points) in byes {
        let run = standings(&format!("1,{row}\n"), "--format csv");
        assert_eq!(run.columns("player points"), [format!("ann {points}")], "{row}");
    }
}

#[test]
fn played_tells_three_kinds_of_game_and_none_is_warned_of() {
    let sheet =
        format!("{HEADING}1,ann,bo,1-0\n1,cy,BYE,1-0\n2,ann,cy,+/-\n2,bo,dev,\n3,ann,dev,0-0\n");
    assert_eq!(played(&sheet), ["unrecorded", "no", "no", "no", "no"]);
    assert_eq!(warnings(&sheet), ["valid"; 5]);
    assert_eq!(played(format!("[Termination \"forfeit\"]\n[Result \"0-1\"]\n{MOVES}")), ["yes"]);
    let list = pipe("games -", &sheet).ok().out;
    assert!(list.contains("double forfeit") && !list.contains("unfinished"), "{list}");
    for command in ["openings", "review", "tactics"] {
        let notes = pipe(&format!("{command} -"), &sheet).ok().err;
        assert!(
            notes.contains("4 unplayed games") && notes.contains("1 game with a result"),
            "{notes}"
        );
    }
    for format in ["csv", "jsonl"] {
        let table = pipe(
            &format!("export - --rows games --columns default,played --format {format}"),
            &sheet,
        )
        .ok()
        .out;
        assert_eq!(played(table), played(&sheet), "{format}");
    }
    let reviewed = pipe("review - --format pgn", &sheet).ok().out;
    assert_eq!(played(reviewed), played(&sheet));
}

#[test]
fn a_row_joins_one_scoresheet_wherever_either_comes_from() {
    let folder = Folder::new();
    let sheet = format!("{HEADING}1,ann,bo,1-0\n2,ann,bo,0-1\n");
    let games =
        scoresheet("1.3", "Ann", "bo", "*").repeat(2) + &scoresheet("3", "bo", "ann", "1-0");
    // A long pipe cannot be held in memory.
    let padding = "# nothing\n".repeat(30_000);
    folder.write("sheet.csv", &sheet).write("games.pgn", &games);
    let runs = [
        ("sheet.csv games.pgn", String::new()),
        ("games.pgn sheet.csv", String::new()),
        ("- games.pgn", sheet.clone()),
        ("sheet.csv -", games.clone() + &padding),
        ("-", format!("{sheet}\n{games}")),
    ];
    for (inputs, piped) in runs {
        let run =
            run_in(&folder.path(""), &format!("export {inputs} --rows games"), piped.as_bytes());
        let mut rows = run.columns("white result plies");
        rows.sort();
        assert_eq!(rows, ["Ann white 2", "ann black 0", "bo white 2"], "{inputs}");
        assert!(run.err.contains("joined 1 scoresheet"), "{}", run.err);
    }
}

#[test]
fn a_row_of_another_event_is_another_game() {
    let folder = Folder::new();
    folder.write("a.csv", "Event,White,Black,Result\nSpring,ann,bo,1-0\nAutumn,ann,bo,1-0\n");
    folder.write("b.pgn", format!("[Event \"autumn\"]\n[White \"ann\"]\n[Black \"bo\"]\n{MOVES}"));
    assert_eq!(
        folder.run("export . --rows games").columns("event plies"),
        ["Spring 0", "autumn 2"]
    );
}

#[test]
fn the_arbiter_is_told_of_a_scoresheet_that_disagrees_or_does_not_replay() {
    let folder = Folder::new();
    folder.write("a.csv", format!("{HEADING}1,ann,bo,1-0\n1,cy,dev,1-0\n"));
    folder.write(
        "b.pgn",
        scoresheet("1", "ann", "bo", "0-1")
            + &scoresheet("1", "cy", "dev", "1-0").replace("bS1", "wS2"),
    );
    assert_eq!(codes(&folder.run("standings . --format json")), ["conflicting-row", "invalid"]);
    let table = folder.run("standings . --format csv");
    assert_eq!(table.columns("player points"), ["bo 1", "cy 1", "ann 0", "dev 0"]);
    assert!(table.err.contains("a.csv#1 has 1-0"), "{}", table.err);
}

#[test]
fn matches_are_scored_as_one() {
    let rows = "1,ann,bo,1-0\n1,bo,ann,1-0\n1,ann,bo,1-0\n1,cy,dev,1-0\n1,dev,cy,1-0\n\
                2,ann,cy,1-0\n2,cy,ann,0-1\n2,bo,dev,0-0\n2,dev,bo,0-0\n";
    let run = standings(rows, "--score matches --format csv");
    assert_eq!(
        run.columns("player points matches game_points sb"),
        ["ann 2 2 4 0.5", "cy 0.5 2 1 0.25", "dev 0.5 2 1 0.25", "bo 0 2 1 0"]
    );
    assert_eq!(run.err.matches("warning").count(), 0, "{}", run.err);
    assert!(standings(rows, "").out.contains("--score"));
}

#[test]
fn an_absent_player_is_reported_once_and_a_withdrawn_one_not_at_all() {
    let rows = "1,a1,a2,1-0\n1,a3,a4,1-0\n1,a5,a6,1-0\n2,a1,a3,1-0\n2,a2,a4,1-0\n2,a5,BYE,1-0\n\
                3,a1,a4,1-0\n3,a2,a3,1-0\n3,a5,BYE,1-0\n";
    assert_eq!(codes(&standings(rows, "--format json")), ["missing-game", "second-bye"]);
    assert!(standings(rows, "").out.contains("a6 has no game from round 2 on"));
    assert_eq!(codes(&standings(rows, "--withdrawn A6 --format json")), ["second-bye"]);
    assert_eq!(codes(&standings(rows, "--withdrawn a7 --format json"))[0], "unknown-player");
}

#[test]
fn tiebreaks_that_may_surprise_are_explained() {
    let rows = "1,ann,bo,1-0\n1,cy,dev,1-0\n1,eli,BYE,1-0\n2,bo,dev,1-0\n";
    let report = standings(rows, "--format json").json();
    let notes = [
        "Head to head has ranked ann, bo, cy, eli, though they have not all met.",
        "A bye adds nothing to SB.",
    ];
    assert_eq!(report["notes"], serde_json::json!(notes));
    assert!(run("players data --ratings tests/stored/ratings.csv").err.contains("--ratings"));
}

#[test]
fn a_round_stays_text() {
    let game = |name| scoresheet("final \u{1b}[2J\u{7}", name, "bo", "1-0");
    let text = pipe("standings - --system swiss", game("ann") + &game("cy")).ok().out;
    assert!(text.contains("final") && !text.contains(['\u{1b}', '\u{7}']), "{text:?}");
}

#[test]
fn a_site_has_replays_of_the_games_with_moves_and_reads_back_once() {
    let folder = Folder::with_copies(&["examples"]);
    folder.run("publish examples/swiss --out-dir site --title Results").ok();
    let replays = crate::publish::game_pages(&folder);
    assert_eq!((replays.len(), folder.names("site/games").len()), (2, 4));
    assert!(folder.read("site/index.html").contains(&format!("href=\"{}\"", replays[1])));
    for page in [
        "index",
        "games",
        "openings",
        "statistics",
        replays[0].trim_end_matches(".html"),
        "players/ann",
    ] {
        let text = folder.read(&format!("site/{page}.html"));
        assert!(text.contains("Results: Made-up Swiss") && !text.contains(" --"), "{page}");
    }
    let points = |input: &str| {
        folder.run(&format!("standings {input} --format csv")).columns("player points sb")
    };
    assert_eq!(points("site"), points("examples/swiss"));
}
