//! The one definition of every column: its name, its type and how it is computed.

use std::cell::OnceCell;

use crate::analysis::{Kind, Rows};
use crate::archive::Entry;
use crate::notation::result_name;
use crate::replay::Game;
use crate::rules::{Cell, Color, Frame, Hex, Move, Piece, PieceSet, Position};

/// What a row, or a column, is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Position,
    Game,
}

/// What a column can ask about.
pub(super) struct Context<'a> {
    entry: &'a Entry<'a>,
    game: &'a Game,
    part: Option<&'static str>,
    ply: usize,
    position: &'a Position,
    played: Option<Move>,
    frame: OnceCell<Frame>,
}

impl<'a> Context<'a> {
    pub fn new(
        entry: &'a Entry<'a>,
        game: &'a Game,
        part: Option<&'static str>,
        ply: usize,
        position: &'a Position,
        played: Option<Move>,
    ) -> Self {
        Self { entry, game, part, ply, position, played, frame: OnceCell::new() }
    }

    /// Coordinates are those of the position string: the least `q` and `r` of the hive are 0.
    fn hex(&self, cell: Option<Cell>) -> Option<Hex> {
        cell.map(|cell| self.frame.get_or_init(|| self.position.frame()).hex(cell))
    }

    fn place(&self, piece: Option<Piece>) -> Option<Hex> {
        self.hex(self.position.board().cell_of(piece?))
    }

    fn moved(&self) -> Option<Piece> {
        self.played?.piece()
    }

    fn target(&self) -> Option<Hex> {
        self.hex(self.played?.0.map(|(_, to)| to))
    }
}

type Fill = fn(&Context, &mut Rows);
type FillForPiece = fn(&Context, Piece, &mut Rows);

#[derive(Clone, Copy)]
enum Recipe {
    Plain(Fill),
    ForPiece(FillForPiece, Piece),
}

#[derive(Clone)]
pub(crate) struct Column {
    pub name: String,
    pub kind: Kind,
    recipe: Recipe,
}

/// Columns that both kinds of row can have.
const OF_GAME: [(&str, Kind, Fill); 16] = [
    ("game", Kind::Integer, |_, out| out.game_number()),
    ("source", Kind::Text, |at, out| out.path(at.entry.source())),
    ("index", Kind::Integer, |at, out| out.count(at.entry.index())),
    ("variant", Kind::Text, |at, out| out.text(at.game.variant().name())),
    ("white", Kind::Text, |at, out| out.text(at.game.white())),
    ("black", Kind::Text, |at, out| out.text(at.game.black())),
    ("white_rating", Kind::Real, |at, out| out.real(at.game.rating(Color::White))),
    ("black_rating", Kind::Real, |at, out| out.real(at.game.rating(Color::Black))),
    ("date", Kind::Text, |at, out| out.display(at.game.date())),
    ("site", Kind::Text, |at, out| out.text(at.game.site())),
    ("event", Kind::Text, |at, out| out.text(at.game.event())),
    ("plies", Kind::Integer, |at, out| out.count(at.game.plies())),
    ("result", Kind::Text, |at, out| out.text(result_name(at.game.result()))),
    ("ending", Kind::Text, |at, out| out.text(at.game.ending().name())),
    ("recorded_result", Kind::Text, |at, out| out.text(result_name(at.game.recorded_result))),
    ("split", Kind::Text, |at, out| out.text(at.part)),
];

/// This would make a game's position rows grow with the square of its length.
const OF_GAME_ROW: [(&str, Kind, Fill); 1] = [("moves", Kind::Text, |at, out| {
    out.text(at.game.transcript().spelled_moves().join(";").as_str())
})];

