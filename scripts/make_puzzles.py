#!/usr/bin/env python3
"""Write any number of puzzles, one a line, by disguising those of a small sample.

    scripts/make_puzzles.py 10M > big.txt
    scripts/make_puzzles.py 250k --from datasets/hard.txt --seed 7 > hard.txt

Each pass over the sample moves its rows and columns and relabels its digits in a new way. That
keeps a puzzle's solutions and its difficulty, and changes its text and the solver's path.
"""

import argparse
import random
import re
import signal
import sys
from pathlib import Path
from typing import BinaryIO

DATASETS = Path(__file__).resolve().parent.parent / "datasets"
LINE_BYTES = 82


def count(text: str) -> int:
    """A number such as 5000, 250k or 10M."""
    match = re.fullmatch(r"(\d+)([km]?)", text.lower())
    if not match:
        raise ValueError(text)
    return int(match[1]) * {"": 1, "k": 1000, "m": 1_000_000}[match[2]]


def read_sample(path: Path) -> bytes:
    """The first puzzle on each line of the file, as lines with `.` for blanks."""
    found = re.findall(rb"^(?:[^#\n]*?[^0-9.#\n])??([0-9.]{81})(?![0-9.])", path.read_bytes(), re.M)
    if not found:
        raise ValueError(f"{path} has no line with a puzzle of 81 characters")
    return b"\n".join(found).replace(b"0", b".") + b"\n"


def shuffled_lines(rng: random.Random) -> list[int]:
    """An order of the nine rows, or columns, that keeps the bands whole."""
    return [3 * band + line for band in rng.sample(range(3), 3) for line in rng.sample(range(3), 3)]


def disguise(lines: bytes, rng: random.Random) -> bytearray:
    """All the puzzles under one random symmetry."""
    rows, columns = shuffled_lines(rng), shuffled_lines(rng)
    down, across = rng.choice([(9, 1), (1, 9)])
    sources = [down * row + across * column for row in rows for column in columns]
    moved = bytearray(lines)
    for cell, source in enumerate(sources):  # One cell of every puzzle at a time.
        moved[cell::LINE_BYTES] = lines[source::LINE_BYTES]
    return moved.translate(bytes.maketrans(b"123456789", bytes(rng.sample(b"123456789", 9))))


def write_puzzles(out: BinaryIO, sample: bytes, puzzles: int, seed: int) -> None:
    rng = random.Random(seed)
    for written in range(0, puzzles * LINE_BYTES, len(sample)):
        out.write(disguise(sample, rng)[: puzzles * LINE_BYTES - written])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("count", type=count, help="how many puzzles: 5000, 250k, 10M")
    parser.add_argument(
        "--from",
        dest="sample",
        type=Path,
        default=DATASETS / "minimal.txt",
        help="the sample (default: datasets/minimal.txt)",
    )
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        write_puzzles(sys.stdout.buffer, read_sample(args.sample), args.count, args.seed)
    except (OSError, ValueError) as error:
        parser.exit(2, f"{parser.prog}: {error}\n")


if __name__ == "__main__":
    main()
