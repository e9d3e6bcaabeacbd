"""How one position differs from another, as the words that turn it into that one.

`2:4:5H4S` says that pile 2 keeps its lowest four cards and gets these two on top, and `^2:3`
that three cards of column 2 are face down. Piles go by their numbers. No rule of any game is used.
"""

from collections.abc import Iterable
from itertools import compress
from operator import is_not

from paciencia.cards import CARD_CODES, CARDS_BY_CODE
from paciencia.rules import Position


def write_difference(start: Position, end: Position) -> list[str]:
    """The words that turn `start` into `end`."""
    words, size = [], len(end.piles)
    # Positions share the piles that a move has not touched.
    for index in compress(range(size), map(is_not, start.piles, end.piles)):
        has, wants = start.piles[index], end.piles[index]
        kept = len(has) if len(has) < len(wants) else len(wants)
        if has[:kept] != wants[:kept]:
            kept = 0
        number = index if index < len(end.face_down) else index - size
        words.append(f"{number}:{kept}:{''.join(map(CARD_CODES.__getitem__, wants[kept:]))}")
    if start.face_down != end.face_down:
        counts = enumerate(zip(start.face_down, end.face_down, strict=True))
        words += [f"^{column}:{wants}" for column, (has, wants) in counts if has != wants]
    return words


def apply_difference(start: Position, words: Iterable[str]) -> Position:
    piles, face_down = list(start.piles), list(start.face_down)
    for word in words:
        if word[0] == "^":
            column, count = word[1:].split(":")
            face_down[int(column)] = int(count)
        else:
            number, kept, codes = word.split(":")
            added = [CARDS_BY_CODE[codes[at : at + 2]] for at in range(0, len(codes), 2)]
            piles[int(number)] = (*piles[int(number)][: int(kept)], *added)
    return Position(start.variant, tuple(piles), tuple(face_down))
