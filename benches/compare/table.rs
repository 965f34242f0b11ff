//! The comparisons, and their targets.

use std::path::Path;
use std::process::Command;
use std::slice::from_ref;

use clap::ValueEnum;

use crate::Result;
use crate::inputs::Inputs;
use crate::measure::{Cost, Run, in_turn};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Part {
    Replay,
    Zips,
    Perft,
    Threads,
    Scale,
    Length,
    League,
    Mining,
}

/// What is asked of the ratio of a work to what it is measured against.
#[derive(Clone, Copy)]
enum Target {
    AsFast(f64),
    AsLong(f64),
}

pub struct Table {
    pub inputs: Inputs,
    pub peer: Option<Vec<String>>,
}

fn row(work: &str, cost: &Cost, against: &str, other: Option<&Cost>, target: Target) {
    let show = |cost: &Cost| format!("{:.3} s, {:.0} MiB", cost.seconds(), cost.mebibytes);
    let times = other.map(|other| cost.times_as_fast_as(other));
    let (ratio, target) = match target {
        Target::AsFast(least) => {
            (times.map(|x| (x, "as fast", x >= least)), format!("at least {least}"))
        }
        Target::AsLong(most) => {
            (times.map(|x| (1.0 / x, "as long", 1.0 / x <= most)), format!("at most {most}"))
        }
    };
    let ratio = ratio.map_or("not measured".into(), |(ratio, words, is_met)| {
        format!("**{ratio:.2}** × {words}{}", if is_met { "" } else { " (missed)" })
    });
    println!(
        "| {work} | {} | {against} | {} | {ratio} | {target} |",
        show(cost),
        other.map_or("-".into(), show)
    );
}

impl Table {
    pub fn print(&self, only: &[Part]) -> Result<()> {
        let (games, cores) = (self.inputs.games.len(), std::thread::available_parallelism()?);
        println!("{games} real games, {} zips, {cores} cores\n", self.inputs.zips.len());
        println!("| Work | Takes | Against | Takes | Ratio | Target |\n|---|---|---|---|---|---|");
        for part in
            Part::value_variants().iter().filter(|part| only.is_empty() || only.contains(part))
        {
            match part {
                Part::Replay => self.replay(),
                Part::Zips => self.zips(),
                Part::Perft => self.perft(),
                Part::Threads => self.threads(),
                Part::Scale => self.scale(),
                Part::Length => self.length(),
                Part::League => self.league(),
                Part::Mining => self.mining(),
            }?;
        }
        Ok(())
    }

    /// The peer's replay of the games in a file, once it has shown that it accepts them.
    fn peer_on(&self, games: &Path) -> Result<Option<Run>> {
        let Some(peer @ [program, arguments @ ..]) = self.peer.as_deref() else { return Ok(None) };
        let commands = self.inputs.commands(games)?;
        let answers = Command::new(program)
            .args(arguments)
            .stdin(std::fs::File::open(&commands)?)
            .output()?
            .stdout;
        let accepted =
            answers.split(|&byte| byte == b'\n').filter(|line| line.starts_with(b"Base")).count();
        let given = std::fs::read_to_string(&commands)?.lines().count();
        if accepted != given {
            return Err(format!("the peer accepts {accepted} of {given} games").into());
        }
        Ok(Some(Run::new(peer).reading(&commands)))
    }

    /// Measures each work beside the peer's replay of the same file.
    fn beside_peer(&self, games: &Path, what: &str, works: &[(&str, Target)]) -> Result<()> {
        let run = |(flags, _): &(&str, _)| {
            Run::hivetool(&format!("{flags} --threads 1"), &[games.into()])
        };
        let costs =
            in_turn(&works.iter().map(run).chain(self.peer_on(games)?).collect::<Vec<_>>())?;
        for (&(flags, target), cost) in works.iter().zip(&costs) {
            let peer = costs.get(works.len());
            row(&format!("`{flags}`, {what}"), cost, "the peer only replaying them", peer, target);
        }
        Ok(())
    }

