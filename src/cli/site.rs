//! Makes a site from an archive.
//!
//! The inputs are read once, into the site's PGN. Replays, openings and statistics are made from that
//! file, so the inputs may be pipes.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::console;
use crate::analysis::standings::Pairing;
use crate::analysis::{OpeningTree, Regulations, Review};
use crate::archive::ReviewPlan;
use crate::archive::{self, Archive, Entry, Summary};
use crate::record::Format;
use crate::render::Setting;
use crate::render::openings::MOVES_IN_A_PAGE;
use crate::render::site::{Front, Listing, PGN, Site, SiteFile};
use crate::replay::{Game, Played, Start};
use crate::rules::Rules;
use crate::store::ManagedFolder;

pub(super) struct SitePlan {
    pub title: Option<String>,
    /// Whether the first page has standings or ratings. Without it, the games decide.
    pub has_standings: Option<bool>,
    pub regulations: Regulations,
    pub rules: Rules,
    pub review: Option<ReviewPlan>,
    pub setting: Setting,
}

pub(super) enum Publication {
    /// No game is selected, so nothing is written.
    Empty,
    /// Why the standings cannot be right. Nothing is written.
    Refused(Vec<String>),
    /// How many games the site has, in words, and what an arbiter would check.
    Staged { games: String, warnings: Vec<String> },
}

pub(super) fn publish(
    archive: &Archive,
    plan: SitePlan,
    folder: &ManagedFolder,
) -> Result<(Publication, Summary), archive::Error> {
    let pgn = folder.staged_path(PGN);
    let (pairings, listings, summary) = write_pgn(archive, plan.rules, &pgn)?;
    if summary.selected() == 0 {
        return Ok((Publication::Empty, summary));
    }
    let own = archive.with_same_settings([&pgn]);
    let standings = archive.standings_of(pairings, &plan.regulations);
    let event = standings.event().map(String::from);
    let (warnings, front) = if plan.has_standings.unwrap_or(standings.is_tournament()) {
        let errors = standings.errors();
        if !errors.is_empty() {
            return Ok((Publication::Refused(errors), summary));
        }
        (standings.warnings(), Front::Standings(standings))
    } else {
        (Vec::new(), Front::Ratings(own.ratings()?.0))
    };
    let site = Site::new(plan.title, event, front, listings, plan.setting, &pgn);
    let add = |(path, text): SiteFile| folder.add(&path, "", text.as_bytes());

    // These come first, so that a file in their way is found before a long review.
    folder.add_staged(PGN)?;
    site.main_files().try_for_each(add)?;
    if write_replays(&site, &own, plan.review.as_ref(), folder)?.selected() != summary.selected() {
        return Err(io::Error::other(
            "some game does not read back from PGN, so the site is left as it was",
        )
        .into());
    }
    let mut tree = OpeningTree::from_start(Start::empty_board(), None);
    tree.leading_moves = Some(MOVES_IN_A_PAGE);
    let (tree, _) = own.openings(tree)?;
    add(site.explorer(&tree)?)?;
    let (stats, own_summary) = own.stats(&[])?;
    add(site.statistics(&stats, &own_summary))?;
    Ok((Publication::Staged { games: site.total(), warnings }, summary))
}

/// Gives what the standings need of every record, and what the site's pages need.
fn write_pgn(
    archive: &Archive,
    rules: Rules,
    path: &Path,
) -> Result<(Vec<Pairing>, Vec<Listing>, Summary), archive::Error> {
    let named =
        |error: io::Error| io::Error::new(error.kind(), format!("cannot write {PGN}: {error}"));
    let mut pairings = Vec::new();
    let mut listings = Vec::new();
    let mut out = BufWriter::new(File::create(path).map_err(named)?);
    let describe = |entry: &Entry| {
        let pairing = entry.pairing();
        (Listing::of(entry, &pairing, rules), pairing)
    };
    let mut written = 0;
    let summary = archive.scan(describe, |((listing, text), pairing)| {
        pairings.push(pairing);
        listings.push(listing);
        let Some(text) = text else { return Ok(()) };
        written += 1;
        write!(out, "{}{text}", Format::Pgn.preamble(written)).map_err(named)
    })?;
    out.flush().map_err(named)?;
    Ok((pairings, listings, summary))
}

fn write_replays(
    site: &Site,
    own: &Archive,
    plan: Option<&ReviewPlan>,
    folder: &ManagedFolder,
) -> Result<Summary, archive::Error> {
    let write = |game: &Game, origin, review: Option<&Review>| {
        if game.played() == Played::Yes {
            for (path, text) in site.game_files(game, origin, review) {
                folder.add(&path, "", text.as_bytes())?;
            }
            console::count_one();
        }
        Ok(())
    };
    match plan {
        Some(plan) => {
            let write_reviewed =
                |review: Review| write(&review.game, review.game.address(), Some(&review));
            own.describe_reviews(plan, write_reviewed, |written| written)
        }
        None => own.scan(
            |entry| entry.game().map_or(Ok(()), |game| write(game, entry.origin(), None)),
            |written| written,
        ),
    }
}
