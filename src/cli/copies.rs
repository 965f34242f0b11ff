//! A copy of each input file in a folder, with the repairs of its games.
//!
//! The manifest names each copy's original. So a later run knows which copies it supersedes, even
//! under another name, and which belong to originals that it was not given.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Failure, console, overlap};
use crate::archive::Archive;
use crate::input::{RewriteError, is_stdin, rewrite};
use crate::render::slashed;
use crate::replay::{Origin, Patch};
use crate::store::{Checksum, ManagedFolder, ManifestEntry, Occupant, Purpose, naming};

pub(super) struct Copies {
    folder: ManagedFolder,
    originals: Vec<Original>,
    /// Files that may be copies from before there was a manifest, and differ from the new ones.
    doubtful: Vec<String>,
    /// By the name of a source, the number and the patches of each repaired game.
    repairs: HashMap<String, Vec<(u64, Vec<Patch>)>>,
}

/// An input file.
struct Original {
    path: PathBuf,
    /// The way to it from the folder of copies, as the manifest has it.
    key: String,
    /// The names that its copy may have, each with one more of its folders. Never empty.
    names: Vec<String>,
    /// The one that it gets.
    name: String,
}

/// What a run has written.
#[derive(Default)]
pub(super) struct CopyCounts {
    pub files: u64,
    /// Repaired games that are in no copy.
    pub lost_repairs: u64,
}

impl Copies {
    /// Refuses, before any work is done, what would touch an input.
    pub fn plan(top: &Path, archive: &mut Archive) -> Result<Self, Failure> {
        let refuse = |reason: String| Failure::of_flag("--out-dir", reason);
        let stream = archive.inputs.paths().find(|path| !path.is_file() && !path.is_dir());
        if let Some(path) = stream {
            let name =
                if is_stdin(&path) { "standard input".into() } else { path.to_string_lossy() };
            return Err(refuse(format!("{name} can be read only once; save it as a file first")));
        }
        let folder = overlap::open_managed(top, Purpose::COPIES, archive)?;
        let top = top.canonicalize().map_err(naming(top.display()))?;
        let mut keys = HashSet::new();
        let files = archive
            .inputs
            .originals()
            .map(|file| Original::new(file.path(), file.depth().max(1), &top));
        let mut originals: Vec<_> = files.filter(|file| keys.insert(file.key.clone())).collect();
        let is_other = |listed: &&ManifestEntry| {
            !keys.contains(&listed.original) && folder.path(&listed.path).exists()
        };
        let taken =
            folder.listed().filter(is_other).map(|listed| listed.path.to_lowercase()).collect();
        choose_names(&mut originals, &taken);
        // The key of a file in the folder is its name there.
        if let Some(input) = originals.iter().find(|file| keys.contains(&file.name)) {
            let path = folder.path(&input.name);
            return Err(refuse(format!(
                "{} is among the inputs, and an input is never replaced",
                path.display()
            )));
        }
        Ok(Self { folder, originals, doubtful: Vec::new(), repairs: HashMap::new() })
    }

    pub fn add(&mut self, origin: &Origin, patches: Vec<Patch>) {
        let games = self.repairs.entry(slashed(Path::new(&*origin.source))).or_default();
        // A file may be named twice.
        if let Err(place) = games.binary_search_by_key(&origin.index, |game| game.0) {
            games.insert(place, (origin.index, patches));
        }
    }

    pub fn write(mut self, archive: &Archive) -> io::Result<CopyCounts> {
        let originals = std::mem::take(&mut self.originals);
        let mut earlier = HashMap::<_, Vec<_>>::new();
        for listed in self.folder.listed() {
            earlier.entry(listed.original.clone()).or_default().push(listed.path.clone());
        }
        let mut written = CopyCounts::default();
        let mut copied = HashMap::new();
        for original in &originals {
            let games = self.repairs.remove(&slashed(&original.path)).unwrap_or_default();
            let patched = original.patched(&games, archive)?;
            let earlier = earlier.get(&original.key).map_or(&[][..], Vec::as_slice);
            let checksum = self.copy(original, patched.as_deref(), earlier)?;
            if checksum.is_none() || patched.is_none() {
                written.lost_repairs += games.len() as u64;
            }
            copied.extend(checksum.map(|checksum| (original.key.as_str(), checksum)));
        }
        let mut members: Vec<_> = self.repairs.iter().collect();
        members.sort_by_key(|(member, _)| *member);
        for (member, games) in members {
            console::warning(&excuse(member, RewriteError::Packed));
            written.lost_repairs += games.len() as u64;
        }
        let kept = self.earlier_copies_to_keep(&originals, &copied);
        written.files = self.folder.finish(|path| kept.contains(path))? as u64;
        Ok(written)
    }

    /// Gives the checksum of the new copy or, if a file that must stay takes its place, nothing.
    fn copy(
        &mut self,
        original: &Original,
        patched: Option<&[u8]>,
        earlier: &[String],
    ) -> io::Result<Option<Checksum>> {
        let content = || -> io::Result<Box<dyn Read>> {
            Ok(match patched {
                Some(bytes) => Box::new(bytes),
                None => Box::new(File::open(&original.path).map_err(original.failure())?),
            })
        };
        let checksum = Checksum::of(content()?).map_err(original.failure())?;
        let is_foreign =
            |name: &&String| self.folder.occupant(name, Some(&checksum)) == Occupant::Foreign;
        if let Some(name) = earlier.iter().chain([&original.name]).find(is_foreign) {
            console::warning(&format!(
                "{} is kept in place of a new copy of {}, as it was edited or is not hivetool's; \
                 delete it to get that copy",
                self.folder.path(name).display(),
                original.path.display()
            ));
            return Ok(None);
        }
        if earlier.is_empty() {
            self.adopt_unlisted_copies(original, &checksum);
        }
        self.folder.add(&original.name, &original.key, content()?)?;
        Ok(Some(checksum))
    }

