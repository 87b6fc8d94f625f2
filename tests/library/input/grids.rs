//! Grids of nine rows.

use ninefold::internal::Random;
use ninefold::internal::input::{ReadOptions, Source};

use super::support::*;

fn banded(rows: &str, rule: &str) -> String {
    let rows: Vec<_> = rows.split_inclusive('\n').collect();
    rows.chunks(3).map(<[_]>::concat).collect::<Vec<_>>().join(rule)
}

fn boxes(row: &str) -> String {
    grouped(row, 3, "|")
        .split('|')
        .map(|cells| grouped(cells, 1, " "))
        .collect::<Vec<_>>()
        .join(" | ")
}

pub const STYLES: [fn(&str) -> String; 15] = [
    |puzzle| rows(puzzle, str::to_owned),
    |puzzle| rows(&zeros(puzzle), |row| grouped(row, 1, " ") + " "),
    |puzzle| rows(puzzle, |row| grouped(row, 1, " ").replace('.', "*")),
    |puzzle| rows(puzzle, |row| row.replace('.', "-")),
    |puzzle| rows(&zeros(puzzle), |row| grouped(row, 1, ",") + ","),
    |puzzle| rows(&zeros(puzzle), |row| grouped(row, 1, ".0,") + ".0"),
    |puzzle| rows(&zeros(puzzle), |row| format!("[{}],", grouped(row, 1, ", "))),
    |puzzle| rows(puzzle, |row| grouped(row, 1, ";").replace('.', "")),
    |puzzle| rows(puzzle, |row| grouped(row, 1, "\t").replace('.', "")),
    |puzzle| banded(&rows(puzzle, |row| grouped(row, 3, "|")), "-----------\n"),
    |puzzle| banded(&rows(puzzle, |row| grouped(row, 3, " ")), "\n"),
    |puzzle| {
        let rule = "+-------+-------+-------+\n";
        format!("{rule}{}{rule}", banded(&rows(puzzle, |row| format!("| {} |", boxes(row))), rule))
    },
    |puzzle| {
        let rows =
            rows(puzzle, |row| format!("║ {} ║", boxes(row).replace('|', "│").replace('.', "·")));
        format!("╔═══════╤═══════╗\n{}╚═══════╧═══════╝\n", banded(&rows, "╟───────┼───────╢\n"))
    },
    |puzzle| {
        rows(puzzle, |row| format!("| {} |\n+---+---+", grouped(row, 1, " | ").replace('.', " ")))
    },
    |puzzle| {
        banded(&rows(puzzle, |row| format!("| {} |", boxes(row).replace('.', " "))), "|---|\n")
    },
];

/// `B` with its first, fifth and last rows blank.
fn sparse() -> String {
    format!("{0}{1}{0}{2}{0}", ".".repeat(9), &B[9..36], &B[45..72])
}

fn without_row(grid: &str, digits: &str) -> String {
    let is_kept =
        |line: &&str| line.matches(|it| matches!(it, '1'..='9')).collect::<String>() != digits;
    grid.split_inclusive('\n').filter(is_kept).collect()
}

#[test]
fn every_style_is_read_with_any_gap_between_grids() {
    let sparse = sparse();
    for style in STYLES {
        assert_eq!(records(style(&sparse)), [&*sparse], "{}", style(&sparse));
        let titles = ["Grid 02\n", "Grid 1000000\n", "# next\n", "2\n", "\n03-08-2006\n\n"];
        for gap in ["\n", "\n\n", "=====\n\n"].into_iter().chain(titles) {
            let text = [A, &sparse, B].map(style).join(gap);
            assert_eq!(records(&text), [A, &sparse, B], "{text}");
        }
    }
}

#[test]
fn grids_may_follow_without_a_gap() {
    for style in &STYLES[..11] {
        assert_eq!(records([A, B, A].map(style).concat()), [A, B, A]);
    }
    assert_eq!(read([A, B].map(STYLES[0]).concat()).lines, [1, 10]);
}

