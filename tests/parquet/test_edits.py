"""One spoilt field in a file with types fails its own record, and changes no other."""

import random
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

SYMBOLS = ".123456789ABCDEFG"


def puzzle(size, rng):
    """Half the cells of a patterned solution, with 0 for a blank."""
    height, digits = int(size**0.5), rng.sample(range(1, size + 1), size)
    cells = [(row, column) for row in range(size) for column in range(size)]
    return [
        digits[(row % height * (size // height) + row // height + column) % size]
        * ((row + column) % 2)
        for row, column in cells
    ]


def text(cells):
    return "".join(SYMBOLS[cell] for cell in cells)


def spoil_text(word, rng):
    at = rng.randrange(1, len(word))
    return rng.choice(["", word[:at], word[:at] + "~" + word[at + 1 :], word[:at] + word[at - 1 :]])


def spoil_number(cells, rng):
    at = rng.randrange(len(cells))
    return [*cells[:at], rng.choice([26, 99, -7]), *cells[at + 1 :]]


def spoil_list(cells, rng):
    return rng.choice([None, [], cells[1:], [*cells, 1], spoil_number(cells, rng)])


def write_parquet(column):
    pq.write_table(pa.table({"id": range(len(column)), "puzzle": column}), "in")


def write_npy(rows):
    with Path("in").open("wb") as file:
        np.save(file, np.array(rows))


FORMATS = {
    "parquet strings": (text, spoil_text, write_parquet),
    "parquet lists": (list, spoil_list, write_parquet),
    "npy strings": (text, spoil_text, write_npy),
    "npy numbers": (list, spoil_number, write_npy),
}


@pytest.mark.parametrize("size", [4, 6, 9, 16])
@pytest.mark.parametrize("name", FORMATS)
def test_a_spoilt_field_fails_only_its_record(ninefold, name, size):
    dress, spoil, write = FORMATS[name]
    rng = random.Random(size)
    fields = [dress(puzzle(size, rng)) for _ in range(5)]
    write(fields)
    clean = ninefold("solve in --columns puzzle,status", status=None).rows()
    assert len(clean) == 5 and all(row["status"] in ("unique", "multiple") for row in clean)
    for _ in range(8):
        at = rng.randrange(5)
        write([*fields[:at], spoil(fields[at], rng), *fields[at + 1 :]])
        rows = ninefold("solve in --columns puzzle,status", status=1).rows()
        assert rows.pop(at)["status"] == "malformed"
        assert rows == clean[:at] + clean[at + 1 :]
