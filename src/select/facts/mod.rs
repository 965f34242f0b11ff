//! The named facts of a game and of a position. Each is defined once, in `table`, and computed only
//! when it is asked for.

mod lazy;
mod opening;
mod scene;
mod table;
mod tags;
mod value;

use std::fmt::{Display, Write};
use std::sync::{Arc, LazyLock};

use compact_str::CompactString;

pub(crate) use lazy::LazyFacts;
pub(crate) use scene::Scene;
pub(crate) use value::{Kind, Value};

/// What a fact, or a row, is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Position,
    Game,
}

/// Computes a fact. It may build its text in the empty string that it is given.
type Compute = dyn for<'a> Fn(&'a Scene<'a>, &'a mut String) -> Value<&'a str> + Send + Sync;

/// How a fact is computed, and what it gives.
#[derive(Clone)]
struct FactDefinition {
    kind: Kind,
    /// Every value that it can have, if those are fixed.
    words: Vec<String>,
    is_tag: bool,
    is_judged: bool,
    /// If its text is a list joined by `;`, the type of the items.
    items: Option<Kind>,
    compute: Arc<Compute>,
}

#[derive(Clone)]
pub(crate) struct Fact {
    pub name: CompactString,
    pub scope: Scope,
    /// Whether it is a `my_` or `their_` fact.
    pub is_relative: bool,
    /// Whether only a game's row may have it. If every position row had it, the output would grow
    /// with the square of the game's length.
    pub is_long: bool,
    definition: FactDefinition,
}

impl Fact {
    /// The facts that a row of this scope can have, in the order in which they were released.
    pub fn all(rows: Scope) -> impl Iterator<Item = &'static Self> + Clone {
        static TABLE: LazyLock<Vec<Fact>> = LazyLock::new(table::facts);
        TABLE.iter().filter(move |fact| match rows {
            Scope::Position => !fact.is_long,
            Scope::Game => fact.scope == Scope::Game,
        })
    }

    /// The fact with this name in any letter case, or the tag of `tag(NAME)`.
    pub fn named(name: &str, rows: Scope) -> Option<Self> {
        let listed = Self::all(rows).find(|fact| fact.name.eq_ignore_ascii_case(name));
        if listed.is_some() {
            return listed.cloned();
        }
        let (word, tag) = name.strip_suffix(')')?.split_once('(')?;
        if word.trim().eq_ignore_ascii_case("tag") { Self::of_tag(tag.trim()) } else { None }
    }

    /// The facts that a query can name. If two have the same name, the first counts.
    pub(super) fn of_queries() -> impl Iterator<Item = &'static Self> {
        static OUTCOMES: LazyLock<Vec<Fact>> = LazyLock::new(table::outcomes);
        let long = Self::all(Scope::Game).filter(|fact| fact.is_long);
        Self::all(Scope::Position).chain(long).chain(OUTCOMES.iter())
    }

    pub fn words(&self) -> &[String] {
        &self.definition.words
    }

    /// Whether the fact is a tag, whose text may be a number.
    pub(super) fn is_tag(&self) -> bool {
        self.definition.is_tag
    }

    /// Whether it needs the game's review, and so a search.
    pub fn is_judged(&self) -> bool {
        self.definition.is_judged
    }

    pub fn kind(&self) -> Kind {
        self.definition.kind
    }

    /// The type of its items, if it is a list.
    pub fn item_kind(&self) -> Option<Kind> {
        self.definition.items
    }

    #[inline]
    pub fn value<'a>(&self, scene: &'a Scene<'a>, buffer: &'a mut String) -> Value<&'a str> {
        buffer.clear();
        (self.definition.compute)(scene, buffer)
    }
}

impl std::fmt::Debug for Fact {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&self.name)
    }
}

/// Shorthand for the bounds of a closure that all threads share.
trait ThreadSafe: Send + Sync + 'static {}

impl<T: Send + Sync + 'static> ThreadSafe for T {}

impl FactDefinition {
    fn judged(self) -> Self {
        Self { is_judged: true, ..self }
    }

    fn list_of(self, items: Kind) -> Self {
        Self { items: Some(items), ..self }
    }

    fn new(
        kind: Kind,
        compute: impl for<'a> Fn(&'a Scene<'a>, &'a mut String) -> Value<&'a str> + ThreadSafe,
    ) -> Self {
        Self {
            kind,
            words: Vec::new(),
            is_tag: false,
            is_judged: false,
            items: None,
            compute: Arc::new(compute),
        }
    }
}

fn count<N: TryInto<i64>>(get: impl Fn(&Scene) -> N + ThreadSafe) -> FactDefinition {
    integer(move |at| Some(get(at)))
}

fn integer<N: TryInto<i64>>(get: impl Fn(&Scene) -> Option<N> + ThreadSafe) -> FactDefinition {
    FactDefinition::new(Kind::Integer, move |at, _| Value::integer(get(at)))
}

fn real(get: impl Fn(&Scene) -> Option<f64> + ThreadSafe) -> FactDefinition {
    FactDefinition::new(Kind::Real, move |at, _| Value::real(get(at)))
}

fn flag(get: impl Fn(&Scene) -> bool + ThreadSafe) -> FactDefinition {
    known_flag(move |at| Some(get(at)))
}

fn known_flag(get: impl Fn(&Scene) -> Option<bool> + ThreadSafe) -> FactDefinition {
    FactDefinition::new(Kind::Flag, move |at, _| get(at).map_or(Value::Null, Value::Flag))
}

/// A fact that has one of these values, and is given by the value's name.
fn word<T: 'static>(
    values: impl IntoIterator<Item = T>,
    name: impl Fn(T) -> &'static str + ThreadSafe,
    get: impl Fn(&Scene) -> Option<T> + ThreadSafe,
) -> FactDefinition {
    let words = values.into_iter().map(|value| name(value).to_owned()).collect();
    let definition = FactDefinition::new(Kind::Text, move |at, _| {
        get(at).map_or(Value::Null, |value| Value::Notation(name(value)))
    });
    FactDefinition { words, ..definition }
}

/// A fact in hivetool's own notation, which `write` appends. It is null if `write` returns `None`.
fn notation(write: impl Fn(&Scene, &mut String) -> Option<()> + ThreadSafe) -> FactDefinition {
    FactDefinition::new(Kind::Text, move |at, text| match write(at, text) {
        Some(()) => Value::Notation(text),
        None => Value::Null,
    })
}

/// A fact whose text is borrowed from the record.
fn text(get: impl for<'a> Fn(&Scene<'a>) -> Option<&'a str> + ThreadSafe) -> FactDefinition {
    FactDefinition::new(Kind::Text, move |at, _| get(at).map_or(Value::Null, Value::Text))
}

/// A fact whose text `write` builds from the record. Empty text is null.
fn composed(write: impl Fn(&Scene, &mut String) + ThreadSafe) -> FactDefinition {
    FactDefinition::new(Kind::Text, move |at, text| {
        write(at, text);
        if text.is_empty() { Value::Null } else { Value::Text(text) }
    })
}

fn join(items: impl IntoIterator<Item = impl Display>, separator: &str, text: &mut String) {
    for (index, item) in items.into_iter().enumerate() {
        let _ = write!(text, "{}{item}", if index == 0 { "" } else { separator });
    }
}
