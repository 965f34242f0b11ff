//! A copy of each input file in a folder, with the repairs of its games.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use super::output::{Output, naming};
use super::{Failure, console, overlap};
use crate::archive::{Archive, Unpatchable, is_stdin, rewrite};
use crate::render::slashed;
use crate::replay::Patch;
use crate::select::Origin;

pub(super) struct Copies {
    /// Each input file, and where its copy goes.
    files: Vec<(PathBuf, PathBuf)>,
    /// By the name of a source, the number and the patches of each repaired game.
    repairs: HashMap<String, Vec<(u64, Vec<Patch>)>>,
}

impl Copies {
    /// Refuses, before any work is done, what would touch an input.
    pub fn plan(folder: &Path, archive: &mut Archive) -> Result<Self, Failure> {
        let refuse = |reason: String| Failure::of_flag("--out-dir", reason);
        if let Some(input) =
            archive.inputs().find(|input| !input.path.is_file() && !input.path.is_dir())
        {
            let name = if is_stdin(&input.path) {
                "standard input".into()
            } else {
                input.path.display().to_string()
            };
            return Err(refuse(format!("{name} can be read only once; save it as a file first")));
        }
        overlap::make_folder(folder, archive)?;
        let mut seen = HashSet::new();
        let files = archive.files().filter(|file| seen.insert(file.path().to_owned()));
        let files: Vec<_> = files.map(|file| (file.depth().max(1), file.into_path())).collect();
        let files =
            names(&files).into_iter().zip(files).map(|(name, (_, path))| (path, folder.join(name)));
        let files: Vec<_> = files.collect();
        let originals: HashSet<_> =
            files.iter().filter_map(|(path, _)| path.canonicalize().ok()).collect();
        let is_input =
            |copy: &&PathBuf| copy.canonicalize().is_ok_and(|copy| originals.contains(&copy));
        if let Some(copy) = files.iter().map(|(_, copy)| copy).find(is_input) {
            return Err(refuse(format!(
                "{} is among the inputs, and an input is never replaced",
                copy.display()
            )));
        }
        Ok(Self { files, repairs: HashMap::new() })
    }

    pub fn add(&mut self, origin: &Origin, patches: Vec<Patch>) {
        let games = self.repairs.entry(slashed(Path::new(&*origin.source))).or_default();
        // A file may be named twice.
        if let Err(place) = games.binary_search_by_key(&origin.index, |game| game.0) {
            games.insert(place, (origin.index, patches));
        }
    }

    /// Gives how many files it wrote, and how many repaired games it could not write.
    pub fn write(mut self, archive: &Archive) -> io::Result<(u64, u64)> {
        let (mut written, mut unwritten) = (0, 0);
        for (path, copy) in &self.files {
            let reading = || naming(format!("a copy of {}", path.display()));
            let games = self.repairs.remove(&slashed(path)).unwrap_or_default();
            let mut patched = None;
            if !games.is_empty() {
                match rewrite(&fs::read(path).map_err(reading())?, archive.encoding, &games) {
                    Ok(bytes) => patched = Some(bytes),
                    Err(why) => console::warning(&excuse(&path.to_string_lossy(), why)),
                }
            }
            let content = || -> io::Result<Box<dyn Read>> {
                Ok(match &patched {
                    Some(bytes) => Box::new(&bytes[..]),
                    None => Box::new(File::open(path).map_err(reading())?),
                })
            };
            let is_edited = is_newer(copy, path) && !holds(copy, content()?);
            if is_edited || patched.is_none() {
                unwritten += games.len() as u64;
            }
            if is_edited {
                console::warning(&format!(
                    "{} is kept, as it may have been edited; delete it to get a new copy",
                    copy.display()
                ));
                continue;
            }
            fs::create_dir_all(copy.parent().unwrap_or(copy)).map_err(naming(copy.display()))?;
            let mut out = Output::file(copy)?;
            io::copy(&mut content()?, &mut out)?;
            out.finish()?;
            written += 1;
        }
        let mut members: Vec<_> = self.repairs.into_iter().collect();
        members.sort_by(|a, b| a.0.cmp(&b.0));
        for (member, games) in members {
            console::warning(&excuse(&member, Unpatchable::Packed));
            unwritten += games.len() as u64;
        }
        Ok((written, unwritten))
    }
}

fn is_newer(copy: &Path, original: &Path) -> bool {
    let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    copy.is_file() && modified(copy) > modified(original)
}

/// Whether a file can be read, and has just this content.
fn holds(path: &Path, content: impl Read) -> bool {
    fn bytes(input: impl Read) -> impl Iterator<Item = u8> {
        BufReader::new(input).bytes().map_while(Result::ok)
    }
    File::open(path).is_ok_and(|file| bytes(file).eq(bytes(content)))
}

fn excuse(source: &str, why: Unpatchable) -> String {
    let remedy = match why {
        Unpatchable::Packed => "it is packed; unpack it first",
        Unpatchable::Encoding => "its encoding would not stay as it is; save it as UTF-8 first",
    };
    format!("{source} is copied without its repairs, as {remedy}")
}

/// Each file keeps its path below its input, which has so many parts. Where two would then have one
/// name, in any letter case, all keep more of their folders.
fn names(files: &[(usize, PathBuf)]) -> Vec<PathBuf> {
    let wholes: Vec<_> =
        files.iter().map(|(_, path)| path.canonicalize().unwrap_or(path.clone())).collect();
    let tail = |path: &Path, parts: usize| {
        let own: Vec<_> =
            path.iter().filter(|&part| Path::new(part).file_name().is_some()).collect();
        own[own.len().saturating_sub(parts)..].iter().collect::<PathBuf>()
    };
    let with = |more: usize| {
        let name = |((parts, path), whole): (&(usize, PathBuf), &PathBuf)| {
            tail(if more == 0 { path } else { whole }, parts + more)
        };
        files.iter().zip(&wholes).map(name).collect::<Vec<_>>()
    };
    let are_distinct = |names: &Vec<PathBuf>| {
        let mut owners = HashMap::new();
        names.iter().zip(&wholes).all(|(name, whole)| {
            *owners.entry(name.to_string_lossy().to_lowercase()).or_insert(whole) == whole
        })
    };
    let deepest = wholes.iter().map(|whole| whole.iter().count()).max().unwrap_or(0);
    // Two names in one folder that differ only in letter case are distinct where they lie.
    (0..deepest).map(with).find(are_distinct).unwrap_or_else(|| with(deepest))
}
