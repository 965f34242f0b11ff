//! `GameTree`: its edits, its history, and what it reads and writes.

use std::time::Duration;

use fastrand::Rng;
use hivetool::analysis::{ReviewOptions, review};
use hivetool::{
    Arrow, Color, Decision, EditError, Format, Game, GameTree, Hex, NodeId, Outcome, Rules, Variant,
};

use crate::support::{ROOT, exported, pipe, sample_games};

/// Pieces of comments, most of which mean something to some reader.
#[rustfmt::skip]
pub const SCRAPS: [&str; 32] = [
    "word", " ", "\n", "\r\n", "\r", "\t", "{", "}", "[", "]", "(", ")", "\"", "\"a\": ", "\\", "\\\\", ";",
    "[%clk 0:01:00]", "[%br]", "[White \"x\"]", "[b]", "<br>", "&amp;", "> ", "1. wS1", "1-0", "White 51%",
    "Drawn", "Better was wS1 (50% for White).", "Zoë\u{202e}", "\0", "\u{a0}",
];

pub fn random_comment(random: &mut Rng) -> String {
    (0..random.usize(..6)).map(|_| SCRAPS[random.usize(..SCRAPS.len())]).collect()
}

fn play(tree: &mut GameTree, from: NodeId, moves: &str) -> NodeId {
    moves.split(';').fold(from, |id, text| {
        let played = tree.position(id).unwrap().parse_move(text).unwrap();
        tree.add_variation(id, played).unwrap()
    })
}

fn all_nodes(tree: &GameTree) -> Vec<NodeId> {
    let mut ids = Vec::new();
    let mut waiting = vec![NodeId::ROOT];
    while let Some(id) = waiting.pop() {
        ids.push(id);
        waiting.extend(tree.node(id).unwrap().children());
    }
    ids
}

/// All that a tree holds, without its ids.
fn contents(tree: &GameTree) -> String {
    let describe = |id| {
        let node = tree.node(id).unwrap();
        let shape = (node.ply(), node.played(), tree.is_engine_line(id));
        format!("{shape:?} {:?} {:?}\n", node.introduction(), node.notes())
    };
    let game = tree.to_game();
    let header = (game.plies(), game.white(), game.tag("Title"), game.result(), tree.decision());
    all_nodes(tree).into_iter().map(describe).collect::<String>() + &format!("{header:?}")
}

fn edit_at_random(tree: &mut GameTree, random: &mut Rng) -> Result<(), EditError> {
    let id = random.choice(all_nodes(tree)).unwrap();
    let cell = |random: &mut Rng| Hex::new(random.i16(-2..5), random.i16(-2..5));
    match random.u8(..14) {
        0 => tree.remove(id),
        1 => tree.promote(id).map(drop),
        2 => tree.promote_to_main(id),
        3 | 4 => tree.annotate(id, |notes| notes.comments.push(random_comment(random))),
        5 => {
            let mark = random.choice(["!", "??", "$4", "±", "N"]).unwrap().parse().unwrap();
            tree.annotate(id, |notes| notes.marks.push(mark))
        }
        6 => tree.annotate(id, |notes| {
            notes.arrows.push(Arrow { from: cell(random), to: cell(random) });
            notes.clock = Some(Duration::from_millis(random.u64(..9_000_000)));
        }),
        7 => tree.set_tag(random.choice(["White", "Title"]).unwrap(), &random_comment(random)),
        8 => {
            let declared = Decision::Declared(Outcome::Win(Color::Black));
            let decisions = [Decision::Agreement, Decision::Timeout(Color::White), declared];
            tree.decide(random.choice(decisions).filter(|_| random.bool()))
        }
        9 if random.u8(..4) == 0 => {
            review(&tree.to_game(), &ReviewOptions::new().nodes(20)).annotate(tree)
        }
        _ => match random.choice(tree.position(id)?.legal_moves()) {
            Some(legal) => tree.add_variation(id, legal).map(drop),
            None => Ok(()),
        },
    }
}

