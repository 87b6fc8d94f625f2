"""Python and Dask read what the command line reads, at every size and under every rule."""

import json
import zipfile

import dask.dataframe as dd
import fsspec
import ninefold
import ninefold.dask
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import PUZZLE, SOLUTION, as_text, command, command_columns, digits, marks, sample

PLAIN = sample("minimal.txt", 300)
CHECKED = "status,problems,note"
RECIPES = {
    "diagonal": {"rules": "diagonal"},
    "jigsaw": {"size": 6, "jigsaw": True},
    "killer": {"size": 6, "killer": True},
    "tall boxes": {"box": "3x2"},
    "letters": {"size": 4, "symbols": "WXYZ"},
    "large": {"size": 12, "clues": (90, 100)},
}


def flags(recipe):
    def flag(name, value):
        value = "-".join(map(str, value)) if isinstance(value, tuple) else value
        return f"--{name}" if value is True else f"--{name}={value}"

    return [flag(*it) for it in recipe.items()]


def write(path, rows):
    path.write_text("".join(f"{it if isinstance(it, str) else json.dumps(it)}\n" for it in rows))
    return path


def checked(source, **options):
    return as_text(ninefold.dask.validate(source, **options).compute()[CHECKED.split(",")])


def checked_by_command(path, *more):
    return command_columns("validate", "--all", path, "--columns", CHECKED, *more)


@pytest.fixture(scope="module")
def diagonal():
    """A puzzle that needs its rule, and its solution."""
    made = ninefold.generate(1, seed=1, rules="diagonal")
    return made["puzzle"][0], made["solution"][0]


def test_each_row_has_its_own_size_and_rules(diagonal):
    small = ninefold.generate(1, seed=1, size=4)
    rows = [PUZZLE[:16] + "x", small["puzzle"][0], PUZZLE, f"{diagonal[0]}||diagonal"]
    expected = [None, small["solution"][0], SOLUTION, diagonal[1]]
    assert ninefold.solve_many(rows)["solution"].tolist() == expected
    late = ninefold.dedupe([PUZZLE] * 40_000 + rows)
    assert late["rules"].tolist() == [None, None, None, "diagonal"]
    assert late["puzzle"].tolist() == [PUZZLE, None, rows[1], diagonal[0]]


