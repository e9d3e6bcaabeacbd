from django import template
from django.templatetags.static import static
from django.utils.html import format_html

from paciencia.web.release import BUNDLE

register = template.Library()


@register.simple_tag
def module(name: str, before_paint: bool = False) -> str:
    """Run one of the site's ES modules. However many a page names, the bundle loads once."""
    tag = '<script type="module" src="{}" data-module="{}"{}></script>'
    return format_html(tag, static(BUNDLE), name, " blocking=render" if before_paint else "")
