//! The page of each player, under a name that is safe and unique on every system.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::roster::PlayerKey;

const LONGEST_STEM: usize = 40;

#[derive(Default)]
pub(crate) struct Directory {
    pages: HashMap<PlayerKey, String>,
    stems: HashSet<String>,
    /// The last number that was added to each stem.
    copies: HashMap<String, usize>,
}

impl Directory {
    /// Gives a person a page, unless they have one.
    pub(super) fn enter(&mut self, name: &str) {
        let Some(key) = PlayerKey::of_person(name).filter(|key| !self.pages.contains_key(key))
        else {
            return;
        };
        let plain = stem(PlayerKey::display_name(name));
        let mut stem = plain.clone();
        let copies = self.copies.entry(plain.clone()).or_insert(1);
        while !self.stems.insert(stem.clone()) {
            *copies += 1;
            stem = format!("{plain}-{copies}");
        }
        self.pages.insert(key, format!("players/{stem}.html"));
    }

    /// From the top of the site.
    pub(in crate::render) fn page_of(&self, name: &str) -> Option<&str> {
        self.pages.get(&PlayerKey::new(name)).map(String::as_str)
    }
}

/// Small letters of ASCII, digits and dashes.
fn stem(name: &str) -> String {
    let bare: String = name.nfkd().filter(|&sign| !is_combining_mark(sign)).collect();
    let words: Vec<_> = bare
        .split(|sign: char| !sign.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let mut stem = words.join("-").to_ascii_lowercase();
    stem.truncate(LONGEST_STEM);
    // Windows keeps these for devices, and a web host would take `index` for the folder's own page.
    let device = stem.trim_end_matches(|digit: char| digit.is_ascii_digit());
    match device {
        _ if stem.is_empty() => "player".into(),
        "con" | "prn" | "aux" | "nul" | "com" | "lpt" | "index" => format!("player-{stem}"),
        _ => stem,
    }
}
