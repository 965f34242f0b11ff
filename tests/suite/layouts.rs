//! Games in random layouts: each value reaches its own game or, with a warning, none.

use fastrand::Rng;
use hivetool::{Annotation, Archive, Entry, Format, Game, Variant};

use crate::support::{Folder, SHORT, exported, random_game, verdicts, warnings};

/// Each game has a length and values of its own, so that no value fits another.
#[derive(Clone, Debug, Default, PartialEq)]
struct Values {
    plies: usize,
    names: Option<[String; 2]>,
    date: Option<String>,
    result: Option<String>,
}

impl Values {
    fn of(game: &Game) -> Self {
        let names = game.white().or(game.black()).map(|_| [game.white(), game.black()]);
        Self {
            plies: game.plies(),
            names: names.map(|names| names.map(|name| name.unwrap_or("").to_owned())),
            date: game.date().map(|date| date.to_string()),
            result: game.result().map(|result| result.to_string()),
        }
    }

    fn score(&self) -> Option<&'static str> {
        self.result.as_deref().map(|result| match result {
            "white" => "1-0",
            "black" => "0-1",
            _ => "1/2-1/2",
        })
    }

    fn is_part_of(&self, whole: &Self) -> bool {
        self.plies == whole.plies
            && (self.names.is_none() || self.names == whole.names)
            && (self.date.is_none() || self.date == whole.date)
            && (self.result.is_none() || self.result == whole.result)
    }
}

fn pick<T: Copy>(choices: &[T], random: &mut Rng) -> T {
    *random.choice(choices).unwrap()
}

/// Some unfinished games with their moves. Each value is missing with the given chance.
fn games(missing: f64, random: &mut Rng) -> Vec<(Values, Vec<String>)> {
    let game = |index: usize| {
        let game = random_game(Variant::BASE, 3 + index, random);
        let moves = game.positions().zip(game.moves()).map(|(at, played)| at.spell(played));
        let mut given = || random.f64() >= missing;
        let values = Values {
            plies: game.plies(),
            names: given().then(|| [format!("Ann {index}"), format!("bo{index}")]),
            date: given().then(|| format!("2025-03-1{index}")),
            result: given().then(|| ["white", "black", "draw"][index % 3].to_owned()),
        };
        (values, moves.collect())
    };
    (0..4).map(game).collect()
}

/// The games of a text, and whether any has a warning about its text.
fn read(folder: &Folder, text: &str) -> (Vec<Game>, bool) {
    let mut games = Vec::new();
    let mut is_warned = false;
    let describe = |entry: &Entry| {
        let game = entry.game().unwrap_or_else(|fault| panic!("{fault}\n{text}"));
        (game.clone(), entry.warnings().iter().any(|warning| warning.code() != "variant-inferred"))
    };
    let keep = |(game, has_warning)| {
        games.push(game);
        is_warned |= has_warning;
        Ok(())
    };
    let path = folder.write("games.txt", text).path("games.txt");
    Archive::new([path]).threads(1).scan(describe, keep).unwrap();
    (games, is_warned)
}

#[derive(Clone, Copy)]
enum Field {
    Names,
    Date,
    Result,
}

/// One person's habits, which hold for a whole file.
struct Habits {
    above: Vec<Field>,
    below: Vec<Field>,
    names: &'static str,
    date: &'static str,
    result: &'static str,
    heading: &'static str,
    before_moves: &'static str,
    after_moves: &'static str,
    between_games: &'static str,
    moves: usize,
}

impl Habits {
    fn random(random: &mut Rng) -> Self {
        let mut fields = [Field::Names, Field::Date, Field::Result];
        random.shuffle(&mut fields);
        let (above, below) = fields.split_at(random.usize(..=3));
        Self {
            above: above.to_vec(),
            below: below.to_vec(),
            names: pick(
                &[
                    "White: W\nBlack: B",
                    "white: W, black: B",
                    "Weiß\tW\nSchwarz\tB",
                    "Black = B\nWhite = W",
                ],
                random,
            ),
            date: pick(&["Date: #", "**Date:** #"], random),
            result: pick(&["Result: #", "#"], random),
            heading: pick(&["", "", "Board #\n", "Round #\n\n", "----\n"], random),
            before_moves: pick(&["", "\n"], random),
            after_moves: pick(&["", "\n"], random),
            between_games: pick(&["", "\n", "\n", "\n\n"], random),
            moves: random.usize(..4),
        }
    }

