//! Boards, tables, charts and pages, as text, data, SVG and HTML. Nothing here knows of flags.
//!
//! Text for a terminal always carries its styles; the output strips them where they are not wanted.

pub(crate) mod account;
mod board;
pub(crate) mod check;
pub(crate) mod contest;
pub(crate) mod data;
mod diagnostic;
pub(crate) mod drawing;
pub(crate) mod fix;
pub(crate) mod games;
pub(crate) mod openings;
mod page;
pub(crate) mod players;
mod report;
pub(crate) mod review;
pub(crate) mod show;
pub(crate) mod site;
pub(crate) mod standings;
pub(crate) mod stats;
pub(crate) mod table;
pub(crate) mod tactics;
pub(crate) mod tree;
pub(crate) mod verdicts;
pub(crate) mod viewer;
pub(crate) mod words;

pub(crate) use diagnostic::{Diagnostic, query_error};
pub(crate) use page::{Flag, Page, Setting, slashed};
