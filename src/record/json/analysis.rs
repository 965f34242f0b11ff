//! An analysis saved from hivegame.com: a tree of moves, in its newer or its older shape.

use std::collections::HashMap;

use serde::Deserialize;

use super::{JsonField, parse};
use crate::record::{Cause, Fault, Record};
use crate::rules::Variant;
use crate::text::quoted;

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct SavedAnalysis<'a> {
    version: JsonField<'a>,
    game_type: JsonField<'a>,
    root_id: JsonField<'a>,
    nodes: Vec<AnalysisNode<'a>>,
    /// Arrows and highlights on the board.
    annotations: JsonField<'a>,
    tree: Option<AnalysisTree<'a>>,
}

#[derive(Deserialize)]
struct AnalysisTree<'a> {
    #[serde(borrow)]
    nodes: Vec<AnalysisNode<'a>>,
}

#[derive(Deserialize)]
struct AnalysisNode<'a> {
    #[serde(borrow, alias = "node_id")]
    id: &'a serde_json::value::RawValue,
    #[serde(borrow, default)]
    parent: JsonField<'a>,
    #[serde(borrow, default)]
    children: Option<Vec<JsonField<'a>>>,
    #[serde(borrow, default, alias = "value")]
    move_delta: Option<MoveDelta<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct MoveDelta<'a> {
    piece: JsonField<'a>,
    position: JsonField<'a>,
}

pub(super) fn read(text: &str, record: &mut Record) -> Result<(), Fault> {
    let analysis: SavedAnalysis = parse(text)?;
    if analysis.version.integer().is_some_and(|version| version > 1) {
        let message =
            format!("version {} of this format is unknown", quoted(analysis.version.raw()));
        return Err(analysis.version.fault(message, text));
    }
    // The site assumes all expansions where the earliest files name none.
    record.variant = Some(Variant::FULL);
    analysis.game_type.read_as_variant(text, record)?;
    let drawings = analysis.annotations.raw();
    record.header.has_unread_notes = drawings.contains("[{") || drawings.contains("[\n");
    let nodes = analysis.tree.map_or(analysis.nodes, |tree| tree.nodes);
    let mut children = HashMap::<_, Vec<_>>::new();
    for node in &nodes {
        children.entry(node.parent.integer()).or_default().extend(node.id());
    }
    let roots = analysis.root_id.integer().map(|root| vec![root]).or(children.remove(&None));
    if roots.is_none() && !nodes.is_empty() {
        return Err(Fault::new(Cause::Syntax, "the tree of moves has no root").at(0..0));
    }
    let unvisited = nodes.iter().map(|node| (node.id(), node)).collect();
    let mut reader = AnalysisReader { text, record, unvisited, children };
    reader.follow(roots.unwrap_or_default(), None)?;
    reader.record.header.has_unread_notes |= !reader.unvisited.is_empty();
    Ok(())
}

impl AnalysisNode<'_> {
    fn id(&self) -> Option<i64> {
        JsonField::from(self.id).integer()
    }
}

struct AnalysisReader<'a> {
    text: &'a str,
    record: &'a mut Record,
    unvisited: HashMap<Option<i64>, &'a AnalysisNode<'a>>,
    /// The children of each node, found from their `parent` keys. It is used for nodes that do not
    /// list their children.
    children: HashMap<Option<i64>, Vec<i64>>,
}

impl AnalysisReader<'_> {
    /// Follows a line through each first child. The other children start its side lines.
    fn follow(&mut self, mut choices: Vec<i64>, branch: Option<usize>) -> Result<(), Fault> {
        while let Some((&first, others)) = choices.split_first() {
            let place = self.record.plies.last().map_or(0..0, |ply| ply.span());
            let node = self.unvisited.remove(&Some(first)).ok_or_else(|| {
                let message = "the tree of moves is broken: a node is missing, or follows itself";
                Fault::new(Cause::Syntax, message).at(place.clone())
            })?;
            if let Some(MoveDelta { piece, position }) = node.move_delta {
                let written = format!("{} {}", piece.text(), position.text());
                self.record.push_to(branch, &written, piece.span(self.text))?;
            }
            // A missing side line does not make the game unreadable.
            for &other in others {
                if self.unvisited.contains_key(&Some(other)) {
                    let ply = self.record.plies_of(branch);
                    let side_line = self.record.start_side_line(branch, ply, place.clone())?;
                    self.follow(vec![other], Some(side_line))?;
                }
            }
            choices = self.children_of(node)?;
        }
        Ok(())
    }

    fn children_of(&mut self, node: &AnalysisNode) -> Result<Vec<i64>, Fault> {
        let number = |child: &JsonField| {
            child.integer().ok_or_else(|| child.fault("this is no number of a node", self.text))
        };
        match node.children.as_deref() {
            Some(listed @ [_, ..]) => listed.iter().map(number).collect(),
            _ => Ok(self.children.remove(&node.id()).unwrap_or_default()),
        }
    }
}
