//! Makes the files that are measured, each when it is first needed.

use std::fs::{self, File};
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use hivetool::{Archive, Bug, Format, Game, Move, Position, RuleSet, Variant};

use crate::Result;

const PLAYERS: u32 = 10_000;

pub struct Inputs {
    source: PathBuf,
    folder: PathBuf,
    /// The valid games that the peer takes: no queen opens, and none plays past a repetition.
    pub games: Vec<Game>,
    pub zips: Vec<PathBuf>,
}

impl Inputs {
    pub fn new(source: &Path, folder: PathBuf) -> Result<Self> {
        let mut games = Vec::new();
        Archive::new([source]).for_each(|game| {
            let mut first_pieces = game.moves().take(2).filter_map(Move::piece);
            let plays_on = game.repetition_ply().is_some_and(|ply| ply < game.plies());
            if !plays_on && first_pieces.all(|piece| piece.bug() != Bug::Queen) {
                games.push(game.clone());
            }
        })?;
        let paths = walkdir::WalkDir::new(source).sort_by_file_name().into_iter().flatten();
        let zips = paths
            .map(walkdir::DirEntry::into_path)
            .filter(|p| p.extension().is_some_and(|e| e == "zip"));
        fs::create_dir_all(&folder)?;
        Ok(Self { source: source.to_owned(), folder, games, zips: zips.collect() })
    }

    fn file(
        &self,
        name: &str,
        texts: impl IntoIterator<Item = impl AsRef<[u8]>>,
    ) -> Result<PathBuf> {
        let path = self.folder.join(name);
        if !path.exists() {
            let mut file = BufWriter::new(File::create(&path)?);
            texts.into_iter().try_for_each(|text| file.write_all(text.as_ref()))?;
            file.into_inner()?.sync_all()?;
        }
        Ok(path)
    }

    /// So many game strings, going round the real games.
    pub fn strings(&self, count: usize) -> Result<PathBuf> {
        let texts: Vec<_> = self.games.iter().map(|game| game.to_text(Format::Uhp)).collect();
        self.file(&format!("{count}.uhp"), texts.iter().cycle().take(count))
    }

    /// So many game strings of ten plies or more, spread over the games between people.
    pub fn between_people(&self, count: usize) -> Result<PathBuf> {
        let mut texts = Vec::new();
        Archive::new([&self.source])
            .no_bots()
            .dedupe()
            .filter(|game| game.plies() >= 10)
            .for_each(|game| {
                texts.push(game.to_text(Format::Uhp));
            })?;
        let spread = texts.iter().step_by((texts.len() / count).max(1)).cycle();
        self.file(&format!("people-{count}.uhp"), spread.take(count))
    }

    /// The same games as PGN. Those without players get the tags that a site's download has.
    pub fn pgn(&self, count: usize) -> Result<PathBuf> {
        let tags =
            "[Date \"2024.03.09\"]\n[Site \"hivegame.com\"]\n[White \"ann\"]\n[Black \"bo\"]\n";
        let text = |game: &Game| {
            let is_bare = game.white().is_none() && game.date().is_none() && game.site().is_none();
            format!("{}{}\n", if is_bare { tags } else { "" }, game.to_text(Format::Pgn))
        };
        let texts: Vec<_> = self.games.iter().map(text).collect();
        self.file(&format!("{count}.pgn"), texts.iter().cycle().take(count))
    }

    /// So many zips, going round the real ones.
    pub fn many_zips(&self, count: usize) -> Vec<PathBuf> {
        self.zips.iter().cycle().take(count).cloned().collect()
    }

    /// The games of a file as `newgame` lines, for the peer.
    pub fn commands(&self, games: &Path) -> Result<PathBuf> {
        let mut lines = Vec::new();
        Archive::new([games])
            .for_each(|game| lines.push(format!("newgame {}", game.to_text(Format::Uhp))))?;
        self.file(&format!("{}.commands", games.file_name().unwrap_or_default().display()), lines)
    }

