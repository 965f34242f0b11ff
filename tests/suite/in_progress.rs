//! A game that is played move by move.

use fastrand::Rng;
use hivetool::{
    Annotation, Color, Decision, Ending, Format, Game, GameInProgress, MoveKind, Outcome, Record,
    Repetition, RuleSet, Rules, Variant, Violation,
};

use crate::model::Model;

fn play(game: &mut GameInProgress, moves: &str) {
    for text in moves.split(';') {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
}

fn game_of(moves: &str) -> GameInProgress {
    let mut game = GameInProgress::new(Variant::BASE, Rules::default());
    play(&mut game, moves);
    game
}

/// The game, after a check that it is what its own text reads back as.
fn finished(game: &GameInProgress) -> Game {
    let game = game.to_game();
    for format in [Format::Pgn, Format::JsonLines] {
        let read: Game = game.to_text(format).parse().unwrap();
        assert_eq!(read.to_text(Format::JsonLines), game.to_text(Format::JsonLines));
        assert!(read.annotations().eq(game.annotations()) && read.moves().eq(game.moves()));
    }
    game
}

#[test]
fn model_agrees_on_repetition_while_moves_are_played_and_taken_back() {
    let mut repetitions = 0;
    for seed in 0..24 {
        let mut random = Rng::with_seed(seed);
        let is_symmetric = seed % 2 == 0;
        let sense = if is_symmetric { Repetition::Symmetric } else { Repetition::Fixed };
        let rules = Rules::new(RuleSet::Standard, sense);
        let mut game = GameInProgress::new(Variant::BASE, rules);
        let mut models = vec![Model::new(Variant::BASE, false)];
        let mut keys = vec![models[0].key(is_symmetric)];
        for _ in 0..80 {
            if random.u8(..4) == 0 && game.undo().is_some() {
                models.pop();
                keys.pop();
            } else {
                let mut model = models[game.plies()].clone();
                // Two queens alone soon repeat themselves.
                let mut moves = model.moves();
                moves.retain(|legal| legal.0.bug() == hivetool::Bug::Queen);
                let chosen = random.choice(moves).unwrap();
                play(&mut game, &model.spell(chosen, 0));
                model.play(Some(chosen));
                keys.push(model.key(is_symmetric));
                models.push(model);
            }
            let occurrences = keys.iter().filter(|&key| Some(key) == keys.last()).count();
            assert_eq!(game.is_repeated(), occurrences >= 3, "{game}");
            repetitions += usize::from(game.is_repeated());
            let read = format!("{game}\n").parse::<Record>().unwrap().replay(rules).unwrap();
            let facts = |game: Game| (game.repetition_ply(), game.ending(), game.result());
            assert_eq!(facts(game.to_game()), facts(read), "{game}");
        }
    }
    assert!(repetitions > 100);
}

#[test]
fn a_repetition_ends_a_tournament_game_until_it_is_taken_back() {
    let rules = Rules::new(RuleSet::Tournament, Repetition::Fixed);
    let mut game = GameInProgress::new(Variant::BASE, rules);
    play(&mut game, "wS1;bS1 wS1-;wQ -wS1;bQ bS1-");
    for _ in 0..2 {
        play(&mut game, "wQ \\wS1;bQ bS1/;wQ -wS1;bQ bS1-");
    }
    assert_eq!(
        (game.outcome(), finished(&game).ending()),
        (Some(Outcome::Draw), Ending::Repetition)
    );
    assert_eq!(game.play(game.position().legal_moves()[0]), Err(Violation::GameOver));
    assert_eq!(game.decide(Decision::Agreement), Err(Violation::GameOver));
    game.undo();
    assert_eq!((game.outcome(), game.to_game().repetition_ply()), (None, None));
}

#[test]
fn a_decision_ends_the_game_until_it_is_withdrawn() {
    let [white, black] = Color::ALL.map(Outcome::Win);
    let decisions = [
        (Decision::Resignation(Color::White), black, Ending::Resignation),
        (Decision::Timeout(Color::Black), white, Ending::Timeout),
        (Decision::Agreement, Outcome::Draw, Ending::Agreement),
        (Decision::Declared(white), white, Ending::Declared),
    ];
    let mut game = game_of("wS1;bS1 wS1-");
    for (decision, outcome, ending) in decisions {
        game.decide(decision).unwrap();
        assert_eq!(game.play(game.position().legal_moves()[0]), Err(Violation::GameOver));
        assert_eq!((finished(&game).result(), game.to_game().ending()), (Some(outcome), ending));
        game.rewind(usize::MAX);
        assert_eq!((game.plies(), finished(&game).ending()), (2, Ending::Unfinished));
    }
}

#[test]
fn tags_fill_the_game_or_are_refused() {
    let mut game = game_of("wS1");
    game.set_player(Color::Black, " bo ");
    let tags = [("White", "ann"), ("blackelo", "1500"), ("Date", "9 March 2024"), ("Round", "1")];
    for (name, value) in tags.into_iter().chain([("Round", "2"), ("Round", "")]) {
        game.set_tag(name, value).unwrap();
    }
    let unreadable = [("", "x"), ("a b", "x"), ("Date", "03/09/2024"), ("WhiteElo", "high")];
    let implied = [("Result", "1-0"), ("GameType", "Base+M"), ("Termination", "timeout")];
    for (name, value) in unreadable.into_iter().chain(implied) {
        assert!(game.set_tag(name, value).is_err(), "{name}");
    }
    let game = finished(&game);
    assert_eq!(Color::ALL.map(|color| game.player(color)), [Some("ann"), Some("bo")]);
    assert_eq!(game.rating(Color::Black), Some(1500.0));
    assert_eq!(game.date().unwrap().to_string(), "2024-03-09");
    assert!(game.tags().eq([("Round", "2")]) && game.tag("round") == Some("2"));
}

#[test]
fn annotations_follow_their_plies_and_pieces_are_renumbered_in_every_line() {
    let mut game = GameInProgress::new(Variant::BASE, Rules::default());
    game.add_comment("start");
    play(&mut game, "wA3;bS2 wA3-");
    game.add_comment("second");
    game.add_mark("?!".parse().unwrap());
    let mut side = game.clone();
    let mut inner = game.clone();
    play(&mut game, "wG2 -wA3;bQ bS2-");
    game.add_comment("taken back");
    game.undo();
    play(&mut side, "wA1 \\wA3;bS1 bS2-");
    play(&mut inner, "wA1 \\wA3;bG3 bS2/");
    inner.add_comment("inner");
    side.add_side_line(&inner).unwrap();
    game.add_side_line(&side).unwrap();
    assert_eq!(game.to_string(), "Base;InProgress;Black[2];wA3;bS2 wA3-;wG2 -wA3");

    let game = finished(&game);
    let expected = "{ start }\n1. wA1\n2. bS1 wA1-?!\n{ second }\n3. wG1 -wA1\n\
                    ( 3. wA2 \\wA1 4. bS2 bS1- ( 4. bG1 bS1/ { inner } ) )\n";
    assert!(game.to_text(Format::Pgn).ends_with(expected), "{}", game.to_text(Format::Pgn));
    let Some((3, Annotation::SideLine(line))) = game.annotations().last() else { panic!() };
    assert_eq!(game.position_after(2).spell(line.moves().next().unwrap()), "wA2 \\wA1");
    assert!(matches!(line.annotations().next(), Some((4, Annotation::SideLine(_)))));
}

#[test]
fn a_side_line_must_fork_from_the_game_and_be_readable() {
    let code = |other| game_of("wS1").add_side_line(&other).unwrap_err().code();
    assert_eq!(code(game_of("wS1;bS1 wS1-")), "other-game");
    let mut expanded = GameInProgress::new(Variant::FULL, Rules::default());
    play(&mut expanded, "wM");
    assert_eq!(code(expanded), "other-game");

    let mut nested = game_of("wG1");
    for first in ["wA1", "wG1"].into_iter().cycle().take(128) {
        let mut outer = game_of(first);
        outer.add_side_line(&nested).unwrap();
        nested = outer;
    }
    finished(&nested);
    assert_eq!(code(nested), "limit");
}

/// At some ply, moves begin to go to and fro. In some games that is where a history becomes long.
#[test]
fn a_game_with_moves_taken_back_is_the_game_of_the_moves_that_stand() {
    let mut random = Rng::with_seed(34);
    let mut long_repetitions = 0;
    for (round, first_return) in
        [20, 20, 142, 142, 144, 144, 146, 146, 148, 200].into_iter().enumerate()
    {
        let sense = [Repetition::Symmetric, Repetition::Fixed][round % 2];
        let rules = Rules::new(RuleSet::Standard, sense);
        let mut game = GameInProgress::new(Variant::FULL, rules);
        let mut ids = vec![game.position().id()];
        for _ in 0..500 {
            if random.u8(..12) == 0 && game.plies() > 10 {
                game.rewind(game.plies() - random.usize(1..7));
                ids.truncate(game.plies() + 1);
            } else if game.outcome().is_none() {
                // A placement that is refused must leave the history as it is.
                let climb = game.position().parse_move("wB2 wQ");
                let refused = climb.ok().filter(|&climb| game.position().kind_of(climb).is_err());
                assert!(refused.is_none_or(|climb| game.play(climb).is_err()));
                let mut legal = game.position().legal_moves();
                random.shuffle(&mut legal);
                let may_return = game.plies() > first_return;
                let wants_placement = game.plies() < 18 || may_return && random.u8(..60) == 0;
                let returns = may_return && random.u8(..8) > 0;
                legal.sort_by_cached_key(|&legal| {
                    let places = game.position().kind_of(legal) == Ok(MoveKind::Place);
                    let is_recent = game.moves().rev().take(4).any(|played| played == legal);
                    (places != wants_placement, is_recent != returns)
                });
                game.play(legal[0]).unwrap();
                ids.push(game.position().id());
            }
            let is_repeated = ids.iter().filter(|&id| Some(id) == ids.last()).count() >= 3;
            assert!(game.is_repeated() == is_repeated || sense == Repetition::Fixed, "{game}");
            if is_repeated || game.is_repeated() {
                let mut fresh = GameInProgress::new(Variant::FULL, rules);
                game.moves().for_each(|played| fresh.play(played).unwrap());
                let state =
                    |game: &GameInProgress| (game.is_repeated(), game.to_game().repetition_ply());
                assert_eq!((game.position(), state(&game)), (fresh.position(), state(&fresh)));
                long_repetitions += usize::from(first_return > 100);
            }
        }
        let mut trail = game.trail();
        assert_eq!(std::iter::from_fn(|| trail.undo()).count(), game.plies());
        assert_eq!(trail.position(), &game.start());
        let image = game.oriented(5);
        assert_eq!((image.position(), image.plies()), (&game.oriented_position(5), game.plies()));
    }
    assert!(long_repetitions > 30, "{long_repetitions}");
}