    /// With a blank line above its last values and none below them, a file whose last game lacks
    /// them is letter for letter an ordinary one whose first game does.
    fn misleads(&self) -> bool {
        !self.after_moves.is_empty() && self.between_games.is_empty() && self.heading.is_empty()
    }

    fn lines(&self, fields: &[Field], values: &Values) -> String {
        let line = |field: &Field| match field {
            Field::Names => values.names.as_ref().map(|[white, black]| {
                let names = self.names.replace(" W", " <W>").replace("\tW", "\t<W>");
                let names = names.replace(" B", " <B>").replace("\tB", "\t<B>");
                names.replace("<W>", white).replace("<B>", black)
            }),
            Field::Date => values.date.as_ref().map(|date| self.date.replace('#', date)),
            Field::Result => values.score().map(|score| self.result.replace('#', score)),
        };
        fields.iter().filter_map(line).map(|line| line + "\n").collect()
    }

    fn write(&self, number: usize, values: &Values, moves: &[String]) -> String {
        let numbered = || (1..).zip(moves).map(|(ply, played)| format!("{ply}. {played}"));
        let list = match self.moves {
            0 => numbered().collect::<Vec<_>>().join("\n"),
            1 => numbered().collect::<Vec<_>>().join(" "),
            2 => (1..)
                .zip(moves.chunks(2))
                .map(|(turn, pair)| format!("{turn}) {}", pair.join(" ")))
                .collect::<Vec<_>>()
                .join("\n"),
            _ => format!("Base;{}", moves.join(";")),
        };
        let [above, below] = [&self.above, &self.below].map(|fields| self.lines(fields, values));
        let before = if above.is_empty() { "" } else { self.before_moves };
        let after = if below.is_empty() { "" } else { self.after_moves };
        let heading = self.heading.replace('#', &number.to_string());
        format!("{heading}{above}{before}{list}\n{after}{below}{}", self.between_games)
    }
}

#[test]
fn typed_values_reach_their_own_game_above_or_below_the_moves() {
    let folder = Folder::new();
    for seed in 0..6_000 {
        let mut random = Rng::with_seed(seed);
        let habits = Habits::random(&mut random);
        let missing = if habits.misleads() { 0.0 } else { pick(&[0.0, 0.3], &mut random) };
        let games = games(missing, &mut random);
        let text: String = (1..)
            .zip(&games)
            .map(|(number, (values, moves))| habits.write(number, values, moves))
            .collect();
        let (found, is_warned) = read(&folder, &text);
        let found: Vec<_> = found.iter().map(Values::of).collect();
        let mut expected: Vec<_> = games.into_iter().map(|(values, _)| values).collect();
        if text.trim_start_matches(['-', '\n', '*']).starts_with("Date")
            && text.matches("Date").count() == 1
        {
            // It stands once, at the top of the file.
            let date = expected[0].date.clone();
            expected.iter_mut().for_each(|values| values.date.clone_from(&date));
        }
        let is_right = found == expected;
        let is_own = found.len() == 4 && found.iter().zip(&expected).all(|(a, b)| a.is_part_of(b));
        assert!(is_right || is_own && is_warned, "seed {seed}: {found:?}\n{text}");
        assert!(missing > 0.0 || is_right && !is_warned, "seed {seed}: {found:?}\n{text}");
    }
}

const ODD_ROWS: [&[&str]; 7] = [
    &["Round 2"],
    &[],
    &["Lunch break", "", "back at two"],
    &["-----"],
    &["Date: 2024-01-01"],
    &["\"unclosed"],
    &["Two\nlines"],
];
const ODD_COLUMNS: [(&str, &str); 6] = [
    ("#", "7"),
    ("Notes", "Long, \"odd\";\n\nWhite: cleo"),
    ("Winner", ""),
    ("", ""),
    ("Where did you play? (Say the city, please; we print it in the yearly report)", "Oslo"),
    ("Board", "1"),
];

