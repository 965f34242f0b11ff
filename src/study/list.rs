//! The list of games, under the filters of the command line.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Study;
use super::library::row;
use super::reply::{Answer, Refusal, Reply};
use crate::archive::SortKey;
use crate::select::{Criteria, Fingerprint, Fit, OptionError, Seen, Selection};

const PAGE: usize = 50;

#[derive(Deserialize)]
pub(super) struct ListRequest {
    /// A [`Selection`]. It is read apart, so that an error can name its field.
    selection: Value,
    /// The name of a key, or anything else for the order of the inputs.
    sort: String,
    offset: usize,
}

impl Study {
    pub(super) fn list_games(&self, request: ListRequest, reply: &Reply) -> Answer {
        let selection: Selection = serde_path_to_error::deserialize(request.selection)?;
        let mut seen = selection.dedupe.then(Seen::default);
        let criteria = Criteria { selections: vec![selection], ..Criteria::default() };
        let filter =
            criteria.compile(&self.settings.archive.roster, self.rules()).map_err(refusal)?;

        let contents = self.library.read();
        let mut selected = Vec::new();
        let mut unjudged = 0;
        for (number, indexed) in contents.games.iter().enumerate().take_while(|_| reply.is_wanted())
        {
            let game = &indexed.game;
            let origin = game.address();
            let (fit, found) = filter.judge(&origin.source, origin.index, game, true);
            let is_copy =
                |seen: &mut Seen| seen.insert(Fingerprint::of(game, origin, false)).is_some();
            unjudged += usize::from(fit == Fit::Unknown);
            if fit == Fit::Yes && !seen.as_mut().is_some_and(is_copy) {
                selected.push((number, game, found));
            }
        }
        if let Some(key) = SortKey::ALL.into_iter().find(|key| key.name() == request.sort) {
            let rank = |game| key.value_of(game).unwrap_or(f64::NEG_INFINITY);
            selected.sort_by(|a, b| rank(b.1).total_cmp(&rank(a.1)));
        }
        let rows = selected.iter().skip(request.offset).take(PAGE).map(|&(number, game, found)| {
            let arrival = || Some(game.reaches(filter.positions.first()?)?.0);
            row(number, game, found.map(|found| found.ply()).or_else(arrival))
        });
        let complaints = if contents.is_loading { Vec::new() } else { filter.complaints() };
        Ok(json!({
            "rows": rows.collect::<Value>(),
            "selected": selected.len(),
            "unjudged": unjudged,
            "all": contents.games.len(),
            "is_loading": contents.is_loading,
            "complaints": complaints,
            "notes": contents.notes,
        }))
    }
}

fn refusal(error: OptionError) -> Refusal {
    let OptionError::Query { text, error } = error else { return error.into() };
    let span = error.span();
    let parts = [0..span.start, span.clone(), span.end..text.len()];
    let excerpt = parts.map(|part| text.get(part).unwrap_or_default().to_owned());
    Refusal { message: error.to_string(), excerpt: Some(excerpt) }
}
