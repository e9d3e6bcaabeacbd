"""What is missing or wrong in a language's catalogues and guides."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Final

import polib

from paciencia.messages import PLACEHOLDER, forms_of

WEB: Final = Path(__file__).parents[1] / "src/paciencia/web"
LOCALE: Final = WEB / "locale"
GUIDES: Final = WEB / "templates/paciencia/guides"
DOMAINS: Final = ("django", "djangojs")
SOURCE: Final = "en"

CARDS: Final = (
    *(f"{rank} of %(suit)s" for rank in ("Ace", "Jack", "Queen", "King", "%(rank)s")),
    "unknown card",
)
PILES: Final = ("column %(number)s", "cell %(number)s", "its foundation", "the waste", "the stock")
_NAMED_BY: Final = {
    **dict.fromkeys(("card", "cards", "onto", "wanted", "arriving", "other"), CARDS),
    **dict.fromkeys(("pile", "piles", "from", "to"), PILES),
}
"""The placeholders that can be asked for a form, and the messages that must then have it."""
_MARKUP: Final = re.compile(r"<[^>]+>")
_GUIDE_PARTS: Final = re.compile(r"{% (?:block|url|include|extends) .*?%}")
_PROSE_IN_TAGS: Final = re.compile(r'(?<==)"[^"]+"')


def catalogue_path(language: str, domain: str) -> Path:
    return LOCALE / language / f"LC_MESSAGES/{domain}.po"


def faults_of(language: str) -> Iterator[str]:
    for path in (catalogue_path(language, domain) for domain in DOMAINS):
        catalogue, compiled = polib.pofile(str(path)), path.with_suffix(".mo")
        for entry, fault in catalogue_faults(catalogue):
            yield f'{language}, {path.name}: "{entry.msgid}" {fault}'
        if not compiled.exists() or compiled.read_bytes() != catalogue.to_binary():
            yield f"{language}, {compiled.name}: it is stale. Run: make messages"
    yield from guide_faults(GUIDES / language.lower().replace("_", "-"))


def catalogue_faults(catalogue: polib.POFile) -> Iterator[tuple[polib.POEntry, str]]:
    forms = {it.msgid: forms_of(it.msgstr) for it in catalogue if it.msgid in (*CARDS, *PILES)}
    plurals = int(re.findall(r"nplurals=(\d+)", catalogue.metadata["Plural-Forms"])[0])
    for entry in catalogue:
        texts = [entry.msgstr_plural.get(nth, "") for nth in range(plurals)]
        texts = texts if entry.msgid_plural else [entry.msgstr]
        if entry.fuzzy or not all(texts):
            yield entry, "is fuzzy" if entry.fuzzy else "is not translated"
            continue
        if entry.msgid in forms:
            texts = [*forms[entry.msgid].values()]
        faults = (fault for text in texts for fault in _text_faults(entry, text, forms))
        yield from ((entry, fault) for fault in dict.fromkeys(faults))


def _text_faults(
    entry: polib.POEntry, text: str, forms: dict[str, dict[str, str]]
) -> Iterator[str]:
    english = entry.msgid_plural or entry.msgid
    given, used = _placeholders(entry.msgid + english), _placeholders(text)
    needed = _placeholders(english)
    if entry.msgid in forms and text != forms[entry.msgid][""]:
        needed = set()  # A form may be only a pronoun.
    elif entry.msgid_plural and text != entry.msgstr_plural[max(entry.msgstr_plural)]:
        needed = _placeholders(entry.msgid) - {"count", "number"}  # As in "a minute".
    yield from (f"lacks %({name})s" for name in sorted(needed - used))
    yield from (f"is not given %({name})s" for name in sorted(used - given))
    if "%" in PLACEHOLDER.sub("", text):
        yield "has a stray %"
    if " | " in text:
        yield "lists forms, and is not the name of a card or a pile"
    if Counter(_MARKUP.findall(text)) != Counter(_MARKUP.findall(english)):
        yield "has other markup"
    for name, form in PLACEHOLDER.findall(text):
        # Others may be filled in by Python's % operator, which knows neither.
        if (form or name != name.lower()) and name.lower() not in _NAMED_BY:
            yield f"asks for a form or a capital of %({name.lower()})s, which has none"
        elif form:
            lacking = (it for it in _NAMED_BY[name.lower()] if form not in forms.get(it, ()))
            yield from (f'asks for the form "{form}", which "{it}" lacks' for it in lacking)


def _placeholders(text: str) -> set[str]:
    return {name.lower() for name, _ in PLACEHOLDER.findall(text) if name}


def guide_faults(folder: Path) -> Iterator[str]:
    """Each guide must have the sections, links and illustrations of the English one."""
    for english in sorted((GUIDES / SOURCE).rglob("*.html")):
        name = english.relative_to(GUIDES / SOURCE)
        if not (folder / name).exists():
            yield f"{folder.name}: the guide {name} is missing"
            continue
        wanted, found = (
            Counter(_GUIDE_PARTS.findall(_PROSE_IN_TAGS.sub('"…"', it.read_text(encoding="utf-8"))))
            for it in (english, folder / name)
        )
        yield from (f"{folder.name}: the guide {name} lacks {it}" for it in wanted - found)
