"""The functions that check and rework a collection, against the command line."""

import csv
import io
import json

import ninefold
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from support import (
    FLAWED,
    FOUR_SOLUTIONS,
    NESTED,
    PUZZLE,
    SOLUTION,
    X_WING,
    as_text,
    command,
    digits,
    disguise,
    marks,
    sample,
)

SOUND = sample("minimal.txt", 300)
PUZZLES = [*SOUND, *FLAWED, PUZZLE, disguise(SOUND[7]), SOUND[0], PUZZLE, PUZZLE, PUZZLE]
LABELS = ninefold.solve_many(PUZZLES)["solution"].tolist()
LABELS[-3:] = SOLUTION[::-1], SOLUTION[:80], None
PREDICTIONS = [
    [label, puzzle, "pass", None][at % 4]
    for at, (puzzle, label) in enumerate(zip(PUZZLES, LABELS, strict=True))
]
KINDS = [list, lambda rows: np.array(rows, object), pd.Series, pa.array, pl.Series]


def expected(*arguments):
    """What the command line writes for the same rows. They have no header, so lines agree."""
    rows = zip(PUZZLES, LABELS, PREDICTIONS, strict=True)
    table = "".join(json.dumps({"puzzle": a, "solution": b, "pred": c}) + "\n" for a, b, c in rows)
    header, *body = csv.reader(io.StringIO(command(*arguments, stdin=table)))
    return {name: [row[at] for row in body] for at, name in enumerate(header)}


def without(table, *names):
    return {name: cells for name, cells in table.items() if name not in names}


@pytest.mark.parametrize("kind", KINDS)
def test_each_function_equals_its_command(kind):
    puzzles, solutions = kind(PUZZLES), kind(LABELS)
    checks = {"minimal": True, "duplicates": True, "symmetry": "mirror"}
    flags = ["--all", "--minimal", "--duplicates", "--symmetry=mirror"]
    found = ninefold.validate_many(puzzles, solutions=solutions, **checks)
    assert as_text(found) == without(expected("validate", *flags), "line", "puzzle")
    found = ninefold.dedupe(puzzles, solutions=solutions, by="solution")
    assert without(as_text(found), "note") == expected("dedupe", "--by=solution")
    found = ninefold.shuffle(puzzles, solutions=solutions, copies=3, seed=5)
    assert without(as_text(found), "note") == expected("shuffle", "--copies=3", "--seed=5")
    assert as_text(found)["note"][-4:] == ["solution: 80 cells, expected 81", "", "", ""]
    assert as_text(ninefold.enumerate_many(puzzles, limit=3)) == expected("enumerate", "--limit=3")

    # NumPy has no null among integers and truth values.
    rest = ("line", "puzzle", "clues", "solutions", "complete", "blanks", "blanks_right")
    left_out = rest if isinstance(puzzles, list | np.ndarray) else rest[:2]
    for found, wanted in [
        (ninefold.count_many(puzzles, limit=3), expected("count", "--limit=3")),
        (ninefold.score_many(puzzles, kind(PREDICTIONS)), expected("score", "--prediction=pred")),
        (ninefold.minimize(puzzles, seed=2), expected("minimize", "--seed=2")),
    ]:
        assert without(as_text(found), *left_out) == without(wanted, *left_out)
    assert as_text(found)["puzzle"] == wanted["puzzle"]


def test_leaks_are_found_in_a_column_a_file_and_a_folder(tmp_path):
    train = [disguise(SOUND[1]), X_WING, SOUND[3]]
    for number, puzzle in enumerate(train):
        (tmp_path / f"part-{number}.txt").write_text(puzzle)
    files = sorted(tmp_path.iterdir())
    for against in train, digits(train), tmp_path, f"{tmp_path}/*.txt", files:
        found = ninefold.validate_many(SOUND[:4], against=against)
        assert found["problems"].tolist() == [None, "leaked", None, "leaked"]
        assert ninefold.dedupe(SOUND[:4], against=against, by="exact")["line"].tolist() == [1, 2, 3]
    assert found["note"][3] == f"same as line 1 of {files[2]}"
    with pytest.raises(FileNotFoundError, match="missing"):
        ninefold.dedupe(SOUND, against=tmp_path / "missing")


