//! Runs the real binary in a folder of its own, and makes games to feed it.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use fastrand::Rng;
use hivetool::{Archive, Game, Position, RuleSet, Variant};

pub const BINARY: &str = env!("CARGO_BIN_EXE_hivetool");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// A legal, unfinished game of six plies.
pub const SHORT: &str = "Base;InProgress;White[4];wS1;bS1 wS1-;wQ -wS1;bQ bS1-;wA1 -wQ;bA1 bQ-\n";

pub type Row = HashMap<String, String>;

pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with copies of these folders of the project.
    pub fn with_copies(folders: &[&str]) -> Self {
        let folder = Self::new();
        let entries =
            folders.iter().flat_map(|name| walkdir::WalkDir::new(Path::new(ROOT).join(name)));
        for file in entries.flatten().filter(|entry| entry.file_type().is_file()) {
            folder.write(
                file.path().strip_prefix(ROOT).unwrap(),
                std::fs::read(file.path()).unwrap(),
            );
        }
        folder
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(&name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = self.path(folder).read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn run(&self, line: &str) -> Run {
        run_in(self.0.path(), line, b"")
    }

    /// With a cache of reviews in its folder `cache`.
    pub fn run_with_cache(&self, line: &str) -> Run {
        finish(command(self.0.path(), line).env("HIVETOOL_CACHE", self.path("cache")), line, b"")
    }
}

pub fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(shlex::split(line).unwrap()).current_dir(folder).env_remove("CLICOLOR_FORCE");
    // No folder can be made inside a file, so every review is searched, and none is kept.
    command.env("HIVETOOL_CACHE", Path::new(ROOT).join("Cargo.toml/cache"));
    command
}

pub fn run_in(folder: &Path, line: &str, input: &[u8]) -> Run {
    finish(&mut command(folder, line), line, input)
}

fn finish(command: &mut Command, line: &str, input: &[u8]) -> Run {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!err.contains("panicked"), "{line}: {err}");
    Run { status: output.status.code().unwrap(), out, err }
}

/// Runs a command line that writes nothing, in the project's own folder.
pub fn run(line: &str) -> Run {
    pipe(line, "")
}

pub fn pipe(line: &str, input: impl AsRef<[u8]>) -> Run {
    run_in(Path::new(ROOT), line, input.as_ref())
}

impl Run {
    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.status, 0, "{}{}", self.out, self.err);
        self
    }

    /// Checks for status 2, no output, and a message with these words.
    #[track_caller]
    pub fn refused(self, words: &str) {
        assert_eq!((self.status, &*self.out), (2, ""), "{}", self.err);
        assert!(self.err.contains(words), "{}", self.err);
    }

    pub fn rows(&self) -> Vec<Row> {
        rows(&self.out)
    }

    /// These columns of each row, joined by spaces.
    pub fn columns(&self, names: &str) -> Vec<String> {
        let pick = |row: &Row| {
            names.split(' ').map(|name| row[name].as_str()).collect::<Vec<_>>().join(" ")
        };
        self.rows().iter().map(|row| pick(row).trim_end().to_owned()).collect()
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

pub fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// The status, plies and error code of each game in a text.
pub fn verdicts(input: impl AsRef<[u8]>) -> Vec<String> {
    pipe("validate - --format csv", input).columns("status plies error_code")
}

/// The status and the warnings of each game in a text.
pub fn warnings(input: impl AsRef<[u8]>) -> Vec<String> {
    pipe("validate - --format csv", input).columns("status warnings")
}

/// These columns of each valid game in a text.
pub fn exported(input: impl AsRef<[u8]>, columns: &str) -> Vec<String> {
    pipe("export - --rows games", input).columns(columns)
}

pub fn input(name: &str) -> String {
    std::fs::read_to_string(Path::new(ROOT).join("tests/inputs").join(name)).unwrap()
}

pub fn case(name: &str) -> String {
    std::fs::read_to_string(Path::new(ROOT).join("tests/cases").join(name)).unwrap()
}

pub fn games_at(path: impl AsRef<Path>) -> Vec<Game> {
    let mut games = Vec::new();
    Archive::new([path]).for_each(|game| games.push(game.clone())).unwrap();
    games
}

pub fn sample_games() -> Vec<Game> {
    games_at(Path::new(ROOT).join("data"))
}

/// A random game. Moves that crowd a queen are favoured, so that it comes to tactics.
pub fn random_game(variant: Variant, plies: usize, random: &mut Rng) -> Game {
    let mut position = Position::new(variant, RuleSet::Standard);
    let mut text = variant.to_string();
    for _ in 0..plies {
        let moves = position.legal_moves();
        let crowding = |&legal: &hivetool::Move| {
            let next = after(&position, legal);
            [hivetool::Color::White, hivetool::Color::Black]
                .map(|color| next.queen_neighbours(color))
                .iter()
                .flatten()
                .sum::<u8>()
        };
        let Some(chosen) =
            (0..3).filter_map(|_| random.choice(&moves).copied()).max_by_key(crowding)
        else {
            break;
        };
        text += &format!(";{}", position.spell(chosen));
        position.play(chosen).unwrap();
    }
    (text + "\n").parse().unwrap()
}

pub fn after(position: &Position, legal: hivetool::Move) -> Position {
    let mut next = position.clone();
    next.play(legal).unwrap();
    next
}

pub fn position_strings(game: &Game) -> Vec<String> {
    game.positions().map(|position| position.to_string()).collect()
}
