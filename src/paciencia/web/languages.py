"""The site's gettext catalogues: for the core's messages, and for the browser."""

from typing import Final

from django.http import HttpRequest
from django.utils import translation
from django.views.i18n import JavaScriptCatalog

from paciencia.cards import SUIT_NAMES, SUITS
from paciencia.messages import Message
from paciencia.rules import Variant

SOURCE_LANGUAGE: Final = "en"
"""The one that messages are written in, and that a browser therefore needs no catalogue for."""


class TableWords:
    """The request's catalogue, but with each suit named as this game's table shows it."""

    def __init__(self, variant: Variant) -> None:
        pairs = zip(SUITS, variant.shown_suits, strict=True)
        self._suits = {str(SUIT_NAMES[own]): str(SUIT_NAMES[shown]) for own, shown in pairs}

    def gettext(self, message: str, /) -> str:
        return translation.gettext(self._suits.get(message, message))

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        return translation.ngettext(singular, plural, count)


def translate(message: Message) -> str:
    """In the language of the request that is being answered."""
    return message.render(translation)


def refusal(message: Message) -> dict[str, object]:
    """An error as the API gives it: `detail` is always English, and `text` is for a page."""
    return {"detail": str(message), **message.as_json(translation)}


def catalogue_file(language: str) -> str:
    return f"paciencia/catalogues/{language}.js"


def catalogue_script(language: str) -> bytes:
    with translation.override(language):
        return JavaScriptCatalog(packages=["paciencia.web"]).get(HttpRequest()).content
