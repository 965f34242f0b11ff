//! One game at one ply: in the terminal, as a picture, or as a page that replays it.

mod replay;

use std::borrow::Cow;
use std::fmt::Write;

#[cfg(test)]
pub(crate) use replay::Replay;
pub(crate) use replay::page;
pub(super) use replay::{Appraisal, page_with};

use super::board::{self, Marks};
use super::diagnostic::{advice, refusal_marks};
use super::drawing;
use super::words::{BAD, STRONG};
use crate::archive::Entry;
use crate::record::{
    Annotation, Annotations, Arrow, Command, Ending, Fault, GameHeader, ReviewNote,
};
use crate::replay::Origin;
use crate::replay::{Game, Played, Start};
use crate::review::words::fault_sentence;
use crate::review::{GameFault, Review};
use crate::rules::{Color, Move, MoveKind, Outcome, Position};
use crate::text::{counted, printable};

/// Moves from a position, and what there is to say about them.
pub(crate) struct GameView {
    title: String,
    /// White's and Black's.
    players: [String; 2],
    /// The variant, the date and the like.
    facts: String,
    address: Option<Origin>,
    origin: Position,
    moves: Vec<Move>,
    /// These two hold the clocks too.
    header: GameHeader,
    annotations: Annotations,
    result: Option<String>,
    fault: Option<GameFault>,
    /// The plies played in the position that is shown.
    pub ply: usize,
}

impl GameView {
    /// A game where the query holds, or else at its end or its fault.
    ///
    /// # Errors
    ///
    /// The fault of a game that has no board to show.
    pub fn of_entry(entry: &Entry) -> Result<Self, Fault> {
        let fault = entry.game().err().cloned();
        let game =
            entry.replayed.ok_or_else(|| fault.clone().unwrap_or_else(Fault::not_a_record))?;
        Ok(Self {
            result: fault.is_none().then(|| result_sentence(game)),
            fault: entry.game_fault(),
            ply: entry.first_match().map_or(game.plies(), |found| found.ply()),
            ..Self::of_game(game, entry.origin())
        })
    }

    /// The game of a review, with its fault if it has one.
    pub fn of_review(review: &Review) -> Self {
        let result = review.fault.is_none().then(|| result_sentence(&review.game));
        Self {
            result,
            fault: review.fault.clone(),
            ..Self::of_game(&review.game, review.game.address())
        }
    }

    /// At its start.
    pub fn of_game(game: &Game, address: Origin) -> Self {
        let facts = [
            game.known_variant().map(|variant| variant.to_string()),
            game.date().map(|date| date.to_string()),
        ];
        let facts =
            facts.into_iter().chain([game.event(), game.site()].map(|fact| fact.map(String::from)));
        Self {
            title: game.players_in_words().unwrap_or("A game of Hive".into()),
            players: Color::ALL.map(|color| printable(game.player(color).unwrap_or("")).into()),
            facts: facts.flatten().collect::<Vec<_>>().join(", "),
            address: Some(address),
            origin: game.start(),
            moves: game.moves().collect(),
            header: game.transcript().timed_header(),
            annotations: game.transcript().timed_annotations(),
            result: Some(result_sentence(game)),
            fault: None,
            ply: 0,
        }
    }

    pub fn of_start(start: Start) -> Self {
        Self {
            title: "A position of Hive".into(),
            players: Default::default(),
            facts: start.position.variant().to_string(),
            address: None,
            result: start
                .position
                .outcome()
                .map(|outcome| format!("The board shows {}.", outcome.phrase())),
            ply: start.moves.len(),
            origin: start.origin,
            moves: start.moves,
            header: GameHeader::default(),
            annotations: Annotations::default(),
            fault: None,
        }
    }

    /// At the fault that follows its moves.
    pub(super) fn ending_in(self, fault: GameFault) -> Self {
        Self { result: None, fault: Some(fault), ply: self.plies(), ..self }
    }

    fn subtitle(&self, address: impl Fn(&Origin) -> String) -> String {
        self.address
            .iter()
            .fold(self.facts.clone(), |facts, origin| format!("{facts}, {}", address(origin)))
    }

    /// The title and the subtitle, for a terminal.
    pub(super) fn heading(&self) -> String {
        format!(
            "{STRONG}{}{STRONG:#}\n{}\n",
            self.title,
            printable(&self.subtitle(Origin::to_string))
        )
    }

    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    fn position_after(&self, plies: usize) -> Position {
        let mut position = self.origin.clone();
        for &played in self.moves[..plies].iter() {
            let _ = position.play_unchecked(played);
        }
        position
    }

    /// The move that led to the position that is shown, and the position before it.
    fn last_move(&self) -> Option<(Position, Move)> {
        let index = self.ply.checked_sub(1)?;
        Some((self.position_after(index), self.moves[index]))
    }

    fn status(&self) -> String {
        let Some((before, played)) = self.last_move() else {
            return format!("{} to move.", self.origin.side_to_move().title());
        };
        format!("Ply {} of {}: {}", self.ply, self.plies(), move_in_words(&before, played))
    }

    fn fault_sentence(&self) -> Option<String> {
        self.fault.as_ref().map(|invalid| fault_sentence(&invalid.fault))
    }

