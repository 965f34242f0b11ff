//! What a record says about how its game ended.

use super::unplayed::ORIGINAL_RESULT;
use super::{Absence, Ending, EndingEvent, Record, Span, WarningKind};
use crate::rules::{Color, Outcome};
use crate::text::{plain, quoted};

/// What a result says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    Result(Outcome),
    /// `0-0`: nobody won, and it is no draw.
    DoubleForfeit,
    /// hivegame.com's `Adjudicated`, which leaves out who won.
    Ruling,
    Nothing,
}

impl Claim {
    /// Whether both tell how a game ended, and differ.
    pub fn contradicts(self, other: Self) -> bool {
        let tells = |claim| matches!(claim, Self::Result(_) | Self::DoubleForfeit);
        tells(self) && tells(other) && self != other
    }
}

/// A result with the reason that may stand beside it, as in `1-0 (time)` or `Black resigns`.
#[derive(Clone, Copy)]
pub(super) struct StatedResult {
    pub claim: Claim,
    pub ending: Option<Ending>,
    pub absence: Option<Absence>,
}

/// A keyword in lower case, without spaces and without a final full stop.
pub(super) fn normalized(text: &str) -> String {
    plain(text).trim_end_matches(['.', ' ']).to_lowercase().replace(' ', "")
}

const fn win(color: Color) -> Claim {
    Claim::Result(Outcome::Win(color))
}

/// Whether a word closes the moves of a game, as `1-0`, `Draw` and `*` do.
#[cfg(feature = "cli")]
pub(crate) fn is_closing_word(word: &str) -> bool {
    read_result(word).is_some()
}

/// What a word claims, or `None` if it is no result.
pub(super) fn read_result(text: &str) -> Option<Claim> {
    let known = |word: &str| match word {
        "WhiteWins" | "1-0" | "whitewins" | "1:0" => Some(win(Color::White)),
        "BlackWins" | "0-1" | "blackwins" | "0:1" => Some(win(Color::Black)),
        "Draw" | "1/2-1/2" | "draw" | "½-½" | "½:½" | "1/2:1/2" | "0.5-0.5" | "0,5-0,5" | "1/2"
        | "½" | "remis" => Some(Claim::Result(Outcome::Draw)),
        "0-0" | "0:0" => Some(Claim::DoubleForfeit),
        "InProgress" | "*" | "inprogress" | "notstarted" | "unknown" | "unkown"
        | "errorparsingresult" => Some(Claim::Nothing),
        "adjudicated" => Some(Claim::Ruling),
        _ => None,
    };
    match known(text) {
        None if text.len() < 64 => known(&normalized(text)),
        claim => claim,
    }
}

/// Whether a word has the form of a score, such as `1-1`, whether or not it makes sense.
pub(super) fn is_score(word: &str) -> bool {
    let is_points = |side: &str| matches!(side, "0" | "1" | "2" | "½" | "1/2" | "0.5");
    let word = plain(word);
    word.split_once(['-', ':']).is_some_and(|(white, black)| is_points(white) && is_points(black))
}

pub(super) const RESULT_WORDS: &str = "wins won resign resigns resigned forfeits forfeit concedes conceded \
     draw drawn result winner accepted";

/// Whether a word after a name gives a result, as `lost` and `(winner)` do. A word with a capital
/// does not, because it may be part of the name.
pub(super) fn is_result_word(word: &str) -> bool {
    let word = word.trim_matches(['(', ')', '.', '!']);
    word == "lost" || RESULT_WORDS.split(' ').any(|own| own == word)
}

impl From<Claim> for StatedResult {
    fn from(claim: Claim) -> Self {
        Self { claim, ending: None, absence: None }
    }
}

