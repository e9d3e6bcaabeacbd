"""Boards as text. Our own form is a line for each column, from its most buried card to its top."""

import re
from typing import Final

from paciencia.cards import CARD_CODES, CARDS_BY_CODE, KING, RANK_LETTERS, SUITS, has_copies
from paciencia.errors import NotationError
from paciencia.messages import Message
from paciencia.notation.foundations import implied_foundations
from paciencia.rules import CELLS, Kind, Position, Variant
from paciencia.rules.flaws import find_flaw
from paciencia.rules.unknown import count_unknown

_TOPS: Final = "0" + RANK_LETTERS
_CARDS: Final = CARDS_BY_CODE | {f"<{code}>": card for code, card in CARDS_BY_CODE.items()}
_FOUR_TOPS: Final = "".join(f" {suit}-[{_TOPS}]" for suit in SUITS)
_OUR_FORM: Final = re.compile(
    rf"(?:Foundations:({_FOUR_TOPS}|(?: [{SUITS}]-K){{1,8}})\n)?"
    rf"(?:Freecells:((?: \w\w| -){{1,{len(CELLS)}}}+)\n)?"
    r"(?:Stock:((?: [\w?]{2})++)\n)?"
    r"(?:Waste:((?: [\w?]{2})++)\n)?"
    r"((?::(?: <[\w?]{2}>)*+(?: [\w?]{2})*+\n)++)"
)


def write_board(position: Position) -> str:
    rules, code, lines = position.variant.rules, CARD_CODES.__getitem__, []
    if tops := _foundation_tops(position):
        lines.append(["Foundations:", *tops])
    if any(position.cells):
        cells = (position.piles[cell.number] for cell in rules.piles_of(Kind.CELL))
        lines.append(["Freecells:", *(code(cards[0]) if cards else "-" for cards in cells)])
    for label, cards in (("Stock:", position.stock), ("Waste:", position.waste)):
        if cards:
            lines.append([label, *map(code, cards)])
    for column, down in zip(position.columns, position.face_down, strict=True):
        hidden = [f"<{code(card)}>" for card in column[:down]] if down else ()
        lines.append([":", *hidden, *map(code, column[down:])])
    return "".join([" ".join(words) + "\n" for words in lines])


def _foundation_tops(position: Position) -> list[str]:
    home = dict(zip(SUITS, position.foundations, strict=True))
    if not any(home.values()):
        return []
    if not has_copies(position.variant.rules.suits):
        return [f"{suit}-{_TOPS[count]}" for suit, count in home.items()]
    # Whole suits follow from the cards that are absent, unless some cards are unknown.
    if not count_unknown(position):
        return []
    return [f"{suit}-K" for suit, count in home.items() for _ in range(count // KING)]


def read_board(variant: Variant, text: str) -> Position:
    """A board as `write_board` wrote it, with or without its last line end."""
    position = _parse(variant, text.removesuffix("\n") + "\n")
    if position is None:
        raise NotationError(Message("not-our-form", "This board is not in our text form."))
    if flaw := find_flaw(position):
        raise NotationError(flaw)
    return position


def _parse(variant: Variant, text: str) -> Position | None:
    match = _OUR_FORM.fullmatch(text)
    if match is None:
        return None
    tops, cell_words, stock_words, waste_words, column_lines = match.groups("")
    lines, card = column_lines.splitlines(), _CARDS.__getitem__
    try:
        columns = [tuple(map(card, line[1:].split())) for line in lines]
        cells = [() if word == "-" else (card(word),) for word in cell_words.split()]
        stock, waste = tuple(map(card, stock_words.split())), tuple(map(card, waste_words.split()))
    except KeyError:
        return None
    if tops:
        home = tuple(sum(_TOPS.index(it[2]) for it in tops.split() if it[0] == s) for s in SUITS)
    else:
        home = implied_foundations(variant, [*columns, *cells, stock, waste])
    face_down = [line.count("<") for line in lines]
    return Position.of(variant, columns, face_down, home, stock, waste, cells)
