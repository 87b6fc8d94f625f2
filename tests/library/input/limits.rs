//! The limits, and inputs that never end.

use std::io::{self, Cursor, Read};

use ninefold::internal::input::{Chunker, ReadOptions, Records, Source};

use super::support::*;

/// Reads `start`, followed by `filler` for ever.
fn endless(start: &str, filler: &[u8]) -> String {
    struct Cycle(Cursor<Vec<u8>>);
    impl Read for Cycle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.set_position(self.0.position() % self.0.get_ref().len() as u64);
            self.0.read(buffer)
        }
    }
    let input = Cursor::new(start.to_owned()).chain(Cycle(Cursor::new(filler.repeat(1 << 16))));
    let reading = read_source(Source::Stream(Box::new(input)), &ReadOptions::default(), 1 << 18);
    reading.error.unwrap().replace("<stream>", "")
}

#[test]
fn a_record_without_end_is_refused() {
    let too_long = "a record is longer than the limit of 1 MiB";
    assert_eq!(endless("", b"1"), format!(":1: {too_long}"));
    assert_eq!(endless(&format!("{A}\n"), b"1"), format!(":2: {too_long}"));
    assert_eq!(endless(&rows(A, str::to_owned), b"1"), format!(":10: {too_long}"));
    assert_eq!(endless("[\n\"", b"1"), format!(":2: {too_long}"));
    assert_eq!(
        endless(&format!("<a><game data='{A}'/>\n<game data=\""), b"1"),
        format!(":2: {too_long}")
    );
    let unclosed = ":3: a quote is not closed within the limit of 1 MiB";
    assert_eq!(endless(&format!("puzzle,note\n{A},x\n{A},\""), b"text\n"), unclosed);
    assert!(endless("", b"\0").starts_with(": this is a binary file, not text"));
}

#[test]
fn text_without_end_and_without_a_record_is_refused() {
    let comment = format!("#{:200}\n", "");
    for start in ["", "<a>"] {
        assert!(endless(start, comment.as_bytes()).starts_with(": no puzzle found near the start"));
    }
    for start in
        [format!("{A}\n"), format!("[{{\"puzzle\": \"{A}\"}},\n"), format!("<a><game data='{A}'/>")]
    {
        assert!(
            endless(&start, comment.as_bytes()).ends_with("no record within the limit of 64 MiB")
        );
    }
}

#[test]
fn nesting_is_limited() {
    let nested = |depth| format!("{}\n\"{A}\"{}", "[".repeat(depth), "]".repeat(depth));
    assert_eq!(records(nested(64)), [A]);
    let too_deep = ":1: nested past the limit of 64 levels";
    assert_eq!(error(nested(65)), too_deep);
    assert_eq!(endless("", b"["), too_deep);
    assert_eq!(endless("", b"[{\"a\":"), too_deep);
    assert_eq!(endless("", b"<a>"), too_deep);
}

#[test]
fn a_record_just_under_the_limit_is_read() {
    let text = format!("{A}\n{B} {}\n{A}\n", "a".repeat((1 << 20) - 100));
    assert_eq!(
        read_source(Source::from_bytes(text), &ReadOptions::default(), 100).records,
        [A, B, A]
    );
}

#[test]
fn a_slow_writer_is_not_waited_for() {
    struct Stalled;
    impl Read for Stalled {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("this read would block");
        }
    }
    for text in [
        format!("{A}\n"),
        format!("id,puzzle,level\n1,{A},easy\n"),
        format!("puzzle,solution\r\n{A},{A_SOLVED}\r\n"),
        rows(A, str::to_owned) + "\n",
        format!("{{\"puzzle\":\"{A}\"}}\n"),
        format!("[\n{{\"puzzle\":\"{A}\"}}"),
        format!("<opensudoku>\n<game data=\"{A}\"/>"),
    ] {
        // A solution may yet follow a line or a grid.
        let count = if text.starts_with('.') { 1 } else { 2 };
        for options in [ReadOptions::default(), with_solutions()].into_iter().take(count) {
            let source = Source::Stream(Box::new(Cursor::new(text.clone()).chain(Stalled)));
            let mut records = Records::default();
            let mut chunker = Chunker::open(source, &options).unwrap();
            chunker.next_chunk(1 << 18).unwrap().unwrap().parse(&mut records).unwrap();
            assert_eq!(records.puzzles(), [A.parse().unwrap()]);
        }
    }
}
