//! Damaged text: it is reported, it spares the games round it, and it never panics or hangs.

use fastrand::Rng;
use hivetool::{Archive, Format, Position, Record, Rules};

use crate::support::{Folder, SHORT, case, sample_games, verdicts};

const FORMATS: [Format; 4] = [Format::Pgn, Format::Uhp, Format::Sgf, Format::JsonLines];

#[test]
fn a_cut_inside_a_game_is_reported_and_the_games_before_it_stand() {
    let game: hivetool::Game = case("formats/clean.pgn").parse().unwrap();
    let cuts = [
        (Format::Pgn, vec!["[Date \"20", "12. bG", "12. bG1 ", "12.", "WhiteW"]),
        (
            Format::Uhp,
            vec!["Base+MLP;White", "WhiteWins;White[2", ";bG1 /b", ";bG1 /bQ;", ";bG1 /bQ"],
        ),
        (Format::Sgf, vec!["SU[hi", "[12 Do", "[12 Done]\n"]),
        (Format::JsonLines, vec!["\"vari", "\"wM\","]),
    ];
    for (format, places) in cuts {
        let text = game.to_text(format);
        for place in places {
            let end = text.rfind(place).unwrap() + place.len();
            assert_eq!(
                verdicts(format!("{text}{}", &text[..end])),
                ["valid 50", "unreadable  truncated"],
                "{place}"
            );
        }
    }
    let json = std::fs::read_to_string("data/site.json").unwrap();
    for end in [json.rfind("history").unwrap(), json.rfind('{').unwrap()] {
        let found = verdicts(&json[..end]);
        assert_eq!((found.len(), found[9].as_str()), (10, "unreadable  truncated"));
    }
}

#[test]
fn a_damaged_game_never_swallows_the_next() {
    let game: hivetool::Game = case("formats/comments.pgn").parse().unwrap();
    let folder = Folder::new();
    for format in FORMATS {
        let text = game.to_text(format);
        for end in (12..text.len()).step_by(7) {
            folder.write(
                format!("{format:?}-{end}.pgn"),
                format!("{text}\n{}\n{text}", &text[..end]),
            );
        }
    }
    let mut whole = std::collections::BTreeMap::<String, u32>::new();
    let is_whole = |entry: &hivetool::Entry| {
        (entry.source().to_owned(), entry.game().is_ok_and(|game| game.plies() == 50))
    };
    let count = |(source, is_whole)| {
        *whole.entry(source).or_default() += u32::from(is_whole);
        Ok(())
    };
    Archive::new([folder.path("")]).scan(is_whole, count).unwrap();
    assert!(whole.len() > 500);
    for (source, &games) in whole.iter() {
        assert!(games >= 2, "{source}");
    }
}

#[test]
fn what_is_left_of_a_game_is_reported_and_not_passed_over() {
    let pgn = case("formats/claimed-result.pgn");
    let sgf = case("formats/pass.sgf");
    let damaged = [
        (format!("{SHORT}no game here\n{SHORT}"), "valid 6"),
        (format!("{SHORT}{}{SHORT}", SHORT.replace("Base", "Bsae")), "valid 6"),
        (format!("{sgf}{}{sgf}", sgf.replace("(;", "")), "valid 9"),
        (format!("{pgn}{}{pgn}", pgn.replace("5. ", "{ 5. ")), "valid 14"),
        (format!("{pgn}{}{pgn}", pgn.replace("5. ", "( 5. ")), "valid 14"),
        (format!("{pgn}{}{pgn}", pgn.replace("[White \"ann\"]", "White \"ann\"]")), "valid 14"),
        (format!("{pgn}{pgn}15. wA2 -wS1\n{pgn}"), "valid 14"),
    ];
    for (text, intact) in damaged {
        assert_eq!(verdicts(&text), [intact, "unreadable  syntax", intact], "{text}");
    }
}

fn mangled(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.u8(1..6) {
        let at = random.usize(..=bytes.len());
        let other = random.usize(..=bytes.len());
        let end = bytes.len().min(at + random.usize(..12));
        let insert = match random.u8(..5) {
            0 => vec![random.u8(..)],
            1 => random
                .choice("[]{}();\"\\\n .,:#-é–\u{a0}½".chars().collect::<Vec<_>>())
                .unwrap()
                .to_string()
                .into_bytes(),
            2 => bytes[other..bytes.len().min(other + 40)].to_vec(),
            _ => Vec::new(),
        };
        bytes.splice(at..if random.u8(..20) == 0 { bytes.len() } else { end }, insert);
    }
    bytes
}

