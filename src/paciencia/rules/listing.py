"""Listing the legal moves, which is most of the time that a bot takes.

A family's answers about cards are asked once and kept in tables, and each `Move` is made once.
Tests hold the list equal to the moves that `Rules.refusal` lets through.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from paciencia.cards import KING, RANKS, SUITS, Card, pack
from paciencia.rules.moves import DEAL, Move
from paciencia.rules.piles import FOUNDATION, FOUNDATION_OF, STOCK, Kind

if TYPE_CHECKING:
    from paciencia.rules.family import Rules
    from paciencia.rules.position import Position


class _MovesFrom(NamedTuple):
    source: int
    home: Move
    to_columns: dict[int, list[Move]]
    """By count, and then by target."""
    to_cells: dict[int, Move]


class MoveLister:
    def __init__(self, rules: Rules) -> None:
        cards, columns = pack(SUITS), range(rules.column_count)
        self._rules = rules
        self._cells = [pile.number for pile in rules.piles_of(Kind.CELL)]
        self._goes_on = {card: {it for it in cards if rules.goes_on(card, it)} for card in cards}
        self._runs_on = {card: {it for it in cards if rules.runs_on(card, it)} for card in cards}
        self._opens_column: set[Card] = set(filter(rules.opens_column, cards))
        self._sources = [
            _MovesFrom(
                source,
                Move(source, FOUNDATION),
                {count: [Move(source, target, count) for target in columns] for count in RANKS},
                {cell: Move(source, cell) for cell in self._cells},
            )
            for source in rules.sources
        ]

    def legal_moves(self, position: Position) -> list[Move]:
        """By source: the move home, those to columns by count and then target, those to cells."""
        rules, piles, face_down = self._rules, position.piles, position.face_down
        ending_in: list[tuple[int, ...]] = [()] * (KING + 2)
        empty: tuple[int, ...] = ()
        for column in range(len(face_down)):
            if cards := piles[column]:
                ending_in[cards[-1].rank] += (column,)
            else:
                empty += (column,)
        longest = rules.longest_move(position, len(empty))
        longest_into_empty = rules.longest_move(position, len(empty) - 1) if empty else 0
        free_cells = [cell for cell in self._cells if not piles[cell]] if self._cells else ()

        moves: list[Move] = []
        for source, home, to_columns, to_cells in self._sources:
            if not (cards := piles[source]) or not (card := cards[-1]).rank:  # Or it is unknown.
                continue
            if rules.plays_home and card.rank == len(piles[FOUNDATION_OF[card.suit]]) + 1:
                moves.append(home)
            count, face_up = 1, len(cards) - face_down[source] if source >= 0 else 1
            while count <= longest:
                targets = ending_in[card.rank + 1]
                if count <= longest_into_empty and card in self._opens_column:
                    targets = tuple(sorted(targets + empty)) if targets else empty
                for target in targets:
                    if not (onto := piles[target]) or onto[-1] in self._goes_on[card]:
                        moves.append(to_columns[count][target])
                if count == face_up or cards[-count - 1] not in self._runs_on[card]:
                    break
                count += 1
                card = cards[-count]
            for cell in free_cells:
                moves.append(to_cells[cell])
        if STOCK in rules.numbers and not rules.refuse_deal(position):
            moves.append(DEAL)
        return moves
