//! Where the games of a match begin.

use std::collections::HashSet;

use crate::archive::{Archive, Error, Summary};
use crate::replay::{Game, GameInProgress};
use crate::rules::{Move, Position, RuleSet, Rules, Variant, mix};

pub(crate) enum Openings {
    Random {
        variant: Variant,
        plies: usize,
        seed: u64,
    },
    /// It has at least one line.
    Book(Vec<(Variant, Vec<Move>)>),
}

impl Openings {
    /// The first plies of an archive's games, each position once, in an order that the seed gives.
    /// Games that are over by then, or that engines would refuse, are passed over. Without a number
    /// of plies, an unfinished game is taken whole, as a line of a book.
    pub fn of_archive(
        archive: &Archive,
        plies: Option<usize>,
        seed: u64,
    ) -> Result<(Option<Self>, Summary), Error> {
        let mut lines = Vec::new();
        let mut seen = HashSet::new();
        let line = |game: &Game| {
            let plies = plies.unwrap_or(if game.result().is_none() {
                game.plies()
            } else {
                Self::USUAL_PLIES
            });
            let end = game.position_after(plies);
            let is_over =
                end.outcome().is_some() || game.repetition_ply().is_some_and(|ply| ply <= plies);
            (plies <= game.plies() && !is_over && !game.transcript().opens_with_queen()).then(
                || (u64::from(end.id()), (game.variant(), game.moves().take(plies).collect())),
            )
        };
        let summary = archive.fold_games(
            |_, game| line(game),
            |line| lines.extend(line.filter(|(id, _)| seen.insert(*id))),
        )?;
        lines.sort_by_key(|(id, _)| mix(id ^ mix(seed)));
        let lines: Vec<_> = lines.into_iter().map(|(_, line)| line).collect();
        Ok(((!lines.is_empty()).then_some(Self::Book(lines)), summary))
    }

    pub const USUAL_PLIES: usize = 6;

    pub(super) fn variants(&self) -> Vec<Variant> {
        let is_played = |&variant: &Variant| match self {
            Self::Random { variant: own, .. } => *own == variant,
            Self::Book(lines) => lines.iter().any(|line| line.0 == variant),
        };
        Variant::ALL.into_iter().filter(is_played).collect()
    }

    /// The start of both games of a pair. A book that runs out begins again.
    pub(super) fn game(&self, pair: u64, rules: Rules) -> GameInProgress {
        let (variant, moves) = match self {
            Self::Book(lines) => lines[pair as usize % lines.len()].clone(),
            &Self::Random { variant, plies, seed } => {
                (variant, random_line(variant, plies, mix(mix(seed) ^ pair)))
            }
        };
        let mut game = GameInProgress::new(variant, rules);
        // Only a repetition among random moves can be refused, and it ends the game.
        moves.into_iter().for_each(|played| _ = game.play(played));
        game
    }
}

/// It ends early rather than surround a queen.
fn random_line(variant: Variant, plies: usize, seed: u64) -> Vec<Move> {
    let mut position = Position::new(variant, RuleSet::Tournament);
    let next = |ply| {
        let mut moves = position.legal_moves();
        moves.retain(|&legal| position.after(legal, |next| next.outcome().is_none()));
        let chosen = *moves.get((mix(seed ^ ply as u64) % moves.len().max(1) as u64) as usize)?;
        position.play_unchecked(chosen);
        Some(chosen)
    };
    (0..plies).map_while(next).collect()
}
