use ninefold::internal::input::{ReadOptions, VariantOptions};

use crate::input::support::{A, A_SOLVED, Reading, grouped, read_with};

const FOUR: &str = "1..4.4....2.3..1";
const SOLVED: &str = "1234241341233241";
const SIX: &str = "1..4....6..2.3..6.......3..6....5..3";
const MAP: &str = "1112312233423444";

fn read_as(text: &str, variant: VariantOptions) -> Reading {
    read_with(
        text,
        &ReadOptions { solutions: true, takes_variants: true, variant, ..Default::default() },
    )
}

/// Each record with its solution after a `>`, and then any error.
fn read(text: &str) -> Vec<String> {
    let Reading { records, solutions, error, .. } = read_as(text, VariantOptions::default());
    let join = |(puzzle, label): (String, String)| {
        if label.is_empty() { puzzle } else { format!("{puzzle}>{label}") }
    };
    records.into_iter().zip(solutions).map(join).chain(error).collect()
}

/// A 16x16 puzzle in which every digit is given, as values with 0 for a blank.
fn sixteen() -> Vec<usize> {
    let value = |cell: usize| (cell / 16 * 4 + cell / 64 + cell) % 16 + 1;
    (0..256).map(|cell| if cell % 3 == 1 { 0 } else { value(cell) }).collect()
}

fn spelled(symbols: &str) -> String {
    sixteen().iter().map(|&value| symbols.chars().nth(value).unwrap()).collect()
}

#[test]
fn a_puzzle_is_the_same_in_every_format() {
    for (size, puzzle) in [
        (4, FOUR.to_owned()),
        (6, SIX.into()),
        (8, "1.......".to_owned() + &"..2.....".repeat(7)),
        (16, spelled(".123456789ABCDEFG")),
    ] {
        let (zeros, rows) = (puzzle.replace('.', "0"), grouped(&puzzle, size, "\n"));
        let number = |cell: char| cell.to_digit(36).unwrap_or(0).to_string();
        let each_row = |glue: &str, ends: [&str; 2]| {
            let row = |row: &str| {
                format!(
                    "{}{}{}",
                    ends[0],
                    Vec::from_iter(row.chars().map(String::from)).join(glue),
                    ends[1]
                )
            };
            Vec::from_iter(rows.lines().map(row)).join("\n")
        };
        let mut texts = vec![
            format!("{puzzle}\n{puzzle}"),
            format!("\u{feff}# a comment\r\n{zeros}\r\n\r\n{zeros}\r\n"),
            format!("Puzzle 1\n{puzzle}\nPuzzle 2\n{puzzle}\n"),
            format!("7 {puzzle} easy\n8 {puzzle} hard\n"),
            format!("id;grid\n1;{zeros}\n2;\"{puzzle}\"\n"),
            format!("id,puzzle\n1,\"{rows}\"\n2,\"{rows}\"\n"),
            format!("{rows}\n\n{rows}\n"),
            format!("{rows}\n{rows}\n"),
            format!("{size}\n{rows}\n\n{rows}\n"),
            format!("Grid 1\n{0}\nGrid 2\n{0}\n", each_row(" ", ["| ", " |"])),
            format!("{size}\n{0}\n{size}\n{0}\n", each_row(" ", ["", ""]).replace('.', "_")),
            format!("{0}\n\n{0}\n", each_row(",", ["", ""]).replace('.', "")),
            format!("{{\"id\":1,\"board\":\"{puzzle}\"}}\n{{\"id\":2,\"board\":\"{zeros}\"}}\n"),
            format!("[{{\"puzzle\":{0:?}}},\n{{\"puzzle\":{0:?}}}]", Vec::from_iter(rows.lines())),
        ];
        if size < 10 {
            let nested =
                format!("[{}]", each_row(",", ["[", "]"]).replace('\n', ",").replace('.', "0"));
            let flat = Vec::from_iter(puzzle.chars().map(number)).join(", ");
            texts.extend([
                format!("{{\"puzzles\":[{nested},{nested}]}}"),
                format!("{{\"grid\":[{flat}]}}\n{{\"grid\":[{flat}]}}\n"),
                format!("puzzle\tid\n{nested}\t1\n{nested}\t2\n"),
                format!("{flat}\n{flat}\n"),
            ]);
        }
        for text in texts {
            assert_eq!(read(&text), [&puzzle[..]; 2], "{text}");
        }
    }
}

