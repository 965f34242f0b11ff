//! A manifest proves which files of a folder hivetool wrote, by the checksum of each.

use std::io::{self, Read, Write};
use std::path::{Component, Path};

use flate2::CrcReader;

/// What a folder is for: the name of its manifest, and that file's first line.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Purpose {
    pub manifest: &'static str,
    pub(super) heading: &'static str,
}

impl Purpose {
    pub const SITE: Self = Self {
        manifest: "hivetool-manifest.txt",
        heading: "hivetool site, version 1: the checksum, the length and the path of each file that it wrote",
    };
    pub const COPIES: Self = Self {
        manifest: ".hivetool-copies.txt",
        heading: "hivetool copies, version 1: the checksum, the length and the path of each copy, a tab, and its original",
    };

    pub const ALL: [Self; 2] = [Self::SITE, Self::COPIES];

    /// The entries of a manifest. `None` if the text is none of this kind.
    pub fn read(self, text: &str) -> Option<Vec<ManifestEntry>> {
        let mut lines = text.lines();
        (lines.next() == Some(self.heading))
            .then(|| lines.filter_map(ManifestEntry::read).collect())
    }

    pub fn is_that_of(self, folder: &Path) -> bool {
        folder.join(self.manifest).is_file()
    }
}

/// A line of the manifest.
#[derive(Clone, PartialEq)]
pub(crate) struct ManifestEntry {
    /// From the top of the folder, with `/` between its parts.
    pub path: String,
    pub checksum: Checksum,
    /// What the file was made from, or nothing.
    pub original: String,
}

/// The CRC-32 and the length of a file.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Checksum(String);

impl Checksum {
    pub fn of(content: impl Read) -> io::Result<Self> {
        Self::copying(content, &mut io::sink())
    }

    pub(super) fn copying(content: impl Read, to: &mut impl Write) -> io::Result<Self> {
        let mut reader = CrcReader::new(content);
        let length = io::copy(&mut reader, to)?;
        Ok(Self::new(reader.crc().sum(), length))
    }

    pub fn new(crc: u32, length: u64) -> Self {
        Self(format!("{crc:08x} {length}"))
    }
}

impl ManifestEntry {
    fn read(line: &str) -> Option<Self> {
        let (line, original) = line.split_once('\t').unwrap_or((line, ""));
        let (checksum, path) = line.split_at(line.match_indices(' ').nth(1)?.0);
        let path = path[1..].to_owned();
        let is_inside =
            Path::new(&path).components().all(|part| matches!(part, Component::Normal(_)));
        is_inside.then(|| Self {
            path,
            checksum: Checksum(checksum.into()),
            original: original.into(),
        })
    }

    pub(super) fn line(&self) -> String {
        let one_field = |text: &str| text.replace(['\t', '\r', '\n'], "?");
        let tab = if self.original.is_empty() { "" } else { "\t" };
        format!("{} {}{tab}{}\n", self.checksum.0, one_field(&self.path), one_field(&self.original))
    }
}
