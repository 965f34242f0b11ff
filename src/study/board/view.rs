//! All that a page draws of a board.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{Board, BoardId, Sparring};
use crate::render::show::result_sentence;
use crate::render::tree::{ReviewView, Side, TreeView, Verdict};
use crate::replay::{Decision, NodeId};
use crate::rules::{Color, Outcome};
use crate::study::Study;
use crate::study::folder::stem_of;
use crate::study::reply::Answer;
use crate::study::studies::title_of;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::study) struct BoardView {
    id: BoardId,
    /// Of two views of a board, the later has the higher one.
    revision: u64,
    title: String,
    variant: &'static str,
    tags: BTreeMap<&'static str, String>,
    stated: Option<Stated>,
    /// How the game has ended, in words.
    result: Option<String>,
    /// The name of its file.
    file: Option<String>,
    /// The game as PGN, while it has no file.
    unsaved: Option<String>,
    tree: TreeView,
    can_undo: bool,
    can_redo: bool,
    review: Option<ReviewView>,
    my_side: Option<Side>,
    sparring: Option<Sparring>,
    /// The node to go to.
    pub focus: Option<NodeId>,
    /// What the user should be told.
    pub remarks: Vec<String>,
}

/// A result that the board does not show.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum Stated {
    BlackResigns,
    BlackTimeout,
    WhiteWins,
    WhiteResigns,
    WhiteTimeout,
    BlackWins,
    Agreement,
    Draw,
}

/// In the order of [`Stated`].
const DECISIONS: [(Stated, Decision); 8] = [
    (Stated::BlackResigns, Decision::Resignation(Color::Black)),
    (Stated::BlackTimeout, Decision::Timeout(Color::Black)),
    (Stated::WhiteWins, Decision::Declared(Outcome::Win(Color::White))),
    (Stated::WhiteResigns, Decision::Resignation(Color::White)),
    (Stated::WhiteTimeout, Decision::Timeout(Color::White)),
    (Stated::BlackWins, Decision::Declared(Outcome::Win(Color::Black))),
    (Stated::Agreement, Decision::Agreement),
    (Stated::Draw, Decision::Declared(Outcome::Draw)),
];

impl From<Stated> for Decision {
    fn from(stated: Stated) -> Self {
        DECISIONS[stated as usize].1
    }
}

impl Board {
    pub(super) fn view(&mut self, focus: Option<NodeId>) -> BoardView {
        self.revision += 1;
        let tree = &self.tree;
        let game = tree.to_game();
        let file = self.file.as_ref().map(|file| file.name.clone());
        let review = self.review.as_deref().filter(|own| self.shows_review && own.is_of(tree));
        let main_line: HashSet<_> = tree.main_line().into_iter().collect();
        let judge = |id, before: &_| {
            let review = review.filter(|_| main_line.contains(&id));
            let reviewed = review.and_then(|own| Verdict::of(own, tree.at(id).ply() - 1, before));
            reviewed.or_else(|| self.verdicts.get(&id).cloned())
        };
        let date = game.date().map(|date| date.to_string());
        let tags = [
            ("Title", game.tag("Title")),
            ("White", game.white()),
            ("Black", game.black()),
            ("Date", date.as_deref()),
            ("Event", game.event()),
            ("Round", game.tag("Round")),
            ("Site", game.site()),
        ];
        BoardView {
            id: self.id,
            revision: self.revision,
            title: title_of(&game, file.as_deref()),
            variant: game.variant().name(),
            tags: tags.map(|(name, value)| (name, value.unwrap_or_default().into())).into(),
            stated: DECISIONS.iter().find(|own| Some(own.1) == tree.decision()).map(|own| own.0),
            result: game.result().map(|_| result_sentence(&game)),
            unsaved: file.is_none().then(|| game.to_exact_pgn()),
            file,
            tree: TreeView::new(tree, judge),
            can_undo: tree.can_undo(),
            can_redo: tree.can_redo(),
            review: review.map(ReviewView::new),
            my_side: self.my_side.map(Side::from),
            sparring: self.sparring,
            focus,
            remarks: Vec::new(),
        }
    }
}

impl Study {
    /// The name for a file of the game, and its text.
    pub fn pgn(&self, id: BoardId) -> Answer<[String; 2]> {
        self.with_board(id, |board| {
            let game = board.tree.to_game();
            Ok([format!("{}.pgn", stem_of(&title_of(&game, None))), game.to_exact_pgn()])
        })
    }
}
