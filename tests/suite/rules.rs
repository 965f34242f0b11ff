//! The engine against the slow model, against itself, and against known counts.

use std::collections::{BTreeSet, HashMap, HashSet};

use fastrand::Rng;
use hivetool::{
    Color, Ending, Game, Move, Outcome, Piece, Position, Record, Repetition, RuleSet, Rules,
    Variant,
};

use crate::model::{Hex, Model, all_pieces};
use crate::support::{case, run};

/// Plays a seeded game on both, and lets `compare` see each position and choose the next move.
fn play_both(
    variant: Variant,
    seed: u64,
    plies: usize,
    mut compare: impl FnMut(&Model, &Position, &mut Rng) -> Vec<(Piece, Hex)>,
) -> String {
    let mut random = Rng::with_seed(seed);
    let is_tournament = seed % 2 == 1;
    let rule_set = if is_tournament { RuleSet::Tournament } else { RuleSet::Standard };
    let mut model = Model::new(variant, is_tournament);
    let mut position = Position::new(variant, rule_set);
    let mut game = variant.to_string();
    for _ in 0..plies {
        let choices = compare(&model, &position, &mut random);
        if position.outcome().is_some() {
            break;
        }
        // Choosing the piece first keeps ants from making most of the moves.
        let piece = random.choice(choices.iter().map(|choice| choice.0).collect::<BTreeSet<_>>());
        let chosen = random.choice(
            choices.into_iter().filter(|choice| Some(choice.0) == piece).collect::<Vec<_>>(),
        );
        let text = chosen.map_or("pass".to_owned(), |chosen| model.spell(chosen, random.usize(..)));
        position
            .play(position.parse_move(&text).unwrap())
            .unwrap_or_else(|rule| panic!("{game};{text}: {rule}"));
        model.play(chosen);
        game += &format!(";{text}");
    }
    game + "\n"
}

fn resolve(model: &Model, position: &Position, candidate: (Piece, Hex)) -> Move {
    position.parse_move(&model.spell(candidate, 0)).unwrap()
}

#[test]
fn model_agrees_on_legal_moves_and_on_the_rule_that_others_break() {
    let mut codes = BTreeSet::new();
    for (seed, variant) in
        (0..).zip(Variant::ALL.iter().chain(&[Variant::FULL; 3]).cycle().take(44))
    {
        play_both(*variant, seed, 90, |model, position, random| {
            let moves = model.moves();
            let is_lowest = |piece: Piece| {
                let lower = (1..piece.number())
                    .filter_map(|number| Piece::new(piece.color(), piece.bug(), number));
                model.place_of(piece).is_some()
                    || lower.into_iter().all(|other| model.place_of(other).is_some())
            };
            let offered = moves.iter().filter(|legal| is_lowest(legal.0));
            let mut expected: HashSet<_> =
                offered.map(|&legal| resolve(model, position, legal)).collect();
            let outcome = match [Color::White, Color::Black].map(|color| model.is_surrounded(color))
            {
                [false, false] => None,
                [true, true] => Some(Outcome::Draw),
                [is_white, _] => {
                    Some(Outcome::Win(if is_white { Color::Black } else { Color::White }))
                }
            };
            expected.extend((moves.is_empty() && outcome.is_none()).then_some(Move::PASS));
            let listed = position.legal_moves();
            assert_eq!((position.outcome(), listed.len()), (outcome, expected.len()), "{position}");
            assert_eq!(listed.into_iter().collect::<HashSet<_>>(), expected, "{position}");
            assert_eq!(position.perft(1), expected.len() as u64);

            let pieces = all_pieces();
            for piece in random.choose_multiple(pieces, 8) {
                let near = model
                    .place_of(piece)
                    .map(crate::model::neighbours)
                    .and_then(|ring| random.choice(ring));
                let to = near.filter(|_| random.bool()).or(random.choice(model.cells())).unwrap();
                if let Err(rule) = position.clone().play(resolve(model, position, (piece, to))) {
                    assert!(
                        model.faults(piece, to).contains(&rule.code()),
                        "{position}: {} is {rule}",
                        model.spell((piece, to), 0)
                    );
                    codes.insert(rule.code());
                }
            }
            moves.into_iter().collect()
        });
    }
    assert_eq!(codes.len(), 13, "the random moves must break every rule: {codes:?}");
}

