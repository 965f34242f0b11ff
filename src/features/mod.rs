//! Facts about a position, as typed values: the states of pieces, each side's freedom to move, and
//! the form of the hive. They are methods of [`Position`](crate::Position), and know nothing of
//! names and games.

mod form;
mod freedom;
mod states;

pub(crate) use form::OpeningShape;
