//! A game that is played move by move, and becomes a [`Game`].

use std::fmt;

use super::verdict::conclude;
use super::{Decision, Game};
use crate::notation::ParseError;
use crate::record::{
    Annotation, Annotations, Cause, Ending, Fault, GameHeader, MAX_PLIES, Mark, SideLine, Timing,
    game_string,
};
use crate::rules::{
    Color, Move, Outcome, PlayedMove, Position, Referee, Renumbering, Repetition, RuleSet, Rules,
    Takeback, Trail, Variant, Violation,
};

/// A game that is being played. It knows repetition, and takes moves back.
///
/// It is displayed as a game string, with the piece numbers that were played.
///
/// ```
/// use hivetool::{Color, Decision, Ending, GameInProgress, Rules, Variant};
///
/// let mut game = GameInProgress::new(Variant::BASE, Rules::default());
/// game.set_player(Color::White, "ann");
/// game.set_tag("Date", "2024-03-09")?;
/// for text in ["wS1", "bG1 wS1-", "wA1 -wS1"] {
///     game.play(game.position().parse_move(text)?)?;
/// }
/// game.undo();
/// assert_eq!(game.to_string(), "Base;InProgress;White[2];wS1;bG1 wS1-");
///
/// game.add_comment("White had to leave.");
/// game.decide(Decision::Resignation(Color::White))?;
/// let game = game.to_game();
/// assert_eq!((game.white(), game.ending()), (Some("ann"), Ending::Resignation));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct GameInProgress {
    rules: Rules,
    /// Some viewers of the protocol know no draw by repetition.
    ignores_repetition: bool,
    /// The position before the first ply, unless that is the empty board.
    origin: Option<Box<Position>>,
    referee: Referee,
    steps: Vec<(PlayedMove, Takeback)>,
    /// The first ply that only the standard rules allow, if the game was loaded with one.
    waived_ply: Option<usize>,
    repetition_ply: Option<usize>,
    decision: Option<Decision>,
    header: GameHeader,
    annotations: Annotations,
}

impl GameInProgress {
    /// The most plies that a record may have.
    pub const MAX_PLIES: usize = MAX_PLIES;

    /// The empty board, with White to move.
    pub fn new(variant: Variant, rules: Rules) -> Self {
        Self {
            rules,
            ignores_repetition: false,
            origin: None,
            referee: Referee::new(variant, rules),
            steps: Vec::new(),
            waived_ply: None,
            repetition_ply: None,
            decision: None,
            header: GameHeader::default(),
            annotations: Annotations::default(),
        }
    }

    /// A game that starts from a position. Its [`Game`] has the tag `StartPosition`.
    pub fn from_position(start: Position, rules: Rules) -> Self {
        let mut game = Self::new(start.variant(), rules);
        game.header.set_start(&start);
        game.origin = (!start.placed().is_empty()).then(|| Box::new(start.under(rules.set)));
        game.referee = Referee::at(game.start(), rules.repetition);
        game
    }

    /// A game from another position, under the same rules.
    #[must_use]
    pub fn starting_at(&self, start: Position) -> Self {
        Self {
            ignores_repetition: self.ignores_repetition,
            ..Self::from_position(start, self.rules)
        }
    }

    /// The position before the first ply. It is under the standard rules if only those allow the
    /// [recorded moves](GameInProgress::play_recorded).
    pub fn start(&self) -> Position {
        let rule_set = self.waived_ply.map_or(self.rules.set, |_| RuleSet::Standard);
        match self.origin.as_deref() {
            Some(origin) => origin.clone().under(rule_set),
            None => Position::new(self.position().variant(), rule_set),
        }
    }

    /// Lets no further move count as a repetition.
    #[must_use]
    pub fn ignoring_repetition(self) -> Self {
        Self { ignores_repetition: true, ..self }
    }

    /// The sense in which a third occurrence is a draw, or `None` if it is not.
    pub fn repetition(&self) -> Option<Repetition> {
        (!self.ignores_repetition).then_some(self.rules.repetition)
    }

    /// The rules under which it is played.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The position as it stands.
    pub fn position(&self) -> &Position {
        self.referee.position()
    }

    /// How many plies were played, passes included.
    pub fn plies(&self) -> usize {
        self.steps.len()
    }