impl StatedResult {
    /// Reads a text that is a result and nothing else.
    pub fn read(text: &str) -> Option<Self> {
        if let Some(claim) = read_result(text) {
            return Some(claim.into());
        } else if text.len() >= 64 {
            return None;
        }
        let text = plain(text).to_lowercase().replace(['(', ')', ',', '!'], " ");
        let is_filler = |word: &&str| matches!(*word, "by" | "on" | "has" | "game" | "the" | "-");
        let words = text.trim_end_matches(['.', ' ']).split_ascii_whitespace();
        let words: Vec<_> = words.filter(|word| !is_filler(word)).collect();
        let side = |word: &str| Color::ALL.into_iter().find(|color| color.name() == word);
        let (claim, reason) = match words[..] {
            [who, "wins" | "won" | "win", ref reason @ ..] => (win(side(who)?), reason),
            [who, "loses" | "lost", ref reason @ ..] => (win(side(who)?.opponent()), reason),
            [who, _] if side(who).is_some() => (win(side(who)?.opponent()), &words[1..]),
            ["drawn", ref reason @ ..] => (Claim::Result(Outcome::Draw), reason),
            [result, ref reason @ ..] => (read_result(result)?, reason),
            [] => return None,
        };
        let is_by_loser = words.len() == 2 && side(words[0]).is_some() && !reason.is_empty();
        let absence = if reason.len() <= 2 { Absence::read(&reason.join(" "), &[]) } else { None };
        match reason {
            _ if absence.is_some() => Some(Self { absence, ..claim.into() }),
            ["resigns" | "resigned"] => Some(Self::by(claim, Ending::Resignation)),
            _ if is_by_loser => None,
            [] | ["repetition" | "surround"] => Some(claim.into()),
            _ => Some(Self::by(claim, Ending::read_event(&reason.concat())?)),
        }
    }

    /// As [`StatedResult::read`], for a field that can only hold a result. There a bare `white` and the
    /// signs of a pairing sheet are results too.
    pub fn read_field(text: &str) -> Option<Self> {
        let forfeit = |claim: Claim| Some(Self { absence: Some(Absence::Forfeit), ..claim.into() });
        Self::read(text).or_else(|| match normalized(text).as_str() {
            "white" => Some(win(Color::White).into()),
            "black" => Some(win(Color::Black).into()),
            "=" | "tie" | "remise" | "unentschieden" | "nulle" | "tablas" | "patta" | "ничья" => {
                Some(Claim::Result(Outcome::Draw).into())
            }
            "+/-" | "+:-" | "+-" | "+--" | "1f-0f" | "1-0f" | "1f-0" | "1-0ff" => {
                forfeit(win(Color::White))
            }
            "-/+" | "-:+" | "-+" | "--+" | "0f-1f" | "0-1f" | "0f-1" | "0-1ff" => {
                forfeit(win(Color::Black))
            }
            "-/-" | "-:-" | "0f-0f" | "0-0f" | "doubleforfeit" => Some(Claim::DoubleForfeit.into()),
            _ => None,
        })
    }

    fn by(claim: Claim, ending: Ending) -> Self {
        Self { ending: Some(ending), ..claim.into() }
    }
}

/// What a player does instead of a move, as some viewers list it among the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PlayerAction {
    Resign,
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
}

impl PlayerAction {
    pub fn read(text: &str) -> Option<Self> {
        if text.len() >= 24 {
            return None;
        }
        let word = normalized(text).replace(['-', '_'], "");
        match word.as_str() {
            "resign" | "resigns" | "resigned" => Some(Self::Resign),
            "offerdraw" => Some(Self::OfferDraw),
            "acceptdraw" => Some(Self::AcceptDraw),
            "declinedraw" => Some(Self::DeclineDraw),
            _ => None,
        }
    }
}

impl Record {
    /// Reads the result from a field that is meant to hold one.
    pub(super) fn read_claim(&mut self, text: &str, span: Span) {
        match StatedResult::read_field(text) {
            Some(stated) => self.state_result(stated, span),
            // A dash stands for a result that is still to come.
            None if plain(text).chars().all(|sign| sign == '-') => {}
            None => self.keep_unknown_result(text, span),
        }
    }

    /// Warns of a result that is not understood, and keeps its text in a tag, because it may be the
    /// points of a bye.
    pub(super) fn keep_unknown_result(&mut self, text: &str, span: Span) {
        self.header.add_tag_if_absent(ORIGINAL_RESULT, text);
        self.warn_of_unknown_result(text, span);
    }

