//! The sums that each group of games has.

use super::game::GameStats;
use crate::analysis::{Results, WinDrawLoss};
use crate::replay::{Game, Played};
use crate::rules::Color;

/// Who met in a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Opponents {
    Human,
    /// At least one side.
    Robot,
    Unknown,
}

impl Opponents {
    pub const ALL: [Self; 3] = [Self::Human, Self::Robot, Self::Unknown];

    pub const fn name(self) -> &'static str {
        ["human", "robot", "unknown"][self as usize]
    }

    pub(super) fn of(game: &Game) -> Self {
        match Color::ALL.map(|color| game.is_robot(color)) {
            [Some(true), _] | [_, Some(true)] => Self::Robot,
            [Some(false), Some(false)] => Self::Human,
            _ => Self::Unknown,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GroupStats {
    pub results: Results,
    /// Those of the games in which `my` side is White, and Black.
    pub by_my_side: [Results; 2],
    pub games_with_moves: u64,
    pub plies: u64,
}

impl GroupStats {
    pub(super) fn count(&mut self, game: &GameStats, my: Option<Color>) {
        self.results.count(game.result);
        if let Some(my) = my {
            self.by_my_side[my as usize].count(game.result);
        }
        self.games_with_moves += u64::from(game.played == Played::Yes);
        self.plies += game.plies as u64;
    }

    /// Over the games that have a `my` side.
    pub fn my_balance(self) -> WinDrawLoss {
        let [white, black] = Color::ALL.map(|my| self.by_my_side[my as usize].seen_by(my));
        white + black
    }

    pub fn without_my_side(self) -> Results {
        let with = self.by_my_side[0] + self.by_my_side[1];
        let all = self.results;
        Results {
            white: all.white - with.white,
            black: all.black - with.black,
            draw: all.draw - with.draw,
            unknown: all.unknown - with.unknown,
        }
    }

    pub fn mean_plies(self) -> Option<f64> {
        (self.games_with_moves > 0).then(|| self.plies as f64 / self.games_with_moves as f64)
    }
}

impl std::ops::AddAssign for GroupStats {
    fn add_assign(&mut self, other: Self) {
        self.results = self.results + other.results;
        self.by_my_side = [0, 1].map(|side| self.by_my_side[side] + other.by_my_side[side]);
        self.games_with_moves += other.games_with_moves;
        self.plies += other.plies;
    }
}