const OF_POSITION: [(&str, Kind, Fill); 18] = [
    ("ply", Kind::Integer, |at, out| out.count(at.ply)),
    ("side_to_move", Kind::Text, |at, out| out.text(at.position.side_to_move().name())),
    ("position", Kind::Text, |at, out| out.compose(|text| at.position.push_string(text))),
    ("position_id", Kind::Text, |at, out| out.display(Some(at.position.id()))),
    ("move", Kind::Text, |at, out| match at.played {
        Some(played) => out.compose(|text| at.position.push_move(played, text)),
        None => out.text(None),
    }),
    ("plies_left", Kind::Integer, |at, out| out.count(at.game.plies() - at.ply)),
    ("legal_moves", Kind::Integer, |at, out| out.count(at.position.count_moves())),
    ("white_queen_neighbours", Kind::Integer, |at, out| {
        out.integer(at.position.queen_neighbours(Color::White))
    }),
    ("black_queen_neighbours", Kind::Integer, |at, out| {
        out.integer(at.position.queen_neighbours(Color::Black))
    }),
    ("move_piece", Kind::Text, |at, out| out.text(at.moved().map(Piece::name))),
    ("move_from_q", Kind::Integer, |at, out| out.integer(at.place(at.moved()).map(|hex| hex.q))),
    ("move_from_r", Kind::Integer, |at, out| out.integer(at.place(at.moved()).map(|hex| hex.r))),
    ("move_to_q", Kind::Integer, |at, out| out.integer(at.target().map(|hex| hex.q))),
    ("move_to_r", Kind::Integer, |at, out| out.integer(at.target().map(|hex| hex.r))),
    ("legal_move_list", Kind::Text, |at, out| {
        out.text(at.position.spell_all(&at.position.legal_moves()).as_str())
    }),
    ("white_hand", Kind::Text, |at, out| list(at.position.hand(Color::White), out)),
    ("black_hand", Kind::Text, |at, out| list(at.position.hand(Color::Black), out)),
    ("pinned", Kind::Text, |at, out| {
        let board = at.position.board();
        list(board.placed().filter(|&piece| board.is_on_top(piece) && board.is_pinned(piece)), out);
    }),
];

/// Each piece has these columns, named as in `wQ_q`.
const OF_PIECE: [(&str, FillForPiece); 3] = [
    ("q", |at, piece, out| out.integer(at.place(Some(piece)).map(|hex| hex.q))),
    ("r", |at, piece, out| out.integer(at.place(Some(piece)).map(|hex| hex.r))),
    ("height", |at, piece, out| {
        let board = at.position.board();
        out.integer(board.cell_of(piece).map(|_| board.level(piece) + 1));
    }),
];

fn list(pieces: impl Iterator<Item = Piece>, out: &mut Rows) {
    out.text(pieces.map(Piece::name).collect::<Vec<_>>().join(";").as_str());
}

impl Scope {
    /// The names of the columns that are written unless others are chosen.
    pub const fn usual_columns(self) -> &'static str {
        match self {
            Self::Position => {
                "game,source,index,variant,ply,side_to_move,position,position_id,move,result,\
                 plies_left,legal_moves,white_queen_neighbours,black_queen_neighbours"
            }
            Self::Game => {
                "game,source,index,variant,white,black,white_rating,black_rating,date,site,event,\
                 plies,result,ending,moves,recorded_result"
            }
        }
    }

    /// The columns with a name of their own.
    pub fn named_columns(self) -> Vec<Column> {
        let own = if self == Self::Position { &OF_POSITION[..] } else { &OF_GAME_ROW };
        let column = |&(name, kind, fill): &(&str, Kind, Fill)| Column {
            name: name.into(),
            kind,
            recipe: Recipe::Plain(fill),
        };
        OF_GAME.iter().chain(own).map(column).collect()
    }

    /// The cell and height of each piece.
    pub fn piece_columns(self) -> Vec<Column> {
        let pieces = PieceSet::ALL.filter(|_| self == Self::Position);
        let columns = |piece| {
            OF_PIECE.map(|(suffix, fill)| Column {
                name: format!("{piece}_{suffix}"),
                kind: Kind::Integer,
                recipe: Recipe::ForPiece(fill, piece),
            })
        };
        pieces.flat_map(columns).collect()
    }
}

impl Column {
    pub(super) fn fill(&self, context: &Context, rows: &mut Rows) {
        match self.recipe {
            Recipe::Plain(fill) => fill(context, rows),
            Recipe::ForPiece(fill, piece) => fill(context, piece, rows),
        }
    }
}
