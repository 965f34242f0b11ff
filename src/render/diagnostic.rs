//! A fault or a warning, as a compiler would show it.

use std::fmt::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::board::{self, Marks};
use crate::archive::{Entry, Remark};
use crate::notation::Written;
use crate::record::{Fault, Span, Warning, line_ends};
use crate::replay::{Game, Scoresheet};
use crate::rules::{Color, Piece, Position, Rules, Violation};
use crate::select::QueryError;
use crate::text::{counted, printable};

/// Characters of a long line that are shown on each side of the place.
const CONTEXT: usize = 36;
const MOST_OPTIONS: usize = 8;

/// What it takes to show one remark later, when the game's text is gone. Most are never shown,
/// so the board is drawn, and a repair looked for, only then.
pub(crate) struct Diagnostic {
    pub is_error: bool,
    pub code: &'static str,
    message: String,
    source: Option<String>,
    excerpt: Option<Excerpt>,
    label: String,
    scene: Option<(Game, Written, Violation)>,
    scoresheet: Option<Scoresheet>,
}

struct Excerpt {
    line: usize,
    column: usize,
    text: String,
    span: Span,
}

impl Diagnostic {
    pub fn of_fault(entry: &Entry, fault: &Fault, rules: Rules) -> Self {
        let mut diagnostic = Self::new(entry, fault.code(), fault.message(), fault.span());
        diagnostic.is_error = true;
        if let Some(ply) = fault.ply() {
            let side =
                entry.replayed.map_or(Color::after(ply - 1), |game| game.side_to_move(ply - 1));
            let side = side.title();
            diagnostic.label = format!("ply {ply} ({side}) of {}", diagnostic.label);
        }
        let scene = entry.replayed.zip(entry.refused).zip(fault.violation());
        diagnostic.scene = scene.map(|((game, written), rule)| (game.clone(), written, rule));
        diagnostic.scoresheet = entry.scoresheet(rules);
        diagnostic
    }

    pub fn of_warning(entry: &Entry, warning: &Warning) -> Self {
        Self::new(entry, warning.code(), &warning.message, Some(warning.span.clone()))
    }

    /// A warning about two copies has no one place, and its message names both.
    pub fn of_remark(remark: &Remark) -> Self {
        Self {
            is_error: false,
            code: remark.code,
            message: printable(&remark.message).into_owned(),
            source: None,
            excerpt: None,
            label: String::new(),
            scene: None,
            scoresheet: None,
        }
    }

    fn new(entry: &Entry, code: &'static str, message: &str, span: Option<Span>) -> Self {
        let players = entry.replayed.and_then(Game::players_in_words);
        let label = format!(
            "{}{}",
            printable(&entry.origin().to_string()),
            players.map_or(String::new(), |p| format!(", {p}"))
        );
        let message = printable(message).into_owned();
        let source = Some(printable(entry.source()).into_owned());
        let excerpt = span.and_then(|span| Excerpt::new(entry.text, entry.line, span));
        Self {
            is_error: false,
            code,
            message,
            source,
            excerpt,
            label,
            scene: None,
            scoresheet: None,
        }
    }

    /// The message, with styles, and a blank line after it.
    pub fn render(&self) -> String {
        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let group = Group::with_title(level.primary_title(&self.message).id(self.code));
        let render = |group| Renderer::styled().term_width(200).render(&[group]) + "\n";
        let Some(source) = &self.source else { return render(group) + "\n" };
        let origin = Origin::path(source);
        let mut text = match &self.excerpt {
            None => render(group.element(origin)),
            Some(excerpt) if excerpt.text.is_empty() => {
                render(group.element(origin.line(excerpt.line)))
            }
            Some(Excerpt { line, column, text, span }) => {
                let mark = AnnotationKind::Primary.span(span.clone()).label(&self.label);
                let snippet = Snippet::source(text).path(source).line_start(*line);
                // The library counts columns in the excerpt, which may be part of a long line.
                let [shown, real] = [text[..span.start].chars().count() + 1, *column]
                    .map(|column| format!(":{line}:{column}\n"));
                render(group.element(snippet.annotation(mark))).replacen(&shown, &real, 1)
            }
        };
        if let Some((game, written, rule)) = &self.scene {
            let hint = self.scoresheet.as_ref().and_then(|sheet| super::fix::hint(&sheet.repair()));
            text += &scene(&game.position_after(game.plies()), *written, *rule, hint);
        }
        text + "\n"
    }
}

/// Points at the word of a query that cannot be understood.
pub(crate) fn query_error(query: &str, error: &QueryError) -> String {
    let message = format!("--where: {}", printable(&error.to_string()));
    let group = Group::with_title(Level::ERROR.primary_title(&message));
    let excerpt = Excerpt::new(query, 1, error.span()).filter(|excerpt| !excerpt.text.is_empty());
    let group = match &excerpt {
        Some(Excerpt { text, span, .. }) => group
            .element(Snippet::source(text).annotation(AnnotationKind::Primary.span(span.clone()))),
        None => group,
    };
    Renderer::styled().term_width(200).render(&[group]) + "\n"
}

