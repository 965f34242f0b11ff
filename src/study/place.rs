//! A position as the page names it, and all that the page needs to draw it and to take a move.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Study;
use super::reply::{Answer, Refusal};
use crate::record::{Format, MAX_PLIES, Record};
use crate::render::drawing::{self, DrawnStep};
use crate::replay::{Game, GameInProgress};
use crate::rules::{Color, Move, Outcome, Piece, PieceSet, Plane, Position, Rules, Variant};
use crate::text::quoted;

/// A start, and the moves from it.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Place {
    /// A variant for its empty board, or a position string.
    pub start: String,
    pub moves: Vec<String>,
}

/// A place whose moves have been played.
pub(super) struct Reached {
    pub game: GameInProgress,
    plane: Plane,
    steps: Vec<Option<DrawnStep>>,
}

impl Place {
    pub fn new(start: &Position, moves: impl Iterator<Item = Move>) -> Self {
        Self { start: start.to_string(), moves: start.spell_line(moves) }
    }

    pub fn reach(&self, rules: Rules) -> Result<Reached, Refusal> {
        if self.moves.len() > MAX_PLIES {
            return Err("a game may have 100,000 plies".into());
        }
        let start = match self.start.parse::<Variant>() {
            Ok(variant) => Position::new(variant, rules.set),
            Err(_) => Position::from_string(&self.start, rules.set)?,
        };
        let mut plane = Plane::new(&start);
        let mut game = GameInProgress::from_position(start, rules);
        let mut steps = Vec::new();
        for text in &self.moves {
            let before = game.position().clone();
            let played = legal_move(&before, text)?;
            game.play(played)?;
            steps.push(drawing::step(&mut plane, &before, played));
        }
        Ok(Reached { game, plane, steps })
    }
}

pub(super) fn legal_move(position: &Position, text: &str) -> Result<Move, Refusal> {
    let refuse =
        |reason: &dyn std::fmt::Display| format!("{} cannot be played: {reason}", quoted(text));
    let candidate = position.parse_move(text).map_err(|reason| refuse(&reason))?;
    position.judge(candidate).map_err(|reason| refuse(&reason))?;
    Ok(candidate)
}

impl Reached {
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// Where a move of this position goes.
    pub fn step_of(&self, candidate: Move) -> Option<DrawnStep> {
        drawing::step(&mut { self.plane }, self.position(), candidate)
    }

    fn legal_moves(&self) -> Vec<Value> {
        let position = self.position();
        let describe = |legal: Move| {
            let throwers: Vec<_> = position.throwers_of(legal).map(Piece::name).collect();
            json!({"text": position.spell(legal), "step": self.step_of(legal), "throwers": throwers})
        };
        let moves = if self.game.outcome().is_none() { position.legal_moves() } else { Vec::new() };
        moves.into_iter().map(describe).collect()
    }

    /// How the game stands, if the board has decided it.
    fn ending(&self) -> Option<String> {
        match self.position().outcome() {
            Some(Outcome::Win(winner)) => Some(format!("{} wins", winner.title())),
            Some(Outcome::Draw) => Some("Drawn, with both queens surrounded".into()),
            None => self.game.is_repeated().then(|| "Drawn by repetition".into()),
        }
    }
}

/// A game as the page holds it, which is a line of hivetool's JSON Lines.
#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct Document(Value);

impl Document {
    pub fn of(game: &Game) -> Value {
        serde_json::from_str(&game.to_text(Format::JsonLines)).unwrap_or_default()
    }

    pub fn replay(&self, rules: Rules) -> Result<Game, Refusal> {
        Ok(self.0.to_string().parse::<Record>()?.replay(rules)?)
    }
}

impl Study {
    pub(super) fn describe_place(&self, place: Place) -> Answer {
        let reached = place.reach(self.rules())?;
        let position = reached.position();
        let start = reached.game.start();
        let names = |pieces: PieceSet| pieces.map(Piece::name).collect::<Vec<_>>();
        Ok(json!({
            "setup": drawing::setup(&start),
            "steps": reached.steps,
            "last": start.spell_line(reached.game.moves()).pop(),
            "side": position.side_to_move().name(),
            "legal": reached.legal_moves(),
            "hands": Color::ALL.map(|color| names(position.hand(color))),
            "pinned": names(position.pinned()),
            "ending": reached.ending(),
            "white_score": match position.outcome() {
                Some(Outcome::Win(winner)) => f64::from(u8::from(winner == Color::White)),
                _ => 0.5,
            },
            "string": position.to_string(),
            "hop": position.to_hop(),
        }))
    }
}
