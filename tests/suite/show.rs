//! Boards and pages. `.ci/check_pages.py` opens the pages in a browser.

use crate::support::{pipe, run};

#[test]
fn a_board_shows_stacks_the_last_move_and_the_hands() {
    let text = run("show tests/cases/rules/forced-pass.txt --ply 7").ok().out;
    assert!(text.contains("  .     o    wQ     .\n"), "{text}");
    for part in [
        "[wB1+]",
        "+ stack: wB1 on bG1",
        "Ply 7 of 8: White played wB1 bG1",
        "Black holds: bS1 bS2 bB1 bB2 bG2 bG3 bA1 bA2 bA3",
    ] {
        assert!(text.contains(part), "{text}");
    }
    assert!(
        !text.contains('\u{1b}') && run("show --from wS1 --color always").out.contains('\u{1b}')
    );
    let position = text.lines().last().unwrap().trim_start_matches("Position: ");
    assert!(run(&format!("show --from {position}")).ok().out.ends_with(&format!("{position}\n")));
}

#[test]
fn an_invalid_game_is_shown_up_to_its_fault() {
    for format in ["text", "svg", "html"] {
        let out = run(&format!(
            "show tests/cases/formats/bad-game-in-the-middle.pgn --game 2 --format {format}"
        ))
        .ok()
        .out;
        let sentences: &[_] = match format {
            "html" => &["invalid at ply 10: there is no bS3", "on line 75"],
            _ => &["Ply 10 is refused (line 75): there is no bS3"],
        };
        assert!(sentences.iter().all(|sentence| out.contains(sentence)), "{out}");
    }
}

#[test]
fn a_game_is_found_by_number_or_by_its_source() {
    let [by_number, by_source] = ["data/logs.zip --game 3", "data/logs.zip/game-03.sgf"]
        .map(|input| run(&format!("show {input}")).ok().out);
    assert!(by_number == by_source && by_number.contains("game-03.sgf"));
    run("show data/logs.zip --game 41").refused("has 40");
    run("show data/logs.zip/none.sgf").refused("no game found");
    run("show data/logs.zip --ply 999").refused("--ply");
    pipe("show -", "(;GM[1])").refused("Go");
}

#[test]
fn text_from_a_record_stays_text_in_pages_and_pictures() {
    let input =
        "[White \"</script><b>\"][Black \"bo\"][Site \"</script><b>\"] 1. wS1 {</script><b>} 1-0\n";
    for line in [
        "show --format html",
        "show --format svg",
        "stats --by site --format html",
        "openings --white '</script><b>' --format html",
    ] {
        let page = pipe(&format!("{line} -"), input).ok().out;
        assert!(page.contains("&lt;/script&gt;&lt;b&gt;") && !page.contains("<b>"), "{line}");
        assert!(!page.replace("http://www.w3.org/2000/svg", "").contains("://"), "{line}");
    }
}

#[test]
fn a_picture_has_the_arrows_of_its_position() {
    let game = "1. wL { [%arrow 0,0 0,0] } 2. bL wL- { [%arrow 1,0 1,0] [%arrow 0,0 0,3] }";
    let picture = |ply| pipe(&format!("show - --ply {ply} --format svg"), game).ok().out;
    assert_eq!([0, 1, 2].map(|ply| picture(ply).matches("#1f6fb8").count()), [0, 1, 2]);
    assert!(picture(2).contains("translate(0 0) rotate(59.9)"));
    // The picture grows to hold the arrow's head, three rows down.
    assert!(picture(2).contains("height=\"279\""));
}
