//! `GameNode`

use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter::successors;
use std::time::Duration;

use hivetool::{Arrow, EditError, Hex, Mark, Node, NodeId, Notes, Position};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::board::Board;
use crate::errors::{edit_error, value_error};
use crate::moves::{Choice, Move};
use crate::tree::GameTree;
use crate::values::{Cell, Named, cell_of, hex_of};

/// A move of a `GameTree`, and the position after it. Its names are those of python-chess.
///
/// A move is a Move, its text or its number. A node that has been removed raises ValueError.
#[pyclass(frozen, module = "hivetool")]
pub struct GameNode {
    tree: Py<GameTree>,
    id: NodeId,
}

/// A child, or its move.
type Child<'a, 'py> = &'a Bound<'py, PyAny>;

/// One mark, or several.
#[derive(Default)]
struct Marks(Vec<Mark>);

impl FromPyObject<'_, '_> for Marks {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let marks: Vec<Named<Mark>> = if given.is_instance_of::<PyString>() {
            vec![given.extract()?]
        } else {
            given.extract()?
        };
        Ok(Self(marks.into_iter().map(|mark| mark.0).collect()))
    }
}

#[pymethods]
impl GameNode {
    /// The node before it; None for the root.
    #[getter]
    fn parent(&self, py: Python<'_>) -> PyResult<Option<Self>> {
        Ok(self.read(py, Node::parent)?.map(|id| self.other(py, id)))
    }

    /// The move that leads to it; None for the root.
    #[getter(r#move)]
    fn played(&self, py: Python<'_>) -> PyResult<Option<Move>> {
        let (parent, played) = self.read(py, |node| (node.parent(), node.played()))?;
        let Some((parent, played)) = parent.zip(played) else { return Ok(None) };
        Ok(Some(Move::of(&self.other(py, parent).position(py)?, played)))
    }

    /// The nodes after it, in a new list. The first continues its line.
    #[getter]
    fn variations(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        self.read(py, |node| node.children().iter().map(|&id| self.other(py, id)).collect())
    }

    /// The plies from the root to it.
    fn ply(&self, py: Python<'_>) -> PyResult<usize> {
        self.read(py, Node::ply)
    }

    /// A new Board with the moves that lead to it.
    fn board(&self, py: Python<'_>) -> PyResult<Board> {
        self.tree.try_borrow(py)?.tree.game_to(self.id).map(Board::of).map_err(edit_error)
    }

    /// The node that continues its line; None at the end.
    fn next(&self, py: Python<'_>) -> PyResult<Option<Self>> {
        self.ply(py)?;
        Ok(self.tree.try_borrow(py)?.tree.next(self.id).map(|id| self.other(py, id)))
    }

    /// The last node of its line.
    fn end(&self, py: Python<'_>) -> PyResult<Self> {
        Ok(self.mainline(py)?.pop().unwrap_or_else(|| self.other(py, self.id)))
    }

    /// Whether its line ends with it.
    fn is_end(&self, py: Python<'_>) -> PyResult<bool> {
        Ok(self.next(py)?.is_none())
    }

    /// Whether it is in the game itself, and not in a side line.
    fn is_mainline(&self, py: Python<'_>) -> PyResult<bool> {
        let ply = self.ply(py)?;
        Ok(self.tree.try_borrow(py)?.tree.main_line().get(ply) == Some(&self.id))
    }

    /// The nodes that continue its line, in a new list.
    fn mainline(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        self.ply(py)?;
        let tree = &self.tree.try_borrow(py)?.tree;
        Ok(successors(tree.next(self.id), |&id| tree.next(id))
            .map(|id| self.other(py, id))
            .collect())
    }

    /// The moves of `mainline()`.
    fn mainline_moves(&self, py: Python<'_>) -> PyResult<Vec<Move>> {
        let line = self.mainline(py)?;
        let moves = line.iter().filter_map(|node| node.read(py, Node::played).ok()?);
        Ok(Move::line(self.position(py)?, moves))
    }

