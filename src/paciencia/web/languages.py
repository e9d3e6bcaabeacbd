"""The site's gettext catalogues: for the core's messages, and for the browser."""

from typing import Final

from django.http import HttpRequest
from django.utils import translation
from django.views.i18n import JavaScriptCatalog

from paciencia.messages import Message

SOURCE_LANGUAGE: Final = "en"
"""The one that messages are written in, and that a browser therefore needs no catalogue for."""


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
