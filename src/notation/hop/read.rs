//! Reads HOP by following its walk.

use crate::notation::ParseError;
use crate::rules::{Bug, Color, Hex, Piece, PieceSet, Setup, Variant};
use crate::text::{is_blank, quoted, trimmed};

/// The characters of a walk other than bug letters and digits.
const SIGNS: [char; 6] = ['+', '-', '=', '(', ')', '!'];

pub(in crate::notation) fn read(text: &str) -> Result<Setup, ParseError> {
    let refuse = |reason: String| ParseError(format!("{} is no HOP: {reason}", quoted(text)));
    let [variant, walk, side] =
        fields(text).ok_or_else(|| refuse("one looks like base+MLml,QA-a2=B,b".to_owned()))?;
    let variant = read_variant(variant).ok_or_else(|| {
        refuse(format!(
            "{} is no variant; write base, ultimate, or the like of base+MLml",
            quoted(variant)
        ))
    })?;
    let side = read_side(side)
        .ok_or_else(|| refuse(format!("{} is no side; write w or b", quoted(side))))?;
    let HopWalk { mut pieces, resting, .. } = HopWalk::read(walk).map_err(refuse)?;
    let corner = pieces
        .iter()
        .fold(Hex::ORIGIN, |corner, (_, hex)| Hex::new(corner.q.min(hex.q), corner.r.min(hex.r)));
    for (_, hex) in &mut pieces {
        *hex = *hex - corner;
    }
    Ok(Setup { variant, side, pieces, resting })
}

/// Whether a text is HOP with at most one typo.
pub(in crate::notation) fn resembles(text: &str) -> bool {
    let Some([variant, walk, side]) = fields(text) else { return false };
    let is_bug = |letter| Bug::from_letter(letter).is_some();
    let is_foreign = |&c: &char| !(is_bug(c) || c.is_ascii_digit() || SIGNS.contains(&c));
    let has_side = read_side(side).is_some();
    // Many ordinary words and numbers are valid walks. So without a side, more evidence is needed.
    let looks_like_walk = walk.contains(is_bug) && walk.contains(SIGNS) && !side.contains(is_blank);
    let typos = || {
        walk.chars().filter(is_foreign).take(2).count()
            + usize::from(!has_side)
            + usize::from(read_variant(variant).is_none())
    };
    (has_side || looks_like_walk) && typos() <= 1
}

/// Splits the text into the variant, which may be left out, the walk and the side.
fn fields(text: &str) -> Option<[&str; 3]> {
    let (rest, side) = text.rsplit_once(',')?;
    let (variant, walk) = rest.split_once(',').unwrap_or(("", rest));
    if walk.contains(',') {
        return None;
    }
    Some([variant, walk, side].map(trimmed))
}

/// The first field: a set of pieces, which must be that of a variant, or a variant's usual name.
fn read_variant(text: &str) -> Option<Variant> {
    let of_set = |counts| Variant::ALL.into_iter().find(|&variant| counts_of(variant) == counts);
    read_set(text).and_then(of_set).or_else(|| text.parse().ok())
}

/// How many pieces of each kind White and Black have.
type PieceCounts = [[u8; Bug::ALL.len()]; 2];

fn counts_of(variant: Variant) -> PieceCounts {
    [Bug::ALL.map(|bug| if variant.has(bug) { bug.count() } else { 0 }); 2]
}

/// `base`, `ultimate` or a list such as `Q3Aq3a`, and then additions and removals: `base+Mm`.
fn read_set(text: &str) -> Option<PieceCounts> {
    let (start, changes) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    let (mut counts, list) = match start.to_ascii_lowercase().as_str() {
        "" if changes.is_empty() => (counts_of(Variant::FULL), ""),
        "ultimate" => (counts_of(Variant::FULL), ""),
        "base" => (counts_of(Variant::BASE), ""),
        _ => (PieceCounts::default(), start),
    };
    let added: String =
        changes.split('+').skip(1).flat_map(|part| part.split('-').next()).collect();
    let is_for_both = !(added.contains(char::is_uppercase) && added.contains(char::is_lowercase));
    let mut sign = None;
    let mut number = None;
    for letter in list.chars().chain(changes.chars()) {
        if let Some(digit) = letter.to_digit(10) {
            number = Some(number.unwrap_or(0_u8).checked_mul(10)?.checked_add(digit as u8)?);
        } else if matches!(letter, '+' | '-') && number.is_none() {
            sign = Some(letter);
        } else {
            let bug = Bug::from_letter(letter)?;
            let change = number.take().unwrap_or(1);
            let is_changed =
                |&side: &Color| side == color_of(letter) || is_for_both && sign == Some('+');
            for side in Color::ALL.into_iter().filter(is_changed) {
                let count = &mut counts[side as usize][bug as usize];
                *count = match sign {
                    Some('-') => count.checked_sub(change)?,
                    _ => count.checked_add(change)?,
                };
            }
        }
    }
    number.is_none().then_some(counts)
}

