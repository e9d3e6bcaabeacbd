from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join

from paciencia.web.release import import_graph

register = template.Library()


@register.simple_tag
def module(entry: str) -> str:
    """Run an ES module. Naming its imports up front saves a round trip for each level of them."""
    imports = ((static(name),) for name in import_graph(entry)[1:])
    return format_html(
        '<script type="module" src="{}"></script>\n{}',
        static(entry),
        format_html_join("\n", '<link rel="modulepreload" href="{}">', imports),
    )
