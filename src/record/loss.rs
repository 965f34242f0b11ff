//! What does not survive writing, or keeps another program from loading what was written.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loss {
    Details,
    Comments,
    Clocks,
    Ending,
    DoubleForfeit,
    Marks,
    SideLines,
    SideLinesLeftOut,
    MarksAsComments,
    IllegalSideLine,
    Unread,
    StrayText,
    Characters,
    NotForViewers,
    NotAscii,
    QueenOpening,
    StartPosition,
}

impl Loss {
    pub const ALL: [Self; 17] = [
        Self::Details,
        Self::Comments,
        Self::Clocks,
        Self::Ending,
        Self::DoubleForfeit,
        Self::Marks,
        Self::SideLines,
        Self::SideLinesLeftOut,
        Self::MarksAsComments,
        Self::IllegalSideLine,
        Self::Unread,
        Self::StrayText,
        Self::Characters,
        Self::NotForViewers,
        Self::NotAscii,
        Self::QueenOpening,
        Self::StartPosition,
    ];

    pub const fn explain(self) -> &'static str {
        match self {
            Self::Details => {
                "players, dates, ratings and tags are lost: a game string has no place for them"
            }
            Self::Comments => "comments are lost: a game string has no place for them",
            Self::Clocks => "clocks are lost: PGN, SGF and JSON Lines keep them",
            Self::Ending => {
                "an ending by resignation, agreement or timeout is lost; the result is kept"
            }
            Self::DoubleForfeit => "a double forfeit is lost: the game is written as unfinished",
            Self::Marks => "marks such as !? are lost: PGN and JSON Lines keep them",
            Self::SideLines => "side lines are lost: PGN and JSON Lines keep them",
            Self::SideLinesLeftOut => {
                "side lines are left out, as Mzinga and hivegame.com cannot load them; -o FILE keeps them"
            }
            Self::MarksAsComments => {
                "marks are written as comments, as Mzinga and hivegame.com cannot load them"
            }
            Self::IllegalSideLine => {
                "a side line is cut at its illegal move; the rest of it becomes a comment"
            }
            Self::Unread => {
                "side lines in SGF, or drawings on the board, are lost: they are not read"
            }
            Self::StrayText => {
                "text that is no part of the game is lost; `hivetool validate` shows it"
            }
            Self::Characters => {
                "characters that this format cannot hold in a tag or a comment were replaced"
            }
            Self::NotForViewers => {
                "there are side lines or marks, which Mzinga and hivegame.com cannot load; \
                 --out-dir writes files for them"
            }
            Self::NotAscii => "text outside ASCII is written as UTF-8, which Mzinga cannot read",
            Self::QueenOpening => "a queen opens, which Mzinga and nokamute refuse to load",
            Self::StartPosition => "play starts from a position, which other programs cannot load",
        }
    }
}

/// The losses in writing one game.
#[derive(Clone, Copy, Default)]
pub(crate) struct Losses(u32);

impl Losses {
    pub fn add(&mut self, loss: Loss) {
        self.add_if(true, loss);
    }

    pub fn add_if(&mut self, is_lost: bool, loss: Loss) {
        self.0 |= u32::from(is_lost) << loss as u8;
    }

    pub fn contains(self, loss: Loss) -> bool {
        self.0 >> loss as u8 & 1 != 0
    }
}
