//! Values that typed games take from outside their own lines: from the heading above them, and from
//! the top of their file.

use std::sync::Arc;

use compact_str::CompactString;

use super::typed::MAX_LOOKAHEAD;
use super::{Extent, NeedsMore, Splitter, TextWindow};
use crate::record::Date;
use crate::record::lexer::{IgnoredText, LineKind, NEAR, TextLine, typed_tags};
use crate::record::title::Title;

/// The values that may hold for a whole file.
const FILE_TAGS: [&str; 2] = ["Event", "Date"];

/// What a game gets unless it says otherwise.
#[derive(Clone, Debug, Default)]
pub(in crate::record) struct Defaults {
    pub title: Title,
    /// Names and values.
    pub tags: Vec<(&'static str, CompactString)>,
    /// The offset of the first line that the title is made of.
    pub title_start: usize,
}

impl Splitter {
    /// Notes an event and a date that stand at the top of the text, and nowhere else in it.
    pub(super) fn read_top(&mut self, window: TextWindow) -> Result<(), NeedsMore> {
        let mut tags = values_on_top(window.text);
        if !tags.is_empty() && window.text.len() < MAX_LOOKAHEAD {
            window.ask_for_more()?;
            for name in FILE_TAGS {
                let lines = TextLine::all(window.text).filter(|(_, line)| states(line, name));
                if tags.iter().any(|(own, _)| *own == name) && lines.take(2).count() > 1 {
                    tags.retain(|(own, _)| *own != name);
                }
            }
            self.file_tags = (!tags.is_empty()).then(|| tags.into());
        }
        self.has_read_top = true;
        Ok(())
    }

    /// Gives a typed game the values of the headings above it. A round alone heads a section, and
    /// holds until other text follows.
    pub(super) fn read_headings(&mut self, text: &str, extent: &mut Extent) {
        let mut title = Title::default();
        let mut title_start = extent.ignored_above;
        let mut has_heading = false;
        for (at, line) in TextLine::all(&text[..extent.ignored_above]) {
            match title_of(&line) {
                Some(read) => {
                    if read.round.is_some() {
                        let is_section = read.board.is_none() && read.players.is_none();
                        self.section_round = read.round.filter(|_| is_section);
                    }
                    title_start = if has_heading { title_start } else { at };
                    title = read.below(title);
                    has_heading = true;
                }
                None => {
                    // Names above a blank line may be those of the game before, unless this is the first.
                    let may_be_earlier = line.kind == LineKind::Blank
                        && title.players.is_some()
                        && self.previous.is_some()
                        && !self.has_names_in_headings;
                    let is_other_text = line.content.contains(char::is_alphanumeric);
                    if may_be_earlier || is_other_text {
                        title = Title::default();
                        title_start = extent.ignored_above;
                        has_heading = false;
                    }
                    self.section_round = self.section_round.filter(|_| !is_other_text);
                }
            }
        }
        if let Some(label) = Title::read(&text[extent.label.clone()]) {
            title = label.below(title);
            extent.label = 0..0;
        }
        self.has_heading = has_heading;
        self.has_names_in_headings |= title.players.is_some();
        self.set_defaults(extent, title, title_start);
    }

    pub(super) fn set_defaults(&self, extent: &mut Extent, mut title: Title, title_start: usize) {
        title.round = title.round.or(self.section_round);
        if title != Title::default() || self.file_tags.is_some() {
            let tags = self.file_tags.as_deref().unwrap_or_default().to_vec();
            extent.defaults = Some(Arc::new(Defaults { title, tags, title_start }));
        }
    }

    /// Whether a line directly below a game is the heading of the next one.
    pub(super) fn heads_next_game(&self, line: &TextLine) -> bool {
        title_of(line).is_some_and(|title| self.has_heading || title.players.is_none())
    }
}

pub(in crate::record) fn title_of(line: &TextLine) -> Option<Title> {
    let is_markdown_heading = line.content.starts_with("##");
    let may_be_title =
        matches!(line.kind, LineKind::Prose | LineKind::Doubtful) || is_markdown_heading;
    may_be_title.then(|| Title::read(line.content)).flatten()
}

/// The events and dates above the first name, result or move.
fn values_on_top(text: &str) -> Vec<(&'static str, CompactString)> {
    let mut found = Vec::new();
    for (_, line) in TextLine::all(&text[..text.floor_char_boundary(NEAR)]) {
        let tags =
            if line.kind == LineKind::TypedTags { typed_tags(line.content) } else { Vec::new() };
        match line.kind {
            LineKind::Blank | LineKind::Comment => {}
            // The date of a letter is not that of its games.
            LineKind::Prose
                if ["From:", "To:", "Subject:"]
                    .iter()
                    .any(|field| line.content.starts_with(field)) =>
            {
                return Vec::new();
            }
            LineKind::Prose | LineKind::Doubtful if is_bare_date(&line) => {
                found.push(("Date", line.content.into()));
            }
            LineKind::Prose if title_of(&line).is_none() => {}
            LineKind::TypedTags
                if tags.iter().all(|(name, _)| matches!(*name, "Event" | "Date" | "Site")) =>
            {
                let known = |(name, value): (&str, &str)| {
                    Some((FILE_TAGS.into_iter().find(|own| *own == name)?, value.into()))
                };
                found.extend(tags.into_iter().filter_map(known));
            }
            _ => break,
        }
    }
    found
}

fn is_bare_date(line: &TextLine) -> bool {
    IgnoredText::of(line) == IgnoredText::Date && line.content.parse::<Date>().is_ok()
}

fn states(line: &TextLine, name: &str) -> bool {
    match line.kind {
        LineKind::Tag(own) => own.eq_ignore_ascii_case(name),
        LineKind::TypedTags => typed_tags(line.content).iter().any(|(own, _)| *own == name),
        LineKind::Prose | LineKind::Doubtful => name == "Date" && is_bare_date(line),
        _ => false,
    }
}