    fn replay(&self) -> Result<()> {
        let (strings, pgn) = (self.inputs.strings(50_000)?, self.inputs.pgn(50_000)?);
        let works = [("validate", Target::AsFast(15.0)), ("stats", Target::AsFast(10.0))];
        self.beside_peer(&strings, "50,000 game strings", &works)?;
        let costs =
            in_turn(&[pgn, strings].map(|file| Run::hivetool("validate --threads 1", &[file])))?;
        row(
            "`validate`, the same as one PGN",
            &costs[0],
            "the game strings",
            costs.get(1),
            Target::AsFast(0.7),
        );
        Ok(())
    }

    fn zips(&self) -> Result<()> {
        let zips: Vec<_> = self.inputs.zips.iter().cycle().take(140).cloned().collect();
        if !zips.is_empty() {
            let costs =
                in_turn(&[Run::hivetool("stats --threads 1", &zips), Run::inflate(&zips)?])?;
            row(
                "`stats`, 140 BoardSpace zips",
                &costs[0],
                "only inflating them",
                costs.get(1),
                Target::AsLong(3.0),
            );
        }
        Ok(())
    }

    fn perft(&self) -> Result<()> {
        let own = Run::hivetool("perft 6 --variant Base+MLP --rules tournament --threads 1", &[]);
        let program = self.peer.iter().flatten().next();
        let peer = program.map(|program| Run::new([program, "perft", "Base+MLP"]).until("6"));
        let costs = in_turn(&[own].into_iter().chain(peer).collect::<Vec<_>>())?;
        row(
            "`perft 6`, Base+MLP",
            &costs[0],
            "the peer's perft",
            costs.get(1),
            Target::AsFast(1.5),
        );
        Ok(())
    }

    fn threads(&self) -> Result<()> {
        let mut inputs = vec![("one file of 300,000 games", self.inputs.pgn(300_000)?)];
        if !self.inputs.zips.is_empty() {
            inputs.push(("one zip of 30,000 games", self.inputs.large_zip(30_000)?));
            inputs.push(("a folder of 30,000 files", self.inputs.small_files(30_000)?));
        }
        for (what, input) in inputs {
            let costs = in_turn(
                &[2, 1].map(|n| Run::hivetool(&format!("stats --threads {n}"), from_ref(&input))),
            )?;
            row(
                &format!("`stats`, two threads, {what}"),
                &costs[0],
                "one thread",
                costs.get(1),
                Target::AsFast(1.8),
            );
        }
        Ok(())
    }

    fn scale(&self) -> Result<()> {
        let works = [
            ("stats", 100_000),
            ("export", 100_000),
            ("export --format parquet", 20_000),
            ("tactics --format csv", 10_000),
        ];
        for (flags, count) in works {
            let files = [self.inputs.strings(10 * count)?, self.inputs.strings(count)?];
            let costs = in_turn(
                &files.map(|file| Run::hivetool(&format!("{flags} --threads 2"), &[file])),
            )?;
            let [many, few] = [10 * count, count].map(|count| indicatif::HumanCount(count as u64));
            let work = format!("`{flags}`, two threads, {many} games");
            row(&work, &costs[0], &format!("{few} games"), costs.get(1), Target::AsLong(11.0));
        }
        Ok(())
    }

    fn length(&self) -> Result<()> {
        let files = [self.inputs.long_game(90_000, 10)?, self.inputs.long_game(9_000, 10)?];
        let costs = in_turn(&files.map(|file| Run::hivetool("validate --threads 1", &[file])))?;
        row(
            "`validate`, ten games of 90,000 plies",
            &costs[0],
            "ten of 9,000",
            costs.get(1),
            Target::AsLong(11.0),
        );
        Ok(())
    }

    fn league(&self) -> Result<()> {
        let works = ["openings --depth 12", "openings --depth 12 --format csv", "players"];
        let what = "250,000 random games among 10,000 players";
        self.beside_peer(
            &self.inputs.league(250_000)?,
            what,
            &works.map(|flags| (flags, Target::AsFast(3.0))),
        )
    }

    fn mining(&self) -> Result<()> {
        let works = [("export", Target::AsLong(1.0)), ("tactics --depth 3", Target::AsLong(15.0))];
        self.beside_peer(
            &self.inputs.strings(self.inputs.games.len())?,
            "each real game once",
            &works,
        )
    }
}
