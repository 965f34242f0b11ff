//! Finding games in text: whatever looks like a move, a tag or a result belongs to a game, or is
//! reported with its line.

use fastrand::Rng;
use hivetool::{Archive, Color, Format, Game, Outcome, Variant};

use crate::support::{Folder, SHORT, exported, pipe, random_game, verdicts, warnings};

/// What a reader should get back of a game. A style that cannot hold a part leaves it out.
#[derive(Clone, Debug, PartialEq)]
struct Known {
    moves: Vec<String>,
    white: Option<String>,
    result: Option<Outcome>,
}

impl Known {
    fn of(game: &Game) -> Self {
        let moves = game.positions().zip(game.moves()).map(|(at, played)| at.spell(played));
        Self {
            moves: moves.collect(),
            white: game.white().map(String::from),
            result: game.result(),
        }
    }

    fn score(&self) -> &'static str {
        match self.result {
            Some(Outcome::Win(Color::White)) => "1-0",
            Some(Outcome::Win(Color::Black)) => "0-1",
            Some(Outcome::Draw) => "1/2-1/2",
            None => "*",
        }
    }
}

fn pick<T: Copy>(choices: &[T], random: &mut Rng) -> T {
    *random.choice(choices).unwrap()
}

fn move_list(moves: &[String], random: &mut Rng) -> String {
    let style = pick(&["#. ", "#) ", "#: ", "#.", "(#) ", "# - ", "#\t", ""], random);
    let in_pairs = random.bool();
    let gap = pick(&["\n", "\n", " ", "\n\n"], random);
    let mut text = String::new();
    for (index, played) in moves.iter().enumerate() {
        let number = if in_pairs { index / 2 + 1 } else { index + 1 };
        if in_pairs && index % 2 == 1 {
            text += " ";
        } else {
            text += if index > 0 { gap } else { "" };
            text += &style.replace('#', &number.to_string());
        }
        text += played;
    }
    text + "\n"
}

/// A game in one of the ways that people have it, and whether a label may stand before it.
fn write(known: &mut Known, variant: Variant, random: &mut Rng) -> (String, bool) {
    let white = known.white.clone().unwrap();
    let score = known.score();
    let list = move_list(&known.moves, random);
    let tags = format!("[GameType \"{variant}\"]\n[White \"{white}\"]\n[Black \"bo\"]\n");
    let tagged = format!("{tags}[Result \"{score}\"]\n\n{list}");
    let game = || tagged.parse::<Game>().unwrap_or_else(|fault| panic!("{fault}: {tagged}"));
    let style = random.u8(..11);
    let text = match style {
        0 => tagged.clone(),
        1 => format!("{tags}{list}[Result \"{score}\"]\n"),
        2 => format!("White: {white}\nBlack: bo\nResult: {score}\n{list}"),
        3 => format!("White: {white}\nBlack: bo\n\n{list}\n{score}\n"),
        4 => game().to_text(Format::Sgf),
        5 => game().to_text(Format::JsonLines),
        6 => {
            let entry = |(index, played)| {
                let name = [&white, "bo"][index % 2];
                format!("Move {} :\n10:02:07\n{name} [{played}] moves a piece\n", index + 2)
            };
            known.moves.iter().enumerate().map(entry).collect::<String>() + score + "\n"
        }
        7 => game().to_text(Format::Uhp),
        8 => format!("{list}{score}\n"),
        9 => format!("{} {score}\n", known.moves.join(";")),
        _ => format!("newgame {variant}\nok\n{}ok\n", game().to_text(Format::Uhp)),
    };
    if style >= 7 {
        known.white = None;
    }
    (text, matches!(style, 7..=9))
}

fn wrap(text: &str, takes_label: bool, random: &mut Rng) -> String {
    let each_line = |prefix: &str| text.lines().map(|line| format!("{prefix}{line}\n")).collect();
    match random.u8(..10) {
        0 => each_line("> "),
        1 => each_line(">> "),
        2 => each_line("    "),
        3 => format!("[quote=\"ann\"]\n[code]\n{text}[/code]\n[/quote]\n"),
        4 => format!("[code]{}[/code]\n", text.trim_end()),
        5 => format!("```text\n{text}```\n"),
        6 if takes_label => format!("Game 7: {text}"),
        _ => text.to_owned(),
    }
}

const HEADINGS: [&str; 11] = [
    "",
    "",
    "Round 2\n\n",
    "2. Runde\n\n",
    "WM 2024\n\n",
    "---\n",
    "[Game 2]\n\n",
    "ann and bo\n",
    "## Final\n",
    "Here is the game that we played last week.\n\n",
    "On Monday, ann wrote:\n",
];

