//! hivegame.com's notation for a position.

use fastrand::Rng;
use hivetool::{Color, Hex, Piece, Position, Variant};

use crate::support::{random_game, run};

fn read(text: &str) -> Result<String, String> {
    text.parse::<Position>().map(|position| position.to_string()).map_err(|error| error.to_string())
}

#[test]
fn a_walk_gives_its_position() {
    let walks = [
        (",w", "Base+MLP:w:"),
        ("ultimate,L,b", "Base+MLP:b:wL"),
        (" Base , Qq , W3m ", "Base:w:wQbQ"),
        ("base+Mm,Qq,w", "Base+M:w:wQbQ"),
        ("ultimate-Pp,Qq,w", "Base+ML:w:wQbQ"),
        ("base+MLml-Mm,Qq,w", "Base+L:w:wQbQ"),
        ("Q3A2B3G2Sq3a2b3g2s,Qq,w", "Base:w:wQbQ"),
        ("Q3A2B3G2SPq3a2b3g2sp+l,Qq,w", "Base+LP:w:wQbQ"),
        ("Base+MLP,Qq,w", "Base+MLP:w:wQbQ"),
        ("base+lm,QA-a2=B,b", "Base+ML:b:wQwA1+wB1/.bA1"),
        ("base,QA+aq,w", "Base:w:...bQ/..bA1/wQwA1"),
        ("base,QAq2+A2-g,b", "Base:b:..wA2/wQwA1bQ/.bG1"),
        // In brackets, 1 is the grasshopper. After them, it is the queen again.
        ("base,Qq2-(gs1=b)1=B,w", "Base:w:wQ+wB1bQ/.bG1+bB1/.bS1"),
        ("base+p,QPq2-a!,w", "Base+P:w:wQwPbQ/.bA1:bA1"),
    ];
    for (walk, position) in walks {
        assert_eq!(read(walk).as_deref(), Ok(position), "{walk}");
    }
}

/// A walk that branches to every piece, each from the first that it touches.
fn walk_of(position: &Position) -> String {
    let letter = |piece: Piece| {
        let name = piece.to_string();
        let letter = &name[1..2];
        let mark = if position.resting_piece() == Some(piece) { "!" } else { "" };
        let is_white = piece.color() == Color::White;
        (if is_white { letter.to_owned() } else { letter.to_lowercase() }) + mark
    };
    let first = position.hex_of(position.placed().first().unwrap()).unwrap();
    let bottom = |hex: Hex| position.stack_at(hex).next();
    let mut text = letter(bottom(first).unwrap());
    let mut stops = vec![(first, 0)];
    let mut number = 0;
    while let Some(&(hex, heading)) = stops.get(number) {
        number += 1;
        for turns in 1..=6 {
            let stop = (hex.neighbours()[(heading + turns) % 6], (heading + turns) % 6);
            if let Some(piece) = bottom(stop.0).filter(|_| stops.iter().all(|s| s.0 != stop.0)) {
                text += &format!("{number}{}{}", "-".repeat(turns), letter(piece));
                stops.push(stop);
            }
        }
    }
    for (number, &(hex, _)) in (1..).zip(&stops) {
        text.extend(position.stack_at(hex).skip(1).map(|p| format!("{number}={}", letter(p))));
    }
    format!("{},{text},{}", position.variant(), &position.side_to_move().to_string()[..1])
}

#[test]
fn the_positions_of_random_games_are_read_from_their_walks() {
    let mut random = Rng::with_seed(3);
    for variant in Variant::ALL {
        for position in random_game(variant, 80, &mut random).positions().skip(1) {
            let walk = walk_of(&position);
            assert_eq!(walk.parse::<Position>().unwrap().id(), position.id(), "{walk}");
        }
    }
}

#[test]
fn a_faulty_walk_is_refused_with_the_reason() {
    let refusals = [
        ("a,b,c,d", "one looks like"),
        ("base+d,Qq,w", "no variant"),
        ("ultimate-P,Qq,w", "no variant"),
        ("base+Aa,Qq,w", "no variant"),
        ("Qq,w6", "no side"),
        ("Qd,w", "no piece"),
        ("Qq2=é,w", "no piece"),
        ("QqQ,w", "White has one queen too many"),
        ("base,Qm,w", "no mosquito"),
        ("Qq3+A,w", "the number"),
        ("Qq0+A,w", "the number"),
        ("Qq(1+A),w", "the number"),
        ("Qq99999999999999999999999+A,w", "the number"),
        ("Qq1,w", "must follow"),
        ("Qq1=,w", "must follow"),
        ("Qq1=A,w", "cannot stand"),
        ("Q(q,w", "never closed"),
        ("Qq),w", "never opened"),
        ("+,w", "no piece"),
        ("Q,w", "turns"),
    ];
    for (walk, reason) in refusals {
        let error = read(walk).unwrap_err();
        assert!(error.contains(reason), "{walk}: {error}");
    }
    let mut random = Rng::with_seed(4);
    for _ in 0..20_000 {
        let length = random.usize(..16);
        let walk: String = (0..length)
            .map(|_| char::from(*random.choice(b"QqBbMmAg+-123=()!").unwrap()))
            .collect();
        if let Ok(position) = format!("{walk},w").parse::<Position>() {
            assert_eq!(position.to_string().parse::<Position>().unwrap(), position);
        }
    }
}

#[test]
fn flags_take_a_walk_as_they_take_a_position_string() {
    let lines = [
        "perft 2 --from 'X;wQ -wS1'",
        "show --from 'X'",
        "openings data --after 'X' --format csv",
        "export data --position 'X' --rows games",
    ];
    for line in lines {
        let [by_walk, by_string] =
            ["base,Ss,w", "Base:w:wS1bS1"].map(|text| run(&line.replace('X', text)).ok().out);
        assert_eq!(by_walk, by_string, "{line}");
    }
    run("perft 1 --from 'QA-x,w'").refused("is no HOP");
}

#[test]
fn only_a_move_that_may_have_lost_a_backslash_brings_advice_on_quotes() {
    run("perft 1 --from 'wS1;bS1 wS1'").refused("single quotes");
    assert!(!run("perft 1 --from Base:occupied:wQ").err.contains("single quotes"));
}
