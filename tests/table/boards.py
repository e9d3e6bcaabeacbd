"""Positions for tests, written as only the columns that matter."""

from collections import Counter

from paciencia.cards import pack
from paciencia.importers import import_board
from paciencia.rules import VARIANTS


def board(variant_id, *columns, home="", stock=""):
    """The first columns as given, and the rest of the pack heaped into the others.

    The heaps have their highest cards on top, so they take no part in a test about low ones.
    `home` names the top card of each foundation; `stock` gives its cards, or how many.
    """
    variant = VARIANTS[variant_id]
    spare = Counter(str(card) for card in pack(variant.rules.suits))
    for top in home.split():
        suit = [str(card) for card in pack(top[1])]
        spare.subtract(suit[: suit.index(top) + 1])
    spare.subtract(word.strip("<>") for column in columns for word in column.split())
    if isinstance(stock, str):
        spare.subtract(stock.split())
    rest = sorted(spare.elements(), key=lambda face: "A23456789TJQK".index(face[0]))
    if isinstance(stock, int):
        stock, rest = " ".join(rest[:stock]), rest[stock:]
    free = variant.rules.column_count - len(columns)
    heaps = [rest[::-1][lane::free][::-1] for lane in range(free)]
    if variant.rules.family == "spider":
        heaps = [[*(f"<{face}>" for face in heap[:-1]), *heap[-1:]] for heap in heaps]
    lines = [f"Stock: {stock}"] * bool(stock)
    lines += [f": {column}" for column in (*columns, *map(" ".join, heaps))]
    return import_board(variant, "\n".join(lines))


def run(suit, high="K", low="A"):
    """Cards of one suit, descending."""
    ranks = "KQJT98765432A"
    return " ".join(rank + suit for rank in ranks[ranks.index(high) : ranks.index(low) + 1])


def one_from_winning():
    """Spider, won by 2-1."""
    return board("spider-1", run("C", low="2"), "AC", home="KC " * 7)


def fork():
    """Baker's Dozen, won by sending cards home. 2-1 loses: it pins the King over the Ten."""
    return board("bakers-dozen", "KS TS KH", "QS", "JS", "QH JH TH", home="KC KD 9H 9S")


def tall_column(variant_id):
    """Thirty cards in column 1."""
    if variant_id.startswith("spider"):
        hidden = "<AC> <2C> <3C> <4C> <5C> <6C>"
        return board(variant_id, f"{hidden} {run('C', low='2')} {run('C', 'Q')}", "2C", stock=30)
    return board(variant_id, f"{run('H', '6', '2')} {run('C', low='2')} {run('D')}")
