//! Makes the sample archive: `cargo run --release --example make_sample -- data`.
//!
//! The players are made up, and so are their games. The seed is fixed, so the files never change.

mod play;

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use fastrand::Rng;
use hivetool::{Ending, Format, Game, Outcome, Variant};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Each with a rating, which sets how often they overlook things.
const PLAYERS: [(&str, u32); 8] = [
    ("ann", 1840),
    ("bo", 1710),
    ("cleo", 1630),
    ("dev", 1540),
    ("emil", 1470),
    ("fay", 1390),
    ("gus", 1300),
    ("Zoë", 1580),
];

/// Rare endings are asked for by name, so that the sample has every one.
const WISHES: [Ending; 10] = [
    Ending::Resignation,
    Ending::Repetition,
    Ending::Agreement,
    Ending::Resignation,
    Ending::Timeout,
    Ending::DoubleSurround,
    Ending::Resignation,
    Ending::Declared,
    Ending::Resignation,
    Ending::Unfinished,
];

fn main() -> Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name the folder to write to")?);
    fs::create_dir_all(&folder)?;
    let mut random = Rng::with_seed(2024);
    let games = (0..300).map(|number| game(number, &mut random)).collect::<Result<Vec<_>>>()?;
    let write = |name, games: &[Game], format, gap| {
        let texts: Vec<_> = games.iter().map(|game| game.to_text(format)).collect();
        fs::write(folder.join(name), texts.join(gap))
    };
    write("club.pgn", &games[..200], Format::Pgn, "\n")?;
    write("engines.txt", &games[200..230], Format::Uhp, "")?;
    write("converted.jsonl", &games[230..250], Format::JsonLines, "")?;

    let mut zip = zip::ZipWriter::new(fs::File::create(folder.join("logs.zip"))?);
    for (number, game) in (1..).zip(&games[250..290]) {
        zip.start_file(format!("game-{number:02}.sgf"), zip::write::SimpleFileOptions::DEFAULT)?;
        zip.write_all(game.to_text(Format::Sgf).as_bytes())?;
    }
    zip.finish()?;

    let download = json!({"success": true, "data": {"games": games[290..].iter().map(api_game).collect::<Value>()}});
    Ok(fs::write(folder.join("site.json"), format!("{download:#}\n"))?)
}

fn game(number: u32, random: &mut Rng) -> Result<Game> {
    let mut seats = PLAYERS;
    for seat in (1..seats.len()).rev() {
        seats.swap(seat, random.u32(..=seat as u32) as usize);
    }
    let [(white, white_rating), (black, black_rating), ..] = seats;
    let variant = match random.u32(..20) {
        0..4 => Variant::BASE,
        4 => "Base+ML".parse()?,
        _ => Variant::FULL,
    };
    let wish =
        if number % 4 == 3 { WISHES[number as usize / 4 % WISHES.len()] } else { Ending::Surround };
    let (moves, result) = play::until(wish, variant, [white_rating, black_rating], random)?;
    let year = 2022 + number % 3;
    let month = 1 + number / 25;
    let day = 1 + random.u32(..28);
    let reason =
        matches!(wish, Ending::Resignation | Ending::Agreement | Ending::Timeout).then_some(wish);
    let text = format!(
        "[GameType \"{variant}\"] [Event \"Made-up club\"] [Date \"{year}.{month}.{day}\"]
         [White \"{white}\"] [Black \"{black}\"] [WhiteElo \"{white_rating}\"] [BlackElo \"{black_rating}\"]
         [Result \"{result}\"] [Termination \"{}\"] {}\n",
        reason.map_or(String::new(), |reason| reason.to_string()),
        moves.join("\n"),
    );
    Ok(text.parse()?)
}

/// A game as hivegame.com's bot API gives it.
fn api_game(game: &Game) -> Value {
    let history: String = game
        .positions()
        .zip(game.moves())
        .map(|(before, played)| before.spell(played) + ";")
        .collect();
    let status = match game.result() {
        Some(Outcome::Win(hivetool::Color::White)) => "Finished(1-0)",
        Some(Outcome::Win(hivetool::Color::Black)) => "Finished(0-1)",
        Some(Outcome::Draw) => "Finished(½-½)",
        None => "InProgress",
    };
    let conclusion = match game.ending() {
        Ending::Resignation => "Resigned",
        Ending::Timeout => "Timeout",
        Ending::Agreement => "Draw",
        Ending::Repetition => "Repetition",
        Ending::Surround | Ending::DoubleSurround => "Board",
        _ => "Unknown",
    };
    json!({
        "game_type": game.variant().to_string(),
        "history": history,
        "game_status": status,
        "conclusion": conclusion,
        "white_id": game.white(),
        "black_id": game.black(),
        "created_at": game.date().map(|date| format!("{date}T18:00:00Z")),
    })
}
