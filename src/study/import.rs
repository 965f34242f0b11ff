//! A file that is dropped on the page, or a text that is pasted.

use serde::Deserialize;
use serde_json::json;

use super::Study;
use super::place::Document;
use super::reply::{Answer, Refusal};
use crate::archive::{Entry, Summary};
use crate::notation::looks_like_position;
use crate::record::Fault;
use crate::render::account;
use crate::replay::{Game, Start};
use crate::review::words::fault_sentence;
use crate::rules::Variant;
use crate::text::counted;

const SHOWN_REMARKS: usize = 10;

#[derive(Deserialize)]
pub(super) struct ImportRequest {
    pub name: String,
    /// Whether it came with other files.
    pub is_one_of_many: bool,
}

/// What a file holds.
#[derive(Default)]
pub(super) struct Imported {
    pub valid: Vec<Game>,
    /// The legal part of its first invalid game.
    partial: Option<Game>,
    /// Faults and warnings.
    pub remarks: Vec<String>,
}

impl Study {
    /// One game or position is only opened. Several games join the library.
    pub(super) fn import(&self, request: ImportRequest, bytes: &[u8]) -> Answer {
        let ImportRequest { name, is_one_of_many } = request;
        let text = std::str::from_utf8(bytes).unwrap_or_default().trim();
        if !text.contains(['\n', ';']) && looks_like_position(text) {
            let game = Start::parse(text, Variant::FULL, self.rules())?.to_game(self.rules());
            return Ok(json!({"document": Document::of(&game), "remarks": []}));
        }
        let Imported { valid, partial, mut remarks } = self.read_file(&name, bytes)?;
        if valid.len() <= 1 && !is_one_of_many {
            let document = valid.first().or(partial.as_ref()).map(Document::of);
            return Ok(json!({"document": document, "remarks": remarks}));
        }
        let found = valid.len();
        let added = self.library.write().add_new(valid);
        let copies = match found - added {
            0 => String::new(),
            copies => format!(", and left out {}", counted(copies as u64, "duplicate")),
        };
        remarks.insert(0, format!("Added {} of {name}{copies}.", counted(added as u64, "game")));
        Ok(json!({"added": true, "remarks": remarks}))
    }

    pub(super) fn read_file(&self, name: &str, bytes: &[u8]) -> Result<Imported, Refusal> {
        let mut imported = Imported::default();
        let read = self.settings.archive.with_only(name, bytes.to_vec()).scan(
            |entry| {
                let game = entry.game().ok().or(entry.replayed).map(|game| entry.keep(game));
                (game, entry.game().is_ok(), remarks_on(entry))
            },
            |(game, is_valid, remarks)| {
                if is_valid {
                    imported.valid.extend(game);
                } else if imported.partial.is_none() {
                    imported.partial = game.map(|game| self.legal_part(game));
                }
                let room = SHOWN_REMARKS.saturating_sub(imported.remarks.len());
                imported.remarks.extend(remarks.into_iter().take(room));
                Ok(())
            },
        );
        let summary = read.ok().filter(|summary| !is_no_record(summary));
        let summary = summary
            .ok_or_else(|| format!("{name} holds no game or position that hivetool reads"))?;
        let bad_games = account::bad_games(&summary).filter(|_| summary.found() > 1);
        imported.remarks.extend(bad_games.map(|games| format!("Left out {games}.")));
        Ok(imported)
    }

    fn legal_part(&self, game: Game) -> Game {
        let mut game = game.refereed(self.rules());
        game.annotations.truncate(game.plies());
        game
    }
}

fn is_no_record(summary: &Summary) -> bool {
    let fault = Fault::not_a_record();
    summary.faults.get(&(fault.status(), fault.code())) == Some(&summary.found())
}

fn remarks_on(entry: &Entry) -> Vec<String> {
    let fault = entry.game().err().map(fault_sentence);
    let warnings = entry.warnings().iter().map(|warning| format!("{warning} [{}]", warning.code()));
    fault
        .into_iter()
        .chain(warnings)
        .map(|remark| format!("{}: {remark}", entry.origin()))
        .collect()
}
