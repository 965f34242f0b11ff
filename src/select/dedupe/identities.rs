//! Finds, among any number of identities, those that may be the same game as a given one.
//!
//! A field that one of two identities lacks is not compared, so a single index cannot serve all
//! searches. But all identities of one kind are compared with a given identity by the same fields.
//! So they are grouped by kind, and each group has an index for each set of fields that is asked
//! for.

use std::collections::BTreeMap;

use super::identity::{GameIdentity, IdentityKey, IdentityKind, SharedFields};

/// Up to this many identities, a linear search is faster than an index.
const FEW: usize = 16;

/// Identities, each with a label.
pub(super) enum IdentitySet<T> {
    Few(Vec<(T, GameIdentity)>),
    /// Boxed, so that the usual case takes no more room than its vector.
    Many(Box<IdentityGroups<T>>),
}

pub(super) struct IdentityGroups<T>(Vec<IdentityGroup<T>>);

/// The identities of one kind.
struct IdentityGroup<T> {
    kind: IdentityKind,
    members: Vec<(T, GameIdentity)>,
    indices: Vec<KeyIndex>,
}

/// The first member that has each key in these fields.
struct KeyIndex {
    fields: SharedFields,
    firsts: BTreeMap<IdentityKey, usize>,
    members_entered: usize,
}

impl<T: Copy> IdentitySet<T> {
    pub fn new() -> Self {
        Self::Few(Vec::with_capacity(1))
    }

    pub fn push(&mut self, label: T, identity: GameIdentity) {
        match self {
            Self::Few(members) if members.len() < FEW => members.push((label, identity)),
            Self::Few(members) => {
                let mut groups = IdentityGroups(Vec::new());
                for &(label, identity) in members.iter().chain([&(label, identity)]) {
                    groups.push(label, identity);
                }
                *self = Self::Many(Box::new(groups));
            }
            Self::Many(groups) => groups.push(label, identity),
        }
    }

    /// The identities that may be the same game as this one, in no order. At least the first of
    /// each kind is included.
    pub fn matches(&mut self, identity: &GameIdentity) -> Vec<(T, GameIdentity)> {
        match self {
            Self::Few(members) => members
                .iter()
                .filter(|(_, member)| identity.may_be_same_game(member))
                .copied()
                .collect(),
            Self::Many(groups) => {
                groups.0.iter_mut().filter_map(|group| group.first_match(identity)).collect()
            }
        }
    }
}

impl<T> IdentityGroups<T> {
    fn push(&mut self, label: T, identity: GameIdentity) {
        let kind = identity.kind();
        let new = || IdentityGroup { kind, members: Vec::new(), indices: Vec::new() };
        find_or_add(&mut self.0, |group| group.kind == kind, new).members.push((label, identity));
    }
}

impl<T: Copy> IdentityGroup<T> {
    fn first_match(&mut self, identity: &GameIdentity) -> Option<(T, GameIdentity)> {
        let fields = identity.kind().shared_with(self.kind);
        let new = || KeyIndex { fields, firsts: BTreeMap::new(), members_entered: 0 };
        let index = find_or_add(&mut self.indices, |index| index.fields == fields, new);
        for (number, (_, member)) in self.members.iter().enumerate().skip(index.members_entered) {
            index.firsts.entry(member.key(fields)).or_insert(number);
        }
        index.members_entered = self.members.len();
        // The range has a key for each day of a year at most.
        let numbers = index.firsts.range(identity.keys_among(self.kind)).map(|(_, &number)| number);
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
