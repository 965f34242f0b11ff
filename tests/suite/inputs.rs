//! Files as people really have them, and the games that each holds.

use std::path::Path;

use serde_json::Value;

use crate::support::{Folder, ROOT, input, run_in};

#[test]
fn every_input_gives_its_games_when_named_and_in_a_folder() {
    let folder = Path::new(ROOT).join("tests/inputs");
    let lines = |line: &str| -> Vec<Value> {
        let out = run_in(&folder, &format!("{line} --format jsonl"), b"").out;
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let cases: Vec<Value> =
        input("expected.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), 43);
    for case in cases {
        let file = case["file"].as_str().unwrap();
        let flags = case["flags"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let arguments = format!("{file} {}", flags.collect::<Vec<_>>().join(" "));
        let verdicts = lines(&format!("validate {arguments}"));
        let among_others = Folder::new();
        among_others.write(file, std::fs::read(folder.join(file)).unwrap());
        assert_eq!(
            among_others.run("validate . --format csv").rows().len(),
            verdicts.len(),
            "{file}"
        );
        if file == "games.docx" {
            assert!(verdicts[0]["message"].as_str().unwrap().contains("Word"));
            continue;
        }
        let exported = lines(&format!("export --rows games {arguments}"));
        let expected = case["games"].as_array().unwrap();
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
            case["warns"] != true || codes.iter().any(|code| code != "variant-inferred"),
            "{file}"
        );
    }
}
