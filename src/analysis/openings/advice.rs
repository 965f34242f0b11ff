//! What a judged tree advises: the repeated moves that cost most, and the lines to aim for against
//! another player.

use petgraph::graph::EdgeIndex;

use super::judge::MoveJudgement;
use super::meeting::Against;
use super::{OpeningGraph, TreeExtent, TreeMove};
use crate::analysis::WinDrawLoss;
use crate::review::Grade;
use crate::rules::Color;

const COSTLIEST: usize = 5;
const AIMS_OF_A_KIND: usize = 2;
/// A smaller cost is within the engine's own error.
pub(crate) const LEAST_COST: f64 = 0.03;
/// A first move has no mark. It serves at any cost, if the player opens so in this share of the games.
const USUAL_SHARE: f64 = 0.25;
/// A line must come about at least so often, if I keep to it.
const LEAST_LIKELIHOOD: f64 = 0.05;
/// A score counts from so many results. So many games at the player's usual score are added to it, and
/// it must still be so much lower than that.
const LEAST_RESULTS: u64 = 3;
const PRIOR_GAMES: f64 = 4.0;
const LEAST_SHORTFALL: f64 = 0.1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AdviceKind {
    /// A repeated move that costs much.
    Costly,
    /// The opponent repeats a mistake.
    Mistake,
    /// The opponent scores badly after my move.
    Score,
    /// The opponent has no game after my move.
    Novelty,
}

/// A line, with what is known of its last move.
#[derive(Clone)]
pub(crate) struct Advice {
    pub kind: AdviceKind,
    /// In a player's tree, that player's colour.
    pub side: Option<Color>,
    /// The moves from the tree's start, joined by `;`.
    pub line: String,
    pub own: WinDrawLoss,
    pub against: Option<Against>,
    pub judgement: MoveJudgement,
    /// What is better than the last move or, for a mistake of the opponent's, the answer to it.
    pub best: Option<String>,
    weight: f64,
    /// The moves whose judgements it needs.
    pub(super) rests_on: Vec<EdgeIndex>,
}

impl AdviceKind {
    pub const fn name(self) -> &'static str {
        ["costly", "mistake", "score", "novelty"][self as usize]
    }
}

impl Advice {
    /// The second player's games that it rests on. A score is of all that reach its end, by any moves.
    pub fn opponent_games(&self) -> Option<WinDrawLoss> {
        self.against.map(|own| if self.kind == AdviceKind::Score { own.after } else { own.played })
    }
}

/// A line in which all my moves are sound.
#[derive(Clone)]
struct SoundLine {
    likelihood: f64,
    my_moves: Vec<EdgeIndex>,
}

impl OpeningGraph {
    /// By games times cost. In a player's tree, they are that player's own moves.
    pub(super) fn costliest(&self, only_final: bool) -> Vec<Advice> {
        let mut found = Vec::new();
        self.walk(TreeExtent::AtLeast(2), |own| {
            let is_mine = self.side.is_none_or(|side| side == own.before.side_to_move());
            let games = own.tally.games();
            if let Some(judged) =
                own.judgement.filter(|judged| judged.loss >= LEAST_COST && is_mine && games > 1)
            {
                found.push(self.advice(
                    AdviceKind::Costly,
                    own,
                    judged,
                    games as f64 * judged.loss,
                    Vec::new(),
                ));
            }
        });
        self.ranked(found, only_final).take(COSTLIEST).collect()
    }

