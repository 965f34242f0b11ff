//! The tests are one program, which links once. Only `real_games` needs files from outside.

mod annotations;
mod containers;
#[cfg(unix)]
mod contest;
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
mod games;
mod hop;
mod in_progress;
mod inputs;
#[cfg(unix)]
mod interrupt;
mod layers;
mod library;
mod limits;
mod manual;
mod model;
mod openings;
mod output;
mod players;
mod queries;
mod real_games;
mod release_1_0;
mod review;
mod search;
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
