//! What an arbiter would check, in words.

use super::Address;
use crate::analysis::standings::{Check, Standings, Verdict};
use crate::render::pairing_of;
use crate::render::words::counted;
use crate::text::quoted;

const SHOWN_ITEMS: usize = 5;

pub(crate) fn sentences(standings: &Standings, address: Address) -> Vec<String> {
    standings.checks.iter().map(|check| sentence(check, standings, address)).collect()
}

pub(super) fn code(check: &Check, standings: &Standings) -> &'static str {
    match check {
        Check::Events(_) => "several-events",
        Check::Twins(_) => "likely-twins",
        Check::LeftOut(sheet) => match standings.sheets[*sheet].verdict {
            Verdict::Invalid(_) => "invalid",
            Verdict::Unpaired => "unpaired",
            _ => "unfinished",
        },
        Check::Met { sheets, usual, .. } if sheets.len() < *usual => "missing-pairing",
        Check::Met { .. } => "doubled-pairing",
        Check::Played { sheets, .. } if sheets.is_empty() => "missing-game",
        Check::Played { .. } => "twice-in-a-round",
    }
}

fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(SHOWN_ITEMS);
    let shown: Vec<_> =
        items.take(SHOWN_ITEMS).chain((more > 0).then(|| format!("and {more} more"))).collect();
    shown.join(", ")
}

fn sentence(check: &Check, standings: &Standings, address: Address) -> String {
    let name = |number: &usize| standings.players[*number].name.as_str();
    let games = |sheets: &[usize]| {
        listed(sheets.iter().map(|&sheet| address(&standings.sheets[sheet].origin)))
    };
    match check {
        Check::Events(events) => {
            let events = events
                .iter()
                .map(|(event, games)| format!("{} ({})", quoted(event), counted(*games, "game")));
            format!("Several events are mixed: {}. --event NAME keeps one.", listed(events))
        }
        Check::Twins([one, other]) => {
            format!("{} and {} may be one person.", quoted(name(one)), quoted(name(other)))
        }
        Check::LeftOut(sheet) => {
            let own = &standings.sheets[*sheet];
            let players = pairing_of(own.players.each_ref().map(Option::as_deref))
                .map_or(String::new(), |players| format!(", {players},"));
            let why = match own.verdict {
                Verdict::Invalid(code) => format!("it is invalid [{code}]"),
                Verdict::Unpaired => "it does not name two players".into(),
                _ => "it is unfinished, with no result".into(),
            };
            format!("{}{players} is left out: {why}.", address(&own.origin))
        }
        Check::Met { players: [one, other], sheets, usual } => {
            let (pair, count) = (
                format!("{} and {}", name(one), name(other)),
                counted(sheets.len() as u64, "game"),
            );
            match sheets.len() {
                0 => format!("A pairing is missing: {pair} have no game."),
                fewer if fewer < *usual => {
                    format!("A game is missing: {pair} have {count}, and most pairs {usual}.")
                }
                _ => format!(
                    "A pairing is doubled: {pair} have {count}, and most pairs {usual} ({}).",
                    games(sheets)
                ),
            }
        }
        Check::Played { player, round, sheets } => {
            let (player, round) = (name(player), &standings.rounds[*round]);
            match sheets.len() {
                0 => format!("A game is missing: {player} has none in round {round}, and no bye."),
                count => {
                    format!("{player} has {count} games in round {round} ({}).", games(sheets))
                }
            }
        }
    }
}
