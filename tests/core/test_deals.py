"""A deal number means the same board for ever."""

import json
from pathlib import Path

import pytest

from paciencia.deals import LAST_DEAL, deal, random_deal_number, read_deal_number
from paciencia.errors import DealNumberError, UnknownVariantError
from paciencia.notation import write_board
from paciencia.rules import VARIANTS, find_variant

EXAMPLES = json.loads((Path(__file__).parents[1] / "data" / "deals.json").read_text())


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda e: f"{e['variant']}-{e['deal']}")
def test_known_deals(example):
    assert write_board(deal(VARIANTS[example["variant"]], int(example["deal"]))) == example["board"]


@pytest.mark.parametrize("number", [0, -1, LAST_DEAL + 1])
def test_numbers_out_of_range_are_refused(number):
    with pytest.raises(DealNumberError, match="from 1 to 99999999999999999999"):
        deal(VARIANTS["spider-1"], number)


@pytest.mark.parametrize("text", ["14934", " 14934\n", "#14934", "014934", "14,934", "14\u00a0934"])
def test_numbers_as_people_write_them(text):
    assert read_deal_number(text) == 14934


@pytest.mark.parametrize(
    "text", ["", "0", "-3", "1.5", "1,5", "1e3", "1_0", "\u0663", "1" + "0" * 20, "9" * 9999]
)
def test_other_text_is_not_a_deal_number(text):
    with pytest.raises(DealNumberError, match="is not a deal number") as refusal:
        read_deal_number(text)
    assert len(str(refusal.value)) < 150


def test_random_numbers_use_the_whole_range():
    assert LAST_DEAL // 10 < max(random_deal_number() for _ in range(50)) <= LAST_DEAL


def test_an_unknown_variant_is_answered_with_the_known_ones():
    with pytest.raises(UnknownVariantError, match=r"'canfield'.*spanish-patience.*spider-4"):
        find_variant("canfield")