#[test]
fn solutions_are_paired() {
    let grids = format!("{}\n\n{}\n", grouped(FOUR, 4, "\n"), grouped(SOLVED, 4, "\n"));
    for text in [
        format!("{FOUR} {SOLVED}"),
        format!("{SOLVED},{FOUR}"),
        format!("Puzzle,Solution\n{FOUR},{SOLVED}"),
        format!("a,b\n{FOUR},{SOLVED}"),
        format!("{{\"input\":\"{FOUR}\",\"target\":\"{SOLVED}\"}}"),
        format!("{FOUR}\n{SOLVED}"),
        grids,
    ] {
        assert_eq!(read(&text), [format!("{FOUR}>{SOLVED}")], "{text}");
    }
}

#[test]
fn boards_are_written_back_in_their_own_symbols() {
    let numbers = sixteen().into_iter().map(|it| if it == 0 { ".".into() } else { it.to_string() });
    let numbers = Vec::from_iter(numbers).join(" ");
    let lettered = [".0123456789ABCDEF", ".ABCDEFGHIJKLMNOP", ".123456789abcdefg"].map(spelled);
    for text in lettered.into_iter().chain([numbers]) {
        assert_eq!(read(&text), [&text[..]]);
        assert_eq!(
            Vec::from_iter(
                text.parse::<ninefold::Board>().unwrap().values().iter().map(|&it| usize::from(it))
            ),
            sixteen()
        );
    }
    let (mixed, untold) = (spelled(".0123456789ABCDEG"), spelled(".123456789ABCDEF."));
    assert!(
        read(&format!("puzzle\n{}\n{mixed}", spelled(".123456789ABCDEFG")))[1]
            .contains("--symbols")
    );
    assert_eq!(read(&untold), [untold]);
    let symbols = Some("WXYZ".parse().unwrap());
    assert_eq!(
        read_as("W..Z.Z....X.Y..W", VariantOptions { symbols, ..Default::default() }).records,
        ["W..Z.Z....X.Y..W"]
    );
}

#[test]
fn rules_are_read_from_columns_keys_and_lines() {
    let expected = [format!("{FOUR}|{MAP}|diagonal;anti-knight|5=r1c1+r1c4")];
    for text in [
        format!("puzzle,rules,regions,cages\n{FOUR},Anti-Knight; diagonal,{MAP},5 = R1C1 + R1C4;"),
        format!(
            "{{\"puzzle\":\"{FOUR}\",\"rules\":[\"x\",\"antiknight\"],\"map\":\"AAABCABBCCDBCDDD\",\"cages\":[\"5=r1c1+r1c4\"]}}"
        ),
        expected[0].clone(),
    ] {
        assert_eq!(read(&text), expected, "{text}");
    }
    assert_eq!(read(&format!("{A}||H\n{A}\n")), [format!("{A}||windoku"), A.into()]);
    assert_eq!(read(&format!("{A}|||9=r1c1+r1c4")), [format!("{A}|||9=r1c1+r1c4")]);
    let table = format!("puzzle,solution,rules\n{A},,classic\n{A},{A_SOLVED},disjoint\n");
    assert_eq!(read(&table), [A.into(), format!("{A}||disjoint>{A_SOLVED}")]);
    let stated =
        |rules: &str| VariantOptions { rules: rules.parse().unwrap(), ..Default::default() };
    assert_eq!(read_as(&table, stated("classic")).records, [A, A]);
    assert_eq!(
        read_as(&table, stated("diagonal")).records,
        [format!("{A}||diagonal"), format!("{A}||diagonal;disjoint")]
    );
    assert_eq!(
        read_as(&grouped(A, 9, "\n"), stated("anti-king")).records,
        [format!("{A}||anti-king")]
    );
}

