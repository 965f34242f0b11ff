//! Tasks to practise: a player's own mistakes, and the lines of a repertoire.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Study;
use super::library::side_of;
use super::place::{Document, Place};
use super::reply::{Answer, Refusal, Reply};
use super::schedule::{Attempt, Progress, now};
use crate::archive::SortKey;
use crate::record::Annotations;
use crate::replay::{Game, Played};
use crate::review::Grade;
use crate::rules::{Color, Move, Position, PositionId};

/// The tasks of one round of practice.
const ROUND: usize = 10;

#[derive(Deserialize)]
pub(super) struct MistakesRequest {
    player: String,
}

#[derive(Deserialize)]
pub(super) struct RepertoireRequest {
    /// The file of a study.
    name: String,
    as_white: bool,
}

#[derive(Serialize)]
struct Task {
    id: String,
    game: Option<String>,
    title: String,
    /// The game of a mistake, with its players and notes.
    document: Option<Value>,
    /// The whole game of a mistake, or the way to a position of a repertoire.
    place: Place,
    /// The plies before the position.
    ply: usize,
    /// The moves that the repertoire has here.
    answers: Vec<String>,
}

/// Collects the tasks of a round: those that are due, and then new ones.
struct Round {
    progress: HashMap<String, Progress>,
    now: u64,
    seen: HashSet<String>,
    due: Vec<Task>,
    new: Vec<Task>,
    /// When the first of the others is due.
    next_due: Option<u64>,
}

impl Round {
    fn new(study: &Study) -> Result<Self, Refusal> {
        Ok(Self {
            progress: study.schedule.read()?,
            now: now(),
            seen: HashSet::new(),
            due: Vec::new(),
            new: Vec::new(),
            next_due: None,
        })
    }

    fn offer(&mut self, task: Task) {
        if !self.seen.insert(task.id.clone()) {
            return;
        }
        match self.progress.get(&task.id).map(|progress| progress.due) {
            None => self.new.push(task),
            Some(due) if due <= self.now => self.due.push(task),
            Some(due) => self.next_due = Some(self.next_due.map_or(due, |first| first.min(due))),
        }
    }

    fn games_with_due_tasks(&self) -> HashSet<String> {
        let due = self.progress.values().filter(|progress| progress.due <= self.now);
        due.filter_map(|progress| progress.game.clone()).collect()
    }

    fn finish(self) -> Value {
        let tasks: Vec<_> = self.due.into_iter().chain(self.new).take(ROUND).collect();
        json!({"tasks": tasks, "found": self.seen.len(), "next_due": self.next_due})
    }
}

impl Study {
    /// Reviews a player's games until a round is full: first those with a task that is due, and then
    /// the latest.
    pub(super) fn drill_mistakes(&self, request: MistakesRequest, reply: &Reply) -> Answer {
        let mut round = Round::new(self)?;
        let mut games = self.games_of(&request.player);
        if games.is_empty() {
            return Err(format!("no game with moves has the player {}", request.player).into());
        }
        let due_games = round.games_with_due_tasks();
        let digest = |game: &Game| format!("{:016x}", game.digest());
        games.sort_by_cached_key(|(game, _)| {
            let day = SortKey::Date.value_of(game).map(|day| day as i64);
            Reverse((due_games.contains(&digest(game)), day))
        });
        for (done, (game, side)) in games.into_iter().enumerate() {
            let has_due_task = due_games.contains(&digest(&game));
            let found = round.due.len() + if has_due_task { 0 } else { round.new.len() };
            if found >= ROUND || !reply.is_wanted() {
                break;
            }
            reply.progress(json!({"games": done, "tasks": found}));
            let review = self.review_game(game, reply, |_| ())?;
            let game = review.game();
            let date = game.date().map(|date| date.to_string());
            let title: Vec<_> = [game.players_in_words(), date].into_iter().flatten().collect();
            for judged in
                review.moves_of(side).filter(|judged| judged.grade() >= Some(Grade::Mistake))
            {
                round.offer(Task {
                    id: format!("mistake:{}", game.position_after(judged.ply).id()),
                    game: Some(digest(game)),
                    title: title.join(", "),
                    document: Some(Document::of(game)),
                    place: Place::new(&game.start(), game.moves()),
                    ply: judged.ply,
                    answers: Vec::new(),
                });
            }
        }
        Ok(round.finish())
    }

    /// A player's games in the studies and in the library, each with their side.
    fn games_of(&self, name: &str) -> Vec<(Game, Color)> {
        let player = self.key_of(name);
        let saved = self.shelf.names().into_iter().filter_map(|name| self.saved_game(&name).ok());
        let saved: Vec<_> = saved.collect();
        let contents = self.library.read();
        let all = saved.iter().chain(contents.games.iter().map(|indexed| &indexed.game));
        let played = all.filter(|game| game.played() == Played::Yes);
        played.filter_map(|game| side_of(&player, game).map(|side| (game.clone(), side))).collect()
    }

    pub(super) fn drill_repertoire(&self, request: RepertoireRequest) -> Answer {
        let game = self.saved_game(&request.name)?;
        let side = if request.as_white { Color::White } else { Color::Black };
        let mut repertoire = Repertoire { side, stops: Vec::new(), answers: HashMap::new() };
        let moves: Vec<_> = game.moves().collect();
        repertoire.add_line(game.start(), Vec::new(), &moves, &game.annotations);
        let mut round = Round::new(self)?;
        for (mut position, path) in repertoire.stops {
            let known = &repertoire.answers[&position.id()];
            let mut answers = position.legal_moves();
            answers.retain(|&legal| known.contains(&position.after(legal, |next| next.id())));
            round.offer(Task {
                id: format!("repertoire:{}", position.id()),
                game: None,
                title: request.name.clone(),
                document: None,
                ply: path.len(),
                place: Place::new(&game.start(), path.into_iter()),
                answers: answers.into_iter().map(|legal| position.spell(legal)).collect(),
            });
        }
        Ok(round.finish())
    }

    /// Gives the time at which the task is next due.
    pub(super) fn record_attempt(&self, attempt: Attempt) -> Answer {
        let task = attempt.task.clone();
        self.schedule
            .record(attempt)
            .map_err(|error| format!("the progress is not saved: {error}"))?;
        Ok(json!(self.schedule.read()?.get(&task).map(|progress| progress.due)))
    }
}

/// The positions of a study at which one side has a move.
struct Repertoire {
    side: Color,
    /// Each position once, with the first way to it.
    stops: Vec<(Position, Vec<Move>)>,
    /// The positions that its moves lead to. So a move counts in any orientation, and after any way there.
    answers: HashMap<PositionId, HashSet<PositionId>>,
}

impl Repertoire {
    /// Adds a line, and after it its side lines.
    fn add_line(
        &mut self,
        mut position: Position,
        mut path: Vec<Move>,
        moves: &[Move],
        annotations: &Annotations,
    ) {
        let mut side_lines = Vec::new();
        for &played in moves {
            for line in annotations.side_lines_at(path.len() + 1) {
                side_lines.push((position.clone(), path.clone(), line));
            }
            if position.side_to_move() == self.side {
                if !self.answers.contains_key(&position.id()) {
                    self.stops.push((position.clone(), path.clone()));
                }
                let next = position.after(played, |next| next.id());
                self.answers.entry(position.id()).or_default().insert(next);
            }
            position.play_unchecked(played);
            path.push(played);
        }
        for (position, path, line) in side_lines {
            self.add_line(position, path, &line.moves, &line.annotations);
        }
    }
}
