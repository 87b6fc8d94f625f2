"""Puzzles, and the command line to compare with."""

import csv
import io
import math
import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd

ROOT = Path(__file__).parents[2]
DATASETS = ROOT / "datasets"
PROGRAM = os.environ.get("NINEFOLD", str(ROOT / "target/debug/ninefold"))

PUZZLE = ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25."
SOLUTION = "761934825354628197928157634219546378483279516576381942195762483832495761647813259"
X_WING = "..9.4...815.2.7...3..5.......3..2....647...8......59..........2...9.154.795......"
NESTED = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"
FOUR_SOLUTIONS = "." * 18 + SOLUTION[18:]
UNSOLVABLE = "12345678.........9".ljust(81, ".")
CONFLICT = "11".ljust(81, ".")
FLAWED = [FOUR_SOLUTIONS, UNSOLVABLE, CONFLICT, PUZZLE[:80], PUZZLE.replace("3", "?", 1), None]


def sample(name, count):
    return [line[:81] for line in (DATASETS / name).read_text().splitlines()[:count]]


def digits(puzzles):
    return np.array([[int(cell) for cell in text.replace(".", "0")] for text in puzzles], np.uint8)


def marks(puzzle):
    return "".join(
        "123456789" if cell == "." else cell.rjust(int(cell), ".").ljust(9, ".") for cell in puzzle
    )


def disguise(puzzle):
    """Transposed, with other digits."""
    transposed = "".join(puzzle[column::9] for column in range(9))
    return transposed.translate(str.maketrans("123456789", "472915386"))


def command(*arguments, stdin=None):
    """What the command line prints."""
    words = [PROGRAM, *map(str, arguments), "--quiet"]
    done = subprocess.run(words, input=stdin, capture_output=True, text=True, timeout=120)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def command_columns(*arguments, puzzles=None):
    """The columns that it writes, as text. `line` is left out."""
    rows = "".join(f"{number},{puzzle or ''}\n" for number, puzzle in enumerate(puzzles or []))
    header, *body = csv.reader(io.StringIO(command(*arguments, stdin="id,puzzle\n" + rows)))
    return {name: [row[at] for row in body] for at, name in enumerate(header) if name != "line"}


def as_text(columns):
    """Our columns, as they would stand in a CSV file."""

    def cell(value):
        is_nan = isinstance(value, float) and math.isnan(value)
        text = str(value).lower() if isinstance(value, bool) else str(value)
        return "" if value is None or value is pd.NA or is_nan else text

    def cells(column):
        return next(
            getattr(column, it)()
            for it in ("to_pylist", "tolist", "to_list")
            if hasattr(column, it)
        )

    return {name: list(map(cell, cells(column))) for name, column in columns.items()}
