//! The data folder. A file in it is only replaced by a whole new one, or added to, so a crash costs no
//! work. Several servers can share it.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::store::TEMPORARY_PREFIX;
use crate::text::quoted;

pub(super) const STUDIES: &str = "studies";
pub(super) const GAMES: &str = "games";
pub(super) const DELETED: &str = "deleted";
const LONGEST_STEM: usize = 50;

pub(super) struct DataFolder(PathBuf);

/// While it lives, no other server or request writes to the folder.
pub(super) struct Writer<'a> {
    folder: &'a DataFolder,
    _lock: File,
}

impl DataFolder {
    pub fn new(path: &Path) -> Self {
        Self(path.to_owned())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The files of a subfolder that have this extension, in the order of their names.
    pub fn names(&self, part: &str, extension: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.join(part)).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let is_wanted = |name: &String| {
            name.to_lowercase().ends_with(extension) && self.file(part, name).is_ok()
        };
        let mut names: Vec<_> = names.filter(is_wanted).collect();
        names.sort();
        names
    }

    /// The path of a file in a subfolder. No name leads out of that, and neither does a link.
    pub fn file(&self, part: &str, name: &str) -> io::Result<PathBuf> {
        let path = self.0.join(part).join(name);
        let is_plain = Path::new(name).file_name().is_some_and(|own| own == name);
        if is_plain && fs::symlink_metadata(&path).is_ok_and(|file| file.is_file()) {
            return Ok(path);
        }
        Err(io::Error::new(io::ErrorKind::NotFound, format!("there is no file {}", quoted(name))))
    }

    pub fn read(&self, part: &str, name: &str) -> io::Result<Vec<u8>> {
        fs::read(self.file(part, name)?)
    }

    /// A file that is missing counts as empty.
    pub fn read_lines(&self, part: &str, name: &str) -> io::Result<String> {
        match self.read(part, name) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
            bytes => Ok(String::from_utf8_lossy(&bytes?).into_owned()),
        }
    }

    pub fn writer(&self) -> io::Result<Writer<'_>> {
        fs::create_dir_all(&self.0)?;
        let lock = File::create(self.0.join("lock"))?;
        lock.lock()?;
        Ok(Writer { folder: self, _lock: lock })
    }
}

impl Writer<'_> {
    fn subfolder(&self, part: &str) -> io::Result<PathBuf> {
        let path = self.folder.0.join(part);
        fs::create_dir_all(&path).map(|()| path)
    }

    pub fn write(&self, part: &str, name: &str, text: &str) -> io::Result<()> {
        let folder = self.subfolder(part)?;
        // Under the lock one name is enough, so a crash leaves one such file at most.
        let staged = folder.join(format!("{TEMPORARY_PREFIX}study"));
        let mut file = File::create(&staged)?;
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        drop(file);
        fs::rename(staged, folder.join(name))
    }

    /// Adds lines to a file. One that a crash has cut off stays a line of its own.
    pub fn append(&self, part: &str, name: &str, lines: &str) -> io::Result<()> {
        let path = self.subfolder(part)?.join(name);
        let mut file = File::options().read(true).append(true).create(true).open(path)?;
        let mut last = [b'\n'];
        if file.seek(SeekFrom::End(-1)).is_ok() {
            file.read_exact(&mut last)?;
        }
        file.write_all([if last == *b"\n" { "" } else { "\n" }, lines].concat().as_bytes())?;
        file.sync_data()
    }

    /// Moves a file to another subfolder, and gives its name there.
    pub fn transfer(&self, from: &str, name: &str, to: &str) -> io::Result<String> {
        let path = self.folder.file(from, name)?;
        let new = if self.is_free(to, name) { name.to_owned() } else { self.free_name(to, name) };
        fs::rename(path, self.subfolder(to)?.join(&new)).map(|()| new)
    }

    /// The name with a number before its extension, which also avoids those that Windows reserves.
    pub fn free_name(&self, part: &str, name: &str) -> String {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let mut names = (1..=u32::MAX).map(|number| format!("{stem}-{number}.{extension}"));
        names.find(|name| self.is_free(part, name)).unwrap_or_default()
    }

    fn is_free(&self, part: &str, name: &str) -> bool {
        fs::symlink_metadata(self.folder.0.join(part).join(name)).is_err()
    }
}

/// The words of a title, as any system takes them for the name of a file.
pub(super) fn stem_of(title: &str) -> String {
    let words =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").chars().take(LONGEST_STEM).collect();
    if stem.is_empty() { "Study".into() } else { stem }
}
