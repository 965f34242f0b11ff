//! Game strings of the Universal Hive Protocol: `Base+MLP;InProgress;Black[1];wS1`.
//!
//! The protocol has no game that starts from a position. Ours has that position in place of the
//! variant, and no turn: `Base:w:wQbQ;InProgress;wA1 -wQ`.

use super::claim::{PlayerAction, StatedResult, read_result};
use super::lexer::signature::{
    has_game_string_head, is_move, opens_json, opens_sgf, plies_before, read_turn,
};
use super::lexer::{IgnoredText, LineKind, TextLine, Word, starts_with_tag};
use super::{
    Annotation, Cause, Fault, MAX_PLIES, Mark, Ply, Record, Span, Transcript, WarningKind,
    ends_abruptly, first_line, span_of,
};
use crate::notation::{Written, is_partial_move, looks_like_position, read_piece};
use crate::rules::{Color, Outcome, Position};
use crate::text::{find_near, is_blank, quoted, trimmed};

/// The fast path: the length of a line with a game string on it, if another follows.
pub(super) fn usual_length(text: &str) -> Option<usize> {
    // After the head, no move has an `e` or a `(`, but another game on the same line does.
    const PAST_HEAD: usize = "Base+MLP;InProgress;White".len();
    let (head, moves) = text.as_bytes().split_at_checked(PAST_HEAD)?;
    let end = PAST_HEAD + memchr::memchr3(b'\n', b'e', b'(', moves)?;
    let is_usual =
        has_game_string_head(text) && !head.iter().fold(false, |any, &byte| any | (byte == b'\n'));
    (is_usual && text.as_bytes()[end..].starts_with(b"\nBase")).then_some(end + 1)
}

/// The length of the game string that a text starts with. This is usually its line. It is shorter
/// if another game follows on that line, and longer if a mail program has wrapped it.
pub(super) fn game_length(text: &str) -> usize {
    let line = first_line(text);
    let uncommented = line.split('#').next().unwrap_or(line);
    let glued = uncommented.match_indices(['B', '(', '[', '{']).find(|&(at, _)| {
        let rest = &text[at..];
        at > 4
            && (has_game_string_head(rest)
                || opens_sgf(rest)
                || opens_json(rest)
                || starts_with_tag(rest))
    });
    if let Some((at, _)) = glued {
        return at;
    }
    let mut length = (line.len() + 1).min(text.len());
    let stated = line.split(';').nth(2).and_then(read_turn).unwrap_or(0);
    let mut semicolons = line.matches(';').count();
    let mut ends_whole = line.rsplit(';').next().is_some_and(is_whole_move);
    while semicolons.saturating_sub(2) < stated || stated > 1 && !ends_whole {
        let next = TextLine::at(&text[length..]);
        let is_play = Word::all(next.content).take(16).all(|(kind, _)| kind.is_play());
        let is_new = matches!(next.kind, LineKind::Start(_)) && ends_whole;
        if next.content.is_empty() || !is_play || is_new {
            break;
        }
        length += next.length;
        semicolons += next.content.matches(';').count();
        let last = next.content.rsplit(';').next().unwrap_or("");
        ends_whole = is_whole_move(last) || !next.content.contains(';');
    }
    length
}

fn is_whole_move(field: &str) -> bool {
    !matches!(Written::parse(field), Written::Garbled | Written::Alone(_))
}

/// Whether a line holds a fragment of a game string.
pub(super) fn is_fragment(line: &str) -> bool {
    line.split(';').take(100).filter(|field| is_move(field)).count() >= 2
}

/// The fast path: as [`read_turn`], for its usual spelling only.
fn read_usual_turn(field: &str) -> Option<usize> {
    let field = field.strip_suffix(']')?;
    match field.strip_prefix("White[") {
        Some(number) => plies_before(Color::White, number),
        None => plies_before(Color::Black, field.strip_prefix("Black[")?),
    }
}

fn turn_after(plies: usize) -> String {
    format!("{}[{}]", Color::after(plies).title(), plies / 2 + 1)
}

