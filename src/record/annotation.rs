//! Marks, comments and side lines. They are stored beside the moves, by ply, so that a game without
//! any costs nothing.

use std::fmt;
use std::str::FromStr;

use compact_str::CompactString;

use super::{Command, Fault, MAX_NESTING, command};
use crate::notation::ParseError;
use crate::rules::Move;
use crate::text::{plain, quoted, trimmed};

/// What an annotator added after a ply.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Annotation {
    /// A judgement of the move or of the position.
    Mark(Mark),
    /// Free text.
    Comment(String),
    /// What could have been played instead of the ply.
    SideLine(SideLine),
    /// A clock, an arrow, a review's note, or other data.
    Command(Command),
}

/// A sign such as `!`, `??`, `+=` or `$14`. It is displayed and parsed as in PGN.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark(CompactString);

/// Legal moves from the position before the ply that they replace.
#[derive(Clone, Debug, PartialEq)]
pub struct SideLine {
    pub(crate) moves: Vec<Move>,
    pub(crate) annotations: Annotations,
}

/// Annotations in order, each with the ply that it follows, counted from the start of the game.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Annotations(Vec<(usize, Annotation)>);

impl Mark {
    /// The characters with which a mark can begin, besides a dash.
    pub(super) const SIGNS: [char; 12] =
        ['!', '?', '+', '=', '#', '$', '±', '∓', '∞', '⩲', '⩱', '□'];

    pub(super) fn read(word: &str) -> Option<Self> {
        let word = plain(word);
        let is_sign = |sign: char| sign != '$' && Self::SIGNS.contains(&sign);
        let is_mark = match word.strip_prefix('$') {
            Some(digits) => digits.bytes().all(|b| b.is_ascii_digit()) && !digits.is_empty(),
            None if word == "N" => true,
            None if word.starts_with(['!', '?']) => word.trim_matches(['!', '?']).is_empty(),
            None => {
                word.contains(is_sign) && word.chars().all(|c| is_sign(c) || c == '-' || c == '/')
            }
        };
        is_mark.then(|| Self(word.into()))
    }

    /// As it is written.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether it is a sign such as `!?`, or one of the six numbers that stand for those.
    pub(crate) fn judges_the_move(&self) -> bool {
        self.sign().starts_with(['!', '?'])
    }

    /// As people know it: `??` for `$4`.
    pub fn sign(&self) -> &str {
        const SIGNS: [&str; 20] = [
            "", "!", "?", "!!", "??", "!?", "?!", "□", "", "", "=", "", "", "∞", "⩲", "⩱", "±",
            "∓", "+-", "-+",
        ];
        let number = self.0.strip_prefix('$').and_then(|number| number.parse::<usize>().ok());
        let sign = number.and_then(|number| SIGNS.get(number)).filter(|sign| !sign.is_empty());
        sign.copied().unwrap_or(&self.0)
    }

    /// Whether the mark is written after the move without a space.
    pub(crate) fn is_suffix(&self) -> bool {
        self.0.starts_with(['!', '?'])
    }
}

impl FromStr for Mark {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(trimmed(text)).ok_or_else(|| {
            ParseError(format!("{} is no mark; write one as !, ??, += or $14", quoted(text)))
        })
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl SideLine {
    /// Refuses a line that is nested too deep to be read back.
    pub(crate) fn new(moves: Vec<Move>, annotations: Annotations) -> Result<Self, Fault> {
        let line = Self { moves, annotations };
        if line.depth() > MAX_NESTING { Err(Fault::too_deep()) } else { Ok(line) }
    }

    /// Its moves, the first of which belongs to the position before the ply that it replaces.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.moves.iter().copied()
    }

    /// Its own annotations, each with its ply, which is counted from the start of the game.
    pub fn annotations(&self) -> impl Iterator<Item = (usize, &Annotation)> {
        self.annotations.iter()
    }

    fn depth(&self) -> usize {
        let inner = self.annotations().map(|(_, annotation)| match annotation {
            Annotation::SideLine(line) => line.depth(),
            _ => 0,
        });
        1 + inner.max().unwrap_or(0)
    }
}

impl Annotation {
    /// A comment with its text trimmed. `None` if the text is blank.
    pub(crate) fn comment(text: &str) -> Option<Self> {
        let text = trimmed(text);
        (!text.is_empty()).then(|| Self::Comment(text.replace("\r\n", "\n")))
    }

