//! No text panics or hangs the parser of queries, and whatever it accepts can be asked of a game.

#![no_main]

use std::sync::LazyLock;

use hivetool::{Game, Query};

static GAME: LazyLock<Game> = LazyLock::new(|| {
    let text = "[White \"ann\"] [Date \"2024.03.09\"] [Round \"2\"] 1. wP 2. bB1 wP- 3. wQ -wP \
                4. bQ bB1- 5. wQ wP/ 6. bQ bB1/ 7. wA1 -wP {a comment} 8. bB1 wQ\n";
    text.parse().expect("a legal game")
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Query>() {
        Ok(query) => {
            let first = query.matches(&GAME, None).first().copied();
            assert_eq!(query.first_match(&GAME, None), first);
        }
        Err(error) => assert!(text.get(error.span()).is_some()),
    }
});
