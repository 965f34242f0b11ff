//! Where results go: standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use tempfile::NamedTempFile;

use super::console;
use crate::archive::TEMPORARY_PREFIX;

pub(super) struct Output {
    writer: BufWriter<Sink>,
    has_styles: bool,
}

/// Every error names it, and keeps its kind.
struct Sink {
    name: String,
    target: Target,
}

enum Target {
    Stdout {
        is_terminal: bool,
    },
    /// A pipe or a device, which cannot be replaced.
    Direct(File),
    Staged(NamedTempFile, PathBuf),
}

/// A new file in this folder, which readers of the folder pass over until it is renamed.
pub(super) fn staged_file(folder: &Path) -> io::Result<NamedTempFile> {
    let create = |path: &Path| File::create_new(path);
    tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, create)
}

pub(super) fn naming(name: impl std::fmt::Display) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{name}: {error}"))
}

impl Output {
    pub fn stdout() -> Self {
        let target = Target::Stdout { is_terminal: io::stdout().is_terminal() };
        let has_styles = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Self::new(Sink { name: "to standard output".into(), target }, has_styles)
    }

    pub fn file(path: &Path) -> io::Result<Self> {
        let target = Self::open(path).map_err(naming(path.display()))?;
        let has_styles = ColorChoice::global() == ColorChoice::Always;
        Ok(Self::new(Sink { name: path.display().to_string(), target }, has_styles))
    }

    fn new(sink: Sink, has_styles: bool) -> Self {
        Self { writer: BufWriter::with_capacity(64 << 10, sink), has_styles }
    }

    fn open(path: &Path) -> io::Result<Target> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|file| !file.is_file())
            || path.starts_with("/dev/") && path.is_symlink()
        {
            return File::options().append(true).open(path).map(Target::Direct);
        }
        // Through a link, it is the file behind it that is replaced.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let staged = staged_file(path.parent().unwrap_or(&path))?;
        if let Some(existing) = existing {
            staged.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Target::Staged(staged, path))
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.writer.get_ref().target, Target::Stdout { is_terminal: true })
    }

    /// Writes text for people, without its styles unless they are wanted.
    pub fn write_styled(&mut self, text: &str) -> io::Result<()> {
        if !self.has_styles {
            anstream::adapter::strip_str(text)
                .try_for_each(|part| self.write_all(part.as_bytes()))?;
        } else if self.is_terminal() {
            // This stream also speaks to the older Windows console.
            self.flush()?;
            console::clear_of_bar(|| anstream::stdout().write_all(text.as_bytes()))?;
        } else {
            self.write_all(text.as_bytes())?;
        }
        if self.is_terminal() { self.flush() } else { Ok(()) }
    }

    /// Puts the file in its place. An output that is dropped instead leaves nothing behind.
    pub fn finish(mut self) -> io::Result<()> {
        console::end_progress();
        self.flush()?;
        let Sink { name, target } = self.writer.into_parts().0;
        match target {
            Target::Staged(file, path) => {
                file.persist(path).map(drop).map_err(|e| naming(name)(e.error))
            }
            _ => Ok(()),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.target {
            Target::Stdout { is_terminal: true } => {
                console::clear_of_bar(|| io::stdout().write(bytes))
            }
            Target::Stdout { .. } => io::stdout().write(bytes),
            Target::Direct(file) => file.write(bytes),
            Target::Staged(file, _) => file.as_file_mut().write(bytes),
        };
        written.map_err(naming(&self.name))
    }

    fn flush(&mut self) -> io::Result<()> {
        match self.target {
            Target::Stdout { .. } => io::stdout().flush().map_err(naming(&self.name)),
            _ => Ok(()),
        }
    }
}
