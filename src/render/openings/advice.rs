//! The costliest moves and the lines to aim for, in words.

use super::scorer;
use crate::analysis::openings::{Advice, AdviceKind, OpeningTree};
use crate::render::report::{Block, NotedLine, Section};
use crate::render::words::percent;
use crate::review::words::odds;
use crate::rules::Color;
use crate::text::counted;

/// A line that rests on fewer games says "only".
const FEW_GAMES: u64 = 10;

pub(super) fn costliest(tree: &OpeningTree) -> Option<Section> {
    let none = "No repeated move costs three points or more.";
    tree.is_judged
        .then(|| section(tree, "The repeated moves that cost most", &tree.costliest(), none))
}

pub(super) fn aims(tree: &OpeningTree) -> Option<Section> {
    let title = format!("Lines to aim for against {}", tree.opponent.as_ref()?);
    Some(section(tree, &title, &tree.aims(), "These games show none."))
}

fn section(tree: &OpeningTree, title: &str, advice: &[Advice], none: &str) -> Section {
    let noted = |own: &Advice| {
        let side = tree.graphs().iter().position(|graph| graph.side == own.side).unwrap_or(0);
        // Of the characters of moves, only these have a meaning in an address.
        let line = own.line.replace(' ', "+").replace('\\', "%5C");
        NotedLine {
            moves: own.line.clone(),
            note: advice_in_words(tree, own),
            address: format!("#side={side}&line={line}"),
        }
    };
    let block = if advice.is_empty() {
        Block::Prose(none.into())
    } else {
        Block::Lines(advice.iter().map(noted).collect())
    };
    Section::new(title, [block])
}

pub(crate) fn advice_in_words(tree: &OpeningTree, advice: &Advice) -> String {
    let (player, opponent) = (scorer(tree), tree.opponent.as_deref().unwrap_or_default());
    let games = |count: u64| {
        format!("{}{}", if count < FEW_GAMES { "only " } else { "" }, counted(count, "game"))
    };
    let cost = counted((100.0 * advice.judgement.loss).round() as u64, "point");
    let best = advice.best.as_deref().unwrap_or("pass");
    let chance = odds(advice.judgement.chance_after(advice.side.unwrap_or(Color::White)));
    let theirs = advice.opponent_games().unwrap_or_default();
    let before = advice.against.map_or(0, |against| against.before.games());
    let words = match advice.kind {
        AdviceKind::Costly => {
            format!(
                "The last move costs {cost}, in {}. Better is {best}.",
                counted(advice.own.games(), "game")
            )
        }
        AdviceKind::Mistake => format!(
            "{opponent} repeats the last move, which costs {cost}. Answer {best}, with a chance of {chance}. \
             This rests on {}, of {before} from there.",
            games(theirs.games())
        ),
        AdviceKind::Score => format!(
            "{opponent} scores {} from here, and the engine gives {player} {chance}. This rests on {}.",
            theirs.score().map(|score| percent(score.estimate)).unwrap_or_default(),
            games(theirs.decided())
        ),
        AdviceKind::Novelty => format!(
            "{opponent}'s games run out: none of the {before} from there has the last move. \
             The engine gives {player} {chance}. This rests on {} of {player}'s.",
            games(advice.own.games())
        ),
    };
    advice.side.map_or(words.clone(), |side| format!("As {}: {words}", side.title()))
}
