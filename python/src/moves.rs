//! A move that knows its position, and the three ways to name one.

use hivetool::{Hex, MoveKind, Position, Violation};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::{Refusal, value_error};
use crate::values::{Cell, cell_of};

/// A legal move of one position. `str(move)` is its usual notation.
///
/// Any board in that position takes it, and any other refuses it. To try the same notation
/// elsewhere, push `str(move)` or `move.action`.
#[pyclass(frozen, eq, hash, module = "hivetool")]
#[derive(Clone)]
pub struct Move {
    /// Its number, from 0 to 5,488.
    #[pyo3(get)]
    pub action: usize,
    position: u64,
    kind: MoveKind,
    /// The cell that it leaves, on the board that gave it; None for a placement or a pass.
    #[pyo3(get)]
    from_cell: Option<Cell>,
    /// The cell to which it goes, on the board that gave it; None for a pass.
    #[pyo3(get)]
    to_cell: Option<Cell>,
}

/// Boards in one position may have different coordinates, so those do not count.
impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        (self.action, self.position) == (other.action, other.position)
    }
}

impl std::hash::Hash for Move {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.action, self.position).hash(state);
    }
}

const KINDS: [MoveKind; 4] = [MoveKind::Place, MoveKind::Move, MoveKind::Throw, MoveKind::Pass];

type MoveState = (usize, u64, String, Option<Cell>, Option<Cell>);

#[pymethods]
impl Move {
    /// The piece that is placed, moved or thrown, such as "wA1"; None for a pass.
    #[getter]
    fn piece(&self) -> Option<String> {
        let text = self.__str__();
        text.split(' ').next().filter(|_| self.kind != MoveKind::Pass).map(str::to_owned)
    }

    /// "place", "move", "throw" or "pass".
    #[getter]
    fn kind(&self) -> String {
        self.kind.to_string()
    }

    pub fn __str__(&self) -> String {
        hivetool::Move::spell_action(self.action).unwrap_or_default()
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.__str__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (MoveState,))> {
        let state = (self.action, self.position, self.kind(), self.from_cell, self.to_cell);
        Ok((py.get_type::<Self>().getattr("_restore")?, (state,)))
    }

    #[staticmethod]
    fn _restore(state: MoveState) -> PyResult<Self> {
        let (action, position, kind, from_cell, to_cell) = state;
        let kind = KINDS.into_iter().find(|own| own.to_string() == kind);
        let kind = kind.ok_or_else(|| value_error("this is no pickled move"))?;
        Ok(Self { action, position, kind, from_cell, to_cell })
    }
}

impl Move {
    pub fn of(position: &Position, legal: hivetool::Move) -> Self {
        Self::with_key(position, key_of(position), legal)
    }

    pub fn each_of(
        position: &Position,
        legal: impl Iterator<Item = hivetool::Move>,
    ) -> impl Iterator<Item = Self> {
        let key = key_of(position);
        legal.map(move |legal| Self::with_key(position, key, legal))
    }

    /// All of these legal moves, in the order of their numbers.
    pub fn all_of(position: &Position, legal: Vec<hivetool::Move>) -> Vec<Self> {
        let mut moves: Vec<_> = Self::each_of(position, legal.into_iter()).collect();
        moves.sort_unstable_by_key(|own| own.action);
        moves
    }

    /// Moves that follow each other.
    pub fn line(mut position: Position, line: impl Iterator<Item = hivetool::Move>) -> Vec<Self> {
        let step = |played| {
            let own = Self::of(&position, played);
            position.play(played).ok().map(|()| own)
        };
        line.map_while(step).collect()
    }

    fn with_key(position: &Position, key: u64, legal: hivetool::Move) -> Self {
        Self {
            action: position.action(legal),
            position: key,
            kind: position.kind_of(legal).unwrap_or(MoveKind::Pass),
            from_cell: position.origin_of(legal).map(cell_of),
            to_cell: position.target_of(legal).map(cell_of),
        }
    }
}

/// A hash of the side to move and of where each piece stands, which no shift of the hive changes.
/// Pickled moves hold it, so it must never change.
pub fn key_of(position: &Position) -> u64 {
    let landmark = position.placed().first().and_then(|piece| position.hex_of(piece));
    let mut key = position.side_to_move() as u64;
    for piece in position.placed() {
        let Hex { q, r } =
            position.hex_of(piece).unwrap_or_default() - landmark.unwrap_or_default();
        let level = position.level_of(piece).unwrap_or_default();
        let place = u32::from_le_bytes([1 + piece.ordinal() as u8, level, q as u8, r as u8]);
        key = (key.rotate_left(32) ^ u64::from(place)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    key
}

/// A move as an argument.
pub enum Choice {
    Move(Move),
    Text(String),
    Action(i64),
}

impl FromPyObject<'_, '_> for Choice {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(own) = given.cast::<Move>() {
            Ok(Self::Move(own.get().clone()))
        } else if let Ok(text) = given.cast::<PyString>() {
            Ok(Self::Text(text.to_string_lossy().into_owned()))
        } else {
            given.extract().map(Self::Action).map_err(|_| {
                PyTypeError::new_err("give a Move, its text, or its number from 0 to 5,488")
            })
        }
    }
}

impl Choice {
    /// The legal move that it names.
    pub fn resolve(&self, position: &Position) -> Result<hivetool::Move, Refusal> {
        match self {
            Self::Text(text) => of_text(position, text),
            Self::Action(action) => of_action(position, *action),
            Self::Move(own) if own.position == key_of(position) => position
                .move_of_action(own.action)
                .map_or_else(|| of_text(position, &own.__str__()), Ok),
            Self::Move(own) => Err(Refusal {
                code: "other-position",
                reason: format!(
                    "{} is a move of another position; push str(move) to mean its notation here",
                    own.__str__()
                ),
            }),
        }
    }
}

fn of_text(position: &Position, text: &str) -> Result<hivetool::Move, Refusal> {
    let named = position.parse_move(text);
    let legal = named.and_then(|named| position.kind_of(named).map(|_| named));
    legal.map_err(|rule| Refusal::of_rule(text, rule))
}

/// Takes exactly the numbers of `legal_actions`.
fn of_action(position: &Position, action: i64) -> Result<hivetool::Move, Refusal> {
    let number = usize::try_from(action).ok();
    let legal = number.and_then(|number| position.move_of_action(number));
    if let Some(legal) = legal.filter(|&legal| position.lowest_first(legal) == legal) {
        return Ok(legal);
    }
    let refuse = |reason| Refusal { code: Violation::BadMove.code(), reason };
    let Some(text) = number.and_then(hivetool::Move::spell_action) else {
        return Err(refuse(format!("{action} is no action; they run from 0 to 5,488")));
    };
    Err(match of_text(position, &text) {
        Err(refusal) => {
            Refusal { reason: format!("action {action}, {}", refusal.reason), ..refusal }
        }
        Ok(_) => refuse(format!("action {action}, {text}: this move has another number")),
    })
}
