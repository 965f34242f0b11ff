//! A position that a user names: by a game string, by moves, or by a position string.

use crate::notation::{ParseError, Written, explain_bad_move};
use crate::record::{Layout, Record, Syntax};
use crate::rules::{Move, Position, Referee, Rules, Variant, Violation};
use crate::text::trimmed;

/// A position as the user gave it, in their orientation and with their piece numbers.
#[derive(Clone)]
pub(crate) struct Start {
    pub position: Position,
    /// The position before `moves`.
    pub origin: Position,
    pub moves: Vec<Move>,
    /// The variant, if the text named one.
    pub variant: Option<Variant>,
}

impl Start {
    /// Reads the text, taking the `usual` variant unless it names another.
    pub fn parse(text: &str, usual: Variant, rules: Rules) -> Result<Self, ParseError> {
        let text = trimmed(text);
        let (head, moves) = text.split_once(';').unwrap_or((text, ""));
        if head.split_once(':').is_some_and(|(variant, _)| variant.parse::<Variant>().is_ok()) {
            return Self::from_position(Position::from_string(head, rules.set)?, moves);
        }
        // A line end keeps a short text from looking like a file that was cut off.
        let text = format!("{text}\n");
        let record = match text.parse::<Record>() {
            Err(fault) if fault.code() == "not-a-record" => {
                let start = Self::from_position(Position::new(usual, rules.set), &text)?;
                return Ok(Self { variant: None, ..start });
            }
            other => other.map_err(|fault| ParseError(fault.to_string()))?,
        };
        Self::from_record(&record, usual, rules)
    }

    /// Reads a game string and nothing else.
    pub fn from_game_string(text: &str, rules: Rules) -> Result<Self, ParseError> {
        let line = format!("{text}\n");
        let record = Record::read(&Layout::whole(Syntax::Uhp, &line), &line, "");
        let record = record.map_err(|fault| ParseError(fault.to_string()))?;
        let needed = Variant::needed_for(record.plies.iter().filter_map(|ply| ply.written.piece()));
        Self::from_record(&record, needed, rules)
    }

    fn from_record(record: &Record, usual: Variant, rules: Rules) -> Result<Self, ParseError> {
        let mut referee = Referee::new(record.variant.unwrap_or(usual), rules);
        let origin = referee.position().clone();
        let playout = record.play_out(&mut referee);
        if let Some((fault, _)) = playout.refusal {
            return Err(refusal(playout.steps.len(), &fault.to_string(), fault.violation()));
        }
        let moves = playout.steps.iter().map(|step| step.played).collect();
        Ok(Self { position: referee.position().clone(), origin, moves, variant: record.variant })
    }

    fn from_position(origin: Position, written: &str) -> Result<Self, ParseError> {
        let (mut position, mut moves) = (origin.clone(), Vec::new());
        for text in written.split(';').map(trimmed).filter(|text| !text.is_empty()) {
            let resolved = Written::parse(text).resolve(&position);
            match resolved.and_then(|played| position.play(played).map(|()| played)) {
                Ok(played) => moves.push(played),
                Err(Violation::BadMove) => {
                    return Err(refusal(moves.len(), &explain_bad_move(text), None));
                }
                Err(rule) => return Err(refusal(moves.len(), &rule.to_string(), Some(rule))),
            }
        }
        Ok(Self { variant: Some(origin.variant()), position, origin, moves })
    }
}

fn refusal(plies_before: usize, reason: &str, rule: Option<Violation>) -> ParseError {
    let code = rule.map_or("bad-move", Violation::code);
    ParseError(format!("ply {}: {reason} [{code}]", plies_before + 1))
}
