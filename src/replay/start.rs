//! A position that a user names: by a game string, by moves, or by a position string or HOP.

use std::fmt::Display;

use super::{Game, GameInProgress, Origin};
use crate::notation::{Written, explain_bad_move, looks_like_position};
use crate::record::{Cause, Extent, Fault, Record, Syntax};
use crate::rules::{
    Move, MoveKind, PlayedMove, Position, Referee, RuleSet, Rules, Variant, Violation,
};
use crate::text::trimmed;

/// A position as the user gave it, in their orientation and with their piece numbers.
#[derive(Clone)]
pub(crate) struct Start {
    pub position: Position,
    /// The position before `moves`.
    pub origin: Position,
    pub moves: Vec<Move>,
    /// The variant, if the text named one.
    pub variant: Option<Variant>,
}

impl Start {
    /// The empty board of any variant.
    pub fn empty_board() -> Self {
        Self::at(Position::new(Variant::FULL, RuleSet::Standard))
    }

    /// This position, in any variant that has its pieces.
    pub fn at(position: Position) -> Self {
        Self { origin: position.clone(), position, moves: Vec::new(), variant: None }
    }

    /// The end of a game.
    pub fn of_game(game: &Game) -> Self {
        let position = game.position_after(game.plies());
        Self { position, moves: game.moves().collect(), ..Self::at(game.start()) }
    }

    /// Reads the text, taking the `usual` variant unless it names another.
    pub fn parse(text: &str, usual: Variant, rules: Rules) -> Result<Self, StartError> {
        let text = trimmed(text);
        let (head, moves) = text.split_once(';').unwrap_or((text, ""));
        let has_state = ["InProgress", "NotStarted", "WhiteWins", "BlackWins", "Draw"]
            .iter()
            .any(|state| moves.starts_with(state));
        if looks_like_position(head) && !has_state {
            let origin = Position::from_string(head, rules.set).map_err(StartError::unreadable)?;
            return Self::from_position(origin, moves);
        }
        // A line end keeps a short text from looking like a file that was cut off.
        let text = format!("{text}\n");
        let record = match text.parse::<Record>() {
            Err(fault) if fault.cause() == Cause::NotARecord => {
                let start = Self::from_position(Position::new(usual, rules.set), &text)?;
                return Ok(Self { variant: None, ..start });
            }
            other => other.map_err(StartError::unreadable)?,
        };
        Self::from_record(&record, usual, rules)
    }

    /// Reads a game string and nothing else.
    pub fn from_game_string(text: &str, rules: Rules) -> Result<Self, StartError> {
        let line = format!("{text}\n");
        let record = Record::read(&Extent::new(Syntax::Uhp, 0..line.len()), &line, "");
        let record = record.map_err(StartError::unreadable)?;
        let needed = Variant::needed_for(record.plies.iter().filter_map(|ply| ply.written.piece()));
        Self::from_record(&record, needed, rules)
    }

    /// As a game, with the user's piece numbers, in which nothing has been decided.
    pub fn to_game(&self, rules: Rules) -> Game {
        let mut position = self.origin.clone();
        let step = |&played: &Move| {
            let kind = position.judge(played).unwrap_or(MoveKind::Pass);
            position.play_unchecked(played);
            PlayedMove::leading_to(&position, played, kind)
        };
        let game = Game {
            steps: self.moves.iter().map(step).collect(),
            found_at: Some(Origin { source: "position".into(), index: 1 }),
            ..GameInProgress::from_position(self.origin.clone(), rules).to_game()
        };
        game.refereed(rules)
    }

    fn from_record(record: &Record, usual: Variant, rules: Rules) -> Result<Self, StartError> {
        let origin = record.start_in(record.variant.unwrap_or(usual), rules);
        let mut referee = Referee::at(origin.clone(), rules.repetition);
        let playout = record.play_out(&mut referee);
        if let Some((fault, _)) = playout.refusal {
            let rule = fault.violation().unwrap_or(Violation::BadMove);
            return Err(StartError::refused(playout.steps.len(), rule, fault));
        }
        let moves = playout.steps.iter().map(|step| step.played).collect();
        Ok(Self { position: referee.position().clone(), origin, moves, variant: record.variant })
    }

    fn from_position(origin: Position, written: &str) -> Result<Self, StartError> {
        let mut position = origin.clone();
        let mut moves = Vec::new();
        for text in written.split(';').map(trimmed).filter(|text| !text.is_empty()) {
            let resolved = Written::parse(text).resolve(&position);
            match resolved.and_then(|played| position.play(played).map(|()| played)) {
                Ok(played) => moves.push(played),
                Err(rule @ Violation::BadMove) => {
                    return Err(StartError::refused(moves.len(), rule, explain_bad_move(text)));
                }
                Err(rule) => return Err(StartError::refused(moves.len(), rule, rule)),
            }
        }
        Ok(Self { variant: Some(origin.variant()), position, origin, moves })
    }
}

impl GameInProgress {
    /// Reads a variant, a game string, moves joined by `;`, or a position string or HOP that moves
    /// may follow. Without a variant it takes Base+MLP. Pieces keep their numbers, and a stated result is ignored.
    ///
    /// ```
    /// use hivetool::{GameInProgress, Rules};
    ///
    /// assert_eq!(GameInProgress::parse("Base:w:wQbQ;wA2 -wQ", Rules::default())?.plies(), 1);
    /// let fault = GameInProgress::parse("wS1;bS1 wS1", Rules::default()).unwrap_err();
    /// assert_eq!((fault.ply(), fault.code()), (Some(2), "occupied"));
    /// # Ok::<(), hivetool::Fault>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The text cannot be read, or a move is refused.
    pub fn parse(text: &str, rules: Rules) -> Result<Self, Fault> {
        let start = Start::parse(text, Variant::FULL, rules)?;
        let mut game = Self::from_position(start.origin, rules);
        for played in start.moves {
            game.play(played).map_err(|rule| StartError::refused(game.plies(), rule, rule))?;
        }
        Ok(game)
    }
}

impl From<StartError> for Fault {
    fn from(error: StartError) -> Self {
        match error {
            StartError::Unreadable(reason) => Self::new(Cause::Syntax, reason),
            StartError::Refused { ply, rule, reason } => {
                Self::new(Cause::Rule(rule), reason).on_ply(ply)
            }
        }
    }
}

/// Why a text names no position.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StartError {
    #[error("{0}")]
    Unreadable(String),
    #[error("ply {ply}: {reason} [{}]", rule.code())]
    Refused { ply: usize, rule: Violation, reason: String },
}

impl StartError {
    fn unreadable(reason: impl Display) -> Self {
        Self::Unreadable(reason.to_string())
    }

    fn refused(plies_before: usize, rule: Violation, reason: impl Display) -> Self {
        Self::Refused { ply: plies_before + 1, rule, reason: reason.to_string() }
    }

    /// Whether the error is one that a move gives if a shell has removed its backslash.
    pub fn suggests_lost_mark(&self) -> bool {
        matches!(self, Self::Refused { rule: Violation::Occupied(_) | Violation::BadMove, .. })
    }
}
