//! Comparisons: which types can be compared, and how their values compare.

use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};

use super::QueryError;
use super::pieces::PiecePhrase;
use super::token::Comparator;
use super::tree::RequiredData;
use crate::notation::Written;
use crate::record::Date;
use crate::rules::{Move, Variant};
use crate::select::names::Field;
use crate::select::{Fact, Kind, NamedSide, Scene, Scope, Value};
use crate::text::{quoted, suggestion};

#[derive(Clone)]
pub(super) enum QueryComparison {
    Values(Operand, Comparator, Operand),
    /// The game's date against these days.
    Date(Comparator, RangeInclusive<i32>),
    /// A fact that is a move, against a move in any spelling.
    Move {
        fact: MoveFact,
        is_equal: bool,
        written: Written,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MoveFact {
    Played,
    Last,
    Best,
}

#[derive(Clone)]
pub(super) enum Operand {
    Fact(Fact),
    Count(PiecePhrase),
    Constant(Value<String>),
    /// `my` or `their`, as the name of a colour.
    Color(NamedSide),
}

/// One side of a comparison as it was written.
pub(super) struct Term<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
    /// None for a bare word that names no fact.
    pub operand: Option<Operand>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum OperandType {
    Number,
    Flag,
    Text,
    /// A tag, which may hold a number.
    Tag,
}

impl QueryComparison {
    pub fn new(left: Term, comparator: Comparator, right: Term) -> Result<Self, QueryError> {
        // Put the term that determines the type of the other on the left.
        if left.rank() < right.rank() {
            return Self::new(right, comparator.mirrored(), left);
        }
        let span = left.span.start.min(right.span.start)..left.span.end.max(right.span.end);
        let Some(subject @ (Operand::Fact(_) | Operand::Count(_))) = &left.operand else {
            let unknown = [&left, &right].into_iter().find(|term| term.operand.is_none());
            let message = "neither side of this comparison is a fact";
            return Err(unknown.map_or(QueryError::new(&span, message), Term::no_fact));
        };
        if let Some(of_date_or_move) = Self::of_date_or_move(&left, comparator, &right)? {
            return Ok(of_date_or_move);
        }
        let words = left.fact().map_or(&[][..], Fact::words);
        let object = match words {
            [] => right.as_value(subject.value_type())?,
            _ => right.as_one_of(words, left.text)?,
        };
        let types = [subject.value_type(), object.value_type()];
        // A tag can be compared with text and with numbers.
        let is_tag_comparison =
            types.contains(&OperandType::Tag) && !types.contains(&OperandType::Flag);
        if types[0] != types[1] && !is_tag_comparison {
            let [left, right] =
                [(&left, types[0]), (&right, types[1])].map(|(term, value_type)| {
                    format!("{} is {}", quoted(term.text), value_type.phrase())
                });
            return Err(QueryError::new(
                &span,
                format!("these cannot be compared: {left}, and {right}"),
            ));
        } else if comparator.asks_for_order()
            && (types[0] == OperandType::Flag || !words.is_empty())
        {
            let message = format!("the values of {} have no order; use = or !=", quoted(left.text));
            return Err(QueryError::new(&span, message));
        }
        Ok(Self::Values(subject.clone(), comparator, object))
    }

    /// The condition for a fact that stands alone, which must be true or false.
    pub fn of_flag(term: Term) -> Result<Self, QueryError> {
        match term.operand {
            None => Err(term.no_fact()),
            Some(flag) if flag.value_type() == OperandType::Flag => {
                Ok(Self::Values(flag, Comparator::Equal, Operand::Constant(Value::Flag(true))))
            }
            Some(other) => {
                let hint = match term.text.to_ascii_lowercase().as_str() {
                    state @ ("pinned" | "covered" | "aloft") => format!("write `piece {state}`"),
                    _ => "compare it with =, !=, <, <=, > or >=".to_owned(),
                };
                let message = format!(
                    "{} is {}, not true or false; {hint}",
                    quoted(term.text),
                    other.value_type().phrase()
                );
                Err(QueryError::new(&term.span, message))
            }
        }
    }

    /// The comparison of a date or a move, if this is one. They have several spellings, so they
    /// cannot be compared as text.
    fn of_date_or_move(
        left: &Term,
        comparator: Comparator,
        right: &Term,
    ) -> Result<Option<Self>, QueryError> {
        let (Some(fact), Some(text)) = (left.fact(), right.literal()) else { return Ok(None) };
        Ok(match fact.name.as_str() {
            "date" => {
                let date =
                    text.parse::<Date>().map_err(|error| QueryError::new(&right.span, error.0))?;
                Some(Self::Date(comparator, date.days()))
            }
            name @ ("move" | "last_move" | "best") if !comparator.asks_for_order() => {
                let written = Written::parse(text);
                if written == Written::Garbled {
                    let message = format!(
                        "{} is no move; write one in quotes, as in 'wA1 -bQ'",
                        quoted(text)
                    );
                    return Err(QueryError::new(&right.span, message));
                }
                Some(Self::Move {
                    fact: match name {
                        "move" => MoveFact::Played,
                        "best" => MoveFact::Best,
                        _ => MoveFact::Last,
                    },
                    is_equal: comparator == Comparator::Equal,
                    written,
                })
            }
            _ => None,
        })
    }

    pub fn required_data(&self) -> RequiredData {
        match self {
            Self::Values(left, _, right) => left.required_data().max(right.required_data()),
            Self::Date(..) => RequiredData::Header,
            Self::Move { .. } => RequiredData::Board,
        }
    }

    /// The ply from which on the comparison cannot hold.
    pub fn ply_limit(&self) -> usize {
        use Comparator::{AtMost, Equal, Less};
        match self {
            Self::Values(
                Operand::Fact(fact),
                Equal | Less | AtMost,
                Operand::Constant(Value::Real(last)),
            ) if fact.name == "ply" => (*last as usize).saturating_add(1),
            _ => usize::MAX,
        }
    }

    pub fn is_judged(&self) -> bool {
        let is_judged =
            |operand: &Operand| matches!(operand, Operand::Fact(fact) if fact.is_judged());
        match self {
            Self::Values(left, _, right) => is_judged(left) || is_judged(right),
            Self::Date(..) => false,
            Self::Move { fact, .. } => *fact == MoveFact::Best,
        }
    }

    pub fn has_my(&self) -> bool {
        let is_relative = |operand: &Operand| match operand {
            Operand::Fact(fact) => fact.is_relative,
            other => matches!(other, Operand::Color(_)),
        };
        matches!(self, Self::Values(left, _, right) if is_relative(left) || is_relative(right))
    }

    /// The player or the event that it asks for.
    pub fn name(&self) -> Option<(Field, String)> {
        let Self::Values(
            Operand::Fact(fact),
            Comparator::Equal,
            Operand::Constant(Value::Text(name)),
        ) = self
        else {
            return None;
        };
        match fact.name.as_str() {
            "white" | "black" => Some((Field::Player, name.clone())),
            "event" => Some((Field::Event, name.clone())),
            _ => None,
        }
    }

    pub fn holds(&self, scene: &Scene, [first, second]: &mut [String; 2]) -> bool {
        match self {
            Self::Values(left, comparator, right) => {
                let is_tag_comparison =
                    left.value_type() == OperandType::Tag || right.value_type() == OperandType::Tag;
                let order =
                    order(left.value(scene, first), right.value(scene, second), is_tag_comparison);
                order.is_some_and(|order| comparator.accepts(order))
            }
            // A partial date passes only if every day that it covers passes.
            Self::Date(comparator, days) => scene.game.date().is_some_and(|date| {
                let place =
                    |day| if days.contains(&day) { Ordering::Equal } else { day.cmp(days.start()) };
                let (first, last) = date.days().into_inner();
                let spans_them = place(first).is_lt() && place(last).is_gt();
                !spans_them && comparator.accepts(place(first)) && comparator.accepts(place(last))
            }),
            Self::Move { fact, is_equal, written } => {
                let ply = scene.ply.checked_sub(usize::from(*fact == MoveFact::Last));
                let step = ply.and_then(|ply| match fact {
                    MoveFact::Best => Some((ply, scene.best_move()?)),
                    _ => Some((ply, scene.game.steps.get(ply)?.played)),
                });
                step.is_some_and(|(ply, played)| {
                    is_spelling(*written, played, ply, scene) == *is_equal
                })
            }
        }
    }
}

fn is_spelling(written: Written, played: Move, ply: usize, scene: &Scene) -> bool {
    written.piece() == played.piece()
        && match written {
            Written::Alone(_) => ply == 0,
            // A piece that is its own reference has moved afterwards, so resolve the move in the
            // position before it.
            Written::Relative { piece, reference, .. } if piece == reference => {
                written.resolve(&scene.game.position_after(ply)) == Ok(played)
            }
            _ => written.resolve(scene.position) == Ok(played),
        }
}

/// None if a value is empty, or if text that must be a number is none.
fn order(left: Value<&str>, right: Value<&str>, is_tag_comparison: bool) -> Option<Ordering> {
    let number = |value| match value {
        Value::Integer(whole) => Some(whole as f64),
        Value::Real(number) => Some(number),
        Value::Flag(flag) => Some(f64::from(u8::from(flag))),
        _ if is_tag_comparison => read_number(value.text()?),
        _ => None,
    };
    if let (Some(left), Some(right)) = (number(left), number(right)) {
        return left.partial_cmp(&right);
    }
    let [left, right] = [left, right].map(|value| value.text().filter(|text| !text.is_empty()));
    let left = left?;
    let right = right?;
    Some(if left.is_ascii() && right.is_ascii() {
        let lower = |byte: u8| byte.to_ascii_lowercase();
        left.bytes().map(lower).cmp(right.bytes().map(lower))
    } else {
        folded(left).cmp(folded(right))
    })
}

fn folded(text: &str) -> impl Iterator<Item = char> {
    unicode_normalization::UnicodeNormalization::nfc(text).flat_map(char::to_lowercase)
}

pub(super) fn read_number(text: &str) -> Option<f64> {
    let is_plain = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-' | b'+'));
    if is_plain { text.parse().ok() } else { None }
}

impl Operand {
    fn value_type(&self) -> OperandType {
        match self {
            Self::Fact(fact) if fact.is_tag() => OperandType::Tag,
            Self::Fact(fact) => match fact.kind() {
                Kind::Integer | Kind::Real => OperandType::Number,
                Kind::Flag => OperandType::Flag,
                Kind::Text => OperandType::Text,
            },
            Self::Count(_) | Self::Constant(Value::Real(_)) => OperandType::Number,
            Self::Constant(Value::Flag(_)) => OperandType::Flag,
            Self::Constant(_) | Self::Color(_) => OperandType::Text,
        }
    }

    fn required_data(&self) -> RequiredData {
        match self {
            Self::Fact(fact) if fact.scope == Scope::Game => RequiredData::Header,
            Self::Fact(fact) if matches!(&*fact.name, "ply" | "plies_left" | "side_to_move") => {
                RequiredData::Ply
            }
            Self::Fact(_) | Self::Count(_) => RequiredData::Board,
            Self::Constant(_) | Self::Color(_) => RequiredData::Header,
        }
    }

    fn value<'a>(&'a self, scene: &'a Scene<'a>, buffer: &'a mut String) -> Value<&'a str> {
        match self {
            Self::Fact(fact) => fact.value(scene, buffer),
            Self::Count(pieces) => Value::integer(Some(pieces.select(scene).size())),
            Self::Constant(value) => value.as_ref().map(String::as_str),
            Self::Color(side) => Value::Notation(side.color(scene.my).name()),
        }
    }
}

impl OperandType {
    const fn phrase(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Flag => "true or false",
            Self::Text | Self::Tag => "text",
        }
    }
}

impl Term<'_> {
    fn fact(&self) -> Option<&Fact> {
        match &self.operand {
            Some(Operand::Fact(fact)) => Some(fact),
            _ => None,
        }
    }

