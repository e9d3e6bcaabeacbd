"""Layout, clicks and the picker follow from a declaration. None of this opens a table."""

from itertools import combinations

import pytest

from paciencia.deals import deal
from paciencia.importers import import_board
from paciencia.notation import read_board, write_board
from paciencia.rules import VARIANTS
from paciencia.web.release import STATIC
from tests.trial.family import TRIAL
from tests.trial.scripts import serve_family
from tests.trial.test_core import played

every_variant = pytest.mark.parametrize("variant", [*VARIANTS.values(), TRIAL], ids=lambda v: v.id)
SCREENS = [(320, 480), (390, 700), (844, 330), (1366, 650)]


@pytest.fixture
def ask(blank):
    """Runs a function's body that has `position`, and `writeMove`."""
    serve_family(blank)
    return lambda position, body: blank.evaluate(
        f"""async ([declaration, board]) => {{
          const {{ readBoard, writeMove }} = await load("rules/notation");
          const position = readBoard(await loadVariant(declaration), board);
          {body}
        }}""",
        [position.variant.declaration(), write_board(position)],
    )


@every_variant
def test_every_pile_has_room_of_its_own_on_every_screen(ask, variant):
    position = played("1-c1").position if variant is TRIAL else deal(variant, 1)
    screens = ask(
        position,
        f"""const [{{ planGrid }}, {{ arrange }}] =
          await Promise.all(["view/grid", "view/layout"].map(load));
        return {[*map(list, SCREENS)]}.map((size) =>
          arrange(planGrid(...size, position.variant), position));""",
    )
    for (width, height), piles in zip(SCREENS, screens, strict=True):
        assert len(piles) == len(variant.rules.piles)
        for area in (pile["area"] for pile in piles):
            assert 0 <= area["x"] <= width - area["width"]
            assert 0 <= area["y"] <= height - area["height"]
        for one, other in combinations(piles, 2):
            # Foundations may lie on each other, since any of them takes a card.
            if not all(str(pile["pile"]).startswith("f") for pile in (one, other)):
                assert not overlap(one["area"], other["area"]), (width, one["pile"], other["pile"])


def overlap(a, b):
    sides = (("x", "width"), ("y", "height"))
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in sides)


def test_a_click_tries_home_a_card_an_empty_column_and_last_a_cell(ask):
    body = """const { choicesFor } = await load("game/choices");
      return choicesFor(position, "waste", 1).map(writeMove);"""
    assert ask(played("3-c1 2-f c1-2").position, body) == ["w-f", "w-7", "w-3", "w-c1"]


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        ("Freecells: JS\nWaste: KS QS\n:", "c1-f"),
        ("Waste: QS KS\n: JS", None),
        ("Stock: KS\n: QS JS", None),
        (": <KS> QS JS", None),
    ],
)
def test_auto_complete_waits_until_every_card_can_simply_go_home(ask, lines, move):
    position = read_board(TRIAL, f"Foundations: C-K D-K H-K S-T\n{lines}\n" + ":\n" * 6)
    body = "const move = position.variant.rules.finishingMove(position);"
    assert ask(position, f"{body} return move && writeMove(move);") == move


@every_variant
def test_the_picker_gives_back_the_board_that_it_was_given(ask, variant):
    position = played("1-c1").position if variant is TRIAL else deal(variant, 1)
    body = """const drafting = new (await load("boards/draft")).Drafting(position);
      return drafting.write(drafting.of(position));"""
    assert import_board(variant, ask(position, body)) == position


def test_the_shared_bundles_hold_no_family_s_rules():
    for family, words in (("dozen", "descend in rank"), ("spider", "descend in one suit")):
        assert words in (STATIC / f"paciencia/dist/families/{family}.js").read_text()
        assert not [it for it in STATIC.glob("paciencia/dist/*.js") if words in it.read_text()]
