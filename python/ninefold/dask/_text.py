"""Partitions that the native reader makes of files of text.

A large file is cut between lines. Each worker is sent the file's plan, and reads its part together
with the lines around it, which show where its first and last records begin and end.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import dask.dataframe as dd
import pandas as pd

from ninefold import _native
from ninefold._styles import Buffers
from ninefold.dask._files import File
from ninefold.dask._layout import (
    Frame,
    Outline,
    Partition,
    Reading,
    Roles,
    free_name,
    place_of,
    text_column,
)

_RECORD_BYTES = 1 << 20
"""The reader's limit, so no record reaches further."""

_LINE_END = re.compile(rb"\r\n?|\n|\Z")
_NOT_TEXT = re.compile(rb"[\0-\x08\x18\x1f\xfd]")
"""Every kind of compressed file has one of these among its first bytes."""


class Layout(NamedTuple):
    """The columns of a partition, each with its place among those that the native reader gives."""

    places: dict[str, int]
    roles: Roles


def layout_of(outline: Outline, reading: Reading) -> Layout:
    """The file's own columns, and one more for a grid that has no single column there."""
    is_headless = outline.columns == [str(at + 1) for at in range(len(outline.columns))]
    names, places = _distinct(outline.columns), [at + 2 for at in range(len(outline.columns))]

    def settle(place: int, own: list[int], usual: str) -> str:
        if len(own) != 1:
            names.append(free_name(usual, names))
            places.append(place)
            return names[-1]
        places[own[0]] = place
        if is_headless:
            names[own[0]] = usual
        return names[own[0]]

    puzzle, solution = settle(0, outline.puzzle_places, _native.PUZZLE), None
    if outline.has_solutions:
        solution = settle(1, outline.solution_places, _native.SOLUTION)
    predictions = [names[place_of(it, outline.columns)] for it in reading.predictions]
    return Layout(dict(zip(names, places, strict=True)), Roles(puzzle, solution, *predictions))


def _distinct(names: list[str]) -> list[str]:
    """Empty and repeated names become what pandas makes of them."""
    distinct: list[str] = []
    repeats: Counter[str] = Counter()
    for place, own in enumerate(names):
        name = stem = own or f"Unnamed: {place}"
        while name in distinct or (name != stem and name in names):
            repeats[stem] += 1
            name = f"{stem}.{repeats[stem]}"
        distinct.append(name)
    return distinct


@dataclass(frozen=True)
class _Part:
    """The records that start in about these bytes of a file. Without bytes, all of it."""

    file: File
    version: str
    reading: Reading
    outline: Outline
    bytes: tuple[int, int] | None


def read_text(
    files: list[tuple[File, Outline]], reading: Reading, layout: Layout, blocksize: int | None
) -> Frame:
    """The `files` have the same `layout`."""
    parts = []
    for file, outline in files:
        version = file.system.ukey(file.path)
        parts += [
            _Part(file, version, reading, outline, it) for it in _cuts(file, outline, blocksize)
        ]
    folders = [name for file, _ in files for name, _ in file.partitions]
    names = list(dict.fromkeys([*layout.places, *folders]))
    meta = pd.DataFrame({name: pd.array([], "string[pyarrow]") for name in names})
    return dd.from_map(
        _read_part, parts, places=layout.places, names=names, meta=meta, label="read"
    )


def _cuts(file: File, outline: Outline, blocksize: int | None) -> Sequence[tuple[int, int] | None]:
    start, size = outline.start_of_parts, file.system.size(file.path) or 0
    if start is None or blocksize is None or size <= max(start, blocksize):
        return [None]
    if file.archive or file.member or _NOT_TEXT.search(file.read(0, 16)):
        return [None]
    count = -(-size // blocksize)
    return list(pairwise(start + (size - start) * number // count for number in range(count + 1)))


def _read_part(part: _Part, places: dict[str, int], names: list[str]) -> Partition:
    file = part.file
    if part.bytes is None:
        columns = _native.read_whole(file.content(), part.reading, part.outline.plan)
    else:
        columns = _read_between(part, *part.bytes)
    if file.system.ukey(file.path) != part.version:
        raise ValueError(f"{file.name} has changed since it was opened; read it again")
    table = pd.DataFrame({name: text_column(*columns[at]) for name, at in places.items()})
    # The native reader has not seen the folders of a file that it got as bytes.
    for name in names[len(places) :]:
        table[name] = pd.Series(dict(file.partitions).get(name), table.index, "string[pyarrow]")
    return table


def _read_between(part: _Part, start: int, end: int) -> list[Buffers]:
    first = part.outline.start_of_parts or 0
    offset = max(first, start - _RECORD_BYTES)
    text = part.file.read(offset, end + 3 * _RECORD_BYTES)

    def line_after(place: int) -> int:
        found = _LINE_END.search(text, max(0, place - offset))
        return found.end() if found and place > first else 0

    lead = line_after(start - _RECORD_BYTES)
    is_last = end >= part.file.system.size(part.file.path)
    next_lead = None if is_last else line_after(end - _RECORD_BYTES) - lead
    cuts = line_after(start) - lead, line_after(end) - lead, next_lead
    name = f"{part.file.name} (from byte {offset + lead:,})"
    return _native.read_part(name, text[lead:], cuts, part.reading, part.outline.plan)
