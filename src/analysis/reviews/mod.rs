//! Reviews as rows of data, and many reviews summed up.

mod area;
mod comparison;
pub(crate) mod data;
mod digest;
mod form;
mod json;
mod time;

pub(crate) use area::{Area, SHORT_OF_TIME, WINNING};
pub(crate) use comparison::{Rate, Verdict};
pub(crate) use digest::{Digest, Finding, Moment};
pub(crate) use form::{Form, GameDigest};
