//! A folder with one file for each game. Nothing in it is replaced, and no game is written twice.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::conversion::ConvertedGame;
use super::{Failure, overlap};
use crate::archive::Archive;
use crate::record::Format;
use crate::store::{Checksum, naming, staged_file};

pub(super) struct GameFiles<'a> {
    folder: &'a Path,
    format: Format,
    /// How many files with each content were there before, and stand for no game of this run yet.
    earlier: HashMap<Checksum, u64>,
    /// How many games had their file already.
    pub kept: u64,
}

impl<'a> GameFiles<'a> {
    pub fn open(folder: &'a Path, format: Format, archive: &mut Archive) -> Result<Self, Failure> {
        overlap::make_folder(folder, archive, is_numbered)?;
        let mut earlier = HashMap::new();
        for entry in folder.read_dir().map_err(naming(folder.display()))? {
            let path = entry.map_err(naming(folder.display()))?.path();
            if path.extension() == Some(format.extension().as_ref()) && path.is_file() {
                let checksum = File::open(&path).and_then(Checksum::of);
                checksum
                    .into_iter()
                    .for_each(|checksum| *earlier.entry(checksum).or_default() += 1);
            }
        }
        Ok(Self { folder, format, earlier, kept: 0 })
    }

    pub fn add(&mut self, game: ConvertedGame) -> io::Result<()> {
        let text = self.format.preamble(1) + &game.text;
        if !self.earlier.is_empty()
            && let Some(count @ 1..) = self.earlier.get_mut(&Checksum::of(text.as_bytes())?)
        {
            *count -= 1;
            self.kept += 1;
            return Ok(());
        }
        self.write(&format!("{:05}-{}", game.number, game.file_stem), &text)
            .map_err(naming(self.folder.display()))
    }

    /// Writes a new file whole. A name that is taken gets a number.
    fn write(&self, stem: &str, text: &str) -> io::Result<()> {
        let (_guard, mut file) = staged_file(self.folder)?;
        file.write_all(text.as_bytes())?;
        for copy in 1.. {
            let suffix = if copy == 1 { String::new() } else { format!("-{copy}") };
            let name = format!("{stem}{suffix}.{}", self.format.extension());
            match file.persist_noclobber(self.folder.join(name)) {
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                    file = taken.file
                }
                saved => return saved.map(drop).map_err(|failure| failure.error),
            }
        }
        Ok(())
    }
}

/// Whether a file is named as those of an earlier run are.
fn is_numbered(name: &OsStr) -> bool {
    let number = name.to_str().and_then(|name| name.split_once('-')).unwrap_or_default().0;
    number.len() >= 5 && number.bytes().all(|byte| byte.is_ascii_digit())
}
