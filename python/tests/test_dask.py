import os
import time

import dask.dataframe as dd
import ninefold
import ninefold.dask
import pandas as pd
import pytest
from conftest import wait_until
from support import (
    FLAWED,
    PUZZLE,
    SOLUTION,
    as_text,
    command_columns,
    disguise,
    marks,
    sample,
)

PUZZLES = [puzzle.replace(".", "0") for puzzle in sample("minimal.txt", 240)]
MORE_CLUES = SOLUTION[:9] + PUZZLE[9:]
ROWS = [
    *PUZZLES[:160],
    *FLAWED,
    PUZZLE,
    *map(disguise, PUZZLES[40:200]),
    *FLAWED,
    MORE_CLUES,
    *PUZZLES[120:],
]
TABLE = pd.DataFrame({"id": [f"{row:05}" for row in range(len(ROWS))], "puzzle": ROWS})
PARTS = 12


@pytest.fixture
def parts(tmp_path):
    """The table as CSV files whose names sort rightly only as numbers, and as one file."""
    (tmp_path / "parts").mkdir()
    size = -(-len(TABLE) // PARTS)
    for part in range(PARTS):
        TABLE[part * size :][:size].to_csv(tmp_path / f"parts/{part}.csv", index=False)
    TABLE.to_csv(tmp_path / "whole.csv", index=False)
    return tmp_path / "parts"


def on_one_machine(name, parts, *flags):
    columns = command_columns(name, parts.with_name("whole.csv"), "--keep", "id", *flags)
    del columns["puzzle"]
    return columns


@pytest.mark.parametrize(
    ("function", "name"),
    [
        (ninefold.dask.solve, "solve"),
        (ninefold.dask.rate, "rate"),
        (ninefold.dask.canonical, "canon"),
    ],
)
def test_rows_equal_the_command_line_and_keep_their_zeros(function, name, parts):
    frame = function(parts)
    result = frame.compute()
    assert frame.npartitions == PARTS and frame.dtypes.equals(result.dtypes)
    assert as_text(result) == on_one_machine(name, parts) | as_text(TABLE)


@pytest.mark.parametrize("by", ["symmetry", "exact", "solution"])
def test_dedupe_keeps_what_the_command_line_keeps(by, parts):
    expected = on_one_machine("dedupe", parts, "--by", by)["id"]
    result = ninefold.dask.dedupe(parts / "*.csv", by=by).compute()
    assert as_text(result) == as_text(TABLE[TABLE["id"].isin(expected)])
    assert 240 < len(expected) < len(ROWS)


def test_dedupe_drops_what_another_table_holds(parts):
    other = parts / "3.csv"
    expected = on_one_machine("dedupe", parts, "--against", other)["id"]
    assert ninefold.dask.dedupe(parts, against=other)["id"].compute().tolist() == expected


def test_dedupe_tells_pencil_marks_apart():
    struck_out = "1234567.9" + marks(PUZZLE)[9:]
    frame = dd.from_dict({"quiz": [PUZZLE, marks(PUZZLE), struck_out, struck_out]}, npartitions=2)
    assert ninefold.dask.dedupe(frame)["quiz"].compute().tolist() == [PUZZLE, struck_out]


def test_parquet_goes_in_and_out(tmp_path):
    table = TABLE.assign(status=range(len(TABLE)))
    dd.from_pandas(table, npartitions=PARTS).to_parquet(tmp_path / "in", write_index=False)
    distinct = ninefold.dask.dedupe(tmp_path / "in")
    ninefold.dask.solve(distinct, columns="status").to_parquet(tmp_path / "out", write_index=False)
    result = ninefold.dask.read(tmp_path / "out").compute()
    assert list(result) == ["id", "puzzle", "input_status", "status"]
    assert result["input_status"].tolist() == distinct["status"].compute().tolist()
    assert (
        result["input_status"].is_monotonic_increasing and result["input_status"].dtype == "int64"
    )
    assert result["status"].tolist() == ninefold.solve_many(result["puzzle"])["status"].tolist()


def test_a_first_line_that_is_a_puzzle_is_no_header(tmp_path):
    (tmp_path / "lines.txt").write_text("\n".join(PUZZLES))
    frame = ninefold.dask.read(tmp_path / "lines.txt", blocksize=5000)
    assert frame.npartitions > 1 and frame["puzzle"].compute().tolist() == PUZZLES


def test_a_comma_after_each_row_shifts_nothing(tmp_path):
    (tmp_path / "commas.csv").write_text(f"id,puzzle\nNA,{PUZZLE},\n007,{PUZZLE},\n")
    result = ninefold.dask.read(tmp_path / "commas.csv").compute()
    assert as_text(result) == {"id": ["NA", "007"], "puzzle": [PUZZLE] * 2}


def test_mistakes_raise_before_anything_runs(parts):
    with pytest.raises(ValueError, match="no column 'grid'"):
        ninefold.dask.solve(parts, puzzle_column="grid")
    with pytest.raises(TypeError, match="lost digits"):
        ninefold.dask.rate(dd.from_dict({"puzzle": [6.1e79]}, npartitions=1))
    with pytest.raises(FileNotFoundError, match="absent"):
        ninefold.dask.solve([parts / "1.csv", parts / "absent.csv"])
    with pytest.raises(ValueError, match="by is"):
        ninefold.dask.dedupe(parts, by="looks")
    with pytest.raises(ValueError, match="the fewest is 17"):
        ninefold.dask.generate(1, clues=16)


@pytest.mark.parametrize("count", [0, 1, 100])
def test_generation_equals_one_machine(count):
    options = {
        "seed": 7,
        "level": "medium",
        "symmetry": "mirror",
        "columns": "attempt,puzzle,rating",
    }
    result = ninefold.dask.generate(count, **options).compute()
    assert as_text(result) == as_text(ninefold.generate(count, **options))
    assert result.index.tolist() == list(range(count))


def test_generation_gives_up():
    with pytest.warns(RuntimeWarning, match="found 0 of 5"):
        assert len(ninefold.dask.generate(5, seed=1, clues=17, patience=0.001)) == 0


def test_no_row_is_lost_or_doubled_when_a_worker_dies(cluster, parts, tmp_path, monkeypatch):
    def gate(partition):
        """Holds each worker inside its third task, so that it dies with work done and undone."""
        log = tmp_path / f"{os.getpid()}.log"
        with log.open("a") as file:
            file.write(".")
        while log.stat().st_size >= 3 and not (tmp_path / "open").exists():
            time.sleep(0.01)
        return partition

    def is_held(pid):
        log = tmp_path / f"{pid}.log"
        return log.exists() and log.stat().st_size >= 3

    monkeypatch.setattr("ninefold.dask._generate._TASK_SECONDS", (0.01, 0.01))
    monkeypatch.setattr("ninefold.dask._generate._FEWEST_ATTEMPTS", 32)
    made = ninefold.dask.generate(300, seed=3)
    assert all(cluster.client.has_what().values()), "each worker should have puzzles to lose"
    rated = ninefold.dask.rate(parts)
    distinct = ninefold.dask.dedupe(rated.map_partitions(gate, meta=rated._meta))
    running = cluster.client.compute(distinct)

    wait_until(lambda: all(map(is_held, cluster.workers)))
    victim = next(iter(cluster.workers.values()))
    victim.kill()
    victim.wait()
    (tmp_path / "open").touch()

    kept = set(on_one_machine("dedupe", parts)["id"])
    expected = pd.DataFrame(on_one_machine("rate", parts) | as_text(TABLE))
    assert as_text(running.result(timeout=120)) == as_text(expected[expected["id"].isin(kept)])
    assert as_text(made.compute()) == command_columns("generate", "-n", 300, "--seed", 3)
    assert len(cluster.client.nthreads()) == 1
    assert sum(log.stat().st_size for log in tmp_path.glob("*.log")) > PARTS, "nothing was retried"
