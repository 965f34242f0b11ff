//! Referees one game between two engines.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::{Contest, Entrant, FinishedGame, Fixture};
use crate::notation::explain_bad_move;
use crate::protocol::client::{Client, EngineFault};
use crate::replay::{Decision, GameInProgress};
use crate::rules::{Color, Move, Outcome, Position, Violation};

/// An engine at one board. After a fault it is started again.
pub(super) struct Seat<'a> {
    entrant: &'a Entrant,
    effort: &'a str,
    client: Option<Client<'a>>,
    /// The plies of the present game that it has been told, once it has been told of the game.
    known: Option<usize>,
}

impl<'a> Seat<'a> {
    pub fn new(entrant: &'a Entrant, effort: &'a str) -> Self {
        Self { entrant, effort, client: None, known: None }
    }

    /// Brings the engine up to date, and asks for its move.
    fn choose(
        &mut self,
        game: &GameInProgress,
        spelled: &[String],
    ) -> Result<(Move, Duration), EngineFault> {
        let is_new = self.client.is_none();
        let client = match &mut self.client {
            Some(client) => client,
            empty => empty.insert(Client::start(&self.entrant.command)?),
        };
        if let Some(known) = self.known {
            for text in &spelled[known..] {
                client.ask(&format!("play {text}"))?;
            }
        } else {
            let variant = game.position().variant();
            let start = if spelled.is_empty() { variant.to_string() } else { game.to_string() };
            let ask = if is_new { Client::ask_at_start } else { Client::ask };
            ask(client, &format!("newgame {start}"))?;
        }
        self.known = Some(spelled.len());
        let (text, time) = client.best_move(self.entrant.effort, self.effort)?;
        let legal = resolve(game.position(), &text)
            .map_err(|reason| EngineFault::IllegalMove { text, reason })?;
        Ok((legal, time))
    }
}

fn resolve(position: &Position, text: &str) -> Result<Move, String> {
    match position.parse_move(text).and_then(|played| position.kind_of(played).map(|_| played)) {
        Ok(played) if position.legal_moves().contains(&played) => Ok(played),
        // The opponent would refuse it.
        Ok(_) => Err("like pieces must be placed in the order of their numbers".into()),
        Err(Violation::BadMove) => Err(explain_bad_move(text)),
        Err(rule) => Err(format!("{rule} [{}]", rule.code())),
    }
}

/// None if the match `is_over` first.
pub(super) fn play(
    contest: &Contest,
    fixture: Fixture,
    seats: &mut [Seat],
    is_over: &AtomicBool,
) -> Option<FinishedGame> {
    let engine_of = |color: Color| fixture.players[color as usize];
    let mut game = contest.openings.game(fixture.opening, contest.rules);
    let start = Position::new(game.position().variant(), game.position().rule_set());
    let mut spelled = start.spell_line(game.moves());
    let mut times = [Vec::new(), Vec::new()];
    let mut forfeit = None;
    for seat in seats.iter_mut() {
        seat.known = None;
    }
    while game.outcome().is_none() && !game.is_repeated() {
        let side = game.position().side_to_move();
        let seat = &mut seats[engine_of(side)];
        if is_over.load(Relaxed) {
            return None;
        } else if game.plies() >= contest.most_plies {
            game.add_comment("drawn at the limit of plies");
            game.decide(Decision::Declared(Outcome::Draw)).ok()?;
            break;
        }
        match seat.choose(&game, &spelled) {
            Ok((legal, time)) => {
                times[side as usize].push(time);
                spelled.push(game.position().spell(legal));
                game.play(legal).ok()?;
            }
            Err(fault) => {
                seat.client = None;
                let account = format!(
                    "{} {fault}, after ply {} at {}",
                    seat.entrant.command.name,
                    game.plies(),
                    game.position()
                );
                game.add_comment(&account);
                game.set_tag("Termination", "forfeit").ok()?;
                game.decide(Decision::Declared(Outcome::Win(side.opponent()))).ok()?;
                forfeit = Some((engine_of(side), account));
            }
        }
    }
    for color in Color::ALL {
        game.set_player(color, &contest.entrants[engine_of(color)].command.name);
    }
    game.set_tag("Round", &(fixture.number + 1).to_string()).ok()?;
    Some(FinishedGame { fixture, game: game.to_game(), forfeit, times })
}