/// The first field and what follows its `;`.
fn next_field(rest: &str) -> (&str, &str) {
    let near = find_near(rest.as_bytes(), [b';']);
    let end = near.or_else(|| rest.bytes().position(|byte| byte == b';')).unwrap_or(rest.len());
    (&rest[..end], &rest[(end + 1).min(rest.len())..])
}

/// Reads the game string in a part of a text.
pub(super) fn read(text: &str, part: Span, record: &mut Record) -> Result<(), Fault> {
    let text = &text[..part.end];
    let string = &text[part];
    let (string, comment) =
        string.split_at(memchr::memchr(b'#', string.as_bytes()).unwrap_or(string.len()));
    let mut rest = string.trim_matches(|c| is_blank(c) || matches!(c, '"' | '“' | '”' | '`'));
    let turn = read_head(text, &mut rest, record)?;
    let Span { start: mut at, end } = span_of(rest, text);
    if let Some((piece, length)) = read_piece(rest.as_bytes())
        && rest.as_bytes().get(length) == Some(&b';')
    {
        record.push(Written::Alone(piece), at..at + length)?;
        at += length + 1;
    }
    loop {
        at = read_usual_moves(text.as_bytes(), at..end, &mut record.plies);
        if at >= end {
            break;
        }
        let field = next_field(&text[at..end]).0;
        at += field.len() + 1;
        let field = trimmed(field);
        let written = Written::parse(field);
        if written != Written::Garbled {
            record.push(written, span_of(field, text))?;
        } else if let Some(beside) = read_odd_field(field, text, record)? {
            read_extra_columns(&text[span_of(beside, text).start..end], text, record);
            break;
        }
    }
    if !comment.is_empty() {
        record.annotations.push_comment(record.plies.len(), comment.trim_start_matches('#'));
    }
    check_length(text, turn, record)
}

/// The fast path: reads moves in a span while they have the usual spelling, and returns the offset
/// at which it stopped.
#[inline(never)]
fn read_usual_moves(
    bytes: &[u8],
    Span { start: mut at, end }: Span,
    plies: &mut Vec<Ply>,
) -> usize {
    // Each ply takes more than one byte, so stopping here keeps the game within the limit on plies.
    let end = end.min(at + MAX_PLIES - plies.len());
    while at < end
        && let Some((written, length)) = Written::read_usual(&bytes[at..], b';')
    {
        plies.push(Ply::stated(written, at..at + length));
        at += length + 1;
    }
    at
}

/// Reads a field that is not just a move. If further columns start in it, gives their start.
#[cold]
fn read_odd_field<'a>(
    field: &'a str,
    text: &str,
    record: &mut Record,
) -> Result<Option<&'a str>, Fault> {
    let is_first = record.plies.is_empty();
    let is_ply = |cell: &str| match Written::parse(cell) {
        Written::Garbled => cell.is_empty() || PlayerAction::read(cell).is_some(),
        Written::Alone(_) => is_first,
        _ => true,
    };
    let ends = field.match_indices([',', '\t', '|', '"', ' ']).take(4).map(|(at, _)| at);
    let is_column_end = |&at: &usize| {
        is_ply(&field[..at])
            && (!field[at..].starts_with(' ')
                || StatedResult::read(trimmed(&field[at..])).is_some())
    };
    let (ply, beside) = field.split_at(ends.into_iter().find(is_column_end).unwrap_or(field.len()));
    let bare = ply.split(Mark::SIGNS).next().unwrap_or(ply);
    match (StatedResult::read(ply), Mark::read(&ply[bare.len()..])) {
        _ if ply.is_empty() => {}
        (Some(stated), _) => record.state_result(stated, span_of(ply, text)),
        (_, Some(mark)) if is_move(bare) => {
            record.push_text(bare, span_of(bare.trim_end(), text))?;
            record.annotations.push(record.plies.len(), Annotation::Mark(mark));
        }
        _ => record.push_text(ply, span_of(ply, text))?,
    }
    Ok((!beside.is_empty()).then_some(beside))
}

