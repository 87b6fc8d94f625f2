"""What the Python package promises. Before you change it, see README.md."""

import inspect
import math
from pathlib import Path

import dask.dataframe as dd
import ninefold
import ninefold.dask
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

HERE = Path(__file__).parent
PUZZLE = "...2.4.6......381...3185.......124.5..1.5...7..2..8...129.376....6.21.4.74.89.3.."
SOLUTION = "918274563574963812263185974697312485481659237352748196129437658836521749745896321"
CANONICAL = ".......12.......34..5.1367....8.4....9.2...6563....2....93.81571.3.....925819.34."
X_WING = "359..8..7....4.....7....6.8.3.5.....1...69...6.7.2.5.....9...6...1.....5.2....3.."
MULTIPLE = "7619348253546281979281576342195463784832795165763819421957624838324.576.6478.325."
UNSOLVABLE = "12345678.........9".ljust(81, ".")
CONFLICT = "55".ljust(81, ".")

SOLVED = "solution,status,clues,propagated,guesses,depth,note"
RATED = "status,rating,pearl,diamond,level,hardest,note"
GENERATED = "puzzle,solution,clues,rating,level,hardest"

BATCH = {"columns": None, "arrays": None, "threads": None}
TABLE = {"puzzle_column": None, "columns": None}
RECIPE = dict.fromkeys(["seed", "level", "rating", "clues", "timeout", "patience", "columns"])
RECIPE |= {"requires": (), "symmetry": "none", "minimal": False}


def numbers(grid):
    return [int(cell) for cell in grid.replace(".", "0")]


def has_columns(table, names):
    """Whether these columns are there, in order. Others may have joined them."""
    return [name for name in table if name in names.split(",")] == names.split(",")


def lists(table):
    return {name: list(table[name]) for name in table}


@pytest.mark.parametrize(
    ("function", "first", "defaults"),
    [
        (ninefold.solve, "puzzle", {"first": False}),
        (ninefold.count, "puzzle", {"limit": 1_000_000, "threads": None}),
        (ninefold.rate, "puzzle", {}),
        (ninefold.canonical, "puzzle", {}),
        (ninefold.hint, "puzzle", {"played": None, "techniques": "all", "lang": "en"}),
        (ninefold.solve_many, "puzzles", {"first": False, **BATCH}),
        (ninefold.rate_many, "puzzles", BATCH),
        (ninefold.canonical_many, "puzzles", BATCH),
        (ninefold.generate, "count", {"count": 1, "arrays": False, "threads": None, **RECIPE}),
        (ninefold.dask.read, "path", {}),
        (ninefold.dask.solve, "source", {"first": False, **TABLE}),
        (ninefold.dask.rate, "source", TABLE),
        (ninefold.dask.canonical, "source", TABLE),
        (
            ninefold.dask.dedupe,
            "source",
            {"puzzle_column": None, "by": "symmetry", "against": None},
        ),
        (ninefold.dask.generate, "count", RECIPE),
    ],
)
def test_arguments(function, first, defaults):
    parameters = inspect.signature(function).parameters
    assert next(iter(parameters)) == first
    assert {name: parameters[name].default for name in defaults} == defaults


def test_names():
    names = "BACKEND Hint PuzzleError Rating __version__ canonical canonical_many count generate"
    assert {*names.split(), "hint", "rate", "rate_many", "solve", "solve_many"} <= {
        *ninefold.__all__
    }
    assert {"canonical", "dedupe", "generate", "rate", "read", "solve"} <= {*ninefold.dask.__all__}
    assert isinstance(ninefold.BACKEND, str) and isinstance(ninefold.__version__, str)


def test_one_puzzle():
    rows = np.reshape(numbers(PUZZLE), (9, 9))
    text = "\n".join(PUZZLE[start : start + 9] for start in range(0, 81, 9))
    for form in PUZZLE, text, numbers(PUZZLE), rows, rows.tolist(), str(rows.tolist()):
        assert ninefold.solve(form) == SOLUTION
    with pytest.warns(UserWarning):
        assert ninefold.solve(MULTIPLE).startswith(MULTIPLE[:67])
    assert ninefold.solve(MULTIPLE, first=True).startswith(MULTIPLE[:67])
    marks = (HERE / "inputs/marks.txt").read_text()
    assert [ninefold.count(p, limit=None) for p in (MULTIPLE, marks, CONFLICT)] == [2, 1, 0]
    assert ninefold.count("." * 81, limit=10, threads=1) == 10
    with pytest.raises(ninefold.PuzzleError):
        ninefold.count("." * 81)
    assert ninefold.canonical(PUZZLE) == CANONICAL

    rating = ninefold.rate(X_WING)
    wanted = {"rating": 3.2, "pearl": 1.2, "diamond": 1.2, "level": "hard", "hardest": "x-wing"}
    assert wanted.items() <= rating.items() and rating["techniques"]["x-wing"] >= 1
    assert {*wanted, "techniques"} <= ninefold.Rating.__annotations__.keys()


