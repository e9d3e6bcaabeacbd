from django import template
from django.utils.html import format_html

register = template.Library()


@register.simple_tag
def icon(name: str, classes: str = "") -> str:
    """One of the drawings in `icons.html`. It is decoration: what it stands in needs a label."""
    markup = '<svg class="{}" aria-hidden="true"><use href="#icon-{}"/></svg>'
    return format_html(markup, f"icon {classes}".strip(), name)
