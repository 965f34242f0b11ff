//! What BoardSpace and hivegame.com say about time. It is kept as they give it, apart from the tags
//! and annotations, and is worked out only on request.

use std::time::Duration;

use super::{Annotation, Annotations, Clocks, Command, GameHeader, TimeControl, Transcript};

const TIME_CONTROL: &str = "TimeControl";
const RATED: &str = "Rated";

/// A tag or a command of the game takes precedence over any of this.
#[derive(Clone, Debug, Default)]
pub(crate) struct Timing {
    pub(super) control: Option<TimeControl>,
    pub(super) is_rated: Option<bool>,
    /// From BoardSpace: after each ply, all the time that its player has used.
    pub(super) used: Vec<TimeUsed>,
    /// From hivegame.com: a JSON list with the nanoseconds left after each ply.
    pub(super) left: Box<str>,
}

/// The first bytes of the value of BoardSpace's `TM`, and of what follows it. They are quicker to copy
/// than to read.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TimeUsed(pub [u8; 10]);

impl TimeUsed {
    pub fn read(self) -> Option<Duration> {
        let length = self.0.iter().position(|&byte| byte == b']')?;
        read_milliseconds(str::from_utf8(&self.0[..length]).ok()?)
    }
}

pub(super) fn read_milliseconds(text: &str) -> Option<Duration> {
    Some(Duration::from_millis(text.parse::<u32>().ok()?.into()))
}

impl Timing {
    /// Notes the time used up to the ply with this index, which is later than any before.
    #[inline]
    pub(super) fn note_used(&mut self, index: usize, time: TimeUsed) {
        if self.used.is_empty() || self.used.len() < index {
            // Enough for most games, and small enough for the allocator's fast path.
            self.used.reserve(100);
            self.used.resize(index, TimeUsed::default());
        }
        self.used.push(time);
    }

    /// Whether it has nothing that only hivegame.com gives.
    pub(super) fn fits_sgf(&self) -> bool {
        let is_per_move = matches!(self.control, Some(TimeControl::PerMove(_)));
        self.left.is_empty() && self.is_rated.is_none() && !is_per_move
    }

    /// Makes room for the passes that were left out before these written plies.
    pub fn add_passes(&mut self, places: &[usize]) {
        if places.is_empty() {
            return;
        }
        let with_pass = |(place, used)| {
            places.binary_search(&place).ok().map(|_| TimeUsed::default()).into_iter().chain([used])
        };
        self.used = self.used.iter().copied().enumerate().flat_map(with_pass).collect();
    }

    /// Nothing if the list is too short, because it is then unknown which plies it lacks.
    pub(super) fn times_left(&self, plies: usize) -> Vec<Option<Duration>> {
        let list: Vec<Option<f64>> = serde_json::from_str(&self.left).unwrap_or_default();
        let time = |nanoseconds: f64| Duration::from_millis((nanoseconds / 1e6).round() as u64);
        let times = list.iter().map(|left| left.filter(|left| *left < 1e18).map(time));
        if list.len() < plies { Vec::new() } else { times.collect() }
    }
}

impl Transcript<'_> {
    pub fn time_control(&self) -> Option<TimeControl> {
        let tagged = self.header.tag(TIME_CONTROL).map(TimeControl::read);
        tagged.or_else(|| self.timing.control.clone())
    }

    pub fn is_rated(&self) -> Option<bool> {
        let is_unranked = || self.header.has_name_mark("U").then_some(false);
        self.header.flag(RATED).or(self.timing.is_rated).or_else(is_unranked)
    }

    /// The header, with the timing as tags.
    pub fn timed_header(&self) -> GameHeader {
        let mut header = self.header.clone();
        if let Some(control) = &self.timing.control {
            header.add_tag_if_absent(TIME_CONTROL, &control.as_tag());
        }
        if let Some(is_rated) = self.timing.is_rated {
            header.add_tag_if_absent(RATED, &is_rated.to_string());
        }
        header
    }

    /// The annotations, with the timing as commands. The time spent is given only where it does not
    /// follow from the times left.
    pub fn timed_annotations(&self) -> Annotations {
        let clocks = Clocks::of(self);
        let mut annotations = Annotations::default();
        for (ply, time) in (1..).zip(clocks.to_note()) {
            let noted = self.annotations.time_after(ply);
            let left = time.left.filter(|_| noted.left.is_none()).map(Command::Clock);
            let spent = time.spent.filter(|_| noted.spent.is_none()).map(Command::Elapsed);
            annotations.extend(ply, left.into_iter().chain(spent).map(Annotation::Command));
        }
        for (ply, annotation) in self.annotations.iter() {
            annotations.push(ply, annotation.clone());
        }
        annotations.sort();
        annotations
    }
}
