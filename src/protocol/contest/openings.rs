//! Where the games of a match begin.

use std::collections::HashSet;

use crate::archive::{Archive, Error, Summary};
use crate::replay::{Game, GameInProgress};
use crate::rules::{Move, Position, Repetition, RuleSet, Rules, Variant, mix};

pub(crate) enum Openings {
    Random {
        variant: Variant,
        plies: usize,
        seed: u64,
    },
    /// It has at least one line.
    Book(Vec<(Variant, Vec<Move>)>),
}

/// How the games of an archive become openings.
#[derive(Clone, Copy)]
pub(crate) struct BookOptions {
    /// Without it, an unfinished game is taken whole, as a line of a book.
    pub plies: Option<usize>,
    pub seed: u64,
    /// That of a game that names none. No opening has an expansion that it lacks.
    pub variant: Variant,
    /// Whether a game that names a variant must name just that one.
    pub is_variant_fixed: bool,
}

impl BookOptions {
    /// `None` if the game is over by then, or if engines would refuse it or cannot be given it.
    fn opening_of(self, game: &Game) -> Option<(Variant, Vec<Move>)> {
        let usual = if game.result().is_none() { game.plies() } else { Openings::USUAL_PLIES };
        let plies = self.plies.unwrap_or(usual);
        let variant = game.stated_variant().unwrap_or(self.variant);
        let fits = if self.is_variant_fixed { self.variant } else { self.variant.common(variant) }
            == variant;
        let mut opening =
            GameInProgress::new(variant, Rules::new(RuleSet::Tournament, Repetition::Symmetric));
        for played in game.moves().take(plies) {
            opening.play(played).ok()?;
        }
        let goes_on = opening.plies() == plies && opening.outcome().is_none();
        (fits && goes_on && game.origin.is_none()).then(|| (variant, opening.moves().collect()))
    }
}

impl Openings {
    /// The first plies of an archive's games, each position once, in an order that the seed gives.
    pub fn of_archive(
        archive: &Archive,
        options: BookOptions,
    ) -> Result<(Option<Self>, Summary), Error> {
        let mut lines = Vec::new();
        let mut seen = HashSet::new();
        let line = |game: &Game| {
            let (variant, moves) = options.opening_of(game)?;
            Some((id_after(variant, &moves), (variant, moves)))
        };
        let summary = archive.scan_games(
            |_, game| line(game),
            |line| lines.extend(line.filter(|(id, _)| seen.insert(*id))),
        )?;
        lines.sort_by_key(|(id, _)| mix(id ^ mix(options.seed)));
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

    /// The lines of a book.
    pub fn count(&self) -> Option<u64> {
        if let Self::Book(lines) = self { Some(lines.len() as u64) } else { None }
    }

    /// A book that runs out begins again.
    fn line(&self, number: u64) -> (Variant, Vec<Move>) {
        match self {
            Self::Book(lines) => lines[number as usize % lines.len()].clone(),
            &Self::Random { variant, plies, seed } => {
                (variant, random_line(variant, plies, mix(mix(seed) ^ number)))
            }
        }
    }

    /// It is the same for openings that lead to the same position.
    pub(super) fn identity(&self, number: u64) -> u64 {
        let (variant, moves) = self.line(number);
        id_after(variant, &moves)
    }

    /// The start of both games of a pair.
    pub(super) fn game(&self, number: u64, rules: Rules) -> GameInProgress {
        let (variant, moves) = self.line(number);
        let mut game = GameInProgress::new(variant, rules);
        for played in moves {
            // Only a repetition among random moves can be refused, and it ends the game.
            let _ = game.play(played);
        }
        game
    }
}

fn id_after(variant: Variant, moves: &[Move]) -> u64 {
    let mut position = Position::new(variant, RuleSet::Tournament);
    for &played in moves {
        position.play_unchecked(played);
    }
    position.id().into()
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
