"""The games on offer. An id is for ever: it is in addresses, stored games and survey files."""

from collections.abc import Mapping
from typing import Final

from paciencia.errors import UnknownVariantError, quote
from paciencia.messages import Message
from paciencia.messages import gettext_noop as _
from paciencia.rules.dozen import DozenRules
from paciencia.rules.freecell import FreeCellRules
from paciencia.rules.klondike import KlondikeRules
from paciencia.rules.position import Variant
from paciencia.rules.spider import SpiderRules

_SPADES_FOR_CLUBS: Final = "SDHC"

_DECLARED: Final = (
    Variant("spanish-patience", _("Spanish Patience"), DozenRules(refill_columns=True)),
    Variant("bakers-dozen", _("Baker's Dozen"), DozenRules(refill_columns=False)),
    Variant("spider-1", _("Spider, 1 suit"), SpiderRules(suits="CCCCCCCC"), _SPADES_FOR_CLUBS),
    Variant("spider-2", _("Spider, 2 suits"), SpiderRules(suits="CCHHCCHH"), _SPADES_FOR_CLUBS),
    Variant("spider-4", _("Spider, 4 suits"), SpiderRules(suits="CSHDCSHD")),
    Variant("klondike-1", _("Klondike, draw 1"), KlondikeRules(draw=1)),
    Variant("klondike-3", _("Klondike, draw 3"), KlondikeRules(draw=3)),
    Variant("freecell", _("FreeCell"), FreeCellRules()),
)

VARIANTS: Final[Mapping[str, Variant]] = {variant.id: variant for variant in _DECLARED}


def find_variant(variant_id: str) -> Variant:
    """The variant with this id. Raises `UnknownVariantError`, listing the ones there are."""
    if variant_id not in VARIANTS:
        raise UnknownVariantError(
            Message(
                "unknown_variant",
                "There is no game called %(name)s. Choose one of: %(ids)s.",
                name=quote(variant_id),
                ids=", ".join(VARIANTS),
            )
        )
    return VARIANTS[variant_id]
