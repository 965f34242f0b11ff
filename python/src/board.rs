//! `Board`

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use hivetool::uhp::{parse_repetition, repetition_name};
use hivetool::{Color, Ending, GameInProgress, Piece, Position, Rules, Violation};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyInt, PyList};

use crate::errors::{Refusal, game_error, value_error};
use crate::game::Game;
use crate::moves::{Choice, Move, key_of};
use crate::outcome::Outcome;
use crate::planes::View;
use crate::tensors;
use crate::values::{Cell, Named, cell_of, hex_of, names, rules_of, score, tag_text, within};

const ACTIONS: usize = hivetool::Move::ACTIONS;

/// A position, with the moves that led to it.
///
/// `start` is a variant, a position string, HOP, a game string, or moves joined by ";".
/// Under the "tournament" `rules` no queen opens, and no move follows a repetition.
/// `repetition` is "symmetric" or "fixed".
///
/// Boards are equal, and hash alike, if their position strings and rules are. Moves change the hash.
#[pyclass(from_py_object, module = "hivetool")]
#[derive(Clone)]
pub struct Board {
    /// Copies share it until one of them moves.
    game: Arc<GameInProgress>,
    /// The orientation and the position of a transformed board. Its moves are turned only when they are needed.
    turn: Option<(Orientation, Arc<Position>)>,
}