/// Some games joined into one text.
fn mixture(random: &mut Rng) -> (Vec<Known>, Vec<String>) {
    let part = |_| {
        let variant = pick(&Variant::ALL, random);
        let mut known = Known::of(&random_game(variant, random.usize(6..14), random));
        known.white = Some(pick(&["ann", "Zoë", "Ann Marie Smith"], random).into());
        let declared = [Some(Outcome::Win(Color::White)), Some(Outcome::Draw), None];
        known.result = known.result.or(pick(&declared, random));
        let (text, takes_label) = write(&mut known, variant, random);
        (known, format!("{}{}\n", pick(&HEADINGS, random), wrap(&text, takes_label, random)))
    };
    (0..5).map(part).unzip()
}

fn saved(text: &str, random: &mut Rng) -> Vec<u8> {
    let text = text.replace('\n', pick(&["\n", "\r\n", "\r"], random));
    match random.u8(..4) {
        0 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => format!("\u{feff}{text}").into_bytes(),
        _ => text.into_bytes(),
    }
}

/// Checks that each game has its own moves, and its own name and result or, with a warning, none.
/// Gives how many came back whole.
fn compare(folder: &Folder, games: &[Known], parts: &[String]) -> usize {
    let found = read(folder);
    let warnings = folder.run("validate games.txt --format csv").columns("warnings");
    for (index, known) in games.iter().enumerate() {
        let near = index.saturating_sub(1)..parts.len().min(index + 2);
        let text = parts[near.clone()].concat();
        let own = found[index].as_ref().unwrap_or_else(|fault| panic!("{fault}\n{text}"));
        assert_eq!(own.moves, known.moves, "{text}");
        assert!(own.white.is_none() || own.white == known.white, "{text}");
        assert!(own.result.is_none() || own.result == known.result, "{text}");
        let is_said =
            |codes: &String| codes.contains("ignored-text") || codes.contains("unknown-result");
        assert!(own == known || warnings[near].iter().any(is_said), "{text}");
    }
    assert_eq!(found.len(), games.len(), "{}", parts.concat());
    found.iter().zip(games).filter(|(found, known)| found.as_ref() == Ok(known)).count()
}

fn read(folder: &Folder) -> Vec<Result<Known, String>> {
    let mut found = Vec::new();
    let known = |entry: &hivetool::Entry| {
        entry.game().map(Known::of).map_err(|fault| format!("line {:?}: {fault}", fault.line()))
    };
    let keep = |known| {
        found.push(known);
        Ok(())
    };
    Archive::new([folder.path("games.txt")]).threads(1).scan(known, keep).unwrap();
    found
}

#[test]
fn joined_games_come_back_however_they_are_dressed() {
    let folder = Folder::new();
    let mut whole = 0;
    for seed in 0..600 {
        let mut random = Rng::with_seed(seed);
        let (games, parts) = mixture(&mut random);
        folder.write("games.txt", saved(&parts.concat(), &mut random));
        whole += compare(&folder, &games, &parts);
    }
    // Such a text has no one layout, so some values are in doubt.
    assert!(whole > 2_850, "{whole} of 3,000");
}

#[test]
fn a_long_text_gives_the_same_games_as_its_parts() {
    let folder = Folder::new();
    let mut random = Rng::with_seed(1);
    let (games, parts): (Vec<_>, Vec<_>) = (0..300).map(|_| mixture(&mut random)).unzip();
    folder.write("games.txt", parts.concat().concat());
    assert!(compare(&folder, &games.concat(), &parts.concat()) > 1_400);
}

#[test]
fn a_stray_line_is_named_or_changes_a_game() {
    let strays = [
        "12. wA1 -bQ",
        "wB2 bQ/",
        "[White \"cleo\"]",
        "Black: dev",
        "0-1",
        "Result: 0-1",
        "1-1",
        "cleo won 1-0 in the end",
        "and then wA3 -bQ would have lost at once, I think",
    ];
    let folder = Folder::new();
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let (games, mut parts) = mixture(&mut random);
        let place = random.usize(..=parts.len());
        let line = 1 + parts[..place].concat().lines().count();
        let stray = pick(&strays, &mut random);
        parts.insert(place, format!("{stray}\n\n"));
        folder.write("games.txt", parts.concat());
        let is_used = read(&folder) != games.iter().cloned().map(Ok).collect::<Vec<_>>();
        let says_again = place > 0 && stray.ends_with(games[place - 1].score());
        let report = folder.run("validate games.txt --verbose").out;
        let names = pipe("export - --rows games", parts.concat()).out;
        assert!(
            is_used
                || says_again
                || names.contains(",dev,")
                || report.contains(&format!("games.txt:{line}:")),
            "seed {seed}, line {line}:\n{}",
            parts.concat()
        );
    }
}

