//! Plays a plausible game: a usual opening, then pressure on the queen, with oversights.

use fastrand::Rng;
use hivetool::{Bug, Color, Ending, Move, Outcome, Position, RuleSet, Variant};

use crate::Result;

const LONGEST: usize = 110;

/// The moves of a game that ends as wished, and the result for its record.
pub fn until(
    wish: Ending,
    variant: Variant,
    ratings: [u32; 2],
    random: &mut Rng,
) -> Result<(Vec<String>, &'static str)> {
    loop {
        let stop = if matches!(wish, Ending::Surround | Ending::DoubleSurround) {
            LONGEST
        } else {
            18 + random.u32(..30) as usize
        };
        let mut position = Position::new(variant, RuleSet::Tournament);
        let mut moves = Vec::new();
        while moves.len() < stop && position.outcome().is_none() {
            let rating = ratings[position.side_to_move() as usize];
            let chosen = choose(&position, moves.len(), rating, wish, random).ok_or("no move")?;
            moves.push(position.spell(chosen));
            position.play(chosen)?;
        }
        let is_white_ahead = ring(&position, Color::Black) >= ring(&position, Color::White);
        let result = match (wish, position.outcome()) {
            (Ending::Surround, Some(Outcome::Win(_)))
            | (Ending::DoubleSurround, Some(Outcome::Draw)) => "*",
            (Ending::Surround | Ending::DoubleSurround, _) | (_, Some(_)) => continue,
            (Ending::Repetition, _) => match shuffle(&position) {
                Some(cycle) => {
                    moves.extend(cycle.iter().chain(&cycle).cloned());
                    "*"
                }
                None => continue,
            },
            (Ending::Agreement, _) => "1/2-1/2",
            (Ending::Unfinished, _) => "*",
            _ if is_white_ahead => "1-0",
            _ => "0-1",
        };
        let game: hivetool::Game = format!("{variant};{}\n", moves.join(";")).parse()?;
        if game.repetition_ply().is_none_or(|ply| ply == moves.len()) {
            return Ok((moves, result));
        }
    }
}

/// The engine promises no order, and the sample must not change with it.
fn sorted_moves(position: &Position) -> Vec<Move> {
    let mut moves = position.legal_moves();
    moves.sort_by_cached_key(|&legal| position.spell(legal));
    moves
}

fn ring(position: &Position, color: Color) -> i32 {
    position.queen_neighbours(color).map_or(0, i32::from)
}

fn after(position: &Position, legal: Move) -> Option<Position> {
    let mut next = position.clone();
    next.play(legal).ok().map(|()| next)
}

fn choose(
    position: &Position,
    ply: usize,
    rating: u32,
    wish: Ending,
    random: &mut Rng,
) -> Option<Move> {
    let side = position.side_to_move();
    let is_alert = random.u32(1000..2000) < rating;
    let habits: [i32; 8] = std::array::from_fn(|_| random.i32(0..60));
    let mut merit = |legal: Move| {
        let next = after(position, legal)?;
        let pressure = 30 * ring(&next, side.opponent()) - 14 * ring(&next, side);
        Some(match (next.outcome(), legal.piece().map(|piece| piece.bug())) {
            (Some(Outcome::Draw), _) if wish == Ending::DoubleSurround => 2_000,
            (Some(outcome), _) if outcome == Outcome::Win(side) => {
                if is_alert {
                    1_000
                } else {
                    0
                }
            }
            (Some(_), _) => -1_000,
            (_, Some(bug)) if ply < 6 => {
                taste(bug, ply / 2) + habits[bug as usize] + random.i32(0..6)
            }
            _ if is_alert && next.forced_win(1).is_some() => -500,
            _ if is_alert => pressure - next.legal_moves().len() as i32 / 2 + random.i32(0..25),
            _ => pressure + random.i32(0..70),
        })
    };
    sorted_moves(position).into_iter().max_by_key(|&legal| merit(legal))
}

/// How much the club likes to play a bug on its first, second and third turn.
fn taste(bug: Bug, turn: usize) -> i32 {
    let by_turn = match bug {
        Bug::Ladybug => [50, 0, 0],
        Bug::Grasshopper => [36, 0, 0],
        Bug::Pillbug => [32, 25, 10],
        Bug::Spider => [20, 5, 0],
        Bug::Mosquito => [10, 45, 20],
        Bug::Ant => [-60, 40, 35],
        Bug::Queen => [0, 38, 60],
        _ => [5, 0, 5],
    };
    by_turn[turn]
}

/// Four plies that bring the position back.
fn shuffle(start: &Position) -> Option<Vec<String>> {
    fn extend(position: &Position, start: &Position, line: &[Move]) -> Option<Vec<String>> {
        if line.len() == 4 {
            return (position.to_string() == start.to_string()).then(Vec::new);
        }
        let returns =
            |legal: &Move| line.len() < 2 || legal.piece() == line[line.len() - 2].piece();
        sorted_moves(position).into_iter().filter(returns).take(12).find_map(|legal| {
            let mut rest = extend(&after(position, legal)?, start, &[line, &[legal]].concat())?;
            rest.insert(0, position.spell(legal));
            Some(rest)
        })
    }
    extend(start, start, &[])
}
