//! Referees one game between two engines.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::{Contest, Played};
use crate::notation::explain_bad_move;
use crate::protocol::Entrant;
use crate::protocol::client::{Client, Lapse};
use crate::replay::{Decision, GameInProgress};
use crate::rules::{Color, Move, Outcome, Position, Violation};

/// An engine at one board. After a lapse it is started again.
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
    ) -> Result<(Move, Duration), Lapse> {
        let client = match &mut self.client {
            Some(client) => client,
            empty => empty.insert(Client::start(self.entrant)?),
        };
        match self.known {
            Some(known) => spelled[known..]
                .iter()
                .try_for_each(|text| client.ask(&format!("play {text}")).map(drop))?,
            None if spelled.is_empty() => {
                drop(client.ask(&format!("newgame {}", game.position().variant()))?)
            }
            None => drop(client.ask(&format!("newgame {game}"))?),
        }
        self.known = Some(spelled.len());
        let (text, time) = client.best_move(self.effort)?;
        let legal = resolve(game.position(), &text)
            .map_err(|reason| Lapse::IllegalMove { text, reason })?;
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
    number: u64,
    seats: &mut [Seat; 2],
    is_over: &AtomicBool,
) -> Option<Played> {
    let engine_of = |color: Color| (color as usize + number as usize) % 2;
    let mut game = contest.openings.game(number / 2, contest.rules);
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
                times[engine_of(side)].push(time);
                spelled.push(game.position().spell(legal));
                game.play(legal).ok()?;
            }
            Err(lapse) => {
                seat.client = None;
                let account = format!(
                    "{} {lapse}, after ply {} at {}",
                    seat.entrant.name,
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
        game.set_player(color, &contest.entrants[engine_of(color)].name);
    }
    game.set_tag("Round", &(number + 1).to_string()).ok()?;
    Some(Played { number, game: game.to_game(), forfeit, times })
}
