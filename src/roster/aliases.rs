//! Joins the names of one person, as a union-find forest.

use std::collections::HashMap;

use compact_str::CompactString;

use super::PlayerKey;
use crate::text::{quoted, trimmed};

#[derive(Default)]
pub(super) struct Aliases {
    numbers: HashMap<PlayerKey, usize>,
    /// Each name as it was first written, indexed by its number.
    names: Vec<CompactString>,
    /// For each name, the number of the name that it is an alias of. A person's own name is its own
    /// parent.
    parents: Vec<usize>,
}

impl Aliases {
    /// The number of the name under which this one is listed so far.
    pub fn person(&mut self, name: &str) -> usize {
        let number = self.number(name);
        self.root(number)
    }

    /// Gives a person an alias. If that had aliases of its own, they follow it.
    pub fn add(&mut self, alias: &str, person: usize) -> Result<(), String> {
        let number = self.number(alias);
        let earlier = self.root(number);
        if earlier != number && earlier != person {
            let [alias, earlier, person] =
                [alias, &self.names[earlier], &self.names[person]].map(quoted);
            return Err(format!("{alias} is an alias of both {earlier} and {person}"));
        }
        self.parents[number] = person;
        Ok(())
    }

    /// For each name, the one under which it is listed.
    pub fn resolve(mut self) -> HashMap<PlayerKey, CompactString> {
        let numbers = std::mem::take(&mut self.numbers);
        let listed = |(key, number)| {
            let person = self.root(number);
            (key, self.names[person].clone())
        };
        numbers.into_iter().map(listed).collect()
    }

    fn number(&mut self, name: &str) -> usize {
        *self.numbers.entry(PlayerKey::in_sheet(name)).or_insert_with(|| {
            let number = self.names.len();
            self.names.push(trimmed(name).into());
            self.parents.push(number);
            number
        })
    }

    fn root(&mut self, mut number: usize) -> usize {
        while self.parents[number] != number {
            // Halving the path keeps a long chain from being walked again and again.
            self.parents[number] = self.parents[self.parents[number]];
            number = self.parents[number];
        }
        number
    }
}
