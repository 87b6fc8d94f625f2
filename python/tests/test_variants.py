"""Other sizes and rules."""

import subprocess
import sys

import ninefold
import numpy as np
import pandas as pd
import pytest

DIAGONAL, SOLVED = "12.4...2........", "1234341243212143"


def test_one_puzzle():
    assert ninefold.solve(DIAGONAL, rules="diagonal") == SOLVED
    assert ninefold.solve(DIAGONAL + "||X") == SOLVED
    assert ninefold.solve([[1, 2, 3, 4], [3, 4, 1, 2], [4, 3, 2, 1], [0, 0, 0, 0]]) == SOLVED
    assert ninefold.count("." * 36, limit=None) == 28_200_960
    assert ninefold.minimize(SOLVED).count(".") >= 10
    with pytest.raises(ninefold.PuzzleError, match="cages overlap at r1c1"):
        ninefold.solve(DIAGONAL, cages="1=r1c1;3=r1c1+r1c2")
    with pytest.raises(ninefold.PuzzleError, match="undecided"):
        ninefold.count("." * 81, rules="anti-king", limit=None, timeout=0.01)
    with pytest.raises(ninefold.PuzzleError, match="4x4"):
        ninefold.rate(DIAGONAL)
    with pytest.raises(TypeError, match="rule"):
        ninefold.solve(DIAGONAL, rule="diagonal")


def test_a_tag_is_never_solved_as_classic():
    puzzle = ninefold.generate(seed=1, rules="diagonal")["puzzle"][0]
    assert ninefold.solve_many([puzzle, puzzle + "||X"])["status"].tolist() == [
        "multiple",
        "unique",
    ]
    assert "diagonal" in ninefold.rate_many([puzzle + "||X"])["note"][0]


def test_rules_may_be_columns():
    table = pd.DataFrame({"puzzle": [DIAGONAL] * 3, "rules": ["diagonal", None, "thermo"]})
    result = ninefold.solve_many(table["puzzle"], rules=table["rules"])
    assert result["status"].tolist() == ["unique", "multiple", "malformed"]
    kept = ninefold.dedupe([DIAGONAL] * 3, rules=["x", "", "diagonal"])
    assert kept["rules"].tolist() == ["diagonal", None]
    with pytest.raises(ValueError, match="3 puzzles, but 1 rules"):
        ninefold.solve_many(table["puzzle"], rules=["diagonal"])


@pytest.mark.parametrize("shape", [(256,), (16, 16)])
def test_arrays_come_back_in_their_shape(shape):
    made = ninefold.generate(2, seed=1, size=16, clues=160, arrays=True)
    puzzles, solutions = (made[name].reshape(2, *shape) for name in ("puzzle", "solution"))
    assert np.array_equal(ninefold.solve_many(puzzles)["solution"], solutions)
    assert (np.sort(solutions.reshape(-1, 16)) == np.arange(1, 17)).all()
    assert ninefold.score_many(puzzles, solutions)["verdict"].tolist() == ["correct"] * 2
    puzzles[0].flat[0] = 99
    result = ninefold.solve_many(puzzles)
    assert "99 at r1c1" in result["note"][0] and not result["solution"][0].any()


def test_generating_and_reading_match_the_command_line(tmp_path):
    path, options = tmp_path / "made.csv", "-n 5 --seed 3 --size 7 --jigsaw --killer"
    command = [sys.executable, "-m", "ninefold", "generate", *options.split(), "-o", path]
    subprocess.run(command, check=True)
    made, read = ninefold.generate(5, seed=3, size=7, jigsaw=True, killer=True), ninefold.read(path)
    for name in "puzzle", "solution", "regions", "cages":
        assert made[name].tolist() == read[name].tolist()
    verdicts = ninefold.validate_many(
        read["puzzle"], solutions=read["solution"], regions=read["regions"], cages=read["cages"]
    )
    assert verdicts["problems"].tolist() == [None] * 5
