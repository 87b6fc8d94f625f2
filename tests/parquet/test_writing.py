"""Our files, read by pyarrow, and the columns that are kept."""

import json
import uuid
from datetime import UTC, date, datetime, time
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

MOMENT = datetime(1969, 12, 31, 23, 59, 58, 250000)
ID = "01234567-89ab-cdef-0123-456789abcdef"
# A type, a value, and that value in JSON.
KEPT = [
    *[(pa.type_for_alias(f"int{n}"), -(2 ** (n - 1)), -(2 ** (n - 1))) for n in (8, 16, 32, 64)],
    *[(pa.type_for_alias(f"uint{n}"), 2**n - 1, 2**n - 1) for n in (8, 16, 32, 64)],
    (pa.float16(), -1.5, Decimal("-1.5")),
    (pa.float32(), 0.1, Decimal("0.1")),
    (pa.float64(), 1e300, Decimal("1e300")),
    (pa.float64(), float("inf"), "inf"),
    (pa.bool_(), True, True),
    (pa.bool_(), False, False),
    (pa.string(), "007 é", "007 é"),
    (pa.string(), "", ""),
    (pa.binary(), b"\xff\x00", "0xff00"),
    (pa.binary(2), b"ab", "ab"),
    (pa.uuid(), uuid.UUID(ID).bytes, ID),
    (pa.date32(), date(2024, 2, 29), "2024-02-29"),
    (pa.time32("ms"), time(1, 2, 3), "01:02:03"),
    (pa.time64("ns"), time(1, 2, 3, 4), "01:02:03.000004"),
    (pa.timestamp("ms"), MOMENT, "1969-12-31T23:59:58.250"),
    (pa.timestamp("ns"), MOMENT, "1969-12-31T23:59:58.250"),
    (pa.timestamp("us", "UTC"), MOMENT.replace(tzinfo=UTC), "1969-12-31T23:59:58.250Z"),
    (pa.decimal128(5, 3), Decimal("-0.050"), Decimal("-0.050")),
    (pa.decimal256(60, 2), Decimal("9" * 58 + ".01"), Decimal("9" * 58 + ".01")),
    (pa.null(), None, None),
]
NAMES = [f"{chr(97 + place // 26)}{chr(97 + place % 26)}_" for place in range(len(KEPT))]


@pytest.fixture
def typed(ninefold, puzzles):
    """A sound row, a row of nulls, and a malformed row."""
    columns = [pa.array([value, None, value], kind) for kind, value, _ in KEPT]
    return pa.table([[*puzzles[:2], None], *columns], names=["puzzle", *NAMES])


@pytest.mark.parametrize("as_integer", [True, False])
def test_kept_columns_keep_their_types(ninefold, typed, as_integer):
    pq.write_table(typed, "in", store_decimal_as_integer=as_integer)
    ninefold(f"solve in --keep {','.join(NAMES)} -o out.parquet", status=1)
    written = pq.read_table("out.parquet")
    for name in NAMES:
        assert written[name].equals(typed[name]), typed[name].type


@pytest.mark.parametrize("as_integer", [True, False])
def test_kept_columns_as_text(ninefold, typed, as_integer):
    pq.write_table(typed, "in", store_decimal_as_integer=as_integer)
    arguments = f"solve in --keep {','.join(NAMES)}"
    lines = ninefold(f"{arguments} -f jsonl", status=1).stdout.splitlines()
    objects = [json.loads(line, parse_float=Decimal) for line in lines]
    rows = ninefold(arguments, status=1).rows()
    for name, (_, _, shown) in zip(NAMES, KEPT, strict=True):
        assert [row[name] for row in objects] == [shown, None, shown]
        assert type(objects[0][name]) is type(shown)
        text = rows[0][name]
        is_text = shown is None or isinstance(shown, str)
        assert text == (shown or "") if is_text else json.loads(text, parse_float=Decimal) == shown
        assert rows[1][name] == ""


def test_the_timestamps_of_spark(ninefold, puzzles):
    table = pa.table({"puzzle": puzzles[:1], "at": [MOMENT]})
    pq.write_table(table, "in", use_deprecated_int96_timestamps=True)
    assert ninefold("solve in --keep at").column("at") == ["1969-12-31T23:59:58.250"]
    ninefold("solve in --keep at -o out.parquet")
    assert pq.read_table("out.parquet")["at"].to_pylist() == [MOMENT]


def test_nested_columns_are_kept_whole_or_by_their_parts(ninefold, puzzles):
    pq.write_table(pa.table({"puzzle": puzzles[:1], "tags": [[1]], "meta": [{"n": 5}]}), "in")
    row = ninefold("solve in --keep tags,meta").rows()[0]
    assert (row["tags"], row["meta"]) == ("[1]", '{"n":5}')
    ninefold("solve in --keep meta.n -o out.parquet")
    assert pq.read_table("out.parquet")["meta.n"].to_pylist() == [5]