@pytest.mark.parametrize("size", [4, 6, 12])
@pytest.mark.parametrize("blank_choices", [None, 0, 1])
def test_arrays_of_any_size_come_back_in_their_shape(size, blank_choices):
    made = ninefold.generate(2, seed=1, size=size, clues=(size * size * 2 // 3, None), arrays=True)
    puzzles, solutions = (made[it].reshape(2, size, size) for it in ("puzzle", "solution"))
    if blank_choices is not None:
        choices = np.arange(1 - blank_choices, size + 1)
        puzzles, solutions = (it[..., None] == choices for it in (puzzles, solutions))
    assert np.array_equal(ninefold.solve_many(puzzles)["solution"], solutions)
    assert set(ninefold.score_many(puzzles, solutions)["verdict"]) == {"correct"}


def test_a_null_and_a_zero_are_both_blanks():
    cells = digits([PUZZLE])[0].tolist()
    mixed = [None, *cells[1:]]
    assert ninefold.solve(mixed) == SOLUTION
    assert ninefold.solve_many([mixed, "bad"])["solution"].tolist() == [SOLUTION, None]


@pytest.mark.parametrize("kind", RECIPES)
def test_the_columns_that_generate_gives_are_read_back(kind):
    made = ninefold.generate(3, seed=1, **RECIPES[kind])
    parts = {name: it for name, it in made.items() if name not in ("puzzle", "solution", "clues")}
    solved = ninefold.solve_many(made["puzzle"], **parts)
    assert solved["solution"].tolist() == made["solution"].tolist()
    streamed = ninefold.validate_many(pa.table(made).to_reader())
    assert streamed["problems"].to_pylist() == [None] * 3
    leaked = ninefold.validate_many(made["puzzle"], against=pa.table(made).to_reader(), **parts)
    assert set(leaked["problems"]) == {"leaked"}


def test_boards_in_several_sets_of_symbols_make_one_array():
    made = ninefold.generate(1, seed=1, size=4, arrays=True)
    rows = ["".join(f".{symbols}"[it] for it in made["puzzle"][0]) for symbols in ("4321", "1234")]
    solved = ninefold.solve_many(rows, symbols=["4321", "1234"], arrays=True)
    assert solved["solution"].tolist() == made["solution"].tolist() * 2


@pytest.mark.parametrize("name", ["solve", "count", "rate", "canonical", "hint", "explain"])
def test_classic_sets_a_rule_aside_for_one_puzzle(name):
    function, text = getattr(ninefold, name), json.dumps({"puzzle": PUZZLE, "rules": "thermo"})
    with pytest.raises(ninefold.PuzzleError, match="thermo"):
        function(text)
    assert function(text, rules="classic") == function(PUZZLE)


@pytest.mark.parametrize("name", ["solve_many", "rate_many", "canonical_many", "shuffle"])
def test_classic_sets_a_rule_aside_in_a_batch(name):
    table = pa.table({"puzzle": [PUZZLE], "rules": ["thermo"]})
    for batch in lambda: [f"{PUZZLE}||thermo"], table.to_reader:
        assert "thermo" in as_text(getattr(ninefold, name)(batch(), columns="note"))["note"][0]
        found = getattr(ninefold, name)(batch(), columns="note", rules="classic")
        assert as_text(found) == {"note": [""]}


def test_a_solution_that_cannot_be_read_gets_a_note():
    kept = ninefold.dedupe(PLAIN[:2], solutions=[None, SOLUTION[:80]])
    assert kept["note"].tolist() == [None, "solution: 80 cells, expected 81"]


def test_read_keeps_what_only_late_records_have(tmp_path, diagonal):
    late = [
        {"puzzle": PUZZLE, "solution": SOLUTION, "by": "me"},
        {"puzzle": diagonal[0], "rules": "diagonal"},
        {"puzzle": "1234567.9" + marks(PUZZLE)[9:]},
    ]
    table = ninefold.read(write(tmp_path / "in", [{"puzzle": it} for it in PLAIN * 20] + late))
    assert (table["solution"][-3], table["by"][-3]) == (SOLUTION, "me")
    assert (table["rules"][-2], table["candidates"][-1][:9]) == ("diagonal", "1234567.9")
    rows = [f"{diagonal[0]}||diagonal", diagonal[0]]
    found = ninefold.validate_many(rows, against=tmp_path / "in")
    assert found["problems"].tolist() == ["leaked", "multiple"]


@pytest.mark.parametrize("kind", RECIPES)
@pytest.mark.parametrize("form", ["csv", "jsonl", "parquet", "line", "grid"])
def test_dask_takes_every_size_and_rule(kind, form, tmp_path):
    path = tmp_path / "in"
    command("generate", "-n", 4, "--seed", 1, *flags(RECIPES[kind]), "-f", form, "-o", path)
    expected = ninefold.generate(4, seed=1, **RECIPES[kind])
    options = {} if form == "parquet" else {"blocksize": 100}
    frame = ninefold.dask.read(path, **options)
    unknown = dd.from_pandas(frame.compute().reset_index(drop=True), npartitions=2)
    for source in path, frame, unknown:
        solved = ninefold.dask.solve(source).compute()
        assert solved["solution"].tolist() == expected["solution"].tolist()
        assert set(solved["status"]) == {"unique"}
    assert len(ninefold.dask.dedupe([path, path])) == 4


def test_dask_applies_options_and_any_column_that_states_a_rule(tmp_path, diagonal):
    def statuses(source, **options):
        return ninefold.dask.solve(source, **options)["status"].compute().tolist()

    flagged = dd.from_dict({"puzzle": [diagonal[0]] * 2, "diagonal": [True, False]}, npartitions=1)
    assert statuses(flagged) == ["unique", "multiple"]
    assert statuses(flagged, rules="classic") == ["multiple"] * 2
    path = write(tmp_path / "bare", [diagonal[0]])
    stated = ninefold.dask.read(path, rules="diagonal")
    assert statuses(path, rules="diagonal") == statuses(stated.persist()) == ["unique"]
    path = write(tmp_path / "unknown", ["puzzle,rules", f"{PUZZLE},thermo"])
    assert checked(path) == checked_by_command(path) and statuses(path) == ["malformed"]
    assert statuses(ninefold.dask.read(path, rules="classic")) == ["unique"]
    assert ninefold.dask.rate(path, rules="classic")["level"].compute().tolist() == ["easy"]
    nested = pa.table({"puzzle": [diagonal[0]], "about": [{"rules": "diagonal"}]})
    pq.write_table(nested, tmp_path / "nested")
    assert statuses(tmp_path / "nested") == ["unique"]
    with pytest.raises(TypeError, match="give them to the function that gets the table"):
        ninefold.dask.read(tmp_path / "nested", rules="windoku")


@pytest.mark.parametrize("sizes", [(1, 1), (3, 1), (1, 2), (4, 3)])
def test_a_filter_takes_the_rows_that_it_names(sizes):
    table = pd.DataFrame({"id": range(60), "puzzle": PLAIN[:20] * 2 + PLAIN[20:40]})
    other = dd.from_dict({"puzzle": PLAIN[30:40]}, npartitions=sizes[1])
    frame = dd.from_pandas(table.set_axis([0, 1] * 30), npartitions=sizes[0], sort=False)
    for against, last in (None, 60), (other, 50):
        v = ninefold.dask.validate(frame, duplicates=True, against=against)
        assert v[v.problems.isna()]["id"].compute().tolist() == [*range(20), *range(40, last)]
        assert v[v.problems == "duplicate"].compute()["id"].tolist() == [*range(20, 40)]


@pytest.mark.parametrize("by", ["symmetry", "solution"])
def test_the_first_good_copy_passes_in_any_partition(by, diagonal):
    wrong, variant = SOLUTION[::-1], f"{diagonal[0]}||diagonal"
    labels = [wrong, wrong, SOLUTION, wrong, None, None, None]
    table = pd.DataFrame({"puzzle": [PUZZLE] * 5 + [variant] * 2, "solution": labels})
    frame = dd.from_pandas(table, npartitions=3)
    expected = ninefold.validate_many(table["puzzle"], solutions=labels, duplicates=True, by=by)
    assert checked(frame, duplicates=True, by=by) == as_text(expected)
    assert expected["problems"].isna().tolist() == [False, False, True, False, False, True, False]
    with pytest.raises(ValueError, match="whose solution is wrong"):
        ninefold.dask.dedupe(frame, by=by).compute()


@pytest.mark.parametrize("function", [ninefold.dask.validate, ninefold.dask.dedupe])
def test_a_malformed_record_in_against_fails(function, tmp_path):
    good, bad = write(tmp_path / "a", PLAIN[:3]), write(tmp_path / "b", [PUZZLE, PUZZLE[:80]])
    with pytest.raises(ValueError, match=r"leak cannot be ruled out \(80 cells"):
        function(good, against=bad).compute()


def test_zip_files_are_read_here_and_elsewhere(tmp_path):
    with zipfile.ZipFile(tmp_path / "in.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a/1.txt", "\n".join(PLAIN[:50]))
        archive.writestr("a/2.csv", "\n".join(["puzzle", *PLAIN[50:100]]))
        archive.writestr("README.md", "A hundred puzzles")
    fsspec.filesystem("memory").put(f"{tmp_path}/in.zip", f"{tmp_path}/in.zip")
    for protocol in "", "memory://":
        frame = ninefold.dask.read(f"{protocol}{tmp_path}/in.zip", blocksize=500)
        assert frame["puzzle"].compute().tolist() == PLAIN[:100]


def test_the_folders_of_a_text_file_state_its_rules(tmp_path, diagonal):
    (tmp_path / "rules=diagonal").mkdir()
    path = write(tmp_path / "rules=diagonal/in.txt", [diagonal[0]] * 3)
    fsspec.filesystem("memory").put(str(path), str(path))
    for protocol in "", "memory://":
        frame = ninefold.dask.read(f"{protocol}{tmp_path}", blocksize=100)
        solved = as_text(ninefold.dask.solve(frame).compute())
        assert (solved["rules"], solved["status"]) == (["diagonal"] * 3, ["unique"] * 3)


def test_bytes_and_large_ids_keep_their_values(tmp_path):
    table = {
        "puzzle": [it.encode() for it in PLAIN[:2]],
        "id": pa.array([2**63 - 1, None], pa.int64()),
        "hash": pa.array([None, 2**64 - 1], pa.uint64()),
        "blob": [b"\xff\x00", None],
    }
    pq.write_table(pa.table(table), tmp_path / "1")
    result = ninefold.dask.validate(ninefold.dask.dedupe([tmp_path / "1"] * 2)).compute()
    assert (
        pa.Table.from_pandas(result).select(list(table)).to_pydict() == pa.table(table).to_pydict()
    )
    assert result["status"].tolist() == ["unique"] * 2
    for puzzles in pd.Series(table["puzzle"]), pd.Series(table["puzzle"], dtype="S81"):
        solved = ninefold.dask.solve(dd.from_pandas(puzzles, npartitions=1))
        assert solved["status"].compute().tolist() == ["unique"] * 2


def test_what_only_late_records_have_is_read_or_named(tmp_path, diagonal):
    late = [f"{PUZZLE} {SOLUTION[::-1]}", f"{diagonal[0]}||diagonal", PUZZLE, SOLUTION]
    path = write(tmp_path / "lines", PLAIN * 50 + late)
    assert checked(ninefold.dask.read(path, blocksize="500kB")) == checked_by_command(path)
    late = {"puzzle": PUZZLE, "by": "me", "solution": SOLUTION}
    path = write(tmp_path / "keys", [{"puzzle": it} for it in PLAIN * 50] + [late])
    with pytest.raises(ValueError, match=r'"by".*without survey=False'):
        ninefold.dask.read(path, blocksize="500kB", survey=False).compute()
    for blocksize in "500kB", None:
        table = ninefold.dask.read(path, blocksize=blocksize).compute()
        assert table[-1:].to_dict("records") == [late]


def test_a_solution_stays_with_its_puzzle_at_a_cut(tmp_path):
    solutions = ninefold.solve_many(PLAIN[:20])["solution"].tolist()
    solutions[15] = SOLUTION
    path = write(
        tmp_path / "in", [it for pair in zip(PLAIN, solutions, strict=False) for it in pair]
    )
    frame = ninefold.dask.read(path, blocksize=111)
    assert frame.npartitions > 20 and checked(frame) == checked_by_command(path)
    assert as_text(frame.compute()) == {"puzzle": PLAIN[:20], "solution": solutions}


def test_a_wrong_count_fails_however_the_file_is_cut(tmp_path):
    with pytest.raises(ValueError, match="the count says 301"):
        ninefold.dask.read(write(tmp_path / "in", ["301", *PLAIN]), blocksize=999).compute()


@pytest.mark.parametrize("middle", ["puzzle,id", "# The rest are killer sudokus"])
def test_what_bears_on_all_later_records_is_not_cut_off(middle, tmp_path):
    rows = [f"{at},{it}" for at, it in enumerate(PLAIN * 60)]
    later = rows if "#" in middle else [",".join(it.split(",")[::-1]) for it in rows]
    path = write(tmp_path / "in", ["id,puzzle", *rows[:200], middle, *later, *later])
    with pytest.raises(ValueError, match="without survey=False"):
        ninefold.dask.read(path, blocksize="800kB", survey=False).compute()
    assert ninefold.dask.read(path, blocksize="800kB")["id"].compute().iloc[-1] == "17999"


@pytest.mark.parametrize("kind", RECIPES)
def test_dask_generates_every_kind_as_one_machine_does(kind):
    made = ninefold.dask.generate(5, seed=2, **RECIPES[kind]).compute()
    assert as_text(made) == as_text(ninefold.generate(5, seed=2, **RECIPES[kind]))


def test_dask_repeats_no_puzzle_of_an_earlier_partition(monkeypatch):
    monkeypatch.setattr("ninefold.dask._generate._FEWEST_ATTEMPTS", 16)
    # There are only 288 full grids of this size, so tasks make the same ones.
    options = {"seed": 1, "size": 4, "clues": 16, "columns": "attempt,puzzle"}
    made = ninefold.dask.generate(200, **options)
    expected = ninefold.generate(200, **options)
    assert made.npartitions > 1 and expected["attempt"][-1] > 220
    assert as_text(made.compute()) == as_text(expected)
