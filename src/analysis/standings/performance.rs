//! How well a player did, as a rating.

use super::{Competitor, Pairing, PairingResult, PlayerGame, sum};
use crate::replay::Played;

/// The furthest that a performance lies from the opponents' mean, as in FIDE's table.
const WIDEST_LEAD: f64 = 800.0;

/// The rating at which the score against the mean of the rated opponents is the one expected.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Performance {
    pub rating: f64,
    /// The games that were played against rated opponents. There is at least one.
    pub games: usize,
}

impl Performance {
    pub(super) fn of(
        player: &Competitor,
        players: &[Competitor],
        pairings: &[Pairing],
    ) -> Option<Self> {
        let rated = |game: &PlayerGame| {
            let pairing = Some(&pairings[game.pairing]).filter(|pairing| {
                pairing.played != Played::No && pairing.result != PairingResult::Forfeit(None)
            })?;
            Some((
                pairing.ratings[game.color.opponent() as usize]
                    .or(players[game.opponent?].rating)?,
                game.score?,
            ))
        };
        let (ratings, scores): (Vec<_>, Vec<_>) = player.games.iter().filter_map(rated).unzip();
        let games = ratings.len();
        let [mean, score] =
            [ratings, scores].map(|numbers| sum(numbers.into_iter()) / games as f64);
        let lead = 400.0 * (score / (1.0 - score)).log10();
        (games > 0).then(|| Self { rating: mean + lead.clamp(-WIDEST_LEAD, WIDEST_LEAD), games })
    }
}
