//! The saved studies: a PGN file for each.

use std::fs;
use std::io;
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use serde::Serialize;

use super::Study;
use super::folder::{DELETED, STUDIES, stem_of};
use super::reply::Answer;
use crate::record::Record;
use crate::replay::Game;
use crate::text::lock;

/// A study's file, as it was last read or written.
#[derive(Clone)]
pub(super) struct SavedFile {
    pub name: String,
    bytes: Arc<[u8]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct StudyRow {
    name: String,
    title: String,
    /// A file without a valid game has none.
    plies: Option<usize>,
    /// In seconds since 1970.
    changed: f64,
}

/// A study without a title or players is called after its file, as in `Study 3`.
pub(super) fn title_of(game: &Game, file: Option<&str>) -> String {
    let named = || game.players_in_words().or(game.event().map(String::from));
    let title = game.tag("Title").map(String::from).or_else(named);
    title.unwrap_or_else(|| file.map_or("Study".into(), title_of_file))
}

fn title_of_file(name: &str) -> String {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).replace('-', " ")
}

impl Study {
    /// The first game of a study, and its file if that can be replaced. A file that is not as hivetool
    /// writes it might lose something if it were written again.
    pub(super) fn read_study(&self, name: &str) -> Answer<(Game, Option<SavedFile>)> {
        let bytes = self.folder.read(STUDIES, name)?;
        let text = std::str::from_utf8(&bytes).unwrap_or_default();
        let game = text.parse::<Record>().and_then(|record| record.replay(self.rules()));
        let is_own =
            |game: &Game| game.to_exact_pgn().split_whitespace().eq(text.split_whitespace());
        match game.ok().filter(is_own) {
            Some(game) => {
                Ok((game, Some(SavedFile { name: name.to_owned(), bytes: bytes.into() })))
            }
            None => Ok((self.read_file(name, &bytes)?.into_first()?, None)),
        }
    }

    pub(super) fn is_unchanged(&self, file: &SavedFile) -> bool {
        self.folder.read(STUDIES, &file.name).is_ok_and(|bytes| *bytes == *file.bytes)
    }

    /// Replaces the `old` file, which follows a new title. If somebody else has changed that file, it
    /// stays, and a new one is made. Says whether it stayed.
    pub(super) fn write_study(
        &self,
        text: &str,
        [old_title, title]: [&str; 2],
        old: Option<&SavedFile>,
    ) -> io::Result<(SavedFile, bool)> {
        let writer = self.folder.writer()?;
        let own = old.filter(|old| self.is_unchanged(old));
        let name = match own.filter(|_| stem_of(old_title) == stem_of(title)) {
            Some(own) => own.name.clone(),
            None => writer.free_name(STUDIES, &format!("{}.pgn", stem_of(title))),
        };
        writer.write(STUDIES, &name, text)?;
        if let Some(renamed) = own.filter(|own| own.name != name) {
            // If the old file cannot be removed, the study is saved all the same.
            let _ = self.folder.file(STUDIES, &renamed.name).and_then(fs::remove_file);
        }
        Ok((SavedFile { name, bytes: text.as_bytes().into() }, old.is_some() && own.is_none()))
    }

    /// The latest first.
    pub(super) fn studies(&self, (): ()) -> Answer<Vec<StudyRow>> {
        let describe = |name: String| {
            let changed =
                self.folder.file(STUDIES, &name).and_then(|path| path.metadata()?.modified());
            let changed = changed.ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
            let game = self.read_study(&name).ok().map(|(game, _)| game);
            StudyRow {
                title: game
                    .as_ref()
                    .map_or(title_of_file(&name), |game| title_of(game, Some(&name))),
                plies: game.as_ref().map(Game::plies),
                changed: changed.map_or(0.0, |time| time.as_secs_f64()),
                name,
            }
        };
        let mut rows: Vec<_> =
            self.folder.names(STUDIES, ".pgn").into_iter().map(describe).collect();
        rows.sort_by(|a, b| b.changed.total_cmp(&a.changed));
        Ok(rows)
    }

    /// The name of the latest study with this title.
    pub(super) fn study_titled(&self, title: &str) -> Option<String> {
        self.studies(()).ok()?.into_iter().find(|row| row.title == title).map(|row| row.name)
    }

    /// Gives the name by which it can be restored.
    pub(super) fn delete_study(&self, name: String) -> Answer<String> {
        let mut boards = lock(&self.boards);
        let deleted = self.folder.writer()?.transfer(STUDIES, &name, DELETED)?;
        boards.forget_file(&name);
        Ok(deleted)
    }

    /// Gives the name that it has again.
    pub(super) fn restore_study(&self, name: String) -> Answer<String> {
        Ok(self.folder.writer()?.transfer(DELETED, &name, STUDIES)?)
    }
}
