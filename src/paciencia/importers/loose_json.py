"""JSON as it is after a hand has been at it: a title above it, or a comma too many."""

import json
import re

from paciencia.errors import NotationError, quote
from paciencia.importers.locations import line_error
from paciencia.messages import Message


def read_object(text: str) -> dict[str, object]:
    """What lies between the outermost braces, with its keys in lower case."""
    start, end = text.index("{"), text.rfind("}") + 1
    # Keeping the lines before it keeps the line numbers true.
    source = "\n" * text.count("\n", 0, start) + text[start : end if end > start else None]
    try:
        return dict(json.loads(re.sub(r",(?=\s*[]}])", "", source), object_pairs_hook=_members))
    except json.JSONDecodeError as error:
        raise line_error(error.lineno, _invalid(error)) from None
    except NotationError:
        raise
    except (RecursionError, ValueError):
        fault = Message(
            "json-too-deep", "This JSON is nested too deeply, or has too long a number."
        )
        raise NotationError(fault) from None


def no_list(key: str) -> Message:
    return Message("json-lacks-list", 'This JSON has no list of "%(key)s".', key=key)


def _invalid(error: json.JSONDecodeError) -> Message:
    if error.msg == "Extra data":
        return Message("two-objects", "This is not valid JSON: there is more than one object.")
    return Message("not-json", "This is not valid JSON: %(cause)s.", cause=error.msg.lower())


def _members(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = {}
    for key, value in pairs:
        name = key.lower().replace("_", " ").strip()
        if name in members:
            raise NotationError(Message("key-twice", "%(key)s is given twice.", key=quote(key)))
        members[name] = value
    return members
