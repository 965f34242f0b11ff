//! Where results go: standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};

use super::console;
use crate::render::Page;
use crate::store::{Replacement, naming};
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
    Staged(Replacement),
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
        let is_device = fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir());
        if is_device || path.starts_with("/dev/") && path.is_symlink() {
            return File::options().append(true).open(path).map(OutputTarget::Direct);
        }
        Replacement::of(path).map(OutputTarget::Staged)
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
            OutputTarget::Staged(file) => file.finish().map_err(naming(name)),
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
            OutputTarget::Staged(file) => file.file().write(bytes),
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