impl Excerpt {
    fn new(text: &str, first_line: u64, span: Span) -> Option<Self> {
        let (before, rest) = text.split_at_checked(span.start)?;
        let line = (first_line + line_ends(before.as_bytes())) as usize;
        let before = &before[before.rfind('\n').map_or(0, |line_end| line_end + 1)..];
        let rest = rest.lines().next().unwrap_or("").trim_end();
        let marked = &rest[..rest.floor_char_boundary(span.len().min(2 * CONTEXT))];
        let after = &rest[marked.len()..];
        let head = &before[before.floor_char_boundary(before.len().saturating_sub(CONTEXT))..];
        let tail = &after[..after.floor_char_boundary(CONTEXT)];
        let dots = |part: &str, whole: &str| if part.len() < whole.len() { "..." } else { "" };
        let mut shown = format!("{}{}", dots(head, before), printable(head));
        let span = shown.len()..shown.len() + printable(marked).len();
        let _ = write!(shown, "{}{}{}", printable(marked), printable(tail), dots(tail, after));
        Some(Self { line, column: before.chars().count() + 1, text: shown, span })
    }
}

/// The piece of a refused move, where it went, and where it could have gone.
pub(super) fn refusal_marks(position: &Position, written: Written) -> Marks {
    let piece = written.piece();
    let options = piece.map(|piece| position.targets_of(piece)).unwrap_or_default();
    let refused = written.resolve(position).ok().and_then(|played| played.0).map(|(_, to)| to);
    Marks { piece, refused, options, vacated: None }
}

/// The board before a refused move, what could have been played, and the repair if there is one.
fn scene(position: &Position, written: Written, rule: Violation, repair: Option<String>) -> String {
    // For these two the advice is only a guess at the repair.
    let is_outdone =
        repair.is_some() && matches!(rule, Violation::WrongTurn(_) | Violation::PieceNotInGame(_));
    let advice = advice(position, written.piece(), rule);
    let has_board = advice.is_some() && !position.board().placed().is_empty();
    let helps = advice.filter(|_| !is_outdone).into_iter().chain(repair);
    let helps: String = helps.map(|help| format!("  help: {help}\n")).collect();
    if !has_board {
        return helps;
    }
    let picture = board::indented(&board::draw(position, &refusal_marks(position, written)));
    format!("\n{}\n{helps}", board::indented(&picture))
}

/// Where the piece could have gone or, failing that, what else could have been done.
pub(super) fn advice(position: &Position, piece: Option<Piece>, rule: Violation) -> Option<String> {
    let side = position.side_to_move().title();
    if let Some(outcome) = position.outcome() {
        return Some(format!("the board already shows {}", outcome.phrase()));
    }
    let targets = piece.map(|piece| (piece, position.targets_of(piece)));
    Some(match (targets.filter(|(_, cells)| !cells.is_empty()), rule) {
        (_, Violation::GameOver) => "a repetition, or the players, had ended the game".to_owned(),
        (_, Violation::BadMove | Violation::PieceNotInGame(_)) if piece.is_none() => return None,
        (_, Violation::PieceNotInGame(piece)) => {
            format!(
                "the record says {}; should that be {}?",
                position.variant(),
                position.variant().with(piece.bug())
            )
        }
        (None, Violation::WrongTurn(_)) => {
            format!("is a move of {side}'s missing before this one?")
        }
        (Some((piece, _)), _) if position.board().placed().is_empty() => {
            format!("the first move is the piece alone: {piece}")
        }
        (Some((piece, cells)), _) => {
            let spell = |&cell| {
                let mut reference = String::new();
                position.push_reference(piece, cell, &mut reference);
                reference
            };
            let mut places: Vec<_> = cells.iter().take(MOST_OPTIONS).map(spell).collect();
            if cells.len() > MOST_OPTIONS {
                places.push(format!("and {} more", cells.len() - MOST_OPTIONS));
            }
            format!(
                "{piece} could go to {} (*): {}",
                counted(cells.len() as u64, "cell"),
                places.join("  ")
            )
        }
        (None, _) => {
            let mut movable: Vec<_> =
                position.legal_moves().iter().filter_map(|legal| legal.piece()).collect();
            movable.sort_unstable();
            movable.dedup();
            let names: Vec<_> = movable.into_iter().map(Piece::name).collect();
            let stuck = piece.map_or(String::new(), |piece| format!("{piece} has no legal move; "));
            match names[..] {
                [] => format!("{stuck}{side} must pass"),
                _ => format!("{stuck}{side} could play {}", names.join(" ")),
            }
        }
    })
}
