"""The site's languages, and their catalogues for the core's messages and for the browser."""

import contextlib
from typing import Final

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header

from paciencia.cards import SUIT_NAMES, SUITS
from paciencia.messages import Message

SOURCE_LANGUAGE: Final = "en"
"""The one that messages are written in, and that a browser therefore needs no catalogue for."""
_CURLY: Final = str.maketrans("'", "\N{RIGHT SINGLE QUOTATION MARK}")


def first_offered(*wanted: object) -> str:
    """The first of these languages that the site has, such as "de" for "de-AT", or its default."""
    for code in wanted:
        if isinstance(code, str):
            with contextlib.suppress(LookupError):
                return translation.get_supported_language_variant(code.lower())
    return settings.LANGUAGE_CODE


def browsers_language(request: HttpRequest) -> str:
    """The one last picked there, or else its own. This needs no database."""
    picked = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    return first_offered(picked, *accepted_languages(request))


def accepted_languages(request: HttpRequest) -> list[str]:
    accepted = parse_accept_lang_header(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
    return [code for code, quality in accepted if quality]


class PageWords:
    """The request's catalogue, with the curly apostrophe of pages. The core has the terminal's."""

    def gettext(self, message: str, /) -> str:
        return translation.gettext(message).translate(_CURLY)

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        return translation.ngettext(singular, plural, count).translate(_CURLY)


class TableWords(PageWords):
    """With each suit named as a table shows it."""

    def __init__(self, shown_suits: str) -> None:
        pairs = zip(SUITS, shown_suits, strict=True)
        self._suits = {str(SUIT_NAMES[own]): str(SUIT_NAMES[shown]) for own, shown in pairs}

    def gettext(self, message: str, /) -> str:
        return super().gettext(self._suits.get(message, message))


def translate(message: Message) -> str:
    """In the language of the request that is being answered."""
    return message.render(PageWords())


def refusal(message: Message) -> dict[str, object]:
    """An error as the API gives it: `detail` is always English, and `text` is for a page."""
    return {"detail": str(message), **message.as_json(PageWords())}


def catalogue_file(language: str, *, of_site_bundle: bool = False) -> str:
    return f"paciencia/catalogues/{language}{'-site' * of_site_bundle}.js"
