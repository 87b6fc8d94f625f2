//! Every type of constraint: the plain check against worked examples, and all else against that.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use ninefold::internal::Random;
use ninefold::{Board, Rules, Status, Variant, VariantGenerator, VariantSolver};

/// Random forms of constraints. `L` is a line of cells, `N` two neighbours, `C` a cell, `E` a cell
/// of the first column, `H` a row or a column, `D` a digit, `S` a small number, `T` a total and `K`
/// a key.
const FORMS: [&str; 38] = [
    "~{C}_{D}_{D}_{D}",
    "Diagonal~1",
    "Diagonal~-1",
    "AllDifferent{L}",
    "Cage~{T}{L}",
    "Cage~0{L}.Cage~{T}{L}",
    "Sum~{T}{L}",
    "Sum~{T}_=_3_-2_1~{C}~{C}~{C}",
    "Sum~{T}_=_3_-2_1_1_-1_2~{C}~{C}~{C}~{C}~{C}~{C}",
    "Thermo{L}",
    "Arrow{L}",
    "PillArrow~2{N}{L}{L}",
    "DoubleArrow{L}",
    "WhiteDot{N}",
    "BlackDot{N}",
    "X{N}.V{N}",
    "V{N}",
    "GreaterThan{N}",
    "AntiConsecutive",
    "StrictKropki.WhiteDot{N}",
    "StrictXV.V{N}",
    "Whisper~{S}{L}",
    "Renban{L}",
    "Palindrome{L}",
    "Between{L}",
    "Lockout~{S}{L}",
    "RegionSumLine{L}",
    "Zipper{L}",
    "Modular~{S}{L}",
    "Entropic{L}",
    "Quad~{C}~{D}~{D}",
    "Sandwich~{T}~{H}",
    "LittleKiller~{T}~{E}.LittleKiller~{T}~{E}",
    "XSum~{H}~{T}~",
    "Skyscraper~{H}~~{S}",
    "SameValues~2{L}",
    "Pair~{K}~_odd%20one{L}",
    "PairX~8H_xf8H_xf8H_B~_{L}",
];

fn fill(form: &str, size: usize, random: &mut Random) -> String {
    let name = |[row, column]: [usize; 2]| {
        let figure = |line: usize| char::from_digit(line as u32 + 1, 17).unwrap();
        format!("R{}C{}", figure(row), figure(column))
    };
    let mut text = String::from(".");
    for (at, piece) in form.split(['{', '}']).enumerate() {
        let mut cell = [random.below(size), random.below(size - 1)];
        text += &match piece {
            _ if at % 2 == 0 => piece.to_owned(),
            "C" => name(cell),
            "E" => name([cell[1], 0]),
            "N" => format!("~{}~{}", name([cell[0], cell[1] + 1]), name(cell)),
            "L" => String::from_iter((0..2 + random.below(6)).map(|_| {
                cell = cell.map(|line| (line + size + random.below(3) - 1) % size);
                format!("~{}", name(cell))
            })),
            "H" => format!("{}{}", ["R", "C"][random.below(2)], cell[0] + 1),
            "D" => (cell[0] + 1).to_string(),
            "S" => (1 + random.below(4)).to_string(),
            "T" => random.below(4 * size).to_string(),
            _ => String::from_iter((0..size * size / 6).map(|_| ['_', '9', 'v'][random.below(3)])),
        };
    }
    text
}

fn solutions(puzzle: &Variant, solver: &mut VariantSolver) -> Vec<Board> {
    let mut all = Vec::new();
    solver.for_each_solution(puzzle, |solution| {
        all.push(solution.clone());
        ControlFlow::Continue(())
    });
    all
}

/// A puzzle without constraints that has some tens or hundreds of solutions, and those.
fn loose_puzzle(size: usize, solver: &mut VariantSolver) -> (Variant, Vec<Board>) {
    let generator = VariantGenerator::new(Rules::new(size).unwrap(), 5);
    let (mut puzzle, _) = (0..).find_map(|attempt| generator.attempt(attempt)).unwrap();
    while solver.count(&puzzle, 60) < Some(60) {
        let mut values = puzzle.givens().values().to_vec();
        *values.iter_mut().find(|value| **value != 0).unwrap() = 0;
        puzzle = Variant::new(Board::from_values(values).unwrap(), puzzle.rules().clone()).unwrap();
    }
    let all = solutions(&puzzle, solver);
    (puzzle, all)
}

/// Shows `check` puzzles of every form and of several sizes, with the solutions that obey them.
fn for_each_case(mut check: impl FnMut(&str, &Variant, &[Board])) {
    let (mut random, mut solver) = (Random::new(23, 0), VariantSolver::new());
    for size in [4, 6, 9, 16] {
        let (loose, all) = loose_puzzle(size, &mut solver);
        for form in FORMS {
            // Most random constraints hold for no solution, and two of those are enough.
            let (mut solvable, mut unsolvable) = (0, 0);
            for _ in 0..if size > 9 { 30 } else { 100 } {
                let text = fill(form, size, &mut random);
                let Ok(puzzle) = loose.clone().with_constraints(&text) else { continue };
                let obeying = all.iter().filter(|solution| puzzle.mistake(solution).is_none());
                let obeying = Vec::from_iter(obeying.cloned());
                let seen = if obeying.is_empty() { &mut unsolvable } else { &mut solvable };
                *seen += 1;
                if *seen <= if obeying.is_empty() { 2 } else { 4 } {
                    check(form, &puzzle, &obeying);
                }
                if solvable >= 4 || !form.contains('{') {
                    break;
                }
            }
        }
    }
}

