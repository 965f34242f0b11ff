//! Finds, among any number of identities, those that may be the same game as a given one.
//!
//! A field that one of two identities lacks is not compared, so a single index cannot serve all
//! searches. But all identities of one kind are compared with a given identity by the same fields.
//! So they are grouped by kind, and each group has an index for each set of fields that is asked
//! for.

use std::collections::BTreeMap;

use super::meeting::{Fields, Key, Kind, Meeting};

/// Up to this many identities, a linear search is faster than an index.
const FEW: usize = 16;

/// Identities, each with a label.
pub(super) enum Meetings<T> {
    Few(Vec<(T, Meeting)>),
    /// Boxed, so that the usual case takes no more room than its vector.
    Many(Box<Crowd<T>>),
}

pub(super) struct Crowd<T>(Vec<Group<T>>);

/// The identities of one kind.
struct Group<T> {
    kind: Kind,
    members: Vec<(T, Meeting)>,
    indices: Vec<Index>,
}

/// The first member that has each key in these fields.
struct Index {
    fields: Fields,
    firsts: BTreeMap<Key, usize>,
    members_entered: usize,
}

impl<T: Copy> Meetings<T> {
    pub fn new() -> Self {
        Self::Few(Vec::with_capacity(1))
    }

    pub fn push(&mut self, label: T, meeting: Meeting) {
        match self {
            Self::Few(members) if members.len() < FEW => members.push((label, meeting)),
            Self::Few(members) => {
                let mut crowd = Crowd(Vec::new());
                for &(label, meeting) in members.iter().chain([&(label, meeting)]) {
                    crowd.push(label, meeting);
                }
                *self = Self::Many(Box::new(crowd));
            }
            Self::Many(crowd) => crowd.push(label, meeting),
        }
    }

    /// The identities that may be the same game as this one, in no order. At least the first of
    /// each kind is included.
    pub fn matches(&mut self, meeting: &Meeting) -> Vec<(T, Meeting)> {
        match self {
            Self::Few(members) => {
                members.iter().filter(|(_, member)| meeting.may_be(member)).copied().collect()
            }
            Self::Many(crowd) => {
                crowd.0.iter_mut().filter_map(|group| group.first_match(meeting)).collect()
            }
        }
    }
}

impl<T> Crowd<T> {
    fn push(&mut self, label: T, meeting: Meeting) {
        let kind = meeting.kind();
        let new = || Group { kind, members: Vec::new(), indices: Vec::new() };
        find_or_add(&mut self.0, |group| group.kind == kind, new).members.push((label, meeting));
    }
}

impl<T: Copy> Group<T> {
    fn first_match(&mut self, meeting: &Meeting) -> Option<(T, Meeting)> {
        let fields = meeting.kind().shared_with(self.kind);
        let new = || Index { fields, firsts: BTreeMap::new(), members_entered: 0 };
        let index = find_or_add(&mut self.indices, |index| index.fields == fields, new);
        for (number, (_, member)) in self.members.iter().enumerate().skip(index.members_entered) {
            index.firsts.entry(member.key(fields)).or_insert(number);
        }
        index.members_entered = self.members.len();
        // The range has a key for each day of a year at most.
        let numbers = index.firsts.range(meeting.keys_among(self.kind)).map(|(_, &number)| number);
        numbers.min().map(|first| self.members[first])
    }
}

fn find_or_add<T>(
    items: &mut Vec<T>,
    is_wanted: impl Fn(&T) -> bool,
    new: impl FnOnce() -> T,
) -> &mut T {
    let position = items.iter().position(is_wanted).unwrap_or_else(|| {
        items.push(new());
        items.len() - 1
    });
    &mut items[position]
}
