//! What the engine thinks of the moves of a tree. Each is judged as `review --from --try` would.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use petgraph::graph::EdgeIndex;

use super::path::OrientedMove;
use super::{OpeningGraph, OpeningTree, TreeExtent};
use crate::replay::Start;
use crate::review::{Grade, Question, Review, ReviewOptions};
use crate::rules::{Color, Move, Position, Variant};

/// The advice is sought among so many of the most played moves.
const CANDIDATES: usize = 1_000;
/// A deeper search can refute advice, and other advice then needs its own. This happens so often at most.
const ROUNDS: usize = 5;

#[derive(Clone)]
pub(crate) struct MoveJudgement {
    pub white_chance_after: f64,
    pub loss: f64,
    pub grade: Option<Grade>,
    /// Of the variants in which it was played, the commonest in the tree.
    pub variant: Variant,
    best: Option<OrientedMove>,
    /// The best answer to it, if the game goes on.
    reply: Option<OrientedMove>,
    /// Whether it had all the effort that advice gets.
    pub(super) is_final: bool,
}

/// Some moves of one position. It owns what it needs, so any thread can run it.
pub(crate) struct PositionJob {
    graph: usize,
    position: Position,
    moves: Vec<(EdgeIndex, Move)>,
    options: ReviewOptions,
    is_final: bool,
}

/// The judgements of a job, with the place of their graph.
pub(crate) struct JudgedMoves(usize, Vec<(EdgeIndex, MoveJudgement)>);

impl MoveJudgement {
    pub fn chance_after(&self, color: Color) -> f64 {
        if color == Color::White { self.white_chance_after } else { 1.0 - self.white_chance_after }
    }

    pub(super) fn best_in(&self, before: &Position) -> Move {
        self.best.map_or(Move::PASS, |best| best.in_image(before, &before.orient().0))
    }

    pub(super) fn reply_in(&self, after: &Position) -> Option<Move> {
        Some(self.reply?.in_image(after, &after.orient().0))
    }
}

impl PositionJob {
    pub fn run(self) -> JudgedMoves {
        let Self { graph, position, moves, options, is_final } = self;
        let game = Start::at(position.clone().under(options.rules.set)).to_game(options.rules);
        let review = Review::of_last_position(game, &options);
        let oriented =
            |position: &Position, legal| OrientedMove::new(position, &position.orient().0, legal);
        let judge = |(edge, tried): (EdgeIndex, Move)| {
            let question = Question { ply: 0, tried: Some(tried), lines: None };
            let answer = review.clone().answer(question, &options)?;
            let judged = answer.review.judgement_at(0)?;
            let played = judged.played.as_ref()?;
            let reply = |after: &mut Position| oriented(after, *played.moves.get(1)?);
            let judgement = MoveJudgement {
                white_chance_after: judged.chance_in(played, Color::White),
                loss: judged.loss,
                grade: judged.grade(),
                variant: position.variant(),
                best: oriented(&position, *judged.best.moves.first()?),
                reply: position.clone().after(tried, reply),
                is_final,
            };
            Some((edge, judgement))
        };
        JudgedMoves(graph, moves.into_iter().filter_map(judge).collect())
    }
}

impl OpeningTree {
    /// Judges the moves that are listed, and those among which advice is sought. With `final_options`,
    /// the positions that the advice rests on are then searched again.
    pub(crate) fn judge(
        &mut self,
        options: &ReviewOptions,
        final_options: Option<&ReviewOptions>,
        run_all: &dyn Fn(Vec<PositionJob>) -> Vec<JudgedMoves>,
    ) {
        let wanted = self.graphs.iter().map(|graph| self.moves_to_judge(graph)).collect();
        self.judge_moves(wanted, options, final_options.is_none(), run_all);
        for options in final_options.into_iter().cycle().take(ROUNDS) {
            let wanted = self.graphs.iter().map(OpeningGraph::moves_to_confirm).collect();
            self.judge_moves(wanted, options, true, run_all);
        }
    }

    fn moves_to_judge(&self, graph: &OpeningGraph) -> HashSet<EdgeIndex> {
        let is_candidate =
            |&edge: &EdgeIndex| graph.meeting.is_some() || graph.graph[edge].tally.games() > 1;
        let candidates = graph.listed(TreeExtent::Leading(CANDIDATES)).filter(is_candidate);
        candidates.chain(graph.listed(self.extent()).filter(|_| self.is_judged)).collect()
    }

    fn judge_moves(
        &mut self,
        wanted: Vec<HashSet<EdgeIndex>>,
        options: &ReviewOptions,
        is_final: bool,
        run_all: &dyn Fn(Vec<PositionJob>) -> Vec<JudgedMoves>,
    ) {
        let mut commonest_first = Variant::ALL;
        commonest_first.sort_by_key(|variant| Reverse(self.variants[variant.index()]));
        let mut jobs = BTreeMap::new();
        for (place, (graph, wanted)) in self.graphs.iter().zip(wanted).enumerate() {
            if wanted.is_empty() {
                continue;
            }
            // Each position is searched as the whole tree has it, so that all formats give the same numbers.
            graph.walk(TreeExtent::AtLeast(1), |found| {
                let is_played =
                    |own: &Variant| graph.graph[found.edge].variants >> own.index() & 1 == 1;
                if wanted.contains(&found.edge)
                    && let Some(variant) = commonest_first.into_iter().find(is_played)
                    && let Ok(position) = found.before.clone().in_variant(variant)
                {
                    let job = || PositionJob {
                        graph: place,
                        position,
                        moves: Vec::new(),
                        options: options.clone(),
                        is_final,
                    };
                    jobs.entry((place, found.nodes.0, variant))
                        .or_insert_with(job)
                        .moves
                        .push((found.edge, found.played));
                }
            });
        }
        for JudgedMoves(place, judged) in run_all(jobs.into_values().collect()) {
            self.graphs[place].judgements.extend(judged);
        }
    }
}

impl OpeningGraph {
    /// All judged moves from the positions that the best advice rests on, unless they are final.
    fn moves_to_confirm(&self) -> HashSet<EdgeIndex> {
        let advice = self.costliest(false).into_iter().chain(self.aims(false));
        let positions: HashSet<_> =
            advice.flat_map(|own| own.rests_on).map(|edge| self.source_of(edge)).collect();
        let open = self.judgements.iter().filter(|(_, judged)| !judged.is_final);
        open.map(|(&edge, _)| edge)
            .filter(|&edge| positions.contains(&self.source_of(edge)))
            .collect()
    }
}
