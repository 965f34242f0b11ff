//! What an arbiter would check before the standings go up.

use std::collections::BTreeMap;

use compact_str::CompactString;

use super::{Pairing, Round, Standings, System, Verdict};
use crate::select::{PlayerKey, likely_twins};

/// Among more players than this, the games are no one tournament, and their pairings are not checked.
const LARGEST_FIELD: usize = 1_000;

/// Players, sheets and rounds are given by their places in the standings.
pub(crate) enum Check {
    /// Each with its games.
    Events(Vec<(CompactString, u64)>),
    /// The first is the likelier name.
    Twins([usize; 2]),
    LeftOut(usize),
    /// Two players have met in these games, where most pairs have so many.
    Met {
        players: [usize; 2],
        sheets: Vec<usize>,
        usual: usize,
    },
    /// A player has no game in a round, or more than most.
    Played {
        player: usize,
        round: usize,
        sheets: Vec<usize>,
    },
}

/// The commonest of some counts but 0, and of those the least.
fn usual(counts: impl Iterator<Item = usize>) -> usize {
    let mut tally = BTreeMap::<_, usize>::new();
    counts.filter(|&count| count > 0).for_each(|count| *tally.entry(count).or_default() += 1);
    tally.into_iter().rev().max_by_key(|&(_, times)| times).map_or(1, |(count, _)| count)
}

impl Standings {
    pub(super) fn check(&self) -> Vec<Check> {
        let is_left_out = |&sheet: &usize| {
            matches!(
                self.sheets[sheet].verdict,
                Verdict::Invalid(_) | Verdict::Unfinished | Verdict::Unpaired
            )
        };
        let mut checks: Vec<_> = self.mixed_events().into_iter().collect();
        checks.extend(self.twins().into_iter().map(Check::Twins));
        checks.extend((0..self.sheets.len()).filter(is_left_out).map(Check::LeftOut));
        if self.players.len() <= LARGEST_FIELD {
            checks.extend(self.odd_meetings().chain(self.odd_rounds()));
        }
        checks
    }

    fn mixed_events(&self) -> Option<Check> {
        let mut events = BTreeMap::new();
        for event in self.sheets.iter().filter_map(|sheet| sheet.event.as_ref()) {
            events.entry(PlayerKey::new(event)).or_insert_with(|| (event.clone(), 0)).1 += 1;
        }
        let mut events: Vec<_> = events.into_values().collect();
        events.sort_by_key(|&(_, games)| std::cmp::Reverse(games));
        (events.len() > 1).then_some(Check::Events(events))
    }

    pub fn round_of(&self, game: &Pairing) -> Option<&Round> {
        self.sheets[game.sheet].round.as_ref()
    }

    /// Two who have met are two people.
    fn twins(&self) -> Vec<[usize; 2]> {
        let names: Vec<_> = self.players.iter().map(|player| player.name.as_str()).collect();
        let have_met = |&(a, b): &(usize, usize)| {
            self.players[a].games.iter().any(|game| game.opponent == Some(b))
        };
        let fullness = |number: usize| {
            let words =
                names[number].split([' ', ',', '.']).filter(|word| word.chars().count() > 1);
            (
                words.count(),
                self.players[number].games.len(),
                !names[number].contains(','),
                std::cmp::Reverse(number),
            )
        };
        let pairs = likely_twins(&names).into_iter().filter(|pair| !have_met(pair));
        pairs.map(|(a, b)| if fullness(a) > fullness(b) { [a, b] } else { [b, a] }).collect()
    }

    /// For each person, the likeliest name and the others. A name that may be several people's is left out.
    pub fn aliases(&self) -> Vec<(&str, &str)> {
        let twins = self
            .checks
            .iter()
            .filter_map(|check| if let Check::Twins(pair) = check { Some(*pair) } else { None });
        let mut fuller = BTreeMap::<_, Vec<_>>::new();
        twins.for_each(|[name, alias]| fuller.entry(alias).or_default().push(name));
        let is_fullest = |name: &&usize| !fuller.contains_key(*name);
        let sure = fuller.iter().filter_map(|(&alias, names)| {
            match names.iter().filter(is_fullest).collect::<Vec<_>>()[..] {
                [&name] => {
                    Some((self.players[name].name.as_str(), self.players[alias].name.as_str()))
                }
                _ => None,
            }
        });
        let mut aliases: Vec<_> = sure.collect();
        aliases.sort_unstable();
        aliases
    }

    fn odd_meetings(&self) -> impl Iterator<Item = Check> {
        let mut meetings = BTreeMap::<_, Vec<_>>::new();
        for (own, player) in self.players.iter().enumerate() {
            for game in &player.games {
                let later = game.opponent.filter(|&opponent| opponent > own);
                later.into_iter().for_each(|opponent| {
                    meetings.entry([own, opponent]).or_default().push(game.sheet)
                });
            }
            if self.system == System::RoundRobin {
                (own + 1..self.players.len())
                    .for_each(|opponent| _ = meetings.entry([own, opponent]).or_default());
            }
        }
        let usual = usual(meetings.values().map(Vec::len));
        let odd = meetings.into_iter().filter(move |(_, sheets)| sheets.len() != usual);
        odd.map(move |(players, sheets)| Check::Met { players, sheets, usual })
    }

    /// A round robin has its missing games told by the pair, and may have a player sit out each round.
    fn odd_rounds(&self) -> impl Iterator<Item = Check> {
        let mut rounds = BTreeMap::<_, Vec<_>>::new();
        let counts_absence = self.system == System::Swiss && self.rounds.len() < self.players.len();
        for (number, player) in self.players.iter().enumerate() {
            for game in &player.games {
                let round =
                    self.round_of(game).and_then(|round| self.rounds.binary_search(round).ok());
                round
                    .into_iter()
                    .for_each(|round| rounds.entry((round, number)).or_default().push(game.sheet));
            }
            if counts_absence {
                (0..self.rounds.len())
                    .for_each(|round| _ = rounds.entry((round, number)).or_default());
            }
        }
        // Where pairs meet once, nobody has two games in a round, however many records say so.
        let meetings = self.players.iter().flat_map(|player| {
            let mut counts = BTreeMap::<_, usize>::new();
            player
                .games
                .iter()
                .filter_map(|game| game.opponent)
                .for_each(|other| *counts.entry(other).or_default() += 1);
            counts.into_values()
        });
        let usual = usual(rounds.values().map(Vec::len)).min(usual(meetings));
        let odd =
            rounds.into_iter().filter(move |(_, sheets)| sheets.is_empty() || sheets.len() > usual);
        odd.map(move |((round, player), sheets)| Check::Played { player, round, sheets })
    }
}
