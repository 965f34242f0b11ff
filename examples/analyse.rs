//! Counts the games of a PGN file and reviews the first, with no Cargo feature.
//!
//!     cargo run --no-default-features --example analyse -- data/club.pgn

use hivetool::analysis::{OpeningTree, RatingsBuilder, ReviewOptions, Stats, review};
use hivetool::{Color, Game};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("name a file of games")?;
    let games = Game::read_all(&std::fs::read_to_string(path)?).collect::<Result<Vec<_>, _>>()?;

    let mut stats = Stats::new();
    let mut openings = OpeningTree::new(1);
    let mut players = RatingsBuilder::new();
    for game in &games {
        stats.add(game);
        openings.add(game);
        players.add(game);
    }
    println!("{} games: {}", stats.games(), serde_json::to_string(&stats.results())?);
    for first in openings.moves() {
        println!("{} opens {} games", first.line(), first.results().games());
    }
    for player in players.fit().players() {
        if let Some(rating) = player.rating() {
            println!("{} is rated {:.0}", player.name(), rating.value);
        }
    }

    let reviewed =
        review(games.first().ok_or("the file has no game")?, &ReviewOptions::new().nodes(1_000));
    for color in Color::ALL {
        println!(
            "In the first game, {color} has an accuracy of {:.0}",
            reviewed.accuracy(color).unwrap_or(0.0)
        );
    }
    Ok(())
}