#[test]
fn a_missing_row_is_never_borrowed() {
    for style in STYLES {
        for (gap, digits) in ["\n", "Grid 2\n", "2\n"]
            .into_iter()
            .flat_map(|gap| ["6132", "3295", "4125"].map(|it| (gap, it)))
        {
            let text = [style(B), without_row(&style(A), digits), style(B), style(A)].join(gap);
            let records = records(&text);
            assert!(records[1].starts_with("! "), "{text}");
            assert_eq!([&records[..1], &records[2..]].concat(), [B, B, A], "{text}");
        }
    }
    let joined = without_row(&STYLES[0](A), "3295") + &STYLES[0](B);
    let expected = "! 17 rows, expected 9; put an empty line between grids";
    assert_eq!(records(joined), [expected]);
}

#[test]
fn a_missing_band_is_never_borrowed() {
    let two_bands: String = STYLES[9](A).split_inclusive('\n').take(7).collect();
    assert_eq!(records(format!("{two_bands}\n{}", STYLES[9](B))), ["! 6 rows, expected 9", B]);
    let two_bands: String = STYLES[10](A).split_inclusive('\n').take(8).collect();
    assert!(records(two_bands + &STYLES[10](B)).iter().all(|record| record.starts_with("! ")));
}

#[test]
fn a_damaged_row_is_named() {
    for (row, cause) in [
        (".5...81.", "row 2 (line 12) has 8 cells, expected 9"),
        (".5", "row 2 (line 12) has 2 cells, expected 9"),
        (".5...81.77", "row 2 (line 12) has 10 cells, expected 9"),
        (".5..?81.7", "unexpected '?' at r2c5"),
    ] {
        let text = [B, A, B].map(STYLES[0]).join("\n").replace(".5...81.7", row);
        assert_eq!(records(text), [B, &format!("! {cause}"), B]);
    }
    let cut = STYLES[4](A).replace("8,1,0,7,", "8,1,0,");
    assert_eq!(records(cut), ["! row 2 (line 2) has 8 cells, expected 9"]);
    let long = STYLES[7](A).replacen(";6", ";;6", 1);
    assert_eq!(records(long), ["! row 1 (line 1) has 10 cells, expected 9"]);
}

#[test]
fn rows_of_separators_may_part_the_grids_of_a_spreadsheet() {
    let (sheet, spacer, sparse) = (STYLES[7], ";;;;;;;;\n", sparse());
    assert_eq!(records([A, &sparse, B].map(sheet).join(spacer)), [A, &sparse, B]);
    assert_eq!(records([A, B].map(STYLES[4]).join(",,,,,,,,,\n")), [A, B]);
    let text = without_row(&sheet(A), "3295") + spacer + &sheet(B);
    assert_eq!(records(text), ["! 8 rows, expected 9", B]);
}

#[test]
fn labels_and_margins_are_not_cells() {
    let label = |grid: String, labels: &str, glue| -> String {
        labels
            .chars()
            .zip(grid.lines())
            .map(|(label, row)| format!("{label}{glue}{row}\n"))
            .collect()
    };
    let commas = rows(&zeros(A), |row| grouped(row, 1, ","));
    for text in [
        format!("0,1,2,3,4,5,6,7,8\n{commas}"),
        format!(",0,1,2,3,4,5,6,7,8\n{}", label(commas.clone(), "012345678", ",")),
        format!("    1 2 3   4 5 6   7 8 9\n  +---\n{}", label(rows(A, boxes), "ABCDEFGHI", " | ")),
        rows(A, |row| format!(";{}", grouped(row, 1, ";").replace('.', ""))),
        format!("640x480\n{commas}"),
    ] {
        assert_eq!(records(&text), [A], "{text}");
    }
}

#[test]
fn the_progress_in_an_sdk_file_is_not_a_puzzle() {
    let text = format!("#AAuthor\n[Puzzle]\n{}[State]\n{}", STYLES[0](A), STYLES[0](A_SOLVED));
    assert_eq!(records(text), [A]);
}

#[test]
fn candidate_grids_keep_their_marks() {
    let marks = marks();
    let cells: Vec<_> =
        grouped(&marks, 9, " ").replace('.', "").split(' ').map(|it| format!("{it:10}")).collect();
    let row = |cells: &[String]| {
        format!("| {} |\n", cells.chunks(3).map(<[_]>::concat).collect::<Vec<_>>().join("| "))
    };
    let grid = banded(&cells.chunks(9).map(row).collect::<String>(), ":------+------:\n");
    let grid = format!(".------.------.\n{grid}'------'------'\n");
    assert_eq!(records(grid.repeat(2)), [&*marks, &marks]);
    assert_eq!(records(grid.replacen("12356789 ", "*1235-6789a", 1)), [marks]);
    assert_eq!(
        records(grid.replacen("6         ", "", 1)),
        ["! row 1 (line 2) has 8 cells, expected 9"]
    );
}

