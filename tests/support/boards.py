"""Positions for tests, written as only the columns that matter."""

from collections import Counter
from functools import partial
from pathlib import Path

from paciencia.cards import CARDS_BY_CODE, SUITS, pack
from paciencia.notation import read_moves
from paciencia.rules import VARIANTS, Position
from paciencia.rules.flaws import find_flaw


def board(variant_id, *columns, home="", stock="", waste="", cells="", filler=None):
    """The first columns as given, and the rest of the pack heaped into the others.

    The heaps have their highest cards on top, so they take no part in a test about low ones. With
    a `filler`, every other column holds that instead, and the cards need not make a whole pack.
    `home` names the top card of each foundation; `stock` gives its cards, or how many;
    `waste` and `cells` give theirs.
    """
    variant, tops = VARIANTS[variant_id], _cards(home)
    free = variant.rules.column_count - len(columns)
    spare = Counter(pack(variant.rules.suits))
    spare.subtract(card for top in tops for card in pack(top.suit)[: top.rank])
    spare.subtract(
        _cards(" ".join([*columns, waste, cells, stock if isinstance(stock, str) else ""]))
    )
    rest = sorted(spare.elements(), key=lambda card: card.rank)
    waiting, rest = (
        (_cards(stock), rest) if isinstance(stock, str) else (rest[:stock], rest[stock:])
    )

    written = [*columns, *[filler] * free] if filler is not None else columns
    piles, face_down = [*map(_cards, written)], [column.count("<") for column in written]
    if filler is None:
        heaps = [tuple(rest[::-1][lane::free][::-1]) for lane in range(free)]
        piles += heaps
        face_down += [len(heap[:-1]) if variant.rules.hides_cards else 0 for heap in heaps]
    counts = [sum(top.rank for top in tops if top.suit == suit) for suit in SUITS]
    held = [(card,) for card in _cards(cells)]
    position = Position.of(variant, piles, face_down, counts, waiting, _cards(waste), held)
    assert filler is not None or not find_flaw(position), find_flaw(position)
    return position


sparse_board = partial(board, filler="")


def posted(name, folder="boards"):
    """The text of a sample file."""
    return (Path(__file__).parents[1] / "data" / folder / name).read_text()


def run(suit, high="K", low="A"):
    """Cards of one suit, descending."""
    ranks = "KQJT98765432A"
    return " ".join(rank + suit for rank in ranks[ranks.index(high) : ranks.index(low) + 1])


def after(position, moves):
    for move in read_moves(moves):
        position = position.play(move)
    return position


def shown(position, number):
    """One column, counted from 1, as `board` takes it."""
    down = position.face_down[number - 1]
    cards = position.columns[number - 1]
    return " ".join(f"<{card}>" if at < down else str(card) for at, card in enumerate(cards))


def _cards(text):
    return tuple(CARDS_BY_CODE[word.strip("<>")] for word in text.split())
