"""Files that pyarrow writes."""

import gzip
import random
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest


def write(columns, **options):
    pq.write_table(pa.table(columns), "in", **options)


def cells(puzzle):
    return [int(cell) for cell in puzzle]


def rows(puzzle):
    return [cells(puzzle[start : start + 9]) for start in range(0, 81, 9)]


@pytest.mark.parametrize("compression", ["none", "snappy", "zstd", "gzip", "lz4"])
@pytest.mark.parametrize("dictionary", [True, False])
@pytest.mark.parametrize("version", ["1.0", "2.0"])
def test_codecs_and_encodings(ninefold, puzzles, solutions, compression, dictionary, version):
    write(
        {"puzzle": puzzles},
        compression=compression,
        use_dictionary=dictionary,
        data_page_version=version,
        row_group_size=70,
        data_page_size=1000,
        write_batch_size=16,
    )
    run = ninefold("solve in")
    assert run.column("solution") == solutions
    assert run.column("line") == [str(row + 1) for row in range(len(puzzles))]


@pytest.mark.parametrize(
    ("kind", "convert"),
    [
        (pa.large_string(), str),
        (pa.dictionary(pa.int32(), pa.string()), str),
        (pa.binary(), str.encode),
        (pa.binary(81), str.encode),
        (pa.binary(81), lambda puzzle: bytes(cells(puzzle))),
        (pa.list_(pa.int64()), cells),
        (pa.list_(pa.float32()), cells),
        (pa.large_list(pa.uint8()), cells),
        (pa.list_(pa.int8(), 81), cells),
        (pa.list_(pa.int8()), lambda puzzle: [cell or None for cell in cells(puzzle)]),
        (pa.list_(pa.list_(pa.int32(), 9), 9), rows),
        (pa.list_(pa.string()), lambda puzzle: [puzzle[at : at + 9] for at in range(0, 81, 9)]),
        (pa.struct([("puzzle", pa.string())]), lambda puzzle: {"puzzle": puzzle}),
    ],
)
def test_types_of_puzzle_column(ninefold, puzzles, solutions, kind, convert):
    write({"x": pa.array(map(convert, puzzles), kind)}, data_page_size=1000, write_batch_size=100)
    assert ninefold("solve in").column("solution") == solutions


def test_a_column_for_each_cell(ninefold, puzzles, solutions):
    columns = {"id": range(len(puzzles))}
    columns |= {f"p{at}": [int(puzzle[at]) for puzzle in puzzles] for at in range(81)}
    columns |= {f"s{at}": [int(solution[at]) for solution in solutions] for at in range(81)}
    columns["s80"][3] = columns["s80"][3] % 9 + 1
    columns["p0"][5] = 10
    write(columns)
    run = ninefold("validate in", status=1)
    assert [(row["line"], row["problems"]) for row in run.rows()] == [
        ("4", "wrong-solution"),
        ("6", "malformed"),
    ]


def test_nulls_and_bad_rows_are_malformed(ninefold, puzzles):
    write({"a": [None, puzzles[0], puzzles[1][1:], "", puzzles[2]]}, row_group_size=1)
    run = ninefold("solve in", status=1)
    assert run.column("status") == ["malformed", "unique", "malformed", "malformed", "unique"]
    assert "in:1: the puzzle is missing" in run.stderr


def test_bad_lists_are_malformed(ninefold, puzzles):
    good = cells(puzzles[0])
    write({"puzzle": [good, None, [], good[1:], [256, *good[1:]], [-1, *good[1:]], good]})
    run = ninefold("solve in", status=1)
    assert run.column("status") == ["unique", *["malformed"] * 5, "unique"]
    assert run.column("note")[3] == "80 cells, expected 81"
    write({"puzzle": [rows(puzzles[0]), [good[:8], good[8:18], *rows(puzzles[0])[2:]]]})
    assert ninefold("solve in", status=1).column("note") == ["", "row 1 has 8 cells, expected 9"]


def test_columns_are_chosen_as_in_csv(ninefold, puzzles, solutions):
    write({"b": solutions[1:] + solutions[:1], "a": puzzles})
    assert set(ninefold("validate in", status=1).column("problems")) == {"wrong-solution"}
    write({"Answer": solutions, "other": puzzles[::-1], "Quizzes": puzzles})
    assert "--puzzle-column" in ninefold("validate in", status=1).stderr
    assert ninefold("validate in --puzzle-column quizzes").rows() == []
    assert ninefold("solve in --puzzle-column other").column("solution") == solutions[::-1]
    assert 'no column "x"' in ninefold("solve in --keep x", status=2).stderr
    write({"name": ["a"]})
    assert "--puzzle-column" in ninefold("solve in", status=2).stderr


