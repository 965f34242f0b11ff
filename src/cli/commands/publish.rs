//! `hivetool publish`

use std::path::{Path, PathBuf};

use crate::archive::{self, Archive};
use crate::cli::options::{InputOptions, Ranking};
use crate::cli::site::{Publication, SitePlan, publish};
use crate::cli::{Failure, console, overlap};
use crate::render::site::{FILES, FOLDERS};
use crate::store::{ManagedFolder, Purpose};
use crate::text::counted;

/// Make a static site of standings, games, players, openings and statistics
#[derive(clap::Args)]
#[command(after_help = "\
The site works from a folder or any plain web host. Publishing again replaces it, \
and leaves alone whatever hivetool did not write.

Exit status: 0 done, 1 records conflict and nothing is changed, 2 the run could not be done.

Examples:
  hivetool publish fixed/ --out-dir site/
  hivetool publish fixed/ --aliases names.csv --review --out-dir site/")]
pub(in crate::cli) struct Args {
    /// Write the site to DIR
    #[arg(long, value_name = "DIR")]
    out_dir: PathBuf,
    /// The site's title [default: the event]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// What the first page shows [default: standings, if the games look like one tournament]
    #[arg(long, value_enum, ignore_case = true)]
    front: Option<FrontPage>,
    #[command(flatten)]
    ranking: Ranking,
    /// Review every game, as `review` does
    #[arg(long)]
    review: bool,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum FrontPage {
    Standings,
    Ratings,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let has_standings = self.front.map(|front| front == FrontPage::Standings);
        let plan = SitePlan {
            title: self.title,
            has_standings: has_standings.or(self.ranking.is_given().then_some(true)),
            regulations: self.ranking.regulations()?,
            rules: self.input.rules(),
            review: self.review.then(|| self.input.review_plan()),
            setting: self.input.setting(),
        };
        let purpose = if plan.has_standings == Some(false) {
            archive::Purpose::Counting
        } else {
            archive::Purpose::Ranking
        };
        let mut archive = self.input.archive_in_background(purpose)?;
        archive.needs_valid_games = true;
        console::start_count_of(&archive);
        let folder = open(&self.out_dir, &mut archive)?;
        let (publication, summary) = publish(&archive, plan, &folder)?;
        console::account_for(&summary);
        let (games, warnings) = match publication {
            Publication::Staged { games, warnings } => (games, warnings),
            Publication::Empty => {
                let reason = "no valid game is selected, so there is nothing to publish";
                return Err(Failure::Message(reason.into()));
            }
            Publication::Refused(errors) => {
                errors.iter().for_each(|error| console::error(error));
                console::note("the standings cannot be right, so the site is left as it was");
                return Err(Failure::BadGames);
            }
        };
        let files = counted(folder.finish(|_| false)? as u64, "file");
        console::warn_of_some(&warnings);
        console::note(&format!(
            "published {games} in {files}; open {}",
            self.out_dir.join(FILES[0]).display()
        ));
        Ok(())
    }
}

/// A site may lie among the inputs, and is then not read. No input may lie in what it replaces.
fn open(folder: &Path, archive: &mut Archive) -> Result<ManagedFolder, Failure> {
    let replaced =
        FOLDERS.into_iter().chain(FILES).filter_map(|name| folder.join(name).canonicalize().ok());
    let replaced: Vec<_> = replaced.collect();
    let is_replaced = |path: PathBuf| {
        replaced.iter().any(|own| path.starts_with(own))
            || folder.canonicalize().is_ok_and(|own| own == path)
    };
    if let Some(input) =
        archive.inputs.paths().find(|input| input.canonicalize().is_ok_and(is_replaced))
    {
        let reason =
            format!("the site would replace the input {}; name another folder", input.display());
        return Err(Failure::of_flag("--out-dir", reason));
    }
    overlap::open_managed(folder, Purpose::SITE, archive)
}
