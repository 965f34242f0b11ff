//! Colours, kinds of bug, and the 28 pieces.

use std::num::NonZeroU8;

/// One of the two sides. White moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Color {
    /// The side that moves first.
    White,
    /// The side that moves second.
    Black,
}

impl Color {
    /// White, then Black. `color as usize` is the place in this list.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// The other side.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }

    /// The side to move once `plies` have been played.
    pub(crate) const fn after(plies: usize) -> Self {
        Self::ALL[plies % 2]
    }
}

/// A kind of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Bug {
    /// Takes one step. The game is lost when she is surrounded.
    Queen,
    /// Takes exactly three steps.
    Spider,
    /// Takes one step, and may climb.
    Beetle,
    /// Jumps in a straight line.
    Grasshopper,
    /// Takes any number of steps.
    Ant,
    /// Moves as any piece that it touches.
    Mosquito,
    /// Takes two steps on top of the hive and one down.
    Ladybug,
    /// Takes one step, or throws a neighbour.
    Pillbug,
}

impl Bug {
    /// Every kind. `bug as usize` is the place in this list.
    pub const ALL: [Self; 8] = [
        Self::Queen,
        Self::Spider,
        Self::Beetle,
        Self::Grasshopper,
        Self::Ant,
        Self::Mosquito,
        Self::Ladybug,
        Self::Pillbug,
    ];

    /// How many of these a side has.
    pub const fn count(self) -> u8 {
        [1, 2, 2, 3, 3, 1, 1, 1][self as usize]
    }

    const fn first_slot(self) -> u8 {
        [0, 1, 3, 5, 8, 11, 12, 13][self as usize]
    }
}

/// One tile, such as White's second ant. It is displayed and parsed as in a move: `wA2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Piece(NonZeroU8);

/// Each side has 16 slots for its 14 pieces, so that the colour is one bit of the index.
const SLOTS: u8 = 16;

const BUG_IN_SLOT: [Bug; SLOTS as usize] = {
    let mut bugs = [Bug::Queen; SLOTS as usize];
    let mut kind = 0;
    while kind < Bug::ALL.len() {
        let bug = Bug::ALL[kind];
        let mut copy = 0;
        while copy < bug.count() {
            bugs[(bug.first_slot() + copy) as usize] = bug;
            copy += 1;
        }
        kind += 1;
    }
    bugs
};

impl Piece {
    /// The length of an array indexed by [`Piece::index`].
    pub(crate) const INDICES: usize = 2 * SLOTS as usize;

    /// All 28: White's first, and each side's in the order of [`Bug::ALL`] and by number.
    pub const ALL: [Self; 28] = {
        let mut all = [Self::from_index(0); 28];
        let mut left = PieceSet::ALL;
        while let Some(piece) = left.first() {
            all[piece.ordinal()] = piece;
            left.remove(piece);
        }
        all
    };

    /// The piece with this number, counted from 1, if a side has that many.
    pub const fn new(color: Color, bug: Bug, number: u8) -> Option<Self> {
        if number == 0 || number > bug.count() {
            return None;
        }
        Some(Self::in_slot(color, bug.first_slot() + number - 1))
    }

    pub(crate) const fn first(color: Color, bug: Bug) -> Self {
        Self::in_slot(color, bug.first_slot())
    }

    const fn in_slot(color: Color, slot: u8) -> Self {
        Self::from_index(color as u8 * SLOTS + slot)
    }

    const fn slot(self) -> u8 {
        self.0.get() % SLOTS
    }

    /// The queen of a side.
    pub const fn queen(color: Color) -> Self {
        Self::first(color, Bug::Queen)
    }

    /// The side that owns it.
    pub const fn color(self) -> Color {
        if self.0.get() & SLOTS == 0 { Color::White } else { Color::Black }
    }

    /// Its kind.
    pub const fn bug(self) -> Bug {
        BUG_IN_SLOT[self.slot() as usize]
    }

    /// Its number among the pieces of its colour and kind, from 1.
    pub const fn number(self) -> u8 {
        self.slot() - self.bug().first_slot() + 1
    }

    /// Its place in [`Piece::ALL`], below 28, for a table with an entry for each piece.
    pub const fn ordinal(self) -> usize {
        self.color() as usize * PieceSet::of_color(Color::White).size() + self.slot() as usize
    }

    pub(crate) const fn with_color(self, color: Color) -> Self {
        Self::in_slot(color, self.slot())
    }

