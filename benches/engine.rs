//! Timings of parsing, replay, move generation and search on the sample games: `cargo bench --bench engine`.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput};
use hivetool::{
    Archive, Engine, Format, Game, Limit, Position, Record, RuleSet, Rules, Trail, Variant,
};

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
    search(&mut criterion, &games);
    criterion.final_summary();
    Ok(())
}

/// Nodes a second, with the processor's widest vector instructions and with those that all have.
fn search(criterion: &mut Criterion, games: &[Game]) {
    let long = games.iter().filter(|game| game.plies() > 40);
    let trails: Vec<_> = long.take(20).map(|game| Trail::new(game.position_after(20))).collect();
    let nodes_of = |engine: &mut Engine| -> u64 {
        let analyses =
            trails.iter().filter_map(|trail| engine.analyze(trail, Limit::Nodes(20_000)));
        analyses.map(|analysis| analysis.nodes()).sum()
    };
    let mut widest = Engine::new();
    let mut portable = Engine::new();
    portable.use_portable_instructions();
    let mut group = criterion.benchmark_group("search");
    group.sample_size(10).throughput(Throughput::Elements(nodes_of(&mut widest)));
    group.bench_function("widest instructions", |bencher| bencher.iter(|| nodes_of(&mut widest)));
    group.bench_function("portable instructions", |bencher| {
        bencher.iter(|| nodes_of(&mut portable))
    });
    group.finish();
}
