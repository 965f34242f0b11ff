//! Repairs of the typos in a record, and a report on each game that is not valid.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::Rows;
use crate::record::Fault;
use crate::replay::{
    Change, Game, Obstacle, Origin, Patch, Reading, Repair, Scoresheet, TextPiece,
};
use crate::rules::{Color, Rules};

pub(crate) const COLUMNS: [&str; 10] = [
    "source",
    "index",
    "status",
    "ply",
    "line",
    "written",
    "repair",
    "alternatives",
    "slip",
    "message",
];

/// Why the only reading that fits is not taken.
pub(crate) const IMPLAUSIBLE: &str = "this reading fits, but maybe by chance; check the scoresheet";

/// What came of a game that is not valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RepairStatus {
    /// One reading fits clearly best.
    Repaired,
    /// Several readings fit about equally, or the only one may fit by chance, so none is taken.
    Ambiguous,
    /// No reading was found.
    Unrepaired,
}

/// A game that is not valid, and what came of it. It serialises as its `status`, with the `rows` of
/// `hivetool fix`.
pub struct RepairReport {
    pub(crate) origin: Origin,
    pub(crate) players: [Option<String>; 2],
    pub(crate) fault: Fault,
    /// The move that the fault refuses, as it is written.
    pub(crate) refused: Option<String>,
    pub(crate) repair: Repair,
}

/// A game that waits for the search for its repair.
pub(crate) struct RepairCase {
    report: RepairReport,
    /// Its text, if the fault is in a move.
    scoresheet: Option<Scoresheet>,
}

/// A ply in which the readings of an ambiguous game change something.
struct AmbiguousPly<'a> {
    first: &'a Change,
    /// What each of them puts there, each once.
    repairs: Vec<&'a str>,
}

/// Repairs the typos in the games of a text. Gives the text, in which only the repaired moves differ,
/// and a report on each game that was not valid.
///
/// ```
/// use hivetool::Rules;
/// use hivetool::analysis::{RepairStatus, repair};
///
/// let (text, reports) = repair("1. wS1\n2. wG1 wS1-\n3. wQ -wS1\n4. bQ bG1-\n", Rules::default());
/// assert_eq!(reports[0].status(), RepairStatus::Repaired);
/// assert!(text.contains("2. bG1 wS1-"));
/// ```
pub fn repair(text: &str, rules: Rules) -> (String, Vec<RepairReport>) {
    let mut repaired = String::with_capacity(text.len());
    let mut reports = Vec::new();
    let mut index = 0;
    for piece in TextPiece::all(text) {
        index += u64::from(piece.game.is_some());
        let report = RepairCase::of_piece(&piece, index, rules).map(RepairCase::solve);
        let patched = report.as_ref().and_then(|report| Patch::apply(piece.text, report.patches()));
        repaired += patched.as_deref().unwrap_or(piece.text);
        reports.extend(report);
    }
    (repaired, reports)
}

impl RepairCase {
    /// `game` is what could be read of it.
    pub fn new(
        origin: Origin,
        game: Option<&Game>,
        fault: Fault,
        scoresheet: Option<Scoresheet>,
    ) -> Self {
        let report = RepairReport {
            origin,
            players: Color::ALL.map(|color| game?.player(color).map(String::from)),
            refused: scoresheet
                .as_ref()
                .and_then(|sheet| fault.quote_from(&sheet.text))
                .map(String::from),
            fault,
            repair: Repair::None(Obstacle::NoTypo),
        };
        Self { report, scoresheet }
    }

    /// `None` unless the text is a game with a fault.
    fn of_piece(piece: &TextPiece, index: u64, rules: Rules) -> Option<Self> {
        let verdict = piece.verdict(rules)?;
        let extent = verdict.refused.and(piece.game.clone()?.ok());
        let scoresheet = extent.map(|extent| Scoresheet {
            text: piece.text.into(),
            extent,
            line: piece.line,
            rules,
        });
        Some(Self::new(
            Origin { index, ..Origin::default() },
            verdict.game.as_ref(),
            verdict.fault?,
            scoresheet,
        ))
    }

    pub fn solve(self) -> RepairReport {
        match self.scoresheet {
            Some(scoresheet) => RepairReport { repair: scoresheet.repair(), ..self.report },
            None => self.report,
        }
    }
}