    /// The sort order among the annotations of one ply.
    const fn rank(&self) -> u8 {
        match self {
            Self::Mark(_) => 0,
            Self::Command(_) => 1,
            Self::Comment(_) => 2,
            Self::SideLine(_) => 3,
        }
    }
}

impl Annotations {
    /// Adds an annotation at the end. If that breaks the order, call [`Annotations::sort`]
    /// afterwards.
    pub fn push(&mut self, ply: usize, annotation: Annotation) {
        self.0.push((ply, annotation));
    }

    pub fn extend(&mut self, ply: usize, annotations: impl IntoIterator<Item = Annotation>) {
        self.0.extend(annotations.into_iter().map(|annotation| (ply, annotation)));
    }

    /// Adds a comment as a record has it: its commands and its prose.
    pub fn push_comment(&mut self, ply: usize, text: &str) {
        if !text.contains('%') {
            return self.extend(ply, Annotation::comment(text));
        }
        let (prose, commands) = command::split(text);
        self.extend(ply, commands.into_iter().map(Annotation::Command));
        self.extend(ply, Annotation::comment(&prose));
    }

    /// Adds an annotation at its place in the order.
    pub fn insert(&mut self, ply: usize, annotation: Annotation) {
        let key = (ply, annotation.rank());
        let place = self.0.partition_point(|(ply, other)| (*ply, other.rank()) <= key);
        self.0.insert(place, (ply, annotation));
    }

    /// Keeps the annotations of the first `plies` plies.
    pub fn truncate(&mut self, plies: usize) {
        self.0.retain(|&(ply, _)| ply <= plies);
    }

    /// The annotations that [`Annotations::truncate`] would drop.
    pub fn beyond(&self, plies: usize) -> Self {
        Self(self.0.iter().filter(|&&(ply, _)| ply > plies).cloned().collect())
    }

    pub fn sort(&mut self) {
        self.0.sort_by_key(|(ply, annotation)| (*ply, annotation.rank()));
    }

    /// Moves each annotation to the ply that `new_ply` returns for its old ply.
    pub fn map_plies(&mut self, new_ply: impl Fn(usize) -> usize) {
        for (ply, _) in &mut self.0 {
            *ply = new_ply(*ply);
        }
    }

    pub fn has(&self, test: impl Fn(&Annotation) -> bool) -> bool {
        self.0.iter().any(|(_, annotation)| test(annotation))
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Annotation)> {
        self.0.iter().map(|(ply, annotation)| (*ply, annotation))
    }

    /// The annotations that follow this many plies.
    pub fn after(&self, plies: usize) -> impl Iterator<Item = &Annotation> {
        let later = &self.0[self.0.partition_point(|&(ply, _)| ply < plies)..];
        later.iter().take_while(move |&&(ply, _)| ply == plies).map(|(_, annotation)| annotation)
    }

    pub fn marks_after(&self, plies: usize) -> impl Iterator<Item = &Mark> {
        self.after(plies).filter_map(|annotation| match annotation {
            Annotation::Mark(mark) => Some(mark),
            _ => None,
        })
    }

    pub fn comments_after(&self, plies: usize) -> impl Iterator<Item = &str> {
        self.after(plies).filter_map(|annotation| match annotation {
            Annotation::Comment(text) => Some(text.as_str()),
            _ => None,
        })
    }

    pub fn commands_after(&self, plies: usize) -> impl Iterator<Item = &Command> {
        self.after(plies).filter_map(|annotation| match annotation {
            Annotation::Command(command) => Some(command),
            _ => None,
        })
    }

    /// The side lines, each with the ply that it replaces.
    pub fn side_lines_mut(&mut self) -> impl Iterator<Item = (usize, &mut SideLine)> {
        self.0.iter_mut().filter_map(|(ply, annotation)| match annotation {
            Annotation::SideLine(line) => Some((*ply, line)),
            _ => None,
        })
    }

    /// The side lines that replace this ply.
    pub fn side_lines_at(&self, ply: usize) -> impl Iterator<Item = &SideLine> {
        self.after(ply).filter_map(|annotation| match annotation {
            Annotation::SideLine(line) => Some(line),
            _ => None,
        })
    }
}
