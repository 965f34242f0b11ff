//! The typos that people make inside a move, and how unlikely each is.

use crate::notation::{MARKS, Written};
use crate::rules::{Bug, Cell, Color, Piece};
use crate::text::plain;

/// Ten times the natural logarithm of the odds against something.
pub(super) type Cost = u32;

/// The base cost of any mistake. Each kind adds to it, depending on how many ways there are to make
/// that mistake.
pub(super) const BASE_COST: Cost = 50;

/// The cost of picking one of so many moves.
pub(super) fn choice_cost(moves: usize) -> Cost {
    7 * moves.max(1).ilog2()
}

/// A kind of mistake in a typed record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Typo {
    Mark,
    Color,
    Number,
    Kind,
    /// Both the colour and the kind are wrong.
    Piece,
    /// The mover and the reference have changed places.
    Swapped,
    Space,
    /// More than one of those, or a text that is no move at all.
    Several,
    LeftOut,
    Doubled,
    OutOfOrder,
}

impl Typo {
    /// How many rare typos it counts as. A rare typo can turn a move into so many others that one
    /// of them often fits by chance.
    pub(super) const fn rare_typos(self) -> usize {
        match self {
            Self::Mark | Self::Color | Self::Number | Self::Space | Self::Doubled => 0,
            Self::Kind | Self::Piece | Self::Swapped | Self::LeftOut | Self::OutOfOrder => 1,
            Self::Several => 2,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Mark => "mark",
            Self::Color => "colour",
            Self::Number => "number",
            Self::Kind => "kind",
            Self::Piece => "piece",
            Self::Swapped => "swapped",
            Self::Space => "space",
            Self::Several => "several",
            Self::LeftOut => "left-out",
            Self::Doubled => "doubled",
            Self::OutOfOrder => "out-of-order",
        }
    }
}

/// A move that may have been meant.
#[derive(Clone, Copy)]
pub(super) struct Correction {
    pub written: Written,
    pub typo: Typo,
    pub cost: Cost,
}

/// The typos between what was typed and what was meant.
#[derive(Clone, Copy, Default)]
struct TypoDistance {
    typos: usize,
    last: Option<Typo>,
    cost: Cost,
}

impl TypoDistance {
    fn with(self, typo: Typo, cost: Cost) -> Self {
        self.and(Self { typos: 1, last: Some(typo), cost: BASE_COST + cost })
    }

    fn and(self, other: Self) -> Self {
        Self {
            typos: self.typos + other.typos,
            last: other.last.or(self.last),
            cost: self.cost + other.cost,
        }
    }
}

/// A piece as it was typed. What is missing or unreadable is `None`.
#[derive(Clone, Copy)]
struct TypedPiece {
    color: Option<Color>,
    bug: Option<Bug>,
    number: Option<u8>,
}

impl TypedPiece {
    fn read(text: &str) -> Option<Self> {
        let letters = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let number = text[letters.len()..].parse().ok();
        let color = |letter: char| {
            Color::ALL.into_iter().find(|color| letter.eq_ignore_ascii_case(&color.letter()))
        };
        match letters.chars().collect::<Vec<_>>()[..] {
            [side, kind] => Some(Self { color: color(side), bug: Bug::from_letter(kind), number }),
            [side @ ('w' | 'b')] => Some(Self { color: color(side), bug: None, number }),
            [kind] => Some(Self { color: None, bug: Some(Bug::from_letter(kind)?), number }),
            _ => None,
        }
    }

    /// The piece that it names, if any.
    fn exact(self) -> Option<Piece> {
        Piece::ALL.into_iter().find(|&piece| self.distance_to(piece).typos == 0)
    }

    fn distance_to(self, piece: Piece) -> TypoDistance {
        let exact = TypoDistance::default();
        let is_single = piece.bug().count() == 1;
        let has_number = self.number == Some(piece.number()) || is_single && self.number.is_none();
        // If the kind is wrong, the number may well be wrong with it, so that counts as one typo.
        let name = match (self.bug == Some(piece.bug()), self.number) {
            (true, _) if has_number => exact,
            (true, None) => exact.with(Typo::Number, 26),
            (true, Some(_)) => exact.with(Typo::Number, 32),
            (false, _) if has_number || is_single => exact.with(Typo::Kind, 45),
            (false, None) if self.bug.is_some_and(|bug| bug.count() > 1) => {
                exact.with(Typo::Kind, 45).with(Typo::Number, 26)
            }
            (false, None) => exact.with(Typo::Kind, 48),
            (false, Some(_)) => exact.with(Typo::Kind, 54),
        };
        match (self.color == Some(piece.color()), name.typos) {
            (true, _) => name,
            (false, 0) => exact.with(Typo::Color, 26),
            (false, 1) => exact.with(Typo::Piece, 54),
            (false, _) => name.with(Typo::Color, 26),
        }
    }
}

