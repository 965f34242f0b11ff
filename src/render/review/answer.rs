//! One position of a review, with the moves that were asked about.

use std::fmt::Write;

use super::story::{spelled, verdict};
use crate::render::board::{self, Marks};
use crate::render::report::{self, Block, ReportCell, Section};
use crate::render::words::STRONG;
use crate::review::words::{standing, worth};
use crate::review::{Answer, Judgement};
use crate::rules::Position;

pub(crate) fn answer_text(Answer { review, question, position, lines }: &Answer) -> String {
    let Some(judged) = review.judgement_at(question.ply) else { return String::new() };
    let (piece, to) = judged.best.moves.first().and_then(|best| best.0).unzip();
    let marks = Marks { piece, options: to.into_iter().collect(), ..Marks::default() };
    let mut text = board::indented(&board::draw(position, &marks)) + "\n";
    if let Some(last) = question.ply.checked_sub(1).and_then(|ply| review.judgement_at(ply)) {
        let before = review.game.position_after(last.ply);
        let answer = question.tried.is_none().then_some(judged);
        let last = if answer.is_some() { last.clone() } else { last.unanswered() };
        let _ = writeln!(text, "After {}", verdict(&last, &before, answer));
    }
    if judged.best.moves.is_empty() {
        return text + &format!("{STRONG}{}.{STRONG:#}\n", standing(judged));
    }
    let _ = writeln!(
        text,
        "{STRONG}{} to move. {}{STRONG:#} ({}).\nBest: {}",
        judged.side.title(),
        standing(judged),
        if judged.proof().is_some() { "proven" } else { "judged" },
        spelled(&judged.best, position)
    );
    if !lines.is_empty() {
        let _ = write!(text, "\n{}", line_table(lines, position));
    }
    if let Some(played) = &judged.played {
        let label = if question.tried.is_some() { "Tried" } else { "Played" };
        let _ = write!(
            text,
            "\n{label}: {}",
            verdict(judged, position, review.judgement_at(judged.ply + 1))
        );
        let _ = writeln!(text, "  Expected: {}", spelled(played, position));
    }
    text
}

fn line_table(lines: &[Judgement], position: &Position) -> String {
    let row = |judged: &Judgement| {
        let line = judged.played.as_ref()?;
        Some(vec![
            ReportCell::Text(position.spell(line.moves[0])),
            ReportCell::Figure(worth(line.evaluation)),
            ReportCell::count((100.0 * judged.loss).round() as u64),
            ReportCell::Text(spelled(line, position)),
        ])
    };
    let side = position.side_to_move().title();
    let table = Block::table(&["Move", side, "Cost", "Line"], lines.iter().filter_map(row));
    report::text(&[Section::new("The best moves", [table])])
}
