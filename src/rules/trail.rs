//! Playing moves and taking them back, as a search does.

use super::position::Undo;
use super::{Move, Position, Violation};

/// A position that takes back the moves played on it, as fast as it plays them.
///
/// It keeps what an undo needs to itself, so none can reach the wrong position. It knows nothing
/// of repetition: a [`GameInProgress`](crate::GameInProgress) does.
///
/// ```
/// use hivetool::{Position, Trail};
///
/// let start: Position = "Base:w:wQbQ".parse()?;
/// let mut trail = Trail::new(start.clone());
/// for legal in start.legal_moves() {
///     trail.play(legal)?;
///     println!("{}", trail.position());
///     trail.undo();
/// }
/// assert_eq!(trail.position(), &start);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trail {
    pub(super) position: Position,
    pub(super) played: Vec<(Move, Undo)>,
}

impl Trail {
    /// Starts at a position, with nothing to take back.
    pub fn new(start: Position) -> Self {
        Self { position: start, played: Vec::new() }
    }

    /// The position after the moves that stand.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves that stand, from the first.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.played.iter().map(|&(played, _)| played)
    }

    /// Plays a move.
    ///
    /// # Errors
    ///
    /// The rule that the move breaks. Nothing has then changed.
    pub fn play(&mut self, candidate: Move) -> Result<(), Violation> {
        self.position.judge(candidate)?;
        self.played.push((candidate, self.position.play_unchecked(candidate)));
        Ok(())
    }

    /// Shows `visit` the positions from the present one back, for as long as it says `true`.
    pub(crate) fn look_back(&self, mut visit: impl FnMut(&Position) -> bool) {
        let (mut position, mut undos) = (self.position.clone(), self.played.iter().rev());
        while visit(&position)
            && let Some(&(_, undo)) = undos.next()
        {
            position.undo(undo);
        }
    }

    /// Takes the last move back, and gives it; `None` at the start.
    pub fn undo(&mut self) -> Option<Move> {
        let (played, undo) = self.played.pop()?;
        self.position.undo(undo);
        Some(played)
    }
}
