//! What `--dedupe` decides, and what it says of copies that differ.

use fastrand::Rng;
use hivetool::{Format, Variant};

use crate::support::{Folder, pipe, random_game};

const COMMANDS: [&str; 8] = [
    "validate --format csv",
    "validate --format jsonl",
    "stats",
    "export",
    "convert",
    "openings",
    "players",
    "tactics --depth 1",
];
const ANN_AND_BO: &str = "[White \"ann\"][Black \"bo\"]";

/// The moves of one unfinished game of twelve plies.
fn moves() -> Vec<String> {
    let text = random_game(Variant::BASE, 12, &mut Rng::with_seed(1)).to_text(Format::Uhp);
    text.trim().split(';').skip(3).map(String::from).collect()
}

fn pgn(tags: &str, result: &str, moves: &[String]) -> String {
    format!("[Result \"{result}\"]{tags}\n\n1. {}\n\n", moves.join("\n"))
}

fn game(tags: &str, result: &str, plies: usize) -> String {
    pgn(&format!("[GameType \"Base\"]{tags}"), result, &moves()[..plies])
}

#[test]
fn copies_with_different_results_get_a_warning_in_every_command() {
    let folder = Folder::new();
    folder.write("a.pgn", game("", "*", 2) + &game(ANN_AND_BO, "1-0", 12));
    folder.write("b.pgn", game("", "0-1", 12));
    let warning = "warning[conflicting-copy]: a.pgn#2 is a win for White, \
                   but its copy b.pgn#1 is a win for Black; a.pgn#2 is kept\n";
    for command in COMMANDS.into_iter().chain(["show --game 2"]) {
        let run = folder.run(&format!("{command} . --dedupe")).ok();
        assert!(run.err.replace("./", "").replace(".\\", "").contains(warning), "{command}");
    }
    let text = folder.run("validate a.pgn b.pgn --dedupe").ok();
    assert!(text.out.starts_with(warning), "{}", text.out);
    assert!(text.out.ends_with("1  warning      conflicting-copy\n"), "{}", text.out);
    assert!(!text.err.contains("conflicting-copy"));
    let rows = folder.run("validate a.pgn b.pgn --dedupe --format csv");
    assert_eq!(rows.columns("source index"), ["a.pgn 1", "a.pgn 2"]);
    for format in ["text", "csv", "jsonl"] {
        let line = format!("validate a.pgn b.pgn --strict --format {format}");
        folder.run(&line).ok();
        assert_eq!(folder.run(&format!("{line} --dedupe")).status, 1, "{format}");
    }
}

#[test]
fn a_few_conflicts_are_shown_and_the_rest_counted() {
    let input = game("", "1-0", 12) + &game("", "0-1", 12).repeat(5);
    for (command, rest) in [("validate", "3 more messages"), ("stats", "3 more conflicting-copy")] {
        for (flag, shown) in [("", 2), ("--verbose", 5)] {
            let run = pipe(&format!("{command} - --dedupe {flag}"), &input).ok();
            let text = run.out + &run.err;
            assert_eq!(text.matches("warning[conflicting-copy]").count(), shown, "{text}");
            assert_eq!(text.contains(rest), flag.is_empty(), "{text}");
            assert_eq!(text.contains("dropped -#6: a copy of -#1"), !flag.is_empty(), "{text}");
        }
    }
}

#[test]
fn a_result_that_only_dropped_copies_have_is_noted_once() {
    let input = game("", "*", 12) + &game("", "1-0", 12).repeat(2);
    let run = pipe("validate - --dedupe --strict", &input).ok();
    assert!(run.err.contains("kept 1 game with no result"), "{}", run.err);
    let run = pipe("stats - --dedupe", input + &game("", "0-1", 12)).ok();
    let warning = "-#2 is a win for White, but its copy -#4 is a win for Black; -#1 is kept";
    assert!(run.err.contains(warning), "{}", run.err);
    let run = pipe("validate - --dedupe --strict", game("", "1-0", 12) + &game("", "*", 12)).ok();
    assert!(!run.err.contains("no result"), "{}", run.err);
}

#[test]
fn a_copy_that_is_cut_short_is_pointed_out_in_either_order() {
    let long = game(ANN_AND_BO, "1-0", 12);
    let cases = [
        (game(ANN_AND_BO, "*", 4), true),
        (game(ANN_AND_BO, "*", 3), false),
        (game("", "*", 10), true),
        (game("", "*", 9), false),
        (game("[White \"ann\"]", "*", 9), false),
        (game("[White \"cleo\"]", "*", 11), false),
        (game(ANN_AND_BO, "1-0", 11), true),
        (game(ANN_AND_BO, "0-1", 11), false),
        (game("[Termination \"resignation\"]", "1-0", 11), false),
    ];
    for (short, is_cut) in cases {
        for (input, words) in [
            (format!("{short}{long}"), "warning[cut-short-copy]: -#1 looks like a copy of -#2"),
            (format!("{long}{short}"), "warning[cut-short-copy]: -#2 looks like a copy of -#1"),
        ] {
            let text = pipe("validate - --dedupe", &input).ok().out;
            assert_eq!(text.contains(words), is_cut, "{input}{text}");
            let run = pipe("validate - --dedupe --strict --format csv", &input);
            assert_eq!(run.err.contains(words), is_cut, "{input}");
            assert_eq!(run.status, i32::from(is_cut), "{input}");
            assert_eq!(run.rows().len(), 2);
            assert_eq!(pipe("stats - --dedupe", &input).ok().err, "");
            pipe("validate - --strict", &input).ok();
        }
    }
}

