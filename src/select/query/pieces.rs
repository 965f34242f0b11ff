//! A phrase such as `my beetle on their queen`, and the pieces that fit it.

use crate::rules::{Cell, MoveKind, PieceSet, Position};
use crate::select::{NamedSide, Scene};

#[derive(Clone)]
pub(super) struct PiecePhrase {
    pub side: Option<NamedSide>,
    pub kinds: PieceSet,
    pub is_in_hand: bool,
    /// Each test, and whether it must pass (`true`) or fail (`false`).
    pub tests: Vec<(PieceTest, bool)>,
}

#[derive(Clone)]
pub(super) enum PieceTest {
    Is(PieceState),
    Stands(Relation, PiecePhrase),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PieceState {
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

pub(super) const STATES: [(&str, PieceState); 9] = [
    ("pinned", PieceState::Pinned),
    ("truly pinned", PieceState::TrulyPinned),
    ("covered", PieceState::Covered),
    ("aloft", PieceState::Aloft),
    ("movable", PieceState::Movable),
    ("in hand", PieceState::InHand),
    ("placed", PieceState::Just(MoveKind::Place)),
    ("moved", PieceState::Just(MoveKind::Move)),
    ("thrown", PieceState::Just(MoveKind::Throw)),
];

pub(super) const RELATIONS: [(&str, Relation); 3] =
    [("on", Relation::On), ("under", Relation::Under), ("beside", Relation::Beside)];

impl PiecePhrase {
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
                PieceTest::Is(PieceState::InHand) => fitting.without(placed),
                PieceTest::Is(state) => state.among(fitting.and(placed), scene),
                PieceTest::Stands(relation, others) => {
                    relation.among(fitting.and(placed), others.select(scene).and(placed), position)
                }
            };
            fitting = if *is_wanted { passing } else { fitting.without(passing) };
        }
        fitting
    }
}

impl PieceState {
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
