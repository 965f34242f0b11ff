//! Tags as people type them, such as `White: ann`, and the labels that they use.

use super::tag::STANDARD_TAGS;
use super::word::{Word, is_exact_piece_name};
use super::wrapping::without_markup;
use crate::record::claim::is_score;
use crate::record::round::ROUND_WORDS;
use crate::text::{is_blank, plain, trimmed};

/// The search for the label after a typed value stops after this many bytes.
const MAX_TYPED_VALUE: usize = 128;
const WINNER_LABELS: [&str; 9] = [
    "winner",
    "outcome",
    "whowon",
    "sieger",
    "vainqueur",
    "ganador",
    "winnaar",
    "vincitore",
    "победитель",
];
const LABEL_ENDS: [char; 3] = [':', '=', '：'];
const CELL_ENDS: [char; 3] = [',', ';', '\t'];

/// The names and values of a line such as `White: ann`, `White: ann, Black: bo` or, from a
/// spreadsheet, `White,ann`. Any other line has none.
pub(in crate::record) fn typed_tags(line: &str) -> Vec<(&str, &str)> {
    let Some((mut name, mut rest)) = first_label(line) else { return Vec::new() };
    let mut tags = Vec::new();
    while let Some((value, next_name, after)) = next_label(name, rest) {
        tags.push((name, typed_value(value)));
        name = next_name;
        rest = after;
    }
    match rest.rsplit_once(is_blank) {
        Some((player, score)) if is_player(name) && is_score(score.trim_matches(['(', ')'])) => {
            tags.extend([(name, typed_value(player)), ("Result", score.trim_matches(['(', ')']))]);
        }
        _ => tags.push((name, typed_value(rest))),
    }
    // `White: wA1` is a move, and `Event:` a heading.
    let is_value = |&(name, value): &(&str, &str)| {
        let starts_with_piece =
            Word::all(value).next().is_some_and(|word| is_exact_piece_name(word.1));
        let has_move = Word::all(value).take(8).any(Word::is_surely_a_move);
        !(has_move || is_player(name) && starts_with_piece)
    };
    if !tags.iter().all(is_value) {
        tags.clear();
    }
    tags.retain(|(_, value)| !value.is_empty());
    tags
}

fn is_player(name: &str) -> bool {
    matches!(name, "White" | "Black")
}

fn first_label(line: &str) -> Option<(&'static str, &str)> {
    let line = line.trim_start_matches(['*', '_']);
    if !line.starts_with(char::is_alphabetic) {
        return None;
    }
    let head = &line[..line.floor_char_boundary(32)];
    let end = head.find(LABEL_ENDS).or_else(|| head.find(CELL_ENDS))?;
    let (label, rest) = line.split_at(end);
    let name = standard_tag_name(without_markup(label))?;
    if rest.starts_with(LABEL_ENDS) {
        return Some((name, rest.trim_start_matches(LABEL_ENDS)));
    }
    let cell = rest[1..].trim_end_matches(CELL_ENDS);
    // A space after the comma makes a sentence, and further names make a heading.
    let is_value =
        !cell.starts_with(' ') && !cell.contains(CELL_ENDS) && standard_tag_name(cell).is_none();
    is_value.then_some((name, cell))
}

/// Splits a text that starts with the value of the tag `name`. Returns that value, the next tag's
/// name, and the text after that name.
fn next_label<'a>(name: &str, text: &'a str) -> Option<(&'a str, &'a str, &'a str)> {
    let head = &text[..text.floor_char_boundary(MAX_TYPED_VALUE)];
    head.match_indices(':').find_map(|(colon, _)| {
        let before = text[..colon].trim_end_matches('*');
        let after = &text[colon + 1..];
        let starts = before.rmatch_indices([' ', '\t', ',', ';']).map(|(gap, _)| gap + 1);
        let usual = |start: usize| Some((start, standard_tag_name(&before[start..])?));
        // A player's name has no colon, so any word before one is a label.
        let other = |start: usize| {
            let word = &before[start..];
            let is_word = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphabetic());
            let follows_name = is_player(name) && !trimmed(&before[..start]).is_empty();
            (is_word && follows_name).then_some((start, word))
        };
        // `White rating` has two words.
        let (start, next) =
            starts.clone().take(2).find_map(usual).or_else(|| starts.take(1).find_map(other))?;
        Some((&text[..start], next, after))
    })
}

/// A typed value without its markup, and without the punctuation that separates it from the next.
fn typed_value(text: &str) -> &str {
    let value = without_markup(text);
    let joiners = [",", ";", "|", " vs", " vs.", " v", " v.", " -", " /"];
    trimmed(joiners.iter().find_map(|joiner| value.strip_suffix(joiner)).unwrap_or(value))
}

/// Whether a label is `Winner` or the like, which may stand beside `Result`.
pub(in crate::record) fn names_the_winner(label: &str) -> bool {
    WINNER_LABELS.contains(&&*label.to_lowercase().replace(|sign: char| !sign.is_alphabetic(), ""))
}

/// The tag that a typed label, a key or the heading of a column stands for.
pub(in crate::record) fn standard_tag_name(label: &str) -> Option<&'static str> {
    let mut letters = plain(label).to_lowercase();
    letters.retain(char::is_alphanumeric);
    match letters.as_str() {
        "variant" | "expansions" => Some("GameType"),
        "whiteplayer" | "whitename" | "playerwhite" => Some("White"),
        "blackplayer" | "blackname" | "playerblack" => Some("Black"),
        "weiß" | "weiss" | "blancs" | "blancas" | "wit" | "bianco" | "белые" => Some("White"),
        "schwarz" | "noirs" | "negras" | "zwart" | "nero" | "чёрные" | "черные" => {
            Some("Black")
        }
        "whiterating" => Some("WhiteElo"),
        "blackrating" => Some("BlackElo"),
        "tournament" | "turnier" | "tournoi" | "torneo" | "toernooi" | "турнир" => {
            Some("Event")
        }
        _ if WINNER_LABELS.contains(&letters.as_str()) => Some("Result"),
        _ if ROUND_WORDS.contains(&letters.as_str()) && letters != "r" && letters != "rd" => {
            Some("Round")
        }
        "ergebnis" | "résultat" | "resultado" | "uitslag" | "risultato" | "результат" => {
            Some("Result")
        }
        "ending" => Some("Termination"),
        "datum" | "fecha" | "data" | "дата" | "dateplayed" | "playedon" | "playedat" => {
            Some("Date")
        }
        _ => STANDARD_TAGS.into_iter().find(|name| name.eq_ignore_ascii_case(&letters)),
    }
}
