//! Tells the progress bar how far the reading of an input has come.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};

/// Counts the place in the input and not the bytes read, as a zip has some read twice and some never.
pub(super) struct ProgressReader<'a, R> {
    input: R,
    progress: &'a Cell<u64>,
    /// The bytes of the inputs before this one.
    before: u64,
}

impl<'a, R> ProgressReader<'a, R> {
    pub fn new(input: R, progress: &'a Cell<u64>) -> Self {
        Self { input, progress, before: progress.get() }
    }
}

impl<R: Read> Read for ProgressReader<'_, R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(into)?;
        self.progress.update(|bytes| bytes + count as u64);
        Ok(count)
    }
}

impl<R: Seek> Seek for ProgressReader<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = self.input.seek(to)?;
        self.progress.set(self.before + position);
        Ok(position)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::ops::ControlFlow::Continue;

    use super::*;
    use crate::archive::Archive;

    #[test]
    fn progress_follows_the_members_of_a_large_zip() {
        const MEMBERS: u64 = 3_000;
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut writer = zip::ZipWriter::new(file.as_file());
        let stored = zip::write::SimpleFileOptions::default()
            .compression_method(zip::CompressionMethod::Stored);
        for number in 0..MEMBERS {
            writer.start_file(format!("{number:04}"), stored).unwrap();
            writer.write_all(&[b'x'; 966]).unwrap();
        }
        let size = writer.finish().unwrap().metadata().unwrap().len();
        let progress = Cell::new(0);
        let mut seen = 0;
        let _ = Archive::new([file.path(); 2]).walk(&progress, &mut |_| {
            let done = seen / MEMBERS * size + (seen % MEMBERS + 1) * 1_000;
            assert!((done..done + 70_000).contains(&progress.get()), "member {seen}");
            seen += 1;
            Continue(())
        });
        assert_eq!(seen, 2 * MEMBERS);
        assert_eq!(progress.get(), 2 * size);
    }
}
