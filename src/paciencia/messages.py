"""Sentences as values, so that each is put into words last, in the reader's language.

The library and the command line take `str(message)`, which is English. The site looks the
template up in its gettext catalogue. Templates must be literal, for `make messages` to find them.

Where English says "the %(card)s", other languages need an article and a case that fit the card. So
the translation of a name may go on to list its forms, as in "Dame | acc: die Dame | dat: der Dame",
and that of a sentence may ask for one, as in "%(card:dat)s". "%(Card)s" begins with a capital.
"""

from __future__ import annotations

import copy
import gettext
import re
from collections.abc import Iterable
from typing import Final, Protocol


class Catalogue(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


ENGLISH: Final[Catalogue] = gettext.NullTranslations()
PLACEHOLDER: Final = re.compile(r"%\((\w+)(?::(\w+))?\)s|%%")
_FORM: Final = re.compile(r" \| (\w+): ")


def forms_of(translation: str) -> dict[str, str]:
    """By their names. That of the plain form is empty."""
    parts = ["", *_FORM.split(translation)]
    return dict(zip(parts[::2], parts[1::2], strict=True))


class Message:
    """A code for programs, and a template with named parameters for people.

    A parameter is a `Message`, such as a card's name, a `list`, which reads "1, 2 and 3", or any
    other value, which reads as its `str`.
    """

    __slots__ = ("_next", "_template", "code", "params")

    def __init__(self, code: str, template: str, /, **params: object) -> None:
        self.code = code
        self.params = params
        self._template = template
        self._next: tuple[Message, ...] = ()

    def followed_by(self, *sentences: Message) -> Message:
        """With more whole sentences after it. The code and parameters stay this one's."""
        longer = copy.copy(self)
        longer._next += sentences
        return longer

    def render(self, catalogue: Catalogue, form: str = "") -> str:
        """If it has no such `form` itself, its parameters take it."""
        forms = forms_of(self._look_up(catalogue))
        template, handed_on = (forms[form], "") if form in forms else (forms[""], form)

        def fill(placeholder: re.Match[str]) -> str:
            name, asked = placeholder.groups()
            if not name:
                return "%"
            words = _in_words(self.params[name.lower()], catalogue, asked or handed_on)
            return words if name.islower() else words[:1].upper() + words[1:]

        rest = (sentence.render(catalogue) for sentence in self._next)
        return " ".join([PLACEHOLDER.sub(fill, template), *rest])

    def as_json(self, catalogue: Catalogue) -> dict[str, object]:
        params = {name: _as_json(value, catalogue) for name, value in self.params.items()}
        return {"code": self.code, "params": params, "text": self.render(catalogue)}

    def _look_up(self, catalogue: Catalogue) -> str:
        return catalogue.gettext(self._template)

    def __str__(self) -> str:
        return self.render(ENGLISH)

    def __repr__(self) -> str:
        return f"<Message {self.code}: {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(self.code)


class Plural(Message):
    """A message whose wording depends on a number, which it can name as `%(count)s`."""

    __slots__ = ("_count", "_plural")

    def __init__(self, code: str, one: str, many: str, count: int, /, **params: object) -> None:
        super().__init__(code, one, count=count, **params)
        self._plural, self._count = many, count

    def _look_up(self, catalogue: Catalogue) -> str:
        return catalogue.ngettext(self._template, self._plural, self._count)


def gettext_noop(text: str) -> str:
    """Puts a name that is kept as plain English into the catalogue, for the site to look up."""
    return text


def listed(items: Iterable[object], catalogue: Catalogue = ENGLISH, form: str = "") -> str:
    """As a sentence lists them: "1, 2 and 3"."""
    *others, last = (_in_words(item, catalogue, form) for item in items)
    if not others:
        return last
    both = Message("list", "%(others)s and %(last)s", others=", ".join(others), last=last)
    return both.render(catalogue)


def _in_words(value: object, catalogue: Catalogue, form: str) -> str:
    if isinstance(value, Message):
        return value.render(catalogue, form)
    return listed(value, catalogue, form) if isinstance(value, list) else str(value)


def _as_json(value: object, catalogue: Catalogue) -> object:
    if isinstance(value, Message):
        return value.as_json(catalogue)
    if isinstance(value, list):
        return [_as_json(item, catalogue) for item in value]
    return value if isinstance(value, int) else str(value)