#[test]
fn after_any_edit_a_tree_reads_back_as_itself_and_the_edit_can_be_undone() {
    let mut random = Rng::with_seed(32);
    for game in sample_games().iter().filter(|game| game.plies() < 40).take(12) {
        let mut tree = if random.bool() {
            GameTree::from(game)
        } else {
            GameTree::new(game.variant(), Rules::default())
        };
        for _ in 0..150 {
            let before = contents(&tree);
            let is_made = edit_at_random(&mut tree, &mut random).is_ok();
            let after = contents(&tree);
            assert!(is_made || after == before);
            for text in [tree.to_string(), tree.to_game().to_text(Format::JsonLines)] {
                let read: GameTree = text.parse().unwrap_or_else(|fault| panic!("{fault}\n{text}"));
                let read = contents(&read);
                assert_eq!(read.lines().zip(after.lines()).find(|(a, b)| a != b), None, "{text}");
                assert_eq!(read.len(), after.len(), "{text}");
            }
            if after != before {
                assert!(tree.undo() && contents(&tree) == before);
                assert!(tree.redo() && contents(&tree) == after);
            }
        }
    }
}

#[test]
fn a_result_never_cuts_a_game_short() {
    let mut tree = GameTree::new(Variant::BASE, Rules::default());
    tree.decide(Some(Decision::Resignation(Color::Black))).unwrap();
    let second = play(&mut tree, NodeId::ROOT, "wS1;bS1 wS1-");
    play(&mut tree, second, "wG1 -wS1");
    tree.undo();
    let mut tree: GameTree = tree.to_string().parse().unwrap();
    let second = tree.main_line()[2];
    play(&mut tree, second, "wA3 -wS1;bQ bS1-");
    let expected = ["white resignation wS1;bS1 wS1-;wA1 -wS1;bQ bS1-"];
    assert_eq!(exported(tree.to_string(), "result ending moves"), expected);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let won = sample_games().into_iter().find(|game| game.ending() == hivetool::Ending::Surround);
    let mut tree = GameTree::from(&won.unwrap());
    let before = tree.to_string();
    let refusal = tree.edit(|tree| {
        tree.set_tag("White", "somebody")?;
        tree.set_tag("Date", "2024-02-30")
    });
    assert!(matches!(refusal, Err(EditError::Tag(_))));
    assert!(matches!(tree.decide(Some(Decision::Agreement)), Err(EditError::Contradiction(_))));
    assert!(matches!(tree.remove(NodeId::ROOT), Err(EditError::NoSuchNode)));
    assert!(tree.to_string() == before && !tree.can_undo());
}

#[test]
fn moves_in_a_line_of_the_review_outlast_the_next_review() {
    let game = sample_games().remove(1);
    let mut tree = GameTree::from(&game);
    review(&game, &ReviewOptions::new().nodes(20)).annotate(&mut tree).unwrap();
    let first = all_nodes(&tree).into_iter().find(|&id| tree.is_engine_line(id)).unwrap();
    let legal = tree.position(first).unwrap().legal_moves()[0];
    let own = tree.add_variation(first, legal).unwrap();
    let moves = tree.moves_to(own).unwrap();

    let mut tree: GameTree = tree.to_string().parse().unwrap();
    let deeper = review(&game, &ReviewOptions::new().nodes(100));
    deeper.annotate(&mut tree).unwrap();
    let once = tree.to_string();
    deeper.annotate(&mut tree).unwrap();
    assert_eq!(tree.to_string(), once);
    assert!(all_nodes(&tree).into_iter().any(|id| tree.moves_to(id).unwrap() == moves));
}

