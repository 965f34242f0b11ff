//! Reads the reviews that releases 1.1 and 1.2 stored, which are known only by their words.
//!
//! They have `{ White 63% }` after each move, and after a marked one
//! `{ Mistake. It frees bA1. Better was wA1 -bQ (55% for White). }`, with the mark before it and the
//! better line behind it. Release 1.1 wrote the same without the first word. The study board of 1.2
//! joined all comments of a move into one.

use crate::record::{Annotation, Annotations, Command, ReviewNote};
use crate::replay::Game;
use crate::rules::Position;

const BETTER: &str = "Better was ";
const BEST: &str = "Best: ";
/// Unless it is a win, a longer line has moves that somebody has added.
const LONGEST_LINE: usize = 8;
const GRADES: [(&str, &str); 3] = [("Inaccuracy", "?!"), ("Mistake", "?"), ("Blunder", "??")];
/// How the sentences begin that can follow the better move.
const FOLLOW_UPS: [&str; 5] = [
    "White found the reply ",
    "Black found the reply ",
    "White missed the reply ",
    "Black missed the reply ",
    "The best reply is ",
];

impl Game {
    /// Its annotations with such a review as data. `None` if it has no such review.
    pub(crate) fn migrated_annotations(&self) -> Option<Annotations> {
        migrate(self)
    }
}

fn migrate(game: &Game) -> Option<Annotations> {
    let all = &game.annotations;
    let last = game.plies();
    let has_chance = |&ply: &usize| all.comments_after(ply).any(|text| standing(text).is_some());
    // A person may write such a comment too, but not after most moves.
    let is_reviewed = 2 * (1..=last).filter(has_chance).count() > last;
    let has_best = all.comments_after(last).any(|text| text.starts_with(BEST)) && has_chance(&last);
    let is_new = |note: &Annotation| {
        matches!(note, Annotation::Command(Command::Review(_) | Command::Prose))
    };
    if !(is_reviewed || has_chance(&last)) || all.has(is_new) {
        return None;
    }
    let mut migrated = Annotations::default();
    migrated.extend(0, all.after(0).cloned());
    game.walk_over(0..last, |before, position, _| {
        let ply = before + 1;
        let mut notes: Vec<_> = all.after(ply).cloned().collect();
        let mut note = ReviewNote::default();
        let is_lone = has_best && ply == last;
        let best = if is_lone { take(&mut notes, best_line) } else { None };
        let (mut chance, mut verdict) = (None, None);
        // A review that was added twice may stand there twice.
        loop {
            let next_chance =
                if is_reviewed || is_lone { take(&mut notes, standing) } else { None };
            let next_verdict = take_verdict(&mut notes, (before, position), &mut note);
            if next_chance.is_none() && next_verdict.is_none() {
                break;
            }
            (chance, verdict) = (chance.or(next_chance), verdict.or(next_verdict));
        }
        note.chance = chance.as_ref().map(|(_, chance)| *chance);
        let sentences: Vec<_> =
            [chance.map(|(words, _)| words + "."), verdict, best].into_iter().flatten().collect();
        note.text = sentences.join(" ");
        notes.extend((!sentences.is_empty()).then_some(Annotation::Command(Command::Review(note))));
        migrated.extend(ply, notes);
    });
    migrated.sort();
    migrated.has(is_new).then_some(migrated)
}

/// Takes the review's part out of the last comment that has one. `read` also gives the parts that
/// somebody else has typed.
fn take<T>(
    notes: &mut Vec<Annotation>,
    read: impl Fn(&str) -> Option<(Vec<&str>, T)>,
) -> Option<T> {
    let (place, rest, value) = notes.iter().enumerate().rev().find_map(|(place, note)| {
        let Annotation::Comment(text) = note else { return None };
        let (rest, value) = read(text)?;
        Some((place, rest.into_iter().filter_map(Annotation::comment).collect::<Vec<_>>(), value))
    })?;
    notes.splice(place..=place, rest);
    Some(value)
}

