"""JSON as it is after a hand has been at it: a title above it, or a comma too many."""

import json
import re

from paciencia.errors import NotationError, quote


def read_object(text: str) -> dict[str, object]:
    """What lies between the outermost braces, with its keys in lower case."""
    start, end = text.index("{"), text.rfind("}") + 1
    # Keeping the lines before it keeps the line numbers true.
    source = "\n" * text.count("\n", 0, start) + text[start : end if end > start else None]
    try:
        return dict(json.loads(re.sub(r",(?=\s*[]}])", "", source), object_pairs_hook=_members))
    except json.JSONDecodeError as error:
        cause = "there is more than one object" if error.msg == "Extra data" else error.msg.lower()
        raise NotationError(f"Line {error.lineno}: This is not valid JSON: {cause}.") from None
    except NotationError:
        raise
    except (RecursionError, ValueError):
        raise NotationError("This JSON is nested too deeply, or has too long a number.") from None


def _members(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = {}
    for key, value in pairs:
        name = key.lower().replace("_", " ").strip()
        if name in members:
            raise NotationError(f"{quote(key)} is given twice.")
        members[name] = value
    return members
