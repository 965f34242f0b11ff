//! Finds the files among the inputs.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::Read;
use std::ops::ControlFlow::{self, Continue};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::container::{Container, ContainerReader};
use super::input::{AddressFilter, Input};
use super::progress::ProgressReader;
use super::source::{BATCH_BYTES, Chunk, ChunkSink, FileContent, SmallFile, Source};
use super::{Archive, Error, decode};
use crate::record::holds_games;
use crate::store::{Purpose, is_temporary};

/// A zip of at most so many bytes, such as a day of BoardSpace, is opened by any thread.
const SMALL_ZIP: u64 = 384 << 10;

pub(crate) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Archive {
    /// Whether a folder's games would include this file.
    pub(crate) fn would_read(&self, path: &Path) -> bool {
        let mut head = Vec::new();
        let _ =
            File::open(path).and_then(|file| file.take(BATCH_BYTES as u64).read_to_end(&mut head));
        Container::of(&head).is_some_and(Container::may_hold_games)
            || holds_games(&decode(&head, self.encoding).0)
            || Source::found(&path.to_string_lossy(), None).promises_games()
    }

    /// Checks that the inputs exist, which a run does too.
    ///
    /// # Errors
    ///
    /// The first that does not.
    pub fn check_inputs(&self) -> Result<(), Error> {
        for input in &self.inputs {
            let path = input.path();
            if input.stream.is_none() && !is_stdin(&path) {
                fs::metadata(&path)
                    .map_err(|cause| Error::Input { path: input.given.clone(), cause })?;
            }
        }
        Ok(())
    }

    /// The size of all the files, unless an input is a pipe.
    pub(crate) fn total_bytes(&self) -> Option<u64> {
        let has_size = |path: PathBuf| !is_stdin(&path) && (path.is_file() || path.is_dir());
        let files = self.files().filter_map(|file| file.metadata().ok());
        self.paths().all(has_size).then(|| files.map(|file| file.len()).sum())
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = DirEntry> {
        let entries = self.paths().flat_map(|path| self.entries(&path)).flatten();
        entries.filter(|entry| entry.file_type().is_file())
    }

    fn entries(&self, root: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<'_> {
        // Whole paths sort as their names do, and are compared without being parsed.
        let sorted =
            WalkDir::new(root).sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
        sorted.follow_links(true).into_iter().filter_entry(|entry| {
            let is_output = |folder| same_file::is_same_file(folder, entry.path()).unwrap_or(false);
            let is_excluded =
                entry.file_type().is_dir() && self.excluded.as_ref().is_some_and(is_output);
            !(is_temporary(entry.file_name()) || is_excluded || is_download_of_a_site(entry))
        })
    }

    /// Opens every input in order, adding the bytes that it takes from them to `progress`.
    ///
    /// # Errors
    ///
    /// An input names a part that its file does not have.
    pub(super) fn walk(
        &self,
        progress: &Cell<u64>,
        sink: &mut ChunkSink,
    ) -> Result<ControlFlow<()>, Error> {
        for input in &self.inputs {
            let given = &input.given;
            let flow = if input.path() == *given {
                self.open(input, true, progress, sink)
            } else {
                let mut address_filter = AddressFilter::new(given, sink);
                let _ = self.open(input, false, progress, &mut |chunk| address_filter.add(chunk));
                address_filter.finish(given)?
            };
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(Continue(()))
    }

    fn open(
        &self,
        input: &Input,
        takes_all: bool,
        progress: &Cell<u64>,
        sink: &mut ChunkSink,
    ) -> ControlFlow<()> {
        let Self { takes_positions, seeks_rows, .. } = *self;
        let model = Source { takes_positions, seeks_rows, ..Source::found("", self.encoding) };
        let path = input.path();
        let found = model.beside(&path.to_string_lossy());
        let source = Source { is_named: true, is_alone: self.inputs.len() == 1, ..found };
        let mut walker =
            Walker { containers: ContainerReader::new(sink), takes_all, progress, model };
        if let Some(stream) = &input.stream {
            if seeks_rows && !stream.can_be_read_again() {
                return Continue(());
            }
            let flow = stream.read(|reader| walker.stream(&source, reader));
            flow.unwrap_or_else(|error| (walker.containers.sink)(Chunk::io_fault(&source, &error)))
        } else if path.is_dir() {
            self.entries(&path).try_for_each(|entry| walker.entry(entry))
        } else {
            let size =
                fs::metadata(&path).ok().filter(fs::Metadata::is_file).map(|file| file.len());
            walker.file(source, &path, size)
        }
    }
}

struct Walker<'a, 'b> {
    containers: ContainerReader<'a, 'b>,
    /// Whether no address asks for only some of what is found.
    takes_all: bool,
    progress: &'a Cell<u64>,
    /// Every source is read as this one.
    model: Source,
}

impl Walker<'_, '_> {
    fn entry(&mut self, entry: walkdir::Result<DirEntry>) -> ControlFlow<()> {
        let entry = match entry {
            Ok(entry) if entry.file_type().is_dir() => return Continue(()),
            Ok(entry) => entry,
            Err(error) => return (self.containers.sink)(obstacle(&error)),
        };
        // One spelling on every system keeps results comparable.
        let name = entry.path().to_string_lossy();
        let name = if cfg!(windows) { name.replace('\\', "/").into() } else { name };
        let source = self.model.beside(&name);
        if source.is_named_as_no_table() {
            return Continue(());
        } else if !entry.file_type().is_file() || source.is_shadow() {
            return (self.containers.sink)(Chunk::Skipped(source.name));
        }
        self.file(source, entry.path(), entry.metadata().ok().map(|file| file.len()))
    }

    fn file(&mut self, source: Source, path: &Path, size: Option<u64>) -> ControlFlow<()> {
        let bytes_in_all = self.progress.get() + size.unwrap_or(0);
        if source.is_named_as_no_table() || source.is_beyond_the_search(bytes_in_all) {
            return Continue(());
        }
        let is_small_zip =
            |size| self.takes_all && size <= SMALL_ZIP && source.has_extension(&["zip"]);
        if let Some(size) = size.filter(|&size| source.is_small(size) || is_small_zip(size)) {
            self.progress.update(|bytes| bytes + size);
            let size = size as usize;
            let content = FileContent::OnDisk(path.to_owned());
            return (self.containers.sink)(Chunk::Small(SmallFile { source, size, content }));
        }
        let file = match File::open(path) {
            Ok(file) => file,
            Err(error) => return (self.containers.sink)(Chunk::io_fault(&source, &error)),
        };
        let Some(size) = size else { return self.stream(&source, file) };
        let before = self.progress.get();
        self.containers.open_file(&source, &mut ProgressReader::new(file, self.progress), size)?;
        // The last read need not have been at the end.
        self.progress.set(before + size);
        Continue(())
    }

    fn stream(&mut self, source: &Source, input: impl Read) -> ControlFlow<()> {
        self.containers.open(source, &mut ProgressReader::new(input, self.progress))
    }
}

/// Whether it is the PGN of one game of a site, which has all its games in another file too.
fn is_download_of_a_site(entry: &DirEntry) -> bool {
    let name = entry.file_name().as_encoded_bytes();
    let is_numbered =
        name.strip_suffix(b".pgn").is_some_and(|stem| stem.iter().all(u8::is_ascii_digit));
    let is_in_site = |folder: &Path| {
        folder.ends_with("games") && Purpose::SITE.is_that_of(&folder.with_file_name(""))
    };
    is_numbered && entry.depth() > 1 && entry.path().parent().is_some_and(is_in_site)
}

/// A link that leads nowhere, or back, hides no game. A folder that cannot be listed may.
fn obstacle(error: &walkdir::Error) -> Chunk {
    let path = error.path().unwrap_or(Path::new(""));
    let source = Source::found(&path.to_string_lossy(), None);
    let is_dead_link = path.is_symlink() && !path.exists() && !source.promises_games();
    match error.io_error().filter(|_| !is_dead_link) {
        Some(error) => Chunk::io_fault(&source, error),
        None => Chunk::Skipped(source.name),
    }
}