    /// The child after a move. Raises KeyError if there is none.
    fn variation(&self, py: Python<'_>, r#move: Child) -> PyResult<Self> {
        Ok(self.other(py, self.child(py, r#move)?))
    }

    /// Whether it has a child after a move.
    fn has_variation(&self, py: Python<'_>, r#move: Child) -> PyResult<bool> {
        Ok(self.find_child(py, r#move)?.is_some())
    }

    /// The child after a move, which is added as the last unless it is there. It also gets the
    /// `comment`, and the `marks`, such as "!?" or "$14".
    #[pyo3(
        signature = (r#move, *, comment = "", marks = Marks::default()),
        text_signature = "($self, move, *, comment='', marks=())"
    )]
    fn add_variation(
        &self,
        py: Python<'_>,
        r#move: Choice,
        comment: &str,
        marks: Marks,
    ) -> PyResult<Self> {
        self.add(py, &[r#move], comment, marks, false)
    }

    /// As `add_variation`, but the child then continues this node's line.
    #[pyo3(
        signature = (r#move, *, comment = "", marks = Marks::default()),
        text_signature = "($self, move, *, comment='', marks=())"
    )]
    fn add_main_variation(
        &self,
        py: Python<'_>,
        r#move: Choice,
        comment: &str,
        marks: Marks,
    ) -> PyResult<Self> {
        self.add(py, &[r#move], comment, marks, true)
    }

    /// As `add_variation`, for a list of moves that follow each other. It gives the last node.
    #[pyo3(
        signature = (moves, *, comment = "", marks = Marks::default()),
        text_signature = "($self, moves, *, comment='', marks=())"
    )]
    fn add_line(
        &self,
        py: Python<'_>,
        moves: Vec<Choice>,
        comment: &str,
        marks: Marks,
    ) -> PyResult<Self> {
        self.add(py, &moves, comment, marks, false)
    }

    /// Removes a child, or the child after a move, and all that follows it.
    fn remove_variation(&self, py: Python<'_>, r#move: Child) -> PyResult<()> {
        let child = self.child(py, r#move)?;
        self.edit(py, |tree| tree.remove(child))
    }

    /// Lets a child, or the child after a move, continue this node's line.
    fn promote_to_main(&self, py: Python<'_>, r#move: Child) -> PyResult<()> {
        let child = self.child(py, r#move)?;
        self.edit(py, |tree| self.continue_with(tree, child))
    }

    /// What people wrote about it. Assign to it to change it.
    #[getter]
    fn comment(&self, py: Python<'_>) -> PyResult<String> {
        self.read(py, |node| node.notes().comment())
    }

    #[setter]
    fn set_comment(&self, py: Python<'_>, comment: String) -> PyResult<()> {
        self.annotate(py, |notes| notes.comments = vec![comment])
    }

    /// People's marks of its move, such as "!?", as a tuple. Assign to it to change them.
    #[getter]
    fn marks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let marks: Vec<_> =
            self.read(py, |node| node.notes().marks.iter().map(Mark::to_string).collect())?;
        PyTuple::new(py, marks)
    }

    #[setter]
    fn set_marks(&self, py: Python<'_>, marks: Marks) -> PyResult<()> {
        self.annotate(py, |notes| notes.marks = marks.0)
    }

    /// What a review says of it, or None: a dictionary of White's "chance", the "mark" and the "text".
    #[getter]
    fn review<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let Some(note) = self.read(py, |node| node.notes().review.clone())? else {
            return Ok(None);
        };
        let review = PyDict::new(py);
        review.set_item("chance", note.chance)?;
        review.set_item("mark", note.mark.as_ref().map(Mark::as_str))?;
        review.set_item("text", note.text)?;
        Ok(Some(review))
    }

    /// What is drawn on it, as pairs of cells of its `board()`. A ring has the same cell twice.
    fn arrows(&self, py: Python<'_>) -> PyResult<Vec<(Cell, Cell)>> {
        let origin = self.origin_of_arrows(py)?;
        let ends = |arrow: &Arrow| (cell_of(arrow.from + origin), cell_of(arrow.to + origin));
        self.read(py, |node| node.notes().arrows.iter().map(ends).collect())
    }

    /// Replaces its `arrows()`.
    fn set_arrows(&self, py: Python<'_>, arrows: Vec<((i8, i8), (i8, i8))>) -> PyResult<()> {
        let origin = self.origin_of_arrows(py)?;
        let hex = |(q, r): (i8, i8)| hex_of((q.into(), r.into())) - origin;
        let arrows = arrows.into_iter().map(|(from, to)| Arrow { from: hex(from), to: hex(to) });
        self.annotate(py, |notes| notes.arrows = arrows.collect())
    }

    /// The seconds that the mover has left after its move, or None.
    fn clock(&self, py: Python<'_>) -> PyResult<Option<f64>> {
        self.read(py, |node| node.notes().clock.map(|time| time.as_secs_f64()))
    }

    /// Sets its `clock()`. None removes it.
    fn set_clock(&self, py: Python<'_>, seconds: Option<f64>) -> PyResult<()> {
        let time = duration(seconds)?;
        self.annotate(py, |notes| notes.clock = time)
    }

    /// The seconds that were spent on its move, or None.
    fn emt(&self, py: Python<'_>) -> PyResult<Option<f64>> {
        self.read(py, |node| node.notes().elapsed.map(|time| time.as_secs_f64()))
    }

    /// Sets its `emt()`. None removes it.
    fn set_emt(&self, py: Python<'_>, seconds: Option<f64>) -> PyResult<()> {
        let time = duration(seconds)?;
        self.annotate(py, |notes| notes.elapsed = time)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.tree.is(&other.tree) && self.id == other.id
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.id.hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        match (self.ply(py), self.played(py)) {
            (Ok(ply), Ok(Some(played))) => format!("<GameNode {ply}. {}>", played.__str__()),
            (Ok(_), _) => "<GameNode at the root>".into(),
            (Err(_), _) => "<GameNode that is removed>".into(),
        }
    }
}

impl GameNode {
    pub fn new(tree: Py<GameTree>, id: NodeId) -> Self {
        Self { tree, id }
    }

    fn other(&self, py: Python<'_>, id: NodeId) -> Self {
        Self::new(self.tree.clone_ref(py), id)
    }

    fn read<T>(&self, py: Python<'_>, read: impl FnOnce(&Node) -> T) -> PyResult<T> {
        let tree = &self.tree.try_borrow(py)?.tree;
        tree.node(self.id).map(read).ok_or_else(|| edit_error(EditError::NoSuchNode))
    }

    fn position(&self, py: Python<'_>) -> PyResult<Position> {
        self.tree.try_borrow(py)?.tree.position(self.id).map_err(edit_error)
    }

    /// Makes one step of the tree's history.
    fn edit<T>(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut hivetool::GameTree) -> Result<T, EditError>,
    ) -> PyResult<T> {
        self.tree.try_borrow_mut(py)?.tree.edit(change).map_err(edit_error)
    }

    fn annotate(&self, py: Python<'_>, change: impl FnOnce(&mut Notes)) -> PyResult<()> {
        self.edit(py, |tree| tree.annotate(self.id, change))
    }

    fn add(
        &self,
        py: Python<'_>,
        line: &[Choice],
        comment: &str,
        marks: Marks,
        is_main: bool,
    ) -> PyResult<Self> {
        let mut board = self.board(py)?;
        line.iter().try_for_each(|choice| board.play(choice))?;
        let moves: Vec<_> = board.game().moves().skip(board.ply() - line.len()).collect();
        let last = self.edit(py, |tree| {
            let last = tree.add_line(self.id, &moves)?;
            if is_main {
                self.continue_with(tree, last)?;
            }
            tree.annotate(last, |notes| {
                notes.comments.push(comment.into());
                notes.marks.extend(marks.0);
            })?;
            Ok(last)
        })?;
        Ok(self.other(py, last))
    }

    fn continue_with(&self, tree: &mut hivetool::GameTree, child: NodeId) -> Result<(), EditError> {
        if tree.next(self.id) == Some(child) { Ok(()) } else { tree.promote(child).map(drop) }
    }

    fn find_child(&self, py: Python<'_>, child: Child) -> PyResult<Option<NodeId>> {
        let children = self.variations(py)?;
        let found = match child.cast::<Self>() {
            Ok(node) => children.iter().find(|own| own.__eq__(node.get())),
            Err(_) => {
                let choice: Choice = child.extract()?;
                let position = self.position(py)?;
                let played =
                    choice.resolve(&position).ok().map(|legal| position.lowest_first(legal));
                children
                    .iter()
                    .find(|own| own.read(py, Node::played).is_ok_and(|own| own == played))
            }
        };
        Ok(found.map(|node| node.id))
    }

    fn child(&self, py: Python<'_>, child: Child) -> PyResult<NodeId> {
        self.find_child(py, child)?
            .ok_or_else(|| PyKeyError::new_err("the node has no such variation"))
    }

    /// The cell of its board that is 0, 0 in its position string, from where an arrow is measured.
    fn origin_of_arrows(&self, py: Python<'_>) -> PyResult<Hex> {
        let position = self.position(py)?;
        let written: Position = position.to_string().parse().map_err(value_error)?;
        let shift = |piece| Some(position.hex_of(piece)? - written.hex_of(piece)?);
        Ok(position.placed().find_map(shift).unwrap_or_default())
    }
}

fn duration(seconds: Option<f64>) -> PyResult<Option<Duration>> {
    seconds.map(Duration::try_from_secs_f64).transpose().map_err(value_error)
}
