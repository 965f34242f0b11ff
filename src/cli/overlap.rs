//! Tells whether an output lies among the inputs, which are never replaced or read back.

use std::io;
use std::path::Path;

use same_file::Handle;

use super::Failure;
use crate::archive::{Archive, is_stdin};
use crate::store::is_temporary;
use crate::store::naming;
use crate::store::{ManagedFolder, Purpose};

/// Whether this file is named as an input, or lies among the inputs and holds games.
pub(super) fn is_read(archive: &Archive, path: &Path) -> bool {
    let Ok(handle) = Handle::from_path(path) else { return false };
    let is_named = archive.paths().any(|input| {
        let other = if is_stdin(&input) { Handle::stdin() } else { open_if_regular(&input) };
        other.is_ok_and(|other| other == handle)
    });
    is_named || archive.would_read(path) && has_file(archive, &handle)
}

/// Whether this open file lies among the inputs.
pub(super) fn has_file(archive: &Archive, handle: &Handle) -> bool {
    let Some(size) = handle.as_file().metadata().ok().filter(|m| m.is_file()).map(|m| m.len())
    else {
        return false;
    };
    let mut alike = archive.files().filter(|file| file.metadata().is_ok_and(|m| m.len() == size));
    alike.any(|file| Handle::from_path(file.path()).is_ok_and(|other| other == *handle))
}

/// Whether this folder is, or lies in, one of the inputs.
pub(super) fn has_folder(archive: &Archive, folder: &Path) -> bool {
    let mut inputs = archive.paths().filter_map(|input| input.canonicalize().ok());
    folder.canonicalize().is_ok_and(|folder| inputs.any(|input| folder.starts_with(input)))
}

/// Opening a pipe could wait for ever.
fn open_if_regular(path: &Path) -> io::Result<Handle> {
    if path.is_file() { Handle::from_path(path) } else { Err(io::ErrorKind::InvalidInput.into()) }
}

/// Makes the folder, and keeps the run from reading what it writes there.
pub(super) fn make_folder(folder: &Path, archive: &mut Archive) -> Result<(), Failure> {
    let mut entries = std::fs::create_dir_all(folder)
        .and_then(|()| folder.read_dir())
        .map_err(naming(folder.display()))?;
    if has_folder(archive, folder) {
        if entries.any(|entry| !entry.is_ok_and(|entry| is_temporary(&entry.file_name()))) {
            let reason = format!(
                "{} is among the inputs and not empty; name a new folder",
                folder.display()
            );
            return Err(Failure::of_flag("--out-dir", reason));
        }
        archive.exclude(folder);
    }
    Ok(())
}

/// As [`make_folder`], where a folder among the inputs may also be that of an earlier run.
pub(super) fn open_managed(
    folder: &Path,
    purpose: Purpose,
    archive: &mut Archive,
) -> Result<ManagedFolder, Failure> {
    let is_input = |path: &Path| same_file::is_same_file(path, folder).unwrap_or(false);
    if purpose.is_that_of(folder) && !archive.paths().any(|input| is_input(&input)) {
        archive.exclude(folder);
    } else {
        make_folder(folder, archive)?;
    }
    Ok(ManagedFolder::open(folder, purpose)?)
}
