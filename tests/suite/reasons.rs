//! Checks a review's reason against the board: one of the two moves must bring it about, and the
//! other's line must not have it.

use hivetool::{Bug, Color, Engine, Limit, Outcome, Piece, Position, Trail};

use crate::support::{Row, after};

/// Whether a move wins by force within so many plies. The solver checks up to seven. A longer win is
/// played out against the engine's best defence, and may then take longer.
fn wins_within(position: &Position, first: &str, plies: usize) -> bool {
    let won = Some(Outcome::Win(position.side_to_move()));
    let next = along(position, first, 1);
    if plies <= 7 {
        let is_won = |reply| {
            let defended = after(&next, reply);
            defended.outcome() == won || defended.forced_win(plies.saturating_sub(2)).is_some()
        };
        return next
            .outcome()
            .map_or_else(|| next.legal_moves().into_iter().all(is_won), |end| Some(end) == won);
    }
    let mut engine = Engine::new();
    engine.set_repetition(None);
    let mut trail = Trail::new(next);
    while trail.moves().len() < 3 * plies
        && let Some(analysis) = engine.analyze(&trail, Limit::Nodes(20_000))
    {
        trail.play(analysis.best()).unwrap();
    }
    trail.position().outcome() == won
}

/// The position after so many plies of a line, or at its end.
fn along(before: &Position, line: &str, plies: usize) -> Position {
    line.split(';')
        .take(plies)
        .fold(before.clone(), |position, text| after(&position, position.parse_move(text).unwrap()))
}

fn ring(position: &Position, color: Color) -> u8 {
    position.queen_neighbours(color).unwrap_or(0)
}

fn is_free(position: &Position, piece: Piece) -> bool {
    position.movable(piece.color()).contains(piece)
}

fn distance_to_queen(position: &Position, piece: Piece, color: Color) -> Option<u32> {
    Some(position.hex_of(piece)?.distance(position.hex_of(Piece::queen(color))?))
}

fn has_enemy_on_queen(position: &Position, color: Color) -> bool {
    let top = position.hex_of(Piece::queen(color)).and_then(|hex| position.top_at(hex));
    top.is_some_and(|top| top.color() != color)
}

fn defends(position: &Position, piece: Piece) -> bool {
    let is_thrower =
        matches!(piece.bug(), Bug::Pillbug | Bug::Mosquito) && !position.covered().contains(piece);
    is_thrower
        && position.has_pillbug_defence(piece.color())
        && distance_to_queen(position, piece, piece.color()) == Some(1)
}

