//! One edit to a clean file: then either the result is right, or there is a message.

use ninefold::internal::Random;
use ninefold::internal::input::{ReadOptions, Source};
use ninefold::{Board, Rules, Variant};

use super::support::*;

const EDITS_PER_FORMAT: u64 = 12;

/// A puzzle, and its solution or nothing.
type Pair = (String, String);

/// What stands before the records, a record, what is between two, and what is after the last. In a
/// record `@` is the puzzle, `$` its solution and `%` its number. `<` and `>` enclose what stands
/// between two columns.
type Layout = (&'static str, &'static str, &'static str, &'static str);

/// How the cells of a board are written.
type Dress = fn(&str, usize) -> String;

const PLAIN: Dress = |cells, _| cells.to_owned();
const ZEROS: Dress = |cells, _| zeros(cells);
const COMMAS: Dress = |cells, _| grouped(&zeros(cells), 1, ",");
const SPACES: Dress = |cells, _| grouped(&zeros(cells), 1, " ");
const ROWS: Dress = |cells, size| grouped(cells, size, "\n");
const SHEET: Dress = |cells, size| each_row(cells, size, COMMAS);
const BOXED: Dress = |cells, size| {
    each_row(cells, size, |row, size| format!("| {} |", grouped(row, size / size.isqrt(), " | ")))
};
const WRAPPED: Dress = |cells, size| grouped(&SPACES(cells, size), 6 * size, "\n");
const ARRAY: Dress = |cells, size| {
    let number = |cell: char| cell.to_digit(36).unwrap_or(0).to_string();
    let cell = |cell: char| if size > 9 { format!("\"{cell}\"") } else { number(cell) };
    format!("[{}]", Vec::from_iter(cells.chars().map(cell)).join(","))
};
const NESTED: Dress =
    |cells, size| format!("[{}]", each_row(cells, size, ARRAY).trim().replace('\n', ",\n"));

fn each_row(cells: &str, size: usize, dress: Dress) -> String {
    ROWS(cells, size).lines().map(|row| dress(row, size) + "\n").collect()
}

const FORMATS: &[(Layout, Dress)] = &[
    (("", "@\n", "", ""), PLAIN),
    (("4\n", "@\n", "", ""), ZEROS),
    (("# Weekly\n", "@\n", "# next\n", ""), PLAIN),
    (("", "@ easy\n", "", ""), PLAIN),
    (("", "00a%f3b7 @  1.2\n", "", ""), ZEROS),
    (("", "@ $\n", "", ""), PLAIN),
    (("", "@,$\n", "", ""), ZEROS),
    (("", "%,@,$\n", "", ""), PLAIN),
    (("", "@:1:$\n", "", ""), PLAIN),
    (("", "@\n", "", ""), COMMAS),
    (("", "@\n", "", ""), SPACES),
    (("puzzle\n", "@\n", "", ""), PLAIN),
    (("quizzes,solutions\n", "@,$\n", "", ""), ZEROS),
    (("puzzle,label\n", "@,$\n", "", ""), PLAIN),
    (("solution;puzzle\n", "$;@\n", "", ""), PLAIN),
    (("Rätsel\tLösung\n", "@\t$\n", "", ""), PLAIN),
    (("puzzle,level\n", "@,easy\n", "", ""), PLAIN),
    (("id,puzzle,solution,clues\n", "%,@,$,30\n", "", ""), PLAIN),
    (("source,question,answer\n", "\"a, b\",\"@\",\"$\"\n", "", ""), PLAIN),
    (("puzzle,solution\n", "\"@\",\"$\"\n", "", ""), ROWS),
    (("", "{\"id\":%,\"puzzle\":\"@\",\"solution\":\"$\"}\n", "", ""), PLAIN),
    (("", "{\"input\":@,\"target\":$}\n", "", ""), ARRAY),
    (("", "{\"x\":\"@\",\"y\":\"$\"}\n", "", ""), PLAIN),
    (("", "[\"@\",\"$\"]\n", "", ""), PLAIN),
    (("[\n", "\"@\"", ",\n", "\n]\n"), PLAIN),
    (("[\n", "[\"@\",\"$\"]", ",\n", "\n]\n"), PLAIN),
    (("[\n", "{\n\"puzzle\": \"@\",\n\"label\": \"$\"\n}", ",\n", "\n]\n"), PLAIN),
    (("{\"games\":[\n", "{\n\"board\":\n@,\n\"solution\":\n$\n}", ",\n", "\n]}\n"), NESTED),
    (("{\"columns\":[\"puzzle\",\"solution\"],\"data\":[", "[\"@\",\"$\"]", ",", "]}"), PLAIN),
    (("{\n", "\"%\":{\"puzzle\":\"@\",\"solution\":\"$\"}", ",\n", "\n}"), PLAIN),
    (("{\"puzzle\":{\n", "\"%\":\"@\"<\n},\"solution\":{\n>\"%\":\"$\"", ",\n", "\n}}"), PLAIN),
    (("{\"puzzles\":[", "\"@\"<],\"solutions\":[>\"$\"", ",", "]}"), PLAIN),
    (("<opensudoku>\n", "<game data=\"@\" solution=\"$\"/>\n", "", "</opensudoku>\n"), ZEROS),
    (("", "@\n", "", ""), ROWS),
    (("", "@\n", "\n", ""), ROWS),
    (("", "Grid 0%\n@\n", "", ""), |cells, size| ROWS(&zeros(cells), size)),
    (("", "@", "\n", ""), SHEET),
    (("", "@", "\n", ""), BOXED),
    (("", "@\n", "\n", ""), WRAPPED),
    (("", "board = @\nsolution = $\n", "\n", ""), NESTED),
];

