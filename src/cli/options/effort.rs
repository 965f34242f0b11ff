//! The effort of reviews and judged facts, and their cache.

use crate::analysis::ReviewOptions;
use crate::archive::{Archive, ReviewPlan};
use crate::review::USUAL_NODES;
use crate::rules::Rules;
use crate::store::ReviewCache;

#[derive(clap::Args)]
#[command(next_help_heading = "General")]
pub(super) struct Effort {
    /// The engine's effort for a position [default: 300; in a review, 15000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=Archive::MAX_NODES))]
    pub nodes: Option<u64>,
    /// Neither read nor keep searches in the cache, which HIVETOOL_CACHE=DIR moves
    #[arg(long)]
    no_cache: bool,
}

impl Effort {
    pub fn apply_to(&self, mut archive: Archive) -> Archive {
        archive.nodes = self.nodes;
        archive.cache(ReviewCache::usual().filter(|_| !self.no_cache))
    }

    pub fn review_plan(&self, rules: Rules) -> ReviewPlan {
        let options = ReviewOptions::new().nodes(self.nodes.unwrap_or(USUAL_NODES)).rules(rules);
        ReviewPlan { options, takes_invalid: false }
    }
}
