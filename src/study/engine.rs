//! The engine at the board: its best lines, its view of given moves, and its play at a level.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::Study;
use super::place::{Place, Reached, legal_move};
use super::reply::{Answer, Reply};
use crate::analysis::ReviewOptions;
use crate::review::{Review, chance};
use crate::rules::{Color, Rules};
use crate::search::{Analysis, Engine, Level, Limit, Line};
use crate::text::lock;

const LINES: usize = 3;
/// Further on, a judged line means little.
const SHOWN_PLIES: usize = 8;
/// The first depths take less than a millisecond, and would only flicker.
const FIRST_SHOWN_DEPTH: usize = 4;
const LONGEST_SEARCH: u64 = 120;
/// How long level 10 thinks about a move.
const THINKING_TIME: Duration = Duration::from_secs(1);
const MOST_APPRAISED: usize = 16;

/// One engine serves all pages, so that its table carries over from move to move.
pub(super) struct LiveEngine {
    engine: Mutex<Engine>,
    /// The number of the latest search. Any earlier one stops.
    latest: AtomicU64,
}

#[derive(Deserialize)]
pub(super) struct AnalysisRequest {
    place: Place,
    seconds: u64,
}

#[derive(Deserialize)]
pub(super) struct AppraisalRequest {
    place: Place,
    moves: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct MoveRequest {
    place: Place,
    level: u8,
    seed: u64,
}

fn engine_for(rules: Rules) -> Engine {
    let mut engine = Engine::new();
    engine.set_repetition(Some(rules.repetition));
    engine
}

impl LiveEngine {
    pub fn new(threads: usize, rules: Rules) -> Self {
        let mut engine = engine_for(rules);
        engine.set_threads(threads);
        engine.set_lines(LINES);
        Self { engine: Mutex::new(engine), latest: AtomicU64::new(0) }
    }
}

impl Study {
    /// Reports the best lines at each depth, until the time is up or the page moves on.
    pub(super) fn analyze(&self, request: AnalysisRequest, reply: &Reply) -> Answer {
        let reached = request.place.reach(self.rules())?;
        let number = self.engine.latest.fetch_add(1, Relaxed) + 1;
        let mut engine = lock(&self.engine.engine);
        let end = Instant::now() + Duration::from_secs(request.seconds.min(LONGEST_SEARCH));
        let stop = || {
            self.engine.latest.load(Relaxed) != number || !reply.is_wanted() || Instant::now() > end
        };
        let mut shallower = None;
        let mut latest = Value::Null;
        let report = |analysis: &Analysis| {
            let lines = analysis.calibrated_lines(shallower, reached.position().side_to_move());
            let lines: Vec<_> = lines.iter().map(|line| describe_line(&reached, line)).collect();
            shallower = Some(analysis.evaluation());
            latest = json!({"depth": analysis.depth(), "nodes": analysis.nodes(), "lines": lines});
            if analysis.depth() >= FIRST_SHOWN_DEPTH {
                reply.progress(latest.clone());
            }
        };
        engine.analyze_with_progress(&reached.game.trail(), Limit::None, stop, report);
        Ok(latest)
    }

    /// Reports White's chance after each of some moves.
    pub(super) fn appraise(&self, request: AppraisalRequest, reply: &Reply) -> Answer {
        let reached = request.place.reach(self.rules())?;
        // A position that is asked about alone gets about three times the effort.
        let options = &self.settings.plan.options;
        let options = ReviewOptions::clone(options).nodes(options.nodes / 3);
        for text in request.moves.iter().take(MOST_APPRAISED).take_while(|_| reply.is_wanted()) {
            let mut game = reached.game.clone();
            game.play(legal_move(reached.position(), text)?)?;
            for judged in Review::of_last_position(game.to_game(), &options).judgements() {
                let proof = judged.proof().map(|(winner, plies)| (winner.name(), plies + 1));
                let chance = judged.chance_of(Color::White);
                reply.progress(json!({"move": text, "chance": chance, "proof": proof}));
            }
        }
        Ok(Value::Null)
    }

    pub(super) fn choose_move(&self, request: MoveRequest, reply: &Reply) -> Answer {
        let reached = request.place.reach(self.rules())?;
        let level = Level::new(request.level).ok_or("levels run from 1 to 10")?;
        let end = Instant::now() + THINKING_TIME;
        let stop = || !reply.is_wanted() || Instant::now() > end;
        let trail = reached.game.trail();
        let chosen = engine_for(self.rules()).play(&trail, level, request.seed, Limit::None, stop);
        Ok(json!(reached.position().spell(chosen.ok_or("the game is over")?)))
    }
}

fn describe_line(reached: &Reached, line: &Line) -> Value {
    let side = reached.position().side_to_move();
    let evaluation = line.evaluation;
    let own = chance(evaluation);
    let win = evaluation.wins_in().map(|plies| (side.name(), plies));
    let loss = evaluation.loses_in().map(|plies| (side.opponent().name(), plies));
    let length = evaluation.wins_in().unwrap_or(0).max(SHOWN_PLIES);
    json!({
        "chance": if side == Color::White { own } else { 1.0 - own },
        "proof": win.or(loss),
        "moves": reached.position().spell_line(line.moves.iter().copied().take(length)),
        "step": line.moves.first().and_then(|&first| reached.step_of(first)),
    })
}
