//! Decides which game gets a value that stands between two lists of moves.
//!
//! The two ends of a text show its layout. A kind of value that stands before the first moves is
//! above the moves in every game. A kind that follows the last moves is below them in every game.
//! Blank lines are further evidence. If neither decides a value, or if they disagree, no game gets
//! it.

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
    /// The layout of a text that gives no evidence. PGN has a blank line below its tags, so any
    /// text may have one there.
    pub fn unknown() -> Self {
        let none = Kinds::NONE;
        Self { above: none, below: none, apart_above: !Kinds::RESULTS, apart_below: none }
    }

    /// The layout that is shown by the values above the first moves and below the last moves.
    pub fn shown_by(first: &Values, last: &Values) -> Self {
        let above = Kinds::of(&first.list);
        let last_break = (1..=first.list.len()).rfind(|&index| first.has_break_at(index));
        let apart = Kinds::of(&first.list[..last_break.unwrap_or(0)]);
        let mut below = Kinds::of(&last.list);
        // If the first game has its names above, names after the last moves start a final game
        // without moves. The exception is when those names are directly below the last moves, while
        // a blank line follows the first names. Then the first names may be the game without moves.
        let names = last.list.iter().position(|value| value.kinds.fields().meets(Kinds::NAMES));
        if let Some(names) = names
            && above.fields().meets(Kinds::NAMES)
            && !(names < last.touching() && apart.meets(Kinds::NAMES))
        {
            let start = (0..=names).rfind(|&index| last.has_break_at(index)).unwrap_or(names);
            below = Kinds::of(&last.list[..start]) & !above;
        }
        // If other text follows, only a result surely belongs to the game above.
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

    /// Whether the layout is that of PGN: all tags above the moves, and closing results below.
    pub fn suits_pgn(self) -> bool {
        !self.below.meets(Kinds::TAGS) && !self.above.meets(Kinds::SCORE)
    }

    /// Whether the first value above some moves does not belong to them, because it belongs below
    /// other moves.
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

    /// Divides the values below a game, which already has the kinds `own`. The values before the
    /// returned range belong to this game, those in it belong to no game, and the rest are left for
    /// the next game.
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

    /// The range of values that the rules of PGN leave undecided. By those rules, a result closes
    /// the moves above it, and any other tag starts a game.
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
            // After a blank line, tags are just as likely to belong to the next game.
            (false, true) if value.kinds.meets(Kinds::TAGS & self.apart_below) => None,
            (false, true) => Some(Side::Below),
            (false, false) => None,
        }
    }

    /// Whether the break at `index` may lie between a game's values and its own moves, and not
    /// between two games.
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
