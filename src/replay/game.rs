//! A game whose moves have been replayed.

use std::str::FromStr;

use super::Origin;
use super::verdict::conclude;
use crate::record::{
    Annotation, Annotations, Audience, Date, Ending, Fault, Format, GameHeader, Record, Timing,
    Transcript,
};
use crate::rules::{
    Color, Move, Outcome, PlayedMove, Position, Referee, RuleSet, Rules, Variant, mix,
};

/// A game in which every move is legal. Pieces of one kind are numbered in the order placed.
///
/// ```
/// use hivetool::{Ending, Format, Game};
///
/// let game: Game = "[White \"ann\"] [GameType \"Base\"] 1. wA3 2. bG1 wA3- 3. wQ -wA3".parse()?;
/// assert_eq!((game.white(), game.plies(), game.ending()), (Some("ann"), 3, Ending::Unfinished));
/// assert_eq!(game.to_text(Format::Uhp), "Base;InProgress;Black[2];wA1;bG1 wA1-;wQ -wA1\n");
/// # Ok::<(), hivetool::Fault>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) header: GameHeader,
    pub(crate) annotations: Annotations,
    pub(crate) timing: Timing,
    pub(crate) variant: Variant,
    pub(crate) is_variant_stated: bool,
    pub(crate) rule_set: RuleSet,
    /// The position before the first ply, unless that is the empty board. A line from a list of
    /// positions always has one.
    pub(crate) origin: Option<Box<Position>>,
    pub(crate) steps: Vec<PlayedMove>,
    pub(crate) board_result: Option<Outcome>,
    pub(crate) recorded_result: Option<Outcome>,
    pub(crate) result: Option<Outcome>,
    pub(crate) ending: Ending,
    pub(crate) repetition_ply: Option<usize>,
    /// Set when an archive hands out a copy.
    pub(crate) found_at: Option<Origin>,
}

