//! Decides which game gets a value that stands between two lists of moves.
//!
//! A text shows its layout at its ends: what stands before the first moves is above in every game,
//! and what follows the last moves is below. Blank lines are a second witness. A value on which
//! neither speaks, or on which they disagree, goes to no game.

use std::ops::Range;

use super::values::{Kinds, Sequel, Value, Values};

/// On which side of its moves each kind of value stands. A kind may be on both, or on neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    above: Kinds,
    below: Kinds,
    /// The kinds below which a blank line may stand within a game, before its moves.
    apart_above: Kinds,
    /// The kinds above which a blank line may stand within a game, after its moves.
    apart_below: Kinds,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Above,
    Below,
}

impl Layout {
    /// That of a text that shows nothing. PGN has a blank line below its tags, so any text may.
    pub fn unknown() -> Self {
        let none = Kinds::NONE;
        Self { above: none, below: none, apart_above: !Kinds::RESULTS, apart_below: none }
    }

    /// As the values above the first moves and below the last ones show it.
    pub fn shown_by(first: &Values, last: &Values) -> Self {
        let above = Kinds::of(&first.list);
        let last_break = (1..=first.list.len()).rfind(|&index| first.has_break_at(index));
        let apart = Kinds::of(&first.list[..last_break.unwrap_or(0)]);
        let mut below = Kinds::of(&last.list);
        // Names that are above in the first game start a last game without moves. Not so if they
        // touch the last moves, while those of the first game stand apart and may be such a game.
        let names = last.list.iter().position(|value| value.kinds.fields().meets(Kinds::NAMES));
        if let Some(names) = names
            && above.fields().meets(Kinds::NAMES)
            && !(names < last.touching() && apart.meets(Kinds::NAMES))
        {
            let start = (0..=names).rfind(|&index| last.has_break_at(index)).unwrap_or(names);
            below = Kinds::of(&last.list[..start]) & !above;
        }
        // Before other text, only a result is surely that of the game above.
        if !matches!(last.sequel, Sequel::EndOfText | Sequel::Repeat) {
            below = below & Kinds::RESULTS;
        }
        if last.have_title {
            below = Kinds::NONE;
        }
        Self {
            above,
            below,
            apart_above: apart | Self::unknown().apart_above & !above,
            apart_below: below & !Kinds::of(&last.list[..last.touching()]),
        }
    }

    /// Whether its tags are all above the moves, and its closing results below.
    pub fn suits_pgn(self) -> bool {
        !self.below.meets(Kinds::TAGS) && !self.above.meets(Kinds::SCORE)
    }

    /// Whether the first value above some moves is not theirs, as it belongs below other moves.
    pub fn disowns(self, header: &Values) -> bool {
        let Some(first) = header.list.first() else { return false };
        let is_apart = (1..=header.list.len()).any(|index| header.has_break_at(index));
        match (self.above.meets(first.kinds), self.below.meets(first.kinds)) {
            (true, true) => is_apart && first.tag.is_none(),
            (true, false) => false,
            (false, is_below) => is_below || first.kinds == Kinds::SCORE,
        }
    }

    /// Whether such values stand below the moves, and only there.
    pub fn has_only_below(self, kinds: Kinds) -> bool {
        kinds.meets(self.below & !self.above)
    }