fn empty(size: usize) -> Variant {
    let blanks = Board::from_values(vec![0; size * size]).unwrap();
    Variant::new(blanks, Rules::boxed(size.isqrt(), size / size.isqrt()).unwrap()).unwrap()
}

#[test]
fn the_solver_finds_just_the_solutions_that_the_plain_check_passes() {
    let (mut solver, mut checked) = (VariantSolver::new(), BTreeSet::new());
    for_each_case(|form, puzzle, expected| {
        let as_set = |all: &[Board]| BTreeSet::from_iter(all.iter().map(Board::to_string));
        let (found, text) = (solutions(puzzle, &mut solver), puzzle.to_constraint_string());
        assert_eq!((found.len(), as_set(&found)), (expected.len(), as_set(expected)), "{text:?}");
        match (solver.solve(puzzle).status(), expected.len()) {
            (Status::Conflict | Status::Unsolvable, 0) => {}
            (Status::Unique, 1) | (Status::Multiple, 2..) => assert_eq!(puzzle.conflict(), None),
            (status, count) => panic!("{status} with {count} solutions: {text:?}"),
        }
        checked.insert(form.to_owned());
    });
    assert_eq!(checked.len(), FORMS.len());
}

#[test]
fn a_disguise_reads_back_with_the_same_form_count_and_level() {
    let (mut solver, mut index, mut levels) = (VariantSolver::new(), 0, 0);
    for_each_case(|_, puzzle, expected| {
        index += 1;
        let disguised = puzzle.disguised(1, index);
        let text = disguised.to_constraint_string().unwrap();
        let read = empty(puzzle.rules().size()).with_constraints(&text).unwrap();
        assert_eq!(read.canonical(), puzzle.canonical(), "{text}");
        assert_eq!(solver.count(&read, u64::MAX), Some(expected.len() as u64), "{text}");
        assert_eq!(read.level().ok(), puzzle.level().ok(), "{text}");
        levels += usize::from(expected.len() == 1);
    });
    assert!(levels > 5, "{levels}");
}

#[test]
fn the_plain_check_agrees_with_worked_examples() {
    let rows =
        "534678912 672195348 198342567 859761423 426853791 713924856 961537284 287419635 345286179";
    let grid: Board = rows.replace(' ', "").parse().unwrap();
    // One that the grid obeys, and one like it that it does not.
    let examples = [
        ["~R1C1_3_5", "~R1C1_3_4"],
        ["AllDifferent~R1C1~R2C2~R1C1", "AllDifferent~R1C1~R2C6"],
        ["Cage~13~R1C1~R1C2~R1C1", "Cage~10~R1C1~R2C6"],
        ["Sum~7_=_2_-1~R1C1~R1C2", "Sum~0~R1C1~R1C2"],
        ["Thermo~R1C2~R1C3~R1C4", "Thermo~R1C1~R2C6"],
        ["Arrow~R1C5~R1C2~R1C3", "Arrow~R1C2~R1C3~R1C5"],
        ["PillArrow~2~R1C9~R1C8~R1C1~R1C5", "PillArrow~2~R1C9~R1C8~R1C7~R1C1~R1C5"],
        ["DoubleArrow~R1C1~R1C7~R1C3", "DoubleArrow~R1C7~R1C1~R1C3"],
        ["WhiteDot~R1C4~R1C6~R1C5", "WhiteDot~R1C1~R1C2"],
        ["BlackDot~R1C3~R2C3", "BlackDot~R1C2~R1C3"],
        ["X~R1C2~R2C2.V~R4C8~R4C9", "X~R4C8~R4C9"],
        ["GreaterThan~R1C1~R1C2", "GreaterThan~R1C2~R1C1"],
        ["Whisper~R2C3~R2C2", "Whisper~6~R2C3~R2C2"],
        ["Renban~R1C1~R1C2~R1C3", "Renban~R1C2~R1C3~R1C4"],
        ["Palindrome~R1C1~R1C2~R2C6", "Palindrome~R1C1~R2C6~R1C2"],
        ["Between~R1C1~R1C3~R1C2", "Between~R1C1~R2C6~R1C2"],
        ["Lockout~2~R1C1~R1C7~R1C8~R1C2", "Lockout~3~R1C1~R1C7~R1C2"],
        ["RegionSumLine~R1C2~R1C3~R1C5~R2C2", "RegionSumLine~R1C2~R1C5~R1C3"],
        ["Zipper~R1C2~R1C5~R1C3", "Zipper~R1C2~R1C4~R1C3"],
        ["Modular~3~R1C1~R1C2~R1C3~R1C6", "Modular~3~R1C1~R1C2~R1C3~R1C4"],
        ["Entropic~R1C1~R1C2~R1C5~R1C3", "Entropic~R1C1~R1C2~R1C3"],
        ["Quad~R1C1~9.Quad~R1C1~7~5", "Quad~R1C1~5~5"],
        ["Sandwich~0~R1.Sandwich~19~C1", "Sandwich~18~C1"],
        ["LittleKiller~9~R1C2.LittleKiller~6~R8C1", "LittleKiller~8~R1C2"],
        ["XSum~R1~25~3", "XSum~R1~3~25"],
        ["Skyscraper~R1~5~2", "Skyscraper~R1~2~"],
        ["SameValues~2~R1C1~R1C2~R2C7~R2C6", "SameValues~2~R1C1~R2C6~R1C2~R2C7"],
        // Bit 38 alone, which lets 3 follow 5.
        ["Pair~AAAAAAE~_~R1C1~R1C2", "Pair~AAAAAAE~_~R1C2~R1C1"],
    ];
    let mistake = |item| empty(9).with_constraints(&format!(".{item}")).unwrap().mistake(&grid);
    for [obeyed, broken] in examples {
        assert_eq!(mistake(obeyed), None, "{obeyed}");
        assert!(mistake(broken).is_some(), "{broken}");
    }
}

