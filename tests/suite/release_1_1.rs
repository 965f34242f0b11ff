//! A program written against release 1.1, which uses each public item that 1.1 added.
//!
//! It is frozen. A change that stops it from compiling or passing breaks users' programs too.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::ControlFlow::Break;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use hivetool::{
    Analysis, Annotation, Archive, Bug, Color, Decision, Engine, Entry, Error, Evaluation, Fault,
    Game, GameInProgress, Hex, Limit, Mark, Match, Move, MoveKind, Outcome, ParseError, Piece,
    PieceSet, Position, Query, QueryError, Repetition, RuleSet, Rules, SideLine, Trail, Variant,
    Violation,
};

macro_rules! implement {
    ([$($bounds:tt)+] $($type:ty),+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$type>();)+
    }};
}

#[test]
fn types_keep_their_traits() {
    implement!([Copy + Eq] Decision, Evaluation, Hex, Limit, Match, MoveKind, PieceSet);
    implement!([Hash] Decision, Hex, MoveKind, PieceSet, Position);
    implement!([Ord] Evaluation, Hex);
    implement!([Eq] Analysis, Mark, Position, QueryError);
    implement!([PartialEq] Annotation, SideLine);
    implement!([Default] Engine, Hex, PieceSet);
    implement!([Display] GameInProgress, Mark, Query);
    implement!([std::error::Error] QueryError);
    implement!([FromStr<Err = ParseError>] Mark);
    implement!([FromStr<Err = QueryError>] Query);
    implement!([FromIterator<Piece> + ExactSizeIterator<Item = Piece>] PieceSet);
    implement!([Clone + Debug + Send + Sync + Unpin + 'static] Query);
    implement!([UnwindSafe + RefUnwindSafe] Entry<'_>);
    implement!([Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static]
        Analysis, Annotation, Decision, Engine, Evaluation, GameInProgress, Hex, Limit, Mark, Match,
        MoveKind, PieceSet, QueryError, SideLine, Trail
    );
}

#[test]
fn positions_keep_their_signatures() {
    let _: [fn(&Position) -> PieceSet; 5] = [
        Position::aloft,
        Position::covered,
        Position::pinned,
        Position::placed,
        Position::true_pins,
    ];
    let _: [fn(&Position, Color) -> PieceSet; 2] = [Position::hand, Position::movable];
    let _: [fn(&Position, Color) -> usize; 3] =
        [Position::direct_drops, Position::mobility, Position::placements];
    let _: [fn(&Position, Color) -> bool; 2] = [Position::has_pillbug_defence, Position::is_choked];
    let _: [fn(&Position) -> usize; 2] = [Position::gates, Position::rings];
    let _: [fn(&Position, Move) -> Option<Hex>; 2] = [Position::origin_of, Position::target_of];
    let _: fn(&Position, Move) -> usize = Position::action;
    let _: fn(&Position, usize) -> Option<Move> = Position::move_of_action;
    let _: fn(&Position) -> Position = Position::canonical;
    let _: fn(&Position, Move) -> Move = Position::canonical_move;
    let _: fn(&Position, usize) -> Option<Vec<Move>> = Position::forced_win;
    let _: fn(&Position, Piece) -> Option<Hex> = Position::hex_of;
    let _: fn(&Position, Piece) -> Option<u8> = Position::level_of;
    let _: fn(&Position, Hex) -> Option<Piece> = Position::top_at;
    let _: fn(&Position, Move) -> Result<MoveKind, Violation> = Position::kind_of;
    let _: fn(&Position, Piece, Hex) -> Result<Move, Violation> = Position::move_to;
    let _: fn(&Position, &mut Vec<Move>) = Position::legal_moves_into;
    let _: fn(&Position, u32) -> u64 = Position::perft;
    let _: fn(&Position) -> Option<Piece> = Position::resting_piece;
    let _: fn(&Position) -> RuleSet = Position::rule_set;
    let _: fn(Move, &Position, &Position) -> Option<Move> = Move::transfer;
    let _: fn(Variant) -> PieceSet = Variant::pieces;
    let _: fn(Hex, Hex) -> u32 = Hex::distance;
    let _: fn(Hex) -> [Hex; 6] = Hex::neighbours;
    let _: fn(Bug) -> u8 = Bug::count;
    let _: fn(Piece) -> usize = Piece::ordinal;
    let _: ([Bug; 8], [Color; 2], [Piece; 28]) = (Bug::ALL, Color::ALL, Piece::ALL);
    let _: [fn(PieceSet, PieceSet) -> PieceSet; 3] =
        [PieceSet::and, PieceSet::or, PieceSet::without];
    let _: [fn(&mut PieceSet, Piece); 2] = [PieceSet::insert, PieceSet::remove];
    let _: fn(Color) -> PieceSet = PieceSet::of_color;
    let _: fn(Bug) -> PieceSet = PieceSet::of_bug;
    let _: fn(PieceSet) -> Option<Piece> = PieceSet::first;
    assert_eq!(Move::ACTIONS, 5489);
    assert_eq!(Hex::ORIGIN, ORIGIN);
    const ORIGIN: Hex = Hex::new(0, 0);
    const QUEEN: Piece = Piece::queen(Color::White);

    let position: Position = "Base:w:wQbQ".parse().unwrap();
    assert_eq!(position.stack_at(Hex { q: 0, r: 0 }).rev().len(), 1);
    assert_eq!(position.top_at(ORIGIN), Some(QUEEN));
    assert!(
        position.placed().contains(QUEEN)
            && position.placed().size() == 2
            && !position.placed().is_empty()
    );
    let mut kinds = Vec::new();
    position.for_each_legal_move(|legal| {
        kinds.push(match position.kind_of(legal).unwrap() {
            MoveKind::Place => 'p',
            MoveKind::Move => 'm',
            MoveKind::Throw | MoveKind::Pass => '?',
        });
    });
    assert_eq!(kinds.iter().filter(|&&kind| kind == 'm').count(), 2);
}

#[test]
fn games_keep_their_signatures() {
    let _: fn(&mut GameInProgress, Decision) -> Result<(), Violation> = GameInProgress::decide;
    let _: fn(&mut GameInProgress, &GameInProgress) -> Result<(), Fault> =
        GameInProgress::add_side_line;
    let _: fn(&GameInProgress) -> bool = GameInProgress::is_repeated;
    let _: fn(&GameInProgress) -> Option<Outcome> = GameInProgress::outcome;
    let _: fn(&GameInProgress) -> usize = GameInProgress::plies;
    let _: fn(&mut GameInProgress, usize) = GameInProgress::rewind;
    let _: fn(&mut GameInProgress) -> Option<Move> = GameInProgress::undo;
    let _: fn(&mut Trail, Move) -> Result<(), Violation> = Trail::play;
    let _: fn(&mut Trail) -> Option<Move> = Trail::undo;
    let _: fn(&Game, usize) -> Position = Game::position_after;
    let _ = [
        Decision::Resignation(Color::White),
        Decision::Timeout(Color::Black),
        Decision::Agreement,
        Decision::Declared(Outcome::Draw),
    ];

    let mut game = GameInProgress::new(Variant::BASE, Rules::default());
    let mut other = game.clone();
    game.set_player(Color::White, "ann");
    game.set_tag("Round", "2").unwrap();
    game.play(game.position().parse_move("wS1").unwrap()).unwrap();
    game.add_mark("!".parse().unwrap());
    game.add_comment("bold");
    other.play(other.position().parse_move("wG1").unwrap()).unwrap();
    game.add_side_line(&other).unwrap();
    assert!(game.moves().rev().eq(game.trail().moves().rev()) && game.moves().len() == 1);

    let game = game.to_game();
    let describe = |(_, annotation): (usize, &Annotation)| match annotation {
        Annotation::Mark(mark) => mark.as_str().to_owned(),
        Annotation::Comment(text) => text.clone(),
        Annotation::SideLine(line) => {
            format!("{} {}", line.moves().rev().len(), line.annotations().count())
        }
        _ => String::new(),
    };
    assert_eq!(game.annotations().map(describe).collect::<Vec<_>>(), ["!", "bold", "1 0"]);
    assert_eq!(
        (game.player(Color::White), game.tag("round"), game.tags().count()),
        (Some("ann"), Some("2"), 1)
    );
    game.for_each_position(|plies: usize, _: &Position, next: Option<Move>| {
        assert_eq!(next.is_some(), plies == 0)
    });
}

#[test]
fn the_engine_keeps_its_signatures() {
    let _: fn(&mut Engine) = Engine::reset;
    let _: fn(&mut Engine, Option<Repetition>) = Engine::set_repetition;
    let _: fn(&mut Engine, &Trail, Limit) -> Option<Analysis> = Engine::analyze;
    let _: fn(&Analysis) -> &[Move] = Analysis::line;
    let _: fn(&Analysis) -> usize = Analysis::depth;
    let _: fn(&Analysis) -> u64 = Analysis::nodes;
    let _: fn(Evaluation) -> f64 = Evaluation::chance;
    let _: [fn(Evaluation) -> Option<usize>; 2] = [Evaluation::wins_in, Evaluation::loses_in];

    let trail = Trail::new("Base:w:.bG1bS1/bA1bQ/wS1wG1/wQ/wA1".parse().unwrap());
    for limit in [Limit::Nodes(500), Limit::Depth(2), Limit::None] {
        // The closure need not be `Send`.
        let calls = std::rc::Rc::new(std::cell::Cell::new(0));
        let analysis = Engine::new()
            .analyze_until(&trail, limit, || calls.replace(calls.get() + 1) > 10)
            .unwrap();
        assert_eq!(trail.position().spell(analysis.best()), "wA1 bQ-");
        assert_eq!(analysis.evaluation().wins_in(), Some(1));
    }
}

#[test]
fn queries_keep_their_signatures() {
    let _: fn(&Query, &Game, Option<Color>) -> Option<Match> = Query::first_match;
    let _: fn(&Query, &Game, Option<Color>) -> Vec<Match> = Query::matches;
    let _: fn(&QueryError) -> Range<usize> = QueryError::span;
    let _: fn(Match) -> Option<Color> = Match::side;

    let archive = Archive::new([format!("{}/data/club.pgn", env!("CARGO_MANIFEST_DIR"))]);
    let archive = archive.filter(|game| game.plies() > 9).query("ply = 7".parse().unwrap());
    let mut first = None;
    let keep = |found: Option<Match>| -> Result<_, Error> {
        first = found.map(Match::ply);
        Ok(Break(()))
    };
    archive.try_scan(|entry| entry.first_match(), keep).unwrap();
    assert_eq!(first, Some(7));
}
