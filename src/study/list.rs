//! The list of games, under the filters of the command line.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Study;
use super::library::GameRow;
use super::reply::{Answer, Call, Refusal};
use crate::archive::SortKey;
use crate::select::{Criteria, Fingerprint, Fit, OptionError, Seen, Selection};

const PAGE: usize = 50;
const LABELS: [(&str, &str); 6] = [
    ("--since", "Since"),
    ("--until", "Until"),
    ("--min-plies", "Least plies"),
    ("--max-plies", "Most plies"),
    ("--min-rating", "Least rating"),
    ("--", ""),
];

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ListRequest {
    /// A `Selection`. It is read apart, so that an error can name its field.
    #[cfg_attr(test, ts(type = "Record<string, unknown>"))]
    selection: Value,
    /// The name of a key, or anything else for the order of the inputs.
    sort: String,
    offset: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameList {
    rows: Vec<GameRow>,
    selected: usize,
    /// The games that lack what a filter asks about.
    unjudged: usize,
    all: usize,
    is_loading: bool,
    /// About names that no game has.
    complaints: Vec<String>,
    /// What was left out of the inputs.
    notes: Vec<String>,
    /// The name of each drop, and the number of its games.
    drops: Vec<(String, usize)>,
}

impl Study {
    /// While a query needs searches, it reports how many of all games are done.
    pub(super) fn games(&self, request: ListRequest, call: &Call<[usize; 2]>) -> Answer<GameList> {
        let selection: Selection =
            serde_path_to_error::deserialize(request.selection).map_err(|error| {
                in_terms_of_form(&error.path().to_string(), &error.inner().to_string())
            })?;
        let mut seen = selection.dedupe.then(Seen::default);
        let criteria = Criteria { selections: vec![selection], ..Criteria::default() };
        let filter =
            criteria.compile(&self.settings.archive.roster, self.rules()).map_err(refusal)?;

        let contents = self.library.read();
        let mut selected = Vec::new();
        let mut unjudged = 0;
        let games: Vec<_> = contents.games().map(|(_, game)| game).collect();
        let report = |done| _ = call.report(&[done, games.len()]);
        let verdicts =
            self.settings.archive.test_each(&games, &filter, &|| !call.is_wanted(), report);
        for ((number, game), (fit, found)) in contents.games().zip(verdicts) {
            let is_copy = |seen: &mut Seen| {
                seen.insert(Fingerprint::of(game, game.address(), false)).is_some()
            };
            unjudged += usize::from(fit == Fit::Unknown);
            if fit == Fit::Yes && !seen.as_mut().is_some_and(is_copy) {
                selected.push((number, game, found));
            }
        }
        if let Some(key) = SortKey::ALL.into_iter().find(|key| key.name() == request.sort) {
            let rank = |game| key.value_of(game).unwrap_or(f64::NEG_INFINITY);
            selected.sort_by(|a, b| rank(b.1).total_cmp(&rank(a.1)));
        }
        let rows =
            selected.iter().skip(request.offset).take(PAGE).filter_map(|&(number, game, found)| {
                let arrival = || Some(game.reaches(filter.positions.first()?)?.0);
                contents.row(number, found.map(|found| found.ply()).or_else(arrival))
            });
        let complaints = if contents.is_loading { Vec::new() } else { filter.complaints() };
        Ok(GameList {
            rows: rows.collect(),
            selected: selected.len(),
            unjudged,
            all: games.len(),
            is_loading: contents.is_loading,
            complaints,
            notes: contents.notes.clone(),
            drops: contents.drops(),
        })
    }
}

fn refusal(error: OptionError) -> Refusal {
    match error {
        OptionError::Value { flag, reason } => in_terms_of_form(flag, &reason).into(),
        OptionError::Query { text, error } => {
            let span = error.span();
            let parts = [0..span.start, span.clone(), span.end..text.len()];
            // Only an export has a `split`, and the library says so with its flag.
            Refusal::from(error.to_string().replace("`export --split`", "an export"))
                .quoting(parts.map(|part| text.get(part).unwrap_or_default().into()))
        }
    }
}

/// A message about a filter, with the labels of the page in place of flags.
fn in_terms_of_form(filter: &str, reason: &str) -> String {
    let message = format!("--{}: {reason}", filter.replace('_', "-"));
    LABELS.iter().fold(message, |message, (flag, label)| message.replace(flag, label))
}
