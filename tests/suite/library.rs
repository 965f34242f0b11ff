//! Positions, cells and moves as a library user sees them, against the slow model.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use fastrand::Rng;
use hivetool::{
    Bug, Color, Game, Hex, Move, MoveKind, Piece, PieceSet, Position, RuleSet, Trail, Variant,
    Violation,
};

use crate::model::{self, Model, all_pieces};
use crate::support::{after, random_game};

fn hex((q, r): model::Hex) -> Hex {
    Hex::new(q as i16, r as i16)
}

/// Plays seeded games on both by coordinates alone, and lets `compare` see each position.
fn play_by_coordinates(games: u64, mut compare: impl FnMut(&Model, &Position, &mut Rng)) {
    let variants = Variant::ALL.into_iter().flat_map(|variant| [Variant::FULL, variant]).cycle();
    for (seed, variant) in (0..games).zip(variants) {
        let mut random = Rng::with_seed(seed);
        let mut model = Model::new(variant, false);
        let mut position = Position::new(variant, RuleSet::Standard);
        for _ in 0..80 {
            compare(&model, &position, &mut random);
            if position.outcome().is_some() {
                break;
            }
            // Choosing the piece first keeps ants from making most of the moves.
            let mut moves = model.moves();
            let piece = random.choice(moves.iter().map(|legal| legal.0).collect::<BTreeSet<_>>());
            moves.retain(|legal| Some(legal.0) == piece);
            let chosen = random.choice(moves);
            let played = chosen.map(|(piece, to)| position.move_to(piece, hex(to)).unwrap());
            position.play(played.unwrap_or(Move::PASS)).unwrap();
            model.play(chosen);
        }
    }
}

#[test]
fn model_agrees_on_cells_stacks_and_hands() {
    let mut tallest = 0;
    play_by_coordinates(16, |model, position, _| {
        for cell in model.cells() {
            let stack = model.stacks.get(&cell).cloned().unwrap_or_default();
            assert_eq!(position.stack_at(hex(cell)).collect::<Vec<_>>(), stack);
            assert_eq!(position.top_at(hex(cell)), stack.last().copied());
            assert!((0..).zip(&stack).all(|(level, &p)| position.level_of(p) == Some(level)));
            tallest = tallest.max(stack.len());
        }
        for piece in all_pieces() {
            let place = model.place_of(piece);
            let is_in_hand = place.is_none() && position.variant().has(piece.bug());
            assert_eq!(position.hex_of(piece), place.map(hex));
            assert_eq!(position.level_of(piece).is_some(), place.is_some());
            assert_eq!(position.placed().contains(piece), place.is_some());
            assert_eq!(position.hand(piece.color()).contains(piece), is_in_hand);
        }
        let rests = model.key(false).1.into_values().flatten().any(|(.., rests)| rests);
        assert_eq!(position.resting_piece().is_some(), rests);
    });
    assert!(tallest >= 3);
}

#[test]
fn model_agrees_on_the_origin_target_and_kind_of_each_move() {
    let mut kinds = HashSet::new();
    let mut listed = Vec::new();
    play_by_coordinates(16, |model, position, _| {
        position.legal_moves_into(&mut listed);
        assert_eq!(listed, position.legal_moves());
        for (piece, to) in model.moves() {
            let legal = position.move_to(piece, hex(to)).unwrap();
            assert_eq!(Ok(legal), position.parse_move(&model.spell((piece, to), 0)));
            assert_eq!(position.origin_of(legal), model.place_of(piece).map(hex));
            assert_eq!(position.target_of(legal), Some(hex(to)));
            let is_own = piece.color() == position.side_to_move();
            let kind = match model.place_of(piece) {
                None => MoveKind::Place,
                Some(from) if is_own && model.own_targets(from).contains(&to) => MoveKind::Move,
                Some(_) => MoveKind::Throw,
            };
            assert_eq!(position.kind_of(legal), Ok(kind));
            kinds.insert(kind);
        }
    });
    assert_eq!(kinds.len(), 3);

    let stuck: Position = "Base:w:wQbQbA1".parse().unwrap();
    assert_eq!(stuck.kind_of(Move::PASS), Err(Violation::PassWithMoves));
    let stuck: Position = "Base:w:bA1wQbQ".parse().unwrap();
    stuck.legal_moves_into(&mut listed);
    assert_eq!(listed, [Move::PASS]);
    assert_eq!(stuck.kind_of(Move::PASS), Ok(MoveKind::Pass));
    assert_eq!([stuck.origin_of(Move::PASS), stuck.target_of(Move::PASS)], [None, None]);
}

