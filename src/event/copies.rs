//! Finds the copies of a scoresheet: the same players and moves, on an occasion that does not differ.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::index::{Candidate, OccasionIndex};
use super::occasion::{Occasion, RESULT};
use super::{EventRecord, RecordKind, players_of};
use crate::text::hash;

/// Each copy with its original, which is the one that states most.
pub(super) fn find(records: &[EventRecord]) -> Vec<(usize, usize)> {
    let mut scoresheets = groups(records);
    let mut sizes = HashMap::<u64, usize>::new();
    for (group, ..) in &scoresheets {
        *sizes.entry(*group).or_default() += 1;
    }
    scoresheets.retain(|(group, ..)| sizes[group] > 1);
    scoresheets.sort_by_key(|&(_, occasion, _)| (Reverse(occasion.stated_values()), occasion));

    let mut index = OccasionIndex::default();
    let mut originals = Vec::new();
    let mut copies = Vec::new();
    for (group, occasion, place) in scoresheets {
        let has_moves = records[place].game.plies() > 0;
        let is_same = |_, other: &Occasion| {
            let agrees =
                occasion.agrees_in_time(other) && (has_moves || occasion.agrees_in_date(other));
            if agrees { Candidate::Taken } else { Candidate::Passed }
        };
        match index.find(group, &occasion.patterns(&[]), 1, is_same)[..] {
            [original] => copies.push((place, originals[original])),
            _ => {
                index.add(group, occasion);
                originals.push(place);
            }
        }
    }
    copies
}

/// Each scoresheet's place, with a number that it shares with those that may be its copies.
fn groups(records: &[EventRecord]) -> Vec<(u64, Occasion, usize)> {
    let mut repeats = HashMap::<_, u64>::new();
    let mut scoresheets = Vec::new();
    for (place, record) in
        records.iter().enumerate().filter(|(_, record)| record.kind != RecordKind::Row)
    {
        let occasion = Occasion::of(record.game);
        let mut group = hash((players_of(record.game), record.game.digest(), record.is_valid));
        if record.game.plies() == 0 {
            // Such games of one file are no copies of each other, as clubs play a pairing again.
            let repeat = repeats.entry((group, occasion, &record.origin.source)).or_default();
            *repeat += 1;
            let result = occasion.values[RESULT].filter(|_| !occasion.has_round_or_date());
            group = hash((group, *repeat, result));
        }
        scoresheets.push((group, occasion, place));
    }
    scoresheets
}
