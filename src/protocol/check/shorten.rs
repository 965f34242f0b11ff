//! Takes plies out of the game that shows a fault, for as long as it still shows it.

use super::{Difference, FaultKind, Finding, is_open, new_game};
use crate::protocol::client::{Client, EngineFault};
use crate::replay::GameInProgress;
use crate::rules::{Move, Rules, Variant};

/// The engine is asked about at most so many games for one fault.
const MAX_TRIES: usize = 400;
/// A longer game would take too long to try in every way.
const MAX_PLIES: usize = 150;

/// # Errors
///
/// The engine has failed, and must not be asked again.
pub(super) fn shorten(
    finding: &mut Finding,
    client: &Client,
    rules: Rules,
) -> Result<(), EngineFault> {
    let kind = finding.example.kind;
    if matches!(kind, FaultKind::Refusal | FaultKind::Failure) || finding.game.plies() > MAX_PLIES {
        return Ok(());
    }
    let mut tries = 0..MAX_TRIES;
    loop {
        let moves: Vec<_> = finding.game.moves().collect();
        let variant = finding.game.position().variant();
        let shorter = without_two_plies(&moves).filter_map(|moves| replay(variant, &moves, rules));
        let mut found = None;
        for (game, _) in shorter.zip(&mut tries) {
            let answer = match client.ask(&new_game(&game)).and_then(|_| client.ask("validmoves")) {
                Err(EngineFault::Refusal { .. }) => continue,
                answer => answer?,
            };
            let mut differences = Difference::all(game.position(), &answer).into_iter();
            if let Some(example) = differences.find(|difference| difference.kind == kind) {
                found = Some((game, example));
                break;
            }
        }
        let Some(found) = found else { return Ok(()) };
        (finding.game, finding.example) = found;
    }
}

/// Each way to take out one move of White's and one of Black's, the latest first.
fn without_two_plies(moves: &[Move]) -> impl Iterator<Item = Vec<Move>> {
    let turns = move |side: usize| moves.iter().copied().skip(side).step_by(2);
    let pairs = (0..turns(0).len())
        .rev()
        .flat_map(move |white| (0..turns(1).len()).rev().map(move |black| [white, black]));
    pairs.map(move |gone| {
        let after_removal = |ply: usize| if ply / 2 < gone[ply % 2] { ply } else { ply + 2 };
        (0..moves.len() - 2).map(|ply| moves[after_removal(ply)]).collect()
    })
}

/// `None` unless the moves are a game that any engine takes: its first piece lies on the usual cell,
/// and like pieces are placed in the order of their numbers.
fn replay(variant: Variant, moves: &[Move], rules: Rules) -> Option<GameInProgress> {
    let mut game = GameInProgress::new(variant, rules);
    for &played in moves {
        let position = game.position();
        let is_placement = played.piece().is_some_and(|piece| !position.placed().contains(piece));
        if is_placement && !position.legal_moves().contains(&played) {
            return None;
        }
        game.play(played).ok().filter(|()| is_open(&game))?;
    }
    Some(game)
}
