"""The package's one exception."""


class PuzzleError(ValueError):
    """A function cannot give its result for this puzzle.

    Attributes:
        status: `malformed` if it is no puzzle, `conflict` if its givens break a rule,
            `unsolvable`, `multiple` if it has too many solutions, or `undecided` if the search
            gave up.
        note: The cause, such as `two 1s in column 5 (r4c5, r6c5)`.
    """

    __module__ = "ninefold"

    def __init__(self, status: str, note: str) -> None:
        super().__init__(status, note)
        self.status = status
        self.note = note

    def __str__(self) -> str:
        return f"{self.status}: {self.note}"
