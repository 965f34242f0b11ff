//! An analysis saved from hivegame.com: a tree of moves, in its newer or its older shape.

use std::collections::HashMap;

use serde::Deserialize;

use super::{Field, parse};
use crate::notation::Written;
use crate::record::{Cause, Fault, Record};
use crate::rules::Variant;
use crate::text::quoted;

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Analysis<'a> {
    version: Field<'a>,
    game_type: Field<'a>,
    root_id: Field<'a>,
    nodes: Vec<Node<'a>>,
    tree: Option<Tree<'a>>,
}

#[derive(Deserialize)]
struct Tree<'a> {
    #[serde(borrow)]
    nodes: Vec<Node<'a>>,
}

#[derive(Deserialize)]
struct Node<'a> {
    #[serde(borrow, alias = "node_id")]
    id: &'a serde_json::value::RawValue,
    #[serde(borrow, default)]
    parent: Field<'a>,
    #[serde(borrow, default)]
    children: Option<Vec<Field<'a>>>,
    #[serde(borrow, default, alias = "value")]
    move_delta: Option<Delta<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct Delta<'a> {
    piece: Field<'a>,
    position: Field<'a>,
}

pub(super) fn read(text: &str, record: &mut Record) -> Result<(), Fault> {
    let analysis: Analysis = parse(text)?;
    if analysis.version.integer().is_some_and(|version| version > 1) {
        let message =
            format!("version {} of this format is unknown", quoted(analysis.version.raw()));
        return Err(analysis.version.fault(message, text));
    }
    // The site assumes all expansions where the earliest files name none.
    record.variant = Some(Variant::FULL);
    analysis.game_type.read_as_variant(text, record)?;
    let nodes = analysis.tree.map_or(analysis.nodes, |tree| tree.nodes);
    let id = |node: &Node| Field::from(node.id).integer();
    let mut unvisited: HashMap<_, _> = nodes.iter().map(|node| (id(node), node)).collect();
    let mut first_children = HashMap::new();
    for node in &nodes {
        first_children.entry(node.parent.integer()).or_insert(id(node));
    }
    let mut next = analysis.root_id.integer().or(first_children.get(&None).copied().flatten());
    if next.is_none() && !nodes.is_empty() {
        return Err(Fault::new(Cause::Syntax, "the tree of moves has no root").at(0..0));
    }
    while next.is_some() {
        let node = unvisited.remove(&next).ok_or_else(|| {
            let message = "the tree of moves is broken: a node is missing, or follows itself";
            Fault::new(Cause::Syntax, message)
                .at(record.plies.last().map_or(0..0, |ply| ply.span()))
        })?;
        if let Some(Delta { piece, position }) = node.move_delta {
            let written = Written::parse(&format!("{} {}", piece.text(), position.text()));
            record.push(written, piece.span(text))?;
        }
        next = match node.children.as_deref() {
            Some([first, ..]) => Some(
                first.integer().ok_or_else(|| first.fault("this is no number of a node", text))?,
            ),
            _ => first_children.get(&next).copied().flatten(),
        };
    }
    record.header.had_side_lines = !unvisited.is_empty();
    Ok(())
}