def test_hints():
    hint = ninefold.hint(PUZZLE, played="." + SOLUTION[1:], techniques=["last-cell"], lang="zh")
    wanted = {"result": "step", "technique": "last-cell", "status": "unique"}
    wanted |= {"eliminations": [], "links": [], "proof": [], "mistakes": []}
    assert wanted.items() <= hint.items() and not hint["text"].isascii()
    for key in "placements", "pattern":
        assert [(each["cell"], each["digit"]) for each in hint[key]] == [("r1c1", 9)]
    assert {*wanted, "placements", "pattern", "text"} <= ninefold.Hint.__annotations__.keys()

    assert ninefold.hint(SOLUTION)["result"] == "solved"
    assert ninefold.hint(X_WING, techniques="last-cell")["result"] == "stuck"
    hint = ninefold.hint(PUZZLE, played="5".ljust(81, "."), techniques="classic")
    assert hint["result"] == "mistake"
    assert {"kind": "wrong-digit", "cell": "r1c1", "digit": 5}.items() <= hint["mistakes"][
        0
    ].items()


@pytest.mark.parametrize(
    ("function", "puzzle", "status"),
    [
        (ninefold.solve, PUZZLE[1:], "malformed"),
        (ninefold.solve, CONFLICT, "conflict"),
        (ninefold.solve, UNSOLVABLE, "unsolvable"),
        (ninefold.count, PUZZLE[1:], "malformed"),
        (ninefold.canonical, PUZZLE[1:], "malformed"),
        (ninefold.rate, MULTIPLE, "multiple"),
        (ninefold.hint, UNSOLVABLE, "unsolvable"),
    ],
)
def test_puzzle_errors(function, puzzle, status):
    with pytest.raises(ninefold.PuzzleError) as caught:
        function(puzzle)
    assert isinstance(caught.value, ValueError)
    assert caught.value.status == status and caught.value.note


def test_other_errors():
    with pytest.raises(ValueError):
        ninefold.solve_many([PUZZLE], columns="missing")
    with pytest.raises(ValueError):
        ninefold.hint(PUZZLE, techniques="missing")
    with pytest.raises(ValueError):
        ninefold.generate(clues=16)
    with pytest.raises(TypeError):
        ninefold.generate(seed="one")
    with pytest.raises(FileNotFoundError):
        ninefold.dask.read(HERE / "missing.csv")
    with pytest.raises(ValueError):
        ninefold.dask.solve(HERE / "inputs/table.csv", puzzle_column="missing")
    for limit in "timeout", "patience":
        with pytest.warns(RuntimeWarning):
            assert len(ninefold.generate(seed=1, clues=17, **{limit: 0.01})["puzzle"]) == 0


def test_lists():
    solved = ninefold.solve_many([PUZZLE, MULTIPLE, UNSOLVABLE, CONFLICT, PUZZLE[1:], None])
    assert isinstance(solved, dict) and has_columns(solved, SOLVED)
    assert all(isinstance(column, np.ndarray) for column in solved.values())
    assert " ".join(solved["status"]) == "unique multiple unsolvable conflict malformed malformed"
    assert list(solved["solution"][[0, 2]]) == [SOLUTION, None]
    assert list(solved["clues"]) == [34, 77, 9, 2, 0, 0]
    assert (solved["solution"].dtype, solved["clues"].dtype) == (object, np.int64)
    assert solved["note"][0] is None and all(solved["note"][1:])
    chosen = ["backtracks", "puzzle", "status"]
    solved = ninefold.solve_many(iter([PUZZLE]), first=True, columns=chosen, threads=1)
    assert (list(solved), solved["puzzle"][0], solved["status"][0]) == (chosen, PUZZLE, "solved")

    rated = ninefold.rate_many([X_WING, MULTIPLE])
    assert has_columns(rated, RATED) and math.isnan(rated["rating"][1])
    first = [rated[name][0] for name in RATED.split(",")]
    assert first == ["unique", 3.2, 1.2, 1.2, "hard", "x-wing", None]
    rated = ninefold.rate_many([PUZZLE], columns="puzzle,solution,clues,techniques")
    techniques = "last-cell:10;hidden-single:37"
    assert [column[0] for column in rated.values()] == [PUZZLE, SOLUTION, 34, techniques]

    forms = ninefold.canonical_many([PUZZLE, None])
    assert has_columns(forms, "canonical,note") and list(forms["canonical"]) == [CANONICAL, None]
    forms = ninefold.canonical_many([PUZZLE], columns="puzzle,clues")
    assert lists(forms) == {"puzzle": [PUZZLE], "clues": [34]}


