//! A small evaluation, and a search that ranks the moves by it:
//! `cargo run --example evaluate -- 'Base:w:wQwS1bG1bQ'`.

use std::cmp::Reverse;
use std::error::Error;

use hivetool::{Color, Move, Outcome, Piece, Position, Trail, Violation};

const WIN: i32 = 1000;
const DEPTH: usize = 3;

/// How hard a side presses the other's queen.
fn pressure(position: &Position, color: Color) -> i32 {
    let queen = Piece::queen(color.opponent());
    let Some(home) = position.hex_of(queen) else { return 0 };
    let ring = home.neighbours().into_iter().filter_map(|hex| position.top_at(hex)).count();
    let is_near = |piece| position.hex_of(piece).is_some_and(|hex| hex.distance(home) <= 2);
    let near = position.placed().filter(|&piece| piece.color() == color && is_near(piece)).count();
    let is_covered = position.top_at(home).is_some_and(|top| top.color() == color);
    10 * ring as i32 + 2 * near as i32 + 15 * i32::from(is_covered)
}

/// What a position is worth to the side to move.
fn evaluate(position: &Position) -> i32 {
    let side = position.side_to_move();
    match position.outcome() {
        Some(Outcome::Win(winner)) if winner == side => WIN,
        Some(Outcome::Win(_)) => -WIN,
        Some(Outcome::Draw) => 0,
        None => pressure(position, side) - pressure(position, side.opponent()),
    }
}

/// Alpha-beta, with a list of moves to reuse for each ply that is left.
fn search(
    trail: &mut Trail,
    lists: &mut [Vec<Move>],
    mut alpha: i32,
    beta: i32,
) -> Result<i32, Violation> {
    let is_open = trail.position().outcome().is_none();
    let Some((moves, deeper)) = lists.split_first_mut().filter(|_| is_open) else {
        return Ok(evaluate(trail.position()));
    };
    trail.position().legal_moves_into(moves);
    for &legal in moves.iter() {
        trail.play(legal)?;
        alpha = alpha.max(-search(trail, deeper, -beta, -alpha)?);
        trail.undo();
        if alpha >= beta {
            break;
        }
    }
    Ok(alpha)
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::env::args().nth(1);
    let position: Position = text.as_deref().unwrap_or("Base:w:wA1wQwS1bG1bQbA1").parse()?;
    let mut trail = Trail::new(position.clone());
    let mut lists = vec![Vec::new(); DEPTH - 1];
    let mut ranking = Vec::new();
    for legal in position.legal_moves() {
        trail.play(legal)?;
        ranking.push((-search(&mut trail, &mut lists, -WIN, WIN)?, legal));
        trail.undo();
    }
    ranking.sort_by_key(|&(value, _)| Reverse(value));
    println!("{position} is worth {} to {}", evaluate(&position), position.side_to_move());
    for &(value, legal) in ranking.iter().take(5) {
        println!("{value:5}  {:9} {:?}", position.spell(legal), position.kind_of(legal)?);
    }
    Ok(())
}
