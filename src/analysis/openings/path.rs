//! One game's way through the graph of positions.

use compact_str::CompactString;

use crate::replay::{Game, Origin, Played, Start};
use crate::rules::{Color, Frame, Hex, Move, Outcome, Piece, PieceSet, Position, Variant};

/// Finds the paths of games. It needs nothing of the graph, so any thread can use it.
pub(crate) struct PathTracer {
    pub(super) start: Start,
    pub(super) depth: usize,
}

pub(crate) struct GamePath {
    pub(super) steps: Vec<PathStep>,
    pub(super) example: Example,
    /// The side of the player whose tree it is, and that player's name in this game.
    pub(super) subject: Option<(Color, String)>,
    pub(super) result: Option<Outcome>,
    pub(super) rating: Option<f64>,
}

/// A move, with the digests of the positions before and after it.
#[derive(Clone, Copy)]
pub(super) struct PathStep {
    pub before: u64,
    pub played: Option<OrientedMove>,
    pub after: u64,
    /// How many plies the game has up to here.
    pub plies: u32,
}

/// The first game in which some move was played.
#[derive(Clone)]
pub(crate) struct Example {
    pub origin: Origin,
    pub variant: Variant,
    pub players: [Option<CompactString>; 2],
}

/// A move in the frame in which all rotations and mirror images of its position look alike.
#[derive(Clone, Copy)]
pub(super) struct OrientedMove {
    piece: Piece,
    from: Option<Hex>,
    to: Hex,
}

impl PathTracer {
    /// A game's path for each of two players who has a side in it.
    pub fn trace_both(
        &self,
        game: &Game,
        origin: &Origin,
        sides: [Option<Color>; 2],
    ) -> [Option<GamePath>; 2] {
        sides.map(|side| self.trace(game, origin.clone(), Some(side?)))
    }

    /// The path from the first time that a game reaches the start, if it does.
    pub fn trace(&self, game: &Game, origin: Origin, side: Option<Color>) -> Option<GamePath> {
        if game.played() != Played::Yes {
            return None;
        }
        let (ply, mut position) = game.reaches(&self.start)?;
        let mut steps = Vec::<PathStep>::with_capacity(self.depth.min(game.plies()));
        let (mut frame, mut before) = position.orient();
        for (plies, played) in (1..).zip(game.moves()).skip(ply).take(self.depth) {
            let oriented = OrientedMove::new(&position, &frame, played);
            position.play_unchecked(played);
            let (next_frame, after) = position.orient();
            // A game that returns to a position counts there once, with its first move.
            if steps.iter().all(|earlier| earlier.before != before) {
                steps.push(PathStep { before, played: oriented, after, plies });
            }
            frame = next_frame;
            before = after;
        }
        let players = Color::ALL.map(|color| game.player(color).map(Into::into));
        Some(GamePath {
            steps,
            example: Example { origin, variant: game.variant(), players },
            subject: side.map(|side| (side, game.player(side).unwrap_or("").to_owned())),
            result: game.result(),
            rating: game.mean_rating(),
        })
    }
}

impl OrientedMove {
    /// `None` for a pass.
    pub fn new(position: &Position, frame: &Frame, played: Move) -> Option<Self> {
        let (piece, to) = played.0?;
        Some(Self {
            piece,
            from: position.board().cell_of(piece).map(|cell| frame.hex(cell)),
            to: frame.hex(to),
        })
    }

    /// The same move in another orientation of its position, with that position's piece numbers.
    pub fn in_image(self, position: &Position, frame: &Frame) -> Move {
        let piece = match self.from {
            Some(from) => position.board().top(frame.cell(from)),
            None => {
                let alike =
                    PieceSet::of_bug(self.piece.bug()).and(PieceSet::of_color(self.piece.color()));
                alike.without(position.board().placed()).first()
            }
        };
        Move::new(piece.unwrap_or(self.piece), frame.cell(self.to))
    }
}
