//! Selecting games, merging duplicates, and what is known of the players.

use hivetool::{Color, Ending, Format, Game, Outcome, Variant};

use crate::support::{Folder, SHORT, case, pipe, run, sample_games};

fn pgn(tags: &str) -> String {
    let tags: String = tags
        .split(',')
        .filter_map(|tag| tag.split_once('='))
        .map(|(name, value)| format!("[{name} \"{value}\"]\n"))
        .collect();
    format!(
        "[GameType \"Base\"]\n{tags}\n1. wS1\n2. bS1 wS1-\n3. wQ -wS1\n4. bQ bS1-\n5. wA1 -wQ\n6. bA1 bQ-\n\n"
    )
}

fn selected(flags: &str, input: &str) -> String {
    pipe(&format!("export - --rows games {flags}"), input).ok().columns("index").join(" ")
}

#[test]
fn each_filter_selects_what_a_plain_test_does_in_every_command() {
    type Test = fn(&Game) -> bool;
    let filters: [(&str, Test); 9] = [
        ("--player ANN", |game| game.white() == Some("ann") || game.black() == Some("ann")),
        ("--white zoe\u{308} --black bo", |game| {
            game.white() == Some("Zoë") && game.black() == Some("bo")
        }),
        ("--variant base+plm", |game| game.variant() == Variant::FULL),
        ("--result draw,unknown", |game| !matches!(game.result(), Some(Outcome::Win(_)))),
        ("--ending Timeout", |game| game.ending() == Ending::Timeout),
        ("--since 2023-03 --until 2023", |game| {
            game.date().is_some_and(|date| date.year() == 2023 && date.month() >= Some(3))
        }),
        ("--min-plies 30 --max-plies 40", |game| (30..=40).contains(&game.plies())),
        ("--min-rating 1580", |game| {
            [Color::White, Color::Black].iter().all(|&side| game.rating(side) >= Some(1580.0))
        }),
        ("--position wL", |game| game.moves().next().unwrap().piece() == "wL".parse().ok()),
    ];
    let games = sample_games();
    for (flags, test) in filters {
        let count = games.iter().filter(|game| test(game)).count();
        assert!(0 < count && count < games.len(), "{flags}");
        assert_eq!(
            run(&format!("validate data --format csv {flags}")).rows().len(),
            count,
            "{flags}"
        );
        assert_eq!(
            run(&format!("convert data --format uhp {flags}")).out.lines().count(),
            count,
            "{flags}"
        );
        for name in ["stats", "openings", "players"] {
            assert_eq!(
                run(&format!("{name} data --format json {flags}")).json()["games"]["selected"],
                count,
                "{name} {flags}"
            );
        }
    }
}

#[test]
fn a_game_that_lacks_what_is_asked_is_left_out() {
    let input = [
        "White=ann,Black=Dumbot1,Date=2024.??.??",
        "White=ann,Black=bo,Date=2024.03.09",
        "White=ann",
    ]
    .map(pgn)
    .concat();
    let expected = [
        ("--no-bots", "2"),
        ("--player dumbot", "1"),
        ("--player Dumbot0", "1"),
        ("--since 2024", "1 2"),
        ("--since 2024-03", "2"),
        ("--player an", ""),
    ];
    for (flags, indices) in expected {
        assert_eq!(selected(flags, &input), indices, "{flags}");
    }
    let note = pipe("stats - --player cleo", &input).ok().err;
    assert!(
        note.contains("no game matches") && note.contains("2 not matching, 1 lacking"),
        "{note}"
    );
}

#[test]
fn a_filter_hides_only_the_faults_that_it_can_judge() {
    let input = format!("{}7. pass\n\n{}7. pass\n\n(;GM[27]", pgn("White=ann,Black=bo"), pgn(""));
    let shown = |flags: &str| {
        pipe(&format!("validate - --format csv {flags}"), &input).columns("index").join(" ")
    };
    assert_eq!(
        ["--player cleo", "--result white --min-plies 50", "--variant Base+M"].map(shown),
        ["2 3", "1 2 3", "3"]
    );
}

#[test]
fn a_filter_that_cannot_be_understood_suggests_a_fix() {
    let expected = [
        ("--ending resignaton", "resignation"),
        ("--result whte", "white"),
        ("--variant Base+X", "Base+MLP"),
        ("--since 03/09/2024", "could be swapped"),
        ("--since 2025 --until 2024", "swap them"),
        ("--position 'wS1;bS1 wS1'", "single quotes"),
        ("--aliases nowhere.csv", "cannot read nowhere.csv"),
    ];
    for (flags, hint) in expected.iter() {
        run(&format!("stats data {flags}")).refused(hint);
    }
}

/// The short game turned, mirrored, and with other piece numbers.
const IMAGE: &str = "wS2;bS1 /wS2;wQ wS2/;bQ /bS1;wA3 wQ/;bA2 /bQ\n";

