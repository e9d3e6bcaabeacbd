"""A position as one SVG image, for notebooks.

It has no style sheet, script or ids: notebooks strip the first two, and a page of several
pictures would share the third.
"""

from collections.abc import Iterator
from typing import Final

from paciencia.cards import KING, UNKNOWN, Card
from paciencia.rules import WASTE, Kind, Position
from paciencia.rules.piles import Pile

_WIDTH: Final = 50
_HEIGHT: Final = 70
_PITCH: Final = 56
"""From the left of one column to the left of the next."""
_MARGIN: Final = 14
_FACE_UP_STRIP: Final = 20
_FACE_DOWN_STRIP: Final = 7
_STOCK_STEP: Final = 10
_WASTE_STEP: Final = 25
_COLUMNS_TOP: Final = _MARGIN + _HEIGHT + 28

_FELT: Final = "#1b6a49"
_ON_FELT: Final = "#dfe8e0"
_PAPER: Final = "#fffdf8"
_BACK: Final = "#8f2434"
_INKS: Final = {"C": "#1d1d22", "D": "#c1272d", "H": "#c1272d", "S": "#1d1d22"}
_HALF_PIPS: Final = {
    "C": "M0-51C13-51 22-41 22-30C22-21 17-14 9-7C15-11 21-13 28-13C41-13 50-3 50 9"
    "C50 22 41 31 29 31C18 31 9 25 4 14C4 31 9 43 19 50H0Z",
    "D": "M0-54Q17-24 42 0Q17 24 0 54Z",
    "H": "M0-25C4-39 13-47 25-47C39-47 48-36 48-21C48 6 15 21 0 50Z",
    "S": "M0-53C12-28 45-14 45 11C45 23 37 31 26 31C17 31 9 26 4 18C5 32 9 43 19 50H0Z",
}
"""The right half of each suit's sign, about 100 units high: the same as on the site's cards."""


def draw(position: Position) -> str:
    """The table as a player sees it, with face-down cards and the stock hidden."""
    count = len(position.columns)
    depth = max(
        _depth(len(column) - 1, down)
        for column, down in zip(position.columns, position.face_down, strict=True)
    )
    others = [pile for pile in position.variant.rules.piles if pile.kind is not Kind.COLUMN]
    width = _left(max(count, sum(map(_lanes, others))) - 1) + _WIDTH + _MARGIN
    height = _COLUMNS_TOP + depth + _HEIGHT + _MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Arial, sans-serif" text-anchor="middle">',
        f"<title>{position.variant.name}</title>",
        f'<rect width="{width}" height="{height}" rx="10" fill="{_FELT}"/>',
        *_top_row(position),
        *(part for index in range(count) for part in _column(position, index)),
        "</svg>",
    ]
    return "\n".join(parts)


def _left(index: int) -> int:
    return _MARGIN + index * _PITCH


def _lanes(pile: Pile) -> int:
    return 1 if pile.fan.shown == 1 else 2


def _depth(index: int, face_down: int) -> int:
    """How far below the top of its column a card lies."""
    return (
        min(max(index, 0), face_down) * _FACE_DOWN_STRIP
        + max(index - face_down, 0) * _FACE_UP_STRIP
    )


def _top_row(position: Position) -> Iterator[str]:
    """The stock, the waste and the cells from the left, and the foundations at the right."""
    rules, lane = position.variant.rules, 0
    for pile in rules.piles:
        if pile.kind in (Kind.COLUMN, Kind.FOUNDATION):
            continue
        cards, is_stock = position.piles[pile.number], pile.kind is Kind.STOCK
        # An empty stock has a place only if it comes round again.
        if not cards and (not is_stock or WASTE in rules.numbers):
            yield _at(_left(lane), _MARGIN, _slot())
        # Of the cards that lie at one step, the last hides the others.
        for step, card in dict(zip(pile.fan.steps(len(cards)), cards, strict=True)).items():
            left = _left(lane) + step * (_STOCK_STEP if is_stock else _WASTE_STEP)
            drawing = _back() if is_stock else _face(card, beside=pile.fan.shown > 1)
            yield _at(left, _MARGIN, drawing)
        lane += _lanes(pile)
    foundations = rules.piles_of(Kind.FOUNDATION)
    first = max(lane, rules.column_count - len(foundations))
    for nth, pile in enumerate(foundations):
        # Where the pack has copies of a suit, the later foundations fill last.
        copy = [earlier.number for earlier in foundations[:nth]].count(pile.number)
        cards = position.piles[pile.number][copy * KING :][:KING]
        empty = _slot() + f'<g opacity=".3">{_pip(str(pile.suit), 25, 35, 24, _ON_FELT)}</g>'
        yield _at(_left(first + nth), _MARGIN, _face(cards[-1]) if cards else empty)


def _column(position: Position, index: int) -> Iterator[str]:
    left, down = _left(index), position.face_down[index]
    yield _text(str(index + 1), left + _WIDTH // 2, _COLUMNS_TOP - 7, 12, _ON_FELT)
    yield _at(left, _COLUMNS_TOP, _slot())
    for at, card in enumerate(position.columns[index]):
        yield _at(left, _COLUMNS_TOP + _depth(at, down), _back() if at < down else _face(card))


def _face(card: Card, *, beside: bool = False) -> str:
    """With `beside`, the suit is under the rank, where the next card of a fan leaves it in view."""
    if card == UNKNOWN:
        marks = _text("?", 10, 16, 16, _BACK) + _text("?", 25, 56, 32, _BACK)
        return f"<title>{card.name}</title>{_outline(_PAPER, '#0006')}{marks}"
    ink, rank = _INKS[card.suit], str(card)[0].replace("T", "10")
    return (
        f"<title>{card.name}</title>{_outline(_PAPER, '#0006')}"
        + _text(rank, 4 + 5 * len(rank) + 1, 16, 16, ink)
        + _pip(card.suit, 10 if beside else 39, 27 if beside else 10.5, 13, ink)
        + _pip(card.suit, 34 if beside else 25, 45, 30, ink)
    )


def _back() -> str:
    inset = f'<rect x="3" y="3" width="{_WIDTH - 6}" height="{_HEIGHT - 6}" rx="2" fill="{_BACK}"/>'
    return _outline(_PAPER, "#0006") + inset


def _slot() -> str:
    return _outline("#0002", "#fff4")


def _outline(fill: str, edge: str) -> str:
    return f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="4" fill="{fill}" stroke="{edge}"/>'


def _pip(suit: str, x: float, y: float, size: int, ink: str) -> str:
    # The halves overlap a little, or a hairline would show between them.
    halves = (
        f'<path d="{_HALF_PIPS[suit]}" transform="scale({side} 1) translate(-2)"/>'
        for side in (1, -1)
    )
    place = f"translate({x} {y}) scale({size / 100})"
    return f'<g transform="{place}" fill="{ink}">{"".join(halves)}</g>'


def _text(text: str, x: int, y: int, size: int, ink: str) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" font-weight="bold" fill="{ink}">{text}</text>'


def _at(x: int, y: int, drawing: str) -> str:
    return f'<g transform="translate({x} {y})">{drawing}</g>'
