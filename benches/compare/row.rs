//! The kinds of row that the table has. Each measures what it is given, and prints itself.

use indicatif::HumanCount;

use crate::Result;
use crate::measure::{Cost, Run, in_turn};

pub const HEADING: &str = "| Work | Takes | Against | Takes | Result |\n|---|---|---|---|---|";

/// How a work is set against another.
#[derive(Clone, Copy)]
pub enum Ratio {
    AsFast,
    AsLong,
    /// Its work in a given time, as a share of that of two processes that each do it whole.
    OfTwo,
}

impl Ratio {
    fn of(self, cost: &Cost, other: &Cost) -> String {
        let times = cost.times_as_fast_as(other);
        match self {
            Self::AsFast => format!("**{times:.2}** × as fast"),
            Self::AsLong => format!("**{:.2}** × as long", 1.0 / times),
            Self::OfTwo => format!("**{:.2}** of their work", times / 2.0),
        }
    }
}

fn shown(cost: &Cost) -> String {
    format!("{:.3} s, {:.0} MiB", cost.seconds(), cost.mebibytes)
}

/// A row for each work, against one other that may not be at hand.
pub fn compare(
    works: impl IntoIterator<Item = (String, Run)>,
    against: &str,
    other: Option<Run>,
    ratio: Ratio,
) -> Result<()> {
    let (names, mut runs): (Vec<_>, Vec<_>) = works.into_iter().unzip();
    runs.extend(other);
    let costs = in_turn(&runs)?;
    let other = costs.get(names.len());
    for (work, cost) in names.iter().zip(&costs) {
        let result = other.map_or("-".into(), |other| ratio.of(cost, other));
        let other = other.map_or("-".into(), shown);
        println!("| {work} | {} | {against} | {other} | {result} |", shown(cost));
    }
    Ok(())
}

pub fn rate(work: &str, run: Run, games: u64) -> Result<()> {
    let cost = &in_turn(&[run])?[0];
    let rate = games as f64 / cost.seconds();
    // Three digits are as many as a rate keeps from run to run.
    let unit = 10_f64.powf(rate.log10().floor() - 2.0).max(1.0);
    let rate = HumanCount(((rate / unit).round() * unit) as u64);
    println!("| {work} | {} | - | - | **{rate}** games a second |", shown(cost));
    Ok(())
}
