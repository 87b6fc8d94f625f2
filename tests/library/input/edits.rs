//! One edit to a clean file: then either the result is right, or there is a message.

use ninefold::internal::Random;
use ninefold::internal::input::{ReadOptions, Source};
use ninefold::{Grid, Transform};

use super::support::*;

const EDITS_PER_FORMAT: u64 = 150;

/// A puzzle, and its solution or nothing.
type Pair = (String, String);

/// What stands before the records, a record, what is between two, and what is after the last. In a
/// record `@` is the puzzle, `$` its solution and `%` its number. `<` and `>` enclose what stands
/// between two columns.
type Layout = (&'static str, &'static str, &'static str, &'static str);

/// How the cells of a board are written.
type Dress = fn(&str) -> String;

const PLAIN: Dress = str::to_owned;
const COMMAS: Dress = |cells| grouped(&zeros(cells), 1, ",");
const SPACES: Dress = |cells| grouped(&zeros(cells), 1, " ");
const ROWS: Dress = |cells| grouped(cells, 9, "\n");
const SHEET: Dress = |cells| rows(cells, COMMAS);
const BOXED: Dress = |cells| rows(cells, |row| format!("| {} |", grouped(row, 3, " | ")));
const WRAPPED: Dress = |cells| grouped(&SPACES(cells), 54, "\n");
const ARRAY: Dress = |cells| format!("[{}]", COMMAS(cells));
const NESTED: Dress = |cells| format!("[{}]", rows(cells, ARRAY).trim().replace('\n', ",\n"));

const FORMATS: &[(Layout, Dress)] = &[
    (("", "@\n", "", ""), PLAIN),
    (("4\n", "@\n", "", ""), zeros),
    (("# Weekly\n", "@\n", "# next\n", ""), PLAIN),
    (("", "@ easy\n", "", ""), PLAIN),
    (("", "00a%f3b7 @  1.2\n", "", ""), zeros),
    (("", "@ $\n", "", ""), PLAIN),
    (("", "@,$\n", "", ""), zeros),
    (("", "%,@,$\n", "", ""), PLAIN),
    (("", "@:1:$\n", "", ""), PLAIN),
    (("", "@\n", "", ""), COMMAS),
    (("", "@\n", "", ""), SPACES),
    (("puzzle\n", "@\n", "", ""), PLAIN),
    (("quizzes,solutions\n", "@,$\n", "", ""), zeros),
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
    (("<opensudoku>\n", "<game data=\"@\" solution=\"$\"/>\n", "", "</opensudoku>\n"), zeros),
    (("", "@\n", "", ""), ROWS),
    (("", "@\n", "\n", ""), ROWS),
    (("", "Grid 0%\n@\n", "", ""), |cells| ROWS(&zeros(cells))),
    (("", "@", "\n", ""), SHEET),
    (("", "@", "\n", ""), BOXED),
    (("", "@\n", "\n", ""), WRAPPED),
    (("", "board = @\nsolution = $\n", "\n", ""), NESTED),
];

fn write(((before, record, between, after), dress): (Layout, Dress), pairs: &[Pair]) -> String {
    let column = |record: &str| {
        let fill = |(number, (puzzle, solution)): (usize, &Pair)| {
            let record = record.replace('%', &number.to_string());
            record.replace('@', &dress(puzzle)).replace('$', &dress(solution))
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

fn edit(format: (Layout, Dress), random: &mut Random) -> Edited {
    let has_labels = format.0.1.contains('$');
    let mut below = |limit: usize| random.below(limit);
    let mut pair = || {
        let transform = Transform::random(below(1 << 20) as u64, 0);
        let disguise = |grid: &str| transform.apply(&grid.parse().unwrap()).to_string();
        (disguise(A), if has_labels { disguise(A_SOLVED) } else { String::new() })
    };
    let clean = vec![pair(), pair(), pair(), pair()];
    let (mut pairs, mut right) = (clean.clone(), vec![clean.clone()]);
    let mut lines: Vec<_> = write(format, &clean).split_inclusive('\n').map(String::from).collect();
    let (line, record) = (below(lines.len()), below(pairs.len()));
    let (puzzle, label) = &mut pairs[record];
    let kind = below(if has_labels { 12 } else { 5 });
    match kind {
        0 => {
            let lost = lines.remove(line);
            let is_lost = |board: &String| !board.is_empty() && lost.contains(&format.1(board));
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
            puzzle.truncate(7 + below(74));
            right.clear();
        }
        5 => std::mem::swap(puzzle, label),
        6 => {
            label.clear();
            right[0][record].1.clear();
        }
        7 => label.truncate(1 + below(80)),
        8 => *label = "0".repeat([1, 81][below(2)]),
        9 => *label = clean[(record + 1) % clean.len()].1.clone(),
        _ => {
            let cell = below(81);
            let wrong = if kind == 10 { "." } else { &clean[record].1[(cell + 1) % 81..][..1] };
            label.replace_range(cell..=cell, wrong);
        }
    }
    let is_only_a_label = kind >= 7;
    if is_only_a_label && pairs != clean {
        right.clear();
    }
    let text = if kind < 3 { lines.concat() } else { write(format, &pairs) };
    Edited { text, right, is_only_a_label }
}

/// What was read, unless there is a message or a solution that `validate` would find wrong.
fn without_message(reading: Reading) -> Option<Vec<Pair>> {
    let is_right = |(puzzle, label): &Pair| match (puzzle.parse::<Grid>(), label.parse::<Grid>()) {
        (Ok(puzzle), Ok(label)) => label.solves(&puzzle),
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
        for seed in 0..seeds {
            let Edited { text, right, is_only_a_label } =
                edit(format, &mut Random::new(seed, stream));
            let read =
                |options| without_message(read_source(Source::from_bytes(&*text), &options, 500));
            let puzzles = |pairs: &[Pair]| pairs.iter().map(|it| it.0.clone()).collect::<Vec<_>>();
            let is_checked = read(with_solutions()).is_none_or(|pairs| right.contains(&pairs));
            let is_solved =
                read(ReadOptions::default()).is_none_or(|pairs| match is_only_a_label {
                    true => pairs.len() == 4,
                    false => right.iter().any(|right| puzzles(right) == puzzles(&pairs)),
                });
            if !is_checked || !is_solved {
                silent.push(text);
            }
        }
    }
    assert!(silent.is_empty(), "{} silent edits:\n{}", silent.len(), silent.join("\n\n"));
}
