//! The file to which `match --save` adds each game as it ends.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::options::{check_extension, own_format};
use super::{Failure, overlap};
use crate::archive::{Archive, Entry, Error, Purpose};
use crate::input::is_plain_text;
use crate::record::{Audience, Extent, Format, Round, is_closing_word};
use crate::replay::Game;
use crate::store::{Appender, naming};

pub(super) struct GameLog<'a> {
    path: &'a Path,
    format: Format,
    /// How many games the file has.
    games: u64,
    /// The highest round that it had before the match.
    last_round: u64,
    /// What must stand between its end and a new game.
    line_end: &'static str,
    file: Option<Appender>,
}

impl<'a> GameLog<'a> {
    /// Refuses a file that new games would spoil, or in which they would be lost. Nothing is written yet.
    pub fn check(path: &'a Path, openings: &Archive) -> Result<Self, Failure> {
        let refuse =
            |reason: &str| Failure::of_flag("--save", format!("{}: {reason}", path.display()));
        check_extension("--save", path)?;
        let format = match path.extension().and_then(own_format) {
            None | Some("pgn") => Format::Pgn,
            Some("uhp") => Format::Uhp,
            Some("sgf") => Format::Sgf,
            Some("jsonl") => Format::JsonLines,
            Some(_) => return Err(refuse("games are saved as .pgn, .uhp, .sgf or .jsonl")),
        };
        let mut log = Self { path, format, games: 0, last_round: 0, line_end: "", file: None };
        if path.is_file() && overlap::is_read(openings, path) {
            return Err(refuse(
                "it is among the openings, and an input is never replaced or changed",
            ));
        } else if path.is_file() {
            log.follow().map_err(|reason| refuse(&format!("{reason}; name another file")))?;
        }
        Ok(log)
    }

    /// Takes up where the file ends, or says why not.
    fn follow(&mut self) -> Result<(), String> {
        let (start, end) = ends_of(self.path).map_err(|error| error.to_string())?;
        let is_blank = start == end
            && String::from_utf8_lossy(&start).trim_start_matches('\u{feff}').trim().is_empty();
        if is_blank {
            return Ok(());
        }
        let other_format =
            || format!("it is not a plain .{} file of games", self.format.extension());
        if !is_plain_text(&start) {
            return Err(other_format());
        }
        let ends_line = end.ends_with(b"\n");
        let describe = |entry: &Entry| {
            let round = entry.replayed.and_then(|game| game.header.round());
            (entry.extent.and_then(Extent::format), round, self.is_whole(entry, ends_line))
        };
        let (mut games, mut last_round, mut is_own_format, mut is_whole) = (0, 0, true, true);
        let read = Archive::new([self.path]).with_purpose(Purpose::Checking).scan(
            describe,
            |(format, round, whole)| {
                games += 1;
                is_own_format &= format.is_none_or(|format| format == self.format)
                    && (format.is_some() || games > 1);
                is_whole = whole;
                if let Some(Round::Number(round)) = round {
                    last_round = last_round.max(round.into());
                }
                Ok(())
            },
        );
        match read {
            Err(Error::NoGames) => return Err(other_format()),
            Err(error) => return Err(error.to_string()),
            Ok(_) if !is_own_format => return Err(other_format()),
            Ok(_) if !is_whole => return Err("it ends inside a game".into()),
            Ok(_) => {}
        }
        (self.games, self.last_round) = (games, last_round);
        self.line_end = if ends_line { "" } else { "\n" };
        Ok(())
    }

    /// Whether a game that ends the file is written to its end.
    fn is_whole(&self, entry: &Entry, ends_line: bool) -> bool {
        let text = entry.text.trim_end();
        let last_word = text.split_whitespace().next_back().unwrap_or_default();
        let may_end_here = |game: &Game| {
            game.board_result.is_some()
                || game.recorded_result.is_none() && game.plies() > 0 && ends_line
        };
        match self.format {
            Format::Pgn => is_closing_word(last_word) || entry.game().is_ok_and(may_end_here),
            Format::Sgf => text.ends_with(')'),
            Format::JsonLines => text.ends_with('}') && (ends_line || entry.game().is_ok()),
            Format::Uhp => ends_line || entry.game().is_ok() && entry.warnings().is_empty(),
        }
    }

    /// The number in the file of the game with this number in the match. Both count from 1.
    pub fn round_of(&self, number: u64) -> u64 {
        self.last_round + number
    }

    pub fn open(&mut self) -> io::Result<&mut Appender> {
        let file = self.file.take().map_or_else(|| Appender::open(self.path), Ok);
        Ok(self.file.insert(file.map_err(naming(self.path.display()))?))
    }

    pub fn add(&mut self, game: &Game, number: u64) -> io::Result<()> {
        let mut game = game.clone();
        game.header
            .replace_tag("Round", &self.round_of(number).to_string())
            .map_err(io::Error::other)?;
        self.games += 1;
        let (text, _) = self.format.write(&game.transcript(), Audience::Anyone);
        let record =
            [std::mem::take(&mut self.line_end), &self.format.preamble(self.games), &text].concat();
        let named = naming(self.path.display());
        self.open()?.add(record.as_bytes()).map_err(named)
    }
}

/// The first and the last bytes of a file.
fn ends_of(path: &Path) -> io::Result<(Vec<u8>, Vec<u8>)> {
    const LENGTH: u64 = 1024;
    let mut file = File::open(path)?;
    let (mut start, mut end) = (Vec::new(), Vec::new());
    file.by_ref().take(LENGTH).read_to_end(&mut start)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(LENGTH)))?;
    file.read_to_end(&mut end)?;
    Ok((start, end))
}
