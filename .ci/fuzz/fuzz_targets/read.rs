//! No bytes panic or hang a reader, and whatever is read as a game survives every writer.
//!
//! `READER` holds the fuzzer to one of `pgn`, `uhp`, `sgf`, `json`, `arena`, `console`, `table`,
//! `text` and `archive`.

#![no_main]

use std::sync::LazyLock;

use hivetool::{Archive, Format, Game, Position};

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").unwrap_or_default());

fn check(game: &Game) {
    for format in [Format::Pgn, Format::Uhp, Format::Sgf, Format::JsonLines] {
        let again: Game = game.to_text(format).parse().expect("what was written is read");
        assert_eq!(again.to_text(Format::Uhp), game.to_text(Format::Uhp));
        assert!(format == Format::Uhp || again.ending() == game.ending());
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let start = match READER.as_str() {
        "pgn" => "[",
        "uhp" => "Base",
        "sgf" => "(;",
        "json" => "{\"",
        "arena" => "ann [wG1 ]",
        "console" => "newgame",
        "table" => "white,",
        "text" => "",
        _ => return read_all(bytes),
    };
    let text = String::from_utf8_lossy(bytes);
    let text = format!("{}{text}", if text.trim_start().starts_with(start) { "" } else { start });
    read_all(text.as_bytes());
    text.parse::<Position>().iter().for_each(|position| drop(position.forced_win(2)));
});

fn read_all(bytes: &[u8]) {
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    std::fs::write(&file, bytes).expect("room for it");
    drop(Archive::new([&file]).threads(1).for_each(check));
}
