//! Every public name, used as a program of 0.1.0 may use it. Types are spelled out and `const`
//! functions are called in constants, so that a changed signature does not compile.

use std::convert::identity;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::iter::FusedIterator;
use std::ops::{ControlFlow, RangeInclusive};
use std::str::FromStr;
use std::time::Duration;

use ninefold::{
    Backend, BackendError, Candidate, Candidates, Cell, CellSet, Conflict, ConstraintError,
    Constraints, Count, Diagram, Difficulty, Digit, DigitSet, Equivalence, Fault, Game, Generated,
    Generator, Goal, Grid, House, HouseKind, Language, Level, Link, Members, Minimizer, Outcome,
    ParseDifficultyError, ParseGridError, ParseLanguageError, ParseLevelError, ParseSymmetryError,
    ParseTechniqueError, PlayerMistake, PredictionMistake, Progress, Puzzle, PuzzleSet, RateError,
    Rater, Rating, ReadError, ReadErrorKind, Reader, Record, Score, Solutions, Solver, Status,
    Step, Symmetry, Technique, Techniques, Transform, solve_all,
};

use crate::path;

/// Fails to compile unless each type has the bounds.
macro_rules! bounds {
    ($bounds:tt: $($Type:ty),+) => { $(bounds!($bounds for $Type);)+ };
    ([$($bounds:tt)+] for $Type:ty) => {
        const _: () = {
            const fn holds<T: $($bounds)+>() {}
            holds::<$Type>();
        };
    };
}

/// Asserts an expression's type and value.
macro_rules! is {
    ($found:expr, $Type:ty, $wanted:expr) => {
        assert_eq!(identity::<$Type>($found), identity::<$Type>($wanted))
    };
}

bounds!([Copy + Debug + Ord + Hash + Send + Sync]: Candidate, Cell, CellSet, Difficulty, Digit,
    DigitSet, Grid, House, HouseKind, Level, Status, Technique);
bounds!([Copy + Debug + Eq + Hash + Send + Sync]: Backend, Candidates, Equivalence, Language,
    Symmetry, Techniques, Transform);
bounds!([Copy + Debug + Eq + Send + Sync]: Conflict, Count, Fault, Goal, Link, Outcome,
    ParseGridError, PlayerMistake, PredictionMistake, RateError, Rating, ReadErrorKind, Score);
