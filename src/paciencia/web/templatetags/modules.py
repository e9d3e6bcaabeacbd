from django import template
from django.templatetags.static import static
from django.utils.html import format_html, json_script
from django.utils.translation import get_language

from paciencia.rules import Variant
from paciencia.web.languages import SOURCE_LANGUAGE, catalogue_file

register = template.Library()


@register.simple_tag
def bundle(name: str, before_paint: bool = True) -> str:
    """A page's one script: "table", "page" or "site"."""
    tag = '{}<script type="module" src="{}"{}></script>'
    messages = catalogue(of_site_bundle=True) if name == "site" else ""
    blocking = " blocking=render" if before_paint else ""
    return format_html(tag, messages, static(f"paciencia/dist/{name}.js"), blocking)


@register.simple_tag
def module(name: str) -> str:
    """Run a module that the page's bundle lists."""
    return format_html('<template data-module="{}"></template>', name)


@register.simple_tag
def rules(variant: Variant) -> str:
    """Declare a game for `loadVariant`, and run its family's code, best before the bundle."""
    family = static(f"paciencia/dist/families/{variant.rules.family}.js")
    declaration = json_script(variant.declaration(), "declaration")
    return format_html('<script type="module" src="{}"></script>{}', family, declaration)


@register.simple_tag
def catalogue(*, of_site_bundle: bool = False) -> str:
    """Load the browser's messages in the page's language. It must come before the bundle."""
    language = get_language()
    if language == SOURCE_LANGUAGE:
        return ""
    file = catalogue_file(language, of_site_bundle=of_site_bundle)
    return format_html('<script defer src="{}"></script>', static(file))
