"""No call passes off a gap as a result."""

from functools import partial

import ninefold
import numpy as np
import pyarrow as pa
import pytest
from ninefold import dask
from support import CONFLICT, FOUR_SOLUTIONS, PUZZLE, SOLUTION, X_WING, digits


def test_the_first_good_copy_is_no_duplicate():
    puzzles, solutions = [PUZZLE] * 3, ["1" * 81, SOLUTION, SOLUTION]
    checked = ninefold.validate_many(puzzles, solutions=solutions, duplicates=True)
    assert checked["problems"].tolist() == ["wrong-solution", None, "duplicate"]
    with pytest.raises(ValueError, match="line 2 would be dropped"):
        ninefold.dedupe(puzzles, solutions=solutions)


@pytest.mark.parametrize("function", [ninefold.validate_many, ninefold.dedupe])
def test_a_row_that_cannot_be_compared_raises(function, tmp_path):
    path = tmp_path / "train.txt"
    path.write_text(f"{X_WING}\n{PUZZLE[1:]}\n")
    for against in path, [X_WING, PUZZLE[1:]], [X_WING, None], [str(path)]:
        with pytest.raises(ValueError, match="1 malformed row, so a leak cannot be ruled out"):
            function([PUZZLE], against=against)


def test_the_default_limit_is_never_the_answer():
    for puzzle in "." * 81, "." * 36:
        with pytest.raises(ninefold.PuzzleError, match="more than 1,000,000 solutions"):
            ninefold.count(puzzle)
    assert ninefold.count("." * 81, limit=1_000_000) == 1_000_000
    with pytest.raises(ninefold.PuzzleError, match="limit=None"):
        ninefold.enumerate_many([PUZZLE, "." * 81], columns="line")
    assert len(ninefold.enumerate_many([FOUR_SOLUTIONS])["line"]) == 4


def test_a_board_of_zeros_has_its_cause_beside_it():
    boards = digits([PUZZLE, CONFLICT])
    with pytest.raises(ValueError, match="row 1 has no solution"):
        ninefold.solve_many(boards, columns="solution")
    with pytest.raises(ValueError, match="row 1 has no puzzle"):
        ninefold.shuffle([PUZZLE, "1"], arrays=True)
    with pytest.raises(ValueError, match="row 0 has no solution"):
        ninefold.dedupe(boards, solutions=[None, SOLUTION], columns="solution,note")
    for cause in "status", "note":
        solved = ninefold.solve_many(boards, columns=["solution", cause])
        assert solved["solution"].any(axis=1).tolist() == [True, False]
        assert solved[cause][1]


def stream(**columns):
    return pa.table(columns).to_reader(max_chunksize=1)


def test_a_stream_of_record_batches_is_a_table():
    table = {
        "id": [7, 8, 9],
        "quizzes": [PUZZLE, X_WING, PUZZLE[1:]],
        "solutions": [SOLUTION] * 3,
    }
    checked = pa.table(ninefold.validate_many(stream(**table))).to_pydict()
    assert checked["problems"] == [None, "wrong-solution", "malformed"]
    assert checked["note"][2].startswith("80 cells")
    assert ninefold.solve_many(stream(**table))["solution"][0].as_py() == SOLUTION
    assert ninefold.dedupe(stream(**table), columns="note")["note"][2].as_py().startswith("80")
    assert ninefold.solve_many(stream(board=[PUZZLE]))["status"].to_pylist() == ["unique"]
    leaks = ninefold.validate_many([PUZZLE], against=stream(id=[1], puzzle=[PUZZLE]))
    assert leaks["problems"].tolist() == ["leaked"]
    with pytest.raises(TypeError, match="not a table of id, quizzes"):
        ninefold.score_many([PUZZLE] * 3, stream(**table))


def test_a_stream_brings_its_rules():
    table = {"puzzle": ["12.4...2........"] * 2, "rules": ["diagonal", None]}
    assert ninefold.solve_many(stream(**table))["status"].to_pylist() == ["unique", "multiple"]
    classic = {"puzzle": [PUZZLE], "rules": ["diagonal"]}
    # The only classic solution of this puzzle repeats a digit on a diagonal.
    assert ninefold.rate_many(stream(**classic))["status"].to_pylist() == ["unsolvable"]


def test_progress_is_reported_while_the_call_runs(capsys):
    def give_up(done, total):
        if done:
            raise TimeoutError(done, total)

    with pytest.raises(TimeoutError) as error:
        ninefold.rate_many(np.tile(digits([X_WING]), (10**6, 1)), progress=give_up)
    assert 0 < error.value.args[0] < error.value.args[1] == 10**6
    with pytest.raises(TimeoutError):
        ninefold.generate(10**9, progress=give_up)
    assert not capsys.readouterr().err
    ninefold.solve_many([PUZZLE] * 1000, progress=True)
    assert capsys.readouterr().err.endswith("1,000 of 1,000 puzzles\n")


@pytest.mark.parametrize(
    "option", [{"box": (3, 2)}, {"regions": list("1122" * 4)}, {"symbols": list("WXYZ")}]
)
def test_an_option_that_is_no_string_is_never_ignored(option, tmp_path):
    (tmp_path / "in").write_text(PUZZLE)
    reading = (partial(it, tmp_path / "in") for it in (ninefold.read, dask.read, dask.solve))
    for function in ninefold.generate, partial(dask.generate, 1), *reading:
        with pytest.raises(TypeError, match=f"{next(iter(option))} is a .*expected one string"):
            function(**option)


def test_an_error_recommends_no_flag_of_the_command_line(tmp_path):
    (tmp_path / "in.csv").write_text("a,b\n1,2\n")
    with pytest.raises(ValueError, match="pass one column"):
        ninefold.score_many([PUZZLE], tmp_path / "in.csv")
    with pytest.raises(ValueError, match="pass that column alone") as error:
        ninefold.solve_many({"a": ["x"]})
    assert "--" not in str(error.value)