#[test]
fn the_reviews_of_earlier_releases_become_data() {
    for name in ["reviewed.pgn", "reviewed-with-replies.pgn", "reviewed-as-data.pgn"] {
        let text = std::fs::read_to_string(format!("{ROOT}/tests/stored/{name}")).unwrap();
        let tree: GameTree = text.parse().unwrap();
        for &id in &tree.main_line()[1..] {
            let notes = tree.node(id).unwrap().notes();
            assert!(notes.comments.is_empty() && notes.marks.is_empty(), "{name}: {notes:?}");
            let note = notes.review.as_ref().unwrap();
            assert_eq!(note.mark.is_some(), note.text.contains("Better was"));
            assert!(note.chance.is_some());
        }
        let lines = all_nodes(&tree).into_iter().filter(|&id| tree.is_engine_line(id));
        assert_eq!(lines.count(), text.matches("\n( ").count(), "{name}");
        let marks = |text: String| pipe("export - --columns move,marks", text).ok().out;
        assert_eq!(marks(tree.to_string()), marks(text));
    }
}

#[test]
fn comments_that_the_board_of_1_2_ran_together_come_apart() {
    let text = "[GameType \"Base\"]\n1. wS1 { Mine. White 51% White 51% }\n2. bG1 wS1-?\n\
        { Hm. Mistake. Better was bA1 wS1- (49% for Black). White 63% } ( 2. bA1 wS1- )\n";
    let tree: GameTree = text.parse().unwrap();
    let [_, first, second] = tree.main_line()[..] else { panic!("{tree}") };
    let [first, second] = [first, second].map(|id| tree.node(id).unwrap().notes());
    assert_eq!([first.comment(), second.comment()], ["Mine.", "Hm."]);
    let note = second.review.as_ref().unwrap();
    assert_eq!((note.chance, note.mark.as_ref().unwrap().as_str()), (Some(0.63), "?"));
}

#[test]
fn commands_are_kept_in_every_format_with_comments_and_are_no_prose() {
    let comment = "{ [%clk 0:04:57.5] [%emt 0:00:07] [%arrow 0,0 1,-1] [%eval 0.3] Too slow. }";
    let text = format!("[GameType \"Base\"]\n\n1. wS1\n{comment}\n");
    let game: Game = text.parse().unwrap();
    for format in [Format::Pgn, Format::JsonLines, Format::Sgf] {
        let tree: GameTree = game.to_text(format).parse().unwrap();
        assert!(tree.to_string().contains(comment), "{tree}");
        let notes = tree.node(tree.main_line()[1]).unwrap().notes();
        assert_eq!(notes.clock, Some(Duration::from_millis(297_500)));
    }
    let rows = pipe("export - --rows games --columns comment", text).ok();
    assert_eq!(rows.columns("comment"), ["Too slow."]);
}

#[test]
fn side_lines_that_could_not_be_read_back_are_refused() {
    let mut tree = GameTree::from_position("Base:w:wA1wQbQbA1".parse().unwrap(), Rules::default());
    let mut id = NodeId::ROOT;
    let refusal = loop {
        let legal = tree.position(id).unwrap().legal_moves();
        let moves = legal
            .iter()
            .filter(|legal| ["wA1", "bA1"].map(|name| name.parse().ok()).contains(&legal.piece()));
        let [first, second] = moves.chain(&legal).copied().take(2).collect::<Vec<_>>()[..] else {
            panic!("{tree}")
        };
        tree.add_variation(id, first).unwrap();
        match tree.add_variation(id, second) {
            Ok(next) => id = next,
            Err(refusal) => break refusal,
        }
    };
    assert!(matches!(refusal, EditError::TooLarge), "{refusal}");
    assert_eq!(tree.to_string().parse::<GameTree>().unwrap().to_string(), tree.to_string());
}

#[test]
fn an_undo_within_an_edit_does_nothing() {
    let mut tree: GameTree = "[GameType \"Base\"] 1. wS1 2. bG1 wS1-".parse().unwrap();
    let whole = tree.to_string();
    tree.remove(tree.main_line()[2]).unwrap();
    tree.edit(|tree| {
        assert!(!tree.undo());
        tree.remove(tree.main_line()[1])
    })
    .unwrap();
    assert!(tree.undo() && tree.undo());
    assert_eq!(tree.to_string(), whole);
}