def test_inputs_must_agree_on_a_type(ninefold, puzzles):
    pq.write_table(pa.table({"puzzle": puzzles[:1], "id": [1]}), "a")
    pq.write_table(pa.table({"puzzle": puzzles[:1], "id": [2.5]}), "b")
    run = ninefold("solve a b --keep id -o out.parquet", status=2)
    assert 'b: the column "id" has another type' in run.stderr
    assert ninefold("solve a b --keep id").column("id") == ["1", "2.5"]
    ninefold("solve a a --keep id -o out.parquet")
    assert pq.read_table("out.parquet")["id"].to_pylist() == [1, 1]


@pytest.mark.parametrize(
    "command",
    [
        "solve in",
        "validate in --all",
        "count in",
        "enumerate in",
        "rate in",
        "canon in",
        "dedupe in",
        "shuffle in --seed 1",
        "score in --prediction solution",
        "minimize in --seed 1",
        "generate -n 5 --seed 1",
    ],
)
def test_every_table_has_the_values_and_types_of_its_json(ninefold, puzzles, solutions, command):
    columns = {"puzzle": [*puzzles[:5], "123"], "solution": solutions[:6]}
    pq.write_table(pa.table(columns), "in")
    status = 0 if command.startswith("generate") else 1
    lines = ninefold(f"{command} -f jsonl", status=status).stdout.splitlines()
    written = ninefold(f"{command} -f parquet", status=status).stdout
    rows = pq.read_table(pa.BufferReader(written)).to_pylist()
    assert len(rows) >= 5
    assert repr(rows) == repr([json.loads(line) for line in lines])


def test_row_groups_do_not_depend_on_the_threads(ninefold, puzzles):
    many = (puzzles * (110_000 // len(puzzles) + 1))[:110_000]
    Path("in").write_text("\n".join(many))
    for threads in (1, 3):
        ninefold(f"solve in --columns line,puzzle -j {threads} -o {threads}.parquet")
    assert Path("1.parquet").read_bytes() == Path("3.parquet").read_bytes()
    assert pq.read_metadata("1.parquet").num_row_groups == 2
    written = pq.read_table("1.parquet").to_pydict()
    assert written["line"] == list(range(1, 110_001))
    assert written["puzzle"] == [puzzle.replace("0", ".") for puzzle in many]


def test_a_table_without_rows_has_its_columns(ninefold, puzzles):
    ninefold("validate -o out.parquet", stdin=puzzles[0].encode())
    written = pq.read_table("out.parquet")
    assert (written.num_rows, written.schema.field("line").type) == (0, pa.int64())
    assert ninefold("solve out.parquet").rows() == []


def test_the_summary_cannot_spoil_the_file(ninefold, puzzles):
    assert "cannot share" in ninefold("solve -f parquet --summary -", status=2).stderr


def test_bench_keeps_its_seed_whole(ninefold):
    options = "--workload easy -n 9 --repeats 1 -j 1 --backend portable"
    ninefold(f"bench {options} --seed {2**64 - 1} -o out.parquet")
    assert int(pq.read_table("out.parquet")["seed"][0].as_py()) == 2**64 - 1


def test_a_copy_has_the_types_that_only_arrow_knows(ninefold, puzzles):
    levels = pa.DictionaryArray.from_arrays([2, None, 1], ["easy", "fair", "hard"], ordered=True)
    columns = {
        "puzzle": pa.array(puzzles[:3], pa.large_string()),
        "level": levels,
        "took": pa.array([90, None, 1], pa.duration("s")),
        "when": pa.array([0, 1, None], pa.timestamp("us", "Asia/Tokyo")),
        "day": pa.array([86_400_000, None, 0], pa.date64()),
        "moves": pa.array([[{"cell": 1}], [], None]),
        "counts": pa.array([[("a", 1)], None, []], pa.map_(pa.string(), pa.int8())),
    }
    pq.write_table(pa.table(columns), "in")
    for beside in "", "--bad bad.csv":
        ninefold(f"validate in --good out.parquet {beside}")
        assert pq.read_table("out.parquet").equals(pq.read_table("in"))


def test_several_inputs_give_the_union_of_their_columns(ninefold, puzzles):
    pq.write_table(pa.table({"puzzle": puzzles[:1], "id": [2**62]}), "a")
    pq.write_table(pa.table({"tags": [[1]], "quiz": puzzles[1:2]}), "b")
    ninefold("validate a b --good out.parquet")
    expected = {"puzzle": puzzles[:2], "id": [2**62, None], "tags": [None, [1]]}
    assert pq.read_table("out.parquet").to_pydict() == expected
