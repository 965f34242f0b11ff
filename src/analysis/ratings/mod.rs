//! Each player's record, and ratings from the graph of who played whom.

mod data;
mod fit;
mod solve;

use std::collections::{BTreeMap, HashMap};

use compact_str::CompactString;
use petgraph::graph::{EdgeIndex, NodeIndex, UnGraph};
use rustc_hash::FxHashMap;

pub use fit::Estimate;

use super::{CompactResults, Results, WinDrawLoss};
use crate::replay::{Game, Played};
use crate::roster::PlayerKey;
use crate::rules::{Color, Outcome};

/// A node for each person, and an edge from White to Black with the results of their games.
type PlayerGraph = UnGraph<RatedPlayer, CompactResults>;

/// A person in [`Ratings`].
#[derive(Clone, Debug, Default)]
pub struct RatedPlayer {
    pub(crate) name: CompactString,
    /// As White and as Black.
    pub(crate) by_side: [WinDrawLoss; 2],
    /// Games with a result against another person. Only these enter the rating.
    pub(crate) rated_games: u64,
    pub(crate) rating: Option<Estimate>,
    pub(crate) group: Option<usize>,
    pub(crate) is_subject: bool,
}

/// Each player's record, and ratings that are fitted to all games at once. It serialises as
/// `hivetool players` does.
#[derive(Clone, Debug, Default)]
pub struct Ratings {
    /// With a subject, only those who played in the subject's games.
    pub(crate) players: Vec<RatedPlayer>,
    pub(crate) white_advantage: Option<Estimate>,
    pub(crate) rated_games: u64,
    pub(crate) groups: usize,
    /// The subject's own results by year, and against guests and unnamed players.
    pub(crate) years: BTreeMap<Option<u16>, WinDrawLoss>,
    pub(crate) against_nobody: WinDrawLoss,
    /// A player with fewer games is not listed.
    pub(crate) least_games: Option<u64>,
}

/// Takes games one at a time, and then fits their [`Ratings`].
///
/// ```
/// use hivetool::analysis::RatingsBuilder;
///
/// let mut builder = RatingsBuilder::new();
/// builder.add(&"White: ann\nBlack: bo\nResult: 0-1\n".parse()?);
/// let ratings = builder.fit();
/// let best = &ratings.players()[0];
/// assert!(best.name() == "bo" && best.rating().unwrap().value > 1500.0);
/// # Ok::<(), hivetool::Fault>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct RatingsBuilder {
    ratings: Ratings,
    meetings: PlayerGraph,
    nodes: HashMap<PlayerKey, NodeIndex>,
    edges: FxHashMap<[NodeIndex; 2], EdgeIndex>,
    /// If there is one, the records are those of this player's games. The ratings still rest on everybody's.
    pub(crate) subject: Option<PlayerKey>,
    /// The games that entered the records.
    pub(crate) games_counted: u64,
}

/// What the ratings need of one game.
pub(crate) struct RatedGame {
    persons: [Option<(PlayerKey, CompactString)>; 2],
    result: Option<Outcome>,
    year: Option<u16>,
}

impl RatedPlayer {
    /// The name as the first game spells it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The results of all the player's games.
    pub fn record(&self) -> WinDrawLoss {
        self.by_side[0] + self.by_side[1]
    }

    /// `None` without a result against another person.
    pub fn rating(&self) -> Option<Estimate> {
        self.rating
    }

    /// Players who are linked by games form a group, numbered from 1 for the largest. Ratings can be
    /// compared only within a group.
    pub fn group(&self) -> Option<usize> {
        self.group
    }
}

impl Ratings {
    /// The players by group, and then by rating.
    pub fn players(&self) -> &[RatedPlayer] {
        &self.players
    }

    /// What moving first is worth, in rating points.
    pub fn white_advantage(&self) -> Option<Estimate> {
        self.white_advantage
    }

    pub(crate) fn subject(&self) -> Option<&RatedPlayer> {
        self.players.first().filter(|player| player.is_subject)
    }

    /// The subject, and the players with so many games or more.
    pub(crate) fn listed(
        &self,
        least_games: Option<u64>,
    ) -> impl Iterator<Item = &RatedPlayer> + Clone {
        let least = least_games.unwrap_or(0);
        self.players
            .iter()
            .filter(move |player| player.is_subject || player.record().decided() >= least)
    }

