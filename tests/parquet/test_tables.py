"""The user's own table, to and from Parquet and NumPy's files."""

import datetime
import json
import zipfile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest


def cells(samples, name):
    return np.array([[int(it) for it in row[name].replace(".", "0")] for row in samples], np.uint8)


def column(samples, name):
    return [row[name].replace("0", ".") for row in samples]


@pytest.fixture
def nested(samples):
    rows = [
        {
            "id": at,
            "board": board.reshape(9, 9).tolist(),
            "tags": [None, [], ["a", None]][at % 3],
            "meta": {"day": datetime.date(2020, 1, 1 + at % 28), "more": {"share": at / 4}},
            "steps": [{"cell": at, "digits": [1, 2]}] * (at % 3),
        }
        for at, board in enumerate(cells(samples * 30, "puzzle"))
    ]
    rows[5]["meta"] = None
    return pa.Table.from_pylist(rows)


def test_parquet_keeps_its_lists_and_structs(ninefold, nested):
    pq.write_table(nested, "in.parquet", row_group_size=700)
    ninefold("validate in.parquet --good good.parquet --bad bad.parquet")
    assert pq.read_table("good.parquet").equals(nested)
    assert pq.read_table("bad.parquet").equals(nested.slice(0, 0))
    ninefold("solve in.parquet --add status --shard 1/2 -o out.parquet")
    added = pq.read_table("out.parquet")
    assert added.drop_columns("status").equals(nested[1::2])
    assert set(added["status"].to_pylist()) == {"unique"}
    ninefold("sample in.parquet -n 20 --seed 1 -o some.parquet")
    some = pq.read_table("some.parquet")
    assert len(some) == 20 and some.equals(nested.take(some["id"]))


def test_parquet_is_nested_in_json_too(ninefold, nested):
    pq.write_table(nested.drop_columns("steps").slice(0, 3), "in.parquet")
    ninefold("validate in.parquet --good out.jsonl")
    expected = json.dumps(pq.read_table("in.parquet").to_pylist(), default=str)
    assert list(map(json.loads, Path("out.jsonl").read_text().splitlines())) == json.loads(expected)


def test_json_keeps_its_types_in_parquet(ninefold, samples):
    rows = [
        {"puzzle": samples[0]["puzzle"], "id": -1, "share": 1, "seen": None, "name": "1"},
        {"puzzle": samples[1]["puzzle"], "id": 2**60, "share": 0.1, "seen": True, "name": '"'},
    ]
    Path("in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    ninefold("validate in.jsonl --good out.parquet")
    assert pq.read_table("out.parquet").equals(pa.Table.from_pylist(rows))
    late = json.dumps(rows[0] | {"id": "none"})
    Path("in.jsonl").write_text((json.dumps(rows[0]) + "\n") * 100_000 + late)
    assert (
        '"id" holds "none"' in ninefold("sample in.jsonl -n 200000 -o a.parquet", status=2).stderr
    )


@pytest.mark.parametrize("kind", ["u1", "i1", ">i2", "i8", "f4", ">f8"])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
@pytest.mark.parametrize("order", "CF")
def test_arrays_are_read(ninefold, samples, kind, shape, order):
    np.save("in.npy", cells(samples * 3, "puzzle").reshape(shape).astype(kind, order=order))
    assert ninefold("solve in.npy").column("puzzle") == column(samples * 3, "puzzle")


def test_arrays_are_written_with_a_row_for_each_board(ninefold, samples):
    text = "\n".join([*column(samples, "puzzle"), "123"])
    ninefold("solve -o out.npy --where solution!=", text.encode(), status=1)
    written = np.load("out.npy")
    assert written.dtype == np.uint8
    assert written.tolist() == cells(samples, "solution").tolist()


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_an_archive_of_arrays_has_puzzles_and_labels(ninefold, samples, save):
    puzzles, labels = cells(samples, "puzzle"), cells(samples, "solution")
    labels[3, 0] = 0
    save("named.npz", labels=labels, level=np.arange(len(labels)), inputs=puzzles)
    save("bare.npz", puzzles, labels)
    for name in ["named.npz", "bare.npz"]:
        assert ninefold(f"validate {name}", status=1).column("line") == ["4"]
    save("two.npz", a=puzzles, b=labels, c=puzzles[:2])
    assert "--puzzle-column" in ninefold("solve two.npz", status=2).stderr
    assert len(ninefold("solve two.npz --puzzle-column c").rows()) == 2


def test_values_from_1_to_10_are_named_and_settled(ninefold, samples):
    np.save("in.npy", cells(samples, "puzzle") + 1)
    assert "--subtract-one" in ninefold("solve in.npy", status=2).stderr
    assert ninefold("solve in.npy --subtract-one").column("puzzle") == column(samples, "puzzle")


def test_other_arrays_are_refused_by_name(ninefold, samples):
    good = cells(samples, "puzzle")
    others = [(good[:, :80], "shape"), (good > 0, "integers"), (np.array([{}]), "objects")]
    for array, cause in others:
        np.save("in.npy", array)
        assert cause in ninefold("solve in.npy", status=2).stderr
    np.save("in.npy", np.array(column(samples, "puzzle")))
    assert ninefold("solve in.npy").column("puzzle") == column(samples, "puzzle")
    np.save("in.npy", good.astype(float) / 2)
    assert set(ninefold("solve in.npy", status=1).column("status")) == {"malformed"}
    np.save("in.npy", good)
    whole = Path("in.npy").read_bytes()
    assert "cut off" in ninefold("solve", whole[:-1], status=2).stderr
    assert "more data" in ninefold("solve", whole * 2, status=2).stderr
    for at in range(6, 128):
        ninefold("solve", whole[:at] + b"9" + whole[at + 1 :], status=None)


def test_a_zip_of_several_files_is_read_as_a_folder(ninefold, samples):
    puzzles = column(samples, "puzzle")
    with zipfile.ZipFile("in.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("set/10.txt", puzzles[1])
        archive.writestr("set/README.md", "Puzzles")
        archive.writestr("set/2.csv", f"puzzle\n{puzzles[0]}")
    run = ninefold("solve in.zip --columns file,puzzle")
    assert run.column("file") == ["in.zip/set/2.csv", "in.zip/set/10.txt"]
    assert run.column("puzzle") == puzzles[:2]
