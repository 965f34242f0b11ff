//! What is compared with what. A new row is one call in a part, and a new part one line in `PARTS`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::slice::from_ref;

use indicatif::HumanCount;

use crate::Result;
use crate::inputs::Inputs;
use crate::measure::Run;
use crate::row::Ratio::{self, AsFast, AsLong, OfTwo};
use crate::row::{self, compare};

type Part = fn(&Table) -> Result<()>;

pub const PARTS: [(&str, Part); 15] = [
    ("rates", Table::rates),
    ("replay", Table::replay),
    ("zips", Table::zips),
    ("perft", Table::perft),
    ("readers", Table::readers),
    ("export", Table::export),
    ("solver", Table::solver),
    ("queries", Table::queries),
    ("threads", Table::threads),
    ("scale", Table::scale),
    ("length", Table::length),
    ("league", Table::league),
    ("mining", Table::mining),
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

    fn against_peer(&self, flags: &[&str], what: &str, games: PathBuf, ratio: Ratio) -> Result<()> {
        let works = flags.iter().map(|flags| work(flags, what, from_ref(&games)));
        compare(works, "the peer only replaying them", self.peer_on(&games)?, ratio)
    }

    fn against_baseline(&self, work: (String, Run)) -> Result<()> {
        let baseline = self.baseline.as_ref().map(|program| work.1.by(program));
        compare([work], if baseline.is_some() { "the baseline" } else { "-" }, baseline, AsFast)
    }

    /// The three forms in which most games come.
    fn forms(&self) -> Result<Vec<(&str, Vec<PathBuf>)>> {
        let mut forms = vec![
            ("50,000 game strings", vec![self.inputs.strings(50_000)?]),
            ("one PGN of 50,000 games", vec![self.inputs.pgn(50_000)?]),
            ("140 BoardSpace zips", self.inputs.many_zips(140)),
        ];
        forms.retain(|(_, inputs)| !inputs.is_empty());
        Ok(forms)
    }

    fn rates(&self) -> Result<()> {
        for (what, inputs) in self.forms()? {
            let games = hivetool::Archive::new(&inputs).scan(|_| (), Ok)?.selected();
            let (name, run) = work("stats", what, &inputs);
            row::rate(&name, run, games)?;
        }
        Ok(())
    }

    fn replay(&self) -> Result<()> {
        let games = self.inputs.strings(25_000)?;
        self.against_peer(&["validate", "stats"], "25,000 game strings", games, AsFast)
    }

    fn zips(&self) -> Result<()> {
        let zips = self.inputs.many_zips(140);
        if zips.is_empty() {
            return Ok(());
        }
        let stats = work("stats", "140 BoardSpace zips", &zips);
        compare([stats], "only inflating them", Some(Run::inflate(&zips)?), AsLong)
    }

    fn perft(&self) -> Result<()> {
        let own = Run::hivetool("perft 6 --variant Base+MLP --rules tournament", 1, &[]);
        let program = self.peer.iter().flatten().next();
        let peer = program.map(|program| Run::new([program, "perft", "Base+MLP"]).until("6"));
        compare([("`perft 6`, Base+MLP".into(), own)], "the peer's perft", peer, AsFast)
    }

    fn readers(&self) -> Result<()> {
        for (what, inputs) in self.forms()? {
            self.against_baseline(work("validate", what, &inputs))?;
            self.against_baseline(work("stats", what, &inputs))?;
        }
        Ok(())
    }

    fn export(&self) -> Result<()> {
        let games = [self.inputs.strings(10_000)?];
        for flags in ["export", PARQUET] {
            self.against_baseline(work(flags, "10,000 game strings", &games))?;
        }
        Ok(())
    }

    fn solver(&self) -> Result<()> {
        for (depth, count) in [(3, 2_000), (5, 60)] {
            let games = [self.inputs.strings(count)?];
            let what = format!("{} games", HumanCount(count as u64));
            self.against_baseline(work(&format!("tactics --depth {depth}"), &what, &games))?;
        }
        Ok(())
    }

    fn queries(&self) -> Result<()> {
        let queries = [
            "result = draw and date >= 2024",
            "won and plies < 30",
            "my queen thrown",
            "count(white ants pinned) >= 2",
            "count(my ants truly pinned) = 3",
            "their pillbug covered then their queen thrown",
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
        let pgn = inputs.pgn(150_000)?;
        let mut works = vec![
            (PARQUET, "20,000 games", inputs.strings(20_000)?),
            ("tactics --depth 5", "30 games", inputs.strings(30)?),
            ("stats", "one gzip of 150,000 games", inputs.gzipped(&pgn)?),
            ("stats", "one PGN of 150,000 games", pgn),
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
        let works = [
            ("stats", 50_000),
            ("games --where piece", 20_000),
            ("export", 10_000),
            (PARQUET, 10_000),
            ("tactics --format csv", 1_000),
        ];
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

    fn league(&self) -> Result<()> {
        let flags = ["openings --depth 12", "openings --depth 12 --format csv", "players"];
        let what = "40,000 random games among 10,000 players";
        self.against_peer(&flags, what, self.inputs.league(40_000)?, AsFast)
    }

    fn mining(&self) -> Result<()> {
        let games = self.inputs.strings(self.inputs.games.len())?;
        self.against_peer(&["export", "tactics --depth 3"], "each real game once", games, AsLong)
    }
}