    fn rank(&self) -> u8 {
        match &self.operand {
            Some(Operand::Fact(fact)) if !fact.words().is_empty() => 2,
            Some(Operand::Fact(_) | Operand::Count(_)) => 1,
            _ => 0,
        }
    }

    /// The term's text, if it is a literal and not a fact or a count.
    fn literal(&self) -> Option<&str> {
        match &self.operand {
            Some(Operand::Constant(Value::Text(text))) => Some(text),
            None | Some(Operand::Constant(_)) => Some(self.text),
            _ => None,
        }
    }

    fn no_fact(&self) -> QueryError {
        let hint = suggestion(self.text, super::parse::opening_words());
        QueryError::new(&self.span, format!("{} is no fact or piece{hint}", quoted(self.text)))
    }

    /// The term as an operand, when it is compared with a value of this type.
    fn as_value(&self, value_type: OperandType) -> Result<Operand, QueryError> {
        let flag = self.text.to_ascii_lowercase().parse().map(Value::Flag);
        match (&self.operand, value_type, flag) {
            (Some(operand), ..) => Ok(operand.clone()),
            (None, OperandType::Text | OperandType::Tag, _) => {
                Ok(Operand::Constant(Value::Text(self.text.into())))
            }
            (None, _, Ok(flag)) => Ok(Operand::Constant(flag)),
            (None, ..) => Err(self.no_fact()),
        }
    }

