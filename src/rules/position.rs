//! A position, and the moves that change it.

use super::board::Board;
use super::{Cell, Color, Directions, Piece, PieceSet, RuleSet, Variant, Violation};

/// A piece and the cell it goes to, or a pass.
///
/// All spellings of a move give the same value: see [`Position::parse_move`] and
/// [`Position::spell`].
///
/// # A move belongs to its position
///
/// A move names a cell, so it is valid only for the position that listed, parsed or made it, and
/// for those that are `==`. **A position that is read back from its string may lie on other
/// cells.** There the same value is illegal or, worse, another legal move. Store a move as text
/// beside the position string, or convert it with [`Move::transfer`].
///
/// ```
/// use hivetool::{Game, Position};
///
/// let played = "Base;wS1;bS1 -wS1\n".parse::<Game>()?.position_after(2);
/// let queen = played.parse_move("wQ wS1-")?;
///
/// let read: Position = played.to_string().parse()?;
/// let same = read.parse_move(&played.spell(queen))?;
/// assert!(read != played && same != queen);
/// assert_eq!(queen.transfer(&played, &read), Some(same));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub(crate) Option<(Piece, Cell)>);

impl Move {
    /// The move of a player who has no other.
    pub const PASS: Self = Self(None);

    pub(crate) const fn new(piece: Piece, to: Cell) -> Self {
        Self(Some((piece, to)))
    }

    /// The move in 24 bits. A pass is 0.
    pub(crate) fn to_bits(self) -> u32 {
        self.0.map_or(0, |(piece, to)| (piece.index() as u32 + 1) << 16 | to.number() as u32)
    }

    /// Takes only what [`Move::to_bits`] has given.
    pub(crate) fn from_bits(bits: u32) -> Self {
        let index = ((bits >> 16) as u8).checked_sub(1);
        Self(index.map(|index| (Piece::from_index(index), Cell::ORIGIN.advanced(bits as u16))))
    }

    /// The piece that is placed, moved or thrown; `None` for a pass.
    pub fn piece(self) -> Option<Piece> {
        self.0.map(|(piece, _)| piece)
    }
}

/// What a legal move does: see [`Position::kind_of`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveKind {
    /// A piece comes from the hand.
    Place,
    /// A piece moves by itself.
    Move,
    /// A pillbug, or a mosquito beside one, carries a piece that could not get there by itself.
    Throw,
    /// The player has no other move.
    Pass,
}

/// A move that was played, with what it did.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlayedMove {
    pub played: Move,
    pub kind: MoveKind,
    /// The height of the stack that it made.
    pub height: u8,
}

impl PlayedMove {
    /// The move that has just made this position.
    #[inline(always)]
    pub fn leading_to(position: &Position, played: Move, kind: MoveKind) -> Self {
        Self { played, kind, height: played.0.map_or(0, |(_, to)| position.board.height(to)) }
    }
}

/// The data that is needed to take a move back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Undo {
    pub(super) piece: Option<Piece>,
    pub(super) from: Option<Cell>,
    resting: Option<Piece>,
}

/// Who won a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Outcome {
    /// This side won.
    Win(Color),
    /// Neither did.
    Draw,
}

/// The board, the hands, the side to move and the piece that rests.
///
/// It is displayed and parsed as a position string. It has no history: a [`Trail`](super::Trail)
/// takes moves back, and a [`GameInProgress`](crate::GameInProgress) also knows repetition.
///
/// ```
/// use hivetool::{Position, RuleSet, Variant};
///
/// let mut position = Position::new(Variant::BASE, RuleSet::Standard);
/// for text in ["wS1", "bG1 wS1-", "wQ -wS1"] {
///     position.play(position.parse_move(text)?)?;
/// }
/// assert_eq!(position.to_string(), "Base:b:wQwS1bG1");
/// assert_eq!(position.legal_moves().len(), 15);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Position {
    pub(super) board: Board,
    pub(super) variant: Variant,
    pub(super) in_play: PieceSet,
    pub(super) rule_set: RuleSet,
    pub(super) side: Color,
    /// The piece that changed cell on the previous ply.
    pub(super) resting: Option<Piece>,
}

