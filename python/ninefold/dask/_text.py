"""Partitions that the native reader makes of files of text.

A large file is cut between records. Each part is read behind the file's head, from which the
reader learns the same format as from the whole file.
"""

import json
import re
import warnings
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import dask.dataframe as dd
import pandas as pd

from ninefold import _native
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

HIDDEN_SOLUTION = "_ninefold_solution"
"""Holds the solutions of a file in which only later records have one."""

_HEAD_PUZZLES = 100
_RECORD_BYTES = 1 << 20
"""The reader's limit, so no quote reaches further."""

_LINE_END = re.compile(rb"\r\n?|\n")


class Layout(NamedTuple):
    """The columns of a partition, each with its place among those that `read_part` gives."""

    places: dict[str, int]
    roles: Roles


def layout_of(outline: Outline, reading: Reading, *, all_solutions: bool = False) -> Layout:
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
    if outline.has_solutions or all_solutions:
        usual = _native.SOLUTION if outline.has_solutions else HIDDEN_SOLUTION
        solution = settle(1, outline.solution_places, usual)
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
class TextFile:
    file: File
    reading: Reading
    outline: Outline
    size: int
    head_bytes: int | None
    """How much of it comes before every part, if it is read in parts."""

    version: str
    """Tells Dask that the results of an earlier read do not hold for a file that has changed."""


def text_file(file: File, reading: Reading, outline: Outline, blocksize: int | None) -> TextFile:
    size = file.system.size(file.path) or 0
    is_large = blocksize is not None and size > blocksize and not file.archive
    head_bytes = _head_bytes(file, reading, outline) if is_large else None
    return TextFile(file, reading, outline, size, head_bytes, file.system.ukey(file.path))


def _head_bytes(file: File, reading: Reading, outline: Outline) -> int | None:
    """The length of the first records, or None if the file cannot be cut."""
    if outline.format not in ("line", "csv", "json"):
        return None
    start = file.read(0, 2 * _RECORD_BYTES)
    lines = start.splitlines(keepends=True)
    if b"\0" in start[:1024] or (outline.format == "json" and not _is_json_lines(lines)):
        return None
    found = _native.find_record(file.content(), reading, 1, _HEAD_PUZZLES)
    if not found:
        return None
    line, text = found
    length = sum(map(len, lines[: line - 1]))
    # An archive or another encoding does not hold a record as it is read.
    is_plain = text and start[length:].lstrip().startswith(text.strip())
    return length if is_plain else None


def _is_json_lines(lines: list[bytes]) -> bool:
    def is_whole(line: bytes) -> bool:
        try:
            return isinstance(json.loads(line), dict | list)
        except (ValueError, RecursionError):
            return False

    # In a document, a comma would follow.
    return len(lines) > 2 and all(map(is_whole, lines[1:3]))


@dataclass(frozen=True)
class _Part:
    """The records that start in about these bytes of a file. Without an end, all the rest."""

    source: TextFile
    start: int
    end: int | None


def read_text(sources: list[TextFile], layout: Layout, blocksize: int | None) -> Frame:
    parts = []
    for source in sources:
        count = -(-source.size // blocksize) if blocksize and source.head_bytes else 1
        starts = [source.size * number // count for number in range(count)]
        parts += [_Part(source, *ends) for ends in zip(starts, [*starts[1:], None], strict=True)]
    meta = pd.DataFrame({name: pd.array([], "string[pyarrow]") for name in layout.places})
    return dd.from_map(_read_part, parts, places=layout.places, meta=meta, label="read")


def _read_part(part: _Part, places: dict[str, int]) -> Partition:
    source, file = part.source, part.source.file
    head, first_line, end_line, is_sure = b"", 1, None, True
    content = file.content()
    try:
        if source.head_bytes:
            head = file.read(0, source.head_bytes)
            start = _cut(source, head, part.start)[0] if part.start else len(head)
            first_line = _lines_in(head) + 1 if part.start else 1
            content = file.blocks(start, head)
            if part.end is not None:
                end, is_sure = _cut(source, head, part.end)
                text = head + file.read(start, max(start, end))
                end_line = _lines_in(text) + 1 if end < source.size else None
                content = file.blocks(max(start, end), text)
        outline, columns, next_line, remarks = _native.read_part(
            content, source.reading, first_line, end_line
        )
    except ValueError as error:
        where = f"{file.name}, from about byte {part.start:,}" if part.start else file.name
        raise renamed(error, where, keeps_line=not part.start) from None
    # This part starts with a record, so the next one does if it starts where this one stopped.
    if Outline(*outline) != source.outline or not (is_sure or next_line == end_line):
        raise ValueError(f"{file.name} has changed, or cannot be read in parts; try blocksize=None")
    for remark in remarks:
        line, cause = _line_and_cause(remark, file.name)
        if not part.start:
            warnings.warn(f"{file.name}{line}: {cause}", stacklevel=1)
        elif int(line[1:] or 0) >= first_line:
            warnings.warn(f"{file.name}: {cause}", stacklevel=1)
    return pd.DataFrame({name: text_column(*columns[at]) for name, at in places.items()})


def _cut(source: TextFile, head: bytes, offset: int) -> tuple[int, bool]:
    """Where the first record after `offset` starts, and whether no quote puts that in doubt."""
    if offset <= len(head):
        return len(head), True
    file, start = source.file, max(len(head), offset - _RECORD_BYTES)
    before, after = file.read(start, offset), file.read(offset, offset + _RECORD_BYTES + 2)
    line_end = _LINE_END.search(after)
    if not line_end:
        return source.size, True
    before, offset = before + after[: line_end.end()], offset + line_end.end()
    if b'"' not in before:
        return offset, True

    # From this far back, the reader has found its step by the time it gets here.
    if start > len(head) and (first_end := _LINE_END.search(before)):
        before = before[first_end.end() :]
    line = _lines_in(head + before) + 1
    found = _native.find_record(file.blocks(offset, head + before), source.reading, line, 0)
    if not found:
        return source.size, True
    if found[0] > line:
        text = file.read(offset, offset + 2 * _RECORD_BYTES)
        offset += sum(map(len, text.splitlines(keepends=True)[: found[0] - line]))
    return offset, False


def _lines_in(text: bytes) -> int:
    lone_returns = text.count(b"\r") - text.count(b"\r\n") if b"\r" in text else 0
    return text.count(b"\n") + lone_returns


def _line_and_cause(message: str, name: str) -> tuple[str, str]:
    found = re.match(rf"(?:<stream>|{re.escape(name)})(:\d+)?: (.*)", message, re.DOTALL)
    return (found[1] or "", found[2]) if found else ("", message)


def renamed(error: ValueError, name: str, *, keeps_line: bool = True) -> ValueError:
    """The native reader's error, about the input of this name."""
    line, cause = _line_and_cause(str(error), name)
    return ValueError(f"{name}{line if keeps_line else ''}: {cause}")
