"""However a reply is dressed, it is correct just if its final answer is a valid completion."""

import json
import math
import random

import ninefold
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from support import PUZZLE, SOLUTION, digits

SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"
BOX_ROWS = {4: 2, 6: 2, 9: 3, 12: 3, 16: 4, 25: 5}


def houses(size):
    rows = BOX_ROWS[size]
    cells = np.arange(size * size).reshape(size, size)
    boxes = cells.reshape(-1, rows, rows, size // rows).swapaxes(1, 2).reshape(size, size)
    return [*cells, *cells.T, *boxes]


def broken(puzzle, grid):
    size, grid = len(grid), np.ravel(grid)
    changed = sum(given not in (0, cell) for given, cell in zip(puzzle, grid, strict=True))
    return changed + sum(sorted(grid[it]) != [*range(1, size + 1)] for it in houses(size))


def solved(size, chance):
    rows, names = BOX_ROWS[size], chance.sample(range(1, size + 1), size)
    start = [row % rows * (size // rows) + row // rows for row in range(size)]
    return [[names[(first + column) % size] for column in range(size)] for first in start]


def joined(rows, between, dress="{1}", ending="\n"):
    return ending.join(dress.format(at, between.join(row)) for at, row in enumerate(rows, 1))


def table(rows):
    numbers = " | ".join(map(str, range(1, len(rows) + 1)))
    return f"| | {numbers} |\n|---|---|\n" + joined(rows, " | ", "| {0} | {1} |")


LAYOUTS = [
    lambda rows: joined(rows, " "),
    lambda rows: joined(rows, ", ", ending=", "),
    lambda rows: "[" + joined(rows, ", ", "[{1}]", ", ") + "]",
    lambda rows: "```text\n" + joined(rows, " ", "| {1} |", "\n+---+---+\n") + "\n```",
    lambda rows: joined(rows, " ", "**Row {0}:** {1}."),
    lambda rows: joined(rows, " ", "Row {0}: {1}", "; "),
    lambda rows: joined(rows, ",", "- R{0} = [{1}]"),
    lambda rows: joined(rows, " ", "{0}. {1}"),
    lambda rows: joined(rows, "** | **", "| **{1}** |"),
    lambda rows: "<table>" + joined(rows, "</td><td>", "<tr><td>{1}</td></tr>", "") + "</table>",
    lambda rows: "\\begin{bmatrix}" + joined(rows, " & ", ending=" \\\\ ") + "\\end{bmatrix}",
    table,
]
RUNS = [lambda rows: joined(rows, ""), lambda rows: "\\boxed{" + joined(rows, "", ending="") + "}"]
BEFORE = ["", "Here is the 4x4 or 9x9 grid:\n", "In 12 steps, with 1, 2, 3, 4 first.\n\nAnswer: "]
AFTER = ["", "\nEach row has 1, 2, 3, 4 and so on.", "\n\nRow 1 is fine, and r2c3 = 4.", "<|end|>"]


def damaged(grid, chance):
    """Rows that are no solution, though a careless reader would find one in them."""
    rows = [list(row) for row in grid]
    row, column = chance.choice(rows), chance.randrange(len(rows) - 1)
    kind = chance.choice(["minus", "all minus", "half", "short", "long", "row", "extra", "swap"])
    if kind == "minus":
        row[column] = f"-{row[column]}"
    elif kind == "all minus":
        rows = [[f"-{cell}" for cell in it] for it in rows]
    elif kind == "half":
        row[column] = f"{row[column]}.5"
    elif kind == "short":
        row.pop()
    elif kind == "long":
        row.append(row[0])
    elif kind == "row":
        rows.pop()
    elif kind == "extra":
        rows.append(rows[1])
    else:
        row[column], row[column + 1] = row[column + 1], row[column]
    return rows


def case(chance, extract):
    """A puzzle, a reply, and whether that is correct."""
    size = chance.choice([4, 4, 6, 6, 9, 9, 9, 12, 16, 25])
    grid = solved(size, chance)
    puzzle = "".join(SYMBOLS[cell * (chance.random() < 0.7)] for row in grid for cell in row)
    is_in_symbols = size <= 9 or chance.random() < 0.5
    right = [[SYMBOLS[cell] if is_in_symbols else str(cell) for cell in row] for row in grid]
    is_right = chance.random() < 0.5

    def dress(rows):
        return chance.choice(LAYOUTS + RUNS * is_in_symbols)(rows)

    answer = dress(right if is_right else damaged(right, chance))
    draft = dress(right[1:] + right[:1] if is_right else right)
    if extract == "tags" or chance.random() < 0.5:
        gives_up = not is_right and chance.random() < 0.3
        answer = f"<answer>{chance.choice(['', 'none', '42']) if gives_up else answer}</answer>"
    drafts = ["", f"Puzzle: {puzzle}\n", f"<think>{draft}</think>", f"{draft}\n</think>\n"]
    drafts += [f"{draft}\nWait, let me try again.\n"] * (extract is not None or not is_right)
    reply = chance.choice(drafts) + chance.choice(BEFORE) + answer + chance.choice(AFTER)
    if chance.random() < 0.3:
        content = chance.choice([reply, [{"type": "text", "text": reply}]])
        earlier = [{"role": role, "content": draft} for role in ("user", "assistant", "user")]
        reply = [*earlier, {"role": "assistant", "content": content}]
    return puzzle, reply, is_right


@pytest.mark.parametrize("extract", [None, "last", "tags"])
def test_a_reply_is_correct_just_if_its_final_answer_is(extract):
    chance = random.Random(f"{extract}")
    puzzles, replies, expected = zip(*(case(chance, extract) for _ in range(1500)), strict=True)
    graded = ninefold.score_many(puzzles, replies, extract=extract, columns="verdict,note")
    for reply, is_right, verdict, note in zip(replies, expected, *graded.values(), strict=True):
        assert (verdict == "correct") == is_right, (note, reply)


@pytest.mark.parametrize("size", BOX_ROWS)
def test_broken_counts_givens_and_houses(size):
    chance = random.Random(size)
    for changes in range(6):
        grid = np.array(solved(size, chance))
        puzzle = np.array([cell * (chance.random() < 0.7) for cell in grid.flat])
        for _ in range(changes):
            grid.flat[chance.randrange(grid.size)] = chance.randrange(size + 1)
        grade = ninefold.score(puzzle, grid)
        assert grade["broken"] == broken(puzzle, grid)
        assert (grade["verdict"] == "correct") == (grade["broken"] == 0)
        assert grade["broken"] <= ninefold.score(puzzle, "")["broken"] == broken(puzzle, 0 * grid)


def test_broken_counts_further_rules():
    def count(**rules):
        return ninefold.score("." * 16, "1234341221434321", **rules)["broken"]

    assert count() == 0
    assert count(rules="diagonal") == 2
    assert count(cages="3=r1c1+r1c2;4=r1c3+r1c4") == 1
    assert count(constraints=".Thermo~R1C1~R1C2.Thermo~R4C1~R4C2.Thermo~R4C3~R4C4") == 2


def test_one_reply_is_graded_as_a_batch_grades_it():
    replies = [SOLUTION, PUZZLE, SOLUTION[::-1], "no", None, "\ud800", [1, 2], {"role": "user"}]
    table = ninefold.score_many([PUZZLE] * 8, replies, columns=ninefold.Grade.__annotations__)
    rows = pd.DataFrame(table, dtype=object).to_dict("records")
    assert [ninefold.score(PUZZLE, reply) for reply in replies] == rows
    assert [row["prediction"] for row in rows[:4]] == [*replies[:3], None]
    with pytest.raises(ninefold.PuzzleError, match="80 cells"):
        ninefold.score(PUZZLE[1:], SOLUTION)


@pytest.mark.parametrize("size", [4, 9, 16])
@pytest.mark.parametrize("more_classes", [0, 1, 2])
def test_logits_count_by_their_highest_class(size, more_classes):
    grids = np.array([solved(size, random.Random(seed)) for seed in range(2)])
    puzzles = (grids * (np.arange(size) % 3 > 0)).reshape(2, -1)
    logits = np.random.default_rng(1).normal(size=(2, size, size, size + more_classes))
    np.put_along_axis(logits, grids[..., None] - 1 + more_classes, 9, axis=-1)
    logits[1, 0, 0] = -math.inf
    logits[1, 0, 0, (grids[1, 0, 1] - 1 + more_classes)] = 1
    flat = logits.reshape(2, size * size, -1).astype(np.float16)
    for given in logits, flat, list(flat), logits.tolist(), pa.array(logits.tolist()):
        assert ninefold.score_many(puzzles, given)["verdict"].tolist() == ["correct", "wrong"]
    assert ninefold.score(puzzles[0], flat[0])["verdict"] == "correct"


@pytest.mark.parametrize("change", [np.negative, lambda it: it + 256, lambda it: it + 0.25])
def test_numbers_that_are_no_digits_are_never_correct(change):
    puzzles, wrong = digits([PUZZLE]), change(digits([SOLUTION]).astype(int))
    for given in wrong, wrong.tolist(), [json.dumps(wrong[0].tolist())], [str(wrong.reshape(9, 9))]:
        assert ninefold.score_many(puzzles, given)["verdict"].tolist() == ["malformed"]


def test_files_of_logits_are_read_or_refused_for_their_shape(tmp_path):
    logits = np.eye(11)[digits([SOLUTION, SOLUTION[::-1]]) + 1]
    masked = np.where(logits, 0, -math.inf)
    pd.DataFrame({"logits": masked.tolist()}).to_parquet(tmp_path / "masked.parquet")
    np.save(tmp_path / "half.npy", logits.astype(np.float16))
    np.save(tmp_path / "flags.npy", logits.astype(bool))
    for path in tmp_path.iterdir():
        assert ninefold.score_many([PUZZLE] * 2, path)["verdict"].tolist() == ["correct", "wrong"]
    np.save(tmp_path / "turned.npy", logits.swapaxes(1, 2))
    with pytest.raises(ValueError, match="shape"):
        ninefold.score_many([PUZZLE] * 2, tmp_path / "turned.npy")
