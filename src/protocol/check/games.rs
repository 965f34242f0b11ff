//! Seeded games that reach what uniformly random play seldom does.

use crate::rules::{Bug, Cell, Color, Move, MoveKind, Piece, Position, RuleSet, Variant, mix};

const PLIES: u64 = 90;

/// What both players of a game aim for.
#[derive(Clone, Copy)]
enum Style {
    /// Every piece moves as often as any other.
    Even,
    /// Stacks that stand side by side, and so form gates on top of the hive.
    Stacks,
    /// A tight hive, with gates, holes and much to throw.
    Crowd,
    /// Black is left without a move.
    Choke,
}

/// The moves of the game with this number. No queen opens, so it suits both rule sets.
pub(crate) fn seeded_game(variant: Variant, seed: u64, number: u64) -> Vec<Move> {
    let style = [Style::Even, Style::Stacks, Style::Crowd, Style::Stacks, Style::Choke]
        [number as usize % 5];
    let mut position = Position::new(variant, RuleSet::Tournament);
    let mut moves = Vec::new();
    for ply in 0..PLIES {
        let dice = mix(mix(mix(seed) ^ number) ^ ply);
        let mut scored = Vec::new();
        for legal in position.legal_moves() {
            // A piece gets one throw of the dice for all its moves, or ants would make most of them.
            let for_piece = mix(dice ^ legal.piece().map_or(99, Piece::index) as u64) % 100;
            let for_cell = mix(dice ^ u64::from(legal.to_bits()) << 8) % 30;
            let score = (for_piece + for_cell) as i64 + style.appeal(&mut position, legal);
            if position.after(legal, |next| next.outcome().is_none()) {
                scored.push((score, legal));
            }
        }
        let Some((_, chosen)) = scored.into_iter().max_by_key(|&(score, _)| score) else { break };
        position.play_unchecked(chosen);
        moves.push(chosen);
    }
    moves
}

impl Style {
    fn appeal(self, position: &mut Position, legal: Move) -> i64 {
        let Some((piece, to)) = legal.0 else { return 0 };
        let neighbours = i64::from(position.board().around(to).size());
        match self {
            Self::Even => 0,
            Self::Stacks if is_climber(piece) => {
                let climbs = i64::from(position.board().height(to).min(1));
                let is_new = i64::from(!position.placed().contains(piece));
                25 + 60 * is_new + 30 * climbs - 10 * distance_to_climbers(position, piece, to)
            }
            Self::Stacks => 5 * neighbours,
            Self::Crowd => {
                15 * neighbours + 30 * i64::from(position.kind_of(legal) == Ok(MoveKind::Throw))
            }
            Self::Choke => {
                -25 * position.after(legal, |next| next.rested_turn(Color::Black).count_moves())
                    as i64
            }
        }
    }
}

fn is_climber(piece: Piece) -> bool {
    matches!(piece.bug(), Bug::Beetle | Bug::Mosquito)
}

/// The mean distance from a cell to the other climbers.
fn distance_to_climbers(position: &Position, piece: Piece, cell: Cell) -> i64 {
    let others = position.placed().filter(|&other| is_climber(other) && other != piece);
    let distances: Vec<_> =
        others.map(|other| i64::from(position.board().cell(other).distance(cell))).collect();
    distances.iter().sum::<i64>() / distances.len().max(1) as i64
}
