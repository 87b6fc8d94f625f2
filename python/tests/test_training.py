"""What training code reads: arrays, exact splits, disguises and traces."""

import subprocess

import ninefold
import numpy as np
import pandas as pd
import pytest
from support import (
    DATASETS,
    PROGRAM,
    PUZZLE,
    SOLUTION,
    X_WING,
    as_text,
    command,
    command_columns,
    digits,
    disguise,
    sample,
)


def refusal(*arguments):
    done = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 2
    return done.stderr


@pytest.mark.parametrize("size", [4, 6, 9, 16])
def test_npz_holds_boards_of_any_size_and_reads_back(size, tmp_path):
    text, arrays, tokens = (tmp_path / it for it in ("a.csv", "a.npz", "tokens.npz"))
    options = ["generate", "-n", 3, "--seed", 1, "--size", size, "--clues", f"{size * size // 2}-"]
    for output in [text], [arrays], [tokens, "--add-one"]:
        command(*options, "-o", *output)
    expected, found = ninefold.read(text, arrays=True), np.load(arrays)
    for name in "puzzle", "solution":
        assert (found[name].dtype, found[name].shape) == (np.uint8, (3, size * size))
        assert (found[name] == expected[name]).all()
        assert (np.load(tokens)[name] == found[name] + 1).all()
    assert found["clues"].tolist() == (found["puzzle"] > 0).sum(axis=1).tolist()
    assert (
        ninefold.read(tokens, subtract_one=True, arrays=True)["puzzle"] == found["puzzle"]
    ).all()

    copies = ninefold.shuffle(found["puzzle"], solutions=found["solution"], copies=4, seed=1)
    assert len(np.unique(copies["puzzle"], axis=0)) > 9
    assert (ninefold.solve_many(copies["puzzle"])["solution"] == copies["solution"]).all()


def test_npz_keeps_the_columns_of_a_table(tmp_path):
    (source := tmp_path / "in.csv").write_text(
        f"id,question,answer,rank,weight,who\n007,{PUZZLE},{SOLUTION},-3,0.5,é数\n"
        f"8,{PUZZLE},{SOLUTION},12,,\n",
        encoding="utf-8",
    )
    command("sample", source, "-n", 2, "--seed", 1, "-o", tmp_path / "a.npz")
    found = np.load(tmp_path / "a.npz")
    assert (found["question"] == digits([PUZZLE])).all()
    assert (found["answer"] == digits([SOLUTION])).all()
    assert [found[it].tolist() for it in ("id", "rank", "who")] == [
        ["007", "8"],
        [-3, 12],
        ["é数", ""],
    ]
    assert np.array_equal(found["weight"], [0.5, np.nan], equal_nan=True)


def test_npz_has_zeros_for_a_missing_board_only_beside_its_cause(tmp_path):
    (source := tmp_path / "in.txt").write_text(f"{PUZZLE}\n{PUZZLE[1:]}\n")
    command("solve", source, "--add-one", "-o", tmp_path / "a.npz")
    found = np.load(tmp_path / "a.npz")
    assert found["status"].tolist() == ["unique", "malformed"]
    assert not found["solution"][1].any()
    assert "row 2 has no puzzle" in refusal("shuffle", source, "-o", tmp_path / "b.npz")
    assert "--add-one is for arrays" in refusal("solve", source, "--add-one")


def test_predictions_come_from_arrays_and_tables(tmp_path):
    (source := tmp_path / "in.txt").write_text(f"{PUZZLE}\n" * 3)
    grids = digits([SOLUTION] * 3).astype(int) * [[1], [-1], [1]]
    grids[2, 0] = 1
    np.save(tmp_path / "digits.npy", grids)
    np.savetxt(tmp_path / "digits.txt", grids)
    np.savez(tmp_path / "both.npz", labels=digits([SOLUTION] * 3), preds=grids)
    pd.DataFrame({"id": [1, 2, 3], "guess": grids.tolist()}).to_parquet(tmp_path / "a.parquet")
    for path in tmp_path.glob("[abd]*"):
        verdicts = command("score", source, "--predictions", path, "--columns", "verdict").split()
        assert verdicts[1:] == ["correct", "malformed", "wrong"], path
        assert ninefold.score_many([PUZZLE] * 3, path)["verdict"].tolist() == verdicts[1:]
    np.save(tmp_path / "logits.npy", 3 * np.eye(11, dtype=np.float32)[abs(grids) + 1] - 1)
    found = command(
        "score", source, "--predictions", tmp_path / "logits.npy", "--columns", "verdict"
    )
    assert found.split()[1:] == ["correct", "correct", "wrong"]
    with pytest.raises(ValueError, match="predictions has the length 3, but puzzles has 2"):
        ninefold.score_many([PUZZLE] * 2, tmp_path / "digits.npy")


