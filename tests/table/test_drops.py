"""Which pile a dropped card goes to, for piles 100 wide with gaps of 10."""

import pytest

TARGET = """async ([x, y, legal]) => {
  const { dropTarget } = await load("input/drop");
  const size = { width: 100, height: 140 };
  const piles = [0, 1].map((pile) => ({ pile, area: { x: 110 * pile, y: 0, ...size } }));
  return dropTarget({ x, y, ...size }, piles, legal);
}"""


@pytest.mark.parametrize(
    ("x", "y", "legal", "target"),
    [
        pytest.param(13, 0, [1], 0, id="squarely on a pile that refuses"),
        pytest.param(25, 0, [1], 0, id="mostly on a pile that refuses"),
        pytest.param(40, 0, [1], 1, id="a near miss"),
        pytest.param(40, 0, [0, 1], 0, id="the more overlapped of two legal piles"),
        pytest.param(110, 110, [1], 1, id="a near miss on empty felt"),
        pytest.param(110, 137, [1], None, id="barely touching"),
    ],
)
def test_a_drop_needs_a_substantial_overlap(blank, x, y, legal, target):
    assert blank.evaluate(TARGET, [x, y, legal]) == target
