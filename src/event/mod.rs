//! The rows of results and the scoresheets of an event become one game each.
//!
//! 1. Sheets that are versions of one are merged (`versions`).
//! 2. Copies of a scoresheet are found (`copies`).
//! 3. Each scoresheet joins its row (`join`).
//!
//! The outcome does not depend on the order of the records, and the time is linear in their number.

mod copies;
mod index;
mod join;
mod occasion;
mod versions;

use crate::record::{Ending, Warning, WarningKind};
use crate::replay::{Game, Origin};
use crate::roster::PlayerKey;
use crate::rules::Color;

/// White and Black. A side that no person stands behind has none.
type Players = [Option<PlayerKey>; 2];

/// Two players in either order, of whom at least one is a person.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Pair(Players);

/// A row or a scoresheet.
pub(crate) struct EventRecord<'a> {
    pub origin: Origin,
    /// If it is not valid, its legal part.
    pub game: &'a mut Game,
    pub warnings: &'a mut Vec<Warning>,
    pub kind: RecordKind,
    pub is_valid: bool,
    pub standing: &'a mut Standing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RecordKind {
    /// A row of a table that has no moves.
    Row,
    /// A row of a table that has moves.
    RowWithMoves,
    Scoresheet,
}

/// How a record stands to the others.
#[derive(Clone, Debug, Default)]
pub(crate) struct Standing {
    pub role: Role,
    pub conflict: Option<Box<Conflict>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    /// It is a game of its own.
    #[default]
    Alone,
    /// A scoresheet that stands for its row too.
    Joined,
    /// A row that its scoresheet stands for.
    JoinedRow,
    /// A row that stands in another version of its sheet too, at this place.
    RepeatedRow(Origin),
    /// A copy of this scoresheet.
    Copy(Origin),
    /// An invalid scoresheet, in whose place its row counts.
    Replaced,
    /// A scoresheet that must not count, because one of several rows may be its own.
    Unmatched,
}

/// Two records of one game give different results.
#[derive(Clone, Debug)]
pub(crate) struct Conflict {
    /// The record that has `own_score`.
    pub first: Origin,
    pub other: Origin,
    pub own_score: &'static str,
    pub other_score: &'static str,
    /// Whether its own result counts, as that of a scoresheet does against its row.
    pub is_settled: bool,
}

/// Gives each record its standing, and completes the scoresheets from their rows. A copy of a
/// scoresheet that has no row is marked only if `counts_copies_once`.
pub(crate) fn join(records: &mut [EventRecord], counts_copies_once: bool) {
    versions::merge(records);
    let copies = copies::find(records);
    if counts_copies_once {
        for &(copy, original) in &copies {
            merge_into(records, original, copy);
        }
    }
    for &(copy, original) in &copies {
        records[copy].standing.role = Role::Copy(records[original].origin.clone());
    }
    join::join_scoresheets(records);
    for (copy, original) in copies {
        if !counts_copies_once && records[original].standing.role == Role::Alone {
            records[copy].standing.role = Role::Alone;
        }
    }
}

impl Pair {
    pub fn of(game: &Game) -> Option<Self> {
        let mut players = players_of(game);
        players.sort();
        players[1].is_some().then_some(Self(players))
    }
}

fn players_of(game: &Game) -> Players {
    Color::ALL.map(|color| PlayerKey::of_person(game.player(color)?))
}

/// The result, unless the record leaves it open. A bye has a score even then.
fn stated_score(game: &Game) -> Option<&'static str> {
    let header = &game.header;
    let is_stated =
        game.result.is_some() || header.is_double_forfeit || header.has_unclear_result();
    game.score_in_words().filter(|_| is_stated)
}

/// Completes a record from another of the same rank. If their results differ, neither counts.
fn merge_into(records: &mut [EventRecord], kept: usize, dropped: usize) {
    let Ok([kept, dropped]) = records.get_disjoint_mut([kept, dropped]) else { return };
    if kept.standing.conflict.is_some() {
        return;
    }
    match stated_score(kept.game).zip(stated_score(dropped.game)) {
        Some((own_score, other_score)) if own_score != other_score && kept.is_valid => {
            let other = dropped.origin.clone();
            let message =
                format!("it has {own_score}, but {other} has {other_score}, so neither counts");
            kept.warnings.push(Warning::new(WarningKind::ConflictingSheets, message));
            kept.standing.conflict = Some(Box::new(Conflict {
                first: kept.origin.clone(),
                other,
                own_score,
                other_score,
                is_settled: false,
            }));
            kept.game.result = None;
            kept.game.recorded_result = None;
            kept.game.ending = Ending::Unfinished;
            kept.game.header.is_double_forfeit = false;
        }
        _ => complete(kept.game, dropped.game),
    }
}

/// Gives a game what only another record of it has.
fn complete(game: &mut Game, other: &Game) {
    if game.ending == Ending::Unfinished && stated_score(game).is_none() {
        game.result = other.result;
        game.recorded_result = other.recorded_result;
        game.ending = other.ending;
        game.header.is_double_forfeit = other.header.is_double_forfeit;
    }
    game.header.complete_from(&other.header);
}
