//! What is computed from games. Nothing here knows how it will be shown.

pub(crate) mod elo;
pub(crate) mod export;
pub(crate) mod fix;
pub(crate) mod games;
pub(crate) mod openings;
pub(crate) mod perft;
pub(crate) mod players;
pub(crate) mod review;
mod rows;
mod score;
pub(crate) mod standings;
pub(crate) mod stats;
pub(crate) mod tactics;
pub(crate) mod verdicts;

pub(crate) use rows::{Cells, Rows};
pub(crate) use score::{Balance, ENOUGH_GAMES, Results, Score};
