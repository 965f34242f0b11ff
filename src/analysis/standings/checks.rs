//! What an arbiter would check before the standings go up.

use std::collections::{BTreeMap, BTreeSet};

use compact_str::CompactString;

use super::{Encounter, PairingResult, PlayerGame, Standings, System};
use crate::record::Round;
use crate::roster::PlayerKey;
use crate::roster::likely_twins;

/// Among more players than this, the games are no one tournament, and their pairings are not checked.
const LARGEST_FIELD: usize = 1_000;

/// Players, sheets and rounds are given by their places in the standings.
#[derive(Clone, Debug)]
pub(crate) enum Check {
    /// Each with its games.
    Events(Vec<(CompactString, u64)>),
    /// The first is the likelier name.
    Twins([usize; 2]),
    LeftOut(usize),
    /// A scoresheet disagrees with its row, or a sheet with another.
    Conflict(usize),
    /// A player has these games, against different opponents, in one numbered round of one event.
    Opponents {
        player: usize,
        pairings: Vec<usize>,
    },
    /// A name that is said to have withdrawn, and that no player has.
    UnknownWithdrawal(String),
    /// A player has no game in this round or any later one.
    Absent {
        player: usize,
        round: usize,
    },
    Byes {
        player: usize,
        pairings: Vec<usize>,
    },
    /// Two players have met in these games or matches, where most pairs have so many. A match is given by its first game.
    Met {
        players: [usize; 2],
        pairings: Vec<usize>,
        usual: usize,
    },
    /// A player has no game in a round, or more than most.
    Played {
        player: usize,
        round: usize,
        pairings: Vec<usize>,
    },
}

/// The commonest of some counts but 0, and of those the least.
fn usual(counts: impl Iterator<Item = usize>) -> usize {
    let mut tally = BTreeMap::<_, usize>::new();
    for count in counts.filter(|&count| count > 0) {
        *tally.entry(count).or_default() += 1;
    }
    tally.into_iter().rev().max_by_key(|&(_, times)| times).map_or(1, |(count, _)| count)
}

impl Standings {
    pub(super) fn check(&self, withdrawn: &[String]) -> Vec<Check> {
        let mut checks: Vec<_> = self.mixed_events().into_iter().collect();
        let has_several_events = !checks.is_empty();
        let is_unknown = |name: &&String| !self.players.iter().any(|player| player.is_named(name));
        checks.extend(withdrawn.iter().filter(is_unknown).cloned().map(Check::UnknownWithdrawal));
        checks.extend(self.twins().into_iter().map(Check::Twins));
        for (number, pairing) in self.pairings.iter().enumerate() {
            let is_left_out = pairing.result.is_left_out() && !pairing.sheet.is_disputed();
            checks.extend(is_left_out.then_some(Check::LeftOut(number)));
            checks.extend(pairing.sheet.conflict.is_some().then_some(Check::Conflict(number)));
        }
        let clashes: Vec<_> = (0..self.players.len())
            .flat_map(|player| self.clashes(player, has_several_events))
            .collect();
        let told: BTreeSet<_> =
            clashes.iter().map(|(player, pairings)| (*player, pairings[0])).collect();
        checks.extend(
            clashes.into_iter().map(|(player, pairings)| Check::Opponents { player, pairings }),
        );
        if self.players.len() <= LARGEST_FIELD {
            let is_told = |check: &Check| match check {
                Check::Played { player, pairings, .. } => {
                    pairings.iter().any(|&pairing| told.contains(&(*player, pairing)))
                }
                _ => false,
            };
            let odd_rounds = self.odd_rounds().filter(|check| !is_told(check));
            checks.extend(self.with_absences_told_once(self.odd_meetings().chain(odd_rounds)));
            checks.extend((0..self.players.len()).filter_map(|player| self.extra_byes(player)));
        }
        checks
    }

    /// The games of each numbered round of an event in which a player has more than one opponent. A bye is one.
    fn clashes(&self, player: usize, has_several_events: bool) -> Vec<(usize, Vec<usize>)> {
        let mut rounds = BTreeMap::<_, Vec<&PlayerGame>>::new();
        for game in self.players[player].games.iter().filter(|game| game.score.is_some()) {
            let pairing = &self.pairings[game.pairing];
            if let Some(Round::Number(round)) = pairing.round {
                let event =
                    pairing.event.as_deref().filter(|_| has_several_events).map(PlayerKey::new);
                rounds.entry((event, round)).or_default().push(game);
            }
        }
        let has_several =
            |games: &Vec<&PlayerGame>| games.iter().any(|game| game.opponent != games[0].opponent);
        let clashes = rounds.into_values().filter(has_several);
        clashes.map(|games| (player, games.iter().map(|game| game.pairing).collect())).collect()
    }

    /// Whether a check shows that the standings cannot be right.
    pub(crate) fn is_fatal(&self, check: &Check) -> bool {
        match check {
            Check::Conflict(pairing) => self.pairings[*pairing].sheet.is_disputed(),
            other => matches!(other, Check::Opponents { .. }),
        }
    }

