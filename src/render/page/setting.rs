//! What a page may say of the run that made it. Pages are passed on, so they name no folder that
//! an input lies in.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use maud::{Markup, html};

use crate::render::site::Directory;
use crate::replay::Origin;
use crate::text::printable;

#[derive(Clone)]
pub(crate) struct Setting {
    inputs: Vec<PathBuf>,
    flags: Vec<Flag>,
    /// The starts of sources that are left out, the longest first.
    hidden: Vec<String>,
    is_one_folder: bool,
    /// On a site: its players, and the way from the page to its top folder.
    site: Option<(Arc<Directory>, &'static str)>,
}

/// One that bears on which games are read, or on how.
#[derive(Clone)]
pub(crate) struct Flag {
    pub name: &'static str,
    pub value: Option<String>,
    pub is_filter: bool,
}

impl Setting {
    pub fn new(inputs: &[PathBuf], flags: Vec<Flag>) -> Self {
        let is_one_folder = matches!(inputs, [only] if only.is_dir());
        let folder = |input: &PathBuf| {
            let is_nameless = input.file_name().is_none();
            Some(slashed(if is_one_folder || is_nameless { input } else { input.parent()? }))
        };
        let mut hidden: Vec<_> =
            inputs.iter().filter_map(folder).filter(|folder| !folder.is_empty()).collect();
        hidden.sort_by(|a, b| b.len().cmp(&a.len()).then_with(|| a.cmp(b)));
        hidden.dedup();
        Self { inputs: inputs.to_vec(), flags, hidden, is_one_folder, site: None }
    }

    pub(in crate::render) fn on_site(
        &self,
        directory: &Arc<Directory>,
        root: &'static str,
    ) -> Self {
        Self { site: Some((directory.clone(), root)), ..self.clone() }
    }

    /// A name, with a link if the player has a page.
    pub(in crate::render) fn player(&self, name: &str) -> Markup {
        let page = self
            .site
            .as_ref()
            .and_then(|(directory, root)| Some(format!("{root}{}", directory.page_of(name)?)));
        html! { @if let Some(page) = page { a href=(page) { (printable(name)) } } @else { (printable(name)) } }
    }

    /// For a game of the site's own file.
    pub(in crate::render) fn game_page(&self, number: u64) -> Option<String> {
        let (directory, root) = self.site.as_ref()?;
        Some(format!("{root}{}", directory.game_page(number)?))
    }

    /// A game's address, as seen from the folder that holds its input.
    pub fn address(&self, origin: &Origin) -> String {
        let source = slashed(Path::new(&*origin.source));
        let inside =
            |folder: &String| source.strip_prefix(folder.trim_end_matches('/'))?.strip_prefix('/');
        format!("{}#{}", self.hidden.iter().find_map(inside).unwrap_or(&source), origin.index)
    }

    /// A path as a command may show it: as it was given if that leads straight down, or else its name.
    pub fn shown_path(path: &Path) -> String {
        if leads_down(path) {
            slashed(path)
        } else {
            path.file_name().map_or(".".into(), |name| slashed(Path::new(name)))
        }
    }

    /// A sentence with a space before it, unless there is no filter.
    pub(in crate::render) fn filters(&self) -> String {
        let filters = self.flags.iter().filter(|flag| flag.is_filter);
        let words: Vec<_> = filters.map(Flag::in_words).collect();
        if words.is_empty() { String::new() } else { format!(" Filters: {}.", words.join("; ")) }
    }

    pub(in crate::render) fn is_on_site(&self) -> bool {
        self.site.is_some()
    }

    /// The command that reads the same games, and whether it must be run in their folder.
    pub(in crate::render) fn command(&self, name: &str) -> (String, bool) {
        let moves = !self.inputs.iter().all(|input| leads_down(input));
        let input = |path: &PathBuf| match Self::shown_path(path) {
            _ if moves && self.is_one_folder => ".".to_owned(),
            flag if flag.len() > 1 && flag.starts_with('-') => shell_word(&format!("./{flag}")),
            shown => shell_word(&shown),
        };
        let words = self.inputs.iter().map(input).chain(self.flags.iter().map(Flag::spelled));
        (format!("hivetool {name} {}", words.collect::<Vec<_>>().join(" ")), moves)
    }
}

impl Flag {
    /// `min plies 2`
    fn in_words(&self) -> String {
        let name = self.name.replace('-', " ");
        self.value.as_ref().map_or(name.clone(), |value| format!("{name} {value}"))
    }

    fn spelled(&self) -> String {
        match &self.value {
            Some(value) if value.starts_with('-') => {
                format!("--{}={}", self.name, shell_word(value))
            }
            Some(value) => format!("--{} {}", self.name, shell_word(value)),
            None => format!("--{}", self.name),
        }
    }
}

fn leads_down(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// With `/` between its parts, on Windows too.
pub(crate) fn slashed(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { text.replace('\\', "/") } else { text.into_owned() }
}

/// In single quotes unless no shell would change it.
pub(in crate::render) fn shell_word(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "+-./_".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