/// The review has proven every win within the `solved` plies.
pub fn is_true(row: &Row, solved: usize) -> bool {
    let before: Position = row["position"].parse().unwrap();
    let my = before.side_to_move();
    let their = my.opponent();
    let piece: Piece = row["reason_piece"].parse().unwrap();
    let is_own = piece.color() == my;
    let is_named = row["explanation"].contains(&row["reason_piece"]);
    let plies = row["reason_plies"].parse().unwrap();
    let [played, better] = ["played_line", "best_line"].map(|line| along(&before, &row[line], 1));
    let later = along(&before, &row["played_line"], plies);
    let ever = |line: &str, holds: &dyn Fn(&Position) -> bool| {
        (1..=6).any(|plies| holds(&along(&before, &row[line], plies)))
    };

    // The three ways in which a fact can tell the two moves apart.
    let differs = |holds: &dyn Fn(&Position) -> bool| {
        holds(&later) && !holds(&before) && !ever("best_line", holds)
    };
    let is_missed = |holds: &dyn Fn(&Position) -> bool| {
        holds(&better) && !holds(&before) && !ever("played_line", holds)
    };
    let is_allowed = |holds: &dyn Fn(&Position) -> bool| {
        let mut replies = better.legal_moves().into_iter();
        plies == 2
            && differs(holds)
            && !holds(&played)
            && !replies.any(|reply| holds(&after(&better, reply)))
    };
    let is_freed = || !is_own && !is_free(&before, piece) && differs(&|p| is_free(p, piece));
    match row["reason"].as_str() {
        "closes-own-ring" => played.outcome() == Some(Outcome::Win(their)),
        "draws" => played.outcome() == Some(Outcome::Draw) || !row["played_line"].contains(';'),
        "allows-win" => {
            let plies = row["explanation"].split(' ').find_map(|word| word.parse().ok()).unwrap();
            wins_within(&played, &row["reply"], plies) && better.forced_win(solved).is_none()
        }
        "misses-win" => {
            let plies = row["proven_plies"].parse().unwrap();
            wins_within(&before, &row["best"], plies)
                && !wins_within(&before, &row["move"], solved + 2)
        }
        "choked" => is_allowed(&|p| p.is_choked(my)),
        _ if !is_named => false,

        "beetle-on-queen" => {
            distance_to_queen(&later, piece, my) == Some(0)
                && is_allowed(&|p| has_enemy_on_queen(p, my))
        }
        "loses-defence" => {
            is_own && defends(&played, piece) && is_allowed(&|p| !p.has_pillbug_defence(my))
        }
        "queen-escapes" => {
            ring(&later, their) + 2 <= ring(&played, their)
                && is_allowed(&|p| ring(p, their) <= ring(&later, their))
        }
        "allows-pin" | "allows-queen-pin" => {
            is_own && is_free(&played, piece) && is_allowed(&|p| p.pinned().contains(piece))
        }
        "allows-cover" => is_own && is_allowed(&|p| p.covered().contains(piece)),
        "allows-attack" => {
            distance_to_queen(&later, piece, my) == Some(1)
                && is_allowed(&|p| ring(p, my) >= ring(&later, my))
        }
        "allows-defence" => {
            !is_own && defends(&later, piece) && is_allowed(&|p| p.has_pillbug_defence(their))
        }
        "allows-reply" => {
            let reply = played.parse_move(&row["reply"]).unwrap();
            reply.piece() == Some(piece) && better.kind_of(reply).is_err()
        }

        "gives-up-defence" => {
            is_own && defends(&before, piece) && differs(&|p| !p.has_pillbug_defence(my))
        }
        "frees-ant" => piece.bug() == Bug::Ant && is_freed(),
        "frees-piece" => piece.bug() != Bug::Ant && is_freed(),
        "frees-queen" => piece.bug() == Bug::Queen && is_freed(),
        "leaves-queen" => {
            distance_to_queen(&before, piece, their) == Some(0)
                && differs(&|p| !has_enemy_on_queen(p, their))
        }
        "eases-attack" => !is_own && differs(&|p| ring(p, their) < ring(&before, their)),
        "pins-own" => is_own && is_free(&before, piece) && differs(&|p| p.pinned().contains(piece)),
        "crowds-queen" => is_own && differs(&|p| ring(p, my) >= ring(&played, my)),

        "misses-escape" => {
            let left = ring(&better, my);
            is_own && left + 2 <= ring(&before, my) && is_missed(&|p| ring(p, my) <= left)
        }
        "misses-relief" => is_own && is_missed(&|p| ring(p, my) <= ring(&better, my)),
        "misses-attack" => !is_own && is_missed(&|p| ring(p, their) >= ring(&better, their)),
        "misses-climb" => !is_own && is_missed(&|p| p.covered().contains(piece)),
        "misses-pin" => !is_own && is_missed(&|p| p.pinned().contains(piece)),
        "misses-block" => !is_own && is_missed(&|p| !is_free(p, piece)),
        "misses-freeing" => is_own && is_missed(&|p| is_free(p, piece)),
        "misses-defence" => {
            is_own && defends(&better, piece) && is_missed(&|p| p.has_pillbug_defence(my))
        }
        "leaves-defence" => {
            !is_own && defends(&played, piece) && is_missed(&|p| !p.has_pillbug_defence(their))
        }
        "misses-approach" => {
            is_own
                && is_missed(&|p| {
                    distance_to_queen(p, piece, their).is_some_and(|steps| steps <= 2)
                })
        }
        "misses-development" => is_own && is_missed(&|p| p.placed().contains(piece)),
        code => panic!("{code}"),
    }
}
