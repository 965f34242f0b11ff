//! Typos are put into games, and `fix` must take them out.

pub mod trial;
pub mod typos;

use fastrand::Rng;
use hivetool::Game;

use self::trial::{Layout, Tally};
use self::typos::{COMMON, KINDS, Sheet};
use crate::support::{Folder, games_at, pipe, run, sample_games};

/// The lines of a scoresheet with White's and Black's moves side by side.
fn two_columns(game: &Game) -> Vec<String> {
    let moves: Vec<_> =
        game.positions().zip(game.moves()).map(|(at, played)| at.spell(played)).collect();
    (1..)
        .zip(moves.chunks(2))
        .map(|(turn, pair)| format!("{turn}. {}\n", pair.join("  ")))
        .collect()
}

#[test]
fn most_common_typos_are_repaired_and_few_made_worse() {
    let tally = Tally::of(&sample_games()[..150], &Layout::ALL, COMMON, 1);
    assert!(tally.percent(tally.restored) > 80.0 && tally.percent(tally.wrong) <= 2.0, "{tally:?}");
}

#[test]
fn typos_of_all_kinds_are_seldom_repaired_wrongly() {
    let mut games = sample_games();
    games.retain(|game| game.plies() <= 50);
    let tallies = KINDS.iter().zip(games.chunks(3).cycle());
    let tallies: Vec<_> =
        tallies.map(|((_, typo), games)| Tally::of(games, &Layout::ALL, *typo, 1)).collect();
    let sum = |count: fn(&Tally) -> usize| tallies.iter().map(count).sum::<usize>();
    assert!(sum(|tally| tally.restored) >= 45 && sum(|tally| tally.wrong) <= 1, "{tallies:?}");
}

#[test]
fn a_line_of_two_moves_is_put_back_dropped_or_moved_as_the_numbers_say() {
    let lines = two_columns(&sheet().parse().unwrap());
    let whole = lines.concat();
    let changed = |change: &dyn Fn(&mut Vec<String>)| {
        let mut lines = lines.clone();
        change(&mut lines);
        lines.concat()
    };
    let spoiled = [
        changed(&|lines| drop(lines.remove(3))),
        changed(&|lines| lines.insert(2, lines[2].clone())),
        changed(&|lines| lines.swap(1, 2)),
    ];
    for text in spoiled {
        assert_eq!(String::from_utf8(fixed(&text, "")).unwrap(), whole, "{text}");
    }
    let left = pipe("fix -", changed(&|lines| drop(lines.drain(2..4))));
    assert!(left.status == 1 && left.out.contains("numbers jump before ply 5"), "{}", left.out);
}

fn sheet() -> String {
    run("convert data/club.pgn#2 --format pgn").ok().out
}

fn line_of(text: &str, ply: usize) -> String {
    text.split_inclusive('\n').find(|line| line.starts_with(&format!("{ply}. "))).unwrap().into()
}

/// The copy that `fix` makes of a file.
fn fixed(bytes: impl AsRef<[u8]>, flags: &str) -> Vec<u8> {
    let folder = Folder::new();
    folder.write("in/a.pgn", &bytes).run(&format!("fix in --out-dir out {flags}")).ok();
    assert_eq!(std::fs::read(folder.path("in/a.pgn")).unwrap(), bytes.as_ref());
    std::fs::read(folder.path("out/a.pgn")).unwrap()
}

#[test]
fn a_line_that_is_left_out_doubled_or_out_of_order_is_put_right() {
    let text = sheet();
    let [one, other] = [3, 4].map(|ply| line_of(&text, ply));
    let spoiled = [
        text.replace(&one, ""),
        text.replace(&one, &one.repeat(2)),
        text.replace(&(one.clone() + &other), &(other + &one)),
    ];
    for (spoiled, slip) in spoiled.iter().zip(["left-out", "doubled", "out-of-order"]) {
        assert_eq!(pipe("fix - --format csv", spoiled).ok().rows()[0]["slip"], slip);
        assert_eq!(String::from_utf8(fixed(spoiled, "")).unwrap(), text, "{slip}");
    }
    let string = run("convert data/club.pgn#2 --format uhp").ok().out;
    let third = format!("{};", string.split(';').nth(5).unwrap());
    for spoiled in [string.replacen(&third, "", 1), string.replacen(&third, &third.repeat(2), 1)] {
        assert_eq!(String::from_utf8(fixed(&spoiled, "")).unwrap(), string);
    }
}

