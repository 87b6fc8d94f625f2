//! Tables, with and without a header.

use ninefold::internal::input::ReadOptions;

use super::support::*;

/// The header, then the row for each of `A` and `B`, whose puzzle is `@` and solution `$`.
fn table(header: &str, row: &str) -> String {
    let fill = |puzzle, solution| row.replace('@', &zeros(puzzle)).replace('$', solution);
    format!("{header}{}\n{}\n", fill(A, A_SOLVED), fill(B, B_SOLVED))
}

fn keeping(fields: &[&str]) -> ReadOptions {
    ReadOptions { fields: fields.iter().map(|&name| name.into()).collect(), ..with_solutions() }
}

#[test]
fn every_layout_gives_the_puzzles_and_their_solutions() {
    for (header, row) in [
        ("quizzes,solutions\n", "@,$"),
        ("", "@,$"),
        ("", "$,@"),
        ("", "@,1,$"),
        ("Solution,PUZZLE\n", "$,@"),
        (",puzzle,solution\n", "0,@,$"),
        ("id,puzzle,solution,clues,difficulty\n", "1,@,$,27,2.2"),
        ("source,question,answer,rating\n", "puzzles4_forum,@,$,18"),
        ("Puzzle,Solution,Givens,\n", "@,$,26,"),
        ("Rätsel,Lösung\n", "@,$"),
        ("x,y\n", "@,$"),
        ("X;Y\n", "$;@"),
        ("puzzle,grid,answer\n", "7,@,$"),
        ("#,puzzle,solution\n", "#1,@,$"),
        ("# puzzle,solution\n", "@,$"),
        ("\u{feff}\"puzzle\",\"solution\"\n", "\"@\",\"$\""),
        ("\"puzzle\",\"solution\"\n", "\"1\",\"@\",\"$\""),
        ("puzzle, solution\n", "@ , \"$\""),
        ("puzzle,solution\n", "=\"@\",\"=\"\"$\"\"\""),
        ("puzzle,solution\n", "'@,'$"),
        ("Weekly puzzles,\nExported,2024\n,\npuzzle,solution\n", "@,$\n,"),
        ("note,puzzle,solution\n", "\"two\nlines, \"\"quoted\"\"\",@,$"),
        ("puzzle,prediction,solution\n", &format!("@,{A_SOLVED},$")),
        (",puzzle,solution,\n,---,---,\n", ", @ , $ ,"),
    ] {
        for delimiter in [",", ";", "\t", "|", ":"] {
            let text = table(header, row).replace(',', delimiter);
            let reading = read(&text);
            assert_eq!(records(&text), [A, B], "{text}");
            assert_eq!(reading.solutions, [A_SOLVED, B_SOLVED], "{text}");
            assert!(reading.has_solutions, "{text}");
        }
    }
}

#[test]
fn other_columns_are_not_taken_for_solutions() {
    for (header, row) in [
        ("line,puzzle,solutions,complete,note\n", "1,@,1,true,"),
        ("line,puzzle,canonical,note\n", "1,@,$,"),
        ("puzzle,prediction\n", "@,$"),
        ("level,puzzle\n", "easy,@"),
        ("puzzle\n", "@"),
    ] {
        let text = table(header, row);
        assert_eq!(records(&text), [A, B], "{text}");
        assert!(!read(&text).has_solutions, "{text}");
    }
}

#[test]
fn a_cell_may_hold_a_grid_in_any_form() {
    let list = format!("[{}]", grouped(&zeros(B), 1, ", "));
    let text = format!("id,puzzle\n1,\"{}\"\n2,\"{list}\"\n", rows(A, |row| grouped(row, 1, " ")));
    assert_eq!(records(&text), [A, B]);
    assert_eq!(read(&text).lines, [2, 12]);
}

#[test]
fn cells_may_have_a_column_each() {
    let names =
        |stem: &str| (0..81).map(|cell| format!("{stem}{cell}")).collect::<Vec<_>>().join(",");
    let places = (0..81).map(|cell| format!("{}{}", char::from(b'A' + cell / 9), cell % 9 + 1));
    let (a, b) = (grouped(&zeros(A), 1, ","), grouped(B, 1, ",").replace('.', ""));
    for header in [names(""), names("x"), names("cell_"), places.collect::<Vec<_>>().join(",")] {
        assert_eq!(records(format!("{header}\n{a}\n{b}\n")), [A, B], "{header}");
        assert_eq!(records(format!(",{header}\n0,{a}\n1,{b}\n")), [A, B], "{header}");
    }
    let reading =
        read(format!("{},{}\n{},{a}\n", names("s"), names("p"), grouped(A_SOLVED, 1, ",")));
    assert_eq!((reading.records, reading.solutions), (vec![A.into()], vec![A_SOLVED.into()]));
    let shifted = format!(",{},level\n0,{a},3\n1,{},3\n", names("c"), &a[2..]);
    assert_eq!(records(shifted), [A, "! 82 fields, expected 83"]);
    let from_second = ReadOptions { puzzle_column: Some("2".into()), ..ReadOptions::default() };
    assert_eq!(read_with(format!("0,{a}\n"), &from_second).records, [A]);
}

