//! The tests are one program, which links once. Only `real_games` needs files from outside.

mod containers;
mod convert;
mod damage;
mod engine;
mod export;
mod filters;
mod formats;
mod limits;
mod manual;
mod model;
mod openings;
mod players;
mod real_games;
mod show;
mod stats;
mod stored;
mod support;
mod tactics;
mod uhp;
mod validate;