    /// Drops the missing games of those who have withdrawn, and joins those of anyone who seems to have.
    fn with_absences_told_once(&self, checks: impl Iterator<Item = Check>) -> Vec<Check> {
        let mut absent = BTreeSet::new();
        let mut is_explained = |player: usize, missed: Option<usize>| {
            if self.players[player].has_withdrawn {
                return true;
            }
            let from =
                self.absent_from(player).filter(|&from| missed.is_none_or(|missed| missed >= from));
            absent.extend(from.map(|from| (player, from)));
            from.is_some()
        };
        let others = checks.filter(|check| match check {
            Check::Met { players, pairings, usual } if pairings.len() < *usual => {
                !players.iter().any(|&player| is_explained(player, None))
            }
            Check::Played { player, round, pairings } if pairings.is_empty() => {
                !is_explained(*player, Some(*round))
            }
            _ => true,
        });
        let others: Vec<_> = others.collect();
        absent
            .into_iter()
            .map(|(player, round)| Check::Absent { player, round })
            .chain(others)
            .collect()
    }

    /// The first of the last rounds, if there are two or more in which a player has no game.
    fn absent_from(&self, player: usize) -> Option<usize> {
        let last =
            self.players[player].games.iter().filter_map(|game| self.round_number(game)).max()?;
        (last + 2 < self.rounds.len()).then_some(last + 1)
    }

    fn round_number(&self, game: &PlayerGame) -> Option<usize> {
        self.rounds.binary_search(self.round_of(game)?).ok()
    }

    /// In a round robin, a player sits out once for each time that the pairs meet.
    fn extra_byes(&self, number: usize) -> Option<Check> {
        let player = &self.players[number];
        let mut byes: Vec<_> = player
            .games
            .iter()
            .filter(|game| match self.pairings[game.pairing].result {
                PairingResult::Bye(points) => points > 0.0 || !player.has_withdrawn,
                _ => false,
            })
            .collect();
        byes.sort_by_key(|game| self.round_number(game));
        byes.dedup_by(|a, b| {
            self.round_number(a).is_some_and(|round| self.round_number(b) == Some(round))
        });
        let allowed = if self.system == System::RoundRobin && byes.len() > 1 {
            self.usual_meetings()
        } else {
            1
        };
        let pairings = byes.iter().map(|game| game.pairing).collect();
        (byes.len() > allowed).then_some(Check::Byes { player: number, pairings })
    }

    /// How often most pairs have met.
    fn usual_meetings(&self) -> usize {
        usual(self.players.iter().flat_map(|player| {
            let mut counts = BTreeMap::<_, usize>::new();
            for opponent in player.encounters.iter().filter_map(|encounter| encounter.opponent) {
                *counts.entry(opponent).or_default() += 1;
            }
            counts.into_values()
        }))
    }

    fn mixed_events(&self) -> Option<Check> {
        let mut events = BTreeMap::new();
        for event in self.pairings.iter().filter_map(|pairing| pairing.event.as_ref()) {
            events.entry(PlayerKey::new(event)).or_insert_with(|| (event.clone(), 0)).1 += 1;
        }
        let mut events: Vec<_> = events.into_values().collect();
        events.sort_by_key(|&(_, games)| std::cmp::Reverse(games));
        (events.len() > 1).then_some(Check::Events(events))
    }

    pub(crate) fn round_of(&self, game: &PlayerGame) -> Option<&Round> {
        self.pairings[game.pairing].round.as_ref()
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
    pub(crate) fn aliases(&self) -> Vec<(&str, &str)> {
        let twins = self
            .checks
            .iter()
            .filter_map(|check| if let Check::Twins(pair) = check { Some(*pair) } else { None });
        let mut fuller = BTreeMap::<_, Vec<_>>::new();
        for [name, alias] in twins {
            fuller.entry(alias).or_default().push(name);
        }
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
            for Encounter { opponent, games, .. } in &player.encounters {
                if let Some(opponent) = opponent.filter(|&opponent| opponent > own) {
                    meetings.entry([own, opponent]).or_default().push(games[0].pairing);
                }
            }
            if self.system == System::RoundRobin {
                for opponent in own + 1..self.players.len() {
                    let _ = meetings.entry([own, opponent]).or_default();
                }
            }
        }
        let usual = usual(meetings.values().map(Vec::len));
        let odd = meetings.into_iter().filter(move |(_, pairings)| pairings.len() != usual);
        odd.map(move |(players, pairings)| Check::Met { players, pairings, usual })
    }

    /// A round robin has its missing games told by the pair, and may have a player sit out each round.
    fn odd_rounds(&self) -> impl Iterator<Item = Check> {
        let mut rounds = BTreeMap::<_, Vec<_>>::new();
        let counts_absence = self.system == System::Swiss && self.rounds.len() < self.players.len();
        for (number, player) in self.players.iter().enumerate() {
            for Encounter { games, .. } in &player.encounters {
                if let Some(round) = self.round_number(&games[0]) {
                    rounds.entry((round, number)).or_default().push(games[0].pairing);
                }
            }
            if counts_absence {
                for round in 0..self.rounds.len() {
                    let _ = rounds.entry((round, number)).or_default();
                }
            }
        }
        // Where pairs meet once, nobody has two games in a round, however many records say so.
        let usual = usual(rounds.values().map(Vec::len)).min(self.usual_meetings());
        let odd = rounds
            .into_iter()
            .filter(move |(_, pairings)| pairings.is_empty() || pairings.len() > usual);
        odd.map(move |((round, player), pairings)| Check::Played { player, round, pairings })
    }
}