    fn logs(&self) -> Result<Vec<Vec<u8>>> {
        let mut logs = Vec::new();
        for path in &self.zips {
            let mut archive = zip::ZipArchive::new(File::open(path)?)?;
            for index in 0..archive.len() {
                let mut bytes = Vec::new();
                archive.by_index(index)?.read_to_end(&mut bytes)?;
                logs.push(bytes);
            }
        }
        Ok(logs)
    }

    /// The members of the zips, again and again, in one zip.
    pub fn large_zip(&self, count: usize) -> Result<PathBuf> {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for (number, log) in self.logs()?.iter().cycle().take(count).enumerate() {
            zip.start_file(format!("{number}.sgf"), zip::write::SimpleFileOptions::default())?;
            zip.write_all(log)?;
        }
        self.file("large.zip", [zip.finish()?.into_inner()])
    }

    /// The members of the zips, again and again, as files in one folder.
    pub fn small_files(&self, count: usize) -> Result<PathBuf> {
        let folder = self.folder.join("small");
        fs::create_dir_all(&folder)?;
        let logs = self.logs()?;
        let mut numbered = logs.iter().cycle().take(count).enumerate();
        numbered
            .try_for_each(|(number, log)| fs::write(folder.join(format!("{number}.sgf")), log))?;
        Ok(folder)
    }

    /// Copies of a game in which all pieces are placed first, and then move at random.
    pub fn long_game(&self, plies: usize, copies: usize) -> Result<PathBuf> {
        let moves = random_moves(plies, 28, &mut fastrand::Rng::with_seed(1));
        self.file(
            &format!("long-{plies}.uhp"),
            vec![format!("Base+MLP;{}\n", moves.join(";")); copies],
        )
    }

    /// Different random games, as long as the real ones, among 10,000 players of varied strength.
    pub fn league(&self, count: usize) -> Result<PathBuf> {
        let mut random = fastrand::Rng::with_seed(2);
        let game = |real: &Game| {
            let [white, black] = [(); 2].map(|()| random.u32(0..PLAYERS));
            let lead = 4.0 * (f64::from(white) - f64::from(black)) / f64::from(PLAYERS);
            let result = if random.f64() * (1.0 + (-lead).exp()) < 1.0 { "1-0" } else { "0-1" };
            let moves = random_moves(real.plies().max(16), 0, &mut random);
            let lines: Vec<_> =
                (1..).zip(moves).map(|(ply, text)| format!("{ply}. {text}\n")).collect();
            let tags = format!("[White \"p{white}\"]\n[Black \"p{black}\"]\n[Result \"{result}\"]");
            format!("[GameType \"Base+MLP\"]\n{tags}\n\n{}\n", lines.concat())
        };
        self.file("league.pgn", self.games.iter().cycle().take(count).map(game))
    }
}

/// Legal moves that surround no queen. In the first `placements` plies no piece moves.
fn random_moves(plies: usize, placements: usize, random: &mut fastrand::Rng) -> Vec<String> {
    let mut position = Position::new(Variant::FULL, RuleSet::Tournament);
    let mut texts = Vec::new();
    let mut placed = Vec::new();
    while texts.len() < plies {
        let mut moves = position.legal_moves();
        moves.retain(|legal| texts.len() >= placements || !placed.contains(&legal.piece()));
        random.shuffle(&mut moves);
        let goes_on = |legal| {
            let mut next = position.clone();
            (next.play(legal).is_ok() && next.outcome().is_none()).then_some((legal, next))
        };
        let Some((chosen, next)) = moves.into_iter().find_map(goes_on) else {
            return random_moves(plies, placements, random);
        };
        texts.push(position.spell(chosen));
        placed.extend((texts.len() <= placements).then_some(chosen.piece()));
        position = next;
    }
    texts
}