bounds!([Clone + Debug + Eq + Send + Sync]: Constraints, Generated, Record, Step);
bounds!([Clone + Debug + Send + Sync]: Diagram, Game, Generator, Minimizer, PuzzleSet, Solver);
bounds!([Clone + Eq + Error + Send + Sync + 'static]: BackendError, Conflict, ConstraintError,
    Fault, ParseDifficultyError, ParseGridError, ParseLanguageError, ParseLevelError,
    ParseSymmetryError, ParseTechniqueError, PredictionMistake, RateError);
bounds!([Error + From<io::Error> + Send + Sync + 'static]: ReadError);
bounds!([Copy + Debug]: Progress<'static>);
bounds!([Debug + Send]: Rater, Reader, Solutions<'static>);
bounds!([Default]: CellSet, Constraints, DigitSet, PuzzleSet, Rater, Solver);
bounds!([Clone + Debug + ExactSizeIterator]: Members<CellSet>, Members<DigitSet>);
bounds!([FusedIterator<Item = Result<Record, ReadError>>]: Reader);
bounds!([Puzzle]: Grid, Candidates);

const PUZZLE: &str =
    "...2.4.6......381...3185.......124.5..1.5...7..2..8...129.376....6.21.4.74.89.3..";
const SOLUTION: &str =
    "918274563574963812263185974697312485481659237352748196129437658836521749745896321";
/// It has two solutions.
const MULTIPLE: &str =
    "7619348253546281979281576342195463784832795165763819421957624838324.576.6478.325.";
const X_WING: &str =
    "359..8..7....4.....7....6.8.3.5.....1...69...6.7.2.5.....9...6...1.....5.2....3..";

const R1C1: Cell = Cell::new(0).unwrap();
const R1C2: Cell = Cell::at(0, 1).unwrap();
const R4C5: Cell = Cell::at(3, 4).unwrap();
const FIVE: Digit = Digit::new(5).unwrap();
const NINE: Digit = Digit::new(9).unwrap();

/// The grid that starts with these cells.
fn grid(start: &str) -> Grid {
    format!("{start:.<81}").parse().unwrap()
}

/// Pencil marks that make `MULTIPLE` unique.
fn marks() -> Candidates {
    std::fs::read_to_string(path("inputs/marks.txt")).unwrap().trim().parse().unwrap()
}

fn with(grid: &str, cell: Cell, digit: Option<Digit>) -> Grid {
    let mut grid = self::grid(grid);
    grid.set(cell, digit);
    grid
}

/// Asserts that the values are displayed as these names and parsed from them.
fn named<T, E>(values: &[T], name: fn(T) -> &'static str, names: &str)
where
    T: Copy + Debug + Display + PartialEq + FromStr<Err = E>,
{
    assert_eq!(values.iter().map(|&value| name(value)).collect::<Vec<_>>().join(" "), names);
    for &value in values {
        assert_eq!(value.to_string(), name(value));
        assert_eq!(name(value).parse().ok(), Some(value));
    }
    assert!("missing".parse::<T>().is_err());
}

fn from_both_ends<T>(all: impl DoubleEndedIterator<Item = T> + ExactSizeIterator + Clone) -> usize {
    assert_eq!(all.clone().rev().count(), all.len());
    all.len()
}

#[test]
fn cells_digits_and_houses() {
    let sizes =
        [from_both_ends(Cell::all()), from_both_ends(Digit::all()), from_both_ends(House::all())];
    assert_eq!(sizes, [81, 9, 27]);
    assert_eq!((Cell::new(81), Cell::at(0, 9), Digit::new(0)), (None, None, None));
    let places = const { [R4C5.index(), R4C5.row(), R4C5.column(), R4C5.box_index()] };
    is!(places, [usize; 4], [31, 3, 4, 4]);
    is!(const { (FIVE.get(), FIVE.index()) }, (u8, usize), (5, 4));
    const HOUSES: [House; 3] = R4C5.houses();
    is!(R4C5.peers().with(R4C5), CellSet, HOUSES.into_iter().flat_map(House::cells).collect());
    let kinds = HOUSES.map(|house| match house.kind() {
        HouseKind::Row => 'r',
        HouseKind::Column => 'c',
        HouseKind::Box => 'b',
    });
    assert_eq!(kinds, ['r', 'c', 'b']);
    const BOX: House = HOUSES[2];
    let facts = const { (BOX.index(), BOX.index_in_kind(), BOX.kind(), BOX.cells().len()) };
    is!(facts, (usize, usize, HouseKind, usize), (22, 4, HouseKind::Box, 9));
    assert_eq!(format!("{R4C5} {FIVE} {BOX}"), "r4c5 5 box 5");
    let candidate = const { Candidate::new(R4C5, FIVE) };
    assert_eq!(candidate, Candidate { cell: R4C5, digit: FIVE });
    assert!(candidate.to_string().contains("r4c5"));
}

#[test]
fn sets() {
    macro_rules! check {
        ($Set:ident, $Bits:ty, $size:expr, $Member:ty, $a:expr, $b:expr) => {{
            const BOTH: $Set = $Set::EMPTY.with($a).with($b);
            let (a, b) = ($Set::from($a), const { BOTH.without($a) });
            is!(const { BOTH.bits() }, $Bits, 1 << $a.index() | 1 << $b.index());
            assert_eq!(const { $Set::from_bits(<$Bits>::MAX) }, $Set::ALL);
            is!(const { $Set::ALL.len() }, usize, $size);
            let facts = const { [BOTH.is_empty(), BOTH.contains($a), BOTH.is_subset($Set::ALL)] };
            assert_eq!(facts, [false, true, true]);
            is!(const { [BOTH.first(), BOTH.single()] }, [Option<$Member>; 2], [Some($a), None]);
            let members: [Members<$Set>; 2] = [const { BOTH.iter() }, BOTH.into_iter()];
            assert!(members.into_iter().all(|members| members.eq([$a, $b])));
            assert_eq!(
                [a | b, BOTH & a, BOTH ^ a, BOTH - a, !$Set::ALL],
                [BOTH, a, b, b, $Set::EMPTY]
            );
            let mut set: $Set = [$a].into_iter().collect();
            set |= b;
            set -= a;
            set ^= $Set::ALL;
            set &= BOTH;
            assert_eq!(set, a);
        }};
    }
    check!(DigitSet, u16, 9, Digit, FIVE, NINE);
    check!(CellSet, u128, 81, Cell, R1C2, R4C5);
}

#[test]
fn grids_and_pencil_marks() {
    let puzzle = grid(PUZZLE);
    assert_eq!(puzzle.to_string(), PUZZLE);
    assert_eq!(Grid::default(), Grid::EMPTY);
    is!(
        const { (Grid::EMPTY.values(), Grid::EMPTY.get(R1C1)) },
        (&[u8; 81], Option<Digit>),
        (&[0; 81], None)
    );
    is!(Grid::from_values(*puzzle.values()), Result<Grid, ParseGridError>, Ok(puzzle));
    assert_eq!(with("", R1C2, Some(FIVE)).clues().collect::<Vec<_>>(), [(R1C2, FIVE)]);
    is!(grid(".5").filled(), CellSet, R1C2.into());
    is!(puzzle.clue_count(), usize, 34);
    is!(grid("5").to_ascii(b'5'), [u8; 81], [b'5'; 81]);
    assert!(grid(SOLUTION).solves(&puzzle) && !puzzle.solves(&puzzle));
    let Conflict { digit, house, cells, .. } = grid("5........5").conflict().unwrap();
    is!((digit, cells), (Digit, [Cell; 2]), (FIVE, [R1C1, Cell::at(1, 0).unwrap()]));
    assert!(house.cells().contains(cells[1]));

    use ParseGridError::{Character, Length, Value};
    assert!(matches!("123".parse::<Grid>(), Err(Length { found: 3usize, expected: 81usize, .. })));
    assert!(matches!(
        "?".repeat(81).parse::<Grid>(),
        Err(Character { found: '?', cell: R1C1, .. })
    ));
    assert!(matches!(Grid::from_values([10; 81]), Err(Value { found: 10u8, cell: R1C1, .. })));

    let mut marks = Candidates::ALL;
    marks[R1C2] = FIVE.into();
    is!(marks[R1C1], DigitSet, DigitSet::ALL);
    assert_eq!((marks, marks.givens()), (Candidates::from(&grid(".5")), grid(".5")));
    let text: [u8; 729] = marks.to_ascii();
    assert!(text.starts_with(b"123456789....5....1"));
    is!(marks.to_string().parse(), Result<Candidates, ParseGridError>, Ok(marks));
}

#[test]
fn symmetries() {
    use Symmetry::{Diagonal, Flip, Mirror, Rotate90, Rotate180};
    let all = [Symmetry::None, Rotate180, Rotate90, Mirror, Flip, Diagonal];
    named::<_, ParseSymmetryError>(
        &all,
        Symmetry::name,
        "none rotate180 rotate90 mirror flip diagonal",
    );
    let listed: &[Symmetry] = Symmetry::ALL;
    assert!(all.iter().all(|symmetry| listed.contains(symmetry)));
    assert_eq!(const { Symmetry::None.name() }, Symmetry::default().name());
    assert_eq!(all.map(|symmetry| symmetry.groups().clone().count()), [81, 41, 21, 45, 45, 45]);
    assert!(Mirror.holds_for(const { Mirror.group(R1C1) }));
    is!(Mirror.mismatch(R1C1.into()), Option<(Cell, Cell)>, Some((R1C1, Cell::at(0, 8).unwrap())));
}

#[test]
fn solving() {
    let puzzles = [PUZZLE, MULTIPLE, "12345678.........9", "55"].map(grid);
    let statuses = [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Conflict];
    let mut solver = Solver::new();
    let mut outcomes: Vec<Outcome> = Vec::new();
    solver.solve_batch(&puzzles, Goal::Uniqueness, &mut outcomes);
    assert!(outcomes.iter().map(Outcome::status).eq(statuses));
    is!(outcomes[0].solution(), Option<&Grid>, Some(&grid(SOLUTION)));
    assert_eq!(puzzles[1].get(outcomes[1].ambiguous_cell().unwrap()), None);
    let first: Vec<Outcome> = solve_all(&puzzles, Goal::FirstSolution);
    assert_eq!(first[1].status(), Status::Solved);
    assert_eq!(Goal::default(), Goal::Uniqueness);
    assert_eq!(solver.solve(&marks()).status(), Status::Unique);
    let full = solver.solve(&grid(SOLUTION));
    let effort: (usize, usize, u64, u64) =
        (full.propagated(), full.depth(), full.guesses(), full.backtracks());
    assert!(effort.0 <= 81 && effort.1 as u64 <= effort.2);

    assert_eq!(
        statuses.map(|status| status.to_string()),
        ["unique", "multiple", "unsolvable", "conflict"]
    );
    assert_eq!(
        const { [Status::Solved.name(), Status::Malformed.name()] },
        ["solved", "malformed"]
    );
    assert_eq!(
        const { [Status::Multiple.has_solution(), Status::Conflict.has_solution()] },
        [true, false]
    );

    let count: Count = solver.count(&Grid::EMPTY, 10);
    is!((count.solutions(), count.is_complete()), (u64, bool), (10, false));
    let counts: Vec<Count> = solver.count_batch(&puzzles, 2u64);
    assert!(counts.iter().map(Count::solutions).eq([1, 2, 0, 0]) && counts[1].is_complete());
    let solutions: Solutions<'_> = solver.solutions(&puzzles[1]);
    assert_eq!(solutions.filter(|solution| solution.solves(&puzzles[1])).count(), 2);
    let spare = solver.spare_clues(&[grid(SOLUTION), grid(X_WING)], Symmetry::None);
    is!(spare, Vec<Option<CellSet>>, vec![Some(R1C1.into()), None]);
}

#[test]
fn back_ends() {
    use Backend::{Avx2, Avx512, Neon, Portable, Sse2, Sse42};
    let all = [Avx512, Avx2, Sse42, Sse2, Neon, Portable];
    assert_eq!(
        all.map(|backend| backend.to_string()).join(" "),
        "avx512 avx2 sse4.2 sse2 neon portable"
    );
    is!(const { Portable.name() }.parse(), Result<Backend, BackendError>, Ok(Portable));
    assert_eq!("missing".parse::<Backend>(), Err(BackendError::Unknown("missing".to_owned())));
    assert!(Backend::available().any(|backend| backend == Backend::best()));
    for backend in all {
        let wanted = if backend.is_available() {
            Ok(backend)
        } else {
            Err(BackendError::Unavailable(backend))
        };
        assert_eq!(Solver::with_backend(backend).map(|solver| solver.backend()), wanted);
    }
}

#[test]
fn reading() {
    let records = |name: &str| -> Vec<Record> {
        Reader::open(path(name)).unwrap().map(Result::unwrap).collect()
    };
    let parquet = cfg!(feature = "parquet").then_some("parquet");
    for extension in ["csv", "jsonl", "csv.gz", "jsonl.zst"].into_iter().chain(parquet) {
        let record = &records(&format!("written/solve.{extension}"))[0];
        is!(record.puzzle(), Result<Grid, Fault>, Ok(grid(PUZZLE)));
        is!(record.solution(), Option<Result<Grid, Fault>>, Some(Ok(grid(SOLUTION))));
    }
    assert_eq!(records("written/pencil.csv")[0].candidates(), Some(&marks()));
    let flawed = records("inputs/flawed.txt");
    is!((flawed[4].line(), flawed[4].puzzle().is_err()), (u64, bool), (6, true));

    let error = |bytes: &'static [u8]| -> ReadError {
        Reader::new(bytes).and_then(Iterator::collect::<Result<Vec<_>, _>>).unwrap_err()
    };
    assert_eq!(error(b"").kind(), ReadErrorKind::NoPuzzle);
    assert_eq!(
        error(&include_bytes!("written/solve.csv.gz")[..100]).kind(),
        ReadErrorKind::Damaged
    );
    let missing = Reader::open(path("missing")).unwrap_err();
    assert_eq!(missing.kind(), ReadErrorKind::Io(io::ErrorKind::NotFound));
    is!(missing.line(), Option<u64>, None);
    let others = [ReadErrorKind::Unsupported, ReadErrorKind::Column, ReadErrorKind::Limit];
    assert!(!others.contains(&missing.kind()));
}

#[test]
fn techniques_and_languages() {
    use Technique::*;
    #[rustfmt::skip]
    let all = [
        LastCell, NakedSingle, HiddenSingle, DirectPointing, DirectClaiming, Pointing, Claiming,
        NakedPair, BlockPair, DirectHiddenPair, HiddenPair, NakedTriple, DirectHiddenTriple,
        HiddenTriple, XWing, Skyscraper, TwoStringKite, Swordfish, XyWing, XyzWing, WWing,
        UniqueLoop, NakedQuad, HiddenQuad, Jellyfish, BivalueUniversalGrave, XyChain,
        AlignedPairExclusion, XCycle, YCycle, ForcingXChain, MixedCycle, ForcingChain,
        AlignedTripleExclusion, Nishio, CellForcingChain, RegionForcingChain, DynamicChain,
        DynamicChainPlus, NestedChain,
    ];
    let names = "last-cell naked-single hidden-single direct-pointing direct-claiming pointing \
        claiming naked-pair block-pair direct-hidden-pair hidden-pair naked-triple \
        direct-hidden-triple hidden-triple x-wing skyscraper two-string-kite swordfish xy-wing \
        xyz-wing w-wing unique-loop naked-quad hidden-quad jellyfish bivalue-universal-grave \
        xy-chain aligned-pair-exclusion x-cycle y-cycle forcing-x-chain mixed-cycle forcing-chain \
        aligned-triple-exclusion nishio cell-forcing-chain region-forcing-chain dynamic-chain \
        dynamic-chain-plus nested-chain";
    named::<_, ParseTechniqueError>(&all, Technique::name, names);
    let listed: &[Technique] = Technique::ALL;
    assert!(all.is_sorted() && all.iter().all(|technique| listed.contains(technique)));
    assert_eq!(const { (UniqueLoop.assumes_uniqueness(), XWing.name()) }, (true, "x-wing"));

    let aliases = [LastCell, TwoStringKite, UniqueLoop, BivalueUniversalGrave];
    let parsed = "full-house,2-string-kite,unique-rectangle,bug".parse();
    is!(parsed, Result<Techniques, ParseTechniqueError>, Ok(aliases.into_iter().collect()));
    const ONE: Techniques = Techniques::EMPTY.with(XWing).with(Nishio).without(Nishio);
    assert_eq!((ONE, ONE.to_string()), (XWing.into(), "x-wing".to_owned()));
    assert!(ONE.iter().clone().rev().eq([XWing]));
    assert_eq!(
        const { [Techniques::ALL.contains(Nishio), Techniques::CLASSIC.contains(Nishio)] },
        [true, false]
    );
    assert_eq!(["all", "classic"].map(str::parse), [Ok(Techniques::ALL), Ok(Techniques::CLASSIC)]);

    assert_eq!(const { [Language::English.tag(), Language::Chinese.tag()] }, ["en", "zh"]);
    is!("zh".parse(), Result<Language, ParseLanguageError>, Ok(Language::Chinese));
    assert_eq!(Language::default(), Language::English);
}

#[test]
fn hints() {
    let (puzzle, english) = (grid(PUZZLE), Language::English);
    let mut game = Game::new(&puzzle).played(&with(SOLUTION, R1C1, None));
    let (step, last): (Step, _) = (game.hint().unwrap(), Candidate::new(R1C1, NINE));
    assert_eq!((game.status(), step.technique()), (Status::Unique, Technique::LastCell));
    assert!(step.placements().eq([last]) && step.pattern().eq([last]));
    is!(step.eliminations().next(), Option<Candidate>, None);
    let all: Vec<Step> = game.all_hints();
    assert_eq!(all[0], step);
    assert!(step.text(english).contains("r1c1") && !step.text(Language::Chinese).is_ascii());
    for diagram in [step.diagram(), game.diagram()] {
        let (text, svg): (String, String) =
            (diagram.text(english), diagram.svg("Caption", english));
        assert!(text.contains('9') && svg.contains("Caption"));
    }
    is!(game.advance(), Option<Step>, Some(step));
    assert!(game.is_solved());
    is!(game.candidates(), Candidates, (&grid(SOLUTION)).into());

    let mut game = Game::new(&puzzle).allowing(Techniques::CLASSIC);
    let steps: Vec<Step> = game.explain();
    is!((steps.len(), game.grid()), (usize, &Grid), (47, &grid(SOLUTION)));
    assert_eq!(Game::from_candidates(&marks()).status(), Status::Unique);

    let chain = Game::new(&grid(X_WING)).allowing(Technique::ForcingChain.into()).hint().unwrap();
    let (links, proof): (Vec<Link>, Vec<String>) = (chain.links(), chain.proof(english));
    assert!(links.iter().any(|link| link.is_strong) && !proof.is_empty());
    let ends: [Candidate; 2] = [links[0].from, links[0].to];
    assert_ne!(ends[0], ends[1]);

    let wrong = PlayerMistake::WrongDigit(Candidate::new(R1C1, FIVE));
    assert_eq!(Game::new(&puzzle).played(&grid("5")).mistakes(), [wrong]);
    let mut marks = Candidates::ALL;
    marks[R1C1] = DigitSet::ALL.without(NINE);
    let mistake = PlayerMistake::StruckOut(Candidate::new(R1C1, NINE));
    assert_eq!(Game::new(&grid(PUZZLE)).marked(&marks).mistakes(), [mistake]);
    is!(mistake.candidate(), Candidate, Candidate::new(R1C1, NINE));
    assert!(mistake.text(Language::English).contains("r1c1"));
}

#[test]
fn rating() {
    const VALUE: Difficulty = Difficulty::from_tenths(32);
    is!(const { VALUE.tenths() }, u8, 32);
    assert_eq!(
        (f64::from(VALUE), VALUE.to_string(), VALUE.level()),
        (3.2, "3.2".into(), Level::Hard)
    );
    is!("3.2".parse(), Result<Difficulty, ParseDifficultyError>, Ok(VALUE));
    named::<_, ParseLevelError>(&Level::ALL, Level::name, "easy medium hard expert extreme");
    let numbers: [u8; 5] = Level::ALL.map(|level| match level {
        Level::Easy => 1,
        Level::Medium => 2,
        Level::Hard => 3,
        Level::Expert => 4,
        Level::Extreme => 5,
    });
    assert_eq!((numbers, const { Level::Hard.name() }), ([1, 2, 3, 4, 5], "hard"));
    let hard: RangeInclusive<Difficulty> = const { Level::Hard.range() };

    let (mut rater, puzzle) = (Rater::new(), grid(X_WING));
    let rating: Rating = rater.rate(&puzzle).unwrap();
    let values = [rating.value(), rating.pearl(), rating.diamond()];
    assert_eq!(values, [32, 12, 12].map(|tenths| Some(Difficulty::from_tenths(tenths))));
    assert_eq!((rating.level(), rating.hardest()), (Level::Hard, Some(Technique::XWing)));
    let wings: usize = rating.count(Technique::XWing);
    assert!(rating.techniques().any(|used| used == (Technique::XWing, wings)));
    assert!(rating.is_within(&hard));
    is!(
        rater.rate_within(&puzzle, Level::Easy.range()),
        Result<Option<Rating>, RateError>,
        Ok(None)
    );
    assert_eq!(rater.rate_unique(&puzzle, Difficulty::MIN..=Difficulty::MAX), Some(rating));
    assert_eq!(rater.rate(&grid(MULTIPLE)).unwrap_err().status, Status::Multiple);
}

#[test]
fn auditing() {
    let (puzzle, solution) = (grid(PUZZLE), grid(SOLUTION));
    let canonical =
        ".......12.......34..5.1367....8.4....9.2...6563....2....93.81571.3.....925819.34.";
    is!(puzzle.canonical(), Grid, grid(canonical));
    let puzzles = [puzzle, puzzle, grid(canonical), solution];
    for (equivalence, len, earlier) in [
        (Equivalence::Exact, 3usize, [None, Some(0), None, None]),
        (Equivalence::Symmetry, 2, [None, Some(0), Some(0), None]),
        (Equivalence::Solution, 1, [None, Some(0), Some(0), Some(0)]),
    ] {
        let mut set = PuzzleSet::new(equivalence);
        assert!(set.is_empty());
        is!(set.insert_batch(&puzzles), Vec<Option<usize>>, earlier.into());
        is!(set.find_batch(&[puzzle, grid(X_WING)]), Vec<Option<usize>>, vec![Some(0), None]);
        assert_eq!(set.len(), len);
    }
    assert_eq!(Equivalence::default(), Equivalence::Symmetry);

    assert!(Score::new(&puzzle, &solution, None).is_correct());
    let score = Score::new(&puzzle, &with(SOLUTION, R1C1, None), Some(&solution));
    is!([score.blanks(), score.blanks_right()], [usize; 2], [47, 46]);
    use PredictionMistake::{Blank, ChangedGiven, NotACandidate};
    assert_eq!(score.mistake(), Some(Blank(R1C1)));
    let changed = Score::new(&grid("5"), &solution, None).mistake();
    assert!(matches!(changed, Some(ChangedGiven { cell: R1C1, given: FIVE, .. })));
    let mut marks = Candidates::ALL;
    marks[R1C1] = DigitSet::ALL.without(NINE);
    let struck = Score::new(&marks, &solution, None).mistake();
    assert!(matches!(struck, Some(NotACandidate { cell: R1C1, digit: NINE, .. })));
    let repeated = Score::new(&puzzle, &with(SOLUTION, R1C1, Some(FIVE)), None).mistake();
    assert!(matches!(repeated, Some(PredictionMistake::Conflict(Conflict { digit: FIVE, .. }))));
}

#[test]
fn seeds_of_the_generator() {
    let portable = Solver::with_backend(Backend::Portable).unwrap();
    let generator = Generator::new(&const { Constraints::new() }, 1u64).unwrap();
    let generator = generator.rated(true).solver(portable);
    let made: Vec<Generated> = generator.generate(2usize, Duration::MAX);
    let Generated { attempt, puzzle, solution, rating, .. } = made[1].clone();
    let second =
        ".1.8...29..9.3.....3.1.5..6..43.6...2................19...4..72..5..7.1.....2...5";
    is!((attempt, puzzle), (u64, Grid), (1, grid(second)));
    assert!(solution.solves(&puzzle));
    assert_eq!(rating.as_ref().map(Rating::level), Some(Level::Expert));
    assert_eq!(generator.attempts(0..2u64), made);
    let (mut streamed, mut next) = (Vec::new(), 0u64);
    generator.stream(0..2, |progress: Progress<'_>| {
        streamed.extend_from_slice(progress.puzzles);
        next = progress.next_attempt;
        ControlFlow::Continue(())
    });
    assert_eq!((streamed, next), (made, 2));

    let any = Constraints::new;
    for (constraints, seed, first) in [
        (
            any().minimal(true),
            u64::MAX,
            "...31......8....7..49....2.36..5...........4..1...97......6...4693.......829..51.",
        ),
        (
            any().clues(28..=33usize).symmetry(Symmetry::Rotate180),
            3,
            ".75.386.24..7.9.....8....7....2...3...95872...4...3....8....4.....3.5..62.386.71.",
        ),
        (
            any().requires(Technique::XWing).level(Level::Hard),
            8,
            ".....3....96........52.6.41.....4..2...9...7.2.9..1.36.2..3..9..61...8..3.8......",
        ),
        (any().rating(Difficulty::from_tenths(66)..=Difficulty::MAX), 1, second),
    ] {
        let made = Generator::new(&constraints, seed).unwrap().generate(1, Duration::MAX);
        assert_eq!(made[0].puzzle, grid(first));
    }
    let refusal: Option<ConstraintError> = Generator::new(&any().clues(16..=16), 0).err();
    assert!(refusal.is_some());
}

#[test]
fn seeds_of_the_minimizer_and_of_transforms() {
    let puzzle = grid(PUZZLE);
    let minimal =
        "...2.4.6......381...3.85.......12..5..1.5...7..2..8....29.37.....6....4..4..9.3..";
    let minimized = Minimizer::new(2u64).solver(Solver::new()).minimize(&[puzzle, Grid::EMPTY]);
    is!(minimized, Vec<Option<Grid>>, vec![Some(grid(minimal)), None]);
    let symmetric =
        "....7.5.3..4..3.12........46..3.24.5..16.92..3.27.8..61........83.5..7..7.5.9....";
    let mut minimizer = Minimizer::new(0).symmetry(Symmetry::Rotate180);
    assert_eq!(minimizer.minimize(&[grid(SOLUTION)]), [Some(grid(symmetric))]);
    let minimized: Vec<Option<Candidates>> = Minimizer::new(1).minimize_candidates(&[marks()]);
    let givens =
        "...9.....35...8..7......6...19..........7...65...81..2.......83..24.....64...3.5.";
    assert_eq!(minimized[0].unwrap().givens(), grid(givens));

    for (seed, index, disguised) in [
        (
            1u64,
            0u64,
            ".......2182...754........89..13...57...85.1..9.6..........28..36.8..3274.3271689.",
        ),
        (1, 1, "4.5..6..3.3..49.........7.1..692....79.135.625286..1.92.3......84.5..92.9.7......"),
    ] {
        let (transform, disguised) = (Transform::random(seed, index), grid(disguised));
        assert_eq!(transform.apply(&puzzle), disguised);
        assert_eq!(transform.inverse().apply(&disguised), Transform::IDENTITY.apply(&puzzle));
        is!(transform.apply_to_candidates(&(&puzzle).into()), Candidates, (&disguised).into());
    }
}

#[test]
#[cfg(feature = "print")]
fn printing() {
    use ninefold::{Book, Card, Font, Paper, PerPage, PrintError};

    bounds!([Clone + Debug + Send + Sync]: Book, Card, Font);
    bounds!([Copy + Debug + Eq + Send + Sync]: Paper, PerPage);
    bounds!([Clone + Eq + Error + Send + Sync + 'static]: PrintError);
    assert_eq!((Paper::default(), PerPage::default()), (Paper::A4, PerPage::Four));
    let layouts = [PerPage::One, PerPage::Two, PerPage::Four, PerPage::Six];
    is!(
        layouts.map(|layout| Book::default().per_page(layout).page_count(12)),
        [usize; 4],
        [12, 6, 3, 2]
    );

    let with_answers = Book::new().per_page(PerPage::Two).answers(true);
    assert_eq!(with_answers.page_count(20), 11);
    assert_eq!(with_answers.answers_per_page(6).page_count(20), 14);

    let card = Card::new(&grid(X_WING)).unwrap();
    assert_eq!(card.level(), Level::Hard);
    is!(Card::new(&Grid::EMPTY).map_err(|error| error.status), Result<Card, Status>, Err(Status::Multiple));
    let font = Font::new(std::fs::read(path("inputs/stroke.ttf")).unwrap()).unwrap();
    let book = Book::new().paper(Paper::Letter).answers(true).title("一", &[font]).unwrap();
    let svg: String = book.to_svg(&card);
    let pdf: Result<Vec<u8>, PrintError> = book.to_pdf(&[card]);
    assert!(svg.contains("<svg") && pdf.unwrap().starts_with(b"%PDF-"));

    let refusal = |title: &str| Book::new().title(title, &[]).unwrap_err();
    assert_eq!(refusal("一"), PrintError::MissingCharacter('一'));
    assert_eq!(refusal("\u{7}"), PrintError::ControlCharacter('\u{7}'));
    assert_eq!(refusal(&"Long ".repeat(100)), PrintError::TitleTooLong);
    assert!(matches!(Font::new(&b"no font"[..]), Err(PrintError::BadFont(String { .. }))));
    for error in [PrintError::NoOutlines, PrintError::Restricted, PrintError::CannotShape("Arabic")]
    {
        assert!(!error.to_string().is_empty());
    }
}
