//! A folder that hivetool shares with its user: a site, or the copies that `fix` makes.
//!
//! A manifest has the checksum of each file that hivetool wrote. Only a file that still has it is
//! ever replaced or removed, and no other file is even moved. New files are written aside, listed in
//! the manifest beside the old ones, and then renamed one by one. So wherever a run is killed, each
//! file is whole and known, and the next run can finish the work.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard};

use super::interrupt::{self, Guard};
use super::{Checksum, ManifestEntry, Purpose, naming};
use crate::text::lock;

const STAGING: &str = ".hivetool-staging";
const LOCK: &str = "lock";

/// What lies at a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occupant {
    Nothing,
    /// A file that hivetool wrote and nobody has changed, or that is the same as the new one.
    Own,
    Foreign,
}

pub(crate) struct ManagedFolder {
    top: PathBuf,
    purpose: Purpose,
    /// By path. After a kill, a path can have two entries, of which either may be true.
    old: BTreeMap<String, Vec<ManifestEntry>>,
    /// By path, with the place where the file waits.
    new: Mutex<BTreeMap<String, (ManifestEntry, PathBuf)>>,
    staging: Staging,
}

/// The hidden folder in which new files wait. Only one run at a time has it.
struct Staging {
    path: PathBuf,
    lock: Option<File>,
    files: AtomicU64,
    _guard: Guard,
}

impl Staging {
    /// Clears what a killed run has left.
    fn open(top: &Path) -> io::Result<Self> {
        let path = std::path::absolute(top.join(STAGING))?;
        let lock = || {
            fs::create_dir_all(&path)?;
            let lock = File::create(path.join(LOCK))?;
            match lock.try_lock() {
                Err(fs::TryLockError::WouldBlock) => {
                    Err(io::Error::other("another run is writing there"))
                }
                // Some network drives have no locks.
                _ => Ok(lock),
            }
        };
        let remove = |_: &File| {
            let path = path.clone();
            // Other threads may still be writing into it.
            move || _ = (0..100).find(|_| fs::remove_dir_all(&path).is_ok())
        };
        let (_guard, lock) = interrupt::make_guarded(lock, remove)?;
        for entry in path.read_dir()?.flatten().filter(|entry| entry.file_name() != LOCK) {
            fs::remove_file(entry.path())?;
        }
        Ok(Self { path, lock: Some(lock), files: 0.into(), _guard })
    }

    fn new_path(&self) -> PathBuf {
        self.path.join(self.files.fetch_add(1, Ordering::Relaxed).to_string())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        // Windows removes no folder that has an open file.
        if cfg!(windows) {
            self.lock.take();
        }
        let _ = fs::remove_dir_all(&self.path);
    }
}

fn in_the_way(path: &Path) -> io::Error {
    let reason = "hivetool did not write this, or it was changed since, so it is never replaced; \
                  move it away, or name another folder";
    naming(path.display())(io::Error::new(io::ErrorKind::AlreadyExists, reason))
}

impl ManagedFolder {
    pub fn open(top: &Path, purpose: Purpose) -> io::Result<Self> {
        let staging = Staging::open(top).map_err(naming(top.display()))?;
        let manifest = top.join(purpose.manifest);
        let entries = purpose.read(&fs::read_to_string(&manifest).unwrap_or_default());
        if entries.is_none() && manifest.symlink_metadata().is_ok() {
            return Err(in_the_way(&manifest));
        }
        let mut old = BTreeMap::<_, Vec<_>>::new();
        for listed in entries.into_iter().flatten() {
            old.entry(listed.path.clone()).or_default().push(listed);
        }
        Ok(Self { top: top.to_owned(), purpose, old, new: Mutex::default(), staging })
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.top.join(path)
    }

    /// What earlier runs wrote, whether or not it is still there.
    pub fn listed(&self) -> impl Iterator<Item = &ManifestEntry> {
        self.old.values().flatten()
    }

    pub fn is_listed(&self, path: &str) -> bool {
        self.old.contains_key(path)
    }

