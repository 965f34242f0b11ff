//! How fast and how steady the engine's judgement of games is.

use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::measure::Run;
use crate::row::Ratio::{AsFast, AsLong};
use crate::row::compare;
use crate::table::{Table, work};

const FACTS: &str = "export --columns default,judged --no-cache";
const REVIEW: &str = "review --format csv --no-cache";
const GAMES: usize = 40;
const WHAT: &str = "40 games between people";

/// What a review says of a move.
#[derive(serde::Deserialize)]
struct JudgedMove {
    white_chance: f64,
    mark: String,
    reason: String,
}

impl JudgedMove {
    fn is_mistake(&self) -> bool {
        matches!(self.mark.as_str(), "?" | "??")
    }
}

fn review(program: &Path, games: &Path, nodes: u64) -> Result<Vec<JudgedMove>> {
    let mut command = Command::new(program);
    let output =
        command.args(REVIEW.split(' ')).arg(format!("--nodes={nodes}")).arg(games).output()?;
    Ok(csv::Reader::from_reader(&*output.stdout).deserialize().collect::<csv::Result<_>>()?)
}

impl Table {
    pub fn judging(&self) -> Result<()> {
        let games = [self.inputs.between_people(GAMES)?];
        let full = work(REVIEW, WHAT, &games);
        let (against, other) = match &self.baseline {
            Some(program) => ("the baseline's full review", full.1.by(program)),
            None => ("the full review", full.1.clone()),
        };
        compare([work(FACTS, WHAT, &games), full], against, Some(other), AsFast)?;

        let [many, few] = [30, 3].map(|times| vec![games[0].clone(); times]);
        let many = work(FACTS, "those games 30 times", &many);
        compare([many], "three times", Some(Run::hivetool(FACTS, 1, &few)), AsLong)
    }

    /// Each effort against a review at 150,000 nodes.
    pub fn steadiness(&self) -> Result<()> {
        let games = self.inputs.between_people(GAMES)?;
        let own = Path::new(env!("CARGO_BIN_EXE_hivetool"));
        let deep = review(own, &games, 150_000)?;
        println!("\n| Nodes | Error | Kept | Found | With a reason |\n|---|---|---|---|---|");
        let baseline =
            self.baseline.as_deref().map(|program| ("15,000, the baseline", program, 15_000));
        for (name, program, nodes) in
            [("300", own, 300), ("15,000", own, 15_000)].into_iter().chain(baseline)
        {
            let moves = review(program, &games, nodes)?;
            let pairs = || moves.iter().zip(&deep);
            let error: f64 =
                pairs().map(|(own, deep)| (own.white_chance - deep.white_chance).abs()).sum();
            let mistakes =
                |moves: &[JudgedMove]| moves.iter().filter(|own| own.is_mistake()).count();
            let both = pairs().filter(|(own, deep)| own.is_mistake() && deep.is_mistake()).count();
            let explained =
                moves.iter().filter(|own| own.is_mistake() && !own.reason.is_empty()).count();
            let [kept, found, explained] =
                [(both, mistakes(&moves)), (both, mistakes(&deep)), (explained, mistakes(&moves))]
                    .map(|(part, whole)| {
                        format!("{:.0}% of {whole}", 100.0 * part as f64 / whole as f64)
                    });
            println!(
                "| {name} | {:.1} points | {kept} | {found} | {explained} |",
                100.0 * error / moves.len() as f64
            );
        }
        Ok(())
    }
}
