//! The result as a sentence, in the language of whoever saved the game.

use crate::record::claim::read_result;
use crate::record::header::is_guest;
use crate::rules::{Color, Outcome};
use crate::text::{plain, trimmed};

pub(super) const DRAW: &str = "The game is a draw";
pub(super) const WIN: &str = "Game won by ";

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

/// The result that a sentence claims, given White's and Black's ids.
pub(super) fn read(sentence: &str, players: [&str; 2]) -> Option<Outcome> {
    let sentence = comparable(sentence);
    if DRAWS.iter().any(|draw| sentence.trim_end_matches('.') == comparable(draw)) {
        return Some(Outcome::Draw);
    }
    let named = WINS.iter().find_map(|(before, after)| {
        sentence.strip_prefix(&before.to_lowercase())?.strip_suffix(after)
    });
    match named {
        Some(name) => winner(trimmed(name), &players.map(comparable)).map(Outcome::Win),
        None => read_result(&sentence)?,
    }
}

fn comparable(text: &str) -> String {
    let text = plain(trimmed(text));
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    unicode_normalization::UnicodeNormalization::nfc(&*text).collect::<String>().to_lowercase()
}

/// The sentence gives a display name, which can differ from the id.
fn winner(name: &str, players: &[String; 2]) -> Option<Color> {
    if name == "guest" && players.iter().all(|id| is_guest(id)) {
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
    let mut fits = tests.iter().map(|test| players.each_ref().map(|id| !id.is_empty() && test(id)));
    match fits.find(|fit| fit.contains(&true))? {
        [true, false] => Some(Color::White),
        [false, true] => Some(Color::Black),
        _ => None,
    }
}
