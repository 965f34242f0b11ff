//! Where a PGN game starts and ends.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use memchr::memmem::Finder;

use super::tag::{Tag, starts_with_tag};
use super::word::{Word, is_chess_move};
use crate::record::claim::read_result;
use crate::record::split::LOOKAHEAD;
use crate::record::{first_line, sgf, uhp};
use crate::rules::Piece;
use crate::text::{is_blank, trimmed};

/// Whether the text starts with a list of moves that has no tags.
pub(in crate::record) fn starts_with_moves(text: &str) -> bool {
    let mut words = Word::all(first_line(text));
    match (words.next(), words.next()) {
        (Some((Word::Number, _)), Some((kind, word))) => {
            let goes_on =
                || text.lines().nth(1).is_some_and(|next| next.trim_start().starts_with("2."));
            kind == Word::Piece
                || is_chess_move(word)
                || goes_on() && Word::all(text).any(Word::is_surely_a_move)
        }
        (Some((Word::Number, _)), None) => {
            Word::all(text).nth(1).is_some_and(|(kind, _)| kind == Word::Piece)
        }
        (Some((Word::Piece, _)), None | Some((Word::Piece | Word::Reference, _))) => true,
        _ => false,
    }
}

/// The length of the game that the text starts with.
pub(in crate::record) fn game_length(text: &str) -> usize {
    // Files repeat their first few tags in every game, so later names need not be remembered.
    let mut names = ArrayVec::<&str, 32>::new();
    let (mut at, mut has_moves) = (0, false);
    loop {
        let rest = text[at..].trim_ascii_start();
        at = text.len() - rest.len();
        if let Some(tag) = Tag::read(rest) {
            if has_moves || names.iter().any(|name| name.eq_ignore_ascii_case(tag.name)) {
                return at;
            }
            let _ = names.try_push(tag.name);
            at += tag.length;
        } else if rest.starts_with('{') {
            at += comment_length(rest).unwrap_or_else(|unclosed| unclosed);
        } else if rest.is_empty() {
            return at;
        } else {
            let marks = memchr::memchr3_iter(b'[', b'{', b';', rest.as_bytes());
            let mark = marks.into_iter().find(|&mark| mark > 0).unwrap_or(rest.len());
            if let Some(start) = untagged_game(text, at..at + mark, has_moves) {
                return start;
            }
            has_moves = has_moves || rest.starts_with("1. ") || holds_moves(&rest[..mark]);
            at += mark;
        }
    }
}

fn holds_moves(text: &str) -> bool {
    let is_play = |line: &str| {
        let first = Word::all(line).next();
        matches!(first, Some((Word::Number | Word::Piece | Word::Result(_), _)))
            || read_result(line).is_some()
    };
    text.lines().any(is_play)
}

/// Where, in a stretch between brackets, a game starts that no tag announces.
fn untagged_game(
    text: &str,
    stretch: std::ops::Range<usize>,
    mut has_moves: bool,
) -> Option<usize> {
    static FIRST_PLY: LazyLock<Finder> = LazyLock::new(|| Finder::new("\n1."));
    let part = &text[stretch.clone()];
    let mut searched = 0;
    let restart =
        FIRST_PLY.find_iter(part.as_bytes()).map(|line_end| line_end + 1).find(|&start| {
            has_moves =
                has_moves || holds_moves(&part[std::mem::replace(&mut searched, start)..start]);
            let previous = trimmed(part[..start - 1].rsplit('\n').next().unwrap_or(""));
            let is_closed = || previous.rsplit(is_blank).next().and_then(read_result).is_some();
            has_moves
                && (!holds_moves(previous) || is_closed())
                && !part[start..].starts_with("1..")
        });
    if let Some(start) = restart {
        return Some(stretch.start + start);
    }
    // The first `;` of a line may be that of a game string or of an SGF tree.
    let line = part.rfind('\n').map_or(stretch.start, |line_end| stretch.start + line_end + 1);
    let is_first_of_line = text[stretch.end..].starts_with(';') && text[..line].ends_with('\n');
    let opens = || {
        let head = text[line..text.floor_char_boundary(line + LOOKAHEAD / 4)].trim_start();
        let is_first_ply =
            || head.split(';').next().is_some_and(|field| trimmed(field).parse::<Piece>().is_ok());
        let restarts = || is_first_ply() && (has_moves || holds_moves(&text[stretch.start..line]));
        sgf::opens(head) || uhp::opens(head) && (!starts_with_moves(head) || restarts())
    };
    (is_first_of_line && opens()).then_some(line)
}

/// The length of the comment that the text starts with or, if it is never closed, how much to
/// pass over. It must not swallow the moves before the next comment, nor the games after it.
pub(super) fn comment_length(text: &str) -> Result<usize, usize> {
    let (bytes, mut opened) = (text.as_bytes(), 0);
    for at in memchr::memchr3_iter(b'}', b'{', b'[', bytes) {
        if bytes[at] == b'}' {
            return Ok(at + 1);
        } else if bytes[at] == b'{' {
            let between = &text[std::mem::replace(&mut opened, at)..at];
            let has_play =
                || Word::all(between).any(Word::is_surely_a_move) || holds_moves(between);
            if between.len() > 2 && has_play() {
                return Err(at - between.len() + 1);
            }
        } else if starts_with_tag(&text[at..]) {
            let ahead = &bytes[at..bytes.len().min(at + LOOKAHEAD)];
            return match memchr::memchr2(b'}', b'{', ahead) {
                Some(brace) if ahead[brace] == b'}' => Ok(at + brace + 1),
                _ if text[..at].ends_with('\n') || text[at..].starts_with("[GameType") => Err(at),
                _ => continue,
            };
        }
    }
    Err(text.len())
}
