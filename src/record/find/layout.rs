//! Decides which game gets a value that stands between two lists of moves.
//!
//! The two ends of a text show its layout. A kind of value that stands before the first moves is
//! above the moves in every game. A kind that follows the last moves is below them in every game.
//! Blank lines are further evidence. If neither decides a value, or if they disagree, no game gets
//! it.

use std::ops::Range;

use super::values::{AfterValues, HeaderValue, HeaderValues, ValueKinds};

/// On which side of its moves each kind of value stands. A kind may be on both, or on neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ValueLayout {
    above: ValueKinds,
    below: ValueKinds,
    /// The kinds below which a blank line may stand within a game, before its moves.
    apart_above: ValueKinds,
    /// The kinds above which a blank line may stand within a game, after its moves.
    apart_below: ValueKinds,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ValueSide {
    Above,
    Below,
}

impl ValueLayout {
    /// The layout of a text that gives no evidence. PGN has a blank line below its tags, so any
    /// text may have one there.
    pub fn unknown() -> Self {
        let none = ValueKinds::NONE;
        Self { above: none, below: none, apart_above: !ValueKinds::RESULTS, apart_below: none }
    }

    /// The layout that is shown by the values above the first moves and below the last moves.
    pub fn shown_by(first: &HeaderValues, last: &HeaderValues) -> Self {
        let above = ValueKinds::of(&first.list);
        let last_break = (1..=first.list.len()).rfind(|&index| first.has_break_at(index));
        let apart = ValueKinds::of(&first.list[..last_break.unwrap_or(0)]);
        let mut below = ValueKinds::of(&last.list);
        // If the first game has its names above, names after the last moves start a final game
        // without moves. The exception is when those names are directly below the last moves, while
        // a blank line follows the first names. Then the first names may be the game without moves.
        let names =
            last.list.iter().position(|value| value.kinds.fields().intersects(ValueKinds::NAMES));
        if let Some(names) = names
            && above.fields().intersects(ValueKinds::NAMES)
            && !(names < last.adjacent() && apart.intersects(ValueKinds::NAMES))
        {
            let start = (0..=names).rfind(|&index| last.has_break_at(index)).unwrap_or(names);
            below = ValueKinds::of(&last.list[..start]) & !above;
        }
        // If other text follows, only a result surely belongs to the game above.
        if !matches!(last.next, AfterValues::EndOfText | AfterValues::Repeat) {
            below = below & ValueKinds::RESULTS;
        }
        if last.have_title {
            below = ValueKinds::NONE;
        }
        Self {
            above,
            below,
            apart_above: apart | Self::unknown().apart_above & !above,
            apart_below: below & !ValueKinds::of(&last.list[..last.adjacent()]),
        }
    }

    /// Whether the layout is that of PGN: all tags above the moves, and closing results below.
    pub fn suits_pgn(self) -> bool {
        !self.below.intersects(ValueKinds::TAGS) && !self.above.intersects(ValueKinds::SCORE)
    }

    /// Whether the first value above some moves does not belong to them, because it belongs below
    /// other moves.
    pub fn starts_with_foreign_value(self, header: &HeaderValues) -> bool {
        let Some(first) = header.list.first() else { return false };
        let is_apart = (1..=header.list.len()).any(|index| header.has_break_at(index));
        match (self.above.intersects(first.kinds), self.below.intersects(first.kinds)) {
            (true, true) => is_apart && first.tag.is_none(),
            (true, false) => false,
            (false, is_below) => is_below || first.kinds == ValueKinds::SCORE,
        }
    }

    /// Whether such values stand below the moves, and only there.
    pub fn has_only_below(self, kinds: ValueKinds) -> bool {
        kinds.intersects(self.below & !self.above)
    }

    /// Divides the values below a game, which already has the kinds `own`. The values before the
    /// returned range belong to this game, those in it belong to no game, and the rest are left for
    /// the next game.
    pub fn divide(self, own: ValueKinds, values: &HeaderValues) -> Range<usize> {
        let open = self.undecided_by_pgn_rules(own, values);
        let side = |index: usize| self.side(own, &values.list[index]);
        let end =
            open.clone().find(|&index| side(index) == Some(ValueSide::Above)).unwrap_or(open.end);
        let last_below = (open.start..end).rfind(|&index| side(index) == Some(ValueSide::Below));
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
    pub fn undecided_by_pgn_rules(self, own: ValueKinds, values: &HeaderValues) -> Range<usize> {
        let list = &values.list;
        let adjacent = values.adjacent();
        let is_closed =
            |index: usize| (own | ValueKinds::of(&list[..index])).intersects(ValueKinds::SCORE);
        let closes = |index: usize| {
            let value = &list[index];
            let is_in_pgn =
                own.intersects(ValueKinds::TAGS) || list.get(1).is_some_and(|v| v.tag.is_some());
            let is_score_above = self.above.intersects(ValueKinds::SCORE)
                && !self.below.intersects(ValueKinds::SCORE);
            match value.tag {
                Some(_) => {
                    let is_result = value.kinds.intersects(ValueKinds::RESULTS & !own);
                    is_result && index < adjacent && !is_closed(index)
                }
                None => {
                    let is_first =
                        !own.intersects(ValueKinds::SCORE) && index == 0 || !value.follows_break;
                    value.kinds == ValueKinds::SCORE && is_in_pgn && is_first && !is_score_above
                }
            }
        };
        let has_other_names = own.names_both_players() && ValueKinds::of(list).names_both_players();
        let opens = |index: usize| {
            let value = &list[index];
            let may_be_below =
                self.has_only_below(value.kinds) && (index < adjacent || !is_closed(index));
            let is_tag_above = value.kinds.intersects(ValueKinds::TAGS) && !may_be_below;
            let repeats_a_tag =
                value.tag.is_some() && own.fields().intersects(value.kinds.fields());
            let is_new_name =
                has_other_names && value.kinds.intersects(ValueKinds::NAMES & !self.below);
            is_tag_above || repeats_a_tag || is_new_name
        };
        let start = (0..list.len()).take_while(|&index| closes(index)).count();
        let end = (start..list.len()).find(|&index| opens(index)).unwrap_or(list.len());
        start..end
    }

    fn side(self, own: ValueKinds, value: &HeaderValue) -> Option<ValueSide> {
        let is_repeated = own.fields().intersects(value.kinds.fields());
        match (self.above.intersects(value.kinds), self.below.intersects(value.kinds)) {
            (true, true) => None,
            _ if is_repeated && (value.kinds != ValueKinds::SCORE || value.follows_break) => {
                Some(ValueSide::Above)
            }
            (true, false) => Some(ValueSide::Above),
            // After a blank line, tags are just as likely to belong to the next game.
            (false, true) if value.kinds.intersects(ValueKinds::TAGS & self.apart_below) => None,
            (false, true) => Some(ValueSide::Below),
            (false, false) => None,
        }
    }

    /// Whether the break at `index` may lie between a game's values and its own moves, and not
    /// between two games.
    fn may_be_within_a_game(self, values: &HeaderValues, index: usize) -> bool {
        let list = &values.list;
        let paragraph = (0..list.len()).rfind(|&index| values.has_break_at(index)).unwrap_or(0);
        let is_above_moves =
            index == list.len() && matches!(values.next, AfterValues::Moves { .. });
        let may_follow_moves = index == 0
            && list.first().is_some_and(|value| value.kinds.intersects(self.apart_below));
        let may_precede_moves =
            is_above_moves && ValueKinds::of(&list[paragraph..]).intersects(self.apart_above);
        may_follow_moves || may_precede_moves
    }
}