#[test]
fn a_solution_never_stands_in_for_a_damaged_puzzle() {
    for header in ["", "puzzle,solution\n"] {
        for (cell, cause) in [
            ("", "the puzzle is missing"),
            ("n/a", "text"),
            (&A[1..], "80 cells"),
            ("6.10302E+79", "a spreadsheet"),
        ] {
            let bad = format!("{cell},{A_SOLVED}\n");
            let records = records(format!("{header}{bad}{B},{B_SOLVED}\n{bad}"));
            assert!(records[0].starts_with(&format!("! {cause}")), "{records:?}");
            assert_eq!(records[1..], [B, &records[0]]);
        }
    }
    let shifted = format!("source,solution,puzzle\nbook,{A_SOLVED},{A}\na, b,{B_SOLVED},{B}\n");
    assert_eq!(records(shifted), [A, "! 4 fields, expected 3"]);
    let expected = ": no puzzle column; --puzzle-column \"solution\" reads that column as puzzles";
    assert_eq!(error(format!("line,solution\n1,{A_SOLVED}\n")), expected);
}

#[test]
fn a_damaged_first_row_is_not_a_header() {
    let text = "! text, expected 81 cells";
    assert_eq!(records(format!("quizzes,solutions\nfoo,bar\n{A},{A_SOLVED}\n")), [text, A]);
    assert_eq!(records(format!("puzzle\noops\n{A}\n")), [text, A]);
    assert_eq!(records(format!("1,oops\n2,{A}\n")), [text, A]);
}

#[test]
fn numbers_from_a_spreadsheet_are_diagnosed() {
    for text in
        ["quizzes,solutions\n4.30021E+78,8.64371E+80\n", "4,30021E+78;8,64371E+80\n", "4.3e+78\n"]
    {
        let records = records(text);
        assert!(
            matches!(&records[..], [one] if one.contains("a spreadsheet turned")),
            "{records:?}"
        );
    }
}

#[test]
fn a_solution_may_be_empty_or_unreadable() {
    let reading = read(format!("puzzle,solution\n{A},\n{A},oops\n{A}\n{A},{A_SOLVED}\n"));
    assert_eq!(reading.solutions, ["", "! text, expected 81 cells", "", A_SOLVED]);
}

#[test]
fn a_stray_quote_spoils_only_its_row() {
    let fault = "! a quote is never closed";
    assert_eq!(records(format!("puzzle,note\n{A},\"oops\n{B},x\n{A},\"fine\"\n")), [fault, B, A]);
    assert_eq!(records(format!("puzzle,note\n{A},x\n{B},\"oops\n{A},x\n")), [A, fault, A]);
    assert_eq!(records(format!("note,puzzle\n5\" square,{A}\n\"Hard\" one,{B}\n")), [A, B]);
}

#[test]
fn joined_files_read_as_one() {
    let file = table("\u{feff}puzzle,solution\n", "@,$");
    assert_eq!(records(file.repeat(2)), [A, B, A, B]);
}

#[test]
fn a_bare_header_is_an_empty_collection() {
    for header in ["quizzes,solutions\n", "line,puzzle,note", "puzzle\r\n"] {
        assert_eq!(records(header), [""; 0]);
    }
    assert_eq!(error("name,age\nAda,36\n"), ": no puzzle found; the first line is \"name,age\"");
}

#[test]
fn candidates_are_preferred_to_the_puzzle() {
    let marks = marks();
    assert_eq!(records(format!("line,puzzle,candidates\n1,{A},{marks}\n")), [marks]);
    assert_eq!(records(format!("puzzle,candidates\n{A},173\n")), [A]);
}

#[test]
fn fields_are_carried_for_every_record() {
    let text = format!("Source Name,puzzle,id\n\"a, \"\"b\"\"\nc\",{A},1\nd,oops,2\n,{B}\n");
    let reading = read_with(&text, &keeping(&["ID", "source_name"]));
    assert_eq!(reading.fields, [["1", "a, \"b\"\nc"], ["2", "d"], ["", ""]]);
    assert_eq!(reading.lines, [2, 4, 5]);
    let legacy = [b"note,puzzle\ncaf\xe9,", A.as_bytes()].concat();
    assert!(read_with(&legacy, &keeping(&["note"])).error.unwrap().contains("--encoding"));
    let stated = ReadOptions { encoding: "latin1".parse().ok(), ..keeping(&["note"]) };
    assert_eq!(read_with(legacy, &stated).fields, [["café"]]);
    assert_eq!(read_with(format!("a1 {A}  1.2\n"), &keeping(&["3"])).fields, [["1.2"]]);
    assert_eq!(
        read_with(format!("puzzle rating\n{A} 1.2\n"), &keeping(&["rating"])).fields,
        [["1.2"]]
    );
    let error = read_with(&text, &keeping(&["level"])).error.unwrap();
    assert_eq!(error, "<stream>: no column \"level\" among [\"Source Name\", \"puzzle\", \"id\"]");
}

#[test]
fn columns_can_be_named() {
    let options = ReadOptions {
        puzzle_column: Some("b".into()),
        solution_column: Some("1".into()),
        ..with_solutions()
    };
    let reading = read_with(format!("a,puzzle,b\n{B_SOLVED},{A},{B}\n"), &options);
    assert_eq!((reading.records, reading.solutions), (vec![B.into()], vec![B_SOLVED.into()]));
}

#[test]
fn a_spreadsheets_error_value_is_not_a_comment() {
    let fault = "! text, expected 81 cells";
    assert_eq!(records(format!("puzzle,id\n#REF!,1\n{A},2\n#N/A,3\n")), [fault, A, fault]);
    assert_eq!(records(format!("{A}\n#VALUE!\n#N/A means unrated\n{B}\n")), [A, fault, B]);
}
