//! Each limit refuses only the game that passes it, and names itself.

use crate::containers::{gzip, tar, zip};
use crate::support::{Folder, SHORT, case, pipe, verdicts};

const LIMIT: &str = "unreadable  limit";

#[test]
fn a_game_or_line_may_have_16_mib() {
    let pgn = case("formats/claimed-result.pgn");
    let sgf = case("formats/pass.sgf");
    let long = "x".repeat(17 << 20);
    let oversize = [
        (SHORT, format!("Base;{long}\n")),
        (SHORT, format!("{long}\n")),
        (SHORT, long.replace('x', " ")),
        (&pgn, pgn.replace("ann", &long)),
        (&pgn, pgn.replace("5. ", &format!("{{ {long} }}\n5. "))),
        (&sgf, sgf.replace("VV[1]", &format!("C[{long}]"))),
    ];
    for (good, bad) in oversize {
        let intact = verdicts(good).concat();
        assert_eq!(
            verdicts(format!("{good}\n{bad}\n{good}")),
            [&intact, LIMIT, &intact],
            "{}",
            &bad[..30]
        );
    }
    assert!(pipe("validate -", &long).out.contains("16 MiB"));
    assert_eq!(verdicts(pgn.replace("ann", &long[..15 << 20])), ["valid 14"]);
}

#[test]
fn a_game_may_have_100_000_plies() {
    let game =
        |plies: usize| format!("Base;wQ;bQ wQ-{}\n", ";wQ \\bQ;bQ wQ-".repeat(plies / 2 - 1));
    assert_eq!(
        verdicts(game(100_000) + &game(100_002) + SHORT),
        ["valid 100000", LIMIT, "valid 6"]
    );
}

#[test]
fn archives_may_nest_four_deep() {
    type Wrap = fn(&[u8]) -> Vec<u8>;
    let wraps: [Wrap; 3] =
        [gzip, |bytes| zip(&[("a", bytes)]), |bytes| gzip(&tar(&[("a", bytes)]))];
    for wrap in wraps {
        let nested = |depth| (0..depth).fold(SHORT.as_bytes().to_vec(), |bytes, _| wrap(&bytes));
        assert_eq!([verdicts(nested(4)), verdicts(nested(5))], [["valid 6"], [LIMIT]]);
    }
}

#[test]
fn side_lines_and_json_may_nest_128_deep() {
    let texts = |depth: usize| {
        [
            format!("1. wS1 {}{}\n", "(".repeat(depth), ")".repeat(depth)),
            format!(
                "(;GM[27];P0[1 movedone W wS1 N 13 .]{}{}",
                "(;".repeat(depth - 1),
                ")".repeat(depth)
            ),
            format!(
                "{{\"history\": \"wS1 ;\", \"x\": {}{}}}",
                "[".repeat(depth - 1),
                "]".repeat(depth - 1)
            ),
        ]
    };
    for text in texts(128).iter() {
        assert_eq!(verdicts(text), ["valid 1"], "{text}");
    }
    for text in texts(129).iter().chain(&texts(100_000)) {
        assert_eq!(verdicts(text), [LIMIT]);
    }
}

#[test]
fn an_archive_may_unpack_to_256_mib_or_1000_times_its_size() {
    let comments = format!("#{}\n", "x".repeat(1 << 20));
    let bomb = gzip(&gzip(comments.as_bytes()).repeat(300));
    let folder = Folder::new();
    folder.write("in/a.pgn.gz", bomb).write("in/b.txt", SHORT);
    let run = folder.run("validate in --format csv");
    assert_eq!(run.columns("status error_code"), ["unreadable limit", "valid"]);
    assert!(run.out.contains("1,000 times"), "{}", run.out);
}
