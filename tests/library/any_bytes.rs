//! Any bytes are read without a panic, and give the same records however they arrive.
//!
//! The first byte chooses the options and the chunks. In the rest, `@` stands for a puzzle and `$`
//! for its solution, so that short inputs reach every parser.

use std::io::{self, Cursor, Read};

use ninefold::Variant;
use ninefold::internal::input::{
    Chunker, Entry, Fault, InputFormat, ReadOptions, Records, Solution, Source, parse_puzzle,
};

const PUZZLE: &[u8] =
    b".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.";
const SOLUTION: &[u8] =
    b"761934825354628197928157634219546378483279516576381942195762483832495761647813259";

const FORMATS: [&str; 6] = ["line", "csv", "grid", "candidates", "json", "xml"];

/// Gives a few bytes at a time.
struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

#[derive(Debug, PartialEq)]
struct Record {
    line: u64,
    puzzle: Result<(Variant, Solution), Fault>,
    fields: Vec<String>,
    text: Vec<u8>,
}

/// The records, or `None` after an error.
fn read(source: Source, options: &ReadOptions, target: usize) -> Option<Vec<Record>> {
    let mut chunker = Chunker::open(source, options).ok()?;
    let (mut records, mut all) = (Records::default(), Vec::new());
    while let Some(chunk) = chunker.next_chunk(target).ok()? {
        chunk.parse(&mut records).ok()?;
        let wholes = Vec::from_iter(records.wholes());
        all.extend(records.entries().enumerate().map(|(place, entry)| {
            let (line, puzzle) = match entry {
                Entry::Puzzle(at) => {
                    (records.lines()[at], Ok((wholes[at].clone(), *records.solution(at))))
                }
                Entry::Malformed(bad) => (bad.line, Err(bad.fault)),
            };
            let fields = (0..options.fields.len()).map(|at| records.field(place, at).into());
            Record { line, puzzle, fields: fields.collect(), text: records.text(place).into() }
        }));
    }
    assert!(all.is_sorted_by_key(|record| record.line));
    assert!(!all.is_empty() || chunker.plan().format == InputFormat::Csv, "a silent success");
    chunker.finish(all.len() as u64).ok().map(|()| all)
}

/// The fuzz target in `.fuzz` calls this too.
pub fn check(data: &[u8]) {
    let Some((&choice, text)) = data.split_first() else { return };
    let expand = |byte| match byte {
        b'@' => PUZZLE.to_vec(),
        b'$' => SOLUTION.to_vec(),
        _ => vec![byte],
    };
    let text: Vec<u8> = text.iter().copied().flat_map(expand).collect();
    let mut options = ReadOptions {
        solutions: choice & 1 != 0,
        takes_variants: true,
        waits: true,
        ..ReadOptions::default()
    };
    match choice >> 4 {
        7 => (options.text, options.all_fields, options.typed) = (true, true, true),
        8 => options.fields.push("id".into()),
        9 => options.puzzle_column = Some("2".into()),
        forced @ 10.. => options.format = FORMATS[usize::from(forced) - 10].parse().ok(),
        _ => {}
    }
    let step = 1 + 5 * usize::from(choice & 14);
    let trickle = Source::Stream(Box::new(Trickle(Cursor::new(text.clone()), step)));
    assert_eq!(read(Source::from_bytes(&*text), &options, 1 << 18), read(trickle, &options, step));
    let _ = parse_puzzle(&text);
}

#[test]
fn the_seeds_of_the_fuzzer_pass() {
    let seeds = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.fuzz/seeds")).unwrap();
    let seeds = Vec::from_iter(seeds.map(|it| std::fs::read(it.unwrap().path()).unwrap()));
    assert!(!seeds.is_empty());
    seeds.iter().for_each(|seed| check(seed));
}