fn write(
    ((before, record, between, after), dress): (Layout, Dress),
    size: usize,
    pairs: &[Pair],
) -> String {
    let column = |record: &str| {
        let fill = |(number, (puzzle, solution)): (usize, &Pair)| {
            let record = record.replace('%', &number.to_string());
            record.replace('@', &dress(puzzle, size)).replace('$', &dress(solution, size))
        };
        (1..).zip(pairs).map(fill).collect::<Vec<_>>().join(between)
    };
    let body = match record.split(['<', '>']).collect::<Vec<_>>()[..] {
        [first, gap, second] if !first.is_empty() => column(first) + gap + &column(second),
        _ => column(record),
    };
    format!("{before}{body}{after}")
}

/// An edited file, and what it may be read as without a message.
struct Edited {
    text: String,
    right: Vec<Vec<Pair>>,
    /// Whether it spoilt only a solution, which goes unseen unless solutions are read.
    is_only_a_label: bool,
}

fn edit(format: (Layout, Dress), size: usize, random: &mut Random) -> Edited {
    let has_labels = format.0.1.contains('$');
    let mut below = |limit: usize| random.below(limit);
    let cells = size * size;
    let mut pair = || {
        let mut symbols = Vec::from_iter("123456789ABCDEFG".chars().take(size));
        (1..size).for_each(|at| symbols.swap(at, below(at + 1)));
        let (height, first) = (size.isqrt(), below(2));
        let value =
            |row: usize, column| (row % height * (size / height) + row / height + column) % size;
        let solution = String::from_iter((0..cells).map(|at| symbols[value(at / size, at % size)]));
        let given = |(at, symbol)| if (at + at / size) % 2 == first { symbol } else { '.' };
        let puzzle = solution.chars().enumerate().map(given).collect();
        (puzzle, if has_labels { solution } else { String::new() })
    };
    let mut clean: Vec<Pair> = Vec::new();
    while clean.len() < 4 {
        let next = pair();
        let is_new = |it: &Pair| it.0 != next.0 && (it.1 != next.1 || it.1.is_empty());
        clean.extend(clean.iter().all(is_new).then_some(next.clone()));
    }
    let (mut pairs, mut right) = (clean.clone(), vec![clean.clone()]);
    let mut lines: Vec<_> =
        write(format, size, &clean).split_inclusive('\n').map(String::from).collect();
    let (line, record) = (below(lines.len()), below(pairs.len()));
    let (puzzle, label) = &mut pairs[record];
    let kind = below(if has_labels { 13 } else { 6 }).wrapping_sub(1);
    match kind {
        usize::MAX => {
            let at = lines[line].floor_char_boundary(below(lines[line].len()));
            let end = lines[line].ceil_char_boundary(at + 1);
            lines[line].replace_range(at..end, ["é", "?", "\"", "~"][below(4)]);
        }
        0 => {
            let lost = lines.remove(line);
            let is_lost =
                |board: &String| !board.is_empty() && lost.contains(&format.1(board, size));
            let left = clean.iter().filter(|(puzzle, _)| !is_lost(puzzle)).cloned();
            let unlabel =
                |pair: Pair| if is_lost(&pair.1) { (pair.0, String::new()) } else { pair };
            right = vec![left.map(unlabel).collect()];
        }
        1 => {
            let at = lines[line].floor_char_boundary(below(lines[line].len()));
            lines[line].insert(at, '\n');
        }
        2 => lines[line] = lines[line].replace('\n', ""),
        3 => {
            puzzle.clear();
            // With no cell left, a record is no more than an empty line or a title.
            right[0].remove(record);
            right.retain(|_| !has_labels);
        }
        4 => {
            puzzle.truncate(7 + below(cells - 7));
            right.clear();
        }
        5 => std::mem::swap(puzzle, label),
        6 => {
            label.clear();
            right[0][record].1.clear();
        }
        7 => label.truncate(1 + below(cells - 1)),
        8 => *label = "0".repeat([1, cells][below(2)]),
        9 => *label = clean[(record + 1) % clean.len()].1.clone(),
        _ => {
            let cell = below(cells);
            let wrong = if kind == 10 { "." } else { &clean[record].1[(cell + 1) % cells..][..1] };
            label.replace_range(cell..=cell, wrong);
        }
    }
    let is_only_a_label = (7..12).contains(&kind);
    if is_only_a_label && pairs != clean {
        right.clear();
    }
    let text = if !(3..12).contains(&kind) { lines.concat() } else { write(format, size, &pairs) };
    Edited { text, right, is_only_a_label }
}