/// The start, the rules, the sense of repetition and the moves.
type BoardState = (String, String, String, Vec<usize>);

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (start = "Base+MLP", *, rules = "standard", repetition = "symmetric"))]
    pub fn new(start: &str, rules: &str, repetition: &str) -> PyResult<Self> {
        let game = GameInProgress::parse(start, rules_of(rules, repetition)?);
        Ok(Self::of(game.map_err(|fault| game_error(&fault, None))?))
    }

    /// The pieces in play, such as "Base+MLP".
    #[getter]
    fn variant(&self) -> String {
        self.position().variant().to_string()
    }

    /// The side to move: "white" or "black".
    #[getter]
    fn turn(&self) -> String {
        self.position().side_to_move().to_string()
    }

    /// How many plies have been played on it.
    pub fn ply(&self) -> usize {
        self.game.plies()
    }

    /// The moves that have been played, in a new list.
    #[getter]
    fn move_stack(&self) -> Vec<Move> {
        let game = self.game();
        Move::line(game.start(), game.moves())
    }

    /// The legal moves, in the order of their numbers. Of like pieces in hand, only the first is offered.
    fn legal_moves(&self) -> Vec<Move> {
        Move::all_of(self.position(), self.legal())
    }

    /// The numbers of the legal moves, in rising order; [5488] if the only move is a pass.
    fn legal_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        // Making the integers anew would take longer than finding the moves.
        static NUMBERS: PyOnceLock<Vec<Py<PyInt>>> = PyOnceLock::new();
        let numbers = NUMBERS.get_or_init(py, || {
            (0..ACTIONS).map(|action| PyInt::new(py, action).unbind()).collect()
        });
        PyList::new(py, self.sorted_actions().into_iter().map(|action| &numbers[action]))
    }

    /// Whether `push` would take it.
    fn is_legal(&self, r#move: Choice) -> bool {
        self.resolve(&r#move).is_ok()
    }

    /// The legal move with this text, in any spelling, or with this number.
    fn parse_move(&self, r#move: Choice) -> PyResult<Move> {
        let legal = self.resolve(&r#move).map_err(|refusal| self.refuse(refusal))?;
        Ok(Move::of(self.position(), legal))
    }

    /// The legal move that places, moves or throws a piece to a cell.
    fn find_move(&self, piece: Named<Piece>, cell: Cell) -> PyResult<Move> {
        let legal = self.position().move_to(piece.0, hex_of(cell)).map_err(|rule| {
            self.refuse(Refusal::of_rule(&format!("{} to {cell:?}", piece.0), rule))
        })?;
        self.parse_move(Choice::Move(Move::of(self.position(), legal)))
    }

    /// Plays a move, its text or its number. If that raises IllegalMoveError, nothing has changed.
    fn push(&mut self, r#move: Choice) -> PyResult<()> {
        self.play(&r#move)
    }

    /// Takes the last move back, and gives it. Raises IndexError if there is none.
    fn pop(&mut self) -> PyResult<Move> {
        let last = self.game_mut().undo().ok_or_else(no_move)?;
        Ok(Move::of(self.position(), last))
    }

    /// The last move. Raises IndexError if there is none.
    fn peek(&self) -> PyResult<Move> {
        let (before, last) = self.game().last_move().ok_or_else(no_move)?;
        Ok(Move::of(&before, last))
    }

    /// A board of its own. Without the `stack` it forgets the moves, also for repetition.
    #[pyo3(signature = (*, stack = true))]
    fn copy(&self, stack: bool) -> Self {
        if stack { self.clone() } else { self.restarted_at(self.position().clone()) }
    }

    /// The board before its first move.
    fn root(&self) -> Self {
        self.restarted_at(self.game().start())
    }

    /// None until a queen is surrounded, or the position stands for the third time.
    /// The standard rules still allow moves after a repetition, as real games have them.
    fn outcome(&self) -> Option<Outcome> {
        let (result, ending) = self.conclusion();
        Some(Outcome(result?, ending))
    }

    /// Whether it has an outcome.
    pub fn is_game_over(&self) -> bool {
        self.conclusion().0.is_some()
    }

    /// Whether the position has stood three times or more.
    fn is_repetition(&self) -> bool {
        self.game.is_repeated()
    }

    /// "1-0", "0-1", "1/2-1/2", or "*" while there is no outcome.
    fn result(&self) -> &'static str {
        score(self.conclusion().0)
    }

    /// The piece on top of a cell, which is `(q, r)`: q grows to the east, and r to the south-east.
    fn piece_at(&self, cell: Cell) -> Option<String> {
        self.position().top_at(hex_of(cell)).map(|piece| piece.to_string())
    }

    /// The pieces on a cell, from the bottom up.
    fn stack_at(&self, cell: Cell) -> Vec<String> {
        self.position().stack_at(hex_of(cell)).map(|piece| piece.to_string()).collect()
    }

    /// The stack of each occupied cell, from the bottom up.
    fn piece_map(&self) -> BTreeMap<Cell, Vec<String>> {
        let cells = self.position().placed().filter_map(|piece| self.cell_of(Named(piece)));
        cells.map(|cell| (cell, self.stack_at(cell))).collect()
    }

    /// Where a piece stands; None unless it is on the board.
    fn cell_of(&self, piece: Named<Piece>) -> Option<Cell> {
        self.position().hex_of(piece.0).map(cell_of)
    }

    /// The pieces that a side has yet to place.
    fn hand(&self, color: Named<Color>) -> Vec<String> {
        names(self.position().hand(color.0))
    }

    /// How many cells around a side's queen are occupied; None while it is in hand.
    fn queen_neighbours(&self, color: Named<Color>) -> Option<u8> {
        self.position().queen_neighbours(color.0)
    }

    /// Whether lifting a piece would split the hive.
    fn is_pinned(&self, piece: Named<Piece>) -> bool {
        self.position().pinned().contains(piece.0)
    }

    /// The pieces that cannot be lifted without splitting the hive.
    fn pinned(&self) -> Vec<String> {
        names(self.position().pinned())
    }

    /// The pieces that stay pinned whichever one movable piece of their own side is lifted.
    fn true_pins(&self) -> Vec<String> {
        names(self.position().true_pins())
    }

    /// The pieces that have another on top.
    fn covered(&self) -> Vec<String> {
        names(self.position().covered())
    }

    /// The pieces that stand on another.
    fn aloft(&self) -> Vec<String> {
        names(self.position().aloft())
    }

    /// The piece that changed cell on the last ply, if that forbids a move now.
    fn resting_piece(&self) -> Option<String> {
        self.position().resting_piece().map(|piece| piece.to_string())
    }

    /// A side's pieces on the board that could move, as the column `white_movable` has them.
    fn movable(&self, color: Named<Color>) -> Vec<String> {
        names(self.position().movable(color.0))
    }

    /// How many moves a side would have on its turn, as the column `white_mobility` counts them.
    fn mobility(&self, color: Named<Color>) -> usize {
        self.position().mobility(color.0)
    }

    /// On how many cells a side could place, as the column `white_placements` counts them.
    fn placements(&self, color: Named<Color>) -> usize {
        self.position().placements(color.0)
    }

    /// How many of the cells on which a side could place are beside the opponent's queen.
    fn direct_drops(&self, color: Named<Color>) -> usize {
        self.position().direct_drops(color.0)
    }

    /// Whether a side has pieces in hand, and no cell to place them on.
    fn is_choked(&self, color: Named<Color>) -> bool {
        self.position().is_choked(color.0)
    }

    /// Whether a side's pillbug or mosquito could throw its own queen.
    fn has_pillbug_defence(&self, color: Named<Color>) -> bool {
        self.position().has_pillbug_defence(color.0)
    }

    /// How many groups of empty cells the hive encloses.
    fn rings(&self) -> usize {
        self.position().rings()
    }

    /// How many pairs of adjacent empty cells have a piece on both sides of the way between them.
    fn gates(&self) -> usize {
        self.position().gates()
    }

    /// The position as text, without its moves.
    fn position_string(&self) -> String {
        self.position().to_string()
    }

    /// 16 hex digits that are the same in any orientation and numbering, and in every release.
    fn position_id(&self) -> String {
        self.position().id().to_string()
    }

    /// The position as HOP.
    fn hop(&self) -> String {
        self.position().to_hop()
    }

    /// The game so far, as the Universal Hive Protocol writes it.
    pub fn game_string(&self) -> String {
        self.game().to_string()
    }

    /// The game so far, with PGN tags such as `White="ann"`. A tag that is None is left out.
    #[pyo3(signature = (**tags))]
    pub fn to_game(&self, tags: Option<&Bound<'_, PyDict>>) -> PyResult<Game> {
        let mut game = self.game().into_owned();
        for (name, value) in tags.into_iter().flatten() {
            game.set_tag(name.extract()?, &tag_text(&value)?).map_err(value_error)?;
        }
        Ok(Game::of(game.to_game(), game.rules().repetition()))
    }

    /// The whole game in an `orientation` from 0 to 11: 2k is turned by k sixths clockwise, and 2k + 1
    /// has q and r swapped first.
    fn transform(&self, orientation: Orientation) -> Self {
        let game = match self.game() {
            Cow::Borrowed(_) => self.game.clone(),
            Cow::Owned(turned) => Arc::new(turned),
        };
        let position = Arc::new(game.oriented_position(orientation.0));
        Self { game, turn: Some((orientation, position)) }
    }

    /// For each legal action, the number of the same move on `transform(orientation)`.
    fn transform_actions(&self, orientation: Orientation) -> BTreeMap<usize, usize> {
        let legal = self.legal();
        let actions = legal.iter().map(|&legal| self.position().action(legal));
        let image = self.position().oriented(orientation.0);
        let turned = |&legal| image.action(self.position().oriented_move(legal, orientation.0));
        actions.zip(legal.iter().map(turned)).collect()
    }

    /// The position in the one orientation and numbering that all with its id have, without moves.
    fn canonical(&self) -> Self {
        self.restarted_at(self.position().canonical())
    }

    /// The position as uint8 of shape (36, 30, 30), which loses nothing of any hive.
    ///
    /// Planes 0 to 27 are the pieces in the order of `PIECES`, each with 1 + its level at [r, q].
    /// Then come White on top, Black on top, pinned, resting, Black to move, and the expansions M, L and P.
    ///
    /// `crop` keeps so many rows and columns in the middle, and loses what lies beyond them.
    /// `from_mover` swaps the colours if Black is to move. `out` is an array of uint8 or float32 to fill.
    #[pyo3(signature = (*, crop = None, from_mover = false, out = None))]
    fn planes<'py>(
        &self,
        py: Python<'py>,
        crop: Option<i64>,
        from_mover: bool,
        out: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let view = View::new(crop, from_mover)?;
        view.array(py, &view.shape(), &[self.position()], out)
    }

    /// The cell `(q, r)` that `planes(crop=crop)` has at [0, 0].
    #[pyo3(signature = (*, crop = None))]
    fn planes_origin(&self, crop: Option<i64>) -> PyResult<Cell> {
        Ok(cell_of(View::new(crop, false)?.corner_of(self.position())))
    }

    /// 5,489 booleans, true for the legal actions. `out` is an array to fill.
    #[pyo3(signature = (*, out = None))]
    fn action_mask<'py>(
        &self,
        py: Python<'py>,
        out: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        tensors::fill(py, &[ACTIONS], out, |mask| {
            self.for_each_action(|action| mask[action] = true)
        })
    }

    /// The pieces and their contacts: "nodes" (28, 16), "edge_index" (2, E) and "edge_type" (E,).
    fn graph<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let edges = tensors::edges(self.position());
        let ends = Array2::from_shape_fn((2, edges.len()), |(end, edge)| {
            [edges[edge].0, edges[edge].1][end].ordinal() as i64
        });
        let graph = PyDict::new(py);
        graph.set_item("nodes", tensors::nodes(self.position()).into_pyarray(py))?;
        graph.set_item("edge_index", ends.into_pyarray(py))?;
        graph.set_item(
            "edge_type",
            PyArray1::from_iter(py, edges.iter().map(|edge| edge.2 as i64)),
        )?;
        Ok(graph)
    }

    /// A picture of the position.
    fn svg(&self) -> String {
        self.position().to_svg()
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __str__(&self) -> String {
        self.position().to_diagram().trim_end().to_owned()
    }

    fn __repr__(&self) -> String {
        format!("Board('{}')", self.position())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.rules() == other.rules() && self.position_string() == other.position_string()
    }

    fn __hash__(&self) -> u64 {
        key_of(self.position())
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (BoardState,))> {
        let game = self.game();
        let repetition = repetition_name(game.repetition()).to_owned();
        let actions = self.move_stack().iter().map(|played| played.action).collect();
        let state =
            (game.start().to_string(), game.rules().rule_set().to_string(), repetition, actions);
        Ok((py.get_type::<Self>().getattr("_restore")?, (state,)))
    }

    #[staticmethod]
    fn _restore(state: BoardState) -> PyResult<Self> {
        let (start, rules, repetition, actions) = state;
        let repetition = parse_repetition(&repetition).map_err(value_error)?;
        let rules = Rules::new(rules.parse().map_err(value_error)?, repetition.unwrap_or_default());
        let mut game = GameInProgress::from_position(start.parse().map_err(value_error)?, rules);
        if repetition.is_none() {
            game = game.ignoring_repetition();
        }
        // By their text, since these moves may have placed like pieces in any order.
        for text in actions.into_iter().map(hivetool::Move::spell_action) {
            let played = game.position().parse_move(&text.unwrap_or_default());
            played.and_then(|played| game.play_recorded(played)).map_err(value_error)?;
        }
        Ok(Self::of(game))
    }
}

