//! The tests are one program, which links once. Only `real_games` needs files from outside.

mod analysis;
mod annotations;
mod containers;
#[cfg(unix)]
mod contest;
mod convert;
mod damage;
mod dedupe;
mod encodings;
mod events;
mod excel;
mod export;
mod features;
mod filters;
mod finding;
mod fix;
mod folders;
mod formats;
mod games;
mod hop;
mod in_progress;
mod inputs;
#[cfg(unix)]
mod interrupt;
mod json;
mod layers;
mod layouts;
mod library;
mod limits;
mod manual;
mod model;
mod openings;
mod output;
#[cfg(unix)]
mod perft_engine;
mod players;
mod publish;
mod queries;
mod real_games;
mod reasons;
mod review;
mod rules;
mod search;
mod show;
mod sites;
mod standings;
mod start_position;
mod stats;
mod stored;
mod study;
mod support;
mod tables;
mod tactics;
mod training;
mod uhp;
mod validate;
