//! The areas in which a player is compared with the opponents, and what counts as a failure in each.

use std::time::Duration;

use super::comparison::Rate;
use crate::record::{Clocks, Ending};
use crate::review::{Judgement, Phase, Review, Theme};
use crate::rules::{Bug, Color, MoveKind, Outcome};

/// With this chance or more, a position is winning.
pub(crate) const WINNING: f64 = 0.8;
/// With less than this chance, a side is behind. With less than a mistake costs, it has lost.
const BEHIND: std::ops::Range<f64> = 0.1..0.35;
pub(crate) const SHORT_OF_TIME: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Area {
    /// Mistakes by their reason.
    Theme(Theme),
    /// Mistakes where the better move is one of this kind of piece, and the move played is not.
    Piece(Bug),
    Phase(Phase),
    Ahead,
    Behind,
    ShortOfTime,
    /// Games with a winning position that were not won.
    Converting,
    /// Games that were lost on time.
    Clock,
}

/// Each with its code, and with the failure in words.
#[rustfmt::skip]
const AREAS: [(Area, &str, &str); 24] = [
    (Area::Theme(Theme::Danger), "danger", "allows a forced win"),
    (Area::Theme(Theme::Finishing), "finishing", "misses a forced win, or draws"),
    (Area::Theme(Theme::Defence), "defence", "neglects the own queen"),
    (Area::Theme(Theme::Defender), "defender", "neglects the pillbug defence"),
    (Area::Theme(Theme::Attack), "attack", "slows the attack"),
    (Area::Theme(Theme::Pins), "pins", "leaves the other pieces free"),
    (Area::Theme(Theme::Mobility), "mobility", "gets own pieces stuck"),
    (Area::Theme(Theme::Development), "development", "is slow to bring in pieces"),
    (Area::Piece(Bug::Queen), "queen", "overlooks the queen"),
    (Area::Piece(Bug::Spider), "spider", "overlooks the spider"),
    (Area::Piece(Bug::Beetle), "beetle", "overlooks the beetle"),
    (Area::Piece(Bug::Grasshopper), "grasshopper", "overlooks the grasshopper"),
    (Area::Piece(Bug::Ant), "ant", "overlooks the ant"),
    (Area::Piece(Bug::Mosquito), "mosquito", "overlooks the mosquito"),
    (Area::Piece(Bug::Ladybug), "ladybug", "overlooks the ladybug"),
    (Area::Piece(Bug::Pillbug), "pillbug", "overlooks the pillbug"),
    (Area::Phase(Phase::Opening), "opening", "errs in the opening"),
    (Area::Phase(Phase::Middle), "middle", "errs in the middle game"),
    (Area::Phase(Phase::Late), "late", "errs late in the game"),
    (Area::Ahead, "ahead", "errs in winning positions"),
    (Area::Behind, "behind", "errs when behind"),
    (Area::ShortOfTime, "short-of-time", "errs when short of time"),
    (Area::Converting, "converting", "fails to win a winning game"),
    (Area::Clock, "clock", "loses on time"),
];

/// One side of a reviewed game.
pub(super) struct Performance<'a> {
    review: &'a Review,
    side: Color,
    clocks: &'a Clocks,
    /// The plies before each of its mistakes, with the kind of piece that it overlooked.
    overlooked: Vec<(usize, Bug)>,
}

impl Area {
    pub const COUNT: usize = AREAS.len();

    pub fn all() -> [Self; Self::COUNT] {
        AREAS.map(|(area, ..)| area)
    }

    pub(super) fn index(self) -> usize {
        AREAS.iter().position(|own| own.0 == self).unwrap_or_default()
    }

    pub fn code(self) -> &'static str {
        AREAS[self.index()].1
    }

    /// To follow a player's name.
    pub fn phrase(self) -> &'static str {
        AREAS[self.index()].2
    }

    /// Whether it counts games. The others count moves.
    pub fn is_of_games(self) -> bool {
        matches!(self, Self::Converting | Self::Clock)
    }
}

