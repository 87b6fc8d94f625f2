import subprocess
import sys

import ninefold
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from support import (
    FLAWED,
    NESTED,
    PUZZLE,
    SOLUTION,
    X_WING,
    as_text,
    command_columns,
    digits,
    marks,
    sample,
)

MIXED = [*sample("easy.txt", 300), *FLAWED, *sample("minimal.txt", 300), SOLUTION, *FLAWED]
RATED = [*MIXED[250:350], NESTED, SOLUTION]
JOBS = [
    (ninefold.solve_many, "solve", MIXED, "puzzle,backtracks"),
    (ninefold.rate_many, "rate", RATED, "puzzle,solution,clues,techniques,trial_depth,backdoor"),
    (ninefold.canonical_many, "canon", MIXED, "puzzle,clues"),
]


@pytest.mark.parametrize(("many", "name", "puzzles", "extra"), JOBS, ids=[job[1] for job in JOBS])
def test_columns_equal_the_command_line(many, name, puzzles, extra):
    expected = command_columns(name, puzzles=puzzles)
    del expected["puzzle"]
    assert list(as_text(many(pd.Series(puzzles))).items()) == list(expected.items())
    expected = command_columns(name, "--columns", extra, puzzles=puzzles)
    assert as_text(many(pa.array(puzzles), columns=extra)) == expected


def test_first_equals_the_command_line():
    expected = command_columns("solve", "--first", "--columns", "status,note", puzzles=MIXED)
    assert as_text(ninefold.solve_many(MIXED, first=True, columns=["status", "note"])) == expected


def with_text_under_nulls(puzzles):
    full = pa.array([puzzle or PUZZLE for puzzle in puzzles])
    return pa.Array.from_buffers(
        full.type, len(full), [pa.array(puzzles).buffers()[0], *full.buffers()[1:]]
    )


COLUMNS = {
    "tuple": tuple,
    "iterator": iter,
    "bytes": lambda puzzles: [puzzle and puzzle.encode() for puzzle in puzzles],
    "numpy objects": lambda puzzles: np.array(puzzles, object),
    "numpy text": lambda puzzles: np.array([puzzle or "" for puzzle in puzzles]),
    "pandas default": pd.Series,
    "pandas objects": lambda puzzles: pd.Series(puzzles, dtype=object).fillna(np.nan),
    "pandas python strings": lambda puzzles: pd.Series(puzzles, dtype="string[python]"),
    "pandas arrow strings": lambda puzzles: pd.Series(puzzles, dtype=pd.ArrowDtype(pa.string())),
    "pandas categories": lambda puzzles: pd.Series(puzzles, dtype="category"),
    "pandas index": pd.Index,
    "arrow": pa.array,
    "arrow large": lambda puzzles: pa.array(puzzles, pa.large_string()),
    "arrow view": lambda puzzles: pa.array(puzzles, pa.string_view()),
    "arrow dictionary": lambda puzzles: pa.array(puzzles).dictionary_encode(),
    "arrow categories": lambda puzzles: pa.array(puzzles, pa.string_view()).dictionary_encode(),
    "arrow slice": lambda puzzles: pa.array(["1", None, "22", *puzzles, "3"])[3:-1],
    "arrow chunks": lambda puzzles: pa.chunked_array([puzzles[:7], [], puzzles[7:]], pa.string()),
    "arrow text under nulls": with_text_under_nulls,
}


@pytest.mark.parametrize("make", COLUMNS.values(), ids=COLUMNS)
def test_every_kind_of_column_gives_the_same_table(make):
    result = ninefold.solve_many(make(MIXED), columns="solution,status,note")
    expected = ninefold.solve_many(MIXED, columns="solution,status,note")
    assert as_text(result) == as_text(expected)
    assert as_text(pd.DataFrame(result)) == as_text(expected)