const MOVES: &str = "1. wS1\n2. bS1 wS1-\n3. wQ -wS1\n4. bQ bS1-\n";

#[test]
fn a_result_goes_to_its_own_game() {
    let expected = [
        (format!("{MOVES}Result: 1-0\n\n{MOVES}\nResult: 0-1\n"), vec!["white", "black"]),
        (format!("{MOVES}\nResult: 0-1\n{MOVES}"), vec!["unknown", "black"]),
        (format!("{MOVES}\n[Result \"0-1\"]\n[White \"ann\"]\n{MOVES}"), vec!["unknown", "black"]),
        (format!("{MOVES}\nann - bo 1-0\n{MOVES}"), vec!["unknown", "unknown"]),
        (format!("White: ann\nBlack: bo\n1-0\n{MOVES}"), vec!["white"]),
        (format!("White: ann\nBlack: bo\nWinner: bo\n{MOVES}"), vec!["black"]),
        (format!("{MOVES}1/2\n"), vec!["draw"]),
        (format!("{MOVES}1-0{SHORT}"), vec!["white", "unknown"]),
    ];
    for (text, results) in expected {
        assert_eq!(exported(&text, "result"), results, "{text}");
    }
}

#[test]
fn a_result_may_say_how_the_game_ended() {
    let expected = [
        ("Black resigns", "white resignation"),
        ("5. resigns", "black resignation"),
        ("0-1 (time)", "black timeout"),
        ("White won on time.", "white timeout"),
        ("Draw agreed", "draw agreement"),
        ("1-0 ff", "white declared"),
        ("offer-draw\ndecline-draw", "unknown unfinished"),
    ];
    for (closing, end) in expected {
        assert_eq!(exported(format!("{MOVES}{closing}\n"), "result ending"), [end], "{closing}");
    }
    assert_eq!(exported(SHORT.replace('\n', ";resign\n"), "result ending"), ["black resignation"]);
    assert_eq!(verdicts(format!("{MOVES}resign\n5. wA1 -wQ\n")), ["invalid 4 game-over"]);
}

#[test]
fn a_double_forfeit_is_kept_and_is_no_result() {
    let text = "[GameType \"Base\"]\n[White \"ann\"]\n[Result \"0-0\"]\n\n";
    assert_eq!(warnings(text), ["valid"]);
    assert_eq!(exported(text, "result recorded_result"), ["unknown unknown"]);
    for format in ["pgn", "sgf", "jsonl"] {
        let written = pipe(&format!("convert - --format {format}"), text).out;
        assert_eq!(pipe("convert - --format pgn", written).out, text, "{format}");
    }
    assert!(pipe("convert - --format uhp", text).err.contains("double forfeit is lost"));
}

#[test]
fn odd_numbers_and_results_draw_a_warning() {
    let expected = [
        (MOVES.replace("3.", "2."), "valid move-numbers"),
        (MOVES.replace("4.", "5."), "valid move-numbers"),
        ("1. wS1 bS1 wS1-\n3. wQ -wS1 bQ bS1-\n4. wA1 -wQ\n".into(), "valid move-numbers"),
        ("1. wS1\n1... bS1 wS1-\n2. wQ -wS1\n2. bQ bS1-\n3. wA1 -wQ\n".into(), "valid"),
        (format!("{MOVES}1-1\n"), "valid unknown-result"),
        (format!("{MOVES}\nann wins\n"), "valid unknown-result"),
    ];
    for (moves, warning) in expected {
        assert_eq!(warnings(format!("[GameType \"Base\"]\n{moves}")), [warning], "{moves}");
    }
}

#[test]
fn a_letter_is_read_without_its_head() {
    let letter = format!(
        "From: ann\nDate: Mon, 11 Mar 2024 10:00:00 +0100\nSubject: our game\n\n{}\n\n\
         [Date \"2024.03.09\"]\n[White \"ann\"]\n\n{MOVES}\nSee you\n",
        "We had a long evening, and I have a lot to tell you about it.\n".repeat(20)
    );
    let folder = Folder::new();
    folder.write("in/letter.eml", &letter).write("in/README.md", &letter);
    assert_eq!(
        folder.run("export in --rows games").columns("source date plies"),
        ["in/letter.eml 2024-03-09 4"]
    );
}

#[test]
fn a_game_string_is_read_when_a_mail_program_wraps_it() {
    for (at, _) in SHORT.match_indices([' ', ';']).skip(3) {
        let wrapped = format!("{}\n{}", &SHORT[..=at], &SHORT[at + 1..]);
        assert_eq!(verdicts(format!("{wrapped}{SHORT}")), ["valid 6"; 2], "{wrapped}");
    }
}
