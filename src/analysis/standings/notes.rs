//! How to read the standings: what scores, and how ties are broken.

use super::{PairingResult, Scoring, Standings, Tiebreak};

pub(crate) const fn title(tiebreak: Tiebreak) -> &'static str {
    ["Head to head", "Black wins", "SB", "Buchholz", "Buchholz cut"][tiebreak as usize]
}

const fn meaning(tiebreak: Tiebreak) -> &'static str {
    match tiebreak {
        Tiebreak::HeadToHead => "points against the players who are still level",
        Tiebreak::BlackWins => "games won with Black",
        Tiebreak::SonnebornBerger => {
            "Sonneborn-Berger: the points of beaten opponents, and half those of drawn ones"
        }
        Tiebreak::Buchholz => "the points of all opponents",
        Tiebreak::BuchholzCut => "the points of all opponents but the weakest",
    }
}

/// What the columns mean.
pub(crate) fn legend(standings: &Standings) -> Vec<String> {
    let mut sentences = Vec::new();
    if standings.scoring == Scoring::Matches {
        sentences.push(
            "Points are for matches: all games of one pair in one round are worth 1, ½ or 0."
                .into(),
        );
    }
    let explain = |&tiebreak: &Tiebreak| format!("{} ({})", title(tiebreak), meaning(tiebreak));
    let order: Vec<_> = standings.tiebreaks.iter().map(explain).collect();
    sentences.push(format!("Ties are broken by {}.", order.join(", then ")));
    sentences
}

/// What may surprise in this event's ranking.
pub(crate) fn notes(standings: &Standings) -> Vec<String> {
    let name = |&number: &usize| standings.players[number].name.as_str();
    let mut sentences = Vec::new();
    for level in &standings.incomplete_head_to_heads {
        let names = super::messages::listed(level.iter().map(|number| name(number).to_owned()));
        sentences.push(format!("Head to head has ranked {names}, though they have not all met."));
    }
    let counts_opponents = |tiebreak: &&Tiebreak| {
        matches!(tiebreak, Tiebreak::SonnebornBerger | Tiebreak::Buchholz | Tiebreak::BuchholzCut)
    };
    let titles: Vec<_> =
        standings.tiebreaks.iter().filter(counts_opponents).map(|&own| title(own)).collect();
    if !titles.is_empty()
        && standings.pairings.iter().any(|pairing| matches!(pairing.result, PairingResult::Bye(_)))
    {
        sentences.push(format!("A bye adds nothing to {}.", titles.join(" or ")));
    }
    let withdrawn = standings.players.iter().filter(|player| player.has_withdrawn);
    let withdrawn: Vec<_> = withdrawn.map(|player| player.name.as_str()).collect();
    if !withdrawn.is_empty() {
        sentences.push(format!("Withdrawn: {}.", withdrawn.join(", ")));
    }
    sentences
}