#[test]
fn grids_of_other_sizes_are_named() {
    for (side, row) in [
        (4, "1 . . 4"),
        (4, "1004"),
        (6, "1 0 0 | 4 6 0"),
        (16, "1 . 12 16 . . 3 . . 10 . . 9 . . 4"),
        (16, "1.C.G..3..A.9..4"),
    ] {
        let text = format!("{row}\n").repeat(side);
        assert_eq!(records(text), [format!("! a {side}x{side} puzzle, {NOT_CLASSIC}")]);
    }
}

#[test]
fn an_empty_line_within_the_only_grid_does_no_harm() {
    for style in STYLES {
        assert_eq!(records(style(A).replacen('\n', "\n \n", 3)), [A], "{}", style(A));
    }
}

#[test]
fn a_field_is_one_cell_however_it_is_written() {
    assert_eq!(records(STYLES[7](A).replace('6', "6E+00")), [A]);
    assert_eq!(
        records(STYLES[7](A).replacen('6', "n/a", 1)),
        ["! unexpected 'n/a' in row 1 (line 1)"]
    );
    assert_eq!(
        records(STYLES[4](A).replacen('6', "", 1)),
        ["! row 1 (line 1) has 8 cells, expected 9"]
    );
    assert_eq!(
        records(format!("Easy;;;;;;;;\n{}Hard;;;;;;;;\n{}", STYLES[7](A), STYLES[7](B))),
        [A, B]
    );
}

#[test]
fn a_file_cut_off_in_the_first_row_of_a_grid_is_reported() {
    for (gap, stump) in [("\n", "53"), ("\n", "53..7.."), ("Grid 2\n", "53..7..")] {
        let records = records(STYLES[0](A) + gap + stump);
        assert!(matches!(&records[..], [a, bad] if a == A && bad.starts_with("! ")), "{records:?}");
    }
}

#[test]
fn the_gap_between_grids_may_be_slighter_than_that_between_bands() {
    assert_eq!(records([A, B, A].map(STYLES[10]).join("=====\n")), [A, B, A]);
}

#[test]
fn a_grid_with_an_unknown_blank_is_not_taken_for_titles() {
    for (blank, glue) in [("o", ""), ("O", " "), ("o", ","), ("○", " ")] {
        let odd = rows(B, |row| grouped(row, 1, glue).replace('.', blank));
        let sound = rows(A, |row| grouped(row, 1, glue));
        let fault = |line| format!("! unexpected '{blank}' in row 1 (line {line})");
        assert_eq!(records([&*sound, &odd, &sound].join("\n")), [A, &fault(11), A]);
        assert_eq!(records([&*odd, &sound].join("\n")), [&fault(1), A]);
    }
    assert_eq!(records([A, B].map(STYLES[0]).join("★★★ 12 ★★★\n")), [A, B]);
}

#[test]
fn a_long_file_gives_the_same_records_in_blocks_as_whole() {
    let random = &mut Random::new(5, 0);
    for (style, round) in STYLES.iter().flat_map(|style| (0..4).map(move |round| (style, round))) {
        let mut text = String::new();
        for number in 0..150 {
            let title = if round == 3 { format!("{}\n", 100 + number) } else { String::new() };
            let grid = style([A, B][number % 2]);
            let mut lines = Vec::from_iter(grid.split_inclusive('\n'));
            let (solution, at) =
                (style([A_SOLVED, B_SOLVED][number % 2]), random.below(lines.len()));
            match random.below(if number < 40 { 1 } else { 60 }) {
                1 => drop(lines.remove(at)),
                2 => lines.insert(at, lines[at]),
                3 => lines.insert(at, "\n"),
                4 => lines.extend(["\n", &solution]),
                5 => lines.insert(0, "# killer\n"),
                _ => {}
            }
            text += &format!("{title}{}\n", lines.concat());
        }
        let options = ReadOptions { waits: true, ..with_solutions() };
        let [whole, blocks @ ..] = [1 << 18, 500, 1100, 3000]
            .map(|size| read_source(Source::from_bytes(&*text), &options, size));
        assert!(whole.records.len() > 10 && blocks.iter().all(|it| *it == whole), "{text}");
    }
}
