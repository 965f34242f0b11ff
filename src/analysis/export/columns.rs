//! The choice of columns among the facts.

use crate::notation::ParseError;
use crate::select::{Fact, Scope};
use crate::text::{quoted, suggestion};

/// The names of the columns that are written unless others are chosen.
pub(crate) fn usual_columns(rows: Scope) -> impl Iterator<Item = &'static str> + Clone {
    let names = match rows {
        Scope::Position => {
            "game,source,index,variant,ply,side_to_move,position,position_id,move,result,\
             plies_left,legal_moves,white_queen_neighbours,black_queen_neighbours"
        }
        Scope::Game => {
            "game,source,index,variant,white,black,white_rating,black_rating,date,site,event,\
             plies,result,ending,moves,recorded_result"
        }
    };
    names.split(',')
}

/// Whether it is one of the 84 that say where the pieces stand, such as `wQ_q`.
pub(crate) fn is_of_a_piece(name: &str) -> bool {
    name.contains(char::is_uppercase)
}

/// A column that a flag adds, and that means nothing without it.
#[derive(Clone, Copy)]
pub(crate) struct OptionalColumn {
    pub column: &'static str,
    pub flag: &'static str,
    pub is_given: bool,
}

/// The facts that these names stand for, each once. `default`, `pieces`, `judged` and `all` stand for several.
pub(crate) fn choose_columns(
    asked: &[String],
    rows: Scope,
    optional_columns: &[OptionalColumn],
) -> Result<Vec<Fact>, ParseError> {
    let missing_flag = |name: &str| {
        let mut missing = optional_columns.iter().filter(|addition| !addition.is_given);
        missing.find(|addition| addition.column.eq_ignore_ascii_case(name)).map(|a| a.flag)
    };
    let known = Fact::all(rows).filter(|fact| missing_flag(&fact.name).is_none());
    let names_of = |is_judged: bool| {
        let facts =
            known.clone().filter(move |fact| !fact.is_relative && fact.is_judged() == is_judged);
        facts.map(|fact| fact.name.as_str())
    };
    let plain = names_of(false);
    let added = optional_columns.iter().filter(|addition| addition.is_given).map(|a| a.column);
    let usual: Vec<&str> = usual_columns(rows).collect();
    let mut names = Vec::new();
    for name in asked.iter().map(|name| name.trim()).chain(asked.is_empty().then_some("default")) {
        match name {
            "default" => names.extend(&usual),
            "all" => names.extend(usual.iter().copied().chain(plain.clone())),
            "judged" => names.extend(names_of(true)),
            "pieces" if rows == Scope::Position => {
                names.extend(plain.clone().filter(|name| is_of_a_piece(name)));
            }
            _ => names.push(name),
        }
    }
    names.extend(added);
    let mut chosen: Vec<Fact> = Vec::new();
    for name in names {
        let fact =
            Fact::named(name, rows).filter(|_| missing_flag(name).is_none()).ok_or_else(|| {
                let hint = match missing_flag(name) {
                    Some(flag) => format!(" without {flag}"),
                    None => suggestion(name, known.clone().map(|fact| fact.name.as_str())),
                };
                ParseError(format!("these rows have no column {}{hint}", quoted(name)))
            })?;
        if chosen.iter().all(|earlier| !earlier.name.eq_ignore_ascii_case(&fact.name)) {
            chosen.push(fact);
        }
    }
    Ok(chosen)
}
