"""Every route of the site, found by walking its URLs, so that a new one is tested unasked."""

import re

from django.urls import URLResolver, get_resolver

PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


def routes(patterns=None, prefix="/"):
    """Such as `/play/<variant>`, also where the pattern is a regular expression."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + re.sub(r"\(\?P(<\w+>)[^)]*\)|[$^]", r"\1", str(pattern.pattern))
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


def fill(route, values):
    return PARAMETER.sub(lambda it: values[it[1]], route)


def usual_values(date, account_id):
    """A parameter with a new name needs a value here."""
    return {
        "variant": "spider-1",
        "date": date,
        "id": "game-one",
        "number": "7",
        "uidb64": "MQ",
        "token": "stale",
        "object_id": str(account_id),
        "content_type_id": "0",
        "app_label": "paciencia",
    }
