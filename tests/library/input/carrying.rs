//! What a record carries besides its puzzle: its text, and its fields with their types.

use ninefold::internal::input::{Chunker, ReadOptions, Records, Source};
use ninefold::internal::rows::Value;

use super::support::*;

/// What `show` makes of each record, read in small chunks.
fn each<T>(text: &str, options: &ReadOptions, show: impl Fn(&Records, usize) -> T) -> Vec<T> {
    let mut chunker = Chunker::open(Source::from_bytes(text), options).unwrap();
    let (mut records, mut all) = (Records::default(), Vec::new());
    while let Some(chunk) = chunker.next_chunk(300).unwrap() {
        chunk.parse(&mut records).unwrap();
        all.extend((0..records.len()).map(|place| show(&records, place)));
    }
    all
}

#[test]
fn a_record_gives_back_its_text() {
    let grid = rows(A, str::to_owned).replace("\n..9", "\n---\n..9").replace("\n19", "\n---\n19");
    for (before, between, after, record) in [
        ("# title\n", "", "", "@\n"),
        ("", "\n", "", "7 @ easy\r\n"),
        ("puzzle,note\n", "", "", "@,\"two\nlines\"\n"),
        ("", "", "", "{\"puzzle\": \"@\"} \n"),
        ("[", ", ", "]\n", "{\"puzzle\": \"@\"}"),
        ("[\n", ",\n", "\n]", "{\n\"puzzle\": \"@\"\n}"),
        ("<opensudoku>", "\n", "</opensudoku>", "<game data='@'/>"),
    ] {
        let records = [&A[1..], A, B, &B[1..], A].map(|puzzle| record.replace('@', puzzle));
        assert_eq!(texts(&format!("{before}{}{after}", records.join(between))), records);
    }
    let grids = [&grid, &grid[10..], &grid].map(|rows| format!("Next\n{rows}"));
    assert_eq!(texts(&grids.join("\n")), grids);
}

fn texts(text: &str) -> Vec<String> {
    let options = ReadOptions { text: true, ..ReadOptions::default() };
    each(text, &options, |records, place| String::from_utf8_lossy(records.text(place)).into())
}

#[test]
fn json_keeps_its_types_when_asked() {
    let line =
        format!("{{puzzle: '{A}', a: 1.50, b: True, c: NaN, d: {{'x': [1, \"é\",]}}, e: '2'}}");
    let fields = ["a", "b", "c", "d", "e"].map(String::from).to_vec();
    let options = ReadOptions { fields, typed: true, ..ReadOptions::default() };
    each(&line, &options, |records, place| {
        let kept = [0, 1, 2, 3, 4].map(|field| records.kept(place, field));
        let [Value::Json(a), Value::Json(b), Value::Empty, Value::Json(d), Value::Text(e)] = kept
        else {
            panic!("other types")
        };
        assert_eq!([a, b, d, e], ["1.50", "true", "{\"x\":[1,\"é\"]}", "2"]);
    });
}

#[test]
fn every_column_can_be_carried() {
    let options = ReadOptions { all_fields: true, ..ReadOptions::default() };
    for (text, names) in [
        ("id,quiz,answer\n7,@,$\n", ["id", "quiz", "answer"]),
        ("7,@,$\n", ["1", "2", "3"]),
        ("7 @  $\n", ["1", "2", "3"]),
        ("{\"id\":7,\"quiz\":\"@\",\"answer\":\"$\"}\n", ["id", "quiz", "answer"]),
        ("[\n{\"id\":7,\"quiz\":\"@\",\"answer\":\"$\"}]", ["id", "quiz", "answer"]),
        ("<game id='7' data='@' solution='$'/>", ["id", "data", "solution"]),
    ] {
        let text = text.replace('@', A).replace('$', A_SOLVED);
        let chunker = Chunker::open(Source::from_bytes(&*text), &options).unwrap();
        assert_eq!(chunker.plan().columns, names);
        assert_eq!(
            (chunker.plan().puzzle_columns(), chunker.plan().solution_columns()),
            (Some(1..2), Some(2..3))
        );
        let fields = |records: &Records, at| [0, 1, 2].map(|it| records.field(at, it).to_owned());
        assert_eq!(each(&text, &options, fields), [["7", A, A_SOLVED]]);
    }
}