def test_pandas_rows_keep_their_labels():
    frame = pd.DataFrame({"puzzle": [PUZZLE, disguise(PUZZLE), X_WING]}, index=[*"abc"])
    assert ninefold.dedupe(frame["puzzle"])["puzzle"].to_dict() == {"a": PUZZLE, "c": X_WING}
    assert list(ninefold.shuffle(frame["puzzle"], copies=2)["puzzle"].index) == [*"aabbcc"]


def test_polars_takes_the_columns_as_they_come():
    frame = pl.DataFrame({"quiz": [X_WING, None, FOUR_SOLUTIONS]})
    for many in ninefold.solve_many, ninefold.rate_many, ninefold.count_many:
        columns = many(frame["quiz"])
        assert frame.with_columns(**columns).equals(frame.with_columns(columns.values()))
    frame = frame.with_columns(
        **ninefold.rate_many(frame["quiz"]),
        **ninefold.count_many(frame["quiz"], columns="complete,solutions"),
    )
    assert frame.select("rating", "solutions", "complete", "level").rows() == [
        (3.2, 1, True, "hard"),
        (None, None, None, None),
        (None, 4, True, None),
    ]


def one_hot(puzzles):
    return (digits(puzzles).reshape(-1, 9, 9, 1) == np.arange(1, 10)).astype(np.uint8)


@pytest.mark.parametrize("dtype", [bool, "u1", "i8", "f4"])
def test_one_hot_arrays_come_back_one_hot(dtype):
    puzzles, solutions = one_hot([PUZZLE] * 3).astype(dtype), one_hot([SOLUTION] * 3)
    assert np.array_equal(ninefold.solve_many(puzzles)["solution"], solutions)
    assert ninefold.solve(puzzles[0]) == SOLUTION
    copies = ninefold.shuffle(puzzles, solutions=solutions, seed=1)
    plain = ninefold.shuffle([PUZZLE] * 3, seed=1)["puzzle"]
    assert np.array_equal(copies["puzzle"], one_hot(plain))
    assert np.array_equal(copies["solution"], ninefold.solve_many(copies["puzzle"])["solution"])


def test_several_ones_in_a_cell_are_pencil_marks():
    puzzles = one_hot([PUZZLE] * 3)
    puzzles[1, 0, 0, [3, 6]] = puzzles[2, 0, 0, [3, 8]] = 1
    assert ninefold.solve_many(puzzles)["status"].tolist() == ["unique", "unique", "unsolvable"]
    halved = puzzles / np.reshape([1, 2, 1], (3, 1, 1, 1))
    assert ninefold.solve_many(halved)["status"].tolist() == ["unique", "malformed", "unsolvable"]


def test_a_model_is_graded_by_its_highest_scores():
    scores = np.random.default_rng(1).uniform(-3, -1, (4, 9, 9, 9)) + 2 * one_hot([SOLUTION] * 4)
    scores[1, 0, 0], scores[2, 0, 0], scores[3, 0, 0, 2] = np.arange(9), 0, np.nan
    found = ninefold.score_many([PUZZLE] * 4, scores)
    assert found["verdict"].tolist() == ["correct", "wrong", "wrong", "wrong"]
    assert found["blanks_right"].tolist() == [47, 46, 46, 46]
    assert found["note"][2] == found["note"][3] == "r1c1 is blank"
    too_large = digits([SOLUTION]).astype(int) + 3
    assert "'10' at r1c1" in ninefold.score_many([PUZZLE], too_large)["note"][0]


