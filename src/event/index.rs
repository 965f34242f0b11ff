//! Finds the occasions that match a pattern, without looking at the others.

use std::collections::{HashMap, VecDeque};

use super::occasion::{Occasion, Pattern, Values};

/// Occasions in groups, such as those of one pairing. Each is known by its number, in the order added.
#[derive(Default)]
pub(super) struct OccasionIndex {
    occasions: Vec<(u64, Occasion)>,
    /// A table for each set of values that some pattern has asked about.
    tables: HashMap<[bool; 5], Table>,
}

#[derive(Default)]
struct Table {
    numbers: HashMap<(u64, Values), VecDeque<usize>>,
    /// How many of the occasions it has.
    length: usize,
}

/// What a search makes of an occasion that matches.
pub(super) enum Candidate {
    Taken,
    Passed,
    /// No later search wants it either.
    Gone,
}

impl OccasionIndex {
    pub fn add(&mut self, group: u64, occasion: Occasion) {
        self.occasions.push((group, occasion));
    }

    /// The numbers of at most `most` occasions of a group that match a pattern and are taken by `judge`.
    pub fn find(
        &mut self,
        group: u64,
        patterns: &[Pattern],
        most: usize,
        judge: impl Fn(usize, &Occasion) -> Candidate,
    ) -> Vec<usize> {
        let mut found = Vec::new();
        for pattern in patterns {
            let table = self.tables.entry(pattern.map(|value| value.is_some())).or_default();
            for (number, (group, occasion)) in self.occasions.iter().enumerate().skip(table.length)
            {
                let asked = std::array::from_fn(|place| pattern[place].and(occasion.values[place]));
                table.numbers.entry((*group, asked)).or_default().push_back(number);
            }
            table.length = self.occasions.len();
            let Some(numbers) = table.numbers.get_mut(&(group, pattern.map(Option::flatten)))
            else {
                continue;
            };
            let mut at = 0;
            while let Some(&number) = numbers.get(at).filter(|_| found.len() < most) {
                match judge(number, &self.occasions[number].1) {
                    Candidate::Taken => found.push(number),
                    Candidate::Passed => {}
                    Candidate::Gone => {
                        numbers.remove(at);
                        continue;
                    }
                }
                at += 1;
            }
        }
        found
    }
}
