import ninefold
import numpy as np
import pytest
from support import as_text, command_columns


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"level": "hard", "symmetry": "rotate180"}, "--level hard --symmetry rotate180"),
        ({"rating": (2.0, 3.4), "minimal": True}, "--rating 2.0-3.4 --minimal"),
        ({"rating": (None, 1.5), "clues": (30, 35)}, "--rating -1.5 --clues 30-35"),
        ({"level": "easy", "newspaper": True}, "--level easy --newspaper"),
        ({"techniques": "singles"}, "--techniques singles"),
        ({"requires": ["pointing"], "clues": 26}, "--requires pointing --clues 26"),
        (
            {"columns": "attempt,pearl,diamond,techniques"},
            "--columns attempt,pearl,diamond,techniques",
        ),
    ],
)
def test_a_seed_gives_what_the_command_line_gives(options, flags):
    expected = command_columns("generate", "-n", 12, "--seed", 2**63 + 5, *flags.split())
    result = ninefold.generate(12, seed=2**63 + 5, threads=3, **options)
    assert list(as_text(result).items()) == list(expected.items())


def test_arrays_hold_the_same_puzzles():
    grids = ninefold.generate(5, seed=1, columns="puzzle,solution", arrays=True)
    assert np.array_equal(ninefold.solve_many(grids["puzzle"])["solution"], grids["solution"])
    texts = ninefold.solve_many(grids["puzzle"], columns="puzzle", arrays=False)
    assert as_text(texts) == as_text(ninefold.generate(5, seed=1, columns="puzzle"))


def test_each_call_without_a_seed_differs():
    assert ninefold.generate()["puzzle"][0] != ninefold.generate()["puzzle"][0]
    assert len(ninefold.generate(0)["puzzle"]) == 0


@pytest.mark.parametrize("limit", ["timeout", "patience"])
def test_running_out_of_time_warns(limit):
    with pytest.warns(RuntimeWarning, match="found 0 of 1,000 puzzles"):
        result = ninefold.generate(1000, seed=1, clues=17, **{limit: 0.05})
    assert len(result["puzzle"]) == 0


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"clues": 16}, ValueError, "the fewest is 17"),
        ({"level": "easy", "requires": "x-wing"}, ValueError, "x-wing rates 3.2 or more"),
        ({"level": "tough"}, ValueError, "tough"),
        ({"symmetry": "spiral"}, ValueError, "spiral"),
        ({"rating": 3.25}, ValueError, "at most one decimal"),
        ({"clues": "30-35"}, TypeError, "or a pair"),
        ({"seed": -1}, ValueError, "seed is -1"),
        ({"timeout": 0}, ValueError, "timeout is 0"),
    ],
)
def test_impossible_requests_are_refused(options, error, words):
    with pytest.raises(error, match=words):
        ninefold.generate(**options)
