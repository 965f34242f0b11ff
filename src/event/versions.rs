//! Merges sheets that are versions of one, such as a workbook and its CSV, or last week's copy.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use super::occasion::{DAY, EVENT, Occasion, RESULT, ROUND};
use super::{EventRecord, RecordKind, Role, merge_into, players_of};
use crate::text::hash;

/// A row: its place among the records, and its occasion.
type Row = (usize, Occasion);

/// The rows of a sheet by their pairing: the event, the round or else the date, White and Black.
#[derive(Default)]
struct Sheet {
    rows: BTreeMap<u64, Vec<Row>>,
    length: usize,
}

pub(super) fn merge(records: &mut [EventRecord]) {
    let mut sheets = sheets(records);
    // So each sheet is compared with longer ones, whatever their order.
    sheets.sort_by_key(|sheet| Reverse(sheet.length));
    let mut merged: Vec<Sheet> = Vec::new();
    // For each pairing the merged sheets that have it, and for a sheet without times its whole content.
    let mut holders = HashMap::<u64, Vec<usize>>::new();
    for sheet in sheets {
        let whole = sheet.whole_content();
        let version = match whole {
            Some(content) => holders.get(&content).map(|holders| holders[0]),
            None => sheet.version_among(&merged, &holders),
        };
        let number = version.unwrap_or(merged.len());
        if version.is_none() {
            merged.push(Sheet::default());
            holders.extend(whole.map(|content| (content, vec![number])));
        }
        for (pairing, rows) in sheet.rows {
            let kept = merged[number].rows.entry(pairing).or_default();
            if kept.is_empty() && whole.is_none() {
                holders.entry(pairing).or_default().push(number);
            }
            merge_rows(records, kept, rows);
        }
    }
}

fn sheets(records: &[EventRecord]) -> Vec<Sheet> {
    let rows = records.iter().enumerate().filter(|(_, record)| record.kind == RecordKind::Row);
    let rows: Vec<Row> = rows.map(|(place, record)| (place, Occasion::of(record.game))).collect();
    let events: HashSet<_> =
        rows.iter().filter_map(|(_, occasion)| occasion.values[EVENT]).collect();
    let mut sheets: Vec<Sheet> = Vec::new();
    let mut previous = None;
    for (place, occasion) in rows {
        let record = &records[place];
        // A file that is named twice starts again.
        let goes_on = |earlier: usize| {
            let earlier = &records[earlier].origin;
            earlier.source == record.origin.source && earlier.index < record.origin.index
        };
        if !previous.replace(place).is_some_and(goes_on) {
            sheets.push(Sheet::default());
        }
        // A sheet that names no event is of the only one that there is.
        let event = occasion.values[EVENT].filter(|_| events.len() > 1);
        let time = occasion.values[ROUND].or(occasion.values[DAY]);
        if let Some(sheet) = sheets.last_mut() {
            sheet
                .rows
                .entry(hash((event, time, players_of(record.game))))
                .or_default()
                .push((place, occasion));
            sheet.length += 1;
        }
    }
    sheets
}

impl Sheet {
    /// A hash of all its pairings and results, if no row has a round or a date.
    fn whole_content(&self) -> Option<u64> {
        let mut content = Vec::new();
        for (pairing, rows) in &self.rows {
            for (_, occasion) in rows {
                if occasion.has_round() || occasion.values[DAY].is_some() {
                    return None;
                }
                content.push((pairing, *occasion));
            }
        }
        content.sort();
        Some(hash(content))
    }

    /// The sheet that has most of this one's pairings, if one has more than half.
    fn version_among(&self, sheets: &[Self], holders: &HashMap<u64, Vec<usize>>) -> Option<usize> {
        let mut shared = BTreeMap::<usize, usize>::new();
        for (pairing, rows) in &self.rows {
            for &number in holders.get(pairing).into_iter().flatten() {
                // A club's first rounds of two evenings are not one.
                let pairs = rows.iter().zip(&sheets[number].rows[pairing]);
                *shared.entry(number).or_default() +=
                    pairs.filter(|(own, other)| own.1.agrees_in_date(&other.1)).count();
            }
        }
        let (number, count) =
            shared.into_iter().max_by_key(|&(number, count)| (count, Reverse(number)))?;
        (2 * count > self.length).then_some(number)
    }
}

/// Pairs the rows of one pairing with those that are kept: first by equal results, then by open ones.
fn merge_rows(records: &mut [EventRecord], kept: &mut Vec<Row>, mut rows: Vec<Row>) {
    let mut free = BTreeMap::<_, VecDeque<_>>::new();
    for (place, _) in kept.iter() {
        free.entry(Occasion::of(records[*place].game).values[RESULT])
            .or_default()
            .push_back(*place);
    }
    let mut take = |place: usize, partner: Option<usize>| {
        let Some(partner) = partner else { return false };
        merge_into(records, partner, place);
        records[place].standing.role = Role::RepeatedRow(records[partner].origin.clone());
        true
    };
    rows.retain(|&(place, own)| {
        !take(place, free.get_mut(&own.values[RESULT]).and_then(VecDeque::pop_front))
    });
    // An open pairing sorts first among the results, so the rows with a result get those.
    rows.sort_by_key(|(_, own)| own.values[RESULT].is_none());
    let mut others = free.into_values().flatten();
    rows.retain(|&(place, _)| !take(place, others.next()));
    kept.extend(rows);
}
