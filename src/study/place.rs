//! A position as the page names it, and what the page needs to take a move in it.

use serde::{Deserialize, Serialize};

use super::Study;
use super::reply::Answer;
use crate::record::MAX_PLIES;
use crate::render::tree::{Choice, TreeView};
use crate::replay::GameInProgress;
use crate::rules::{Color, Move, Outcome, Piece, Plane, Position, Rules};
use crate::text::quoted;

#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Place {
    /// A position string.
    start: String,
    moves: Vec<String>,
}

/// A place whose moves have been played.
pub(super) struct Reached {
    pub game: GameInProgress,
    plane: Plane,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PositionView {
    legal: Vec<Choice>,
    pinned: Vec<&'static str>,
    /// If the board has decided the game: how, and White's score.
    ending: Option<(String, f64)>,
    string: String,
    hop: String,
}

impl Place {
    pub fn new(start: &Position, moves: impl IntoIterator<Item = Move>) -> Self {
        Self { start: start.to_string(), moves: start.spell_line(moves) }
    }

    pub fn reach(&self, rules: Rules) -> Answer<Reached> {
        if self.moves.len() > MAX_PLIES {
            return Err("a game may have 100,000 plies".into());
        }
        let start = Position::from_string(&self.start, rules.set)?;
        let mut plane = Plane::new(&start);
        let mut game = GameInProgress::from_position(start, rules);
        for text in &self.moves {
            let played = legal_move(game.position(), text)?;
            plane.play(game.position(), played);
            game.play(played)?;
        }
        Ok(Reached { game, plane })
    }
}

pub(super) fn legal_move(position: &Position, text: &str) -> Answer<Move> {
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

    pub fn choice(&self, legal: Move) -> Choice {
        Choice::new(self.position(), self.plane, legal)
    }
}

impl Study {
    pub(super) fn position(&self, place: Place) -> Answer<PositionView> {
        let reached = place.reach(self.rules())?;
        let position = reached.position();
        let is_over = reached.game.outcome().is_some();
        let legal = position.legal_moves().into_iter().filter(|_| !is_over);
        Ok(PositionView {
            legal: legal.map(|legal| reached.choice(legal)).collect(),
            pinned: position.pinned().map(Piece::name).collect(),
            ending: match position.outcome() {
                Some(win @ Outcome::Win(winner)) => {
                    Some((format!("{} wins", winner.title()), win.points_of(Color::White)))
                }
                Some(Outcome::Draw) => Some(("Drawn, with both queens surrounded".into(), 0.5)),
                None => reached.game.is_repeated().then(|| ("Drawn by repetition".into(), 0.5)),
            },
            string: position.to_string(),
            hop: position.to_hop(),
        })
    }

    /// Moves to show that belong to no board.
    pub(super) fn line(&self, place: Place) -> Answer<TreeView> {
        let game = place.reach(self.rules())?.game.to_game();
        Ok(TreeView::new(&self.tree_of(&game), |_, _| None))
    }
}
