//! Matches, against small scripted engines that misbehave in each way.

use std::process::Stdio;
use std::time::Duration;

use hivetool::{Game, Move};

use crate::support::{BINARY, Folder, ROOT, Run, SHORT, command, games_at};

/// An engine that accepts everything, and does this when it is asked for a move. It notes its
/// process and every command.
fn scripted(folder: &Folder, on_bestmove: &str) {
    let script = format!(
        "echo $$ >> pids; echo 'id scripted'; echo 'Mosquito;Ladybug;Pillbug'; echo ok\n\
         while read -r line; do echo \"$line\" >> heard\n\
         case $line in bestmove*) {on_bestmove} ;; *) echo fine; echo ok ;; esac; done\n"
    );
    folder.write("engine.sh", script);
}

fn play(folder: &Folder, other: &str, flags: &str) -> Run {
    folder.run(&format!("match --engine \"ours='{BINARY}' uhp\" --engine \"{other}\" {flags}"))
}

fn ourselves() -> String {
    format!("twin='{BINARY}' uhp")
}

/// A process that was killed may wait a while for its parent to collect it.
fn all_have_ended(folder: &Folder) -> bool {
    let is_gone = |pid: &str| {
        let state = std::process::Command::new("ps")
            .args(["-o", "stat=", "-p", pid])
            .output()
            .unwrap()
            .stdout;
        state.is_empty() || state.trim_ascii().starts_with(b"Z")
    };
    eventually(|| folder.read("pids").lines().all(is_gone))
}

fn eventually(holds: impl Fn() -> bool) -> bool {
    (0..3_000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        holds()
    })
}

#[test]
fn each_opening_is_played_with_both_colours_and_the_score_is_that_of_the_games() {
    let folder = Folder::new();
    let flags = "--nodes 300 --nodes twin=1 --games 12 --variant Base+P --opening-plies 4 --max-plies 70 --format json";
    let score = play(&folder, &ourselves(), &format!("{flags} --concurrency 3 --save games.pgn"))
        .ok()
        .json();
    let mut games = games_at(folder.path("games.pgn"));
    games.sort_by_key(|game| game.tag("Round").unwrap().parse::<u32>().unwrap());
    let points = |game: &Game| match game.result().unwrap() {
        hivetool::Outcome::Win(winner) => 2 * usize::from(game.player(winner) == Some("ours")),
        hivetool::Outcome::Draw => 1,
    };
    let mut pairs = [0; 5];
    let mut counts = [0; 3];
    for pair in games.chunks(2) {
        let opening = |game: &Game| game.moves().take(4).collect::<Vec<Move>>();
        assert_eq!((opening(&pair[0]), pair[0].white()), (opening(&pair[1]), pair[1].black()));
        pairs[points(&pair[0]) + points(&pair[1])] += 1;
        for game in pair.iter() {
            counts[points(game)] += 1;
        }
    }
    assert!(
        games.len() == 12
            && games
                .iter()
                .all(|game| game.plies() <= 70 && game.variant().to_string() == "Base+P")
    );
    assert_eq!(["losses", "draws", "wins"].map(|key| score[key].as_u64().unwrap()), counts);
    assert_eq!(score["pairs"], serde_json::json!(pairs));
    assert!(counts[2] > counts[0] && score["elo"]["low"].is_f64());
    assert_eq!(play(&folder, &ourselves(), flags).json()["pairs"], score["pairs"]);
}

#[test]
fn a_book_gives_the_openings() {
    let folder = Folder::new();
    folder.write("book.uhp", "Base+L;wL;bL wL-;wQ -wL\nBase;wQ;bG1 wQ-\n");
    let run = play(
        &folder,
        &ourselves(),
        "--depth 1 --games 4 --max-plies 5 --openings book.uhp --save games.uhp",
    )
    .ok();
    assert!(
        run.err.contains("found 1 different opening") && run.out.contains("ours vs twin, 4 games"),
        "{}",
        run.err
    );
    assert_eq!(
        folder.read("games.uhp").matches("Base+L;Draw;Black[3];wL;bL wL-;wQ -wL;").count(),
        4
    );
    play(&folder, &ourselves(), "--openings book.uhp --save book.uhp --depth 1")
        .refused("never replaced");
    play(&folder, &ourselves(), &format!("--openings {ROOT}/data --variant Base+P"))
        .refused("no game there");
}

#[test]
fn a_game_that_is_played_again_counts_once_and_the_match_stops() {
    let folder = Folder::new();
    folder.write("book.uhp", "Base+L;wL;bL wL-;wQ -wL\n");
    let flags = "--nodes 200 --nodes twin=1 --sprt 0,50 --openings book.uhp";
    let score = play(&folder, &ourselves(), &format!("{flags} --format json")).ok().json();
    let pairs = score["pairs"].as_array().unwrap().iter().map(|count| count.as_u64().unwrap());
    assert_eq!([&score["games"], &score["distinct_games"]], [10, 2]);
    assert!(
        pairs.sum::<u64>() == 1
            && score["exhausted"] == true
            && score["sprt"]["accepted"].is_null()
    );
    let text = play(&folder, &ourselves(), flags).ok().out.replace("\n ", "").replace("  ", " ");
    assert!(
        text.contains("repeated themselves in 8 games") && text.contains("nothing new"),
        "{text}"
    );
}

