//! Finds the files among the inputs.

use std::borrow::Cow;
use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::ops::ControlFlow::{self, Continue};
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::container::Opener;
use super::limit::Meter;
use super::listed::{Listed, MAX_MANIFEST};
use super::small_file::{MAX_SMALL, SmallContent};
use super::{Content, Encoding, Input, Inputs, Sink, SkipReason, Source, is_stdin};
use crate::store::{Checksum, Purpose, is_temporary};
use crate::text::lock;

/// Which files a walk opens.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Wanted {
    #[default]
    Games,
    /// Lists of positions too.
    GamesAndPositions,
    /// Only the files that are named as tables, in folders and zips. No pipe is touched.
    Sheets,
}

/// How the files of one input are chosen and read.
#[derive(Default)]
pub(super) struct Search {
    pub encoding: Option<Encoding>,
    /// Whether a position on a line counts as a game.
    pub takes_positions: bool,
    pub only_sheets: bool,
    /// The only source, or folder of sources, that is wanted.
    pub within: Option<String>,
    /// Whether small files are passed on unopened.
    pub may_defer: bool,
}

impl Search {
    /// Whether a source is wanted, or may hold one that is.
    pub fn wants(&self, source: &Source) -> bool {
        let is_on_the_way = |within: &String| {
            let name = source.name.replace('\\', "/");
            is_within(&name, within) || is_within(within, &name)
        };
        let may_have_sheets =
            || source.is_sheet() || source.depth == 0 && source.has_extension(&["zip"]);
        self.within.as_ref().is_none_or(is_on_the_way) && (!self.only_sheets || may_have_sheets())
    }

    /// Whether a text is wanted.
    pub fn reads(&self, source: &Source) -> bool {
        self.within.as_ref().is_none_or(|within| is_within(&source.name.replace('\\', "/"), within))
    }

    pub fn defers(&self, source: &Source, size: u64) -> bool {
        self.may_defer && size <= MAX_SMALL && !source.is_packed()
    }

    /// The name of a member: as UTF-8, in the given encoding, or as is `usual` for its container.
    pub fn decode_name<'a>(&self, name: &'a [u8], usual: Option<Cow<'a, str>>) -> Cow<'a, str> {
        match self.encoding.filter(|encoding| encoding.0.is_ascii_compatible()) {
            Some(encoding) if str::from_utf8(name).is_err() => {
                encoding.0.decode_without_bom_handling(name).0
            }
            _ => usual.unwrap_or_else(|| String::from_utf8_lossy(name)),
        }
    }
}