#[test]
fn separate_numbers_are_read_however_their_blanks_are_written() {
    let values = |text: &str| {
        let records = read(text);
        assert_eq!(records.len(), 1, "{text}: {records:?}");
        let board: ninefold::Board = records[0].parse().unwrap();
        Vec::from_iter(board.values().iter().map(|&it| usize::from(it)))
    };
    let mut four = vec![0; 16];
    four[4..].copy_from_slice(&[3, 1, 0, 0, 0, 2, 1, 0, 0, 0, 4, 0]);
    for (board, first, blank, between, after) in [
        (sixteen(), 1, "0", " ", "\n"),
        (sixteen(), 0, ".", " ", " "),
        (four.clone(), 1, "-1", "\t", "\n"),
        (four, 1, "", "\t", "\n"),
    ] {
        let cell = |&it: &usize| if it == 0 { blank.into() } else { (it + first - 1).to_string() };
        let row = |row: &[usize]| Vec::from_iter(row.iter().map(cell)).join(between) + after;
        assert_eq!(values(&String::from_iter(board.chunks(board.len().isqrt()).map(row))), board);
    }
    for between in [" ", "/"] {
        assert_eq!(values(&grouped(&spelled(".123456789ABCDEFG"), 16, between)), sixteen());
    }
}

#[test]
fn regions_are_known_in_letters_and_by_their_name() {
    let nine = "AAABBBCCCADABBCCCFADDEBBCCFADDEEBBCFAADEEEFFFDDDEHEFIFGGGEHHIIFGGHHHHHIIGGGGHIIII";
    // Without solutions, plain lines take the vector path.
    let alone = ReadOptions { takes_variants: true, ..Default::default() };
    for (puzzle, map) in [(FOUR, "aaabcabbccdbcddd"), (A, nine), (A, &nine.to_lowercase())] {
        let records = read_with(format!("{puzzle}|{map}\n"), &alone).records;
        assert!(records[0].starts_with(&format!("{puzzle}|111")), "{records:?}");
    }
    for (puzzle, map) in [(FOUR, "1234341221434321"), (FOUR, "1111222233334444"), (A, A_SOLVED)] {
        let records = read(&format!("puzzle,regions\n{puzzle},{map}\n"));
        assert_eq!(records, [format!("{puzzle}|{map}")]);
    }
}

#[test]
fn words_for_the_usual_rules_name_none() {
    for value in ["NA", "basic", "standard", "rows;columns;boxes"] {
        assert_eq!(read(&format!("puzzle,rules\n{A},{value}\n")), [A]);
        assert_eq!(read(&format!("{{\"puzzle\":\"{A}\",\"rules\":\"{value}\"}}")), [A]);
    }
    assert_eq!(read(&format!("puzzle,regions\n{A},standard\n{A},NA\n")), [A, A]);
}

#[test]
fn a_bad_record_has_its_cause_and_spoils_no_other() {
    let whole = "10=r1c1+r1c2+r1c3+r1c4;10=r2c1+r2c2+r2c3+r2c4;10=r3c1+r3c2+r3c3+r3c4;7=r4c1+r4c2;7=r4c3+r4c4";
    for (row, cause) in [
        ("1..4.4....2.3..,,,".to_owned(), "15 cells, expected 16"),
        (format!("{SIX},,,"), "a 6x6 puzzle, expected 4x4"),
        ("1..5.4....2.3..1,,,".into(), "5 at r1c4 is beyond the digits of this 4x4 puzzle"),
        ("1.0E+15,,,".into(), "a spreadsheet turned"),
        (format!("{FOUR},thermo,,"), "a rule (thermo)"),
        (format!("{FOUR},diagonal; thermo,,"), "a rule (thermo)"),
        (format!("{FOUR},killer,,"), "names killer cages"),
        (format!("{FOUR},diagonal,,,windoku"), "fields, expected 4"),
        (format!("{FOUR},,1111312233423444,"), "the region at r1c1 has 5 cells, expected 4"),
        (format!("{FOUR},,111231223342344,"), "the regions have 15 cells, expected 16"),
        (
            format!("{SIX},windoku,111222111222333444333444555666555666,"),
            "a 6x6 puzzle cannot have the rule windoku",
        ),
        (format!("{FOUR},,,3=r1c1+r1c2;4=r1c2+r1c3"), "cages overlap at r1c2"),
        (format!("{FOUR},,,8=r1c1+r1c2"), "the cage at r1c1 cannot add up to 8"),
        (format!("{FOUR},,,3=r1c1+r5c1"), "cage 1 has a cell that is off the board"),
        (format!("{FOUR},,,3=r1c1+r1c2;4=r2c1 r2c2"), "cage 2 is not written like"),
        (format!("{FOUR},,,{whole}"), "add up to 44, but a full board adds up to 40"),
    ] {
        let records = read(&format!("puzzle,rules,regions,cages\n{FOUR},,,\n{row}\n{FOUR},,,\n"));
        assert!(
            matches!(&records[..], [a, bad, b] if a == FOUR && b == FOUR && bad.contains(cause)),
            "{records:?}"
        );
    }
    let rows = grouped(FOUR, 4, "\n");
    assert_eq!(
        read(&format!("{rows}\n\n{}\n\n{rows}", &rows[5..])),
        [FOUR, "! 3 rows, expected 4", FOUR]
    );
}

