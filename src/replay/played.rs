//! Whether a game was played. Every command, page and query goes by this one definition.

use std::fmt;

use super::Game;
use crate::record::{Absence, Ending, is_bye};
use crate::rules::{Outcome, Variant};

/// Whether a game was played. The values sort from least known to most known.
///
/// ```
/// use hivetool::{Game, Played};
///
/// let result: Game = "White: ann\nBlack: bo\nResult: 1-0\n".parse()?;
/// let bye: Game = "White: ann\nBlack: BYE\nResult: 1-0\n".parse()?;
/// assert_eq!([result.played(), bye.played()], [Played::Unrecorded, Played::No]);
/// # Ok::<(), hivetool::Fault>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Played {
    /// A bye, a forfeit, a ruling or an open pairing. It scores in standings, and counts nowhere else.
    No,
    /// Two people played it, but only its result is known. It also counts in ratings and results.
    Unrecorded,
    /// It has a move, however it ended, or it is a position.
    Yes,
}

impl Played {
    pub(crate) const ALL: [Self; 3] = [Self::Yes, Self::Unrecorded, Self::No];

    pub(crate) const fn name(self) -> &'static str {
        ["no", "unrecorded", "yes"][self as usize]
    }
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Game {
    /// Whether it was played, and whether its moves are known.
    pub fn played(&self) -> Played {
        let has_two_people = || self.header.players.iter().all(|name| !is_bye(name));
        if !self.steps.is_empty() || self.origin.is_some() {
            Played::Yes
        } else if self.result.is_some() && has_two_people() && self.absence().is_none() {
            Played::Unrecorded
        } else {
            Played::No
        }
    }

    /// Why it was not played, or not to its end.
    pub(crate) fn absence(&self) -> Option<Absence> {
        if !self.steps.is_empty() {
            return self.header.is_forfeit().then_some(Absence::Forfeit);
        }
        let read = |comment| Absence::read(comment, &self.header.players);
        self.header.absence().or_else(|| self.annotations.comments_after(0).find_map(read))
    }

    pub(crate) fn is_bye(&self) -> bool {
        self.played() == Played::No && self.header.lone_player().is_some()
    }

    /// The variant. It is unknown for a game without moves, unless the record states it.
    pub(crate) fn known_variant(&self) -> Option<Variant> {
        (self.is_variant_stated || !self.steps.is_empty()).then_some(self.variant)
    }

    /// The variant, if the record names it.
    pub(crate) fn stated_variant(&self) -> Option<Variant> {
        self.is_variant_stated.then_some(self.variant)
    }

    /// How the game ended, in words for people. Data output uses the name of its [`Ending`]
    /// instead.
    pub(crate) fn ending_in_words(&self) -> &'static str {
        match (self.ending, self.absence()) {
            _ if self.is_bye() => "bye",
            (Ending::Unfinished, _) if self.header.is_double_forfeit => "double forfeit",
            (Ending::Declared, Some(Absence::Forfeit)) => "forfeit",
            (Ending::Declared, Some(Absence::Ruling)) => "ruling",
            (Ending::Unfinished, _) if self.played() == Played::No => "not played",
            (ending, _) => ending.name(),
        }
    }

    /// The result as a crosstable has it, such as `1-0`, `0-0` or, for a bye, `1/2-0`.
    pub(crate) fn score_in_words(&self) -> Option<&'static str> {
        let is_bye_without_result = self.result.is_none() && self.is_bye();
        let bye = if is_bye_without_result { self.header.lone_player() } else { None };
        match bye.zip(self.header.points_of_bye()) {
            Some((side, 1.0)) => Some(Outcome::Win(side).score()),
            Some((side, 0.5)) => Some(["1/2-0", "0-1/2"][side as usize]),
            Some(_) => Some("0-0"),
            None => self.transcript().score(),
        }
    }
}
