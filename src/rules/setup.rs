//! Builds a position from its pieces. It refuses setups that would break the assumptions of the
//! move generator.

use super::{Board, Bug, Color, Hex, Piece, PieceSet, Position, RuleSet, Variant};

/// A position that has not been checked yet.
pub(crate) struct Setup {
    pub variant: Variant,
    pub side: Color,
    /// Each stack from the bottom, with no coordinate below 0.
    pub pieces: Vec<(Piece, Hex)>,
    pub resting: Option<Piece>,
}

/// Why no game can reach a setup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SetupError {
    NotInGame(Piece),
    Twice(Piece),
    CannotClimb(Piece),
    CannotRest(Piece),
    Split,
    QueenLate(Color),
    OutOfTurn,
}

impl Setup {
    pub fn build(self, rule_set: RuleSet) -> Result<Position, SetupError> {
        let mut position = Position::new(self.variant, rule_set);
        let board = &mut position.board;
        let widest = PieceSet::ALL.size() as i16;
        for (piece, hex) in self.pieces {
            let can_climb = matches!(piece.bug(), Bug::Beetle | Bug::Mosquito);
            if !self.variant.has(piece.bug()) {
                return Err(SetupError::NotInGame(piece));
            } else if board.placed().contains(piece) {
                return Err(SetupError::Twice(piece));
            } else if hex.q >= widest || hex.r >= widest {
                return Err(SetupError::Split);
            } else if board.height(hex.cell()) > 0 && !can_climb {
                return Err(SetupError::CannotClimb(piece));
            }
            board.put(piece, hex.cell());
        }
        let tops = board.placed().without(board.covered());
        if !is_one_hive(board, tops) {
            return Err(SetupError::Split);
        }
        if let Some(piece) = self.resting.filter(|&piece| !tops.contains(piece)) {
            return Err(SetupError::CannotRest(piece));
        }
        check_turns(board.placed(), self.side)?;
        position.side = self.side;
        position.resting = self.resting;
        Ok(position)
    }
}

fn is_one_hive(board: &Board, tops: PieceSet) -> bool {
    let mut reached: PieceSet = tops.first().into_iter().collect();
    for _ in tops {
        reached = reached.or(reached.flat_map(|piece| board.touching(board.cell(piece))).collect());
    }
    reached == tops
}

fn check_turns(placed: PieceSet, side: Color) -> Result<(), SetupError> {
    let count = |color| placed.and(PieceSet::of_color(color)).size();
    let is_late = |&color: &Color| count(color) > 3 && !placed.contains(Piece::queen(color));
    if let Some(color) = Color::ALL.into_iter().find(is_late) {
        return Err(SetupError::QueenLate(color));
    }
    match (count(Color::White), count(Color::Black), side) {
        (0, 0, Color::White) | (1, 0, Color::Black) | (1.., 1.., _) => Ok(()),
        // hivegame.com lets Black open.
        (0, 1, Color::White) => Ok(()),
        _ => Err(SetupError::OutOfTurn),
    }
}
