//! The tests are one program, which links once. Only `real_games` needs files from outside.

mod annotations;
mod containers;
mod convert;
mod damage;
mod dedupe;
mod encodings;
mod engine;
mod excel;
mod export;
mod features;
mod filters;
mod finding;
mod formats;
mod inputs;
#[cfg(unix)]
mod interrupt;
mod limits;
mod manual;
mod model;
mod openings;
mod output;
mod players;
mod real_games;
mod show;
mod sites;
mod stats;
mod stored;
mod support;
mod tables;
mod tactics;
mod training;
mod uhp;
mod validate;
