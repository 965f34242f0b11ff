//! The names that BoardSpace lends to anybody.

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
