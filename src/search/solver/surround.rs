//! The last move of a win. Geometry leaves few pieces that could make it.

use crate::rules::{Bug, Cell, Move, Mover, Outcome, Piece, PieceSet, Position};

/// A move that wins at once: it fills the queen's last free cell, or throws her into a closed one.
#[inline]
pub fn surrounding_move(position: &mut Position) -> Option<Move> {
    let (queen, board) = (Piece::queen(position.side_to_move().opponent()), position.board());
    let home = board.cell_of(queen)?;
    // A closed cell is a hole in the hive.
    let (free, has_holes) = (board.around(home).others(), board.holes() > 0);
    let filling = free.first().filter(|_| free.size() == 1);
    filling
        .and_then(|side| fill(position, home, home.neighbour(side)))
        .or_else(|| has_holes.then(|| throw_in(position, queen)).flatten())
}

/// It may yet open another cell of the ring, or close the attacker's own.
fn wins(position: &mut Position, last: Move) -> bool {
    let won = Some(Outcome::Win(position.side_to_move()));
    position.after(last, |next| next.outcome() == won)
}

fn fill(position: &mut Position, home: Cell, gap: Cell) -> Option<Move> {
    let (board, turn) = (position.board(), position.turn());
    let (own, ants) = (turn.own_pieces(), PieceSet::of_bug(Bug::Ant));
    let mut tries = PieceSet::default();
    // Only a piece that stands beside it could make way for itself.
    let is_open = !board.slides(gap).is_empty();
    for piece in own {
        let (cell, away) = (board.cell(piece), board.cell(piece).distance(gap));
        let range = [1, 3, 1, u8::MAX, u8::MAX, u8::MAX, 3, 1][piece.bug() as usize];
        let can_enter = is_open | (away == 1) | !ants.contains(piece);
        let holds_the_ring = (cell.distance(home) == 1) & (board.level(piece) == 0);
        tries.insert_if(piece, (away <= range) & can_enter & !holds_the_ring);
    }
    // A pin mostly takes less to find than a walk does.
    let arrives = |&piece: &Piece| Mover::<true>::new(board, piece).reaches(gap);
    let mut tries: PieceSet = board.loose(tries).filter(arrives).collect();
    for thrower in turn.throwers().map(|thrower| board.cell(thrower)) {
        if !thrower.toward(gap).is_empty() {
            let is_apart = |&piece: &Piece| board.cell(piece).distance(home) > 1;
            tries = tries.or(board.touching(thrower).filter(is_apart).collect());
        }
    }
    if board.around_of(gap, position.side_to_move().opponent()).is_empty() {
        tries = tries.or(turn.placeable().first().into_iter().collect());
    }
    let mut moves = tries.map(|piece| Move::new(piece, gap));
    moves.find(|&last| position.judge(last).is_ok() && wins(position, last))
}

fn throw_in(position: &mut Position, queen: Piece) -> Option<Move> {
    for thrower in position.turn().throwers() {
        let thrower = position.board().cell(thrower);
        if thrower.toward(position.board().cell(queen)).is_empty() {
            continue;
        }
        for cell in position.board().around(thrower).others().map(|side| thrower.neighbour(side)) {
            let (is_closed, last) =
                (position.board().around(cell).others().is_empty(), Move::new(queen, cell));
            if is_closed && position.travel(queen, cell).is_some() && wins(position, last) {
                return Some(last);
            }
        }
    }
    None
}
