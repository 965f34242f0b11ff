//! Writes hivetool's own JSON Lines.

use serde_json::{Map, Value, json};

use super::lines::{FORMAT, VERSION};
use crate::notation::result_name;
use crate::record::{Annotation, Annotations, Transcript};
use crate::rules::{Move, Position};
use crate::text::inert_json;

pub(in crate::record) fn write(game: &Transcript) -> String {
    let header = game.header;
    let known = |text: &str| if text.is_empty() { Value::Null } else { text.into() };
    let rating = |side: usize| match header.ratings[side] {
        Some(rating) if rating.fract() == 0.0 => json!(rating as i64),
        rating => json!(rating),
    };
    let mut tags = Map::new();
    for (name, value) in header.distinct_tags(&[]) {
        tags.insert(name, known(value));
    }
    let mut line = json!({
        "format": FORMAT,
        "version": VERSION,
        "variant": game.has_variant.then_some(game.variant.name()),
        "white": known(&header.players[0]),
        "black": known(&header.players[1]),
        "white_rating": rating(0),
        "black_rating": rating(1),
        "date": header.date.map(|date| date.to_string()),
        "site": known(&header.site),
        "event": known(&header.event),
        "result": result_name(game.result),
        "ending": game.ending.name(),
        "moves": game.spelled_moves(),
        "tags": tags,
    });
    add_annotations(game.annotations, &mut line);
    if game.annotations.has(|annotation| matches!(annotation, Annotation::SideLine(_))) {
        let mut side_lines = Vec::new();
        list_side_lines(game.start(), 0, &game.moves(), game.annotations, None, &mut side_lines);
        line["side_lines"] = side_lines.into();
    }
    if header.is_double_forfeit {
        line["double_forfeit"] = true.into();
    }
    format!("{}\n", inert_json(&line.to_string()))
}

/// Adds the comments, marks and commands. The last two keys are left out if there are none, so that
/// the output for such games stays stable.
fn add_annotations(annotations: &Annotations, line: &mut Value) {
    let mut comments = Vec::new();
    let mut marks = Vec::new();
    let mut commands = Vec::new();
    for (ply, annotation) in annotations.iter() {
        match annotation {
            Annotation::Comment(text) => comments.push(json!({"ply": ply, "text": text})),
            Annotation::Mark(mark) => marks.push(json!({"ply": ply, "text": mark.to_string()})),
            Annotation::Command(command) => {
                commands.push(json!({"ply": ply, "text": command.to_string()}));
            }
            Annotation::SideLine(_) => {}
        }
    }
    line["comments"] = comments.into();
    for (key, list) in [("marks", marks), ("commands", commands)] {
        if !list.is_empty() {
            line[key] = list.into();
        }
    }
}

/// Adds to `list` the side lines of `moves`, which start after `plies` plies. Each side line comes
/// before those nested in it.
fn list_side_lines(
    mut position: Position,
    plies: usize,
    moves: &[Move],
    annotations: &Annotations,
    parent: Option<usize>,
    list: &mut Vec<Value>,
) {
    for (ply, &played) in (plies + 1..).zip(moves) {
        for line in annotations.side_lines_at(ply) {
            let spelled = position.spell_line(line.moves.iter().copied());
            let mut item = json!({"parent": parent, "ply": ply, "moves": spelled});
            add_annotations(&line.annotations, &mut item);
            list.push(item);
            let number = Some(list.len() - 1);
            list_side_lines(
                position.clone(),
                ply - 1,
                &line.moves,
                &line.annotations,
                number,
                list,
            );
        }
        position.play_unchecked(played);
    }
}
