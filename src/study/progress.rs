//! The log of all attempts at tasks.

use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::Study;
use super::reply::Answer;
use crate::analysis::drill::{Attempt, Round, Schedule};

const LOG: &str = "progress.jsonl";
const VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
struct LogLine {
    version: u32,
    /// In seconds since 1970.
    time: u64,
    #[serde(flatten)]
    attempt: Attempt,
}

fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs())
}

impl Study {
    pub(super) fn new_round<T>(&self) -> Answer<Round<T>> {
        let mut schedule = Schedule::default();
        // A line that was cut off is skipped.
        for line in self.folder.read_lines("", LOG)?.lines().flat_map(serde_json::from_str) {
            let LogLine { version: VERSION, time, attempt } = line else {
                return Err("the progress of your drills is from a newer hivetool".into());
            };
            schedule.add(attempt, time);
        }
        Ok(Round::new(schedule, now()))
    }

    pub(super) fn attempt(&self, attempt: Attempt) -> Answer<()> {
        let line = serde_json::to_string(&LogLine { version: VERSION, time: now(), attempt })?;
        let written =
            self.folder.writer().and_then(|writer| writer.append("", LOG, &(line + "\n")));
        Ok(written.map_err(|error| format!("your progress is not saved: {error}"))?)
    }
}
