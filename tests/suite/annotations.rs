//! Marks, comments and side lines: kept, replayed, and never dropped without a word.

use hivetool::{Format, Game};

use crate::support::{Folder, exported, pipe, warnings};

const ANNOTATED: &str = "[GameType \"Base\"]\n\n{ before }\n1. wS1!\n2. bS1 wS1- +=\n{ one } { two }\n\
    3. wQ -wS1?? $18\n( { or } 3. wA1 -wS1!? 4. bQ bS1- ( 4. bG1 bS1/ N ) { fine } )\n( 3. wG1 /wS1 ± )\n4. bQ bS1-\n";

#[test]
fn annotations_go_from_pgn_through_json_lines_back_to_pgn() {
    let tidy = ANNOTATED.replace("( 4. bG1 bS1/ N ) { fine }", "{ fine } ( 4. bG1 bS1/ N )");
    let lines = pipe("convert - --format jsonl", ANNOTATED).ok();
    assert_eq!(lines.err, "");
    assert_eq!(pipe("convert - --format pgn", lines.out).out, tidy);
    assert_eq!(pipe("convert - --format pgn", &tidy).out, tidy);
}

#[test]
fn a_comment_that_begins_like_json_stays_a_comment() {
    let game: Game = "1. wS1 ; \"plan\": attack\n2. bS1 wS1-\n".parse().unwrap();
    let written = game.to_text(Format::Pgn);
    assert!(written.contains("{ 'plan': attack }"), "{written}");
    assert_eq!(written.parse::<Game>().unwrap().to_text(Format::Pgn), written);
}

#[test]
fn the_deepest_side_lines_fit_in_half_of_the_stack_that_windows_gives() {
    let deep = format!("1. wS1 {}{}\n", "( 1. wG1 ".repeat(128), ")".repeat(128));
    let through_pgn_and_json = move || {
        let game: Game = deep.parse().unwrap();
        [Format::Pgn, Format::JsonLines].map(|format| {
            let again: Game = game.to_text(format).parse().unwrap();
            again.to_text(Format::Pgn).matches("wG1").count()
        })
    };
    let thread = std::thread::Builder::new().stack_size(512 << 10).spawn(through_pgn_and_json);
    assert_eq!(thread.unwrap().join().unwrap(), [128, 128]);
}

#[test]
fn a_side_line_is_numbered_as_its_game_is() {
    let text = "1. wA3 2. bG2 wA3- 3. wA1 -wA3 (3. wA2 /wA3 4. bG1 bG2-) (on time)\n";
    assert!(
        pipe("convert -", text)
            .out
            .ends_with("3. wA2 -wA1\n{ on time }\n( 3. wA2 /wA1 4. bG2 bG1- )\n")
    );
}

#[test]
fn an_illegal_side_line_is_a_warning_and_is_kept_as_text() {
    let text = ANNOTATED.replace("4. bQ bS1- (", "4. bQ wS1/ (");
    assert_eq!(warnings(&text), ["valid illegal-side-line"]);
    let report = pipe("validate -", &text).ok().out;
    assert!(report.contains("-:8:") && report.contains("touches-enemy"), "{report}");
    let converted = pipe("convert -", &text);
    assert!(
        converted.out.contains("3. wA1 -wS1!? { 4. bQ wS1/ fine (4. bG1 bS1/ N) } )"),
        "{}",
        converted.out
    );
    assert!(converted.err.contains("cut at its illegal move"));
    assert_eq!(warnings(converted.out), ["valid"]);
}

#[test]
fn the_side_lines_of_a_saved_analysis_are_kept() {
    let node = |id: u8, parent: u8, piece: &str, place: &str| {
        format!(
            r#"{{"node_id": {id}, "parent": {parent}, "value": {{"piece": "{piece}", "position": "{place}"}}}}"#
        )
    };
    let nodes = [
        node(1, 0, "wL", ""),
        node(2, 1, "bP", "wL-"),
        node(3, 1, "bM", "wL-"),
        node(4, 3, "wQ", "-wL"),
        node(5, 3, "wA1", "-wL"),
    ];
    let analysis = format!(r#"{{"tree": {{"nodes": [{{"node_id": 0}}, {}]}}}}"#, nodes.join(", "));
    let pgn = pipe("convert -", analysis).out;
    assert!(pgn.ends_with("1. wL\n2. bP wL-\n( 2. bM wL- 3. wQ -wL ( 3. wA1 -wL ) )\n"), "{pgn}");
}

#[test]
fn whatever_convert_drops_it_says() {
    for format in ["sgf", "uhp"] {
        let notes = pipe(&format!("convert - --format {format}"), ANNOTATED).err;
        assert!(
            notes.contains("side lines are lost") && notes.contains("marks such as"),
            "{notes}"
        );
    }
    let folder = Folder::new();
    let notes = folder.write("a.pgn", ANNOTATED).run("convert a.pgn --out-dir out").ok().err;
    assert!(notes.contains("side lines are left out") && notes.contains("written as comments"));
    let for_viewers = folder.read("out/00001-game.pgn");
    assert!(for_viewers.contains(
        "1. wS1\n{ ! }\n2. bS1 wS1-\n{ += } { one } { two }\n3. wQ -wS1\n{ ?? } { $18 }\n4."
    ));
    assert_eq!(exported(for_viewers, "moves"), exported(ANNOTATED, "moves"));
}
