//! The engine at the board: its best lines, and its view of given moves.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Study;
use super::place::{Place, Reached, legal_move};
use super::reply::{Answer, Call};
use crate::analysis::ReviewOptions;
use crate::render::tree::{Choice, Side};
use crate::review::{Review, chance};
use crate::rules::{Color, Rules};
use crate::search::{self, Engine, Limit, Line};
use crate::text::lock;

const LINES: usize = 3;
/// Further on, a judged line means little.
const SHOWN_PLIES: usize = 8;
/// The first depths take less than a millisecond, and would only flicker.
const FIRST_SHOWN_DEPTH: usize = 4;
const LONGEST_SEARCH: u64 = 120;
const MOST_APPRAISED: usize = 16;

/// One engine serves all pages, so that its table carries over from move to move.
pub(super) struct LiveEngine {
    engine: Mutex<Engine>,
    /// The number of the latest search. Any earlier one stops.
    latest: AtomicU64,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct AnalysisRequest {
    place: Place,
    seconds: u64,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct AppraisalRequest {
    place: Place,
    moves: Vec<String>,
}

/// What a position is worth.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Worth {
    /// White's.
    chance: f64,
    /// The side that wins by force, and within how many plies.
    proof: Option<(Side, usize)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Analysis {
    depth: usize,
    lines: Vec<EngineLine>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct EngineLine {
    worth: Worth,
    moves: Vec<String>,
    first: Option<Choice>,
}

/// A move, and what the position after it is worth.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Appraisal(String, Worth);

pub(super) fn engine_for(rules: Rules) -> Engine {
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
    pub(super) fn analyze(
        &self,
        request: AnalysisRequest,
        call: &Call<Analysis>,
    ) -> Answer<Option<Analysis>> {
        let reached = request.place.reach(self.rules())?;
        let number = self.engine.latest.fetch_add(1, Relaxed) + 1;
        let mut engine = lock(&self.engine.engine);
        let end = Instant::now() + Duration::from_secs(request.seconds.min(LONGEST_SEARCH));
        let stop = || {
            self.engine.latest.load(Relaxed) != number || !call.is_wanted() || Instant::now() > end
        };
        let mut shallower = None;
        let mut latest = None;
        let report = |analysis: &search::Analysis| {
            let lines = analysis.calibrated_lines(shallower, reached.position().side_to_move());
            let lines: Vec<_> = lines.iter().map(|line| describe_line(&reached, line)).collect();
            shallower = Some(analysis.evaluation());
            let found = latest.insert(Analysis { depth: analysis.depth(), lines });
            if analysis.depth() >= FIRST_SHOWN_DEPTH {
                call.report(found);
            }
        };
        engine.analyze_with_progress(&reached.game.trail(), Limit::None, stop, report);
        Ok(latest)
    }

    /// Reports White's chance after each of some moves.
    pub(super) fn appraise(&self, request: AppraisalRequest, call: &Call<Appraisal>) -> Answer<()> {
        let reached = request.place.reach(self.rules())?;
        // A position that is asked about alone gets about three times the effort.
        let options = &self.settings.plan.options;
        let options = ReviewOptions::clone(options).nodes(options.nodes / 3);
        for text in request.moves.iter().take(MOST_APPRAISED).take_while(|_| call.is_wanted()) {
            let mut game = reached.game.clone();
            game.play(legal_move(reached.position(), text)?)?;
            for judged in Review::of_last_position(game.to_game(), &options).judgements() {
                let proof = judged.proof().map(|(winner, plies)| (winner.into(), plies + 1));
                let chance = judged.chance_of(Color::White);
                call.report(&Appraisal(text.clone(), Worth { chance, proof }));
            }
        }
        Ok(())
    }
}

fn describe_line(reached: &Reached, line: &Line) -> EngineLine {
    let side = reached.position().side_to_move();
    let evaluation = line.evaluation;
    let own = chance(evaluation);
    let win = evaluation.wins_in().map(|plies| (side.into(), plies));
    let loss = evaluation.loses_in().map(|plies| (side.opponent().into(), plies));
    let length = evaluation.wins_in().unwrap_or(0).max(SHOWN_PLIES);
    EngineLine {
        worth: Worth {
            chance: if side == Color::White { own } else { 1.0 - own },
            proof: win.or(loss),
        },
        moves: reached.position().spell_line(line.moves.iter().copied().take(length)),
        first: line.moves.first().map(|&first| reached.choice(first)),
    }
}