impl<'a> Performance<'a> {
    pub fn new(review: &'a Review, side: Color, clocks: &'a Clocks) -> Self {
        let mut overlooked = Vec::new();
        review.game.walk(|ply, position, played| {
            let is_own_mistake = |judged: &&Judgement| judged.side == side && judged.is_mistake();
            let Some(judged) = review.judgement_at(ply).filter(is_own_mistake) else { return };
            // A throw is the pillbug's power, whichever piece is thrown.
            let [best, played] = [judged.best.moves.first().copied(), played].map(|legal| {
                let is_throw = position.kind_of(legal?) == Ok(MoveKind::Throw);
                Some(if is_throw { Bug::Pillbug } else { legal?.piece()?.bug() })
            });
            overlooked.extend(best.filter(|_| best != played).map(|bug| (ply, bug)));
        });
        Self { review, side, clocks, overlooked }
    }

    /// How often it failed in an area, and the position of its worst failure with what that cost.
    pub fn in_area(&self, area: Area) -> (Rate, Option<(usize, f64)>) {
        let game = &self.review.game;
        let chance = |judged: &Judgement| judged.chance_of(self.side);
        let any = |_: &Judgement| true;
        match area {
            Area::Theme(theme) => self.mistakes(any, |judged| {
                judged.reason.is_some_and(|reason| reason.topic.theme() == theme)
            }),
            Area::Piece(bug) => self.mistakes(
                |_| game.variant().has(bug),
                |judged| self.overlooked.binary_search(&(judged.ply, bug)).is_ok(),
            ),
            Area::Phase(phase) => self.mistakes(|judged| Phase::of(judged) == phase, any),
            Area::Ahead => self.mistakes(|judged| chance(judged) >= WINNING, any),
            Area::Behind => self.mistakes(|judged| BEHIND.contains(&chance(judged)), any),
            Area::ShortOfTime => self.mistakes(|judged| self.is_short_of_time(judged), any),
            Area::Converting => self.conversion(),
            Area::Clock => {
                let is_lost =
                    game.ending() == Ending::Timeout && self.review.loser() == Some(self.side);
                let end = self.review.judgements.last().filter(|_| is_lost);
                (
                    Rate::of_game(game.result().is_some(), is_lost),
                    end.map(|end| (end.ply, chance(end))),
                )
            }
        }
    }

    fn is_short_of_time(&self, judged: &Judgement) -> bool {
        self.clocks.left(self.side, judged.ply).is_some_and(|left| left < SHORT_OF_TIME)
    }

    /// Of the moves that count, the mistakes of some kind.
    fn mistakes(
        &self,
        counts: impl Fn(&Judgement) -> bool,
        is_of_kind: impl Fn(&Judgement) -> bool,
    ) -> (Rate, Option<(usize, f64)>) {
        let moves: Vec<_> = self.review.moves_of(self.side).filter(|own| counts(own)).collect();
        let mut failures = moves.clone();
        failures.retain(|judged| judged.is_mistake() && is_of_kind(judged));
        let rate = Rate { failures: failures.len() as u64, out_of: moves.len() as u64 };
        (rate, costliest(failures.into_iter()))
    }

    fn conversion(&self) -> (Rate, Option<(usize, f64)>) {
        let Review { game, judgements, .. } = self.review;
        let first = judgements.iter().find(|judged| judged.chance_of(self.side) >= WINNING);
        let first = first.filter(|_| game.result().is_some());
        let not_won = first.filter(|_| game.result() != Some(Outcome::Win(self.side)));
        let later = |first: &Judgement| {
            let moves = self.review.moves_of(self.side);
            costliest(moves.filter(|judged| judged.ply >= first.ply && judged.is_mistake()))
        };
        (Rate::of_game(first.is_some(), not_won.is_some()), not_won.and_then(later))
    }
}

/// The plies before the move that cost most, and its cost.
pub(super) fn costliest<'a>(moves: impl Iterator<Item = &'a Judgement>) -> Option<(usize, f64)> {
    moves.map(|judged| (judged.ply, judged.loss)).max_by(|a, b| a.1.total_cmp(&b.1))
}
