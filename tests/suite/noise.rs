//! Text and pages leave out what says nothing, and tables for programs keep it.

use crate::standings::record;
use crate::support::{Folder, pipe};

fn games(
    count: usize,
    pairing: impl Fn(usize) -> (&'static str, &'static str, &'static str),
) -> String {
    let game = |number| {
        let (white, black, result) = pairing(number);
        record(1, white, black, result, "")
    };
    (0..count).map(game).collect()
}

#[test]
fn a_single_game_has_no_interval() {
    let one = games(1, |_| ("ann", "bo", "1-0"));
    for command in ["stats -", "stats - --format html", "players - --player ann"] {
        assert!(!pipe(command, &one).ok().out.contains("-100.0%"), "{command}");
        assert!(pipe(command, one.repeat(2)).ok().out.contains("-100.0%"), "{command}");
    }
    assert!(!pipe("players -", &one).ok().out.contains("1192-2035"));
    assert!(pipe("players - --player ann", &one).ok().out.contains("Rated 1614 after one game"));
    assert!(pipe("players - --format csv", &one).ok().columns("rating_high")[0].starts_with("203"));
    assert!(
        pipe("stats - --format csv", &one).ok().columns("white_score_low")[0].starts_with("0.167")
    );
}

#[test]
fn draws_get_no_verdict() {
    let draws = games(40, |_| ("ann", "bo", "1/2-1/2"));
    for command in ["stats -", "stats - --format html", "stats - --player ann"] {
        let text = pipe(command, &draws).ok().out;
        assert!(
            text.contains("Every game with a result is a draw.") && !text.contains("clear edge")
        );
    }
    assert_eq!(pipe("stats - --format csv", &draws).ok().columns("verdict"), ["no clear edge"]);
}

#[test]
fn the_first_move_gets_a_worth_only_from_games_that_show_it() {
    let by_turns = |number: usize, result| match number % 2 {
        0 => ("ann", "bo", result),
        _ => ("bo", "ann", result),
    };
    for (games, words) in [
        (games(5, |number| by_turns(number, "1-0")), "it takes 30 rated games"),
        (games(40, |number| by_turns(number, "1/2-1/2")), "every game is a draw"),
        (games(40, |_| ("ann", "bo", "1-0")), "too few players had both colours"),
        (games(30, |number| by_turns(number, ["1-0", "0-1", "1-0"][number % 3])), "is worth +1"),
    ] {
        let text = pipe("players -", &games).ok().out;
        assert!(text.contains(words), "{text}");
        let data = pipe("players - --format json", &games).ok().json();
        assert!(data["white_advantage"]["estimate"].is_number());
    }
}

#[test]
fn a_long_address_stands_whole_at_the_end_of_its_row() {
    let link = "https://example.org/tournaments/0123456789abcdef/rounds?view=all";
    let name = "a folder with a long name/and a file with a long name.pgn";
    let game = format!("[Event \"{link}\"]\n{}", record(1, "ann", "bo", "1-0", ""));
    let folder = Folder::new();
    folder.write(name, game).write("short.pgn", record(1, "ann", "bo", "1-0", ""));
    let listed = folder.run("games .").ok().out;
    assert!(listed.lines().next().unwrap().ends_with("  Game"), "{listed}");
    assert!(listed.lines().nth(1).unwrap().ends_with(&format!("{name}#1")), "{listed}");
    assert!(folder.run("games short.pgn").ok().out.starts_with("Game "));
    let grouped = folder.run("stats . --by event").ok().out;
    assert!(grouped.contains(&format!("too few games to tell  {link}\n")), "{grouped}");
    let page = folder.run("stats . --by event --format html").ok().out;
    assert!(page.contains(&format!("address\">{link}<")));
}

#[test]
fn standings_say_in_words_why_a_game_is_invalid() {
    let invalid = "[White \"cleo\"]\n[Black \"dev\"]\n\n1. wL\n2. bL wL-\n3. wQ bL-\n\n";
    let games = invalid.to_owned() + &record(1, "ann", "bo", "1-0", "");
    for format in ["text", "html"] {
        let text = pipe(&format!("standings - --format {format}"), &games).out;
        assert!(text.contains("it is invalid at ply 3 (wQ") && !text.contains("touches-enemy"));
    }
}

#[test]
fn a_table_without_rows_is_called_that() {
    for heading in ["Round,White,Black,Result\n", "Weiß;Schwarz;Ergebnis\r\n\r\n"] {
        pipe("standings -", heading).refused("this table has a heading, but no rows");
    }
}
