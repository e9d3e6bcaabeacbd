"""Solvitaire's JSON and its printout. Every pile is listed from the bottom up, the stock too."""

import re
from itertools import zip_longest
from typing import Final

from paciencia.cards import UNKNOWN
from paciencia.errors import NotationError, quote
from paciencia.importers.boards.checking import WrittenBoard
from paciencia.importers.boards.layout import not_a_card
from paciencia.importers.boards.reading import Context, Entry, Reading
from paciencia.importers.boards.tokens import tokeniser_for
from paciencia.importers.boards.vocabulary import ENGLISH_WORDS
from paciencia.importers.locations import in_piles
from paciencia.importers.loose_json import no_list, read_object
from paciencia.messages import Message
from paciencia.rules import Kind

JSON: Final = re.compile(r'^[ \t]*+\{|\{\s*+"', re.MULTILINE)
PRINTOUT: Final = "--- Tableau Piles ---"

_PILES: Final = "tableau piles"
_KINDS: Final = {
    "stock": Kind.STOCK,
    "waste": Kind.WASTE,
    "cells": Kind.CELL,
    "foundations": Kind.FOUNDATION,
}
_OF_OTHER_GAMES: Final = ("reserve", "hole", "sequences", "accordion")
_SECTION: Final = re.compile(r"^--- ([\w |()]+) -++\n((?:[^-=\n].*+\n?)*+)", re.MULTILINE)


def read(text: str, context: Context) -> Reading:
    variant, context.locate = context.variant, in_piles
    members = _from_printout(text) if PRINTOUT in text else _from_json(text, context)
    listed = members.pop(_PILES, None)
    if not isinstance(listed, list):
        raise NotationError(no_list(_PILES))
    # In a game that is all face up, letter case means nothing.
    columns = [_entries(it, at, variant.rules.hides_cards) for at, it in enumerate(listed, 1)]
    for name in (*_OF_OTHER_GAMES, "waste", "cells"):
        if members.get(name) and not (name in _KINDS and variant.rules.piles_of(_KINDS[name])):
            raise NotationError(
                Message(
                    "no-such-pile", '%(game)s has no "%(pile)s".', game=variant.title, pile=name
                )
            )
    piles = {
        kind: _cells(name, members[name])
        for name, kind in _KINDS.items()
        if members.get(name) is not None
    }
    if keys := [quote(key) for key in members if key not in (*_KINDS, *_OF_OTHER_GAMES)]:
        context.note(
            Message("unread-json", "This part of the JSON is passed over: %(keys)s.", keys=keys[:6])
        )
    piles.get(Kind.STOCK, []).reverse()
    return WrittenBoard(columns, piles, context).read()


def _from_json(text: str, context: Context) -> dict[str, object]:
    members = read_object(text)
    if any(map(str.isalnum, text.partition("{")[0] + text.rpartition("}")[2])):
        context.note(Message("outside-json", "The words outside the JSON are passed over."))
    return members


def _from_printout(text: str) -> dict[str, object]:
    """Under each heading, piles stand side by side with tabs between them."""
    members: dict[str, object] = {}
    for heading, body in _SECTION.findall(text):
        rows = [row.split("\t") for row in body.replace("[]", "").splitlines()]
        piles = [[*filter(None, pile)] for pile in zip_longest(*rows)]
        names = heading.lower().split(" | ")
        members |= zip(names, piles if len(names) > 1 else [piles], strict=False)
    return members


def _cells(name: str, member: object) -> list[Entry | None]:
    """Of a list of cards, or of piles. Each empty one is a gap."""
    items = member if isinstance(member, list) else [member]
    piles = [_entries([it] if it and isinstance(it, str) else it, name) for it in items]
    return [cell for pile in piles for cell in (pile if pile else (None,))]


def _entries(pile: object, place: int | str, hides_cards: bool = False) -> list[Entry]:
    """It writes an empty pile as an empty string, and a face-down card as ## or in lower case."""
    words = [] if pile in ("", None) else pile
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        fault = Message("not-cards", 'This must be a list of cards, such as ["KS", "10H"].')
        raise _error(fault, place)
    entries, origin = [], place if isinstance(place, int) else 0
    for word in map(str.strip, words):
        line = tokeniser_for(ENGLISH_WORDS).line(f": {word}")
        if len(line.entries) != 1 or line.strays:
            raise _error(not_a_card(word), place)
        card = line.entries[0].card
        entries.append(Entry(card, origin, card == UNKNOWN or (hides_cards and word[-1].islower())))
    return entries


def _error(fault: Message, place: int | str) -> NotationError:
    """In the column of that number, or the member of that name."""
    in_key = Message("in-key", '"%(key)s": %(fault)s', key=place, fault=fault)
    return NotationError(in_piles(fault, [place]) if isinstance(place, int) else in_key)
