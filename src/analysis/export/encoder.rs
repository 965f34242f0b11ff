//! Computes the cells of the rows that were picked.

use super::{Export, ExportTask, Orientations};
use crate::analysis::CellSink;
use crate::rules::{Plane, Symmetry};
use crate::select::{Fact, LazyFacts, Scene, Scope};

pub(crate) struct RowEncoder<'a, C> {
    export: &'a Export,
    pub cells: C,
    /// Adjacent columns, by whether they stay the same through a game.
    runs: Vec<(bool, &'a [Fact])>,
    buffer: String,
    /// Whether the row above is of the same game.
    is_in_game: bool,
}

impl<'a, C: CellSink> RowEncoder<'a, C> {
    pub fn new(export: &'a Export, cells: C) -> Self {
        let is_constant = |fact: &Fact| fact.scope == Scope::Game && !fact.is_relative;
        let runs = export.columns.chunk_by(|a, b| is_constant(a) == is_constant(b));
        let runs = runs.map(|run| (is_constant(&run[0]), run)).collect();
        Self { export, cells, runs, buffer: String::new(), is_in_game: false }
    }

    pub fn write(&mut self, task: &ExportTask) {
        let game = &*task.game;
        let origin = game.address();
        let lazy = LazyFacts::with_review(task.review.clone());
        let whole = Scene {
            number: Some(task.number),
            split: self.export.split,
            ..Scene::of_game(&origin.source, origin.index, game, &lazy)
        };
        self.is_in_game = false;
        if self.export.scope == Scope::Game {
            for pick in &task.picks {
                self.row(&Scene { my: pick.my, ..whole.clone() });
            }
            return;
        }
        let mut plane = self.export.keeps_frame.then(|| Plane::new(&game.start()));
        let mut picks = task.picks.iter().peekable();
        let end = task.picks.last().map_or(0, |last| last.ply + 1);
        game.walk_over(0..end, |ply, position, played| {
            if let Some(pick) = picks.next_if(|pick| pick.ply == ply) {
                let anchor =
                    plane.as_ref().map(|plane| plane.locate(position, position.board().anchor()));
                self.rows(&Scene { my: pick.my, ..whole.at(ply, position, played) }, anchor);
            }
            if let (Some(plane), Some(played)) = (&mut plane, played) {
                plane.play(position, played);
            }
        });
    }

    /// The rows of one position, whose anchor may have coordinates already.
    fn rows(&mut self, scene: &Scene, anchor: Option<[i32; 2]>) {
        let position = scene.position;
        match self.export.view {
            Orientations::AsPlayed => {
                if let Some(anchor) = anchor {
                    let _ = scene.anchor.set(anchor);
                }
                self.row(scene);
            }
            Orientations::Canonical => self.row(&scene.turned(&position.canonical(), None)),
            Orientations::All => {
                for (orientation, symmetry) in Symmetry::ALL.into_iter().enumerate() {
                    let image = position.oriented(orientation);
                    let anchor =
                        anchor.map(|anchor| symmetry.turn(anchor).into()).unwrap_or_default();
                    self.row(&Scene { anchor, ..scene.turned(&image, Some(orientation)) });
                }
            }
        }
    }

    fn row(&mut self, scene: &Scene) {
        for &(is_constant, facts) in &self.runs {
            if is_constant && self.is_in_game {
                self.cells.repeat(facts.len());
                continue;
            }
            for fact in facts {
                self.cells.put(fact.value(scene, &mut self.buffer));
            }
        }
        self.cells.end_row();
        self.is_in_game = true;
    }
}