@pytest.mark.parametrize("shape", [(2, 81), (2, 9, 9)])
def test_arrays(shape):
    grids = np.reshape([numbers(PUZZLE), numbers(CONFLICT)], shape)
    solutions = ninefold.solve_many(grids)["solution"]
    assert (solutions.dtype, solutions.shape) == (np.uint8, shape)
    assert solutions.ravel().tolist() == numbers(SOLUTION) + [0] * 81
    assert list(ninefold.solve_many(grids, arrays=False)["solution"]) == [SOLUTION, None]
    assert ninefold.solve_many([PUZZLE], arrays=True)["solution"].tolist() == [numbers(SOLUTION)]


def test_a_bad_one_hot_row_is_malformed():
    boards = np.reshape([numbers(PUZZLE)] * 2, (2, 9, 9, 1)) == np.arange(1, 10)
    halved = boards / np.reshape([1, 2], (2, 1, 1, 1))
    assert list(ninefold.solve_many(halved)["status"]) == ["unique", "malformed"]


def test_large_arrays_give_text_in_numbers():
    made = ninefold.generate(seed=1, size=12, clues=(100, None), arrays=True)
    (solution,) = ninefold.solve_many(made["puzzle"], arrays=False)["solution"]
    assert list(map(int, solution.replace(",", " ").split())) == made["solution"][0].tolist()


def test_what_stands_beside_a_puzzle_is_read():
    with pytest.raises(ninefold.PuzzleError):
        ninefold.solve(f"{PUZZLE} thermo")
    assert ninefold.solve(f"{PUZZLE} thermo", rules="classic") == SOLUTION
    checked = ninefold.validate_many([f"{PUZZLE},{SOLUTION[::-1]}"])
    assert list(checked["problems"]) == ["wrong-solution"]
    assert ninefold.dedupe([PUZZLE], solutions=[SOLUTION[1:]])["note"][0]


def test_a_wrong_count_raises(tmp_path):
    (tmp_path / "in").write_text(f"5\n{PUZZLE}\n")
    with pytest.raises(ValueError):
        ninefold.read(tmp_path / "in")
    with pytest.raises(ValueError):
        ninefold.dask.read(tmp_path / "in").compute()


def test_pandas_and_arrow():
    columns = "solution,clues,rating"
    rated = ninefold.rate_many(pd.Series([PUZZLE, None], index=[7, 3]), columns=columns)
    assert [str(column.dtype) for column in rated.values()] == ["string", "Int64", "float64"]
    assert [column[7] for column in rated.values()] == [SOLUTION, 34, 1.2]
    assert all(pd.isna(column[3]) for column in rated.values())
    for puzzles in pa.array([PUZZLE, None]), pa.chunked_array([[PUZZLE], [None]]):
        rated = ninefold.rate_many(puzzles, columns=columns)
        values = [column.to_pylist() for column in rated.values()]
        assert values == [[SOLUTION, None], [34, None], [1.2, None]]


SEEDS = [
    (
        {"seed": 2**64 - 1, "minimal": True},
        "...31......8....7..49....2.36..5...........4..1...97......6...4693.......829..51.",
    ),
    (
        {"seed": 3, "clues": (28, 33), "symmetry": "rotate180"},
        ".75.386.24..7.9.....8....7....2...3...95872...4...3....8....4.....3.5..62.386.71.",
    ),
    (
        {"seed": 8, "requires": "x-wing", "level": "hard"},
        ".....3....96........52.6.41.....4..2...9...7.2.9..1.36.2..3..9..61...8..3.8......",
    ),
    (
        {"seed": 1, "rating": (6.6, None)},
        ".1.8...29..9.3.....3.1.5..6..43.6...2................19...4..72..5..7.1.....2...5",
    ),
]


