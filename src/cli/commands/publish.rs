//! `hivetool publish`

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::analysis::openings::Repertoire;
use crate::analysis::players::League;
use crate::analysis::review::{Review, Reviewer, USUAL_NODES};
use crate::analysis::standings::{Sheet, Standings};
use crate::analysis::stats::Stats;
use crate::archive::{Archive, Entry, Summary};
use crate::cli::folder::{ManagedFolder, Purpose};
use crate::cli::options::{Input, Moves, Ranking};
use crate::cli::output::naming;
use crate::cli::{Failure, console, overlap};
use crate::record::Format;
use crate::render::site::{self, FILES, FOLDERS, Front, Listing, PGN, Site};
use crate::render::standings::sentences;
use crate::render::words::counted;
use crate::replay::{Game, Played};
use crate::rules::Variant;

/// Make a static site of standings, games, players, openings and statistics
#[derive(clap::Args)]
#[command(after_help = "\
The site works from a folder or any plain web host. Publishing again replaces it, \
and leaves alone whatever hivetool did not write.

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
    front: Option<Table>,
    #[command(flatten)]
    ranking: Ranking,
    /// Review every game, as `review` does
    #[arg(long)]
    review: bool,
    /// The mean effort of a review for a position
    #[arg(long, value_name = "N", default_value_t = USUAL_NODES, requires = "review")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    nodes: u64,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Table {
    Standings,
    Ratings,
}

impl Args {
    /// The inputs are read once, into the site's PGN. All else is made from that.
    pub fn run(self) -> Result<(), Failure> {
        let mut archive = self.input.archive_of_dear_games()?;
        let regulations = self.ranking.regulations(&archive.roster)?;
        let folder = open(&self.out_dir, &mut archive)?;
        let pgn = folder.staged_path(PGN);
        let (sheets, listings, summary) = write_pgn(&archive, &pgn)?;
        if listings.is_empty() {
            console::account_for(&summary);
            return Err(Failure::Message(
                "no valid game is selected, so there is nothing to publish".into(),
            ));
        }
        let own = Archive::new([&pgn]).rules(archive.rules).threads(archive.thread_count());
        let standings = Standings::new(sheets, &regulations);
        let event = standings.event().map(String::from);
        let is_tournament = self.ranking.is_given() || standings.is_tournament();
        let (checks, front) =
            match self.front.map_or(is_tournament, |table| table == Table::Standings) {
                true => (sentences(&standings), Front::Standings(standings)),
                false => (Vec::new(), Front::Ratings(League::gather(&own, None)?)),
            };
        let games = listings.len() as u64;
        let site =
            Site::new(self.title.clone(), event, front, listings, self.input.setting(), &pgn);
        // These come first, so that a file in their way is found before a long review.
        folder.add_staged(PGN)?;
        site.main_files().try_for_each(|file| write(&folder, file))?;
        if self.write_replays(&site, &own, &folder)?.selected() != games {
            return Err(Failure::Message(
                "some game does not read back from PGN, so the site is left as it was".into(),
            ));
        }
        let start = Moves::default().start("--after", Variant::FULL, archive.rules)?;
        write(&folder, site.explorer(&Repertoire::gather(&own, start, None)?)?)?;
        write(&folder, site.statistics(&Stats::gather(&own, &[])?))?;
        let files = folder.finish(|_| false)?;
        console::account_for(&summary);
        console::warn_of_some(&checks, self.input.verbose);
        let (games, files, index) =
            (counted(games, "game"), counted(files as u64, "file"), self.out_dir.join(FILES[0]));
        console::note(&format!("published {games} in {files}; open {}", index.display()));
        Ok(())
    }

    fn write_replays(
        &self,
        site: &Site,
        own: &Archive,
        folder: &ManagedFolder,
    ) -> Result<Summary, Failure> {
        let done = |written| {
            console::count_one();
            written
        };
        let write_game = |game: &Game, origin, review: Option<&Review>| {
            site.game_files(game, origin, review)
                .into_iter()
                .try_for_each(|file| write(folder, file))
        };
        Ok(if self.review {
            let write_page = |review: Review| {
                write_game(&review.located.game, review.located.origin.clone(), Some(&review))
            };
            Reviewer::new(self.nodes, own.rules, own.thread_count())?.run(own, write_page, done)?
        } else {
            let write_entry = |entry: &Entry| {
                let game = entry.game().ok().filter(|game| game.played() == Played::Yes)?;
                Some(write_game(game, entry.origin(), None))
            };
            own.scan(write_entry, |written| written.map_or(Ok(()), done))?
        })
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
        archive.inputs().find(|input| input.path.canonicalize().is_ok_and(is_replaced))
    {
        let reason = format!(
            "the site would replace the input {}; name another folder",
            input.path.display()
        );
        return Err(Failure::of_flag("--out-dir", reason));
    }
    overlap::open_managed(folder, Purpose::SITE, archive)
}

fn write(folder: &ManagedFolder, (path, text): site::File) -> std::io::Result<()> {
    folder.add(&path, "", text.as_bytes())
}

/// Gives what the standings need of every record, and what the lists need of each valid game.
fn write_pgn(
    archive: &Archive,
    path: &Path,
) -> Result<(Vec<Sheet>, Vec<Listing>, Summary), Failure> {
    let mut sheets = Vec::new();
    let mut listings = Vec::new();
    let mut out = BufWriter::new(File::create(path).map_err(naming(PGN))?);
    let describe = |entry: &Entry| {
        (
            Sheet::of(entry),
            entry.game().ok().map(|game| (Listing::of(game), game.to_text(Format::Pgn))),
        )
    };
    let summary = archive.scan(describe, |(sheet, game)| {
        sheets.push(sheet);
        let Some((listing, text)) = game else { return Ok(()) };
        listings.push(listing);
        write!(out, "{}{text}", Format::Pgn.preamble(listings.len() as u64)).map_err(naming(PGN))
    })?;
    out.flush().map_err(naming(PGN))?;
    Ok((sheets, listings, summary))
}