    /// The term as an operand, when it is compared with a fact that has these fixed values.
    fn as_one_of(&self, words: &[String], subject: &str) -> Result<Operand, QueryError> {
        let text = self.literal().unwrap_or(self.text);
        let find = |text: &str| words.iter().find(|word| word.eq_ignore_ascii_case(text));
        let side = [NamedSide::My, NamedSide::Their]
            .into_iter()
            .find(|side| side.name().eq_ignore_ascii_case(text));
        if let Some(word) = find(text).or_else(|| find(text.parse::<Variant>().ok()?.name())) {
            return Ok(Operand::Constant(Value::Text(word.clone())));
        } else if let Some(side) = side
            && find("white").is_some()
        {
            return Ok(Operand::Color(side));
        }
        let is_comparable = |fact: &&Fact| {
            fact.words().is_empty() || fact.words().iter().any(|word| find(word).is_some())
        };
        if let Some(fact) = self.fact().filter(is_comparable) {
            return Ok(Operand::Fact(fact.clone()));
        }
        let shown = words.iter().take(8).map(String::as_str).collect::<Vec<_>>().join(", ");
        let message = format!(
            "{} is no value of {}{}; it has {shown}{}",
            quoted(text),
            quoted(subject),
            suggestion(text, words.iter().map(String::as_str)),
            if words.len() > 8 { " and so on" } else { "" }
        );
        Err(QueryError::new(&self.span, message))
    }
}
