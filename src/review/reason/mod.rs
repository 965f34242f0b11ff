//! Why a move was worse than the best. A reason is a fact of the board that one of the two moves
//! brings about. It was not so before, and it is nowhere so in the other move's line.
//!
//! `replies` has what the move allows, and `effects` what it does and what it misses.

mod effects;
mod replies;
mod topic;

pub(crate) use topic::{Theme, Topic};

use crate::rules::{Bug, Color, Move, Outcome, Piece, PieceSet, Position};
use crate::search::Line;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Reason {
    pub topic: Topic,
    /// The piece that it is about. Where none is, that is the mover's queen.
    pub piece: Piece,
    /// The plies into the two lines at which it shows: 1 for the move itself, and 2 for the reply.
    pub plies: usize,
}

const ANTS: PieceSet = PieceSet::of_bug(Bug::Ant);
const CLIMBERS: PieceSet = PieceSet::of_bug(Bug::Beetle).or(PieceSet::of_bug(Bug::Mosquito));
/// The pieces whose freedom counts most.
const STRONG: PieceSet = ANTS.or(CLIMBERS);
const QUEENS: PieceSet = PieceSet::of_bug(Bug::Queen);
const PILLBUGS: PieceSet = PieceSet::of_bug(Bug::Pillbug);
/// A fact that the other line has within so many plies is no reason.
const HORIZON: usize = 6;

/// How a topic is tested. Each test gives the piece that it is about.
#[derive(Clone, Copy)]
enum Test {
    /// Of the boards after the two moves.
    Effect(fn(&Fork) -> Option<Piece>),
    /// Of a reply. It must hold for the reply to the move played, and for no reply to the better move.
    Reply(fn(&Fork) -> Option<Piece>),
}

/// The weightiest first.
const TESTS: [(Topic, Test); 29] = [
    (Topic::BeetleOnQueen, Test::Reply(replies::climbs_onto_queen)),
    (Topic::LeavesQueen, Test::Effect(effects::leaves_queen)),
    (Topic::GivesUpDefence, Test::Effect(effects::gives_up_defence)),
    (Topic::LosesDefence, Test::Reply(replies::ends_defence)),
    (Topic::QueenEscapes, Test::Reply(replies::escapes)),
    (Topic::FreesAnt, Test::Effect(effects::frees_ant)),
    (Topic::MissesEscape, Test::Effect(effects::misses_escape)),
    (Topic::MissesClimb, Test::Effect(effects::misses_climb)),
    (Topic::AllowsCover, Test::Reply(replies::covers)),
    (Topic::AllowsPin, Test::Reply(replies::pins_strong_piece)),
    (Topic::FreesPiece, Test::Effect(effects::frees_piece)),
    (Topic::MissesPin, Test::Effect(effects::misses_pin)),
    (Topic::PinsOwn, Test::Effect(effects::pins_own)),
    (Topic::FreesQueen, Test::Effect(effects::frees_queen)),
    (Topic::AllowsQueenPin, Test::Reply(replies::pins_queen)),
    (Topic::MissesDefence, Test::Effect(effects::misses_defence)),
    (Topic::LeavesDefence, Test::Effect(effects::leaves_defence)),
    (Topic::AllowsDefence, Test::Reply(replies::sets_up_defence)),
    (Topic::Choked, Test::Reply(replies::chokes)),
    (Topic::MissesBlock, Test::Effect(effects::misses_block)),
    (Topic::MissesFreeing, Test::Effect(effects::misses_freeing)),
    (Topic::MissesAttack, Test::Effect(effects::misses_attack)),
    (Topic::CrowdsQueen, Test::Effect(effects::crowds_queen)),
    (Topic::EasesAttack, Test::Effect(effects::eases_attack)),
    (Topic::MissesRelief, Test::Effect(effects::misses_relief)),
    (Topic::AllowsAttack, Test::Reply(replies::closes_in)),
    (Topic::MissesApproach, Test::Effect(effects::misses_approach)),
    (Topic::MissesDevelopment, Test::Effect(effects::misses_development)),
    (Topic::AllowsReply, Test::Reply(replies::is_prevented)),
];

impl Reason {
    /// `repeats` says whether the move makes a position stand for the third time.
    pub(super) fn find(
        position: &Position,
        played: &Line,
        best: &Line,
        repeats: bool,
    ) -> Option<Self> {
        let fork = Fork::new(position, played, best);
        let outcome = fork.played.after(1).outcome();
        let proven = if outcome == Some(Outcome::Win(fork.their)) {
            Topic::ClosesOwnRing
        } else if outcome == Some(Outcome::Draw) || repeats {
            Topic::Draws
        } else if played.evaluation.loses_in().is_some() {
            Topic::AllowsWin
        } else if best.evaluation.wins_in().is_some() {
            Topic::MissesWin
        } else {
            return TESTS.into_iter().find_map(|(topic, test)| fork.run(topic, test));
        };
        Some(Self { topic: proven, piece: Piece::queen(fork.my), plies: 1 })
    }
}

/// A position, and two ways on from it.
struct Fork {
    my: Color,
    their: Color,
    before: Position,
    played: Branch,
    better: Branch,
}

/// The first moves of a line, and the position after each.
struct Branch {
    moves: Vec<Move>,
    positions: Vec<Position>,
}

impl Branch {
    fn new(before: &Position, line: &Line) -> Self {
        let moves: Vec<_> = line.moves.iter().copied().take(HORIZON).collect();
        let mut position = before.clone();
        let play = |&next: &Move| {
            position.play_unchecked(next);
            position.clone()
        };
        Self { positions: moves.iter().map(play).collect(), moves }
    }

    /// The position after so many plies, or the last one if the line is shorter.
    fn after(&self, plies: usize) -> &Position {
        &self.positions[plies.min(self.positions.len()) - 1]
    }

    /// Whether something holds in any of its positions.
    fn ever(&self, holds: impl Fn(&Position) -> bool) -> bool {
        self.positions.iter().any(holds)
    }

    /// The pieces for which something holds in any of its positions.
    fn all_of(&self, pieces: impl Fn(&Position) -> PieceSet) -> PieceSet {
        self.positions.iter().map(pieces).fold(PieceSet::default(), PieceSet::or)
    }

    /// The piece of the move itself at 1, and that of the reply at 2.
    fn piece(&self, ply: usize) -> Option<Piece> {
        self.moves.get(ply - 1)?.piece()
    }
}

impl Fork {
    fn new(before: &Position, played: &Line, best: &Line) -> Self {
        Self {
            my: before.side_to_move(),
            their: before.side_to_move().opponent(),
            before: before.clone(),
            played: Branch::new(before, played),
            better: Branch::new(before, best),
        }
    }

    fn run(&self, topic: Topic, test: Test) -> Option<Reason> {
        let (piece, plies) = match test {
            Test::Effect(test) => (test(self)?, 1),
            Test::Reply(test) => (test(self)?, 2),
        };
        Some(Reason { topic, piece, plies })
    }
}

/// The neighbours of a side's queen.
fn ring(position: &Position, color: Color) -> u8 {
    position.queen_neighbours(color).unwrap_or(0)
}

/// The opponent's piece that is on top of a side's queen.
fn enemy_on_queen(position: &Position, color: Color) -> Option<Piece> {
    let board = position.board();
    board.top(board.cell_of(Piece::queen(color))?).filter(|top| top.color() != color)
}

fn queen_if(color: Color, holds: bool) -> Option<Piece> {
    holds.then_some(Piece::queen(color))
}
