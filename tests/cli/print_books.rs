//! What a publisher needs of a whole book.

use crate::pdf::{Pdf, joined};
use crate::support::{PUZZLE, Sandbox, disguises, ninefold};

const EXPERT: &str =
    "8.4521.735.23.78.43.784.52.45821.73..73.85142.21734.85746153298235..84..1894.235.";

/// The names of its bookmarks, which must be ASCII. The last title is the document's.
fn bookmarks(pdf: &Pdf) -> Vec<String> {
    let text = String::from_utf8_lossy(&pdf.0).into_owned();
    let titles = text.split("/Title (").skip(1).map(|rest| rest.split(')').next().unwrap().into());
    let mut titles = Vec::from_iter(titles);
    titles.pop();
    titles
}

#[test]
fn sections_run_from_easy_to_extreme() {
    let pdf = Pdf::print("--sections --answers --front", &[EXPERT, PUZZLE].join("\n"), 0);
    assert_eq!(bookmarks(&pdf), ["Rules", "Easy", "Expert", "Answers"]);
    let pages = Vec::from_iter(pdf.pages().iter().map(|page| joined(page)));
    assert_eq!(pages[0], "Sudoku2 puzzlesRules2Easy3Expert4Answers5");
    assert!(pages[1].contains("row, column") && pages[1].ends_with("Rules2"), "{}", pages[1]);
    assert!(pages[2].starts_with("Puzzle 1Easy") && pages[2].ends_with("Easy3"), "{}", pages[2]);
}

#[test]
fn a_column_names_the_levels() {
    for (column, [one, other], expected) in [
        ("level", ["gentle", "Fiendish"], ["Gentle", "Fiendish"]),
        ("Difficulty", ["9", "10"], ["Level 9", "Level 10"]),
        ("difficulty", ["Alpine", "Stroll"], ["Stroll", "Alpine"]),
        ("level", ["medium", ""], ["Easy", "Medium"]),
    ] {
        let table = format!("puzzle,{column}\n{PUZZLE},{other}\n{EXPERT},{one}\n");
        let object =
            |puzzle, level| format!("{{\"puzzle\":\"{puzzle}\",\"{column}\":\"{level}\"}}\n");
        for input in [table, object(EXPERT, one) + &object(PUZZLE, other)] {
            assert_eq!(bookmarks(&Pdf::print("--sections", &input, 0)), expected, "{input}");
        }
    }
}

#[test]
fn each_file_may_name_its_levels_in_its_own_way() {
    let sandbox = Sandbox::new()
        .with("a.csv", [&b"name,level,puzzle\n\xe9,Tough,"[..], PUZZLE.as_bytes()].concat())
        .with("b.txt", PUZZLE)
        .with("c.csv", format!("puzzle,difficulty\n{PUZZLE},Moderate\n"));
    sandbox.run("print a.csv b.txt c.csv --sections -o a.pdf").exits(0);
    let pdf = Pdf(std::fs::read(sandbox.path("a.pdf")).unwrap());
    assert_eq!(bookmarks(&pdf), ["Easy", "Moderate", "Tough"]);
}

#[test]
fn answers_take_few_pages() {
    let pdf = Pdf::print(
        "--paper 6x9in --gutter 0.25in --per-page 2 --answers",
        &disguises(PUZZLE, 48),
        0,
    );
    assert_eq!(pdf.pages().len(), 28);
    let [text, line] = pdf.smallest_text_and_line();
    assert!(text >= 7.0 && line >= 0.75, "{text} {line}");
}

#[test]
fn a_page_holds_fewer_boards_where_their_sums_need_it() {
    let killers = ninefold("generate -n 4 --killer --seed 1 -f line", "").exits(0).stdout;
    for (paper, pages) in [("a4", 1), ("6x9in", 2), ("3.5x6in", 4)] {
        let pdf = Pdf::print(&format!("--paper {paper} --per-page 4"), &killers, 0);
        let [text, line] = pdf.smallest_text_and_line();
        assert_eq!(pdf.pages().len(), pages);
        assert!((text >= 7.0 || paper == "3.5x6in") && line >= 0.75, "{paper}: {text} {line}");
    }
    Sandbox::new().pipe("print --paper 3.5x6in -o a.pdf", killers).exits(0).says("4 boards cannot");
}
