//! The effort of a review, and its cache.

use std::path::PathBuf;

use etcetera::BaseStrategy;

use crate::analysis::ReviewOptions;
use crate::archive::ReviewPlan;
use crate::review::USUAL_NODES;
use crate::rules::Rules;
use crate::store::ReviewCache;

#[derive(clap::Args)]
pub(in crate::cli) struct ReviewEffort {
    /// The mean effort of a review for a position. The same effort gives the same review
    #[arg(long, value_name = "N", default_value_t = USUAL_NODES, value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    nodes: u64,
    /// Neither read nor keep reviews in the cache, which HIVETOOL_CACHE=DIR moves
    #[arg(long)]
    no_cache: bool,
}

impl ReviewEffort {
    pub fn plan(&self, rules: Rules) -> ReviewPlan {
        let folder = cache_folder().filter(|_| !self.no_cache);
        ReviewPlan {
            options: ReviewOptions::new().nodes(self.nodes).rules(rules),
            cache: folder.map(|folder| ReviewCache::new(&folder)),
            takes_invalid: false,
        }
    }
}

fn cache_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("HIVETOOL_CACHE").filter(|folder| !folder.is_empty());
    let usual = || {
        Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("hivetool"))
    };
    chosen.map(PathBuf::from).or_else(usual)
}
