//! Tasks to practise: a player's own mistakes, and the lines of a repertoire.

mod repertoire;
mod schedule;

use std::cmp::Reverse;

pub(crate) use repertoire::Repertoire;
pub(crate) use schedule::{Attempt, Round, Schedule};

use crate::replay::Game;
use crate::review::{Grade, Review};
use crate::rules::Color;

/// How an [`Attempt`] names the game of a mistake.
pub(crate) fn game_id(game: &Game) -> String {
    format!("{:016x}", game.digest())
}

/// Fills a round with the `?` and `??` of a player, each as the place of its game in the list and the
/// plies before it. Only as many games are reviewed as that takes: first those with a task that is
/// due, and then the latest.
pub(crate) fn find_mistakes<E>(
    round: &mut Round<(usize, usize)>,
    games: &[(&Game, Color)],
    mut review: impl FnMut(&Game, usize) -> Result<Review, E>,
) -> Result<(), E> {
    let urgencies = round.urgency_of_games();
    let rank = |(place, &(game, _)): (usize, &(&Game, Color))| {
        let urgency = urgencies.get(&game_id(game)).copied().unwrap_or(schedule::NEW);
        (urgency, Reverse(game.date().map(|date| *date.days().start())), place)
    };
    let mut order: Vec<_> = games.iter().enumerate().map(rank).collect();
    order.sort_unstable();
    for (urgency, _, place) in order {
        if round.is_full_before(urgency) {
            break;
        }
        let (game, side) = games[place];
        let review = review(game, round.count())?;
        for judged in review.moves_of(side).filter(|own| own.grade() >= Some(Grade::Mistake)) {
            round.offer(
                format!("mistake:{}", game.position_after(judged.ply).id()),
                (place, judged.ply),
            );
        }
    }
    Ok(())
}