impl RepairStatus {
    pub(crate) const ALL: [Self; 3] = [Self::Repaired, Self::Ambiguous, Self::Unrepaired];

    pub(crate) const fn name(self) -> &'static str {
        ["repaired", "ambiguous", "unrepaired"][self as usize]
    }
}

impl RepairReport {
    /// The game's number within its text, from 1.
    pub fn index(&self) -> u64 {
        self.origin.index
    }

    /// The first fault of the game as it was written.
    pub fn fault(&self) -> &Fault {
        &self.fault
    }

    /// Whether it was repaired.
    pub fn status(&self) -> RepairStatus {
        match self.repair {
            Repair::Found(..) => RepairStatus::Repaired,
            Repair::Doubtful(_) => RepairStatus::Ambiguous,
            Repair::None(_) => RepairStatus::Unrepaired,
        }
    }

    /// The changes to the game's text. There are none unless it was repaired.
    pub(crate) fn patches(&self) -> &[Patch] {
        match &self.repair {
            Repair::Found(_, patches) => patches,
            _ => &[],
        }
    }

    /// A row for each ply that is changed or in doubt, or else one for the fault.
    pub(crate) fn rows(&self) -> Rows {
        let mut rows = Rows::default();
        let mut add = |ply: Option<usize>, line: Option<u64>, texts: [&str; 5]| {
            rows.path(&self.origin.source);
            rows.count(self.origin.index);
            rows.text(self.status().name());
            rows.integer(ply);
            rows.integer(line);
            for text in texts {
                rows.text(Some(text).filter(|text| !text.is_empty()));
            }
        };
        match &self.repair {
            Repair::Found(reading, _) => {
                for Change { ply, line, typo, written, repair } in &reading.0 {
                    add(Some(*ply), Some(*line), [written, repair, "", typo.name(), ""]);
                }
            }
            Repair::Doubtful(readings) => {
                let message = match readings.len() {
                    1 => IMPLAUSIBLE.into(),
                    count => format!("{count} readings fit about equally"),
                };
                for AmbiguousPly { first, repairs } in ambiguous_plies(readings) {
                    add(
                        Some(first.ply),
                        Some(first.line),
                        [&first.written, "", &repairs.join(";"), first.typo.name(), &message],
                    );
                }
            }
            Repair::None(obstacle) => {
                let message = format!("{}; {}", self.fault, explanation(*obstacle));
                add(
                    self.fault.ply(),
                    self.fault.line(),
                    [self.refused.as_deref().unwrap_or(""), "", "", "", &message],
                );
            }
        }
        rows
    }
}

impl std::fmt::Debug for RepairReport {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("RepairReport")
            .field("status", &self.status())
            .field("fault", &self.fault)
            .finish_non_exhaustive()
    }
}

impl Serialize for RepairReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({"status": self.status().name(), "rows": self.rows().to_json(&COLUMNS)})
            .serialize(serializer)
    }
}

/// Why there is no repair, in words.
pub(crate) fn explanation(obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::NoTypo => "this is no typo in a move, so it must be corrected by hand".into(),
        Obstacle::OtherVariant(variant) => {
            format!("the moves are sound in {variant}; is the record's variant wrong?")
        }
        Obstacle::TooFar(edits) => format!("no reading was found with up to {edits} small edits"),
        Obstacle::GaveUp => "gave up: the search reached its limit of effort".into(),
        Obstacle::Numbers { ply } => {
            format!(
                "the move numbers jump before ply {ply}; type in what is missing, or correct them"
            )
        }
        Obstacle::Unwritable => {
            "a reading of the moves fits, but the record with it is still not valid".into()
        }
    }
}

/// In the order of the record.
fn ambiguous_plies(readings: &[Reading]) -> Vec<AmbiguousPly<'_>> {
    let mut plies: Vec<AmbiguousPly> = Vec::new();
    for change in readings.iter().flat_map(|reading| &reading.0) {
        let is_same = |ply: &&mut AmbiguousPly| {
            (ply.first.ply, &ply.first.written) == (change.ply, &change.written)
        };
        match plies.iter_mut().find(is_same) {
            Some(ply) if ply.repairs.contains(&change.repair.as_str()) => {}
            Some(ply) => ply.repairs.push(&change.repair),
            None => plies.push(AmbiguousPly { first: change, repairs: vec![&change.repair] }),
        }
    }
    plies.sort_by_key(|ply| ply.first.ply);
    plies
}
