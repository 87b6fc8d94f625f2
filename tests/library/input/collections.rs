//! Other people's files.

use std::path::PathBuf;

use ninefold::internal::input::{ReadOptions, Source};
use ninefold::{Candidates, Goal, Grid, Reader, Solver, Status};

use super::support::{Reading, read_source, with_solutions};

fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../shared/data", name].iter().collect()
}

/// Reads a file mapped and unmapped, which must agree.
fn read(name: &str) -> Reading {
    let mapped = read_source(Source::Path(path(name)), &with_solutions(), 1 << 18);
    let options = ReadOptions { no_mmap: true, ..with_solutions() };
    assert!(mapped == read_source(Source::Path(path(name)), &options, 1000), "{name}");
    assert_eq!(mapped.error, None);
    mapped
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_listed_file_gives_its_puzzles() {
    let table = std::fs::read_to_string(path("formats/expected.tsv")).unwrap();
    let (mut solver, mut outcomes) = (Solver::new(), Vec::new());
    for row in table.lines().skip(1) {
        let [name, count, unique, first, last] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}");
        };
        let Reading { records, solutions, error, .. } = read(&format!("formats/{name}"));
        assert_eq!(error, None, "{name}");
        assert_eq!(records.len().to_string(), count, "{name}");
        assert_eq!([&records[0], &records[records.len() - 1]], [first, last], "{name}");
        let puzzles: Vec<Grid> = records.iter().map(|text| text.parse().expect(name)).collect();
        for (puzzle, solution) in puzzles.iter().zip(solutions).filter(|(_, it)| !it.is_empty()) {
            assert!(solution.parse::<Grid>().unwrap().solves(puzzle), "{name}");
        }
        solver.solve_batch(&puzzles, Goal::Uniqueness, &mut outcomes);
        let found = outcomes.iter().filter(|outcome| outcome.status() == Status::Unique).count();
        assert_eq!(found.to_string(), unique, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn solution_columns_are_found() {
    for name in [
        "formats/json_givens_string.json",
        "formats/kaggle_9m_first100_pandas_index.csv",
        "formats/kaggle_9m_first_rows_noheader.csv",
        "formats/puzzle_semicolon_solution.csv",
        "formats/qqwing_csv_solution_time.csv",
        "bench/kaggle_1m_first20k.csv",
    ] {
        let reading = read(name);
        assert!(
            reading.has_solutions && reading.solutions.iter().take(28).all(|it| it.len() == 81),
            "{name}"
        );
    }
    assert!(!read("formats/qqwing_csv_stats.csv").has_solutions);
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_benchmark_files_hold_only_puzzles() {
    for (name, count) in [
        ("17_clue.txt", 49_158),
        ("top1465.txt", 1465),
        ("hardest_11plus.txt", 48_766),
        ("hardest_1106.txt", 375),
        ("serg_benchmark.txt", 10_000),
        ("kaggle_1m_first20k.csv", 20_000),
        ("typical.txt", 21_375),
    ] {
        let reader = Reader::open(path(&format!("bench/{name}"))).unwrap();
        let puzzles: Vec<_> = reader.map(|record| record.unwrap().puzzle().expect(name)).collect();
        assert_eq!(puzzles.len(), count, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn spoilt_files_are_diagnosed() {
    let all_say = |name, count, cause| {
        let records = read(name).records;
        assert_eq!(
            records.iter().filter(|record| record.contains(cause)).count(),
            count,
            "{records:?}"
        );
        assert_eq!(records.len(), count);
    };
    all_say(
        "formats/kaggle_mangled_by_excel.csv",
        99,
        "a spreadsheet turned the digits into a number",
    );
    all_say("formats/9x9_csv_empty_fields.csv", 1, "(line 2) has 8 cells");
    all_say("formats/16x16_lines_easy.txt", 4, "16x16");
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_board_of_the_hard_cases_is_accounted_for() {
    // For each record: `p` for a puzzle, `s` for one with its solution, `w` for one with a wrong
    // solution, and `!` if it is malformed. Then a word of some message.
    for (name, expected, word) in [
        ("label_first_empty.csv", "pw", ""),
        ("solution_first_zero.csv", "ww", ""),
        ("solution_with_blank.txt", "sw", ""),
        ("json_pairs.json", "ww", ""),
        ("pandas_split.json", "wws", ""),
        ("pandas_default.json", "wws", ""),
        ("lost_newline_pairs.csv", "s!s", "newline"),
        ("lost_newline_labelled.txt", "p!p", "newline"),
        ("two_a_line.txt", "p!!", "second puzzle"),
        ("swapped_header.csv", "ssss", ""),
        ("first_row_cut.csv", "!ppp", "24 cells"),
        ("ditto_quotes.csv", "p!p", "quoted field"),
        ("hash_names.csv", "ppp", ""),
        ("first_line_split.jsonl", "!!sss", "JSON"),
        ("second_board.json", "!", "spare"),
        ("side_array.json", "ppp", ""),
        ("chat.jsonl", "ss", ""),
        ("listing_null.js", "ss", ""),
        ("listing_inline.txt", "pp", ""),
        ("listing_numpy.txt", "p", ""),
        ("listing_comments.txt", "p", ""),
        ("minus_one_blanks.txt", "p", ""),
        ("list_rows.yaml", "s", ""),
        ("note_after_grid.txt", "pp", ""),
        ("judge_end.txt", "pp", ""),
        ("numbers_27_a_line.txt", "p", ""),
        ("app_export.opensudoku", "ppp", ""),
        ("cell_list.txt", "", "list of cells"),
        ("cell_list.json", "", "list of cells"),
        ("clue_patterns.txt", "", "pattern"),
        ("clauses.cnf", "", "no puzzle found"),
        ("variant_diagonal.txt", "!!", "diagonal"),
        ("variant_jigsaw.txt", "!!", "jigsaw"),
        ("variant_thermo.json", "!", "thermo"),
        ("size_4x4.txt", "!", "4x4"),
        ("size_6x6.txt", "!", "6x6"),
        ("size_16x16_letters.txt", "!", "16x16"),
        ("size_16x16_block.json", "!", "16x16"),
        #[cfg(feature = "parquet")]
        ("brotli_elsewhere.parquet", &"p".repeat(300), ""),
    ] {
        let source = Source::Path(path(&format!("cases/{name}")));
        let Reading { records, solutions, error, .. } = read_source(source, &with_solutions(), 100);
        let sign =
            |(puzzle, label): (&String, &String)| match (puzzle.parse(), label.parse::<Grid>()) {
                (Err(_), _) => '!',
                _ if label.is_empty() => 'p',
                (Ok(puzzle), Ok(label)) if label.solves(&puzzle) => 's',
                _ => 'w',
            };
        assert_eq!(
            records.iter().zip(&solutions).map(sign).collect::<String>(),
            expected,
            "{name}"
        );
        let faults = records.into_iter().filter(|record| record.starts_with('!'));
        let messages: String = faults.chain(error).collect();
        assert!(
            messages.contains(word) && messages.is_empty() == word.is_empty(),
            "{name}: {messages}"
        );
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_hodoku_library_gives_its_positions() {
    let status =
        |marks: &String| Solver::new().solve(&marks.parse::<Candidates>().unwrap()).status();
    assert_eq!(status(&read("cases/hodoku_placed.txt").records[0]), Status::Unique);
    assert_eq!(status(&read("cases/hodoku_struck_out.txt").records[0]), Status::Unsolvable);
    let library = read("techniques/reglib-1.3.txt").records;
    assert_eq!(library.iter().filter(|marks| status(marks) != Status::Unsolvable).count(), 1112);
}

#[test]
#[ignore = "needs ../shared/data"]
fn pencil_marks_are_kept() {
    for (name, count, start) in [
        ("candidates_sudopedia_hodoku.txt", 1, "1...5.7.9.2.........3......"),
        ("candidates_bang_borders.txt", 1, "12.....8..2...6.89..3......"),
        ("sukaku_729_states.txt", 3, "1.........2............6.89"),
    ] {
        let records = read(&format!("formats/{name}")).records;
        assert_eq!((records.len(), &records[0][..27]), (count, start), "{name}");
        for marks in records {
            let marks: Candidates = marks.parse().unwrap();
            assert_eq!(Solver::new().solve(&marks).status(), Status::Unique, "{name}");
        }
    }
}
