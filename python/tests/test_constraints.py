"""Links, constraint strings and the keyword `constraints`."""

import json

import dask.dataframe as dd
import ninefold
import ninefold.dask
import pandas as pd
import pytest
from support import PUZZLE, SOLUTION

LINES = ".Thermo~R1C1~R1C2~R1C3~R1C4.Thermo~R4C4~R4C3~R4C2~R4C1.Arrow~R2C2~R3C2~R2C1"
STRING, EMPTY, SOLVED = f".Shape~4x4{LINES}", "." * 16, "1234341221434321"
FPUZZLES = {
    "size": 4,
    "grid": [[{}] * 4] * 4,
    "thermometer": [
        {"lines": [["R1C1", "R1C2", "R1C3", "R1C4"], ["R4C4", "R4C3", "R4C2", "R4C1"]]}
    ],
    "arrow": [{"cells": ["R2C2"], "lines": [["R2C2", "R3C2", "R2C1"]]}],
}
LINK = (
    "https://www.f-puzzles.com/?load=N4IgzglgXgpiBcAWANCA5gJwgEwQbT2AF9ljSTiBdZQiu86285qms9uy6kAFw"
    "AsYGALYB7ITB6D8oADYQAdjDD48IAEoBGAMIaQqTVoBMe9doDMJg4hBcKIOYuXwC6xFuv63Fz0ctvdttwAhhgYIgDu0i"
    "AAxjAyMk6qaoa+3A5KKuopxvpmvvopAZRExUA"
)
MIXED = [LINK, PUZZLE, STRING, ".Indexing~C~R1C1"]
ANSWERS = [SOLVED, SOLUTION, SOLVED, ""]


@pytest.mark.parametrize("puzzle", [STRING, LINK, FPUZZLES, json.dumps(FPUZZLES)])
def test_one_puzzle(puzzle):
    assert ninefold.solve(puzzle) == SOLVED
    assert ninefold.count(puzzle) == 1
    assert ninefold.rate(puzzle)["level"] == "easy"
    assert ninefold.canonical(puzzle) == ninefold.canonical(EMPTY, constraints=LINES)
    with pytest.raises(ninefold.PuzzleError, match="4x4 thermometer"):
        ninefold.hint(puzzle)


def test_a_batch_may_mix_notations_and_sizes():
    solved = ninefold.solve_many(pd.Series(MIXED))
    assert solved["solution"].fillna("").tolist() == ANSWERS
    assert "Indexing" in solved["note"][3]
    checked = ninefold.validate_many(MIXED[:3], duplicates=True)
    assert list(checked["problems"])[2] == "duplicate"
    assert list(ninefold.score_many([LINK], [SOLVED])["verdict"]) == ["correct"]


@pytest.mark.parametrize(
    "function", [ninefold.shuffle, ninefold.dedupe, ninefold.minimize, ninefold.repair]
)
def test_new_puzzles_come_with_their_constraints(function):
    made = function([LINK])
    solved = ninefold.solve_many(made["puzzle"], constraints=made["constraints"])
    assert list(solved["status"]) == ["unique"]


def test_a_minimal_puzzle_keeps_the_rules_that_it_brought():
    assert ninefold.solve(ninefold.minimize(f"{STRING}.~R1C1_1")) == SOLVED
    assert ninefold.minimize(SOLVED, constraints=LINES) == EMPTY


def test_constraints_are_one_string_or_a_column():
    assert ninefold.solve(EMPTY, constraints=LINES) == SOLVED
    each = ninefold.solve_many([EMPTY] * 2, constraints=[LINES, None])
    assert list(each["status"]) == ["unique", "multiple"]
    table = pd.DataFrame({"puzzle": [EMPTY], "constraints": [LINES]})
    assert ninefold.solve_many(table)["solution"].tolist() == [SOLVED]
    leaks = ninefold.validate_many([EMPTY], constraints=LINES, against=[EMPTY])
    assert list(leaks["problems"]) == ["leaked"]


def test_cages_may_be_a_column_of_objects():
    cages = [{"sum": 3, "cells": [[0, 0], [0, 1]]}]
    table = pd.DataFrame({"puzzle": [EMPTY], "cages": [cages]})
    counts = ninefold.count_many(table)["solutions"].tolist()
    assert counts == [ninefold.count(EMPTY, cages="3=r1c1+r1c2")]


def test_dask_reads_every_notation(tmp_path):
    table = pd.DataFrame({"puzzle": MIXED})
    table.to_parquet(tmp_path / "table.parquet")
    (tmp_path / "lines.txt").write_text("\n".join(MIXED))
    (tmp_path / "one.txt").write_text(STRING.replace(".", "\n."))
    (tmp_path / "one.json").write_text(json.dumps(FPUZZLES, indent=1))
    for source, expected in [
        (dd.from_pandas(table, npartitions=2), ANSWERS),
        (tmp_path / "table.parquet", ANSWERS),
        (ninefold.dask.read(tmp_path / "lines.txt", blocksize=200), ANSWERS),
        (ninefold.dask.read(tmp_path / "one.txt", blocksize=20), [SOLVED]),
        (tmp_path / "one.json", [SOLVED]),
    ]:
        assert ninefold.dask.solve(source).compute()["solution"].fillna("").tolist() == expected
    assert ninefold.read(tmp_path / "one.json")["constraints"][0].count("Thermo") == 2


def test_dask_takes_the_keyword_and_finds_duplicates():
    empty = dd.from_pandas(pd.DataFrame({"puzzle": [EMPTY]}), npartitions=1)
    assert ninefold.dask.solve(empty, constraints=LINES).compute()["solution"].tolist() == [SOLVED]
    mixed = dd.from_pandas(pd.DataFrame({"puzzle": MIXED[:3]}), npartitions=3)
    assert ninefold.dask.dedupe(mixed).compute()["puzzle"].tolist() == MIXED[:2]
