//! Boards as programs, their listings and their exports write them.

use super::support::*;

/// Nine rows of `A`, each between `open` and `close`, with `blank` for a blank.
fn listing(open: &str, blank: &str, close: &str) -> String {
    rows(A, |row| format!("{open}{}{close}", grouped(row, 1, ", ").replace('.', blank)))
}

#[test]
fn a_board_is_found_in_a_listing() {
    check(&[
        ("board = <A;>\n\nb2 = np.array(<B;>, dtype=int)\n", "A B"),
        ("x = <A;>;\nconst solution = <b;>;\n", "Ab"),
        ("let grid: [[u8; 9]; 9] = <A;>;\n", "A"),
        ("problem(1, <A;>).\n", "A"),
        (
            &format!(
                "grid:\n{}",
                zeros(A).chars().map(|it| format!("- {it}\n")).collect::<String>()
            ),
            "A",
        ),
        (&grouped(A, 27, "\n"), "A"),
        ("\"<A/>\"\n", "A"),
        ("tensor(<A;>)\n", "A"),
        (
            &fill("int grid[9][9] = <A;>;\n")
                .replace('[', "{")
                .replace(']', "}")
                .replace("{9}", "[9]"),
            "A",
        ),
        (&fill("int grid[9][9] = <A;>;\n").replace("\n ", ""), "A"),
        (&format!("grid = [\n{}]\n", listing("  [", "None", "], #row")), "A"),
        (&format!("int[][] g = {{\n{}}};\n", listing("{", "-1", "}, /* row 1 */")), "A"),
        (&format!("grid:\n{}", listing("  - [", "null", "]")), "A"),
        (&format!("rows = [\n{}]\n", rows(A, |row| format!("  \"{row}\",// next"))), "A"),
        (&format!("grid:\n{}", rows(A, |row| format!("  - {row}"))), "A"),
        (&listing("Row 1: ", "0", ""), "A"),
        (&listing("", "-1", "").replace('\n', ", "), "A"),
        (&format!("[{}]", listing("[", "NaN", "],")), "A"),
        (&listing("", "-1", "").replacen('6', "0", 1), "!empty"),
        ("<A/> (checked)\n\nseed = 123456789\n0.0012345 seconds\n<B/>\n", "A B"),
        ("<A>\n<B>\nend\n", "A B"),
    ]);
}

#[test]
fn numbers_may_be_wrapped_in_any_way() {
    for width in (1..=72).filter(|width| *width != 9) {
        let wrap = |puzzle: &str| {
            let lines = grouped(&zeros(puzzle), width, "\n");
            lines.lines().map(|line| grouped(line, 1, " ") + "\n").collect::<String>()
        };
        check(&[
            (&wrap(A), "A"),
            (&(wrap(A) + &wrap(B)), "A B"),
            (&format!("First\n{}\n{}\n{}", wrap(A), wrap(&A[1..]), wrap(B)), "A !row B"),
        ]);
    }
    let lines = grouped(&grouped(&zeros(A), 1, ", "), 66, "\n  ");
    check(&[(&format!("array([{lines}])\n"), "A"), (&format!("1\n{lines}\n"), "A")]);
}

#[test]
fn hodoku_marks_placed_digits_and_struck_out_candidates() {
    let placed = A.replacen("61", "+6+1", 1);
    check(&[(&format!("{placed}\n<B>\n"), "A B"), (":0000:x:<A>:4x1::\n", "!struck-out")]);
    assert_eq!(records(format!(":0100:4:{placed}:411:::\n")), [marks()]);
}

#[test]
fn an_export_of_opensudoku_gives_the_givens() {
    let cell = |(given, played)| {
        if given == '.' { format!("{played}|-|1|") } else { format!("{given}|-|0|") }
    };
    let cells: String = A.chars().zip(A_SOLVED.chars()).map(cell).collect();
    check(&[(&format!("<game data=\"version: 1&#10;{cells}\"/>"), "A")]);
}

#[test]
fn what_is_not_read_is_named() {
    let clues = || A.chars().enumerate().filter(|(_, digit)| *digit != '.').take(27);
    let list = |pattern: &str| {
        let cell = |(at, digit): (usize, char)| {
            let text = pattern.replace('R', &(at / 9 + 1).to_string());
            text.replace('C', &(at % 9 + 1).to_string()).replace('D', &digit.to_string())
        };
        clues().map(cell).collect::<String>()
    };
    let pattern = A.replace(|symbol: char| symbol.is_ascii_digit(), "x");
    check(&[
        (&list("R C D\n"), "?list"),
        (&format!("row,col,value\n{}", list("R,C,D\n")), "?list"),
        (&list("rRcC=D\n"), "?list"),
        (&format!("[{}]", list("[R,C,D],")), "?list"),
        (&format!("[\n{}]", list("{\"row\":R,\"col\":C,\"digit\":D},\n")), "?list"),
        (&format!("{pattern}\n<A>\n"), "!pattern A"),
        (&grouped(&pattern, 9, "\n"), "!pattern"),
        ("_ _ _ _\n4 _ _ 1\n3 _ _ _\n_ 1 4 _\n", "!4x4"),
    ]);
}
