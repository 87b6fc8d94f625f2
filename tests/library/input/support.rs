//! Reading a text in every way at once, into a form that is easy to compare.

use std::io::{self, Cursor, Read};

use ninefold::internal::input::{Chunker, Entry, ReadOptions, Records, Source};
use ninefold::{Rule, Variant};

pub const A: &str =
    ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.";
pub const A_SOLVED: &str =
    "761934825354628197928157634219546378483279516576381942195762483832495761647813259";
pub const B: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const B_SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

pub const NOT_CLASSIC: &str =
    "where only classic 9x9 ones are taken; solve, count and rate take it";

#[derive(Debug, Default, PartialEq)]
pub struct Reading {
    /// Each puzzle or its pencil marks, or `! cause`.
    pub records: Vec<String>,
    pub lines: Vec<u64>,
    /// Each solution, or `! cause`, or nothing.
    pub solutions: Vec<String>,
    pub fields: Vec<Vec<String>>,
    pub texts: Vec<Vec<u8>>,
    pub has_solutions: bool,
    pub error: Option<String>,
}

/// Gives a few bytes at a time, as a slow pipe does.
pub struct Trickle(pub Cursor<Vec<u8>>, pub usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

pub fn read_source(source: Source, options: &ReadOptions, target: usize) -> Reading {
    let mut reading = Reading::default();
    let result = Chunker::open(source, options).and_then(|mut chunker| {
        reading.has_solutions = chunker.plan().has_solutions;
        let mut records = Records::default();
        while let Some(chunk) = chunker.next_chunk(target)? {
            chunk.parse(&mut records)?;
            let others = if options.all_fields { chunker.plan().columns.len() } else { 0 };
            reading.add(&records, options.fields.len() + others);
        }
        chunker.finish(reading.records.len() as u64)
    });
    Reading { error: result.err().map(|error| error.to_string()), ..reading }
}

impl Reading {
    fn add(&mut self, records: &Records, fields: usize) {
        for (place, entry) in records.entries().enumerate() {
            let (line, record, solution) = match entry {
                Entry::Malformed(bad) => (bad.line, format!("! {}", bad.fault), &None),
                Entry::Puzzle(index) => {
                    let text = records.puzzle(index).map(|it| it.to_string()).unwrap_or_default();
                    assert_eq!(records.place_of(index), place);
                    (records.lines()[index], text, records.solution(index))
                }
            };
            let variant =
                if let Entry::Puzzle(index) = entry { records.variant(index) } else { None };
            self.lines.push(line);
            self.records.push(variant.map_or(record, |it| with_rules(&it.puzzle)));
            self.texts.push(records.text(place).into());
            self.solutions.push(match solution {
                None => match variant.and_then(|it| it.solution.as_ref()) {
                    None => String::new(),
                    Some(Ok(board)) => board.to_string(),
                    Some(Err(fault)) => format!("! {fault}"),
                },
                Some(Ok(grid)) => grid.to_string(),
                Some(Err(fault)) => format!("! {fault}"),
            });
            self.fields.push((0..fields).map(|field| records.field(place, field).into()).collect());
        }
    }
}

/// `givens|regions|rules|cages`, as far as it has any.
fn with_rules(puzzle: &Variant) -> String {
    let rules = puzzle.rules();
    let all = [Rule::Diagonal, Rule::Windoku, Rule::Disjoint, Rule::AntiKnight, Rule::AntiKing];
    let named =
        Vec::from_iter(all.into_iter().filter(|&it| rules.has(it)).map(Rule::name)).join(";");
    let (regions, cages) = (rules.regions().unwrap_or_default(), rules.cages().unwrap_or_default());
    format!("{}|{regions}|{named}|{cages}", puzzle.givens()).trim_end_matches('|').to_owned()
}

pub fn with_solutions() -> ReadOptions {
    ReadOptions { solutions: true, ..ReadOptions::default() }
}

/// Reads `text` whole and in dribs and drabs, which must agree.
#[track_caller]
pub fn read_with(text: impl AsRef<[u8]>, options: &ReadOptions) -> Reading {
    let (text, options) = (text.as_ref(), &ReadOptions { waits: true, ..options.clone() });
    let whole = read_source(Source::from_bytes(text), options, 1 << 18);
    for (step, target) in [(1, 1), (7, 100), (200, 300)] {
        let trickle = Source::Stream(Box::new(Trickle(Cursor::new(text.to_vec()), step)));
        let pieces = read_source(trickle, options, target);
        assert_eq!(pieces.error, whole.error, "in steps of {step}");
        // How many records come out before an error does depend on the chunks.
        assert!(
            whole.error.is_some() || pieces == whole,
            "in steps of {step}: {pieces:#?} {whole:#?}"
        );
    }
    whole
}

/// Also checks that the puzzles are the same when the solutions are not asked for.
#[track_caller]
pub fn read(text: impl AsRef<[u8]>) -> Reading {
    let reading = read_with(&text, &with_solutions());
    let plain = read_source(
        Source::from_bytes(text.as_ref()),
        &ReadOptions { waits: true, ..ReadOptions::default() },
        1 << 18,
    );
    assert_eq!((&plain.records, &plain.lines), (&reading.records, &reading.lines));
    reading
}

/// The records of a text that is read to its end.
#[track_caller]
pub fn records(text: impl AsRef<[u8]>) -> Vec<String> {
    let reading = read(&text);
    let shown = String::from_utf8_lossy(text.as_ref());
    assert_eq!(reading.error, None, "{shown}");
    reading.records
}

#[track_caller]
pub fn error(text: impl AsRef<[u8]>) -> String {
    let reading = read(text);
    let error = reading.error.unwrap_or_else(|| panic!("read as {:?}", reading.records));
    error.replace("<stream>", "")
}

pub fn zeros(puzzle: &str) -> String {
    puzzle.replace('.', "0")
}

/// The cells in groups of `width`, with `glue` between.
pub fn grouped(cells: &str, width: usize, glue: &str) -> String {
    let cells: Vec<char> = cells.chars().collect();
    cells.chunks(width).map(String::from_iter).collect::<Vec<_>>().join(glue)
}

/// Nine lines, each made by `row` from its nine cells.
pub fn rows(puzzle: &str, row: impl Fn(&str) -> String) -> String {
    grouped(puzzle, 9, "\n").lines().map(|cells| row(cells) + "\n").collect()
}

/// Pencil marks for `A`, with a 4 struck from its first cell.
pub fn marks() -> String {
    let cell =
        |given| "123456789".chars().map(move |d| if [d, '.'].contains(&given) { d } else { '.' });
    A.chars().flat_map(cell).collect::<String>().replacen('4', ".", 1)
}

/// Fills `<A>` and `<B>` with the puzzles, `<a>` and `<b>` with their solutions, and `<a.>` with
/// one that has a blank. `<A/>` is nine rows, `<A,>` is an array, and `<A;>` nine arrays.
pub fn fill(pattern: &str) -> String {
    let array = |cells: &str| format!("[{}]", grouped(&zeros(cells), 1, ", "));
    boards().into_iter().fold(pattern.to_owned(), |text, (name, board)| {
        let nested = format!("[{}]", rows(&board, array).trim().replace('\n', ",\n "));
        let forms =
            [("/", grouped(&board, 9, "\n")), (",", array(&board)), (";", nested), ("", board)];
        forms.iter().fold(text, |text, (sign, form)| text.replace(&format!("<{name}{sign}>"), form))
    })
}

fn boards() -> [(&'static str, String); 5] {
    let holed = format!(".{}", &A_SOLVED[1..]);
    [
        ("A", A.into()),
        ("B", B.into()),
        ("a", A_SOLVED.into()),
        ("b", B_SOLVED.into()),
        ("a.", holed),
    ]
}

/// Checks how each pattern is read. In what is expected, `Aa` is a puzzle with its solution, `A!`
/// one whose solution is unreadable, `!word` a malformed record and `?word` an error,
/// whose cause has that word.
#[track_caller]
pub fn check(cases: &[(&str, &str)]) {
    let name = |text: &String| match boards().into_iter().find(|(_, board)| board == text) {
        Some((name, _)) => name.to_owned(),
        None => text.clone(),
    };
    let mut wrong = Vec::new();
    for (pattern, expected) in cases {
        let reading = read_with(fill(pattern), &with_solutions());
        let records = reading.records.iter().zip(&reading.solutions);
        let messages = reading.error.iter().map(|cause| format!("?{cause}"));
        let found: Vec<_> =
            records.map(|(puzzle, label)| name(puzzle) + &name(label)).chain(messages).collect();
        let fits = |(found, expected): (&String, &str)| match expected.find(['!', '?']) {
            Some(at) => found
                .strip_prefix(&expected[..=at])
                .is_some_and(|cause| cause.contains(&expected[at + 1..])),
            None => found == expected,
        };
        if found.len() != expected.split(' ').count()
            || !found.iter().zip(expected.split(' ')).all(fits)
        {
            wrong.push(format!("{pattern:?} is not {expected} but {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
