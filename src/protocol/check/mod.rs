//! Finds the faults of another engine's move generator, by comparing its `validmoves` with ours.

mod coverage;
mod difference;
mod games;
mod shorten;

use std::collections::{BTreeMap, BTreeSet, HashSet};

pub(crate) use coverage::Coverage;
pub(crate) use difference::{Difference, FaultKind};
pub(crate) use games::seeded_game;

use super::EngineCommand;
use super::client::{Client, EngineFault};
use crate::replay::GameInProgress;
use crate::rules::{Bug, Move, PositionId, Renumbering, Rules, Variant};

/// An engine that has hung or died so often is not started again.
const MAX_FAILURES: u64 = 3;

/// All that is known of one kind of fault.
pub(crate) struct Finding {
    /// In how many positions it showed.
    pub positions: u64,
    /// The kinds of piece whose moves it concerned.
    pub bugs: BTreeSet<Bug>,
    /// The shortest game that leads to it.
    pub game: GameInProgress,
    pub example: Difference,
}

pub(crate) struct CheckReport {
    /// What the engine calls itself.
    pub id: String,
    pub games: u64,
    pub coverage: Coverage,
    pub findings: BTreeMap<FaultKind, Finding>,
}

pub(crate) struct Checker<'a> {
    command: &'a EngineCommand,
    /// `None` after a failure, until it is started again.
    client: Option<Client<'a>>,
    /// The variant with all the expansions that the engine declares.
    pub declared: Variant,
    rules: Rules,
    failures: u64,
    report: CheckReport,
}

impl<'a> Checker<'a> {
    /// # Errors
    ///
    /// Why the engine cannot start, with its name.
    pub fn start(command: &'a EngineCommand, rules: Rules) -> Result<Self, String> {
        let start = || {
            let client = Client::start(command)?;
            client.ask_at_start("newgame Base")?;
            Ok::<_, EngineFault>(client)
        };
        let client = start().map_err(|fault| format!("the engine {} {fault}", command.name))?;
        let report = CheckReport {
            id: client.id.clone(),
            games: 0,
            coverage: Coverage::default(),
            findings: BTreeMap::new(),
        };
        Ok(Self {
            command,
            declared: client.declared,
            client: Some(client),
            rules,
            failures: 0,
            report,
        })
    }

    /// Compares every position of a game, until it ends or a position stands for the third time.
    pub fn check_game(&mut self, variant: Variant, moves: impl IntoIterator<Item = Move>) {
        let mut game = GameInProgress::new(variant, self.rules);
        self.report.games += 1;
        if self.ask(&game, &format!("newgame {variant}"), None).is_none() {
            return;
        }
        // Engines take like pieces only in the order of their numbers, and records need not.
        let mut renumbering = Renumbering::new();
        let renumber =
            |played: Move| Move(played.0.map(|(piece, to)| (renumbering.rename(piece), to)));
        let mut moves = moves.into_iter().map(renumber);
        while is_open(&game)
            && self.compare(&game)
            && let Some(played) = moves.next()
            && game.position().kind_of(played).is_ok()
        {
            let request = format!("play {}", game.position().spell(played));
            if self.ask(&game, &request, Some(played)).is_none() || game.play(played).is_err() {
                return;
            }
        }
    }

    /// Compares every position that `perft` would list the moves of, in one of its orientations.
    pub fn check_tree(&mut self, game: &mut GameInProgress, depth: u32) {
        self.check_branch(game, depth, &mut HashSet::new());
    }

    fn check_branch(
        &mut self,
        game: &mut GameInProgress,
        depth: u32,
        seen: &mut HashSet<(PositionId, u32)>,
    ) {
        if depth == 0 || !is_open(game) || !seen.insert((game.position().id(), depth)) {
            return;
        }
        if self.ask(game, &new_game(game), None).is_none() || !self.compare(game) {
            return;
        }
        for legal in game.position().legal_moves() {
            if game.play(legal).is_ok() {
                self.check_branch(game, depth - 1, seen);
                game.undo();
            }
        }
    }

    /// Gives whether the engine has answered.
    fn compare(&mut self, game: &GameInProgress) -> bool {
        let Some(answer) = self.ask(game, "validmoves", None) else { return false };
        self.report.coverage.add(game.position());
        self.record(game, Difference::all(game.position(), &answer));
        true
    }

    /// A refusal or a failure is recorded as a fault. The request may be to play a move.
    fn ask(
        &mut self,
        game: &GameInProgress,
        request: &str,
        played: Option<Move>,
    ) -> Option<String> {
        if self.has_given_up() {
            return None;
        }
        let answer = match &self.client {
            Some(client) => client.ask(request),
            None => Client::start(self.command)
                .and_then(|client| self.client.insert(client).ask_at_start(request)),
        };
        let fault = match answer {
            Ok(answer) => return Some(answer),
            Err(fault) => fault,
        };
        if !matches!(fault, EngineFault::Refusal { .. }) {
            self.client = None;
            self.failures += 1;
        }
        self.record(game, vec![Difference::of_fault(game.position(), played, &fault)]);
        None
    }

    pub fn has_given_up(&self) -> bool {
        self.failures >= MAX_FAILURES
    }

    fn record(&mut self, game: &GameInProgress, differences: Vec<Difference>) {
        let mut counted = BTreeSet::new();
        for difference in differences {
            let first = || Finding {
                positions: 0,
                bugs: BTreeSet::new(),
                game: game.clone(),
                example: difference.clone(),
            };
            let finding = self.report.findings.entry(difference.kind).or_insert_with(first);
            finding.positions += u64::from(counted.insert(difference.kind));
            finding.bugs.extend(difference.played.and_then(Move::piece).map(|piece| piece.bug()));
            if game.plies() < finding.game.plies() {
                finding.game = game.clone();
                finding.example = difference;
            }
        }
    }

    pub fn finish(mut self) -> CheckReport {
        if let Some(client) = &self.client {
            let mut findings = self.report.findings.values_mut();
            let _ = findings.try_for_each(|finding| shorten::shorten(finding, client, self.rules));
        }
        self.report
    }
}

/// Engines differ on whether a repetition ends the game, so nothing is compared after one.
fn is_open(game: &GameInProgress) -> bool {
    game.outcome().is_none() && !game.is_repeated()
}

fn new_game(game: &GameInProgress) -> String {
    match game.plies() {
        0 => format!("newgame {}", game.position().variant()),
        _ => format!("newgame {game}"),
    }
}
