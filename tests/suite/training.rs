//! Policy targets, orientations, and lists of positions.

use std::collections::{BTreeSet, HashSet};

use hivetool::{Move, Position};

use crate::export::check_positions;
use crate::features::move_of;
use crate::support::{Folder, Row, after, pipe, run, sample_games};

fn legal_actions(row: &Row) -> Vec<usize> {
    row["legal_actions"].split_terminator(';').map(|number| number.parse().unwrap()).collect()
}

#[test]
fn actions_name_the_same_moves_in_the_position_string() {
    let rows =
        run("export data/site.json tests/cases/rules --columns default,action,legal_actions")
            .ok()
            .rows();
    for row in &rows {
        let position: Position = row["position"].parse().unwrap();
        let named = |action| position.move_of_action(action).unwrap();
        let legal: HashSet<_> = legal_actions(row).into_iter().map(named).collect();
        assert_eq!(legal, position.legal_moves().into_iter().collect());
        assert_eq!(legal.len(), legal_actions(row).len());
        let played = row["action"].parse().map(|action| position.spell(named(action)));
        assert_eq!(played.unwrap_or_default(), row["move"]);
    }
    assert!(rows.iter().any(|row| row["action"] == "5488"));
    assert_eq!(Move::ACTIONS, 5489);
    let numbers =
        pipe("export - --columns action", "Base;wS1;bQ wS1/;wB1 /wS1;bA1 bQ-;wQ -wB1\n").out;
    assert_eq!(numbers, "action\n209\n2756\n597\n4410\n24\n\"\"\n");
    let position: Position = "Base:b:wS1".parse().unwrap();
    assert_eq!([0, 5488, usize::MAX].map(|action| position.move_of_action(action)), [None; 3]);
}

#[test]
fn moves_that_a_symmetry_makes_equal_get_one_label() {
    let games =
        ["wL-", "wL/", "wL\\", "-wL", "/wL", "\\wL"].map(|at| format!("Base+MLP;wL;bP {at}\n"));
    let rows =
        pipe("export - --canonical --columns ply,move,action,legal_actions", games.concat()).rows();
    let replies: Vec<_> = rows.iter().filter(|row| row["ply"] == "1").collect();
    assert!(replies.len() == 6 && replies.iter().all(|row| *row == replies[0]));
    assert_eq!(legal_actions(replies[0]).len(), 8);
    for position in sample_games().iter().step_by(10).flat_map(|game| game.positions().take(14)) {
        let image = position.canonical();
        let moves = position.legal_moves();
        for &legal in &moves {
            assert_eq!(
                after(&image, position.canonical_move(legal)).id(),
                after(&position, legal).id()
            );
        }
        let labels = |of: &Position| -> HashSet<_> {
            of.legal_moves().into_iter().map(|legal| of.canonical_move(legal)).collect()
        };
        assert_eq!(labels(&position), labels(&image), "{position}");
    }
}

#[test]
fn the_twelve_orientations_are_whole_games() {
    let flags = "data/site.json --columns all --frame game";
    let played = run(&format!("export {flags}")).rows();
    let turned = run(&format!("export {flags} --augment")).rows();
    assert_eq!(turned.len(), 12 * played.len());
    for orientation in 0..12 {
        let rows: Vec<_> = turned.iter().skip(orientation).step_by(12).take(300).cloned().collect();
        check_positions(&rows);
        for ((row, own), next) in rows.iter().zip(&played).zip(&rows[1..]) {
            assert_eq!(
                (&row["orientation"], &row["position_id"]),
                (&orientation.to_string(), &own["position_id"])
            );
            assert!(orientation > 0 || own.iter().all(|(name, value)| row[name] == *value));
            if let Some((piece, (q, r))) = move_of(row) {
                assert_eq!(
                    [&next[&format!("{piece}_q")], &next[&format!("{piece}_r")]],
                    [&q.to_string(), &r.to_string()]
                );
                assert!(
                    piece.to_string() == "wQ"
                        || row["wQ_q"] == next["wQ_q"] && row["wQ_r"] == next["wQ_r"]
                );
            }
        }
    }
    let images: BTreeSet<_> = turned[12 * 20..12 * 21].iter().map(|row| &row["position"]).collect();
    assert_eq!(images.len(), 12);
    run("export data --canonical --frame game").refused("leave one out");
    run("export data --columns orientation").refused("without --augment");
}

#[test]
fn a_list_of_positions_gives_the_facts_that_they_have_in_a_game() {
    let columns = "position side_to_move position_id legal_moves pinned rings white_mobility wQ_q";
    let flags = format!("--columns {}", columns.replace(' ', ","));
    let games = run(&format!("export data/site.json {flags}")).ok();
    let folder = Folder::new();
    folder.write(
        "mine/list.txt",
        format!("# mine\n\n{}\r\n", games.columns("position").join("\r\n")),
    );
    for input in ["mine/list.txt", "mine"] {
        assert_eq!(folder.run(&format!("export {input} {flags}")).ok().out, games.out);
    }
    let mixed = pipe("export - --verbose", "Base:b:wS1\nBase:w:wQ.bQ\nBase:w:wQbQ\n").ok();
    assert_eq!(
        mixed.columns("index position ply result"),
        ["1 Base:b:wS1 0 unknown", "3 Base:w:wQbQ 0 unknown"]
    );
    assert!(mixed.err.contains("-:2") && mixed.err.contains("one hive"), "{}", mixed.err);
    assert_eq!(pipe("validate -", "Base:b:wS1\n").status, 1);
}

#[test]
fn rows_do_not_depend_on_the_threads() {
    let folder = Folder::with_copies(&["data"]);
    for flags in [
        "export data --unique --columns all -o out.parquet",
        "export data --sample 0.5 -o out.csv",
        "tactics data/site.json -o out.csv",
    ] {
        let [one, three] = [1, 3].map(|threads| {
            folder.run(&format!("{flags} --threads {threads}")).ok();
            std::fs::read(folder.path(flags.rsplit(' ').next().unwrap())).unwrap()
        });
        assert!(one == three && one.len() > 1000, "{flags}");
    }
}
