//! A program written against release 1.0, which uses each of its public items.
//!
//! It is frozen. A change that stops it from compiling or passing breaks users' programs too.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::process::ExitCode;
use std::str::FromStr;

use hivetool::{
    Archive, Bug, Color, Date, Ending, Entry, Error, Fault, Format, Game, Move, Outcome,
    ParseError, Piece, Position, PositionId, Record, Repetition, RuleSet, Rules, Status, Summary,
    Variant, Violation, Warning, run_command_line,
};

macro_rules! implement {
    ([$($bounds:tt)+] $($type:ty),+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$type>();)+
    }};
}

#[test]
fn types_keep_their_traits() {
    implement!([Copy + Ord + Hash + Display] Bug, Color, Date, Ending, Outcome, Piece, PositionId);
    implement!([Copy + Ord + Hash + Display] Status, Variant);
    implement!([Copy + Eq] Format, Move, Repetition, RuleSet, Rules, Violation);
    implement!([Hash] Move);
    implement!([Eq] ParseError, Summary);
    implement!([Clone] Archive, Fault, Game, ParseError, Position, Record, Summary, Warning);
    implement!([Default] Archive, Record, Repetition, RuleSet, Rules, Summary);
    implement!([Display] Position, Warning);
    implement!([std::error::Error] Error, Fault, ParseError, Violation);
    implement!([FromStr<Err = ParseError>] Date, Piece, Position, Variant);
    implement!([FromStr<Err = Fault>] Game, Record);
    implement!([From<io::Error>] Error);
    implement!([From<PositionId>] u64);
    implement!([Debug + Send + Sync + Unpin] Archive, Entry<'_>, Error);
    implement!([Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static]
        Bug, Color, Date, Ending, Fault, Format, Game, Move, Outcome, ParseError, Piece, Position,
        PositionId, Record, Repetition, RuleSet, Rules, Status, Summary, Variant, Violation, Warning
    );
}

#[test]
fn functions_keep_their_signatures() {
    let _: fn() -> ExitCode = run_command_line;
    let _: fn(Archive, Rules) -> Archive = Archive::rules;
    let _: fn(Archive, usize) -> Archive = Archive::threads;
    let _: [fn(Archive) -> Archive; 2] = [Archive::dedupe, Archive::no_bots];
    let _: [fn(&Summary) -> u64; 2] = [Summary::found, Summary::selected];
    let _: fn(&Summary, Status) -> u64 = Summary::count;
    let _: fn(Date) -> u16 = Date::year;
    let _: [fn(Date) -> Option<u8>; 2] = [Date::month, Date::day];
    let _: fn(&Fault) -> Status = Fault::status;
    let _: fn(&Fault) -> &'static str = Fault::code;
    let _: fn(&Fault) -> Option<Violation> = Fault::violation;
    let _: fn(&Fault) -> Option<usize> = Fault::ply;
    let _: fn(&Fault) -> Option<u64> = Fault::line;
    let _: fn(&Warning) -> &'static str = Warning::code;
    let _: fn(Record, Rules) -> Result<Game, Fault> = Record::replay;
    let _: fn(&Game) -> Variant = Game::variant;
    let _: [fn(&Game) -> Option<&str>; 4] = [Game::white, Game::black, Game::site, Game::event];
    let _: fn(&Game, Color) -> Option<f64> = Game::rating;
    let _: fn(&Game) -> Option<Date> = Game::date;
    let _: fn(&Game) -> Option<Outcome> = Game::result;
    let _: fn(&Game) -> Ending = Game::ending;
    let _: fn(&Game) -> Option<usize> = Game::repetition_ply;
    let _: fn(&Game) -> usize = Game::plies;
    let _: fn(&Game, Format) -> String = Game::to_text;
    let _: fn(Move) -> Option<Piece> = Move::piece;
    let _: fn(Variant, RuleSet) -> Position = Position::new;
    let _: fn(&Position) -> Variant = Position::variant;
    let _: fn(&Position) -> Color = Position::side_to_move;
    let _: fn(&Position, Color) -> Option<u8> = Position::queen_neighbours;
    let _: fn(&Position) -> Option<Outcome> = Position::outcome;
    let _: fn(&mut Position, Move) -> Result<(), Violation> = Position::play;
    let _: fn(&Position) -> Vec<Move> = Position::legal_moves;
    let _: fn(&Position, &str) -> Result<Move, Violation> = Position::parse_move;
    let _: fn(&Position, Move) -> String = Position::spell;
    let _: fn(&Position) -> PositionId = Position::id;
    let _: fn(&Position, usize) -> Option<Vec<Move>> = Position::forced_win;
    let _: fn(&Position, u32) -> u64 = Position::perft;
}

#[test]
fn constant_functions_stay_constant() {
    const ANT: Piece = Piece::new(Color::White.opponent(), Bug::Ant, 2_u8).unwrap();
    const PARTS: (Color, Bug, u8) = (ANT.color(), ANT.bug(), ANT.number());
    const VARIANTS: [Variant; 8] = Variant::ALL;
    const HAS: [bool; 2] = [Variant::BASE.has(Bug::Pillbug), Variant::FULL.has(Bug::Pillbug)];
    const RULES: Rules = Rules::new(RuleSet::Standard, Repetition::Symmetric);
    const CODE: &str = Violation::GameOver.code();
    assert_eq!(PARTS, (Color::Black, Bug::Ant, 2));
    assert_eq!((VARIANTS[7], HAS), (Variant::FULL, [false, true]));
    assert_eq!((RULES, CODE, Move::PASS.piece()), (Rules::default(), "game-over", None));
}

#[test]
fn enums_keep_their_variants_and_their_order() {
    use {Bug::*, Ending::*, Status::*, Violation::*};

    assert!([Queen, Spider, Beetle, Grasshopper, Ant, Mosquito, Ladybug, Pillbug].is_sorted());
    assert!([Valid, Invalid, Unsupported, Unreadable].is_sorted());
    let on_board = [Surround, DoubleSurround, Ending::Repetition];
    let off_board = [Resignation, Agreement, Timeout, Declared, Unfinished];
    assert!(on_board.iter().chain(&off_board).is_sorted());
    let _ = [Format::Pgn, Format::Uhp, Format::Sgf, Format::JsonLines];
    let _ = (RuleSet::Tournament, hivetool::Repetition::Fixed);
    let _: [Violation; 3] = [BadMove, PassWithMoves, GameOver];
    let _: [fn(Color) -> Violation; 2] = [QueenFirst, QueenByFourth];
    let _: [fn(Piece) -> Violation; 6] =
        [PieceNotInGame, UnplacedReference, WrongTurn, MoveBeforeQueen, TouchesEnemy, Detached];
    let _: [fn(Piece) -> Violation; 6] = [Occupied, Covered, Resting, OneHive, Gate, Unreachable];
    // These two may be matched without a wildcard, so they can never grow.
    let _ = |outcome| match outcome {
        Outcome::Win(Color::White | Color::Black) | Outcome::Draw => {}
    };
}

#[test]
fn an_archive_is_read_as_it_was() -> Result<(), Error> {
    fn shared<I: Iterator + Send + Sync>(items: I) -> I {
        items
    }
    let data = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/stored/games.pgn");
    let archive = Archive::new([&data]);
    let summary: Summary = archive.for_each(|game: &Game| {
        let moves: Vec<Move> = shared(game.moves()).collect();
        let positions: Vec<Position> = shared(game.positions()).collect();
        assert_eq!([moves.len(), positions.len() - 1], [game.moves().len(); 2]);
    })?;

    let describe = |entry: &Entry| {
        let game: Result<&Game, &Fault> = entry.game();
        let _: (&str, &[Warning]) = (entry.source(), entry.warnings());
        game.is_ok().then_some(entry.index())
    };
    let mut valid: Vec<u64> = Vec::new();
    archive.scan::<Option<u64>>(describe, |index| {
        valid.extend(index);
        Ok(())
    })?;
    assert_eq!(valid.len() as u64, summary.count(Status::Valid));

    let failed = archive.scan(|_| (), |()| Err(io::Error::other("enough")));
    assert!(matches!(failed, Err(Error::Output(_))));
    match Archive::new([data.join("missing")]).for_each(|_| {}) {
        Err(Error::Input { path, cause, .. }) => drop::<(PathBuf, io::Error)>((path, cause)),
        Err(Error::NoGames) => panic!("the input is missing, not empty"),
        other => panic!("{other:?}"),
    }
    Ok(())
}