fn best_line(text: &str) -> Option<(Vec<&str>, String)> {
    text.starts_with(BEST).then(|| (Vec::new(), text.to_owned()))
}

/// The words about White's chance with which a comment ends, and that chance.
fn standing(text: &str) -> Option<(Vec<&str>, (String, f64))> {
    let start = ["White ", "Black ", "Drawn"].iter().filter_map(|word| text.rfind(word)).max()?;
    let (before, words) = text.split_at(start);
    let certain = f64::from(u8::from(words.starts_with("White")));
    let chance = match words.split(' ').collect::<Vec<_>>()[..] {
        ["Drawn"] => 0.5,
        [_, "has", "won"] | [_, "wins", "by", "force", "within", _, "ply" | "plies"] => certain,
        ["White", percent] => f64::from(percent.strip_suffix('%')?.parse::<u8>().ok()?) / 100.0,
        _ => return None,
    };
    (chance <= 1.0).then(|| (vec![before], (words.to_owned(), chance)))
}

/// A comment on a marked move.
struct Verdict {
    text: String,
    better: String,
    /// Its mark, and whether the review put that on the move. Release 1.1 does not say.
    grade: Option<(&'static str, bool)>,
}

fn verdict(text: &str) -> Option<(Vec<&str>, Verdict)> {
    let (head, rest) = text.rsplit_once(BETTER)?;
    let (better, rest) = rest.split_once(" (")?;
    let (worth, mut rest) = rest.split_once(").")?;
    let [worth, "for", "White" | "Black"] = worth.split(' ').collect::<Vec<_>>()[..] else {
        return None;
    };
    if !worth.ends_with('%') && !matches!(worth, "won" | "lost") {
        return None;
    }
    while FOLLOW_UPS.iter().any(|start| rest.trim_start().starts_with(start)) {
        rest = rest.split_once('.').map_or("", |(_, after)| after);
    }
    let is_reason = |&start: &usize| {
        head[start..].trim_end().find('.') == Some(head.trim_end().len() - start - 1)
    };
    let head = head[..head.rfind("It ").filter(is_reason).unwrap_or(head.len())].trim_end();
    let graded = GRADES.into_iter().find_map(|(name, mark)| {
        let before = |end| head.strip_suffix(end)?.strip_suffix(name);
        let unmarked = before(", by the engine's judgement.").map(|head| (head, (mark, false)));
        unmarked.or(before(".").map(|head| (head, (mark, true))))
    });
    let head = graded.map_or(head, |(head, _)| head);
    let text = text[head.len()..text.len() - rest.len()].trim().to_owned();
    let grade = graded.map(|(_, grade)| grade);
    Some((vec![head, rest], Verdict { text, better: better.to_owned(), grade }))
}

/// Takes out one comment on a marked move, gives its mark to the note, and labels its line.
fn take_verdict(
    notes: &mut Vec<Annotation>,
    (plies, before): (usize, &Position),
    note: &mut ReviewNote,
) -> Option<String> {
    let Verdict { text, better, grade } = take(notes, verdict)?;
    let on_move = notes.iter().rev().find_map(|note| match note {
        Annotation::Mark(mark) => GRADES.into_iter().find(|grade| grade.1 == mark.as_str()),
        _ => None,
    });
    if let Some((mark, is_own)) = grade.or(on_move.map(|(_, mark)| (mark, true)))
        && note.mark.is_none()
    {
        (note.mark, note.has_marked_move) = (mark.parse().ok(), is_own);
    }
    let better = before.parse_move(&better).ok();
    // A line with a comment or a mark in it has become the user's.
    let line = notes.iter_mut().rev().find_map(|note| match note {
        Annotation::SideLine(line) if line.moves().next() == better => {
            let is_bare = line.annotations().next().is_none();
            is_bare.then_some(line)
        }
        _ => None,
    });
    if let Some(line) =
        line.filter(|line| line.moves.len() <= LONGEST_LINE || text.contains("(won "))
    {
        line.annotations.push(plies + line.moves.len(), Annotation::Command(Command::EngineLine));
    }
    Some(text)
}
