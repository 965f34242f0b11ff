//! Where results go: standard output, or a file that appears whole or not at all.

use std::ffi::OsStr;
use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use tempfile::NamedTempFile;

use super::console;
use super::interrupt::{self, Guard};
use crate::archive::TEMPORARY_PREFIX;
use crate::render::Page;
use crate::text::count_bytes;

pub(super) struct Output {
    writer: BufWriter<OutputSink>,
    has_styles: bool,
}

/// Every error names it, and keeps its kind.
struct OutputSink {
    name: String,
    target: OutputTarget,
}

enum OutputTarget {
    Stdout {
        is_terminal: bool,
    },
    /// A pipe or a device, which cannot be replaced.
    Direct(File),
    Staged {
        file: NamedTempFile,
        path: PathBuf,
        _guard: Guard,
    },
}

/// A new file in this folder, which readers of the folder pass over until it is renamed.
/// Ctrl-C removes it while the guard lives.
pub(super) fn staged_file(folder: &Path) -> io::Result<(Guard, NamedTempFile)> {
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

pub(super) fn naming(name: impl std::fmt::Display) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{name}: {error}"))
}

impl Output {
    pub fn stdout() -> Self {
        let target = OutputTarget::Stdout { is_terminal: io::stdout().is_terminal() };
        let has_styles = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Self::new(OutputSink { name: "to standard output".into(), target }, has_styles)
    }

    pub fn file(path: &Path) -> io::Result<Self> {
        let target = Self::open(path).map_err(naming(path.display()))?;
        let has_styles = ColorChoice::global() == ColorChoice::Always;
        Ok(Self::new(OutputSink { name: path.display().to_string(), target }, has_styles))
    }

    fn new(sink: OutputSink, has_styles: bool) -> Self {
        Self { writer: BufWriter::with_capacity(64 << 10, sink), has_styles }
    }

    fn open(path: &Path) -> io::Result<OutputTarget> {
        let existing = existing_file(path)?;
        if existing.as_ref().is_some_and(|file| !file.is_file())
            || path.starts_with("/dev/") && path.is_symlink()
        {
            return File::options().append(true).open(path).map(OutputTarget::Direct);
        }
        if let Some(existing) = &existing {
            check_replaceable(path, existing)?;
        }
        // Through a link, it is the file behind it that is replaced.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let (guard, file) = staged_file(path.parent().unwrap_or(&path))?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(OutputTarget::Staged { file, path, _guard: guard })
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.writer.get_ref().target, OutputTarget::Stdout { is_terminal: true })
    }

    /// Writes text for people, without its styles unless they are wanted.
    pub fn write_styled(&mut self, text: &str) -> io::Result<()> {
        if !self.has_styles {
            let (styled, plain) = text.split_at(styled_length(text));
            let mut parts = anstream::adapter::strip_str(styled).chain([plain]);
            parts.try_for_each(|part| self.write_all(part.as_bytes()))?;
        } else if self.is_terminal() {
            // This stream also speaks to the older Windows console.
            self.flush()?;
            console::clear_of_bar(|| anstream::stdout().write_all(text.as_bytes()))?;
        } else {
            self.write_all(text.as_bytes())?;
        }
        if self.is_terminal() { self.flush() } else { Ok(()) }
    }

    pub fn write_page(&mut self, page: &Page) -> io::Result<()> {
        self.write_all(page.document().as_bytes())
    }

    /// Puts the file in its place. An output that is dropped instead leaves nothing behind.
    pub fn finish(mut self) -> io::Result<()> {
        console::end_progress();
        self.flush()?;
        let OutputSink { name, target } = self.writer.into_parts().0;
        match target {
            OutputTarget::Staged { file, path, _guard } => {
                file.persist(path).map(drop).map_err(|e| naming(name)(e.error))
            }
            _ => Ok(()),
        }
    }
}

/// How much of a text may have something to strip. A long list has styles only in its heading, and
/// stripping is slow.
fn styled_length(text: &str) -> usize {
    const ESCAPE: u8 = 0x1b;
    let last_style = memchr::memrchr(ESCAPE, text.as_bytes());
    let end = last_style.map_or(Some(0), |at| Some(at + text[at..].find('\n')?));
    let is_control = |byte: u8| byte.is_ascii_control() & (byte != b'\n');
    end.filter(|&end| count_bytes(&text.as_bytes()[end..], is_control) == 0).unwrap_or(text.len())
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Write for OutputSink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.target {
            OutputTarget::Stdout { is_terminal: true } => {
                console::clear_of_bar(|| io::stdout().write(bytes))
            }
            OutputTarget::Stdout { .. } => io::stdout().write(bytes),
            OutputTarget::Direct(file) => file.write(bytes),
            OutputTarget::Staged { file, .. } => file.as_file_mut().write(bytes),
        };
        written.map_err(naming(&self.name))
    }

    fn flush(&mut self) -> io::Result<()> {
        match self.target {
            OutputTarget::Stdout { .. } => io::stdout().flush().map_err(naming(&self.name)),
            _ => Ok(()),
        }
    }
}
