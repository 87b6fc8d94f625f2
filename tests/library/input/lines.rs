//! One puzzle a line.

use ninefold::internal::input::{InputFormat, ReadOptions, Source, parse_puzzle};

use super::support::*;

#[test]
fn every_blank_is_read() {
    for blank in ["0", ".", "_", "-", "*", "x", "X", "·", "?"] {
        assert_eq!(records(format!("{A}\n{B}\n").replace('.', blank)), [A, B], "{blank}");
    }
    assert_eq!(records(format!("{A}\n{}\n{}", zeros(B), A.replace('.', "-"))), [A, B, A]);
}

#[test]
fn text_around_a_puzzle_is_passed_over() {
    let hash = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08";
    for pattern in [
        "@ #Medium",
        "@\t# from a friend",
        "@#1",
        "@ ED=7.2/1.5/1.5",
        "@ 126732",
        "@;easy;1.2",
        "  @  ",
        "\t@",
        "12. @",
        "12) @",
        "#12 @",
        "- @",
        "[1] \"@\"",
        "\"@\",",
        "'@",
        "=\"@\"",
        "0000183b305c @  1.2",
        "Puzzle 7: @",
        "https://example.org/?p=@",
        "\x1b[1m@\x1b[0m",
        &format!("{hash} @"),
        "@, \"an open quote",
        "@ caf\u{e9}",
    ] {
        let text = [A, B].map(|puzzle| pattern.replace('@', puzzle)).join("\n");
        assert_eq!(records(text), [A, B], "{pattern}");
    }
}

#[test]
fn titles_comments_and_rules_are_not_records() {
    let comment = "#".repeat(81);
    let text = format!(
        "My puzzles\n2024-01-05\n{comment}\n```\n{A}\n\n  \n-----\n// two\n# more\n{B}\n```\n\x1a"
    );
    assert_eq!(records(&text), [A, B]);
    assert_eq!(read(&text).lines, [5, 11]);
    assert_eq!(records(format!("Puzzle 1\n{A}\nPuzzle 2\n{B}\n")), [A, B]);
}

#[test]
fn every_line_ending_counts_alike() {
    for ending in ["\n", "\r\n", "\r"] {
        let reading = read(["# title", A, "", B, A].join(ending));
        assert_eq!(
            (reading.records, reading.lines),
            (vec![A.into(), B.into(), A.into()], vec![2, 4, 5])
        );
    }
    assert_eq!(records(format!("{A}\n{B} note\r{A}\r\n{B}")), [A, B, A, B]);
}

#[test]
fn a_wrong_count_fails() {
    assert_eq!(records(format!("2\n{A}\n{B}\n")), [A, B]);
    assert!(error(zeros(&format!("3\n{A}\n{B}\n"))).contains("the count says 3"));
    let error = error(format!("10000000\n{A}\n{B}\n"));
    assert!(error.starts_with(":1: the count says 10000000 puzzles, but there are 2"), "{error}");
}

#[test]
fn full_width_digits_are_digits() {
    let widen = |symbol| char::from_u32(symbol as u32 + 0xfee0).unwrap();
    assert_eq!(records(zeros(A).chars().map(widen).collect::<String>()), [A]);
}

#[test]
fn a_puzzle_may_be_spread_over_words() {
    for (width, glue) in
        [(1, " "), (1, ","), (1, ", "), (1, "\t"), (3, " "), (9, "/"), (9, "|"), (27, " ")]
    {
        for prefix in ["", "easy ", "1. "] {
            let line = |puzzle: &str| format!("{prefix}{}\n", grouped(puzzle, width, glue));
            assert_eq!(records(line(A) + &line(&zeros(B))), [A, B], "{prefix:?} {width} {glue:?}");
        }
    }
    assert_eq!(records(grouped(A, 1, ",").replace('.', "")), [A]);
    let saved = |digit| format!("{digit}.000000000000000000e+00 ");
    assert_eq!(records(zeros(A).chars().map(saved).collect::<String>()), [A]);
    let reading = read(grouped(&format!("{A_SOLVED}{}", zeros(A)), 1, ","));
    assert_eq!((reading.records, reading.solutions), (vec![A.into()], vec![A_SOLVED.into()]));
}

#[test]
fn a_damaged_line_is_reported_wherever_it_stands() {
    let short = &A[..80];
    for (line, cause) in [
        (short.to_owned(), "80 cells, expected 81"),
        (format!("{A}5"), "82 cells, expected 81"),
        (format!("{A}{B}"), "162 cells, expected 81; a newline may be lost"),
        (A[..12].to_owned(), "12 cells, expected 81"),
        (zeros(&A[..80]), "80 cells, expected 81"),
        (zeros(&B[..80]), "80 cells, expected 81"),
        (A.replacen('3', "?", 1), "unexpected '?' at r1c5"),
        (A.replacen('.', "#", 1), "80 cells, expected 81"),
        (A.replacen('.', "%", 1), "unexpected '%' at r1c1"),
        (A.replacen('3', "é", 1), "unexpected 'é' at r1c5"),
        (A.replacen('3', "\0", 1), "unexpected '\\0' at r1c5"),
        (A.replacen('9', " ", 1), "unexpected ' ' at r4c3"),
        (format!("{short} 5"), "80 cells, expected 81"),
        (format!("1. {}", &A[..79]), "79 cells, expected 81"),
        (format!("{short} {B}"), "80 cells, expected 81"),
        (format!("{short} {A_SOLVED}"), "80 cells, expected 81"),
        (grouped(&zeros(short), 1, " "), "80 cells, expected 81"),
        (
            grouped(&zeros(short), 1, ",") + ",",
            "r9c9 is empty, though other blanks are written out",
        ),
        (
            grouped(&zeros(A), 1, ",").replacen('6', "", 1),
            "r1c2 is empty, though other blanks are written out",
        ),
        (grouped(&zeros(A), 1, " ").replacen('9', "19", 1), "unexpected '19' at r4c3"),
        (
            zeros(A)[1..].to_owned(),
            "80 cells, expected 81; leading zeros seem to be stripped, as from a number",
        ),
        (
            "1..4.4....2.3..1".to_owned(),
            "a 4x4 puzzle, expected 9x9; to mix sizes, give each record a `size`",
        ),
        (
            "1A.G".repeat(64),
            "a 16x16 puzzle, expected 9x9; to mix sizes, give each record a `size`",
        ),
    ] {
        let fault = format!("! {cause}");
        assert_eq!(
            records(format!("{line}\n{B}\n{line}\n{A}\n{line}")),
            [&fault, B, &fault, A, &fault]
        );
    }
}

