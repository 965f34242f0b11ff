//! Sets a move beside the best one. Both are searched from the same position and to the same depth,
//! as scores of different depths lean different ways.

use super::alpha_beta::{AlphaBeta, MAX_PLY, Node, Stopped};
use super::engine::{Engine, Limit};
use super::net::LOGIT_ONE;
use super::root::Root;
use super::score::{Evaluation, SURE, WIN};
use super::solver::Search;
use crate::rules::{Move, Trail};

/// Within so many plies the solver finds every forced win, whatever the effort.
const SURE_PLIES: usize = 5;
/// Two depths that differ by more than twice this differ in what they see, and not in how they lean.
const MOST_LEAN: i32 = LOGIT_ONE / 4;

/// Moves that follow each other, and what the first is worth to its player.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub moves: Vec<Move>,
    pub evaluation: Evaluation,
}

#[derive(Clone)]
pub(crate) struct Comparison {
    pub best: Line,
    pub played: Option<Line>,
}

impl Engine {
    /// Takes about so many nodes. What is `proven` of the move played is taken as given. There is
    /// no comparison once a queen is surrounded.
    pub(crate) fn compare(
        &mut self,
        trail: &Trail,
        played: Option<Move>,
        proven: Option<Evaluation>,
        nodes: u64,
    ) -> Option<Comparison> {
        let position = trail.position();
        if position.outcome().is_some() {
            return None;
        }
        // Lines are read from the table, and a roomy one seldom loses them.
        self.prepare(Limit::Nodes(nodes.saturating_mul(8)));
        let most_nodes = nodes.saturating_mul(2);
        let (past, mut never) = (self.past(trail), || false);
        let mut search = self.begin(position, past.as_ref(), most_nodes, &mut never);
        let mut root = Root::new(&mut search, past.as_ref());
        let win = position.forced_win(SURE_PLIES).filter(|line| root.known(line[0]).is_none());
        if let Some(played) = played {
            let wins_in =
                |plies: &usize| Search::default().wins(&mut position.clone(), played, *plies);
            let own_win = win.as_ref().and_then(|line| (line.len()..=SURE_PLIES).find(wins_in));
            let known = own_win.map(|plies| WIN - plies as i32).or(proven.map(|proven| proven.0));
            known.into_iter().for_each(|score| root.assume(played, score));
        }
        let win = win.map(|moves| Line { evaluation: Evaluation(WIN - moves.len() as i32), moves });
        let mut found = deepen(&mut search, &mut root, win, played, 1).ok()?;
        let mut lean = 0;
        search.may_stop = true;
        // A depth takes about as much as all before it.
        for depth in 2..MAX_PLY - 1 {
            if search.nodes >= nodes / 3 * 2 || found.is_settled() {
                break;
            }
            let win = Some(found.best.clone()).filter(|best| best.evaluation.0 > SURE);
            let Ok(deeper) = deepen(&mut search, &mut root, win, played, depth) else { break };
            lean = (deeper.best.evaluation.0 - found.best.evaluation.0) / 2;
            found = deeper;
        }
        let lean =
            if found.best.evaluation.is_proven() { 0 } else { lean.clamp(-MOST_LEAN, MOST_LEAN) };
        for line in found.played.iter_mut().chain([&mut found.best]) {
            if line.evaluation.is_open() {
                line.evaluation.0 -= lean;
            }
        }
        Some(found)
    }
}

/// One depth, whole. A `win` that is proven needs no further search.
fn deepen(
    search: &mut AlphaBeta,
    root: &mut Root,
    win: Option<Line>,
    played: Option<Move>,
    depth: usize,
) -> Result<Comparison, Stopped> {
    let line = |search: &AlphaBeta, root: &Root, first, score| Line {
        moves: root.line(search, first, depth.max(SURE_PLIES)),
        evaluation: Evaluation(score),
    };
    let best = match win {
        Some(win) => win,
        None => {
            root.deepen(search, depth as i32)?;
            line(search, root, root.best(), root.score)
        }
    };
    let Some(played) = played else { return Ok(Comparison { best, played: None }) };
    if played == best.moves[0] {
        return Ok(Comparison { played: Some(best.clone()), best });
    }
    let node = Node::root(search, depth as i32);
    let score = root.known(played).map_or_else(|| search.try_move(node, played, None), Ok)?;
    let own = line(search, root, played, score);
    // The search of all moves may have passed over it too lightly.
    let best = if own.evaluation >= best.evaluation { own.clone() } else { best };
    Ok(Comparison { best, played: Some(own) })
}

impl Comparison {
    fn is_settled(&self) -> bool {
        self.played.iter().chain([&self.best]).all(|line| line.evaluation.is_proven())
    }
}
