//! The folder of a site. A new site is built beside the old one and takes its place whole, and a
//! manifest tells hivetool's files from all others, which stay.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use flate2::Crc;
use tempfile::TempDir;

use super::interrupt::{self, Guard};
use super::output::naming;
use crate::archive::TEMPORARY_PREFIX;
use crate::render::site::{FILES, FOLDERS, File};

const MANIFEST: &str = "hivetool-manifest.txt";
const HEADING: &str =
    "hivetool site, version 1: the checksum, the length and the path of each file that it wrote";

pub(super) struct SiteFolder {
    folder: PathBuf,
    staged: TempDir,
    /// By path.
    seals: Mutex<BTreeMap<String, String>>,
    _guard: Guard,
}

/// Tells a file from one that was changed since.
fn seal(mut content: impl Read) -> io::Result<String> {
    let (mut crc, mut length, mut buffer) = (Crc::new(), 0, [0; 16 << 10]);
    loop {
        let count = content.read(&mut buffer)?;
        if count == 0 {
            return Ok(format!("{:08x} {length}", crc.sum()));
        }
        crc.update(&buffer[..count]);
        length += count as u64;
    }
}

pub(super) fn has_site(folder: &Path) -> bool {
    folder.join(MANIFEST).is_file()
}

fn in_the_way(path: &Path) -> io::Error {
    let reason = "hivetool did not write this, or it was changed since, so it is never replaced; move it away, or name another folder";
    naming(path.display())(io::Error::new(io::ErrorKind::AlreadyExists, reason))
}

fn scratch(folder: &Path) -> io::Result<TempDir> {
    tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .tempdir_in(folder)
        .map_err(naming(folder.display()))
}

impl SiteFolder {
    /// Refuses at once a folder in which something is in the way.
    pub fn open(folder: &Path) -> io::Result<Self> {
        strangers(folder)?;
        let remove = |staged: &TempDir| {
            let path = staged.path().to_owned();
            // Other threads are still writing into it.
            move || _ = (0..100).find(|_| fs::remove_dir_all(&path).is_ok())
        };
        let (guard, staged) = interrupt::make_guarded(|| scratch(folder), remove)?;
        FOLDERS
            .iter()
            .try_for_each(|name| fs::create_dir(staged.path().join(name)))
            .map_err(naming(folder.display()))?;
        Ok(Self { folder: folder.to_owned(), staged, seals: Mutex::default(), _guard: guard })
    }

    /// Where a file of the new site lies until that is complete.
    pub fn staged(&self, path: &str) -> PathBuf {
        self.staged.path().join(path)
    }

    pub fn write(&self, (path, text): File) -> io::Result<()> {
        fs::write(self.staged(&path), &text).map_err(naming(self.folder.join(&path).display()))?;
        self.enter(path, text.as_bytes())
    }

    /// Lists a file that is written already.
    pub fn enter(&self, path: String, content: impl Read) -> io::Result<()> {
        let seal = seal(content)?;
        self.seals.lock().unwrap_or_else(PoisonError::into_inner).insert(path, seal);
        Ok(())
    }

    /// Puts the new site in place of the old, and gives the number of its files.
    pub fn finish(self) -> io::Result<usize> {
        let seals = self.seals.lock().unwrap_or_else(PoisonError::into_inner);
        let lines: String = seals.iter().flat_map(|(path, seal)| [seal, " ", path, "\n"]).collect();
        fs::write(self.staged(MANIFEST), format!("{HEADING}\n{lines}"))
            .map_err(naming(self.folder.display()))?;
        let strangers = strangers(&self.folder)?;
        if let Some(stranger) = strangers.iter().find(|path| self.staged.path().join(path).exists())
        {
            return Err(in_the_way(&self.folder.join(stranger)));
        }
        interrupt::undisturbed(|| self.exchange(&strangers))?;
        Ok(seals.len())
    }

    fn exchange(&self, strangers: &[PathBuf]) -> io::Result<()> {
        // It may hold the strangers, so it is removed only once they are known to be back.
        let old = scratch(&self.folder)?.keep();
        let tops = || FOLDERS.into_iter().chain(FILES).chain([MANIFEST]).map(Path::new);
        let out = tops()
            .filter(|top| self.folder.join(top).exists())
            .map(|top| (self.folder.join(top), old.join(top)));
        let mut moves: Vec<_> = out.collect();
        moves.extend(tops().map(|top| (self.staged.path().join(top), self.folder.join(top))));
        moves.extend(strangers.iter().map(|path| (old.join(path), self.folder.join(path))));
        for (done, (from, to)) in moves.iter().enumerate() {
            if let Err(error) = fs::rename(from, to) {
                let undone =
                    moves[..done].iter().rev().try_for_each(|(from, to)| fs::rename(to, from));
                undone
                    .and_then(|()| fs::remove_dir(&old))
                    .map_err(naming(format!("the old site back from {}", old.display())))?;
                return Err(naming(self.folder.display())(error));
            }
        }
        fs::remove_dir_all(&old).map_err(naming(old.display()))
    }
}

/// What lies in the site's own folders and is not hivetool's. Anything such in the place of one of
/// those folders, or of a file beside them, is an error.
fn strangers(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let manifest = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
    let mut lines = manifest.lines();
    let is_there = |name: &str| folder.join(name).symlink_metadata().is_ok();
    if lines.next() != Some(HEADING) && is_there(MANIFEST) {
        return Err(in_the_way(&folder.join(MANIFEST)));
    }
    let seals: HashMap<_, _> = lines
        .filter_map(|line| line.rsplit_once(' '))
        .map(|(seal, path)| (Path::new(path), seal))
        .collect();
    let is_own = |path: &Path| {
        let is_file = folder.join(path).symlink_metadata().is_ok_and(|found| found.is_file());
        let is_unchanged = |known: &&str| {
            fs::File::open(folder.join(path)).and_then(seal).is_ok_and(|found| found == *known)
        };
        is_file && seals.get(path).is_some_and(is_unchanged)
    };
    let is_folder =
        |name: &str| folder.join(name).symlink_metadata().is_ok_and(|found| found.is_dir());
    let files = FILES.into_iter().filter(|name| !is_own(Path::new(name)));
    if let Some(name) =
        files.chain(FOLDERS.into_iter().filter(|name| !is_folder(name))).find(|name| is_there(name))
    {
        return Err(in_the_way(&folder.join(name)));
    }
    let mut strangers = Vec::new();
    for name in FOLDERS.into_iter().filter(|name| is_folder(name)) {
        for entry in folder.join(name).read_dir().map_err(naming(folder.join(name).display()))? {
            strangers.extend(
                Some(Path::new(name).join(entry?.file_name())).filter(|path| !is_own(path)),
            );
        }
    }
    Ok(strangers)
}
