//! A file that appears whole or not at all.

use std::ffi::OsStr;
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::TEMPORARY_PREFIX;
use super::interrupt::{self, Guard};

/// The new content of a file. If it is dropped before [`Replacement::finish`], nothing changes.
pub(crate) struct Replacement {
    file: NamedTempFile,
    path: PathBuf,
    _guard: Guard,
}

impl Replacement {
    pub fn of(path: &Path) -> io::Result<Self> {
        let existing = existing_file(path)?;
        if let Some(existing) = &existing {
            check_replaceable(path, existing)?;
        }
        // Through a link, it is the file behind it that is replaced.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let (guard, file) = staged_file(path.parent().unwrap_or(&path))?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self { file, path, _guard: guard })
    }

    pub fn file(&mut self) -> &mut File {
        self.file.as_file_mut()
    }

    pub fn finish(self) -> io::Result<()> {
        self.file.persist(self.path).map(drop).map_err(|failure| failure.error)
    }
}

/// A new file in this folder, which readers of the folder pass over until it is renamed.
/// Ctrl-C removes it while the guard lives.
pub(crate) fn staged_file(folder: &Path) -> io::Result<(Guard, NamedTempFile)> {
    let create = |path: &Path| File::create_new(path);
    interrupt::make_guarded(
        || tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, create),
        |file| {
            let path = file.path().to_owned();
            move || _ = fs::remove_file(path)
        },
    )
}

/// What is at a path. One that can name no file is refused now, and not after the work.
fn existing_file(path: &Path) -> io::Result<Option<Metadata>> {
    // `file_name` overlooks a closing `/` or `/.`.
    let is_last =
        |name: &OsStr| path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes());
    let is_folder = path.is_dir() || path.file_name().is_some_and(|name| !is_last(name));
    if is_folder {
        return Err(io::Error::new(io::ErrorKind::IsADirectory, "this names a folder, not a file"));
    }
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::InvalidFilename => Err(error),
        found => Ok(found.ok()),
    }
}

fn check_replaceable(path: &Path, file: &Metadata) -> io::Result<()> {
    if file.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // On Windows this fails while Excel has the file open, as the renaming would.
    File::options().write(true).open(path).map(drop)
}