#[test]
fn a_position_is_found_by_any_move_order_and_orientation() {
    let input = "Base;wS1;bS1 wS1-;wQ \\wS1;bQ bS1-;wA1 /wS1\nBase;wS1;bS1 wS1-;wA1 \\wS1;bQ bS1-;wQ /wS1\nBase;wS1;bS1 wS1-;wA1 -wS1;bQ bS1-;wQ /wS1\n";
    assert_eq!(selected("--position 'wS2;bS1 -wS2;wQ wS2/;bQ -bS1;wA3 wS2\\'", input), "1 2");
    assert_eq!(selected("--position Base:b:wQ/wS1bS1bQ/", input), "");
    assert_eq!(selected("--position Base:w:wQ/wS1bS1bQ", input), "1");
    assert_eq!(selected("--position 'Base+M;wS1'", input), "");
}

#[test]
fn dedupe_drops_copies_but_not_other_meetings() {
    let game: Game = pgn("White=ann,Black=bo,Date=2024.03.09").parse().unwrap();
    let copies = [Format::Pgn, Format::Sgf, Format::JsonLines, Format::Uhp]
        .map(|format| game.to_text(format))
        .concat();
    assert_eq!(selected("--dedupe", &format!("{copies}{IMAGE}{SHORT}")), "1");
    let meetings = [
        "White=ann,Black=bo,Date=2024.03.09",
        "White=ANN,Black=bo,Date=2024.03.10",
        "White=ann,Black=bo,Date=2024.03.11",
        "White=bo,Black=ann,Date=2024.03.09",
        "White=0b9e4c1a-8f2d-4c53-9a77-5d1e2f3a4b5c,Date=2024.03.08",
    ];
    assert_eq!(selected("--dedupe", &meetings.map(pgn).concat()), "1 3 4");
    assert_eq!(
        selected("--dedupe", &format!("{SHORT}{}", case("rules/cycle-only-twice.txt"))),
        "1 2"
    );
}

#[test]
fn aliases_and_ratings_are_read_as_spreadsheets_save_them() {
    let folder = Folder::new();
    folder.write("games.pgn", pgn("White=zoe77,Black==bo,WhiteElo=900"));
    let players = |flags: &str| {
        folder
            .run(&format!("export games.pgn --rows games {flags}"))
            .ok()
            .columns("white white_rating black_rating")
    };
    let aliases: [&[u8]; 9] = [
        "name,alias\nZoë,zoe77\n".as_bytes(),
        "\u{feff}Zoë,ZOE77".as_bytes(),
        "sep=;\r\nName;Alias\r\nZoë;zoe77\r\n;\r\n".as_bytes(),
        "Our club, 2024\n\nalias\tname\n\"zoe77\"\t\"Zoë\"\n".as_bytes(),
        "Zoë, z, zoe77\n".as_bytes(),
        "z,zoe77\nZoë,z\n".as_bytes(),
        "Zoë, \"Z, Z\", \"zoe77\"\n".as_bytes(),
        "site,name,alias\nx,Zoë,zoe77\n".as_bytes(),
        &"\u{feff}name\talias\r\nZoë\tzoe77\r\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    ];
    for file in aliases {
        folder.write("names.csv", file);
        assert_eq!(
            players("--aliases names.csv --player zoe77 --white Zoë"),
            ["Zoë 900"],
            "{}",
            String::from_utf8_lossy(file)
        );
    }
    for file in
        ["player,games,rating\nZoë,3,1612.5\n'=bo,3,1400\ngus,0,\n", "zoe77;1612,5\n=bo;1.400\n"]
    {
        folder.write("ratings.csv", file);
        assert_eq!(
            players("--aliases names.csv --ratings ratings.csv --min-rating 1400"),
            ["Zoë 1612.5 1400"],
            "{file}"
        );
    }
    folder
        .write("bad.csv", "ann,x\n\nbo,x\n")
        .run("stats games.pgn --aliases bad.csv")
        .refused("bad.csv: line 3: `x` is an alias of both");
    folder.run("stats games.pgn --ratings bad.csv").refused("line 1: the rating `x` is no number");
    folder
        .write("bad.csv", "ann,\"x\nbo,y\n")
        .run("stats games.pgn --aliases bad.csv")
        .refused("quote");
}

#[test]
fn aliases_are_joined_as_by_renaming_every_follower() {
    const NAMES: usize = 12;
    let folder = Folder::new();
    let games: String = (0..NAMES).map(|name| pgn(&format!("White=p{name}"))).collect();
    folder.write("games.pgn", games);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let mut persons: Vec<_> = (0..NAMES).collect();
        let mut file = String::new();
        let mut refusal = None;
        for line in 1..=8 {
            let [name, alias] = [(); 2].map(|()| random.usize(..NAMES));
            file += &format!("p{name},p{alias}\n");
            let [person, earlier] = [persons[name], persons[alias]];
            if earlier != alias && earlier != person {
                let both = format!("both `p{earlier}` and `p{person}`");
                refusal = Some(format!("line {line}: `p{alias}` is an alias of {both}"));
                break;
            }
            for old in persons.iter_mut().filter(|old| **old == alias) {
                *old = person;
            }
        }
        let run = folder
            .write("names.csv", &file)
            .run("export games.pgn --rows games --aliases names.csv");
        let listed: Vec<_> = persons.iter().map(|person| format!("p{person}")).collect();
        match refusal {
            Some(message) => run.refused(&message),
            None => assert_eq!(run.ok().columns("white"), listed, "{file}"),
        }
    }
}
