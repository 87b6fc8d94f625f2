//! `print`, checked by reading the text back out of its files.

use std::fs;

use crate::pdf::{Pdf, Text, joined};
use crate::support::{MULTIPLE, PUZZLE, SOLUTION, Sandbox, disguises, ninefold};

/// The board that some digits form, going only by where they stand.
fn board(digits: &[Text]) -> String {
    let ranks = |value: fn(&Text) -> f32| -> Vec<_> {
        let [low, high] = [f32::min, f32::max].map(|f| digits.iter().map(value).reduce(f).unwrap());
        digits.iter().map(|it| (8.0 * (value(it) - low) / (high - low)).round() as usize).collect()
    };
    let mut cells = ["."; 81];
    for ((digit, row), column) in digits.iter().zip(ranks(|it| -it.y)).zip(ranks(|it| it.x)) {
        cells[9 * row + column] = &digit.text;
    }
    cells.concat()
}

#[test]
fn a_book_shows_the_puzzle_and_then_its_answer() {
    let pdf = Pdf::print("--answers --title Судоку", PUZZLE, 0);
    let [puzzle, answer] = &pdf.pages()[..] else { panic!("not two pages") };
    assert_eq!(joined(&puzzle[..2]), "Puzzle 1Easy");
    assert_eq!(board(&puzzle[2..36]), PUZZLE);
    assert_eq!(joined(&puzzle[36..]), "Судоку1");
    assert_eq!(board(&answer[2..83]), SOLUTION);
    assert_eq!(joined(&answer[83..]), "СудокуAnswers2");
    let if_bold =
        |digit: &Text| if digit.font == answer[0].font { digit.text.clone() } else { ".".into() };
    assert_eq!(answer[2..83].iter().map(if_bold).collect::<String>(), PUZZLE);
    assert_eq!((pdf.count("/FontFile2"), pdf.count("/Type0")), (2, 2));
    assert!(pdf.0.len() < 20_000, "the fonts are not subset");
}

#[test]
fn pages_hold_as_many_as_were_asked_for() {
    let input = disguises(PUZZLE, 13);
    for (arguments, expected) in [
        ("--per-page 1", &[1; 13][..]),
        ("--per-page 2 --answers", &[2, 2, 2, 2, 2, 2, 1, 13]),
        ("--per-page 1 --answers", &[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 4, 4, 4, 1]),
        ("--answers", &[4, 4, 4, 1, 13]),
        ("--answers --paper 6x9in", &[4, 4, 4, 1, 12, 1]),
        ("--answers --answers-per-page 5", &[4, 4, 4, 1, 5, 5, 3]),
        ("--per-page 6 --paper letter", &[6, 6, 1]),
    ] {
        let pdf = Pdf::print(arguments, &input, 0);
        let captions = |page: &Vec<Text>| joined(page).matches("Puzzle ").count();
        assert_eq!(pdf.pages().iter().map(captions).collect::<Vec<_>>(), expected);
        let sizes = [("letter", "612 792"), ("6x9in", "432 648"), ("", "595.28 841.89")];
        let (_, size) = sizes.into_iter().find(|it| arguments.contains(it.0)).unwrap();
        assert_eq!(pdf.count(&format!("/MediaBox [0 0 {size}]")), expected.len());
        assert!(pdf.0 == Pdf::print(&format!("{arguments} -j 1"), &input, 0).0);
    }
}

#[test]
fn a_puzzle_that_is_not_unique_is_reported_and_left_out() {
    let input = [PUZZLE, MULTIPLE, PUZZLE].join("\n");
    Sandbox::new().pipe("print -o a.pdf", &*input).exits(1).says(":2: left out: two solutions");
    let text = joined(&Pdf::print("", &input, 1).pages()[0]);
    assert!(text.contains("Puzzle 2") && !text.contains("Puzzle 3"));
    assert_eq!(ninefold("print -f svg", MULTIPLE).exits(1).stdout, "");
}

#[test]
fn a_title_is_shown_with_a_font_or_refused() {
    ninefold("print --title שלום", PUZZLE).exits(2).says("U+05").says("--font FILE");
    let pdf = Pdf::print("--title שלום --font sans.ttf", PUZZLE, 0);
    let title = &pdf.pages()[0][36..40];
    assert!(title.is_sorted_by(|a, b| a.x < b.x));
    assert_eq!(joined(title).chars().rev().collect::<String>(), "שלום");
    assert_eq!(pdf.count("/FontFile2"), 3);
}

