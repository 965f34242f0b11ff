//! Hashes that stand for values within one run. They are never stored.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

pub(crate) fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
