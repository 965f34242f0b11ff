//! What a header says of a game that was not played: a bye, a forfeit or a ruling.

use compact_str::CompactString;

use super::claim::normalized;
use super::{GameHeader, is_bye};
use crate::rules::Color;

/// The tag that keeps a result which is no win, draw or double forfeit.
pub(super) const ORIGINAL_RESULT: &str = "OriginalResult";

/// Why a game was not played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Absence {
    Forfeit,
    /// An arbiter set the result, or the record gives no reason.
    Ruling,
}

impl Absence {
    /// The reason that a whole remark gives, such as `walkover` or `bo did not show up`. A remark with
    /// any other word, as in `dev had a bye last week`, gives none.
    pub fn read(remark: &str, players: &[CompactString]) -> Option<Self> {
        const FORFEITS: &str = "forfeit forfeits forfeited forfait ff walkover w/o w.o default defaulted \
                                no-show noshow show absent kampflos kl";
        const RULINGS: &str = "unplayed played adjudicated adjudication committee ruling bye \
                               cancelled canceled abandoned";
        const FILLERS: &str = "white black both players opponent game win wins won loss lost by a an the \
                               was is has did not no up double arbiter arbiter's -";
        let mut remark = Some(remark).filter(|remark| remark.len() < 200)?.to_lowercase();
        remark = format!(
            " {} ",
            remark.replace([',', ';', ':', '(', ')', '!'], " ").trim_end_matches('.')
        );
        for name in players.iter().filter(|name| !name.is_empty()) {
            remark = remark.replace(&format!(" {} ", name.to_lowercase()), " ");
        }
        let is_in = |list: &str, word: &str| list.split(' ').any(|own| own == word);
        let mut words = remark.split_whitespace().map(|word| word.trim_end_matches('.'));
        let is_denied = words.clone().any(|word| matches!(word, "no" | "not"));
        // `no show` and `not played` need their denial, and `no forfeit` is none.
        let is_reason = |word: &str| matches!(word, "show" | "played") == is_denied;
        let has = |list: &str| words.clone().any(|word| is_in(list, word) && is_reason(word));
        let reason =
            if has(FORFEITS) { Self::Forfeit } else { has(RULINGS).then_some(Self::Ruling)? };
        let is_known = |word| [FORFEITS, RULINGS, FILLERS].iter().any(|list| is_in(list, word));
        words.all(is_known).then_some(reason)
    }
}

impl GameHeader {
    /// What any tag says of why the game was not played.
    pub(crate) fn absence(&self) -> Option<Absence> {
        // These are about something else, and may well be `default` or `Committee`.
        const OTHER_SUBJECTS: [&str; 9] =
            ["id", "name", "venue", "room", "location", "control", "clock", "rules", "arbiter"];
        let is_remark =
            |name: &str| !OTHER_SUBJECTS.iter().any(|end| name.to_lowercase().ends_with(end));
        let mut remarks = self.tags.iter().filter(|(name, _)| is_remark(name));
        let stated = remarks.find_map(|(_, value)| Absence::read(value, &self.players));
        if self.is_forfeit() { Some(Absence::Forfeit) } else { stated }
    }

    /// The side of the one player, if the other is missing or is a bye.
    pub(crate) fn lone_player(&self) -> Option<Color> {
        match self.players.each_ref().map(|name| is_bye(name)) {
            [false, true] => Some(Color::White),
            [true, false] => Some(Color::Black),
            _ => None,
        }
    }

    /// Whether the record states a result that tells no winner and no draw.
    pub(crate) fn has_unclear_result(&self) -> bool {
        self.tag(ORIGINAL_RESULT).is_some()
    }

    /// The points for a bye that is not a plain win, draw or loss. `None` if the record is not
    /// understood.
    pub(crate) fn points_of_bye(&self) -> Option<f64> {
        let side = self.lone_player()?;
        if self.is_double_forfeit {
            return Some(0.0);
        }
        let kind = &self.players[side.opponent() as usize];
        let Some(stated) = self.tag(ORIGINAL_RESULT).map(normalized) else {
            return Some(points_in_name(kind));
        };
        if stated.contains("bye") && is_bye(self.tag(ORIGINAL_RESULT)?) {
            return Some(points_in_name(&stated).min(points_in_name(kind)));
        }
        match stated.split_once(['-', ':']) {
            Some((white, black)) if !white.is_empty() && !black.is_empty() => {
                let points = [read_points(white)?, read_points(black)?];
                // The other side's points go to nobody.
                let is_valid = points[0] + points[1] <= 1.0;
                is_valid.then_some(points[side as usize])
            }
            _ => read_points(&stated),
        }
    }
}

/// A number, or the letter of a FIDE report.
fn read_points(text: &str) -> Option<f64> {
    match text {
        "1" | "1.0" | "1,0" | "+" | "f" | "u" => Some(1.0),
        "½" | "1/2" | "0.5" | "0,5" | ".5" | "=" | "h" => Some(0.5),
        "0" | "0.0" | "0,0" | "z" => Some(0.0),
        _ => None,
    }
}

/// The points that the name of a bye gives, as in `half-point bye`. By default a bye is worth a
/// win.
fn points_in_name(bye: &str) -> f64 {
    let bye = bye.to_lowercase();
    let has = |parts: &[&str]| parts.iter().any(|part| bye.contains(part));
    if has(&["half", "½", "1/2", ".5", ",5"]) {
        0.5
    } else if has(&["zero", "0"]) && !has(&["1"]) {
        0.0
    } else {
        1.0
    }
}
