//! Does heavy work on all cores, and sums it in order: `cargo run --example branching -- data`.

use hivetool::{Archive, Game};

/// The number of legal moves in each position of a game.
fn choices(game: &Game) -> Vec<usize> {
    game.positions().map(|position| position.legal_moves().len()).collect()
}

fn main() -> Result<(), hivetool::Error> {
    let mut by_decade = [(0, 0); 6];
    Archive::new(std::env::args_os().skip(1)).scan(
        |entry| entry.game().map(choices).unwrap_or_default(),
        |choices| {
            for ((moves, positions), counts) in by_decade.iter_mut().zip(choices.chunks(10)) {
                *moves += counts.iter().sum::<usize>();
                *positions += counts.len();
            }
            Ok(())
        },
    )?;
    for (first, (moves, positions)) in (0..).step_by(10).zip(by_decade) {
        println!(
            "plies {first:2} to {:2}: {} moves to choose from",
            first + 9,
            moves / positions.max(1)
        );
    }
    Ok(())
}
