//! The result as a sentence, in the language of whoever saved the game.

use crate::record::claim::{Claim, read_result};
use crate::record::is_guest;
use crate::rules::{Color, Outcome};
use crate::text::{plain, trimmed};

const DRAW: &str = "The game is a draw";
const WIN: &str = "Game won by ";

const DRAWS: [&str; 5] = [
    DRAW,
    "La partie est nulle",
    "La partida finaliza en empate",
    "De partij is remise",
    "游戏平局",
];

/// What stands before and after the winner's name.
const WINS: [(&str, &str); 8] = [
    (WIN, ""),
    ("Partie gagnée par ", ""),
    ("Partida ganada por ", ""),
    ("De partij is gewonnen door ", ""),
    ("", " hat gewonnen"),
    ("", " vann spelet"),
    ("", "获胜"),
    ("Игру выиграл(а) ", "."),
];

/// How a sentence was understood.
pub(super) enum ResultSentence {
    Known(Claim),
    /// The sentence is unknown, but names this player. In every language seen so far, only a win
    /// has a name in it.
    ByName(Color),
    Unknown,
}

/// What a sentence claims, given White's and Black's ids.
pub(super) fn read(sentence: &str, players: [&str; 2]) -> ResultSentence {
    let sentence = comparable(sentence);
    if DRAWS.iter().any(|draw| sentence.trim_end_matches('.').eq_ignore_ascii_case(draw)) {
        return ResultSentence::Known(Claim::Result(Outcome::Draw));
    }
    let players = players.map(comparable);
    let named = WINS.iter().find_map(|(before, after)| {
        sentence.strip_prefix(&before.to_lowercase())?.strip_suffix(after)
    });
    let reading = match named {
        Some(name) => winner(trimmed(name), &players)
            .map(|color| ResultSentence::Known(Claim::Result(Outcome::Win(color)))),
        None => read_result(&sentence)
            .map(ResultSentence::Known)
            .or_else(|| only_name_in(&sentence, &players).map(ResultSentence::ByName)),
    };
    reading.unwrap_or(ResultSentence::Unknown)
}

/// The sentence for a result. Mzinga finds the winner by searching it for White's id and then for
/// Black's. If that would give the wrong result, a word that Mzinga knows, such as `BlackWins`, is
/// written instead.
pub(super) fn write(result: Outcome, ids: [&str; 2]) -> String {
    let sentence = match result {
        Outcome::Win(color) => format!("{WIN}{}", ids[color as usize]),
        Outcome::Draw => DRAW.to_owned(),
    };
    let found = Color::ALL.into_iter().find(|&color| sentence.contains(ids[color as usize]));
    let is_clear = found.map_or(Outcome::Draw, Outcome::Win) == result && !sentence.ends_with('?');
    if is_clear { sentence } else { result.state().to_owned() }
}

/// The one player whose whole name stands in a sentence.
fn only_name_in(sentence: &str, players: &[String; 2]) -> Option<Color> {
    // Chinese and Japanese put no space around a name.
    let is_in_word =
        |character: char| character.is_alphanumeric() && character < '\u{2e80}' || character == '_';
    let holds = |name: &str| {
        sentence.match_indices(name).any(|(at, _)| {
            !sentence[..at].ends_with(is_in_word)
                && !sentence[at + name.len()..].starts_with(is_in_word)
        })
    };
    let holds_guest =
        || sentence.split_whitespace().any(|word| is_guest(word.trim_end_matches(['.', '!'])));
    let tests: [&dyn Fn(&str) -> bool; 3] = [
        &holds,
        &|id| {
            id.ends_with(|last: char| last.is_ascii_digit())
                && id.len() > 1
                && holds(&id[..id.len() - 1])
        },
        &|id| is_guest(id) && holds_guest(),
    ];
    only_match(&tests, players)
}

fn comparable(text: &str) -> String {
    let text = plain(trimmed(text));
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    unicode_normalization::UnicodeNormalization::nfc(&*text).collect::<String>().to_lowercase()
}

/// The side of the player whom the sentence names. It gives a display name, which can differ from
/// the id.
fn winner(name: &str, players: &[String; 2]) -> Option<Color> {
    if is_guest(name)
        && !name.contains(|c: char| c == '.' || c.is_ascii_digit())
        && players.iter().all(|id| is_guest(id))
    {
        return None;
    }
    let stem = |name: &'_ str| name.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let tests: [&dyn Fn(&str) -> bool; 5] = [
        &|id| id == name,
        &|id| id == name.trim_end_matches('.'),
        &|id| id[..stem(id)] == *name,
        &|id| id[..stem(id)] == name[..stem(name)],
        &is_guest,
    ];
    only_match(&tests, players)
}

/// Tries the tests in order, until a player passes one. Returns that player, or `None` if both pass
/// it.
fn only_match(tests: &[&dyn Fn(&str) -> bool], players: &[String; 2]) -> Option<Color> {
    let mut fits = tests.iter().map(|test| players.each_ref().map(|id| !id.is_empty() && test(id)));
    match fits.find(|fit| fit.contains(&true))? {
        [true, false] => Some(Color::White),
        [false, true] => Some(Color::Black),
        _ => None,
    }
}
