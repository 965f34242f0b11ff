//! A file that is dropped on the page, or a text that is pasted.

use serde::{Deserialize, Serialize};

use super::Study;
use super::board::BoardView;
use super::reply::{Answer, Call};
use crate::archive::{Entry, Summary};
use crate::notation::looks_like_position;
use crate::record::{Fault, Format, Record};
use crate::replay::Game;
use crate::review::words::fault_words;

const PASTED: &str = "the pasted text";

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ImportRequest {
    /// That of the file. A pasted text has none.
    name: Option<String>,
    /// If it came with other files, the name under which they are all kept.
    group: Option<String>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Imported {
    /// A single game or position is opened.
    board: Option<BoardView>,
    /// The games that have joined the list.
    added: usize,
    duplicates: usize,
    /// One for each game that is not valid.
    faults: Vec<String>,
    warnings: Vec<String>,
}

/// What a file holds.
#[derive(Default)]
pub(super) struct FileContents {
    valid: Vec<Game>,
    /// The legal part of its first invalid game.
    partial: Option<Game>,
    faults: Vec<String>,
    warnings: Vec<String>,
}

impl FileContents {
    pub fn into_first(self) -> Answer<Game> {
        let first = self.valid.into_iter().next().or(self.partial);
        Ok(first.ok_or_else(|| self.faults.join(" "))?)
    }
}

impl Study {
    /// The games join the list, unless a single one was pasted.
    pub(super) fn import(&self, request: ImportRequest, call: &Call<()>) -> Answer<Imported> {
        let ImportRequest { name, group } = request;
        let text = std::str::from_utf8(call.file).unwrap_or_default().trim();
        if !text.contains(['\n', ';']) && looks_like_position(text) {
            let board = Some(self.open_game(&self.read_start(text)?)?);
            return Ok(Imported { board, ..Imported::default() });
        }
        let FileContents { valid, partial, faults, warnings } =
            self.read_file(name.as_deref().unwrap_or(PASTED), call.file)?;
        let found = valid.len();
        let single = valid.first().or(partial.as_ref()).filter(|_| found <= 1 && group.is_none());
        let board = single.map(|game| self.open_game(game)).transpose()?;
        let imported = Imported { board, faults, warnings, ..Imported::default() };
        if name.is_none() && found <= 1 {
            return Ok(imported);
        }
        let added = self.add_games(group.or(name).as_deref().unwrap_or("Pasted"), valid)?;
        Ok(Imported { added, duplicates: found - added, ..imported })
    }

    pub(super) fn read_file(&self, name: &str, bytes: &[u8]) -> Answer<FileContents> {
        let mut contents = FileContents::default();
        let read = self.settings.archive.with_only(name, bytes.to_vec()).scan(
            |entry| {
                let game = entry.game().ok().or(entry.replayed).map(|game| entry.keep(game));
                let fault = entry.game().err().map(|fault| remark(entry, &fault_words(fault)));
                let warnings = entry.warnings().iter().map(|own| remark(entry, &own.to_string()));
                (game, fault, warnings.collect::<Vec<_>>())
            },
            |(game, fault, warnings)| {
                if fault.is_none() {
                    contents.valid.extend(game);
                } else if contents.partial.is_none() {
                    contents.partial = game.and_then(|game| self.legal_part(game));
                }
                contents.faults.extend(fault);
                contents.warnings.extend(warnings);
                Ok(())
            },
        );
        if read.is_ok_and(|summary| !is_no_record(&summary)) {
            return Ok(contents);
        }
        Err(format!("there is no game or position that hivetool reads in {name}").into())
    }

    /// It is read again, which numbers its pieces in the order placed.
    fn legal_part(&self, game: Game) -> Option<Game> {
        let mut game = game.refereed(self.rules());
        game.annotations.truncate(game.plies());
        game.to_text(Format::JsonLines).parse::<Record>().ok()?.replay(self.rules()).ok()
    }
}

fn is_no_record(summary: &Summary) -> bool {
    let fault = Fault::not_a_record();
    summary.faults.get(&(fault.status(), fault.code())) == Some(&summary.found())
}

/// A message with its game. Its last piece of advice is cut off if that is a flag, as the page has none.
fn remark(entry: &Entry, message: &str) -> String {
    let parts = message.rsplit_once(", or ").filter(|(_, advice)| advice.contains(" --"));
    let message = parts.map_or(message, |(rest, _)| rest);
    let remark = format!("{}: {message}", entry.origin());
    remark.trim_start_matches(&format!("{PASTED}#1: ")).to_owned()
}