#[test]
fn spaces_and_wrong_pieces_are_put_right_in_every_layout() {
    let game: Game = sheet().parse().unwrap();
    let typos = [
        ("wS2 -wS1", "wS2-wS1", "space"),
        ("bS1 bL-", "bS1bL-", "space"),
        ("bS1 bL-", "b S1 bL-", "space"),
        ("wP /wA1", "wP/ wA1", "space"),
        ("wP /wA1", "w P /wA1", "space"),
        ("wP /wA1", "wA1 /wP", "swapped"),
        ("wP /wA1", "wP /bG3", "piece"),
    ];
    for layout in Layout::ALL {
        let text = layout.write(&game, &Sheet::of(&game));
        for (right, wrong, slip) in typos {
            let spoiled = text.replacen(right, wrong, 1);
            assert_eq!(pipe("fix - --format csv", &spoiled).columns("slip"), [slip], "{spoiled}");
            assert_eq!(String::from_utf8(fixed(&spoiled, "")).unwrap(), text);
        }
    }
}

#[test]
fn a_game_without_any_space_in_its_moves_is_repaired() {
    let text = run("convert data/club.pgn#2 --format uhp").ok().out;
    assert_eq!(String::from_utf8(fixed(text.replace(' ', ""), "")).unwrap(), text);
}

#[test]
fn a_doubled_pair_is_dropped_without_the_help_of_numbers() {
    let game: Game = sheet().parse().unwrap();
    let mut doubled = Sheet::of(&game);
    doubled.0.splice(8..8, doubled.0[6..8].to_vec());
    let [text, spoiled] =
        [Sheet::of(&game), doubled].map(|sheet| Layout::NoNumbers.write(&game, &sheet));
    assert_eq!(String::from_utf8(fixed(spoiled, "")).unwrap(), text);
}

#[test]
fn a_gap_that_the_numbers_do_not_show_is_never_filled_and_seldom_mistaken() {
    let game: Game = sheet().parse().unwrap();
    let with_gap = |at: usize| {
        let mut sheet = Sheet::of(&game);
        sheet.0.drain(at..at + 2);
        Layout::NoNumbers.write(&game, &sheet)
    };
    let result =
        pipe("fix - --format csv", (0..game.plies() - 2).map(with_gap).collect::<String>());
    let mut repairs = result.columns("status slip");
    repairs.retain(|row| row.starts_with("repaired"));
    assert!(repairs.len() <= 1 && !repairs.contains(&"repaired left-out".into()), "{repairs:?}");
    let shown = "ambiguous left-out this reading fits, but maybe by chance; check the scoresheet";
    assert!(result.columns("status slip message").contains(&shown.into()), "{}", result.out);
}