/// A record, as the manual compares it.
struct Meeting {
    variant: Option<&'static str>,
    players: [Option<String>; 2],
    /// As written, and its first and last day.
    date: Option<(String, i64, i64)>,
    result: &'static str,
    plies: usize,
}

impl Meeting {
    /// Each field is missing once in `rarity` times.
    fn random(rarity: u32, random: &mut Rng) -> Self {
        let players = [(); 2].map(|()| match random.u32(..rarity) {
            0 => None,
            1 => Some(format!("0b9e4c1a-8f2d-4c53-9a77-{:012}", random.u32(..4))),
            _ => Some(format!("p{}", random.u32(..4))),
        });
        let day = jiff::civil::date(2023, 12, 1) + jiff::Span::new().days(random.i32(0..100));
        let (pattern, first, last) = match random.u32(..rarity) {
            0 => ("%Y.??.??", day.first_of_year(), day.last_of_year()),
            1 | 2 => ("%Y.%m.??", day.first_of_month(), day.last_of_month()),
            _ => ("%Y.%m.%d", day, day),
        };
        let number =
            |date: jiff::civil::Date| date.duration_since(Default::default()).as_hours() / 24;
        let date = (day.strftime(pattern).to_string(), number(first), number(last));
        Self {
            variant: random.choice(["Base", "Base+M"]).filter(|_| random.u32(..rarity) > 0),
            players,
            date: Some(date).filter(|_| random.u32(..rarity) > 0),
            result: random.choice(["1-0", "0-1", "*"]).unwrap(),
            plies: random.choice([6, 10, 12]).unwrap(),
        }
    }

    fn pgn(&self, moves: &[String]) -> String {
        let tags = [
            ("GameType", self.variant),
            ("White", self.players[0].as_deref()),
            ("Black", self.players[1].as_deref()),
            ("Date", self.date.as_ref().map(|date| &*date.0)),
        ];
        let tags =
            tags.iter().filter_map(|&(name, value)| Some(format!("[{name} \"{}\"]", value?)));
        pgn(&tags.collect::<String>(), self.result, &moves[..self.plies])
    }

    fn may_be(&self, other: &Self) -> bool {
        let same_players = self.players.iter().zip(&other.players).all(|pair| match pair {
            (Some(a), Some(b)) => a == b || (a.len() == 36) != (b.len() == 36),
            _ => true,
        });
        let dates = self.date.as_ref().zip(other.date.as_ref());
        same_players
            && dates.is_none_or(|(a, b)| a.1.max(b.1) <= a.2.min(b.2) + 1)
            && self.variant.zip(other.variant).is_none_or(|(a, b)| a == b)
    }

    fn contradicts(&self, other: &Self) -> bool {
        self.result != other.result && self.result != "*" && other.result != "*"
    }

    fn is_cut_from(&self, other: &Self) -> bool {
        let same_players = self.players == other.players && !self.players.contains(&None);
        self.plies < other.plies
            && self.may_be(other)
            && !self.contradicts(other)
            && (self.plies >= 10 || same_players)
    }
}

#[test]
fn crowds_of_meetings_are_judged_as_by_comparing_each_pair() {
    let moves = moves();
    for rarity in [4, 6, 10, 20, 50, 200] {
        let mut random = Rng::with_seed(rarity.into());
        let meetings: Vec<_> = (0..2_000).map(|_| Meeting::random(rarity, &mut random)).collect();
        let mut kept: Vec<(usize, &Meeting)> = Vec::new();
        let mut expected = Vec::new();
        for (index, meeting) in (1..).zip(&meetings) {
            let same =
                kept.iter().filter(|(_, old)| old.plies == meeting.plies && old.may_be(meeting));
            match same.min_by_key(|(_, old)| old.contradicts(meeting)) {
                Some((original, _)) => expected.push(format!("-#{index}: a copy of -#{original}")),
                None => kept.push((index, meeting)),
            }
        }
        for (index, short) in &kept {
            if let Some((long, _)) = kept.iter().find(|(_, long)| short.is_cut_from(long)) {
                expected.push(format!("-#{index} looks like a copy of -#{long}"));
            }
        }
        assert!(kept.len() > 60, "too few for an index: {}", kept.len());

        let input: String = meetings.iter().map(|meeting| meeting.pgn(&moves)).collect();
        let run = pipe("validate - --dedupe --verbose --format csv", input).ok();
        let indices: Vec<_> = kept.iter().map(|(index, _)| index.to_string()).collect();
        assert_eq!(run.columns("index"), indices);
        let told = run.err.lines().filter_map(|line| {
            let cut = || line.strip_prefix("warning[cut-short-copy]: ")?.split(" that ").next();
            line.strip_prefix("note: dropped ").or_else(cut)
        });
        assert_eq!(told.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn convert_says_when_a_dropped_copy_has_notes_that_the_kept_one_lacks() {
    let plain = "[GameType \"Base\"]\n\n1. wS1\n2. bS1 wS1-\n\n";
    let annotated = plain.replace("wS1\n", "wS1 {A fine start}\n");
    let is_told =
        |text: String| pipe("convert - --dedupe", text).ok().err.contains("dropped-notes");
    assert!(is_told(format!("{plain}{annotated}")));
    assert!(!is_told(format!("{annotated}{plain}{annotated}")));
    let timed = include_str!("../clocks/site-game.json");
    assert!(!is_told(format!("{timed}\n{}", pipe("convert - --format pgn", timed).ok().out)));
}
