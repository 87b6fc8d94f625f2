"""The files that a path or a URL stands for, and their bytes."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import IO, Any
from urllib.parse import unquote

import fsspec
from fsspec.implementations.local import LocalFileSystem

from ninefold import _native
from ninefold._outline import Content

_BLOCK_BYTES = 1 << 20
_FSSPEC_ARCHIVES = ("bz2", "xz", "lzma", "lz4")
"""The compressions that the native reader does not know, so that fsspec opens them."""


@dataclass(frozen=True)
class File:
    system: Any
    path: str
    member: str = ""
    """Its name within the zip archive at `path`, if it is in one."""

    partitions: tuple[tuple[str, str], ...] = ()
    """The columns that folders such as `level=hard` give it."""

    @property
    def name(self) -> str:
        whole = self.path if self.is_local else str(self.system.unstrip_protocol(self.path))
        return f"{whole}/{self.member}" if self.member else whole

    @property
    def pattern(self) -> str:
        """Its name for Dask's readers, which would take a bracket or a star for a wildcard."""
        return re.sub(r"[*[]", r"[\g<0>]", self.name) if self.is_local else self.name

    @property
    def is_local(self) -> bool:
        return isinstance(self.system, LocalFileSystem)

    @property
    def archive(self) -> str | None:
        kind = fsspec.utils.infer_compression(self.path)
        return kind if kind in _FSSPEC_ARCHIVES else None

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with ExitStack() as stack:
            whole = fsspec.core.OpenFile(self.system, self.path, compression=self.archive)
            opened = stack.enter_context(whole)
            if self.member:
                opened = stack.enter_context(zipfile.ZipFile(opened).open(self.member))
            yield opened

    def read(self, start: int, end: int) -> bytes:
        with self.open() as opened:
            opened.seek(start)
            return opened.read(end - start)

    def blocks(self) -> Iterator[bytes]:
        with self.open() as opened:
            while block := opened.read(_BLOCK_BYTES):
                yield block

    def content(self) -> Content:
        """Its path if the native reader can open it, and otherwise its bytes."""
        if not self.is_local or self.archive:
            return self.name, self.blocks()
        return self.name, self.path, list(self.partitions)


def files_of(path: str, storage_options: dict[str, Any]) -> list[File]:
    """The files that the command line would read, in its order."""
    system, inner = fsspec.core.url_to_fs(path, **storage_options)
    if isinstance(system, LocalFileSystem):
        # A relative path stays so, or the folders above could be taken for a pattern.
        local = inner if "://" in path or path.startswith("~") else path
        return [
            File(system, system._strip_protocol(file), name[len(file) + 1 :], tuple(partitions))
            for name, file, partitions in _native.list_files(local)
        ]
    if system.isdir(inner):
        found = _files_in(system, inner)
    elif system.isfile(inner):
        found = {inner}
    else:
        # A hidden file or folder is skipped, unless the pattern spells out its name.
        spelled, found = set(inner.split("/")), set()
        for match, facts in system.glob(inner, detail=True).items():
            if not any(map(_native.is_passed_over, set(match.split("/")) - spelled)):
                found |= _files_in(system, match) if facts["type"] == "directory" else {match}
    if not found:
        raise FileNotFoundError(f"{path}: no file matches")
    return [
        File(system, file, member, _partitions(file, inner))
        for file in sorted(found, key=_natural_key)
        for member in _members(system, file)
    ]


def _partitions(file: str, root: str) -> tuple[tuple[str, str], ...]:
    below = file.removeprefix(posixpath.commonpath([file, root]))
    folders = (unquote(it).partition("=") for it in below.split("/")[:-1])
    return tuple((name, value) for name, sign, value in folders if name and sign)


def _members(system: Any, path: str) -> list[str]:  # noqa: ANN401
    """The files in a zip archive, or one empty name for any other file."""
    if not path.lower().endswith(".zip"):
        return [""]
    with system.open(path) as opened:
        names = [it for it in zipfile.ZipFile(opened).namelist() if not it.endswith("/")]
    wanted = (it for it in names if not any(map(_native.is_passed_over, it.split("/"))))
    return sorted(wanted, key=_natural_key) or [""]


def _files_in(system: Any, folder: str) -> set[str]:  # noqa: ANN401
    depth = len(folder.strip("/").split("/")) if folder.strip("/") else 0
    return {
        path
        for path in system.find(folder)
        # An object store may list a folder as an empty file.
        if not path.endswith("/")
        and not any(map(_native.is_passed_over, path.strip("/").split("/")[depth:]))
    }


def _natural_key(path: str) -> tuple[list[tuple[str, int]], str]:
    runs = re.findall(r"([0-9]+)|(.)", path, re.DOTALL)
    return [("0", int(number)) if number else (other, 0) for number, other in runs], path
