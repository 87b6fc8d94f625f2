import bz2
import gzip
import json
import os
import random
import time

import dask.dataframe as dd
import fsspec
import ninefold
import ninefold.dask
import pandas as pd
import pytest
from conftest import wait_until
from support import (
    FLAWED,
    NESTED,
    PUZZLE,
    ROOT,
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


def test_rate_passes_nested_on():
    frame = dd.from_dict({"puzzle": [NESTED]}, npartitions=1)
    rated = ninefold.dask.rate(frame, nested=True, columns="rating,trial_depth").compute()
    assert (rated["rating"][0], rated["trial_depth"][0]) == (11.6, 2)


@pytest.mark.parametrize("by", ["symmetry", "exact", "solution"])
def test_dedupe_keeps_what_the_command_line_keeps(by, parts):
    expected = on_one_machine("dedupe", parts, "--by", by)["id"]
    result = ninefold.dask.dedupe(parts / "*.csv", by=by).compute()
    assert as_text(result) == as_text(TABLE[TABLE["id"].isin(expected)])
    assert 240 < len(expected) < len(ROWS)


def test_dedupe_drops_what_another_table_holds(parts):
    other = parts / "2.csv"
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
        result["input_status"].is_monotonic_increasing and result["input_status"].dtype == "Int64"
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


def assert_read_as_by_the_command_line(*paths, **options):
    """Returns the table."""
    columns = "puzzle,status,problems,note"
    expected = command_columns("validate", "--all", *paths, "--columns", columns)
    frame = ninefold.dask.read(paths, **options)
    for source in [frame] if options else [frame, paths]:
        result = ninefold.dask.validate(source, columns=columns).compute()
        assert as_text(result[columns.split(",")]) == expected
    return frame


def lines(*rows):
    return "".join(f"{row}\n" for row in rows)


def spread(grid):
    return ",".join(grid.replace(".", "0"))


ZEROS = PUZZLE.replace(".", "0")
CELLS = [f"c{cell}" for cell in range(81)]
GRID = lines(*(PUZZLE[at : at + 9] for at in range(0, 81, 9)))
UNTIDY = {
    "bad first line": (lines(PUZZLE[:80], ZEROS, "words", GRID[:9], PUZZLE), "puzzle"),
    "titles": (lines("Easy ones", "2", "# remark", PUZZLE, "", ZEROS), "puzzle"),
    "no header": (lines(f"07,{ZEROS},{SOLUTION}", f"8,{ZEROS},{ZEROS}"), "1,puzzle,solution"),
    "moving words": (lines(f"a {PUZZLE} 1.2", f"b c {ZEROS}", PUZZLE), "1,puzzle,3"),
    "lone solution": (lines(f"{PUZZLE},{SOLUTION}", SOLUTION), "puzzle,solution"),
    "open quote": (lines("id,puzzle,by", f"1,{ZEROS},a", f'2,{ZEROS},"b'), "id,puzzle,by"),
    "shifted": (lines("id,quiz,x", f"1,{ZEROS},a", f"2,{SOLUTION},b,c", "3"), "id,quiz,x,4"),
    "by content": (lines("x;y", f"{SOLUTION};{ZEROS}", f"{SOLUTION[::-1]};{ZEROS}"), "x,y"),
    "counts": (lines("puzzle,solutions", f"{ZEROS},1"), "puzzle,solutions"),
    "odd names": (lines(",a,a,puzzle", f"0,1,2,{ZEROS}"), "Unnamed: 0,a,a.1,puzzle"),
    "no rows": (lines("id,puzzle"), "id,puzzle"),
    "marks first": (lines(marks(PUZZLE), PUZZLE), "puzzle"),
    "marks later": (lines(PUZZLE, marks(PUZZLE)), "puzzle"),
    "81 columns": (lines(",".join(CELLS), spread(PUZZLE), "1,2"), ",".join([*CELLS, "puzzle"])),
    "grids": (lines(GRID, GRID[10:], GRID), "puzzle"),
    "json": (json.dumps([{"id": 1, "board": list(map(int, ZEROS))}, {"id": 2}]), "id,board"),
    "json lines": (lines(json.dumps({"quiz": ZEROS}), f'{{"quiz": "{ZEROS}"', "{}"), "quiz"),
    "xml": (f'<opensudoku><game data="{ZEROS}"/><game data="1"/></opensudoku>', "data"),
}


@pytest.mark.parametrize("case", UNTIDY)
@pytest.mark.parametrize("pack", [str.encode, lambda text: gzip.compress(text.encode("utf-16"))])
def test_untidy_files_are_read_as_by_the_command_line(case, pack, tmp_path):
    text, names = UNTIDY[case]
    (tmp_path / "misnamed.parquet").write_bytes(pack(text))
    frame = assert_read_as_by_the_command_line(tmp_path / "misnamed.parquet")
    assert ",".join(frame.columns) == names


def test_cells_stay_as_they_stood(tmp_path):
    (tmp_path / "in").write_text(lines(f"007,{ZEROS},{SOLUTION}", f"8,{ZEROS[1:]},"))
    expected = {"1": ["007", "8"], "puzzle": [ZEROS, ZEROS[1:]], "solution": [SOLUTION, ""]}
    assert as_text(ninefold.dask.read(tmp_path / "in").compute()) == expected
    for named in {"puzzle_column": 2}, {"puzzle_column": "puzzle", "solution_column": "solution"}:
        result = ninefold.dask.validate(tmp_path / "in", **named).compute()
        assert result["status"].tolist() == ["unique", "malformed"]


def test_a_solution_is_checked_though_the_first_line_has_none(tmp_path):
    (tmp_path / "in").write_text(lines(PUZZLE, f"{PUZZLE} {SOLUTION[::-1]}"))
    result = ninefold.dask.validate(tmp_path / "in").compute()
    assert list(result) == ["puzzle", "solution", "status", "problems", "note"]
    assert as_text(result)["problems"] == ["", "wrong-solution"]


def test_public_formats_are_read_as_by_the_command_line():
    folder = ROOT.parent / "shared/data/formats"
    if not folder.exists():
        pytest.skip("there are no public collections")
    for path in folder.iterdir():
        try:
            ninefold.read(path)
        except ValueError:
            with pytest.raises(ValueError, match=path.name):
                ninefold.dask.read(path).compute()
            continue
        assert_read_as_by_the_command_line(path, blocksize=max(4000, path.stat().st_size // 5))


def untidy_rows(form, choose):
    yield {"csv": "id,puzzle,remark", "lines": "A title", "json": json.dumps({"quiz": ZEROS})}[form]
    for number, puzzle in enumerate(PUZZLES * 2):
        if form == "csv":
            remarks = ["", 'a"b', '"two\nlines"', f'"\n0,{PUZZLE},\n0,{PUZZLE},\n"', '"open', '""']
            yield f"{number},{puzzle},{choose(remarks)}"
        else:
            yield json.dumps({"quiz": puzzle}) if form == "json" else puzzle
        if number > 5 and number % 7 == 0:
            yield choose(["", "# remark", puzzle[:50], "id,puzzle,remark"])


@pytest.mark.parametrize("form", ["csv", "lines", "json"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_cuts_lose_and_double_nothing(form, ending, tmp_path):
    text = lines(*untidy_rows(form, random.Random(1).choice)).replace("\n", ending)
    (tmp_path / "in").write_bytes(text.rstrip().encode("utf-8-sig"))
    frame = assert_read_as_by_the_command_line(tmp_path / "in", blocksize=2999)
    whole = ninefold.dask.read(tmp_path / "in", blocksize=None)
    assert frame.npartitions > 10 and as_text(frame.compute()) == as_text(whole.compute())


def test_a_large_file_with_quotes_is_cut_evenly(tmp_path):
    rows = (f'{number},{PUZZLE},"a\n0,{PUZZLE},\nb"' for number in range(20_000))
    (tmp_path / "in").write_text(lines("id,puzzle,remark", *rows))
    frame = ninefold.dask.read(tmp_path / "in", blocksize="500kB")
    assert frame["id"].compute().tolist() == list(map(str, range(20_000)))
    assert frame.map_partitions(len).compute().max() < 3000


def test_archives_are_not_cut(tmp_path):
    text = lines("puzzle", *PUZZLES).encode()
    (tmp_path / "stored.gz").write_bytes(gzip.compress(text, 0))
    (tmp_path / "in.bz2").write_bytes(bz2.compress(text))
    frame = ninefold.dask.read(tmp_path, blocksize=1000)
    assert frame.npartitions == 2 and frame["puzzle"].compute().tolist() == PUZZLES * 2


def test_a_file_that_has_changed_is_read_anew(tmp_path):
    frames = []
    for count in 1, 2:
        (tmp_path / "in").write_text(lines(*PUZZLES[:count]))
        frames.append(ninefold.dask.read(tmp_path / "in"))
    (tmp_path / "in").write_text(lines("id,puzzle", f"1,{PUZZLE}"))
    assert frames[0]._name != frames[1]._name
    with pytest.raises(ValueError, match="has changed"):
        frames[1].compute()


@pytest.mark.parametrize("pattern", ["", "/*", "/**/*.txt", "/_temporary/*", "/a?.txt"])
def test_the_files_are_those_of_the_command_line(pattern, tmp_path):
    names = "a10.txt a2.txt a-1.txt b/1.txt b/_SUCCESS README.md .ipynb_checkpoints/a2.txt"
    folder, memory = tmp_path / "in", fsspec.filesystem("memory")
    for name, puzzle in zip([*names.split(), "_temporary/0.txt"], PUZZLES, strict=False):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(puzzle)
        memory.pipe(f"{folder}/{name}", puzzle.encode())
    local = assert_read_as_by_the_command_line(f"{folder}{pattern}").compute()
    for protocol in "memory", "file":
        assert ninefold.dask.read(f"{protocol}://{folder}{pattern}").compute().equals(local)


def test_files_of_different_formats_make_one_table(tmp_path):
    (tmp_path / "1").write_text(lines("id,quiz", f"a,{PUZZLES[0]}"))
    (tmp_path / "2").write_text(f"{PUZZLE},{SOLUTION[::-1]}")
    pd.DataFrame({"quiz": ["no"], "puzzle": [PUZZLES[1]], "n": [1]}).to_parquet(tmp_path / "3")
    frame = assert_read_as_by_the_command_line(tmp_path)
    assert list(frame.columns) == ["id", "quiz", "solution", "input_quiz", "n"]


def test_parquet_keeps_its_types_and_the_columns_of_its_folders(tmp_path):
    table = pd.DataFrame({"grid": PUZZLES[:6], "n": range(6), "fold": [1, 1, 2, 2, 10, 10]})
    table.to_parquet(tmp_path / "in", partition_cols=["fold"])
    table.to_parquet(tmp_path / "in/_temporary")
    (tmp_path / "in/README.md").write_text("Six puzzles")
    fsspec.filesystem("memory").put(f"{tmp_path}/in", f"{tmp_path}/in", recursive=True)
    local = assert_read_as_by_the_command_line(tmp_path / "in")
    for frame in local, ninefold.dask.read(f"memory://{tmp_path}/in"):
        assert as_text(frame.compute()) == as_text(table) and frame.dtypes["n"] == "Int64"
    assert list(ninefold.dask.read(tmp_path / "in", columns=["n"]).compute()) == ["n"]
    assert len(ninefold.dask.read(tmp_path / "in", filters=[("n", ">", 3)]).compute()) == 2
    files = sorted(tmp_path.glob("in/fold*/*"), reverse=True)
    assert_read_as_by_the_command_line(*files, files[0])


@pytest.mark.parametrize(
    "row",
    [
        {"puzzle": list(map(int, ZEROS))},
        {"game": {"puzzle": PUZZLE, "solution": SOLUTION[::-1]}},
        dict(zip(CELLS, map(int, ZEROS), strict=True)),
    ],
    ids=["list", "struct", "spread"],
)
def test_parquet_grids_need_not_be_text(row, tmp_path):
    pd.DataFrame([row, row]).to_parquet(tmp_path / "in[1]")
    assert_read_as_by_the_command_line(tmp_path / "in[1]")


def test_options_reach_the_readers(tmp_path):
    (tmp_path / "in").write_bytes(lines("名~n~grid", f"数~7~{ZEROS}").encode("shift_jis"))
    options = {"sep": "~", "encoding": "shift_jis", "dtype": {"grid": "string"}}
    result = ninefold.dask.solve(ninefold.dask.read(tmp_path / "in", **options)).compute()
    assert result.iloc[0, :4].tolist() == ["数", 7, ZEROS, SOLUTION]
    (tmp_path / "in").write_text(lines(f"1~{ZEROS}~{SOLUTION}", f"2~{ZEROS}~"))
    result = ninefold.dask.read(tmp_path / "in", sep="~", usecols=["1", "puzzle"]).compute()
    assert as_text(result) == {"1": ["1", "2"], "puzzle": [ZEROS] * 2}
    assert len(ninefold.dask.read(tmp_path / "in", sep="~", survey=False).compute()) == 2
    (tmp_path / "in").write_bytes(f'{{"名": "数", "quiz": "{ZEROS}"}}'.encode("shift_jis"))
    frame = ninefold.dask.read(tmp_path / "in", encoding="shift_jis", columns=["名"])
    assert as_text(frame.compute()) == {"名": ["数"]}
    with pytest.raises(TypeError, match="is json"):
        ninefold.dask.read(tmp_path / "in", sep=",")
    for first, expected in ("grid", {"grid": [ZEROS]}), (ZEROS[1:], {"puzzle": [ZEROS[1:], ZEROS]}):
        (tmp_path / "in").write_text(lines(first, ZEROS))
        assert as_text(ninefold.dask.read(tmp_path / "in", sep=",").compute()) == expected


@pytest.mark.parametrize("by", ["symmetry", "exact", "solution"])
def test_validate_equals_one_machine(by, parts):
    other = [parts / "7.csv", parts / "6.csv"]
    options = {"minimal": True, "duplicates": True, "by": by}
    frame = ninefold.dask.validate(parts, against=other, **options)
    result = frame.compute()
    assert frame.dtypes.equals(result.dtypes)
    known = ninefold.dask.read(other)["puzzle"].compute()
    expected = ninefold.validate_many(ROWS, against=known, **options)
    assert as_text(result) == as_text(TABLE) | as_text(expected)
    flags = ["--all", "--minimal", "--duplicates", "--by", by]
    flags += [word for path in other for word in ("--against", path)]
    assert as_text(result)["problems"] == on_one_machine("validate", parts, *flags)["problems"]


@pytest.mark.parametrize(("count", "other_count"), [(1, 1), (1, 3), (4, 1)])
@pytest.mark.parametrize("columns", [None, "note,puzzle", "status"])
def test_validate_keeps_the_index_and_finds_the_labels(count, other_count, columns):
    puzzles = [PUZZLE, PUZZLES[0], None, PUZZLE, None, disguise(PUZZLES[0])]
    table = pd.DataFrame({"quiz": puzzles, "Answer": SOLUTION}, pd.Index(list("aabcde"), name="k"))
    other = pd.Series([*PUZZLES[1:4], PUZZLE])
    result = ninefold.dask.validate(
        dd.from_pandas(table, npartitions=count),
        against=dd.from_pandas(other, npartitions=other_count),
        symmetry="mirror",
        columns=columns,
    ).compute()
    options = {"against": other, "symmetry": "mirror", "columns": columns}
    expected = ninefold.validate_many(puzzles, solutions=table["Answer"], **options)
    assert as_text(result) == as_text(table) | as_text(expected)
    assert (result.index.name, result.index.tolist()) == ("k", list("aabcde"))


def test_matching_survives_the_merging_of_parquet_partitions(tmp_path):
    table = TABLE[:160].assign(**dict.fromkeys("abcdef", "filler"))
    dd.from_pandas(table, npartitions=PARTS).to_parquet(tmp_path, write_index=False)
    frame = ninefold.dask.read(tmp_path)[["puzzle"]]
    result = ninefold.dask.validate(frame, duplicates=True, against=tmp_path)["note"].compute()
    expected = ninefold.validate_many(
        ROWS[:160], duplicates=True, against=ROWS[:160], columns="note"
    )
    assert as_text({"note": result}) == as_text(expected)


def test_score_equals_the_command_line(tmp_path):
    answers = [SOLUTION, SOLUTION[::-1], "no idea", None, PUZZLE, SOLUTION]
    table = pd.DataFrame({"Output": answers, "grid": [PUZZLE] * 5 + ["1"], "label": SOLUTION})
    table.to_csv(tmp_path / "in", index=False)
    expected = command_columns("score", tmp_path / "in", "--prediction", "output")
    for source in tmp_path / "in", ninefold.dask.read(tmp_path / "in", solution_column="label"):
        for prediction in "output", 1:
            result = ninefold.dask.score(
                source, prediction=prediction, solution_column="label"
            ).compute()
            assert as_text(result) == as_text(table) | expected
        with pytest.raises(ValueError, match="no column 'guess'"):
            ninefold.dask.score(source, prediction="guess")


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