#[test]
fn text_among_puzzles_is_reported() {
    assert_eq!(records(format!("{A}\nnot a puzzle\n{B}")), [A, "! text, expected 81 cells", B]);
}

#[test]
fn quotes_that_pair_up_by_chance_hide_nothing() {
    assert_eq!(records(format!("{A},easy\n{B},\"hard\n{A},12\"\n{B},")), [A, B, A, B]);
    assert_eq!(records(format!("{A},\"two\nlines\"\n{B},x")), [A, B]);
}

#[test]
fn a_solution_is_never_the_puzzle() {
    let reading =
        read(format!("{A_SOLVED} {A}\n{B} {B_SOLVED}\n{A_SOLVED}\n{A} {}", &A_SOLVED[1..]));
    assert_eq!(reading.records, [A, B, "! a solution without its puzzle", A]);
    assert_eq!(reading.solutions, [A_SOLVED, B_SOLVED, "", "! 80 cells, expected 81"]);
    assert_eq!(records(format!("{A_SOLVED}\n{B_SOLVED} done\n{A}")), [A_SOLVED, B_SOLVED, A]);
}

#[test]
fn a_second_puzzle_on_the_line_fails_unless_a_column_is_chosen() {
    let text = format!("{A} {B}\n");
    assert!(read(&text).records[0].contains("--puzzle-column"));
    let reading =
        read_with(text, &ReadOptions { puzzle_column: Some("2".into()), ..ReadOptions::default() });
    assert_eq!((reading.records, reading.error), (vec![B.into()], None));
}

#[test]
fn pencil_marks_take_729_characters() {
    let marks = marks();
    let givens = marks.replacen("123.", "1234", 1);
    assert_eq!(
        records(format!("{marks} note\n{}\n{A}", zeros(&marks))),
        [&*marks, &marks, &givens]
    );
    assert_eq!(records(format!("{marks}\n{}", &marks[..728]))[1], "! 728 cells, expected 729");
    assert_eq!(records(format!("{A}\n{marks}")), [givens, marks]);
}

#[test]
fn an_input_without_a_puzzle_is_an_error() {
    for text in ["", "\n\n", "\u{feff}"] {
        assert_eq!(error(text), ": no puzzle found: the input is empty");
    }
    for text in ["# only a comment\n", "Dear diary,\ntoday it rained.\n", "3\n", "Puzzle: none\n"] {
        let first = text.lines().next().unwrap();
        assert_eq!(error(text), format!(": no puzzle found; the first line is {first:?}"));
    }
}

#[test]
fn the_format_can_be_forced() {
    let text = format!("{A}\n{}", rows(B, str::to_owned));
    assert_eq!(records(&text), [A, B]);
    let options = ReadOptions { format: Some(InputFormat::Line), ..ReadOptions::default() };
    assert_eq!(read_with(text, &options).records[..2], [A, "! 9 cells, expected 81"]);
}

#[test]
fn one_puzzle_is_read_in_any_form() {
    let nested = format!(
        "[[{}]]",
        grouped(&zeros(A), 9, "|")
            .split('|')
            .map(|row| grouped(row, 1, ","))
            .collect::<Vec<_>>()
            .join("],[")
    );
    for text in
        [format!(" {A}\n"), grouped(A, 9, " "), rows(A, |row| grouped(row, 3, " | ")), nested]
    {
        assert_eq!(parse_puzzle(text.as_bytes()).unwrap().givens().to_string(), A, "{text}");
    }
    let ragged = rows(A, str::to_owned).replacen("2.\n.", "2\n..", 1);
    assert_eq!(
        parse_puzzle(ragged.as_bytes()).unwrap_err().to_string(),
        "row 1 (line 1) has 8 cells, expected 9"
    );
    assert_eq!(
        parse_puzzle(format!("{A} {B}").as_bytes()).unwrap_err().to_string(),
        "a second puzzle in the record; a newline may be lost, or else choose one with --puzzle-column"
    );
}

#[test]
fn an_argument_is_a_typed_puzzle_even_if_mistyped() {
    let read =
        |text: &str| read_source(Source::from_argument(text.as_ref()), &ReadOptions::default(), 1);
    assert_eq!(read(A).records, [A]);
    assert_eq!(read(&A.replacen('3', "e", 1)).records, ["! unexpected 'e' at r1c5"]);
    assert_eq!(read("12345").records, ["! 5 cells, expected 81"]);
    for name in ["puzzles.txt", "2024-01-05.csv", "../../2024/0001.txt"] {
        assert!(read(name).error.unwrap().starts_with(name));
    }
}
