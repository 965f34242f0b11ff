//! Plays a game move by move, and prints it as annotated PGN: `cargo run --example play`.

use std::error::Error;

use hivetool::{
    Color, Decision, Format, GameInProgress, Move, Piece, Position, Repetition, RuleSet, Rules,
    Variant,
};

const MOST_PLIES: usize = 120;

/// How many steps nearer to the opponent's queen a move takes a piece.
fn progress(position: &Position, legal: Move) -> Option<i64> {
    let queen = position.hex_of(Piece::queen(position.side_to_move().opponent()))?;
    let before = position.origin_of(legal).map_or(4, |origin| origin.distance(queen));
    Some(i64::from(before) - i64::from(position.target_of(legal)?.distance(queen)))
}

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Rules::new(RuleSet::Tournament, Repetition::Symmetric);
    let mut game = GameInProgress::new(Variant::FULL, rules);
    game.set_player(Color::White, "Rush");
    game.set_player(Color::Black, "Dash");
    game.set_tag("Event", "An example")?;

    while game.outcome().is_none() && game.plies() < MOST_PLIES {
        let position = game.position();
        if let Some(line) = position.forced_win(3) {
            game.play(line[0])?;
            game.add_mark("!".parse()?);
            continue;
        }
        let mut moves = position.legal_moves();
        moves.sort_by_key(|&legal| progress(position, legal));
        // The keenest move is taken back while it repeats the position and another is left.
        while let Some(keenest) = moves.pop() {
            game.play(keenest)?;
            if !game.is_repeated() || moves.is_empty() {
                break;
            }
            game.undo();
        }
    }
    if game.outcome().is_none() {
        game.add_comment("Neither side gets through.");
        game.decide(Decision::Agreement)?;
    }
    print!("{}", game.to_game().to_text(Format::Pgn));
    Ok(())
}
