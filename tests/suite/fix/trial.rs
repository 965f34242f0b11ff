//! Types games with typos, repairs them, and counts what comes out.

use fastrand::Rng;
use hivetool::analysis::{RepairStatus, repair};
use hivetool::{Color, Game, Outcome, Rules};

use super::typos::{Sheet, Typo};

#[derive(Clone, Copy, Debug)]
pub enum Layout {
    PlyOnEachLine,
    PairOnEachLine,
    NoNumbers,
}

/// What came of the games that were given a typo.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub games: usize,
    /// The others are still legal, so their typo cannot be seen.
    pub invalid: usize,
    pub restored: usize,
    /// Called repaired, but not the true game.
    pub wrong: usize,
}

impl Layout {
    pub const ALL: [Self; 3] = [Self::PlyOnEachLine, Self::PairOnEachLine, Self::NoNumbers];

    pub fn write(self, game: &Game, sheet: &Sheet) -> String {
        let ply = |(index, text): &(usize, String)| match self {
            Self::PlyOnEachLine => format!("\n{}. {text}", index + 1),
            Self::PairOnEachLine if index % 2 == 0 => format!("\n{}. {text}", index / 2 + 1),
            Self::PairOnEachLine => format!("  {text}"),
            Self::NoNumbers => format!(";{text}"),
        };
        let moves: String = sheet.0.iter().map(ply).collect();
        let variant = game.variant();
        let result = match game.result() {
            Some(Outcome::Win(Color::White)) => "WhiteWins",
            Some(Outcome::Win(Color::Black)) => "BlackWins",
            Some(Outcome::Draw) => "Draw",
            None => "InProgress",
        };
        match self {
            Self::NoNumbers => format!("{variant};{result}{moves}\n"),
            _ => format!("[GameType \"{variant}\"]\n[Result \"{result}\"]\n{moves}\n"),
        }
    }
}

impl Tally {
    /// Gives each game `count` typos of one kind. The games take the layouts in turn.
    pub fn of(games: &[Game], layouts: &[Layout], typo: Typo, count: usize) -> Self {
        let ids = |game: &Game| game.positions().map(|position| position.id()).collect::<Vec<_>>();
        let mut random = Rng::with_seed(count as u64);
        let mut tally = Self { games: games.len(), ..Self::default() };
        for (game, layout) in games.iter().zip(layouts.iter().cycle()) {
            let text = layout.write(game, &Sheet::of(game).with(typo, count, &mut random));
            let (fixed, reports) = repair(&text, Rules::default());
            tally.invalid += usize::from(!reports.is_empty());
            if reports.iter().any(|report| report.status() == RepairStatus::Repaired) {
                let is_right =
                    Game::read_all(&fixed).flatten().map(|fixed| ids(&fixed)).eq([ids(game)]);
                tally.restored += usize::from(is_right);
                tally.wrong += usize::from(!is_right);
            }
        }
        tally
    }

    /// A count as a percentage of the games that became invalid.
    pub fn percent(&self, count: usize) -> f64 {
        100.0 * count as f64 / self.invalid.max(1) as f64
    }
}
