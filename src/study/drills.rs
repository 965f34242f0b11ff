//! Rounds of tasks for the page, and what becomes of an answer.

use serde::{Deserialize, Serialize};

use super::Study;
use super::board::Source;
use super::folder::STUDIES;
use super::place::{Place, legal_move};
use super::reply::{Answer, Call};
use super::studies::title_of;
use crate::analysis::drill::{Repertoire, find_mistakes, game_id};
use crate::render::tree::{Side, Verdict};
use crate::replay::{Game, Played};
use crate::review::Review;
use crate::text::quoted;

const SHOWN_PLIES: usize = 6;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct RepertoireRequest {
    /// The name of its file.
    study: String,
    side: Side,
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Task {
    id: String,
    /// The id of the game, if the task is a mistake.
    game: Option<String>,
    title: String,
    source: Source,
    /// The whole game of a mistake, or the way to a position of a repertoire.
    place: Place,
    /// The plies before the position.
    ply: usize,
    /// The moves that a repertoire has here.
    answers: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct RoundView {
    tasks: Vec<Task>,
    /// When the first task is due that must still wait, in seconds since 1970.
    next_due: Option<u64>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct AnswerRequest {
    task: Task,
    /// Without one, the user asks to be shown the answer.
    tried: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Feedback {
    is_right: bool,
    text: String,
    /// The move that was tried with its refutation, or the answer.
    line: Vec<String>,
}

impl Study {
    /// In the player's games of the studies and of the list. It reports the tasks that it has found.
    pub(super) fn mistakes(&self, name: String, call: &Call<usize>) -> Answer<RoundView> {
        let player = self.key_of(&name);
        let own = |source, game: &Game| {
            let side = player.side_in(game, None).filter(|_| game.played() == Played::Yes)?;
            Some((source, game.clone(), side))
        };
        let in_study =
            |name: String| own(Source::Study(name.clone()), &self.read_study(&name).ok()?.0);
        let mut games: Vec<_> =
            self.folder.names(STUDIES, ".pgn").into_iter().filter_map(in_study).collect();
        games.extend(
            self.library
                .read()
                .games()
                .filter_map(|(number, game)| own(Source::Game(number), game)),
        );
        if games.is_empty() {
            return Err(format!("no game with moves has the player {}", quoted(&name)).into());
        }
        let mut round = self.new_round()?;
        let sides: Vec<_> = games.iter().map(|(_, game, side)| (game, *side)).collect();
        find_mistakes(&mut round, &sides, |game, found| {
            self.review_game(game.clone(), |_| call.report(&found))
        })?;
        let describe = |(id, (place, ply)): (String, (usize, usize))| {
            let (source, game, _) = &games[place];
            let date = game.date().map_or(String::new(), |date| format!(", {date}"));
            Task {
                id,
                game: Some(game_id(game)),
                title: title_of(game, None) + &date,
                source: source.clone(),
                place: Place::new(&game.start(), game.moves()),
                ply,
                answers: Vec::new(),
            }
        };
        Ok(RoundView {
            next_due: round.next_due,
            tasks: round.into_tasks().map(describe).collect(),
        })
    }

    pub(super) fn repertoire(&self, request: RepertoireRequest) -> Answer<RoundView> {
        let (game, _) = self.read_study(&request.study)?;
        let tree = self.tree_of(&game);
        let repertoire = Repertoire::new(&tree, request.side.into());
        let mut round = self.new_round()?;
        repertoire.tasks().for_each(|(id, node)| round.offer(id, node));
        let describe = |(id, node)| {
            let position = tree.position(node)?;
            Ok(Task {
                id,
                game: None,
                title: title_of(&game, Some(&request.study)),
                source: Source::Study(request.study.clone()),
                place: Place::new(tree.start(), tree.moves_to(node)?),
                ply: tree.at(node).ply(),
                answers: repertoire
                    .answers(&position)
                    .iter()
                    .map(|&own| position.spell(own))
                    .collect(),
            })
        };
        let next_due = round.next_due;
        Ok(RoundView { next_due, tasks: round.into_tasks().map(describe).collect::<Answer<_>>()? })
    }

    /// For a mistake, any move is right that would get no mark.
    pub(super) fn answer(&self, request: AnswerRequest, call: &Call<()>) -> Answer<Feedback> {
        let AnswerRequest { task, tried } = request;
        let game = task.place.reach(self.rules())?.game.to_game();
        let position = game.position_after(task.ply);
        let tried = tried.map(|text| legal_move(&position, &text)).transpose()?;
        let played = game.moves().nth(task.ply);
        let shown = |line: Vec<String>| {
            let text = format!("The answer is {}.", line.first().ok_or("there is no answer")?);
            Ok(Feedback { is_right: false, text, line })
        };
        let right = |text, spelled| Ok(Feedback { is_right: true, text, line: vec![spelled] });
        match (tried.map(|tried| position.spell(tried)), task.answers.first()) {
            (None, Some(answer)) => return shown(vec![answer.clone()]),
            (Some(own), _) if task.answers.contains(&own) => {
                return right(format!("Right: {own} is in your repertoire."), own);
            }
            _ => {}
        }
        let review = match played {
            Some(_) => self.review_game(game, |_| call.is_wanted())?,
            None => Review::of_last_position(game, &self.settings.plan.options),
        };
        let best = &review.judgement_at(task.ply).ok_or("the game has no such ply")?.best.moves;
        let best = position.spell_line(best.iter().copied().take(SHOWN_PLIES));
        let Some(tried) = tried else { return shown(best) };
        let own = position.spell(tried);
        let review = self.try_move(review, task.ply, tried)?;
        let verdict = Verdict::of(&review, task.ply, &position).unwrap_or_default();
        let opening = match (played, best.first()) {
            (None, _) => "That is not in your repertoire.",
            (_, Some(best)) if *best == own => {
                return right(format!("Right: {own} is the best move."), own);
            }
            (_, Some(best)) if verdict.mark.is_empty() => {
                return right(format!("Right: {own} is about as good as {best}."), own);
            }
            (Some(played), _) if played == tried => "That is what you played.",
            _ => "Not this one.",
        };
        let refutation = review.judgement_at(task.ply).and_then(|judged| judged.played.as_ref());
        let plies = if verdict.mark.is_empty() { 1 } else { SHOWN_PLIES };
        let line = refutation.into_iter().flat_map(|line| line.moves.iter().copied().take(plies));
        let text = format!("{opening} {}", verdict.text);
        Ok(Feedback { is_right: false, text, line: position.spell_line(line) })
    }
}
