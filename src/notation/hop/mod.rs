//! HOP, in which hivegame.com writes a position as a walk over the hive: `base,QA-a2=B,b`.

mod read;
mod write;

pub(super) use read::{read, resembles};