def test_string_columns_are_read_from_their_buffers(monkeypatch):
    monkeypatch.delattr("ninefold._input._join")
    series = pd.Series(MIXED, dtype="string[pyarrow]")
    for column in series, pa.array(MIXED)[1:], pa.array(MIXED).dictionary_encode():
        assert len(ninefold.solve_many(column)["status"]) == len(column)


def test_columns_come_back_in_kind():
    series = pd.Series([PUZZLE, None], index=["b", "a"])
    frame = series.to_frame("quiz").assign(**ninefold.solve_many(series))
    assert frame.loc["b", "solution"] == SOLUTION and pd.isna(frame.loc["a", "clues"])

    table = pa.table(ninefold.solve_many(pa.array([PUZZLE, None])))
    table.validate(full=True)
    assert table["solution"].to_pylist() == [SOLUTION, None]
    assert table["clues"].to_pylist() == [34, None]

    plain = ninefold.solve_many([PUZZLE, None])
    assert plain["solution"].tolist() == [SOLUTION, None] and plain["clues"].tolist() == [34, 0]


@pytest.mark.parametrize("shape", [(81,), (9, 9)])
@pytest.mark.parametrize("dtype", ["u1", "i1", "i8", ">u2", "f4"])
def test_arrays_come_back_as_arrays(shape, dtype):
    puzzles = [*sample("minimal.txt", 300), *FLAWED[:3]]
    expected = ninefold.solve_many(puzzles)
    result = ninefold.solve_many(digits(puzzles).astype(dtype).reshape(-1, *shape))
    solutions = digits([solution or "0" * 81 for solution in expected.pop("solution")])
    assert result["solution"].dtype == np.uint8
    assert np.array_equal(result.pop("solution"), solutions.reshape(-1, *shape))
    assert as_text(result) == as_text(expected)


def test_arrays_may_lie_in_memory_any_way():
    grids = digits([PUZZLE, X_WING, PUZZLE]).reshape(3, 9, 9)
    solutions = ninefold.solve_many(grids)["solution"]
    grids.flags.writeable = False
    for view in (
        np.asfortranarray,
        lambda array: array[::-2],
        lambda array: array.transpose(0, 2, 1),
    ):
        assert np.array_equal(ninefold.solve_many(view(grids))["solution"], view(solutions))
    masked = np.ma.array(np.full_like(grids, 9) * (grids == 0) + grids, mask=grids == 0)
    assert np.array_equal(ninefold.solve_many(masked)["solution"], solutions)


def test_arrays_and_strings_convert_on_request():
    frame = pd.DataFrame(ninefold.solve_many(digits([PUZZLE]), arrays=False))
    assert frame["solution"].tolist() == [SOLUTION]
    assert np.array_equal(
        ninefold.solve_many([PUZZLE], arrays=True)["solution"], digits([SOLUTION])
    )


@pytest.mark.parametrize("value", [10, 255, 256, 263, -1, -249, 0.5, np.nan, np.inf])
def test_a_number_out_of_range_is_malformed_and_never_wraps(value):
    grids = digits([PUZZLE] * 3).astype(type(value))
    grids[1, 10] = value
    before = grids.copy()
    result = ninefold.solve_many(grids)
    assert result["status"].tolist() == ["unique", "malformed", "unique"]
    assert ["r2c2" in (note or "") for note in result["note"]] == [False, True, False]
    assert np.array_equal(grids, before, equal_nan=True)


def test_rows_of_any_type_get_a_status():
    number = int(PUZZLE.replace(".", "0"))
    rows = [number, float(number), pd.NA, b"\xff" * 81, "é", object(), {}, [1, 2], PUZZLE]
    result = ninefold.solve_many(rows)
    assert result["status"].tolist() == ["malformed"] * 8 + ["unique"]
    assert "leading zeros" in result["note"][0] and "spreadsheet" in result["note"][1]
    lists = pa.array([digits([PUZZLE])[0].tolist(), None])
    assert ninefold.solve_many(lists)["solution"].to_pylist() == [SOLUTION, None]


