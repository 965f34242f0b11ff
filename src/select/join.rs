//! Joins the rows of a sheet of results to the scoresheets of the same games.
//!
//! The rows are gathered first, and then each other game may claim one. So memory grows only with
//! the rows, and the order of the inputs does not matter.

use std::collections::HashMap;

use crate::record::{Ending, Round, Warning, WarningKind};
use crate::replay::{Game, Origin};
use crate::roster::PlayerKey;
use crate::rules::Color;

/// What a row and its scoresheet must share.
#[derive(PartialEq, Eq, Hash)]
struct PairingKey {
    round: Option<Round>,
    /// All spellings of a bye are `None`.
    players: [Option<PlayerKey>; 2],
}

struct ResultRow {
    origin: Origin,
    game: Game,
    warnings: Vec<Warning>,
}

#[derive(Default)]
pub(crate) struct Join {
    rows: Vec<ResultRow>,
    by_pairing: HashMap<PairingKey, Vec<usize>>,
    roles: HashMap<Origin, JoinRole>,
}

/// What a game is to the sheets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JoinRole {
    /// A row that stands for its game, as no valid scoresheet does.
    Row,
    JoinedRow,
    /// With the number of its row.
    Scoresheet(usize),
    /// Its row counts in its place.
    FaultyScoresheet,
}

/// For each row, the game that has claimed it, and whether that game is valid.
pub(crate) struct Claims(Vec<Option<(Origin, bool)>>);

/// A scoresheet and its row that give different results.
#[derive(Clone, Debug)]
pub(crate) struct Conflict {
    pub row: Origin,
    pub on_scoresheet: &'static str,
    pub in_row: &'static str,
}

impl PairingKey {
    fn of(game: &Game) -> Option<Self> {
        let players = Color::ALL.map(|color| PlayerKey::of_person(game.player(color)?));
        (players != [None, None]).then(|| Self { round: game.header.round(), players })
    }
}

impl Join {
    pub fn add_row(&mut self, origin: Origin, game: Game, warnings: Vec<Warning>) {
        if self.roles.insert(origin.clone(), JoinRole::Row).is_none() {
            if let Some(pairing) = PairingKey::of(&game) {
                self.by_pairing.entry(pairing).or_default().push(self.rows.len());
            }
            self.rows.push(ResultRow { origin, game, warnings });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The rows that may be of this game, the likeliest first. Two rows of one table are two games.
    pub fn candidates(&self, origin: &Origin, game: &Game, is_row: bool) -> Vec<usize> {
        let rows = PairingKey::of(game).and_then(|pairing| self.by_pairing.get(&pairing));
        let mut rows =
            rows.filter(|_| !self.roles.contains_key(origin)).cloned().unwrap_or_default();
        rows.retain(|&row| {
            let row = &self.rows[row];
            let events = row.game.event().zip(game.event());
            events.is_none_or(|(one, other)| PlayerKey::new(one) == PlayerKey::new(other))
                && !(is_row && row.origin.source == origin.source)
        });
        rows.sort_by_key(|&row| self.rows[row].game.result() != game.result());
        rows
    }

    pub fn claims(&self) -> Claims {
        Claims(vec![None; self.rows.len()])
    }

    pub fn settled_by(mut self, claims: Claims) -> Self {
        for (row, claim) in claims.0.into_iter().enumerate() {
            match claim {
                Some((scoresheet, true)) => {
                    self.roles.insert(self.rows[row].origin.clone(), JoinRole::JoinedRow);
                    self.roles.insert(scoresheet, JoinRole::Scoresheet(row));
                }
                Some((scoresheet, false)) => {
                    _ = self.roles.insert(scoresheet, JoinRole::FaultyScoresheet)
                }
                None => {}
            }
        }
        self
    }

    pub fn role(&self, origin: &Origin) -> Option<JoinRole> {
        self.roles.get(origin).copied()
    }

    /// Gives a scoresheet what only its row has, and the row's warnings. If their results differ, its
    /// own stands.
    pub fn complete(
        &self,
        row: usize,
        game: &mut Game,
        warnings: &mut Vec<Warning>,
    ) -> Option<Conflict> {
        let row = &self.rows[row];
        let mut warn = |kind, message| warnings.push(Warning { kind, span: 0..0, message });
        for warning in &row.warnings {
            warn(warning.kind, format!("in its row {}, {warning}", row.origin));
        }
        let own_score = game.score_in_words();
        if let Some((on_scoresheet, in_row)) = own_score.zip(row.game.score_in_words())
            && on_scoresheet != in_row
        {
            let message = format!(
                "it ends {on_scoresheet}, which counts, but its row {} has {in_row}",
                row.origin
            );
            warn(WarningKind::ConflictingRow, message);
            return Some(Conflict { row: row.origin.clone(), on_scoresheet, in_row });
        }
        game.header.complete_from(&row.game.header);
        if game.ending == Ending::Unfinished && own_score.is_none() {
            game.result = row.game.result;
            game.recorded_result = row.game.recorded_result;
            game.ending = row.game.ending;
            game.header.is_double_forfeit = row.game.header.is_double_forfeit;
        }
        None
    }
}

impl Claims {
    /// Gives a game the first of its candidates that is free. A valid game may take that of an
    /// invalid one, as a corrected copy does.
    pub fn add(&mut self, origin: Origin, is_valid: bool, candidates: &[usize]) {
        let is_free = |&&row: &&usize| self.0[row].is_none();
        let is_weaker = |&&row: &&usize| is_valid && matches!(self.0[row], Some((_, false)));
        if let Some(&row) = candidates.iter().find(is_free).or(candidates.iter().find(is_weaker)) {
            self.0[row] = Some((origin, is_valid));
        }
    }
}
