//! Broken rules, as codes and in a player's words.

use std::fmt;

use super::Written;
use crate::rules::{Bug, Color, Piece, Violation};
use crate::text::{plain, quoted};

impl Violation {
    /// The stable code of the rule, such as `one-hive`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::BadMove => "bad-move",
            Self::PieceNotInGame(_) => "piece-not-in-game",
            Self::UnplacedReference(_) => "unplaced-reference",
            Self::WrongTurn(_) => "wrong-turn",
            Self::QueenFirst(_) => "queen-first",
            Self::QueenByFourth(_) => "queen-by-fourth",
            Self::MoveBeforeQueen(_) => "move-before-queen",
            Self::TouchesEnemy(_) => "touches-enemy",
            Self::Occupied(_) => "occupied",
            Self::Covered(_) => "covered",
            Self::Resting(_) => "resting",
            Self::OneHive(_) | Self::Detached(_) => "one-hive",
            Self::Gate(_) => "gate",
            Self::Unreachable(_) => "unreachable",
            Self::PassWithMoves => "pass-with-moves",
            Self::GameOver => "game-over",
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BadMove => {
                f.write_str("that is no move: write a piece and a place, as in wA1 -bQ")
            }
            Self::PieceNotInGame(piece) => {
                write!(f, "{piece} cannot be played: this variant has no {}", piece.bug())
            }
            Self::UnplacedReference(piece) => {
                write!(f, "{piece} cannot mark the place: it is not on the board")
            }
            Self::WrongTurn(piece) => {
                let side = piece.color().opponent().title();
                write!(f, "{piece} cannot be played: it is {side}'s turn")
            }
            Self::QueenFirst(side) => {
                write!(f, "{} cannot open with the queen under tournament rules", side.title())
            }
            Self::QueenByFourth(side) => {
                write!(f, "{} must place the queen by the fourth turn", side.title())
            }
            Self::MoveBeforeQueen(piece) => {
                write!(f, "{piece} cannot move: a player must place their queen first")
            }
            Self::TouchesEnemy(piece) => {
                write!(f, "{piece} cannot be placed there: it would touch an enemy piece")
            }
            Self::Detached(piece) => {
                write!(f, "{piece} cannot be placed there: it would not touch the hive")
            }
            Self::Occupied(piece) => write!(f, "{piece} cannot go there: the cell is occupied"),
            Self::Covered(piece) => write!(f, "{piece} cannot move: another piece is on top of it"),
            Self::Resting(piece) => {
                write!(f, "{piece} must rest: it changed cell on the previous ply")
            }
            Self::OneHive(piece) => {
                write!(f, "{piece} cannot move: lifting it would split the hive")
            }
            Self::Gate(piece) => {
                write!(f, "{piece} cannot get there: the gap is too narrow to slide through")
            }
            Self::Unreachable(piece) => {
                write!(f, "{piece} cannot get there: {}", movement_rule(piece.bug()))
            }
            Self::PassWithMoves => {
                f.write_str("a player may pass only when there is no legal move")
            }
            Self::GameOver => f.write_str("the game is already over"),
        }
    }
}

impl std::error::Error for Violation {}

pub(crate) const fn movement_rule(bug: Bug) -> &'static str {
    match bug {
        Bug::Queen => "a queen slides one step along the hive",
        Bug::Spider => "a spider slides exactly three steps along the hive",
        Bug::Beetle => "a beetle takes one step, in touch with the hive",
        Bug::Grasshopper => "a grasshopper jumps straight over pieces to the first empty cell",
        Bug::Ant => "an ant slides along the edge of the hive to another cell",
        Bug::Mosquito => "a mosquito moves as a piece that it touches, or on top as a beetle",
        Bug::Ladybug => "a ladybug takes two steps on top of the hive and one down",
        Bug::Pillbug => "a pillbug slides one step along the hive",
    }
}

/// Says what is wrong with a text that is no move.
pub(crate) fn explain_bad_move(text: &str) -> String {
    if let Written::Alone(piece) = Written::parse(text) {
        let beside = if piece == Piece::queen(Color::White) { "wS1" } else { "wQ" };
        return format!("{piece} needs a place: name a piece beside it, as in {piece} -{beside}");
    }
    let ascii = plain(text);
    let mut names = ascii.split(' ').map(|word| word.trim_matches(['-', '/', '\\']));
    let misnumbered = names.find_map(|name| {
        let mut letters = name.strip_prefix(['w', 'W', 'b', 'B'])?.chars();
        let bug = Bug::from_letter(letters.next()?)?;
        let number = letters.as_str();
        let count = bug.count();
        match number.parse::<u8>() {
            Ok(number) if number == 0 || number > count => {
                let plural = if count == 1 { "" } else { "s" };
                Some(format!("there is no {name}: each side has {count} {bug}{plural}"))
            }
            Err(_) if number.is_empty() && count > 1 => {
                Some(format!("{name} needs a number: each side has {count} {bug}s"))
            }
            _ => None,
        }
    });
    misnumbered.unwrap_or_else(|| {
        format!("{} is no move: write a piece and a place, as in wA1 -bQ", quoted(text))
    })
}