def test_a_late_label_is_checked(ninefold, puzzles, solutions):
    write({"puzzle": [puzzles[0]] * 151, "label": [None] * 150 + [solutions[1]]})
    assert ninefold("validate in", status=1).column("line") == ["151"]


def test_another_rule_is_applied_or_named(ninefold, puzzles):
    write({"puzzle": [*puzzles[:2], puzzles[0]], "rules": [None, "diagonal", "thermo"]})
    run = ninefold("solve in", status=1)
    assert run.column("status") == ["unique", "conflict", "malformed"]
    assert "diagonal" in run.stderr
    assert "thermo" in run.stderr


def test_brotli_is_read(ninefold, puzzles, solutions):
    write({"a": puzzles, "note": puzzles}, compression={"a": "brotli", "note": "zstd"})
    assert ninefold("solve in").column("solution") == solutions


def test_predictions_may_be_lists(ninefold, puzzles, solutions):
    write({"puzzle": puzzles[:3], "guess": [cells(solutions[0]), cells(solutions[0]), None]})
    verdicts = ninefold("score in --prediction guess").column("verdict")
    assert verdicts == ["correct", "wrong", "malformed"]


def test_a_file_without_rows_is_an_empty_collection(ninefold):
    write({"puzzle": pa.array([], pa.string())})
    assert ninefold("solve in --columns line,status").stdout == b"line,status\n"


def test_pipes_and_archives(ninefold, puzzles, solutions):
    write({"puzzle": puzzles * 50}, compression="none", use_dictionary=False)
    content = Path("in").read_bytes()
    Path("in.gz").write_bytes(gzip.compress(content))
    for arguments in ["solve", "solve in.gz", "solve in --no-mmap --input-format parquet"]:
        assert ninefold(arguments, stdin=content).column("solution") == solutions * 50


def test_what_is_not_read_is_named(ninefold, puzzles):
    run = ninefold("solve --input-format parquet", stdin=puzzles[0].encode(), status=2)
    assert "not a Parquet file" in run.stderr


def test_a_damaged_file_is_an_error_and_leaves_no_output(ninefold, puzzles):
    write({"puzzle": puzzles * 10}, row_group_size=200, write_page_checksum=True)
    content = bytearray(Path("in").read_bytes())
    late = pq.read_metadata("in").row_group(2).column(0).data_page_offset - 20
    flipped = content[:late] + bytes([content[late] ^ 1]) + content[late + 1 :]
    for damaged in [content[:5], content[: len(content) // 2], content[:-1], flipped]:
        Path("in").write_bytes(damaged)
        assert "damaged or cut off" in ninefold("solve in -o out.parquet", status=2).stderr
        assert [path.name for path in Path().iterdir()] == ["in"]


@pytest.mark.parametrize("dictionary", [True, False])
def test_no_damage_is_a_crash(ninefold, puzzles, dictionary):
    columns = {"puzzle": [cells(puzzles[0]), None], "n": [1, None], "t": ["a", "b"]}
    write(columns, compression="none", store_schema=False, use_dictionary=dictionary)
    content, seeded = Path("in").read_bytes(), random.Random(1)
    for _ in range(80):
        damaged = bytearray(content)
        damaged[seeded.randrange(5, len(content))] = seeded.randrange(256)
        Path("in").write_bytes(damaged)
        run = ninefold("solve in --keep n,t -f parquet", status=None)
        assert run.status in (0, 1) or (run.status == 2 and "in:" in run.stderr), run.stderr


@pytest.mark.parametrize("threads", [1, 2, 12])
def test_large_row_groups_and_files_keep_their_order(ninefold, puzzles, threads):
    numbers = range(120_000)
    for name, rows in [("a", 55_000), ("b", 120_000), ("c", 900)]:
        columns = {"puzzle": [puzzles[n % len(puzzles)] for n in numbers], "id": numbers}
        pq.write_table(pa.table(columns), name, row_group_size=rows)
    run = ninefold(f"count a b c -j {threads} --limit 1 --columns puzzle --keep id")
    assert run.column("id") == [str(n) for n in numbers] * 3
    assert run.column("puzzle")[-1].replace(".", "0") == columns["puzzle"][-1].replace(".", "0")