@pytest.mark.parametrize(("options", "puzzle"), SEEDS)
def test_seeds(options, puzzle):
    made = ninefold.generate(**options)
    assert has_columns(made, GENERATED) and list(made["puzzle"]) == [puzzle]
    assert lists(ninefold.dask.generate(1, **options).compute()) == lists(made)


def test_columns_of_generate():
    columns = "attempt,pearl,diamond,techniques,puzzle"
    made = ninefold.generate(2, seed=1, level="medium", columns=columns, arrays=True, threads=1)
    assert list(made) == columns.split(",") and list(made["attempt"]) == [0, 4]
    assert (made["puzzle"].dtype, made["puzzle"].shape) == (np.uint8, (2, 81))


def test_dask_adds_columns():
    table = HERE / "inputs/table.csv"
    frame = ninefold.dask.read(table, blocksize=None)
    assert isinstance(frame, dd.DataFrame) and list(frame.compute()["id"]) == ["007", "8"]
    solved = ninefold.dask.solve(frame).compute()
    assert has_columns(solved, f"id,puzzle,input_solution,input_status,{SOLVED}")
    assert list(solved["solution"]) == list(solved["input_solution"])
    solved = ninefold.dask.solve(str(table), first=True, columns="status").compute()
    assert list(solved["status"]) == ["solved", "solved"]
    rated = ninefold.dask.rate(HERE / "inputs/levels.txt").compute()
    assert has_columns(rated, f"puzzle,{RATED}")
    assert list(rated["rating"]) == [1.5, 2.0, 3.2, 4.5, 7.3]
    forms = ninefold.dask.canonical([HERE / "written/solve.parquet"]).compute()
    assert has_columns(forms, "id,canonical,note") and forms["canonical"].iloc[0] == CANONICAL


def test_dask_applies_rules_and_keeps_ids(tmp_path):
    table = pd.DataFrame({"id": [2**63 - 1], "puzzle": [PUZZLE], "rules": ["diagonal"]})
    table.to_parquet(tmp_path / "in")
    solved = ninefold.dask.solve(tmp_path / "in").compute()
    assert (solved["status"][0], solved["id"].dtype) == ("unsolvable", "Int64")
    assert ninefold.dask.solve(tmp_path / "in", rules="classic").compute()["status"][0] == "unique"


def test_dask_loses_no_late_column(tmp_path):
    first = f'{{"puzzle": "{PUZZLE}"}}\n' * 20_000
    (tmp_path / "in").write_text(first + f'{{"puzzle": "{PUZZLE}", "by": "me"}}\n')
    with pytest.raises(ValueError):
        ninefold.dask.read(tmp_path / "in", survey=False).compute()
    assert ninefold.dask.read(tmp_path / "in").compute()["by"].iloc[-1] == "me"


def test_dask_keeps_good_copies_and_trusts_no_malformed_row():
    labels = [SOLUTION[::-1], SOLUTION]
    frame = dd.from_dict({"puzzle": [PUZZLE] * 2, "solution": labels}, npartitions=2)
    checked = ninefold.dask.validate(frame, duplicates=True).compute()
    assert list(checked["problems"].isna()) == [False, True]
    with pytest.raises(ValueError):
        ninefold.dask.dedupe(frame).compute()
    other = dd.from_dict({"puzzle": ["bad"]}, npartitions=1)
    with pytest.raises(ValueError):
        ninefold.dask.validate(frame, against=other).compute()


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({}, [0, 3, 4, 5]),
        ({"by": "exact"}, [0, 2, 3, 4, 5]),
        ({"by": "solution"}, [0, 4, 5]),
    ],
)
def test_dask_dedupes(options, kept):
    boards = [PUZZLE, PUZZLE, CANONICAL, SOLUTION, "bad", "bad"]
    frame = dd.from_pandas(pd.DataFrame({"id": range(6), "board": boards}), npartitions=2)
    options = {"puzzle_column": "board", **options}
    assert list(ninefold.dask.dedupe(frame, **options).compute()["id"]) == kept
    other = dd.from_pandas(pd.DataFrame({"board": [PUZZLE]}), npartitions=1)
    assert list(ninefold.dask.dedupe(frame, against=other, **options).compute()["id"]) == kept[1:]
