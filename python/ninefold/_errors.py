"""The package's one exception."""


class PuzzleError(ValueError):
    """A puzzle is not fit for what was asked of it.

    Attributes:
        status: `malformed`, `conflict` or `unsolvable`; from `rate` and `count`, also `multiple`.
        note: The cause, such as `two 1s in column 5 (r4c5, r6c5)`.
    """

    __module__ = "ninefold"

    def __init__(self, status: str, note: str) -> None:
        super().__init__(status, note)
        self.status = status
        self.note = note

    def __str__(self) -> str:
        return f"{self.status}: {self.note}"
