"""Solvitaire's JSON and its printout. Every pile is listed from the bottom up, the stock too."""

import re
from itertools import zip_longest
from typing import Final

from paciencia.cards import UNKNOWN
from paciencia.errors import NotationError, quote
from paciencia.importers.boards.lines import Entry, not_a_card
from paciencia.importers.boards.reading import Context, Reading
from paciencia.importers.boards.scanning import scanner_for
from paciencia.importers.boards.vocabulary import ENGLISH_WORDS
from paciencia.importers.boards.written import WrittenBoard
from paciencia.importers.locations import in_piles, locating
from paciencia.importers.loose_json import no_list, read_object
from paciencia.messages import Message
from paciencia.rules import Kind

_PILES: Final = "tableau piles"
_KINDS: Final = {
    "stock": Kind.STOCK,
    "waste": Kind.WASTE,
    "cells": Kind.CELL,
    "foundations": Kind.FOUNDATION,
}
_OF_OTHER_GAMES: Final = ("reserve", "hole", "sequences", "accordion")
_SECTION: Final = re.compile(r"^--- ([\w |()]+) -++\n((?:[^-=\n].*+\n?)*+)", re.MULTILINE)


def is_json(text: str) -> bool:
    return bool(re.search(r'^[ \t]*+\{|\{\s*+"', text, re.MULTILINE))


def is_printout(text: str) -> bool:
    return "--- Tableau Piles ---" in text


def first_position(text: str) -> str:
    """Of a printout that goes on through a solution."""
    return text.partition("\n=====")[0] if is_printout(text) else text


def read_json(text: str, context: Context) -> Reading:
    members = read_object(text)
    if any(map(str.isalnum, text.partition("{")[0] + text.rpartition("}")[2])):
        context.note(Message("outside-json", "The words outside the JSON are passed over."))
    return _board(members, context)


def read_printout(text: str, context: Context) -> Reading:
    """Under each heading, piles stand side by side with tabs between them."""
    members: dict[str, object] = {}
    for heading, body in _SECTION.findall(text):
        rows = [row.split("\t") for row in body.replace("[]", "").splitlines()]
        piles = [[*filter(None, pile)] for pile in zip_longest(*rows)]
        names = heading.lower().split(" | ")
        members |= zip(names, piles if len(names) > 1 else [piles], strict=False)
    return _board(members, context)


def _board(members: dict[str, object], context: Context) -> Reading:
    variant = context.variant
    listed = members.pop(_PILES, None)
    if not isinstance(listed, list):
        raise NotationError(no_list(_PILES))
    columns = []
    for number, pile in enumerate(listed, 1):
        with locating(in_piles, number):
            # In a game that is all face up, letter case means nothing.
            columns.append(_entries(pile, number, variant.rules.hides_cards))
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
    return WrittenBoard(context, columns, piles, in_piles).read()


def _cells(name: str, member: object) -> list[Entry | None]:
    """Of a list of cards, or of piles. Each empty one is a gap."""
    try:
        items = member if isinstance(member, list) else [member]
        piles = [_entries([it] if it and isinstance(it, str) else it) for it in items]
        return [cell for pile in piles for cell in (pile if pile else (None,))]
    except NotationError as error:
        fault = Message("in-key", '"%(key)s": %(fault)s', key=name, fault=error.message)
        raise NotationError(fault) from None


def _entries(pile: object, origin: int = 0, hides_cards: bool = False) -> list[Entry]:
    """It writes an empty pile as an empty string, and a face-down card as ## or in lower case."""
    if pile in ("", None):
        return []
    if not isinstance(pile, list) or not all(isinstance(word, str) for word in pile):
        raise NotationError(
            Message("not-cards", 'This must be a list of cards, such as ["KS", "10H"].')
        )
    entries = []
    for word in map(str.strip, pile):
        if not (card := scanner_for(ENGLISH_WORDS).card(word)):
            raise NotationError(not_a_card(word))
        entries.append(Entry(card, origin, card == UNKNOWN or (hides_cards and word[-1].islower())))
    return entries
