//! Knows the marks, chances and lines that a review has written, so that the next can replace them.
//!
//! They are known by their words: `{ White 63% }` after each move, and after a marked one
//! `{ Mistake. It frees bA1. Better was wA1 -bQ (55% for White). }`, with the mark before it and the
//! better line behind it. Release 1.1 wrote the same without the first word.

use super::Grade;
use crate::record::{Annotation, Annotations, Mark};
use crate::replay::Game;
use crate::rules::{Color, Position};

pub(super) const BETTER: &str = "Better was ";
pub(super) const BEST: &str = "Best: ";
/// How the sentences begin that can follow the better move.
const SEQUELS: [&str; 5] = [
    "White found the reply ",
    "Black found the reply ",
    "White missed the reply ",
    "Black missed the reply ",
    "The best reply is ",
];

/// The first sentence of a comment on a marked move. It also says whether the mark is the review's.
pub(super) fn grade_sentence(grade: Grade, has_own_mark: bool) -> String {
    let name = ["Inaccuracy", "Mistake", "Blunder"][grade as usize];
    if has_own_mark { format!("{name}.") } else { format!("{name}, by the engine's judgement.") }
}

/// The annotations of a game that no review has written.
pub(super) fn users_annotations(game: &Game) -> Annotations {
    let all = &game.annotations;
    let has_chance = |&ply: &usize| all.comments_after(ply).any(is_chance);
    // A person may write such a comment too, but not after most moves.
    let has_best = all.comments_after(game.plies()).any(|text| text.starts_with(BEST))
        && has_chance(&game.plies());
    let is_reviewed = 2 * (1..=game.plies()).filter(has_chance).count() > game.plies();
    let mut kept = Annotations::default();
    let mut keep = |ply, before: Option<&Position>| {
        let mut notes: Vec<_> = all.after(ply).cloned().collect();
        let is_own = |text: &str| is_chance(text) || has_best && text.starts_with(BEST);
        if is_reviewed || has_best && ply == game.plies() {
            notes.retain(|note| !matches!(note, Annotation::Comment(text) if is_own(text)));
        }
        if let Some(before) = before.filter(|_| is_reviewed || has_chance(&game.plies())) {
            while remove_verdict(&mut notes, before) {}
        }
        for note in notes {
            kept.push(ply, note);
        }
    };
    keep(0, None);
    game.walk_over(0..game.plies(), |ply, position, _| keep(ply + 1, Some(position)));
    kept
}

fn is_chance(text: &str) -> bool {
    let is_number =
        |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let of_side = Color::ALL.into_iter().find_map(|color| text.strip_prefix(color.title()));
    match of_side.unwrap_or("").split(' ').collect::<Vec<_>>()[..] {
        ["", "has", "won"] => true,
        ["", "wins", "by", "force", "within", plies, "ply" | "plies"] => is_number(plies),
        ["", percent] => percent.strip_suffix('%').is_some_and(is_number),
        _ => text == "Drawn",
    }
}

/// A comment on a marked move.
struct Verdict<'a> {
    better: &'a str,
    /// The grades of which the review may have added the mark.
    grades: Vec<Grade>,
    /// What somebody has typed before it and behind it.
    additions: [&'a str; 2],
}

impl<'a> Verdict<'a> {
    fn read(text: &'a str) -> Option<Self> {
        let (head, rest) = text.rsplit_once(BETTER)?;
        let (better, rest) = rest.split_once(" (")?;
        let (worth, mut rest) = rest.split_once(").")?;
        let [worth, "for", "White" | "Black"] = worth.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        if !worth.ends_with('%') && !matches!(worth, "won" | "lost") {
            return None;
        }
        while SEQUELS.iter().any(|start| rest.trim_start().starts_with(start)) {
            rest = rest.split_once('.').map_or("", |(_, after)| after);
        }
        let is_reason = |&start: &usize| {
            head[start..].trim_end().find('.') == Some(head.trim_end().len() - start - 1)
        };
        let head = head[..head.rfind("It ").filter(is_reason).unwrap_or(head.len())].trim_end();
        for grade in Grade::ALL {
            for has_own_mark in [true, false] {
                if let Some(head) = head.strip_suffix(&grade_sentence(grade, has_own_mark)) {
                    let grades = if has_own_mark { vec![grade] } else { Vec::new() };
                    return Some(Self { better, grades, additions: [head, rest] });
                }
            }
        }
        Some(Self { better, grades: Grade::ALL.into(), additions: [head, rest] })
    }
}

/// Removes one comment on a marked move, with its mark and its line. Gives whether there was one.
fn remove_verdict(notes: &mut Vec<Annotation>, before: &Position) -> bool {
    let is_verdict = |note: &Annotation| matches!(note, Annotation::Comment(text) if Verdict::read(text).is_some());
    let Some(place) = notes.iter().position(is_verdict) else { return false };
    let Annotation::Comment(text) = notes.remove(place) else { return false };
    let Some(verdict) = Verdict::read(&text) else { return false };
    notes.splice(place..place, verdict.additions.into_iter().filter_map(Annotation::comment));
    let mut remove_last = |is_own: &dyn Fn(&Annotation) -> bool| {
        if let Some(place) = notes.iter().rposition(is_own) {
            notes.remove(place);
        }
    };
    let is_own_mark =
        |mark: &Mark| verdict.grades.iter().any(|grade| grade.mark() == mark.as_str());
    remove_last(&|note| matches!(note, Annotation::Mark(mark) if is_own_mark(mark)));
    // A line with a comment or a mark in it has become the user's.
    let better = before.parse_move(verdict.better).ok();
    remove_last(
        &|note| matches!(note, Annotation::SideLine(line) if line.moves().next() == better && line.annotations().next().is_none()),
    );
    true
}