    /// Shares out the values below a game that has its `own` kinds already. Those before the range
    /// are this game's, those in it are no game's, and the others are left for the next.
    pub fn share(self, own: Kinds, values: &Values) -> Range<usize> {
        let open = self.left_open_by_grammar(own, values);
        let side = |index: usize| self.side(own, &values.list[index]);
        let end = open.clone().find(|&index| side(index) == Some(Side::Above)).unwrap_or(open.end);
        let last_below = (open.start..end).rfind(|&index| side(index) == Some(Side::Below));
        let start = last_below.map_or(open.start, |index| index + 1);

        let breaks = (open.start..=open.end).filter(|&index| values.has_break_at(index));
        let fitting: Vec<_> =
            breaks.clone().filter(|index| (start..=end).contains(index)).collect();
        match fitting[..] {
            [only] if self.may_be_within_a_game(values, only) => start..end,
            [only] => only..only,
            [first, .., last] => first..last,
            // A break elsewhere disagrees with the layout.
            [] => {
                let others = breaks.filter(|&index| !self.may_be_within_a_game(values, index));
                let before = others.clone().rfind(|&index| index < start);
                let after = others.into_iter().find(|&index| index > end);
                before.unwrap_or(start)..after.unwrap_or(end)
            }
        }
    }

    /// The values that are left to share once the rules of PGN have spoken. By those, a result
    /// closes the moves above it, and any other tag starts a game.
    pub fn left_open_by_grammar(self, own: Kinds, values: &Values) -> Range<usize> {
        let list = &values.list;
        let touching = values.touching();
        let is_closed = |index: usize| (own | Kinds::of(&list[..index])).meets(Kinds::SCORE);
        let closes = |index: usize| {
            let value = &list[index];
            let is_in_pgn = own.meets(Kinds::TAGS) || list.get(1).is_some_and(|v| v.tag.is_some());
            let is_score_above = self.above.meets(Kinds::SCORE) && !self.below.meets(Kinds::SCORE);
            match value.tag {
                Some(_) => {
                    let is_result = value.kinds.meets(Kinds::RESULTS & !own);
                    is_result && index < touching && !is_closed(index)
                }
                None => {
                    let is_first = !own.meets(Kinds::SCORE) && index == 0 || !value.follows_break;
                    value.kinds == Kinds::SCORE && is_in_pgn && is_first && !is_score_above
                }
            }
        };
        let has_other_names = own.names_both_players() && Kinds::of(list).names_both_players();
        let opens = |index: usize| {
            let value = &list[index];
            let may_be_below =
                self.has_only_below(value.kinds) && (index < touching || !is_closed(index));
            let is_tag_above = value.kinds.meets(Kinds::TAGS) && !may_be_below;
            let repeats_a_tag = value.tag.is_some() && own.fields().meets(value.kinds.fields());
            let is_new_name = has_other_names && value.kinds.meets(Kinds::NAMES & !self.below);
            is_tag_above || repeats_a_tag || is_new_name
        };
        let start = (0..list.len()).take_while(|&index| closes(index)).count();
        let end = (start..list.len()).find(|&index| opens(index)).unwrap_or(list.len());
        start..end
    }

    fn side(self, own: Kinds, value: &Value) -> Option<Side> {
        let is_repeated = own.fields().meets(value.kinds.fields());
        match (self.above.meets(value.kinds), self.below.meets(value.kinds)) {
            (true, true) => None,
            _ if is_repeated && (value.kinds != Kinds::SCORE || value.follows_break) => {
                Some(Side::Above)
            }
            (true, false) => Some(Side::Above),
            // Set apart, tags are as likely those of the next game.
            (false, true) if value.kinds.meets(Kinds::TAGS & self.apart_below) => None,
            (false, true) => Some(Side::Below),
            (false, false) => None,
        }
    }

    /// Whether a break may part a game's values from its own moves, and not from another game.
    fn may_be_within_a_game(self, values: &Values, index: usize) -> bool {
        let list = &values.list;
        let paragraph = (0..list.len()).rfind(|&index| values.has_break_at(index)).unwrap_or(0);
        let is_above_moves = index == list.len() && matches!(values.sequel, Sequel::Moves { .. });
        let may_follow_moves =
            index == 0 && list.first().is_some_and(|value| value.kinds.meets(self.apart_below));
        let may_precede_moves =
            is_above_moves && Kinds::of(&list[paragraph..]).meets(self.apart_above);
        may_follow_moves || may_precede_moves
    }
}