    /// The refused move, as it was written.
    fn refused_text(&self) -> Option<Cow<'_, str>> {
        self.fault.as_ref()?.text.as_deref().map(printable)
    }

    fn arrows(&self) -> Vec<Arrow> {
        let arrow = |command: &Command| match command {
            Command::Arrow(arrow) => Some(*arrow),
            _ => None,
        };
        self.annotations.commands_after(self.ply).filter_map(arrow).collect()
    }

    fn comments_after(&self, plies: usize) -> String {
        let texts = self.annotations.after(plies).filter_map(|annotation| match annotation {
            Annotation::Comment(text)
            | Annotation::Command(Command::Review(ReviewNote { text, .. })) => {
                Some(printable(text))
            }
            _ => None,
        });
        texts.collect::<Vec<_>>().join(" ")
    }
}

/// Why a game is invalid, without the code and the line that only its typist needs.
pub(super) fn plain_fault(GameFault { fault, refused, .. }: &GameFault) -> String {
    let place = fault.ply().map_or(String::new(), |ply| format!(" at ply {ply}"));
    let reason = printable(fault.message());
    let piece =
        refused.and_then(|written| written.piece()).filter(|piece| reason.contains(piece.name()));
    let piece = piece.map_or(String::new(), |piece| {
        format!(" ({piece} is {}'s {}.)", piece.color().title(), piece.bug())
    });
    format!("The record is {}{place}: {reason}.{piece}", fault.status())
}

/// `White played wA1 -bQ`
fn move_in_words(before: &Position, played: Move) -> String {
    let side = before.side_to_move().title();
    let spelled = before.spell(played);
    match played.piece() {
        Some(piece) if before.judge(played) == Ok(MoveKind::Throw) => {
            format!("{side} threw {piece}: {spelled}")
        }
        _ => format!("{side} played {spelled}"),
    }
}

pub(crate) fn result_sentence(game: &Game) -> String {
    let plies = counted(game.plies() as u64, "ply");
    let who = match game.result() {
        _ if game.is_bye() => return "A bye.".to_owned(),
        Some(Outcome::Win(color)) => format!("{} wins", color.title()),
        Some(Outcome::Draw) => "Drawn".to_owned(),
        None if game.header.is_double_forfeit => return "A double forfeit.".to_owned(),
        None if game.played() == Played::No => return "Not played.".to_owned(),
        None => return format!("Unfinished after {plies}."),
    };
    match game.played() {
        Played::No => return format!("{who} by {}.", game.ending_in_words()),
        Played::Unrecorded => return format!("{who}. The moves were not recorded."),
        Played::Yes => {}
    }
    let how = match game.ending() {
        Ending::Declared if game.absence().is_some() => "by forfeit".to_owned(),
        Ending::Surround => "by surrounding the queen".to_owned(),
        Ending::DoubleSurround => "with both queens surrounded".to_owned(),
        Ending::Declared => "as the record states".to_owned(),
        ending => format!("by {ending}"),
    };
    format!("{who} after {plies}, {how}.")
}

pub(crate) fn text(showing: &GameView) -> String {
    let position = showing.position_after(showing.ply);
    let is_end = showing.ply == showing.plies();
    let refusal = showing
        .fault
        .as_ref()
        .filter(|_| is_end)
        .and_then(|invalid| invalid.refused.zip(invalid.fault.violation()));
    let marks = match (refusal, showing.last_move()) {
        (Some((written, _)), _) => refusal_marks(&position, written),
        (None, Some((before, played))) => {
            let vacated = played.piece().and_then(|piece| before.board().cell_of(piece));
            Marks { piece: played.piece(), vacated, ..Marks::default() }
        }
        (None, None) => Marks::default(),
    };
    let mut text = showing.heading() + "\n";
    text += &board::indented(&board::draw(&position, &marks));
    let _ = writeln!(text, "\n{}", showing.status());
    let comments =
        Some(showing.comments_after(showing.ply)).filter(|comments| !comments.is_empty());
    let fault = showing.fault_sentence().map(|fault| format!("{BAD}{fault}{BAD:#}"));
    let help = refusal.and_then(|(written, rule)| advice(&position, written.piece(), rule));
    let lines = [
        comments.map(|comments| format!("{{ {comments} }}")),
        showing.result.clone().filter(|_| is_end),
        fault,
        help,
    ];
    text.extend(lines.into_iter().flatten().map(|line| line + "\n"));
    for color in Color::ALL {
        let _ = writeln!(text, "{} holds: {}", color.title(), board::hand(position.hand(color)));
    }
    text + &format!("Position: {position}\n")
}

pub(crate) fn svg(showing: &GameView) -> String {
    let ending = showing
        .fault_sentence()
        .or(showing.result.clone().filter(|_| showing.ply == showing.plies()));
    let caption: Vec<_> =
        [showing.title.clone(), showing.status()].into_iter().chain(ending).collect();
    let ringed = showing.last_move().and_then(|(_, played)| played.piece());
    drawing::svg(&showing.position_after(showing.ply), ringed, &showing.arrows(), &caption)
}
