"""Positions small enough for brute force, and the brute force itself."""

import heapq
import random
from functools import cache
from itertools import pairwise

from paciencia.cards import KING, SUITS, pack
from paciencia.rules import VARIANTS, Position, wins


@cache
def brute_force(position, most=150):
    """Whether any sequence of legal moves wins, and the positions it took. No pruning.

    The answer is None if `most` positions do not settle it.
    """
    seen, waiting = {position}, [(0, 0, position)]
    for tried in range(most):
        if not waiting:
            return False, tried
        *_, position = heapq.heappop(waiting)
        if position.is_won:
            return True, tried
        for following in map(position.play, position.legal_moves()):
            if following not in seen:
                seen.add(following)
                heapq.heappush(waiting, (_disorder(following), -len(seen), following))
    return None, most


def _disorder(position):
    """Only an order to try positions in, so that wins are met early."""
    joints = [pair for column in position.columns for pair in pairwise(column)]
    breaks = sum(2 * (a.rank != b.rank + 1) + (a.suit != b.suit) for a, b in joints)
    in_use = sum(map(bool, position.columns))
    return breaks + in_use + 5 * len(position.stock) - sum(position.foundations)


def _cramped(chance, cards, count):
    """Columns whose top cards have few moves among them, so that many positions are lost."""
    parity, bias = chance.randrange(2), chance.uniform(0.2, 0.9)
    cards = sorted(cards, key=lambda card: chance.random() + bias * (card.rank % 2 == parity))
    columns = [[card] for card in cards[:count]]
    for card in chance.sample(cards[count:], len(cards) - count):
        chance.choice([c for c in columns if len(c) < 2] or columns).insert(0, card)
    return [tuple(column) for column in columns]


def dozen_endgame(variant, chance):
    # Spanish Patience is hardly ever lost with a column empty, so it needs more cards.
    count, lowest = (13, 0) if variant.rules.refill_columns else (chance.randint(4, 8), 5)
    home = tuple(lowest + chance.randint(0, 4) for _ in SUITS)
    cards = [card for card in pack(SUITS) if card.rank > home[SUITS.index(card.suit)]]
    columns = _cramped(chance, cards, count) + [()] * (13 - count)
    return Position.of(variant, tuple(columns), (0,) * 13, home)


def freecell_endgame(variant, chance):
    """The higher cards tend to lie on top and fill the cells, so that many positions are lost."""
    home = tuple(chance.randint(0, 4) for _ in SUITS)
    cards = [card for card in pack(SUITS) if card.rank > home[SUITS.index(card.suit)]]
    disorder = chance.uniform(2, 14)
    cards.sort(key=lambda card: card.rank + disorder * chance.random())
    cells = [(cards.pop(),) if chance.random() < 0.95 else () for _ in range(4)]
    columns = [tuple(cards[index::8]) for index in range(8)]
    return Position.of(variant, columns, foundations=home, cells=cells)


def klondike_endgame(variant, chance):
    """A few cards in the stock, in the middle of a pass, and the higher ones over the lower."""
    home = tuple(chance.randint(6, 9) for _ in SUITS)
    cards = [card for card in pack(SUITS) if card.rank > home[SUITS.index(card.suit)]]
    chance.shuffle(cards)
    stock, waste = ([cards.pop() for _ in range(chance.randint(0, 3))] for _ in range(2))
    disorder = chance.uniform(3, 30)
    cards.sort(key=lambda card: card.rank + disorder * chance.random())
    count = chance.randint(5, 7)
    columns = [tuple(cards[index::count]) for index in range(count)] + [()] * (7 - count)
    face_down = [max(len(column) - 1, 0) for column in columns]
    position = Position.of(variant, columns, face_down, home, stock, waste)
    for _ in range(chance.randint(0, 4)):
        if moves := position.legal_moves():
            position = position.play(chance.choice(moves))
    return position


def spider_endgame(variant, chance):
    suits = chance.sample(variant.rules.suits, chance.randint(2, 4))
    cards = chance.sample(pack("".join(suits)), KING * len(suits))
    stock = cards[: 10 * chance.randint(0, 1)]
    columns = _cramped(chance, cards[len(stock) :], 10)
    face_down = tuple(chance.randrange(len(column)) for column in columns)
    home = tuple(KING * (variant.rules.suits.count(suit) - suits.count(suit)) for suit in SUITS)
    return Position.of(variant, tuple(columns), face_down, home, tuple(stock))


_ENDGAMES = {
    "dozen": dozen_endgame,
    "freecell": freecell_endgame,
    "klondike": klondike_endgame,
    "spider": spider_endgame,
}


@cache
def endgames(variant_id):
    """Seeded positions with only a few moves to start with, as won and lost ones both have."""
    variant, chance = VARIANTS[variant_id], random.Random(variant_id)
    make = _ENDGAMES[variant.rules.family]
    positions = (make(variant, chance) for _ in range(1200))
    return [position for position in positions if 1 <= len(position.legal_moves()) <= 4][:300]


def check_against_brute_force(variant_id, search):
    """Hold a search, which gives a line, False for a loss or None, to the rules alone.

    Every line must replay to a win, and brute force must win no position called lost. Enough of
    those must be played out to the last move for that to mean something.
    """
    won = confirmed = 0
    for position in endgames(variant_id):
        line = search(position)
        if line:
            assert wins(position, line)
            won += 1
        elif line is False:
            can_be_won, tried = brute_force(position)
            assert not can_be_won
            confirmed += can_be_won is False and tried > 5
    return won, confirmed
