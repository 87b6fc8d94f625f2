"""Partitions that the native reader makes of files of text.

A large file is cut between lines. Each worker is sent the file's plan, and reads its part together
with the lines around it, which show where its first and last records begin and end.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import dask
import dask.dataframe as dd
import pandas as pd

from ninefold import _native
from ninefold._outline import Outline, ReadOptions, outline_of
from ninefold._styles import Buffers
from ninefold.dask._files import File
from ninefold.dask._roles import Frame, Partition, Roles, free_name, roles_of, text_column

_RECORD_BYTES = 1 << 20
"""The reader's limit, so no record reaches further."""

_LINE_END = re.compile(rb"\r\n?|\n|\Z")
_NOT_TEXT = re.compile(rb"[\0-\x08\x18\x1f\xfd]")
"""Every kind of compressed file has one of these among its first bytes."""


class Layout(NamedTuple):
    """The columns of a partition, each with its place among those that the native reader gives."""

    places: dict[str, int]
    roles: Roles


def layout_of(outline: Outline, reading: ReadOptions) -> Layout:
    """The file's own columns, and one more for a grid that has no single column there."""
    is_headless = outline.columns == [str(at + 1) for at in range(len(outline.columns))]
    names, places = _distinct(outline.columns), [at + 2 for at in range(len(outline.columns))]

    def name_for(place: int, own: list[int], usual: str) -> str:
        if len(own) != 1:
            names.append(free_name(usual, names))
            places.append(place)
            return names[-1]
        places[own[0]] = place
        if is_headless:
            names[own[0]] = usual
        return names[own[0]]

    puzzle, solution = name_for(0, outline.puzzle_places, "puzzle"), None
    if outline.has_solutions:
        solution = name_for(1, outline.solution_places, "solution")
    roles = roles_of(outline, names, reading, puzzle, solution)
    return Layout(dict(zip(names, places, strict=True)), roles)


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
    reading: ReadOptions
    outline: Outline
    bytes: tuple[int, int] | None


def read_text(
    files: list[tuple[File, Outline]], reading: ReadOptions, layout: Layout, blocksize: int | None
) -> Frame:
    """The `files` have the same `layout`."""
    parts = [it for file, outline in files for it in _parts(file, outline, reading, blocksize)]
    folders = [name for file, _ in files for name, _ in file.partitions]
    names = list(dict.fromkeys([*layout.places, *folders]))
    meta = pd.DataFrame({name: pd.array([], "string[pyarrow]") for name in names})
    return dd.from_map(
        _read_part, parts, places=layout.places, names=names, meta=meta, label="read"
    )


def surveyed(
    files: list[tuple[File, Outline]], reading: ReadOptions, blocksize: int | None
) -> list[Outline]:
    """An outline for each file that fits all its records. The workers read the files for it."""
    outlines = [outline for _, outline in files]

    def failing(places: Sequence[int]) -> list[int]:
        parts = (_parts(files[at][0], outlines[at], reading, blocksize) for at in places)
        found = dask.compute(*([_task(_can_be_read, it) for it in own] for own in parts))
        return [at for at, fit in zip(places, found, strict=True) if not all(fit)]

    unfit = failing(range(len(files)))
    surveys = (_task(outline_of, files[at][0].content, reading, True) for at in unfit)
    for at, outline in zip(unfit, dask.compute(*surveys), strict=True):
        outlines[at] = outline
    # A file that still fails cannot be cut, or else has an error that the job will report.
    for at in failing(unfit):
        outlines[at] = outlines[at]._replace(start_of_parts=None)
    return outlines


def _task(function: Callable[..., object], *arguments: object) -> object:
    return dask.delayed(partial(function, *arguments))()


def _can_be_read(part: _Part) -> bool:
    try:
        _columns_of(part, is_trial=True)
    except ValueError:
        return False
    return True


def _parts(
    file: File, outline: Outline, reading: ReadOptions, blocksize: int | None
) -> list[_Part]:
    version = file.system.ukey(file.path)
    return [_Part(file, version, reading, outline, it) for it in _cuts(file, outline, blocksize)]


def _cuts(file: File, outline: Outline, blocksize: int | None) -> Sequence[tuple[int, int] | None]:
    start, size = outline.start_of_parts, file.system.size(file.path) or 0
    if start is None or blocksize is None or size <= max(start, blocksize):
        return [None]
    if file.archive or file.member or _NOT_TEXT.search(file.read(0, 16)):
        return [None]
    count = -(-size // blocksize)
    return list(pairwise(start + (size - start) * number // count for number in range(count + 1)))


def _read_part(part: _Part, places: dict[str, int], names: list[str]) -> Partition:
    file, columns = part.file, _columns_of(part, is_trial=False)
    if file.system.ukey(file.path) != part.version:
        raise ValueError(f"{file.name} has changed since it was opened; read it again")
    table = pd.DataFrame({name: text_column(columns[at]) for name, at in places.items()})
    # The native reader has not seen the folders of a file that it got as bytes.
    for name in names[len(places) :]:
        table[name] = pd.Series(dict(file.partitions).get(name), table.index, "string[pyarrow]")
    return table


def _columns_of(part: _Part, *, is_trial: bool) -> list[Buffers]:
    if part.bytes is None:
        return _native.read_whole(part.file.content(), part.reading, part.outline.plan, is_trial)
    first, (start, end) = part.outline.start_of_parts or 0, part.bytes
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
    return _native.read_part(name, text[lead:], cuts, part.reading, part.outline.plan, is_trial)
