//! The grammar, by recursive descent. From the loosest: `then`, `or`, `and`, `not`.

use std::ops::Range;

use super::comparison::{Operand, QueryComparison, Term, read_number};
use super::pieces::{PiecePhrase, PieceState, PieceTest, RELATIONS, STATES};
use super::token::{QueryToken, tokens};
use super::tree::{NodeBuilder, QueryNode};
use super::{Query, QueryError};
use crate::rules::{Bug, PieceSet};
use crate::select::names::Field;
use crate::select::{Fact, NamedSide, Value};
use crate::text::{quoted, suggestion};

const MAX_NESTING: usize = 128;
const CONNECTIVES: [&str; 3] = ["and", "or", "then"];

type Parsed<T> = Result<T, QueryError>;

pub(super) struct QueryParser<'a> {
    text: &'a str,
    tokens: Vec<(QueryToken<'a>, Range<usize>)>,
    next: usize,
    depth: usize,
    builder: NodeBuilder,
    has_split: bool,
    has_my: bool,
    names: Vec<(Field, String)>,
}

fn kind_names() -> impl Iterator<Item = &'static str> {
    Bug::ALL.into_iter().map(Bug::name).chain(["piece"])
}

/// The words with which a condition can begin.
pub(super) fn opening_words<'a>() -> impl Iterator<Item = &'a str> {
    let others =
        ["not", "ever", "count", "tag"].into_iter().chain(NamedSide::ALL.map(NamedSide::name));
    let words = Fact::of_queries().map(|fact| fact.name.as_str()).chain(kind_names()).chain(others);
    words.map(|word| -> &'a str { word })
}

fn kinds(word: &str) -> Option<PieceSet> {
    let word = word.to_ascii_lowercase();
    match if word == "mosquitoes" { "mosquito" } else { word.strip_suffix('s').unwrap_or(&word) } {
        "piece" => Some(PieceSet::ALL),
        name => Bug::ALL.into_iter().find(|bug| bug.name() == name).map(PieceSet::of_bug),
    }
}

impl<'a> QueryParser<'a> {
    pub fn new(text: &'a str, has_split: bool) -> Parsed<Self> {
        Ok(Self {
            text,
            tokens: tokens(text)?,
            next: 0,
            depth: 0,
            builder: NodeBuilder::default(),
            has_split,
            has_my: false,
            names: Vec::new(),
        })
    }

    pub fn query(mut self) -> Parsed<Query> {
        let root = self.sequence()?;
        self.expect_end(&QueryToken::End)?;
        let root = self.builder.cached(root);
        let Self { has_my, names, .. } = self;
        Ok(Query { text: self.text.to_owned(), root, has_my, names })
    }

    fn sequence(&mut self) -> Parsed<QueryNode> {
        let mut earlier = Vec::new();
        let mut last = self.alternatives()?;
        while self.take_words("then") {
            earlier.push(std::mem::replace(&mut last, self.alternatives()?));
        }
        Ok(self.builder.sequence(earlier, last))
    }

    fn alternatives(&mut self) -> Parsed<QueryNode> {
        self.list("or", QueryNode::Any, |parser| {
            parser.list("and", QueryNode::All, Self::condition)
        })
    }

    fn list(
        &mut self,
        connective: &str,
        join: fn(Vec<QueryNode>) -> QueryNode,
        item: fn(&mut Self) -> Parsed<QueryNode>,
    ) -> Parsed<QueryNode> {
        let mut nodes = vec![item(self)?];
        while self.take_words(connective) {
            nodes.push(item(self)?);
        }
        Ok(self.builder.joined(nodes, join))
    }

    fn condition(&mut self) -> Parsed<QueryNode> {
        if self.take_words("not") {
            Ok(QueryNode::Not(Box::new(self.nested(Self::condition)?)))
        } else if self.take_words("ever") {
            let node = self.bracketed(Self::sequence)?;
            Ok(QueryNode::Ever(Box::new(self.builder.cached(node))))
        } else if *self.token(0) == QueryToken::Open {
            match self.bracketed(Self::sequence)? {
                QueryNode::Pieces(pieces) => self.tests(pieces).map(QueryNode::Pieces),
                node => Ok(node),
            }
        } else if self.is_at_pieces() {
            self.pieces().map(QueryNode::Pieces)
        } else {
            self.comparison()
        }
    }

    fn comparison(&mut self) -> Parsed<QueryNode> {
        let left = self.term()?;
        let comparison = match *self.token(0) {
            QueryToken::Comparator(comparator) => {
                self.next += 1;
                QueryComparison::new(left, comparator, self.term()?)?
            }
            _ => QueryComparison::of_flag(left)?,
        };
        self.has_my |= comparison.has_my();
        self.names.extend(comparison.name());
        Ok(QueryNode::Comparison(Box::new(comparison)))
    }

    fn term(&mut self) -> Parsed<Term<'a>> {
        let (token, first) = self.tokens[self.next].clone();
        let is_call = |name| self.is_word(0, name) && *self.token(1) == QueryToken::Open;
        let is_count = is_call("count");
        let is_tag = is_call("tag");
        if !matches!(token, QueryToken::Word(_) | QueryToken::Quoted(_)) {
            return Err(self.missing("a fact, a value or a piece"));
        }
        self.next += 1;
        let operand = match token {
            _ if is_count => Some(Operand::Count(self.bracketed(Self::pieces)?)),
            _ if is_tag => Some(Operand::Fact(self.bracketed(Self::tag)?)),
            QueryToken::Word(word) => {
                self.meaning(word).map_err(|message| QueryError::new(&first, message))?
            }
            QueryToken::Quoted(text) => Some(Operand::Constant(Value::Text(text))),
            _ => None,
        };
        let span = first.start..self.tokens[self.next - 1].1.end;
        Ok(Term { text: &self.text[span.clone()], span, operand })
    }

    fn meaning(&self, word: &str) -> Result<Option<Operand>, &'static str> {
        let Some(fact) = Fact::of_queries().find(|fact| fact.name.eq_ignore_ascii_case(word))
        else {
            return Ok(read_number(word).map(|number| Operand::Constant(Value::Real(number))));
        };
        match fact.name.as_str() {
            "game" => {
                Err("games get their numbers once they are selected; ask for `source` and `index`")
            }
            "orientation" => Err("a query sees each position as it was played"),
            "split" if !self.has_split => Err("`split` is known only to `export --split`"),
            _ => Ok(Some(Operand::Fact(fact.clone()))),
        }
    }

    fn tag(&mut self) -> Parsed<Fact> {
        let fact = match self.token(0) {
            QueryToken::Word(name) => Fact::of_tag(name),
            QueryToken::Quoted(name) => Fact::of_tag(name),
            _ => None,
        };
        let fact = fact.ok_or_else(|| self.missing("the name of a tag"))?;
        self.next += 1;
        Ok(fact)
    }

    fn is_at_pieces(&self) -> bool {
        // `white` and `black` are facts too.
        let is_side = |side: NamedSide| {
            let is_followed =
                self.word(1).is_some() && !CONNECTIVES.iter().any(|c| self.is_word(1, c));
            self.is_word(0, side.name()) && (is_followed || side.is_relative())
        };
        NamedSide::ALL.into_iter().any(is_side) || self.word(0).and_then(kinds).is_some()
    }

    fn pieces(&mut self) -> Parsed<PiecePhrase> {
        let pieces = if *self.token(0) == QueryToken::Open {
            self.bracketed(Self::pieces)?
        } else {
            self.kind()?
        };
        self.tests(pieces)
    }

    fn kind(&mut self) -> Parsed<PiecePhrase> {
        let side = NamedSide::ALL.into_iter().find(|side| self.take_words(side.name()));
        self.has_my |= side.is_some_and(NamedSide::is_relative);
        let Some(word) = self.word(0) else {
            return Err(self.missing("a kind of piece, such as `queen`,"));
        };
        let Some(kinds) = kinds(word) else {
            let sides: &[_] =
                if side.is_none() { &NamedSide::ALL.map(NamedSide::name) } else { &[] };
            let twin = format!("{}_{word}", side.map_or("", NamedSide::name));
            let hint = match Fact::of_queries().find(|fact| fact.name.eq_ignore_ascii_case(&twin)) {
                Some(fact) => format!(" (did you mean `{}`?)", fact.name),
                None => suggestion(word, kind_names().chain(sides.iter().copied())),
            };
            return Err(self.error(format!("{} is no kind of piece{hint}", quoted(word))));
        };
        self.next += 1;
        Ok(PiecePhrase { side, kinds, is_in_hand: false, tests: Vec::new() })
    }

    /// Adds the states and relations that follow.
    fn tests(&mut self, mut pieces: PiecePhrase) -> Parsed<PiecePhrase> {
        loop {
            let is_wanted = !self.take_words("not");
            let test = if let Some((_, state)) =
                STATES.into_iter().find(|(name, _)| self.take_words(name))
            {
                pieces.is_in_hand |= state == PieceState::InHand && is_wanted;
                PieceTest::Is(state)
            } else if let Some((_, relation)) =
                RELATIONS.into_iter().find(|(name, _)| self.take_words(name))
            {
                // After the closing bracket, further tests apply to the outer phrase again.
                let is_bracketed = *self.token(0) == QueryToken::Open;
                let others = if is_bracketed {
                    self.bracketed(Self::pieces)
                } else {
                    self.nested(Self::pieces)
                };
                PieceTest::Stands(relation, others?)
            } else if is_wanted {
                return Ok(pieces);
            } else {
                return Err(self.misplaced("a state or a relation"));
            };
            pieces.tests.push((test, is_wanted));
        }
    }

    fn bracketed<T>(&mut self, inside: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if *self.token(0) != QueryToken::Open {
            return Err(self.missing("`(`"));
        }
        self.next += 1;
        let parsed = self.nested(inside)?;
        self.expect_end(&QueryToken::Close)?;
        self.next += 1;
        Ok(parsed)
    }

    fn nested<T>(&mut self, inside: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_NESTING {
            return Err(self.error("the query nests more than 128 deep, which is hivetool's limit"));
        }
        self.depth += 1;
        let parsed = inside(self);
        self.depth -= 1;
        parsed
    }

    fn expect_end(&self, end: &QueryToken) -> Parsed<()> {
        match self.token(0) {
            token if token == end => Ok(()),
            QueryToken::End => Err(self.missing("`)`")),
            QueryToken::Close => Err(self.error("this bracket closes nothing")),
            QueryToken::Comparator(_) => Err(self.error(
                "this follows a whole condition; join comparisons with `and`, and count pieces with count(...)",
            )),
            _ => Err(self.misplaced("`and`, `or`, `then` or a state of a piece")),
        }
    }

    fn token(&self, ahead: usize) -> &QueryToken<'a> {
        self.tokens.get(self.next + ahead).map_or(&QueryToken::End, |(token, _)| token)
    }

    fn word(&self, ahead: usize) -> Option<&'a str> {
        if let QueryToken::Word(word) = self.token(ahead) { Some(word) } else { None }
    }

    fn is_word(&self, ahead: usize, wanted: &str) -> bool {
        self.word(ahead).is_some_and(|word| word.eq_ignore_ascii_case(wanted))
    }

    /// Consumes these words if they come next, and returns whether they did.
    fn take_words(&mut self, words: &str) -> bool {
        let is_next = words.split(' ').enumerate().all(|(ahead, word)| self.is_word(ahead, word));
        if is_next {
            self.next += words.split(' ').count();
        }
        is_next
    }

    fn error(&self, message: impl Into<String>) -> QueryError {
        QueryError::new(&self.tokens[self.next].1, message)
    }

    fn missing(&self, what: &str) -> QueryError {
        self.error(format!("{what} must come here"))
    }

    fn misplaced(&self, what: &str) -> QueryError {
        let Some(word) = self.word(0) else { return self.missing(what) };
        let known =
            STATES.map(|state| state.0).into_iter().chain(RELATIONS.map(|relation| relation.0));
        let hint = suggestion(
            word,
            known.chain(CONNECTIVES).filter(|other| !other.eq_ignore_ascii_case(word)),
        );
        self.error(format!("{} stands where {what} must come{hint}", quoted(word)))
    }
}
