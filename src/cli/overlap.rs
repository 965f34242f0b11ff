//! Tells whether an output lies among the inputs, which are never replaced or read back.

use std::ffi::OsStr;
use std::io;
use std::path::Path;

use same_file::Handle;

use super::Failure;
use crate::archive::Archive;
use crate::input::{Existing, is_stdin};
use crate::store::{ManagedFolder, Purpose, is_temporary, naming};

/// Whether this file is named as an input, or lies among the inputs and holds games or a table of the user's.
pub(super) fn is_read(archive: &Archive, path: &Path) -> bool {
    let Ok(handle) = Handle::from_path(path) else { return false };
    let is_named = archive.inputs.paths().any(|input| {
        let other = if is_stdin(&input) { Handle::stdin() } else { open_if_regular(&input) };
        other.is_ok_and(|other| other == handle)
    });
    let is_sheet = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
    let is_the_users = || match Existing::at(path, archive.inputs.encoding) {
        Existing::Own => false,
        Existing::Games | Existing::Table { .. } => true,
        Existing::Other { has_only_columns_of_export } => is_sheet && !has_only_columns_of_export,
    };
    is_named || is_the_users() && has_file(archive, &handle)
}

/// Whether this open file lies among the inputs.
pub(super) fn has_file(archive: &Archive, handle: &Handle) -> bool {
    let Some(size) = handle.as_file().metadata().ok().filter(|m| m.is_file()).map(|m| m.len())
    else {
        return false;
    };
    let mut alike =
        archive.inputs.files().filter(|file| file.metadata().is_ok_and(|m| m.len() == size));
    alike.any(|file| Handle::from_path(file.path()).is_ok_and(|other| other == *handle))
}

/// Whether this folder is, or lies in, one of the inputs.
pub(super) fn has_folder(archive: &Archive, folder: &Path) -> bool {
    let mut inputs = archive.inputs.paths().filter_map(|input| input.canonicalize().ok());
    folder.canonicalize().is_ok_and(|folder| inputs.any(|input| folder.starts_with(input)))
}

/// Opening a pipe could wait for ever.
fn open_if_regular(path: &Path) -> io::Result<Handle> {
    if path.is_file() { Handle::from_path(path) } else { Err(io::ErrorKind::InvalidInput.into()) }
}

/// Makes the folder, and keeps the run from reading what it writes there. Among the inputs, it may
/// hold only files whose names show that an earlier run has written them.
pub(super) fn make_folder(
    folder: &Path,
    archive: &mut Archive,
    is_own: fn(&OsStr) -> bool,
) -> Result<(), Failure> {
    let mut entries = std::fs::create_dir_all(folder)
        .and_then(|()| folder.read_dir())
        .map_err(naming(folder.display()))?;
    if has_folder(archive, folder) {
        let is_input = is_named(archive, folder);
        let may_stay = |name: &OsStr| is_temporary(name) || is_own(name) && !is_input;
        if entries.any(|entry| !entry.is_ok_and(|entry| may_stay(&entry.file_name()))) {
            let reason = format!(
                "{} is among the inputs and not empty; name a new folder",
                folder.display()
            );
            return Err(Failure::of_flag("--out-dir", reason));
        }
        archive.inputs.excluded = Some(folder.into());
    }
    Ok(())
}

/// As [`make_folder`], where a manifest shows that the folder is that of an earlier run.
pub(super) fn open_managed(
    folder: &Path,
    purpose: Purpose,
    archive: &mut Archive,
) -> Result<ManagedFolder, Failure> {
    if purpose.is_that_of(folder) && !is_named(archive, folder) {
        archive.inputs.excluded = Some(folder.into());
    } else {
        make_folder(folder, archive, |_| false)?;
    }
    Ok(ManagedFolder::open(folder, purpose)?)
}

fn is_named(archive: &Archive, folder: &Path) -> bool {
    archive
        .inputs
        .paths()
        .any(|input| input.is_dir() && same_file::is_same_file(input, folder).unwrap_or(false))
}
