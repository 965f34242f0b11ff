//! What a fact or a cell can hold.

/// The type of a fact or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Integer,
    Real,
    Flag,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value<T> {
    Null,
    Integer(i64),
    Real(f64),
    Flag(bool),
    /// Untrusted text, which a writer must escape.
    Text(T),
    /// Text of our own, in ASCII with no comma, quote or formula.
    Notation(T),
    /// The source of a game, where `-` is standard input and no formula.
    Path(T),
    /// Words separated by spaces, which JSON gives as an array.
    Words(T),
}

impl<T> Value<T> {
    pub fn integer(number: Option<impl TryInto<i64>>) -> Self {
        number.and_then(|number| number.try_into().ok()).map_or(Self::Null, Self::Integer)
    }

    /// A whole number is written without a fraction.
    pub fn real(number: Option<f64>) -> Self {
        match number {
            Some(whole) if whole.fract() == 0.0 => Self::Integer(whole as i64),
            other => other.map_or(Self::Null, Self::Real),
        }
    }

    pub fn text(self) -> Option<T> {
        match self {
            Self::Text(text) | Self::Notation(text) | Self::Path(text) | Self::Words(text) => {
                Some(text)
            }
            _ => None,
        }
    }

    pub fn as_ref(&self) -> Value<&T> {
        match self {
            Self::Null => Value::Null,
            Self::Integer(number) => Value::Integer(*number),
            Self::Real(number) => Value::Real(*number),
            Self::Flag(flag) => Value::Flag(*flag),
            Self::Text(text) => Value::Text(text),
            Self::Notation(text) => Value::Notation(text),
            Self::Path(text) => Value::Path(text),
            Self::Words(text) => Value::Words(text),
        }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Value<U> {
        match self {
            Self::Null => Value::Null,
            Self::Integer(number) => Value::Integer(number),
            Self::Real(number) => Value::Real(number),
            Self::Flag(flag) => Value::Flag(flag),
            Self::Text(text) => Value::Text(change(text)),
            Self::Notation(text) => Value::Notation(change(text)),
            Self::Path(text) => Value::Path(change(text)),
            Self::Words(text) => Value::Words(change(text)),
        }
    }
}
