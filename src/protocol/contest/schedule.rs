//! Who plays whom, with which colour and from which opening.

/// Every pairing plays the first opening with both colours, then every pairing the second, and so on.
pub(crate) struct Schedule {
    /// Two engines each, the earlier first.
    pub pairings: Vec<[usize; 2]>,
    /// The games of each pairing, or `None` if they go on until they are stopped.
    games: Option<u64>,
}

/// One game of a schedule.
#[derive(Clone, Copy)]
pub(crate) struct Fixture {
    /// Its place in the schedule, from 0.
    pub number: u64,
    /// Its place in [`Schedule::pairings`].
    pub pairing: usize,
    pub opening: u64,
    /// The engines that play White and Black.
    pub players: [usize; 2],
}

impl Schedule {
    /// All engines play each other or, in a `gauntlet`, only the first.
    pub fn new(engines: usize, gauntlet: bool, games: Option<u64>) -> Self {
        let firsts = if gauntlet { 0..1 } else { 0..engines };
        let pairings =
            firsts.flat_map(|first| (first + 1..engines).map(move |second| [first, second]));
        Self { pairings: pairings.collect(), games }
    }

    pub fn games(&self) -> Option<u64> {
        self.games.map(|games| games * self.pairings.len() as u64)
    }

    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        let games = self.games.unwrap_or(u64::MAX);
        let of_opening = move |opening: u64| {
            let colours = (games - 2 * opening).min(2) as usize;
            self.pairings.iter().enumerate().flat_map(move |(pairing, &[first, second])| {
                let both = [[first, second], [second, first]].into_iter().take(colours);
                both.map(move |players| (opening, pairing, players))
            })
        };
        let all = (0..).zip((0..games.div_ceil(2)).flat_map(of_opening));
        all.map(|(number, (opening, pairing, players))| Fixture {
            number,
            pairing,
            opening,
            players,
        })
    }
}
