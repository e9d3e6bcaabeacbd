"""What a page shows of each registered variant. None of them has to have a guide or a tile."""

from collections.abc import Iterable
from itertools import groupby
from typing import Final

from django import template
from django.template import TemplateDoesNotExist
from django.template.loader import get_template, render_to_string
from django.utils.html import format_html_join
from django.utils.translation import get_language

from paciencia.deals import deal
from paciencia.rules import Variant
from paciencia.web.languages import SOURCE_LANGUAGE, translate

GUIDES: Final = "paciencia/guides"
SAMPLE_COLUMNS: Final = 5
SAMPLE_CARDS: Final = 4

register = template.Library()


@register.filter
def name(variant: Variant) -> str:
    return translate(variant.title)


def guides(variant: Variant) -> list[str]:
    """For `include`, which takes the first that exists. Guides are prose, written per language."""
    languages = (get_language(), get_language().partition("-")[0], SOURCE_LANGUAGE)
    own = (f"{GUIDES}/{it}/{variant.rules.family}/{variant.id}.html" for it in languages)
    return [*own, f"{GUIDES}/missing.html"]


@register.simple_tag
def tiles(variants: Iterable[Variant]) -> str:
    """The home page's games. A family may have one tile for all of its variants."""
    drawn: list[str] = []
    for family, group in groupby(variants, lambda variant: variant.rules.family):
        members = list(group)
        try:
            shared = get_template(f"{GUIDES}/tiles/{family}.html")
        except TemplateDoesNotExist:
            for variant in members:
                choices = [f"{GUIDES}/tiles/{variant.id}.html", f"{GUIDES}/tiles/tile.html"]
                drawn.append(render_to_string(choices, {"variant": variant}))
        else:
            drawn.append(shared.render({"variant": members[0], "variants": members}))
    return format_html_join("", "{}", zip(drawn))


@register.filter
def sample_columns(variant: Variant) -> list[str]:
    """A corner of deal 1, as `parts/column.html` takes it."""
    start = deal(variant, 1)
    columns = zip(start.columns[:SAMPLE_COLUMNS], start.face_down, strict=False)
    return [
        " ".join([*["down"] * hidden, *map(str, cards[hidden:])][-SAMPLE_CARDS:])
        for cards, hidden in columns
    ]