#[test]
fn a_conflict_names_the_constraint() {
    let cases = [
        (".Thermo~R1C1~R2C2~R3C3.~R1C1_5~R3C3_6", "the thermometer at r1c1 cannot have 5 . 6"),
        (".Arrow~R4C4~R5C5~R6C6.~R4C4_3~R5C5_4", "the arrow at r4c4 cannot have 3 4 ."),
        (
            ".WhiteDot~R1C2~R1C1.~R1C1_1~R1C2_3",
            "the white dot between r1c1 and r1c2 cannot have 1 3",
        ),
        (
            ".StrictXV.~R9C8_2~R9C9_3",
            "the lack of an X or a V between r9c8 and r9c9 cannot have 2 3",
        ),
        (".~R2C2_1~R2C2_2", "the choice of digits at r2c2 cannot have 1"),
    ];
    for (text, expected) in cases {
        let puzzle = empty(9).with_constraints(text).unwrap();
        assert_eq!(puzzle.conflict().as_deref(), Some(expected));
        assert_eq!(VariantSolver::new().solve(&puzzle).status(), Status::Conflict);
    }
}

#[test]
fn the_name_of_some_rules_has_every_type_of_constraint_once() {
    let cases = [
        (".Thermo~R1C1~R1C2.Thermo~R2C1~R2C2", "4x4 thermometer"),
        (".Thermo~R1C1~R1C2.Arrow~R3C1~R4C1~R4C2", "4x4 thermometer and arrow"),
        (".Arrow~R3C1~R4C1.PillArrow~2~R1C1~R1C2~R1C3", "4x4 arrow"),
        (
            ".V~R1C1~R1C2.AntiKing.X~R2C1~R2C2.WhiteDot~R3C1~R3C2",
            "4x4 anti-king white dot, X and V",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(empty(4).with_constraints(text).unwrap().rules().to_string(), expected);
    }
}

#[test]
fn layouts_have_their_published_numbers_of_grids() {
    // Latin squares, Sudoku, and Sudoku with both diagonals, a window and disjoint groups.
    let counts = [(".NoBoxes", 576), ("", 288), (".Diagonal~1.Diagonal~-1", 48), (".Windoku", 168)];
    for (text, expected) in counts.into_iter().chain([(".DisjointSets", 168)]) {
        let puzzle = empty(4).with_constraints(text).unwrap();
        assert_eq!(VariantSolver::new().count(&puzzle, u64::MAX), Some(expected), "{text}");
    }
}

#[test]
fn what_is_not_understood_is_refused_by_name() {
    let cases = [
        (".Indexing~C~R1C1", "Indexing"),
        (".Thermo~R1C1~RaC1", "\"RaC1\" in the constraint Thermo is no cell of a 9x9 board"),
        (".~R1C1_1~R10C3_2", "\"R10C3\" in the constraint Given is no cell"),
        (".Thermo~5~R1C1", "is not written like .Thermo~R1C1"),
        (".WhiteDot~R1C1~R2C2", "WhiteDot"),
        (".LittleKiller~5~R9C1", "LittleKiller"),
        (".Shape~6x6", "the size of this 9x9 puzzle"),
        (".Shape~9x9~0-8", "Shape"),
        (".SameValues~2~R1C1~R1C2~R1C3", "divides its cells"),
        (".PairX~C~_~R1C1~R1C2", "the same both ways"),
        (&".X~R1C1~R1C2".repeat(3000), "8,192"),
    ];
    for (text, expected) in cases {
        let message = empty(9).with_constraints(text).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
