//! Writes the types of the scripts from the structs that they send and get.

use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};

use ts_rs::{Config, TS, TypeVisitor};

use super::reply::Refusal;
use crate::render::openings::Book;
use crate::render::show::Replay;
use crate::render::tactics::Puzzle;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/types.d.ts");
const COMMAND: &str = "HIVETOOL_WRITE_TYPES=1 cargo test --lib types";

pub(super) struct Declarations {
    config: Config,
    seen: HashSet<TypeId>,
    types: BTreeMap<String, String>,
    calls: String,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        if T::output_path().is_some() {
            let text =
                format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            let twin = self.types.insert(T::ident(&self.config), text);
            assert_eq!(twin, None, "two types have one name");
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

impl Declarations {
    /// Gives its name.
    pub fn add<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }

    pub fn add_call(&mut self, name: &str, parts: [Option<String>; 3]) {
        let [request, result, progress] = parts.map(|part| part.unwrap_or("never".into()));
        self.calls += &format!(
            "  {name}: {{ request: {request}, result: {result}, progress: {progress} }},\n"
        );
    }
}

#[test]
fn the_types_of_the_scripts_are_current() {
    let mut all = Declarations {
        config: Config::new().with_large_int("number"),
        seen: HashSet::new(),
        types: BTreeMap::new(),
        calls: String::new(),
    };
    super::api::declare(&mut all);
    all.add::<(Refusal, Replay, Book, Puzzle)>();
    let types: String = all.types.into_values().collect();
    let text =
        format!("// Written by `{COMMAND}`.\n{types}export type Calls = {{\n{}}};\n", all.calls);
    // A comment of one line stays one line, and no line ends in a space.
    let text = text.replace("/**\n * ", "/** ").replace("\n */", " */").replace(" \n", "\n");
    if std::env::var_os("HIVETOOL_WRITE_TYPES").is_some() {
        std::fs::write(FILE, &text).unwrap();
    }
    assert!(std::fs::read_to_string(FILE).unwrap() == text, "run {COMMAND}");
}
