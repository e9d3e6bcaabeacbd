"""Moves as a player would say them, with the names of the cards."""

from collections.abc import Iterable, Iterator

from paciencia.cards import SUIT_NAMES, SUITS, UNKNOWN
from paciencia.rules import CELLS, FOUNDATION, STOCK, Move, Position


def describe(position: Position, move: Move) -> str:
    """Such as "7 of hearts onto the 8 of spades". Raises `IllegalMoveError`."""
    after = position.play(move)
    if move.is_deal and not position.piles[STOCK]:
        return "Turn the waste over"
    if move.is_deal and after.waste:
        top = after.waste[-1]
        return "Draw from the stock" if top == UNKNOWN else f"Draw, to show the {top.name}"
    if move.is_deal:
        return "Deal from the stock" + _finished_suits(position, after)
    moved = _name(position, move.source, move.count)
    moved += f" and {move.count - 1} more" if move.count > 1 else ""
    if move.target == FOUNDATION:
        return f"{moved} to its foundation"
    if move.target in CELLS:
        return f"{moved} to cell {CELLS.index(move.target) + 1}"
    if position.piles[move.target]:
        place = f"onto the {_name(position, move.target, 1)}"
    else:
        place = f"into empty column {move.target + 1}"
    return f"{moved} {place}{_finished_suits(position, after)}"


def describe_line(position: Position, moves: Iterable[Move]) -> Iterator[str]:
    """A numbered row for each move. They keep the notation, and so read back as the moves."""
    for number, move in enumerate(moves, 1):
        yield f"{number:>3}. {move!s:<9} {describe(position, move)}"
        position = position.play(move)


def _name(position: Position, pile: int, depth: int) -> str:
    """A card's name, with its column if another column shows the same card."""
    card = position.piles[pile][-depth]
    shown = zip(position.columns, position.face_down, strict=True)
    is_ambiguous = sum(card in cards[hidden:] for cards, hidden in shown) > 1
    return f"{card.name} in column {pile + 1}" if is_ambiguous and pile >= 0 else card.name


def _finished_suits(before: Position, after: Position) -> str:
    counts = zip(SUITS, before.foundations, after.foundations, strict=True)
    names = [str(SUIT_NAMES[suit]) for suit, was, now in counts if now > was]
    return f", which completes {' and '.join(names)}" if names else ""
