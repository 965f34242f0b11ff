//! The files that a manifest lists as hivetool's own. Reading them would count their games twice.

use std::collections::HashMap;

use super::SkipReason;
use crate::store::{Checksum, Purpose};

pub(super) const MAX_MANIFEST: u64 = 256 << 20;
/// The file of a site that has all its games.
const GAMES_OF_A_SITE: &str = "games.pgn";

/// By their names as sources, each with the checksums that it may have.
#[derive(Default)]
pub(super) struct Listed(HashMap<String, Vec<Checksum>>);

impl Listed {
    pub fn may_be_manifest(name: &[u8]) -> bool {
        Purpose::ALL.iter().any(|purpose| name.ends_with(purpose.manifest.as_bytes()))
    }

    /// Adds the files of the manifest with this name and text. If its folder `is_whole_input`, the
    /// user asks for the games there, and each is read once.
    pub fn add(&mut self, name: &str, text: &str, is_whole_input: bool) {
        for purpose in Purpose::ALL {
            let Some((folder, entries)) =
                name.strip_suffix(purpose.manifest).zip(purpose.read(text))
            else {
                continue;
            };
            for entry in entries {
                if !is_whole_input || purpose == Purpose::SITE && entry.path != GAMES_OF_A_SITE {
                    self.0
                        .entry(format!("{folder}{}", entry.path))
                        .or_default()
                        .push(entry.checksum);
                }
            }
            self.0.entry(name.to_owned()).or_default();
        }
    }

    pub fn reason_to_skip(
        &self,
        name: &str,
        checksum: impl FnOnce() -> Option<Checksum>,
    ) -> Option<SkipReason> {
        let stated = self.0.get(name)?;
        let is_edited =
            !stated.is_empty() && checksum().is_some_and(|found| !stated.contains(&found));
        Some(if is_edited { SkipReason::Edited } else { SkipReason::Listed })
    }
}
