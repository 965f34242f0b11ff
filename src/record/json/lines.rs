//! Reads hivetool's own JSON Lines. Users store these, so version 1 must always be read.

use serde::Deserialize;

use super::{JsonField, parse};
use crate::record::fields::ResultFields;
use crate::record::{Annotation, Fault, Record, Span};
use crate::text::quoted;

pub(super) const FORMAT: &str = "hivetool-game";
pub(super) const VERSION: i64 = 1;

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct JsonLinesGame<'a> {
    version: JsonField<'a>,
    variant: JsonField<'a>,
    white: JsonField<'a>,
    black: JsonField<'a>,
    white_rating: JsonField<'a>,
    black_rating: JsonField<'a>,
    date: JsonField<'a>,
    site: JsonField<'a>,
    event: JsonField<'a>,
    result: JsonField<'a>,
    ending: JsonField<'a>,
    double_forfeit: JsonField<'a>,
    /// This key and the next two come from `export --rows games`.
    recorded_result: JsonField<'a>,
    forfeit: JsonField<'a>,
    played: JsonField<'a>,
    moves: JsonField<'a>,
    tags: JsonField<'a>,
    side_lines: Option<Vec<JsonSideLine<'a>>>,
    comments: Option<Vec<JsonAnnotation<'a>>>,
    marks: Option<Vec<JsonAnnotation<'a>>>,
    commands: Option<Vec<JsonAnnotation<'a>>>,
}

/// Side lines are a flat list, so that deeply nested lines do not make deeply nested JSON.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct JsonSideLine<'a> {
    parent: JsonField<'a>,
    ply: JsonField<'a>,
    moves: Vec<JsonField<'a>>,
    comments: Option<Vec<JsonAnnotation<'a>>>,
    marks: Option<Vec<JsonAnnotation<'a>>>,
    commands: Option<Vec<JsonAnnotation<'a>>>,
}

#[derive(Deserialize)]
struct JsonAnnotation<'a> {
    #[serde(borrow)]
    ply: JsonField<'a>,
    text: String,
}

pub(super) fn read(text: &str, record: &mut Record) -> Result<(), Fault> {
    let game: JsonLinesGame = parse(text)?;
    if game.version.integer() != Some(VERSION) {
        let version = quoted(game.version.raw());
        let message =
            format!("version {version} of this format is unknown; a newer hivetool may read it");
        return Err(game.version.fault(message, text));
    }
    game.read(text, record)
}

/// Reads a row of `export --rows games`, which has the same keys.
pub(super) fn read_row(text: &str, record: &mut Record) -> Result<(), Fault> {
    parse::<JsonLinesGame>(text)?.read(text, record)
}

/// Reads an object of tags.
pub(in crate::record) fn read_tags(json: &str, span: Span, record: &mut Record) {
    let tags: JsonField = serde_json::from_str(json).unwrap_or_default();
    for (name, field) in tags.entries() {
        record.set_foreign_tag(&name, &field.text(), span.clone());
    }
}

impl<'a> JsonLinesGame<'a> {
    fn read(self, text: &str, record: &mut Record) -> Result<(), Fault> {
        self.variant.read_as_variant(text, record)?;
        let known = [
            ("White", self.white),
            ("Black", self.black),
            ("WhiteElo", self.white_rating),
            ("BlackElo", self.black_rating),
            ("Date", self.date),
            ("Site", self.site),
            ("Event", self.event),
        ];
        for (name, field) in known {
            field.read_as_tag(name, text, record);
        }
        read_tags(&self.tags.text(), self.tags.span(text), record);
        match self.moves.items() {
            Some(plies) => {
                for ply in plies {
                    record.push_text(&ply.text(), ply.span(text))?;
                }
            }
            None if self.moves.is_present() => self.moves.read_as_moves(text, record)?,
            None => return Err(self.version.fault("this game has no `moves`", text)),
        }
        read_annotations([self.marks, self.commands, self.comments], None, record);
        for side_line in self.side_lines.into_iter().flatten() {
            side_line.read(text, record)?;
        }
        let value = |field: JsonField<'a>| {
            field.is_present().then(|| (field.raw().to_owned(), field.span(text)))
        };
        record.read_result_fields(ResultFields {
            result: value(self.result),
            recorded_result: value(self.recorded_result),
            ending: value(self.ending),
            is_forfeit: self.forfeit.raw() == "true",
        })?;
        if let Some((played, span)) = value(self.played) {
            record.read_played(&played, span);
        }
        record.header.is_double_forfeit |= self.double_forfeit.raw() == "true";
        Ok(())
    }
}

impl JsonSideLine<'_> {
    fn read(self, text: &str, record: &mut Record) -> Result<(), Fault> {
        let parent = self.parent.integer().and_then(|number| usize::try_from(number).ok());
        let parent = parent.filter(|&number| number < record.branches.len());
        if self.parent.is_present() && parent.is_none() {
            return Err(self.parent.fault("this is not the number of an earlier side line", text));
        }
        let ply = self.ply.integer().and_then(|ply| usize::try_from(ply).ok()).unwrap_or(0);
        let branch = Some(record.start_side_line(parent, ply, self.ply.span(text))?);
        for ply in self.moves {
            record.push_to(branch, &ply.text(), ply.span(text))?;
        }
        read_annotations([self.marks, self.commands, self.comments], branch, record);
        Ok(())
    }
}

fn read_annotations(
    lists: [Option<Vec<JsonAnnotation>>; 3],
    branch: Option<usize>,
    record: &mut Record,
) {
    let first = branch.map_or(0, |number| record.branches[number].ply - 1);
    let last = record.plies_of(branch);
    let placed = |note: JsonAnnotation| {
        (note.ply.integer().unwrap_or(0).clamp(first as i64, last as i64) as usize, note.text)
    };
    let [marks, commands, comments] = lists.map(|list| list.into_iter().flatten().map(placed));
    let annotations = record.annotations_of(branch);
    for (ply, text) in marks {
        let mark = text.parse().ok().filter(|_| ply > first);
        annotations.push(ply, mark.map_or(Annotation::Comment(text), Annotation::Mark));
    }
    for (ply, text) in commands {
        annotations.push_comment(ply, &format!("[{text}]"));
    }
    for (ply, text) in comments {
        annotations.push(ply, Annotation::Comment(text));
    }
}
