#!/usr/bin/env python3
"""Draws the README's chart from the first table of docs/performance.md.

scripts/draw_speed.py > docs/speed.svg
"""

from collections.abc import Iterator
from itertools import dropwhile, takewhile
from pathlib import Path

PAGE = Path(__file__).resolve().parent.parent / "docs" / "performance.md"
TITLE = "Puzzles solved and checked for a second solution, per second on one core"

MARGIN, TOP, ROW = 20, 52, 20
PANELS_ACROSS, PANEL_WIDTH, LABEL_WIDTH, LONGEST_BAR = 2, 400, 92, 220
STYLE = (
    "text{font:12px system-ui,sans-serif;fill:#24292f}"
    ".title{font-size:16px;font-weight:600}.name{font-size:13px;font-weight:600}"
    ".ours{fill:#0969da}.rival{fill:#afb8c1}"
)

Rates = dict[str, float]


def read_rates() -> dict[str, Rates]:
    """The puzzles per second of each solver, for each workload."""
    lines = dropwhile(lambda line: not line.startswith("|"), PAGE.read_text().splitlines())
    table = takewhile(lambda line: line.startswith("|"), lines)
    header, _, *rows = ([cell.strip(" *") for cell in line.split("|")[1:-1]] for line in table)
    # The first column names the workload, and the last is a ratio.
    return {
        row[0]: {
            solver.replace("`", ""): 1e6 / float(microseconds)
            for solver, microseconds in zip(header[1:-1], row[1:-1], strict=True)
        }
        for row in rows
    }


def draw_panel(workload: str, rates: Rates) -> Iterator[str]:
    """A heading, and a bar for each solver, the fastest first."""
    yield f'<text class="name" y="12">{workload}</text>'
    for place, solver in enumerate(sorted(rates, key=rates.__getitem__, reverse=True), start=1):
        top, length = ROW * place, LONGEST_BAR * rates[solver] / max(rates.values())
        kind = "ours" if solver == "ninefold" else "rival"
        rounded = float(f"{rates[solver]:.2g}")
        yield f'<text y="{top + 12}">{solver}</text>'
        yield f'<rect class="{kind}" x="{LABEL_WIDTH}" y="{top}" width="{length:.1f}" height="15"/>'
        yield f'<text x="{LABEL_WIDTH + length + 6:.1f}" y="{top + 12}">{rounded:,.0f}</text>'


def draw(workloads: dict[str, Rates]) -> Iterator[str]:
    """The lines of the picture."""
    panel_height = ROW * (2 + max(map(len, workloads.values())))
    width = 2 * MARGIN + PANELS_ACROSS * PANEL_WIDTH
    height = TOP + panel_height * len(range(0, len(workloads), PANELS_ACROSS))
    yield f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
    yield f"<style>{STYLE}</style>"
    yield '<rect width="100%" height="100%" fill="#fff"/>'
    yield f'<text class="title" x="{MARGIN}" y="30">{TITLE}</text>'
    for place, (workload, rates) in enumerate(workloads.items()):
        down, across = divmod(place, PANELS_ACROSS)
        left, top = MARGIN + across * PANEL_WIDTH, TOP + down * panel_height
        yield f'<g transform="translate({left} {top})">'
        yield from draw_panel(workload, rates)
        yield "</g>"
    yield "</svg>"


if __name__ == "__main__":
    print(*draw(read_rates()), sep="\n")
