//! All that the statistics need of one game.

use super::group::Opponents;
use super::label::{Grouping, Membership};
use crate::record::Ending;
use crate::replay::Played;
use crate::rules::{Bug, Color, Outcome, Piece, Variant};
use crate::select::Scene;

pub(crate) struct GameStats {
    pub played: Played,
    pub variant: Option<Variant>,
    /// Whether it ended by a forfeit, or by a double one.
    pub is_forfeit: bool,
    pub my: Option<Color>,
    pub result: Option<Outcome>,
    pub ending: Ending,
    pub plies: usize,
    pub opponents: Opponents,
    /// From 1, or 0 for a queen that stayed in hand. A game from a position has none.
    pub queen_turns: Option<[usize; 2]>,
    /// By the piece's colour, the kind of move and the kind of piece.
    pub moves: [[[u32; Bug::ALL.len()]; 3]; 2],
    pub passes: u32,
    pub winning_piece: Option<Piece>,
    pub highest_stack: u8,
    pub(super) groups: Vec<Membership>,
}

impl GameStats {
    pub fn of(scene: &Scene, my: Option<Color>, is_match: bool, keys: &Grouping) -> Self {
        let game = scene.game;
        let mut moves = [[[0; Bug::ALL.len()]; 3]; 2];
        let mut passes = 0;
        let mut highest_stack = 0;
        for step in &game.steps {
            let Some(piece) = step.played.piece() else {
                passes += 1;
                continue;
            };
            moves[piece.color() as usize][step.kind as usize][piece.bug() as usize] += 1;
            highest_stack = step.height.max(highest_stack);
        }
        let queen_turns = Color::ALL.map(|color| {
            let mut own_moves = game.moves().skip(color as usize).step_by(2).take(4);
            own_moves
                .position(|own| own.piece() == Some(Piece::queen(color)))
                .map_or(0, |turn| turn + 1)
        });
        let last_mover = game.side_to_move(game.plies()).opponent();
        let is_won_by_move =
            game.ending() == Ending::Surround && game.result() == Some(Outcome::Win(last_mover));
        let last_piece = game.steps.last().and_then(|step| step.played.piece());
        Self {
            played: game.played(),
            variant: game.known_variant(),
            is_forfeit: matches!(game.ending(), Ending::Declared | Ending::Unfinished)
                && game.header.is_forfeit(),
            result: game.result(),
            ending: game.ending(),
            plies: game.plies(),
            opponents: Opponents::of(game),
            queen_turns: game.origin.is_none().then_some(queen_turns),
            my,
            moves,
            passes,
            winning_piece: last_piece.filter(|_| is_won_by_move),
            highest_stack,
            groups: keys.groups_of(scene, my, is_match),
        }
    }
}