#[test]
fn checking_one_move_agrees_with_listing_all() {
    for (seed, variant) in (100..).zip(Variant::ALL.iter().chain(&[Variant::FULL; 4])) {
        play_both(*variant, seed, 70, |model, position, _| {
            let moves = model.moves();
            let listed = position.legal_moves();
            let mut scratch = position.clone();
            for candidate in model
                .cells()
                .into_iter()
                .flat_map(|to| all_pieces().into_iter().map(move |piece| (piece, to)))
            {
                let resolved = resolve(model, position, candidate);
                let is_allowed = scratch.play(resolved).is_ok();
                assert_eq!(
                    is_allowed,
                    moves.contains(&candidate),
                    "{position}: {}",
                    model.spell(candidate, 0)
                );
                if model.place_of(candidate.0).is_some() {
                    assert_eq!(is_allowed, listed.contains(&resolved));
                }
                if is_allowed {
                    scratch = position.clone();
                }
            }
            assert_eq!(scratch.play(Move::PASS).is_ok(), listed == [Move::PASS]);
            moves.into_iter().collect()
        });
    }
}

#[test]
fn model_agrees_on_repetitions_and_position_ids() {
    let mut draws = 0;
    let mut disagreements_of_sense = 0;
    for (seed, variant) in
        (0..).step_by(2).zip(Variant::ALL.iter().chain(&[Variant::FULL; 4]).cycle().take(120))
    {
        let mut keys = Vec::new();
        let mut ids = Vec::new();
        let mut visited = HashSet::new();
        let pieces = 2 + seed as usize % 7;
        // With few pieces, and a liking for cells where they have stood, positions come back.
        let text = play_both(
            *variant,
            seed,
            if seed % 20 == 0 { 200 } else { 50 },
            |model, position, random| {
                keys.push([model.key(true), model.key(false)]);
                ids.push(position.id());
                visited.extend(
                    model
                        .stacks
                        .iter()
                        .flat_map(|(&hex, stack)| stack.iter().map(move |&piece| (piece, hex))),
                );
                let mut moves: Vec<_> = model.moves().into_iter().collect();
                let mut prefer = |wanted: &dyn Fn(&(Piece, Hex)) -> bool| {
                    if moves.iter().any(wanted) {
                        moves.retain(wanted);
                    }
                };
                prefer(&|legal| {
                    legal.0.bug() == hivetool::Bug::Queen && model.place_of(legal.0).is_none()
                });
                if model.stacks.values().flatten().count() >= pieces {
                    prefer(&|legal| model.place_of(legal.0).is_some());
                }
                if random.u8(..4) > 0 {
                    prefer(&|legal| visited.contains(legal));
                }
                moves
            },
        );
        let plies = text.matches(';').count().min(keys.len() - 1);
        let text = text.trim_end().split(';').take(plies + 1).collect::<Vec<_>>().join(";") + "\n";
        let firsts = [(0, Repetition::Symmetric), (1, Repetition::Fixed)].map(|(index, sense)| {
            let is_third = |ply: usize| {
                keys[..=ply].iter().filter(|key| key[index] == keys[ply][index]).count() >= 3
            };
            let game = text
                .parse::<Record>()
                .unwrap()
                .replay(Rules::new(RuleSet::Standard, sense))
                .unwrap();
            assert_eq!(
                game.repetition_ply(),
                (0..=plies).find(|&ply| is_third(ply)),
                "{sense:?} {text}"
            );
            assert_eq!(game.ending() == Ending::Repetition, is_third(plies), "{sense:?} {text}");
            game.repetition_ply()
        });
        draws += usize::from(firsts[0].is_some());
        disagreements_of_sense += usize::from(firsts[0] != firsts[1]);
        let by_key: HashMap<_, _> = keys.iter().map(|key| &key[0]).zip(&ids).collect();
        assert!(keys.iter().zip(&ids).all(|(key, id)| by_key[&key[0]] == id), "{text}");
        assert_eq!(by_key.len(), ids.iter().collect::<HashSet<_>>().len(), "{text}");
    }
    assert!(
        draws > 40 && disagreements_of_sense > 5,
        "{draws} draws, {disagreements_of_sense} by symmetry alone"
    );
}

