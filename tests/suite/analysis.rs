//! The library's analyses give what the commands give, with an archive or without.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use hivetool::analysis::{
    GroupKey, OpeningTree, RatingsBuilder, Regulations, ReviewOptions, Stats, TacticsOptions,
    Tiebreak, Tournament, forced_wins, repair, review,
};
use hivetool::{Archive, Game, Rules};
use serde_json::{Value, json};

use crate::support::{Folder, ROOT, SHORT, run};

fn games(path: &str) -> Vec<Game> {
    Archive::new([format!("{ROOT}/{path}")]).games().unwrap().flatten().collect()
}

/// A command's report without its account of the run.
fn report(command: &str, path: &str) -> Value {
    let mut report = run(&format!("{command} '{ROOT}/{path}' --format json")).ok().json();
    report.as_object_mut().unwrap().retain(|key, _| key != "files" && key != "games");
    report
}

fn lines(command: &str, path: &str) -> Value {
    let text = run(&format!("{command} '{ROOT}/{path}' --format jsonl")).out;
    text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect()
}

#[test]
fn analyses_of_many_games_serialise_as_the_commands_write() {
    let path = "data/club.pgn";
    let mut halves =
        [0, 1].map(|_| Stats::grouped_by(&[GroupKey::Year, "first-move".parse().unwrap()]));
    let mut tree = OpeningTree::new(3);
    let mut ratings = RatingsBuilder::new();
    let mut event = Tournament::new();
    for (number, game) in games(path).iter().enumerate() {
        halves[number % 2].add(game);
        tree.add(game);
        ratings.add(game);
        event.add(game);
    }
    let [mut stats, other] = halves;
    stats.merge(other);
    assert_eq!(json!(stats), report("stats --by year,first-move", path));
    assert_eq!(json!(tree.min_games(2)), report("openings --depth 3 --min-games 2", path));
    assert_eq!(json!(ratings.fit()), report("players", path));
    let regulations = Regulations::new().tiebreaks(&[Tiebreak::Buchholz]);
    assert_eq!(json!(event.standings(&regulations)), report("standings --tiebreak buchholz", path));
}

#[test]
fn analyses_of_one_game_serialise_as_the_commands_write() {
    let path = "data/club.pgn#2";
    let game = &games(path)[0];
    assert_eq!(
        json!(review(game, &ReviewOptions::new().nodes(100)))["moves"],
        lines("review --nodes 100", path)
    );
    let wins = forced_wins(game, &TacticsOptions::new(3));
    assert!(!wins.is_empty());
    assert_eq!(json!(wins), lines("tactics --depth 3", path));

    let folder = Folder::with_copies(&["examples"]);
    folder.run("fix examples/cup.pgn --out-dir fixed").ok();
    let (text, reports) = repair(&folder.read("examples/cup.pgn"), Rules::default());
    assert_eq!(text, folder.read("fixed/cup.pgn"));
    assert_eq!(reports.iter().map(|report| report.index()).collect::<Vec<_>>(), [2, 5]);
    assert_eq!(json!(reports[0])["rows"][0]["line"], 74);
}

#[test]
fn bytes_readers_and_paths_give_the_same_games_in_order() {
    let path = format!("{ROOT}/data/club.pgn");
    let bytes = std::fs::read(&path).unwrap();
    let archive = Archive::new([&path])
        .bytes("bytes#1", bytes.clone())
        .reader("reader", io::Cursor::new(bytes.repeat(5)));
    let found: Vec<_> = archive.threads(3).games().unwrap().map(Result::unwrap).collect();
    assert_eq!(found.len(), 7 * 200);
    assert!(
        found
            .iter()
            .zip(found[..200].iter().cycle())
            .all(|(one, other)| one.moves().eq(other.moves()))
    );
    assert_eq!((found[200].source(), found[1399].index()), (Some("bytes#1"), Some(1000)));

    let mut games = Archive::default().bytes("typed", "1. wS1 2. wS2 wS1-\n").games().unwrap();
    assert_eq!(games.next().unwrap().unwrap_err().fault().line(), Some(1));
    assert!(games.next().is_none() && games.finish().unwrap().selected() == 0);
}

/// The same game for ever, and how many bytes were taken.
struct Endless(Arc<AtomicU64>);

impl Read for Endless {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let at = self.0.load(Ordering::Relaxed) as usize % SHORT.len();
        let count = (&SHORT.as_bytes()[at..]).read(into)?;
        self.0.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

#[test]
fn the_iterator_reads_only_a_little_ahead() {
    let taken = Arc::new(AtomicU64::new(0));
    let mut games =
        Archive::default().reader("endless", Endless(taken.clone())).threads(2).games().unwrap();
    assert_eq!(games.by_ref().flatten().take(1_000).count(), 1_000);
    assert!(games.finish().unwrap().found() >= 1_000);
    assert!(taken.load(Ordering::Relaxed) < 2 << 20);
}

#[test]
#[cfg(target_os = "linux")]
fn a_review_uses_no_more_threads_than_it_is_given() {
    let mut command = crate::support::command(
        ROOT.as_ref(),
        "review data/club.pgn --max-plies 30 --nodes 300 --threads 2",
    );
    let mut child = command
        .stdout(std::process::Stdio::null())
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let mut most = 0;
    while child.try_wait().unwrap().is_none() {
        most = most.max(
            std::fs::read_dir(format!("/proc/{}/task", child.id())).map_or(0, Iterator::count),
        );
    }
    // The first thread only reads and writes.
    assert_eq!(most, 1 + 2);
}
