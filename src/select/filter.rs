//! Which games are wanted. Every command shares this one definition.

use std::sync::Arc;

use super::query::{all_matches, first_match};
use super::{Match, Query, Scene, Split, WantedName};
use crate::record::{Date, Ending};
use crate::replay::{Game, Start};
use crate::roster::PlayerKey;
use crate::rules::{Color, Outcome, Position, Variant};

/// Conditions that must all hold. An empty list allows anything.
#[derive(Clone, Default)]
pub(crate) struct Filter {
    /// Each with the side that they must play, if that matters.
    pub players: Vec<(PlayerKey, Option<Color>)>,
    pub event: Option<PlayerKey>,
    pub variants: Vec<Variant>,
    pub results: Vec<Option<Outcome>>,
    pub endings: Vec<Ending>,
    pub since: Option<Date>,
    pub until: Option<Date>,
    pub min_plies: Option<usize>,
    pub max_plies: Option<usize>,
    pub min_rating: Option<f64>,
    pub no_bots: bool,
    pub position: Option<Start>,
    pub queries: Vec<Query>,
    /// Whether a game in which the queries do not hold is wanted too, to be set beside the others.
    pub keeps_misses: bool,
    /// What the fact `split` means.
    pub split: Option<Split>,
    pub names: Vec<Arc<WantedName>>,
    /// Those of a library's caller.
    pub tests: Vec<Arc<GamePredicate>>,
}

type GamePredicate = dyn Fn(&Game) -> bool + Send + Sync;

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

impl Filter {
    /// Judges a game, and says where the queries hold in it. Of one that has a fault, only what its
    /// header states can be judged.
    pub fn judge(
        &self,
        source: &str,
        index: u64,
        game: &Game,
        is_valid: bool,
    ) -> (Fit, Option<Match>) {
        self.names.iter().for_each(|name| name.look_in(game));
        let fit = self.judge_plainly(game, is_valid);
        if self.queries.is_empty() || fit == Fit::No || !is_valid {
            return (fit, None);
        }
        let found = first_match(
            &self.queries,
            &self.scene(source, index, game),
            self.side_of_subject(game),
        );
        (if found.is_some() || self.keeps_misses { fit } else { Fit::No }, found)
    }

    /// The positions of a selected game at which the queries hold.
    pub fn matches(&self, source: &str, index: u64, game: &Game) -> Vec<Match> {
        all_matches(&self.queries, &self.scene(source, index, game), self.side_of_subject(game))
    }

    fn scene<'a>(&self, source: &'a str, index: u64, game: &'a Game) -> Scene<'a> {
        Scene { split: self.split, ..Scene::of_game(source, index, game) }
    }

    pub fn add_query(&mut self, query: Query) {
        let names = query.names.iter().map(|(field, name)| Arc::new(WantedName::new(*field, name)));
        self.names.extend(names);
        self.queries.push(query);
    }

    /// Whether a selected game has a side that is `my` side.
    pub fn has_my(&self) -> bool {
        !self.players.is_empty() || self.queries.iter().any(Query::has_my)
    }

    /// The first player who is asked for, as the user or an alias spells them.
    pub fn subject_name(&self) -> Option<String> {
        // The names begin with those of the players.
        self.players.first().and(self.names.first()).map(|wanted| wanted.name.clone())
    }

    /// A remark for each name that no game has had.
    pub fn complaints(&self) -> Vec<String> {
        let mut complaints: Vec<_> =
            self.names.iter().filter_map(|name| name.complaint()).collect();
        complaints.dedup();
        complaints
    }

    fn judge_plainly(&self, game: &Game, is_valid: bool) -> Fit {
        let by_event = self.event.as_ref().map_or(Fit::Yes, |wanted| {
            game.event().map(|event| PlayerKey::new(event) == *wanted).into()
        });
        let by_header = self.judge_players(game).min(self.judge_date(game.date())).min(by_event);
        let has_variant = self.variants.is_empty() || self.variants.contains(&game.variant());
        if !is_valid {
            let is_stated = game.is_variant_stated;
            return by_header.min(is_stated.then_some(has_variant).into()).min(Fit::Unknown);
        }
        let by_variant = if self.variants.is_empty() {
            Fit::Yes
        } else {
            game.known_variant().map(|_| has_variant).into()
        };
        let by_header = by_header.min(by_variant);
        let holds = by_header != Fit::No
            && (self.results.is_empty() || self.results.contains(&game.result()))
            && (self.endings.is_empty() || self.endings.contains(&game.ending()))
            && self.min_plies.is_none_or(|least| game.plies() >= least)
            && self.max_plies.is_none_or(|most| game.plies() <= most)
            && self.position.as_ref().is_none_or(|start| game.reaches(start).is_some())
            && self.tests.iter().all(|test| test(game));
        by_header.min(Some(holds).into())
    }

    /// The side of the first player who is asked for, in a game that passes.
    pub fn side_of_subject(&self, game: &Game) -> Option<Color> {
        let (subject, side) = self.players.first()?;
        let plays = |&color: &Color| {
            game.player(color).is_some_and(|name| PlayerKey::new(name) == *subject)
        };
        side.or_else(|| Color::ALL.into_iter().find(plays))
    }

    fn judge_players(&self, game: &Game) -> Fit {
        let mut verdict = Fit::Yes;
        for (wanted, side) in &self.players {
            let sides = Color::ALL.into_iter().filter(|&color| side.is_none_or(|s| s == color));
            let plays =
                |color| game.player(color).map(|name| PlayerKey::new(name) == *wanted).into();
            verdict = verdict.min(sides.map(plays).max().unwrap_or(Fit::No));
        }
        for color in Color::ALL {
            if let Some(least) = self.min_rating {
                verdict = verdict.min(game.rating(color).map(|rating| rating >= least).into());
            }
            if self.no_bots {
                verdict = verdict.min(game.is_robot(color).map(|is_robot| !is_robot).into());
            }
        }
        verdict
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