/// What was read, unless there is a message or a solution that `validate` would find wrong.
fn without_message(reading: Reading) -> Option<Vec<Pair>> {
    let is_right = |(puzzle, label): &Pair| match (puzzle.parse::<Board>(), label.parse::<Board>())
    {
        (Ok(puzzle), Ok(label)) => Rules::new(puzzle.size())
            .and_then(|rules| Variant::new(puzzle, rules))
            .is_ok_and(|puzzle| puzzle.mistake(&label).is_none()),
        (puzzle, _) => puzzle.is_ok() && label.is_empty(),
    };
    let pairs: Vec<_> = reading.records.into_iter().zip(reading.solutions).collect();
    let is_quiet = reading.error.is_none();
    (is_quiet && pairs.iter().all(is_right)).then_some(pairs)
}

#[test]
fn no_single_edit_is_silent() {
    let seeds = std::env::var("PROPTEST_CASES").map_or(EDITS_PER_FORMAT, |it| it.parse().unwrap());
    let mut silent = Vec::new();
    for (stream, &format) in (0..).zip(FORMATS) {
        for (size, seed) in
            [4, 6, 9, 16].into_iter().flat_map(|size| (0..seeds).map(move |seed| (size, seed)))
        {
            let Edited { text, right, is_only_a_label } =
                edit(format, size, &mut Random::new(seed, 100 * stream + size as u64));
            let read = |options| {
                let options = ReadOptions { takes_variants: true, waits: true, ..options };
                without_message(read_source(Source::from_bytes(&*text), &options, 500))
            };
            let puzzles = |pairs: &[Pair]| pairs.iter().map(|it| it.0.clone()).collect::<Vec<_>>();
            let is_checked = read(with_solutions()).is_none_or(|pairs| right.contains(&pairs));
            let is_solved =
                read(ReadOptions::default()).is_none_or(|pairs| match is_only_a_label {
                    true => pairs.len() == 4,
                    false => right.iter().any(|right| puzzles(right) == puzzles(&pairs)),
                });
            if !is_checked || !is_solved {
                silent.push(text.replace('\n', "¶"));
            }
        }
    }
    assert!(silent.is_empty(), "{} silent edits:\n{}", silent.len(), silent.join("\n"));
}