/// Reads the columns after a game string. No heading says what they are, so only a result can be
/// used.
fn read_extra_columns(columns: &str, text: &str, record: &mut Record) {
    let cells = columns.split([',', '\t', '|', '"']).map(trimmed).filter(|cell| !cell.is_empty());
    for cell in cells {
        match StatedResult::read(cell) {
            Some(stated) => record.state_result(stated, span_of(cell, text)),
            None => {
                let rest = &columns[span_of(cell, columns).start..];
                return record.warn_of_ignored(IgnoredText::Cells, rest, text, None);
            }
        }
    }
}

/// Reads the variant, the state and the turn, any of which may be missing, and gives the turn.
fn read_head(
    text: &str,
    rest: &mut &str,
    record: &mut Record,
) -> Result<Option<(usize, Span)>, Fault> {
    let (first, after_variant) = next_field(rest);
    match first.parse() {
        Ok(variant) => record.variant = Some(variant),
        Err(_) if is_move(first) => return Ok(None),
        Err(_) if looks_like_position(first) => record.read_start(trimmed(first)),
        Err(error) => {
            return Err(Fault::new(Cause::Syntax, error.to_string()).at(span_of(first, text)));
        }
    }
    *rest = after_variant;
    let (state, after_state) = next_field(rest);
    if let Some(claim) = read_result(state) {
        record.state_result(claim.into(), span_of(state, text));
        *rest = after_state;
    } else if read_turn(next_field(after_state).0).is_some() {
        if !trimmed(state).is_empty() {
            record.read_claim(state, span_of(state, text));
        }
        *rest = after_state;
    }
    let (mut turn, mut after_turn) = next_field(rest);
    if let Some(plies) = read_usual_turn(turn) {
        *rest = after_turn;
        return Ok(Some((plies, span_of(turn, text))));
    }
    // In a game without moves, further columns follow the turn.
    if let Some(end) = turn.find(']').filter(|end| end + 1 < turn.len()) {
        (turn, after_turn) = rest.split_at(end + 1);
        after_turn = after_turn.trim_start_matches(' ');
    }
    let Some(plies) = read_turn(turn) else { return Ok(None) };
    *rest = after_turn;
    Ok(Some((plies, span_of(turn, text))))
}

/// Compares the turn field with the moves. Too few moves show that the file was cut off only if the
/// line end is missing too.
fn check_length(text: &str, turn: Option<(usize, Span)>, record: &mut Record) -> Result<(), Fault> {
    let plies = record.plies.len();
    if ends_abruptly(text) {
        let last = record.plies.last().map_or("", |ply| &text[ply.span()]);
        let is_short = turn.as_ref().is_some_and(|&(stated, _)| stated > plies);
        let lacks_turn = turn.is_none() && record.start.is_none();
        let stops_in_head = lacks_turn && plies <= 1 && is_partial_head(last, record);
        if stops_in_head || is_partial_move(last, plies) || is_short && record.claim.is_some() {
            return Err(Fault::cut_off("before the end of the game string", text));
        }
    }
    if let Some((_, span)) = turn.filter(|&(stated, _)| stated != plies) {
        let stated = quoted(&text[span.clone()]);
        let real = turn_after(plies);
        let message = format!("the turn field says {stated}, but the moves lead to {real}");
        record.warn(WarningKind::WrongTurnField, span, message);
    }
    Ok(())
}

fn is_partial_head(last: &str, record: &Record) -> bool {
    let last = last.trim_end_matches(|character: char| character.is_ascii_digit());
    let words = ["InProgress", "NotStarted", "WhiteWins", "BlackWins", "Draw", "White[", "Black["];
    let follows = !last.is_empty() || record.claim.is_some();
    follows && words.iter().any(|word| word.starts_with(last))
}

/// A game string with these moves, as they are spelled.
pub(crate) fn game_string(start: &Position, result: Option<Outcome>, moves: &[String]) -> String {
    let unfinished = if moves.is_empty() { "NotStarted" } else { "InProgress" };
    let state = result.map_or(unfinished, Outcome::state);
    let mut text = if start.placed().is_empty() {
        format!("{};{state};{}", start.variant(), turn_after(moves.len()))
    } else {
        format!("{start};{state}")
    };
    for spelled in moves {
        text.push(';');
        text.push_str(spelled);
    }
    text
}

pub(super) fn write(game: &Transcript) -> String {
    game_string(&game.start(), game.result, &game.spelled_moves()) + "\n"
}
