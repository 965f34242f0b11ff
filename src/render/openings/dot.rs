//! The graph for Graphviz, in which transpositions meet.

use std::io::{self, Write};

use super::{scope, scorer};
use crate::analysis::openings::{OpeningGraph, OpeningTree};
use crate::render::words::{percent, share};
use crate::rules::Color;
use crate::text::{counted, printable};

/// Graphviz reads backslashes and entities in a label as commands.
fn escaped(text: &str) -> String {
    printable(text).replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;")
}

pub(crate) fn write_dot(tree: &OpeningTree, out: &mut dyn Write) -> io::Result<()> {
    let games = tree.results().games();
    let title = escaped(&format!("{}; scores are {}'s", scope(tree, games), scorer(tree)));
    writeln!(out, "digraph openings {{")?;
    writeln!(out, "  graph [rankdir=LR, fontname=Helvetica, labelloc=t, label=\"{title}\"];")?;
    writeln!(out, "  node [shape=hexagon, style=filled, label=\"\", width=0.35, height=0.3];")?;
    writeln!(out, "  edge [fontname=Helvetica, fontsize=10, color=\"#b8860b\", arrowsize=0.5];")?;
    for graph in tree.graphs() {
        let Some(side) = graph.side else {
            write_book(tree, graph, out)?;
            continue;
        };
        writeln!(out, "  subgraph cluster_{side} {{")?;
        writeln!(out, "  label=\"{}\";", escaped(&super::title(tree, graph)))?;
        write_book(tree, graph, out)?;
        writeln!(out, "  }}")?;
    }
    writeln!(out, "}}")
}

fn write_book(tree: &OpeningTree, graph: &OpeningGraph, out: &mut dyn Write) -> io::Result<()> {
    let games = graph.reached.games();
    let n = graph.side.map_or('n', Color::letter);
    let fill = |mover| if mover == Color::White { "#f6efdc" } else { "#2b2a28" };
    writeln!(
        out,
        "  {n}0 [fillcolor=\"{}\"];",
        fill(tree.start.position.side_to_move().opponent())
    )?;
    graph.for_each_move(tree.extent(), |branch| {
        let (from, to) = branch.nodes;
        if !branch.is_transposition {
            writeln!(out, "  {n}{to} [fillcolor=\"{}\"];", fill(branch.before.side_to_move()))?;
        }
        let score = graph
            .own(branch.tally.results())
            .score()
            .map_or(String::new(), |score| format!(", {}", percent(score.estimate)));
        let label = format!(
            "{}\\n{}{score}",
            escaped(branch.spelled),
            counted(branch.tally.games(), "game")
        );
        let width = 0.5 + 6.0 * share(branch.tally.games(), games).sqrt();
        writeln!(out, "  {n}{from} -> {n}{to} [label=\"{label}\", penwidth={width:.1}];")
    })
}
