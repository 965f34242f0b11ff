//! Slips are put into games, and `fix` must take them out.

use fastrand::Rng;
use hivetool::{Bug, Format, Game, Piece};

use crate::support::{Folder, games_at, pipe, run, sample_games};

const MARKS: [(&str, &str); 6] =
    [("-", ""), ("/", ""), ("\\", ""), ("", "-"), ("", "/"), ("", "\\")];

/// One slip of a name, of one of four kinds, unless the piece allows none such.
fn misname(name: &str, kind: usize, random: &mut Rng) -> Option<String> {
    let piece: Piece = name.parse().unwrap();
    let color = piece.color();
    let bug = piece.bug();
    let number = piece.number();
    let other = match kind {
        0 => Piece::new(color.opponent(), bug, number),
        1 => Piece::new(color, bug, random.u8(1..=3)),
        2 => {
            random.choice(Bug::ALL).and_then(|bug| Piece::new(color, bug, number.min(bug.count())))
        }
        _ => return Some(name[..2].into()),
    };
    Some(other?.to_string())
}

/// A mark that is wrong, missing or on the wrong side; a wrong colour, number or kind; or no number.
fn slip(text: &str, random: &mut Rng) -> Option<String> {
    let (piece, place) = text.split_once(' ')?;
    let reference = place.trim_matches(['-', '/', '\\']);
    let (before, after) = place.split_once(reference)?;
    let changed = match random.usize(..7) {
        0 => random
            .choice(MARKS)
            .map(|(before, after)| format!("{piece} {before}{reference}{after}"))?,
        1 => format!("{piece} {reference}"),
        2 => format!("{piece} {after}{reference}{before}"),
        kind if random.bool() => format!("{} {place}", misname(piece, kind - 3, random)?),
        kind => format!("{piece} {before}{}{after}", misname(reference, kind - 3, random)?),
    };
    (changed != text).then_some(changed)
}

/// A game string with slips in so many different moves.
fn spoiled(game: &Game, slips: usize, random: &mut Rng) -> String {
    let mut fields: Vec<_> =
        game.to_text(Format::Uhp).trim_end().split(';').map(String::from).collect();
    let mut places: Vec<_> = (4..fields.len()).filter(|&place| fields[place] != "pass").collect();
    random.shuffle(&mut places);
    for &place in &places[..slips] {
        fields[place] = (0..).find_map(|_| slip(&fields[place], random)).unwrap();
    }
    fields.join(";") + "\n"
}

/// The shares of the games that are restored to their positions, and that are changed to others.
pub fn shares(games: &[Game], slips: usize) -> (f64, f64) {
    let mut random = Rng::with_seed(slips as u64);
    let lines: Vec<_> = games.iter().map(|game| spoiled(game, slips, &mut random)).collect();
    shares_of(games, &lines, &format!("{slips} typos"))
}

/// The lines of a scoresheet with White's and Black's moves side by side.
fn two_columns(game: &Game) -> Vec<String> {
    let moves: Vec<_> =
        game.positions().zip(game.moves()).map(|(at, played)| at.spell(played)).collect();
    (1..)
        .zip(moves.chunks(2))
        .map(|(turn, pair)| format!("{turn}. {}\n", pair.join("  ")))
        .collect()
}

/// As [`shares`], where one line of each scoresheet is missing, but not its last.
pub fn shares_with_a_missing_line(games: &[Game]) -> (f64, f64) {
    let mut random = Rng::with_seed(2);
    let sheet = |game: &Game| {
        let mut lines = two_columns(game);
        lines.remove(random.usize(..lines.len() - 1));
        let result = game.result().map_or("*".into(), |result| result.to_string());
        format!(
            "[GameType \"{}\"] [Result \"{result}\"] {}\n",
            game.variant(),
            lines.concat().replace('\n', " ")
        )
    };
    shares_of(games, &games.iter().map(sheet).collect::<Vec<_>>(), "a missing line")
}

fn shares_of(games: &[Game], lines: &[String], fault: &str) -> (f64, f64) {
    let folder = Folder::new();
    folder.write("games.txt", lines.concat()).run("fix games.txt --out-dir fixed");
    let ids = |game: &Game| game.positions().map(|position| position.id()).collect::<Vec<_>>();
    let mut restored = 0;
    let mut wrong = 0;
    for ((game, line), fixed) in
        games.iter().zip(lines).zip(folder.read("fixed/games.txt").split_inclusive('\n'))
    {
        if fixed != line {
            let is_right = ids(&fixed.parse().unwrap()) == ids(game);
            restored += usize::from(is_right);
            wrong += usize::from(!is_right);
        }
    }
    let share = |count: usize| count as f64 / games.len() as f64;
    println!(
        "{fault} in {} games: {:.3} restored, {:.3} changed wrongly",
        games.len(),
        share(restored),
        share(wrong)
    );
    (share(restored), share(wrong))
}

#[test]
fn most_slips_are_undone_and_few_made_worse() {
    let (restored, wrong) = shares(&sample_games()[..150], 1);
    assert!(restored > 0.8 && wrong < 0.03, "{restored} {wrong}");
}

#[test]
fn a_missing_line_is_restored_or_left_and_no_other_move_is_changed() {
    let (restored, wrong) = shares_with_a_missing_line(&sample_games()[..100]);
    assert!(restored > 0.05 && wrong <= 0.01, "{restored} {wrong}");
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
fn what_is_no_slip_is_left_with_the_reason() {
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
    let message = reason(&spoiled(&long, 40, &mut random));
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
