//! Reads HOP, in which hivegame.com writes a position as a walk over the hive: `base,QA-a2=B,b`.

use super::ParseError;
use crate::rules::{Bug, Color, Hex, Piece, PieceSet, Setup, Variant};
use crate::text::{is_blank, quoted, trimmed};

/// What a walk holds besides the letters of bugs and numbers.
const SIGNS: [char; 6] = ['+', '-', '=', '(', ')', '!'];

pub(super) fn read(text: &str) -> Result<Setup, ParseError> {
    let refuse = |reason: String| ParseError(format!("{} is no HOP: {reason}", quoted(text)));
    let [variant, walk, side] =
        fields(text).ok_or_else(|| refuse("one looks like base+ml,QA-a2=B,b".to_owned()))?;
    let variant = read_variant(variant).ok_or_else(|| {
        refuse(format!("{} is no variant; write base or base+mlp", quoted(variant)))
    })?;
    let side = read_side(side)
        .ok_or_else(|| refuse(format!("{} is no side; write w or b", quoted(side))))?;
    let Walk { mut pieces, resting, .. } = Walk::read(walk).map_err(refuse)?;
    let corner = pieces
        .iter()
        .fold(Hex::ORIGIN, |corner, (_, hex)| Hex::new(corner.q.min(hex.q), corner.r.min(hex.r)));
    pieces.iter_mut().for_each(|(_, hex)| *hex = *hex - corner);
    Ok(Setup { variant, side, pieces, resting })
}

/// Whether a text is HOP but for one slip at most.
pub(super) fn resembles(text: &str) -> bool {
    let Some([variant, walk, side]) = fields(text) else { return false };
    let is_bug = |letter| Bug::from_letter(letter).is_some();
    let is_foreign = |&c: &char| !(is_bug(c) || c.is_ascii_digit() || SIGNS.contains(&c));
    let has_side = read_side(side).is_some();
    // Many words and numbers are walks, so without a side it takes more to tell.
    let is_telling = walk.contains(is_bug) && walk.contains(SIGNS) && !side.contains(is_blank);
    let slips = || {
        walk.chars().filter(is_foreign).take(2).count()
            + usize::from(!has_side)
            + usize::from(read_variant(variant).is_none())
    };
    (has_side || is_telling) && slips() <= 1
}

/// The variant, which may be left out, the walk and the side.
fn fields(text: &str) -> Option<[&str; 3]> {
    let (rest, side) = text.rsplit_once(',')?;
    let (variant, walk) = rest.split_once(',').unwrap_or(("", rest));
    (!walk.contains(',')).then(|| [variant, walk, side].map(trimmed))
}

fn read_variant(text: &str) -> Option<Variant> {
    let is_full = text.is_empty() || text.eq_ignore_ascii_case("ultimate");
    if is_full { Some(Variant::FULL) } else { text.parse().ok() }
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
struct Stance {
    hex: Hex,
    /// Sixths of a turn, clockwise from the east.
    heading: usize,
}

impl Stance {
    fn turned(self, sign: char) -> Self {
        Self { heading: (self.heading + if sign == '-' { 1 } else { 5 }) % 6, ..self }
    }
}

#[derive(Default)]
struct Walk {
    pieces: Vec<(Piece, Hex)>,
    used: PieceSet,
    resting: Option<Piece>,
    stance: Stance,
    /// The stance at each piece that a number can name, now or once a bracket closes.
    numbered: Vec<Stance>,
    /// For each open bracket, how many of those came before it.
    brackets: Vec<usize>,
}

impl Walk {
    fn read(text: &str) -> Result<Self, String> {
        let mut walk = Self::default();
        let mut rest = text;
        while !rest.is_empty() {
            let after_number = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
            let number = &rest[..rest.len() - after_number.len()];
            let mut signs = after_number.chars();
            match signs.next() {
                Some(sign) if number.is_empty() => walk.follow(sign)?,
                Some(sign @ ('+' | '-')) => walk.stance = walk.stance_at(number)?.turned(sign),
                Some('=') => {
                    walk.stance.hex = walk.stance_at(number)?.hex;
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
            '+' | '-' => self.stance = self.stance.turned(sign),
            '!' => self.resting = self.pieces.last().map(|&(piece, _)| piece),
            '(' => self.brackets.push(self.numbered.len()),
            ')' => self.numbered.truncate(self.brackets.pop().ok_or("a bracket is never opened")?),
            letter => {
                if !self.pieces.is_empty() {
                    self.stance.hex = self.stance.hex.neighbours()[self.stance.heading];
                }
                self.put(letter)?;
            }
        }
        Ok(())
    }

    fn stance_at(&self, number: &str) -> Result<Stance, String> {
        let in_reach = &self.numbered[self.brackets.last().copied().unwrap_or(0)..];
        let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let stance = index.and_then(|index| in_reach.get(index).copied());
        stance.ok_or_else(|| format!("no piece has the number {} there", quoted(number)))
    }

    fn put(&mut self, letter: char) -> Result<(), String> {
        let bug = Bug::from_letter(letter)
            .ok_or_else(|| format!("{} is no piece", quoted(&letter.to_string())))?;
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let unused = PieceSet::of_bug(bug).and(PieceSet::of_color(color)).without(self.used);
        let piece =
            unused.first().ok_or_else(|| format!("{} has one {bug} too many", color.title()))?;
        self.used.insert(piece);
        self.pieces.push((piece, self.stance.hex));
        self.numbered.push(self.stance);
        Ok(())
    }
}