#[test]
fn a_copy_keeps_its_encoding_and_its_line_ends() {
    let clean =
        format!("{}\n{}", sheet(), sheet()).replace("\n4. ", "\n{ très bien }\n{ été } 4. ");
    let spoiled = clean
        .replace("4. b", "4. w")
        .replace("14. w", "14. b")
        .replace("24. w", "24. b")
        .replace("34. w", "34. b");
    assert_ne!(clean, spoiled);
    let spellings: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
        |text| {
            format!("\u{feff}{}", text.replace('\n', "\r\n"))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for (number, spell) in spellings.into_iter().enumerate() {
        let flags = ["", "", "", "--encoding cp1252", "", "--encoding utf-16be"][number];
        assert!(fixed(spell(&spoiled), flags) == spell(&clean), "{number}");
    }
    let in_japan = |text: &str| {
        encoding_rs::SHIFT_JIS.encode(&text.replace("été", "表示").replace('è', "e")).0.into_owned()
    };
    assert!(fixed(in_japan(&spoiled), "--encoding shift_jis") == in_japan(&clean));
}

#[test]
fn equal_readings_are_shown_and_nothing_is_changed() {
    let text = "1. wS1\n2. bS1 wS1-\n3. wQ -wS1\n4. bQ bS1-\n5. wA1 wQ\n";
    let folder = Folder::new();
    let result = folder.write("a.pgn", text).run("fix a.pgn --out-dir out --format csv");
    assert_eq!((result.status, folder.read("out/a.pgn")), (1, text.into()));
    let row = result.rows().into_iter().find(|row| row["ply"] == "5").unwrap();
    assert_eq!(
        [&row["status"], &row["line"], &row["written"], &row["repair"]],
        ["ambiguous", "5", "wA1 wQ", ""]
    );
    // The two others on each side are mirror images, and so one reading.
    assert_eq!(row["alternatives"].split(';').filter(|other| other.starts_with("wA1")).count(), 3);
}

#[test]
fn what_is_no_typo_is_left_with_the_reason() {
    let reason = |text: &str| {
        let result = pipe("fix - --format csv", text);
        assert_eq!((result.status, result.columns("status")), (1, vec!["unrepaired".into()]));
        result.rows()[0]["message"].clone()
    };
    assert!(reason(&sheet().replace("Base+MLP", "Base")).contains("sound in Base+M"));
    assert!(
        reason(&crate::support::case("formats/wrong-result.pgn")).contains("corrected by hand")
    );
    let mut random = Rng::with_seed(1);
    let long = sample_games().into_iter().find(|game| game.plies() > 90).unwrap();
    let message =
        reason(&Layout::NoNumbers.write(&long, &Sheet::of(&long).with(COMMON, 40, &mut random)));
    assert!(message.contains("gave up") || message.contains("up to 10 small edits"), "{message}");
}

#[test]
fn validate_suggests_the_repair_in_place_of_a_guess() {
    let text = sheet();
    let line = line_of(&text, 4);
    let out = pipe("validate -", text.replace(&line, &line.replacen('b', "w", 1))).out;
    assert!(
        out.contains(&format!("is {}, not w", line[3..].trim_end())) && !out.contains("missing"),
        "{out}"
    );
}

#[test]
fn copies_keep_their_names_and_never_replace_an_input() {
    let folder = Folder::new();
    let text = sheet();
    let spoiled = text.replace("\n4. b", "\n4. w");
    folder
        .write("round-1/a.pgn", &spoiled)
        .write("round-2/b.pgn", &text)
        .write("round-2/notes.txt", "Hello");
    folder.run("fix round-1 round-2 --out-dir flat").ok();
    assert_eq!(folder.names("flat"), [".hivetool-copies.txt", "a.pgn", "b.pgn", "notes.txt"]);
    folder.write("round-2/A.pgn", &text).run("fix round-1 round-2 --out-dir deep").ok();
    assert_eq!((folder.read("deep/round-1/a.pgn"), games_at(folder.path("deep")).len()), (text, 3));
    folder.run("fix round-1/a.pgn --out-dir round-1").refused("never replaced");
    folder.run("fix round-1 --out-dir round-1").refused("among the inputs");
    folder.run("fix - --out-dir flat").refused("only once");
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packer, spoiled.as_bytes()).unwrap();
    let packed =
        folder.write("a.pgn.gz", packer.finish().unwrap()).run("fix a.pgn.gz --out-dir flat");
    assert!(packed.status == 1 && packed.err.contains("unpack it first"), "{}", packed.err);
    assert_eq!(folder.read("round-1/a.pgn"), spoiled);
}