fn color_of(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}

/// A rotation and a mirror may follow the letter. They only say how to draw the position.
fn read_side(text: &str) -> Option<Color> {
    let text = text.strip_suffix(['m', 'M']).unwrap_or(text);
    match text.strip_suffix(['0', '1', '2', '3', '4', '5']).unwrap_or(text) {
        "w" | "W" => Some(Color::White),
        "b" | "B" => Some(Color::Black),
        _ => None,
    }
}

/// Where a walk stands and which way it faces.
#[derive(Clone, Copy, Default)]
struct HopCursor {
    hex: Hex,
    /// Sixths of a turn, clockwise from the east.
    heading: usize,
}

impl HopCursor {
    fn turned(self, sign: char) -> Self {
        Self { heading: (self.heading + if sign == '-' { 1 } else { 5 }) % 6, ..self }
    }
}

#[derive(Default)]
struct HopWalk {
    pieces: Vec<(Piece, Hex)>,
    used: PieceSet,
    resting: Option<Piece>,
    cursor: HopCursor,
    /// The cursor at each piece that a number can refer to, now or once a bracket closes.
    numbered: Vec<HopCursor>,
    /// For each open bracket, the length of `numbered` when it was opened.
    brackets: Vec<usize>,
}

impl HopWalk {
    fn read(text: &str) -> Result<Self, String> {
        let mut walk = Self::default();
        let mut rest = text;
        while !rest.is_empty() {
            let after_number = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
            let number = &rest[..rest.len() - after_number.len()];
            let mut signs = after_number.chars();
            match signs.next() {
                Some(sign) if number.is_empty() => walk.follow(sign)?,
                Some(sign @ ('+' | '-')) => walk.cursor = walk.cursor_at(number)?.turned(sign),
                Some('=') => {
                    walk.cursor.hex = walk.cursor_at(number)?.hex;
                    walk.put(signs.next().ok_or("a piece must follow =")?)?;
                }
                _ => return Err(format!("+, - or = must follow {}", quoted(number))),
            }
            rest = signs.as_str();
        }
        if !walk.brackets.is_empty() {
            return Err("a bracket is never closed".to_owned());
        } else if walk.pieces.is_empty() && !text.is_empty() {
            return Err("its walk has no piece".to_owned());
        }
        Ok(walk)
    }

    fn follow(&mut self, sign: char) -> Result<(), String> {
        match sign {
            '+' | '-' => self.cursor = self.cursor.turned(sign),
            '!' => self.resting = self.pieces.last().map(|&(piece, _)| piece),
            '(' => self.brackets.push(self.numbered.len()),
            ')' => self.numbered.truncate(self.brackets.pop().ok_or("a bracket is never opened")?),
            letter => {
                if !self.pieces.is_empty() {
                    self.cursor.hex = self.cursor.hex.neighbours()[self.cursor.heading];
                }
                self.put(letter)?;
            }
        }
        Ok(())
    }

    fn cursor_at(&self, number: &str) -> Result<HopCursor, String> {
        let in_scope = &self.numbered[self.brackets.last().copied().unwrap_or(0)..];
        let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let cursor = index.and_then(|index| in_scope.get(index).copied());
        cursor.ok_or_else(|| format!("no piece has the number {} there", quoted(number)))
    }

    fn put(&mut self, letter: char) -> Result<(), String> {
        let bug = Bug::from_letter(letter)
            .ok_or_else(|| format!("{} is no piece", quoted(&letter.to_string())))?;
        let color = color_of(letter);
        let unused = PieceSet::of_bug(bug).and(PieceSet::of_color(color)).without(self.used);
        let piece =
            unused.first().ok_or_else(|| format!("{} has one {bug} too many", color.title()))?;
        self.used.insert(piece);
        self.pieces.push((piece, self.cursor.hex));
        self.numbered.push(self.cursor);
        Ok(())
    }
}
