//! Chances and reasons in a player's words.

use super::{Judgement, Reason, Topic, chance};
use crate::record::Fault;
use crate::rules::{Color, Position};
use crate::search::Evaluation;
use crate::text::{counted, printable};

/// A judged chance never reads as certain.
pub(crate) fn odds(chance: f64) -> String {
    format!("{:.0}%", (100.0 * chance).clamp(1.0, 99.0))
}

/// What a move or a position is worth to its player.
pub(crate) fn worth(evaluation: Evaluation) -> String {
    match (evaluation.wins_in(), evaluation.loses_in()) {
        (Some(_), _) => "won".into(),
        (_, Some(_)) => "lost".into(),
        _ => odds(chance(evaluation)),
    }
}

/// `White 63%`, or what is proven.
pub(crate) fn standing(judged: &Judgement) -> String {
    match judged.proof() {
        Some((winner, 0)) => format!("{} has won", winner.title()),
        Some((winner, plies)) => {
            format!("{} wins by force within {}", winner.title(), counted(plies as u64, "ply"))
        }
        None if judged.best.moves.is_empty() => "Drawn".into(),
        None => format!("White {}", odds(judged.chance_of(Color::White))),
    }
}

/// What the move played cost its player.
pub(crate) fn cost_sentence(judged: &Judgement) -> Option<String> {
    let played = judged.played.as_ref()?;
    let side = judged.side.title();
    let had = judged
        .best
        .evaluation
        .wins_in()
        .map_or_else(|| worth(judged.best.evaluation), |_| "a forced win".into());
    Some(match (100.0 * judged.loss).round() {
        _ if judged.best.evaluation.loses_in().is_some() => format!("{side} had lost already."),
        _ if played.evaluation.loses_in().is_some() => format!("{side} had {had}, and this loses."),
        _ if judged.misses_win() => {
            let soon = |plies| format!("within {}", counted(plies as u64, "ply"));
            let missed = judged.best.evaluation.wins_in().filter(|&plies| plies > 1);
            let missed = missed.map_or("at once".into(), soon);
            let rest = match played.evaluation.wins_in() {
                Some(plies) => format!("It still wins, {}", soon(plies)),
                None => format!("It is judged at {}", worth(played.evaluation)),
            };
            format!("{side} could win {missed}, and this misses that. {rest}.")
        }
        _ if played.evaluation > judged.best.evaluation => {
            format!("{side} had {had}, and this is judged at {}.", worth(played.evaluation))
        }
        _ if judged.is_excused() => {
            format!("{side} had {had}. A move to and fro before a draw is not counted.")
        }
        0.0 => format!("{side} had {had}, and this costs nothing."),
        points => format!("{side} had {had}, and this costs {}.", counted(points as u64, "point")),
    })
}

/// What a move did, to follow "it".
pub(crate) fn phrase(reason: Reason) -> String {
    reason.topic.phrase().replace('@', reason.piece.name())
}

/// Why a marked move was worse, as a sentence, if a reason stands out.
pub(crate) fn explanation(judged: &Judgement, position: &Position) -> Option<String> {
    let reason = judged.reason?;
    let played = judged.played.as_ref()?;
    let line = position.spell_line(played.moves.iter().copied());
    let plies = |plies: usize| counted(plies as u64, "ply");
    let detail = match reason.topic {
        Topic::AllowsWin => {
            let start =
                line.get(1).map_or(String::new(), |reply| format!(", starting with {reply}"));
            format!(" within {}{start}", plies(played.evaluation.loses_in()? - 1))
        }
        Topic::MissesWin => format!(" within {}", plies(judged.best.evaluation.wins_in()?)),
        _ if reason.plies == 1 => String::new(),
        Topic::AllowsReply => format!(": {}", line.get(1)?),
        _ if reason.plies == 2 => format!(", after {}", line.get(1)?),
        _ => format!(", after the expected {}", line.get(1..reason.plies)?.join("; ")),
    };
    Some(format!("It {}{detail}.", phrase(reason)))
}

/// The reply that punishes a marked move, and whether the opponent found it.
pub(crate) fn punishment(
    judged: &Judgement,
    position: &Position,
    answer: Option<&Judgement>,
) -> Option<String> {
    let reply = judged.refutation(position)?;
    let opponent = judged.side.opponent().title();
    let is_same =
        answer.and_then(Judgement::played_move) == judged.played.as_ref()?.moves.get(1).copied();
    Some(match judged.is_punished {
        Some(true) if is_same => format!("{opponent} found the reply {reply}."),
        Some(true) => {
            format!("The best reply is {reply}, and {opponent} found one nearly as good.")
        }
        Some(false) => format!("{opponent} missed the reply {reply}."),
        None => format!("The best reply is {reply}."),
    })
}

/// `Ply 5 is refused (line 12): wQ cannot move [one-hive]`
pub(crate) fn fault_sentence(fault: &Fault) -> String {
    format!("{} [{}]", fault_words(fault), fault.code())
}

/// The same without the code.
pub(crate) fn fault_words(fault: &Fault) -> String {
    let place = fault.line().map_or(String::new(), |line| format!(" (line {line})"));
    let subject =
        fault.ply().map_or("The game is invalid".into(), |ply| format!("Ply {ply} is refused"));
    printable(&format!("{subject}{place}: {fault}")).into_owned()
}