impl Board {
    pub fn of(game: GameInProgress) -> Self {
        Self { game: Arc::new(game), turn: None }
    }

    fn restarted_at(&self, position: Position) -> Self {
        Self::of(self.game.starting_at(position))
    }

    pub fn position(&self) -> &Position {
        self.turn.as_ref().map_or(self.game.position(), |(_, position)| position)
    }

    pub fn game(&self) -> Cow<'_, GameInProgress> {
        match self.turn {
            Some((orientation, _)) => Cow::Owned(self.game.oriented(orientation.0)),
            None => Cow::Borrowed(&self.game),
        }
    }

    pub fn game_mut(&mut self) -> &mut GameInProgress {
        if let Cow::Owned(turned) = self.game() {
            *self = Self::of(turned);
        }
        Arc::make_mut(&mut self.game)
    }

    pub fn rules(&self) -> Rules {
        self.game.rules()
    }

    /// A repetition counts at once, even where the rules let the players go on.
    pub fn conclusion(&self) -> (Option<hivetool::Outcome>, Ending) {
        self.game.conclusion()
    }

    pub fn allows_moves(&self) -> bool {
        self.game.outcome().is_none()
    }

    fn legal(&self) -> Vec<hivetool::Move> {
        if self.allows_moves() { self.position().legal_moves() } else { Vec::new() }
    }

    /// Visits the numbers of the legal moves, in no order.
    pub fn for_each_action(&self, mut visit: impl FnMut(usize)) {
        let position = self.position();
        if self.allows_moves() {
            position.for_each_legal_move(|legal| visit(position.action(legal)));
        }
    }

    /// A set of bits sorts them faster than comparisons do.
    pub fn sorted_actions(&self) -> Vec<usize> {
        let mut words = [0_u64; ACTIONS.div_ceil(64)];
        let mut count = 0;
        self.for_each_action(|action| {
            words[action / 64] |= 1 << (action % 64);
            count += 1;
        });
        let mut actions = Vec::with_capacity(count);
        for (index, mut word) in words.into_iter().enumerate() {
            while word != 0 {
                actions.push(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
        actions
    }

    pub fn resolve(&self, choice: &Choice) -> Result<hivetool::Move, Refusal> {
        let legal = choice.resolve(self.position())?;
        if !self.allows_moves() {
            return Err(Refusal::of_rule(&self.position().spell(legal), Violation::GameOver));
        }
        let refusal =
            |fault: hivetool::Fault| Refusal { code: fault.code(), reason: fault.to_string() };
        self.game.check_length().map(|()| legal).map_err(refusal)
    }

    pub fn play(&mut self, choice: &Choice) -> PyResult<()> {
        let legal = self.resolve(choice).map_err(|refusal| self.refuse(refusal))?;
        self.game_mut().play(legal).map_err(value_error)
    }

    pub fn refuse(&self, refusal: Refusal) -> PyErr {
        refusal.at(self.ply() + 1, self.position())
    }
}

fn no_move() -> PyErr {
    PyIndexError::new_err("no move has been played")
}

#[derive(Clone, Copy)]
struct Orientation(usize);

impl FromPyObject<'_, '_> for Orientation {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        within("orientation", given.extract::<i64>()?.into(), 0..=11).map(Self)
    }
}