#[test]
fn a_book_without_variants_is_played_in_the_variant_of_the_match() {
    let folder = Folder::new();
    folder.write("book.txt", "wS1;bG1 wS1-\n\nwL;bG1 wL-\n");
    for (flag, variant, games) in
        [("", "Base+MLP", 4), ("--variant Base+L", "Base+L", 4), ("--variant Base", "Base", 2)]
    {
        let flags = format!(
            "--depth 1 --games 4 --max-plies 4 --openings book.txt --save games.uhp --format json {flag}"
        );
        assert_eq!(play(&folder, &ourselves(), &flags).ok().json()["distinct_games"], games);
        assert_eq!(folder.read("games.uhp").matches(&format!("{variant};")).count(), 4);
    }
}

#[test]
fn an_engine_gets_only_the_expansions_that_it_declares_unless_asked() {
    let folder = Folder::new();
    scripted(&folder, "echo pass; echo ok");
    folder.write(
        "engine.sh",
        folder.read("engine.sh").replace("Mosquito;Ladybug;Pillbug", "Ladybug"),
    );
    let run = play(&folder, "plain=sh engine.sh", "--depth 1 --games 2").ok();
    assert!(run.err.contains("plain declares only Base+L"), "{}", run.err);
    assert!(
        folder.read("heard").contains("newgame Base+L;")
            && !folder.read("heard").contains("Base+M")
    );
    play(&folder, "plain=sh engine.sh", "--depth 1 --games 2 --variant Base+MLP").ok();
    assert!(folder.read("heard").contains("newgame Base+MLP;"));
}

#[test]
fn a_slow_start_has_its_own_limit() {
    let folder = Folder::new();
    scripted(&folder, "echo pass; echo ok");
    folder.write("engine.sh", format!("sleep 1; {}", folder.read("engine.sh")));
    let twice = "match --engine 'sh engine.sh' --engine 'sh engine.sh' --depth 1 --games 1";
    folder.run(&format!("{twice} --timeout 0.5")).ok();
    folder
        .run(&format!("{twice} --start-timeout 0.1"))
        .refused("within 0.1 s, with no greeting; --start-timeout");
}

#[test]
fn three_engines_play_a_tournament_or_a_gauntlet() {
    let engines =
        [7, 1, 4].map(|level| format!("--engine \"level{level}='{BINARY}' uhp --level {level}\""));
    let line = format!("match {} --games 20 --concurrency 2", engines.join(" "));
    let folder = Folder::new();
    let all = folder.run(&format!("{line} --format json")).ok().json();
    let elo = |engine: usize, key: &str| all["engines"][engine]["elo"][key].as_f64().unwrap();
    assert_eq!([&all["games"], &all["distinct_games"]], [60, 60]);
    assert!(elo(0, "low") > elo(2, "estimate") && elo(2, "estimate") > elo(1, "high"), "{all}");
    assert!((0..3).map(|engine| elo(engine, "estimate")).sum::<f64>().abs() < 0.1);
    let gauntlet = folder.run(&format!("{line} --gauntlet --format json")).ok().json();
    let pairings = gauntlet["pairings"].as_array().unwrap();
    assert!(
        gauntlet["games"] == 40 && pairings.iter().all(|pairing| pairing["engines"][0] == "level7")
    );
    folder.run(&format!("{line} --sprt 0,10")).refused("compares two engines");
}

#[test]
fn an_engine_that_misbehaves_loses_and_is_started_again() {
    let faults = [
        ("echo 'wQ wQ'; echo ok", "played `wQ wQ`, but"),
        ("echo 'wA3 nonsense'; echo ok", "played `wA3 nonsense`, but"),
        ("echo 'err no'; echo ok", "refused `bestmove depth 1`, saying `err no`"),
        ("sleep 600 & echo $! >> pids; wait", "gave no answer within 2.0 s"),
        ("yes \"$(printf %01000d 0)\"", "flooded its output"),
        ("cat /dev/zero", "flooded its output"),
        ("echo 'out of cheese' >&2; exit 3", "ended"),
    ];
    std::thread::scope(|scope| {
        for (on_bestmove, reason) in faults {
            scope.spawn(move || {
                let folder = Folder::new();
                scripted(&folder, on_bestmove);
                let patience = if reason.contains("no answer") { 2 } else { 60 };
                let flags = format!(
                    "--depth 1 --games 2 --timeout {patience} --format json --save games.pgn"
                );
                let run = play(&folder, "bad=sh engine.sh", &flags).ok();
                assert_eq!(
                    (&run.json()["wins"], &run.json()["engines"][1]["forfeits"]),
                    (&2.into(), &2.into())
                );
                for text in [&run.err, &folder.read("games.pgn")] {
                    assert!(
                        text.contains(&format!("bad {reason}")) && text.contains("at Base+MLP:"),
                        "{text}"
                    );
                }
                assert_eq!(folder.read("heard").matches("newgame Base+MLP;").count(), 2);
                assert!(
                    folder.read("pids").lines().count() >= 3 && all_have_ended(&folder),
                    "{reason}"
                );
            });
        }
    });
}