fn known(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

impl Game {
    /// The pieces in play.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The player of the white pieces.
    pub fn white(&self) -> Option<&str> {
        self.player(Color::White)
    }

    /// The player of the black pieces.
    pub fn black(&self) -> Option<&str> {
        self.player(Color::Black)
    }

    /// The rating of this side's player.
    pub fn rating(&self, color: Color) -> Option<f64> {
        self.header.ratings[color as usize]
    }

    /// When it was played.
    pub fn date(&self) -> Option<Date> {
        self.header.date
    }

    /// Where it was played.
    pub fn site(&self) -> Option<&str> {
        known(&self.header.site)
    }

    /// The tournament or other occasion.
    pub fn event(&self) -> Option<&str> {
        known(&self.header.event)
    }

    /// The tags that have no method of their own, as names and values in the record's order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.header.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of the first of the [`Game::tags`] with this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.header.tag(name)
    }

    /// The marks, commands, comments and side lines, in order. Each has the ply, counted from 1, that it
    /// follows or, as a side line, replaces. A comment before the first move has 0.
    pub fn annotations(&self) -> impl Iterator<Item = (usize, &Annotation)> {
        self.annotations.iter()
    }

    /// Who won, if that is known.
    pub fn result(&self) -> Option<Outcome> {
        self.result
    }

    /// How it ended.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// The first ply after which a position stood for the third time.
    pub fn repetition_ply(&self) -> Option<usize> {
        self.repetition_ply
    }

    /// How many plies were played, passes included.
    pub fn plies(&self) -> usize {
        self.steps.len()
    }

    /// The moves, each of which belongs to the position at the same place in [`Game::positions`].
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> {
        self.steps.iter().map(|step| step.played)
    }

    /// The positions from the first to the final one: one more than there are plies. The first is
    /// the empty board, unless the game has the tag `StartPosition`.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let mut moves = self.moves();
        std::iter::successors(Some(self.start()), move |position| {
            let played = moves.next()?;
            let mut next = position.clone();
            next.play_unchecked(played);
            Some(next)
        })
    }

    /// Calls `visit` for each of the [`Game::positions`] without copying it. `visit` also gets the
    /// plies played so far and the move that follows, if any.
    pub fn for_each_position(&self, mut visit: impl FnMut(usize, &Position, Option<Move>)) {
        self.walk(|plies, position, next| visit(plies, position, next));
    }

    /// The game as a file of its own. What the format has no place for is left out.
    pub fn to_text(&self, format: Format) -> String {
        format.preamble(1) + &format.write(&self.transcript(), Audience::Anyone).0
    }

    /// As PGN in which a comment keeps its line breaks and brackets.
    pub(crate) fn to_exact_pgn(&self) -> String {
        Format::Pgn.write(&self.transcript(), Audience::Hivetool).0
    }

    /// The player of this side.
    pub fn player(&self, color: Color) -> Option<&str> {
        known(&self.header.players[color as usize])
    }

    /// With the result that its moves give, and no other.
    pub(crate) fn refereed(self, rules: Rules) -> Self {
        let mut referee = Referee::at(self.start().under(RuleSet::Standard), rules.repetition);
        let mut repetition_ply = None;
        for (ply, played) in (1..).zip(self.moves()) {
            if referee.play(played).is_ok() && referee.is_repeated() {
                repetition_ply.get_or_insert(ply);
            }
        }
        let (result, ending) = conclude(&referee, None, None);
        let board_result = referee.position().outcome();
        Self { board_result, recorded_result: None, result, ending, repetition_ply, ..self }
    }

    pub(crate) fn start(&self) -> Position {
        self.origin
            .as_deref()
            .cloned()
            .unwrap_or_else(|| Position::new(self.variant, self.rule_set))
    }

    /// The mean of the ratings that its players have.
    pub(crate) fn mean_rating(&self) -> Option<f64> {
        match self.header.ratings {
            [Some(white), Some(black)] => Some(white.midpoint(black)),
            [white, black] => white.or(black),
        }
    }

    /// Whose turn it is after this many plies.
    pub(crate) fn side_to_move(&self, plies: usize) -> Color {
        let first = self.origin.as_ref().map_or(Color::White, |origin| origin.side_to_move());
        Color::after(plies + first as usize)
    }

    /// The position after this many plies, or the final one if there are fewer.
    pub fn position_after(&self, plies: usize) -> Position {
        let mut position = self.start();
        for played in self.moves().take(plies) {
            position.play_unchecked(played);
        }
        position
    }

    /// As [`Game::for_each_position`], for a `visit` that tries moves and takes them back.
    pub(crate) fn walk(&self, visit: impl FnMut(usize, &mut Position, Option<Move>)) {
        self.walk_over(0..self.plies() + 1, visit);
    }

    /// As [`Game::walk`], but only for the positions whose number of plies is in the range.
    pub(crate) fn walk_over(
        &self,
        plies: std::ops::Range<usize>,
        mut visit: impl FnMut(usize, &mut Position, Option<Move>),
    ) {
        let mut position = self.position_after(plies.start);
        for ply in plies {
            let played = self.steps.get(ply).map(|step| step.played);
            visit(ply, &mut position, played);
            let Some(played) = played else { break };
            position.play_unchecked(played);
        }
    }

    /// A hash of the positions in their order, whatever their orientation, numbering and variant.
    /// Splits that users have trained on depend on it, so it must never change.
    pub(crate) fn digest(&self) -> u64 {
        self.digest_by_ply(|_| {})
    }

    /// As [`Game::digest`], and calls `visit` with the digest that the game had before each ply.
    pub(crate) fn digest_by_ply(&self, mut visit: impl FnMut(u64)) -> u64 {
        let mut digest = 0;
        self.walk(|_, position, next| {
            digest = mix(digest ^ position.digest());
            if next.is_some() {
                visit(digest);
            }
        });
        digest
    }

    pub(crate) fn transcript(&self) -> Transcript<'_> {
        Transcript {
            header: &self.header,
            variant: self.variant,
            // A record with no moves, no names and no variant would not be known as a game.
            has_variant: self.known_variant().is_some() || self.white().or(self.black()).is_none(),
            origin: self.origin.as_deref().filter(|origin| !origin.placed().is_empty()),
            steps: &self.steps,
            annotations: &self.annotations,
            timing: &self.timing,
            result: self.result,
            ending: self.ending,
        }
    }
}

impl FromStr for Game {
    type Err = Fault;

    /// Reads and replays a text that holds exactly one game, under the default rules.
    fn from_str(text: &str) -> Result<Self, Fault> {
        text.parse::<Record>()?.replay(Rules::default())
    }
}
