//! The count of games that every page gives, and why some pages cover fewer.

use super::listing::{Kind, Listing};
use crate::text::{counted, grouped};

/// How many records are of each kind.
#[derive(Default)]
pub(super) struct Tally([u64; Kind::Unreadable as usize + 1]);

impl Tally {
    pub fn of<'a>(records: impl Iterator<Item = &'a Listing>) -> Self {
        let mut tally = Self::default();
        for record in records {
            tally.0[record.kind as usize] += 1;
        }
        tally
    }

    fn count(&self, kind: Kind) -> u64 {
        self.0[kind as usize]
    }

    /// A bye is no game.
    fn games(&self) -> u64 {
        let kinds = [Kind::WithMoves, Kind::ResultOnly, Kind::NotPlayed, Kind::Invalid];
        kinds.into_iter().map(|kind| self.count(kind)).sum()
    }

    /// `70 games and 7 byes`
    pub fn total(&self) -> String {
        let games = counted(self.games(), "game");
        match self.count(Kind::Bye) {
            0 => games,
            byes => format!("{games} and {}", counted(byes, "bye")),
        }
    }

    /// What a `subject` leaves out, if it covers only the played games that are not among `more`.
    /// It is a sentence with a space before it, or nothing.
    pub fn coverage(&self, subject: &str, more: &[(u64, &str)]) -> String {
        let always = [
            (self.count(Kind::NotPlayed), "not played (forfeits, rulings or games still to come)"),
            (self.count(Kind::Invalid), "invalid"),
        ];
        let left_out: Vec<_> = always.iter().chain(more).filter(|(count, _)| *count > 0).collect();
        if left_out.is_empty() {
            return String::new();
        }
        let covered = self.games().saturating_sub(left_out.iter().map(|(count, _)| count).sum());
        let reasons: Vec<_> =
            left_out.iter().map(|(count, why)| format!("{} {why}", grouped(*count))).collect();
        format!(" {subject} {} of the games. Left out: {}.", grouped(covered), reasons.join(", "))
    }

    /// The coverage of the ratings, which rest on so many games.
    pub fn of_ratings(&self, games: u64) -> String {
        let played = self.count(Kind::WithMoves) + self.count(Kind::ResultOnly);
        let unrated =
            (played.saturating_sub(games), "without a result or without two named players");
        self.coverage("The ratings cover", &[unrated])
    }

    /// The coverage of the openings, which so many games have.
    pub fn of_openings(&self, games: u64) -> String {
        let more = [
            (self.count(Kind::ResultOnly), "with a result but no moves"),
            (self.count(Kind::WithMoves).saturating_sub(games), "from a set-up position"),
        ];
        self.coverage("The openings cover", &more)
    }
}
