//! What is true of a position, in types: the states of pieces, each side's freedom, the hive's
//! form. They are methods of [`Position`](crate::Position), and know nothing of names and games.

mod form;
mod freedom;
mod states;

pub(crate) use form::OpeningShape;