#[test]
fn bad_requests_leave_no_file() {
    let long_title = format!("--title {} -o a.pdf", "W".repeat(100));
    for (arguments, reason) in [
        ("--per-page 3 -o a.pdf", "1, 2, 4 or 6"),
        ("--title A --font two.txt -o a.pdf", "the font two.txt: not a usable"),
        ("--title A --font absent.ttf -o a.pdf", "the font absent.ttf"),
        ("--paper letter -o a.svg", "--paper does not apply"),
        ("-o a.svg", "one puzzle, not 2"),
        ("--paper 6x9 -o a.pdf", "such as 6x9in"),
        ("--paper 1x900in -o a.pdf", "3 to 50 inches"),
        ("--gutter 5 -o a.pdf", "such as 0.25in"),
        ("--paper a5 --gutter 9in -o a.pdf", "too small"),
        ("--lang zh -o a.pdf", "--font FILE"),
        ("--sections -o {}.svg", "no pages"),
        ("--front -o a.svg", "no pages"),
        ("--answers-per-page 4 -o a.pdf", "--answers"),
        ("--answers --answers-per-page 500 -o a.pdf", "too small"),
        ("-o a.png", "cannot write .png"),
        (&long_title, "too long"),
    ] {
        let sandbox = Sandbox::new().with("two.txt", disguises(PUZZLE, 2));
        sandbox.run(&format!("print two.txt {arguments}")).exits(2).says(reason);
        assert_eq!(sandbox.files(), ["two.txt"]);
    }
}

/// The text of a picture's elements, which must be well-formed XML.
fn picture_text(svg: &str) -> String {
    let mut reader = quick_xml::Reader::from_str(svg);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
    svg.split('<').filter_map(|part| Some(part.split_once('>')?.1.trim())).collect()
}

#[test]
fn one_puzzle_can_be_a_picture() {
    let svg = ninefold("print -f svg --answers --title <A&B>", PUZZLE).exits(0).stdout;
    let givens = PUZZLE.replace('.', "");
    assert_eq!(
        picture_text(&svg),
        format!("&lt;A&amp;B&gt;PuzzleEasy{givens}AnswerEasy{SOLUTION}")
    );
}

#[test]
fn pencil_marks_are_printed() {
    let mut marks = ninefold::Candidates::from(&SOLUTION.parse().unwrap()).to_string();
    marks.replace_range(..9, "1.....7.9");
    let svg = ninefold("print -f svg", marks).exits(0).stdout;
    assert_eq!(picture_text(&svg), format!("SudokuPuzzleEasy179{}", &SOLUTION[1..]));
}

#[test]
fn the_gutter_is_at_the_spine_of_a_trimmed_book() {
    let print = |options| {
        Pdf::print(&format!("--paper 6x9in --per-page 2 {options}"), &disguises(PUZZLE, 4), 0)
    };
    let lefts = |pdf: &Pdf| Vec::from_iter(pdf.pages().iter().map(|page| page[0].x));
    let (plain, bound) = (print(""), print("--gutter 0.5in --first-page 8 --first-number 101"));
    assert_eq!(bound.count("/MediaBox [0 0 432 648]"), 2);
    let shifts = lefts(&bound).into_iter().zip(lefts(&plain)).map(|(a, b)| (a - b).round());
    assert_eq!(Vec::from_iter(shifts), [-18.0, 18.0]);
    let last = joined(&bound.pages()[1]);
    assert!(last.starts_with("Puzzle 103") && last.ends_with("Sudoku9"), "{last}");
}

#[test]
fn each_level_starts_a_page() {
    let expert =
        "8.4521.735.23.78.43.784.52.45821.73..73.85142.21734.85746153298235..84..1894.235.";
    let pages = Pdf::print("--sections", &[PUZZLE, expert, PUZZLE].join("\n"), 0).pages();
    let [first, second] = &Vec::from_iter(pages.iter().map(|page| joined(page)))[..] else {
        panic!("not two pages")
    };
    assert!(first.contains("Puzzle 2Easy") && first.ends_with("SudokuEasy1"), "{first}");
    assert!(second.starts_with("Puzzle 3Expert") && second.ends_with("SudokuExpert2"), "{second}");
}

#[test]
fn captions_follow_the_language() {
    let svg = ninefold("print -f svg --lang zh", PUZZLE).exits(0).stdout;
    assert!(picture_text(&svg).starts_with("数独题目简单"));
}

#[test]
fn a_pattern_gives_a_bare_picture_for_each_grid() {
    let (sandbox, input) = (Sandbox::new(), [PUZZLE, MULTIPLE, PUZZLE].join("\n"));
    sandbox.pipe("print --answers --first-number 9 -o out/{}.svg", input).exits(1);
    assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 4);
    assert_eq!(
        picture_text(&sandbox.read("out/9.svg")),
        format!("Puzzle{}", PUZZLE.replace('.', ""))
    );
    assert_eq!(picture_text(&sandbox.read("out/10-answer.svg")), format!("Answer{SOLUTION}"));
}
