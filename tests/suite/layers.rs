//! Each folder of `src/` names only those before it.

use std::path::Path;

use walkdir::WalkDir;

use crate::support::ROOT;

const LAYERS: [&str; 19] = [
    "text", "rules", "features", "search", "notation", "record", "replay", "review", "roster",
    "select", "event", "analysis", "store", "input", "archive", "protocol", "render", "study",
    "cli",
];

/// What follows each path to the root of the crate, in a module that lies so deep.
fn names_at_root(source: &str, depth: usize) -> Vec<String> {
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code = code.collect::<Vec<_>>().join("\n");
    // An inline module lies deeper than its file.
    let outer = code.split("#[cfg(test)]").next().unwrap();
    let climb = "super::".repeat(depth);
    let paths = code.split("crate::").skip(1).chain(outer.split(&climb).skip(1));
    let is_in_name = |letter: &char| letter.is_alphanumeric() || *letter == '_';
    paths.map(|path| path.chars().take_while(is_in_name).collect()).collect()
}

#[test]
fn no_layer_uses_a_later_one() {
    let rank = |name: &str| LAYERS.iter().position(|&layer| layer == name);
    let sources = Path::new(ROOT).join("src");
    let mut uses = 0;
    for entry in WalkDir::new(&sources) {
        let path = entry.unwrap().into_path();
        let file = path.strip_prefix(&sources).unwrap().to_str().unwrap();
        let Some(module) = file.strip_suffix(".rs").filter(|&name| name != "lib" && name != "main")
        else {
            continue;
        };
        let modules: Vec<_> = module.split(['/', '\\']).filter(|&name| name != "mod").collect();
        let own = rank(modules[0]).unwrap_or_else(|| panic!("{file} is in no layer"));
        for name in names_at_root(&std::fs::read_to_string(&path).unwrap(), modules.len()) {
            // A re-export or a group in braces would hide the layer, so neither passes.
            assert!(rank(&name).is_some_and(|used| used <= own), "{file} uses crate::{name}");
            uses += 1;
        }
    }
    assert!(uses > 100);
}

#[test]
fn paths_to_the_root_are_found_however_they_are_written() {
    let source =
        "use crate::cli::X;\n/// [`crate::Game`]\nuse super::{A};\nsuper::super::render::f()";
    assert_eq!(names_at_root(source, 2), ["cli", "render"]);
}

/// Within `record/`, the parts that may name only earlier ones. All may name the rest of the folder.
const PARTS_OF_RECORD: [&str; 12] = [
    "lexer", "fields", "uhp", "pgn", "sgf", "console", "arena", "json", "table", "find", "read",
    "format",
];

#[test]
fn the_readers_and_the_finder_form_no_circle() {
    let folder = Path::new(ROOT).join("src/record");
    let rank = |name: &str| PARTS_OF_RECORD.iter().position(|&part| part == name);
    let mut uses = 0;
    for entry in WalkDir::new(&folder).into_iter().flatten().filter(|entry| entry.path().is_file())
    {
        let file = entry.path().strip_prefix(&folder).unwrap().with_extension("");
        let part = file.iter().next().unwrap().to_str().unwrap();
        let source = std::fs::read_to_string(entry.path()).unwrap();
        let root = if entry.depth() == 1 || file.ends_with(Path::new(part).join("mod")) {
            "use super::"
        } else {
            "use crate::record::"
        };
        let imports = source.split(root).skip(1).map(|import| import.split(';').next().unwrap());
        // Only the first name of each path is that of a part.
        let paths = imports.flat_map(|import| {
            import.strip_prefix('{').map_or(vec![import], |group| group.split(',').collect())
        });
        let names = paths.map(|path| path.trim().split([':', '}']).next().unwrap());
        for used in names.filter_map(rank) {
            assert!(
                rank(part).is_some_and(|own| used <= own),
                "{file:?} uses {}",
                PARTS_OF_RECORD[used]
            );
            uses += 1;
        }
    }
    assert!(uses > 40, "{uses}");
}
