//! Where a training run keeps its work. A file is either whole or absent.
//!
//! | File | Holds |
//! |---|---|
//! | `best.bin` | The best weights so far |
//! | `N/start.bin` | The best weights when generation N began |
//! | `N/games/K.txt` | A batch of its games |
//! | `N/epoch-K.bin` | Its candidate after so many epochs |
//! | `N/candidate.bin` | Its candidate after the last |
//! | `N/gate/K.txt` | The scores of a batch of pairs of the match |
//! | `N/verdict.txt` | The result of the match. With it, the generation is finished |

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use hivetool::training::Net;

use crate::Result;

pub struct Generation {
    root: PathBuf,
    /// From 1.
    pub number: u64,
    seed: u64,
}

impl Generation {
    /// The first generation of a run that is not finished.
    pub fn current(root: &Path, seed: u64, from_scratch: bool) -> Result<Self> {
        // The folders of old generations may have been deleted to make room.
        let folders = fs::read_dir(root).into_iter().flatten().flatten();
        let numbers = folders.filter_map(|folder| folder.file_name().to_str()?.parse().ok());
        let mut generation =
            Self { root: root.to_owned(), number: numbers.min().unwrap_or(1), seed };
        if !generation.path("start.bin").exists() {
            let net = if root.join("best.bin").exists() {
                read_net(&root.join("best.bin"))?
            } else if from_scratch {
                crate::fit::first_net(&mut generation.random("first net", 0))
            } else {
                Net::clone(&Net::built_in())
            };
            generation.start_with(&net)?;
        }
        while generation.path("verdict.txt").exists() {
            generation.number += 1;
        }
        Ok(generation)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(self.number.to_string()).join(name)
    }

    /// Each piece of work has its own random numbers, so that the order of the work does not matter.
    pub fn random(&self, purpose: &str, number: u64) -> Rng {
        let mut hasher = DefaultHasher::new();
        (self.seed, self.number, purpose, number).hash(&mut hasher);
        Rng::with_seed(hasher.finish())
    }

    pub fn read_net(&self, name: &str) -> Result<Net> {
        read_net(&self.path(name))
    }

    /// Ends this generation, and begins the next with the better weights.
    pub fn finish(&self, best: &Net, verdict: &str) -> Result<()> {
        self.other(self.number + 1).start_with(best)?;
        write(&self.path("verdict.txt"), verdict.as_bytes())
    }

    fn start_with(&self, best: &Net) -> Result<()> {
        let bytes = best.to_bytes();
        write(&self.root.join("best.bin"), &bytes)?;
        write(&self.path("start.bin"), &bytes)
    }

    fn other(&self, number: u64) -> Self {
        Self { root: self.root.clone(), number, seed: self.seed }
    }

    /// The files of games of this generation and of all before it, the latest first.
    pub fn game_files(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for number in 1..=self.number {
            let folder = self.other(number).path("games");
            let batches = (0..).map(|batch| folder.join(format!("{batch}.txt")));
            files.extend(batches.take_while(|path| path.exists()));
        }
        files.reverse();
        files
    }
}

fn read_net(path: &Path) -> Result<Net> {
    Net::from_bytes(&fs::read(path).map_err(naming(path))?).map_err(naming(path))
}

pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).map_err(naming(path))
}

/// Writes another file and renames it, so that a stop leaves no half of one.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map_err(naming(folder))?;
    let mut file = tempfile::NamedTempFile::new_in(folder).map_err(naming(folder))?;
    file.write_all(bytes).map_err(naming(path))?;
    file.persist(path).map_err(naming(path))?;
    Ok(())
}

fn naming<E: std::fmt::Display>(
    path: &Path,
) -> impl Fn(E) -> Box<dyn std::error::Error + Send + Sync> {
    move |error| format!("{}: {error}", path.display()).into()
}
