"""`read`, and the command that the package installs."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import ninefold
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import DATASETS, PROGRAM, PUZZLE, SOLUTION, X_WING, command, digits, marks, sample


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl.gz", "a.parquet", "a.txt.zst", "a.grid"])
def test_every_format_reads_back(name, tmp_path):
    command("dedupe", DATASETS / "minimal.txt", "-o", tmp_path / name)
    puzzles = sample("minimal.txt", 1000)
    assert ninefold.read(tmp_path / name)["puzzle"].tolist() == puzzles
    assert np.array_equal(ninefold.read(tmp_path / name, arrays=True)["puzzle"], digits(puzzles))


def test_no_bad_record_and_no_bad_label_is_lost(tmp_path):
    rows = [f"007,{PUZZLE},{SOLUTION}", f"8,{PUZZLE[1:]},", f"9,{PUZZLE},{SOLUTION[1:]}"]
    (tmp_path / "t").write_text("\n".join(["id,quizzes,answer", *rows]), "utf-16")
    table = ninefold.read(tmp_path / "t")
    assert {name: cells.tolist() for name, cells in table.items()} == {
        "line": [2, 3, 4],
        "puzzle": [PUZZLE, None, PUZZLE],
        "note": [None, "80 cells, expected 81", "solution: 80 cells, expected 81"],
        "solution": [SOLUTION, None, "." * 81],
        "id": ["007", "8", "9"],
    }
    verdicts = ninefold.validate_many(table["puzzle"], solutions=table["solution"])
    assert verdicts["problems"].tolist() == [None, "malformed", "wrong-solution"]
    assert list(ninefold.read(tmp_path / "t", keep=[], columns="clues")) == ["clues"]


def test_fields_keep_their_types(tmp_path):
    rows = [
        {"id": 1, "quiz": PUZZLE, "hard": False, "score": 0.5, "tags": [1, 2], "line": "a"},
        {"id": 2, "quiz": X_WING, "hard": True, "score": 2, "tags": None, "line": None},
    ]
    (tmp_path / "t.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    pq.write_table(pa.Table.from_pylist(rows), tmp_path / "t.parquet")
    for path in tmp_path.iterdir():
        table = ninefold.read(path)
        for name in "id", "hard", "score", "tags":
            assert table[name].tolist() == [row[name] for row in rows]
        assert [table[name].dtype.kind for name in ("id", "hard", "score")] == [*"ibf"]
        assert table["input_line"].tolist() == ["a", None]
        assert ninefold.read(path, keep="id")["id"].tolist() == [1, 2]


def test_pencil_marks_have_a_column(tmp_path):
    (tmp_path / "t").write_text(marks(PUZZLE))
    assert ninefold.read(tmp_path / "t")["candidates"].tolist() == [marks(PUZZLE)]


def test_a_folder_is_its_data_files_in_natural_order(tmp_path):
    puzzles = sample("easy.txt", 3)
    for name in "README.md", "_SUCCESS", ".ipynb_checkpoints/2.txt", "_temporary/0/1.txt":
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(X_WING)
    for name, puzzle in zip(("2.gz", "10.gz", "100.gz"), puzzles, strict=True):
        (tmp_path / name).write_bytes(gzip.compress(puzzle.encode()))
    for path in tmp_path, tmp_path / "*", f"{tmp_path}/**/*":
        assert ninefold.read(path)["puzzle"].tolist() == puzzles


def test_what_cannot_be_read_raises_with_the_cause(tmp_path):
    (tmp_path / "a").write_text(f"id,puzzle\n1,{PUZZLE}")
    (tmp_path / "b").write_text(f"puzzle,level\n{PUZZLE},easy")
    with pytest.raises(FileNotFoundError, match="c: "):
        ninefold.read(tmp_path / "c")
    with pytest.raises(ValueError, match='no column "board"'):
        ninefold.read(tmp_path / "a", puzzle_column="board")
    both = ninefold.read(tmp_path)
    assert (both["id"].tolist(), both["level"].tolist()) == (["1", None], [None, "easy"])
    assert ninefold.read(tmp_path, keep=[])["puzzle"].tolist() == [PUZZLE] * 2
    (tmp_path / "a").write_text(f"3\n{PUZZLE}")
    with pytest.raises(ValueError, match="the count says 3"):
        ninefold.read(tmp_path / "a")


def test_the_package_installs_the_command():
    def run(*arguments):
        program = Path(sys.executable).with_name("ninefold")
        return subprocess.run([program, *arguments], capture_output=True, text=True, timeout=120)

    done = run("solve", DATASETS / "flawed.txt")
    assert (done.stdout, done.returncode) == (command("solve", DATASETS / "flawed.txt"), 1)
    assert run("solve", "--frob").returncode == 2
    assert run("--help").stdout == subprocess.check_output([PROGRAM, "--help"], text=True)
    timed = run("bench", "--workload=easy", "-n100", "--repeats=1", "-fjsonl").stdout
    assert {json.loads(line)["status"] for line in timed.splitlines()} == {"ok"}