    /// Each opponent's name and rating, and the subject's results against them, the most met first.
    pub(crate) fn opponents(&self) -> Vec<(Option<&str>, Option<Estimate>, WinDrawLoss)> {
        let others = self.players.iter().skip(1);
        let mut rows: Vec<_> = others
            .map(|other| (Some(other.name()), other.rating, other.record().reversed()))
            .collect();
        rows.sort_by_key(|&(name, _, own)| (std::cmp::Reverse(own.decided()), name));
        rows.push((None, None, self.against_nobody));
        rows.retain(|(_, _, own)| own.games() > 0);
        rows
    }
}

/// The components of the graph that have a game in them, the largest first.
fn groups(meetings: &PlayerGraph) -> Vec<Vec<NodeIndex>> {
    let mut groups = petgraph::algo::kosaraju_scc(meetings);
    groups.retain(|group| group.len() > 1);
    groups.sort_by_cached_key(|group| {
        (
            std::cmp::Reverse(group.len()),
            group.iter().map(|&node| meetings[node].name.clone()).min(),
        )
    });
    groups
}

impl RatedGame {
    /// `None` if the game was not played.
    pub fn of(game: &Game) -> Option<Self> {
        let person = |color| {
            let name = game.player(color)?;
            Some((PlayerKey::of_person(name)?, PlayerKey::display_name(name).into()))
        };
        (game.played() != Played::No).then(|| Self {
            persons: Color::ALL.map(person),
            result: game.result(),
            year: game.date().map(|date| date.year()),
        })
    }
}

impl RatingsBuilder {
    /// A builder with no game.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts a game, unless it was [not played](Played::No).
    pub fn add(&mut self, game: &Game) {
        self.add_rated(RatedGame::of(game));
    }

    /// Counts a result of White against Black.
    pub(crate) fn add_between(&mut self, names: [String; 2], result: Option<Outcome>) {
        let persons = names.map(|name| Some((PlayerKey::of_person(&name)?, name.into())));
        self.add_rated(Some(RatedGame { persons, result, year: None }));
    }

    pub(crate) fn add_rated(&mut self, game: Option<RatedGame>) {
        let Some(RatedGame { persons, result, year }) = game else { return };
        let nodes = persons.map(|person| person.map(|(key, name)| self.node_of(key, name)));
        if let [Some(white), Some(black)] = nodes
            && white != black
            && result.is_some()
        {
            let new_edge = || self.meetings.add_edge(white, black, CompactResults::default());
            let edge = *self.edges.entry([white, black]).or_insert_with(new_edge);
            self.meetings[edge].count(result);
            self.ratings.rated_games += 1;
            self.meetings[white].rated_games += 1;
            self.meetings[black].rated_games += 1;
        }
        if self.subject.is_none()
            || nodes.iter().flatten().any(|&node| self.meetings[node].is_subject)
        {
            self.add_to_records(nodes, result, year);
        }
    }

    fn node_of(&mut self, key: PlayerKey, name: CompactString) -> NodeIndex {
        let player = RatedPlayer {
            name,
            is_subject: self.subject.as_ref() == Some(&key),
            ..RatedPlayer::default()
        };
        *self.nodes.entry(key).or_insert_with(|| self.meetings.add_node(player))
    }

    fn add_to_records(
        &mut self,
        nodes: [Option<NodeIndex>; 2],
        result: Option<Outcome>,
        year: Option<u16>,
    ) {
        self.games_counted += 1;
        let mut results = Results::default();
        results.count(result);
        for color in Color::ALL {
            let Some(node) = nodes[color as usize] else { continue };
            let player = &mut self.meetings[node];
            let own = results.seen_by(color);
            player.by_side[color as usize] += own;
            if player.is_subject {
                *self.ratings.years.entry(year).or_default() += own;
                if nodes[color.opponent() as usize].is_none() {
                    self.ratings.against_nobody += own;
                }
            }
        }
    }

    /// Fits a Bradley-Terry model, with White's advantage as a term.
    pub fn fit(self) -> Ratings {
        let Self { mut ratings, mut meetings, .. } = self;
        let groups = groups(&meetings);
        ratings.groups = groups.len();
        if let Some((estimates, advantage)) = fit::rate(&meetings, &groups) {
            ratings.white_advantage = Some(advantage);
            for (number, group) in (1..).zip(&groups) {
                for &node in group {
                    meetings[node].rating = Some(estimates[node.index()]);
                    meetings[node].group = Some(number);
                }
            }
        }
        let players = meetings.into_nodes_edges().0.into_iter().map(|node| node.weight);
        ratings.players = players.filter(|player| player.record().games() > 0).collect();
        ratings.players.sort_by_cached_key(|player| {
            let rating = player.rating.map_or(0, |rating| (rating.value * 1e3).round() as i64);
            (!player.is_subject, player.group.unwrap_or(usize::MAX), -rating, player.name.clone())
        });
        ratings
    }
}
