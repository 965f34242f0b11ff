//! Each player's record, and ratings from the graph of who played whom.

mod fit;
mod solve;

use std::collections::{BTreeMap, HashMap};

use compact_str::CompactString;
use petgraph::graph::{EdgeIndex, NodeIndex, UnGraph};
use rustc_hash::FxHashMap;

pub(crate) use fit::Estimate;

use super::{Balance, Results};
use crate::archive::{Archive, Error, Summary};
use crate::replay::{Game, Played};
use crate::rules::{Color, Outcome};
use crate::select::PlayerKey;

/// A node for each person, and an edge from White to Black with the results of their games.
type Meetings = UnGraph<Player, Results<u32>>;

#[derive(Clone, Default)]
pub(crate) struct Player {
    pub name: CompactString,
    /// As White and as Black.
    pub by_side: [Balance; 2],
    /// Games with a result against another person. Only these enter the rating.
    pub rated_games: u64,
    pub rating: Option<Estimate>,
    /// From 1 for the largest. Ratings can be compared only within a group.
    pub group: Option<usize>,
    pub is_subject: bool,
}

impl Player {
    pub fn record(&self) -> Balance {
        self.by_side[0] + self.by_side[1]
    }
}

#[derive(Default)]
pub(crate) struct League {
    /// By group, then by rating. With a subject, only those who played in the subject's games.
    pub players: Vec<Player>,
    /// In rating points.
    pub white_advantage: Option<Estimate>,
    pub rated_games: u64,
    pub groups: usize,
    /// The subject's own results by year, and against guests and unnamed players.
    pub years: BTreeMap<Option<u16>, Balance>,
    pub against_nobody: Balance,
    pub summary: Summary,
}

struct Meeting {
    persons: [Option<(PlayerKey, CompactString)>; 2],
    result: Option<Outcome>,
    year: Option<u16>,
}

#[derive(Default)]
struct Builder {
    league: League,
    meetings: Meetings,
    nodes: HashMap<PlayerKey, NodeIndex>,
    edges: FxHashMap<[NodeIndex; 2], EdgeIndex>,
    counted: u64,
}

impl League {
    /// Rates all the selected games. With a `subject`, the records are those of that player's
    /// games, but the ratings still rest on everybody's.
    pub fn gather(archive: &Archive, subject: Option<&PlayerKey>) -> Result<Self, Error> {
        let mut builder = Builder::default();
        let summary = archive.fold_games(
            |_, game| (game.played() != Played::No).then(|| Meeting::of(game)),
            |meeting| meeting.into_iter().for_each(|meeting| builder.add(meeting, subject)),
        )?;
        let Builder { mut league, mut meetings, counted, .. } = builder;
        league.summary = if subject.is_some() { summary.narrowed_to(counted) } else { summary };
        let groups = groups(&meetings);
        league.groups = groups.len();
        if let Some((ratings, advantage)) = fit::rate(&meetings, &groups) {
            league.white_advantage = Some(advantage);
            for (number, group) in (1..).zip(&groups) {
                for &node in group {
                    (meetings[node].rating, meetings[node].group) =
                        (Some(ratings[node.index()]), Some(number));
                }
            }
        }
        let players = meetings.into_nodes_edges().0.into_iter().map(|node| node.weight);
        league.players = players.filter(|player| player.record().games() > 0).collect();
        league.players.sort_by_cached_key(|player| {
            let rating = player.rating.map_or(0, |rating| (rating.value * 1e3).round() as i64);
            (!player.is_subject, player.group.unwrap_or(usize::MAX), -rating, player.name.clone())
        });
        Ok(league)
    }

    pub fn subject(&self) -> Option<&Player> {
        self.players.first().filter(|player| player.is_subject)
    }
}

/// The components of the graph that have a game in them, the largest first.
fn groups(meetings: &Meetings) -> Vec<Vec<NodeIndex>> {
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

impl Meeting {
    fn of(game: &Game) -> Self {
        let person = |color| {
            let name = game.player(color)?;
            Some((PlayerKey::of_person(name)?, PlayerKey::display_name(name).into()))
        };
        Self {
            persons: Color::ALL.map(person),
            result: game.result(),
            year: game.date().map(|date| date.year()),
        }
    }
}

impl Builder {
    fn add(&mut self, Meeting { persons, result, year }: Meeting, subject: Option<&PlayerKey>) {
        let nodes = persons.map(|person| {
            let (key, name) = person?;
            let player = Player { name, is_subject: subject == Some(&key), ..Player::default() };
            Some(*self.nodes.entry(key).or_insert_with(|| self.meetings.add_node(player)))
        });
        if let ([Some(white), Some(black)], Some(_)) = (nodes, result)
            && white != black
        {
            let new_edge = || self.meetings.add_edge(white, black, Results::default());
            let edge = *self.edges.entry([white, black]).or_insert_with(new_edge);
            self.meetings[edge].count(result);
            self.league.rated_games += 1;
            [white, black].into_iter().for_each(|node| self.meetings[node].rated_games += 1);
        }
        let is_subject =
            |node: Option<NodeIndex>| node.is_some_and(|node| self.meetings[node].is_subject);
        if subject.is_some() && !nodes.into_iter().any(is_subject) {
            return;
        }
        self.counted += 1;
        let mut results = Results::default();
        results.count(result);
        for color in Color::ALL {
            let Some(player) = nodes[color as usize].map(|node| &mut self.meetings[node]) else {
                continue;
            };
            let own = results.seen_by(color);
            player.by_side[color as usize] += own;
            if player.is_subject {
                *self.league.years.entry(year).or_default() += own;
                if nodes[color.opponent() as usize].is_none() {
                    self.league.against_nobody += own;
                }
            }
        }
    }
}
