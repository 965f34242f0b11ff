//! Names that do not stand for one person: the guest names that BoardSpace gives to anybody, and
//! byes.

use crate::text::plain;

/// "Guest" in the languages of the site's players.
const GUESTS: [&str; 20] = [
    "guest",
    "гость",
    "客人",
    "访客",
    "訪客",
    "ゲスト",
    "invitado",
    "invité",
    "invitat",
    "convidado",
    "convidat",
    "ospite",
    "gast",
    "gäst",
    "gjest",
    "gość",
    "vieras",
    "vendég",
    "gasto",
    "επισκέπτης",
];

/// Whether a name is such as `guest`, `guest1494` or `гость.name`.
pub(crate) fn is_guest(name: &str) -> bool {
    let word =
        name.split('.').next().unwrap_or(name).trim_end_matches(|c: char| c.is_ascii_digit());
    if word.is_ascii() {
        return GUESTS.iter().any(|guest| word.eq_ignore_ascii_case(guest));
    }
    let is_spelled = |guest: &&str| word.chars().flat_map(char::to_lowercase).eq(guest.chars());
    GUESTS.iter().any(is_spelled)
}

/// "Bye" in the languages of the players, and hivegame.com's account for one.
const BYES: &str = "bye swissbyeplayer freilos spielfrei vrijloting exempt exempte descansa riposo";
/// What may stand beside that word.
const KINDS_OF_BYE: &str = "half zero full point pt requested";

/// Whether a name stands for no opponent, as `BYE`, `(half-point bye)` and `---` do.
pub(crate) fn is_bye(name: &str) -> bool {
    let name = plain(name);
    let is_in = |list: &str, word: &str| list.split(' ').any(|own| own.eq_ignore_ascii_case(word));
    let mut words = name.split(|sign: char| !sign.is_alphabetic()).filter(|word| !word.is_empty());
    // `bye42` is an account.
    let is_account = name.contains(|sign: char| sign.is_ascii_digit())
        && name.chars().all(char::is_alphanumeric);
    let is_placeholder =
        name.chars().all(|sign| " -_.*/()".contains(sign)) || is_in("n/a n.n.", &name);
    if is_placeholder {
        return true;
    }
    !is_account
        && !name.contains(char::REPLACEMENT_CHARACTER)
        && words.clone().any(|word| is_in(BYES, word))
        && words.all(|word| is_in(BYES, word) || is_in(KINDS_OF_BYE, word))
}
