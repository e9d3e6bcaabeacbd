"""A board as plain data: piles of cards for a program to build, and the same as JSON."""

import json
import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from paciencia.cards import CARD_CODES, CARDS_BY_CODE, KING, SUITS, Card
from paciencia.errors import NotationError, quote
from paciencia.notation.foundations import implied_foundations
from paciencia.rules import CELLS, Kind, Position, Variant, find_variant
from paciencia.rules.flaws import find_flaw

Cards = str | Iterable[Card | str]
"""Cards or their codes, or one text of codes."""

_FIELDS: Final = ("variant", "columns", "face_down", "foundations", "stock", "waste", "cells")


def read_cards(cards: Cards) -> tuple[Card, ...]:
    return tuple(map(_card, cards.split() if isinstance(cards, str) else cards))


def read_piles(
    variant: Variant,
    columns: Sequence[Cards],
    face_down: Sequence[int] | None = None,
    foundations: Mapping[str, int] | None = None,
    stock: Cards = (),
    waste: Cards = (),
    cells: Iterable[Card | str | None] = (),
) -> Position:
    """Raises `NotationError` unless these make a board of the game."""
    piles, waiting, turned = list(map(read_cards, columns)), read_cards(stock), read_cards(waste)
    cells = cells.split() if isinstance(cells, str) else cells
    held = [() if card in (None, "-") else (_card(card),) for card in cells]
    if len(held) > len(CELLS):
        raise NotationError(f"There is no cell {len(held)}.")
    down = [0] * len(piles) if face_down is None else list(map(operator.index, face_down))
    if len(down) != len(piles) or min(down, default=0) < 0:
        raise NotationError("face_down needs a count, from 0 up, for each column.")
    if foundations is None:
        home = implied_foundations(variant, [*piles, *held, waiting, turned])
    else:
        home = _counts(variant, foundations)
    position = Position.of(variant, piles, down, home, waiting, turned, held)
    if flaw := find_flaw(position):
        raise NotationError(flaw)
    return position


def write_json(position: Position) -> str:
    def codes(cards: Iterable[Card]) -> list[str]:
        return [CARD_CODES[card] for card in cards]

    cells = [position.piles[cell.number] for cell in position.variant.rules.piles_of(Kind.CELL)]
    return json.dumps(
        {
            "variant": position.variant.id,
            "columns": list(map(codes, position.columns)),
            "face_down": position.face_down,
            "foundations": dict(zip(SUITS, position.foundations, strict=True)),
            "stock": codes(position.stock),
            "waste": codes(position.waste),
            "cells": [CARD_CODES[cards[0]] if cards else None for cards in cells],
        }
    )


def read_json(text: str | bytes) -> Position:
    """What `write_json` wrote. Only `variant` and `columns` are required."""
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise NotationError(f"This is not JSON: {error}") from None
    if not isinstance(fields, dict) or not {"variant", "columns"} <= fields.keys():
        raise NotationError('A board in JSON is an object with a "variant" and "columns".')
    if others := [name for name in fields if name not in _FIELDS]:
        raise NotationError(f"A board in JSON has no field {quote(others[0])}.")
    variant = find_variant(str(fields.pop("variant")))
    try:
        return read_piles(variant, **fields)
    except TypeError:
        raise NotationError("In a board in JSON, piles are lists and counts are whole.") from None


def _card(card: object) -> Card:
    if isinstance(card, Card) and card in CARD_CODES:
        return CARDS_BY_CODE[CARD_CODES[card]]
    if isinstance(card, str) and (found := CARDS_BY_CODE.get(card.upper().replace("10", "T"))):
        return found
    shown = quote(card if isinstance(card, str) else repr(card))
    raise NotationError(f"{shown} is not a card. Cards look like AS, TH or ??.")


def _counts(variant: Variant, foundations: Mapping[str, int]) -> tuple[int, ...]:
    if not isinstance(foundations, Mapping) or not foundations.keys() <= set(SUITS):
        raise NotationError("foundations maps the letters C, D, H and S to counts of cards.")
    counts = tuple(operator.index(foundations.get(suit, 0)) for suit in SUITS)
    for suit, count in zip(SUITS, counts, strict=True):
        if not 0 <= count <= KING * variant.rules.suits.count(suit):
            raise NotationError(f"{variant.name} cannot have {count} cards of suit {suit} home.")
    return counts
