//! Tells which texts a spreadsheet would not leave as they are.

/// A formula's string can have no more characters.
const LONGEST_STRING: usize = 255;

/// Excel reads the names of months in its user's language, from their first three letters on.
const MONTHS: &str = "\
    january february march april may june july august september october november december \
    januar februar märz mrz mai juni juli oktober dezember \
    janvier février mars avril juin juillet août septembre octobre novembre décembre \
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre \
    januari februari maart mrt mei augustus";

/// The letters of an exponent or a time.
const MARKS: [&str; 6] = ["e", "a", "p", "am", "pm", "t"];

const CONSTANTS: [&str; 9] =
    ["true", "false", "#n/a", "#name?", "#null!", "#num!", "#ref!", "#value!", "#div/0!"];

/// Whether a text could stand between `="` and `"` without ending the string or breaking it.
pub(super) fn fits_a_string(text: &str) -> bool {
    text.chars().count() <= LONGEST_STRING && !text.contains(|c: char| c == '"' || c.is_control())
}

/// Whether a text might become a number, a date or the like. What does depends on the user's
/// settings, and a needless guard does not show, so this errs towards yes.
pub(super) fn would_be_converted(text: &str) -> bool {
    if !text.contains(char::is_numeric) || text.starts_with('#') {
        return CONSTANTS.iter().any(|constant| constant.eq_ignore_ascii_case(text));
    }
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.all(is_part_of_value) && !is_iso_date(text)
}

fn is_part_of_value(word: &str) -> bool {
    let word = word.to_lowercase();
    MARKS.contains(&word.as_str())
        || word.chars().count() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(&word))
}

/// Such a date is read alike everywhere, and is more useful as a date.
fn is_iso_date(text: &str) -> bool {
    let shape = text.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte });
    shape.eq(*b"0000-00-00")
}