    /// What lies where a file with this checksum would go.
    pub fn occupant(&self, path: &str, new: Option<&Checksum>) -> Occupant {
        let whole = self.path(path);
        let is_own = |found: Checksum| {
            let mut listed = self.old.get(path).into_iter().flatten();
            new == Some(&found) || listed.any(|listed| listed.checksum == found)
        };
        match whole.symlink_metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Occupant::Nothing,
            Ok(found)
                if found.is_file()
                    && File::open(whole).and_then(Checksum::of).is_ok_and(is_own) =>
            {
                Occupant::Own
            }
            _ => Occupant::Foreign,
        }
    }

    /// Where to write a file of this name for [`ManagedFolder::add_staged`].
    pub fn staged_path(&self, name: &str) -> PathBuf {
        self.staging.path.join(name)
    }

    /// Writes a file aside, to take its place when the run is complete. Fails if that is taken.
    pub fn add(&self, path: &str, original: &str, content: impl Read) -> io::Result<()> {
        let staged = self.staging.new_path();
        let write = || {
            let mut file = BufWriter::new(File::create(&staged)?);
            let checksum = Checksum::copying(content, &mut file)?;
            file.flush().map(|()| checksum)
        };
        let checksum = write().map_err(naming(self.path(path).display()))?;
        self.enter(ManifestEntry { path: path.into(), checksum, original: original.into() }, staged)
    }

    /// As [`ManagedFolder::add`], for a file that is written already.
    pub fn add_staged(&self, path: &str) -> io::Result<()> {
        let staged = self.staged_path(path);
        let checksum = File::open(&staged).and_then(Checksum::of).map_err(naming(path))?;
        self.enter(ManifestEntry { path: path.into(), checksum, original: String::new() }, staged)
    }

    fn enter(&self, listed: ManifestEntry, staged: PathBuf) -> io::Result<()> {
        self.check_place(&listed)?;
        self.new_files().insert(listed.path.clone(), (listed, staged));
        Ok(())
    }

    fn check_place(&self, listed: &ManifestEntry) -> io::Result<()> {
        match self.occupant(&listed.path, Some(&listed.checksum)) {
            Occupant::Foreign => Err(in_the_way(&self.path(&listed.path))),
            _ => Ok(()),
        }
    }

    /// Takes a file that is there already for hivetool's own, as long as it has this checksum.
    pub fn adopt(&mut self, listed: ManifestEntry) {
        self.old.entry(listed.path.clone()).or_default().push(listed);
    }

    fn new_files(&self) -> MutexGuard<'_, BTreeMap<String, (ManifestEntry, PathBuf)>> {
        lock(&self.new)
    }

    /// Puts the new files in their places, and gives their number. Of hivetool's earlier files,
    /// those whose paths it `keeps` stay listed, and the others are removed.
    pub fn finish(self, keeps: impl Fn(&str) -> bool) -> io::Result<usize> {
        let new = self.new_files();
        // A long run gives the user time to change a file.
        new.values().try_for_each(|(listed, _)| self.check_place(listed))?;
        let new_lines = || new.values().map(|(listed, _)| listed);
        let (kept, stale): (Vec<_>, Vec<_>) = self
            .listed()
            .filter(|old| !new.contains_key(&old.path))
            .partition(|old| keeps(&old.path));
        interrupt::undisturbed(|| {
            self.write_manifest(self.listed().chain(new_lines()))?;
            stale.iter().try_for_each(|listed| self.remove(&listed.path))?;
            // The pages at the top lead to all others, so they come last.
            let (deep, top): (Vec<_>, Vec<_>) =
                new.iter().partition(|(path, _)| path.contains('/'));
            for (path, (_, staged)) in deep.into_iter().chain(top) {
                let path = self.path(path);
                fs::create_dir_all(path.parent().unwrap_or(&self.top))
                    .and_then(|()| fs::rename(staged, &path))
                    .map_err(naming(path.display()))?;
            }
            self.write_manifest(kept.into_iter().chain(new_lines()))
        })?;
        Ok(new.len())
    }

    /// Removes a file of hivetool's own, and the folders that it leaves empty.
    fn remove(&self, path: &str) -> io::Result<()> {
        if self.occupant(path, None) == Occupant::Own {
            fs::remove_file(self.path(path)).map_err(naming(self.path(path).display()))?;
            for (end, _) in path.rmatch_indices('/') {
                let _ = fs::remove_dir(self.path(&path[..end]));
            }
        }
        Ok(())
    }

    fn write_manifest<'a>(&self, files: impl Iterator<Item = &'a ManifestEntry>) -> io::Result<()> {
        let mut files: Vec<_> = files.collect();
        files.sort_by_key(|listed| &listed.path);
        files.dedup();
        let lines: String = files.into_iter().map(ManifestEntry::line).collect();
        let staged = self.staging.new_path();
        let manifest = self.path(self.purpose.manifest);
        fs::write(&staged, format!("{}\n{lines}", self.purpose.heading))
            .and_then(|()| fs::rename(&staged, &manifest))
            .map_err(naming(manifest.display()))
    }
}
