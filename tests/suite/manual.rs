//! Runs the commands that the README and the manual show, and compares their output.
//!
//! In a `console` block, a line `...` stands for any lines.

use std::io::Read;

use crate::support::{Folder, ROOT, command};

fn fits(expected: &[&str], found: &[&str]) -> bool {
    match expected {
        [] => found.is_empty(),
        ["...", rest @ ..] => (0..=found.len()).any(|skipped| fits(rest, &found[skipped..])),
        [first, rest @ ..] => found.first() == Some(first) && fits(rest, &found[1..]),
    }
}

/// Standard output and standard error together, as a terminal shows them.
fn transcript(folder: &Folder, line: &str) -> String {
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut child = command(&folder.path(""), line)
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    let mut text = String::new();
    reader.read_to_string(&mut text).unwrap();
    assert!(child.wait().unwrap().code().is_some_and(|status| status < 2), "{line}: {text}");
    text
}

#[test]
fn the_manual_shows_what_the_commands_do() {
    let docs =
        std::fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let mut commands = 0;
    for path in pages.chain([format!("{ROOT}/README.md").into()]) {
        let page = std::fs::read_to_string(&path).unwrap();
        let folder = Folder::with_copies(&["data", "examples"]);
        let blocks =
            page.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let lines: Vec<_> = example.lines().collect();
            let found = transcript(&folder, lines[0].strip_prefix("hivetool ").unwrap());
            let found = found.replace("site\\index.html", "site/index.html");
            let found: Vec<_> = found.lines().map(str::trim_end).collect();
            assert!(
                fits(&lines[1..], &found),
                "{}: `{}` now gives\n{}",
                path.display(),
                lines[0],
                found.join("\n")
            );
            commands += 1;
        }
    }
    assert!(commands >= 15);
}

#[test]
fn the_manual_explains_every_column_and_code() {
    let read = |name: &str| std::fs::read_to_string(format!("{ROOT}/{name}")).unwrap();
    let manual =
        ["columns", "rules", "formats"].map(|page| read(&format!("docs/{page}.md"))).concat();
    let lines = [
        "validate",
        "stats",
        "export --columns all --split 80/10/10 --augment",
        "export --rows games",
        "games",
        "stats --player ann",
        "openings --player ann",
        "players",
        "tactics",
        "fix",
        "standings --tiebreak h2h,black_wins,sb,buchholz,buchholz_cut",
        "review --nodes 1 --max-plies 30",
        "review --nodes 1 --max-plies 30 --rows games",
    ];
    let headings = lines.map(|line| {
        crate::support::run(&format!("{line} data/site.json --format csv"))
            .out
            .lines()
            .next()
            .unwrap()
            .to_owned()
    });
    let columns = headings
        .iter()
        .flat_map(|heading| heading.split(','))
        .filter(|name| !name.contains(char::is_uppercase));
    // No code is ever withdrawn, so a smaller count means that the search has gone blind.
    let sources = [("notation/violation", 16), ("record/fault", 8), ("record/warning", 14)];
    let sources = sources.map(|(file, least)| (file, least, read(&format!("src/{file}.rs"))));
    let codes = sources.iter().flat_map(|(file, least, source)| {
        let texts = source.split("=> \"").skip(1).map(|rest| rest.split('"').next().unwrap());
        let codes: Vec<_> = texts.filter(|code| !code.contains(' ')).collect();
        assert!(codes.len() >= *least, "{file} has only the codes {codes:?}");
        codes
    });
    for name in columns.chain(codes) {
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn the_help_and_the_readme_name_every_command() {
    let help = crate::support::run("--help").ok().out;
    let script = crate::support::run("completions fish").ok().out;
    let readme = std::fs::read_to_string(format!("{ROOT}/README.md")).unwrap();
    let offers = script.lines().filter(|line| line.contains("needs_command"));
    let commands: Vec<_> = offers
        .filter_map(|line| line.split(" -a \"").nth(1)?.split('"').next())
        .filter(|name| !name.contains('\\'))
        .collect();
    assert!(commands.len() >= 18, "{commands:?}");
    for command in commands {
        assert!(help.contains(&format!("\n  {command} ")), "{command}");
        let is_packaging = ["completions", "man", "help"].contains(&command);
        assert!(is_packaging || readme.contains(&format!("hivetool {command}")), "{command}");
    }
}
