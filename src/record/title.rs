//! Headings that give a typed game its values, such as `Round 3, board 1` and `ann vs bo`.

use compact_str::CompactString;

use super::claim::is_score;
use super::round::{BOARD_WORDS, ROUND_WORDS};

const VERSUS: [&str; 8] = ["vs", "vs.", "v", "v.", "versus", "gegen", "contre", "contra"];
/// A name in a heading has at most so many words.
const LONGEST_NAME: usize = 3;

/// What one or more lines of heading say.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Title {
    pub round: Option<u32>,
    pub board: Option<u32>,
    /// White's name and Black's.
    pub players: Option<[CompactString; 2]>,
    pub result: Option<CompactString>,
}

impl Title {
    /// Reads a line only if all of it is understood.
    pub fn read(line: &str) -> Option<Self> {
        let is_punctuation = |sign: char| ",:;|#*_=()-–—".contains(sign);
        let words = Some(line).filter(|line| line.len() < 200)?.split_whitespace();
        let words: Vec<_> = words.filter(|word| !word.chars().all(is_punctuation)).collect();
        let mut title = Self::default();
        let mut rest = &words[..];
        let mut take = |label: &str, number: &str| {
            let label =
                label.trim_matches(|sign| is_punctuation(sign) || sign == '.').to_lowercase();
            let number = number.trim_matches(|sign| is_punctuation(sign) || sign == '.').parse();
            match (number, label.as_str()) {
                (Ok(number), label) if ROUND_WORDS.contains(&label) => title.round = Some(number),
                (Ok(number), label) if BOARD_WORDS.contains(&label) => title.board = Some(number),
                (Ok(_), "game" | "partie" | "partida") => {}
                _ => return false,
            }
            true
        };
        while let [label, number, after @ ..] = rest
            && take(label, number)
        {
            rest = after;
        }
        while let [before @ .., label, number] = rest
            && take(label, number)
        {
            rest = before;
        }
        if let [before @ .., last] = rest
            && let score = last.trim_matches(['(', ')'])
            && is_score(score)
        {
            title.result = Some(score.into());
            rest = before;
        }
        if !rest.is_empty() || title.result.is_some() {
            let versus = rest.iter().position(|word| VERSUS.contains(&&*word.to_lowercase()))?;
            title.players = Some([name(&rest[..versus])?, name(&rest[versus + 1..])?]);
        }
        (!words.is_empty()).then_some(title)
    }

    /// Takes from a line further up what this one does not say.
    pub fn below(self, upper: Self) -> Self {
        Self {
            round: self.round.or(upper.round),
            board: self.board.or(upper.board),
            players: self.players.or(upper.players),
            result: self.result.or(upper.result),
        }
    }
}

/// One word, or a few that all have capitals. More may be a sentence, or a title before the name.
fn name(words: &[&str]) -> Option<CompactString> {
    let name = words.join(" ");
    let name = name.trim_end_matches([',', ':']);
    let is_plain = name.chars().all(|sign| sign.is_alphanumeric() || " .-_'’".contains(sign));
    let has_capitals = words.iter().all(|word| !word.starts_with(char::is_lowercase));
    let is_name = words.len() == 1 || words.len() <= LONGEST_NAME && has_capitals;
    let names_a_side = ["white", "black"].iter().any(|side| name.eq_ignore_ascii_case(side));
    (is_plain && is_name && !names_a_side && name.contains(char::is_alphabetic))
        .then(|| name.into())
}
