//! Writing that loses nothing: files that appear whole, folders with a manifest, and the cache.

#[cfg(feature = "cli")]
mod appender;
#[cfg(feature = "cli")]
mod folder;
#[cfg(feature = "cli")]
pub(crate) mod interrupt;
mod manifest;
#[cfg(feature = "cli")]
mod replacement;
mod review_cache;

use std::ffi::OsStr;
use std::io;

#[cfg(feature = "cli")]
pub(crate) use appender::Appender;
#[cfg(feature = "cli")]
pub(crate) use folder::{ManagedFolder, Occupant};
pub(crate) use manifest::{Checksum, ManifestEntry, Purpose};
#[cfg(feature = "cli")]
pub(crate) use replacement::{Replacement, staged_file};
pub use review_cache::ReviewCache;

/// How the name of an output begins until it is whole. It may lie in a folder that is being read.
pub(crate) const TEMPORARY_PREFIX: &str = ".hivetool-";

pub(crate) fn is_temporary(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(TEMPORARY_PREFIX.as_bytes())
}

/// Puts the name of a file before an error, and keeps the error's kind.
pub(crate) fn naming(name: impl std::fmt::Display) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{name}: {error}"))
}
