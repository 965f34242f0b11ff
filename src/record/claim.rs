//! What a record says about how its game ended.

use std::fmt;

use super::{Event, Record, Span, WarningKind};
use crate::rules::{Color, Outcome};
use crate::text::{plain, quoted};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Ending {
    /// One queen is surrounded.
    Surround,
    /// Both queens are.
    DoubleSurround,
    /// The final position has stood three times.
    Repetition,
    /// A player resigned.
    Resignation,
    /// The players agreed a draw.
    Agreement,
    /// A player ran out of time.
    Timeout,
    /// The record states a result and no reason.
    Declared,
    /// There is no result.
    Unfinished,
}

impl Ending {
    pub(crate) const ALL: [Self; 8] = [
        Self::Surround,
        Self::DoubleSurround,
        Self::Repetition,
        Self::Resignation,
        Self::Agreement,
        Self::Timeout,
        Self::Declared,
        Self::Unfinished,
    ];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Surround => "surround",
            Self::DoubleSurround => "double-surround",
            Self::Repetition => "repetition",
            Self::Resignation => "resignation",
            Self::Agreement => "agreement",
            Self::Timeout => "timeout",
            Self::Declared => "declared",
            Self::Unfinished => "unfinished",
        }
    }

    /// Whether only the players, and not the board, can tell of it.
    pub(crate) const fn is_event(self) -> bool {
        matches!(self, Self::Resignation | Self::Agreement | Self::Timeout)
    }

    /// The event that a word such as `Resigned` names.
    pub(super) fn read_event(text: &str) -> Option<Self> {
        match squeezed(text).as_str() {
            "resignation" | "resigned" | "resign" | "resigns" => Some(Self::Resignation),
            "agreement" | "agreed" | "draw" | "drawagreed" | "agreeddraw" => Some(Self::Agreement),
            "timeout" | "time" | "timeforfeit" => Some(Self::Timeout),
            _ => None,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A keyword without its letter case, spaces and closing stop.
fn squeezed(text: &str) -> String {
    plain(text).trim_end_matches(['.', ' ']).to_lowercase().replace(' ', "")
}

/// The result that a word claims, `Some(None)` if it claims nothing, or `None` for any other text.
pub(super) fn read_result(text: &str) -> Option<Option<Outcome>> {
    let known = |word: &str| match word {
        "WhiteWins" | "1-0" | "whitewins" | "1:0" => Some(Some(Outcome::Win(Color::White))),
        "BlackWins" | "0-1" | "blackwins" | "0:1" => Some(Some(Outcome::Win(Color::Black))),
        "Draw" | "1/2-1/2" | "draw" | "½-½" | "½:½" | "0.5-0.5" => Some(Some(Outcome::Draw)),
        "InProgress" | "*" | "inprogress" | "notstarted" | "unknown" | "unkown" | "adjudicated"
        | "errorparsingresult" | "0-0" => Some(None),
        _ => None,
    };
    known(text).or_else(|| (text.len() < 64).then(|| known(&squeezed(text)))?)
}

impl Record {
    /// Takes the result from a field that is meant to hold one.
    pub(super) fn read_claim(&mut self, text: &str, span: Span) {
        match read_result(text) {
            Some(claim) => self.claim = claim.map(|outcome| (outcome, span)),
            None => self.warn_of_unknown_result(text, span),
        }
    }

    pub(super) fn warn_of_unknown_result(&mut self, text: &str, span: Span) {
        let message = format!("{} does not tell who won, so it claims nothing", quoted(text));
        self.warn(WarningKind::UnknownResult, span, message);
    }

    /// Ends the game by an event that only the claimed result gives a winner. Call it last.
    pub(super) fn end_by(&mut self, ending: Ending, span: Span) {
        match self.claim {
            Some((outcome, _)) if (outcome == Outcome::Draw) == (ending == Ending::Agreement) => {
                self.event = Some(Event { ending, outcome, plies: self.plies.len() });
            }
            None if ending == Ending::Agreement => {
                let (outcome, plies) = (Outcome::Draw, self.plies.len());
                self.event = Some(Event { ending, outcome, plies });
            }
            _ => {
                let message =
                    format!("the result does not fit an end by {ending}, which is ignored");
                self.warn(WarningKind::ConflictingResult, span, message);
            }
        }
    }
}