#[test]
fn a_table_is_read_to_its_last_row_whatever_the_others_hold() {
    let folder = Folder::new();
    for seed in 0..2_000 {
        let mut random = Rng::with_seed(seed);
        let games = games(0.2, &mut random);
        let separator = pick(&[",", ";", "\t"], &mut random);
        let moves_heading = pick(&["Moves", "Game", "Paste your game here"], &mut random);
        let mut columns =
            vec![("White", ""), ("Black", ""), ("Date", ""), ("Result", ""), (moves_heading, "")];
        columns.extend(ODD_COLUMNS.into_iter().filter(|_| random.bool()));
        random.shuffle(&mut columns);
        let row = |cells: Vec<String>| {
            let needs_quotes = |cell: &str| cell.contains(['"', '\n']) || cell.contains(separator);
            let quote = |cell: String| match cell.as_str() {
                "\"unclosed" => cell,
                _ if needs_quotes(&cell) => format!("\"{}\"", cell.replace('"', "\"\"")),
                _ => cell,
            };
            cells.into_iter().map(quote).collect::<Vec<_>>().join(separator) + "\n"
        };
        let mut text = row(columns.iter().map(|(name, _)| (*name).to_owned()).collect());
        let gap = pick(&[";", "\n"], &mut random);
        for (values, moves) in &games {
            if random.bool() {
                let odd = pick(&ODD_ROWS, &mut random);
                // Text under White, Black or the moves would be a pairing or a faulty game.
                let mut free = columns
                    .iter()
                    .map(|(name, _)| matches!(*name, "Notes" | "Board" | "#" | "Date"));
                let mut odd = odd.iter();
                let cell = |_| free.next().filter(|&is_free| is_free).and_then(|_| odd.next());
                text += &row((0..columns.len())
                    .map(cell)
                    .map(|cell| cell.unwrap_or(&"").to_string())
                    .collect());
            }
            let cell = |&(name, filler): &(&str, &str)| match name {
                "White" | "Black" => {
                    values.names.clone().unwrap_or_default()[usize::from(name == "Black")].clone()
                }
                "Date" => values.date.clone().unwrap_or_default(),
                "Result" => values.score().unwrap_or("").into(),
                _ if name == moves_heading => moves.join(gap),
                _ => filler.into(),
            };
            text += &row(columns.iter().map(cell).collect());
        }
        let found: Vec<_> = read(&folder, &text).0.iter().map(Values::of).collect();
        let expected: Vec<_> = games.into_iter().map(|(values, _)| values).collect();
        assert_eq!(found, expected, "seed {seed}:\n{text}");
    }
}

const COMMENT_PARTS: [&str; 20] = [
    "White: too slow",
    "Result: 0-1",
    "[White \"cleo\"]",
    "[GameType \"Base\"]",
    "1. wG1",
    "bA1 -wQ",
    "1-0",
    "Base;InProgress;Black[1];wS1",
    "(;GM[27])",
    "\"plan\": 1",
    "white,black,result",
    "ann [wG1 ] places",
    "newgame",
    "ok",
    "# 1",
    "> ",
    ")",
    "\\",
    "\n",
    "\n\n",
];

fn comments(game: &Game) -> Vec<(usize, String)> {
    let text = |(ply, annotation): (usize, &Annotation)| match annotation {
        Annotation::Comment(text) => Some((ply, text.replace(|c: char| !c.is_alphanumeric(), ""))),
        _ => None,
    };
    game.annotations().filter_map(text).filter(|(_, text)| !text.is_empty()).collect()
}

