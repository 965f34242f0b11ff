//! Why a move was worse than the best: the weightiest fact in which their two lines differ.
//!
//! A judged reason looks no further than the reply, so that anyone can check it on the board.

use crate::rules::{Bug, Color, Move, Outcome, Piece, PieceSet, Position};
use crate::search::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Topic {
    ClosesOwnRing,
    AllowsWin,
    MissesWin,
    Draws,
    BeetleOnQueen,
    GivesUpDefence,
    LosesDefence,
    QueenEscapes,
    FreesAnt,
    MissesEscape,
    AllowsPin,
    MissesClimb,
    FreesPiece,
    EasesAttack,
    PinsOwn,
    MissesPin,
    CrowdsQueen,
    Choked,
    MissesAttack,
    AllowsAttack,
}

impl Topic {
    /// Whether it shows on the board only after the reply.
    pub const fn needs_reply(self) -> bool {
        matches!(
            self,
            Self::BeetleOnQueen
                | Self::LosesDefence
                | Self::QueenEscapes
                | Self::AllowsPin
                | Self::Choked
                | Self::AllowsAttack
        )
    }

    pub const fn code(self) -> &'static str {
        match self {
            Self::ClosesOwnRing => "closes-own-ring",
            Self::AllowsWin => "allows-win",
            Self::MissesWin => "misses-win",
            Self::Draws => "draws",
            Self::BeetleOnQueen => "beetle-on-queen",
            Self::GivesUpDefence => "gives-up-defence",
            Self::LosesDefence => "loses-defence",
            Self::QueenEscapes => "queen-escapes",
            Self::FreesAnt => "frees-ant",
            Self::MissesEscape => "misses-escape",
            Self::AllowsPin => "allows-pin",
            Self::MissesClimb => "misses-climb",
            Self::FreesPiece => "frees-piece",
            Self::EasesAttack => "eases-attack",
            Self::PinsOwn => "pins-own",
            Self::MissesPin => "misses-pin",
            Self::CrowdsQueen => "crowds-queen",
            Self::Choked => "choked",
            Self::MissesAttack => "misses-attack",
            Self::AllowsAttack => "allows-attack",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Reason {
    pub topic: Topic,
    /// The piece that it is about. Where none is, that is the mover's queen.
    pub piece: Piece,
}

/// Whether a topic holds, and of which piece.
type Test = fn(&Fork) -> Option<Piece>;

const ANTS: PieceSet = PieceSet::of_bug(Bug::Ant);
/// The pieces whose freedom counts most.
const STRONG: PieceSet = ANTS.or(PieceSet::of_bug(Bug::Mosquito)).or(PieceSet::of_bug(Bug::Beetle));

/// The weightiest first.
const JUDGED: [(Topic, Test); 16] = [
    (Topic::BeetleOnQueen, Fork::beetle_on_queen),
    (Topic::GivesUpDefence, Fork::gives_up_defence),
    (Topic::LosesDefence, Fork::loses_defence),
    (Topic::QueenEscapes, Fork::queen_escapes),
    (Topic::FreesAnt, |fork| fork.freed().and(ANTS).first()),
    (Topic::MissesEscape, Fork::misses_escape),
    (Topic::AllowsPin, Fork::allows_pin),
    (Topic::MissesClimb, Fork::misses_climb),
    (Topic::FreesPiece, Fork::frees_piece),
    (Topic::EasesAttack, Fork::eases_attack),
    (Topic::PinsOwn, Fork::pins_own),
    (Topic::MissesPin, Fork::misses_pin),
    (Topic::CrowdsQueen, Fork::crowds_queen),
    (Topic::Choked, Fork::choked),
    (Topic::MissesAttack, Fork::misses_attack),
    (Topic::AllowsAttack, Fork::allows_attack),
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
        let outcome = fork.played[0].outcome();
        let proven = if outcome == Some(Outcome::Win(fork.their)) {
            Some(Topic::ClosesOwnRing)
        } else if outcome == Some(Outcome::Draw) || repeats {
            Some(Topic::Draws)
        } else if played.evaluation.loses_in().is_some() {
            Some(Topic::AllowsWin)
        } else {
            best.evaluation.wins_in().map(|_| Topic::MissesWin)
        };
        let judged = || {
            JUDGED.into_iter().find_map(|(topic, test)| Some(Self { topic, piece: test(&fork)? }))
        };
        proven.map(|topic| Self { topic, piece: Piece::queen(fork.my) }).or_else(judged)
    }
}

/// A position, and two ways on from it.
struct Fork {
    my: Color,
    their: Color,
    before: Position,
    /// After the move, and after its reply. Without a reply, the two are the same.
    played: [Position; 2],
    better: [Position; 2],
    /// The pieces of the move played, of its reply and of the better move.
    mover: Option<Piece>,
    replier: Option<Piece>,
    better_mover: Option<Piece>,
}

/// The neighbours of a side's queen.
fn ring(position: &Position, color: Color) -> u8 {
    position.queen_neighbours(color).unwrap_or(0)
}

impl Fork {
    fn new(before: &Position, played: &Line, best: &Line) -> Self {
        let positions = |line: &Line| {
            [1, 2].map(|plies| {
                let mut position = before.clone();
                for &next in line.moves.iter().take(plies) {
                    let _ = position.play_unchecked(next);
                }
                position
            })
        };
        let piece = |line: &Line, ply: usize| line.moves.get(ply).copied().and_then(Move::piece);
        Self {
            my: before.side_to_move(),
            their: before.side_to_move().opponent(),
            before: before.clone(),
            played: positions(played),
            better: positions(best),
            mover: piece(played, 0),
            replier: piece(played, 1),
            better_mover: piece(best, 0),
        }
    }

