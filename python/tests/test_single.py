import json
import pickle

import ninefold
import numpy as np
import pytest
from support import (
    CONFLICT,
    FOUR_SOLUTIONS,
    NESTED,
    PUZZLE,
    SOLUTION,
    UNSOLVABLE,
    X_WING,
    command,
    command_columns,
    disguise,
    marks,
    sample,
)

NUMBERS = [int(cell) for cell in PUZZLE.replace(".", "0")]


@pytest.mark.parametrize(
    "puzzle",
    [
        PUZZLE,
        PUZZLE.replace(".", "0").encode(),
        "\n".join(" ".join(PUZZLE[row : row + 9]) for row in range(0, 81, 9)),
        marks(PUZZLE),
        NUMBERS,
        tuple(np.array(NUMBERS, np.uint8)),
        np.reshape(NUMBERS, (9, 9)),
        np.reshape(NUMBERS, (9, 9)).tolist(),
        np.array(NUMBERS, float),
        list(PUZZLE),
    ],
    ids=lambda puzzle: type(puzzle).__name__,
)
def test_a_puzzle_may_come_in_any_form(puzzle):
    assert ninefold.solve(puzzle) == SOLUTION


@pytest.mark.parametrize("function", [ninefold.solve, ninefold.rate, ninefold.hint])
@pytest.mark.parametrize(
    ("puzzle", "status", "note"),
    [
        (PUZZLE[:80], "malformed", "80 cells, expected 81"),
        (None, "malformed", "the puzzle is missing"),
        (PUZZLE[:80] + "\ud800", "malformed", "unexpected '?' at r9c9"),
        (CONFLICT, "conflict", "two 1s in row 1 (r1c1, r1c2)"),
        (UNSOLVABLE, "unsolvable", "no solution"),
    ],
    ids=range(5),
)
def test_a_bad_puzzle_raises_with_the_cause(function, puzzle, status, note):
    with pytest.raises(ninefold.PuzzleError) as raised:
        function(puzzle)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.status, error.note, str(error)) == (status, note, f"{status}: {note}")


def test_several_solutions_warn_unless_the_first_is_asked_for(recwarn):
    solution = ninefold.solve(FOUR_SOLUTIONS, first=True)
    assert solution.endswith(SOLUTION[18:]) and not recwarn
    with pytest.warns(UserWarning, match="not unique: two solutions differ at r1c"):
        assert ninefold.solve(FOUR_SOLUTIONS) == solution
    with pytest.raises(ninefold.PuzzleError, match="multiple"):
        ninefold.rate(FOUR_SOLUTIONS)


def test_counts_equal_the_command_line():
    puzzles = [PUZZLE, FOUR_SOLUTIONS, UNSOLVABLE, CONFLICT, "." * 81, "." * 36 + SOLUTION[36:]]
    for limit in 1, 2, 3, 4, 5, 30_000:
        expected = command_columns("count", "--limit", limit, puzzles=puzzles)["solutions"]
        assert [str(ninefold.count(puzzle, limit=limit)) for puzzle in puzzles] == expected
    assert (
        ninefold.count(FOUR_SOLUTIONS, limit=None) == ninefold.count(FOUR_SOLUTIONS, limit=0) == 4
    )
    assert ninefold.count(marks(FOUR_SOLUTIONS), threads=1) == 4


def test_a_disguise_has_the_same_canonical_form():
    expected = command("canon", PUZZLE, "-f", "line").strip()
    assert ninefold.canonical(PUZZLE) == ninefold.canonical(disguise(PUZZLE)) == expected


def test_a_rating_has_plain_values():
    expected = command_columns("rate", "--columns", "techniques", puzzles=[X_WING])["techniques"]
    rating = ninefold.rate(X_WING)
    assert [";".join(f"{name}:{n}" for name, n in rating["techniques"].items())] == expected
    assert json.loads(json.dumps(rating))["rating"] == 3.2
    assert ninefold.rate(SOLUTION)["techniques"] == {}
    nested = ninefold.rate(NESTED)
    assert (nested["rating"], nested["level"], nested["hardest"]) == (
        None,
        "extreme",
        "nested-chain",
    )


def test_nested_chains_are_searched_for_on_request():
    # "AI Escargot", by Arto Inkala, which Sudoku Explainer rates 10.5.
    lesser = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
    assert ninefold.rate(lesser, nested=True)["rating"] == 10.5
    assert ninefold.rate_many([X_WING, lesser], nested=True)["rating"].tolist() == [3.2, 10.5]
    assert ninefold.explain(lesser, nested=True)["result"] == "solved"
    assert ninefold.hint(NESTED)["result"] == "stuck"
    hint = ninefold.hint(NESTED, nested=True)
    assert hint["technique"] == "nested-chain"
    assert any(line.startswith("The inner chain C1") for line in hint["proof"])


@pytest.mark.parametrize(
    ("puzzle", "options", "result"),
    [
        (PUZZLE, {}, "step"),
        (PUZZLE, {"lang": "zh"}, "step"),
        (marks(PUZZLE), {}, "step"),
        (sample("hard.txt", 1)[0], {"techniques": "forcing-chain"}, "step"),
        (FOUR_SOLUTIONS, {}, "stuck"),
        (NESTED, {"techniques": "classic"}, "stuck"),
        (PUZZLE, {"played": "9" + PUZZLE[1:]}, "mistake"),
        (PUZZLE, {"played": SOLUTION}, "solved"),
    ],
    ids=range(8),
)
def test_a_hint_is_the_json_of_the_command_line(puzzle, options, result):
    flags = [f"--{name}={value}" for name, value in options.items()]
    expected = json.loads(command("hint", "-f", "jsonl", *flags, stdin=puzzle))
    for implied in "line", "puzzle", "candidates", "note":
        expected.pop(implied, None)
    assert ninefold.hint(puzzle, **options) == expected
    assert expected["result"] == result
    assert set(expected) == set(ninefold.Hint.__annotations__)


def test_a_hint_takes_notes_and_goes_on_to_a_placement():
    noted = ninefold.hint(PUZZLE, notes="".ljust(729, "."), reveal="technique")
    assert (noted["result"], noted["houses"], noted["placements"]) == ("step", [], [])
    x_wing = "8.4521.735.23.78.43.784.52.45821.73..73.85142.21734.85746153298235..84..1894.235."
    first, *_, last = ninefold.hint(x_wing, to_placement=True)
    assert first["eliminations"] and len(last["placements"]) == 1
    assert ninefold.hint(x_wing)["value"] == 3.2
    with pytest.raises(ninefold.PuzzleError, match="notes"):
        ninefold.hint(PUZZLE, notes=PUZZLE)


def test_bad_options_are_named():
    with pytest.raises(ValueError, match="y-wong"):
        ninefold.hint(PUZZLE, techniques=["x-wing", "y-wong"])
    with pytest.raises(ValueError, match="limit is -1"):
        ninefold.count(PUZZLE, limit=-1)


def test_the_back_end_is_the_one_that_the_command_line_chooses(tmp_path):
    command("solve", PUZZLE, "--summary", tmp_path / "summary.json")
    assert json.loads((tmp_path / "summary.json").read_text())["backend"] == ninefold.BACKEND
