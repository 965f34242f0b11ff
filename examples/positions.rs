//! Loops over every position: `cargo run --example positions -- data`.

use std::collections::HashSet;

use hivetool::Archive;

fn main() -> Result<(), hivetool::Error> {
    let mut positions = 0;
    let mut distinct = HashSet::new();
    let summary = Archive::new(std::env::args_os().skip(1)).dedupe().for_each(|game| {
        for position in game.positions() {
            positions += 1;
            distinct.insert(position.id());
        }
    })?;
    println!("{} games, {positions} positions, {} distinct", summary.selected(), distinct.len());
    Ok(())
}
