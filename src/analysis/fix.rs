//! What can be done for each game that is not valid.

use std::io;

use crate::archive::{Archive, Costs, Entry, Error, Summary};
use crate::record::Fault;
use crate::replay::{Change, Obstacle, Reading, Repair, Scoresheet};
use crate::rules::Color;
use crate::select::Origin;

/// A game that is not valid, and what came of it.
pub(crate) struct Case {
    pub origin: Origin,
    pub players: [Option<String>; 2],
    pub fault: Fault,
    /// The move that the fault refuses, as it is written.
    pub refused: Option<String>,
    pub repair: Repair,
}

/// A ply in which the readings of a doubtful game change something.
pub(crate) struct Doubt<'a> {
    pub first: &'a Change,
    /// What each of them puts there, each once.
    pub repairs: Vec<&'a str>,
}

/// Passes each case to `write`, in order.
pub(crate) fn run(
    archive: &Archive,
    mut write: impl FnMut(Case) -> io::Result<()>,
) -> Result<Summary, Error> {
    let repair = |(case, sheet): (Case, Option<Scoresheet>)| match sheet {
        Some(sheet) => Case { repair: sheet.repair(), ..case },
        None => case,
    };
    archive.deal_entries(
        Costs::Even,
        |entry| Some((Case::open(entry)?, entry.scoresheet(archive.rules))),
        |case| [(case, 1.0)],
        |cases| cases.into_iter().map(repair).collect::<Vec<_>>(),
        |cases| cases.into_iter().try_for_each(&mut write),
    )
}

impl Case {
    fn open(entry: &Entry) -> Option<Self> {
        Some(Self {
            origin: entry.origin(),
            players: Color::ALL.map(|color| entry.replayed?.player(color).map(String::from)),
            fault: entry.game().err()?.clone(),
            refused: entry.refused_text().map(String::from),
            repair: Repair::None(Obstacle::NoSlip),
        })
    }

    pub const fn status(&self) -> &'static str {
        match self.repair {
            Repair::Found(..) => "repaired",
            Repair::Doubtful(_) => "ambiguous",
            Repair::None(_) => "unrepaired",
        }
    }
}

/// In the order of the record.
pub(crate) fn doubts(readings: &[Reading]) -> Vec<Doubt<'_>> {
    let mut doubts: Vec<Doubt> = Vec::new();
    for change in readings.iter().flat_map(|reading| &reading.0) {
        let is_same = |doubt: &&mut Doubt| {
            (doubt.first.ply, &doubt.first.written) == (change.ply, &change.written)
        };
        match doubts.iter_mut().find(is_same) {
            Some(doubt) if doubt.repairs.contains(&change.repair.as_str()) => {}
            Some(doubt) => doubt.repairs.push(&change.repair),
            None => doubts.push(Doubt { first: change, repairs: vec![&change.repair] }),
        }
    }
    doubts.sort_by_key(|doubt| doubt.first.ply);
    doubts
}
