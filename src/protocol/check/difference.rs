//! How an engine's list of moves differs from the legal moves.

use std::collections::HashSet;

use crate::notation::{explain_bad_move, movement_rule};
use crate::protocol::client::EngineFault;
use crate::rules::{Bug, Move, MoveKind, PieceSet, Position, Violation};
use crate::text::trimmed;

/// Differences of one kind most likely have one cause.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FaultKind {
    /// It lists a move that breaks the rule with this code. A rule of movement also has its bug.
    Illegal(&'static str, Option<Bug>),
    MissingPlacement,
    MissingMove(Bug),
    MissingThrow,
    MissingPass,
    /// It refuses a legal move, or another request.
    Refusal,
    /// It hangs, floods its output or dies.
    Failure,
}

#[derive(Clone)]
pub(crate) struct Difference {
    pub kind: FaultKind,
    /// The move concerned, if there is one and it can be read.
    pub played: Option<Move>,
    /// That move as it is written.
    pub text: Option<String>,
    /// The rule, or what the engine did.
    pub explanation: String,
}

impl Difference {
    /// Moves are compared by their cells, so any spelling will do.
    pub(super) fn all(position: &Position, answer: &str) -> Vec<Self> {
        let mut differences = Vec::new();
        let mut listed = HashSet::new();
        let texts: Vec<_> =
            answer.split(';').map(trimmed).filter(|text| !text.is_empty()).collect();
        // Some engines list nothing for a player who must pass.
        for &text in if texts.is_empty() { &["pass"][..] } else { &texts } {
            let played = position.parse_move(text);
            match played.and_then(|played| position.kind_of(played).map(|_| played)) {
                Ok(played) => _ = listed.insert(as_listed(position, played)),
                Err(rule) => differences.push(Self::illegal(text, played.ok(), rule)),
            }
        }
        let missing = position.legal_moves().into_iter().filter(|legal| !listed.contains(legal));
        differences.extend(missing.map(|legal| Self::missing(position, legal)));
        differences
    }

    fn illegal(text: &str, played: Option<Move>, rule: Violation) -> Self {
        let bug = match rule {
            Violation::Gate(piece) | Violation::Unreachable(piece) | Violation::Occupied(piece) => {
                Some(piece.bug())
            }
            _ => None,
        };
        let explanation =
            if rule == Violation::BadMove { explain_bad_move(text) } else { rule.to_string() };
        Self {
            kind: FaultKind::Illegal(rule.code(), bug),
            played,
            text: Some(text.to_owned()),
            explanation,
        }
    }

    fn missing(position: &Position, legal: Move) -> Self {
        let (kind, rule) = match (position.kind_of(legal), legal.piece()) {
            (Ok(MoveKind::Place), _) if position.placed().size() < 2 => (
                FaultKind::MissingPlacement,
                "a first piece goes anywhere that touches the other; only the tournament rules keep the queen back",
            ),
            (Ok(MoveKind::Place), _) => (
                FaultKind::MissingPlacement,
                "after the first turn, a piece in hand goes on any empty cell that touches its own colour and not the other",
            ),
            (Ok(MoveKind::Throw), _) => (
                FaultKind::MissingThrow,
                "a pillbug, or a mosquito beside one, carries a free neighbour over itself to an empty cell",
            ),
            (_, Some(piece)) => (FaultKind::MissingMove(piece.bug()), movement_rule(piece.bug())),
            (_, None) => (FaultKind::MissingPass, "a player who has no move must pass"),
        };
        Self {
            kind,
            played: Some(legal),
            text: Some(position.spell(legal)),
            explanation: rule.into(),
        }
    }

    /// The engine has not answered a request as it should. That may have been to play a move.
    pub(super) fn of_fault(position: &Position, played: Option<Move>, fault: &EngineFault) -> Self {
        let is_refusal = matches!(fault, EngineFault::Refusal { .. });
        Self {
            kind: if is_refusal { FaultKind::Refusal } else { FaultKind::Failure },
            played,
            text: played.map(|played| position.spell(played)),
            explanation: format!("the engine {fault}"),
        }
    }
}

/// Of several pieces of one kind in hand, we list only the lowest. An engine may list any.
fn as_listed(position: &Position, legal: Move) -> Move {
    let hand = position.hand(position.side_to_move());
    let Some((piece, to)) = legal.0.filter(|&(piece, _)| hand.contains(piece)) else {
        return legal;
    };
    Move::new(hand.and(PieceSet::of_bug(piece.bug())).first().unwrap_or(piece), to)
}
