"""The examples in the docstrings, and the `pycon` blocks of the manual."""

import doctest
import importlib
import re

import ninefold
import pytest
from support import DATASETS, ROOT

PAGES = [
    page for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if "```pycon" in page.read_text()
]


@pytest.mark.parametrize("module", ["", "._single", "._batch", "._generate", "._audit", "._score"])
def test_docstrings(module):
    # The package loads its functions on first use, so they may not be among its globals yet.
    public = {name: getattr(ninefold, name) for name in ninefold.__all__}
    tested = importlib.import_module(f"ninefold{module}")
    failed, tried = doctest.testmod(tested, extraglobs=public)
    assert tried and not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_pages(page, tmp_path, monkeypatch):
    (tmp_path / "datasets").symlink_to(DATASETS)
    monkeypatch.chdir(tmp_path)
    blocks = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text(), re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(blocks, {}, page.name, str(page), 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, tried = doctest.DocTestRunner(optionflags=flags).run(examples)
    assert tried and not failed