    pub(crate) const fn index(self) -> usize {
        self.0.get() as usize % Self::INDICES
    }

    /// The bits above the index are set, so that the byte is never zero. `Option<Piece>` and a pass
    /// then take no extra room.
    pub(super) const fn from_index(index: u8) -> Self {
        match NonZeroU8::new(index | !(Self::INDICES as u8 - 1)) {
            Some(bits) => Self(bits),
            None => Self(NonZeroU8::MAX),
        }
    }
}

/// A set of pieces, empty by default. It is its own iterator, in the order of [`Piece::ALL`].
///
/// ```
/// use hivetool::{Bug, Color, PieceSet};
///
/// let ants = PieceSet::of_bug(Bug::Ant).and(PieceSet::of_color(Color::Black));
/// assert_eq!(ants.map(|ant| ant.to_string()).collect::<Vec<_>>(), ["bA1", "bA2", "bA3"]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct PieceSet(pub(super) u32);

impl PieceSet {
    /// All 28.
    pub const ALL: Self = Self(0x3fff_3fff);

    /// The 14 of one side.
    pub const fn of_color(color: Color) -> Self {
        Self(0x3fff << (color as u8 * SLOTS))
    }

    /// The pieces of one kind, of both sides.
    pub const fn of_bug(bug: Bug) -> Self {
        Self((((1 << bug.count()) - 1) << bug.first_slot()) * 0x1_0001)
    }

    /// The pieces that are in both sets.
    #[must_use]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The pieces that are in either set.
    #[must_use]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The pieces that are not in the other set.
    #[must_use]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Whether it holds this piece.
    pub const fn contains(self, piece: Piece) -> bool {
        self.0 >> piece.index() & 1 != 0
    }

    /// Adds a piece.
    pub const fn insert(&mut self, piece: Piece) {
        self.0 |= 1 << piece.index();
    }

    /// Takes a piece out, if it is there.
    pub const fn remove(&mut self, piece: Piece) {
        self.0 &= !(1 << piece.index());
    }

    /// How many pieces it holds.
    pub const fn size(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it holds none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The piece that iteration would give first.
    pub const fn first(self) -> Option<Piece> {
        if self.0 == 0 { None } else { Some(Piece::from_index(self.0.trailing_zeros() as u8)) }
    }

    pub(crate) const fn insert_if(&mut self, piece: Piece, condition: bool) {
        self.0 |= (condition as u32) << piece.index();
    }

    /// Only the lowest number of each colour and kind.
    pub(crate) const fn lowest_of_each_kind(self) -> Self {
        const SECONDS_AND_THIRDS: u32 = 0b110_1101_0100 * 0x1_0001;
        const THIRDS: u32 = 0b100_1000_0000 * 0x1_0001;
        Self(self.0 & !(self.0 << 1 & SECONDS_AND_THIRDS) & !(self.0 << 2 & THIRDS))
    }
}

impl FromIterator<Piece> for PieceSet {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        Self(pieces.into_iter().fold(0, |bits, piece| bits | 1 << piece.index()))
    }
}

impl Iterator for PieceSet {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        let piece = self.first()?;
        self.0 &= self.0 - 1;
        Some(piece)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.size(), Some(self.size()))
    }
}

impl ExactSizeIterator for PieceSet {}

/// Numbers the pieces of each colour and kind 1, 2, 3, in the order in which they are first seen.
#[derive(Clone)]
pub(crate) struct Renumbering {
    unused: PieceSet,
    renamed: [Option<Piece>; Piece::INDICES],
}

impl Renumbering {
    pub const fn new() -> Self {
        Self { unused: PieceSet::ALL, renamed: [None; Piece::INDICES] }
    }

    /// For moves from a position, whose pieces keep their numbers.
    pub fn after(placed: PieceSet) -> Self {
        let mut names = Self { unused: PieceSet::ALL.without(placed), ..Self::new() };
        for piece in placed {
            names.renamed[piece.index()] = Some(piece);
        }
        names
    }

    pub fn rename(&mut self, piece: Piece) -> Piece {
        *self.renamed[piece.index()].get_or_insert_with(|| {
            let alike = PieceSet::of_bug(piece.bug()).and(PieceSet::of_color(piece.color()));
            let lowest = self.unused.and(alike).first().unwrap_or(piece);
            self.unused.remove(lowest);
            lowest
        })
    }
}
