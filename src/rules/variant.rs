//! Which expansion pieces are in play.

use super::{Bug, Piece, PieceSet};

/// The base game with any of its three expansions. It is displayed and parsed as `Base+MLP`.
///
/// ```
/// use hivetool::{Bug, Variant};
///
/// let variant: Variant = "base+plm".parse()?;
/// assert_eq!(variant.to_string(), "Base+MLP");
/// assert!(variant.has(Bug::Pillbug));
/// # Ok::<(), hivetool::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Variant(u8);

impl Variant {
    /// No expansion.
    pub const BASE: Self = Self(0);
    /// Mosquito, ladybug and pillbug.
    pub const FULL: Self = Self(7);
    /// All eight, from `Base` to `Base+MLP`.
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(4), Self(3), Self(5), Self(6), Self(7)];

    pub(crate) const EXPANSIONS: [Bug; 3] = [Bug::Mosquito, Bug::Ladybug, Bug::Pillbug];

    const fn bit(bug: Bug) -> u8 {
        (1 << bug as u8) >> Bug::Mosquito as u8
    }

    /// Whether this kind of piece is in play.
    pub const fn has(self, bug: Bug) -> bool {
        Self::bit(bug) & !self.0 == 0
    }

    pub(crate) const fn with(self, bug: Bug) -> Self {
        Self(self.0 | Self::bit(bug))
    }

    /// The variant with the expansions that both have.
    pub(crate) const fn common(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The smallest variant that has all these pieces.
    pub(crate) fn needed_for(pieces: impl Iterator<Item = Piece>) -> Self {
        pieces.fold(Self::BASE, |variant, piece| variant.with(piece.bug()))
    }

    /// The pieces of both sides that are in play.
    pub fn pieces(self) -> PieceSet {
        let absent = Self::EXPANSIONS.into_iter().filter(|&bug| !self.has(bug));
        absent.fold(PieceSet::ALL, |pieces, bug| pieces.without(PieceSet::of_bug(bug)))
    }

    /// A number below 8. Position ids depend on it.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % 8
    }
}
