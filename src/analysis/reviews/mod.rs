//! Reviews as rows of data, and many reviews summed up.

pub(crate) mod data;
mod digest;

pub(crate) use digest::{Digest, Form, GameDigest, Moment, TopicTally};
