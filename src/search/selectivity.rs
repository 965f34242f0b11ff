//! Where the search saves its effort: which moves it leaves out, and which it searches less deep.
//!
//! The numbers were tuned together by self-play. Scores and ranks are in 256ths of a logit.

use super::alpha_beta::Node;
use super::net::LOGIT_ONE;
use super::score::SURE;
use super::table::{Bound, TableEntry};

/// Reductions are summed in hundredths of a ply.
const PLY: i32 = 100;

/// A move that is not the first of its node.
#[derive(Clone, Copy)]
pub(super) struct LateMove {
    /// How many moves were searched before it.
    pub tried: usize,
    /// How far its rank is below the best one.
    pub gap: i32,
}

impl LateMove {
    /// The further the node's `evaluation` is below alpha, the likelier a move must be to be worth
    /// a search.
    pub fn is_pruned(self, node: Node, evaluation: i32) -> bool {
        let shortfall = (node.alpha - evaluation).clamp(-LOGIT_ONE / 2, 2 * LOGIT_ONE);
        let mut width = (2 + 3 * node.depth).max(node.depth * node.depth);
        let mut widest_gap = 620 + 170 * node.depth - shortfall * 11 / 8;
        if node.is_principal() {
            width += width / 2;
            widest_gap += 400;
        }
        self.tried as i32 >= width || self.gap > widest_gap
    }

    /// How many plies less deep it is searched.
    pub fn reduction(self, node: Node, is_in_danger: bool) -> i32 {
        let mut reduction = 25 + 46 * self.lateness(node) / PLY + 69 * self.gap / LOGIT_ONE;
        if node.is_principal() {
            reduction -= 72;
        }
        if is_in_danger {
            reduction -= PLY;
        }
        whole_plies(reduction, node)
    }

    /// The first depth looks at every move of the root, and each later one at more than the last.
    pub fn is_pruned_at_root(self, root: Node) -> bool {
        root.depth > 1 && self.tried as i32 >= 4 + root.depth * root.depth
    }

    pub fn reduction_at_root(self, root: Node) -> i32 {
        whole_plies(-155 + 84 * self.lateness(root) / PLY + 29 * self.gap / LOGIT_ONE, root)
    }

    /// About the product of the natural logarithms of the depth and of the move's place, in hundredths.
    fn lateness(self, node: Node) -> i32 {
        PLY * log2_in_16ths(node.depth as u32) * log2_in_16ths(self.tried as u32 + 1) / 512
    }
}

fn whole_plies(reduction: i32, node: Node) -> i32 {
    (reduction / PLY).clamp(0, node.depth - 1)
}

/// It is linear between the powers of two. Floating point could differ between platforms.
fn log2_in_16ths(number: u32) -> i32 {
    let whole = number.ilog2();
    let fraction = ((16 * number) >> whole) - 16;
    (16 * whole + fraction) as i32
}

/// Reverse futility pruning: whether an `estimate` is so far above beta that no search is needed.
pub(super) fn is_reverse_futile(node: Node, estimate: i32) -> bool {
    let may_guess = node.depth <= 4 && !node.is_principal() && node.beta.abs() <= SURE;
    may_guess && estimate - node.beta >= 85 + 20 * node.depth
}

/// The shallow search in which all other moves must fail for the table's move to be singular, if
/// the node is worth that test.
pub(super) fn singular_test(node: Node, known: TableEntry) -> Option<Node> {
    let is_trusted = known.bound != Bound::Upper && known.depth >= node.depth - 3;
    let is_worth_it = node.depth >= 5 && node.ply < 24 && known.score.abs() <= SURE;
    let beta = known.score - 50;
    let test = Node { depth: node.depth / 2, alpha: beta - 1, beta, ..node };
    (is_trusted && is_worth_it).then_some(test)
}
