"""Small positions for tests, written as a string of cards for each column."""

from paciencia.cards import SUITS
from paciencia.importers.text import read_card
from paciencia.notation import read_moves
from paciencia.rules import VARIANTS, Position


def board(variant_id, *columns, home=None, stock="", filler=""):
    """The cards need not make a whole pack. Columns not given hold `filler`."""
    variant = VARIANTS[variant_id]
    padding = [filler] * (variant.rules.column_count - len(columns))
    words = [column.split() for column in [*columns, *padding]]
    return Position.of(
        variant,
        tuple(tuple(read_card(word.strip("<>")) for word in column) for column in words),
        tuple(sum(word.startswith("<") for word in column) for column in words),
        tuple((home or {}).get(suit, 0) for suit in SUITS),
        tuple(map(read_card, stock.split())),
    )


def after(position, moves):
    for move in read_moves(moves):
        position = position.play(move)
    return position


def shown(position, number):
    """One column, counted from 1, as `board` takes it."""
    down = position.face_down[number - 1]
    cards = position.columns[number - 1]
    return " ".join(f"<{card}>" if at < down else str(card) for at, card in enumerate(cards))


def run(suit, high=13, low=1):
    return " ".join("A23456789TJQK"[rank - 1] + suit for rank in range(high, low - 1, -1))