@pytest.mark.parametrize(
    "into", [{"a": 30, "b": "rest", "c": 7}, {"a": 31, "b": 8}, {"a": 75, "b": 75}]
)
def test_counts_are_exact_and_keep_disguises_together(into, tmp_path):
    originals = sample("easy.txt", 100)
    puzzles = originals + [disguise(it) for it in originals[:50]]
    parts = ninefold.split(puzzles, into, seed=3)["part"].tolist()
    assert parts[:50] == parts[100:]
    (source := tmp_path / "in.txt").write_text("\n".join(puzzles))
    sizes = ",".join(f"{name}={size}" for name, size in into.items())
    command("split", source, "--into", sizes, "--seed", 3, "-o", tmp_path / "{}.txt")
    for name, size in into.items():
        own = [puzzle for puzzle, part in zip(puzzles, parts, strict=True) if part == name]
        assert len(own) == (113 if size == "rest" else size)
        assert (tmp_path / f"{name}.txt").read_text().split() == own


def test_counts_that_cannot_be_met_are_refused(tmp_path):
    with pytest.raises(ValueError, match="dedupe"):
        ninefold.split([PUZZLE] * 3, {"a": 2, "b": "rest"})
    words = ["split", DATASETS / "easy.txt", "-o", tmp_path / "{}.txt", "--into", "a=999,b=2"]
    assert "add up to 1,001, but the input has 1,000 puzzles" in refusal(*words)
    assert not list(tmp_path.iterdir())


def peers(cell):
    row, column = divmod(cell, 9)
    box = (row // 3, column // 3)
    return [
        it
        for it in range(81)
        if it // 9 == row or it % 9 == column or (it // 27, it % 9 // 3) == box
    ]


def test_each_trace_replays_to_its_solution():
    puzzles = [PUZZLE, X_WING, *sample("minimal.txt", 12)]
    columns = "line,board,candidates,cell,digit,eliminated,result"
    steps = pd.DataFrame(ninefold.explain_many(puzzles, columns=columns)).fillna("")
    assert set(steps["result"]) == {"solved"}
    for puzzle, (_, trace) in zip(puzzles, steps.groupby("line"), strict=True):
        board, marks = ["."] * 81, [set("123456789") for _ in range(81)]

        def place(cell, digit, board=board, marks=marks):
            assert board[cell] == "." and digit in marks[cell]
            for peer in peers(cell):
                marks[peer].discard(digit)
            board[cell], marks[cell] = digit, {digit}

        for cell, given in enumerate(puzzle):
            if given not in ".0":
                place(cell, given)
        for step in trace.itertuples():
            assert step.board == "".join(board)
            assert step.candidates == "".join(
                it if it in own else "." for own in marks for it in "123456789"
            )
            for _, row, _, column, _, digit in step.eliminated.split():
                marks[9 * int(row) + int(column) - 10].remove(digit)
            if step.cell:
                place(9 * int(step.cell[1]) + int(step.cell[3]) - 10, str(step.digit))
        assert "".join(board) == ninefold.solve(puzzle)


def test_traces_equal_the_command_line():
    puzzles, columns = [X_WING, None, SOLUTION], "board,candidates,cell,technique,result"
    expected = command_columns("explain", "-f", "csv", "--columns", columns, puzzles=puzzles)
    assert as_text(ninefold.explain_many(puzzles, columns=columns)) == expected
    boards = ninefold.explain_many(digits([X_WING]), columns="board")["board"]
    assert (boards[0] == digits([X_WING])).all()