def test_pencil_marks_are_honoured_among_other_rows():
    struck_out = "123456.89" + marks(PUZZLE)[9:]
    rows = [None, X_WING, marks(X_WING), struck_out, PUZZLE]
    result = ninefold.rate_many(rows)
    assert result["status"].tolist() == ["malformed", "unique", "unique", "unsolvable", "unique"]
    assert result["rating"][1] == result["rating"][2] == 3.2


@pytest.mark.parametrize("rows", [1, 255, 256, 257, 4097])
def test_any_number_of_threads_gives_the_same(rows):
    puzzles = (MIXED * 7)[:rows]
    expected = {
        name: (cells * 7)[:rows] for name, cells in as_text(ninefold.solve_many(MIXED)).items()
    }
    for threads in 1, 2, 7:
        assert as_text(ninefold.solve_many(puzzles, threads=threads)) == expected


@pytest.mark.parametrize("many", [job[0] for job in JOBS])
def test_an_empty_batch_has_empty_columns(many):
    for empty in [], np.array([]), pd.Series([], dtype="string"), pa.array([], pa.string()):
        assert pd.DataFrame(many(empty)).shape == (0, len(many([PUZZLE])))
    assert many(np.zeros((0, 9, 9), np.uint8), columns="puzzle")["puzzle"].shape == (0, 9, 9)


@pytest.mark.parametrize(
    ("puzzles", "options", "error", "words"),
    [
        (PUZZLE, {}, TypeError, "not one string"),
        ({"puzzle": PUZZLE}, {}, TypeError, "not one record"),
        (pa.table({"id": [1], "by": ["me"]}), {}, ValueError, "holds a puzzle"),
        (7, {}, TypeError, "not int"),
        (np.zeros((9, 9), int), {}, ValueError, r"shape is \(9, 9\)"),
        (np.zeros((2, 81), bool), {}, TypeError, "holds bool"),
        ([PUZZLE], {"threads": 0}, ValueError, "threads is 0"),
        ([PUZZLE], {"threads": 1.5}, TypeError, "threads is 1.5"),
        ([PUZZLE], {"columns": ["rating"]}, ValueError, 'no column "rating"'),
    ],
    ids=range(9),
)
def test_a_wrong_argument_raises(puzzles, options, error, words):
    with pytest.raises(error, match=words):
        ninefold.solve_many(puzzles, **options)


def run_without(modules, script):
    # A None in `sys.modules` would not do: pandas 2.2 takes it for the module.
    prelude = (
        "from importlib.machinery import PathFinder\n"
        "find = PathFinder.find_spec\n"
        f"PathFinder.find_spec = lambda it, *at: None if it in {modules} else find(it, *at)\n"
        "import ninefold\n"
    )
    words = [sys.executable, "-c", prelude + script]
    return subprocess.run(words, capture_output=True, text=True, timeout=120)


def test_numpy_is_the_only_requirement():
    script = "print(ninefold.solve_many([None, 1])['status'].tolist()); import ninefold.dask"
    done = run_without(["pandas", "pyarrow", "dask"], script)
    assert done.stdout == "['malformed', 'malformed']\n"
    assert "pip install 'ninefold[dask]'" in done.stderr


def test_polars_needs_no_arrow():
    columns = f"ninefold.solve_many(polars.Series([{PUZZLE!r}, None]), columns='solution,clues')"
    done = run_without(["pyarrow"], f"import polars; print(polars.DataFrame({columns}).rows())")
    assert done.stdout == f"{[(SOLUTION, 34), (None, None)]}\n"


def test_pandas_needs_no_arrow():
    script = (
        f"import pandas; print(*ninefold.solve_many(pandas.Series([{PUZZLE!r}, None]))['solution'])"
    )
    assert run_without(["pyarrow"], script).stdout == f"{SOLUTION} <NA>\n"