@pytest.mark.parametrize("null", [None, np.nan, pd.NA])
def test_a_null_in_a_list_is_a_blank(null):
    flat = [null if cell == "." else int(cell) for cell in PUZZLE]
    rows = [flat[start : start + 9] for start in range(0, 81, 9)]
    assert ninefold.solve(flat) == ninefold.solve(rows) == SOLUTION
    for batch in [flat], [rows], [rows, flat], pd.Series([flat]), np.array([flat], object):
        assert list(ninefold.solve_many(batch, arrays=False)["solution"])[-1] == SOLUTION


def test_columns_of_lists_may_hold_nulls():
    flat = [None if cell == "." else int(cell) for cell in PUZZLE]
    for column in pa.array([flat, None]), pl.Series([flat, None]), pa.array([flat]).to_pandas():
        assert as_text(ninefold.solve_many(column))["solution"][0] == SOLUTION


@pytest.mark.parametrize("name", ["solve", "count", "canonical", "rate", "hint", "explain"])
def test_a_function_of_one_puzzle_refuses_several(name):
    for boards in [PUZZLE, X_WING], [PUZZLE, SOLUTION], [PUZZLE] * 9:
        flat = digits(boards)
        for several in boards, flat, flat.tolist(), flat.reshape(-1, 9, 9), one_hot(boards):
            with pytest.raises(ninefold.PuzzleError, match="a newline may be lost"):
                getattr(ninefold, name)(several)
    assert getattr(ninefold, name)(digits([PUZZLE])) == getattr(ninefold, name)(PUZZLE)


@pytest.mark.parametrize(
    ("puzzle", "options"),
    [
        (X_WING, {"lang": "zh"}),
        (NESTED, {"techniques": "classic"}),
        (PUZZLE, {"played": "9" + PUZZLE[1:]}),
    ],
)
def test_an_explanation_is_the_json_of_the_command_line(puzzle, options):
    flags = [f"--{name}={value}" for name, value in options.items()]
    row = json.loads(command("explain", "-f", "jsonl", *flags, stdin=puzzle))
    wanted = without(row, "line", "puzzle", "note")
    assert ninefold.explain(puzzle, **options) == wanted
    assert set(wanted) == set(ninefold.Explanation.__annotations__)


def test_one_string_is_minimized_to_one():
    assert (
        ninefold.minimize(PUZZLE, seed=3)
        == command("minimize", PUZZLE, "--seed=3", "-fline").strip()
    )
    assert ninefold.minimize(marks(PUZZLE), seed=3) == marks(ninefold.minimize(PUZZLE, seed=3))
    with pytest.raises(ninefold.PuzzleError, match="multiple: two solutions"):
        ninefold.minimize(FOUR_SOLUTIONS)


def test_columns_side_by_side_must_be_as_long():
    with pytest.raises(ValueError, match="predictions has the length 1, but puzzles has 2"):
        ninefold.score_many([PUZZLE] * 2, [SOLUTION])
    with pytest.raises(ValueError, match="solutions has the length 0, but puzzles has 1"):
        ninefold.validate_many([PUZZLE], solutions=[])


def test_split_gives_the_parts_of_the_command_line(tmp_path):
    puzzles = [*SOUND, disguise(SOUND[7])]
    parts = ninefold.split(puzzles, {"train": 0.7, "test": 0.3}, seed=5)["part"].tolist()
    options = ["--into", "train=70,test=30", "--seed", 5, "-o", tmp_path / "{}.txt"]
    command("split", *options, stdin="\n".join(puzzles))
    expected = (tmp_path / "test.txt").read_text().split()
    assert [
        puzzle for puzzle, part in zip(puzzles, parts, strict=True) if part == "test"
    ] == expected
    assert parts[7] == parts[-1]
    with pytest.raises(ValueError, match="add up"):
        ninefold.split(puzzles, {"train": 0.7})


def test_the_last_grid_of_a_reply_counts_when_asked_for():
    reply = f"{SOLUTION[::-1]}. No: **{SOLUTION}**"
    assert ninefold.score_many([PUZZLE], [reply])["verdict"].tolist() == ["malformed"]
    assert ninefold.score_many([PUZZLE], [reply], extract="last")["verdict"].tolist() == ["correct"]
