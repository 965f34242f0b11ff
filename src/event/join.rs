//! Joins each scoresheet to its row: one with the same White and Black, that agrees in the event and in time.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use super::index::{Candidate, OccasionIndex};
use super::occasion::{BOARD, DAY, Occasion, RESULT, ROUND};
use super::{Conflict, EventRecord, Pair, RecordKind, Role, complete, players_of, stated_score};
use crate::record::{Warning, WarningKind};
use crate::text::hash;

/// The values by which one row is preferred to another, the weightiest first.
const PREFERENCES: [usize; 4] = [ROUND, DAY, BOARD, RESULT];

struct Scoresheet {
    place: usize,
    /// Its White and Black, as they are and swapped.
    players: [u64; 2],
    occasion: Occasion,
    /// The table that it is a row of. The other rows there are other games.
    table: Option<Arc<str>>,
}

/// Rows that are equal in all that is compared, and so are interchangeable.
struct EqualRows {
    first: usize,
    free: VecDeque<usize>,
    tables: HashSet<Arc<str>>,
}

#[derive(Default)]
struct Rows {
    groups: Vec<EqualRows>,
    free: OccasionIndex,
    /// Only the rows that state a round, whether or not they are free.
    of_rounds: OccasionIndex,
    groups_of_rounds: Vec<usize>,
}

pub(super) fn join_scoresheets(records: &mut [EventRecord]) {
    if records.iter().all(|record| record.kind != RecordKind::Row) {
        return;
    }
    let scoresheets = scoresheets(records);
    let mut rows = Rows::of(records, &scoresheets);
    let (valid, invalid) = scoresheets.into_iter().partition(|sheet| records[sheet.place].is_valid);
    // A corrected copy takes the row before its faulty original can.
    for scoresheets in [valid, invalid] {
        // Of the rows between which a scoresheet could not choose, all but one may be taken since.
        let left = rows.join(records, scoresheets);
        for scoresheet in rows.join(records, left) {
            rows.leave_out_if_it_fits(records, &scoresheet);
        }
    }
}

/// In an order that does not depend on that of the inputs.
fn scoresheets(records: &[EventRecord]) -> Vec<Scoresheet> {
    let mut scoresheets = Vec::new();
    for (place, record) in records.iter().enumerate() {
        if record.kind != RecordKind::Row
            && record.standing.role == Role::Alone
            && Pair::of(record.game).is_some()
        {
            let [white, black] = players_of(record.game);
            scoresheets.push(Scoresheet {
                place,
                players: [hash([&white, &black]), hash([&black, &white])],
                occasion: Occasion::of(record.game),
                table: (record.kind == RecordKind::RowWithMoves)
                    .then(|| record.origin.source.clone()),
            });
        }
    }
    scoresheets.sort_by_cached_key(|sheet| (sheet.occasion, records[sheet.place].game.digest()));
    scoresheets
}

impl Rows {
    /// The rows of the players who have a scoresheet.
    fn of(records: &[EventRecord], scoresheets: &[Scoresheet]) -> Self {
        let wanted: HashSet<_> = scoresheets.iter().flat_map(|sheet| sheet.players).collect();
        let mut other_tables = HashMap::<_, Vec<_>>::new();
        for record in records {
            if let Role::RepeatedRow(kept) = &record.standing.role {
                other_tables.entry(kept).or_default().push(record.origin.source.clone());
            }
        }
        let mut rows = Self::default();
        let mut numbers = HashMap::new();
        for (place, record) in records.iter().enumerate() {
            let players = hash(players_of(record.game).each_ref());
            if record.kind != RecordKind::Row
                || record.standing.role != Role::Alone
                || !wanted.contains(&players)
            {
                continue;
            }
            let occasion = Occasion::of(record.game);
            let number = *numbers
                .entry((players, occasion))
                .or_insert_with(|| rows.add_group(place, players, occasion));
            let group = &mut rows.groups[number];
            group.free.push_back(place);
            group.tables.insert(record.origin.source.clone());
            group.tables.extend(other_tables.remove(&record.origin).into_iter().flatten());
        }
        rows
    }

    fn add_group(&mut self, first: usize, players: u64, occasion: Occasion) -> usize {
        let number = self.groups.len();
        self.groups.push(EqualRows { first, free: VecDeque::new(), tables: HashSet::new() });
        self.free.add(players, occasion);
        if occasion.has_round() {
            self.of_rounds.add(players, occasion);
            self.groups_of_rounds.push(number);
        }
        number
    }

