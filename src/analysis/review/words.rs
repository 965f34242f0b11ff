//! Chances and reasons in a player's words.

use super::{Judgement, Reason, Topic, chance};
use crate::rules::{Color, Position};
use crate::search::Evaluation;
use crate::text::counted;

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

/// What a move did, to follow "it".
pub(crate) fn phrase(Reason { topic, piece }: Reason) -> String {
    match topic {
        Topic::BeetleOnQueen => format!("lets {piece} onto the queen"),
        Topic::LosesDefence => format!("lets a move of {piece} end the pillbug's defence"),
        Topic::QueenEscapes => format!("lets {piece} get away"),
        Topic::FreesAnt | Topic::FreesPiece => format!("frees {piece}"),
        Topic::MissesEscape => format!("misses the escape of {piece}"),
        Topic::AllowsPin => format!("lets {piece} be pinned"),
        Topic::MissesClimb => format!("misses the climb onto {piece}"),
        Topic::EasesAttack => format!("opens a cell beside {piece}"),
        Topic::PinsOwn => format!("pins {piece}, a piece of the same side"),
        Topic::MissesPin => format!("misses the pin on {piece}"),
        Topic::CrowdsQueen => format!("gives {piece}, the mover's own queen, another neighbour"),
        Topic::MissesAttack => format!("misses the chance to close in on {piece}"),
        Topic::AllowsAttack => format!("lets {piece} close in on the queen"),
        _ => topic_phrase(topic).into(),
    }
}

/// The same, of no piece in particular.
pub(crate) const fn topic_phrase(topic: Topic) -> &'static str {
    match topic {
        Topic::ClosesOwnRing => "surrounds the mover's own queen",
        Topic::AllowsWin => "allows a forced win",
        Topic::MissesWin => "misses a forced win",
        Topic::Draws => "lets the game be drawn",
        Topic::BeetleOnQueen => "lets a beetle onto the queen",
        Topic::GivesUpDefence => "gives up the pillbug's defence",
        Topic::LosesDefence => "lets the pillbug's defence be ended",
        Topic::QueenEscapes => "lets the other queen get away",
        Topic::FreesAnt => "frees an ant",
        Topic::MissesEscape => "misses the queen's escape",
        Topic::AllowsPin => "lets a strong piece be pinned",
        Topic::MissesClimb => "misses a climb onto the queen or pillbug",
        Topic::FreesPiece => "frees another piece",
        Topic::EasesAttack => "opens a cell beside the other queen",
        Topic::PinsOwn => "pins a piece of the same side",
        Topic::MissesPin => "misses a pin",
        Topic::CrowdsQueen => "crowds the mover's own queen",
        Topic::Choked => "lets every cell for a placement be blocked",
        Topic::MissesAttack => "misses the chance to close in",
        Topic::AllowsAttack => "lets a piece close in on the queen",
    }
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
        topic if topic.needs_reply() => format!(", by {}", line.get(1)?),
        _ => String::new(),
    };
    Some(format!("It {}{detail}.", phrase(reason)))
}
