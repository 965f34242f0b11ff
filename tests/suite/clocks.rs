//! Times are read from each source, and survive every format that has a place for them.

use std::time::Duration;

use fastrand::Rng;
use hivetool::{Color, Format, Game, GameTree, Speed, Variant};
use serde_json::{Value, json};

use crate::support::{Folder, ROOT, pipe, random_game};

const FORMATS: [Format; 3] = [Format::Pgn, Format::Sgf, Format::JsonLines];

/// White withdraws a move and offers a draw. Black runs out of time, and plays on.
const LOG: &str = "(;
GM[27]VV[1]
TC[PlusTime 60000 5000]
SU[hive]
GN[U!HV-ann-bo-2024-04-07-2003]
P0[id \"ann\"]
P1[id \"bo\"]
; P0[0 Start P0]
; P0[1 Pick W 4 wS1]TM[1000]
; P0[2 Dropb wS1 N 13 .]TM[1500]
; P0[3 Done ]TM[5000]
; P1[4 Move B bS1 O 13 wS1-]TM[9000]
; P1[5 Done ]TM[10250]
; P0[6 OfferDraw ]TM[6000]
; P0[7 Done ]TM[7000]
; P1[8 DeclineDraw ]TM[11000]
; P1[9 Done ]TM[12000]
; P0[10 Dropb wA1 M 13 -wS1]TM[8000]
; P0[11 Pickb M 13 wA1]TM[9000]
; P0[12 Dropb wQ M 13 -wS1]TM[11000]
; P0[13 Done ]TM[12000]
; P1[14 Move B bQ P 13 bS1-]TM[71000]
; P1[15 Done ]TM[72250]
; P0[16 Move W wA1 L 13 -wQ]TM[13000]
; P0[17 Done ]TM[13001]
; P1[18 Move B bA1 Q 13 bQ-]TM[73000]
; P1[19 Done ]TM[73250]
)
";

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

fn milliseconds(time: Option<Duration>) -> String {
    time.map_or("?".into(), |time| time.as_millis().to_string())
}

fn spent(game: &Game) -> String {
    let clocks = game.clocks();
    (0..game.plies()).map(|ply| milliseconds(clocks.spent(ply))).collect::<Vec<_>>().join(" ")
}

fn left(game: &Game, color: Color) -> String {
    let clocks = game.clocks();
    let times = (0..=game.plies()).map(|ply| milliseconds(clocks.left(color, ply)));
    times.collect::<Vec<_>>().join(" ")
}

/// All that a game says about time.
fn timing(game: &Game) -> String {
    let [white, black] = Color::ALL.map(|color| left(game, color));
    format!("{:?} {:?}: {}; {white}; {black}", game.time_control(), game.is_rated(), spent(game))
}

fn site_game(changes: Value) -> String {
    let text = std::fs::read_to_string(format!("{ROOT}/tests/clocks/site-game.json")).unwrap();
    let mut game = serde_json::from_str::<Value>(&text).unwrap()["games"][0].take();
    game.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    game.to_string()
}

fn assert_kept_by_all_formats(game: &Game) {
    for first in FORMATS {
        let once = self::game(&game.to_text(first));
        assert_eq!(once.to_text(first), game.to_text(first));
        for second in FORMATS {
            let text = once.to_text(second);
            assert_eq!(timing(&self::game(&text)), timing(game), "{first:?}, then {text}");
        }
    }
    assert_eq!(timing(&self::game(&GameTree::from(game).to_string())), timing(game));
}

#[test]
fn a_log_gives_the_time_up_to_each_confirmation() {
    let timed = game(LOG);
    assert_eq!(timed.time_control().unwrap().to_string(), "60+5");
    assert_eq!((timed.speed(), timed.is_rated()), (Some(Speed::Blitz), Some(false)));
    assert_eq!(spent(&timed), "5000 10250 7000 62000 1001 1000");
    assert_eq!(left(&timed, Color::White), "60000 60000 60000 58000 58000 61999 61999");
    assert_eq!(left(&timed, Color::Black), "60000 60000 54750 54750 0 0 1750");
    assert_eq!((timed.clocks().spent(6), timed.clocks().left(Color::White, 7)), (None, None));
    assert_kept_by_all_formats(&timed);
    assert!(timed.to_text(Format::Sgf).contains("Done]TM[72250]\n"));
}

#[test]
fn the_app_writes_each_time_before_its_action() {
    let swapped = |line: &str| match line.strip_prefix("; ").and_then(|own| own.split_once("TM[")) {
        Some((action, time)) => format!(";TM[{time}\n{action}\n"),
        None => format!("{line}\n"),
    };
    assert_eq!(timing(&game(&LOG.lines().map(swapped).collect::<String>())), timing(&game(LOG)));
}

#[test]
fn a_time_that_a_log_lacks_is_not_made_up() {
    for damaged in ["", "TM[]", "TM[-4]", "TM[12345678901]"] {
        let log = LOG.replace("P0[13 Done ]TM[12000]", &format!("P0[13 Done ]{damaged}"));
        assert_eq!(spent(&game(&log)), "5000 10250 ? 62000 ? 1000", "{damaged}");
        assert_kept_by_all_formats(&game(&log));
    }
    assert_eq!(spent(&game(&LOG.replace("TM[13001]", "TM[100]"))), "5000 10250 7000 62000 ? 1000");
    assert!(game(&LOG.replace("TM[", "XX[")).clocks().is_empty());
}

#[test]
fn each_time_control_of_boardspace_is_kept() {
    for (written, shown, speed, last_clock) in [
        ("None", "none", Some(Speed::Untimed), None),
        ("Fixed 600000", "600+0", Some(Speed::Rapid), Some(586_999)),
        ("Incremental 900000 10000", "Incremental 900000 10000", None, None),
    ] {
        let timed = game(&LOG.replace("PlusTime 60000 5000", written));
        assert_eq!(timed.time_control().unwrap().to_string(), shown);
        assert_eq!(timed.speed(), speed);
        assert_eq!(timed.clocks().left(Color::White, 6), last_clock.map(Duration::from_millis));
        assert_eq!(spent(&timed), spent(&game(LOG)));
        assert_kept_by_all_formats(&timed);
    }
}

#[test]
fn speeds_have_the_bands_of_the_site() {
    for (control, speed) in [
        ("179", "bullet"),
        ("60+3", "blitz"),
        ("479.5+0", "blitz"),
        ("480", "rapid"),
        ("1499", "rapid"),
        ("1100+10", "classic"),
        ("18000", "classic"),
        ("18001", "correspondence"),
        ("1/86400", "correspondence"),
        ("-", "untimed"),
        ("40/7200:3600", ""),
        ("1:30", ""),
        ("15 min", ""),
        ("?", ""),
    ] {
        let timed = game(&format!("[TimeControl \"{control}\"]\n1. wL"));
        assert_eq!(timed.speed().map_or("", Speed::name), speed, "{control}");
    }
}

#[test]
fn the_site_gives_the_time_left_after_each_move() {
    let later = "3000 12000 7000 1000 40000 2000 9000";
    let seconds = |list: &[u64]| json!(Vec::from_iter(list.iter().map(|s| s * 1_000_000_000)));
    let unknown = "? ? ? ? ? ? ? ? ?";
    let cases = [
        (json!({}), "300+4", format!("? ? {later}")),
        // The clocks run from the start, and lag makes one move take less than no time.
        (
            json!({"move_times": seconds(&[302, 299, 307, 292, 298, 295, 262, 297, 257])}),
            "300+4",
            "2000 5000 0 11000 13000 1000 40000 2000 9000".into(),
        ),
        (json!({"move_times": seconds(&[300, 300, 301])}), "300+4", unknown.into()),
        (json!({"move_times": "soon"}), "300+4", unknown.into()),
        (json!({"time_mode": "Untimed", "move_times": []}), "none", unknown.into()),
        (
            json!({"time_mode": "Correspondence", "time_base": null, "time_increment": 86400,
                "move_times": seconds(&[86400; 9])}),
            "1/86400",
            unknown.into(),
        ),
    ];
    for (changes, control, times) in cases {
        let timed = game(&site_game(changes));
        assert_eq!(timed.time_control().unwrap().to_string(), control);
        assert_eq!((spent(&timed), timed.is_rated()), (times, Some(true)));
        assert_kept_by_all_formats(&timed);
    }
}

#[test]
fn a_time_is_the_same_in_any_layout_of_its_comment() {
    let times =
        ["0:00:07", "9:59:59.999", "0:04:57.3", "0:00:01.05", "0:00:01.0006", "12:00:00", "0:1:2."];
    let moves = ["wL", "bL wL-", "wQ -wL", "bQ bL-", "wA1 -wQ", "bA1 bQ-", "wA2 -wA1"];
    for (open, close) in [("\n{ ", " }\n"), ("\r\n{ ", " }\r\n"), (" {", "} ")] {
        let ply =
            |ply: usize| format!("{}. {}{open}[%emt {}]{close}", ply + 1, moves[ply], times[ply]);
        for count in [5, 7] {
            let one = format!("[White \"ann\"]\n\n{}\n\n", (0..count).map(ply).collect::<String>());
            let games: Vec<_> = Game::read_all(&one.repeat(2)).map(Result::unwrap).collect();
            let expected = ["7000", "35999999", "297300", "1050", "1001", "43200000", "62000"];
            let expected = expected[..count].join(" ");
            assert_eq!(games.iter().map(spent).collect::<Vec<_>>(), [expected.as_str(); 2]);
        }
    }
}

#[test]
fn clocks_alone_do_not_say_what_was_spent() {
    let moves = "1. bA1 bQ- { [%clk 0:01:00] } 2. wA1 -wQ 3. bA2 bA1- { [%clk 0:00:50] }";
    let start = "[StartPosition \"Base:b:wQwS1bS1bQ\"]";
    assert_eq!(spent(&game(&format!("{start}\n{moves}"))), "? ? ?");
    let timed = game(&format!("{start}\n[TimeControl \"300+1\"]\n{moves}"));
    assert_eq!(spent(&timed), "? ? 11000");
    assert_eq!(left(&timed, Color::Black), "? 60000 60000 50000");
    assert_kept_by_all_formats(&timed);
}

#[test]
fn times_stay_with_their_moves_when_a_log_leaves_out_a_pass() {
    let mut random = Rng::with_seed(33);
    let games = std::iter::repeat_with(|| random_game(Variant::BASE, 200, &mut random));
    let passes_early =
        |game: &Game| game.moves().take(game.plies() - 1).any(|m| m.piece().is_none());
    for untimed in games.filter(passes_early).take(3) {
        let (mut log, mut used, mut times) = (String::new(), [0; 2], Vec::new());
        let text = untimed.to_text(Format::Sgf).replace("SU[", "TC[PlusTime 9000000 7]SU[");
        let mut moves = untimed.moves().enumerate().peekable();
        for line in text.lines().filter(|line| !line.ends_with(" Pass]")) {
            if !line.ends_with(" Done]") {
                log += &format!("{line}\n");
            } else if let Some((ply, _)) = moves.next_if(|(_, played)| played.piece().is_some()) {
                used[ply % 2] += 100 + ply;
                times.push(100 + ply);
                log += &format!("{line}TM[{}]\n", used[ply % 2]);
            } else {
                times.extend(moves.next().map(|_| 0));
            }
        }
        let timed = game(&log);
        let times: Vec<_> = times.iter().take(timed.plies()).map(usize::to_string).collect();
        assert_eq!(spent(&timed), times.join(" "));
        assert_kept_by_all_formats(&timed);
    }
}

#[test]
fn clocks_are_neither_tags_nor_annotations_until_they_are_written() {
    for text in [LOG.to_owned(), site_game(json!({}))] {
        assert_eq!(game(&text).annotations().count(), 0);
        assert!(!pipe("export - --rows games --columns tags", text).ok().out.contains("Time"));
    }
}

#[test]
fn only_a_game_string_loses_clocks_and_says_so() {
    for format in ["pgn", "sgf", "jsonl", "uhp"] {
        let said = pipe(&format!("convert - --format {format}"), LOG).ok().err;
        assert_eq!(said.contains("in 1 game, clocks are lost"), format == "uhp", "{said}");
        assert!(!said.contains("comments"), "{said}");
    }
}

#[test]
fn a_review_a_repair_and_a_site_keep_clocks() {
    let expected = timing(&game(LOG));
    let reviewed = pipe("review - --nodes 100 --no-cache --format pgn", LOG).ok().out;
    assert_eq!(timing(&game(&reviewed)), expected);

    let folder = Folder::new();
    let pgn = std::fs::read_to_string(format!("{ROOT}/tests/clocks/as-in-chess.pgn")).unwrap();
    folder.write("in/a.pgn", pgn.replace("6. bQ bM/", "6. bQbM/")).write("in/b.sgf", LOG);
    folder.run("fix in --out-dir fixed").ok();
    assert_eq!([folder.read("fixed/a.pgn"), folder.read("fixed/b.sgf")], [&pgn, LOG]);

    folder.run("publish in/b.sgf --out-dir site").ok();
    let file = |extension: &str| {
        let name = folder.names("site/games").into_iter().find(|name| name.ends_with(extension));
        folder.read(&format!("site/games/{}", name.unwrap()))
    };
    assert_eq!(timing(&game(&file(".pgn"))), expected);
    assert!(file(".html").contains("&quot;spent&quot;:7.0,&quot;clock&quot;:58.0"));
}

#[test]
fn pages_have_the_times_of_each_move() {
    for command in ["show -", "review - --nodes 100 --no-cache"] {
        let page = pipe(&format!("{command} --format html"), site_game(json!({}))).ok().out;
        let page = page.replace("&quot;", "");
        assert!(page.contains("spent:40.0,clock:262.0"), "{command}");
        assert_eq!([",spent:", ",clock:"].map(|key| page.matches(key).count()), [7, 9]);
    }
}
