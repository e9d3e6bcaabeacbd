"""What the home page and the guides make of the registered variants."""

import dataclasses

from django.template.loader import render_to_string
from django.utils import translation

from paciencia.rules import VARIANTS
from paciencia.web.templatetags.games import guides, tiles

NEW = dataclasses.replace(VARIANTS["bakers-dozen"], id="newcomer", name="Newcomer")


def test_a_variant_needs_neither_a_guide_nor_a_tile():
    assert "has no guide yet" in render_to_string(guides(NEW), {"variant": NEW})
    tile = tiles([NEW])
    assert 'href="/play/newcomer" aria-label="Play Newcomer"' in tile
    assert tile.count("data-face") == 20


def test_a_guide_is_in_english_until_it_is_translated():
    spider = VARIANTS["spider-1"]
    with translation.override("pt-br"):
        assert [path.split("/")[2] for path in guides(spider)[:3]] == ["pt-br", "pt", "en"]
        assert "eight sets of Spades" in render_to_string(guides(spider), {"variant": spider})