    /// A folder without a manifest may have this copy under a shorter name.
    fn adopt_unlisted_copies(&mut self, original: &Original, checksum: &Checksum) {
        for name in original.names.iter().take_while(|&name| *name != original.name) {
            match self.folder.occupant(name, Some(checksum)) {
                _ if self.folder.is_listed(name) => {}
                Occupant::Own => self.folder.adopt(ManifestEntry {
                    path: name.clone(),
                    checksum: checksum.clone(),
                    original: original.key.clone(),
                }),
                Occupant::Foreign => self.doubtful.push(name.clone()),
                Occupant::Nothing => {}
            }
        }
    }

    /// All but those that this run has `copied` anew, by their original or, if that has been
    /// renamed, by their content. Names those whose games may now count twice.
    fn earlier_copies_to_keep(
        &self,
        originals: &[Original],
        copied: &HashMap<&str, Checksum>,
    ) -> HashSet<String> {
        let contents: HashSet<_> = copied.values().collect();
        let inputs: HashSet<_> = originals.iter().map(|original| original.key.as_str()).collect();
        let mut doubtful: BTreeSet<_> =
            self.doubtful.iter().filter(|name| !self.folder.is_listed(name)).collect();
        let mut kept = HashSet::new();
        for listed in self.folder.listed() {
            let occupant = self.folder.occupant(&listed.path, None);
            let is_orphan = !self.folder.path(&listed.original).exists();
            let is_superseded = copied.contains_key(listed.original.as_str())
                || is_orphan && occupant == Occupant::Own && contents.contains(&listed.checksum);
            if inputs.contains(listed.path.as_str())
                || !is_superseded && occupant != Occupant::Nothing
            {
                kept.insert(listed.path.clone());
                doubtful.extend(is_orphan.then_some(&listed.path));
            }
        }
        let warning = |name: &String| {
            let path = self.folder.path(name);
            format!(
                "{} is kept, but has no known original; delete it if its games now count twice",
                path.display()
            )
        };
        console::warn_of_some(&doubtful.into_iter().map(warning).collect::<Vec<_>>());
        kept
    }
}

impl Original {
    /// A file that lies so many parts below its input, for a folder of copies at `top`.
    fn new(path: &Path, depth: usize, top: &Path) -> Self {
        let whole = path.canonicalize().unwrap_or(path.to_owned());
        let shared = whole.iter().zip(top).take_while(|(own, other)| own == other).count();
        let ups = std::iter::repeat_n("..".as_ref(), top.iter().count() - shared);
        let key: PathBuf = if shared == 0 {
            whole.clone()
        } else {
            ups.chain(whole.iter().skip(shared)).collect()
        };
        let tail = |path: &Path, parts: usize| {
            let own: Vec<_> =
                path.iter().filter(|&part| Path::new(part).file_name().is_some()).collect();
            slashed(&own[own.len().saturating_sub(parts)..].iter().collect::<PathBuf>())
        };
        let name = tail(path, depth);
        let longer = (depth + 1..whole.iter().count()).map(|parts| tail(&whole, parts));
        let names = [name.clone()].into_iter().chain(longer).collect();
        Self { path: path.to_owned(), key: slashed(&key), names, name }
    }

    fn failure(&self) -> impl Fn(io::Error) -> io::Error {
        naming(format!("a copy of {}", self.path.display()))
    }

    /// Its bytes with the repairs of these games, if it has any and can take them.
    fn patched(
        &self,
        games: &[(u64, Vec<Patch>)],
        archive: &Archive,
    ) -> io::Result<Option<Vec<u8>>> {
        if games.is_empty() {
            return Ok(None);
        }
        let bytes = fs::read(&self.path).map_err(self.failure())?;
        let warn = |why: &_| console::warning(&excuse(&self.path.to_string_lossy(), *why));
        Ok(rewrite(&bytes, archive.inputs.encoding, games).inspect_err(warn).ok())
    }
}

fn excuse(source: &str, why: RewriteError) -> String {
    let remedy = match why {
        RewriteError::Packed => "it is packed; unpack it first",
        RewriteError::Encoding => "its encoding would not stay as it is; save it as UTF-8 first",
    };
    format!("{source} is copied without its repairs, as {remedy}")
}

/// Each file keeps its path below its input. Where two would then have one name, in any letter
/// case, or one would have a name that is `taken`, all keep more of their folders.
fn choose_names(originals: &mut [Original], taken: &HashSet<String>) {
    let name = |original: &Original, more: usize| {
        original.names[more.min(original.names.len() - 1)].clone()
    };
    let is_free = |&more: &usize| {
        let mut names = HashSet::new();
        let lower_case = originals.iter().map(|original| name(original, more).to_lowercase());
        lower_case.into_iter().all(|name| !taken.contains(&name) && names.insert(name))
    };
    let most = originals.iter().map(|original| original.names.len()).max().unwrap_or(0);
    // Two names in one folder that differ only in letter case are distinct where they lie.
    let more = (0..most).find(is_free).unwrap_or(most);
    for original in originals {
        original.name = name(original, more);
    }
}
