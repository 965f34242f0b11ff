//! What is compared with what. A new row is one call in a part, and a new part one line in `PARTS`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::slice::from_ref;

use indicatif::HumanCount;

use crate::Result;
use crate::inputs::Inputs;
use crate::measure::Run;
use crate::row::Ratio::{AsFast, AsLong, OfTwo};
use crate::row::{self, compare};

type Part = fn(&Table) -> Result<()>;

pub const PARTS: [(&str, Part); 9] = [
    ("rates", Table::rates),
    ("peer", Table::peer),
    ("parquet", Table::parquet),
    ("queries", Table::queries),
    ("threads", Table::threads),
    ("scale", Table::scale),
    ("length", Table::length),
    ("judging", Table::judging),
    ("steadiness", Table::steadiness),
];

const PARQUET: &str = "export --format parquet";

pub struct Table {
    pub inputs: Inputs,
    pub peer: Option<Vec<String>>,
    pub baseline: Option<PathBuf>,
}

/// A command on one thread, and its name in the table.
pub fn work(flags: &str, what: &str, inputs: &[PathBuf]) -> (String, Run) {
    (format!("`{flags}`, {what}"), Run::hivetool(flags, 1, inputs))
}

fn on_two_threads(flags: &str, what: &str, input: PathBuf) -> (String, Run) {
    (format!("`{flags}`, two threads, {what}"), Run::hivetool(flags, 2, &[input]))
}

impl Table {
    pub fn print(&self, only: &[String]) -> Result<()> {
        let games = self.inputs.games.len();
        let cores = std::thread::available_parallelism()?;
        println!("{games} real games, {} zips, {cores} cores\n", self.inputs.zips.len());
        println!("{}", row::HEADING);
        let is_chosen = |name: &str| only.is_empty() || only.iter().any(|chosen| chosen == name);
        PARTS.iter().filter(|(name, _)| is_chosen(name)).try_for_each(|(_, part)| part(self))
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

    /// Games a second, or the speed against the baseline if there is one.
    fn rates(&self) -> Result<()> {
        let inputs = &self.inputs;
        let on_strings = |flags, count| -> Result<_> {
            let what = format!("{} game strings", HumanCount(count as u64));
            Ok((flags, what, vec![inputs.strings(count)?]))
        };
        let on_league = |flags| -> Result<_> {
            Ok((
                flags,
                "40,000 random games of 10,000 players".into(),
                vec![inputs.league(40_000)?],
            ))
        };
        let works = [
            on_strings("stats", 50_000)?,
            ("stats", "one PGN of 50,000 games".into(), vec![inputs.pgn(50_000)?]),
            ("stats", "140 BoardSpace zips".into(), inputs.many_zips(140)),
            on_league("openings --depth 12")?,
            on_league("players")?,
            on_strings("export", 10_000)?,
            on_strings("export --columns all", 2_000)?,
            on_strings("tactics --depth 3", 2_000)?,
            on_strings("tactics --depth 5", 200)?,
            on_strings("tactics --depth 7", 4)?,
        ];
        for (flags, what, inputs) in works.into_iter().filter(|work| !work.2.is_empty()) {
            let (name, run) = work(flags, &what, &inputs);
            if let Some(program) = &self.baseline {
                let baseline = run.by(program);
                compare([(name, run)], "the baseline", Some(baseline), AsFast)?;
            } else {
                let games = hivetool::Archive::new(&inputs).scan(|_| (), Ok)?.selected();
                row::rate(&name, run, games)?;
            }
        }
        Ok(())
    }

    fn peer(&self) -> Result<()> {
        let Some([program, ..]) = self.peer.as_deref() else { return Ok(()) };
        let games = [self.inputs.strings(25_000)?];
        let works = ["validate", "stats"].map(|flags| work(flags, "25,000 game strings", &games));
        compare(works, "the peer's replay", self.peer_on(&games[0])?, AsFast)?;

        let own = Run::hivetool("perft 6 --variant Base+MLP --rules tournament", 1, &[]);
        let peer = Run::new([program, "perft", "Base+MLP"]).until("6");
        compare([("`perft 6`, Base+MLP".into(), own)], "the peer's perft", Some(peer), AsFast)
    }

    fn parquet(&self) -> Result<()> {
        let games = [self.inputs.strings(10_000)?];
        let csv = Run::hivetool("export", 1, &games);
        compare([work(PARQUET, "10,000 game strings", &games)], "CSV", Some(csv), AsLong)
    }

    fn queries(&self) -> Result<()> {
        let queries = [
            "result = draw and date >= 2024",
            "my queen thrown",
            "my queen and count(my pieces movable) = 0",
        ];
        let games = [self.inputs.pgn(25_000)?];
        // Each takes turns with `validate` alone, so that both see the machine in the same spell.
        queries.into_iter().try_for_each(|query| {
            let work = work(&format!("games --where '{query}'"), "25,000 games", &games);
            compare([work], "`validate`", Some(Run::hivetool("validate", 1, &games)), AsLong)
        })
    }

    /// Two processes show what the host gives a second core, which one thread alone would not.
    fn threads(&self) -> Result<()> {
        let inputs = &self.inputs;
        let mut works = vec![
            (PARQUET, "20,000 games", inputs.strings(20_000)?),
            ("tactics --depth 5", "30 games", inputs.strings(30)?),
            ("stats", "one PGN of 150,000 games", inputs.pgn(150_000)?),
        ];
        if !inputs.zips.is_empty() {
            works.push(("stats", "one zip of 20,000 games", inputs.large_zip(20_000)?));
            works.push(("stats", "a folder of 20,000 files", inputs.small_files(20_000)?));
        }
        for (flags, what, input) in works {
            let pair = Run::hivetool(flags, 1, from_ref(&input)).side_by_side(2);
            let work = on_two_threads(flags, what, input);
            compare([work], "two one-thread processes", Some(pair), OfTwo)?;
        }
        Ok(())
    }

    fn scale(&self) -> Result<()> {
        let works = [("stats", 50_000), ("export", 10_000), ("tactics --format csv", 1_000)];
        let games = |count: usize| format!("{} games", HumanCount(count as u64));
        for (flags, count) in works {
            let many = on_two_threads(flags, &games(10 * count), self.inputs.strings(10 * count)?);
            let few = Run::hivetool(flags, 2, &[self.inputs.strings(count)?]);
            compare([many], &games(count), Some(few), AsLong)?;
        }
        Ok(())
    }

    fn length(&self) -> Result<()> {
        let long =
            work("validate", "ten games of 90,000 plies", &[self.inputs.long_game(90_000, 10)?]);
        let short = Run::hivetool("validate", 1, &[self.inputs.long_game(9_000, 10)?]);
        compare([long], "ten of 9,000", Some(short), AsLong)
    }
}
