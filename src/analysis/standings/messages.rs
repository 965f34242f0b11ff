//! What an arbiter would check, in words.

use super::{Check, PairingResult, Scoring, Standings};
use crate::event::Conflict;
use crate::record::Fault;
use crate::replay::Origin;
use crate::replay::Played;
use crate::text::{counted, quoted, versus};

const SHOWN_ITEMS: usize = 5;

/// Each with the flag that would settle it, if one would.
pub(crate) fn sentences(standings: &Standings) -> Vec<String> {
    let with_hint = |check| sentence(check, standings, &Origin::to_string) + hint(check, standings);
    standings.checks.iter().map(with_hint).collect()
}

fn hint(check: &Check, standings: &Standings) -> &'static str {
    let round = |&pairing: &usize| standings.pairings[pairing].round.as_ref();
    match check {
        Check::Events(_) => " --event NAME keeps one.",
        Check::Absent { .. } => " If that player has left, give --withdrawn NAME.",
        Check::Met { pairings, usual, .. }
            if pairings.len() > *usual
                && pairings.iter().all(|pairing| {
                    round(pairing).is_some() && round(pairing) == round(&pairings[0])
                }) =>
        {
            " If they are one match, give --score matches."
        }
        _ => "",
    }
}

pub(super) fn code(check: &Check, standings: &Standings) -> &'static str {
    match check {
        Check::Events(_) => "several-events",
        Check::Twins(_) => "likely-twins",
        Check::LeftOut(pairing) => match standings.pairings[*pairing].result {
            PairingResult::Invalid => "invalid",
            PairingResult::Unpaired => "unpaired",
            _ => "unfinished",
        },
        Check::Conflict(_) if standings.is_fatal(check) => "conflicting-sheets",
        Check::Conflict(_) => "conflicting-row",
        Check::Opponents { .. } => "twice-in-a-round",
        Check::UnknownWithdrawal(_) => "unknown-player",
        Check::Absent { .. } => "missing-game",
        Check::Byes { .. } => "second-bye",
        Check::Met { pairings, usual, .. } if pairings.len() < *usual => "missing-pairing",
        Check::Met { .. } => "doubled-pairing",
        Check::Played { pairings, .. } if pairings.is_empty() => "missing-game",
        Check::Played { .. } => "twice-in-a-round",
    }
}

pub(super) fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(SHOWN_ITEMS);
    let shown: Vec<_> =
        items.take(SHOWN_ITEMS).chain((more > 0).then(|| format!("and {more} more"))).collect();
    shown.join(", ")
}

fn in_words(fault: &Fault) -> String {
    let place = fault.ply().map_or(String::new(), |ply| format!(" at ply {ply}"));
    format!("it is {}{place} ({})", fault.status(), fault.message())
}

pub(crate) fn sentence(
    check: &Check,
    standings: &Standings,
    address: &dyn Fn(&Origin) -> String,
) -> String {
    let name = |number: &usize| standings.players[*number].name.as_str();
    let games = |pairings: &[usize]| {
        listed(pairings.iter().map(|&pairing| address(&standings.pairings[pairing].origin)))
    };
    let unit = if standings.scoring == Scoring::Matches { "match" } else { "game" };
    let game = |pairing: usize| {
        let own = &standings.pairings[pairing];
        let players = versus(own.players.each_ref().map(Option::as_deref));
        address(&own.origin) + &players.map_or(String::new(), |players| format!(", {players},"))
    };
    match check {
        Check::Events(events) => {
            let events = events
                .iter()
                .map(|(event, games)| format!("{} ({})", quoted(event), counted(*games, "game")));
            format!("Several events are mixed: {}.", listed(events))
        }
        Check::Twins([one, other]) => {
            format!("{} and {} may be one person.", quoted(name(one)), quoted(name(other)))
        }
        Check::LeftOut(pairing) => {
            let own = &standings.pairings[*pairing];
            let why = match own.result {
                PairingResult::Invalid => {
                    let instead = ". Its row of results counts instead";
                    let fault = own.fault.as_deref().map(in_words).unwrap_or_default();
                    fault + if own.sheet.is_replaced { instead } else { "" }
                }
                PairingResult::Unclear => {
                    "its result is not understood; write 1-0, 0-1 or 1/2-1/2".into()
                }
                PairingResult::Unfinished if own.played == Played::No => {
                    "it has no result yet".into()
                }
                PairingResult::Unpaired => "it does not name two players".into(),
                _ => "it is unfinished, with no result".into(),
            };
            format!("{} is left out: {why}.", game(*pairing))
        }
        Check::Conflict(pairing) => {
            let Some(conflict) = &standings.pairings[*pairing].sheet.conflict else {
                return String::new();
            };
            let Conflict { first, other, own_score, other_score, is_settled } = &**conflict;
            let [own, other] = [game(*pairing), address(other)];
            if *is_settled {
                format!(
                    "The results disagree: {own} ends {own_score}, which counts, but its row {other} has {other_score}."
                )
            } else {
                let first = address(first);
                let players =
                    versus(standings.pairings[*pairing].players.each_ref().map(Option::as_deref));
                format!(
                    "The results of {} disagree: {first} has {own_score}, but {other} has {other_score}. Correct or remove one.",
                    players.unwrap_or_default()
                )
            }
        }
        Check::Opponents { player, pairings } => {
            let round = standings.pairings[pairings[0]].round.as_ref().map(ToString::to_string);
            format!(
                "{} has more than one opponent in round {} ({}).",
                name(player),
                round.unwrap_or_default(),
                games(pairings)
            )
        }
        Check::UnknownWithdrawal(name) => {
            format!("{} cannot have withdrawn, as no player has that name.", quoted(name))
        }
        Check::Absent { player, round } => {
            format!("{} has no game from round {} on.", name(player), standings.rounds[*round])
        }
        Check::Byes { player, pairings } => format!(
            "{} has a second bye: {} in all ({}).",
            name(player),
            pairings.len(),
            games(pairings)
        ),
        Check::Met { players: [one, other], pairings, usual } => {
            let pair = format!("{} and {}", name(one), name(other));
            let count = counted(pairings.len() as u64, unit);
            match pairings.len() {
                0 => format!("A pairing is missing: {pair} have no game."),
                fewer if fewer < *usual => {
                    format!("A game is missing: {pair} have {count}, and most pairs {usual}.")
                }
                _ => format!(
                    "A pairing is doubled: {pair} have {count}, and most pairs {usual} ({}).",
                    games(pairings)
                ),
            }
        }
        Check::Played { player, round, pairings } => {
            let player = name(player);
            let round = &standings.rounds[*round];
            match pairings.len() {
                0 => format!("A game is missing: {player} has none in round {round}, and no bye."),
                count => {
                    format!(
                        "{player} has {} in round {round} ({}).",
                        counted(count as u64, unit),
                        games(pairings)
                    )
                }
            }
        }
    }
}
