"""The manual's Python example is true."""

import doctest
from pathlib import Path


def test_the_example_runs():
    page = Path(__file__).parents[2] / "docs" / "command-line.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)
