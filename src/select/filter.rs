//! Decides whether a game is wanted. Every command shares this one definition.

use std::sync::Arc;

use super::query::{all_matches, first_match};
use super::{Field, Match, OptionError, Query, Scene, Selection, Split, WantedName};
use crate::record::Date;
use crate::replay::{Game, Start};
use crate::roster::{PlayerKey, Roster};
use crate::rules::{Color, Position, Rules, Variant};

type GameTest = Arc<dyn Fn(&Game) -> bool + Send + Sync>;

/// All that is asked of the games, as it was given.
#[derive(Clone, Default)]
pub(crate) struct Criteria {
    pub selections: Vec<Selection>,
    pub queries: Vec<Query>,
    /// Those of a library's caller.
    pub tests: Vec<GameTest>,
    /// Whether a game in which the queries do not hold is wanted too, to be set beside the others.
    pub keeps_misses: bool,
    /// Players who select nothing, but whom some game should have.
    pub sought: Vec<String>,
    /// A player whose games are wanted too. If the subject must have a colour, they must have the other.
    pub opponent: Option<String>,
    /// What the fact `split` means.
    pub split: Option<Split>,
}

/// Criteria that are checked and compiled, for one run.
pub(crate) struct Filter<'a> {
    criteria: &'a Criteria,
    /// Each with the side that they must play, if that matters.
    players: Vec<(PlayerKey, Option<Color>)>,
    opponent: Option<PlayerKey>,
    events: Vec<PlayerKey>,
    pub positions: Vec<Start>,
    queries: Vec<Query>,
    names: Vec<WantedName>,
}

impl Criteria {
    /// The players who are asked for, each with the side that they must play. The first is the subject.
    pub fn players(&self) -> impl Iterator<Item = (&str, Option<Color>)> {
        self.selections.iter().flat_map(|selection| {
            let sides = [(&selection.white, Color::White), (&selection.black, Color::Black)];
            let seated =
                sides.into_iter().filter_map(|(name, side)| Some((name.as_deref()?, Some(side))));
            selection.player.iter().map(|name| (name.as_str(), None)).chain(seated)
        })
    }

    /// The player who is asked for, if there is just one, on either side.
    pub fn only_player(&self) -> Option<&str> {
        match self.players().collect::<Vec<_>>()[..] {
            [(name, None)] => Some(name),
            _ => None,
        }
    }

    /// Selects the games of all players.
    pub fn forget_players(&mut self) {
        for selection in &mut self.selections {
            self.sought.append(&mut selection.player);
        }
    }

    pub fn has_query(&self) -> bool {
        !self.queries.is_empty() || self.selections.iter().any(|own| !own.queries.is_empty())
    }

    pub fn dedupes(&self) -> bool {
        self.selections.iter().any(|selection| selection.dedupe)
    }

    pub fn compile(&self, roster: &Roster, rules: Rules) -> Result<Filter<'_>, OptionError> {
        let mut queries = self.queries.clone();
        let mut positions = Vec::new();
        for selection in &self.selections {
            selection.check()?;
            for text in &selection.queries {
                let query = Query::compile(text, self.split.is_some());
                queries
                    .push(query.map_err(|error| OptionError::Query { text: text.clone(), error })?);
            }
            if let Some(text) = &selection.position {
                let start = Start::parse(text, Variant::FULL, rules);
                positions.push(start.map_err(|error| OptionError::of("position", error))?);
            }
        }
        // A game is searched only if the other queries hold.
        queries.sort_by_key(Query::is_judged);
        let events = self.selections.iter().filter_map(|selection| selection.event.as_deref());
        let players = self
            .players()
            .map(|(name, _)| name)
            .chain(self.sought.iter().chain(&self.opponent).map(String::as_str));
        let players = players.map(|name| (Field::Player, roster.name(name)));
        let in_queries = queries.iter().flat_map(|query| &query.names);
        let names = players
            .chain(events.clone().map(|event| (Field::Event, event)))
            .chain(in_queries.map(|(field, name)| (*field, name.as_str())));
        Ok(Filter {
            criteria: self,
            players: self.players().map(|(name, side)| (roster.key(name), side)).collect(),
            opponent: self.opponent.as_ref().map(|name| roster.key(name)),
            events: events.map(PlayerKey::new).collect(),
            names: names.map(|(field, name)| WantedName::new(field, name)).collect(),
            positions,
            queries,
        })
    }
}

/// How a game meets a filter, from worst to best, so that *and* is the minimum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    No,
    /// The game lacks what the filter asks about.
    Unknown,
    Yes,
}

impl From<Option<bool>> for Fit {
    fn from(holds: Option<bool>) -> Self {
        holds.map_or(Self::Unknown, |holds| if holds { Self::Yes } else { Self::No })
    }
}

