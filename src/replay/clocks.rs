//! What a game says about time.

use super::Game;
use crate::record::{Clocks, Speed, TimeControl};

impl Game {
    /// How much time the players had, if the record says so.
    pub fn time_control(&self) -> Option<TimeControl> {
        self.transcript().time_control()
    }

    /// The speed of its time control.
    pub fn speed(&self) -> Option<Speed> {
        self.time_control()?.speed()
    }

    /// Whether it counted for the players' ratings, if the record says so.
    pub fn is_rated(&self) -> Option<bool> {
        self.transcript().is_rated()
    }

    /// The times of its moves. Each call works them out for the whole game.
    pub fn clocks(&self) -> Clocks {
        Clocks::of(&self.transcript())
    }
}
