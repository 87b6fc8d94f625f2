"""Other sizes and rules."""

import subprocess
import sys

import dask.dataframe as dd
import ninefold
import ninefold.dask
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
        ninefold.hint(DIAGONAL)
    with pytest.raises(TypeError, match="rule"):
        ninefold.solve(DIAGONAL, rule="diagonal")


def test_a_tag_is_never_solved_as_classic():
    puzzle = ninefold.generate(seed=1, rules="diagonal")["puzzle"][0]
    assert ninefold.solve_many([puzzle, puzzle + "||X"])["status"].tolist() == [
        "multiple",
        "unique",
    ]
    assert "diagonal" in ninefold.rate_many([puzzle + "||X"], columns="rating,note")["note"][0]


def test_rules_may_be_columns():
    table = pd.DataFrame({"puzzle": [DIAGONAL] * 3, "rules": ["diagonal", None, "thermo"]})
    result = ninefold.solve_many(table["puzzle"], rules=table["rules"])
    assert result["status"].tolist() == ["unique", "multiple", "malformed"]
    kept = ninefold.dedupe([DIAGONAL] * 3, rules=["x", "", "diagonal"])
    assert kept["rules"].tolist() == ["diagonal", None]
    with pytest.raises(ValueError, match="rules has the length 1, but puzzles has 3"):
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


def test_drawn_constraints_match_the_command_line():
    options = "generate -n 4 --seed 3 --size 6 --with thermo,xv --columns constraints"
    command = [sys.executable, "-m", "ninefold", *options.split()]
    expected = subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()
    made = ninefold.generate(4, seed=3, size=6, with_=["thermo", "xv"])
    shared = ninefold.dask.generate(4, seed=3, size=6, with_="thermo,xv").compute()
    assert made["constraints"].tolist() == shared["constraints"].tolist() == expected[1:]
    with pytest.raises(ValueError, match="snake"):
        ninefold.generate(with_="snake")


@pytest.mark.parametrize("kind", [{}, {"rules": "diagonal"}, {"jigsaw": True, "killer": True}])
def test_disguises_are_seen_through(kind):
    made = pd.DataFrame(ninefold.generate(4, seed=1, size=6, **kind)).drop(columns="clues")
    copies = pd.DataFrame(ninefold.shuffle(made, copies=3, seed=1)).drop(columns="line")
    copies = copies.reset_index(drop=True)
    assert ninefold.validate_many(copies, against=made)["problems"].tolist() == ["leaked"] * 12
    assert ninefold.dedupe(copies)["line"].tolist() == [1, 4, 7, 10]
    forms = ninefold.canonical_many(made)["canonical"].repeat(3).tolist()
    assert ninefold.canonical_many(copies)["canonical"].tolist() == forms
    assert ninefold.canonical(forms[0], rules=kind.get("rules")) == forms[0]
    parts = ninefold.split(copies, dict.fromkeys("abcd", 25), seed=1)["part"].tolist()
    assert parts[0::3] == parts[1::3] == parts[2::3]

    frame = dd.from_pandas(copies, npartitions=3)
    assert ninefold.dask.canonical(frame)["canonical"].compute().tolist() == forms
    assert ninefold.dask.dedupe(frame).compute()["puzzle"].tolist() == [*copies["puzzle"][::3]]
    notes = ninefold.dask.validate(frame, duplicates=True, by="solution")["note"].compute()
    assert notes[2] == "same solution as line 1"


def test_what_cannot_be_compared_or_made_an_array_raises():
    symmetric = "123456789ABCDEFG".ljust(256, ".")
    with pytest.raises(ninefold.PuzzleError, match="undecided: too symmetric"):
        ninefold.canonical(symmetric)
    with pytest.raises(ValueError, match="line 1 of `puzzles` is too symmetric"):
        ninefold.dedupe([symmetric])
    with pytest.raises(ValueError, match="line 1 of `against` is too symmetric"):
        ninefold.validate_many([SOLVED], against=[symmetric])
    with pytest.raises(ValueError, match="arrays=False"):
        ninefold.canonical_many(np.zeros((1, 81), np.uint8), cages="3=r1c1+r1c2")


def test_levels():
    options = {"seed": 1, "level": ["medium", "easy"], "size": 6, "jigsaw": True}
    made, levels = pd.DataFrame(ninefold.generate(3, **options)), ["medium"] * 3 + ["easy"] * 3
    assert made["level"].tolist() == ninefold.rate_many(made)["level"].tolist() == levels
    shared = ninefold.dask.generate(3, **options)
    assert shared["puzzle"].compute().tolist() == made["puzzle"].tolist()
    assert ninefold.dask.rate(shared, columns="level")["level"].compute().tolist() == levels
    rating = ninefold.rate(DIAGONAL, rules="diagonal")
    assert (rating["level"], rating["rating"], rating["techniques"]) == ("easy", None, {})


def test_repair_and_true_candidates():
    boards = np.array([[int(it) for it in DIAGONAL.replace(".", "0")]])
    result = ninefold.repair(boards, solutions=[SOLVED])
    assert result["status"].tolist() == ["multiple"]
    assert ninefold.solve(result["puzzle"][0]) == SOLVED
    solutions = ninefold.enumerate_many([DIAGONAL])["solution"]
    digits = [{it[cell] for it in solutions} for cell in range(16)]
    marks = "".join(it if it in own else "." for own in digits for it in "1234")
    assert ninefold.true_candidates(DIAGONAL) == marks
    with pytest.raises(ninefold.PuzzleError, match="malformed"):
        ninefold.true_candidates("123")
