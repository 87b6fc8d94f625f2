#!/usr/bin/env python3
"""Measure the peak memory of `ninefold solve`, its scaling to two threads, and the table options.

    cargo build --release && scripts/measure_pipeline.py target/release/ninefold

It writes its inputs to a temporary folder: 820 MB for the default ten million puzzles. It exits
with 1 if a run needs 100 MB or more, if two threads give less than 1.8 times the speed of one, or
if `--good` or `--add` takes more than 1.5 times as long as `solve`.
Linux only. A child's peak includes this interpreter's few megabytes, so it is an upper bound.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from make_puzzles import DATASETS, count, read_sample, write_puzzles

MOST_MEGABYTES = 100
LEAST_SPEED_UP = 1.8
MOST_TABLE_TIME = 1.5


def peak_megabytes(command: list[str], *, piped: Path | None = None, slow: bool = False) -> float:
    """Runs `command` to its end. A slow reader lets it wait, at first and all along."""
    feeder = subprocess.Popen(["cat", piped], stdout=subprocess.PIPE) if piped else None
    with subprocess.Popen(
        command,
        stdin=feeder.stdout if feeder else None,
        stdout=subprocess.PIPE if slow else subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as child:
        if child.stdout:
            time.sleep(1)
            while child.stdout.read(1 << 20):
                time.sleep(0.001)
        _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1) or (feeder and feeder.wait()):
        sys.exit(f"failed: {' '.join(command)}")
    return usage.ru_maxrss * 1024 / 1e6


def measure_memory(solve: list[str], puzzles: Path, rows: int) -> bool:
    """The bad rows follow some good ones, which makes the chunks large for them."""
    bad_rows = puzzles.with_name("bad.txt")
    with bad_rows.open("wb") as out:
        write_puzzles(out, read_sample(DATASETS / "hard.txt"), 50_000, seed=1)
        for _ in range(rows // 1000):
            out.write(b"1\n" * 1000)
    peaks = {
        "mapped": peak_megabytes([*solve, str(puzzles)]),
        "piped": peak_megabytes(solve, piped=puzzles),
        "mapped, slow reader": peak_megabytes([*solve, str(puzzles)], slow=True),
        "piped, slow reader": peak_megabytes(solve, piped=puzzles, slow=True),
        "bad rows, slow reader": peak_megabytes([*solve, str(bad_rows)], slow=True),
    }
    for name, peak in peaks.items():
        print(f"{name:24}{peak:6.1f} MB")
    return max(peaks.values()) < MOST_MEGABYTES


def measure_scaling(solve: list[str], puzzles: Path, rows: int, rounds: int) -> bool:
    """The thread counts take turns, and the best round of each counts."""
    best = {1: float("inf"), 2: float("inf")}
    for _ in range(rounds):
        for threads in best:
            start = time.perf_counter()
            subprocess.run([*solve, puzzles, "-j", str(threads), "-o", os.devnull], check=True)
            best[threads] = min(best[threads], time.perf_counter() - start)
    for threads, seconds in best.items():
        print(f"{f'--threads {threads}':24}{rows / seconds / 1e6:6.2f} million puzzles a second")
    print(f"{'speed-up':24}{best[1] / best[2]:6.2f}")
    return best[1] / best[2] >= LEAST_SPEED_UP


def measure_tables(ninefold: str, puzzles: Path, rounds: int) -> bool:
    """The options for tables against plain `solve`, in turns, on a file like Kaggle's."""
    table, null = puzzles.with_name("table.csv"), os.devnull
    pairs = ["--columns", "puzzle,solution", "--blank", "0"]
    subprocess.run([ninefold, "solve", "-q", puzzles, *pairs, "-o", table], check=True)
    parts = [puzzles.with_name(f"{name}.csv") for name in "ab"]
    for part in parts:
        part.symlink_to(null)
    jobs = {
        "solve": ["solve", "-o", null],
        "validate --good --bad": ["validate", "-o", null, "--good", null, "--bad", null],
        "solve --add": ["solve", "--add", "guesses,status", "-o", null],
        "sample -n 1000": ["sample", "-n", "1000", "-o", null],
        "split": ["split", "--into", "a=0.9,b=0.1", "-o", str(puzzles.with_name("{}.csv"))],
    }
    best, peaks = dict.fromkeys(jobs, float("inf")), {}
    for _ in range(rounds):
        for name, job in jobs.items():
            start = time.perf_counter()
            peaks[name] = peak_megabytes([ninefold, *job, str(table)])
            best[name] = min(best[name], time.perf_counter() - start)
    for name, seconds in best.items():
        print(f"{name:24}{seconds:6.2f} s{seconds / best['solve']:6.2f} x{peaks[name]:7.1f} MB")
    slowest = max(best["validate --good --bad"], best["solve --add"])
    return slowest <= MOST_TABLE_TIME * best["solve"] and max(peaks.values()) < MOST_MEGABYTES


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("ninefold", help="the program, built with --release")
    parser.add_argument("--puzzles", type=count, default="10M")
    parser.add_argument("--from", dest="sample", type=Path, default=DATASETS / "minimal.txt")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", choices=["memory", "scaling", "tables"])
    args = parser.parse_args()
    solve = [args.ninefold, "solve", "--quiet"]
    with tempfile.TemporaryDirectory() as folder:
        puzzles = Path(folder, "puzzles.txt")
        with puzzles.open("wb") as out:
            write_puzzles(out, read_sample(args.sample), args.puzzles, seed=1)
        measures: dict[str, Callable[[], bool]] = {
            "memory": lambda: measure_memory(solve, puzzles, args.puzzles),
            "scaling": lambda: measure_scaling(solve, puzzles, args.puzzles, args.rounds),
            "tables": lambda: measure_tables(args.ninefold, puzzles, args.rounds),
        }
        passed = [measure() for name, measure in measures.items() if args.only in (None, name)]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