#[test]
fn nothing_beside_a_puzzle_is_lost_in_silence() {
    let other = "4..1.1....2.3..4";
    for (text, word) in [
        (format!("{FOUR} {other}"), "second puzzle"),
        (format!("a,b\n{A},{SIX}"), "second puzzle"),
        (format!("puzzle,spare\n{FOUR},{other}"), "\"spare\" holds a second puzzle"),
        (format!("{{\"puzzle\":\"{FOUR}\",\"thermo\":[[1,2]]}}"), "thermo"),
        (format!("{{\"variant\":\"diagonal\",\"puzzles\":[\"{FOUR}\",\"{other}\"]}}"), "diagonal"),
        (format!("# Killer\n{FOUR}"), "killer"),
        (format!("puzzle,solution\n{SOLVED},{FOUR}"), "stands where the puzzle should"),
        (format!("puzzle,rules\n{A},corners are even"), "a rule (corners)"),
        (format!("puzzle,rules\n{A},diagonl"), "diagonl"),
        (format!("{A}\n{A},9=r1c1+r1c4"), "|||9=r1c1+r1c4"),
    ] {
        assert!(read(&text).concat().contains(word), "{text}: {:?}", read(&text));
    }
}

#[test]
fn one_9x9_puzzle_keeps_its_damaged_neighbours_malformed() {
    let records = read(&format!("{FOUR}\n{SIX}\n{A}\n{A}\n{A}\n{FOUR}\n"));
    assert_eq!(
        Vec::from_iter(records.iter().map(|it| it.starts_with('!'))),
        [true, true, false, false, false, true]
    );
    assert!(read(&A[..64])[0].contains("which has 64 cells"));
    let stated = VariantOptions { size: Some(4), ..Default::default() };
    assert_eq!(
        read_as(&format!("{A}\n{FOUR}\n"), stated).records,
        ["! a 9x9 puzzle, expected 4x4; to mix sizes, give each record a `size`", FOUR]
    );
}

#[test]
fn numbers_above_small_grids_hide_none_of_them() {
    for (puzzle, size) in [(FOUR, 4), (SIX, 6)] {
        let grid = grouped(&grouped(&puzzle.replace('.', "0"), 1, " "), 2 * size, "\n");
        for title in ["", "Grid 0"] {
            let text =
                String::from_iter((1..=20).map(|number| format!("{title}{number}\n{grid}\n")));
            assert_eq!(read(&text), [puzzle; 20], "{text}");
        }
        assert!(read(&format!("{grid}\n\n{A}\n{A}\n")).concat().contains('!'));
    }
}

#[test]
fn ids_and_masks_are_no_small_boards() {
    for other in [
        "123e4567-e89b-12d3-a456-426614174000",
        "1700000000000000",
        "0.00123400000001",
        "1001011000101101",
    ] {
        for puzzle in [FOUR, SIX] {
            assert_eq!(read(&format!("id,puzzle\n{other},{puzzle}\n")), [puzzle], "{other}");
        }
    }
}

#[test]
fn a_header_above_the_largest_boards_is_no_row_of_letters() {
    let puzzle = format!("123456789ABCDEFGHIJKLMNOP{}", ".".repeat(600));
    assert_eq!(read(&format!("puzzle,status\n{puzzle},multiple\n")), [puzzle]);
}
