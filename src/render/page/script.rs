//! The script of a page: its module, all that this imports, and the loader that starts them.

use crate::render::viewer::{SHARED_MODULES, WebFile, web_files};

const LOADER: &str = include_str!("../../../web/pages/loader.js");
/// In the order of [`Script`].
const PAGES: [WebFile; 4] =
    web_files!["pages/replay.js", "pages/openings.js", "pages/trainer.js", "pages/list.js"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::render) enum Script {
    Replay,
    Explorer,
    Trainer,
    List,
}

impl Script {
    pub(super) fn file_name(self) -> &'static str {
        name_in(PAGES[self as usize].0)
    }

    pub(super) fn code(self) -> String {
        let mut modules = Vec::new();
        add_with_imports(PAGES[self as usize], &mut modules);
        let modules = serde_json::to_string(&modules).unwrap_or_default().replace("</", r"<\/");
        format!("({})({modules});\n", LOADER.trim_end().trim_end_matches(';'))
    }
}

/// Adds the name and the code of a module, after those that it needs.
fn add_with_imports((path, code): WebFile, modules: &mut Vec<WebFile>) {
    for &shared in SHARED_MODULES {
        let name = name_in(shared.0);
        if code.contains(&format!("/{name}\";")) && modules.iter().all(|added| added.0 != name) {
            add_with_imports(shared, modules);
        }
    }
    modules.push((name_in(path), code));
}

fn name_in(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