#[test]
fn a_comment_may_hold_any_text_and_all_that_is_written_reads_back() {
    let folder = Folder::new();
    for seed in 0..700 {
        let mut random = Rng::with_seed(seed);
        let games = games(0.2, &mut random);
        let mut comment = || {
            let parts = (0..random.usize(1..5)).map(|_| pick(&COMMENT_PARTS, &mut random));
            let text: String = parts.map(|part| format!("{part} ")).collect();
            pick(&[" {#}", "\n{#}", "\n{ # }\n", ""], &mut random).replace('#', &text)
        };
        let mut text = String::new();
        for (values, moves) in &games {
            text += "[GameType \"Base\"]\n";
            text.extend(
                values
                    .names
                    .iter()
                    .map(|[white, black]| format!("[White \"{white}\"]\n[Black \"{black}\"]\n")),
            );
            text.extend(values.date.iter().map(|date| format!("[Date \"{date}\"]\n")));
            text += &comment();
            text.extend(
                (1..).zip(moves).map(|(ply, played)| format!("\n{ply}. {played}{}", comment())),
            );
            text += &format!("\n\n{}\n\n", values.score().unwrap_or(""));
        }
        let expected: Vec<_> = games.into_iter().map(|(values, _)| values).collect();
        let (found, is_warned) = read(&folder, &text);
        assert!(!is_warned, "seed {seed}:\n{text}");
        assert_eq!(
            found.iter().map(Values::of).collect::<Vec<_>>(),
            expected,
            "seed {seed}:\n{text}"
        );
        for format in [Format::Pgn, Format::Sgf, Format::JsonLines] {
            let written: Vec<_> = found.iter().map(|game| game.to_text(format)).collect();
            let written = written.join("\n");
            let (again, is_warned) = read(&folder, &written);
            assert!(!is_warned, "seed {seed}:\n{written}");
            assert_eq!(
                again.iter().map(Values::of).collect::<Vec<_>>(),
                expected,
                "seed {seed}:\n{written}"
            );
            assert!(
                again.iter().map(comments).eq(found.iter().map(comments)),
                "seed {seed}:\n{written}"
            );
        }
    }
}

const MOVES: &str = "1. wS1\n2. bS1 wS1-\n";

#[test]
fn a_value_that_could_be_either_games_is_named_with_its_line() {
    let folder = Folder::new();
    folder.write("a.txt", format!("{MOVES}\nWhite: ann\nBlack: bo\n\n{MOVES}"));
    assert_eq!(folder.run("export a.txt --rows games").columns("plies white"), ["2", "2"]);
    let report = folder.run("validate a.txt --verbose").ok().out;
    assert!(report.contains("a.txt:4:") && report.contains("a.txt:5:"), "{report}");
    assert!(report.contains("above the moves of every game"), "{report}");
}

#[test]
fn a_game_without_moves_takes_no_value_of_its_neighbours() {
    let bye = "White: olga\nBlack: BYE\nResult: 1-0\n";
    let [one, two] = ["ann", "bo"].map(|name| format!("White: {name}\nBlack: cy\nResult: 0-1\n"));
    let texts = [
        (format!("{one}{MOVES}\n{bye}\n{two}{MOVES}"), "ann olga bo"),
        (format!("{one}\n{MOVES}\n{two}\n{MOVES}\n{bye}"), "ann bo olga"),
        (format!("{bye}\n{one}{MOVES}\n{two}{MOVES}"), "olga ann bo"),
        (format!("{MOVES}{one}\n{bye}\n{MOVES}{two}"), "ann olga bo"),
        (format!("{MOVES}{one}\n{MOVES}{two}\n{bye}"), "ann bo olga"),
    ];
    for (text, names) in texts {
        let row = |name: &str| {
            if name == "olga" { "olga white 0".into() } else { format!("{name} black 2") }
        };
        assert_eq!(
            exported(&text, "white result plies"),
            names.split(' ').map(row).collect::<Vec<_>>(),
            "{text}"
        );
    }
}

#[test]
fn tags_in_brackets_may_stand_below_the_moves_too() {
    let game = |name: &str| format!("{MOVES}[White \"{name}\"]\n[Black \"cy\"]\n\n");
    assert_eq!(exported(game("ann") + &game("bo"), "white plies"), ["ann 2", "bo 2"]);
}