#[test]
fn an_engine_that_cannot_start_is_named_and_no_shell_is_used() {
    let folder = Folder::new();
    play(&folder, "gone=./no-such-engine", "")
        .refused("the engine gone cannot start: ./no-such-engine");
    play(&folder, "mute=echo $(touch ran) > made", "").refused("the engine mute cannot start");
    assert!(folder.names("").is_empty());
    play(&folder, &ourselves(), "--option twin:Colour=red")
        .refused("the engine twin refused `options set Colour red`");
    play(&folder, &ourselves(), "--time other=1").refused("no engine is called `other`");
    play(&folder, &ourselves(), "--time 1 --depth 2").refused("two limits");
}

#[test]
fn each_engine_is_told_its_time_in_the_words_that_it_takes() {
    let folder = Folder::new();
    scripted(&folder, "case $line in *seconds*) echo 'err what?' ;; *) echo wQ ;; esac; echo ok");
    play(&folder, "old=sh engine.sh", "--nodes 1=5 --time old=61.25 --games 1 --option 2:Hash=8")
        .ok();
    let heard = folder.read("heard");
    assert!(
        heard.starts_with("options set Hash 8\n") && heard.ends_with("bestmove time 00:01:01.25\n"),
        "{heard}"
    );
}

#[test]
fn the_sequential_test_stops_the_match() {
    let folder = Folder::new();
    scripted(&folder, "echo pass; echo ok");
    let score = play(&folder, "sh engine.sh", "--depth 1 --sprt -10,100 --format json").ok().json();
    assert!(score["llr"].as_f64().unwrap() > 2.94 && score["games"].as_u64().unwrap() < 40);
    assert_eq!(
        (&score["sprt"]["accepted"], &score["elo"]["high"]),
        (&"elo1".into(), &serde_json::Value::Null)
    );
}

#[test]
fn ctrl_c_keeps_the_games_and_leaves_no_process() {
    let folder = Folder::new();
    scripted(
        &folder,
        "if [ -e once ]; then sleep 600 & echo $! >> pids; touch stuck; wait; fi; touch once; echo pass; echo ok",
    );
    let line = format!(
        "match --engine \"'{BINARY}' uhp\" --engine 'sh engine.sh' --depth 1 --save games.pgn"
    );
    let mut child = command(&folder.path(""), &line).stderr(Stdio::null()).spawn().unwrap();
    assert!(eventually(
        || folder.path("stuck").exists() && folder.read("games.pgn").contains("pass")
    ));
    std::process::Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&child.wait().unwrap()), Some(2));
    assert!(games_at(folder.path("games.pgn")).len() == 1 && all_have_ended(&folder));
}

const SHORT_MATCH: &str = "--games 2 --depth 1 --max-plies 8";

#[test]
fn saved_games_are_added_to_their_file_and_the_rounds_go_on() {
    for name in ["a.pgn", "a.sgf", "a.jsonl", "a.uhp"] {
        let folder = Folder::new();
        let line = format!("{SHORT_MATCH} --save {name}");
        play(&folder, &ourselves(), &line).ok();
        let first = folder.read(name);
        play(folder.write(name, first.trim_end()), &ourselves(), &line).ok();
        assert!(folder.read(name).starts_with(first.trim_end()), "{name}");
        let rounds = folder
            .run(&format!("export {name} --rows games --columns plies,round"))
            .ok()
            .columns("round");
        assert_eq!(rounds, if name == "a.uhp" { [""; 4] } else { ["1", "2", "3", "4"] }, "{name}");

        for (spoiled, reason) in [
            (&first[..first.len() * 5 / 6], "ends inside a game"),
            ("Shopping list\n", "not a plain"),
        ] {
            play(folder.write(name, spoiled), &ourselves(), &line).refused(reason);
            assert_eq!(folder.read(name), spoiled);
        }
    }
    let folder = Folder::new();
    play(folder.write("a.pgn", SHORT), &ourselves(), "--save a.pgn").refused("not a plain .pgn");
    play(&folder, &ourselves(), "--save a.xlsx").refused("cannot write .xlsx");
    play(&folder, &ourselves(), "--save b.txt -o ./b.txt").refused("--save");
}

#[test]
fn a_full_disk_leaves_only_whole_games() {
    let folder = Folder::new();
    let engines = format!("--engine \"a='{BINARY}' uhp\" --engine \"b='{BINARY}' uhp\"");
    let script = format!(
        "trap '' XFSZ; ulimit -f 2; '{BINARY}' match {engines} --depth 1 --max-plies 8 --save a.pgn"
    );
    let run = std::process::Command::new("sh")
        .args(["-c", &script])
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert_eq!(run.status.code(), Some(2));
    let plies = folder.run("validate a.pgn --format csv").ok().columns("plies");
    assert!(plies.len() > 1 && plies.iter().all(|plies| plies == "8"), "{plies:?}");
    play(&folder, &ourselves(), &format!("{SHORT_MATCH} --save a.pgn")).ok();
}
