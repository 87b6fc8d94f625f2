"""The command line against pyarrow. NINEFOLD names the program; the default is the debug build."""

import csv
import io
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROGRAM = Path(os.environ.get("NINEFOLD", ROOT / "target/debug/ninefold")).resolve()


class Run:
    def __init__(self, arguments, stdin, status):
        command = [PROGRAM, *arguments.split(), "-q"]
        done = subprocess.run(command, input=stdin, capture_output=True, timeout=120)
        self.status, self.stdout, self.stderr = done.returncode, done.stdout, done.stderr.decode()
        assert status in (None, self.status), self.stderr
        assert "panicked" not in self.stderr

    def rows(self):
        return list(csv.DictReader(io.StringIO(self.stdout.decode())))

    def column(self, name):
        return [row[name] for row in self.rows()]


@pytest.fixture
def ninefold(tmp_path, monkeypatch):
    """Runs the program in an empty folder, which is also the test's, and checks its status."""
    monkeypatch.chdir(tmp_path)
    return lambda arguments, stdin=b"", status=0: Run(arguments, stdin, status)


@pytest.fixture(scope="session")
def samples():
    with open(ROOT / "datasets/solved.csv") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def puzzles(samples):
    """With 0 for a blank, so that many start with one."""
    return [row["puzzle"].replace(".", "0") for row in samples]


@pytest.fixture
def solutions(samples):
    return [row["solution"] for row in samples]
