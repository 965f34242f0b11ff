//! hivetool's engine as a bot.

use std::ops::RangeInclusive;

use super::session::describe;
use super::{Bot, Candidate, EngineOption, OptionValue, Options, Request};
use crate::replay::GameInProgress;
use crate::rules::{Move, Violation};
use crate::search::{Analysis, Engine, Level, Line};

pub(crate) struct OwnEngine {
    engine: Engine,
    threads: i32,
    /// It limits `bestmove`, and not `analyze`.
    level: Level,
    /// It varies the play of the levels below the highest.
    seed: i32,
    /// Whether a search reports each depth as it ends.
    shows_progress: bool,
    /// The values of `Hash` and `Repetition` under which the table was filled.
    table_terms: [Option<OptionValue>; 2],
}

impl OwnEngine {
    pub const THREADS: RangeInclusive<i32> = 1..=Engine::MAX_THREADS as i32;
    pub const LEVELS: RangeInclusive<i32> = 1..=Level::FULL.number() as i32;
    pub const SEEDS: RangeInclusive<i32> = 0..=i32::MAX;

    pub fn new(engine: Engine, level: Level, seed: i32, threads: i32) -> Self {
        Self { engine, threads, level, seed, shows_progress: false, table_terms: [None, None] }
    }

    fn search(&mut self, request: Request) -> Result<Analysis, String> {
        let trail = request.game.trail();
        let report = |so_far: &Analysis| {
            for (number, line) in (1..).zip(so_far.lines()).filter(|_| self.shows_progress) {
                (request.report)(&format!(
                    "info depth {} | nodes {} | line {number} | {}",
                    so_far.depth(),
                    so_far.nodes(),
                    describe(trail.position(), &candidate(line))
                ));
            }
        };
        self.engine.set_repetition(request.game.repetition());
        self.engine.set_lines(request.lines);
        let stop = || request.stop.is_due();
        let analysis =
            self.engine.analyze_with_progress(&trail, request.effort.limit(), stop, report);
        analysis.ok_or_else(|| Violation::GameOver.to_string())
    }
}

impl Bot for OwnEngine {
    fn name(&self) -> String {
        format!("hivetool {}", env!("CARGO_PKG_VERSION"))
    }

    fn options(&self) -> Vec<EngineOption> {
        vec![
            EngineOption::integer("Threads", self.threads, Self::THREADS),
            EngineOption::integer("Hash", Engine::USUAL_HASH as i32, 1..=Engine::MAX_HASH as i32),
            EngineOption::integer("Level", self.level.number().into(), Self::LEVELS),
            EngineOption::integer("Seed", self.seed, Self::SEEDS),
            EngineOption::flag("Progress", self.shows_progress),
        ]
    }

    fn configure(&mut self, options: &Options) {
        self.engine.set_threads(options.count("Threads"));
        self.engine.set_hash(options.count("Hash"));
        self.level = Level::new(options.count("Level") as u8).unwrap_or_default();
        self.seed = options.count("Seed") as i32;
        self.shows_progress = options.get("Progress") == Some(&OptionValue::Flag(true));
        let terms = ["Hash", "Repetition"].map(|name| options.get(name).cloned());
        if terms != self.table_terms {
            self.table_terms = terms;
            self.engine.reset();
        }
    }

    fn new_game(&mut self, _game: &GameInProgress) -> Result<(), String> {
        self.engine.reset();
        Ok(())
    }

    fn best_move(&mut self, request: Request) -> Result<Move, String> {
        if self.level == Level::FULL {
            return Ok(self.search(request)?.best());
        }
        self.engine.set_repetition(request.game.repetition());
        let (trail, limit) = (request.game.trail(), request.effort.limit());
        let chosen = self.engine.play(&trail, self.level, self.seed as u64, limit, || false);
        chosen.ok_or_else(|| Violation::GameOver.to_string())
    }

    fn analyze(&mut self, request: Request) -> Result<Vec<Candidate>, String> {
        Ok(self.search(request)?.lines().iter().map(candidate).collect())
    }
}

fn candidate(line: &Line) -> Candidate {
    Candidate { moves: line.moves().to_vec(), chance: line.evaluation().chance() }
}
