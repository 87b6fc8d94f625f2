"""The files that a path or a URL stands for, and their bytes."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import IO, Any

import fsspec
from fsspec.implementations.local import LocalFileSystem

from ninefold import _native

_BLOCK_BYTES = 1 << 20
_FOREIGN_ARCHIVES = ("bz2", "xz", "lzma", "lz4")
"""Those that fsspec opens by their names, and the native reader does not know."""


@dataclass(frozen=True)
class File:
    system: Any
    path: str

    @property
    def name(self) -> str:
        return self.path if self.is_local else str(self.system.unstrip_protocol(self.path))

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
        return kind if kind in _FOREIGN_ARCHIVES else None

    def open(self) -> AbstractContextManager[IO[bytes]]:
        opened: AbstractContextManager[IO[bytes]] = fsspec.core.OpenFile(
            self.system, self.path, compression=self.archive
        )
        return opened

    def read(self, start: int, end: int) -> bytes:
        with self.open() as opened:
            opened.seek(start)
            return opened.read(end - start)

    def blocks(self, start: int = 0, before: bytes = b"") -> Iterator[bytes]:
        """`before`, and then the file from `start` on, as far as anyone asks."""
        yield before
        with self.open() as opened:
            if start:
                opened.seek(start)
            while block := opened.read(_BLOCK_BYTES):
                yield block

    def content(self) -> str | Iterator[bytes]:
        """All of it, as the native reader takes it."""
        return self.path if self.is_local and not self.archive else self.blocks()


def files_of(path: str, storage_options: dict[str, Any]) -> list[File]:
    """Those that the command line would read, in its order."""
    system, inner = fsspec.core.url_to_fs(path, **storage_options)
    if isinstance(system, LocalFileSystem):
        # A relative path stays so, or the folders above could be taken for a pattern.
        local = inner if "://" in path or path.startswith("~") else path
        return [File(system, system._strip_protocol(it)) for it in _native.list_files(local)]
    if system.isdir(inner):
        found = _files_in(system, inner)
    elif system.isfile(inner):
        found = {inner}
    else:
        # A name that the pattern spells out is meant, whatever it is.
        spelled, found = set(inner.split("/")), set()
        for match, facts in system.glob(inner, detail=True).items():
            if not any(map(_native.is_passed_over, set(match.split("/")) - spelled)):
                found |= _files_in(system, match) if facts["type"] == "directory" else {match}
    if not found:
        raise FileNotFoundError(f"{path}: no file matches")
    return [File(system, it) for it in sorted(found, key=_natural_key)]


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
