//! Files as people really have them, and what each must give.
//!
//! A case names a `file` and perhaps `flags`. It has the `games` in it, or the `rows` of a `command`.
//! Where it has `or_says`, a refusal with one of those words is right too.

use std::path::Path;

use serde_json::Value;

use crate::support::{Folder, ROOT, Run, run_in};

struct Case {
    folder: &'static str,
    fields: Value,
}

fn cases(folder: &'static str, count: usize) -> Vec<Case> {
    let text =
        std::fs::read_to_string(Path::new(ROOT).join(folder).join("expected.jsonl")).unwrap();
    assert_eq!(text.lines().count(), count);
    text.lines().map(|line| Case { folder, fields: serde_json::from_str(line).unwrap() }).collect()
}

impl Case {
    fn words(&self, key: &str) -> String {
        let words = self.fields[key].as_array().into_iter().flatten();
        shlex::try_join(words.filter_map(Value::as_str)).unwrap()
    }

    fn file(&self) -> &str {
        self.fields["file"].as_str().unwrap()
    }

    fn run(&self, command: &str) -> Run {
        let line = format!("{command} {} {}", self.file(), self.words("flags"));
        run_in(&Path::new(ROOT).join(self.folder), &line, b"")
    }

    fn lines(&self, command: &str) -> Vec<Value> {
        let out = self.run(&format!("{command} --format jsonl")).out;
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn is_rightly_refused(&self) -> bool {
        let Some(words) = self.fields["or_says"].as_str() else { return false };
        let command = self.words("command");
        let runs = ["validate", &command].into_iter().filter(|command| !command.is_empty());
        runs.map(|command| self.run(command)).any(|run| {
            let said = (run.out + &run.err).to_lowercase();
            run.status != 0 && words.split('|').any(|word| said.contains(&word.to_lowercase()))
        })
    }

    fn check(&self) {
        if self.is_rightly_refused() {
        } else if let Some(games) = self.fields["games"].as_array() {
            self.check_games(games);
        } else {
            self.check_rows(self.fields["rows"].as_array().unwrap());
        }
    }

    fn check_games(&self, expected: &[Value]) {
        let file = self.file();
        let verdicts = self.lines("validate");
        let exported = self.lines("export --rows games");
        assert_eq!(verdicts.len(), expected.len(), "{file}");
        for (verdict, expected) in verdicts.iter().zip(expected) {
            let is_same =
                |row: &&Value| ["source", "index"].iter().all(|&key| row[key] == verdict[key]);
            let row = exported.iter().find(is_same).unwrap_or(verdict);
            for (key, value) in expected.as_object().unwrap() {
                assert_eq!(verdict.get(key).unwrap_or(&row[key]), value, "{key} in {file}");
            }
        }
        let codes = verdicts[0]["warnings"].as_array().unwrap();
        assert!(
            self.fields["warns"] != true || codes.iter().any(|code| code != "variant-inferred"),
            "{file}"
        );
    }

    fn check_rows(&self, expected: &[Value]) {
        let mut rows = self.run(&format!("{} --format csv", self.words("command"))).ok().rows();
        assert_eq!(rows.len(), expected.len(), "{}", self.file());
        for expected in expected {
            let text = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
            let values = expected.as_object().unwrap();
            let place = rows
                .iter()
                .position(|row| values.iter().all(|(key, value)| row[key] == text(value)));
            rows.remove(place.unwrap_or_else(|| panic!("{} lacks {expected}", self.file())));
        }
    }
}

#[test]
fn every_input_gives_its_games_when_named_and_in_a_folder() {
    for case in cases("tests/inputs", 43) {
        let file = case.file();
        let among_others = Folder::new();
        among_others
            .write(file, std::fs::read(Path::new(ROOT).join(case.folder).join(file)).unwrap());
        let verdicts = case.lines("validate");
        assert_eq!(
            among_others.run("validate . --format csv").rows().len(),
            verdicts.len(),
            "{file}"
        );
        if file == "games.docx" {
            assert!(verdicts[0]["message"].as_str().unwrap().contains("Word"));
        } else {
            case.check();
        }
    }
}

#[test]
fn every_sheet_is_read_rightly_or_refused() {
    cases("tests/sheets", 13).iter().for_each(Case::check);
}

#[test]
fn every_game_in_a_clubs_folder_counts_once() {
    cases("tests/clubs", 8).iter().for_each(Case::check);
}

#[test]
fn every_timed_game_gives_its_times() {
    cases("tests/clocks", 4).iter().for_each(Case::check);
}