/// Whether a name is that of a container, or of something in it.
fn is_within(name: &str, container: &str) -> bool {
    let rest = name.strip_prefix(container.trim_end_matches('/'));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

impl Inputs {
    pub fn files(&self) -> impl Iterator<Item = DirEntry> {
        let entries = self.paths().flat_map(|path| self.entries(&path)).flatten();
        entries.filter(|entry| entry.file_type().is_file())
    }

    /// As [`Inputs::files`], without those that a manifest lists as hivetool's own.
    pub fn originals(&self) -> impl Iterator<Item = DirEntry> {
        self.paths().flat_map(|path| {
            let mut listed = Listed::default();
            self.entries(&path).flatten().filter(move |entry| {
                if entry.file_type().is_dir() {
                    read_manifests(entry, &mut listed);
                }
                entry.file_type().is_file()
                    && listed.reason_to_skip(&name_of(entry.path()), || None).is_none()
            })
        })
    }

    fn entries(&self, root: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<'_> {
        // Whole paths sort as their names do, and are compared without being parsed.
        let sorted =
            WalkDir::new(root).sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
        sorted.follow_links(true).into_iter().filter_entry(|entry| {
            let is_output = |folder| same_file::is_same_file(folder, entry.path()).unwrap_or(false);
            let is_excluded =
                entry.file_type().is_dir() && self.excluded.as_ref().is_some_and(is_output);
            !is_temporary(entry.file_name()) && !is_excluded
        })
    }

    /// Passes all that one input holds to a sink, in order, and counts its bytes in `progress`.
    pub fn walk(
        &self,
        input: &Input,
        wanted: Wanted,
        progress: &Cell<u64>,
        sink: &mut Sink,
    ) -> ControlFlow<()> {
        let within = input.address().map(|address| address.source);
        let search = Search {
            encoding: self.encoding,
            takes_positions: wanted == Wanted::GamesAndPositions,
            only_sheets: wanted == Wanted::Sheets,
            may_defer: within.is_none() && wanted != Wanted::Sheets,
            within,
        };
        let mut walker = Walker { search: &search, listed: Listed::default(), progress, sink };
        let path = input.path();
        let source = Source {
            is_named: true,
            is_alone: self.list.len() == 1,
            ..Source::found(&path.to_string_lossy())
        };
        match &input.content {
            Content::AtPath if !is_stdin(&path) && path.is_dir() => {
                self.entries(&path).try_for_each(|entry| walker.entry(entry))
            }
            _ if !search.wants(&source) => Continue(()),
            Content::Games(_) => Continue(()),
            Content::Bytes(bytes) => {
                walker.open(|opener| opener.open_file(&source, &mut Cursor::new(bytes)))
            }
            Content::AtPath if !input.is_pipe() => {
                walker.file(source, &path, fs::metadata(&path).map(|file| file.len()))
            }
            _ if search.only_sheets => Continue(()),
            Content::Reader(reader) => walker.stream(&source, &mut *lock(reader)),
            Content::AtPath if is_stdin(&path) => walker.stream(&source, &mut io::stdin()),
            Content::AtPath => match File::open(&path) {
                Ok(mut pipe) => walker.stream(&source, &mut pipe),
                Err(error) => (walker.sink)(source.unreadable(&error)),
            },
        }
    }
}

struct Walker<'a, 'b> {
    search: &'a Search,
    listed: Listed,
    progress: &'a Cell<u64>,
    sink: &'a mut Sink<'b>,
}

impl Walker<'_, '_> {
    fn entry(&mut self, entry: walkdir::Result<DirEntry>) -> ControlFlow<()> {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => return self.obstacle(&error),
        };
        if entry.file_type().is_dir() {
            read_manifests(&entry, &mut self.listed);
            return Continue(());
        }
        let source = Source::found(&name_of(entry.path()));
        let checksum = || File::open(entry.path()).and_then(Checksum::of).ok();
        if !self.search.wants(&source) {
            Continue(())
        } else if !entry.file_type().is_file() || source.is_shadow() {
            (self.sink)(source.skipped(SkipReason::NoGames))
        } else if let Some(reason) = self.listed.reason_to_skip(&source.name, checksum) {
            (self.sink)(source.skipped(reason))
        } else {
            self.file(
                source,
                entry.path(),
                entry.metadata().map(|file| file.len()).map_err(io::Error::from),
            )
        }
    }

    fn file(&mut self, source: Source, path: &Path, size: io::Result<u64>) -> ControlFlow<()> {
        let before = self.progress.get();
        self.open(|opener| match size {
            Ok(size) if opener.search.defers(&source, size) => {
                opener.defer(source, size, SmallContent::OnDisk(path.to_owned()))
            }
            _ => match File::open(path) {
                Ok(mut file) => opener.open_file(&source, &mut file),
                Err(error) => opener.report(&source, &error),
            },
        })?;
        self.progress.set(before + size.unwrap_or(0));
        Continue(())
    }

    fn stream(&mut self, source: &Source, stream: &mut dyn Read) -> ControlFlow<()> {
        self.open(|opener| opener.open_outermost(source, stream))
    }

    fn open(&mut self, open: impl FnOnce(&mut Opener) -> ControlFlow<()>) -> ControlFlow<()> {
        let meter = Meter::counting_in(self.progress);
        open(&mut Opener { search: self.search, meter: &meter, sink: self.sink })
    }

    /// A link that leads nowhere, or back, hides no game. A folder that cannot be listed may.
    fn obstacle(&mut self, error: &walkdir::Error) -> ControlFlow<()> {
        let path = error.path().unwrap_or(Path::new(""));
        let source = Source::found(&name_of(path));
        let is_dead_link = path.is_symlink() && !path.exists() && !source.promises_games();
        (self.sink)(match error.io_error().filter(|_| !is_dead_link) {
            Some(error) => source.unreadable(error),
            None => source.skipped(SkipReason::NoGames),
        })
    }
}

fn read_manifests(folder: &DirEntry, listed: &mut Listed) {
    for path in Purpose::ALL.map(|purpose| folder.path().join(purpose.manifest)) {
        if let Ok(text) =
            File::open(&path).and_then(|file| io::read_to_string(file.take(MAX_MANIFEST)))
        {
            listed.add(&name_of(&path), &text, folder.depth() == 0);
        }
    }
}

/// One spelling on every system keeps results comparable.
fn name_of(path: &Path) -> Cow<'_, str> {
    let name = path.to_string_lossy();
    if cfg!(windows) { name.replace('\\', "/").into() } else { name }
}
