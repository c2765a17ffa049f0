"""Runs the Python programs of tests/released."""
import sys

import pytest
from program import call
from released import RELEASED


@pytest.mark.parametrize("source", sorted(RELEASED.glob("*/programs/*.py")), ids=lambda path: path.stem)
def test_a_program_prints_what_it_printed(source):
    assert call(sys.executable, "-B", source) == source.with_suffix(".txt").read_text()