    /// The moves that were played, from the first.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.steps.iter().map(|(step, _)| step.played)
    }

    /// The game so far, as an [`Engine`](crate::Engine) takes it.
    pub fn trail(&self) -> Trail {
        self.referee.trail(self.steps.iter().map(|(step, takeback)| (step.played, takeback)))
    }

    /// The last move, with the position before it under the standard rules.
    pub fn last_move(&self) -> Option<(Position, Move)> {
        let (step, takeback) = self.steps.last()?;
        Some((self.referee.position_before(takeback), step.played))
    }

    /// Whether the position has stood three times or more. Under the tournament rules that ends
    /// the game. Under the standard rules it is a draw if play stops here.
    pub fn is_repeated(&self) -> bool {
        self.referee.is_repeated()
    }

    /// The result, once no further move may be played.
    pub fn outcome(&self) -> Option<Outcome> {
        self.referee.outcome().or(self.decision.map(Decision::outcome))
    }

    /// The result and the ending that the game has if play stops here.
    pub fn conclusion(&self) -> (Option<Outcome>, Ending) {
        let claim = self.decision.map(Decision::outcome);
        let event = self.decision.and_then(|decision| decision.event(self.plies()));
        conclude(&self.referee, claim, event)
    }

    /// Checks that the game could be read back after one more ply.
    ///
    /// # Errors
    ///
    /// It has [`GameInProgress::MAX_PLIES`] plies (`limit`).
    pub fn check_length(&self) -> Result<(), Fault> {
        if self.plies() < MAX_PLIES { Ok(()) } else { Err(Fault::too_long()) }
    }

    /// Plays a move of [`GameInProgress::position`].
    ///
    /// # Errors
    ///
    /// The rule that the move breaks. Nothing has then changed.
    pub fn play(&mut self, candidate: Move) -> Result<(), Violation> {
        if self.decision.is_some() {
            return Err(Violation::GameOver);
        }
        let (kind, takeback) = self.referee.play_undoably(candidate)?;
        if self.ignores_repetition {
            self.referee.overlook_repetition();
        }
        self.steps.push((PlayedMove::leading_to(self.position(), candidate, kind), takeback));
        if self.is_repeated() {
            self.repetition_ply.get_or_insert(self.steps.len());
        }
        Ok(())
    }

    /// Plays a move of a game that was played elsewhere. Whatever the rules of this game, a queen
    /// may open, and the move may follow a repetition.
    ///
    /// # Errors
    ///
    /// The standard rule that the move breaks. Nothing has then changed.
    pub fn play_recorded(&mut self, candidate: Move) -> Result<(), Violation> {
        self.play(candidate).or_else(|_| {
            self.referee.set_rule_set(RuleSet::Standard);
            let played = self.play(candidate);
            self.referee.set_rule_set(self.rules.set);
            played.map(|()| _ = self.waived_ply.get_or_insert(self.steps.len()))
        })
    }

    /// The moves of this game in one of the twelve orientations of [`Position::oriented`].
    #[must_use]
    pub fn oriented(&self, orientation: usize) -> Self {
        let start = self.start();
        let mut image = self.starting_at(start.oriented(orientation));
        for played in self.moves() {
            let replayed = image.play_recorded(start.oriented_move(played, orientation));
            debug_assert!(replayed.is_ok(), "the rules are the same in every orientation");
        }
        image
    }

    /// The position of [`GameInProgress::oriented`], in the same time at any ply.
    pub fn oriented_position(&self, orientation: usize) -> Position {
        self.position().oriented_about(&self.start(), orientation)
    }

    /// Ends the game off the board.
    ///
    /// # Errors
    ///
    /// [`Violation::GameOver`] if it has an outcome already.
    pub fn decide(&mut self, decision: Decision) -> Result<(), Violation> {
        if self.outcome().is_some() {
            return Err(Violation::GameOver);
        }
        self.decision = Some(decision);
        Ok(())
    }

    /// Takes the last move back, as [`GameInProgress::rewind`] does, and gives it.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves().next_back()?;
        self.rewind(self.plies() - 1);
        Some(last)
    }

    /// Keeps at most so many plies and their annotations, and withdraws a [`Decision`].
    /// It takes the same time for each ply that it takes back, however long the game is.
    pub fn rewind(&mut self, plies: usize) {
        self.annotations.truncate(plies);
        self.repetition_ply.take_if(|ply| *ply > plies);
        self.waived_ply.take_if(|ply| *ply > plies);
        self.decision = None;
        for (_, takeback) in self.steps.drain(plies.min(self.steps.len())..).rev() {
            self.referee.take_back(takeback);
        }
    }

    /// Names the player of a side.
    pub fn set_player(&mut self, color: Color, name: &str) {
        self.header.set_player(color, name);
    }

    /// Sets a PGN tag, in place of one with that name; an empty value is ignored. `White`, `Black`,
    /// `WhiteElo`, `BlackElo`, `Date`, `Site` and `Event` fill those fields of the [`Game`].
    ///
    /// # Errors
    ///
    /// The name is not a letter followed by letters, digits and `_`; a date or a rating cannot be
    /// read; or the tag would state the variant, the start, the result or the ending, which the
    /// game knows.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), ParseError> {
        self.header.replace_tag(name, value)
    }

    /// Comments on the last move, or on the game if there is none.
    pub fn add_comment(&mut self, text: &str) {
        if let Some(comment) = Annotation::comment(text) {
            self.annotations.insert(self.plies(), comment);
        }
    }

    /// Marks the last move. Before the first, the mark becomes a comment.
    pub fn add_mark(&mut self, mark: Mark) {
        match self.plies() {
            0 => self.add_comment(mark.as_str()),
            ply => self.annotations.insert(ply, Annotation::Mark(mark)),
        }
    }

    /// Adds another course of this game as a side line: its moves and annotations, from the first
    /// ply at which the two differ.
    ///
    /// ```
    /// use hivetool::{Format, GameInProgress, Rules, Variant};
    ///
    /// let mut game = GameInProgress::new(Variant::BASE, Rules::default());
    /// let mut other = game.clone();
    /// game.play(game.position().parse_move("wS1")?)?;
    /// other.play(other.position().parse_move("wG1")?)?;
    /// other.add_mark("!".parse()?);
    /// game.add_side_line(&other)?;
    /// assert!(game.to_game().to_text(Format::Pgn).ends_with("1. wS1\n( 1. wG1! )\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The other game has another variant, start or rules, or differs at no ply that both have
    /// (`other-game`); or side lines would be nested too deep to be read back (`limit`).
    pub fn add_side_line(&mut self, other: &Self) -> Result<(), Fault> {
        let refuse = |reason| Fault::new(Cause::OtherGame, format!("the side line {reason}"));
        if (self.position().variant(), self.rules) != (other.position().variant(), other.rules) {
            return Err(refuse("has another variant or other rules"));
        } else if self.origin != other.origin {
            return Err(refuse("starts from another position"));
        }
        let shared = self.moves().zip(other.moves()).position(|(own, other)| own != other);
        let shared = shared.ok_or_else(|| refuse("replaces no move of the game"))?;
        let moves = other.moves().skip(shared).collect();
        let line = SideLine::new(moves, other.annotations.beyond(shared))?;
        self.annotations.insert(shared + 1, Annotation::SideLine(line));
        Ok(())
    }

    /// The game so far, with like pieces numbered in the order placed.
    pub fn to_game(&self) -> Game {
        let (result, ending) = self.conclusion();
        let mut annotations = self.annotations.clone();
        let mut moves: Vec<_> = self.moves().collect();
        let start = self.start();
        renumber_line(0, &mut moves, &mut annotations, Renumbering::after(start.placed()));
        let steps =
            self.steps.iter().zip(moves).map(|(&(step, _), played)| PlayedMove { played, ..step });
        Game {
            header: self.header.clone(),
            annotations,
            timing: Timing::default(),
            variant: self.position().variant(),
            is_variant_stated: true,
            rule_set: start.rule_set(),
            origin: self.origin.as_ref().map(|_| Box::new(start)),
            steps: steps.collect(),
            board_result: result.filter(|_| ending.is_on_board()),
            recorded_result: result,
            result,
            ending,
            repetition_ply: self.repetition_ply,
            found_at: None,
        }
    }
}

/// Numbers like pieces in the order placed, in the `moves` that follow so many plies and in their
/// side lines.
fn renumber_line(
    plies: usize,
    moves: &mut [Move],
    annotations: &mut Annotations,
    mut names: Renumbering,
) {
    let mut side_lines = annotations.side_lines_mut().peekable();
    for (before, played) in (plies..).zip(moves) {
        while let Some((_, line)) = side_lines.next_if(|&(ply, _)| ply == before + 1) {
            renumber_line(before, &mut line.moves, &mut line.annotations, names.clone());
        }
        played.0 = played.0.map(|(piece, to)| (names.rename(piece), to));
    }
}

impl fmt::Display for GameInProgress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = self.start();
        let spelled = start.spell_line(self.moves());
        f.pad(&game_string(&start, self.outcome(), &spelled))
    }
}

impl fmt::Debug for GameInProgress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GameInProgress({self})")
    }
}
