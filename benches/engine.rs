//! Timings of parsing, replay and move generation on the sample games: `cargo bench --bench engine`.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput};
use hivetool::{Archive, Format, Game, Position, Record, RuleSet, Rules, Variant};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut games = Vec::new();
    Archive::new(["data"]).for_each(|game| games.push(game.clone()))?;
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("per ply");
    group.throughput(Throughput::Elements(games.iter().map(Game::plies).sum::<usize>() as u64));

    for format in [Format::Uhp, Format::Pgn, Format::Sgf, Format::JsonLines] {
        let texts: Vec<_> = games.iter().map(|game| game.to_text(format)).collect();
        group.bench_function(format!("parse {format:?}"), |bencher| {
            bencher.iter(|| {
                texts.iter().filter(|text| black_box(text.parse::<Record>()).is_ok()).count()
            });
        });
    }

    let records: Result<Vec<Record>, _> =
        games.iter().map(|game| game.to_text(Format::Uhp).parse()).collect();
    let records = records?;
    group.bench_function("replay", |bencher| {
        let replay = |records: Vec<Record>| {
            records.into_iter().flat_map(|r| r.replay(Rules::default())).count()
        };
        bencher.iter_batched(|| records.clone(), replay, BatchSize::LargeInput);
    });

    // Positions are visited in place: thousands of copies would time the cache instead.
    group.bench_function("legal moves", |bencher| {
        bencher.iter(|| {
            for game in &games {
                let mut position = Position::new(game.variant(), RuleSet::Standard);
                for played in game.moves() {
                    black_box((position.legal_moves(), position.play(played).is_ok()));
                }
            }
        });
    });
    group.finish();

    let start = Position::new(Variant::FULL, RuleSet::Tournament);
    criterion.bench_function("perft 5", |bencher| bencher.iter(|| black_box(&start).perft(5)));
    criterion.final_summary();
    Ok(())
}
