"""A table gives the same records and failures from a file, in memory and on Dask."""

import dask.dataframe as dd
import ninefold
import ninefold.dask
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import PUZZLE, SOLUTION, X_WING, as_text, command_columns, digits

CHECKED = ["status", "problems", "note"]
WRONG = SOLUTION[::-1]
DIAGONAL = ninefold.generate(1, seed=1, rules="diagonal")["puzzle"][0]
CELLS = digits([PUZZLE])[0].tolist()
JIGSAW = ninefold.generate(2, seed=1, jigsaw=True)

# Each with the problems of its two rows.
TABLES = {
    "second puzzle": ({"puzzle": [PUZZLE] * 2, "twin": [None, X_WING]}, ",malformed"),
    "second named puzzle": ({"puzzle": [PUZZLE] * 2, "quiz": [None, X_WING]}, ",malformed"),
    "second solution": (
        {"puzzle": [PUZZLE] * 2, "solution": [SOLUTION] * 2, "check": [SOLUTION, WRONG]},
        ",wrong-solution",
    ),
    "ruined solution": ({"puzzle": [PUZZLE] * 2, "y": [SOLUTION, "no idea"]}, ",wrong-solution"),
    "label of another kind": ({"puzzle": [PUZZLE] * 2, "label": ["easy", "hard"]}, ","),
    "count": ({"puzzle": [PUZZLE] * 2, "solutions": [1, 1]}, ","),
    "prediction": ({"puzzle": [PUZZLE] * 2, "predicted": [WRONG, X_WING]}, ","),
    "misleading names": ({"board": [SOLUTION, WRONG], "grid": [PUZZLE] * 2}, ",wrong-solution"),
    "title": ({"puzzle": [DIAGONAL] * 2, "title": ["Monday", "Diagonal"]}, "multiple,malformed"),
    "source": ({"puzzle": [DIAGONAL] * 2, "from": ["a book", "killers"]}, "multiple,malformed"),
    "flag": ({"puzzle": [DIAGONAL] * 2, "diagonal": [True, False]}, ",multiple"),
    "list of rules": ({"puzzle": [DIAGONAL] * 2, "rules": [["diagonal"], []]}, ",multiple"),
    "struct of rules": (
        {"puzzle": [DIAGONAL] * 2, "rules": [{"diagonal": True}, {"diagonal": False}]},
        ",multiple",
    ),
    "puzzle in a struct": (
        {"puzzle": [PUZZLE] * 2, "about": [{"twin": None}, {"twin": X_WING}]},
        ",malformed",
    ),
    "list of texts": ({"puzzle": [PUZZLE] * 2, "chat": [["word " * 20] * 2, []]}, ","),
    "regions": ({"puzzle": JIGSAW["puzzle"], "layout": JIGSAW["regions"]}, ","),
    "spread": ({f"c{at}": [it, 1] for at, it in enumerate(CELLS)}, ",conflict"),
    "box": (ninefold.generate(2, seed=1, box="3x2"), ","),
    "symbols": (ninefold.generate(2, seed=1, size=6, symbols="0-5"), ","),
}


@pytest.mark.parametrize("case", TABLES)
def test_every_way_in_gives_what_the_command_line_gives(case, tmp_path):
    (columns, problems), path = TABLES[case], tmp_path / "in.parquet"
    table = pa.table(columns)
    pq.write_table(table, path)
    expected = command_columns("validate", "--all", path, "--columns", ",".join(CHECKED))
    assert expected["problems"] == problems.split(",")
    for given in columns, table, table.to_reader(), table.to_pandas(), pl.from_arrow(table):
        assert as_text(ninefold.validate_many(given)) == expected, type(given)
    frame = dd.from_pandas(table.to_pandas(types_mapper=pd.ArrowDtype), npartitions=2)
    for source in path, ninefold.dask.read(path), frame:
        assert as_text(ninefold.dask.validate(source).compute()[CHECKED]) == expected, source


def test_a_named_column_sets_the_others_aside(tmp_path):
    table = {"puzzle": [X_WING], "start": [PUZZLE], "solution": [WRONG], "end": [SOLUTION]}
    named = {"puzzle_column": "start", "solution_column": "end"}
    pd.DataFrame(table).to_parquet(tmp_path / "1")
    pd.DataFrame(table).to_csv(tmp_path / "2")
    for source in tmp_path / "1", tmp_path / "2", tmp_path, dd.from_dict(table, npartitions=1):
        assert ninefold.dask.validate(source, **named)["problems"].count().compute() == 0
    frame = ninefold.dask.read(tmp_path, **named)
    assert ninefold.dask.validate(frame)["problems"].count().compute() == 0
    assert len(ninefold.dask.dedupe(frame)) == 1


def test_the_answer_is_of_the_kind_of_the_table():
    table = pd.DataFrame({"id": [1, "b", None], "puzzle": [PUZZLE] * 2 + [X_WING]}, list("xyz"))
    assert ninefold.dedupe(table)["line"].to_dict() == {"x": 1, "z": 3}
    assert ninefold.solve_many(table[:0])["status"].empty
    table = pl.DataFrame({"puzzle": [PUZZLE]})
    assert table.with_columns(**ninefold.solve_many(table))["solution"].to_list() == [SOLUTION]


def test_a_solution_that_cannot_be_read_is_not_passed_on():
    kept = ninefold.dedupe({"puzzle": [PUZZLE, X_WING], "solution": [SOLUTION, SOLUTION[1:]]})
    assert kept["solution"].tolist() == [SOLUTION, None]
    assert kept["note"].tolist() == [None, "solution: 80 cells, expected 81"]


def test_clear_names_compute_nothing():
    def fail(_):
        raise AssertionError

    frame = dd.from_dict({"id": ["a"], "puzzle": [PUZZLE], "solution": [SOLUTION]}, npartitions=1)
    frame = frame.map_partitions(fail, meta=frame._meta)
    assert "status" in ninefold.dask.validate(frame).columns
    assert "status" in ninefold.dask.solve(frame[["id", "puzzle"]]).columns


def test_a_table_without_rows_goes_by_its_names():
    frame = dd.from_dict({"id": ["a"], "grid": [PUZZLE]}, npartitions=1)
    assert len(ninefold.dask.validate(frame[frame["id"] == "b"]).compute()) == 0


@pytest.mark.parametrize("symbols", ["0-5", "A-F"])
def test_arrays_are_read_back_beside_their_symbols(symbols):
    made = ninefold.generate(3, seed=1, size=6, symbols=symbols, arrays=True)
    assert ninefold.validate_many(made)["problems"].tolist() == [None] * 3
    for stated in symbols, [symbols] * 3:
        solved = ninefold.solve_many(made["puzzle"], symbols=stated)
        assert solved["solution"].tolist() == made["solution"].tolist()


def test_cages_for_all_puzzles_hold_for_those_to_compare_with():
    made = ninefold.generate(1, seed=1, size=6, killer=True)
    found = ninefold.validate_many(made["puzzle"], cages=made["cages"][0], against=made["puzzle"])
    assert found["problems"].tolist() == ["leaked"]


def test_a_row_that_hides_its_symbols_has_those_of_its_table(tmp_path):
    full = ninefold.solve("." * 256, first=True, symbols="0-F")
    table = pa.table({"puzzle": [full.replace("1", "."), full.replace("0", ".")]})
    pq.write_table(table, tmp_path / "in")
    assert ninefold.solve_many(table)["solution"].to_pylist() == [full] * 2
    assert ninefold.dask.solve(tmp_path / "in")["solution"].compute().tolist() == [full] * 2
