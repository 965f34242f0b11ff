//! Spaced repetition: when each task is due, from all attempts at it.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

/// The tasks of one round of practice.
const ROUND: usize = 10;
const MINUTE: u64 = 60;
/// A little short, so that a task of one evening is due at the start of the next.
const DAY: u64 = 20 * 60 * MINUTE;
/// The wait after so many solutions in a row.
const WAITS: [u64; 8] =
    [10 * MINUTE, DAY, 3 * DAY, 8 * DAY, 20 * DAY, 45 * DAY, 100 * DAY, 220 * DAY];

/// The solutions in a row of a task that is due. The least comes first, and so a task that was failed.
type Urgency = usize;
/// That of a task that has never been tried.
pub(super) const NEW: Urgency = Urgency::MAX;

#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Attempt {
    task: String,
    /// The game with the mistake, by which a task that is due is found again.
    game: Option<String>,
    solved: bool,
}

/// Where each task stands that has been tried.
#[derive(Default)]
pub(crate) struct Schedule(HashMap<String, Progress>);

#[derive(Clone)]
struct Progress {
    streak: usize,
    due: u64,
    game: Option<String>,
}

/// Collects the tasks of a round: those that are due, and then new ones.
pub(crate) struct Round<T> {
    schedule: Schedule,
    now: u64,
    seen: HashSet<String>,
    /// The most urgent first.
    tasks: Vec<(Urgency, String, T)>,
    /// When the first of the tasks is due that must still wait.
    pub next_due: Option<u64>,
}

impl Schedule {
    /// Times are in seconds since 1970.
    pub fn add(&mut self, attempt: Attempt, time: u64) {
        let before = self.progress(&attempt.task).map_or(0, |progress| progress.streak);
        let streak = if attempt.solved { before + 1 } else { 0 };
        let due = time.saturating_add(WAITS[streak.min(WAITS.len() - 1)]);
        self.0.insert(attempt.task, Progress { streak, due, game: attempt.game });
    }

    /// Release 1.2 stored the id of a repertoire's task without its last part, the answers.
    fn progress(&self, task: &str) -> Option<&Progress> {
        self.0.get(task).or_else(|| self.0.get(task.rsplit_once(':')?.0))
    }
}

impl<T> Round<T> {
    pub fn new(schedule: Schedule, now: u64) -> Self {
        Self { schedule, now, seen: HashSet::new(), tasks: Vec::new(), next_due: None }
    }

    pub fn offer(&mut self, id: String, task: T) {
        if !self.seen.insert(id.clone()) {
            return;
        }
        let urgency = match self.schedule.progress(&id) {
            None => NEW,
            Some(&Progress { streak, due, .. }) if due <= self.now => streak,
            Some(&Progress { due, .. }) => {
                return self.next_due = Some(self.next_due.map_or(due, |first| first.min(due)));
            }
        };
        let place = self.tasks.partition_point(|other| other.0 <= urgency);
        self.tasks.insert(place, (urgency, id, task));
        self.tasks.truncate(ROUND);
    }

    pub fn count(&self) -> usize {
        self.tasks.len()
    }

    /// Each with its id.
    pub fn into_tasks(self) -> impl Iterator<Item = (String, T)> {
        self.tasks.into_iter().map(|(_, id, task)| (id, task))
    }

    /// Whether a task of this urgency would find no room.
    pub(super) fn is_full_before(&self, urgency: Urgency) -> bool {
        self.tasks.get(ROUND - 1).is_some_and(|last| last.0 <= urgency)
    }

    /// For each game with a task that is due, that of its most urgent one.
    pub(super) fn urgency_of_games(&self) -> HashMap<String, Urgency> {
        let mut games = HashMap::new();
        for Progress { streak, due, game } in self.schedule.0.values() {
            if let Some(game) = game.clone().filter(|_| *due <= self.now) {
                let urgency = games.entry(game).or_insert(NEW);
                *urgency = *streak.min(urgency);
            }
        }
        games
    }
}
