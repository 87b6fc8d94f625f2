//! Reading alone, on one thread: from opening a file to its last record.

use std::hint::black_box;
use std::io::Write;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use flate2::Compression;
use flate2::write::GzEncoder;
use ninefold::internal::input::{Chunker, ReadOptions, Records, Source};
use ninefold::{Grid, Transform};
use tempfile::NamedTempFile;

const PUZZLES: u64 = 200_000;
const PUZZLE: &str =
    ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.";
const SOLUTION: &str =
    "761934825354628197928157634219546378483279516576381942195762483832495761647813259";

/// `header`, and then a record for each of many disguises of one puzzle and its solution.
fn text(header: &str, record: impl Fn(u64, &str, &str) -> String) -> Vec<u8> {
    let grids = [PUZZLE, SOLUTION].map(|grid| grid.parse::<Grid>().unwrap());
    let records = (0..PUZZLES).map(|index| {
        let transform = Transform::random(1, index);
        let [puzzle, solution] = grids.map(|grid| transform.apply(&grid).to_string());
        record(index, &puzzle, &solution)
    });
    [header.to_owned(), records.collect()].concat().into_bytes()
}

fn spaced(puzzle: &str, row_end: char) -> String {
    let after = |place| if place % 9 == 0 { row_end } else { ' ' };
    (1..).zip(puzzle.chars()).flat_map(|(place, cell)| [cell, after(place)]).collect()
}

fn gzip(text: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(text).unwrap();
    encoder.finish().unwrap()
}

fn read(file: &NamedTempFile, options: &ReadOptions, records: &mut Records) {
    let mut chunker = Chunker::open(Source::Path(file.path().into()), options).unwrap();
    let mut puzzles = 0;
    while let Some(chunk) = chunker.next_chunk(256 << 10).unwrap() {
        chunk.parse(records).unwrap();
        puzzles += black_box(records.puzzles()).len() as u64;
    }
    assert_eq!(puzzles, PUZZLES);
}

fn parse(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("parse");
    group.throughput(Throughput::Elements(PUZZLES)).sample_size(10);
    group.warm_up_time(Duration::from_millis(100)).measurement_time(Duration::from_millis(500));
    let mut bench = |name: &str, options: &ReadOptions, text: &dyn Fn() -> Vec<u8>| {
        // Made on first use, so that a filter also skips the making.
        let file = std::cell::LazyCell::new(|| {
            let mut file = NamedTempFile::new().unwrap();
            file.write_all(&text()).map(|()| file).unwrap()
        });
        let mut records = Records::default();
        group.bench_function(name, |bencher| {
            let file = &*file;
            bencher.iter(|| read(file, options, &mut records));
        });
    };

    let plain = ReadOptions::default();
    let lines = || text("", |_, puzzle, _| format!("{puzzle}\n"));
    let kaggle = || text("quizzes,solutions\n", |_, p, s| format!("{p},{s}\n").replace('.', "0"));
    bench("lines", &plain, &lines);
    bench("lines-unmapped", &ReadOptions { no_mmap: true, ..ReadOptions::default() }, &lines);
    bench("lines-rated", &plain, &|| {
        text("", |id, puzzle, _| format!("{id:012x} {puzzle}  1.2\n"))
    });
    bench("kaggle", &plain, &kaggle);
    bench("kaggle-solutions", &ReadOptions { solutions: true, ..ReadOptions::default() }, &kaggle);
    bench("quoted", &plain, &|| {
        text("id,puzzle\n", |id, puzzle, _| format!("{id},\"{puzzle}\"\n"))
    });
    bench("numbers", &plain, &|| text("", |_, puzzle, _| spaced(puzzle, ' ') + "\n"));
    bench("grids", &plain, &|| text("", |_, puzzle, _| spaced(puzzle, '\n') + "\n"));
    bench("jsonl", &plain, &|| {
        text("", |id, p, _| format!("{{\"id\":{id},\"puzzle\":\"{p}\"}}\n"))
    });
    bench("gzip", &plain, &|| gzip(&lines()));
    bench("zstd", &plain, &|| zstd::encode_all(&lines()[..], 0).unwrap());
}

criterion_group!(benches, parse);
criterion_main!(benches);