    /// Records a stated result. If two differ, the first counts.
    pub(super) fn state_result(&mut self, stated: StatedResult, span: Span) {
        let earlier = match self.claim {
            Some((outcome, _)) => Claim::Result(outcome),
            None if self.header.is_double_forfeit => Claim::DoubleForfeit,
            None => Claim::Nothing,
        };
        match (earlier, stated.claim) {
            (_, Claim::Ruling) => {
                self.header.add_tag_if_absent(ORIGINAL_RESULT, "Adjudicated");
                self.ruling = Some(span.clone());
            }
            (Claim::Nothing, Claim::Result(outcome)) => self.claim = Some((outcome, span.clone())),
            (Claim::Nothing, Claim::DoubleForfeit) => self.header.is_double_forfeit = true,
            (earlier, later) if later == earlier || later == Claim::Nothing => {}
            (earlier, later) => return self.warn_of_conflict(earlier, later, span),
        }
        if let Some(absence) = stated.absence {
            self.header.note_absence(absence);
        }
        if let Some(ending) = stated.ending {
            self.state_ending(ending, span);
        }
    }

    fn warn_of_conflict(&mut self, standing: Claim, other: Claim, span: Span) {
        let [standing, other] = [standing, other].map(|claim| match claim {
            Claim::Result(outcome) => outcome.phrase(),
            _ => "a double forfeit",
        });
        let message =
            format!("this says {other}, but the stated result, which counts, is {standing}");
        self.warn(WarningKind::ConflictingResult, span, message);
    }

    pub(super) fn warn_of_unknown_result(&mut self, text: &str, span: Span) {
        let message = format!("{} does not tell who won, so it claims nothing", quoted(text));
        self.warn(WarningKind::UnknownResult, span, message);
    }

    /// Records how the game ended. The winner comes from the stated result, which may be read
    /// later.
    pub(super) fn state_ending(&mut self, ending: Ending, span: Span) {
        self.stated_ending = Some((ending, span));
    }

    /// Applies an action of the side to move.
    pub(super) fn apply_action(&mut self, action: PlayerAction, span: Span) {
        let plies = self.plies.len();
        let (ending, outcome) = match action {
            PlayerAction::Resign => {
                (Ending::Resignation, Outcome::Win(self.side_to_move().opponent()))
            }
            PlayerAction::AcceptDraw => (Ending::Agreement, Outcome::Draw),
            PlayerAction::OfferDraw | PlayerAction::DeclineDraw => return,
        };
        if self.event.is_none() {
            self.event = Some(EndingEvent { ending, outcome, plies });
            self.state_ending(ending, span);
        }
    }

    /// Finishes the result and the ending, once the whole record is read.
    pub(super) fn settle_result(&mut self) {
        self.settle_ending();
        if self.claim.is_some() {
            return;
        }
        if self.plies.is_empty() && self.header.points_of_bye().is_some() {
            self.warnings.retain(|warning| warning.kind != WarningKind::UnknownResult);
        } else if let Some(span) = self.ruling.take() {
            let message = "the site does not say how this game was adjudicated, so its result must be typed in; \
                           write [Result \"1-0\"], and add [Termination \"adjudication\"]";
            self.warn(WarningKind::UnknownResult, span, message);
        }
    }

    /// Combines the stated ending with the result, or warns if they do not fit.
    fn settle_ending(&mut self) {
        let Some((ending, span)) = self.stated_ending.take() else { return };
        let by_action = self.event.take();
        let plies = by_action.map_or(self.plies.len(), |event| event.plies);
        let implied = by_action.map(|event| event.outcome);
        let claimed = self.claim.as_ref().map(|claim| claim.0);
        if let (Some(claimed), Some(implied)) = (claimed, implied)
            && claimed != implied
        {
            self.warn_of_conflict(Claim::Result(claimed), Claim::Result(implied), span.clone());
        }
        let is_agreement = ending == Ending::Agreement;
        match claimed.or(implied).or(is_agreement.then_some(Outcome::Draw)) {
            Some(outcome) if (outcome == Outcome::Draw) == is_agreement => {
                self.event = Some(EndingEvent { ending, outcome, plies });
            }
            _ => {
                let message =
                    format!("the result does not fit an end by {ending}, which is ignored");
                self.warn(WarningKind::ConflictingResult, span, message);
            }
        }
    }
}
