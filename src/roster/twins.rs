//! Names that are likely one person's: `Bob Smith`, `Smith, Bob`, `B. Smith` and
//! `Bob Smith (1800)`.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Typos are looked for only in lists of up to this many names. In a longer list, two names that
/// differ by one letter are usually two people.
const MAX_NAMES_FOR_TYPOS: usize = 500;
/// A word that is in more names than this is no evidence that two of them are one person.
const MAX_NAMES_PER_WORD: usize = 200;

/// `ann ` for `ann (1800)`. A shorter number, as in `ann (2)`, tells two people apart.
fn without_rating(name: &str) -> &str {
    let is_rating =
        |text: &str| matches!(text.len(), 3 | 4) && text.bytes().all(|byte| byte.is_ascii_digit());
    let parts = name.strip_suffix([')', ']']).and_then(|rest| rest.rsplit_once(['(', '[']));
    parts.filter(|(_, number)| is_rating(number.trim())).map_or(name, |(rest, _)| rest)
}

/// The words of a name, in lower case, without accents, and sorted.
fn words(name: &str) -> Vec<String> {
    let bare: String =
        name.nfd().filter(|&sign| !is_combining_mark(sign)).flat_map(char::to_lowercase).collect();
    let mut words: Vec<_> = bare
        .split(|sign: char| !sign.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect();
    words.sort();
    words
}

/// Whether `short` abbreviates `long`. Each word of `short` must be a word of `long` or its
/// initial, and at least one must be a whole word. `long` may have more words.
fn abbreviates(short: &[String], long: &[String]) -> bool {
    let is_initial =
        |word: &String| word.chars().count() == 1 && !word.starts_with(char::is_numeric);
    let (initials, whole): (Vec<_>, Vec<_>) = short.iter().partition(|word| is_initial(word));
    let mut left: Vec<_> = long.iter().collect();
    let mut take = |fits: &dyn Fn(&String) -> bool| {
        left.iter().position(|word| fits(word)).map(|place| left.remove(place)).is_some()
    };
    whole.iter().any(|word| !word.starts_with(char::is_numeric))
        && whole.into_iter().all(|own| take(&|word| word == own))
        && initials.into_iter().all(|initial| take(&|word| word.starts_with(initial)))
        && left.iter().all(|word| !word.starts_with(char::is_numeric))
}

fn differ_by_a_typo(a: &str, b: &str) -> bool {
    let digits = |name: &str| name.replace(|sign: char| !sign.is_numeric(), "");
    a.chars().count().min(b.chars().count()) >= 7
        && digits(a) == digits(b)
        && strsim::osa_distance(a, b) <= 1
}

/// The pairs of names that are probably one person, as indices into `names`, the lower first.
pub(crate) fn likely_twins(names: &[&str]) -> Vec<(usize, usize)> {
    let words: Vec<_> = names.iter().map(|name| words(without_rating(name))).collect();
    let mut names_by_word = BTreeMap::<_, Vec<_>>::new();
    for (place, own) in words.iter().enumerate() {
        for word in own {
            names_by_word.entry(word).or_default().push(place);
        }
    }
    let pairs = |places: Vec<usize>| {
        let all = places.iter().flat_map(|&a| places.iter().map(move |&b| (a, b)));
        all.filter(|(a, b)| a < b).collect::<Vec<_>>()
    };
    let sharing = names_by_word
        .into_values()
        .filter(|places| places.len() <= MAX_NAMES_PER_WORD)
        .flat_map(pairs);
    let mut twins: Vec<_> = sharing
        .filter(|&(a, b)| abbreviates(&words[a], &words[b]) || abbreviates(&words[b], &words[a]))
        .collect();
    if names.len() <= MAX_NAMES_FOR_TYPOS {
        let joined: Vec<_> = words.iter().map(|own| own.concat()).collect();
        for (a, b) in pairs((0..names.len()).collect()) {
            if differ_by_a_typo(&joined[a], &joined[b]) {
                twins.push((a, b));
            }
        }
    }
    twins.sort_unstable();
    twins.dedup();
    twins
}
