//! What a header says of a game that was not played: a bye, a forfeit or a ruling.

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
    /// The reason that a remark such as `walkover` or `bo did not show up` gives.
    pub fn read(remark: &str) -> Option<Self> {
        const FORFEITS: &str = "forfeit forfeits forfeited forfait ff walkover w/o w.o default defaulted \
                                no-show noshow no_show not_show absent kampflos kl";
        const RULINGS: &str = "unplayed not_played adjudicated adjudication committee ruling bye \
                               cancelled canceled abandoned";
        let remark =
            remark[..remark.floor_char_boundary(200)].to_lowercase().replace("time forfeit", "");
        let words = remark
            .split([' ', ',', ';', ':', '(', ')'])
            .map(|word| word.trim_end_matches(['.', '!']));
        let spaced = format!(" {} ", words.collect::<Vec<_>>().join(" "));
        let has = |list: &str| {
            list.split(' ').any(|word| spaced.contains(&format!(" {} ", word.replace('_', " "))))
        };
        if has(FORFEITS) {
            Some(Self::Forfeit)
        } else if has(RULINGS) {
            Some(Self::Ruling)
        } else {
            None
        }
    }
}

impl GameHeader {
    /// What any tag says of why the game was not played.
    pub(crate) fn absence(&self) -> Option<Absence> {
        // An id or an address may hold any letters.
        let remarks =
            self.tags.iter().filter(|(name, _)| !name.ends_with("Id") && !name.ends_with("Name"));
        let stated = remarks.into_iter().find_map(|(_, value)| Absence::read(value));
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