#[test]
fn damaged_bytes_never_panic_a_reader_or_its_messages() {
    let mut random = Rng::with_seed(7);
    let folder = Folder::new();
    let games = sample_games();
    let mut seeds: Vec<_> = games[..6]
        .iter()
        .flat_map(|game| FORMATS.map(|format| game.to_text(format).into_bytes()))
        .collect();
    let files = [
        "data/site.json",
        "data/logs.zip",
        "tests/cases/formats/stored-twice.sgf",
        "tests/cases/formats/comments.pgn",
    ];
    seeds.extend(files.map(|path| std::fs::read(path).unwrap()));
    seeds.extend([
        crate::containers::tar(&[("a.txt", SHORT.as_bytes())]),
        crate::containers::gzip(SHORT.as_bytes()),
    ]);
    for number in 0..3_000 {
        folder.write(format!("{number}.pgn"), mangled(&seeds[number % seeds.len()], &mut random));
    }
    assert!(folder.run("validate . --verbose").out.matches("error[").count() > 1_500);
    for format in ["pgn", "sgf", "jsonl", "uhp"] {
        let written = folder.run(&format!("convert . --format {format}")).ok().out;
        assert_eq!(crate::support::pipe("validate -", written).status, 0, "{format}");
    }
}

#[test]
fn damaged_position_strings_are_refused_or_playable() {
    let mut random = Rng::with_seed(8);
    let mut playable = 0;
    for position in sample_games()[..60].iter().flat_map(hivetool::Game::positions) {
        let text = String::from_utf8_lossy(&mangled(position.to_string().as_bytes(), &mut random))
            .into_owned();
        if let Ok(position) = text.parse::<Position>() {
            assert_eq!(position.to_string().parse::<Position>().unwrap().id(), position.id());
            assert!(
                position
                    .legal_moves()
                    .into_iter()
                    .all(|legal| position.clone().play(legal).is_ok())
            );
            playable += 1;
        }
        drop(text.parse::<Record>().map(|record| record.replay(Rules::default())));
    }
    assert!(playable > 20);
}

#[test]
fn a_typo_is_never_misread() {
    let tags = "[GameType \"Base\"]\n";
    let reply =
        r#"{"success":true,"data":{"games":[{"game_type":"Base","history":"wG1 ;bS1 wG1-;"}]}}"#;
    let log = |header: &str, actions: &str| {
        format!("(;GM[27]\n{header}\n;P0[1 movedone W wS1 N 13 .]\n{actions})")
    };
    let broken = "unreadable  syntax";
    let cut = "unreadable  truncated";
    let expected = [
        (format!("{tags}1. wS1 {{oops\n2. bS1 wS1- {{fine}}\n1-0\n"), vec![broken]),
        (format!("{tags}1. wS1 {{sad :-{{ face}}\n2. bS1 wS1-\n"), vec!["valid 2"]),
        ("1. wS1 {oops\n1-0\n\n1. wG1\n2. bG1 wG1- {fine}\n0-1\n".into(), vec![broken, "valid 2"]),
        (format!("White \"ann\"]\n{tags}1. wS1\n"), vec![broken]),
        ("1. S1\n2. bS1 wS1-\n".into(), vec!["invalid 0 bad-move"]),
        (format!("{tags}1. a1\n2. bS1 wA1-\n"), vec!["invalid 0 bad-move"]),
        (format!("{tags}1. wS1\nRound 2\n{tags}1. wS1\n"), vec!["valid 1"; 2]),
        ("wS1;bS1 wS1-\nwS1\nwG1;bG1 wG1-\n".into(), vec!["valid 2", "valid 1", "valid 2"]),
        (format!("{}\n{reply}\n{reply}\n", &reply[..60]), vec![cut, "valid 2", "valid 2"]),
        (format!("{}\n{reply}\n", &reply[..33]), vec!["valid 2", cut]),
        (log("", ";P1[2 Resign\n;P1[3 Done]"), vec![broken]),
        (log("P0[id \"ann\"\nP1[id \"bo\"]", ""), vec![broken]),
    ];
    for (text, games) in expected {
        assert_eq!(verdicts(&text), games, "{text}");
    }
    let result = |close: &str| {
        format!("{tags}1. wS1\n{close}\n")
            .parse::<hivetool::Game>()
            .unwrap()
            .result()
            .map(|r| r.to_string())
    };
    let closes = ["Draw declined", "Result: 1-0", "Black resigns\n1-0"];
    assert_eq!(closes.map(result), [None, Some("white".into()), Some("white".into())]);
}

#[test]
fn a_closing_brace_after_a_piece_is_no_part_of_its_reference() {
    for braces in 1..5 {
        let text = format!("1. wS1\n2. bS1 {}ééé\n", "}".repeat(braces));
        assert_eq!(crate::support::verdicts(text), ["invalid 1 bad-move"]);
    }
}
