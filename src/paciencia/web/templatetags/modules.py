from django import template
from django.templatetags.static import static
from django.utils.html import format_html, json_script
from django.utils.translation import get_language

from paciencia.rules import Variant
from paciencia.web.languages import SOURCE_LANGUAGE, catalogue_file
from paciencia.web.release import BUNDLE

register = template.Library()


@register.simple_tag
def module(name: str, before_paint: bool = False) -> str:
    """Run a module that `js/site.js` lists. However many a page names, the bundle loads once."""
    tag = '<script type="module" src="{}" data-module="{}"{}></script>'
    return format_html(tag, static(BUNDLE), name, " blocking=render" if before_paint else "")


@register.simple_tag
def rules(variant: Variant) -> str:
    """Declare a game for `loadVariant`, and fetch its family's code alongside the bundle."""
    family = static(f"paciencia/dist/families/{variant.rules.family}.js")
    declaration = json_script(variant.declaration(), "declaration")
    return format_html('<link rel="modulepreload" href="{}">{}', family, declaration)


@register.simple_tag
def catalogue() -> str:
    """Load the browser's messages in the page's language. It must come before any module."""
    language = get_language()
    if language == SOURCE_LANGUAGE:
        return ""
    return format_html('<script defer src="{}"></script>', static(catalogue_file(language)))