    /// A few of each kind, the likeliest and most promising first. None begins with another of its kind.
    pub(super) fn aims(&self, only_final: bool) -> Vec<Advice> {
        let Some(all) = self.reached_against() else { return Vec::new() };
        let mut lines = vec![Some(SoundLine { likelihood: 1.0, my_moves: Vec::new() })];
        let mut found = Vec::new();
        self.walk(TreeExtent::AtLeast(1), |own| {
            lines.truncate(own.depth);
            let line = lines[own.depth - 1].clone().and_then(|line| self.continued(line, own, all));
            found.extend(line.as_ref().and_then(|line| self.aim(line, own, all)));
            lines.push(line);
        });
        let mut aims = Vec::<Advice>::new();
        for aim in self.ranked(found, only_final) {
            let alike: Vec<_> = aims.iter().filter(|other| other.kind == aim.kind).collect();
            let begins =
                |long: &Advice, short: &Advice| long.line.starts_with(&format!("{};", short.line));
            if alike.len() < AIMS_OF_A_KIND
                && !alike.iter().any(|other| begins(other, &aim) || begins(&aim, other))
            {
                aims.push(aim);
            }
        }
        aims.sort_by_key(|aim| aim.kind as u8);
        aims
    }

    fn continued(
        &self,
        mut line: SoundLine,
        own: &TreeMove,
        all: WinDrawLoss,
    ) -> Option<SoundLine> {
        let Against { played, before, after } = own.against?;
        if Some(own.before.side_to_move()) == self.side {
            let is_usual = own.before.placed().size() < 2 && own.share >= USUAL_SHARE;
            if !is_usual {
                own.judgement.filter(|judged| Grade::of(judged.loss).is_none())?;
                line.my_moves.push(own.edge);
            }
        } else {
            line.likelihood *= played.games() as f64 / before.games().max(1) as f64;
        }
        // The opponent may come here by another order of moves.
        line.likelihood = line.likelihood.max(after.games() as f64 / all.games().max(1) as f64);
        Some(line)
    }

    fn aim(&self, line: &SoundLine, own: &TreeMove, all: WinDrawLoss) -> Option<Advice> {
        let (Against { played, before, after }, judged) = (own.against?, own.judgement?);
        let (kind, promise) = if line.likelihood < LEAST_LIKELIHOOD || own.is_detour() {
            return None;
        } else if Some(own.before.side_to_move()) != self.side {
            judged.grade.filter(|_| played.games() > 1)?;
            (AdviceKind::Mistake, judged.loss)
        } else if Grade::of(judged.loss).is_some() {
            // A usual first move may begin a line, but is nothing to aim for.
            return None;
        } else if after.games() == 0 {
            (AdviceKind::Novelty, own.tally.games().min(before.games()) as f64)
        } else {
            let usual = all.score()?.estimate;
            let (score, results) = (after.score()?.estimate, after.decided());
            let shortfall = (usual - score) * results as f64 / (results as f64 + PRIOR_GAMES);
            (results >= LEAST_RESULTS && score < 0.5 && shortfall >= LEAST_SHORTFALL)
                .then_some((AdviceKind::Score, shortfall))?
        };
        Some(self.advice(kind, own, judged, line.likelihood * promise, line.my_moves.clone()))
    }

    fn advice(
        &self,
        kind: AdviceKind,
        own: &TreeMove,
        judged: &MoveJudgement,
        weight: f64,
        mut rests_on: Vec<EdgeIndex>,
    ) -> Advice {
        rests_on.push(own.edge);
        let answer = || {
            own.before.clone().after(own.played, |after| Some(after.spell(judged.reply_in(after)?)))
        };
        Advice {
            kind,
            side: self.side,
            line: own.line.to_owned(),
            own: self.own(own.tally.results()),
            against: own.against,
            judgement: judged.clone(),
            best: match kind {
                AdviceKind::Costly => own.best(),
                AdviceKind::Mistake => answer(),
                _ => None,
            },
            weight,
            rests_on,
        }
    }

    fn ranked(
        &self,
        mut advice: Vec<Advice>,
        only_final: bool,
    ) -> impl Iterator<Item = Advice> + use<> {
        advice.retain(|own| {
            !only_final || own.rests_on.iter().all(|edge| self.judgements[edge].is_final)
        });
        advice.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        advice.into_iter()
    }
}

/// The costliest of several graphs' moves.
pub(super) fn costliest_of(graphs: &[OpeningGraph]) -> Vec<Advice> {
    let mut all: Vec<_> = graphs.iter().flat_map(|graph| graph.costliest(true)).collect();
    all.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    all.truncate(COSTLIEST);
    all
}
