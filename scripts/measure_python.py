#!/usr/bin/env python3
"""Compare the speed of `ninefold.solve_many` with that of `ninefold solve`.

    pip install . && cargo build --release && scripts/measure_python.py target/release/ninefold

Both solve the same puzzles on all cores and make their default columns. The command reads a file
from the page cache and writes to /dev/null; Python's time includes allocating the result and
freeing it. They take turns, and the best round of each counts. It exits with 1 if a uint8 array
goes at less than 0.8 times the command's rate.

It also times one call of `score_many` and of `shuffle` on a batch of 64, as a training loop makes
them. Half of the predictions are wrong, so those puzzles must be solved.

With `--only score`, it compares `score_many` with `solve_many` on the same uint8 array, and exits
with 1 if it takes over twice as long. With `--only single`, it times the functions of one puzzle.
"""

import argparse
import importlib.util
import os
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path

import ninefold
import numpy as np
from make_puzzles import DATASETS, count, read_sample, write_puzzles

LEAST_RATIO = 0.8
MOST_SCORING_TIME = 2.0
BATCH = 64
CALLS_A_ROUND = 200


def contestants(program: str, file: Path) -> dict[str, Callable[[], object]]:
    lines = file.read_text().split()
    command = [program, "solve", "--quiet", str(file), "-o", os.devnull]
    array = ninefold.canonical_many(lines, columns="puzzle", arrays=True)["puzzle"]
    assert array.dtype == np.uint8
    calls: dict[str, Callable[[], object]] = {
        "command": partial(subprocess.run, command, check=True),
        "uint8 array": partial(ninefold.solve_many, array),
        "list": partial(ninefold.solve_many, lines),
    }
    if importlib.util.find_spec("pyarrow"):
        import pyarrow as pa

        calls["Arrow column"] = partial(ninefold.solve_many, pa.array(lines))
    return calls


def best_seconds(calls: dict[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    best = dict.fromkeys(calls, float("inf"))
    for _ in range(rounds):
        for name, call in calls.items():
            start = time.perf_counter()
            call()
            best[name] = min(best[name], time.perf_counter() - start)
    return best


def small_calls(file: Path) -> dict[str, Callable[[], object]]:
    with file.open() as lines:
        puzzles = [line.strip() for line in islice(lines, BATCH)]
    solutions = ninefold.solve_many(puzzles)["solution"].tolist()
    predictions = [it[::-1] if row % 2 else it for row, it in enumerate(solutions)]
    texts = [puzzles, predictions]
    arrays = [ninefold.canonical_many(it, columns="puzzle", arrays=True)["puzzle"] for it in texts]
    one_hot = [(it.reshape(-1, 9, 9, 1) == np.arange(1, 10)).astype(np.float32) for it in arrays]
    calls: dict[str, Callable[[], object]] = {}
    for form, (given, predicted) in ("list", texts), ("uint8 array", arrays), ("one-hot", one_hot):
        calls[f"score_many, {form}"] = partial(ninefold.score_many, given, predicted)
        calls[f"shuffle, {form}"] = partial(ninefold.shuffle, given)
    return dict(sorted(calls.items()))


def time_scoring(file: Path, rounds: int) -> int:
    """A wrong prediction has another digit in one blank, and there are no labels."""
    puzzles = ninefold.read(file, columns="puzzle", arrays=True)["puzzle"]
    solutions, rows = ninefold.solve_many(puzzles)["solution"], np.arange(len(puzzles))
    chance = np.random.default_rng(1)
    blanks = (chance.integers(1, 256, puzzles.shape, np.uint8) * (puzzles == 0)).argmax(axis=1)
    calls: dict[str, Callable[[], object]] = {"solve_many": partial(ninefold.solve_many, puzzles)}
    for percent in 0, 50, 100:
        predictions, wrong = solutions.copy(), chance.integers(100, size=len(rows)) < percent
        cells = rows[wrong], blanks[wrong]
        predictions[cells] = predictions[cells] % 9 + 1
        calls[f"score_many, {percent}% wrong"] = partial(ninefold.score_many, puzzles, predictions)
    best = best_seconds(calls, rounds)
    for name, seconds in best.items():
        print(
            f"{name:24}{seconds:6.3f} seconds{seconds / best['solve_many']:6.2f} times solve_many"
        )
    return int(max(best.values()) > MOST_SCORING_TIME * best["solve_many"])


def time_single_calls(sample: Path, rounds: int) -> int:
    """The mean over the sample, with one call for each puzzle."""
    puzzles = ninefold.read(sample)["puzzle"].tolist()
    solutions = ninefold.solve_many(puzzles)["solution"]
    rows = ("\n".join(" ".join(it[at : at + 9]) for at in range(0, 81, 9)) for it in solutions)
    replies = [f"<think>{'So r1c2 is 7. ' * 300}</think><answer>{it}</answer>" for it in rows]
    calls: dict[str, Callable[[], object]] = {
        "solve": lambda: list(map(ninefold.solve, puzzles)),
        "count": lambda: list(map(ninefold.count, puzzles)),
        "canonical": lambda: list(map(ninefold.canonical, puzzles)),
        "rate": lambda: list(map(ninefold.rate, puzzles)),
        "score, digits": lambda: list(map(ninefold.score, puzzles, solutions)),
        "score, 4 kB of text": lambda: list(map(ninefold.score, puzzles, replies)),
    }
    for name, seconds in best_seconds(calls, rounds).items():
        print(f"{name:24}{seconds / len(puzzles) * 1e6:8.1f} microseconds a call")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", choices=["score", "single"])
    parser.add_argument(
        "ninefold", nargs="?", default="ninefold", help="the program, built with --release"
    )
    parser.add_argument("--puzzles", type=count, default="2M")
    parser.add_argument("--from", dest="sample", type=Path, default=DATASETS / "minimal.txt")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    if args.only == "single":
        return time_single_calls(args.sample, args.rounds)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "puzzles.txt")
        with file.open("wb") as out:
            write_puzzles(out, read_sample(args.sample), args.puzzles, seed=1)
        if args.only == "score":
            return time_scoring(file, args.rounds)
        best = best_seconds(contestants(args.ninefold, file), args.rounds)
        batch_calls = small_calls(file)
    for name, seconds in best.items():
        rate, ratio = args.puzzles / seconds / 1e6, best["command"] / seconds
        print(f"{name:14}{rate:6.2f} million puzzles a second{ratio:6.2f} times the command")
    for name, call in batch_calls.items():
        seconds = min(timeit.repeat(call, number=CALLS_A_ROUND, repeat=args.rounds)) / CALLS_A_ROUND
        print(f"{name:24}{seconds * 1e6:6.0f} microseconds for a batch of {BATCH}")
    return 0 if best["command"] / best["uint8 array"] >= LEAST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