#[test]
fn a_hive_that_crawls_round_the_board_repeats_only_up_to_a_shift() {
    // The two queens step past each other, which takes them one cell north-east every two plies.
    let text = format!("Base;wQ;bQ wQ-{}\n", ";wQ \\bQ;bQ wQ-".repeat(400));
    let replay = |sense| {
        text.parse::<Record>().unwrap().replay(Rules::new(RuleSet::Standard, sense)).unwrap()
    };
    assert_eq!(replay(Repetition::Symmetric).repetition_ply(), Some(6));
    assert_eq!(replay(Repetition::Fixed).repetition_ply(), None);
}

#[test]
fn tournament_rules_refuse_a_first_queen_and_play_after_a_repetition() {
    let rules = Rules::new(RuleSet::Tournament, Repetition::Symmetric);
    let code = |text: &str| {
        text.parse::<Record>().unwrap().replay(rules).err().map(|fault| (fault.code(), fault.ply()))
    };
    assert_eq!(code(&case("rules/queen-on-the-first-turn.txt")), Some(("queen-first", Some(1))));
    assert_eq!(code(&case("rules/cycle-of-six-plies.txt")), Some(("game-over", Some(15))));
    let drawn = case("rules/repetition-in-a-mirror.txt");
    assert_eq!(code(&drawn), None);
    let claimed = drawn.replace("InProgress", "WhiteWins");
    assert_eq!(code(&claimed), Some(("result-mismatch", None)));
    assert_eq!(claimed.parse::<Game>().unwrap().ending(), Ending::Declared);
}

#[test]
fn perft_gives_the_known_counts() {
    let counts = |flags: &str| run(&format!("perft {flags}")).ok().out.replace('\t', " ");
    assert_eq!(counts("4"), "1 5\n2 150\n3 2220\n4 32856\n");
    assert_eq!(counts("4 --variant Base+MLP --threads 1"), "1 8\n2 384\n3 8736\n4 198744\n");
    assert!(counts("5 --variant Base+MLP --rules tournament").ends_with("4 151686\n5 5427108\n"));
    assert_eq!(counts("2 --rules tournament --divide"), "wS1 24\nwB1 24\nwG1 24\nwA1 24\n2 96\n");
    assert_eq!(counts("1 --from @tests/cases/rules/own-queen-surrounded.txt"), "1 0\n");
    assert_eq!(counts("1 --from 'wS1;bS1 wS1-'"), "1 15\n");
    run("perft 1 --from 'wS1;wQ wS1-'").refused("ply 2: wQ cannot be played");
}

#[test]
fn impossible_position_strings_are_refused_with_the_reason() {
    let refusals = [
        ("Base:w:wQ.bQ", "one hive"),
        ("Base:w:wQbQwQ", "twice"),
        ("Base:w:wQbM", "no mosquito"),
        ("Base:w:wQ+bQ", "cannot stand"),
        ("Base:w:wA1wA2wA3wS1bQ", "no queen"),
        ("Base:b:", "turns"),
        ("Base:w:wQbQ:bA1", "resting"),
        ("Base:w:+wQbQ", "no piece"),
        ("Base:x:wQbQ", "no side"),
    ];
    for (text, reason) in refusals {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
    assert!(format!("Base:w:wQ{}bQ", ".".repeat(64)).parse::<Position>().is_err());
}
