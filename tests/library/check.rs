//! `Validator` and `grade_all`, over more records than one batch holds.

use ninefold::{
    Accuracy, Candidates, Correctness, Equivalence, Grid, Problem, Reader, Record, Status,
    Symmetry, Transform, Validator, grade_all,
};

const PUZZLE: &str =
    ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.";
const SOLUTION: &str =
    "761934825354628197928157634219546378483279516576381942195762483832495761647813259";

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

/// Rows in turn sound, mislabelled and cut short, each in another disguise.
fn records(count: u64) -> Vec<Record> {
    let row = |index: u64| {
        let moved = |text, seed| Transform::random(seed, index).apply(&grid(text)).to_string();
        let (puzzle, label) = (moved(PUZZLE, 1), moved(SOLUTION, 1 + index % 3));
        format!("{},{label},{puzzle}\r\n", &puzzle[usize::from(index % 3 == 2)..])
    };
    let table = format!("a,b,c\r\n{}", String::from_iter((0..count).map(row)));
    let builder = Reader::builder().puzzle_column("a").solution_column("2").field("b").text(true);
    let records =
        builder.read(std::io::Cursor::new(table)).unwrap().collect::<Result<Vec<_>, _>>().unwrap();
    assert!((0..).zip(&records).all(|(index, record)| record.text() == row(index).as_bytes()));
    records
}

#[test]
fn every_record_gets_its_own_verdict() {
    let expected = [&[][..], &[Problem::WrongSolution], &[Problem::Status(Status::Malformed)]];
    let verdicts = Validator::new().validate(&records(3000));
    assert_eq!(verdicts.len(), 3000);
    for ((line, verdict), expected) in (2..).zip(verdicts).zip(expected.iter().cycle()) {
        assert_eq!((verdict.line, &verdict.problems[..]), (line, *expected));
        assert_eq!(verdict.note.is_empty(), expected.is_empty());
    }
}

#[test]
fn duplicates_and_leaks_are_found_across_calls() {
    let (puzzle, disguised) = (grid(PUZZLE), Transform::random(1, 0).apply(&grid(PUZZLE)));
    let mut validator =
        Validator::new().duplicates(true).against("train", &[Record::new(9, &disguised)]);
    assert_eq!(validator.validate(&[Record::new(1, &puzzle)])[0].note, "same as line 9 of train");
    let second = &validator.validate(&[Record::new(2, &Candidates::from(&puzzle))])[0];
    assert_eq!(second.problems, [Problem::Duplicate, Problem::Leaked]);
    assert_eq!(second.note, "same as line 1; same as line 9 of train");

    let strict = Validator::by(Equivalence::Exact).minimal(true).symmetry(Symmetry::Mirror);
    let mut strict = strict.against("train", &[Record::new(1, &disguised)]);
    let verdicts = strict.validate(&[Record::new(1, &puzzle).with_solution(puzzle)]);
    assert_eq!(
        verdicts[0].problems,
        [Problem::WrongSolution, Problem::NotMinimal, Problem::Asymmetric]
    );
}

#[test]
fn grades_add_up_to_the_accuracy() {
    let records = records(3000);
    let grades = grade_all(records.iter().map(|record| (record, record.field("b").unwrap())));
    let kinds = [Correctness::Correct, Correctness::Wrong, Correctness::Malformed];
    assert!(grades.iter().zip(kinds.iter().cycle()).all(|(it, kind)| it.correctness == *kind));
    let accuracy: Accuracy = grades.iter().sum();
    assert_eq!((kinds.map(|kind| accuracy.count(kind)), accuracy.blanks), ([1000; 3], 2000 * 47));
    assert_eq!(accuracy.exact(), Some(1.0 / 3.0));
    assert_eq!(Accuracy::default().blank(), None);
}

#[test]
fn the_first_good_copy_passes_in_a_later_batch_too() {
    let (record, mut validator) =
        (Record::new(1, &grid(PUZZLE)), Validator::new().duplicates(true));
    let mislabelled = validator.validate(&[record.clone().with_solution(grid(PUZZLE))]);
    assert_eq!(mislabelled[0].problems, [Problem::WrongSolution]);
    let later = validator.validate(&[record.clone(), record]);
    assert_eq!([&later[0].problems[..], &later[1].problems], [&[][..], &[Problem::Duplicate]]);
}

#[test]
fn nothing_passes_against_a_malformed_record() {
    let text = format!("puzzle\n{}\n", &PUZZLE[1..]);
    let train: Vec<_> =
        ninefold::Reader::new(std::io::Cursor::new(text)).unwrap().map(Result::unwrap).collect();
    let mut validator = Validator::new().against("train", &train);
    let verdict = &validator.validate(&[Record::new(1, &grid(PUZZLE))])[0];
    assert_eq!(verdict.problems, [Problem::Status(ninefold::Status::Undecided)]);
    assert!(verdict.note.starts_with("not compared with line 2 of train: 80 cells"));
}