/// A move as it was typed, in parts that need not make sense.
pub(super) struct TypedMove {
    piece: TypedPiece,
    /// The reference, and the signs before it and after it.
    place: Option<(TypedPiece, String, String)>,
}

impl TypedMove {
    pub fn read(text: &str) -> Option<Self> {
        let text = plain(text).replace(r"\\", r"\");
        let is_sign = |letter: char| !letter.is_ascii_alphanumeric();
        let (piece, rest) = text.split_at(text.find(is_sign).unwrap_or(text.len()));
        let rest = rest.replace(' ', "");
        let marked = rest.trim_start_matches(is_sign);
        let reference = rest.trim_matches(is_sign);
        let signs = |name| {
            (name, rest[..rest.len() - marked.len()].into(), marked[reference.len()..].into())
        };
        let place = if rest.is_empty() { None } else { Some(signs(TypedPiece::read(reference)?)) };
        Some(Self { piece: TypedPiece::read(piece)?, place })
    }

    /// The moves that are exactly `typos` typos away from this one.
    pub fn corrections(&self, typos: usize) -> Vec<Correction> {
        let near = |name: TypedPiece| {
            let pieces = Piece::ALL.into_iter().map(move |piece| (piece, name.distance_to(piece)));
            pieces.filter(move |(_, distance)| distance.typos <= typos)
        };
        let mut corrections = Vec::new();
        let mut add = |written, distance: TypoDistance| {
            if distance.typos != typos {
                return;
            }
            let typo = match distance.last {
                Some(typo) if typos == 1 => typo,
                _ => Typo::Several,
            };
            corrections.push(Correction { written, typo, cost: distance.cost });
        };
        let Some((reference, before, after)) = &self.place else {
            for (piece, distance) in near(self.piece) {
                add(Written::Alone(piece), distance);
            }
            return corrections;
        };
        let references: Vec<_> = near(*reference).collect();
        let marks = marks(before, after);
        for (piece, mut first) in near(self.piece) {
            // Players seldom get both the colour and the kind of the moved piece wrong.
            first.cost += 40 * Cost::from(first.last == Some(Typo::Piece));
            for &(reference, second) in
                references.iter().filter(|other| first.typos + other.1.typos <= typos)
            {
                for &(offset, third) in &marks {
                    add(
                        Written::Relative { piece, reference, offset },
                        first.and(second).and(third),
                    );
                }
            }
        }
        // If the two pieces are swapped, the mark may be turned round with them.
        if let Some((piece, reference)) = reference.exact().zip(self.piece.exact()) {
            for (offset, mark) in marks {
                let cost = 26 + mark.cost.saturating_sub(BASE_COST);
                let distance = TypoDistance::default().with(Typo::Swapped, cost);
                add(Written::Relative { piece, reference, offset }, distance);
            }
        }
        corrections
    }
}

/// Each place beside the reference or on it, and how far these signs are from naming it.
fn marks(before: &str, after: &str) -> Vec<(Cell, TypoDistance)> {
    let exact = TypoDistance::default();
    let is_bare = before.is_empty() && after.is_empty();
    let beside = MARKS.map(|(sign, stands_before, side)| {
        let (own, other) = if stands_before { (before, after) } else { (after, before) };
        let distance = match (own.chars().eq([sign]), other.is_empty()) {
            (true, true) => exact,
            _ if is_bare || own.is_empty() && other.chars().eq([sign]) => {
                exact.with(Typo::Mark, 19)
            }
            (true, false) | (false, true) => exact.with(Typo::Mark, 35),
            (false, false) => exact.with(Typo::Mark, 38),
        };
        (side.offset(), distance)
    });
    let on_top = (Cell::ORIGIN, if is_bare { exact } else { exact.with(Typo::Mark, 35) });
    beside.into_iter().chain([on_top]).collect()
}