#[test]
fn a_far_cell_is_empty_and_out_of_reach() {
    // The board wraps round at the first three.
    let ways = [(64, -1), (0, 64), (-4096, 0), (32, 0), (i16::MAX, i16::MIN), (i16::MIN, 1)];
    play_by_coordinates(4, |model, position, random| {
        for (piece, to) in random.choose_multiple(model.moves(), 8) {
            for way in ways.map(|(q, r)| Hex::new(q, r)) {
                assert!(position.move_to(piece, hex(to) + way).is_err(), "{position} {way:?}");
                let far = position.hex_of(piece).unwrap_or_default() + way;
                assert_eq!((position.top_at(far), position.stack_at(far).len()), (None, 0));
            }
        }
    });
    let corners = [Hex::new(i16::MIN, i16::MIN), Hex::new(i16::MAX, i16::MAX)];
    assert_eq!(corners[0].distance(corners[1]), 2 * 65_535);
    for corner in corners.into_iter().chain([Hex::ORIGIN]) {
        assert!(corner.neighbours().iter().all(|&next| (next - corner).distance(Hex::ORIGIN) == 1));
    }
}

#[test]
fn a_foreign_move_is_refused_or_is_a_legal_one() {
    let mut foreign = Vec::new();
    play_by_coordinates(8, |model, position, random| {
        foreign.extend(position.legal_moves());
        let moves = model.moves();
        for candidate in (0..200).filter_map(|_| random.choice(&foreign).copied()) {
            position.spell(candidate);
            if let (Some(piece), Some(to)) = (candidate.piece(), position.target_of(candidate)) {
                let is_first = position.placed().is_empty();
                let to = if is_first { (0, 0) } else { (to.q.into(), to.r.into()) };
                assert_eq!(position.kind_of(candidate).is_ok(), moves.contains(&(piece, to)));
            }
        }
    });
}

#[test]
fn coordinates_stay_consistent_in_a_hive_that_crawls_round_the_board() {
    let game: Game = format!("Base;wQ;bQ wQ-{}\n", ";wQ \\bQ;bQ wQ-".repeat(300)).parse().unwrap();
    for position in game.positions().skip(2) {
        let queens = Color::ALL.map(|color| position.hex_of(Piece::queen(color)).unwrap());
        assert_eq!(queens[0].distance(queens[1]), 1);
        assert_eq!(position.top_at(queens[1]), Some(Piece::queen(Color::Black)));
        let read: Position = position.to_string().parse().unwrap();
        for legal in position.legal_moves() {
            let target = position.target_of(legal).unwrap();
            assert_eq!(position.move_to(legal.piece().unwrap(), target), Ok(legal));
            assert_eq!(
                read.spell(legal.transfer(&position, &read).unwrap()),
                position.spell(legal)
            );
        }
    }
}

#[test]
fn a_move_reaches_the_position_read_from_its_string_by_text_or_by_transfer() {
    let mut mistaken = 0;
    play_by_coordinates(16, |_, position, random| {
        let read: Position = position.to_string().parse().unwrap();
        for legal in random.choose_multiple(position.legal_moves(), 10) {
            let same = legal.transfer(position, &read).unwrap();
            assert_eq!(read.parse_move(&position.spell(legal)), Ok(same));
            let next = after(position, legal);
            assert_eq!(after(&read, same).to_string(), next.to_string());
            assert!(same == legal || read != *position);
            assert_eq!(legal.transfer(position, &next).is_some(), is_shift(position, &next));
            mistaken += usize::from(same != legal && read.kind_of(legal).is_ok());
        }
    });
    assert!(mistaken > 0, "the games must show the trap");
}

fn is_shift(position: &Position, other: &Position) -> bool {
    let rows = |position: &Position| position.to_string().split(':').nth(2).unwrap().to_owned();
    rows(position) == rows(other)
}

