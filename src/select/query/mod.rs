//! Queries: conditions on the positions of a game.
//!
//! The text is split into tokens (`token`), which are parsed (`parse`) into a `tree` of piece
//! phrases (`pieces`) and comparisons (`comparison`). `evaluate` runs the tree on one game.

mod comparison;
mod evaluate;
mod parse;
mod pieces;
mod token;
mod tree;

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use evaluate::QueryEvaluator;
use parse::QueryParser;
use tree::QueryNode;

use super::names::Field;
use super::{LazyFacts, Scene};
use crate::replay::Game;
use crate::rules::Color;

/// A condition on a position and its game, in the language of `--where`. It is compiled once, when
/// it is parsed, and displayed as it was written.
///
/// ```
/// use hivetool::{Color, Game, Query};
///
/// let query: Query = "my spider pinned and ply <= 10".parse()?;
/// let game: Game = "wG1;bS1 wG1-;wQ -wG1;bQ bS1-\n".parse()?;
/// let found = query.first_match(&game, None).expect("Black's spider is pinned");
/// assert_eq!((found.ply(), found.side()), (4, Some(Color::Black)));
/// assert_eq!(query.first_match(&game, Some(Color::White)), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Query {
    text: String,
    root: QueryNode,
    has_my: bool,
    /// The players and events that it asks for by name.
    pub(super) names: Vec<(Field, String)>,
}

/// Where a query holds in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    ply: usize,
    side: Option<Color>,
}

impl Match {
    /// The plies played before the position.
    pub fn ply(self) -> usize {
        self.ply
    }

    /// The side that `my` referred to. `None` if no side was given and the query has no `my`.
    pub fn side(self) -> Option<Color> {
        self.side
    }
}

/// Why a query cannot be understood. It is displayed as the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct QueryError {
    message: String,
    span: Range<usize>,
}

impl QueryError {
    /// The bytes of the query that caused the error.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    fn new(span: &Range<usize>, message: impl Into<String>) -> Self {
        Self { message: message.into(), span: span.clone() }
    }
}

impl Query {
    /// The first position at which it holds, with `my` side as given. With none, it is tried for
    /// each side and the earlier match counts: White's, if both match at once. The facts `source`
    /// and `index` are known only to [`Archive::query`](crate::Archive::query). For a judged
    /// fact, the game is reviewed with the usual effort of such facts.
    pub fn first_match(&self, game: &Game, my: Option<Color>) -> Option<Match> {
        first_match(
            std::slice::from_ref(self),
            &Scene::of_game("", 1, game, &LazyFacts::default()),
            my,
        )
    }

    /// Every position at which it holds, for the side that is given or else for either.
    pub fn matches(&self, game: &Game, my: Option<Color>) -> Vec<Match> {
        all_matches(
            std::slice::from_ref(self),
            &Scene::of_game("", 1, game, &LazyFacts::default()),
            my,
        )
    }

    /// As [`str::parse`], but the fact `split` may be known.
    pub(crate) fn compile(text: &str, has_split: bool) -> Result<Self, QueryError> {
        QueryParser::new(text, has_split)?.query()
    }

    pub(crate) fn is_judged(&self) -> bool {
        self.root.is_judged()
    }

    pub(crate) fn has_my(&self) -> bool {
        self.has_my
    }
}

/// The sides for which these queries are tried.
fn sides(queries: &[Query], my: Option<Color>) -> impl Iterator<Item = Option<Color>> + use<> {
    let is_open = my.is_none() && queries.iter().any(Query::has_my);
    let tries = if is_open { Color::ALL.map(Some) } else { [my; 2] };
    tries.into_iter().take(1 + usize::from(is_open))
}

/// The first ply by which all the queries have held. Each may hold at a different position, but all
/// must hold for the same side.
pub(super) fn first_match(queries: &[Query], game: &Scene, my: Option<Color>) -> Option<Match> {
    let mut found: Option<Match> = None;
    for side in sides(queries, my) {
        let end = found.map_or(usize::MAX, Match::ply);
        let first = |query| QueryEvaluator::new(query, game, side).first(end);
        let last = queries.iter().try_fold(0, |last, query| Some(first(query)?.max(last)));
        if let Some(ply) = last {
            found = Some(Match { ply, side });
        }
    }
    found
}

/// The positions at which all the queries hold at once.
pub(super) fn all_matches(queries: &[Query], game: &Scene, my: Option<Color>) -> Vec<Match> {
    let mut matches = Vec::new();
    for side in sides(queries, my) {
        let mut lists = queries.iter().map(|query| QueryEvaluator::new(query, game, side).all());
        let mut plies = lists.next().unwrap_or_default();
        for other in lists {
            plies.retain(|ply| other.binary_search(ply).is_ok());
        }
        matches.extend(plies.into_iter().map(|ply| Match { ply, side }));
    }
    matches.sort_by_key(|found| found.ply);
    matches.dedup_by_key(|found| found.ply);
    matches
}

impl FromStr for Query {
    type Err = QueryError;

    fn from_str(text: &str) -> Result<Self, QueryError> {
        Self::compile(text, false)
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Query({self})")
    }
}