    fn queen_if(color: Color, holds: bool) -> Option<Piece> {
        holds.then_some(Piece::queen(color))
    }

    fn beetle_on_queen(&self) -> Option<Piece> {
        let rider = |position: &Position| {
            let board = position.board();
            board.top(board.cell_of(Piece::queen(self.my))?).filter(|top| top.color() == self.their)
        };
        let is_new = [&self.before, &self.played[0], &self.better[1]]
            .into_iter()
            .all(|other| rider(other).is_none());
        rider(&self.played[1]).filter(|&rider| is_new && Some(rider) == self.replier)
    }

    /// Whether the better move would have kept the defence, or used it.
    fn could_defend(&self, step: usize) -> bool {
        let queen = Some(Piece::queen(self.my));
        let is_at_stake = ring(&self.before, self.my) >= 4 && self.mover != queen;
        is_at_stake
            && self.before.has_pillbug_defence(self.my)
            && (self.better[step].has_pillbug_defence(self.my) || self.better_mover == queen)
    }

    fn gives_up_defence(&self) -> Option<Piece> {
        Self::queen_if(
            self.my,
            self.could_defend(0) && !self.played[0].has_pillbug_defence(self.my),
        )
    }

    fn loses_defence(&self) -> Option<Piece> {
        let [kept, left] =
            self.played.each_ref().map(|position| position.has_pillbug_defence(self.my));
        self.replier.filter(|_| self.could_defend(1) && kept && !left)
    }

    fn queen_escapes(&self) -> Option<Piece> {
        let left = ring(&self.played[1], self.their);
        let others =
            [&self.before, &self.played[0], &self.better[1]].map(|other| ring(other, self.their));
        let gets_away = others.into_iter().all(|ring| ring >= left + 2);
        self.replier.filter(|&piece| piece == Piece::queen(self.their) && gets_away)
    }

    fn misses_escape(&self) -> Option<Piece> {
        let left = ring(&self.better[0], self.my);
        let gets_away = [&self.before, &self.played[0]]
            .into_iter()
            .all(|other| ring(other, self.my) >= left + 2);
        self.better_mover.filter(|&piece| piece == Piece::queen(self.my) && gets_away)
    }

    /// The opponent's pieces that only the move played sets free.
    fn freed(&self) -> PieceSet {
        let movable = |position: &Position| position.movable(self.their);
        movable(&self.played[0]).without(movable(&self.before)).without(movable(&self.better[0]))
    }

    /// A lesser piece counts only if the reply uses it.
    fn frees_piece(&self) -> Option<Piece> {
        let freed = self.freed();
        self.replier.filter(|&piece| freed.contains(piece)).or(freed.and(STRONG).first())
    }

    fn allows_pin(&self) -> Option<Piece> {
        let free = |position: &Position| position.movable(self.my).and(STRONG);
        let caught = free(&self.played[0]).and(self.played[1].pinned());
        caught.first().filter(|_| free(&self.played[1]).size() < free(&self.better[1]).size())
    }

    fn pins_own(&self) -> Option<Piece> {
        let free = self.before.movable(self.my).and(self.better[0].movable(self.my));
        free.and(STRONG).and(self.played[0].pinned()).first()
    }

    fn misses_pin(&self) -> Option<Piece> {
        let free = self.before.movable(self.their).and(self.played[0].movable(self.their));
        let prey = STRONG.or(PieceSet::of_bug(Bug::Queen));
        free.and(prey).and(self.better[0].pinned()).and(self.better[1].pinned()).first()
    }

    fn misses_climb(&self) -> Option<Piece> {
        let prizes = PieceSet::of_bug(Bug::Queen).or(PieceSet::of_bug(Bug::Pillbug));
        let gained = self.better[0]
            .covered()
            .without(self.before.covered())
            .without(self.played[0].covered());
        gained.and(prizes).and(PieceSet::of_color(self.their)).first()
    }

    /// A queen's neighbours before, after the move played, and after the better one.
    fn rings(&self, color: Color) -> [u8; 3] {
        [&self.before, &self.played[0], &self.better[0]].map(|position| ring(position, color))
    }

    fn eases_attack(&self) -> Option<Piece> {
        let [before, played, better] = self.rings(self.their);
        Self::queen_if(self.their, before >= 4 && played < before.min(better))
    }

    fn misses_attack(&self) -> Option<Piece> {
        let [before, played, better] = self.rings(self.their);
        let lasts = ring(&self.better[1], self.their) > ring(&self.played[1], self.their);
        Self::queen_if(self.their, better >= 4 && better > before.max(played) && lasts)
    }

    fn crowds_queen(&self) -> Option<Piece> {
        let [before, played, better] = self.rings(self.my);
        Self::queen_if(self.my, before > 0 && played >= 4 && played > before.max(better))
    }

    fn allows_attack(&self) -> Option<Piece> {
        let crowd = ring(&self.played[1], self.my);
        let is_worse = [&self.played[0], &self.better[1]]
            .into_iter()
            .all(|other| ring(other, self.my) < crowd);
        self.replier.filter(|&piece| crowd >= 4 && is_worse && piece != Piece::queen(self.my))
    }

    fn choked(&self) -> Option<Piece> {
        let is_new = !self.before.is_choked(self.my) && !self.better[1].is_choked(self.my);
        let is_by_reply = !self.played[0].is_choked(self.my) && self.played[1].is_choked(self.my);
        Self::queen_if(self.my, is_new && is_by_reply)
    }
}