impl Position {
    /// The empty board.
    pub fn new(variant: Variant, rule_set: RuleSet) -> Self {
        let board = Board::new();
        let in_play = variant.pieces();
        Self { board, variant, in_play, rule_set, side: Color::White, resting: None }
    }

    /// The pieces in play.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The rules that say what a player may open with.
    pub fn rule_set(&self) -> RuleSet {
        self.rule_set
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Color {
        self.side
    }

    /// How many of the six cells around this side's queen are occupied. `None` while the queen is
    /// in hand.
    pub fn queen_neighbours(&self, color: Color) -> Option<u8> {
        self.board.cell_of(Piece::queen(color)).map(|cell| self.board.around(cell).size())
    }

    /// The result, if a queen is surrounded.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        match Color::ALL.map(|color| self.is_surrounded(color)) {
            [false, false] => None,
            [true, false] => Some(Outcome::Win(Color::Black)),
            [false, true] => Some(Outcome::Win(Color::White)),
            [true, true] => Some(Outcome::Draw),
        }
    }

    /// Plays a move of this position. A move that was made for another position, even for one with
    /// the same string, may be a different legal move here: see [`Move`].
    ///
    /// # Errors
    ///
    /// The rule that the move breaks. The position is then unchanged.
    pub fn play(&mut self, candidate: Move) -> Result<(), Violation> {
        self.judge(candidate)?;
        self.play_unchecked(candidate);
        Ok(())
    }

    /// The piece that changed cell on the previous ply, whether or not its rest matters.
    pub(crate) fn last_piece(&self) -> Option<Piece> {
        self.resting
    }

    pub(crate) fn under(self, rule_set: RuleSet) -> Self {
        Self { rule_set, ..self }
    }

    /// The same board in another variant, or a piece of it that the variant lacks.
    pub(crate) fn in_variant(self, variant: Variant) -> Result<Self, Piece> {
        let in_play = variant.pieces();
        self.placed().without(in_play).first().map_or(Ok(Self { variant, in_play, ..self }), Err)
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// The pieces that a side has yet to place.
    pub fn hand(&self, color: Color) -> PieceSet {
        self.in_play.and(PieceSet::of_color(color)).without(self.board.placed())
    }

    /// The same move as [`Position::legal_moves`] lists it: of like pieces in hand, it places the
    /// one with the lowest number.
    pub fn lowest_first(&self, played: Move) -> Move {
        let Some((piece, to)) = played.0 else { return played };
        let like = self.hand(piece.color()).and(PieceSet::of_bug(piece.bug()));
        Move::new(like.first().filter(|_| like.contains(piece)).unwrap_or(piece), to)
    }

    fn is_surrounded(&self, color: Color) -> bool {
        let queen = Piece::queen(color);
        (self.board.around(self.board.cell(queen)) == Directions::ALL)
            & self.board.placed().contains(queen)
    }

    /// What will take a move back.
    #[inline(always)]
    pub(super) fn undo_of(&self, played: Move) -> Undo {
        let from = played.piece().and_then(|piece| self.board.cell_of(piece));
        Undo { piece: played.piece(), from, resting: self.resting }
    }

    /// Plays a move that is known to be legal.
    #[inline(always)]
    pub(crate) fn play_unchecked(&mut self, legal: Move) -> Undo {
        let mut undo = Undo { piece: legal.piece(), from: None, resting: self.resting };
        if let Some((piece, to)) = legal.0 {
            undo.from = self.board.cell_of(piece);
            if undo.from.is_some() {
                self.board.lift(piece);
            }
            self.board.put(piece, to);
        }
        self.resting = legal.piece();
        self.side = self.side.opponent();
        undo
    }

    #[inline]
    pub(crate) fn undo(&mut self, undo: Undo) {
        if let Some(piece) = undo.piece {
            self.board.lift(piece);
            if let Some(from) = undo.from {
                self.board.put(piece, from);
            }
        }
        self.resting = undo.resting;
        self.side = self.side.opponent();
    }

    /// Looks at the position after a legal move, then takes the move back.
    #[inline(always)]
    pub(crate) fn after<T>(&mut self, legal: Move, look: impl FnOnce(&mut Self) -> T) -> T {
        let undo = self.play_unchecked(legal);
        let seen = look(self);
        self.undo(undo);
        seen
    }
}
