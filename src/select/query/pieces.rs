//! A phrase such as `my beetle on their queen`, and the pieces that fit it.

use crate::rules::{Cell, MoveKind, PieceSet, Position};
use crate::select::{Scene, Side};

#[derive(Clone)]
pub(super) struct Pieces {
    pub side: Option<Side>,
    pub kinds: PieceSet,
    pub is_in_hand: bool,
    /// Each test, and whether it must pass (`true`) or fail (`false`).
    pub tests: Vec<(Test, bool)>,
}

#[derive(Clone)]
pub(super) enum Test {
    Is(State),
    Stands(Relation, Pieces),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Pinned,
    TrulyPinned,
    Covered,
    Aloft,
    Movable,
    InHand,
    /// Was placed, moved or thrown by the last ply.
    Just(MoveKind),
}

#[derive(Clone, Copy)]
pub(super) enum Relation {
    On,
    Under,
    Beside,
}

pub(super) const STATES: [(&str, State); 9] = [
    ("pinned", State::Pinned),
    ("truly pinned", State::TrulyPinned),
    ("covered", State::Covered),
    ("aloft", State::Aloft),
    ("movable", State::Movable),
    ("in hand", State::InHand),
    ("placed", State::Just(MoveKind::Place)),
    ("moved", State::Just(MoveKind::Move)),
    ("thrown", State::Just(MoveKind::Throw)),
];

pub(super) const RELATIONS: [(&str, Relation); 3] =
    [("on", Relation::On), ("under", Relation::Under), ("beside", Relation::Beside)];

impl Pieces {
    pub fn select(&self, scene: &Scene) -> PieceSet {
        let position = scene.position;
        let placed = scene.position.placed();
        let owned =
            self.side.map_or(PieceSet::ALL, |side| PieceSet::of_color(side.color(scene.my)));
        let held = || position.variant().pieces().without(placed);
        let mut fitting = self.kinds.and(owned).and(if self.is_in_hand { held() } else { placed });
        for (test, is_wanted) in &self.tests {
            if fitting.is_empty() {
                break;
            }
            let passing = match test {
                Test::Is(State::InHand) => fitting.without(placed),
                Test::Is(state) => state.among(fitting.and(placed), scene),
                Test::Stands(relation, others) => {
                    relation.among(fitting.and(placed), others.select(scene).and(placed), position)
                }
            };
            fitting = if *is_wanted { passing } else { fitting.without(passing) };
        }
        fitting
    }
}

impl State {
    /// The pieces among these placed ones that are in this state.
    fn among(self, pieces: PieceSet, scene: &Scene) -> PieceSet {
        let position = scene.position;
        pieces.and(match self {
            Self::Pinned => position.pinned_among(pieces),
            Self::TrulyPinned => position.true_pins_among(pieces),
            Self::Covered => position.covered(),
            Self::Aloft => position.aloft(),
            Self::Movable => position.movable_among(pieces),
            Self::InHand => PieceSet::default(),
            Self::Just(kind) => {
                let last = scene.ply.checked_sub(1).and_then(|ply| scene.game.steps.get(ply));
                let last = last.filter(|step| step.kind == kind);
                last.and_then(|step| step.played.piece()).into_iter().collect()
            }
        })
    }
}

impl Relation {
    /// The pieces among these placed ones that have this relation to one of the `others`.
    fn among(self, pieces: PieceSet, others: PieceSet, position: &Position) -> PieceSet {
        let board = position.board();
        let place = |piece| (board.cell(piece), board.level(piece));
        let holds = |(cell, level): (Cell, u8), (other_cell, other_level)| match self {
            Self::On => cell == other_cell && level > other_level,
            Self::Under => cell == other_cell && level < other_level,
            Self::Beside => !cell.toward(other_cell).is_empty(),
        };
        pieces.filter(|&piece| others.map(place).any(|other| holds(place(piece), other))).collect()
    }
}
