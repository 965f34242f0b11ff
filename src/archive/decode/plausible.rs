//! Whether bytes that are not UTF-8 read as something that people write in Windows-1252.

use encoding_rs::{SHIFT_JIS, WINDOWS_1252};

/// What the five bytes without a meaning are read as.
const UNDEFINED: [char; 5] = ['\u{81}', '\u{8d}', '\u{8f}', '\u{90}', '\u{9d}'];
/// What may stand between letters.
const JOINERS: [char; 10] = ['\u{a0}', '\u{ad}', '–', '—', '…', '’', '‘', '´', '·', '•'];
/// What may touch a word, at either end.
const EDGES: [char; 18] =
    ['“', '”', '„', '‚', '«', '»', '‹', '›', '¿', '¡', '°', 'º', 'ª', '²', '©', '®', '™', '€'];

pub(super) fn is_plausible(line: &[u8]) -> bool {
    let words = line.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    // A line may mix the two encodings.
    let mut odd_words = words.filter(|word| str::from_utf8(word).is_err());
    !is_like_shift_jis(line)
        && odd_words.all(|word| {
            let word = WINDOWS_1252.decode_without_bom_handling(word).0;
            word.split(JOINERS).all(|part| is_plausible_word(part.trim_matches(EDGES)))
        })
}

fn is_plausible_word(word: &str) -> bool {
    // Icelandic comes to three, as in Sæþór.
    const LONGEST_RUN: usize = 3;
    if word.contains(UNDEFINED) {
        false
    } else if word.contains(|character: char| character.is_ascii()) {
        let mut runs = word.split(|character: char| character.is_ascii());
        word.chars().all(is_letter) && runs.all(|run| run.chars().count() <= LONGEST_RUN)
    } else {
        // One letter or sign stands alone, as à and ½ do, or is repeated to draw a line.
        word.chars().zip(word.chars().skip(1)).all(|(a, b)| a == b && !is_letter(a))
    }
}

fn is_letter(character: char) -> bool {
    character.is_alphabetic() && !['ª', 'º', 'ƒ', 'ˆ'].contains(&character)
}

/// Its characters read as a quote or a dash and then any letter, so no word need look odd.
fn is_like_shift_jis(line: &[u8]) -> bool {
    let is_pair = |pair: &[u8]| matches!(pair[0], 0x81..=0x9f) && pair[1] >= 0x40;
    // Š, Œ and Ž in either case, as in Žižek.
    let is_letter = |byte| matches!(byte, 0x8a | 0x8c | 0x8e | 0x9a | 0x9c | 0x9e);
    let is_two_characters = |bytes: &[u8]| {
        bytes.chunks(2).all(is_pair)
            && bytes[0] != bytes[1]
            && !(is_letter(bytes[0]) && is_letter(bytes[2]))
    };
    line.windows(4).any(is_two_characters)
        && SHIFT_JIS.decode_without_bom_handling_and_without_replacement(line).is_some()
}