    /// Joins the closest matches first, and gives the scoresheets that are left.
    fn join(
        &mut self,
        records: &mut [EventRecord],
        mut waiting: Vec<Scoresheet>,
    ) -> Vec<Scoresheet> {
        let mut undecided = Vec::new();
        for level in (0..1 << PREFERENCES.len()).rev() {
            let is_exact = |rank: &usize| level >> (PREFERENCES.len() - 1 - rank) & 1 == 1;
            let exact: Vec<_> =
                (0..PREFERENCES.len()).filter(is_exact).map(|rank| PREFERENCES[rank]).collect();
            for scoresheet in std::mem::take(&mut waiting) {
                let states_all =
                    exact.iter().all(|&place| scoresheet.occasion.values[place].is_some());
                let found =
                    if states_all { self.free_groups(&scoresheet, 0, &exact) } else { Vec::new() };
                match found[..] {
                    [] => waiting.push(scoresheet),
                    [group] => {
                        if let Some(row) = self.groups[group].free.pop_front() {
                            join(records, scoresheet.place, row);
                        }
                    }
                    _ => undecided.push(scoresheet),
                }
            }
        }
        undecided.extend(waiting);
        undecided
    }

    /// At most two groups with a free row that fits. With `side` 1, the colours are swapped.
    fn free_groups(&mut self, scoresheet: &Scoresheet, side: usize, exact: &[usize]) -> Vec<usize> {
        let judge = |number: usize, occasion: &Occasion| match &self.groups[number] {
            group if group.free.is_empty() => Candidate::Gone,
            group => scoresheet.judge(group, occasion),
        };
        self.free.find(scoresheet.players[side], &scoresheet.occasion.patterns(exact), 2, judge)
    }

    /// Keeps a scoresheet without a row from becoming a further game by accident.
    fn leave_out_if_it_fits(&mut self, records: &mut [EventRecord], scoresheet: &Scoresheet) {
        let judge = |number: usize, occasion: &Occasion| {
            scoresheet.judge(&self.groups[self.groups_of_rounds[number]], occasion)
        };
        let taken = self.of_rounds.find(
            scoresheet.players[0],
            &scoresheet.occasion.patterns(&[]),
            1,
            judge,
        );
        let [free, swapped] = [0, 1].map(|side| self.free_groups(scoresheet, side, &[]));
        let row = |group: usize| &records[self.groups[group].first].origin;
        let reason = match (&free[..], &taken[..], &swapped[..]) {
            ([one, other], ..) => format!(
                "it fits several rows, such as {} and {}; give it its round or its date",
                row(*one),
                row(*other)
            ),
            (_, [number], _) => format!(
                "its row {} has another scoresheet; if it is a further game, give it a row or another round",
                row(self.groups_of_rounds[*number])
            ),
            (_, _, [group, ..]) => format!(
                "its row {} has the colours the other way round; correct one of them",
                row(*group)
            ),
            _ => return,
        };
        let record = &mut records[scoresheet.place];
        record.standing.role = if record.is_valid { Role::Unmatched } else { Role::Replaced };
        let message = format!("this scoresheet adds no result, because {reason}");
        record.warnings.push(Warning::new(WarningKind::UnmatchedScoresheet, message));
    }
}

impl Scoresheet {
    fn judge(&self, rows: &EqualRows, occasion: &Occasion) -> Candidate {
        let is_in_its_table = self.table.as_ref().is_some_and(|table| rows.tables.contains(table));
        if self.occasion.agrees_in_time(occasion) && !is_in_its_table {
            Candidate::Taken
        } else {
            Candidate::Passed
        }
    }
}

/// Gives a scoresheet what only its row has, and the row's warnings. If their results differ, its own counts.
fn join(records: &mut [EventRecord], scoresheet: usize, row: usize) {
    let Ok([scoresheet, row]) = records.get_disjoint_mut([scoresheet, row]) else { return };
    if !scoresheet.is_valid {
        scoresheet.standing.role = Role::Replaced;
        return scoresheet.game.header.complete_from(&row.game.header);
    }
    scoresheet.standing.role = Role::Joined;
    row.standing.role = Role::JoinedRow;
    let other = row.origin.clone();
    let in_row =
        |warning: &Warning| Warning::new(warning.kind, format!("in its row {other}, {warning}"));
    scoresheet.warnings.extend(row.warnings.iter().map(in_row));
    match stated_score(scoresheet.game).zip(stated_score(row.game)) {
        Some((own_score, other_score)) if own_score != other_score => {
            let message =
                format!("it ends {own_score}, which counts, but its row {other} has {other_score}");
            scoresheet.warnings.push(Warning::new(WarningKind::ConflictingRow, message));
            scoresheet.standing.conflict = Some(Box::new(Conflict {
                first: scoresheet.origin.clone(),
                other,
                own_score,
                other_score,
                is_settled: true,
            }));
            // The row's other tags may tell how it came to its own result.
            scoresheet.game.header.complete_occasion_from(&row.game.header);
        }
        _ => complete(scoresheet.game, row.game),
    }
    if row.standing.conflict.is_some() {
        scoresheet.standing.conflict = row.standing.conflict.take();
    }
}
