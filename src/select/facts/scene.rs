//! What a fact can ask about.

use std::cell::OnceCell;
use std::sync::LazyLock;

use super::LazyFacts;
use crate::notation::in_order;
use crate::replay::Game;
use crate::review::Judgement;
use crate::rules::{Cell, Color, Move, Piece, Position, RuleSet, Variant};
use crate::select::Split;

/// A game, and one position of it.
#[derive(Clone)]
pub(crate) struct Scene<'a> {
    pub source: &'a str,
    pub index: u64,
    pub game: &'a Game,
    pub lazy: &'a LazyFacts<'a>,
    /// The game's running number among those selected.
    pub number: Option<u64>,
    pub split: Option<Split>,
    /// The side that `my` refers to.
    pub my: Color,
    pub ply: usize,
    /// This may be a rotated or mirrored copy of the game's position. `played` is then turned with
    /// it.
    pub position: &'a Position,
    pub played: Option<Move>,
    /// The game's own position, if `position` is such a copy.
    pub unturned: Option<&'a Position>,
    pub orientation: usize,
    /// Whether moves that are equivalent by the position's symmetry count as one.
    pub is_canonical: bool,
    /// The coordinates of the board's anchor. Unless set, they are those of the position string.
    pub anchor: OnceCell<[i32; 2]>,
    /// Two facts need these.
    pub actions: OnceCell<Vec<usize>>,
}

impl<'a> Scene<'a> {
    /// With no position, for the facts of the game.
    pub fn of_game(source: &'a str, index: u64, game: &'a Game, lazy: &'a LazyFacts<'a>) -> Self {
        static EMPTY_BOARD: LazyLock<Position> =
            LazyLock::new(|| Position::new(Variant::BASE, RuleSet::Standard));
        Self {
            source,
            index,
            game,
            lazy,
            number: None,
            split: None,
            my: Color::White,
            ply: 0,
            position: &EMPTY_BOARD,
            played: None,
            unturned: None,
            orientation: 0,
            is_canonical: false,
            anchor: OnceCell::new(),
            actions: OnceCell::new(),
        }
    }

    pub fn at(&self, ply: usize, position: &'a Position, played: Option<Move>) -> Self {
        Self { ply, position, played, anchor: OnceCell::new(), actions: OnceCell::new(), ..*self }
    }

    /// The same scene with `image`, which is its position in an orientation or, without one, in the
    /// canonical one.
    pub fn turned(&self, image: &'a Position, orientation: Option<usize>) -> Self {
        let turned = Self {
            unturned: Some(self.position),
            orientation: orientation.unwrap_or(0),
            is_canonical: orientation.is_none(),
            ..self.at(self.ply, image, None)
        };
        Self { played: self.played.map(|played| turned.image_of(played)), ..turned }
    }

    /// A move of the game's own position as a move of `position`.
    fn image_of(&self, own: Move) -> Move {
        match self.unturned {
            None => own,
            Some(position) if self.is_canonical => position.canonical_move(own),
            Some(position) => position.oriented_move(own, self.orientation),
        }
    }

    pub(super) fn judgement(&self) -> Option<&'a Judgement> {
        self.lazy.review(self.game).judgement_at(self.ply)
    }

    /// The judgement, unless this is the game's last position.
    pub(super) fn judged_move(&self) -> Option<&'a Judgement> {
        self.played.and_then(|_| self.judgement())
    }

    pub(in crate::select) fn best_move(&self) -> Option<Move> {
        Some(self.image_of(*self.judged_move()?.best.moves.first()?))
    }

    fn coordinates(&self, cell: Cell) -> [i32; 2] {
        let anchor = self.position.board().anchor();
        let [q, r] = self.anchor.get_or_init(|| {
            let hex = self.position.frame().hex(anchor);
            [hex.q, hex.r].map(i32::from)
        });
        let offset = cell.seen_from(anchor);
        [q + i32::from(offset.q), r + i32::from(offset.r)]
    }

    pub(super) fn place(&self, piece: Piece) -> Option<[i32; 2]> {
        Some(self.coordinates(self.position.board().cell_of(piece)?))
    }

    pub(super) fn moved(&self) -> Option<Piece> {
        self.played?.piece()
    }

    pub(super) fn target(&self) -> Option<[i32; 2]> {
        Some(self.coordinates(self.played?.0?.1))
    }

    /// The action numbers of the legal moves, in the order in which those are listed.
    pub(super) fn legal_actions(&self) -> &[usize] {
        self.actions.get_or_init(|| {
            let mut actions = Vec::with_capacity(128);
            self.position.for_each_legal_move(|legal| actions.push(self.position.action(legal)));
            actions
        })
    }

    /// Appends them in ascending order, joined by `;`.
    pub(super) fn push_legal_actions(&self, text: &mut String) {
        let canonical = self.is_canonical.then(|| {
            Vec::from_iter(
                self.position.canonical_moves().into_iter().map(|own| self.position.action(own)),
            )
        });
        in_order(canonical.as_deref().unwrap_or_else(|| self.legal_actions()), |action| {
            text.extend(itoa::Buffer::new().format(action).bytes().map(char::from));
            text.push(';');
        });
        text.pop();
    }
}
