//! What some facts need of a whole game. Each part is computed once, when it is first asked for.

use std::sync::{Arc, OnceLock};

use crate::record::{Annotations, Clocks};
use crate::replay::Game;
use crate::review::{QUICK_NODES, Review, ReviewOptions, review};
use crate::rules::Color;

/// Gives a game's review. That of an archive has its effort and its cache.
pub(crate) type Reviewer<'a> = dyn Fn(&Game) -> Arc<Review> + Sync + 'a;

/// It belongs to one game, which each of its methods is given.
pub(crate) struct LazyFacts<'a> {
    reviewer: &'a Reviewer<'a>,
    review: OnceLock<Arc<Review>>,
    accuracies: OnceLock<[Option<f64>; 2]>,
    clocks: OnceLock<Clocks>,
    migrated_notes: OnceLock<Option<Annotations>>,
}

impl Default for LazyFacts<'_> {
    /// With the usual effort and rules, and without a cache.
    fn default() -> Self {
        Self::new(&|game| Arc::new(review(game, &ReviewOptions::new().nodes(QUICK_NODES))))
    }
}

impl<'a> LazyFacts<'a> {
    pub fn new(reviewer: &'a Reviewer<'a>) -> Self {
        Self {
            reviewer,
            review: OnceLock::new(),
            accuracies: OnceLock::new(),
            clocks: OnceLock::new(),
            migrated_notes: OnceLock::new(),
        }
    }

    /// For a game whose review is at hand, if it is needed.
    pub fn with_review(review: Option<Arc<Review>>) -> Self {
        Self { review: review.map(OnceLock::from).unwrap_or_default(), ..Self::default() }
    }

    pub fn review(&self, game: &Game) -> &Arc<Review> {
        self.review.get_or_init(|| (self.reviewer)(game))
    }

    pub(super) fn accuracy(&self, game: &Game, color: Color) -> Option<f64> {
        let of_both = || Color::ALL.map(|color| self.review(game).rounded_accuracy(color));
        self.accuracies.get_or_init(of_both)[color as usize]
    }

    pub(super) fn clocks(&self, game: &Game) -> &Clocks {
        self.clocks.get_or_init(|| game.clocks())
    }

    /// The game's annotations, in which no comment is a review's.
    pub(super) fn annotations<'g>(&'g self, game: &'g Game) -> &'g Annotations {
        let migrated = self.migrated_notes.get_or_init(|| game.migrated_annotations());
        migrated.as_ref().unwrap_or(&game.annotations)
    }
}