impl Filter<'_> {
    /// Judges a game, and says where the queries hold in it. Of one that has a fault, only what its
    /// header states can be judged.
    pub fn judge(&self, scene: &Scene, is_valid: bool) -> (Fit, Option<Match>) {
        let game = scene.game;
        self.names.iter().for_each(|name| name.look_in(game));
        let fit = self.judge_plainly(game, is_valid);
        if self.queries.is_empty() || fit == Fit::No || !is_valid {
            return (fit, None);
        }
        let found = first_match(&self.queries, &self.with_split(scene), self.side_of_subject(game));
        (if found.is_some() || self.criteria.keeps_misses { fit } else { Fit::No }, found)
    }

    /// The positions of a selected game at which the queries hold.
    pub fn matches(&self, scene: &Scene) -> Vec<Match> {
        all_matches(&self.queries, &self.with_split(scene), self.side_of_subject(scene.game))
    }

    fn with_split<'a>(&self, scene: &Scene<'a>) -> Scene<'a> {
        Scene { split: self.criteria.split, ..scene.clone() }
    }

    /// Whether a query names a judged fact.
    pub fn is_judged(&self) -> bool {
        self.queries.iter().any(Query::is_judged)
    }

    /// Whether a query says `my` or `their`.
    pub fn has_my(&self) -> bool {
        self.queries.iter().any(Query::has_my)
    }

    /// A remark for each name that no game has had.
    pub fn complaints(&self) -> Vec<String> {
        let mut complaints: Vec<_> =
            self.names.iter().filter_map(|name| name.complaint()).collect();
        complaints.dedup();
        complaints
    }

    fn judge_plainly(&self, game: &Game, is_valid: bool) -> Fit {
        let by_event = |wanted: &PlayerKey| {
            Fit::from(game.event().map(|event| PlayerKey::new(event) == *wanted))
        };
        let selections = self.criteria.selections.iter();
        let by_selection = selections.map(|selection| selection.judge(game, is_valid));
        let fit = self
            .events
            .iter()
            .map(by_event)
            .chain(by_selection)
            .fold(self.judge_players(game), Fit::min);
        if !is_valid || fit == Fit::No {
            return fit.min(Fit::Unknown);
        }
        let holds = self.positions.iter().all(|start| game.reaches(start).is_some())
            && self.criteria.tests.iter().all(|test| test(game));
        fit.min(Some(holds).into())
    }

    /// The side of the first player who is asked for, in a game that passes. In a game of the opponent's
    /// against another, it is the opponent's.
    pub fn side_of_subject(&self, game: &Game) -> Option<Color> {
        match self.sides_of_both(game) {
            [None, None] => self.players.first()?.1,
            [subject, opponent] => subject.or(opponent),
        }
    }

    /// The sides of the first player and of the opponent.
    pub fn sides_of_both(&self, game: &Game) -> [Option<Color>; 2] {
        let Some((subject, seat)) = self.players.first() else { return [None; 2] };
        let opponent =
            self.opponent.as_ref().and_then(|own| own.side_in(game, seat.map(Color::opponent)));
        [subject.side_in(game, *seat), opponent]
    }

    fn judge_players(&self, game: &Game) -> Fit {
        if self.opponent.is_some() && self.sides_of_both(game)[1].is_some() {
            return Fit::Yes;
        }
        let mut verdict = Fit::Yes;
        for (wanted, side) in &self.players {
            let sides = Color::ALL.into_iter().filter(|&color| side.is_none_or(|s| s == color));
            let plays =
                |color| game.player(color).map(|name| PlayerKey::new(name) == *wanted).into();
            verdict = verdict.min(sides.map(plays).max().unwrap_or(Fit::No));
        }
        verdict
    }
}

impl Selection {
    /// Judges all but names, positions and queries.
    fn judge(&self, game: &Game, is_valid: bool) -> Fit {
        let variant = if is_valid { game.known_variant() } else { game.stated_variant() };
        let mut verdict = self.judge_date(game.date());
        if !self.variant.is_empty() {
            verdict = verdict.min(variant.map(|variant| self.variant.contains(&variant)).into());
        }
        for color in Color::ALL {
            if let Some(least) = self.min_rating {
                verdict = verdict.min(game.rating(color).map(|rating| rating >= least).into());
            }
            if self.no_bots {
                verdict = verdict.min(game.is_robot(color).map(|is_robot| !is_robot).into());
            }
        }
        let holds = (self.result.is_empty() || self.result.contains(&game.result()))
            && (self.ending.is_empty() || self.ending.contains(&game.ending()))
            && self.min_plies.is_none_or(|least| game.plies() >= least)
            && self.max_plies.is_none_or(|most| game.plies() <= most);
        if holds || !is_valid { verdict } else { Fit::No }
    }

    /// A date that is known only in part passes if all the days that it may be do.
    fn judge_date(&self, date: Option<Date>) -> Fit {
        if self.since.is_none() && self.until.is_none() {
            return Fit::Yes;
        }
        let first = self.since.map_or(i32::MIN, |date| *date.days().start());
        let last = self.until.map_or(i32::MAX, |date| *date.days().end());
        match date.map(|date| date.days().into_inner()) {
            Some((from, to)) if first <= from && to <= last => Fit::Yes,
            Some((from, to)) if to < first || last < from => Fit::No,
            _ => Fit::Unknown,
        }
    }
}

impl Game {
    /// The first ply after which the game stands at this position, in any orientation, and how
    /// it stands there.
    pub(crate) fn reaches(&self, start: &Start) -> Option<(usize, Position)> {
        if start.variant.is_some_and(|variant| variant != self.variant && self.is_variant_stated) {
            return None;
        }
        let (wanted, mut position) = (&start.position, self.start());
        let size = |position: &Position| position.board().placed().size();
        let (mut moves, mut digest) = (self.moves(), None);
        for ply in 0.. {
            if size(&position) > size(wanted) {
                break;
            } else if size(&position) == size(wanted)
                && position.side_to_move() == wanted.side_to_move()
                && position.digest() == *digest.get_or_insert_with(|| wanted.digest())
            {
                return Some((ply, position));
            }
            position.play_unchecked(moves.next()?);
        }
        None
    }
}
