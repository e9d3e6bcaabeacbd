from functools import cache

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.encoding import escape_uri_path
from django.utils.html import format_html_join

from paciencia.web.languages import SOURCE_LANGUAGE
from paciencia.web.links import site_url

register = template.Library()


@register.inclusion_tag("paciencia/parts/language.html")
def language_picker() -> dict[str, object]:
    current = translation.get_language()
    return {"names": _names(), "current": current, "is_translated": current != SOURCE_LANGUAGE}


@cache
def _names() -> list[tuple[str, str]]:
    names = []
    for code, _ in settings.LANGUAGES:
        with translation.override(code):
            # Translators: not the word for English, but your language's own name, as in "Deutsch".
            names.append((code, translation.pgettext("the name of this language", "English")))
    return names


@register.simple_tag
def alternate_links(request: HttpRequest) -> str:
    """Where a search engine, which sends no language, finds this page in each."""
    page = site_url(request) + escape_uri_path(request.path)
    links = [("x-default", page), *((it, f"{page}?lang={it}") for it, _ in settings.LANGUAGES)]
    return format_html_join("", '<link rel="alternate" hreflang="{}" href="{}">', links)