#[test]
fn what_looks_like_a_name_or_a_result_and_is_not_read_draws_a_warning() {
    let game = SHORT.trim_end();
    let texts = [
        format!("The final of ann vs bo\n{game}\n"),
        format!("Player 1: ann\n{game}\n"),
        format!("ann (White), bo (Black)\n{game}\n"),
        format!("Player 1,Player 2,Moves\nann,bo,{game}\n"),
        format!("Moves,White,Black\n{game},Smith, Ann,bo\n"),
    ];
    for text in texts {
        assert_eq!(verdicts(&text), ["valid 6"], "{text}");
        assert_ne!(warnings(&text), ["valid"], "{text}");
    }
    assert_eq!(exported(format!("Moves,White\n{game},Smith, Ann\n"), "plies white"), ["6"]);
}

#[test]
fn a_title_parts_the_values_below_it_from_the_moves_above() {
    let tagged =
        format!("[White \"ann\"]\n{MOVES}\n{{Game 2}}\n[Result \"1-0\"]\n[White \"bo\"]\n{MOVES}");
    assert_eq!(exported(tagged, "white result"), ["ann unknown", "bo white"]);
    let typed = format!("White: ann\nBlack: bo\n{MOVES}\nFinal standings\nWinner: ann\n");
    assert_eq!(exported(&typed, "white result"), ["ann unknown"]);
    assert_ne!(warnings(&typed), ["valid"]);
}

#[test]
fn the_end_of_a_tag_is_no_markup() {
    let text = "[Event \"Cup \\\\ [b side\"]\n[White \"ann\"][/b]\n\n1. wS1\n";
    assert_eq!(exported(text, "event white plies"), ["Cup \\ [b side ann 1"]);
}

#[test]
fn a_typed_name_keeps_neither_markup_nor_a_result() {
    let texts = [
        "[b]White:[/b] ann\n[b]Black[/b]: bo\n[b]Result:[/b] 0-1\n",
        "**White**: ann, **Black**: bo\n*Result*: **0-1**\n",
        "White: ann v. Black: bo (0-1)\n",
        "White: ann\nBlack: bo\nResult: ann resigned\n",
        "White: ann\nBlack: bo\nWho won: bo\n",
    ];
    for text in texts {
        assert_eq!(
            exported(format!("{text}{MOVES}"), "white black result"),
            ["ann bo black"],
            "{text}"
        );
    }
    let closed = "White: ann\nBlack: bo\n1. wS1 2. bS1 wS1- (White resigned)\n";
    assert_eq!(exported(closed, "result ending"), ["black resignation"]);
}

#[test]
fn a_result_or_a_move_in_an_unknown_place_is_named() {
    let game = SHORT.trim_end();
    let texts = [
        format!("White: ann (won)\nBlack: bo\n{game}\n"),
        format!("## The final: ann vs bo\n{game}\n"),
        format!("[GameType \"Base\"]\nWhite: ann\nBlack: bo\n{MOVES}ann won\n"),
        format!("White,Black,White points,Black points,Moves\nann,bo,1,0,{game}\n"),
        format!("White,,Black,,Moves\nAnn,Lee,Bo,Park,{game}\n"),
        "White,Black,Result,Ply,Move\nann,bo,1-0,1,wL\n".to_owned(),
        "White,Black,Result\nann,1,1\n".to_owned(),
    ];
    for text in texts {
        assert!(verdicts(&text)[0].starts_with("valid"), "{text}");
        assert_ne!(warnings(&text), ["valid"], "{text}");
    }
}

#[test]
fn json_of_clocks_or_ratings_names_no_player() {
    let game = |nested: &str| {
        format!(r#"{{"white":"ann","black":"bo",{nested},"moves":["wS1","bS1 wS1-"]}}"#)
    };
    for nested in [
        r#""clock":{"white":"4:10","black":"0:31"}"#,
        r#""seats":{"white":"north","black":"south"}"#,
    ] {
        assert_eq!(exported(game(nested), "white black"), ["ann bo"], "{nested}");
    }
    let damaged = r#"{"a": "bP -wS1"wQ wS1/ ["wS1" "bS1 wS1-"] x"#;
    assert_eq!(verdicts(damaged).len(), 1);
}