#[test]
fn positions_are_equal_if_the_model_finds_the_same_pieces_on_the_same_cells() {
    let mut by_model = HashMap::new();
    let mut by_position = HashMap::new();
    let mut visits = 0;
    play_by_coordinates(4, |model, position, random| {
        for (piece, to) in random.choose_multiple(model.moves(), 6) {
            let next = after(position, position.move_to(piece, hex(to)).unwrap());
            let mut model = model.clone();
            model.play(Some((piece, to)));
            let key = (next.variant(), model.stacks.clone(), model.key(false));
            let first = by_model.len();
            let second = by_position.len();
            assert_eq!(
                by_model.entry(key).or_insert(first),
                by_position.entry(next).or_insert(second)
            );
            visits += 1;
        }
    });
    assert!(by_model.len() < visits);

    let end = |moves: &str| format!("Base;{moves}\n").parse::<Game>().unwrap().position_after(99);
    let one = end("wQ;bQ wQ-;wA1 -wQ;bA1 bQ-;wG1 \\wQ;bG1 bQ/");
    let other = end("wQ;bQ wQ-;wG1 \\wQ;bG1 bQ/;wA1 -wQ;bA1 bQ-");
    let hasher = RandomState::new();
    assert_eq!((&one, hasher.hash_one(&one)), (&other, hasher.hash_one(&other)));
    let parse = |text: &str| text.parse::<Position>().unwrap();
    assert_ne!(parse("Base+P:w:wQwPbQ/.bA1:bA1"), parse("Base+P:w:wQwPbQ/.bA1"));
}

#[test]
fn a_trail_takes_back_whatever_was_played() {
    let mut random = Rng::with_seed(1);
    let mut history = vec![Position::new(Variant::FULL, RuleSet::Standard)];
    let mut trail = Trail::new(history[0].clone());
    assert_eq!(trail.undo(), None);
    for _ in 0..3000 {
        let is_forward = history.len() == 1 || random.usize(..120) > history.len();
        match random.choice(trail.position().legal_moves()).filter(|_| is_forward) {
            Some(legal) => {
                history.push(after(trail.position(), legal));
                trail.play(legal).unwrap();
                assert_eq!(trail.moves().next_back(), Some(legal));
                assert!(legal == Move::PASS || trail.play(legal).is_err());
            }
            None => {
                history.pop();
                trail.undo().unwrap();
            }
        }
        assert_eq!(Some(trail.position()), history.last());
        assert_eq!(trail.position().legal_moves(), history[trail.moves().len()].legal_moves());
    }
}

#[test]
fn a_game_shows_the_positions_that_it_lists() {
    let game = random_game(Variant::FULL, 60, &mut Rng::with_seed(2));
    let mut positions = game.positions();
    let mut moves = game.moves();
    game.for_each_position(|plies, position, next| {
        assert_eq!((positions.next().as_ref(), moves.next()), (Some(position), next));
        assert_eq!(&game.position_after(plies), position);
    });
    assert_eq!(positions.next(), None);
}

#[test]
fn the_lists_of_pieces_agree() {
    let by_kind = |color| {
        let like =
            move |bug: Bug| (1..=bug.count()).map(move |n| Piece::new(color, bug, n).unwrap());
        Bug::ALL.into_iter().flat_map(like)
    };
    assert!(Color::ALL.into_iter().flat_map(by_kind).eq(Piece::ALL));
    assert!(PieceSet::ALL.eq(Piece::ALL) && Piece::ALL.map(Piece::ordinal).into_iter().eq(0..28));
    assert!(all_pieces().into_iter().collect::<PieceSet>() == Variant::FULL.pieces());
    assert_eq!(format!("{:?}", PieceSet::of_bug(Bug::Queen)), "{wQ, bQ}");
}

#[test]
fn the_widest_and_the_tallest_hives_keep_their_strings() {
    let names = Piece::ALL.map(|piece| piece.to_string());
    let diagonal = names.iter().enumerate().map(|(row, name)| ".".repeat(27 - row) + name);
    for rows in [names.concat(), names.join("/"), diagonal.collect::<Vec<_>>().join("/")] {
        let text = format!("Base+MLP:w:{rows}");
        assert_eq!(text.parse::<Position>().unwrap().to_string(), text);
    }
}

#[test]
fn a_selection_adds_to_the_filters_before_it() {
    let mut selection = hivetool::Selection::default();
    selection.player.push("ann".into());
    let archive =
        hivetool::Archive::new(["data"]).query("plies > 60".parse().unwrap()).select(selection);
    let selected = archive.for_each(|_| ()).unwrap().selected();
    let listed = crate::support::run("games data --player ann --min-plies 61 --format csv").rows();
    assert!(selected > 0 && selected == listed.len() as u64);
}
